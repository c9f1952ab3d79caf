//! Lag compensation: hits are also tested against where the attacker's screen showed the target.
//!
//! Clients extrapolate other players to the present, and do not interpolate them in the past. So a plain rewind is
//! wrong: the server rewinds to the snapshot that the attacker had, and then repeats the attacker's extrapolation.

use std::collections::VecDeque;

use systemflare_core::{PlayerId, Ticks, Vec3};
use systemflare_net::ForwardedInput;
use systemflare_sim::{LagCompensation, Player, PropState, World};

const MAX_REWIND: Ticks = Ticks(30);
/// In AU: how far from their true position a player can be hit.
const MAX_OFFSET: f64 = 1.5;
/// In AU. A weapon that is further from a player cannot hit them on this tick, so their extrapolation is skipped.
const THREAT_RADIUS: f64 = 6.0;

/// In AU per second of lag, and in AU: how much further a client's attacks reach against enemies.
const MARGIN_RATE: f64 = 3.0;
const MAX_MARGIN: f64 = 0.6;

/// A client runs the enemies' own behaviour, so it shows them a little off, and in no direction that the server knows.
pub(super) fn enemy_margin(lag: Ticks) -> f64 {
    (MARGIN_RATE * lag.seconds()).min(MAX_MARGIN)
}

/// What a snapshot would have told clients before each recent tick.
#[derive(Default)]
pub(super) struct LagHistory {
    /// Newest first.
    ticks: VecDeque<LagRecord>,
}

struct LagRecord {
    players: Vec<Player>,
    forwarded_inputs: Vec<ForwardedInput>,
}

impl LagHistory {
    /// Call it before each tick.
    pub(super) fn record(&mut self, world: &World, forwarded_inputs: &[ForwardedInput]) {
        self.ticks.truncate(MAX_REWIND.0 as usize);
        self.ticks
            .push_front(LagRecord { players: world.players().to_vec(), forwarded_inputs: forwarded_inputs.to_vec() });
    }

    /// For each enemy within the attacker's reach, the offset at which a client with this `lag` sees them.
    pub(super) fn compensate(&self, attacker: PlayerId, lag: Ticks, world: &World) -> Vec<LagCompensation> {
        let lag = lag.min(MAX_REWIND);
        let Some(record) = self.ticks.get(lag.0 as usize) else { return Vec::new() };
        let attacking = world.player(attacker);
        let weapons = weapon_positions(attacking, world);
        let is_threatened =
            |victim: &Player| weapons.iter().any(|weapon| (weapon - victim.position()).norm() < THREAT_RADIUS);
        (world.players().iter().zip(&record.players))
            .filter(|(victim, past)| {
                victim.is_enemy_of(attacking) && victim.is_alive() && past.is_alive() && is_threatened(victim)
            })
            .filter_map(|(victim, past)| {
                let commands =
                    (0..lag.0).map(|delay| ForwardedInput::find(&record.forwarded_inputs, victim.id(), Ticks(delay)));
                let seen = past.extrapolate(commands, world);
                let offset = (seen.position() - victim.position()).cap_magnitude(MAX_OFFSET);
                // Seen at the other end of a portal, they are nowhere between the two.
                (seen.teleports() == victim.teleports()).then_some(LagCompensation {
                    attacker,
                    victim: victim.id(),
                    offset,
                })
            })
            .collect()
    }
}

/// The attacker's thrown props, their flail, and their own body, which can stomp.
fn weapon_positions(attacker: &Player, world: &World) -> Vec<Vec3> {
    let props = world.props().iter().filter(|prop| match prop.state {
        PropState::Flying { by, .. } => by == Some(attacker.id()),
        PropState::Flail { by } => by == attacker.id(),
        PropState::Loose { .. } | PropState::Held { .. } => false,
    });
    let body = attacker.is_standing().then(|| attacker.position());
    props.map(|prop| prop.motion.position).chain(body).collect()
}
