//! Scenario files: an arena, players, props and enemies, and scripted inputs to run the simulation with.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use systemflare_arena::{Arena, BlockEntry, LineEntry, PadEntry, PortalEntry, TrapEntry};
use systemflare_core::math::direction;
use systemflare_core::{Aim, BodyClass, Mutator, PlayerId, PlayerSet, PropKind, Seed, Team, Tick, Tuning, Vec3};
use systemflare_datafile::value::{Integer, Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, SourceFile, Spanned};
use systemflare_sim::{Command, Enemy, EnemyKind, EnemyStart, Level, Mode, PlayerStart, PropStart, World};

use crate::input_script::{InputScript, InputSpan, MAX_TICKS};

/// Format 2 added `mode`, enemies, `health`, and what arena format 2 did to the entries that the two share.
const FORMAT: u32 = 2;
const MAX_PROPS: usize = 4000;

type ListIndex = Spanned<Integer<0, { u32::MAX as u64 }>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScenarioFile {
    ticks: Integer<1, MAX_TICKS>,
    seed: Option<Integer<0, { u64::MAX }>>,
    arena: Option<Spanned<String>>,
    mode: Option<Named<Mode>>,
    /// Removed before decoding. It is listed here so that a misspelling of it gets a suggestion.
    #[serde(rename = "tuning")]
    _tuning: Option<()>,
    #[serde(default)]
    mutators: Vec<Mutator>,
    #[serde(default)]
    block: Vec<Spanned<BlockEntry>>,
    #[serde(default)]
    line: Vec<Spanned<LineEntry>>,
    #[serde(default)]
    trap: Vec<Spanned<TrapEntry>>,
    #[serde(default)]
    pad: Vec<Spanned<PadEntry>>,
    #[serde(default)]
    portal: Vec<Spanned<PortalEntry>>,
    #[serde(default)]
    player: Vec<Spanned<PlayerEntry>>,
    #[serde(default)]
    prop: Vec<Spanned<PropEntry>>,
    #[serde(default)]
    enemy: Vec<Spanned<EnemyEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerEntry {
    position: Numbers<3>,
    #[serde(default)]
    velocity: Numbers<3>,
    #[serde(default)]
    yaw: Number,
    #[serde(default)]
    pitch: Number,
    #[serde(default)]
    frame: Named<BodyClass>,
    team: Option<Named<Team>>,
    health: Option<Spanned<Number>>,
    holding: Option<ListIndex>,
    #[serde(default)]
    input: Vec<Spanned<InputSpan>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropEntry {
    kind: Named<PropKind>,
    position: Numbers<3>,
    #[serde(default)]
    velocity: Numbers<3>,
    tip: Option<Spanned<Numbers<3>>>,
    thrown_by: Option<ListIndex>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EnemyEntry {
    kind: Named<EnemyKind>,
    position: Numbers<3>,
    #[serde(default)]
    yaw: Number,
    #[serde(default)]
    asleep: bool,
}

/// A scenario being played.
#[derive(Clone)]
pub struct Scenario {
    world: World,
    scripts: Vec<InputScript>,
    end: Tick,
    arena_file: Option<PathBuf>,
}

impl Scenario {
    /// Reads a scenario file, and sets up its world.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_file(SourceFile::read(path)?.parse()?, path.parent().unwrap_or(path))
    }

    /// As [`Self::read`], from a file that is already parsed. A path to an arena starts from `folder`.
    pub fn from_file(mut file: Document<'_>, folder: &Path) -> Result<Self, FileError> {
        file.take_format(FORMAT)?;
        let tuning =
            file.take_table("tuning")?.map_or_else(|| Ok(Tuning::default()), |table| Tuning::with_overrides(&table))?;
        let decoded: ScenarioFile = file.decode()?;
        let tuning = tuning.mutated(decoded.mutators.iter().copied().collect());
        file.check_count(&decoded.player, PlayerSet::CAPACITY, "players")?;
        file.check_count(&decoded.prop, MAX_PROPS, "props")?;
        file.check_count(&decoded.enemy, Enemy::MAX_COUNT, "enemies")?;

        let name = decoded.arena.unwrap_or_else(|| Spanned::new(0..0, "flat".to_owned()));
        let mut arena = Arena::find(name.get_ref(), folder).map_err(|cause| file.error(name.span(), cause))??;
        arena.add_blocks(&decoded.block, &file)?;
        arena.add_lines(&decoded.line, &file)?;
        arena.add_traps(&decoded.trap, &file)?;
        arena.add_pads(&decoded.pad, &file)?;
        arena.add_portals(&decoded.portal, &file)?;

        let seed = Seed(decoded.seed.map_or(0, |Integer(seed)| seed));
        let (mode, full_health) = (decoded.mode.map_or(Mode::Scenario, |mode| mode.0), tuning.body.health);
        let mut world = World::new(Level::new(arena, tuning), mode, seed);
        world.disable_limits();
        let mut scripts = Vec::new();
        let mut holders = vec![None; decoded.prop.len()];
        for entry in decoded.player.iter().map(Spanned::get_ref) {
            scripts.push(entry.script(&file)?);
            let id = world.add_player(entry.start());
            world.set_health(id, entry.health(full_health, &file)?);
            if let Some(prop) = checked_index(entry.holding.as_ref(), holders.len(), ("prop", "player.holding"), &file)?
                && let Some(PlayerId(first)) = holders[prop].replace(id)
            {
                let span = entry.holding.as_ref().map(Spanned::span).unwrap_or_default();
                return Err(file.error(span, format!("player {first} is holding prop {prop} already")));
            }
        }
        for (entry, holder) in decoded.prop.iter().map(Spanned::get_ref).zip(holders) {
            let start = entry.start(&file)?;
            let thrower = checked_index(entry.thrown_by.as_ref(), scripts.len(), ("player", "prop.thrown_by"), &file)?;
            world.add_prop(PropStart { thrown_by: thrower.map(|id| PlayerId(id as u16)), held_by: holder, ..start });
        }
        world.add_arena_props();
        for entry in decoded.enemy.iter().map(Spanned::get_ref) {
            let EnemyEntry { kind, position, yaw, asleep } = entry;
            world.add_enemy(EnemyStart { kind: kind.0, position: position.0.into(), yaw: yaw.0, is_asleep: *asleep });
        }
        Ok(Self { world, scripts, end: Tick(decoded.ticks.0), arena_file: Arena::locate(name.get_ref(), folder) })
    }

    /// `None` for a built-in arena.
    pub fn arena_file(&self) -> Option<&Path> {
        self.arena_file.as_deref()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Runs the next tick and returns the world after it, or `None` when the scenario is over.
    pub fn step(&mut self) -> Option<&World> {
        let tick = self.world.next_tick();
        if tick >= self.end {
            return None;
        }
        let commands: Vec<Command> = self.scripts.iter_mut().map(|script| script.command(tick)).collect();
        self.world.step(&commands);
        Some(&self.world)
    }
}

impl PlayerEntry {
    fn start(&self) -> PlayerStart {
        PlayerStart {
            position: self.position.0.into(),
            velocity: self.velocity.0.into(),
            aim: Aim::new(self.yaw.0, self.pitch.0),
            body_class: self.frame.0,
            team: self.team.as_ref().map(|team| team.0),
        }
    }

    fn health(&self, full: f64, file: &Document<'_>) -> Result<f64, FileError> {
        let Some(given) = &self.health else { return Ok(full) };
        match given.get_ref().0 {
            health if health > 0.0 && health <= full => Ok(health),
            _ => Err(file.error(given.span(), format!("`health` must be above 0, and at most {full}"))),
        }
    }

    fn script(&self, file: &Document<'_>) -> Result<InputScript, FileError> {
        if let Some(backward) = self.input.iter().find(|span| span.get_ref().to.0 < span.get_ref().from.0) {
            return Err(file.error(backward.span(), "this input's `to` comes before its `from`"));
        }
        Ok(InputScript::new(self.input.iter().map(Spanned::get_ref), self.start().aim))
    }
}

impl PropEntry {
    fn start(&self, file: &Document<'_>) -> Result<PropStart, FileError> {
        let at_rest = PropStart::new(self.kind.0, self.position.0.into());
        let velocity = self.velocity.0.into();
        let tip = match &self.tip {
            Some(tip) => direction(Vec3::from(tip.get_ref().0))
                .ok_or_else(|| file.error(tip.span(), "`tip` is a direction, so it cannot be all zeros"))?,
            None => direction(velocity).unwrap_or(at_rest.tip),
        };
        Ok(PropStart { velocity, tip, ..at_rest })
    }
}

/// The index that `key` gives, or an error unless it is one of the file's `count` players or props.
fn checked_index(
    index: Option<&ListIndex>,
    count: usize,
    (what, key): (&str, &str),
    file: &Document<'_>,
) -> Result<Option<usize>, FileError> {
    let Some(index) = index else { return Ok(None) };
    match index.get_ref().0 as usize {
        found if found < count => Ok(Some(found)),
        missing => Err(file.error(
            index.span(),
            format!("there is no {what} {missing}; the file has {count}, counted from 0 (key `{key}`)"),
        )),
    }
}
