//! Characters: their animation, ragdolls and markers.

use systemflare_arena::Arena;
use systemflare_core::{Aim, Seed, Tuning};
use systemflare_physics::skeleton::{BONES, Pose};
use systemflare_sim::{Event, Level, Mode, PlayerStart};

use super::*;

const HEAD: usize = 1;
const HANDS: [usize; 2] = [3, 5];
const FEET: [usize; 2] = [7, 9];

/// The tip of each of player 0's bones after each tick, relative to their position.
fn silhouettes(setup: &ScenarioBuilder, ticks: u32) -> Vec<[Vec3; 10]> {
    let mut scenario = setup.load(ticks);
    let mut view = WorldView::new(scenario.world(), Comfort::default().colors, &mut MeshRecorder::default());
    let mut silhouettes = Vec::new();
    while let Some(world) = scenario.step() {
        view.update(world);
        let pose: Pose = view.pose_of(PlayerId(0));
        let end = |bone: usize| pose[bone].translation.vector + pose[bone].rotation * Vec3::y() * BONES[bone].length;
        silhouettes.push(std::array::from_fn(|bone| end(bone) - world.players()[0].position()));
    }
    silhouettes
}

fn furthest_apart(first: &[Vec3; 10], second: &[Vec3; 10]) -> f64 {
    max_of(first.iter().zip(second).map(|(a, b)| (a - b).norm()))
}

/// Each move, and a tick on which it shows.
fn moves() -> Vec<(&'static str, ScenarioBuilder, u32)> {
    let incoming = |speed: u32| scenario().prop("crate", [0.0, 1.3, -2.0], &format!("velocity = [0, 0, {speed}]"));
    let holding = || scenario().prop("crate", [0.0; 3], "").with("holding = 0");
    let roof = scenario().block([0.0, 40.0, 0.0], [200.0, 2.0, 200.0]);
    vec![
        ("stand", scenario(), 30),
        ("run", scenario().forward(), 48),
        ("slide", scenario().speed(CHAINED).hold("slide", 5..40), 35),
        ("jump", scenario().tap("jump", 5), 30),
        ("fall", scenario().at([0.0, 8.0, 0.0]), 70),
        ("dash", scenario().tap("dash", 5), 20),
        ("swing", roof.at([0.0, 10.0, 0.0]).facing(0.0, 50.0).hold("hook", 5..50), 40),
        ("wind-up", holding().hold("primary", 5..40), 35),
        ("throw", holding().hold("primary", 5..40), 54),
        ("catch", scenario().tap("catch", 5), 20),
        ("skid", incoming(60).tap("catch", 0), 40),
        ("rail", scenario().hold("secondary", 5..40), 35),
        ("stagger", incoming(18), 20),
        ("stand-up", knocked_down(), 168),
    ]
}

#[test]
fn every_move_has_a_distinct_silhouette() {
    let shown: Vec<_> =
        moves().iter().map(|(name, setup, tick)| (*name, *silhouettes(setup, *tick).last().unwrap())).collect();
    for (index, (name, silhouette)) in shown.iter().enumerate() {
        for (other, theirs) in &shown[..index] {
            assert!(furthest_apart(silhouette, theirs) > 0.3, "{name} looks like {other}");
        }
    }
    let of = |wanted| shown.iter().find(|(name, _)| *name == wanted).unwrap().1;
    assert_near(of("stand")[HEAD].y, 1.8, 0.12);
    assert!(of("slide")[HEAD].y < 1.1 && of("slide")[FEET[0]].z < -0.6);
    assert!(of("swing")[HANDS[0]].y > of("swing")[HEAD].y);
    assert!(HANDS.iter().all(|&hand| of("catch")[hand].z < -0.35));
    assert!(of("wind-up")[HANDS[1]].y > 1.3 && of("throw")[HANDS[1]].z < -0.4);
    assert!(of("stagger")[HEAD].z > 0.15 && of("dash")[HEAD].z < -0.4);
}

#[test]
fn moves_blend_smoothly_and_a_stun_ends_upright() {
    for (name, setup, tick) in moves() {
        // A ragdoll's limbs are as quick as physics makes them.
        let silhouettes = &silhouettes(&setup, tick + 120)[if name == "stand-up" { 143 } else { 0 }..];
        let quickest = max_of(silhouettes.windows(2).map(|pair| furthest_apart(&pair[0], &pair[1])));
        assert!(quickest < 0.4, "{name}: a limb jumped {quickest} in a tick");
    }
    assert_near(silhouettes(&knocked_down(), 260)[259][HEAD].y, 1.8, 0.15);
}

