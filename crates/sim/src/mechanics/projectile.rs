//! Thrown props, with continuous collision detection: each tick's path is swept against terrain, props and bodies.

use systemflare_combat::damage::{Hit, hit_radius, impact_speed, prop_hit_kind};
use systemflare_core::math::{UP, reject};
use systemflare_core::{DT, PlayerId, PlayerSet, Tuning, Vec3, damp};
use systemflare_physics::{Capsule, SphereHit};

use super::prop_impacts::Impactor;
use super::{Actors, HitSource, TickContext};
use crate::{Attack, Event, HitKind, Prop, PropState};

/// The order of the variants breaks ties: a catch comes before a hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PlayerContact {
    Caught(PlayerId),
    Struck(PlayerId),
}

impl Prop {
    /// The radius of the sphere that collides with terrain.
    pub(crate) fn radius(&self, tuning: &Tuning) -> f64 {
        tuning.prop(self.kind).width / 2.0
    }

    /// Whether it is flying, and would hurt whoever it struck. With debris switched off, what a player threw passes
    /// through people, as a team-mate's does.
    pub fn can_hurt(&self, tuning: &Tuning) -> bool {
        let PropState::Flying { by, .. } = self.state else { return false };
        by.is_none() || prop_hit_kind(self.kind, self.tip(), self.motion.velocity, tuning).is_allowed(tuning)
    }

    /// Whether it can hurt, and is fast enough to be shown as lethal.
    pub fn has_lethal_speed(&self, tuning: &Tuning) -> bool {
        self.can_hurt(tuning) && self.motion.velocity.norm() >= tuning.lethal_prop_speed()
    }

    /// `cap`, lowered for a spent prop.
    pub fn max_speed(&self, cap: f64, tuning: &Tuning) -> f64 {
        if self.is_spent { cap.min(tuning.scale(tuning.rail.spent_cap)) } else { cap }
    }

    /// Starts a flight, credited to `by`. Below Chained it falls from the start, and below Base it is just loose.
    pub(super) fn launch(&mut self, by: Option<PlayerId>, attack: Attack, velocity: Vec3, tuning: &Tuning) {
        self.motion.velocity = velocity.cap_magnitude(self.max_speed(tuning.scale(tuning.tiers.counter_cap), tuning));
        let (speed, speeds) = (self.motion.velocity.norm(), tuning.speeds());
        (self.attack, self.touching, self.rides) = (attack, PlayerSet::default(), 0);
        self.state = if !self.kind.properties().is_ballistic {
            PropState::Flying { by, falling: false }
        } else if speed >= speeds.base {
            PropState::Flying { by, falling: speed < speeds.chained }
        } else {
            PropState::LOOSE
        };
    }

    /// Ends a flight against a body, after a last move by `displacement`.
    fn rebound(&mut self, displacement: Vec3, tuning: &Tuning) {
        self.motion.position += displacement;
        self.drop_loose(UP * tuning.speeds().base * 0.3 - self.motion.velocity * 0.05, tuning);
    }

    /// Ends a flight or a hold: it falls nearby as a harmless loose prop.
    pub(super) fn drop_loose(&mut self, velocity: Vec3, tuning: &Tuning) {
        self.motion.velocity = velocity.cap_magnitude(tuning.speeds().base * 0.6);
        (self.state, self.rides) = (PropState::LOOSE, 0);
        if let Some(spent_kind) = self.kind.properties().spent_kind {
            (self.kind, self.is_spent) = (spent_kind, true);
        }
    }
}

impl Actors {
    /// Moves a flying prop for one tick, as far as the first terrain, portal, prop, catch or hit that stops it.
    pub(super) fn update_projectile(
        &mut self,
        index: usize,
        by: Option<PlayerId>,
        falling: bool,
        ctx: &mut TickContext,
    ) {
        let (prop, tuning) = (self.props[index], ctx.tuning);
        let gravity = UP * if falling { -tuning.scale(tuning.gravity) } else { 0.0 };
        let displacement = prop.motion.velocity * DT + gravity * (DT * DT / 2.0);
        let contact = self.terrain.sweep_sphere(prop.motion.position, prop.radius(tuning), displacement);
        let until = contact.map_or(1.0, |contact| contact.fraction);
        let portal = prop.portal_in_path(prop.motion.position, displacement, ctx.level);
        let portal = portal.filter(|(fraction, _)| *fraction <= until);
        let until = portal.map_or(until, |(fraction, _)| fraction);
        let impactor = Impactor {
            prop: Some(index),
            from: prop.motion.position,
            displacement,
            velocity: prop.motion.velocity,
            radius: prop.radius(tuning),
            mass: tuning.prop(prop.kind).mass,
            by,
            attack: prop.attack,
        };
        let prop_contact = self.first_prop_in_path(&impactor, ctx).filter(|(fraction, _)| *fraction <= until);
        let until = prop_contact.map_or(until, |(fraction, _)| fraction);

        while let Some((fraction, player_contact)) = self.next_player_contact(index, by, displacement, until, tuning) {
            match player_contact {
                PlayerContact::Caught(id) => return self.catch(id, index, ctx),
                // It passes through this victim, and may hit another.
                PlayerContact::Struck(id) if self.hit_with_projectile(index, id, by, ctx) => {}
                PlayerContact::Struck(_) => return self.props[index].rebound(displacement * fraction, tuning),
            }
        }
        if let Some(by) = by.filter(|_| !self.enemies.is_empty())
            && let Some(fraction) = self.hit_enemies_with_projectile(index, by, (displacement, until), ctx)
        {
            return self.props[index].rebound(displacement * fraction, tuning);
        }

        if let Some((fraction, portal)) = portal.filter(|_| prop_contact.is_none()) {
            self.props[index].motion.position += displacement * fraction;
            return ctx.events.push(self.props[index].pass_portal(portal, ctx.level, &self.terrain));
        }
        let motion = &mut self.props[index].motion;
        motion.position = contact
            .filter(|_| prop_contact.is_none())
            .map_or(motion.position + displacement * until, |contact| contact.center);
        let is_ballistic = prop.kind.properties().is_ballistic;
        if is_ballistic {
            let cap = prop.max_speed(tuning.scale(tuning.tiers.whip_cap), tuning);
            let velocity = damp(motion.velocity + gravity * DT, tuning.flight.drag, DT);
            // Gravity may turn a prop that is at its cap, and not speed it up.
            motion.velocity = velocity.cap_magnitude(cap.max(motion.velocity.norm()));
        }
        let bounced = if let Some((_, struck)) = prop_contact {
            self.props[index].motion.velocity = self.transfer_momentum(&impactor, struck, ctx);
            true
        } else {
            contact.is_some_and(|contact| self.collide_with_terrain(index, contact, ctx))
        };
        let (prop, speeds) = (&mut self.props[index], tuning.speeds());
        let speed = prop.motion.velocity.norm();
        if !is_ballistic {
            if bounced {
                prop.drop_loose(prop.motion.velocity, tuning);
            }
        } else if (falling && prop.touch_pads(impactor.from, ctx.level)) || speed < speeds.base {
            prop.state = PropState::LOOSE;
        } else {
            prop.state = PropState::Flying { by, falling: falling || bounced || speed < speeds.chained };
        }
    }

