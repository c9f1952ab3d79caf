//! Earned accents, trails and podium poses, and that none of them changes how a side or lethal speed reads.

use systemflare_core::{BodyClass, Cosmetics, PodiumPose, Seed, Skill, TrailStyle};
use systemflare_replay::Replay;
use systemflare_settings::{Accent, ColorVision};
use systemflare_sim::{Action, ActionSet, Command, Level, Mode};
use systemflare_tools::BotMatch;
use systemflare_view::{Podium, PodiumFraming};

use super::*;
use crate::support::TempFolder;

const RUNNER: PlayerId = PlayerId(1);
const VISIONS: [ColorVision; 3] = [ColorVision::Standard, ColorVision::RedGreen, ColorVision::BlueYellow];

fn earned() -> Accent {
    Accent::earned().next().unwrap()
}

/// What player 0 sees of somebody on `team` who slides across their view.
fn passing(trail: TrailStyle, [speed, distance]: [f64; 2], team: &str, colors: ColorVision) -> Scene {
    let setup = scenario().with("team = 'dawn'").other_player([-speed / 2.0, 0.0, -distance]).facing(-90.0, 0.0);
    let mut world = setup.velocity([speed, 0.0, 0.0]).with(&format!("team = {team:?}")).load(1).world().clone();
    world.set_accent(RUNNER, Some(earned().code()));
    world.set_cosmetics(RUNNER, Cosmetics { trail, ..Cosmetics::default() });
    let comfort = Comfort { colors, ..Comfort::default() };
    let mut view = SoloView::new(&world, FIRST_PERSON, comfort, &mut MeshRecorder::default());
    let slide = Command::new(world.player(RUNNER).aim(), [0.0; 2], ActionSet::NONE.set(Action::Slide, true));
    for _ in 0..60 {
        world.step(&[Command::default(), slide]);
        view.update(&world);
    }
    view.scene(&world, FrameTime::LAST_TICK)
}

/// Roughly what the strokes of one hue cover, in square AU.
fn area(scene: &Scene, color: [u8; 3]) -> f64 {
    let area = |stroke: &Stroke| {
        let width = stroke.radii[0] + stroke.radii[1];
        f64::from(width * ((stroke.ends[0] - stroke.ends[1]).norm() + width * 0.785))
    };
    strokes_in(scene, color).into_iter().map(area).sum()
}

#[test]
fn every_trail_is_mostly_in_its_sides_colour_and_has_no_other_signal_in_any_colour_vision() {
    for (colors, team) in VISIONS.into_iter().flat_map(|colors| [(colors, "dawn"), (colors, "dusk")]) {
        let signals = colors.signal_colors();
        let [own, other] = if team == "dawn" { [signals.go, signals.enemy] } else { [signals.enemy, signals.go] };
        let plain = passing(TrailStyle::Ribbon, [32.0, 14.0], team, colors);
        for &trail in &TrailStyle::ALL[1..] {
            let (scene, case) = (passing(trail, [32.0, 14.0], team, colors), (trail, team, colors));
            let marks = area(&scene, earned().color(colors)) + area(&scene, earned().second_color(colors));
            assert!(area(&scene, own) > 0.85 * area(&plain, own), "{case:?}");
            assert!(marks > 0.0 && marks < area(&scene, own), "{case:?}");
            for signal in [other, signals.throw, WHITE] {
                assert_eq!(strokes_in(&scene, signal).len(), strokes_in(&plain, signal).len(), "{case:?}");
            }
        }
    }
}

#[test]
fn a_lethal_enemy_and_a_far_one_look_the_same_whatever_their_trail() {
    for speed_and_distance in [[55.0, 14.0], [32.0, 60.0]] {
        let strokes =
            |trail| format!("{:?}", passing(trail, speed_and_distance, "dusk", ColorVision::Standard).strokes);
        let plain = strokes(TrailStyle::Ribbon);
        assert!(TrailStyle::ALL[1..].iter().all(|&trail| strokes(trail) == plain), "{speed_and_distance:?}");
    }
}

