//! Working out where a player's screen showed those whom they are about to hit.

use std::collections::VecDeque;

use systemflare_core::{PlayerId, Ticks};
use systemflare_net::Upcoming;
use systemflare_sim::{Allowance, Player, PropState, World};

/// No more lag than this is allowed for.
const MOST_LAG: Ticks = Ticks(30);
/// Nobody is hit further than this many AU from where they are.
const MOST_OFFSET: f64 = 1.5;
/// A weapon that is further off than this cannot hit on this tick, whatever is allowed.
const NEAR: f64 = 6.0;

/// Where everybody has lately been, and what they were known to be about to press.
#[derive(Default)]
pub(super) struct Past {
    /// Before each of the last ticks, newest first.
    moments: VecDeque<(Vec<Player>, Vec<Upcoming>)>,
}

impl Past {
    /// Call it before each tick.
    pub(super) fn note(&mut self, world: &World, upcoming: &[Upcoming]) {
        self.moments.truncate(MOST_LAG.0 as usize);
        self.moments.push_front((world.players().to_vec(), upcoming.to_vec()));
    }

    /// A client has only what the server knew `lag` ago, and takes everybody to go on from there. So does this.
    pub(super) fn allowances(&self, attacker: PlayerId, lag: Ticks, world: &World) -> Vec<Allowance> {
        let (me, lag) = (world.player(attacker), lag.min(MOST_LAG));
        let Some((then, upcoming)) = self.moments.get(lag.0 as usize) else { return Vec::new() };
        let props = world.props().iter().filter(|prop| match prop.state {
            PropState::Flying { by, .. } => by == Some(attacker),
            PropState::Flail { by } => by == attacker,
            _ => false,
        });
        let body = me.is_standing().then(|| me.position());
        let weapons: Vec<_> = props.map(|prop| prop.motion.position).chain(body).collect();
        let is_threatened = |victim: &Player| weapons.iter().any(|weapon| (weapon - victim.position()).norm() < NEAR);
        (world.players().iter().zip(then))
            .filter(|(now, then)| now.is_enemy_of(me) && now.is_alive() && then.is_alive() && is_threatened(now))
            .map(|(now, then)| {
                let commands = (0..lag.0).map(|after| Upcoming::find(upcoming, now.id(), Ticks(after)));
                let offset = (then.reckoned(commands, world) - now.position()).cap_magnitude(MOST_OFFSET);
                Allowance { attacker, victim: now.id(), offset }
            })
            .collect()
    }
}
