//! What a challenge's file says, and each way in which it can be wrong.

use std::sync::Arc;

use proptest::prelude::*;
use systemflare_career::{ChallengeFile, ChallengeRun, Style};
use systemflare_core::{BodyClass, PlayerId, Seed, Skill, Team, Ticks, Tuning};
use systemflare_sim::Mode;
use systemflare_store::UserDir;

use super::read;

const SAMPLE: &str = include_str!("../../samples/challenge-1.toml");
const RIVAL: &str = "rival = [{ name = 'A' }]";
const FEATS: &str = "feat = [{ kills = 1 }, { kills = 2 }]";

/// `rules` start on line 4.
fn text(mode: &str, rules: &[&str]) -> String {
    format!("format = 1\nname = 'Test'\nmode = '{mode}'\n{}", rules.join("\n"))
}

fn error(text: &str) -> String {
    read(text).and_then(|challenge| challenge.levels(Seed(1))).unwrap_err().to_string()
}

#[test]
fn the_sample_sets_up_its_match() {
    let challenge = Arc::new(read(SAMPLE).unwrap());
    let stars = ["Win the race to 10 kills", "Get 2 rail kills within 3 s of a portal", "Win within 2:00"];
    assert_eq!(challenge.star_texts(), stars);
    assert_eq!(challenge.speaker().unwrap().line, "Blink, and you will have missed me.");
    let run = ChallengeRun::new(challenge.clone(), challenge.levels(Seed(1)).unwrap(), BodyClass::Heavy, Seed(1));
    let (world, tuning) = (run.world(), run.world().level().tuning());
    assert_eq!((world.referee().mode(), world.level().arena().name.as_str()), (Mode::Teams, "Moongate"));
    assert_eq!((tuning.match_.time_limit, tuning.mutators.names()), (Ticks(180 * 120), vec!["low-gravity"]));
    let describe = |id| (world.name(id), world.player(id).team().unwrap(), world.player(id).body().body_class());
    let expected = [
        (None, Team::Dawn, BodyClass::Heavy),
        (Some("WREN"), Team::Dawn, BodyClass::Light),
        (Some("COMET"), Team::Dusk, BodyClass::Light),
        (Some("NEEDLE"), Team::Dusk, BodyClass::Light),
    ];
    assert_eq!([0, 1, 2, 3].map(PlayerId).map(describe), expected);
    assert_eq!((world.accent(PlayerId(2)), run.bot_match().bot_skill(PlayerId(3))), (Some(5), Some(Skill::Easy)));
}

#[test]
fn letter_case_and_line_endings_do_not_matter() {
    let untidy = SAMPLE.replace("[[rival]]", "[[Rival]]").replace("Needle", "nEEDLE").replace("teams", " Teams");
    let untidy = read(&untidy.replace("\"rail\"", "\"Rail\"").replace('\n', "\r\n")).unwrap();
    let clean = read(SAMPLE).unwrap();
    assert_eq!((untidy.rivals, untidy.feats, untidy.mode), (clean.rivals, clean.feats, clean.mode));
}

#[test]
fn text_loses_its_bidi_controls_and_keeps_its_joiners() {
    let title = |name: &str| read(&SAMPLE.replace("Moonwalk", name)).unwrap().title;
    assert_eq!(title("\u{200F}Moon\u{202E}walk \u{2066}"), "Moonwalk");
    assert_eq!(title("می\u{200C}روم"), "می\u{200C}روم");
    assert!(error(&SAMPLE.replace("Comet", "\u{200B}")).contains("expected 1 to 16 characters, found 0"));
}

