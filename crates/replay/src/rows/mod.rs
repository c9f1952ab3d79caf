//! What each number of a tick means. The order of tables, fields and codes here is the format, and never changes.

mod event;
mod game;
mod player;
mod prop;
mod quantize;

use event::EventRow;
use game::GameRow;
use player::PlayerRow;
use prop::PropRow;
use quantize::{POSITION, VELOCITY, ticks};
use systemflare_bots::Skill;
use systemflare_core::{BarrierId, PlayerId, PlayerSet, PropId, Ticks, Vec3};
use systemflare_sim::{VisibleState, World};

use crate::delta_table::DeltaTable;
use crate::streams::{StreamReader, StreamWriter};

const MAX_NAME_CHARS: usize = 32;
const MAX_PROPS: usize = 16_384;
const MAX_TRAPS: usize = 128;
const MAX_EVENTS: usize = 4096;

/// A struct of whole numbers that is stored in the order of its fields.
macro_rules! row {
    ($name:ident { $($field:ident),* $(,)? }) => {
        #[derive(Clone, Copy, Default)]
        pub(super) struct $name { $($field: i64),* }

        impl $name {
            pub(super) const WIDTH: usize = [$(stringify!($field)),*].len();
        }

        impl From<$name> for [i64; $name::WIDTH] {
            fn from(row: $name) -> Self {
                [$(row.$field),*]
            }
        }

        impl From<[i64; $name::WIDTH]> for $name {
            fn from([$($field),*]: [i64; $name::WIDTH]) -> Self {
                Self { $($field),* }
            }
        }
    };
}
use row;

/// A player's position as a replay gives it back: to the nearest 1/1024 AU.
pub fn stored_position(position: Vec3) -> Vec3 {
    POSITION.decode_vector(POSITION.encode_vector(position))
}

/// A player's velocity as a replay gives it back: in steps of 1/256 AU/s, and never faster than it was.
pub fn stored_velocity(velocity: Vec3) -> Vec3 {
    VELOCITY.decode_vector(VELOCITY.encode_vector_toward_zero(velocity))
}

/// One tick, as numbers.
#[derive(Default)]
pub(crate) struct TickTables {
    game: DeltaTable<{ GameRow::WIDTH }, 1>,
    players: DeltaTable<{ PlayerRow::WIDTH }, { PlayerSet::CAPACITY }>,
    /// Code points, then zeros.
    names: DeltaTable<MAX_NAME_CHARS, { PlayerSet::CAPACITY }>,
    props: DeltaTable<{ PropRow::WIDTH }, MAX_PROPS>,
    /// Those that are down.
    barriers: DeltaTable<1, { BarrierId::MAX_COUNT }>,
    /// Those that are disarmed.
    traps: DeltaTable<1, MAX_TRAPS>,
    events: DeltaTable<{ EventRow::WIDTH }, MAX_EVENTS>,
}

impl TickTables {
    /// Appends the tick that `seen` is of `world`. `skills` is in order of player id.
    pub(crate) fn write(
        &mut self,
        world: &World,
        seen: &VisibleState,
        skills: &[Option<Skill>],
        out: &mut StreamWriter,
    ) {
        let timer = |(id, left): (u32, Option<Ticks>)| Some((id, [left?.0.into()]));
        let name = |id: u32| {
            let mut letters = world.name(PlayerId(id as u16))?.chars().filter(|letter| !letter.is_control());
            Some((id, std::array::from_fn(|_| letters.next().map_or(0, |letter| u32::from(letter).into()))))
        };
        let players = seen.players.iter().zip(skills).map(|(player, skill)| PlayerRow::encode(player, *skill).into());
        self.game.write([(0, GameRow::encode(seen).into())].into_iter(), out);
        self.players.write((0..).zip(players), out);
        self.names.write((0..seen.players.len() as u32).filter_map(name), out);
        self.props.write(seen.props.iter().map(|prop| (prop.id.0, PropRow::encode(prop).into())), out);
        self.barriers.write((0..).zip(seen.barriers.iter().copied()).filter_map(timer), out);
        let disarmed = seen.disarmed.iter().map(|left| left.is_running().then_some(*left));
        self.traps.write((0..).zip(disarmed).filter_map(timer), out);
        self.events.reset();
        self.events.write((0..).zip(seen.events.iter().filter_map(EventRow::encode).map(Into::into)), out);
    }

    /// Reads the next tick.
    pub(crate) fn read(&mut self, source: &mut StreamReader) -> Option<()> {
        self.game.read(source)?;
        self.players.read(source)?;
        self.names.read(source)?;
        self.props.read(source)?;
        self.barriers.read(source)?;
        self.traps.read(source)?;
        self.events.reset();
        self.events.read(source)
    }

    /// Makes `world` look like the tick, and fills in `skills`, which has a place for each player that it is to have.
    /// If the tick makes no sense, neither changes.
    pub(crate) fn load_into(&self, world: &mut World, skills: &mut [Option<Skill>]) -> Option<()> {
        let (level, count) = (world.level(), skills.len());
        let mut seen = GameRow::from(self.game.rows().next()?.1).decode()?;
        let mut players = vec![PlayerRow::default(); count];
        for (id, row) in self.players.rows() {
            *players.get_mut(id as usize)? = row.into();
        }
        seen.players = players.iter().map(|row| row.decode(level.tuning())).collect::<Option<_>>()?;
        let props = self.props.rows().map(|(id, row)| PropRow::from(row).decode(PropId(id), level));
        seen.props = props.collect::<Option<_>>()?;
        seen.barriers = vec![None; level.barriers().len()];
        for (id, [left]) in self.barriers.rows() {
            *seen.barriers.get_mut(id as usize)? = Some(ticks(left));
        }
        seen.disarmed = vec![Ticks::ZERO; level.arena().traps.len()];
        for (id, [left]) in self.traps.rows() {
            *seen.disarmed.get_mut(id as usize)? = ticks(left);
        }
        seen.events = self.events.rows().map(|(_, row)| EventRow::from(row).decode()).collect::<Option<_>>()?;
        world.load_visible_state(seen).ok()?;

        for (id, (skill, row)) in (0..).zip(skills.iter_mut().zip(&players)) {
            *skill = row.skill();
            let name = self.names.rows().find(|(named, _)| *named == u32::from(id)).map(|(_, codes)| text(codes));
            world.set_name(PlayerId(id), name.as_deref());
        }
        Some(())
    }
}

fn text(codes: [i64; MAX_NAME_CHARS]) -> String {
    let letters = codes.into_iter().filter_map(|code| char::from_u32(code.try_into().ok()?));
    letters.filter(|letter| !letter.is_control()).collect()
}
