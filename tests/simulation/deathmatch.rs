//! Tests of the match rules: the mode table, the countdown, limits, scoring, respawns and healing.

use systemflare_arena::Arena;
use systemflare_core::{Aim, AimTween, PlayerId, PropKind, Seed, Ticks, Tuning, Vec3};
use systemflare_sim::{Action, ActionSet, Command, Event, Level, MatchPhase, Mode, PropStart, World};
use testkit::*;

const ME: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);

fn two_player_world(mode: Mode, arena: Arena, change: impl FnOnce(&mut Tuning)) -> World {
    let mut tuning = Tuning::default();
    change(&mut tuning);
    let mut world = World::new(Level::new(arena, tuning), mode, Seed(1));
    world.spawn_player();
    world.spawn_player();
    world
}

fn forward_holding(actions: &[Action]) -> Command {
    Command::new(Aim::default(), [0.0, 1.0], actions.iter().copied().collect())
}

fn wait(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.step(&[]);
    }
}

/// Drops a shard on `victim` from just overhead, and returns whether it hit.
fn strike(world: &mut World, victim: PlayerId, speed: f64) -> bool {
    let overhead = world.player(victim).position() + Vec3::y() * 2.2;
    world.add_prop(PropStart {
        velocity: Vec3::y() * -speed,
        tip: -Vec3::y(),
        thrown_by: Some(PlayerId(1 - victim.0)),
        ..PropStart::new(PropKind::Shard, overhead)
    });
    world.step(&[]).iter().any(|event| matches!(event, Event::Hit { .. }))
}

#[test]
fn each_mode_has_one_name_and_is_offered_once_except_scenario() {
    for &mode in Mode::ALL {
        assert_eq!(Mode::from_name(mode.info().name), Some(mode));
        assert_eq!(serde_json::to_value(mode).unwrap(), mode.info().name);
        let offered = Mode::PLAYABLE.iter().filter(|&&playable| playable == mode).count();
        assert_eq!(offered, usize::from(mode != Mode::Scenario), "{mode:?}");
    }
}

#[test]
fn nobody_moves_until_the_countdown_ends_and_the_clock_ends_the_match() {
    let mut world =
        two_player_world(Mode::Deathmatch, Arena::default(), |tuning| tuning.match_.time_limit = Ticks(100));
    let start = world.player(ME).position();
    for _ in 0..360 {
        world.step(&[forward_holding(&[Action::Jump])]);
    }
    assert_eq!((world.player(ME).position(), world.referee().phase()), (start, MatchPhase::Playing(Some(Ticks(100)))));
    for _ in 0..100 {
        world.step(&[forward_holding(&[])]);
    }
    assert!(
        (world.player(ME).position() - start).norm() > 5.0 && matches!(world.referee().phase(), MatchPhase::Over(_))
    );
}

#[test]
fn kills_are_scored_and_the_score_limit_ends_the_match() {
    let mut world = two_player_world(Mode::Deathmatch, Arena::default(), |tuning| tuning.match_.score_limit = 2);
    for kills in 1..=2 {
        wait(&mut world, 600);
        assert!(matches!(world.referee().phase(), MatchPhase::Playing(_)) && strike(&mut world, ME, 60.0));
        assert_eq!((world.referee().score(RIVAL).kills, world.referee().score(ME).deaths), (kills, kills));
    }
    assert!(matches!(world.referee().phase(), MatchPhase::Over(_)) && world.referee().standings()[0].0 == RIVAL);
}

#[test]
fn a_respawn_comes_within_3_s_away_from_enemies_and_is_protected_until_it_attacks() {
    let mut world = two_player_world(Mode::Roam, Arena::default(), |_| ());
    strike(&mut world, ME, 60.0);
    assert!((0..360).any(|_| world.step(&[]).contains(&Event::Respawn { player: ME })));
    assert!((world.player(ME).position() - world.player(RIVAL).position()).norm() > 100.0);
    assert!(!strike(&mut world, ME, 60.0));

    wait(&mut world, 30);
    let mut idle_world = world.clone();
    wait(&mut idle_world, 240);
    assert!(strike(&mut idle_world, ME, 60.0));
    world.step(&[forward_holding(&[Action::Secondary])]);
    world.step(&[forward_holding(&[])]);
    assert!(strike(&mut world, ME, 60.0));
}

#[test]
fn health_returns_only_at_chained_and_from_4_s_after_the_last_hit() {
    let healed = |mode, dashing: bool, ticks: u32| {
        let mut world = two_player_world(mode, Arena::find("flat", "".as_ref()).unwrap().unwrap(), |_| ());
        strike(&mut world, ME, 30.0);
        let hurt = world.player(ME).health();
        for tick in 0..ticks {
            let held = ActionSet::NONE.set(Action::Slide, dashing).set(Action::Dash, dashing && tick % 20 == 0);
            world.step(&[Command::new(Aim::default(), [0.0, 1.0], held)]);
        }
        world.player(ME).health() - hurt
    };
    assert_eq!(
        [healed(Mode::Roam, true, 478), healed(Mode::Roam, false, 600), healed(Mode::Scenario, true, 600)],
        [0.0; 3]
    );
    assert_near(healed(Mode::Roam, true, 600), 20.0, 0.5);
}

#[test]
fn a_body_or_a_bots_aim_turns_in_0_3_s_whatever_the_arc() {
    for arc in [5.0, 60.0, 179.0] {
        let mut turn = AimTween::new(Aim::default());
        let yaws: Vec<f64> =
            (0..36).map(|_| turn.update(Aim::new(arc, 0.0), Tuning::default().view.turn_time).yaw()).collect();
        assert_near(yaws[17], arc / 2.0, 1e-9);
        assert!(yaws[34] < arc && yaws[35] == arc);
    }
}