#[test]
fn a_skill_between_two_names_is_between_their_numbers_and_a_style_is_hard_at_its_own_thing() {
    let rivals = "rival = [{ name = 'A', skill = 'hard' }, { name = 'B', skill = 1.5 }, { name = 'C', skill = 4 },\n\
        { name = 'Needle', skill = 'easy' }, { name = 'Echo', skill = 1, style = 'all_round' }]";
    let (challenge, tuning) = (read(&text("deathmatch", &[rivals, FEATS])).unwrap(), Tuning::default());
    let numbers = |index: usize| challenge.rivals[index].skill_tuning(&tuning);
    let [easy, normal, hard] = [Skill::Easy, Skill::Normal, Skill::Hard].map(|skill| tuning.skill(skill));
    assert_eq!((&numbers(0), &numbers(4)), (hard, easy));
    assert_eq!(numbers(1).aim_error, (easy.aim_error + normal.aim_error) / 2.0);
    assert_eq!((numbers(2).reaction, numbers(2).aim_error), (Ticks(0), 0.0));
    assert_eq!(challenge.rivals[3].style, Style::Rail);
    assert_eq!((numbers(3).aim_error, numbers(3).reaction), (hard.aim_error, easy.reaction));
}

#[test]
fn a_mistake_in_the_match_is_named_with_its_line() {
    let crowd = format!("rival = [{}]", (0..16).map(|n| format!("{{ name = 'R{n}' }},")).collect::<String>());
    let cases: &[(&str, &[&str], &str)] = &[
        ("dual", &[RIVAL, FEATS], "3: unknown mode `dual`; did you mean `duel`?"),
        ("roam", &[RIVAL, FEATS], "3: unknown mode `roam`"),
        ("duel", &[FEATS], "3: `duel` needs a `[[rival]]`"),
        ("duel", &[RIVAL, "ally = [{ name = 'B' }]", FEATS], "4: `duel` has one rival, or else one ally and two"),
        ("duel", &[RIVAL, "seconds = 60", FEATS], "5: `duel` has no use for `seconds`"),
        ("deathmatch", &[RIVAL, "ally = [{ name = 'B' }]", FEATS], "5: `deathmatch` has no allies"),
        ("deathmatch", &[&crowd, FEATS], "4: this passes the limit of 16 players"),
        ("survival", &[RIVAL, FEATS], "4: `survival` has no rivals"),
        ("survival", &["first_wave = 3", "last_wave = 2", FEATS], "5: `survival` needs a `last_wave` of 3 or more"),
        ("teams", &["ally = [{ name = 'a' }]", RIVAL, FEATS], "5: there are two called `A`"),
        ("teams", &[RIVAL, "arena = 'hallo'", FEATS], "5: unknown arena `hallo`; did you mean `halo`?"),
        ("teams", &[RIVAL, "mutators = ['low-gravy']", FEATS], "5: unknown mutator `low-gravy`"),
        ("teams", &[RIVAL, "score = 0", FEATS], "5: expected a whole number from 1 to 10000"),
        ("teams", &["rival = [{ name = 'A', skill = 5 }]", FEATS], "4: expected a number from 0 to 4"),
        ("teams", &["rival = [{ name = ' ' }]", FEATS], "4: expected 1 to 16 characters, found 0"),
        ("teams", &["rival = [{ name = \"\\u001B[2J\" }]", FEATS], "4: expected text with no control characters"),
        ("teams", &[RIVAL, "feat = [{ kills = 1 }]"], "5: a challenge has two of `[[feat]]`, not 1"),
    ];
    for (mode, rules, expected) in cases {
        let error = error(&text(mode, rules));
        assert!(error.starts_with(&format!("c.toml:{expected}")), "{error}");
    }
    assert!(error(&SAMPLE.replace("format = 1", "format = 2")).contains("needs a newer SystemFlare"));
}

