//! The hook on another player: a pull while they stand, and a whip while they are stunned.

use serde::{Deserialize, Serialize};
use systemflare_combat::assist::orbit_axis;
use systemflare_combat::damage::Hit;
use systemflare_combat::tether::{PulledSpeed, TetherBody, TetherSight, dash_breaks, initiator_leads};
use systemflare_core::math::with_length;
use systemflare_core::{DT, PlayerId, Ticks, Tuning, Vec3};

use super::flail::Orbit;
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
    /// Who is pulled. It is settled when the link is made, or else the pull itself would flip it on every tick.
    Pulling(PlayerId),
    Whipping(Orbit),
}

impl PlayerTether {
    pub(super) fn pulling(target: PlayerId) -> Self {
        Self { target, mode: TetherMode::Pulling(target), sight: TetherSight::default() }
    }

    pub(crate) fn players(&self) -> [PlayerId; 2] {
        [self.target, if let TetherMode::Pulling(pulled) = self.mode { pulled } else { self.target }]
    }
}

impl Actors {
    pub(super) fn attach_tether(&mut self, id: PlayerId, target: PlayerId, tuning: &Tuning) -> PlayerTether {
        self.player_mut(id).spawn_protection = Ticks::ZERO;
        PlayerTether { target, mode: self.tether_mode(id, target, tuning), sight: TetherSight::default() }
    }

    fn tether_mode(&self, id: PlayerId, target: PlayerId, tuning: &Tuning) -> TetherMode {
        let (initiator, other) = (self.player(id), self.player(target));
        let heft = |player: &Player| TetherBody { speed: player.speed(), mass: player.mass(tuning) };
        match other.life {
            Life::Standing if initiator_leads(heft(initiator), heft(other), tuning) => TetherMode::Pulling(target),
            Life::Standing => TetherMode::Pulling(id),
            _ => TetherMode::Whipping(Orbit::toward(other.chest(tuning) - initiator.chest(tuning), tuning)),
        }
    }

    /// The stunned player on `id`'s tether.
    pub(super) fn whipped_player(&self, id: PlayerId) -> Option<PlayerId> {
        let Hook::Player(link) = self.player(id).hook else { return None };
        self.player(link.target).is_stunned().then_some(link.target)
    }

    /// Runs `id`'s tether for a tick, and returns whom it pulls and how.
    pub(super) fn update_tether(&mut self, id: PlayerId, stage: &mut TickContext) -> Option<(PlayerId, Vec3)> {
        let Hook::Player(mut link) = self.player(id).hook else { return None };
        let (initiator, target, tuning) = (*self.player(id), *self.player(link.target), stage.tuning);
        // A snapshot may bring a death without the holder's own state.
        if !target.is_alive() {
            self.release_hook(id, stage);
            return None;
        }
        if target.is_standing() != matches!(link.mode, TetherMode::Pulling(_)) {
            link.mode = self.tether_mode(id, link.target, tuning);
        }
        let (eye, to_target) = (initiator.body.eye(tuning), target.chest(tuning) - initiator.chest(tuning));
        // A body going round the player is behind them half of the time.
        let look = if target.is_standing() { initiator.aim().look() } else { to_target };
        if !link.sight.update(self.terrain.has_line_of_sight(eye, target.chest(tuning)), look, to_target, tuning) {
            self.break_tether(id, BreakKind::Sight, stage);
            return None;
        }

        let pull = match &mut link.mode {
            TetherMode::Pulling(pulled) => {
                let toward = if *pulled == id { to_target } else { -to_target };
                let taut = toward.norm() > tuning.tether.slack;
                if taut {
                    let (player, other) = (self.player_mut(*pulled), if *pulled == id { link.target } else { id });
                    player.pulled = Some(PulledSpeed::pull(player.pulled, other, tuning));
                }
                taut.then(|| (*pulled, with_length(toward, tuning.scale(tuning.tether.pull))))
            }
            TetherMode::Whipping(orbit) => {
                let axis = orbit_axis(initiator.aim().look(), initiator.swing.sweep(initiator.aim()));
                orbit.advance(axis, initiator.swing.speed(tuning).min(tuning.terminal), &initiator, tuning);
                // The body has collisions of its own, so the orbit starts each tick from where it really is.
                let velocity = (orbit.arm() - to_target) / DT + initiator.velocity();
                self.fling_body(id, link.target, velocity, tuning);
                if velocity.norm() > tuning.terminal {
                    *orbit = Orbit::toward(
                        to_target + (self.player(link.target).velocity() - initiator.velocity()) * DT,
                        tuning,
                    );
                }
                None
            }
        };
        self.player_mut(id).hook = Hook::Player(link);
        if self.player(id).is_enemy_of(self.player(link.target)) {
            self.player_mut(link.target).last_attacker = Some((id, tuning.damage.credit));
        }
        pull
    }

