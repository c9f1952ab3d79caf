//! Reads and validates the file of a challenge.

mod character_entry;
mod feat_entry;
mod text;

use std::ops::Range;
use std::path::Path;

use character_entry::CharacterEntry;
use feat_entry::FeatEntry;
use serde::Deserialize;
use systemflare_arena::match_arenas;
use systemflare_core::{Mutator, Seed, Ticks, Tuning};
use systemflare_datafile::value::Integer;
use systemflare_datafile::{Document, FileError, SourceFile, Spanned, unknown_name};
use systemflare_sim::Mode;
use text::Text;

use crate::{Challenge, Character, Rung};

const FORMAT: u32 = 1;
const MAX_MEBIBYTES: u64 = 1;
/// With the player.
const MAX_PLAYERS: usize = 16;

/// Top-level keys that no other kind of file has. The plurals are mistakes, which then get a challenge's error.
const OWN_KEYS: [&str; 8] = ["feat", "rival", "ally", "first_wave", "last_wave", "feats", "rivals", "allies"];

type Count = Integer<1, 10_000>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileEntries {
    name: Text<1, 24>,
    #[serde(default)]
    about: Text<0, 200>,
    mode: Spanned<String>,
    arena: Option<Spanned<String>>,
    #[serde(default)]
    mutators: Vec<Mutator>,
    score: Option<Spanned<Count>>,
    seconds: Option<Spanned<Integer<10, 3600>>>,
    first_wave: Option<Spanned<Count>>,
    last_wave: Option<Spanned<Count>>,
    #[serde(default)]
    ally: Vec<Spanned<CharacterEntry>>,
    #[serde(default)]
    rival: Vec<Spanned<CharacterEntry>>,
    #[serde(default)]
    feat: Vec<Spanned<FeatEntry>>,
}

impl Challenge {
    /// Checks all but its arena, which [`Self::levels`] loads.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_source(SourceFile::read_up_to(path, MAX_MEBIBYTES)?, path.parent().unwrap_or(Path::new("")))
    }

    /// As [`Self::read`]. The path of an arena's file is relative to `folder`.
    pub fn from_source(source: SourceFile, folder: &Path) -> Result<Self, FileError> {
        let mut file = source.parse()?;
        file.take_format(FORMAT)?;
        let entries: FileEntries = file.decode()?;
        let mode = entries.mode(&file)?;
        entries.check_sides(mode, &file)?;
        let tuning = entries.tuning(mode, &file)?;
        let [first, second] = &entries.feat[..] else {
            let span = entries.feat.get(2).or(entries.feat.first()).map_or(0..0, Spanned::span);
            return Err(file.error(span, format!("a challenge has two of `[[feat]]`, not {}", entries.feat.len())));
        };
        let feat = |entry: &Spanned<FeatEntry>| {
            let feat = entry.get_ref().to_feat(mode, &tuning, !entries.ally.is_empty());
            feat.map_err(|cause| file.error(entry.span(), cause))
        };
        let (feats, feat_offsets) = ([feat(first)?, feat(second)?], [first.span().start, second.span().start]);
        if feats[0] == feats[1] {
            return Err(file.error(second.span(), "this feat is the same as the first"));
        }
        let mut allies = entries.characters(&file)?;
        let rivals = allies.split_off(entries.ally.len());
        let default_arena = || match_arenas().next().map(|name| Spanned::new(0..0, name.to_owned()));
        let arena = entries.arena.or_else(|| default_arena().filter(|_| !mode.info().has_rounds));
        drop(file);
        Ok(Self {
            title: entries.name.0,
            about: entries.about.0,
            mode,
            allies,
            rivals,
            feats,
            tuning,
            arena,
            folder: folder.to_owned(),
            source: (source, feat_offsets),
        })
    }
}

impl FileEntries {
    /// One that can be won.
    fn mode(&self, file: &Document) -> Result<Mode, FileError> {
        let name = self.mode.get_ref().trim().to_lowercase();
        let modes = || Mode::PLAYABLE.into_iter().filter(|mode| mode.info().has_limits);
        modes().find(|mode| mode.info().name == name).ok_or_else(|| {
            file.error(self.mode.span(), unknown_name("mode", &name, modes().map(|mode| mode.info().name)))
        })
    }

