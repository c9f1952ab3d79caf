//! Core run: team keep-away. The core is a crate that scores for its carrier's team, but only at Chained or faster.

use serde::{Deserialize, Serialize};
use systemflare_core::math::UP;
use systemflare_core::{PlayerId, PlayerSet, PropId, PropKind, Tuning, Vec3};

use super::{ModeInfo, Scoring};
use crate::mechanics::{Actors, TickContext};
use crate::{Event, Level, MatchPhase, Prop, PropStart, Referee};

pub(super) const INFO: ModeInfo = ModeInfo {
    name: "core",
    title: "Core run",
    menu_help: "Two teams and one core, which scores while its carrier is fast enough to knock down.",
    cli_help: "Two teams and one core, which scores while its carrier is fast enough to knock down",
    has_teams: true,
    has_limits: true,
    has_waves: false,
    has_rounds: false,
    max_players: PlayerSet::CAPACITY,
    respawns: true,
    scoring: Scoring::CoreSeconds,
    score_factor: |rules| rules.core_factor,
    update,
};

fn update(referee: &mut Referee, actors: &mut Actors, ctx: &mut TickContext) {
    let state = &mut referee.state;
    let core = state.core.get_or_insert_with(|| CoreState::spawn(home_position(ctx.level), actors, ctx));
    if let Some(carrier) = core.update(actors, ctx)
        && actors.player(carrier).speed() >= ctx.tuning.speeds().chained
        && matches!(state.phase, MatchPhase::Playing(_))
    {
        state.slots[carrier.index()].score.carried.count_up();
    }
}

/// Where the arena says, or else above its prop nearest to the centroid of the spawn points, since props lie where
/// players can reach them.
fn home_position(level: &Level) -> Vec3 {
    let spawns = || level.arena.spawns.iter().map(|spawn| spawn.position);
    let centroid = spawns().sum::<Vec3>() / spawns().count().max(1) as f64;
    let by_distance = |a: &Vec3, b: &Vec3| (a - centroid).norm().total_cmp(&(b - centroid).norm());
    let nearest_prop = level.arena.props.iter().map(|prop| prop.position).min_by(by_distance);
    level.arena.core.unwrap_or_else(|| nearest_prop.or(spawns().min_by(by_distance)).unwrap_or_default() + UP * 2.0)
}

/// Only `prop` is replicated: the rest is for the authority's rules.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct CoreState {
    pub(crate) prop: PropId,
    #[serde(skip)]
    home: Vec3,
    /// The last tick's carrier, to detect a change of hands.
    #[serde(skip)]
    carrier: Option<PlayerId>,
}

impl CoreState {
    /// For a world that is only displayed.
    pub(crate) fn from_visible(prop: PropId) -> Self {
        Self { prop, home: Vec3::zeros(), carrier: None }
    }

    fn spawn(home: Vec3, actors: &mut Actors, ctx: &mut TickContext) -> Self {
        let prop = actors.add_prop(PropStart::new(PropKind::Crate, home), ctx.tuning).id;
        ctx.events.push(Event::CoreReturn { prop, position: home.into() });
        Self { prop, home, carrier: None }
    }

    /// Respawns a core that is lost or abandoned, and makes a stunned carrier drop it. Returns its carrier.
    fn update(&mut self, actors: &mut Actors, ctx: &mut TickContext) -> Option<PlayerId> {
        let Some(prop) = actors.prop(self.prop).filter(|prop| !self.is_abandoned(prop, ctx.tuning)) else {
            actors.props.retain(|prop| prop.id != self.prop);
            *self = Self::spawn(self.home, actors, ctx);
            return None;
        };
        let mut carrier = prop.carrier();
        if let Some(stunned) = carrier.take_if(|id| !actors.player(*id).is_standing()) {
            actors.empty_hand(stunned, ctx.tuning);
        }
        if let Some(player) = carrier.filter(|_| carrier != self.carrier) {
            ctx.events.push(Event::CoreTake { player });
        }
        self.carrier = carrier;
        carrier
    }

    fn is_abandoned(&self, prop: &Prop, tuning: &Tuning) -> bool {
        let is_idle = prop.idle_time() >= Some(tuning.match_.core_return);
        is_idle && (prop.motion.position - self.home).norm() > tuning.debris.shockwave_reach
    }
}
