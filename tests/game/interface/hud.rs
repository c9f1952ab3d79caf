//! The HUD, checked through its text and its triangles.

use systemflare_core::PlayerId;
use systemflare_game::Viewport;
use systemflare_settings::{ColorVision, Comfort};

use super::*;
use testkit::*;

/// Each text on the screen after `ticks`, with its offset from the centre, and the scene.
pub(super) fn screen(
    setup: &ScenarioBuilder,
    ticks: u32,
    change: fn(&mut Comfort),
) -> (Vec<(String, [f32; 2])>, Scene) {
    let (mut run, mut renderer, mut comfort) = (setup.load(ticks), NullRenderer::default(), Comfort::default());
    change(&mut comfort);
    let mut viewport = Viewport::new(run.world(), PlayerId(0), comfort, &mut renderer);
    while let Some(world) = run.step() {
        viewport.observe(world);
    }
    let scene = viewport.build_scene(run.world(), SCREEN, &mut renderer);
    let offset = |[left, top, right, bottom]: [f32; 4]| [(left + right) / 2.0 - 640.0, (top + bottom) / 2.0 - 360.0];
    (viewport.visible_text().map(|(text, rect)| (text.to_owned(), offset(rect))).collect(), scene)
}

#[test]
fn each_sound_that_matters_is_shown_on_its_own_side_if_asked_for() {
    let behind = || scenario().other_player([0.0, 0.0, 12.0]);
    let cases = [
        ("DEBRIS", scenario().prop("crate", [-30.0, 1.2, 0.0], "velocity = [50, 0, 0]"), [-1.0, 0.0]),
        ("STOMP", scenario().other_player([30.0, 0.0, 0.0]).velocity([-50.0, 0.0, 0.0]), [1.0, 0.0]),
        ("CHARGING", behind().hold("secondary", ALWAYS), [0.0, 1.0]),
        ("TETHER", behind().hold("hook", ALWAYS), [0.0, 1.0]),
        ("STEPS", behind().forward(), [0.0, 1.0]),
        ("FLAIL", behind().facing(90.0, 0.0).hold("hook", ALWAYS).prop("crate", [-5.0, 1.6, 12.0], ""), [0.0, 1.0]),
    ];
    for (name, setup, [right, down]) in cases {
        let offset = |change| screen(&setup, 10, change).0.into_iter().find(|(word, _)| word == name).map(|(_, at)| at);
        let [x, y] = offset(|comfort| comfort.sound_cues = true).unwrap_or_else(|| panic!("no {name}"));
        assert!(x * right + y * down > 150.0 && (x * down + y * right).abs() < 30.0, "{name} at {x}, {y}");
        assert_eq!(offset(|_| ()), None);
    }
    let leaving = scenario().prop("crate", [-30.0, 1.2, 0.0], "velocity = [-50, 0, 0]");
    assert!(screen(&leaving, 10, |comfort| comfort.sound_cues = true).0.iter().all(|(word, _)| word != "DEBRIS"));
}

#[test]
fn a_stun_leaves_only_the_meter_which_swells_on_each_heartbeat() {
    let knocked = scenario().prop("crate", [0.0, 1.2, -1.0], "velocity = [0, 0, 26]");
    let words = |ticks| screen(&knocked, ticks, |_| ()).0.into_iter().map(|(word, _)| word).collect::<Vec<_>>();
    assert!(words(1) == ["STABILISING"] && words(144) == ["STABILISING"] && words(145).contains(&"HEALTH".to_owned()));
    let thickness = |ticks| {
        let vertices = screen(&knocked, ticks, |_| ()).1.interface.vertices;
        let track = vertices
            .iter()
            .filter(|vertex| vertex.color == [60, 60, 60, 255])
            .map(|vertex| f64::from(vertex.position[1]));
        max_of(track.clone()) - min_of(track)
    };
    // Three beats in 1.2 s are 48 ticks apart.
    for beat in [50, 98] {
        assert!(thickness(beat) > thickness(beat - 4) + 4.0 && thickness(beat) > thickness(beat + 24) + 4.0);
    }
}

#[test]
fn the_hud_takes_the_colours_that_the_player_chose() {
    let aiming_at_enemy = scenario().other_player([0.0, 0.0, -20.0]);
    let has = |scene: &Scene, vision: ColorVision| {
        scene.interface.vertices.iter().any(|vertex| vertex.color[..3] == vision.signal_colors().enemy)
    };
    let standard = screen(&aiming_at_enemy, 1, |_| ()).1;
    let safe = screen(&aiming_at_enemy, 1, |comfort| comfort.colors = ColorVision::RedGreen).1;
    assert!(
        has(&standard, ColorVision::Standard)
            && has(&safe, ColorVision::RedGreen)
            && !has(&safe, ColorVision::Standard)
    );
}

#[test]
fn the_afterburner_is_named_while_it_burns_and_so_is_a_non_standard_body_class() {
    let says = |setup: ScenarioBuilder, ticks, word: &str| {
        screen(&setup, ticks, |_| ()).0.iter().any(|(each, _)| each == word)
    };
    let burning = || scenario().forward().hold("afterburner", 0..20);
    assert!(says(burning(), 10, "AFTERBURNER") && says(burning(), 30, "DASH"));
    assert!(says(scenario().with("frame = 'heavy'"), 1, "HEALTH · HEAVY"));
}

#[test]
fn the_time_left_under_an_arena_is_counted_down() {
    let words = |depth: f64, ticks| {
        let adrift = scenario().arena("halo").tuning("gravity = 0").at([150.0, -depth, 0.0]);
        screen(&adrift, ticks, |_| ()).0.into_iter().map(|(word, _)| word).collect::<Vec<_>>().join("|")
    };
    assert!(words(20.0, 120).contains("GET BACK UP|5.0") && words(20.0, 660).contains("GET BACK UP|0.5"));
    assert!(!words(5.0, 120).contains("GET BACK UP"));
}