    fn check_sides(&self, mode: Mode, file: &Document) -> Result<(), FileError> {
        let (info, allies, rivals) = (mode.info(), self.ally.len(), self.rival.len());
        let fail = |span: Range<usize>, cause: &str| Err(file.error(span, format!("`{}` {cause}", info.name)));
        let limit = info.max_players.min(MAX_PLAYERS);
        if let Some(extra) = self.ally.iter().chain(&self.rival).nth(limit - 1) {
            return Err(file.limit_error(extra.span(), limit, "players"));
        }
        match (self.ally.first(), self.rival.first()) {
            (_, Some(rival)) if info.has_waves => fail(rival.span(), "has no rivals, only allies"),
            (_, None) if !info.has_waves => fail(self.mode.span(), "needs a `[[rival]]`"),
            (_, Some(rival)) if info.has_rounds && (allies > 1 || rivals != allies + 1) => {
                fail(rival.span(), "has one rival, or else one ally and two rivals")
            }
            (Some(ally), _) if !(info.has_teams || info.has_rounds || info.has_waves) => {
                fail(ally.span(), "has no allies, only rivals")
            }
            (Some(_) | None, Some(_) | None) => Ok(()),
        }
    }

    /// The allies, and then the rivals.
    fn characters(&self, file: &Document) -> Result<Vec<Character>, FileError> {
        let mut characters: Vec<Character> = Vec::new();
        for entry in self.ally.iter().chain(&self.rival) {
            let character = entry.get_ref().to_character();
            if characters.iter().any(|other| other.name.to_uppercase() == character.name.to_uppercase()) {
                return Err(file.error(entry.span(), format!("there are two called `{}`", character.name)));
            }
            characters.push(character);
        }
        Ok(characters)
    }

    fn tuning(&self, mode: Mode, file: &Document) -> Result<Tuning, FileError> {
        let (info, mut tuning) = (mode.info(), Tuning::default().mutated(self.mutators.iter().copied().collect()));
        let uses = [
            ("score", !info.has_waves),
            ("seconds", !info.has_waves && !info.has_rounds),
            ("first_wave", info.has_waves),
            ("last_wave", info.has_waves),
        ];
        for (key, _) in uses.into_iter().filter(|(_, is_used)| !is_used) {
            if let Some(span) = file.span_of(&[key]) {
                return Err(file.error(span, format!("`{}` has no use for `{key}`", info.name)));
            }
        }
        let count = |entry: &Option<Spanned<Count>>| entry.as_ref().map(|count| count.get_ref().0 as u32);
        if let Some(score) = count(&self.score) {
            let rules = &mut tuning.match_;
            (rules.score_limit, rules.team_factor, rules.core_factor) = (score, 1, 1);
            tuning.duel.rounds_to_win = score;
        }
        if let Some(seconds) = &self.seconds {
            tuning.match_.time_limit = Ticks::from_seconds(seconds.get_ref().0 as f64);
        }
        if info.has_rounds {
            tuning.duel.team_size = self.rival.len() as u32;
        }
        if info.has_waves {
            let first = count(&self.first_wave).unwrap_or(1);
            let span = self.last_wave.as_ref().map_or(self.mode.span(), Spanned::span);
            let last = count(&self.last_wave).filter(|&last| last >= first);
            let cause = format!("`{}` needs a `last_wave` of {first} or more", info.name);
            (tuning.survival.first_wave, tuning.survival.last_wave) = (first, last.ok_or(file.error(span, cause))?);
        }
        Ok(tuning)
    }
}

/// Validates a challenge and its arena, and returns one line about it. `None` if `path` is neither a file with a key
/// that only a challenge has, nor the name of a rung.
pub fn check_challenge(path: &Path) -> Option<Result<String, FileError>> {
    if let Some(rung) = path.to_str().filter(|_| !path.is_file()).and_then(Rung::find) {
        return Some(describe(rung.challenge()));
    }
    // A pipe can be read only once, and other kinds of file are yet to be tried.
    let source = SourceFile::read(Some(path).filter(|path| path.is_file())?).ok()?;
    let file = source.parse().ok()?;
    let is_challenge = OWN_KEYS.into_iter().any(|key| file.span_of(&[key]).is_some());
    is_challenge.then(|| describe(&Challenge::read(path)?))
}

fn describe(challenge: &Challenge) -> Result<String, FileError> {
    challenge.levels(Seed::default())?;
    Ok(format!(
        "a valid challenge, \"{}\", with the stars \"{}\"",
        challenge.title,
        challenge.star_texts().join("\", \"")
    ))
}
