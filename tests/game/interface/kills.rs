//! What the HUD says of hits and kills.

use systemflare_analysis::kills::KillTracker;
use systemflare_core::{PlayerId, Seed, Skill};
use systemflare_sim::{Attack, Event};
use systemflare_ui::HudEvents;

use super::fight::Fight;
use super::*;
use testkit::*;

fn deathmatch() -> Fight {
    Fight::new(Mode::Deathmatch, 20, 300.0)
}

#[test]
fn a_hit_shows_its_damage_and_what_the_victim_has_left() {
    // 100 · (30 / 45)² is 44.4.
    let mut fight = deathmatch();
    fight.hit(0, &[1], 30.0).expect(&["44|CORONA|56 LEFT"]).wait(2.5).expect_no(&["LEFT"]);
    fight.hit(0, &[1], 30.0).expect(&["44|CORONA|12 LEFT"]).wait(2.5);
    fight.hit(0, &[1], 30.0).expect(&["44|CORONA|DEAD"]);
}

#[test]
fn only_the_living_players_own_hits_have_numbers_and_they_can_be_switched_off() {
    let mut fight = deathmatch();
    fight.hit(2, &[1], 30.0).expect_no(&["LEFT"]).hit(0, &[3], 30.0).expect(&["56 LEFT"]);
    fight.settings.comfort.damage_numbers = false;
    fight.expect_no(&["LEFT"]);
    deathmatch().hit(0, &[3], 30.0).kill(1, 0).expect(&["KILLED BY CORONA"]).expect_no(&["LEFT"]);
}

#[test]
fn a_number_is_beside_a_victim_in_sight_and_says_nothing_of_where_the_others_are() {
    let place = |victim| {
        let texts = deathmatch().hit(0, &[victim], 20.0).texts();
        let (_, [left, top, ..]) = texts.into_iter().find(|(text, _)| text.ends_with(" LEFT")).unwrap();
        [left.round(), top.round()]
    };
    let [ahead, behind, right] = [1, 2, 3].map(place);
    assert!(behind == right && ahead[0] > 660.0 && ahead[0] < behind[0], "{ahead:?} {behind:?} {right:?}");
}

#[test]
fn a_kill_is_named_for_its_move_and_its_speed() {
    let target = [0.0, 0.0, -8.0];
    let cases = [
        (scenario().speed(58.0).hold("slide", ALWAYS).other_player(target), "STOMP", 55.0..58.5),
        (
            scenario().weightless().other_player(target).prop(
                "crate",
                [0.0, 1.2, -4.0],
                "velocity = [0, 0, -55]\nthrown_by = 0",
            ),
            "DEBRIS",
            54.0..55.5,
        ),
    ];
    for (setup, name, speeds) in cases {
        let (texts, _) = super::hud::screen(&setup, 40, |_| ());
        let at = texts.iter().position(|(text, _)| text == name).unwrap_or_else(|| panic!("no {name} in {texts:?}"));
        let speed = texts[at + 1].0.strip_suffix(" AU/s").unwrap();
        assert_within(speed.parse().unwrap(), speeds);
        assert_eq!(texts[at + 2].0, "KILLED CORONA");
        assert!(texts.iter().any(|(text, _)| *text == format!("{name} {speed} AU/s")), "the feed has it too");
    }
}

#[test]
fn each_move_has_its_own_name_in_real_matches() {
    let level = Level::new(Arena::find("crucible", std::path::Path::new("")).unwrap().unwrap(), Tuning::default());
    let mut game = systemflare_tools::BotMatch::in_mode(level, Mode::Deathmatch, 8, &[Skill::Hard], Seed(1));
    let mut unseen = vec![(Attack::Whip, "WHIP"), (Attack::Reroute, "RE-ROUTE"), (Attack::Body, "BODY SLAM")];
    let mut tracker = KillTracker::default();
    while !unseen.is_empty() {
        let world = game.step();
        assert!(world.next_tick().seconds() < 600.0, "never seen: {unseen:?}");
        let attacks = world.events().iter().filter_map(|event| match event {
            Event::Death { attack, .. } => *attack,
            _ => None,
        });
        for (kill, attack) in tracker.observe(world).iter().zip(attacks) {
            if let Some(index) = unseen.iter().position(|(wanted, _)| *wanted == attack) {
                assert!(kill.describe().starts_with(&format!("{} AT ", unseen.remove(index).1)), "{kill:?}");
            }
        }
    }
}

