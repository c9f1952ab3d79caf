//! Draws what moves on a launch pad: arrows that leave its plate, and the arc of the flight that it gives.

use systemflare_arena::{Pad, Push};
use systemflare_core::math::{UP, direction, horizontal, inverse_lerp, reject};
use systemflare_core::{Tuning, Vec3};
use systemflare_physics::Terrain;

use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::stroke_budget::{StrokeBudget, Thickness};

/// Only this many, the nearest, are animated.
const MAX_ANIMATED: usize = 32;
/// In AU: where the animation starts to fade, and where it is gone.
const FADE_DISTANCES: [f64; 2] = [110.0, 170.0];
/// The seconds of flight from one dash of an arc to the next, unless that would make more than `MAX_DASHES`.
const DASH_INTERVAL: f64 = 0.11;
const MAX_DASHES: f64 = 28.0;
/// A pad that is higher than this, in AU, is drawn as a wind that fills its box.
const TALL: f64 = 2.5;
const GLOW: StrokeStyle = StrokeStyle::solid(SignalColor::Go, 2.4);

/// The floor under a pad.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Plate {
    pub(crate) center: Vec3,
    pub(crate) normal: Vec3,
    /// From the centre to the right edge, and to the front one.
    pub(crate) halves: [Vec3; 2],
}

impl Plate {
    /// `None` for a pad in mid-air.
    pub(crate) fn of(pad: &Pad, terrain: &Terrain) -> Option<Self> {
        let (frame, size) = (pad.volume.frame, pad.volume.size);
        let floor = terrain.raycast(frame.center + UP * (size.y / 2.0 + 0.1), -UP, size.y + 0.6)?;
        let normal = Some(floor.normal).filter(|normal| floor.distance > 0.0 && normal.y > 0.5)?;
        let on_slope = |half: Vec3| half - UP * (half.dot(&normal) / normal.y);
        let halves = [frame.right * size.x / 2.0, frame.forward * size.z / 2.0].map(on_slope);
        Some(Self { center: floor.point, normal, halves })
    }
}

pub(crate) fn draw(builder: &mut SceneBuilder, budget: &mut StrokeBudget) {
    let level = builder.world.level();
    for (pad, distance) in builder.nearest(&level.arena().pads, |pad| &pad.volume, MAX_ANIMATED) {
        let strength = inverse_lerp(distance, FADE_DISTANCES[1], FADE_DISTANCES[0]);
        if strength == 0.0 {
            break;
        }
        let plate = Plate::of(pad, level.terrain());
        let start = plate.map_or(pad.volume.frame.center, |plate| plate.center);
        let velocity = pad.velocity_from(start, level.tuning());
        let Some(heading) = direction(velocity) else { continue };
        let mut pen = Pen { builder, budget, strength };
        if let Some(plate) = plate {
            pen.draw_arrows(&plate, heading);
        }
        if plate.is_none() || pad.volume.size.y > TALL {
            pen.draw_wind(pad, heading);
        }
        if let Some(plate) = plate.filter(|_| heading.y > 0.05) {
            pen.draw_pulses(&plate, heading);
        }
        if heading.y > 0.05 || matches!(pad.push, Push::Target { .. }) {
            pen.draw_arc(pad, start, velocity);
        }
    }
}

/// The seconds of flight that the arc shows: all the way to a target, and otherwise a little past the top.
fn arc_seconds(pad: &Pad, start: Vec3, velocity: Vec3, tuning: &Tuning) -> f64 {
    let gravity = tuning.scale(tuning.gravity).max(1e-6);
    let seconds = match pad.push {
        Push::Target { point, .. } => {
            (velocity.y + (velocity.y * velocity.y + 2.0 * gravity * (start.y - point.y)).max(0.0).sqrt()) / gravity
        }
        Push::Velocity(_) if direction(horizontal(velocity)).is_none() => velocity.y / gravity,
        Push::Velocity(_) => 1.4 * velocity.y / gravity,
    };
    seconds.min(10.0)
}

struct Pen<'a, 'b> {
    builder: &'a mut SceneBuilder<'b>,
    budget: &'a mut StrokeBudget,
    /// It scales every width, so that a pad fades out with distance.
    strength: f64,
}

impl Pen<'_, '_> {
    fn line(&mut self, ends: [Vec3; 2], radius: f64, width: f64) {
        let width = width * self.strength;
        self.budget.draw(self.builder, ends, Thickness { radius: radius * width, min_pixels: 0.9 * width }, GLOW);
    }

    /// The phases, from 0 to 1, of `count` evenly spaced things that each take `seconds` to go by.
    fn phases(&self, count: u32, seconds: f64) -> impl Iterator<Item = f64> + use<> {
        let offset = self.builder.time() / seconds;
        (0..count).map(move |index| (f64::from(index) / f64::from(count) + offset).rem_euclid(1.0))
    }

