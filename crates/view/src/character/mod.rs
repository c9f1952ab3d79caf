//! Players' bodies: posed to show what they are doing, and ragdolls when they are down.

mod animation;
mod draw;
mod ghost;
mod key_pose;
mod key_poses;

use animation::Animation;
use nalgebra::Point3;
use systemflare_core::math::UP;
use systemflare_core::{DT, PlayerId, Vec3, damp_toward};
use systemflare_physics::Ragdolls;
use systemflare_physics::skeleton::{BONES, Pose};
use systemflare_sim::{Event, Player, Prop, World};

use super::lerp_isometry;
use super::scene_builder::SceneBuilder;
use super::trail::Trail;

const TRAIL_TICKS: usize = 48;
/// How often the line of sight to each figure is checked.
const SIGHT_TICKS: u64 = 6;
/// A ragdoll's limbs collide with so many of the props that are this near, in AU.
const MAX_PROPS_PER_RAGDOLL: usize = 12;
const LIMB_REACH: f64 = 3.0;
/// A dead body fades between these times, in seconds.
const CORPSE_FADE: [f64; 2] = [0.9, 1.6];
/// From the hips to the middle of the chest.
const CHEST: Point3<f64> = Point3::new(0.0, 0.36, 0.0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// Which way along X it lies.
    pub(super) fn sign(self) -> f64 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    /// The upper bone of this arm. The lower is the next.
    fn upper_arm(self) -> usize {
        2 + 2 * self as usize
    }

    fn thigh(self) -> usize {
        self.upper_arm() + 4
    }
}

struct Character {
    animation: Animation,
    /// On the tick before last, and on the last.
    poses: [Pose; 2],
    /// One from each fin, since a single line could be taken for a rope.
    trails: [Trail; 2],
    /// The speed that the trail shows, which lags so that it never snaps.
    trail_speed: f64,
    /// Whether the camera could see it when that was last checked, and the same eased from 0 to 1.
    in_sight: bool,
    exposure: f64,
    dead_for: f64,
}

pub(super) struct Characters {
    characters: Vec<Character>,
    ragdolls: Ragdolls,
}

impl Characters {
    pub(super) fn new(world: &World) -> Self {
        let figures = world.players().iter().map(|player| Character::new(player, world)).collect();
        Self { characters: figures, ragdolls: Ragdolls::new(world.level().solids(), world.level().tuning()) }
    }

    /// Starts afresh in a world of the same level. The ragdolls' terrain is kept, since it is slow to build.
    pub(super) fn restart(&mut self, world: &World) {
        (0..).map(PlayerId).take(self.characters.len()).for_each(|id| self.ragdolls.remove(id));
        self.characters = world.players().iter().map(|player| Character::new(player, world)).collect();
    }

    pub(super) fn update(&mut self, world: &World, camera: Vec3) {
        let tuning = world.level().tuning();
        let newcomers = world.players().iter().skip(self.characters.len());
        self.characters.extend(newcomers.map(|player| Character::new(player, world)));
        // One that is alive again starts anew, even if the tick of its respawn was never seen.
        for (player, figure) in world.players().iter().zip(&mut self.characters) {
            if player.is_alive() && figure.dead_for > 0.0 {
                *figure = Character::new(player, world);
            }
        }
        for event in world.events() {
            match (event, event.player()) {
                (Event::Respawn { .. }, Some(id)) => {
                    self.characters[id.index()] = Character::new(world.player(id), world)
                }
                (_, Some(id)) => self.characters[id.index()].animation.handle_event(event, tuning),
                _ => {}
            }
        }
        let mut near_ragdolls: Vec<&Prop> = Vec::new();
        for (player, figure) in world.players().iter().zip(&self.characters) {
            let id = player.id();
            if player.is_standing() || figure.is_gone(player) {
                self.ragdolls.remove(id);
                continue;
            }
            if self.ragdolls.pose(id).is_none() {
                self.ragdolls.add(id, &figure.poses[1], player.velocity());
            }
            let effort = player.stun_progress(tuning).map_or(0.05, |steadied| 0.3 + 0.7 * steadied);
            self.ragdolls.follow_root(id, player.position() + UP * 0.45, player.velocity(), effort);
            let is_near =
                |prop: &&Prop| prop.is_loose() && (prop.motion.position - player.position()).norm() < LIMB_REACH;
            near_ragdolls.extend(world.props().iter().filter(is_near).take(MAX_PROPS_PER_RAGDOLL));
        }
        self.ragdolls.set_props(near_ragdolls.iter().map(|prop| (prop.id, prop.motion, prop.half_size(world.level()))));
        self.ragdolls.step(world.terrain());
        for (player, figure) in world.players().iter().zip(&mut self.characters) {
            // They take turns, so that few rays are cast on any one tick.
            if (world.next_tick().0 + u64::from(player.id().0)).is_multiple_of(SIGHT_TICKS) {
                figure.in_sight = world.terrain().has_line_of_sight(camera, player.body().eye(tuning));
            }
            figure.update(player, self.ragdolls.pose(player.id()), world);
        }
    }

