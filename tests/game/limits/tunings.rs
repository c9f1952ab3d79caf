//! Plays a match with each tuning value at its minimum and at its maximum.

use systemflare_arena::Arena;
use systemflare_core::{PlayerId, Seed, Tuning};
use systemflare_datafile::SourceFile;
use systemflare_settings::Comfort;
use systemflare_sim::Level;
use systemflare_tools::BotMatch;
use systemflare_view::{FrameTime, PlayerView, Viewpoint, WorldView};

use super::cost::peak_megabytes;
use crate::view::MeshRecorder;

/// The ends of every range in the tuning.
const RANGE_ENDS: [f64; 11] = [0.0, 0.01, 1.0, 8.0, 80.0, 100.0, 180.0, 1000.0, 3600.0, 10_000.0, 1e6];

fn tuning(lines: &str) -> Option<Tuning> {
    SourceFile::new("tuning", &format!("format = 1\n{lines}")).parse().and_then(Tuning::from_file).ok()
}

/// The peak memory of a match with a view attached. Asserts that every position stays finite.
fn megabytes(arena: &Arena, lines: &str, ticks: u32) -> f64 {
    peak_megabytes(|| {
        let mut game = BotMatch::new(Level::new(arena.clone(), tuning(lines).unwrap()), 4, &[], Seed(1));
        let (world, comfort) = (game.step(), Comfort::default());
        let mut world_view = WorldView::new(world, comfort.colors, &mut MeshRecorder::default());
        let mut player_view = PlayerView::new(world, Viewpoint::Player(PlayerId(0)), comfort);
        for _ in 0..ticks {
            let world = game.step();
            world_view.update(world);
            player_view.update(world);
            let players = world.players().iter().map(|player| player.position());
            let mut positions = players.chain(world.props().iter().map(|prop| prop.motion.position));
            assert!(positions.all(|position| position.sum().is_finite()), "{lines}");
        }
        player_view.scene(game.step(), &world_view, FrameTime::LAST_TICK);
    })
}

#[test]
fn no_number_at_either_end_of_its_range_takes_much_memory() {
    let arena =
        Arena::from_file(SourceFile::new("arena", include_str!("../../../examples/arena.toml")).parse().unwrap());
    let (arena, numbers) = (arena.unwrap(), Tuning::default().entries());
    // Survival's own tests play its numbers, which a free roam never reads.
    let numbers: Vec<_> = numbers.into_iter().filter(|(key, _)| !key.starts_with("survival.")).collect();
    let usual = megabytes(&arena, "", 120);
    let mut played = 0;
    for (key, _) in &numbers {
        let legal = || RANGE_ENDS.iter().map(|end| format!("{key} = {end:?}")).filter(|line| tuning(line).is_some());
        for line in legal().next().into_iter().chain(legal().next_back()) {
            let taken = megabytes(&arena, &line, 120);
            assert!(taken < 3.0 * usual, "{line}: {taken} MB against {usual}");
            played += 1;
        }
    }
    assert!(played > numbers.len() * 3 / 2, "{played}");
}

#[test]
fn props_that_a_tuning_makes_overlap_everything_take_little_memory() {
    let (arena, huge) = (Arena::default(), "props.crate.width = 1000\nprops.shard = { width = 1000, length = 1000 }");
    let (usual, taken) = (megabytes(&arena, "", 30), megabytes(&arena, huge, 30));
    assert!(taken < usual + 50.0, "{taken} MB against {usual}");
}
