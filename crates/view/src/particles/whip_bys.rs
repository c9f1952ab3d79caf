//! Streaks that whip past on the side where a wall, a prop or a player goes by close and fast.
//!
//! They move with the camera, just in front of it, since the thing itself is out of view by the time it is level.

use systemflare_analysis::near_misses::{NearMiss, NearMissSource, NearMisses};
use systemflare_core::math::{direction, reject, smoothstep};
use systemflare_core::{DT, PlayerId, Rng, RngStream, Seed, Vec3};
use systemflare_sim::World;

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// The streaks of one near miss.
const BURST: usize = 7;
/// The chance on each tick that a wall alongside gives a streak.
const WALL_CHANCE: f64 = 0.2;
/// The shortest and longest life of a streak, in seconds.
const LIFETIME: [f64; 2] = [0.16, 0.3];
/// How far a streak may be turned about its path from the side that it marks, in radians.
const SPREAD: f64 = 0.5;
/// The distance of a streak's path from the eye, in AU. It is less than a player's radius, so no wall hides it.
const OFFSET: f64 = 0.25;
/// The radius of the widest streak, in pixels.
const MAX_RADIUS: f64 = 8.0;
/// The cosines of the angles from the crosshair within which there are no streaks, and beyond which they are whole.
const CLEAR_MIDDLE: [f64; 2] = [0.96, 0.88];

#[derive(Debug, Clone, Copy)]
struct Streak {
    /// Unit vectors: from the eye to the nearest point of its path, and along that path.
    side: Vec3,
    heading: Vec3,
    color: SignalColor,
    /// From 0 to 1.
    strength: f64,
    age: f64,
    lifetime: f64,
}

pub(crate) struct WhipBys {
    near_misses: NearMisses,
    streaks: Vec<Streak>,
    rng: Rng,
}

impl WhipBys {
    pub(crate) fn new(seed: Seed) -> Self {
        Self { near_misses: NearMisses::default(), streaks: Vec::new(), rng: seed.stream(RngStream::Effects) }
    }

    pub(crate) fn update(&mut self, world: &World, viewer: Option<PlayerId>) {
        let Some(viewer) = viewer.filter(|&id| world.player(id).is_standing()) else { return self.streaks.clear() };
        self.streaks.retain_mut(|streak| {
            streak.age += DT;
            streak.age < streak.lifetime
        });
        if let Some(near_miss) = self.near_misses.observe(world, viewer) {
            self.emit(&near_miss, BURST, world, viewer);
        } else if let Some(wall) = self.near_misses.wall()
            && self.rng.chance(WALL_CHANCE)
        {
            self.emit(&NearMiss { strength: wall.strength * 0.5, ..wall }, 1, world, viewer);
        }
    }

    fn emit(&mut self, near_miss: &NearMiss, count: usize, world: &World, viewer: PlayerId) {
        let me = world.player(viewer);
        let Some(heading) = direction(near_miss.velocity) else { return };
        let offset = near_miss.position - me.body().eye(world.level().tuning());
        let Some(side) = direction(reject(offset, heading)) else { return };
        let color = match near_miss.source {
            NearMissSource::Terrain => SignalColor::White,
            NearMissSource::Prop(_) => SignalColor::Throw,
            NearMissSource::Player(id) if world.player(id).is_enemy_of(me) => SignalColor::Enemy,
            NearMissSource::Player(_) => SignalColor::Go,
        };
        for index in 0..count {
            // One in each equal part of the spread, so that they do not clump.
            let fraction = (index as f64 + self.rng.range(0.0, 1.0)) / count as f64;
            let (sin, cos) = ((fraction * 2.0 - 1.0) * SPREAD).sin_cos();
            self.streaks.push(Streak {
                side: side * cos + heading.cross(&side) * sin,
                heading,
                color: if index % 2 == 1 { color } else { SignalColor::White },
                strength: near_miss.strength.sqrt() * self.rng.range(0.5, 1.0),
                age: 0.0,
                lifetime: self.rng.range(LIFETIME[0], LIFETIME[1]),
            });
        }
    }

    /// `comfort` is the setting that scales them, from 0 to 1.
    pub(crate) fn draw(&self, builder: &mut SceneBuilder, comfort: f64) {
        for streak in &self.streaks {
            streak.draw(builder, comfort);
        }
    }
}

impl Streak {
    fn draw(&self, builder: &mut SceneBuilder, comfort: f64) {
        let progress = ((self.age - builder.seconds_behind_tick()) / self.lifetime).max(0.0);
        // The run is shifted to the part of the path that is in front of the camera.
        let middle = self.heading.dot(&builder.forward) * 1.2 + (progress - 0.5) * 1.5;
        let offsets = [-0.7, 0.3, 0.75].map(|along| (self.side + self.heading * (middle + along)) * OFFSET);
        let nearest = offsets.iter().map(|offset| offset.normalize().dot(&builder.forward)).fold(-1.0, f64::max);
        let clearance = smoothstep(nearest, CLEAR_MIDDLE[0], CLEAR_MIDDLE[1]);
        let [tail, widest, head] = offsets.map(|offset| builder.camera.translation.vector + offset);
        let pixels = MAX_RADIUS * self.strength * comfort * clearance * smoothstep(progress, 1.0, 0.6);
        let radius = builder.pixel_size_at(widest) * pixels;
        // It shows the streak against a white floor or wall.
        let shadow = StrokeStyle::haze(SignalColor::Dark, 1.0, 0.8).faded(0.4);
        for (style, radius) in [(shadow, radius * 2.2), (StrokeStyle::haze(self.color, 1.8, 0.45), radius * 1.2)] {
            for end in [tail, head] {
                builder.line([widest, end], [radius, 0.0], style);
            }
        }
    }
}
