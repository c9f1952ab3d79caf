//! The warning of a lethal player or prop outside the view.

use super::*;

fn me() -> ScenarioBuilder {
    scenario().arena("void").tuning("gravity = 0")
}

/// An enemy who starts at `from`, and flies straight at player 0.
fn enemy(setup: ScenarioBuilder, from: [f64; 3], speed: f64) -> ScenarioBuilder {
    let distance = from.iter().map(|part| part * part).sum::<f64>().sqrt();
    setup.other_player(from).velocity(from.map(|part| -part / distance * speed))
}

fn has_warning(shot: &Screenshot) -> bool {
    let sides = [" BEHIND", " ON LEFT", " ON RIGHT", " ABOVE", " BELOW"];
    shot.words.iter().any(|(word, _)| sides.iter().any(|side| word.ends_with(side)))
}

#[test]
fn a_threat_out_of_view_is_named_and_marked_on_its_own_side_with_any_comfort_settings() {
    let thrown = me().prop("crate", [40.0, 1.2, 0.0], "velocity = [-70, 0, 0]");
    let cases = [
        ("ENEMY BEHIND", enemy(me(), [0.0, 0.0, 40.0], 55.0), (300..340, 281..305)),
        ("ENEMY ON LEFT", enemy(me(), [-40.0, 0.0, 0.0], 55.0), (50..85, 165..195)),
        ("ENEMY ABOVE", enemy(me(), [0.0, 40.0, -10.0], 55.0), (300..340, 55..79)),
        ("DEBRIS ON RIGHT", thrown, (555..590, 165..195)),
    ];
    let is_pink = |[red, green, blue, _]: [u8; 4]| red > 245 && green < 45 && blue < 110;
    for (label, setup, arrow) in cases {
        for shot in [Screenshot::of(&setup, 20), Screenshot::calm(&setup, 20)] {
            assert!(shot.says(label), "{label} is not in {:?}", shot.words);
            assert!(shot.share(arrow.clone(), is_pink) > 0.04, "no arrow for {label}");
        }
    }
}

#[test]
fn the_edge_on_its_side_glows_unless_the_slider_is_at_zero() {
    let (setup, quiet) = (enemy(me(), [-40.0, 0.0, 0.0], 55.0), Screenshot::of(&me(), 20));
    let warned = Screenshot::of(&setup, 20);
    assert!(warned.share_changed(&quiet, LEFT_EDGE) > 0.4);
    assert_eq!(warned.share_changed(&quiet, RIGHT_EDGE), 0.0);
    assert_eq!(warned.share_changed(&quiet, MIDDLE), 0.0);
    let calm = Screenshot::with(&setup, 20, |settings| settings.comfort.damage_edges = 0.0);
    assert_eq!(calm.share_changed(&quiet, LEFT_EDGE), 0.0);
}

#[test]
fn nothing_warns_of_what_is_in_view_slow_friendly_off_course_or_behind_a_wall() {
    let behind = [0.0, 0.0, 40.0];
    let cases = [
        ("in view", enemy(me(), [0.0, 0.0, -40.0], 55.0)),
        ("slow", enemy(me(), behind, 44.0)),
        ("leaving", enemy(me(), behind, -55.0)),
        ("a team-mate", enemy(me().with("team = 'dawn'"), behind, 55.0).with("team = 'dawn'")),
        ("off course", me().other_player([25.0, 0.0, 40.0]).speed(55.0)),
        ("behind a wall", enemy(me().block([0.0, 0.0, 10.0], [20.0, 20.0, 1.0]), behind, 55.0)),
        ("one's own throw", me().prop("crate", [0.0, 1.2, 40.0], "velocity = [0, 0, -70]\nthrown_by = 0")),
    ];
    for (name, setup) in cases {
        assert!(!has_warning(&Screenshot::of(&setup, 20)), "{name}");
    }
}

#[test]
fn a_warning_keeps_its_side_as_the_threat_passes_and_then_goes() {
    // It is level after 87 ticks.
    let passing = me().other_player([3.0, 0.0, 40.0]).speed(55.0);
    assert!([5, 80, 95].into_iter().all(|ticks| Screenshot::of(&passing, ticks).says("ENEMY BEHIND")));
    assert!(!has_warning(&Screenshot::of(&passing, 135)));
}

#[test]
fn a_rail_shard_is_a_threat_only_to_somebody_whom_it_would_finish() {
    let sniped = |setup: ScenarioBuilder| {
        Screenshot::of(&setup.other_player([0.0, 0.0, 40.0]).hold("secondary", 0..70), 90).says("RAIL BEHIND")
    };
    assert!(sniped(hurt(20.0)) && !sniped(hurt(60.0)));
}
