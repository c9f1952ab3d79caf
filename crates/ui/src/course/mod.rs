//! Time trials, lessons and the practice range on the screen.

mod clock;
mod pointers;
mod prompt;
mod range;

use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use systemflare_core::{TICK_RATE, Ticks};
use systemflare_course::{CourseKind, CourseRecord, CourseRun, Medal};
use systemflare_input::{DeviceKind, InputAction};

use crate::Hud;
use crate::theme::{CORAL, FAINT, INK, PANEL, WHITE, display, key_cap, slanted_rect};

/// A run, and what it is measured against.
#[derive(Clone, Copy)]
pub struct CourseHud<'a> {
    /// The run.
    pub run: &'a CourseRun,
    /// The player's best before it.
    pub best: Option<&'a CourseRecord>,
    /// Their best under earlier rules, which is shown and not compared.
    pub legacy_best: Option<&'a CourseRecord>,
    /// The course's number among those of its kind, from 1, and how many of them there are.
    pub ordinal: [usize; 2],
}

impl<'a> CourseHud<'a> {
    /// `place` is the course's number among those of its kind, and how many of them there are.
    pub fn new(run: &'a CourseRun, best: Option<&'a CourseRecord>, place: [usize; 2]) -> Self {
        Self { run, best, legacy_best: None, ordinal: place }
    }

    pub(crate) fn paint(&self, painter: &Painter, hud: &Hud, device: DeviceKind) {
        pointers::paint(painter, self.run, hud, device);
        match self.run.course().kind {
            CourseKind::Trial => clock::paint(painter, self, hud),
            CourseKind::Practice => range::paint_hit_log(painter, self.run, hud),
            _ => {}
        }
        prompt::paint(painter, self, hud, device);
        range::paint_damage_number(painter, self.run, hud);

        let row = Rect::from_min_size(painter.clip_rect().left_top() + vec2(28.0, 28.0), vec2(124.0, 23.0));
        painter.add(slanted_rect(row, PANEL));
        key_cap(
            painter,
            row.with_max_x(row.left() + 52.0),
            &crate::legend::action_label(InputAction::Restart, hud.settings, device),
        );
        painter.text(row.left_center() + vec2(62.0, 0.0), Align2::LEFT_CENTER, "RETRY", display(14.0), WHITE);
    }

    /// The kind of course, and which.
    pub(crate) fn title(&self) -> String {
        let (course, [number, count]) = (self.run.course(), self.ordinal);
        let name = short_name(course.name());
        match course.kind {
            CourseKind::Trial => format!("TIME TRIAL  ·  {name}"),
            CourseKind::Lesson => format!("LESSON {number} OF {count}  ·  {name}"),
            _ => name,
        }
    }
}

pub(crate) fn short_name(name: &str) -> String {
    name.to_uppercase().chars().take(20).collect()
}

/// As a stopwatch shows it. Hundredths are rounded down.
pub(crate) fn stopwatch(Ticks(ticks): Ticks) -> String {
    let hundredths = u64::from(ticks) * 100 / u64::from(TICK_RATE);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// How `time` stands to `best`. The sign says it as well as the colour.
pub(crate) fn time_delta(time: Ticks, best: Ticks, hud: &Hud) -> (String, Color32) {
    let seconds = Ticks(time.0.abs_diff(best.0)).seconds();
    if time <= best { (format!("–{seconds:.2}"), hud.palette().go) } else { (format!("+{seconds:.2}"), CORAL) }
}

pub(crate) fn medal_style(medal: Medal) -> (&'static str, Color32) {
    match medal {
        Medal::Bronze => ("BRONZE", Color32::from_rgb(0xD0, 0x84, 0x52)),
        Medal::Silver => ("SILVER", Color32::from_rgb(0xD2, 0xDA, 0xEC)),
        Medal::Gold => ("GOLD", Color32::from_rgb(0xFF, 0xD0, 0x48)),
        Medal::Flare => ("FLARE", Color32::from_rgb(0xFF, 0x74, 0x50)),
    }
}

/// A disc with a bar for each rank, or a sun for the best, so that no colour need be told from another.
pub(crate) fn paint_medal(painter: &Painter, center: Pos2, radius: f32, medal: Option<Medal>) {
    let Some(medal) = medal else {
        painter.circle_stroke(center, radius * 0.75, Stroke::new(1.5, FAINT));
        return;
    };
    let color = medal_style(medal).1;
    if medal == Medal::Flare {
        for tongue in 0..10 {
            let corner =
                |turn: f32, reach: f32| center + Vec2::angled(TAU * tongue as f32 / 10.0 + turn) * radius * reach;
            let corners = vec![corner(-0.35, 0.7), corner(0.35, 1.3), corner(0.35, 0.7)];
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        }
        painter.circle(center, radius * 0.62, medal_style(Medal::Gold).1, Stroke::new(radius * 0.14, INK));
        return;
    }
    painter.circle(center, radius, color, Stroke::new(radius * 0.12, INK));
    let bars = medal as usize + 1;
    for bar in 0..bars {
        let offset = vec2((bar as f32 - (bars - 1) as f32 / 2.0) * radius * 0.4, 0.0);
        painter.add(slanted_rect(Rect::from_center_size(center + offset, vec2(radius * 0.22, radius * 0.95)), INK));
    }
}