#[test]
fn a_feat_that_is_unclear_or_cannot_be_done_is_refused() {
    let cases = [
        ("", "a feat needs one of `kills`, `do`"),
        ("kills = 1", "the same as the first"),
        ("kills = 2, win_by = 2", "`kills` or `win_by`, not both"),
        ("streak = 2, move = 'rail'", "go only with `kills`"),
        ("kills = 2, times = 2", "`times` goes only with `do`"),
        ("kills = 2, move = 'stomps'", "did you mean `stomp`?"),
        ("kills = 6", "the match ends at 5 kills"),
        ("kills = 2, move = 'whip'", "a mutator turns that move off"),
        ("different_moves = 2", "the mutators leave 1 of the moves"),
        ("top_speed = 61", "a player stays below 60 AU/s"),
        ("carry = 2", "`deathmatch` has no core"),
        ("kills = 1, enemy = 'flyer'", "`deathmatch` has no waves"),
        ("do = 'revive'", "there is nobody to revive"),
        ("kills = 1, after = 'portal'", "this feat needs a portal, and the arena has none"),
    ];
    for (keys, expected) in cases {
        let feats = format!("feat = [{{ kills = 1 }},\n{{ {keys} }}]");
        let rules = ["arena = 'flat'", "score = 5", "mutators = ['rail-only']", RIVAL, &feats];
        let error = error(&text("deathmatch", &rules));
        assert!(error.starts_with("c.toml:9: ") && error.contains(expected), "{error}");
    }
    let duel = text("duel", &["score = 2", RIVAL, "feat = [{ kills = 3 }, { kills = 4 }]"]);
    assert!(error(&duel).contains("the match ends at 2 rounds") && read(&duel.replace('4', "1")).is_ok());
    let survival = text("survival", &["last_wave = 3", "feat = [{ kills = 1 }, { kills = 1, enemy = 'flyer' }]"]);
    assert!(error(&survival).contains("no flyer comes before wave 4") && read(&survival.replace('3', "4")).is_ok());
    let boss = survival.replace("last_wave = 3", "first_wave = 11\nlast_wave = 29").replace("flyer", "colossus");
    assert!(error(&boss).contains("no colossus comes in waves 11 to 29") && read(&boss.replace("29", "30")).is_ok());
    let core = text("core", &["seconds = 20", RIVAL, "feat = [{ kills = 1 }, { carry = 21 }]"]);
    assert!(error(&core).contains("the match ends after 20 s") && read(&core.replace("21", "19")).is_ok());
}

#[test]
fn a_duel_of_pairs_has_the_ally_on_the_players_side() {
    let sides = "ally = [{ name = 'B' }]\nrival = [{ name = 'C' }, { name = 'D' }]";
    let challenge = Arc::new(read(&text("duel", &["arena = 'flat'", sides, FEATS])).unwrap());
    let mut run = ChallengeRun::new(challenge.clone(), challenge.levels(Seed(1)).unwrap(), BodyClass::Light, Seed(1));
    run.step(None);
    let names = |team| run.world().referee().fighters(team).map(|id| run.world().name(id)).collect::<Vec<_>>();
    assert_eq!(Team::BOTH.map(names), [[None, Some("B")], [Some("C"), Some("D")]]);
}

#[test]
fn the_folder_lists_good_and_bad_files_and_an_arena_is_found_beside_its_challenge() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("challenges");
    std::fs::create_dir_all(folder.join("maps")).unwrap();
    let yard = "format = 1\nname = 'Yard'\nspawn = [{ position = [0, 0, 0] }]";
    let good = text("teams", &["arena = 'maps/yard.toml'", RIVAL, FEATS]);
    for (name, text) in [("maps/yard.toml", yard), ("Mine.toml", &good), ("bad.toml", "format = 1"), ("notes.txt", "")]
    {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let files = ChallengeFile::list(&UserDir::at(home.path()));
    let listed: Vec<_> = files.iter().map(|file| (file.key(), file.challenge.is_ok())).collect();
    assert_eq!(listed, [("own/bad".to_owned(), false), ("own/mine".to_owned(), true)]);
    assert_eq!(files[1].challenge.as_ref().unwrap().levels(Seed(1)).unwrap().first().arena().name, "Yard");
}

proptest! {
    #![proptest_config(testkit::config(64))]

    #[test]
    fn a_sample_with_lines_lost_is_read_or_refused_on_one_line(lost in prop::collection::vec(0..32_usize, 1..5)) {
        let kept = SAMPLE.lines().enumerate().filter(|(index, _)| !lost.contains(index));
        match read(&kept.map(|(_, line)| line).collect::<Vec<_>>().join("\n")) {
            Ok(challenge) => prop_assert!(!challenge.rivals.is_empty()),
            Err(error) => prop_assert!(error.line.is_some() && !error.cause.contains('\n'), "{}", error),
        }
    }
}