#[test]
fn feet_take_turns_on_the_floor_and_step_the_way_that_the_body_goes() {
    for (stick, way) in [([0.0, 1.0], -Vec3::z()), ([1.0, 0.0], Vec3::x()), ([0.0, -1.0], Vec3::z())] {
        let strides = &silhouettes(&scenario().moving(stick, ALWAYS), 200)[60..];
        let lead = strides.iter().map(|silhouette| (silhouette[FEET[0]] - silhouette[FEET[1]]).dot(&way));
        assert!(max_of(lead.clone()) > 0.5 && min_of(lead) < -0.5, "{stick:?}");
        assert_near(min_of(strides.iter().map(|silhouette| silhouette[FEET[0]].y)), 0.0, 0.1);
    }
}

#[test]
fn a_character_has_a_rim_light_and_leaves_a_trail_when_it_moves() {
    let passing =
        |speed: f64| SceneCapture::of(&scenario().other_player([-5.0, 0.0, -12.0]).velocity([speed, 0.0, 0.0]), 30);
    let still = passing(0.0);
    let bones = moving_near(still.last(), Vec3::new(-5.0, 1.0, -12.0), 1.5);
    assert_eq!(bones.iter().filter(|bone| bone.rim.x > 1.0).count(), 10);
    let below_the_marker = |capture: &SceneCapture| -> Vec<Stroke> {
        strokes_in(capture.last(), PINK).into_iter().filter(|stroke| stroke.ends[0].y < 2.0).copied().collect()
    };
    assert!(below_the_marker(&still).is_empty());

    let moving = passing(CHAINED);
    let (trail, now) = (below_the_marker(&moving), moving.world.players()[1].position().x);
    let along = || trail.iter().flat_map(|stroke| stroke.ends).map(|end| f64::from(end.x));
    assert_near(max_of(along()), now, 0.3);
    assert!(min_of(along()) < now - 4.0);
    // Joints overlap, so they would show as beads unless each piece hid the last and met it at the same width.
    assert!(
        trail.iter().all(|stroke| stroke.opacity == 1.0 && stroke.softness == 0.0 && stroke.color == trail[0].color)
    );
    assert!(trail.windows(2).all(|pair| pair[0].ends[1] != pair[1].ends[0] || pair[0].radii[1] == pair[1].radii[0]));
}

#[test]
fn anything_lethal_has_a_bow_wave_that_shows_from_the_front() {
    let player = |speed: f64| scenario().other_player([0.0, 0.6, -20.0]).velocity([0.0, 0.0, speed]);
    let prop = |kind, speed: f64| scenario().prop(kind, [0.0, 1.6, -20.0], &format!("velocity = [0, 0, {speed}]"));
    let quarters_marked = |setup: ScenarioBuilder| {
        let capture = SceneCapture::of(&setup, 3);
        let ends = strokes_in(capture.last(), AMBER)
            .into_iter()
            .map(|stroke| on_screen(capture.last(), stroke.ends[1].cast()));
        let outside: Vec<[bool; 2]> =
            ends.filter(|[x, y]| x.hypot(*y) > 0.05).map(|at| at.map(|part| part > 0.0)).collect();
        [[true, true], [true, false], [false, true], [false, false]].iter().filter(|at| outside.contains(at)).count()
    };
    for (speed, expected) in [(HIGH - 1.0, 0), (HIGH + 1.0, 4)] {
        assert_eq!([player(speed), prop("crate", speed), prop("shard", speed)].map(quarters_marked), [expected; 3]);
    }
}

#[test]
fn an_enemy_in_sight_is_marked_in_pink_and_a_team_mate_in_cyan_at_every_range() {
    for distance in [12.0, 30.0, 55.0, 62.0, 120.0] {
        let marks = |team: &str| {
            let setup = scenario().with("team = 'dawn'").other_player([0.0, 0.0, -distance]).with(team);
            let capture = SceneCapture::of(&setup, 30);
            [PINK, CYAN].map(|color| strokes_in(capture.last(), color).iter().any(|stroke| stroke.opacity > 0.4))
        };
        assert_eq!([marks("team = 'dusk'"), marks("team = 'dawn'")], [[true, false], [false, true]], "at {distance}");
    }
}

