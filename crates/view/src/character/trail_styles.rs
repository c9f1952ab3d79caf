//! The trails that players earn. Each keeps the two streaks in their side's colour and width, and only bends them or
//! adds thinner marks in their accent.

use std::f64::consts::PI;

use systemflare_core::math::{UP, horizontal, smoothstep, with_length};
use systemflare_core::{TrailStyle, Vec3};
use systemflare_settings::Accent;

use super::TRAIL_TICKS;
use crate::bones::Side;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::trail::{self, Trail};

/// The ticks between two marks.
const MARK_TICKS: usize = 4;
/// The radians that a helix turns in a tick.
const HELIX_RATE: f64 = 0.3;

/// One player's pair of trails, as one viewer sees it.
pub(crate) struct StyledTrail<'a> {
    pub(crate) trails: &'a [Trail; 2],
    pub(crate) style: TrailStyle,
    pub(crate) side_color: SignalColor,
    pub(crate) accent: Accent,
    /// Each streak's radius at its head.
    pub(crate) radii: [f64; 2],
    /// Scales the bends and the marks. At 0 the trail is the plain one.
    pub(crate) size: f64,
    /// The interpolation factor between the trails' last two points.
    pub(crate) alpha: f64,
}

/// A place on the path. It stays still in the world while it ages, so that marks do not crawl.
#[derive(Clone, Copy)]
struct Knot {
    /// The number of the tick that made it.
    tick: usize,
    /// From 0 at the player to 1 where the trail ends.
    age: f64,
    points: [Vec3; 2],
    /// Unit vectors: level and to the player's right, and back along the path.
    across: Vec3,
    backward: Vec3,
}

impl StyledTrail<'_> {
    pub(crate) fn draw(&self, builder: &mut SceneBuilder) {
        let knots = self.knots(if self.style == TrailStyle::Helix { MARK_TICKS / 2 } else { MARK_TICKS });
        for side in Side::BOTH {
            let style = trail::streak_style(self.side_color);
            self.draw_streak(builder, &knots, self.radii[side as usize], style, |knot| self.point(knot, side));
        }
        if self.style == TrailStyle::Helix {
            let middle = |knot: &Knot| knot.points[0].lerp(&knot.points[1], 0.5);
            self.draw_streak(builder, &knots, self.radii[1] * 0.8, self.mark_style(0), middle);
        }
        for knot in knots.iter().skip(1) {
            self.draw_marks(builder, knot);
        }
    }

    /// The head, and then a knot for every `step` ticks.
    fn knots(&self, step: usize) -> Vec<Knot> {
        let [left, right] = self.trails;
        let knot = |index: usize, between: f64| {
            let at = |trail: &Trail| Some(trail.point(index)?.lerp(&trail.point(index - 1)?, between));
            let points = [at(left)?, at(right)?];
            Some(Knot {
                tick: left.tick_of(index),
                age: (((index - 1) as f64 + self.alpha - between) / (TRAIL_TICKS - step) as f64).min(1.0),
                points,
                across: with_length(horizontal(points[1] - points[0]), 1.0),
                backward: with_length(left.point(index)? - left.point(index - 1)?, 1.0),
            })
        };
        let fixed = (1..=TRAIL_TICKS).filter(|&index| left.tick_of(index).is_multiple_of(step));
        knot(1, self.alpha).into_iter().chain(fixed.map_while(|index| knot(index, 0.0))).collect()
    }

    /// Where one streak passes a knot. It leaves the shoulder straight, and then opens into its shape.
    fn point(&self, knot: &Knot, side: Side) -> Vec3 {
        let (own, opened) = (knot.points[side as usize], smoothstep(knot.age, 0.0, 0.2));
        let offset = match self.style {
            TrailStyle::Ribbon | TrailStyle::Beads | TrailStyle::Wings => Vec3::zeros(),
            TrailStyle::Ladder => UP * 0.3 * side.sign(),
            TrailStyle::Helix => {
                let (sin, cos) = (knot.tick as f64 * HELIX_RATE).sin_cos();
                let to_middle = (knot.points[0].lerp(&knot.points[1], 0.5) - own) / self.size.max(1.0);
                to_middle + (UP * sin + knot.across * cos) * 0.45 * side.sign()
            }
            TrailStyle::Bolt => {
                let zigzag = if (knot.tick / MARK_TICKS).is_multiple_of(2) { 1.0 } else { -1.0 };
                (UP + knot.across * side.sign() * 0.7) * zigzag * (0.14 + 0.3 * noise(knot.tick + side as usize))
            }
        };
        own + offset * opened * self.size
    }

    fn draw_streak(
        &self,
        builder: &mut SceneBuilder,
        knots: &[Knot],
        radius: f64,
        style: StrokeStyle,
        point: impl Fn(&Knot) -> Vec3,
    ) {
        for pair in knots.windows(2) {
            let ends = [point(&pair[0]), point(&pair[1])];
            let widths = [0, 1].map(|end| trail::width(builder, ends[end], radius) * (1.0 - pair[end].age));
            if ends[0] != ends[1] {
                builder.line(ends, widths, style);
            }
        }
    }

    fn draw_marks(&self, builder: &mut SceneBuilder, knot: &Knot) {
        let points = Side::BOTH.map(|side| self.point(knot, side));
        // Marks grow in, so that none pops. They follow the second streak, which thins out with distance.
        let swell = smoothstep(knot.age, 0.0, 0.12) * (1.0 - knot.age);
        let (width, turn) = (trail::width(builder, points[0], self.radii[1]) * swell, knot.tick / MARK_TICKS);
        for (side, point) in Side::BOTH.into_iter().zip(points) {
            let outward = knot.across * side.sign();
            match self.style {
                TrailStyle::Ribbon | TrailStyle::Helix => {}
                TrailStyle::Beads if turn % 2 == side as usize => {
                    builder.disc(point, width * 4.2, trail::streak_style(self.side_color));
                    // A little nearer, so that it is in front of its rim.
                    let nearer = point - with_length(builder.offset_to(point), width * 4.5);
                    builder.disc(nearer, width * 2.9, self.mark_style(turn));
                }
                TrailStyle::Ladder if side == Side::Left => builder.line(points, [width; 2], self.mark_style(turn)),
                TrailStyle::Bolt if turn % 2 == side as usize => {
                    let away = point - knot.points[side as usize];
                    let fork = point + (away * 1.3 + knot.backward * 0.7 * self.size) * swell;
                    builder.line([point, fork], [width * 1.2, 0.0], self.mark_style(turn / 2));
                }
                TrailStyle::Wings => {
                    let length = self.size * (PI * knot.age.sqrt()).sin();
                    let tip = point + (outward * 0.75 + UP * 0.7 + knot.backward * 0.9) * length;
                    let middle = point.lerp(&tip, 0.55) + UP * 0.08 * length;
                    builder.line([point, middle], [width * 0.6, width * 1.6], trail::streak_style(self.side_color));
                    builder.line([middle, tip], [width * 1.6, 0.0], self.mark_style(turn));
                }
                TrailStyle::Beads | TrailStyle::Ladder | TrailStyle::Bolt => {}
            }
        }
    }

    /// The marks of a two-tone accent take its colours in turn. They are dimmer than the streaks.
    fn mark_style(&self, turn: usize) -> StrokeStyle {
        StrokeStyle::solid(SignalColor::Accent(self.accent.tones()[turn % 2]), 1.6)
    }
}

/// From 0 to 1, and always the same for the same `tick`.
fn noise(tick: usize) -> f64 {
    f64::from((tick as u32).wrapping_mul(0x9E37_79B1) >> 24) / 255.0
}