#[test]
fn two_at_once_is_told_from_two_in_a_row() {
    deathmatch().hit(0, &[1, 2], 80.0).expect(&["TWO AT ONCE", "KILLED CORONA + UMBRA"]).expect_no(&["DOUBLE"]);
    deathmatch().kill(0, 1).wait(1.0).kill(0, 2).expect(&["DOUBLE KILL", "KILLED UMBRA"]).expect_no(&["AT ONCE"]);
    deathmatch().kill(0, 1).wait(4.0).kill(0, 2).expect(&["KILLED UMBRA"]).expect_no(&["AT ONCE", "DOUBLE"]);
}

#[test]
fn a_streak_begins_at_three_kills_and_ends_with_a_death() {
    let mut fight = deathmatch();
    fight.kill(0, 1).settle().kill(0, 2).expect_no(&["STREAK"]).settle().kill(0, 3).expect(&["STREAK OF 3"]).settle();
    fight.expect(&["LEADS · STREAK 3"]).kill(1, 0).expect(&["KILLED BY CORONA", "DEBRIS AT 80 AU/s  ·  REVENGE"]);
    fight.settle().kill(0, 2).expect_no(&["STREAK"]);
}

#[test]
fn revenge_is_on_the_last_killer_and_only_once() {
    let mut fight = deathmatch();
    fight.kill(1, 0).settle().kill(0, 2).expect_no(&["REVENGE"]).settle();
    fight.kill(0, 1).expect(&["REVENGE|DEBRIS"]).settle().kill(0, 1).expect_no(&["REVENGE"]);
}

#[test]
fn a_seek_keeps_the_streak_and_the_revenge_that_were_earned_by_then() {
    let mut fight = deathmatch();
    fight.kill(3, 0).settle().kill(0, 1).settle();
    let after_one = fight.now();
    fight.kill(0, 2).settle();
    let history = fight.history.clone();
    fight.events = HudEvents::from_kills(&history, fight.now(), PlayerId(0));
    fight.kill(0, 3).expect(&["STREAK OF 3|REVENGE"]).settle();
    fight.events = HudEvents::from_kills(&history, after_one, PlayerId(0));
    fight.kill(0, 3).expect(&["REVENGE"]).expect_no(&["STREAK"]);
}

#[test]
fn somebody_who_takes_a_free_slot_does_not_take_its_past() {
    let mut fight = deathmatch();
    fight.kill(1, 0).settle().world.leave(PlayerId(1));
    assert_eq!(fight.world.join(Default::default(), None, Default::default()), PlayerId(1));
    fight.settle().kill(0, 1).expect(&["KILLED CORONA"]).expect_no(&["REVENGE"]);
}

#[test]
fn the_busiest_hud_keeps_its_words_apart_and_the_middle_clear() {
    let mut fight = deathmatch();
    fight.settings.comfort.name_plates = false;
    fight.kill(1, 0).settle().kill(2, 3).settle().kill(0, 3).settle();
    for id in 1..4 {
        fight.world.set_name(PlayerId(id), Some(&"W".repeat(20)));
    }
    fight.hit(0, &[1, 2, 3], 80.0).wait(0.2).expect(&["THREE AT ONCE", "YOU TAKE THE LEAD"]);
    for (width, height, scale) in SCREENS {
        (fight.size, fight.settings.video.interface_scale) = (Size { width, height }, scale);
        let texts = fight.texts();
        let (x, y, reach) = (width as f32 / 2.0, height as f32 / 2.0, height as f32 / 40.0);
        let middle = ("the middle".to_owned(), [x - reach, y - reach, x + reach, y + reach]);
        for (index, (text, [left, top, right, bottom])) in texts.iter().enumerate() {
            let overlaps = |(_, other): &&(String, [f32; 4])| {
                *left < other[2] && other[0] < *right && top + 1.0 < other[3] && other[1] + 1.0 < *bottom
            };
            // A shadow repeats its text.
            let other = texts[..index].iter().filter(|(other, _)| other != text).chain([&middle]).find(overlaps);
            assert_eq!(other, None, "{text:?} at {width}x{height} and {scale}");
        }
    }
}
