//! A challenge as data: a match, who plays in it, and its feats.

use std::path::PathBuf;

use systemflare_arena::{Arena, small_arenas};
use systemflare_core::{Seed, Tuning};
use systemflare_datafile::{FileError, SourceFile, Spanned};
use systemflare_sim::{Level, LevelSet, Mode, Scoring};

use crate::{Character, Feat};

#[derive(Debug)]
pub struct Challenge {
    pub title: String,
    /// A sentence or two for the menu. It may be empty.
    pub about: String,
    pub mode: Mode,
    pub allies: Vec<Character>,
    pub rivals: Vec<Character>,
    pub feats: [Feat; 2],
    /// The standard one, with the challenge's mutators and limits.
    pub tuning: Tuning,
    pub(crate) arena: Option<Spanned<String>>,
    /// What the path of an arena's file is relative to.
    pub(crate) folder: PathBuf,
    /// With where each feat starts in it, for the errors that only the arena reveals.
    pub(crate) source: (SourceFile, [usize; 2]),
}

impl Challenge {
    /// As the file gives it. With none, a duel goes through the small arenas.
    pub fn arena_name(&self) -> Option<&str> {
        self.arena.as_ref().map(|name| name.get_ref().as_str())
    }

    /// The arena that stands for it in a menu.
    pub fn pictured_arena(&self) -> &str {
        self.arena_name().or_else(|| small_arenas().next()).unwrap_or_default()
    }

    /// Whose line opens the match: the first rival who has one, or else the first such ally.
    pub fn speaker(&self) -> Option<&Character> {
        self.rivals.iter().chain(&self.allies).find(|character| !character.line.is_empty())
    }

    /// What earns each star, in the order of [`Stars`](crate::Stars).
    pub fn star_texts(&self) -> [String; 3] {
        [self.win_text(), self.feats[0].to_string(), self.feats[1].to_string()]
    }

    fn win_text(&self) -> String {
        let (info, target) = (self.mode.info(), self.mode.score_target(&self.tuning));
        let (first, last) = (self.tuning.survival.first_wave, self.tuning.survival.last_wave);
        match info.scoring {
            Scoring::Points if first == last => format!("Survive wave {last}"),
            Scoring::Points => format!("Survive waves {first} to {last}"),
            Scoring::Rounds => format!("Win {target} {}", info.scoring.unit(target)),
            Scoring::Kills => format!("Win the race to {target} {}", info.scoring.unit(target)),
            Scoring::CoreSeconds => format!("Win the race to {target} s with the core"),
        }
    }

    /// Loads its arenas, which is slow. `seed` picks the one in which a duel through the small arenas starts.
    pub fn levels(&self, seed: Seed) -> Result<LevelSet, FileError> {
        let (source, feat_offsets) = &self.source;
        let levels = match &self.arena {
            Some(name) => {
                let found = Arena::find(name.get_ref(), &self.folder);
                let arena = found.map_err(|cause| source.error_at(name.span().start, &cause))??;
                Level::new(arena, self.tuning.clone()).into()
            }
            None => LevelSet::small_arenas(&self.tuning, seed),
        };
        for (stunt, &offset) in self.feats.iter().zip(feat_offsets).filter_map(|(it, at)| Some((it.stunt()?, at))) {
            let missing: Option<Vec<_>> = levels.iter().map(|level| stunt.missing_from(level.arena())).collect();
            if let Some([what, ..]) = missing.as_deref() {
                return Err(source.error_at(offset, &format!("this feat needs a {what}, and the arena has none")));
            }
        }
        Ok(levels)
    }
}
