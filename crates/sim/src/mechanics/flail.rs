//! The flail: a hooked prop is yanked in, orbits the player as they swing the view, and is released with aim assist.

use systemflare_combat::assist::{self, CircularMotion, LinearMotion, ReleaseSolution};
use systemflare_combat::damage::{Hit, hit_radius, impact_speed, prop_hit_kind};
use systemflare_core::math::{angle_between, direction, look_rotation, reject, with_length};
use systemflare_core::{DT, PlayerId, Ticks, Tuning, Vec3};
use systemflare_physics::Capsule;

use super::orbit::Orbit;
use super::{Actors, HitSource, Hook, TickContext};
use crate::{Attack, Event, Player, Prop, ThrowKind};

impl Actors {
    /// Aim assist: the release that would hit the visible enemy nearest the crosshair, if one is in the assist's cone.
    fn assisted_release(&self, owner: &Player, prop: &Prop, orbit: &Orbit, tuning: &Tuning) -> Option<ReleaseSolution> {
        let (eye, look) = (owner.body.eye(tuning), owner.aim().look());
        let speed = prop.max_speed(owner.swing.speed(tuning), tuning);
        let can_assist = speed >= tuning.speeds().base && orbit.has_arrived(tuning);
        if !can_assist {
            return None;
        }
        let motion_of = |player: &Player| LinearMotion { position: player.chest(tuning), velocity: player.velocity() };
        let players = self.players.iter().filter(|other| other.is_enemy_of(owner) && other.is_alive()).map(motion_of);
        let enemies = self.enemies.iter().map(|it| LinearMotion { position: it.position, velocity: it.velocity });
        let (_, target) = (players.chain(enemies))
            .map(|target| (angle_between(target.position - eye, look).to_degrees(), target))
            .filter(|(angle, target)| {
                *angle <= tuning.whip.assist_cone && self.terrain.has_line_of_sight(eye, target.position)
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let flail = CircularMotion {
            pivot: motion_of(owner),
            // The angular speed is that of the full length, even where terrain shortens the tether.
            arm: orbit.radial * orbit.length(tuning),
            speed,
            max_speed: prop.max_speed(tuning.scale(tuning.tiers.whip_cap), tuning),
            sweep: owner.swing.sweep(owner.aim()),
        };
        assist::solve_release(&flail, target, tuning)
    }

    /// Throws the flail, or takes it in hand if it is slow. Unless `at_once`, the aim assist may delay the throw by a
    /// few ticks.
    pub(super) fn release_flail(&mut self, id: PlayerId, at_once: bool, ctx: &mut TickContext) {
        let (owner, tuning) = (*self.player(id), ctx.tuning);
        let Hook::Prop { prop, orbit, releasing } = owner.hook else { return };
        let Some(index) = self.prop_index(prop) else { return self.release_hook(id, ctx) };
        if releasing.is_none() && owner.swing.speed(tuning) < tuning.speeds().base {
            self.pick_up(id, index, ctx);
            return self.release_hook(id, ctx);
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
            // Where terrain has shortened the tether, the flail starts nearer in, so its path is corrected.
            let shortfall = owner.chest(tuning) + release.arm - motion.position;
            motion.velocity = with_length(release.path + shortfall, release.velocity.norm());
        }
        motion.rotation = direction(motion.velocity).map_or(motion.rotation, look_rotation);
        self.throw(id, index, motion, ThrowKind::Tangential, ctx);
        self.release_hook(id, ctx);
    }

    /// Moves the flail that `by` holds for one tick, and resolves its hits.
    pub(super) fn update_flail(&mut self, index: usize, by: PlayerId, ctx: &mut TickContext) {
        let (owner, tuning) = (*self.player(by), ctx.tuning);
        let Hook::Prop { prop, mut orbit, releasing } = owner.hook else { return };
        let (from, pivot) = (self.props[index].motion.position, owner.chest(tuning));

        let along_look = || assist::orbit_axis(owner.aim().look(), owner.swing.sweep(owner.aim()));
        let flail = &self.props[index];
        let axis = self.assisted_release(&owner, flail, &orbit, tuning).map(|release| release.axis).or_else(along_look);
        let relative = orbit.advance(axis, flail.max_speed(owner.swing.speed(tuning), tuning), &owner, tuning);
        let velocity = (relative + owner.velocity()).cap_magnitude(tuning.scale(tuning.tiers.whip_cap));

        let position = if orbit.has_arrived(tuning) {
            self.orbit_position(index, by, &mut orbit, velocity, ctx)
        } else if let Some(position) = self.yank_position(index, pivot + orbit.arm(), tuning) {
            orbit.radial = direction(position - pivot).unwrap_or(orbit.radial);
            position
        } else {
            return self.release_hook(by, ctx);
        };
        let motion = &mut self.props[index].motion;
        (motion.position, motion.velocity) = (position, velocity);
        motion.rotation = look_rotation(direction(velocity).unwrap_or(orbit.radial));
        self.player_mut(by).hook = Hook::Prop { prop, orbit, releasing };
        // The yank does no damage, or hooking a prop behind somebody would be a free heavy hit.
        if orbit.has_arrived(tuning) {
            self.resolve_flail_hits(index, by, from, ctx);
            self.hit_enemies_with_flail(index, by, from, ctx);
        }
    }

    /// Collide-and-slide toward `goal`. Returns the new position, or `None` if the prop has snagged.
    fn yank_position(&self, index: usize, goal: Vec3, tuning: &Tuning) -> Option<Vec3> {
        let (mut at, radius) = (self.props[index].motion.position, self.props[index].radius(tuning) / 2.0);
        let mut displacement = goal - at;
        for _ in 0..3 {
            let Some(contact) = self.terrain.sweep_sphere(at, radius, displacement) else {
                at += displacement;
                break;
            };
            (at, displacement) = (contact.center, reject(displacement * (1.0 - contact.fraction), contact.normal));
        }
        Some(at).filter(|at| (goal - at).norm() < 2.0 * tuning.whip.tether)
    }

    /// Returns the flail's position on its orbit. Terrain shortens the tether, so it never passes through a wall.
    fn orbit_position(
        &mut self,
        index: usize,
        by: PlayerId,
        orbit: &mut Orbit,
        velocity: Vec3,
        ctx: &mut TickContext,
    ) -> Vec3 {
        let (pivot, tuning) = (self.player(by).chest(ctx.tuning), ctx.tuning);
        let radius = self.props[index].radius(tuning).min(tuning.body.radius / 2.0);
        let contact = self.terrain.sweep_sphere(pivot, radius, orbit.arm());
        let wall = contact.filter(|contact| contact.normal.y.abs() < 0.5);
        let was_clear = !std::mem::replace(&mut orbit.against_wall, wall.is_some());
        if let Some(wall) = wall.filter(|_| was_clear && velocity.norm() >= tuning.speeds().base) {
            ctx.events.push(Event::Clatter {
                prop: self.props[index].id,
                speed: velocity.norm(),
                position: wall.center.into(),
            });
            self.player_mut(by).swing.scale(tuning.whip.wall_keeps);
            self.try_shatter(wall.barrier, wall.center, velocity.norm(), velocity, ctx);
        }
        orbit.radius *= contact.map_or(1.0, |contact| contact.fraction);
        pivot + orbit.arm()
    }

    /// Tests the flail's path on this tick, which began at `from`, against every other player.
    fn resolve_flail_hits(&mut self, index: usize, by: PlayerId, from: Vec3, ctx: &mut TickContext) {
        let (prop, tuning) = (self.props[index], ctx.tuning);
        let velocity = prop.motion.velocity;
        let reach = hit_radius(prop.kind, velocity.norm(), tuning.damage.generosity, tuning) + tuning.body.radius;
        for id in self.player_ids().filter(|&id| id != by) {
            let victim = self.player(id);
            let (to, displacement) = (prop.motion.position, prop.motion.position - from);
            let fraction = self.hit_capsules(Some(by), victim, tuning).find_map(|target| {
                Capsule::sphere(from, 0.0).time_of_impact(displacement - victim.displacement, &target, reach)
            });
            let touches = fraction.is_some_and(|fraction| {
                // A flail is placed and not swept, so its path on this tick may cut through a corner.
                let point = from + displacement * fraction;
                (self.terrain.has_line_of_sight(from, point) || self.terrain.has_line_of_sight(to, point))
                    && self.is_exposed(victim, point, fraction, tuning)
            });
            let kind = prop_hit_kind(prop.kind, prop.tip(), velocity, tuning);
            let hit = Hit::from_nonlethal_impact(kind, impact_speed(velocity, victim.velocity()), tuning)
                .filter(|_| kind.is_allowed(tuning))
                .filter(|_| touches && self.can_hit(Some(by), victim) && !prop.touching.contains(id));
            self.props[index].touching.set(id, touches && (hit.is_some() || prop.touching.contains(id)));
            if let Some(hit) = hit {
                self.player_mut(by).spend_swing(tuning);
                let mass = tuning.prop(prop.kind).mass;
                let source = HitSource { by: Some(by), attack: Attack::Whip, direction: velocity, mass };
                self.apply_hit(id, hit, source, ctx);
            }
        }
    }
}
