//! What a course adds to the picture: its gates, targets and launchers, and a ghost.

use systemflare_core::Vec3;
use systemflare_course::{CourseRun, Gate, GoalKind};
use systemflare_scene::Scene;

use super::View;
use super::palette::SignalColor;
use super::scene_builder::{SceneBuilder, StrokeStyle};
use super::shapes::spokes;

/// How many of the gates to come are shown, and how bright each is.
const GATES_AHEAD: [f64; 3] = [1.0, 0.4, 0.18];

/// The runs to show beside the player's.
#[derive(Default)]
pub struct Ghosts<'a> {
    /// The one to beat.
    pub present: Option<&'a systemflare_course::Ghost>,
    /// Their best under earlier rules.
    pub earlier: Option<&'a systemflare_course::Ghost>,
    /// How far into their runs they are.
    pub seconds: f64,
}

impl View {
    pub fn with_course(&self, scene: Scene, run: &CourseRun, ghosts: Ghosts, blend: f64) -> Scene {
        let mut sketch = SceneBuilder::new(scene, run.world(), blend, self.camera.viewer(), &self.palette);
        let mut brightness = GATES_AHEAD.into_iter();
        for (index, goal) in run.remaining_goals() {
            match goal.kind {
                GoalKind::Pass(gate) => {
                    let is_last = index + 1 == run.splits().len();
                    brightness.next().into_iter().for_each(|lit| sketch.gate(&gate, lit, is_last));
                }
                GoalKind::Smash(barrier) => sketch.target(run.world().level().barriers()[barrier.index()].center),
                _ => {}
            }
        }
        for (launcher, charge) in run.launchers() {
            sketch.launcher(launcher.position, charge);
        }
        for (ghost, ink) in [(ghosts.earlier, SignalColor::Dark), (ghosts.present, SignalColor::Go)] {
            if let Some(ghost) = ghost {
                sketch.ghost(ghost, ghosts.seconds, ink);
            }
        }
        sketch.finish()
    }
}

impl SceneBuilder<'_> {
    /// A ring with ticks that point in. The finish has a second ring, and one that asks for lethal speed is amber.
    fn gate(&mut self, gate: &Gate, lit: f64, is_last: bool) {
        let &Gate { center, axis, radius, min_speed: speed, .. } = gate;
        let ink = if speed >= self.world.level().tuning().speeds().high { SignalColor::Throw } else { SignalColor::Go };
        let (pen, width) = (StrokeStyle::solid(ink, 2.6).faded(lit), (self.pixel_size_at(center) * 3.0).max(0.3));
        let away = axis * self.offset_to(center).dot(&axis).signum();
        self.ring(
            center + away * 0.3,
            axis,
            radius,
            width * 1.9,
            StrokeStyle::solid(SignalColor::Dark, 1.0).faded(0.7 * lit),
        );
        self.ring(center, axis, radius, width, pen);
        // A white core tells it from the cyan trim of the road.
        self.ring(
            center - away * 0.3,
            axis,
            radius,
            width * 0.35,
            StrokeStyle::solid(SignalColor::White, 2.4).faded(lit),
        );
        if is_last {
            self.ring(center, axis, radius * 0.9, width, StrokeStyle::solid(SignalColor::White, 2.0).faded(lit));
        }
        if lit == 1.0 {
            for spoke in spokes(axis, 12, self.time() * 0.4) {
                self.line([center + spoke * radius * 0.97, center + spoke * radius * 0.8], [width * 1.5, 0.0], pen);
            }
        }
    }

    /// A bull's-eye that keeps its size on screen.
    fn target(&mut self, center: Vec3) {
        const IN_FRONT: f64 = 1.8;
        let toward = -self.offset_to(center) / self.distance(center).max(IN_FRONT);
        let (place, shown) = (center + toward * IN_FRONT, self.near_fade(center + toward * IN_FRONT));
        let (dot, axis) = (self.pixel_size_at(place), self.forward);
        let radius = (dot * 13.0).max(1.1) * (1.0 + 0.08 * (self.time() * 4.0).sin());
        for (pen, width) in
            [(StrokeStyle::solid(SignalColor::Dark, 1.0), 3.4), (StrokeStyle::solid(SignalColor::Throw, 2.6), 1.9)]
        {
            self.ring(place, axis, radius, dot * width, pen.faded(shown));
            self.disc(place, radius * 0.16 + dot * width, pen.faded(shown));
        }
    }

    /// A ring closes on its mouth as the throw comes.
    fn launcher(&mut self, mouth: Vec3, charge: f64) {
        let (axis, width) = (self.forward, self.pixel_size_at(mouth) * 2.0);
        self.disc(mouth, 0.5 + 0.7 * charge, StrokeStyle::glow(SignalColor::Throw, 0.6 + 3.0 * charge));
        self.ring(
            mouth,
            axis,
            0.8 + 3.0 * (1.0 - charge),
            width,
            StrokeStyle::solid(SignalColor::Throw, 2.4).faded(charge),
        );
    }
}
