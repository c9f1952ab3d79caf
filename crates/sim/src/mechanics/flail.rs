//! A prop on the tether: yanked in, whirled round the player, and let go.

use serde::{Deserialize, Serialize};
use systemflare_combat::assist::{self, CircularMotion, LinearMotion, ReleaseSolution};
use systemflare_combat::damage::{Hit, hit_radius, impact_speed, prop_hit_kind};
use systemflare_core::math::{
    Rotation, UP, angle_between, direction, look_rotation, reject, rotate_toward, with_length,
};
use systemflare_core::{DT, PlayerId, Ticks, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::{Actors, HitSource, Hook, TickContext};
use crate::{Attack, Event, Player, Prop, ThrowKind};

/// Where something on a short tether is, relative to the player, so that it is the same at any speed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Orbit {
    /// The unit vector from the pivot.
    radial: Vec3,
    radius: f64,
    /// How fast it is being drawn in.
    yank_speed: f64,
    against_wall: bool,
    /// Whether the assist has snapped the tether short, to go round sooner.
    is_short: bool,
}

impl Orbit {
    pub(super) fn toward(offset: Vec3, tuning: &Tuning) -> Self {
        let yank = (offset.norm() / tuning.whip.yank.seconds()).max(tuning.scale(tuning.whip.slowest_yank));
        Self {
            radial: direction(offset).unwrap_or(UP),
            radius: offset.norm(),
            yank_speed: yank,
            against_wall: false,
            is_short: false,
        }
    }

    pub(super) fn arm(&self) -> Vec3 {
        self.radial * self.radius
    }

    fn shortened(self, tuning: &Tuning) -> Self {
        Self { radius: self.radius.min(tuning.whip.short_tether), is_short: true, ..self }
    }

    /// The length that it pays out to.
    fn length(&self, tuning: &Tuning) -> f64 {
        if self.is_short { tuning.whip.short_tether.min(tuning.whip.tether) } else { tuning.whip.tether }
    }

    fn has_arrived(&self, tuning: &Tuning) -> bool {
        self.radius <= tuning.whip.tether
    }

    /// Runs one tick at `speed` round `axis`, and returns the velocity relative to the pivot.
    pub(super) fn advance(&mut self, axis: Option<Vec3>, speed: f64, owner: &Player, tuning: &Tuning) -> Vec3 {
        let tether = self.length(tuning);
        if !self.has_arrived(tuning) {
            self.radius = (self.radius - self.yank_speed * DT).max(tether);
            return self.radial * if self.has_arrived(tuning) { 0.0 } else { -self.yank_speed };
        }
        self.radius = (self.radius + tuning.scale(tuning.whip.slowest_yank) * DT).min(tether);
        let Some(axis) = axis.filter(|_| speed > tuning.speeds().base / 10.0) else {
            // It waits in sight, and out of the line of fire.
            let place = owner.aim().turned(24.0, 0.0).forward() - UP * 0.1;
            self.radial = rotate_toward(self.radial, place, tuning.whip.settling.to_radians() * DT);
            return Vec3::zeros();
        };
        let in_plane = direction(reject(self.radial, axis)).unwrap_or_else(|| look_rotation(axis) * Vec3::x());
        self.radial = (Rotation::from_scaled_axis(axis * speed / tether * DT) * in_plane).normalize();
        axis.cross(&self.radial) * speed
    }
}

