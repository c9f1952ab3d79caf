//! A thrown prop. Its whole path is swept each tick, against the world, other props and players.

use systemflare_combat::damage::{Hit, hit_radius, impact_speed, prop_hit_kind};
use systemflare_core::math::{UP, reject};
use systemflare_core::{DT, PlayerId, PlayerSet, PropKind, Tuning, Vec3, damp};
use systemflare_physics::{Capsule, SphereHit};

use super::prop_impacts::Projectile;
use super::{Actors, HitSource, TickContext};
use crate::{Attack, Event, HitKind, Prop, PropState};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PlayerContact {
    Caught(PlayerId),
    Struck(PlayerId),
}

impl Prop {
    /// How close its centre gets to the world.
    pub(crate) fn radius(&self, tuning: &Tuning) -> f64 {
        tuning.prop(self.kind).width / 2.0
    }

    /// The most that it can fly at, if its move allows `cap`.
    pub fn max_speed(&self, cap: f64, tuning: &Tuning) -> f64 {
        if self.is_spent { cap.min(tuning.scale(tuning.rail.spent_cap)) } else { cap }
    }

    /// Sends it off. Below Chained it falls from the start, and below Base it is only a loose prop.
    pub(super) fn launch(&mut self, by: Option<PlayerId>, attack: Attack, velocity: Vec3, tuning: &Tuning) {
        self.motion.velocity = velocity.cap_magnitude(self.max_speed(tuning.scale(tuning.tiers.counter_cap), tuning));
        let (speed, speeds) = (self.motion.velocity.norm(), tuning.speeds());
        (self.attack, self.touching) = (attack, PlayerSet::default());
        self.state = match self.kind {
            PropKind::Rail => PropState::Flying { by, falling: false },
            _ if speed >= speeds.base => PropState::Flying { by, falling: speed < speeds.chained },
            _ => PropState::LOOSE,
        };
    }

    /// Lets it fall nearby as an ordinary, harmless prop.
    pub(super) fn drop_loose(&mut self, velocity: Vec3, tuning: &Tuning) {
        self.motion.velocity = velocity.cap_magnitude(tuning.speeds().base * 0.6);
        self.state = PropState::LOOSE;
        if self.kind == PropKind::Rail {
            (self.kind, self.is_spent) = (PropKind::Shard, true);
        }
    }
}

impl Actors {
    pub(super) fn update_projectile(
        &mut self,
        index: usize,
        by: Option<PlayerId>,
        falling: bool,
        stage: &mut TickContext,
    ) {
        let (prop, tuning) = (self.props[index], stage.tuning);
        let gravity = UP * if falling { -tuning.scale(tuning.gravity) } else { 0.0 };
        let travel = prop.motion.velocity * DT + gravity * (DT * DT / 2.0);
        let stop = self.terrain.sweep_sphere(prop.motion.position, prop.radius(tuning), travel);
        let until = stop.map_or(1.0, |stop| stop.fraction);
        let projectile = Projectile {
            prop: Some(index),
            from: prop.motion.position,
            travel,
            velocity: prop.motion.velocity,
            radius: prop.radius(tuning),
            mass: tuning.prop(prop.kind).mass,
            by,
            attack: prop.attack,
        };
        let cover = self.first_prop_in_path(&projectile, stage).filter(|(share, _)| *share <= until);
        let until = cover.map_or(until, |(share, _)| share);

        while let Some((share, meeting)) = self.next_player_contact(index, by, travel, until, tuning) {
            match meeting {
                PlayerContact::Caught(id) => return self.catch(id, index, stage),
                PlayerContact::Struck(id) if self.hit_with_projectile(index, id, by, stage) => {}
                PlayerContact::Struck(_) => {
                    self.props[index].motion.position += travel * share;
                    let rebound = UP * tuning.speeds().base * 0.3 - prop.motion.velocity * 0.05;
                    return self.props[index].drop_loose(rebound, tuning);
                }
            }
        }

        let motion = &mut self.props[index].motion;
        motion.position = stop.filter(|_| cover.is_none()).map_or(motion.position + travel * until, |stop| stop.center);
        if prop.kind != PropKind::Rail {
            let cap = prop.max_speed(tuning.scale(tuning.tiers.whip_cap), tuning);
            let velocity = damp(motion.velocity + gravity * DT, tuning.flight.drag, DT);
            // Gravity may turn a prop that is at its cap, and not speed it up.
            motion.velocity = velocity.cap_magnitude(cap.max(motion.velocity.norm()));
        }
        let bounced = if let Some((_, struck)) = cover {
            self.props[index].motion.velocity = self.transfer_momentum(&projectile, struck, stage);
            true
        } else {
            stop.is_some_and(|stop| self.collide_with_terrain(index, stop, stage))
        };
        let (prop, speeds) = (&mut self.props[index], tuning.speeds());
        let speed = prop.motion.velocity.norm();
        if prop.kind == PropKind::Rail {
            if bounced {
                prop.drop_loose(prop.motion.velocity, tuning);
            }
        } else if speed < speeds.base {
            prop.state = PropState::LOOSE;
        } else {
            prop.state = PropState::Flying { by, falling: falling || bounced || speed < speeds.chained };
        }
    }