    /// Where each of a player's bones is.
    pub(super) fn pose(&self, player: PlayerId, blend: f64) -> Pose {
        let [from, to] = &self.characters[player.index()].poses;
        std::array::from_fn(|bone| lerp_isometry(&from[bone], &to[bone], blend))
    }

    /// Where a player's hand is drawn.
    pub(super) fn hand(&self, sketch: &SceneBuilder, player: PlayerId, side: Side) -> Vec3 {
        let forearm = side.upper_arm() + 1;
        self.point(sketch, player, forearm, Point3::new(0.0, BONES[forearm].length, 0.0))
    }

    pub(super) fn chest(&self, sketch: &SceneBuilder, player: PlayerId) -> Vec3 {
        self.point(sketch, player, 0, CHEST)
    }

    fn point(&self, sketch: &SceneBuilder, player: PlayerId, bone: usize, local: Point3<f64>) -> Vec3 {
        let figure = &self.characters[player.index()];
        let [from, to] = [0, 1].map(|tick| (figure.poses[tick][bone] * local).coords);
        figure.emphasis(sketch, sketch.world.player(player)).scale_point(from.lerp(&to, sketch.alpha))
    }

    pub(super) fn draw(&self, sketch: &mut SceneBuilder) {
        let viewer = sketch.viewer;
        let others =
            sketch.world.players().iter().zip(&self.characters).filter(|(player, _)| Some(player.id()) != viewer);
        for (player, figure) in others.filter(|(player, figure)| !figure.is_gone(player)) {
            figure.draw(sketch, player, &self.pose(player.id(), sketch.alpha));
            if let Some(charge) = player.rail().charge(sketch.world.level().tuning()) {
                draw::draw_rail(sketch, self.hand(sketch, player.id(), Side::Right), player.aim(), charge);
            }
        }
    }
}

impl Character {
    fn new(player: &Player, world: &World) -> Self {
        let animation = Animation::new(player, world);
        let poses = [animation.pose(player); 2];
        Self {
            animation,
            poses,
            trails: Side::BOTH.map(|_| Trail::new(TRAIL_TICKS)),
            in_sight: true,
            exposure: 1.0,
            trail_speed: player.speed(),
            // Nobody saw it die, so it has no body to drop.
            dead_for: if player.is_alive() { 0.0 } else { f64::INFINITY },
        }
    }

    /// Whether there is nothing of it to be seen.
    fn is_gone(&self, player: &Player) -> bool {
        !player.is_present() || self.dead_for > CORPSE_FADE[1]
    }

    fn update(&mut self, player: &Player, ragdoll: Option<Pose>, world: &World) {
        let pose = match ragdoll {
            Some(pose) => {
                self.animation.follow_ragdoll(&pose, player);
                pose
            }
            None if player.is_alive() => {
                self.animation.update(player, world);
                self.animation.pose(player)
            }
            None => self.poses[1],
        };
        self.poses = [self.poses[1], pose];
        self.dead_for = match player.is_present() {
            _ if player.is_alive() => 0.0,
            true => self.dead_for + DT,
            false => f64::INFINITY,
        };
        // From the body's own path, without the bounce of its stride.
        for (trail, side) in self.trails.iter_mut().zip(Side::BOTH) {
            trail.push(player.position() + self.animation.trail_offset(side));
        }
        self.exposure = damp_toward(self.exposure, f64::from(self.in_sight), 25.0, DT);
        self.trail_speed = damp_toward(self.trail_speed, if player.is_alive() { player.speed() } else { 0.0 }, 8.0, DT);
    }
}
