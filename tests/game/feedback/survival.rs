//! Survival's HUD: the wave, the multiplier, points, hints, warnings and downed friends.

use super::*;

const ASLEEP: &str = "yaw = 180\nasleep = true";

/// Before the first wave.
fn in_a_break() -> ScenarioBuilder {
    scenario().mode("survival").tuning("survival.pause = 3600")
}

fn sliding(setup: ScenarioBuilder, speed: f64) -> ScenarioBuilder {
    setup.tuning("slide.friction = 0").speed(speed).hold("slide", 0..1000)
}

#[track_caller]
fn assert_says(shot: &Screenshot, texts: &[&str]) {
    for text in texts {
        assert!(shot.says(text), "{text} is not in {:?}", shot.words);
    }
}

#[test]
fn kills_close_together_add_up_beside_the_crosshair_at_the_multiplier_that_is_shown() {
    let swarm = |setup: ScenarioBuilder, z: f64| setup.enemy("swarmer", [0.0, 0.9, z], ASLEEP);
    let setup = [-4.0, -7.0, -10.0, -50.0].into_iter().fold(sliding(in_a_break(), 30.0), swarm);
    assert_says(&Screenshot::of(&setup, 60), &["+60", "3 KILLS  ·  STOMP ×2", "×2", "SPEED ×2", "MOVES ×1", "60"]);
    assert_says(&Screenshot::of(&setup, 230), &["+20", "STOMP ×2", "80"]);
}

#[test]
fn each_new_kind_has_its_answer_shown_once_and_it_fits_the_attacks_that_work() {
    let setup = in_a_break().enemy("brute", [9.0, 1.4, -30.0], ASLEEP).enemy("swarmer", [0.0, 0.9, -30.0], ASLEEP);
    assert_says(&Screenshot::of(&setup, 60), &["BRUTE", "Hook it, or hit its glowing back"]);
    assert_says(&Screenshot::of(&setup, 900), &["SWARMER", "Dash straight through them"]);
    let later = Screenshot::of(&setup, 1750);
    assert!(!later.says("BRUTE") && !later.says("SWARMER"));
    assert_says(&Screenshot::of(&setup.mutators(&["rail-only"]), 900), &["One hit of anything destroys it"]);
}

#[test]
fn a_wind_up_out_of_view_is_named_unless_it_is_a_swarmers() {
    let behind = |kind: &str, position| {
        let timing = format!("survival.{kind} = {{ rest = 0.05, wind_up = 1 }}");
        Screenshot::of(&scenario().tuning(&timing).enemy(kind, position, ""), 200)
    };
    assert_says(&behind("brute", [0.0, 1.4, 12.0]), &["BRUTE BEHIND"]);
    assert_says(&behind("thrower", [0.0, 1.6, 20.0]), &["THROWER BEHIND"]);
    assert_says(&behind("flyer", [0.0, 12.0, 16.0]), &["FLYER BEHIND"]);
    assert!(!behind("swarmer", [0.0, 0.9, 4.0]).says("SWARMER BEHIND"));
}

#[test]
fn a_shield_says_that_it_has_blocked_and_a_boss_has_a_bar() {
    let setup = in_a_break().enemy("colossus", [0.0, 2.8, -14.0], ASLEEP);
    let shot = Screenshot::of(&setup.prop("crate", [0.0, 2.0, -4.0], "velocity = [0, 0, -40]\nthrown_by = 0"), 40);
    assert_says(&shot, &["BLOCKED: HIT ITS BACK"]);
    assert!(shot.position_of("COLOSSUS").is_some_and(|[_, y]| y < 60.0));
}

#[test]
fn a_downed_friend_is_named_with_the_speed_that_revives_them() {
    let setup = scenario().mode("survival").tuning("survival.pause = 0\nsurvival.arrival_distance = 300");
    let setup = sliding(setup, 26.0).prop("shard", [3.0, 3.0, -50.0], "velocity = [0, -30, 0]");
    let setup = setup.other_player([3.0, 0.0, -50.0]).with("health = 1");
    assert_says(&Screenshot::of(&setup, 100), &["CORONA IS DOWN  ·  PASS THEM AT 25 AU/s"]);
    let after = Screenshot::of(&setup, 260);
    assert!(after.says("REVIVED CORONA") && !after.words.iter().any(|(word, _)| word.contains("DOWN  ·")));
}

#[test]
fn a_wave_that_outlasts_its_patience_says_that_fury_is_rising() {
    let setup = scenario().mode("survival").tuning("survival = { pause = 0, patience = 1 }");
    let [before, after] = [110, 130].map(|ticks| Screenshot::of(&setup, ticks));
    assert!(before.says("ENEMIES") && !before.says("FURY RISING"));
    assert_says(&after, &["FURY RISING", "10"]);
}
