//! Draws a course's gates, targets, launchers and ghosts.

use systemflare_core::Vec3;
use systemflare_course::{CourseRun, Gate, Ghost, GoalKind};
use systemflare_settings::Accent;

use crate::character::ghost;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::shapes::spokes;

/// The opacity of each of the next gates. Later ones are not drawn.
const GATE_OPACITIES: [f64; 3] = [1.0, 0.4, 0.18];
/// How far a target is drawn toward the camera from the centre of its barrier or dummy, in AU.
const TARGET_OFFSET: f64 = 1.8;

/// The recorded runs to draw beside the player's.
#[derive(Default)]
pub struct Ghosts<'a> {
    /// The run to beat under the present rules.
    pub present: Option<&'a Ghost>,
    /// The player's best under earlier rules, which is drawn dark.
    pub earlier: Option<&'a Ghost>,
    /// Another person's run, from a file.
    pub opponent: Option<&'a Ghost>,
    /// The playback position of all three.
    pub seconds: f64,
    pub rivals: Vec<RivalGhost<'a>>,
}

/// Another local player's run, as it is being made.
pub struct RivalGhost<'a> {
    pub ghost: &'a Ghost,
    pub seconds: f64,
    pub accent: Accent,
}

pub(crate) fn draw(builder: &mut SceneBuilder, run: &CourseRun, ghosts: Ghosts) {
    let mut gate_opacities = GATE_OPACITIES.into_iter();
    for (index, goal) in run.remaining_goals() {
        match goal.kind {
            GoalKind::Pass(gate) => {
                if let Some(opacity) = gate_opacities.next() {
                    let is_finish = index + 1 == run.splits().len();
                    draw_gate(builder, &gate, opacity, is_finish);
                }
            }
            GoalKind::Smash(barrier) => {
                draw_target(builder, run.world().level().barriers()[barrier.index()].center, TargetMark::Barrier)
            }
            GoalKind::Dummy(dummy) => {
                if let Some(chest) = dummy.chest(run.world()) {
                    draw_target(
                        builder,
                        chest,
                        if dummy.is_armored { TargetMark::ArmoredDummy } else { TargetMark::Dummy },
                    );
                }
            }
            GoalKind::Do(..) => {}
        }
    }
    for (launcher, charge) in run.launchers() {
        draw_launcher(builder, launcher.position, charge);
    }
    let Ghosts { earlier, present, opponent, .. } = ghosts;
    for (recording, color) in [(earlier, SignalColor::Dark), (present, SignalColor::Go), (opponent, SignalColor::Enemy)]
    {
        if let Some(recording) = recording {
            ghost::draw(builder, recording, ghosts.seconds, color);
        }
    }
    for rival in ghosts.rivals {
        ghost::draw(builder, rival.ghost, rival.seconds, SignalColor::Accent(rival.accent));
    }
}

/// A ring, which is amber if it needs lethal speed. The next gate also has inward ticks, and the finish a second ring.
fn draw_gate(builder: &mut SceneBuilder, gate: &Gate, opacity: f64, is_finish: bool) {
    let &Gate { center, axis, radius, min_speed, .. } = gate;
    let color = if min_speed >= builder.tuning().speeds().high { SignalColor::Throw } else { SignalColor::Go };
    let style = StrokeStyle::solid(color, 2.6).faded(opacity);
    let white = |brightness| StrokeStyle::solid(SignalColor::White, brightness).faded(opacity);
    let width = (builder.pixel_size_at(center) * 3.0).max(0.3);
    let away = axis * builder.offset_to(center).dot(&axis).signum();

    builder.ring(center + away * 0.3, axis, radius, width * 1.9, StrokeStyle::OUTLINE.faded(0.7 * opacity));
    builder.ring(center, axis, radius, width, style);
    // The white centre line sets it apart from the road's cyan trim.
    builder.ring(center - away * 0.3, axis, radius, width * 0.35, white(2.4));
    if is_finish {
        builder.ring(center, axis, radius * 0.9, width, white(2.0));
    }
    if opacity == GATE_OPACITIES[0] {
        for spoke in spokes(axis, 12, builder.time() * 0.4) {
            builder.line([center + spoke * radius * 0.97, center + spoke * radius * 0.8], [width * 1.5, 0.0], style);
        }
    }
}

#[derive(Clone, Copy)]
enum TargetMark {
    Barrier,
    /// It has no spot in the middle, which would hide the dummy.
    Dummy,
    ArmoredDummy,
}

/// A pulsing bull's-eye with a minimum size on screen.
fn draw_target(builder: &mut SceneBuilder, target: Vec3, mark: TargetMark) {
    let to_camera = -builder.offset_to(target) / builder.distance(target).max(TARGET_OFFSET);
    let center = target + to_camera * TARGET_OFFSET;
    let (pixel, opacity) = (builder.pixel_size_at(center), builder.near_fade(center));
    let radius = (pixel * 13.0).max(1.1) * (1.0 + 0.08 * (builder.time() * 4.0).sin());
    for (style, width) in [(StrokeStyle::OUTLINE, 3.4), (StrokeStyle::solid(SignalColor::Throw, 2.6), 1.9)] {
        builder.ring(center, builder.forward, radius, pixel * width, style.faded(opacity));
        match mark {
            TargetMark::Barrier => builder.disc(center, radius * 0.16 + pixel * width, style.faded(opacity)),
            TargetMark::Dummy => {}
            TargetMark::ArmoredDummy => {
                builder.ring(center, builder.forward, radius * 1.4, pixel * width, style.faded(opacity))
            }
        }
    }
}

/// A glow, and a ring that shrinks onto it as the launcher charges.
fn draw_launcher(builder: &mut SceneBuilder, center: Vec3, charge: f64) {
    builder.disc(center, 0.5 + 0.7 * charge, StrokeStyle::glow(SignalColor::Throw, 0.6 + 3.0 * charge));
    let style = StrokeStyle::solid(SignalColor::Throw, 2.4).faded(charge);
    builder.ring(center, builder.forward, 0.8 + 3.0 * (1.0 - charge), builder.pixel_size_at(center) * 2.0, style);
}
