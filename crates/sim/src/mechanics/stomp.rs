//! Player against player: a fast body stomps (rams) a slower one, and slow bodies push each other apart.

use systemflare_combat::damage::{Hit, equally_fast, impact_speed, stomp_reach};
use systemflare_core::math::{direction, horizontal, with_length};
use systemflare_core::{Aim, DT, PlayerId, Tuning, Vec3};

use super::{Actors, HitSource, TickContext};
use crate::{Attack, HitKind, Player};

impl Player {
    /// Who is credited if this body hits somebody. For a stunned body, that is whoever sent it flying.
    fn stomp_credit(&self) -> Option<PlayerId> {
        if self.is_standing() { Some(self.id) } else { self.stun_credit() }
    }

    /// The velocity that counts in a stomp on `victim`, which excludes the speed gained from a tether to them.
    fn velocity_against(&self, victim: PlayerId) -> Vec3 {
        match self.pulled {
            Some(pulled) if pulled.toward == victim => {
                with_length(self.velocity(), (self.speed() - pulled.speed).max(0.0))
            }
            Some(_) | None => self.velocity(),
        }
    }
}

impl Actors {
    pub(super) fn resolve_stomps(&mut self, ctx: &mut TickContext) {
        let tuning = ctx.tuning;
        let max_distance = tuning.damage.lethal_stomp_reach.max(tuning.damage.stomp_reach)
            + tuning.body.height
            + 2.0 * tuning.terminal * DT
            + self.max_lag_offset();
        for first in self.player_ids() {
            for second in self.player_ids().skip(first.index() + 1) {
                let (a, b) = (self.player(first), self.player(second));
                if (a.position() - b.position()).norm_squared() > max_distance * max_distance {
                    self.player_mut(first).touching.set(second, false);
                } else if a.is_alive() && b.is_alive() {
                    self.resolve_body_contact(first, second, ctx);
                }
            }
        }
    }

    /// The faster of two players stomps the slower. At equal speeds, each stomps the other.
    fn resolve_body_contact(&mut self, first: PlayerId, second: PlayerId, ctx: &mut TickContext) {
        let (a, b, tuning) = (*self.player(first), *self.player(second), ctx.tuning);
        // A flying body never stomps the player who sent it.
        let stomp_speed = |player: &Player, other: &Player| {
            if player.stun_credit() == Some(other.id) { 0.0 } else { player.velocity_against(other.id).norm() }
        };
        let reach = stomp_reach(stomp_speed(&a, &b).max(stomp_speed(&b, &a)), tuning);
        let Some(reach) = reach.filter(|_| tuning.attacks.body) else {
            return self.separate_bodies(first, second, tuning);
        };

        let (faster, slower) = if stomp_speed(&a, &b) >= stomp_speed(&b, &a) { (&a, &b) } else { (&b, &a) };
        let (from, displacement) = (faster.previous_capsule(tuning), faster.displacement - slower.displacement);
        let reaches = |other| {
            displacement.dot(&from.offset_to(&other)) > 0.0
                && from.time_of_impact(displacement, &other, reach).is_some()
        };
        if a.touching.contains(second) || !self.hit_capsules(Some(faster.id), slower, tuning).any(reaches) {
            return;
        }
        if !self.terrain.has_line_of_sight(a.chest(tuning), b.chest(tuning)) {
            return;
        }
        let tied = equally_fast(stomp_speed(&a, &b), stomp_speed(&b, &a), tuning);
        let hits = [(a, b), (b, a)].map(|(attacker, victim)| {
            let attacks = (tied || stomp_speed(&attacker, &victim) > stomp_speed(&victim, &attacker))
                && self.can_hit(attacker.stomp_credit(), &victim);
            let speed = impact_speed(attacker.velocity_against(victim.id), victim.velocity());
            let make_hit = if attacker.is_standing() { Hit::from_impact } else { Hit::from_nonlethal_impact };
            make_hit(HitKind::Stomp, speed, tuning).filter(|_| attacks).map(|hit| (attacker, victim.id, hit))
        });
        // Both attackers slow down before either is hit, so that a tie is symmetric.
        for (attacker, ..) in hits.iter().flatten() {
            self.player_mut(first).touching.set(second, true);
            self.player_mut(attacker.id).body.set_velocity(attacker.velocity() * tuning.damage.stomp_keeps, tuning);
        }
        for (attacker, victim, hit) in hits.into_iter().flatten() {
            let attack = if attacker.is_standing() { Attack::Stomp } else { Attack::Body };
            let (by, direction, mass) = (attacker.stomp_credit(), attacker.velocity(), attacker.mass(tuning));
            self.apply_hit(victim, hit, HitSource { by, attack, direction, mass }, ctx);
        }
    }

    /// Soft collision: two slow bodies that overlap stop closing, and ease apart.
    fn separate_bodies(&mut self, first: PlayerId, second: PlayerId, tuning: &Tuning) {
        /// Separation aims this far past touching, in AU, or it would never get there.
        const MARGIN: f64 = 0.02;
        /// In degrees. It gives coincident pairs different directions to separate along.
        const GOLDEN_ANGLE: f64 = 137.5;
        let (a, b) = (*self.player(first), *self.player(second));
        let offset = a.body.capsule(tuning).offset_to(&b.body.capsule(tuning));
        let overlap = 2.0 * tuning.body.radius - offset.norm();
        if overlap <= 0.0 || !a.is_standing() || !b.is_standing() {
            return;
        }
        let dir = direction(horizontal(offset))
            .unwrap_or_else(|| Aim::new(GOLDEN_ANGLE * f64::from(first.0 + second.0), 0.0).forward());
        let closing = (a.velocity() - b.velocity()).dot(&dir) + (overlap + MARGIN) * tuning.body.easing;
        if closing > 0.0 {
            let mass_ratio = a.mass(tuning) / (a.mass(tuning) + b.mass(tuning));
            self.player_mut(first).body.set_velocity(a.velocity() - dir * closing * (1.0 - mass_ratio), tuning);
            self.player_mut(second).body.set_velocity(b.velocity() + dir * closing * mass_ratio, tuning);
        }
    }
}