    /// The first catch or hit on this tick's path, up to the fraction `until`.
    fn next_player_contact(
        &self,
        index: usize,
        by: Option<PlayerId>,
        displacement: Vec3,
        until: f64,
        tuning: &Tuning,
    ) -> Option<(f64, PlayerContact)> {
        let prop = &self.props[index];
        let (from, velocity) = (prop.motion.position, prop.motion.velocity);
        let generosity = if prop.is_whipped() { tuning.whip.generosity } else { tuning.damage.generosity };
        let reach = hit_radius(prop.kind, velocity.norm(), generosity, tuning) + tuning.body.radius;
        let margin = displacement.norm() + tuning.terminal * DT + tuning.body.height + self.max_lag_offset();
        let max_distance = reach.max(tuning.catch.reach) + margin;
        let near = self
            .players
            .iter()
            .filter(|player| Some(player.id) != by && (player.position() - from).norm() <= max_distance);
        near.filter_map(|player| {
            let caught = self
                .catch_fraction(player, prop, displacement, tuning)
                .map(|fraction| (fraction, PlayerContact::Caught(player.id)));
            caught.or_else(|| {
                let fraction = self.hit_capsules(by, player, tuning).find_map(|target| {
                    Capsule::sphere(from, 0.0).time_of_impact(displacement - player.displacement, &target, reach)
                })?;
                let exposed = self.can_hit(by, player)
                    && prop.can_hurt(tuning)
                    && self.is_exposed(player, from + displacement * fraction, fraction, tuning);
                (exposed && !prop.touching.contains(player.id)).then_some((fraction, PlayerContact::Struck(player.id)))
            })
        })
        .filter(|(fraction, _)| *fraction <= until)
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    }

    /// Returns whether the prop passes through its victim and flies on.
    fn hit_with_projectile(
        &mut self,
        index: usize,
        victim: PlayerId,
        by: Option<PlayerId>,
        ctx: &mut TickContext,
    ) -> bool {
        let (prop, tuning) = (self.props[index], ctx.tuning);
        self.props[index].touching.set(victim, true);
        let velocity = prop.motion.velocity;
        let kind = prop_hit_kind(prop.kind, prop.tip(), velocity, tuning);
        let mut hit = if kind == HitKind::Rail {
            Hit::from_rail(velocity.norm(), tuning)
        } else {
            let Some(hit) = Hit::from_impact(kind, impact_speed(velocity, self.player(victim).velocity()), tuning)
            else {
                return false;
            };
            hit
        };
        if prop.is_from_enemy && by.is_none() {
            hit.damage = self.enemy_crate_damage(hit, tuning);
        }
        let source = HitSource { by, attack: prop.attack, direction: velocity, mass: tuning.prop(prop.kind).mass };
        self.apply_hit(victim, hit, source, ctx);
        hit.cleaves()
    }

    /// Returns true if the prop bounced, and false if it broke through a barrier.
    fn collide_with_terrain(&mut self, index: usize, contact: SphereHit, ctx: &mut TickContext) -> bool {
        let (prop, tuning) = (self.props[index], ctx.tuning);
        let velocity = prop.motion.velocity;
        let normal_speed = (-velocity.dot(&contact.normal)).max(0.0);
        if self.try_shatter(contact.barrier, contact.center, normal_speed, velocity, ctx) {
            self.props[index].motion.velocity *= tuning.barrier.keeps;
            return false;
        }
        if normal_speed > tuning.speeds().base / 4.0 {
            ctx.events.push(Event::Clatter { prop: prop.id, speed: normal_speed, position: contact.center.into() });
        }
        self.props[index].motion.velocity = reject(velocity, contact.normal) * tuning.flight.skip
            + contact.normal * (normal_speed * tuning.flight.bounce);
        true
    }
}
