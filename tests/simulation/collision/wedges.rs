//! A body wedged between steep faces counts as grounded.

use systemflare_arena::{Arena, match_arenas};
use systemflare_core::{Aim, BodyClass, RngStream, Seed, Tuning};
use systemflare_physics::{MoveInput, Mover, Stance};
use systemflare_sim::{Level, PlayerState};

use super::*;
use testkit::config;

/// A ditch along Z, 1 AU deep, whose sides slope at these angles.
fn ditch(left: f64, right: f64) -> ScenarioBuilder {
    let side = |setup: ScenarioBuilder, degrees: f64, sign: f64| {
        let run = 1.0 / degrees.to_radians().tan();
        setup.ramp([sign * run / 2.0, 0.5, 0.0], [200.0, 1.0, run], sign * -90.0)
    };
    side(side(scenario(), left, -1.0), right, 1.0).at([0.0, 1.5, 0.0])
}

#[test]
fn a_body_in_a_ditch_stands_and_jumps_out() {
    for (left, right) in [(60.0, 60.0), (52.0, 70.0), (55.0, 89.0)] {
        let run = ditch(left, right).tap("jump", 120).moving([-1.0, 0.0], 121..ALWAYS.end).run(360);
        assert_eq!((run[119].state(), run[119].speed(), run.jumps()), (PlayerState::Ground, 0.0, vec![120]));
        assert!(run[119].position().y > 0.2 && run.last().position().x < -5.0, "{left}, {right}");
    }
}

#[test]
fn a_ditch_is_walked_along_at_base_and_slows_a_fast_body_as_a_floor_does() {
    let walk = ditch(60.0, 60.0).moving([0.0, 1.0], 120..ALWAYS.end).run(240);
    assert_near(walk.last().speed(), BASE, 1e-6);
    assert!(walk.each(|player| player.state())[119..].iter().all(|state| *state == PlayerState::Ground));
    assert_eq!(ditch(60.0, 60.0).speed(40.0).run(360).last().speed(), 0.0);
}

#[test]
fn a_body_in_a_funnel_can_jump_and_one_on_a_steep_slope_cannot() {
    let funnel = "shape = 'bowl'\nsides = 3\nwidth = 1.99";
    let run =
        scenario().block_with([0.0, 5.0, 0.0], [4.0, 4.0, 4.0], funnel).at([0.1, 8.0, 0.0]).tap("jump", 200).run(201);
    assert!(run[199].position().y > 3.0 && run.jumps() == [200]);

    let slope = scenario().ramp([0.0, 20.0, 0.0], [20.0, 40.0, 20.0], 0.0).at([0.0, 22.0, 0.0]);
    let run = (0..12).fold(slope, |setup, press| setup.tap("jump", press * 10)).run(120);
    assert!(run.is_always(PlayerState::Air) && run.jumps().is_empty());
}

#[test]
fn a_body_that_is_balanced_on_a_spike_walks_off_it() {
    let spike = "[[block]]\nshape = 'hull'\npoints = [[2, 0, 2], [-2, 0, 2], [0, 0, -2], [0, 17, 0]]";
    let level = Level::from_texts(&format!("format = 2\nspawn = [{{ position = [9, 0, 0] }}]\n{spike}"), "format = 1");
    let level = level.unwrap();
    for yaw in (0..360).step_by(30) {
        let mut body =
            Mover::new(Vec3::y() * 17.2, Vec3::zeros(), BodyClass::Standard, level.terrain(), level.tuning());
        let walk = MoveInput { wish_dir: Aim::new(f64::from(yaw), 0.0).forward(), ..MoveInput::default() };
        for input in [MoveInput::default(), walk] {
            assert!(body.position().y > 16.99);
            for _ in 0..120 {
                body.step(&input, level.terrain(), level.tuning(), &mut |_| ());
            }
        }
        assert!(body.position().y < 14.0, "{yaw}: {:?}", body.position());
    }
}

/// The bodies that come to rest after being dropped at random beside the arena's solids.
fn resting_bodies(level: &Level, drops: u32) -> Vec<Mover> {
    let (terrain, tuning, bounds) = (level.terrain(), level.tuning(), level.arena().bounds.unwrap());
    let (solids, mut rng) = (level.solids().collect::<Vec<_>>(), Seed(1).stream(RngStream::World));
    let drop = |_| {
        let corners = &rng.choose(&solids)?.0.vertices;
        let start = rng.choose(corners)?.lerp(rng.choose(corners)?, rng.range(0.0, 1.0)) + Vec3::y();
        let velocity = Aim::new(rng.range(-180.0, 180.0), 0.0).forward() * rng.range(0.0, 6.0);
        let mut body = Mover::new(start, velocity, BodyClass::Standard, terrain, tuning);
        for _ in 0..30 {
            let before = body.position();
            for _ in 0..20 {
                body.step(&MoveInput::default(), terrain, tuning, &mut |_| ());
            }
            if !bounds.contains(body.position()) || (body.position() - before).norm() < 1e-4 {
                return bounds.contains(body.position()).then_some(body);
            }
        }
        None
    };
    (0..drops).filter_map(drop).collect()
}

/// Whether walking in some straight line takes a body 2 AU from where it is.
fn can_walk_away(start: &Mover, level: &Level) -> bool {
    (0..16).any(|turn| {
        let mut body = *start;
        let input = MoveInput { wish_dir: Aim::new(22.5 * f64::from(turn), 0.0).forward(), ..MoveInput::default() };
        (0..240).any(|_| {
            body.step(&input, level.terrain(), level.tuning(), &mut |_| ());
            (body.position() - start.position()).xz().norm() > 2.0
        })
    })
}

#[test]
fn wherever_a_body_comes_to_rest_in_a_built_in_arena_it_stands_and_can_walk_away() {
    for name in match_arenas() {
        let level = Level::new(Arena::find(name, "".as_ref()).unwrap().unwrap(), Tuning::default());
        let bodies = resting_bodies(&level, 100 * config(50).cases);
        assert!(bodies.len() > 1000, "{name}");
        assert_eq!(bodies.iter().find(|body| body.stance() != Stance::Ground), None, "{name}");
        let stuck: Vec<_> = bodies.iter().filter(|body| !can_walk_away(body, &level)).map(Mover::position).collect();
        assert!(stuck.is_empty(), "{name}: {stuck:.1?}");
    }
}