impl Actors {
    /// The release that would meet the visible enemy nearest the crosshair, if one is in the look cone.
    fn assisted_release(&self, owner: &Player, prop: &Prop, orbit: &Orbit, tuning: &Tuning) -> Option<ReleaseSolution> {
        let (eye, look) = (owner.body.eye(tuning), owner.aim().look());
        let speed = Some(prop.max_speed(owner.swing.speed(tuning), tuning))
            .filter(|&speed| speed >= tuning.speeds().base && orbit.has_arrived(tuning))?;
        let (_, enemy) = (self.players.iter().filter(|other| other.is_enemy_of(owner) && other.is_alive()))
            .map(|other| (angle_between(other.chest(tuning) - eye, look).to_degrees(), other))
            .filter(|(angle, other)| {
                *angle <= tuning.whip.assist_cone && self.terrain.has_line_of_sight(eye, other.chest(tuning))
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let track = |player: &Player| LinearMotion { position: player.chest(tuning), velocity: player.velocity() };
        let flail = CircularMotion {
            pivot: track(owner),
            // The orbit turns as fast as at its full length, even where the world shortens it.
            arm: orbit.radial * orbit.length(tuning),
            speed,
            max_speed: prop.max_speed(tuning.scale(tuning.tiers.whip_cap), tuning),
            sweep: owner.swing.sweep(owner.aim()),
        };
        assist::solve_release(&flail, track(enemy), tuning)
    }

    /// The hook's button is up. Unless `at_once`, the assist may hold on for a few more ticks.
    pub(super) fn release_flail(&mut self, id: PlayerId, at_once: bool, stage: &mut TickContext) {
        let (owner, tuning) = (*self.player(id), stage.tuning);
        let Hook::Prop { prop, orbit, releasing } = owner.hook else { return };
        let Some(index) = self.prop_index(prop) else { return self.release_hook(id, stage) };
        if releasing.is_none() && owner.swing.speed(tuning) < tuning.speeds().base {
            self.pick_up(id, index, stage);
            return self.release_hook(id, stage);
        }

        let waited = releasing.unwrap_or_default();
        let time_left = if at_once { DT } else { (tuning.whip.assist_wait.seconds() - waited.seconds()).max(DT) };
        let in_time = |orbit: Orbit| {
            let release = self.assisted_release(&owner, &self.props[index], &orbit, tuning)?;
            (release.delay <= time_left).then_some((orbit, release))
        };
        let shortened = || orbit.has_arrived(tuning).then(|| in_time(orbit.shortened(tuning)))?;
        let mut motion = self.props[index].motion;
        if let Some((orbit, release)) = in_time(orbit).or_else(shortened) {
            if release.delay > DT {
                let releasing = Some(Ticks(waited.0.saturating_add(1)));
                self.player_mut(id).hook = Hook::Prop { prop, orbit, releasing };
                return;
            }
            motion.position =
                self.sweep_until_blocked(owner.chest(tuning), release.arm, self.props[index].radius(tuning));
            // Where the world has shortened the tether, the flail leaves from nearer in.
            let shortfall = owner.chest(tuning) + release.arm - motion.position;
            motion.velocity = with_length(release.path + shortfall, release.velocity.norm());
        }
        motion.rotation = direction(motion.velocity).map_or(motion.rotation, look_rotation);
        self.throw(id, index, motion, ThrowKind::Tangential, stage);
        self.release_hook(id, stage);
    }

    pub(super) fn update_flail(&mut self, index: usize, by: PlayerId, stage: &mut TickContext) {
        let (owner, tuning) = (*self.player(by), stage.tuning);
        let Hook::Prop { prop, mut orbit, releasing } = owner.hook else { return };
        let (from, pivot) = (self.props[index].motion.position, owner.chest(tuning));

        let along_look = || assist::orbit_axis(owner.aim().look(), owner.swing.sweep(owner.aim()));
        let flail = &self.props[index];
        let axis = self.assisted_release(&owner, flail, &orbit, tuning).map(|release| release.axis).or_else(along_look);
        let relative = orbit.advance(axis, flail.max_speed(owner.swing.speed(tuning), tuning), &owner, tuning);
        let velocity = (relative + owner.velocity()).cap_magnitude(tuning.scale(tuning.tiers.whip_cap));

        let position = if orbit.has_arrived(tuning) {
            self.place_flail(index, by, &mut orbit, velocity, stage)
        } else if let Some(position) = self.drag_flail(index, pivot + orbit.arm(), tuning) {
            orbit.radial = direction(position - pivot).unwrap_or(orbit.radial);
            position
        } else {
            return self.release_hook(by, stage);
        };
        let motion = &mut self.props[index].motion;
        (motion.position, motion.velocity) = (position, velocity);
        motion.rotation = look_rotation(direction(velocity).unwrap_or(orbit.radial));
        self.player_mut(by).hook = Hook::Prop { prop, orbit, releasing };
        // The yank is not the player's doing. If it hurt, a tap on debris behind somebody would be a heavy hit.
        if orbit.has_arrived(tuning) {
            self.resolve_flail_hits(index, by, from, stage);
        }
    }

    /// Draws a prop toward `goal`, sliding along whatever is in the way. `None` if it has snagged.
    fn drag_flail(&self, index: usize, goal: Vec3, tuning: &Tuning) -> Option<Vec3> {
        let (mut at, radius) = (self.props[index].motion.position, self.props[index].radius(tuning) / 2.0);
        let mut travel = goal - at;
        for _ in 0..3 {
            let Some(stop) = self.terrain.sweep_sphere(at, radius, travel) else {
                at += travel;
                break;
            };
            (at, travel) = (stop.center, reject(travel * (1.0 - stop.fraction), stop.normal));
        }
        Some(at).filter(|at| (goal - at).norm() < 2.0 * tuning.whip.tether)
    }

    /// The world shortens the tether, so a flail is never on the far side of anything.
    fn place_flail(
        &mut self,
        index: usize,
        by: PlayerId,
        orbit: &mut Orbit,
        velocity: Vec3,
        stage: &mut TickContext,
    ) -> Vec3 {
        let (pivot, tuning) = (self.player(by).chest(stage.tuning), stage.tuning);
        let stop = self.terrain.sweep_sphere(
            pivot,
            self.props[index].radius(tuning).min(tuning.body.radius / 2.0),
            orbit.arm(),
        );
        let wall = stop.filter(|stop| stop.normal.y.abs() < 0.5);
        let was_clear = !std::mem::replace(&mut orbit.against_wall, wall.is_some());
        if let Some(wall) = wall.filter(|_| was_clear && velocity.norm() >= tuning.speeds().base) {
            stage.events.push(Event::Clatter {
                prop: self.props[index].id,
                speed: velocity.norm(),
                position: wall.center.into(),
            });
            self.player_mut(by).swing.scale(tuning.whip.wall_keeps);
            self.try_shatter(wall.barrier, wall.center, velocity.norm(), velocity, stage);
        }
        orbit.radius *= stop.map_or(1.0, |stop| stop.fraction);
        pivot + orbit.arm()
    }

    fn resolve_flail_hits(&mut self, index: usize, by: PlayerId, from: Vec3, stage: &mut TickContext) {
        let (prop, tuning) = (self.props[index], stage.tuning);
        let velocity = prop.motion.velocity;
        let reach = hit_radius(prop.kind, velocity.norm(), tuning.damage.generosity, tuning) + tuning.body.radius;
        for id in self.player_ids().filter(|&id| id != by) {
            let victim = self.player(id);
            let (to, travel) = (prop.motion.position, prop.motion.position - from);
            let share = (self.hit_capsules(Some(by), victim, tuning)).find_map(|target| {
                Capsule::sphere(from, 0.0).time_of_impact(travel - victim.displacement, &target, reach)
            });
            let touches = share.is_some_and(|share| {
                // A flail is placed and not swept, so its path on this tick may cut through a corner.
                let point = from + travel * share;
                (self.terrain.has_line_of_sight(from, point) || self.terrain.has_line_of_sight(to, point))
                    && self.is_exposed(victim, point, share, tuning)
            });
            let kind = prop_hit_kind(prop.kind, prop.tip(), velocity, tuning);
            let blow = Hit::from_nonlethal_impact(kind, impact_speed(velocity, victim.velocity()), tuning)
                .filter(|_| touches && self.can_hit(Some(by), victim) && !prop.touching.contains(id));
            self.props[index].touching.set(id, touches && (blow.is_some() || prop.touching.contains(id)));
            if let Some(blow) = blow {
                self.player_mut(by).spend_swing(tuning);
                let mass = tuning.prop(prop.kind).mass;
                self.apply_hit(
                    id,
                    blow,
                    HitSource { by: Some(by), attack: Attack::Whip, direction: velocity, mass },
                    stage,
                );
            }
        }
    }
}
