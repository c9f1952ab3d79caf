//! [`LevelSet`]: the levels of one match. Only a duel uses more than the first.

use std::path::Path;
use std::sync::Arc;

use systemflare_arena::{Arena, small_arenas};
use systemflare_core::{Seed, Tuning};
use systemflare_datafile::{FileError, SourceFile};

use crate::Level;

/// From one to [`Self::MAX_LEN`] levels with the same tuning, in the order of play. A clone shares them.
#[derive(Debug, Clone)]
pub struct LevelSet(Arc<[Arc<Level>]>);

impl LevelSet {
    pub const MAX_LEN: usize = 8;

    /// `None` if there are none or too many, or their tunings differ.
    pub fn new(levels: Vec<Arc<Level>>) -> Option<Self> {
        let tuning = levels.first()?.tuning();
        let is_valid = levels.len() <= Self::MAX_LEN && levels.iter().all(|level| level.tuning() == tuning);
        is_valid.then(|| Self(levels.into()))
    }

    /// The built-in small arenas. `seed` picks the one that comes first.
    pub fn small_arenas(tuning: &Tuning, seed: Seed) -> Self {
        let mut names: Vec<_> = small_arenas().collect();
        let first = seed.0 % names.len() as u64;
        names.rotate_left(first as usize);
        let read = |name| Arena::find(name, Path::new("")).ok().and_then(Result::ok);
        let arenas = names.into_iter().map(|name| read(name).expect("a built-in arena is valid"));
        Self(arenas.map(|arena| Arc::new(Level::new(arena, tuning.clone()))).collect())
    }

    /// Reads back each [`Arena::text`], and [`Tuning::text`].
    pub fn from_texts(arenas: &[impl AsRef<str>], tuning: &str) -> Result<Self, FileError> {
        if !(1..=Self::MAX_LEN).contains(&arenas.len()) {
            return Err(SourceFile::new("arena", "").error(format!("a match has 1 to {} arenas", Self::MAX_LEN)));
        }
        let levels = arenas.iter().map(|arena| Level::from_texts(arena.as_ref(), tuning).map(Arc::new));
        levels.collect::<Result<_, _>>().map(Self)
    }

    /// The same arenas under another tuning.
    #[must_use]
    pub fn retuned(&self, tuning: &Tuning) -> Self {
        Self(self.iter().map(|level| Arc::new(Level::new(level.arena().clone(), tuning.clone()))).collect())
    }

    pub fn first(&self) -> &Arc<Level> {
        &self.0[0]
    }
}

impl std::ops::Deref for LevelSet {
    type Target = [Arc<Level>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl From<Arc<Level>> for LevelSet {
    fn from(level: Arc<Level>) -> Self {
        Self([level].into())
    }
}

impl From<Level> for LevelSet {
    fn from(level: Level) -> Self {
        Arc::new(level).into()
    }
}
