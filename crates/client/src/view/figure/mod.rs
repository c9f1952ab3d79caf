//! Players' bodies: posed to show what they are doing, and ragdolls when they are down.

mod stance;

use std::collections::VecDeque;

use nalgebra::Isometry3;
use systemflare_core::math::{Rotation, UP, direction, horizontal, progress};
use systemflare_core::{Aim, DT, PlayerId, Turn, Vec3, damp, damp_toward};
use systemflare_physics::Ragdolls;
use systemflare_physics::skeleton::{BONE_COUNT, BONES, HIP_HEIGHT, Pose, posed, turns_of};
use systemflare_scene::{Layer, Scene, Stroke, linear};
use systemflare_sim::{Event, Player, PlayerState, World};

use super::models::{AMBER, Model, PINK};
use super::{blend_poses, narrow, trail};

/// How fast limbs follow their stance, per second. Coming up from the floor is slower, and is only for show.
const LIMB_RATE: f64 = 20.0;
const STAND_UP_RATE: f64 = 9.0;
const TRAIL_TICKS: usize = 30;

struct Figure {
    facing: Turn,
    turns: [Rotation; BONE_COUNT],
    /// From the feet.
    hips: Vec3,
    stride: f64,
    /// Which way a hit has just rocked it.
    flinch: Vec3,
    /// From 1 down to 0 after a stun.
    rising: f64,
    /// On the tick before last, and on the last.
    poses: [Pose; 2],
    /// The chest on recent ticks, the newest first.
    path: VecDeque<Vec3>,
}

pub(super) struct Figures {
    figures: Vec<Figure>,
    ragdolls: Ragdolls,
}

impl Figures {
    pub(super) fn new(world: &World) -> Self {
        let figures = world.players().iter().map(|player| Figure::new(player, world)).collect();
        Self { figures, ragdolls: Ragdolls::new(world.level().solids(), world.level().tuning()) }
    }

    pub(super) fn observe(&mut self, world: &World) {
        let tuning = world.level().tuning();
        for event in world.events() {
            match *event {
                Event::Hit { victim, direction, .. } => self.figures[victim.index()].flinch = direction.into(),
                Event::Respawn { player } => self.figures[player.index()] = Figure::new(world.player(player), world),
                _ => {}
            }
        }
        for (player, figure) in world.players().iter().zip(&self.figures) {
            let id = player.id();
            if player.is_standing() {
                self.ragdolls.remove(id);
                continue;
            }
            if self.ragdolls.pose(id).is_none() {
                self.ragdolls.add(id, &figure.poses[1], player.velocity());
            }
            let effort = player.stabilisation(tuning).map_or(0.05, |steadied| 0.3 + 0.7 * steadied);
            self.ragdolls.lead(id, player.position() + UP * 0.45, player.velocity(), effort);
        }
        self.ragdolls.step(world.terrain());
        for (player, figure) in world.players().iter().zip(&mut self.figures) {
            figure.observe(player, self.ragdolls.pose(player.id()), world);
        }
    }

    /// Where each of a player's bones is.
    pub(super) fn pose(&self, player: PlayerId, blend: f64) -> Pose {
        let [from, to] = &self.figures[player.index()].poses;
        std::array::from_fn(|bone| blend_poses(&from[bone], &to[bone], blend))
    }

    /// Where a player's left or right hand is.
    pub(super) fn hand(&self, player: PlayerId, right: bool, blend: f64) -> Vec3 {
        let forearm = if right { 5 } else { 3 };
        (self.pose(player, blend)[forearm] * Isometry3::translation(0.0, BONES[forearm].length, 0.0)).translation.vector
    }

