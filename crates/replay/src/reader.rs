//! Playing a replay back.

use std::path::Path;

use systemflare_bots::Skill;
use systemflare_core::{PlayerId, Ticks};
use systemflare_sim::{Level, World};

use crate::chunk_index::ChunkIndex;
use crate::rows::TickTables;
use crate::streams::StreamReader;
use crate::{FileError, ReplayInfo, file_error};

/// An open replay, and the world at one of its ticks. It holds one second in memory, however long it is.
///
/// A position counts recorded ticks from 0. It is not [`World::next_tick`], which is as it was recorded.
pub struct Replay {
    index: ChunkIndex,
    info: ReplayInfo,
    world: World,
    skills: Vec<Option<Skill>>,
    position: Ticks,
    cursor: Option<ChunkCursor>,
}

/// A way through one chunk.
struct ChunkCursor {
    chunk: usize,
    streams: StreamReader,
    /// The position of the tick that `source` has next.
    next: Ticks,
    /// The tick before it.
    tables: TickTables,
}

impl Replay {
    /// Checks every checksum, and stands at the first tick. A file that was cut short is as long as what is left of it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let contents = ChunkIndex::open(path)?;
        contents.verify()?;
        let (about, [arena, tuning]) = (contents.info()?, contents.level_texts()?);
        let level = Level::from_texts(&arena, &tuning)
            .map_err(|error| file_error(path, format!("the replay's level cannot be read: {error}")))?;
        let (world, skills) = (World::new_predicted(level, about.mode, about.seed), vec![None; about.players]);
        let mut replay = Self { index: contents, info: about, world, skills, position: Ticks::ZERO, cursor: None };
        replay.seek(Ticks::ZERO)?;
        Ok(replay)
    }

    /// Its arena, mode, date, length and owner.
    pub fn info(&self) -> &ReplayInfo {
        &self.info
    }

    /// The state at [`Self::position`], with that tick's events. It is for showing and not for stepping.
    ///
    /// It has the same level and [`About::players`] players at every position, so an id stays good across a seek. Those
    /// who have yet to join, or have left, are not [present](systemflare_sim::Player::is_present).
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The tick that is showing, from 0 to one less than [`About::length`].
    pub fn position(&self) -> Ticks {
        self.position
    }

    /// Whether the last tick is showing.
    pub fn is_at_end(&self) -> bool {
        self.position.0 + 1 == self.info.length.0
    }

    /// Whether its deaths say which move made them. Those of format 1 do not.
    pub fn has_death_attacks(&self) -> bool {
        self.index.format > 1
    }

    /// The skill of the bot that plays `player` on this tick, if the recorder was told of one.
    pub fn skill(&self, player: PlayerId) -> Option<Skill> {
        self.skills.get(player.index()).copied().flatten()
    }

    /// The [`crate::state_hash`] of the last tick as it was, before it was rounded to be stored.
    pub fn state_hash(&self) -> u64 {
        self.index.play_chunks().last().map_or(0, |place| place.header.state_hash)
    }

    /// Goes on by one tick, and returns whether there was one.
    pub fn step(&mut self) -> Result<bool, FileError> {
        if self.is_at_end() { Ok(false) } else { self.seek(Ticks(self.position.0 + 1)).map(|()| true) }
    }

    /// Shows the tick at `position`, or the last one. After an error, the same tick is showing as before.
    pub fn seek(&mut self, position: Ticks) -> Result<(), FileError> {
        let (position, play) = (position.min(Ticks(self.info.length.0 - 1)), self.index.play_chunks());
        let chunk = play.partition_point(|place| place.start <= position) - 1;
        let mut cursor = match self.cursor.take().filter(|it| it.chunk == chunk && it.next.0 <= position.0 + 1) {
            Some(cursor) => cursor,
            None => {
                let (body, next) = (self.index.body(play[chunk])?, play[chunk].start);
                let source = StreamReader::new(body).ok_or_else(|| self.index.damaged_at(next))?;
                ChunkCursor { chunk, streams: source, next, tables: TickTables::default() }
            }
        };
        let shown =
            cursor.read_through(position).and_then(|()| cursor.tables.load_into(&mut self.world, &mut self.skills));
        shown.ok_or_else(|| self.index.damaged_at(position))?;
        (self.position, self.cursor) = (position, Some(cursor));
        Ok(())
    }
}

impl ChunkCursor {
    fn read_through(&mut self, position: Ticks) -> Option<()> {
        while self.next <= position {
            self.tables.read(&mut self.streams)?;
            self.next.count_up();
        }
        Some(())
    }
}
