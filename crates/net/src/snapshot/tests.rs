//! A snapshot writer and reader together, with loss and acknowledgements under the test's control.

use systemflare_core::{Seed, Tick};
use systemflare_sim::{Level, Mode, World};

use super::*;
use crate::MAX_DATAGRAM_BYTES;

/// A floor with a ring of `crates` crates, and one player.
fn world(crates: usize) -> World {
    let arena = format!(
        "format = 1\nname = 'Yard'\nblock = [{{ center = [0, -1, 0], size = [200, 2, 200] }}]\n\
         spawn = [{{ position = [0, 0, 0] }}]\n\
         prop = [{{ kind = 'crate', position = [80, 0.4, 0], repeat = {{ count = {crates}, turn = 5 }} }}]"
    );
    let mut world = World::new(Level::from_texts(&arena, "format = 1").unwrap(), Mode::Roam, Seed(1));
    world.add_arena_props();
    world.spawn_player();
    world
}

#[derive(Default)]
struct Replication {
    writer: SnapshotWriter,
    reader: SnapshotReader,
    header: SnapshotHeader,
}

impl Replication {
    fn write(&mut self, world: &World) -> Vec<u8> {
        self.header.tick.0 += SNAPSHOT_INTERVAL;
        let datagram = self.writer.write(self.header, &QuantizedWorld::new(world, &[]));
        assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
        datagram
    }

    /// Sends a snapshot that arrives and is acknowledged, and returns its size.
    fn deliver(&mut self, world: &World) -> usize {
        let datagram = self.write(world);
        assert_eq!(self.reader.read(&datagram, 0), Ok(Some(self.header)));
        self.writer.acknowledge(self.header.tick);
        datagram.len()
    }
}

#[test]
fn an_entity_is_resent_until_it_is_acknowledged_and_then_costs_nothing() {
    let (world, mut replication) = (world(4), Replication::default());
    let lost = replication.write(&world).len();
    assert!(replication.deliver(&world) >= lost);
    assert_eq!((replication.reader.players.len(), replication.reader.props.len()), (1, 4));
    assert!(replication.deliver(&world) < 8);
}

#[test]
fn a_world_too_large_for_one_datagram_arrives_over_several_with_its_players_first() {
    let (world, mut replication) = (world(64), Replication::default());
    replication.deliver(&world);
    assert!(replication.reader.players.len() == 1 && replication.reader.props.len() < 64);
    for _ in 0..4 {
        replication.deliver(&world);
    }
    assert_eq!(replication.reader.props.len(), 64);
}

#[test]
fn a_removal_is_resent_after_a_loss() {
    let mut replication = Replication::default();
    replication.deliver(&world(4));
    replication.write(&world(2));
    replication.deliver(&world(2));
    assert_eq!(replication.reader.props.len(), 2);
}

#[test]
fn a_snapshot_still_decodes_after_every_acknowledgement_is_lost_for_a_long_time() {
    let (mut world, mut replication) = (world(4), Replication::default());
    replication.header.player = Some(PlayerId(0));
    replication.deliver(&world);
    for _ in 0..3 * MAX_BASELINES {
        world.step(&[]);
        let datagram = replication.write(&world);
        assert_eq!(replication.reader.read(&datagram, 0), Ok(Some(replication.header)));
        assert_eq!(replication.reader.players[&PlayerId(0)].state.position(), world.players()[0].position());
    }
}

#[test]
fn an_old_snapshot_and_another_matchs_are_ignored() {
    let (world, mut replication) = (world(4), Replication::default());
    let old = replication.write(&world);
    replication.deliver(&world);
    let next = replication.write(&world);
    assert_eq!(replication.reader.read(&old, 0), Ok(None));
    assert_eq!(replication.reader.read(&next, 1), Ok(None));
    assert_eq!(replication.reader.newest.tick, Tick(2 * SNAPSHOT_INTERVAL));
}
