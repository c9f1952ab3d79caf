//! The hook on another player. While they stand, it pulls one end to the other. While they are stunned, it whips them
//! around like a flail.

use serde::{Deserialize, Serialize};
use systemflare_combat::assist::orbit_axis;
use systemflare_combat::damage::Hit;
use systemflare_combat::tether::{PulledSpeed, TetherBody, TetherSight, dash_breaks, initiator_leads};
use systemflare_core::math::with_length;
use systemflare_core::{DT, PlayerId, Ticks, Tuning, Vec3};

use super::orbit::Orbit;
use super::{Actors, HitSource, Hook, TickContext};
use crate::player::{Life, ThrownBy};
use crate::{Attack, BreakKind, Event, Player};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlayerTether {
    pub(super) target: PlayerId,
    mode: TetherMode,
    sight: TetherSight,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum TetherMode {
    /// Holds who is pulled. That is decided on attachment, or the pull itself would flip it on every tick.
    Pulling(PlayerId),
    Whipping(Orbit),
}

impl PlayerTether {
    pub(super) fn pulling(target: PlayerId) -> Self {
        Self { target, mode: TetherMode::Pulling(target), sight: TetherSight::default() }
    }

    /// The ids that it refers to, for validation.
    pub(crate) fn players(&self) -> [PlayerId; 2] {
        [self.target, if let TetherMode::Pulling(pulled) = self.mode { pulled } else { self.target }]
    }
}

impl Actors {
    /// As any attack does, it ends the player's spawn protection.
    pub(super) fn attach_tether(&mut self, id: PlayerId, target: PlayerId, tuning: &Tuning) -> PlayerTether {
        self.player_mut(id).spawn_protection = Ticks::ZERO;
        PlayerTether { target, mode: self.tether_mode(id, target, tuning), sight: TetherSight::default() }
    }

    fn tether_mode(&self, id: PlayerId, target: PlayerId, tuning: &Tuning) -> TetherMode {
        let (initiator, other) = (self.player(id), self.player(target));
        let body_of = |player: &Player| TetherBody { speed: player.speed(), mass: player.mass(tuning) };
        match other.life {
            Life::Standing if initiator_leads(body_of(initiator), body_of(other), tuning) => {
                TetherMode::Pulling(target)
            }
            Life::Standing => TetherMode::Pulling(id),
            Life::Stunned { .. } | Life::Dead { .. } | Life::Absent => {
                TetherMode::Whipping(Orbit::from_offset(other.chest(tuning) - initiator.chest(tuning), tuning))
            }
        }
    }

    /// The stunned player on `id`'s tether.
    pub(super) fn whipped_player(&self, id: PlayerId) -> Option<PlayerId> {
        let Hook::Player(tether) = self.player(id).hook else { return None };
        self.player(tether.target).is_stunned().then_some(tether.target)
    }

    /// Updates `id`'s tether, if they have one. Returns whom it pulls, and the acceleration.
    pub(super) fn update_tether(&mut self, id: PlayerId, ctx: &mut TickContext) -> Option<(PlayerId, Vec3)> {
        let Hook::Player(mut tether) = self.player(id).hook else { return None };
        let (initiator, target, tuning) = (*self.player(id), *self.player(tether.target), ctx.tuning);
        // A snapshot may bring a death without the holder's own state.
        if !target.is_alive() {
            self.release_hook(id, ctx);
            return None;
        }
        if target.is_standing() != matches!(tether.mode, TetherMode::Pulling(_)) {
            tether.mode = self.tether_mode(id, tether.target, tuning);
        }
        let (eye, to_target) = (initiator.body.eye(tuning), target.chest(tuning) - initiator.chest(tuning));
        // A whipped body is behind the player half of the time, so it counts as faced.
        let look = if target.is_standing() { initiator.aim().look() } else { to_target };
        if !tether.sight.update(self.terrain.has_line_of_sight(eye, target.chest(tuning)), look, to_target, tuning) {
            self.break_tether(id, BreakKind::Sight, ctx);
            return None;
        }

        let pull = match &mut tether.mode {
            TetherMode::Pulling(pulled) => {
                let toward = if *pulled == id { to_target } else { -to_target };
                let taut = toward.norm() > tuning.tether.slack;
                if taut {
                    let (player, other) = (self.player_mut(*pulled), if *pulled == id { tether.target } else { id });
                    player.pulled = Some(PulledSpeed::pull(player.pulled, other, tuning));
                }
                taut.then(|| (*pulled, with_length(toward, tuning.scale(tuning.tether.pull))))
            }
            TetherMode::Whipping(orbit) => {
                let axis = orbit_axis(initiator.aim().look(), initiator.swing.sweep(initiator.aim()));
                orbit.advance(axis, initiator.swing.speed(tuning).min(tuning.terminal), &initiator, tuning);
                // The body collides with terrain, so it is steered toward the orbit by velocity, and not placed.
                let velocity = (orbit.arm() - to_target) / DT + initiator.velocity();
                self.fling_body(id, tether.target, velocity, tuning);
                if velocity.norm() > tuning.terminal {
                    // The body cannot keep up, so the orbit restarts from where it will be.
                    let relative = self.player(tether.target).velocity() - initiator.velocity();
                    *orbit = Orbit::from_offset(to_target + relative * DT, tuning);
                }
                None
            }
        };
        self.player_mut(id).hook = Hook::Player(tether);
        if self.player(id).is_enemy_of(self.player(tether.target)) {
            self.player_mut(tether.target).last_attacker = Some((id, tuning.damage.credit));
        }
        pull
    }

    /// Knocks down whoever a tether has just reeled in at speed, and stops them short of the other end.
    pub(super) fn resolve_tether_arrivals(&mut self, ctx: &mut TickContext) {
        let tuning = ctx.tuning;
        for id in self.player_ids() {
            let Hook::Player(PlayerTether { target, mode: TetherMode::Pulling(pulled), .. }) = self.player(id).hook
            else {
                continue;
            };
            let (victim, puller) = (*self.player(pulled), *self.player(if pulled == id { target } else { id }));
            let (from, to) = (victim.previous_capsule(tuning), puller.previous_capsule(tuning));
            let has_arrived = from
                .time_of_impact(victim.displacement - puller.displacement, &to, tuning.tether.arrival)
                .is_some_and(|at| at > 0.0);
            let dir = with_length(from.offset_to(&to), 1.0);
            // If the other end is closing at speed, a stomp follows instead.
            let is_stomping = -puller.velocity().dot(&dir) >= tuning.speeds().chained;
            if has_arrived
                && tuning.attacks.body
                && !is_stomping
                && victim.is_standing()
                && self.can_hit(Some(puller.id), &victim)
                && self.terrain.has_line_of_sight(victim.chest(tuning), puller.chest(tuning))
                && let Some(hit) = Hit::from_tether_arrival(victim.speed(), tuning)
            {
                let closing = (victim.velocity().dot(&dir) - puller.velocity().dot(&dir).max(0.0)).max(0.0);
                self.player_mut(pulled).body.set_velocity(victim.velocity() - dir * closing, tuning);
                self.player_mut(pulled).last_attacker = Some((puller.id, tuning.damage.credit));
                let source = HitSource { by: Some(puller.id), attack: Attack::Body, direction: dir, mass: 0.0 };
                self.apply_hit(pulled, hit, source, ctx);
            }
        }
    }

    /// Sets a stunned player's velocity, and credits `by` with whatever they fly into.
    fn fling_body(&mut self, by: PlayerId, target: PlayerId, velocity: Vec3, tuning: &Tuning) {
        let is_enemy = self.player(by).is_enemy_of(self.player(target));
        let target = self.player_mut(target);
        target.body.set_velocity(velocity, tuning);
        if let Life::Stunned { credit, thrown_by, .. } = &mut target.life {
            *credit = Some(by);
            *thrown_by = Some(if is_enemy { ThrownBy::Enemy } else { ThrownBy::Friend });
        }
    }

    /// Throws the whipped player.
    pub(super) fn throw_player(&mut self, id: PlayerId, target: PlayerId, velocity: Vec3, ctx: &mut TickContext) {
        self.fling_body(id, target, velocity, ctx.tuning);
        self.player_mut(id).spend_swing(ctx.tuning);
        ctx.events.push(Event::Hurl { player: id, target, velocity: self.player(target).velocity().into() });
        self.release_hook(id, ctx);
        // A body thrown into the floor that it lies on crashes at once, at the speed that the floor absorbed.
        let speed = (velocity.cap_magnitude(ctx.tuning.terminal) - self.player(target).velocity()).norm();
        if speed >= ctx.tuning.speeds().base {
            ctx.events.push(Event::Land { player: target, speed });
            self.resolve_crash(target, speed, None, false, ctx);
        }
    }

    /// Breaks each tether on `target` whose holder they dash straight away from.
    pub(super) fn break_tethers_by_dash(&mut self, target: PlayerId, from: Vec3, heading: Vec3, ctx: &mut TickContext) {
        for id in self.player_ids() {
            let holder = self.player(id);
            if matches!(holder.hook, Hook::Player(tether) if tether.target == target)
                && dash_breaks(heading, from - holder.position(), ctx.tuning)
            {
                self.break_tether(id, BreakKind::Dash, ctx);
            }
        }
    }

    pub(super) fn break_tether(&mut self, id: PlayerId, kind: BreakKind, ctx: &mut TickContext) {
        ctx.events.push(Event::TetherBreak { player: id, kind });
        self.release_hook(id, ctx);
    }
}
