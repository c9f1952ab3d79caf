//! What each number of a tick means. The order of tables, fields and codes here is the format, and never changes.

mod event;
mod game;
mod number;
mod player;
mod prop;

use event::EventRow;
use game::GameRow;
use number::{PLACE, SPEED, ticks};
use player::PlayerRow;
use prop::PropRow;
use systemflare_bots::Skill;
use systemflare_core::{BarrierId, PlayerId, PlayerSet, PropId, Ticks, Vec3};
use systemflare_sim::{Likeness, World};

use crate::streams::{Sink, Source};
use crate::table::Table;

const LONGEST_NAME: usize = 32;
const MOST_PROPS: usize = 16_384;
const MOST_TRAPS: usize = 128;
const MOST_EVENTS: usize = 4096;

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
    PLACE.vector(PLACE.steps_of(position))
}

/// A player's velocity as a replay gives it back: in steps of 1/256 AU/s, and never faster than it was.
pub fn stored_velocity(velocity: Vec3) -> Vec3 {
    SPEED.vector(SPEED.steps_within(velocity))
}

/// One tick, as numbers.
#[derive(Default)]
pub(crate) struct Tables {
    game: Table<{ GameRow::WIDTH }, 1>,
    players: Table<{ PlayerRow::WIDTH }, { PlayerSet::LIMIT }>,
    /// Code points, then zeros.
    names: Table<LONGEST_NAME, { PlayerSet::LIMIT }>,
    props: Table<{ PropRow::WIDTH }, MOST_PROPS>,
    /// Those that are down.
    barriers: Table<1, { BarrierId::LIMIT }>,
    /// Those that are disarmed.
    traps: Table<1, MOST_TRAPS>,
    events: Table<{ EventRow::WIDTH }, MOST_EVENTS>,
}

impl Tables {
    /// Appends the tick that `seen` is of `world`. `skills` is in order of player id.
    pub(crate) fn write(&mut self, world: &World, seen: &Likeness, skills: &[Option<Skill>], out: &mut Sink) {
        let timer = |(id, left): (u32, Option<Ticks>)| Some((id, [left?.0.into()]));
        let name = |id: u32| {
            let mut letters = world.name(PlayerId(id as u16))?.chars().filter(|letter| !letter.is_control());
            Some((id, std::array::from_fn(|_| letters.next().map_or(0, |letter| u32::from(letter).into()))))
        };
        let players = seen.players.iter().zip(skills).map(|(player, skill)| PlayerRow::of(player, *skill).into());
        self.game.write([(0, GameRow::of(seen).into())].into_iter(), out);
        self.players.write((0..).zip(players), out);
        self.names.write((0..seen.players.len() as u32).filter_map(name), out);
        self.props.write(seen.props.iter().map(|prop| (prop.id.0, PropRow::of(prop).into())), out);
        self.barriers.write((0..).zip(seen.barriers.iter().copied()).filter_map(timer), out);
        let disarmed = seen.disarmed.iter().map(|left| left.is_running().then_some(*left));
        self.traps.write((0..).zip(disarmed).filter_map(timer), out);
        self.events.forget();
        self.events.write((0..).zip(seen.events.iter().filter_map(EventRow::of).map(Into::into)), out);
    }

    /// Reads the next tick.
    pub(crate) fn read(&mut self, source: &mut Source) -> Option<()> {
        self.game.read(source)?;
        self.players.read(source)?;
        self.names.read(source)?;
        self.props.read(source)?;
        self.barriers.read(source)?;
        self.traps.read(source)?;
        self.events.forget();
        self.events.read(source)
    }

    /// Makes `world` look like the tick, and fills in `skills`, which has a place for each player that it is to have.
    /// If the tick makes no sense, neither changes.
    pub(crate) fn show(&self, world: &mut World, skills: &mut [Option<Skill>]) -> Option<()> {
        let (level, count) = (world.level(), skills.len());
        let mut seen = GameRow::from(self.game.rows().next()?.1).likeness()?;
        let mut players = vec![PlayerRow::default(); count];
        for (id, row) in self.players.rows() {
            *players.get_mut(id as usize)? = row.into();
        }
        seen.players = players.iter().map(|row| row.likeness(level.tuning())).collect::<Option<_>>()?;
        let props = self.props.rows().map(|(id, row)| PropRow::from(row).prop(PropId(id), level));
        seen.props = props.collect::<Option<_>>()?;
        seen.barriers = vec![None; level.barriers().len()];
        for (id, [left]) in self.barriers.rows() {
            *seen.barriers.get_mut(id as usize)? = Some(ticks(left));
        }
        seen.disarmed = vec![Ticks::ZERO; level.arena().traps.len()];
        for (id, [left]) in self.traps.rows() {
            *seen.disarmed.get_mut(id as usize)? = ticks(left);
        }
        seen.events = self.events.rows().map(|(_, row)| EventRow::from(row).event()).collect::<Option<_>>()?;
        world.resemble(seen).ok()?;

        for (id, (skill, row)) in (0..).zip(skills.iter_mut().zip(&players)) {
            *skill = row.skill();
            let name = self.names.rows().find(|(named, _)| *named == u32::from(id)).map(|(_, codes)| text(codes));
            world.set_name(PlayerId(id), name.as_deref());
        }
        Some(())
    }
}

fn text(codes: [i64; LONGEST_NAME]) -> String {
    let letters = codes.into_iter().filter_map(|code| char::from_u32(code.try_into().ok()?));
    letters.filter(|letter| !letter.is_control()).collect()
}