#[test]
fn a_far_character_behind_cover_is_not_highlighted() {
    for z in [-30.0, -100.0] {
        let far = scenario().other_player([0.0, 0.0, z]);
        assert!(!strokes_in(SceneCapture::of(&far, 60).last(), PINK).is_empty());
        let covered = SceneCapture::of(&far.block([0.0, 1.0, z + 1.0], [2.0, 2.0, 0.4]), 60);
        assert!(covered.last().strokes.is_empty());
        assert!(moving_near(covered.last(), Vec3::new(0.0, 1.0, z), 3.0).iter().all(|bone| position_of(bone).y < 1.6));
    }
}

#[test]
fn a_respawn_shows_as_a_beam_and_protection_as_rings_for_as_long_as_it_lasts() {
    let arena = Arena::find("flat", "".as_ref()).unwrap().unwrap();
    let mut world = World::new(Level::new(arena, Tuning::default()), Mode::Roam, Seed(1));
    for position in [Vec3::new(0.0, 0.0, 10.0), Vec3::new(5000.0, 0.0, 0.0)] {
        world.add_player(PlayerStart { position, ..Default::default() });
    }
    let mut view = SoloView::new(&world, FIRST_PERSON, Comfort::default(), &mut MeshRecorder::default());
    let (mut respawned, mut tallest, mut protected_ticks) = (false, 0.0_f32, 0);
    for _ in 0..560 {
        respawned |= world.step(&[]).contains(&Event::Respawn { player: PlayerId(1) });
        view.update(&world);
        let scene = view.scene(&world, FrameTime::LAST_TICK);
        let (lights, is_protected) = (strokes_in(&scene, CYAN), world.players()[1].is_protected());
        assert_eq!(lights.len() >= 24, is_protected);
        tallest = lights.iter().map(|stroke| stroke.ends[1].y).fold(tallest, f32::max);
        protected_ticks += u32::from(is_protected);
    }
    assert!(respawned && protected_ticks == 240 && tallest > 8.0);
}

#[test]
fn a_player_who_has_left_or_was_never_seen_alive_is_not_drawn() {
    let mut world = scenario().other_player([0.0, 0.0, -10.0]).velocity([30.0, 0.0, 0.0]).load(1).world().clone();
    let watch = |world: &World| SoloView::new(world, FIRST_PERSON, Comfort::default(), &mut MeshRecorder::default());
    let drawn = |world: &mut World, view: &mut SoloView| {
        world.step(&[]);
        view.update(world);
        let scene = view.scene(world, FrameTime::LAST_TICK);
        moving_near(&scene, Vec3::new(0.0, 0.0, -10.0), 8.0).len() + strokes_in(&scene, PINK).len()
    };
    let mut view = watch(&world);
    assert!((0..5).all(|_| drawn(&mut world, &mut view) >= 10));
    world.leave(PlayerId(1));
    assert_eq!(drawn(&mut world, &mut view), 0);

    // A newcomer waits a moment as dead, in the place that was left.
    world.join(Default::default(), None, Default::default());
    assert_eq!(drawn(&mut world, &mut view), 0);
    let mut latecomer = watch(&world);
    assert_eq!(drawn(&mut world, &mut latecomer), 0);
}

#[test]
fn a_rope_that_was_fired_before_the_view_began_is_drawn() {
    let swinging = scenario().block([0.0, 5.0, -60.0], [40.0, 10.0, 2.0]).hold("hook", ALWAYS);
    let mut run = swinging.load(61);
    for _ in 0..60 {
        run.step();
    }
    let mut view = SoloView::new(run.world(), FIRST_PERSON, Comfort::default(), &mut MeshRecorder::default());
    let world = run.step().unwrap();
    view.update(world);
    let scene = view.scene(world, FrameTime::LAST_TICK);
    assert!(strokes_in(&scene, CYAN).iter().any(|stroke| (stroke.ends[0] - stroke.ends[1]).norm() > 30.0));
}

#[test]
fn a_ragdolls_limbs_lie_on_props_and_not_in_them() {
    let heights = |setup: ScenarioBuilder| {
        silhouettes(&setup.tuning("knockback.massive = 0\nstun.time = 2"), 200).last().unwrap().map(|end| end.y)
    };
    let ring = (0..8).map(|index| Aim::new(45.0 * f64::from(index), 0.0).forward() * 1.15);
    let hemmed_in = ring.fold(knocked_down(), |setup, at| setup.prop("crate", [at.x, 0.4, at.z], ""));
    let [bare, among_crates] = [knocked_down(), hemmed_in].map(|setup| heights(setup).iter().sum::<f64>());
    assert!(among_crates > bare + 0.5, "{among_crates} and {bare}");
}
