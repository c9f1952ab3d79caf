//! What matches add to each player's own profile.

use std::time::Duration;

use systemflare_bots::{BotProfile, Match, Tactic};
use systemflare_career::{ChallengeRun, MatchTally, SurvivalBoard};
use systemflare_core::{BodyClass, PlayerId, Seed, Skill};
use systemflare_game::{ChallengeSource, MatchConfig};
use systemflare_sim::{MatchPhase, Mode, WaveStage};
use winit::keyboard::KeyCode;

use super::*;

const SHORT_MATCH: &str = "[match]\nscore_limit = 3\ntime_limit = 120";

/// Plays bots against each other, and returns the match and each one's career.
fn tally_bots(level: Level, mode: Mode, skills: &[Skill], seconds: u32) -> (Match, Vec<Career>) {
    let mut played = Match::new(level, mode, Seed(1));
    played.spawn_bots(&BotProfile::round_robin(skills.len(), skills, &[]));
    let mut tallies: Vec<(MatchTally, Career)> = skills.iter().map(|_| Default::default()).collect();
    for _ in 0..seconds * 120 {
        let world = played.step([]);
        for ((tally, career), id) in tallies.iter_mut().zip(0..) {
            career.add(&tally.observe(world, PlayerId(id)));
        }
    }
    (played, tallies.into_iter().map(|(_, career)| career).collect())
}

/// Whether the file comes to satisfy `holds`, which another thread may take a while to bring about.
fn is_saved_soon(home: &TempFolder, holds: impl Fn(&Career) -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds(open(home).career())
    })
}

#[test]
fn each_player_gets_their_own_kills_and_the_match_counts_once() {
    let (played, careers) = tally_bots(yard(SHORT_MATCH), Mode::Deathmatch, &[Skill::Hard, Skill::Easy], 130);
    let referee = played.world().referee();
    assert!(matches!(referee.phase(), MatchPhase::Over(_)));
    let kills = [0, 1].map(|id| referee.score(PlayerId(id)).kills);
    assert!(kills[0] + kills[1] > 0);
    for (career, [own, other]) in careers.iter().zip([kills, [kills[1], kills[0]]]) {
        assert_eq!((career.total_kills(), career.bests.match_kills), (own, own));
        assert_eq!((career.matches, career.wins), (1, (own > other).into()));
        assert!(own == 0 || ((1..=own).contains(&career.bests.streak) && career.bests.fastest_hit >= 10));
    }
}

#[test]
fn a_changed_tuning_counts_kills_and_sets_no_best() {
    let level = yard(&SHORT_MATCH.replace("[match]", "terminal = 70\n[match]"));
    let (_, careers) = tally_bots(level, Mode::Deathmatch, &[Skill::Hard, Skill::Hard], 130);
    assert!(careers.iter().any(|career| career.total_kills() > 0));
    assert!(careers.iter().all(|career| career.bests == Default::default() && career.matches == 1));
}

#[test]
fn a_challenge_with_a_score_of_its_own_sets_bests() {
    let challenge = Rung::find("first-light").unwrap().challenge();
    let mut run =
        ChallengeRun::new(challenge.clone(), challenge.levels(Seed(1)).unwrap(), BodyClass::Standard, Seed(1));
    run.add_stand_in(Skill::Hard, Tactic::AllRound);
    let (mut tally, mut career) = (MatchTally::default(), Career::default());
    while !run.judge().is_over() {
        run.step(None);
        career.add(&tally.observe(run.world(), ChallengeRun::PLAYER));
    }
    let kills = run.world().referee().score(ChallengeRun::PLAYER).kills;
    assert!(kills > 0 && career.bests.streak > 0);
    assert_eq!(career.bests.match_kills, kills);
}

#[test]
fn survival_keeps_the_wave_and_the_score_by_arena_and_by_company() {
    for skills in [&[Skill::Hard][..], &[Skill::Hard; 2]] {
        let (played, careers) = tally_bots(yard(""), Mode::Survival, skills, 40);
        let referee = played.world().referee();
        let (board, best) = careers[0].survival.last_key_value().unwrap();
        assert_eq!((careers[0].survival.len(), board), (1, &SurvivalBoard::new("yard", skills.len() > 1)));
        assert!(best.wave >= 1 && best.score == referee.survival().unwrap().score);
        assert_eq!((careers[0].total_kills(), careers[0].wins), (referee.score(PlayerId(0)).kills, 0));
    }
}

