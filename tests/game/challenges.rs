//! Playing a challenge: its HUD, its menus, its stars and its replay, and challenges on the command line.

use driver::{GameDriver, launch};
use gilrs::Button;
use systemflare_career::Rung;
use systemflare_core::{Skill, Tuning};
use systemflare_game::{ChallengeSource, Launch};
use systemflare_scene::Size;
use systemflare_sim::Level;
use systemflare_ui::Page;
use winit::keyboard::KeyCode;

use crate::interface::{MenuSteps, NullRenderer, SCREENS, home_with};
use crate::support::TempFolder;

type Driver = GameDriver<NullRenderer>;

const SCREEN: Size = Size { width: 1280, height: 720 };
const SAMPLE: &str = include_str!("../samples/challenge-1.toml");
const YARD: &str = "format = 1\nname = 'Yard'\nblock = [{ center = [0, -1, 0], size = [200, 2, 200] }]\n\
    spawn = [{ position = [0, 0, 80], repeat = { count = 2, turn = 180 } }]";
/// It ends in a draw, since the rival never moves and is out of range.
const OWN: &str = "format = 1\nname = 'Mine'\nmode = 'deathmatch'\narena = '../arenas/yard.toml'\nseconds = 10\n\
    rival = [{ name = 'Bastion' }]\nfeat = [{ do = 'dash', times = 2 }, { max_deaths = 0 }]";

fn start(home: &TempFolder, source: ChallengeSource, size: Size) -> Driver {
    // A challenge must not take this up.
    let tuning = Tuning { terminal: 120.0, ..Tuning::default() };
    let arena = Level::from_texts(YARD, "format = 1").unwrap().arena().clone();
    let launch = Launch { challenge: Some(source), ..launch(&home.path(""), Level::new(arena, tuning)) };
    GameDriver::new(launch, size, NullRenderer::default())
}

fn with_own(home: TempFolder) -> (TempFolder, ChallengeSource) {
    let home = home.with("arenas/yard.toml", YARD).with("challenges/mine.toml", OWN);
    let source = ChallengeSource::File(home.path("challenges/mine.toml"));
    (home, source)
}

fn dash(driver: &mut Driver) -> &mut Driver {
    driver.key(KeyCode::ShiftLeft).wait(0.3)
}

fn wait_for_results(driver: &mut Driver) -> &mut Driver {
    assert!((0..60).any(|_| driver.wait(1.0).page() == Some(Page::Results)), "there were no results");
    driver.wait(1.0)
}

/// Fails unless the text that starts with `words` is on the screen, and clear of all others.
#[track_caller]
fn check_fits(driver: &mut Driver, words: &str) {
    driver.wait(0.4).scene();
    let (own, others): (Vec<_>, Vec<_>) = driver.game.visible_text().partition(|(text, _)| text.starts_with(words));
    let (size, [left, top, right, bottom]) = (driver.size, own[0].1);
    assert!(left >= 0.0 && top >= 0.0 && right <= size.width as f32 && bottom <= size.height as f32, "{size:?}");
    let overlaps = |(_, it): &&(&str, [f32; 4])| left < it[2] && it[0] < right && top < it[3] && it[1] < bottom;
    assert_eq!(others.iter().find(overlaps), None, "{words:?} at {size:?}");
}

#[test]
fn the_first_rung_is_won_and_leads_to_the_second() {
    let home = home_with("");
    let mut driver = start(&home, ChallengeSource::Rung(Rung::find("first-light").unwrap()), SCREEN);
    assert!(driver.shows("EMBER") && driver.shows("New here?") && driver.shows("Get a rail kill"));
    assert!(driver.shows("Keep moving"));
    wait_for_results(driver.play_as_bot(Skill::Hard, 400.0));
    assert!(driver.shows("VICTORY") && driver.shows("FIRST LIGHT") && driver.shows("NEXT: SKITTLES"));
    assert!(driver.find("NEW").is_some() && driver.find("WATCH REPLAY").is_some());
    assert_eq!(driver.selection(), "Next challenge");
    driver.button(Button::South).wait(0.2);
    assert_eq!(driver.local_session().unwrap().challenge_run().unwrap().challenge().title, "Skittles");
}

#[test]
fn a_feat_is_counted_on_the_hud_and_kept_through_a_retry_under_the_standard_tuning() {
    let (home, source) = with_own(home_with(""));
    let mut driver = start(&home, source, SCREEN);
    assert_eq!(driver.tuning().terminal, 60.0);
    assert!(driver.wait(3.1).shows("0/2") && dash(&mut driver).shows("1/2"));
    assert_eq!(dash(&mut driver).key(KeyCode::F2).page(), None);
    assert!(driver.key(KeyCode::Escape).shows("NEW") && driver.find("TUNING").is_none());
    assert!(driver.click("RETRY").shows("0/2"));
    assert!(wait_for_results(&mut driver).shows("DRAW") && driver.shows("EARLIER") && driver.find("NEW").is_none());
    assert_eq!((driver.selection().as_str(), driver.find("NEXT CHALLENGE")), ("Retry", None));
    driver.click("WATCH REPLAY").wait(0.5);
    assert!(driver.replay_player().is_some() && driver.wait(3.0).shows("BASTION"));
}

