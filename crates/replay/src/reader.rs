//! Playback and seeking. A seek decodes forward from the start of the chunk that holds the tick.

use std::path::Path;
use std::sync::Arc;

use systemflare_core::{PlayerId, Skill, Ticks, Tuning};
use systemflare_course::{Course, CourseKind};
use systemflare_datafile::{FileError, SourceFile};
use systemflare_sim::{LevelSet, Mode, PredictedWorld, World};

use crate::chunk_index::ChunkIndex;
use crate::error::file_error;
use crate::info::ReplayInfo;
use crate::rows::TickTables;
use crate::streams::StreamReader;

/// An open replay, and the world at one of its ticks. It keeps one chunk in memory, however long the file is.
///
/// A position counts recorded ticks from 0. It is not [`World::next_tick`], which is as it was recorded.
pub struct Replay {
    index: ChunkIndex,
    info: ReplayInfo,
    course: Option<Arc<Course>>,
    world: PredictedWorld,
    skills: Vec<Option<Skill>>,
    position: Ticks,
    cursor: Option<ChunkCursor>,
}

/// The decoder's state within one chunk.
struct ChunkCursor {
    chunk: usize,
    streams: StreamReader,
    /// The position of the next tick in `streams`.
    next: Ticks,
    /// The last tick that was decoded.
    tables: TickTables,
}

impl Replay {
    /// Verifies every checksum, and loads the first tick. A truncated file plays as far as it goes.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let index = ChunkIndex::open(path)?;
        index.verify()?;
        let (info, (arenas, tuning)) = (index.info()?, index.level_texts()?);
        let (levels, course) = read_levels(&arenas, &tuning, info.run_time().is_some())
            .map_err(|error| file_error(path, format!("the replay's level cannot be read: {error}")))?;
        if course
            .as_ref()
            .is_some_and(|course| course.kind != CourseKind::Trial || course.goals.len() != info.splits.len())
        {
            return Err(index.damaged_at(Ticks::ZERO));
        }
        let (world, skills) = (PredictedWorld::new(levels, info.mode, info.seed), vec![None; info.players]);
        let mut replay = Self { index, info, course, world, skills, position: Ticks::ZERO, cursor: None };
        replay.seek(Ticks::ZERO)?;
        Ok(replay)
    }

    pub fn info(&self) -> &ReplayInfo {
        &self.info
    }

    /// The time trial that it is a run of, if it is one.
    pub fn course(&self) -> Option<&Arc<Course>> {
        self.course.as_ref()
    }

    /// The state at [`Self::position`], with that tick's events.
    ///
    /// It has the same levels and [`ReplayInfo::players`] players at every position, so an id stays valid across a seek.
    /// Those who have yet to join, or have left, are not [present](systemflare_sim::Player::is_present).
    pub fn world(&self) -> &World {
        &self.world
    }

    /// A copy of [`Self::world`].
    pub fn snapshot(&self) -> PredictedWorld {
        self.world.clone()
    }

    /// The loaded tick, from 0 to one less than [`ReplayInfo::length`].
    pub fn position(&self) -> Ticks {
        self.position
    }

    pub fn is_at_end(&self) -> bool {
        self.position.0 + 1 == self.info.length.0
    }

    /// Whether its deaths say which attack caused them. Those of format 1 do not.
    pub fn has_death_attacks(&self) -> bool {
        self.index.format > 1
    }

    /// The skill of the bot that plays `player` on this tick, if the recorder was told of one.
    pub fn skill(&self, player: PlayerId) -> Option<Skill> {
        self.skills.get(player.index()).copied().flatten()
    }

    /// The state hash of the last tick, as the recorder took it before quantisation.
    pub fn state_hash(&self) -> u64 {
        self.index.play_chunks().last().map_or(0, |chunk| chunk.header.state_hash)
    }

    /// Advances one tick. Returns `false` at the end.
    pub fn step(&mut self) -> Result<bool, FileError> {
        if self.is_at_end() { Ok(false) } else { self.seek(Ticks(self.position.0 + 1)).map(|()| true) }
    }

    /// Loads the tick at `position`, or the last one. After an error, the same tick is loaded as before.
    pub fn seek(&mut self, position: Ticks) -> Result<(), FileError> {
        let (position, play) = (position.min(Ticks(self.info.length.0 - 1)), self.index.play_chunks());
        let chunk = play.partition_point(|chunk| chunk.start <= position) - 1;
        let mut cursor =
            match self.cursor.take().filter(|cursor| cursor.chunk == chunk && cursor.next.0 <= position.0 + 1) {
                Some(cursor) => cursor,
                None => {
                    let (body, next) = (self.index.body(play[chunk])?, play[chunk].start);
                    let streams = StreamReader::new(body).ok_or_else(|| self.index.damaged_at(next))?;
                    ChunkCursor { chunk, streams, next, tables: TickTables::default() }
                }
            };
        let loaded = cursor
            .read_through(position, self.info.mode)
            .and_then(|()| cursor.tables.load_into(&mut self.world, &mut self.skills));
        loaded.ok_or_else(|| self.index.damaged_at(position))?;
        (self.position, self.cursor) = (position, Some(cursor));
        Ok(())
    }
}

/// A run's arena is a course file.
fn read_levels(arenas: &[String], tuning: &str, is_run: bool) -> Result<(LevelSet, Option<Arc<Course>>), FileError> {
    let Some(arena) = arenas.first().filter(|_| is_run) else {
        return Ok((LevelSet::from_texts(arenas, tuning)?, None));
    };
    let tuning = SourceFile::new("tuning", tuning).parse().and_then(Tuning::from_file)?;
    let course = Course::read(&SourceFile::new("course", arena), &tuning)?;
    Ok((course.level.clone().into(), Some(Arc::new(course))))
}

impl ChunkCursor {
    fn read_through(&mut self, position: Ticks, mode: Mode) -> Option<()> {
        while self.next <= position {
            self.tables.read(&mut self.streams, mode)?;
            self.next.count_up();
        }
        Some(())
    }
}
