//! The schema of a tick: converts a [`VisibleState`] to and from tables of integer rows.
//!
//! The order of the tables and of each row's fields, and every code, is the file format. Add only at the end.

mod codes;
mod duel;
mod enemy;
mod event;
mod game;
mod layout;
mod player;
mod prop;
mod quantize;
mod survival;

use duel::DuelRow;
use enemy::EnemyRow;
use event::EventRow;
use game::{GameFields, GameRow};
use player::PlayerRow;
use prop::PropRow;
use quantize::{POSITION, VELOCITY, decode_ticks};
use survival::SurvivalRow;
use systemflare_core::{BarrierId, PlayerId, PlayerSet, PropId, Skill, Ticks, Vec3};
use systemflare_sim::{Enemy, EnemyId, Mode, PredictedWorld, VisibleState, World};

use crate::delta_table::DeltaTable;
use crate::streams::{StreamReader, StreamWriter};

const MAX_NAME_CHARS: usize = 32;
const MAX_PROPS: usize = 16_384;
const MAX_TRAPS: usize = 128;
const MAX_EVENTS: usize = 4096;

/// A player's position as a replay gives it back: to the nearest 1/1024 AU.
pub fn stored_position(position: Vec3) -> Vec3 {
    POSITION.decode_vector(POSITION.encode_vector(position))
}

/// A player's velocity as a replay gives it back: in steps of 1/256 AU/s, and never faster than it was.
pub fn stored_velocity(velocity: Vec3) -> Vec3 {
    VELOCITY.decode_vector(VELOCITY.encode_vector_toward_zero(velocity))
}

/// The last tick that was written or read, from which the next is predicted. The default value predicts
/// nothing, so its first tick is a keyframe.
#[derive(Default)]
pub(crate) struct TickTables {
    game: DeltaTable<{ GameRow::WIDTH }, 1>,
    players: DeltaTable<{ PlayerRow::WIDTH }, { PlayerSet::CAPACITY }>,
    /// Code points, padded with zeros.
    names: DeltaTable<MAX_NAME_CHARS, { PlayerSet::CAPACITY }>,
    props: DeltaTable<{ PropRow::WIDTH }, MAX_PROPS>,
    /// For each barrier that is down, the ticks until it re-forms.
    barriers: DeltaTable<1, { BarrierId::MAX_COUNT }>,
    /// For each trap that is disarmed, the ticks until it is armed.
    traps: DeltaTable<1, MAX_TRAPS>,
    /// One tick's events do not predict the next's, so this is reset on every tick.
    events: DeltaTable<{ EventRow::WIDTH }, MAX_EVENTS>,
    /// Written only in a mode with rounds.
    duel: DeltaTable<{ DuelRow::WIDTH }, 1>,
    /// This and the enemies are written only in a mode with waves.
    survival: DeltaTable<{ SurvivalRow::WIDTH }, 1>,
    enemies: DeltaTable<{ EnemyRow::WIDTH }, { Enemy::MAX_COUNT }>,
}

impl TickTables {
    /// Encodes the tick that `world` has just run. `skills` is indexed by player id.
    pub(crate) fn write(&mut self, world: &World, skills: &[Option<Skill>], out: &mut StreamWriter) {
        // This pattern names every field, so that a new one fails to compile until it is stored.
        let VisibleState {
            next_tick,
            phase,
            core,
            survival,
            duel,
            team_offsets,
            barriers,
            disarmed,
            players,
            props,
            enemies,
            events,
        } = world.visible_state();
        let game = GameRow::encode(GameFields { next_tick, phase, core, team_offsets });
        let names = (0..players.len() as u16).map(|id| world.name(PlayerId(id)).map(encode_name));
        let players = (0..).map(PlayerId).zip(&players).zip(skills);
        let players = players.map(|((id, player), skill)| {
            PlayerRow::encode(player, *skill, world.accent(id), world.cosmetics(id)).into()
        });
        let props = props.iter().map(PropRow::encode).map(|(id, row)| (id.0, row.into()));
        let barriers = barriers.into_iter().map(|left| left.map(|left| [left.0.into()]));
        let traps = disarmed.into_iter().map(|left| left.is_running().then_some([left.0.into()]));
        let events = events.iter().map(|event| EventRow::encode(event).into());

        self.game.write([(0, game.into())], out);
        self.players.write((0..).zip(players), out);
        self.names.write(sparse(names), out);
        self.props.write(props, out);
        self.barriers.write(sparse(barriers), out);
        self.traps.write(sparse(traps), out);
        self.events.reset();
        self.events.write((0..).zip(events), out);
        let mode = world.referee().mode().info();
        if mode.has_rounds {
            self.duel.write(duel.map(|duel| (0, DuelRow::encode(duel).into())), out);
        }
        if mode.has_waves {
            self.survival.write(survival.map(|survival| (0, SurvivalRow::encode(survival).into())), out);
            self.enemies.write(enemies.iter().map(EnemyRow::encode).map(|(id, row)| (id.0, row.into())), out);
        }
    }

