//! The text of `profile.toml`. Each value has a line to itself, so that damage to one line costs no other.

use std::collections::BTreeMap;

use serde::Deserialize;
use systemflare_core::{PodiumPose, TrailStyle};
use systemflare_datafile::value::Integer;
use systemflare_datafile::{Document, FileError, SourceFile, Spanned, unknown_name};
use systemflare_sim::Attack;
use toml_edit::Key;

use super::{Career, PersonalBests, SurvivalBest, SurvivalBoard};
use crate::Stars;

const FORMAT: u32 = 1;
/// The top-level keys that a profile can have besides `format`.
const SECTIONS: [&str; 7] = ["cosmetics", "totals", "bests", "kills", "stars", "survival_solo", "survival_team"];
/// Later lines of a damaged file are dropped, since each is parsed by itself.
const MAX_SALVAGED_LINES: usize = 10_000;

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(from = "Integer<0, { u32::MAX as u64 }>")]
struct Count(u32);

impl From<Integer<0, { u32::MAX as u64 }>> for Count {
    fn from(integer: Integer<0, { u32::MAX as u64 }>) -> Self {
        Self(integer.0 as u32)
    }
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct ProfileFile {
    cosmetics: CosmeticsSection,
    totals: TotalsSection,
    bests: BestsSection,
    kills: BTreeMap<Attack, Count>,
    stars: BTreeMap<String, [bool; 3]>,
    survival_solo: BTreeMap<String, SurvivalEntry>,
    survival_team: BTreeMap<String, SurvivalEntry>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct CosmeticsSection {
    trail: Option<Spanned<String>>,
    pose: Option<Spanned<String>>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct TotalsSection {
    matches: Count,
    wins: Count,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct BestsSection {
    fastest_hit: Count,
    streak: Count,
    match_kills: Count,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SurvivalEntry {
    wave: Count,
    score: Count,
}

pub(super) fn read(source: &SourceFile) -> Result<Career, FileError> {
    let mut file = source.parse()?;
    file.take_format(FORMAT)?;
    decode(&file)
}

/// Whether it has a section that only a profile has.
pub(super) fn is_profile(file: &Document) -> bool {
    SECTIONS.into_iter().any(|section| file.span_of(&[section]).is_some() && !file.has_value(section))
}

/// Whether it is from a later version of the game, and so must not be treated as damaged, even if it does not parse.
pub(super) fn is_newer(source: &SourceFile) -> bool {
    let format_on = |line: &str| SourceFile::new("", line).parse().ok()?.take_format(u32::MAX).ok();
    source.text().lines().take(MAX_SALVAGED_LINES).find_map(format_on).is_some_and(|format| format > FORMAT)
}

/// What can still be read of a damaged file: each line that is valid under the last heading above it.
pub(super) fn salvage(source: &SourceFile) -> Career {
    let (mut career, mut heading) = (Career::default(), "");
    for line in source.text().lines().take(MAX_SALVAGED_LINES).map(str::trim) {
        let read_under = |heading: &str| decode(&SourceFile::new("", &format!("[{heading}]\n{line}")).parse()?);
        if let Some(name) = line.strip_prefix('[').map(str::to_lowercase) {
            heading = SECTIONS.into_iter().find(|section| name.starts_with(section)).unwrap_or_default();
            continue;
        }
        // Its heading may be what was lost. Only a survival best could belong under more than one.
        let mut headings = [heading].into_iter().chain(SECTIONS.into_iter().filter(|it| !it.starts_with("survival")));
        if let Some(part) = headings.find_map(|heading| read_under(heading).ok()) {
            career.catch_up(&part);
        }
    }
    career
}

fn decode(file: &Document) -> Result<Career, FileError> {
    let ProfileFile { cosmetics, totals, bests, kills, stars, survival_solo, survival_team } = file.decode()?;
    let boards = [(survival_solo, false), (survival_team, true)].into_iter().flat_map(|(entries, has_team)| {
        entries.into_iter().map(move |(arena, SurvivalEntry { wave, score })| {
            (SurvivalBoard::new(&arena, has_team), SurvivalBest { wave: wave.0, score: score.0 })
        })
    });
    Ok(Career {
        stars: stars.into_iter().map(|(key, stars)| (key, Stars(stars))).collect(),
        kills: kills.into_iter().map(|(attack, count)| (attack, count.0)).collect(),
        matches: totals.matches.0,
        wins: totals.wins.0,
        bests: PersonalBests {
            fastest_hit: bests.fastest_hit.0,
            streak: bests.streak.0,
            match_kills: bests.match_kills.0,
        },
        survival: boards.collect(),
        trail: find_named(file, ("trail", cosmetics.trail), TrailStyle::ALL, TrailStyle::name)?,
        pose: find_named(file, ("pose", cosmetics.pose), PodiumPose::ALL, PodiumPose::name)?,
    })
}

fn find_named<T: Copy>(
    file: &Document,
    (what, written): (&str, Option<Spanned<String>>),
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<Option<T>, FileError> {
    let Some(written) = written else { return Ok(None) };
    let found = all.iter().copied().find(|&it| name_of(it).eq_ignore_ascii_case(written.get_ref().trim()));
    let names = all.iter().copied().map(name_of);
    found.map(Some).ok_or_else(|| file.error(written.span(), unknown_name(what, written.get_ref(), names)))
}

pub(super) fn write(career: &Career) -> String {
    let Career { stars, kills, matches, wins, bests, survival, trail, pose } = career;
    let PersonalBests { fastest_hit, streak, match_kills } = bests;
    let worn = [("trail", trail.map(TrailStyle::name)), ("pose", pose.map(PodiumPose::name))];
    let boards = |has_team: bool| {
        let entries = survival.iter().filter(|(board, _)| board.has_team == has_team);
        let line = |(board, SurvivalBest { wave, score }): (&SurvivalBoard, &SurvivalBest)| {
            format!("{} = {{ wave = {wave}, score = {score} }}\n", Key::new(&board.arena))
        };
        entries.map(line).collect()
    };
    let bodies: [String; SECTIONS.len()] = [
        worn.into_iter().filter_map(|(key, name)| Some(format!("{key} = \"{}\"\n", name?))).collect(),
        format!("matches = {matches}\nwins = {wins}\n"),
        format!("fastest_hit = {fastest_hit}\nstreak = {streak}\nmatch_kills = {match_kills}\n"),
        kills.iter().map(|(&attack, count)| format!("{} = {count}\n", attack_key(attack))).collect(),
        stars.iter().map(|(key, Stars(stars))| format!("{} = {stars:?}\n", Key::new(key))).collect(),
        boards(false),
        boards(true),
    ];
    let sections = SECTIONS.into_iter().zip(bodies).filter(|(_, body)| !body.is_empty());
    sections.fold(format!("format = {FORMAT}\n"), |text, (heading, body)| format!("{text}\n[{heading}]\n{body}"))
}

/// As serde reads it.
fn attack_key(attack: Attack) -> &'static str {
    match attack {
        Attack::Stomp => "stomp",
        Attack::Throw => "throw",
        Attack::Whip => "whip",
        Attack::Reroute => "reroute",
        Attack::Rail => "rail",
        Attack::Body => "body",
        Attack::Other => "other",
    }
}