    pub(super) fn draw(&self, scene: &mut Scene, world: &World, viewer: Option<PlayerId>, blend: f64) {
        let speeds = world.level().tuning().speeds();
        for player in world.players().iter().filter(|player| Some(player.id()) != viewer) {
            let pose = self.pose(player.id(), blend);
            let lethal = player.is_standing() && player.speed() >= speeds.high;
            for (bone, place) in pose.iter().enumerate() {
                let mut instance = Model::of_bone(bone).at(Layer::Moving, place);
                instance.glow = match player.state() {
                    PlayerState::Dead => 0.0,
                    _ if lethal || player.is_protected() => 3.0,
                    _ => 1.0,
                };
                scene.instances.push(instance);
            }
            if let Some(charge) = player.rail().charge(world.level().tuning()) {
                let place = super::pose(
                    self.hand(player.id(), true, blend) + player.aim().look() * 0.8,
                    player.aim().rotation(),
                );
                let mut shard = Model::Shard.at(Layer::Moving, &place);
                shard.glow = 1.0 + 3.0 * charge as f32;
                scene.instances.push(shard);
            }
            if player.is_alive() {
                let behind = self.figures[player.id().index()].path.iter().copied().skip(3).step_by(3);
                let (color, radius) = if lethal { (linear(AMBER) * 3.0, 0.42) } else { (linear(PINK) * 1.8, 0.2) };
                let strength = (player.speed() / speeds.chained).min(1.0).powi(2) as f32;
                halo(scene, pose[0].translation.vector + UP * 0.2);
                trail(scene, &behind.collect::<Vec<_>>(), radius, color, strength);
            }
        }
    }
}

/// Far off, a figure is a few pixels, so it wears a glow that stays the same size on screen.
fn halo(scene: &mut Scene, center: Vec3) {
    let distance = (narrow(center) - scene.camera.position).norm();
    let strength = progress(distance.into(), 18.0, 55.0) as f32;
    let mut glow = Stroke::new(
        [center + UP * 0.4, center - UP * 0.4].map(narrow),
        0.35 + distance * 0.011,
        linear(PINK) * 1.9 * strength,
    );
    (glow.opacity, glow.softness) = (0.9 * strength, 0.75);
    scene.strokes.push(glow);
}

impl Figure {
    fn new(player: &Player, world: &World) -> Self {
        let facing = Turn::new(Aim::new(player.aim().yaw(), 0.0));
        let (turns, hips) = stance::of(player, facing.aim(), 0.0, world);
        let poses = [posed(player.position() + hips, &turns); 2];
        Self { facing, turns, hips, stride: 0.0, flinch: Vec3::zeros(), rising: 0.0, poses, path: VecDeque::new() }
    }

    fn observe(&mut self, player: &Player, ragdoll: Option<Pose>, world: &World) {
        let tuning = world.level().tuning();
        self.path.push_front(player.chest(tuning) - UP * 0.2);
        self.path.truncate(TRAIL_TICKS);
        if let Some(pose) = ragdoll {
            (self.turns, self.hips, self.rising) =
                (turns_of(&pose), pose[0].translation.vector - player.position(), 1.0);
            self.poses = [self.poses[1], pose];
            return;
        }

        // A slide goes feet first; otherwise the body faces where the player looks.
        let slide = direction(horizontal(player.velocity())).filter(|_| player.state() == PlayerState::Slide);
        let heading = slide.map_or(player.aim(), Aim::along).yaw();
        let facing = self.facing.follow(Aim::new(heading, 0.0), tuning.view.turn_time);
        self.stride += (player.speed() / tuning.speeds().base).sqrt() * 10.7 * DT;
        self.flinch = damp(self.flinch, 7.0, DT);
        self.rising = damp(self.rising, 4.0, DT);

        let (mut turns, hips) = stance::of(player, facing, self.stride, world);
        turns[0] = Rotation::from_scaled_axis(UP.cross(&self.flinch) * 0.9) * turns[0];
        let rate = LIMB_RATE + (STAND_UP_RATE - LIMB_RATE) * self.rising;
        for (turn, target) in self.turns.iter_mut().zip(turns) {
            *turn = target.try_slerp(turn, damp(1.0, rate, DT), 1e-9).unwrap_or(target);
        }
        self.hips = damp_toward(self.hips, hips, rate, DT).cap_magnitude(2.0 * HIP_HEIGHT);
        self.poses = [self.poses[1], posed(player.position() + self.hips, &self.turns)];
    }
}
