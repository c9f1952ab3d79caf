//! Working out where a player's screen showed those whom they are about to hit.

use std::collections::VecDeque;

use systemflare_core::{PlayerId, Ticks};
use systemflare_net::EarlyInput;
use systemflare_sim::{LagCompensation, Player, PropState, World};

/// No more lag than this is allowed for.
const MAX_REWIND: Ticks = Ticks(30);
/// Nobody is hit further than this many AU from where they are.
const MAX_OFFSET: f64 = 1.5;
/// A weapon that is further off than this cannot hit on this tick, whatever is allowed.
const THREAT_RADIUS: f64 = 6.0;

/// Where everybody has lately been, and what they were known to be about to press.
#[derive(Default)]
pub(super) struct LagHistory {
    /// Before each of the last ticks, newest first.
    ticks: VecDeque<(Vec<Player>, Vec<EarlyInput>)>,
}

impl LagHistory {
    /// Call it before each tick.
    pub(super) fn record(&mut self, world: &World, early_inputs: &[EarlyInput]) {
        self.ticks.truncate(MAX_REWIND.0 as usize);
        self.ticks.push_front((world.players().to_vec(), early_inputs.to_vec()));
    }

    /// A client has only what the server knew `lag` ago, and takes everybody to go on from there. So does this.
    pub(super) fn compensate(&self, attacker: PlayerId, lag: Ticks, world: &World) -> Vec<LagCompensation> {
        let (me, lag) = (world.player(attacker), lag.min(MAX_REWIND));
        let Some((then, early_inputs)) = self.ticks.get(lag.0 as usize) else { return Vec::new() };
        let props = world.props().iter().filter(|prop| match prop.state {
            PropState::Flying { by, .. } => by == Some(attacker),
            PropState::Flail { by } => by == attacker,
            _ => false,
        });
        let body = me.is_standing().then(|| me.position());
        let weapons: Vec<_> = props.map(|prop| prop.motion.position).chain(body).collect();
        let is_threatened =
            |victim: &Player| weapons.iter().any(|weapon| (weapon - victim.position()).norm() < THREAT_RADIUS);
        (world.players().iter().zip(then))
            .filter(|(now, then)| now.is_enemy_of(me) && now.is_alive() && then.is_alive() && is_threatened(now))
            .map(|(now, then)| {
                let commands = (0..lag.0).map(|after| EarlyInput::find(early_inputs, now.id(), Ticks(after)));
                let offset = (then.extrapolate(commands, world) - now.position()).cap_magnitude(MAX_OFFSET);
                LagCompensation { attacker, victim: now.id(), offset }
            })
            .collect()
    }
}