    /// Knocks down whoever a tether has just reeled in at speed, and stops them short of the other end.
    pub(super) fn resolve_tether_arrivals(&mut self, stage: &mut TickContext) {
        let tuning = stage.tuning;
        for id in self.player_ids() {
            let Hook::Player(PlayerTether { target, mode: TetherMode::Pulling(pulled), .. }) = self.player(id).hook
            else {
                continue;
            };
            let (loser, winner) = (*self.player(pulled), *self.player(if pulled == id { target } else { id }));
            let (from, to) = (loser.previous_capsule(tuning), winner.previous_capsule(tuning));
            let has_arrived = from
                .time_of_impact(loser.displacement - winner.displacement, &to, tuning.tether.arrival)
                .is_some_and(|at| at > 0.0);
            let way = with_length(from.offset_to(&to), 1.0);
            // A winner who is closing at speed is about to stomp them instead.
            let is_stomping = -winner.velocity().dot(&way) >= tuning.speeds().chained;
            if has_arrived
                && !is_stomping
                && loser.is_standing()
                && self.can_hit(Some(winner.id), &loser)
                && self.terrain.has_line_of_sight(loser.chest(tuning), winner.chest(tuning))
                && let Some(blow) = Hit::from_tether_arrival(loser.speed(), tuning)
            {
                let closing = (loser.velocity().dot(&way) - winner.velocity().dot(&way).max(0.0)).max(0.0);
                self.player_mut(pulled).body.set_velocity(loser.velocity() - way * closing, tuning);
                self.player_mut(pulled).last_attacker = Some((winner.id, tuning.damage.credit));
                self.apply_hit(
                    pulled,
                    blow,
                    HitSource { by: Some(winner.id), attack: Attack::Body, direction: way, mass: 0.0 },
                    stage,
                );
            }
        }
    }

    fn fling_body(&mut self, by: PlayerId, target: PlayerId, velocity: Vec3, tuning: &Tuning) {
        let is_enemy = self.player(by).is_enemy_of(self.player(target));
        let target = self.player_mut(target);
        target.body.set_velocity(velocity, tuning);
        if let Life::Stunned { credit: sender, thrown_by: hurled, .. } = &mut target.life {
            *sender = Some(by);
            *hurled = Some(if is_enemy { ThrownBy::Enemy } else { ThrownBy::Friend });
        }
    }

    pub(super) fn hurl(&mut self, id: PlayerId, target: PlayerId, velocity: Vec3, stage: &mut TickContext) {
        self.fling_body(id, target, velocity, stage.tuning);
        self.player_mut(id).spend_swing(stage.tuning);
        stage.events.push(Event::Hurl { player: id, target, velocity: self.player(target).velocity().into() });
        self.release_hook(id, stage);
        // A body that lies on a floor meets it at once, with the part of the throw that the floor has taken.
        let speed = (velocity.cap_magnitude(stage.tuning.terminal) - self.player(target).velocity()).norm();
        if speed >= stage.tuning.speeds().base {
            stage.events.push(Event::Land { player: target, speed });
            self.resolve_crash(target, speed, None, false, stage);
        }
    }

    /// Snaps each tether on `target` that their dash along `heading` goes straight against.
    pub(super) fn break_tethers_by_dash(
        &mut self,
        target: PlayerId,
        from: Vec3,
        heading: Vec3,
        stage: &mut TickContext,
    ) {
        for id in self.player_ids() {
            let holder = self.player(id);
            if matches!(holder.hook, Hook::Player(link) if link.target == target)
                && dash_breaks(heading, from - holder.position(), stage.tuning)
            {
                self.break_tether(id, BreakKind::Dash, stage);
            }
        }
    }

    fn break_tether(&mut self, id: PlayerId, kind: BreakKind, stage: &mut TickContext) {
        stage.events.push(Event::TetherBreak { player: id, kind });
        self.release_hook(id, stage);
    }
}
