//! A local session in real time: frame rates, stalls, pauses and falling out.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_core::{Seed, Tuning};
use systemflare_datafile::SourceFile;
use systemflare_game::{LocalSession, MatchConfig};
use systemflare_input::Control::Key;
use systemflare_input::InputEvent;
use systemflare_sim::{Level, Mode, Player};
use winit::keyboard::KeyCode;

use testkit::*;

fn session(arena: Arena, seed: u64) -> LocalSession {
    LocalSession::new(Level::new(arena, Tuning::default()), MatchConfig::new(Mode::Roam, 0), Seed(seed))
}

/// Every tick of a run, jump, dash and hook that are all held from the start.
fn play(frames: impl IntoIterator<Item = Duration>) -> Vec<Player> {
    let mut session = session(Arena::default(), 1);
    session.handle_input(InputEvent::mouse_motion([0.0, -420.0]));
    for key in [KeyCode::KeyW, KeyCode::Space, KeyCode::ShiftLeft, KeyCode::KeyQ] {
        session.handle_input(InputEvent::press(Key(key)));
    }
    let mut ticks = Vec::new();
    for frame in frames {
        session.update(frame, |world| ticks.push(world.players()[0]));
    }
    ticks
}

/// Frames that add up to exactly `seconds`.
fn frames(fps: u32, seconds: u32) -> impl Iterator<Item = Duration> {
    let start_of = move |frame: u32| Duration::from_secs(frame.into()) / fps;
    (0..fps * seconds).map(move |frame| start_of(frame + 1) - start_of(frame))
}

fn wait(session: &mut LocalSession, seconds: u32) {
    for frame in frames(60, seconds) {
        session.update(frame, |_| ());
    }
}

#[test]
fn every_frame_rate_gives_the_same_ticks() {
    let at_60 = play(frames(60, 3));
    assert_eq!(at_60.len(), 360);
    assert!(at_60[100].speed() > CHAINED);
    for fps in [10, 30, 144, 240, 500] {
        assert_eq!(play(frames(fps, 3)), at_60, "{fps} fps");
    }
}

#[test]
fn a_stall_of_up_to_half_a_second_is_caught_up() {
    let smooth = play(frames(60, 3));
    for (stall, ticks) in [(125, 15), (250, 30), (500, 60)] {
        let stalled = play(frames(60, 1).chain([Duration::from_millis(stall)]).chain(frames(60, 1)));
        assert_eq!(stalled, smooth[..240 + ticks]);
    }
}

#[test]
fn a_longer_stall_is_dropped() {
    assert_within(play([Duration::from_secs(5)]).len() as f64, 1.0..5.0);
}

#[test]
fn a_pause_stops_the_clock_and_lets_go_of_everything() {
    let mut session = session(Arena::default(), 1);
    session.handle_input(InputEvent::press(Key(KeyCode::KeyW)));
    wait(&mut session, 1);
    let (tick, before) = (session.world().next_tick(), session.world().players()[0]);
    assert_near(before.speed(), BASE, 1e-9);

    session.set_paused(true);
    session.handle_input(InputEvent::mouse_motion([500.0, 0.0]));
    wait(&mut session, 2);
    assert_eq!((session.world().next_tick(), session.world().players()[0]), (tick, before));

    session.set_paused(false);
    wait(&mut session, 1);
    let after = session.world().players()[0];
    assert_eq!((after.speed(), after.aim()), (0.0, before.aim()));
    assert!((after.position() - before.position()).norm() < 1.0);
}

/// Runs off a ledge again and again, and returns for how many ticks each death lasted, and how the player came back.
fn respawns(seed: u64) -> Vec<(u64, Player)> {
    let ledges = "format = 1\nbounds = { min = [-50, -5, -50], max = [50, 50, 50] }\n\
        [[block]]\ncenter = [0, -1, 20]\nsize = [2, 2, 2]\nrepeat = { count = 8, turn = 45 }\n\
        [[spawn]]\nposition = [0, 0, 20]\nrepeat = { count = 8, turn = 45 }";
    let mut session = session(Arena::from_file(SourceFile::new("ledges", ledges).parse().unwrap()).unwrap(), seed);
    session.handle_input(InputEvent::press(Key(KeyCode::KeyW)));
    let (mut found, mut was_alive, mut dead_for) = (Vec::new(), true, 0);
    for frame in frames(120, 16) {
        session.update(frame, |world| {
            let player = world.players()[0];
            dead_for += u64::from(!player.is_alive());
            if !std::mem::replace(&mut was_alive, player.is_alive()) && was_alive {
                found.push((std::mem::take(&mut dead_for), player));
            }
        });
        assert_near(session.controls().aim().yaw(), session.world().players()[0].aim().yaw(), 0.01);
    }
    found
}

#[test]
fn falling_out_respawns_within_three_seconds_at_a_spawn_that_the_seed_picks() {
    let found = respawns(1);
    assert!(found.len() >= 4);
    for (dead_for, player) in &found {
        assert!(*dead_for < 360);
        assert_near(player.position().norm(), 20.0, 1e-9);
        assert_eq!((player.health(), player.speed()), (100.0, 0.0));
    }
    assert_eq!(respawns(1), found);
    assert_ne!(respawns(2), found);
}