#[test]
fn a_match_in_the_game_is_saved_when_its_results_open() {
    let home = home_with("");
    let config = Some(MatchConfig::new(Mode::Deathmatch, 1));
    let launch = Launch { match_config: config, ..launch(&home.path(""), yard(SHORT_MATCH)) };
    let mut driver = start_with(launch);
    driver.play_as_bot(Skill::Hard, 130.0);
    assert!((0..60).any(|_| driver.wait(1.0).page().is_some()));
    let kills = driver.world().referee().score(driver.local_session().unwrap().player()).kills;
    // The game is still open, so this is what a crash would have left.
    let file = open(&home);
    assert!(kills > 0);
    assert_eq!((file.career().matches, file.career().total_kills()), (1, kills));
}

#[test]
fn each_split_screen_player_has_a_file_of_their_own() {
    let home = home_with("[setup]\nbots = 0\nminutes = 1").with(FILE, SAMPLE);
    let mut driver = start(&home);
    driver.seat_pads(2).choose(0, "Done").choose(0, "Play").choose(0, "Start");
    let trails = driver.game.local_players().into_iter().flatten().map(|(world, id)| world.cosmetics(id).trail.name());
    assert_eq!(trails.collect::<Vec<_>>(), ["beads", "ribbon"]);
    assert!((0..100).any(|_| driver.wait(1.0).page().is_some()));
    let second = CareerFile::open(Some(&UserDir::at(home.path("profiles/2"))));
    assert_eq!((second.career().matches, second.career().wins, second.career().stars.total()), (1, 0, 0));
    assert_eq!((open(&home).career().matches, open(&home).career().wins), (32, 12));
}

#[test]
fn a_latecomer_to_survival_sets_no_best() {
    let mut played = Match::new(yard(""), Mode::Survival, Seed(1));
    played.spawn_bots(&BotProfile::round_robin(2, &[Skill::Hard], &[]));
    assert!((0..120 * 120).any(|_| played.step([]).referee().survival().unwrap().wave == 2));
    let mut tally = MatchTally::default();
    assert!((0..10 * 120).all(|_| tally.observe(played.step([]), PlayerId(1)).survival.is_empty()));
    assert_eq!(tally.survival_board(), None);
}

#[test]
fn a_feat_is_kept_if_the_window_is_closed_in_the_middle_of_its_challenge() {
    let home = home_with("").with("mine.toml", CHALLENGE).with("yard.toml", YARD);
    let challenge = Some(ChallengeSource::File(home.path("mine.toml")));
    start_with(Launch { challenge, ..launch(&home.path(""), yard("")) }).wait(3.2).key(KeyCode::ShiftLeft).wait(0.2);
    assert_eq!(open(&home).career().stars.get("own/mine"), Stars([false, true, false]));
}

#[test]
fn a_feat_is_saved_while_its_challenge_goes_on_so_that_a_crash_cannot_lose_it() {
    let home = home_with("").with(FILE, SAMPLE).with("mine.toml", CHALLENGE).with("yard.toml", YARD);
    let mut expected = open(&home).career().clone();
    expected.add(&with_stars("own/mine", [false, true, false]));
    let challenge = Some(ChallengeSource::File(home.path("mine.toml")));
    let mut driver = start_with(Launch { challenge, ..launch(&home.path(""), yard("")) });
    assert_eq!(driver.wait(3.2).key(KeyCode::ShiftLeft).wait(0.2).page(), None);
    assert!(is_saved_soon(&home, |career| *career == expected));
}

#[test]
fn a_best_wave_is_saved_while_its_run_goes_on() {
    let (home, config) = (home_with(""), Some(MatchConfig::new(Mode::Survival, 0)));
    let mut driver = start_with(Launch { match_config: config, ..launch(&home.path(""), yard("")) });
    assert!((0..100).any(|_| driver.wait(0.2).world().referee().survival().unwrap().stage != WaveStage::Break));
    assert_eq!(driver.page(), None);
    let board = SurvivalBoard::new("yard", false);
    assert!(is_saved_soon(&home, |career| career.survival.get(&board).is_some_and(|best| best.wave == 1)));
}