    /// The first catch or hit on this tick's path, up to the share `until`. A catch beats a hit.
    fn next_player_contact(
        &self,
        index: usize,
        by: Option<PlayerId>,
        travel: Vec3,
        until: f64,
        tuning: &Tuning,
    ) -> Option<(f64, PlayerContact)> {
        let prop = &self.props[index];
        let (from, velocity) = (prop.motion.position, prop.motion.velocity);
        let generosity = if prop.is_whipped() { tuning.whip.generosity } else { tuning.damage.generosity };
        let reach = hit_radius(prop.kind, velocity.norm(), generosity, tuning) + tuning.body.radius;
        let slack = travel.norm() + tuning.terminal * DT + tuning.body.height + self.max_lag_offset();
        let furthest = reach.max(tuning.catch.reach) + slack;
        let near =
            self.players.iter().filter(|player| Some(player.id) != by && (player.position() - from).norm() <= furthest);
        near.filter_map(|player| {
            let caught = self
                .catch_fraction(player, prop, travel, tuning)
                .map(|share| (share, PlayerContact::Caught(player.id)));
            caught.or_else(|| {
                let share = (self.hit_capsules(by, player, tuning)).find_map(|target| {
                    Capsule::sphere(from, 0.0).time_of_impact(travel - player.displacement, &target, reach)
                })?;
                let exposed = self.can_hit(by, player) && self.is_exposed(player, from + travel * share, share, tuning);
                (exposed && !prop.touching.contains(player.id)).then_some((share, PlayerContact::Struck(player.id)))
            })
        })
        .filter(|(share, _)| *share <= until)
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    }

    /// Returns whether the prop flies on.
    fn hit_with_projectile(
        &mut self,
        index: usize,
        victim: PlayerId,
        by: Option<PlayerId>,
        stage: &mut TickContext,
    ) -> bool {
        let (prop, tuning) = (self.props[index], stage.tuning);
        self.props[index].touching.set(victim, true);
        let velocity = prop.motion.velocity;
        let blow = match prop_hit_kind(prop.kind, prop.tip(), velocity, tuning) {
            HitKind::Rail => Some(Hit::from_rail(velocity.norm(), tuning)),
            kind => Hit::from_impact(kind, impact_speed(velocity, self.player(victim).velocity()), tuning),
        };
        let dealer = HitSource { by, attack: prop.attack, direction: velocity, mass: tuning.prop(prop.kind).mass };
        blow.inspect(|&blow| self.apply_hit(victim, blow, dealer, stage)).is_some_and(|blow| blow.cleaves())
    }

    /// Returns whether the prop bounced, and did not break through.
    fn collide_with_terrain(&mut self, index: usize, stop: SphereHit, stage: &mut TickContext) -> bool {
        let (prop, tuning) = (self.props[index], stage.tuning);
        let velocity = prop.motion.velocity;
        let into = (-velocity.dot(&stop.normal)).max(0.0);
        if self.try_shatter(stop.barrier, stop.center, into, velocity, stage) {
            self.props[index].motion.velocity *= tuning.barrier.keeps;
            return false;
        }
        if into > tuning.speeds().base / 4.0 {
            stage.events.push(Event::Clatter { prop: prop.id, speed: into, position: stop.center.into() });
        }
        self.props[index].motion.velocity =
            reject(velocity, stop.normal) * tuning.flight.skip + stop.normal * (into * tuning.flight.bounce);
        true
    }
}