    /// Chevrons that cross the plate the way that it throws. A pad that throws straight up has none.
    fn draw_arrows(&mut self, plate: &Plate, heading: Vec3) {
        let Some(along) = direction(horizontal(heading)).and_then(|level| direction(reject(level, plate.normal)))
        else {
            return;
        };
        let across = along.cross(&plate.normal);
        // How far the plate's edge is from its centre, along an axis.
        let reach = |axis: Vec3| {
            1.0 / plate.halves.iter().map(|half| half.dot(&axis).abs() / half.norm_squared()).fold(1e-9, f64::max)
        };
        let (length, width) = (reach(along) * 0.8, reach(across) * 0.5);
        let sweep = (width * 0.7).min(length * 0.5);
        let count = (length / sweep).clamp(3.0, 12.0) as u32;
        for phase in self.phases(count, f64::from(count) * 0.25) {
            let tip = plate.center + plate.normal * 0.15 + along * (sweep - length + (2.0 * length - sweep) * phase);
            let taper = inverse_lerp(phase.min(1.0 - phase), 0.0, 0.15);
            for side in [-width, width] {
                self.line([tip, tip - along * sweep + across * side], 0.035, taper);
            }
        }
    }

    /// Copies of the plate's outline that leave it, and close in on the start of the flight.
    fn draw_pulses(&mut self, plate: &Plate, heading: Vec3) {
        for phase in self.phases(3, 1.1) {
            let center = plate.center + plate.normal * 0.15 + heading * (3.2 * phase * phase + 0.6 * phase);
            let [right, front] = plate.halves.map(|half| half * (0.9 - 0.55 * phase));
            let corners = [right + front, front - right, -right - front, right - front].map(|corner| center + corner);
            let width = inverse_lerp(phase, 0.0, 0.1) * (1.0 - phase) * self.builder.near_fade(center);
            for edge in 0..4 {
                self.line([corners[edge], corners[(edge + 1) % 4]], 0.045, width);
            }
        }
    }

    /// Streaks that blow through the whole box.
    fn draw_wind(&mut self, pad: &Pad, heading: Vec3) {
        /// The steps of the R3 sequence, which spreads any number of points evenly.
        const STEPS: Vec3 = Vec3::new(0.819_173, 0.671_044, 0.549_7);
        let (frame, size) = (pad.volume.frame, pad.volume.size);
        let flow = frame.to_local(heading).component_div(&size);
        let length = (0.2 / flow.amax()).min(2.5);
        for index in 0..(size.sum() * 2.0).clamp(16.0, 64.0) as u32 {
            let unit = (STEPS * f64::from(index) + flow * 12.0 * self.builder.time()).map(|part| part.rem_euclid(1.0));
            let center = frame.center + frame.to_world(unit.add_scalar(-0.5).component_mul(&size));
            let at_edge = unit[flow.iamax()].min(1.0 - unit[flow.iamax()]);
            let width = inverse_lerp(at_edge, 0.0, 0.15) * self.builder.near_fade(center);
            self.line([-0.5, 0.5].map(|end| center + heading * length * end), 0.035, width);
        }
    }

    /// Dashes that fly the flight, and a ring on its target.
    fn draw_arc(&mut self, pad: &Pad, start: Vec3, velocity: Vec3) {
        let tuning = self.builder.tuning();
        let (seconds, gravity) = (arc_seconds(pad, start, velocity, tuning), tuning.scale(tuning.gravity));
        let at = |time: f64| start + velocity * time + UP * (0.15 - gravity * time * time / 2.0);
        let count = (seconds / DASH_INTERVAL).clamp(1.0, MAX_DASHES) as u32;
        let dash = 0.3 * seconds / f64::from(count);
        for phase in self.phases(count, seconds.max(0.1) * 3.0) {
            let [tail, head] = [0.0, dash].map(|lead| at(phase * (seconds - dash) + lead));
            let fade = match pad.push {
                Push::Target { .. } => 1.0 - 0.4 * phase,
                Push::Velocity(_) => inverse_lerp(phase, 1.0, 0.4),
            };
            let width = fade * inverse_lerp(self.builder.distance(head), 2.5, 6.0);
            let outline = Thickness { radius: 0.1 * width * self.strength, min_pixels: 1.7 * width * self.strength };
            self.budget.draw(self.builder, [tail, head], outline, StrokeStyle::OUTLINE.faded(0.6));
            self.line([tail, head], 0.06, width);
        }
        if let Push::Target { .. } = pad.push {
            let end = at(seconds);
            let width = self.builder.pixel_size_at(end).max(0.05) * self.strength;
            self.builder.ring(end, UP, 1.2, width, GLOW);
        }
    }
}
