//! Encodes ticks into a `PLAY` chunk until it is full.

use systemflare_core::{Skill, TICK_RATE};
use systemflare_sim::World;

use crate::chunk::{Chunk, ChunkHeader, MAX_CHUNK_SIZE, PLAY};
use crate::rows::TickTables;
use crate::streams::StreamWriter;

/// A chunk is closed early at this size, which leaves room for the largest possible tick.
const CHUNK_FLUSH_SIZE: usize = MAX_CHUNK_SIZE / 4;

/// The `PLAY` chunk that ticks are being added to.
#[derive(Default)]
pub(crate) struct OpenChunk {
    header: ChunkHeader,
    tables: TickTables,
    streams: StreamWriter,
}

impl OpenChunk {
    pub(crate) fn push(&mut self, world: &World, skills: &[Option<Skill>]) {
        self.tables.write(world, skills, &mut self.streams);
        self.header.ticks += 1;
        self.header.players = self.header.players.max(world.players().len() as u16);
        // Any tick may turn out to be the recording's last.
        self.header.state_hash = world.state_hash();
    }

    pub(crate) fn is_full(&self) -> bool {
        u32::from(self.header.ticks) == TICK_RATE || self.streams.size() >= CHUNK_FLUSH_SIZE
    }

    /// `None` if it has no ticks.
    pub(crate) fn close(self) -> Option<Chunk> {
        let header = ChunkHeader { tag: PLAY, ..self.header };
        (header.ticks > 0).then(|| Chunk { header, parts: self.streams.into_parts().into() })
    }
}