#[test]
fn a_challenge_in_each_mode_leaves_a_replay_with_its_rules_its_names_and_its_last_tick() {
    let mut rungs: Vec<Rung> = Rung::all().collect();
    rungs.sort_by_key(|rung| rung.challenge().mode.info().name);
    rungs.dedup_by_key(|rung| rung.challenge().mode);
    for rung in rungs {
        let home = home_with("");
        let played = start(&home, ChallengeSource::Rung(rung), SCREEN).wait(12.0).world().clone();
        let file = std::fs::read_dir(home.path("replays")).unwrap().next().unwrap().unwrap().path();
        let mut replay = systemflare_replay::Replay::open(&file).unwrap();
        replay.seek(replay.info().length).unwrap();
        let seen = |world: &systemflare_sim::World| {
            let (referee, tuning) = (world.referee(), world.level().tuning().clone());
            let names = Vec::from_iter(world.players().iter().map(|it| world.name(it.id()).map(str::to_owned)));
            (world.next_tick(), referee.standings(), referee.survival(), world.enemies().len(), names, tuning)
        };
        assert!(seen(replay.world()) == seen(&played), "{}", rung.name());
    }
}

#[test]
fn a_retry_reads_the_file_again_and_a_broken_one_leaves_the_attempt_alone() {
    let (home, source) = with_own(home_with(""));
    let mut driver = start(&home, source, SCREEN);
    std::fs::write(home.path("challenges/mine.toml"), OWN.replace("seconds", "secs")).unwrap();
    assert!(driver.key(KeyCode::Escape).click("RETRY").shows("unknown key `secs`"));
    assert_eq!(driver.page(), Some(Page::Pause));
    std::fs::write(home.path("challenges/mine.toml"), OWN.replace("times = 2", "times = 7")).unwrap();
    assert!(driver.click("RETRY").shows("0/7"));
}

#[test]
fn the_longest_texts_fit_on_every_screen() {
    let feat = "kills = 12, move = 'reroute', speed = 45, after = 'boost_jump'";
    let long = OWN.replace("Mine", &"W".repeat(24)).replace("do = 'dash', times = 2", feat);
    let long = long.replace("'Bastion'", &format!("'Bastion', line = '{}'", "Wide words ".repeat(8)));
    for (width, height, scale) in SCREENS {
        let (home, source) = with_own(home_with(&format!("[video]\ninterface_scale = {scale}")));
        let home = home.with("challenges/mine.toml", &long);
        let mut driver = start(&home, source, Size { width, height });
        check_fits(&mut driver, "Wide words");
        check_fits(driver.wait(4.0), "Get 12");
        check_fits(driver.key(KeyCode::Escape), "Get 12");
        check_fits(wait_for_results(driver.key(KeyCode::Escape)), "Get 12");
    }
}

#[test]
fn the_command_line_lists_checks_and_refuses_challenges() {
    let home = TempFolder::new().with("c.toml", SAMPLE).with("bad.toml", SAMPLE.replace("moongate", "halo"));
    let names = home.run(&["challenges"]).expect_success();
    assert_eq!((names.lines().next(), names.lines().count()), (Some("first-light"), 24));
    assert!(home.run(&["check", "c.toml"]).expect_success().starts_with("c.toml: a valid challenge, \"Moonwalk\""));
    assert!(home.run(&["check", "skittles"]).expect_success().contains("a valid challenge, \"Skittles\""));
    for command in [&["check", "bad.toml"][..], &["play", "--challenge", "bad.toml"]] {
        assert!(home.run(command).expect_error().contains("bad.toml:26: this feat needs a portal"));
    }
    let unfinished = "format = 1\nname = 'Mine'\nmode = 'survival'\nlast_wave = 3";
    let home = home.with("unfinished.toml", unfinished).with("plural.toml", unfinished.replace("last_wave", "rivals"));
    assert!(home.run(&["check", "unfinished.toml"]).expect_error().contains("has two of `[[feat]]`, not 0"));
    assert!(home.run(&["check", "plural.toml"]).expect_error().contains("did you mean `rival`?"));
    assert!(home.run(&["play", "--challenge", "skitles"]).stderr.contains("did you mean `skittles`?"));
    assert!(home.run(&["play", "--challenge", "skittles", "--bots", "0"]).stderr.contains("cannot be used with"));
}
