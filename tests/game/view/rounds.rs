//! What a view drops at the start of a duel's round.

use systemflare_core::Seed;
use systemflare_sim::{Action, Command, Level, Mode, Player};

use super::*;

/// One tick, in which everybody runs forward and holds `actions`.
fn step(world: &mut World, actions: &[Action]) {
    let command = |player: &Player| Command::new(player.aim(), [0.0, 1.0], actions.iter().copied().collect());
    let commands: Vec<Command> = world.players().iter().map(command).collect();
    world.step(&commands);
}

#[test]
fn a_round_that_starts_over_keeps_nothing_of_its_first_try() {
    let arena = "format = 2
        name = 'Yard'
        block = [{ center = [0, -1, 0], size = [50, 2, 50] }]
        spawn = [{ position = [0, 0, 20], mirror = ['z'] }]";
    let mut world = World::new(Level::from_texts(arena, "format = 1").unwrap(), Mode::Duel, Seed(1));
    for _ in 0..2 {
        world.spawn_player();
    }
    world.skip_countdown();
    let view_of = |world: &World| SoloView::new(world, FIRST_PERSON, Comfort::default(), &mut MeshRecorder::default());
    let mut view = view_of(&world);
    for tick in 0..30 {
        step(&mut world, if tick < 20 { &[] } else { &[Action::Dash, Action::Hook] });
        view.update(&world);
    }
    assert!(world.player(PlayerId(0)).speed() > CHAINED / 2.0, "the round is being fought");

    world.set_line_up(&world.referee().next_line_up());
    let mut fresh = view_of(&world);
    step(&mut world, &[]);
    let [kept, wanted] = [&mut view, &mut fresh].map(|view| {
        view.update(&world);
        view.scene(&world, FrameTime::LAST_TICK).strokes.len()
    });
    assert_eq!(kept, wanted);
}