    /// Decodes the next tick's integers. `None` if the streams are malformed.
    pub(crate) fn read(&mut self, streams: &mut StreamReader, mode: Mode) -> Option<()> {
        self.game.read(streams)?;
        self.players.read(streams)?;
        self.names.read(streams)?;
        self.props.read(streams)?;
        self.barriers.read(streams)?;
        self.traps.read(streams)?;
        self.events.reset();
        self.events.read(streams)?;
        if mode.info().has_rounds {
            self.duel.read(streams)?;
        }
        if mode.info().has_waves {
            self.survival.read(streams)?;
            self.enemies.read(streams)?;
        }
        Some(())
    }

    /// Loads the last tick that was read into `world`, with one player for each entry of `skills`, which it fills in.
    /// If the tick is invalid it returns `None`, and changes neither.
    pub(crate) fn load_into(&self, world: &mut PredictedWorld, skills: &mut [Option<Skill>]) -> Option<()> {
        let players = dense(&self.players, skills.len(), PlayerRow::default(), PlayerRow::from)?;
        let state = self.visible_state(&players, world)?;
        world.load_visible_state(state).ok()?;

        for (id, (skill, row)) in (0..).zip(skills.iter_mut().zip(&players)) {
            *skill = row.decode_skill();
            let name = self.names.rows().find(|(key, _)| *key == u32::from(id)).map(|(_, name)| decode_name(name));
            world.set_name(PlayerId(id), name.as_deref());
            world.set_accent(PlayerId(id), row.decode_accent());
            world.set_cosmetics(PlayerId(id), row.decode_cosmetics());
        }
        Some(())
    }

    fn visible_state(&self, players: &[PlayerRow], world: &World) -> Option<VisibleState> {
        let duel = match self.duel.rows().next() {
            Some((_, row)) => Some(DuelRow::from(row).decode()?),
            None => None,
        };
        let survival = if world.referee().mode().info().has_waves {
            Some(SurvivalRow::from(self.survival.rows().next()?.1).decode()?)
        } else {
            None
        };
        let level = world.levels().get(duel.map_or(0, |duel| duel.level.into()))?;
        let GameFields { next_tick, phase, core, team_offsets } = GameRow::from(self.game.rows().next()?.1).decode()?;
        let props = self.props.rows().map(|(id, row)| PropRow::from(row).decode(PropId(id), level));
        let enemies = self.enemies.rows().map(|(id, row)| EnemyRow::from(row).decode(EnemyId(id), level.tuning()));
        Some(VisibleState {
            next_tick,
            phase,
            core,
            survival,
            duel,
            enemies: enemies.collect::<Option<_>>()?,
            team_offsets,
            barriers: dense(&self.barriers, level.barriers().len(), None, |[left]| Some(decode_ticks(left)))?,
            disarmed: dense(&self.traps, level.arena().traps.len(), Ticks::ZERO, |[left]| decode_ticks(left))?,
            players: players.iter().map(|row| row.decode(level.tuning())).collect::<Option<_>>()?,
            props: props.collect::<Option<_>>()?,
            events: self.events.rows().map(|(_, row)| EventRow::from(row).decode()).collect::<Option<_>>()?,
        })
    }
}

/// Keys each row by its index, and leaves out the missing ones.
fn sparse<T>(rows: impl Iterator<Item = Option<T>>) -> impl Iterator<Item = (u32, T)> {
    (0..).zip(rows).filter_map(|(id, row)| Some((id, row?)))
}

/// A list of `len` items, with each row decoded at the index of its id. `None` if an id is past the end.
fn dense<T: Clone, const WIDTH: usize, const MAX_ROWS: usize>(
    table: &DeltaTable<WIDTH, MAX_ROWS>,
    len: usize,
    missing: T,
    decode: impl Fn([i64; WIDTH]) -> T,
) -> Option<Vec<T>> {
    let mut items = vec![missing; len];
    for (id, row) in table.rows() {
        *items.get_mut(id as usize)? = decode(row);
    }
    Some(items)
}

fn encode_name(name: &str) -> [i64; MAX_NAME_CHARS] {
    let mut letters = name.chars().filter(|letter| !letter.is_control());
    std::array::from_fn(|_| letters.next().map_or(0, |letter| u32::from(letter).into()))
}

fn decode_name(code_points: [i64; MAX_NAME_CHARS]) -> String {
    let letters = code_points.into_iter().filter_map(|code| char::from_u32(code.try_into().ok()?));
    letters.filter(|letter| !letter.is_control()).collect()
}