#[test]
fn an_earned_accent_is_two_of_the_free_colours_and_is_worn_whoever_else_wants_it() {
    assert_eq!(Vec::from_iter(Accent::free()), Vec::from_iter((0..16).map(PlayerId).map(Accent::of)));
    for accent in Accent::earned() {
        let [first, second] = accent.tones();
        assert!(first.is_free() && second.is_free() && first != second && accent.title().is_some());
    }
    let crowd = (1..8).fold(scenario(), |setup, x| setup.other_player([f64::from(3 * x), 0.0, 0.0]));
    let mut world = crowd.load(1).world().clone();
    for id in [0, 5] {
        world.set_accent(PlayerId(id), Some(earned().code()));
    }
    let worn: Vec<_> = (0..8).map(|id| Accent::worn_by(&world, PlayerId(id))).collect();
    assert_eq!([worn[0], worn[5]], [earned(); 2]);
    assert!(!worn.contains(&earned().tones()[0]), "nobody is given its first colour");
}

#[test]
fn every_pose_is_its_own_moves_without_a_jump_and_stays_over_its_pedestal() {
    let world = scenario().load(1).world().clone();
    let view = WorldView::new(&world, ColorVision::Standard, &mut MeshRecorder::default());
    let framing = PodiumFraming { aspect: 1.0, area: [0.0, 0.0, 1.0, 1.0] };
    let joints = |pose, frame: u32| -> Vec<Vec3> {
        let podium = Podium::showcase(&world, BodyClass::Standard, earned(), Cosmetics { pose, ..Default::default() });
        let scene = podium.scene(&world, &view, f64::from(frame) / 60.0, framing);
        scene.instances.iter().filter(|instance| instance.rim.max() > 0.0).map(position_of).collect()
    };
    let furthest = |a: &[Vec3], b: &[Vec3]| max_of(a.iter().zip(b).map(|(a, b)| (a - b).norm()));
    let loops: Vec<Vec<_>> =
        PodiumPose::ALL.iter().map(|&pose| (0..270).map(|frame| joints(pose, frame)).collect()).collect();
    for (index, (pose, frames)) in PodiumPose::ALL.iter().zip(&loops).enumerate() {
        assert!(frames.windows(2).all(|pair| furthest(&pair[0], &pair[1]) < 0.4), "{pose:?}");
        let middle = loops[0][0][0];
        assert!(frames.iter().flatten().all(|joint| (joint - middle).xz().norm() < 1.07), "{pose:?}");
        for other in &loops[..index] {
            assert!(frames.iter().zip(other).any(|(own, other)| furthest(own, other) > 0.3), "{pose:?}");
        }
    }
}

#[test]
fn bots_wear_them_all_and_a_replay_keeps_them() {
    let arena = "format = 1\nblock = [{ center = [0, -1, 0], size = [40, 2, 40] }]\nspawn = [{ position = [0, 0, 0] }]";
    let level = Level::from_texts(arena, "format = 1").unwrap();
    let (mut game, folder) = (BotMatch::in_mode(level, Mode::Roam, 12, &[Skill::Easy], Seed(1)), TempFolder::new());
    let mut recorder = game.recorder(&folder.path("a.replay")).unwrap();
    let world = game.step();
    recorder.record(world).unwrap();
    recorder.finish().unwrap();

    let worn = |world: &World| Vec::from_iter((0..12).map(|id| world.cosmetics(PlayerId(id))));
    assert!(TrailStyle::ALL.iter().all(|&trail| worn(world).iter().any(|worn| worn.trail == trail)));
    assert!(PodiumPose::ALL.iter().all(|&pose| worn(world).iter().any(|worn| worn.pose == pose)));
    assert_eq!(worn(Replay::open(&folder.path("a.replay")).unwrap().world()), worn(world));
    assert_eq!(Cosmetics::from_code(u8::MAX), Cosmetics::default());
}
