//! The HUD of time trials, lessons and the practice range, which replaces the match clock and the kill feed.

mod guidance;
mod hint;
mod hits;
mod practice;
mod prompt;
mod prompt_text;
mod timer;
mod timing_cue;

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_core::Ticks;
use systemflare_course::{CourseKind, CourseRecord, CourseRun};
use systemflare_input::{DeviceKind, InputAction};

use super::compact::full_or_compact;
use super::split::HINTS_CORNER;
use super::{Hud, damage_numbers, kill_banner};
use crate::format::level_title;
use crate::theme::{CORAL, PANEL, WHITE, display_font};
use crate::widgets::{action_label, key_cap, slanted_rect};

/// A run, and the records that it is measured against.
#[derive(Clone, Copy)]
pub struct CourseHud<'a> {
    pub run: &'a CourseRun,
    /// The player's best before this run.
    pub best: Option<&'a CourseRecord>,
    /// Their best under an earlier version of the rules, which is shown but not compared.
    pub legacy_best: Option<&'a CourseRecord>,
    /// Another person's run that is being raced, with their name.
    pub opponent: Option<(&'a str, &'a CourseRecord)>,
    /// The course's number among those of its kind, from 1, and how many there are. Only the lessons before the first
    /// fight are counted.
    pub ordinal: [usize; 2],
}

impl CourseHud<'_> {
    pub(super) fn draw(&self, painter: &Painter, hud: &Hud, device: DeviceKind) {
        if hud.spectator.is_some() {
            return timer::draw(painter, self, hud);
        }
        guidance::draw(painter, self.run, hud, device);
        match self.run.course().kind {
            CourseKind::Trial => timer::draw(painter, self, hud),
            CourseKind::Practice => hits::draw_hit_log(painter, self.run, hud),
            CourseKind::Lesson => timing_cue::draw(painter, self.run, hud, device),
        }
        match self.run.hint() {
            Some(hint) => hint::draw(painter, hint, self.run, hud, device),
            None => prompt::draw(painter, self, hud, device),
        }
        if !self.run.course().has_rival() {
            hits::draw_damage_number(painter, self.run, hud);
        } else if !self.run.is_finished() {
            damage_numbers::draw(painter, hud);
            kill_banner::draw(painter, hud);
        }
        draw_retry_prompt(painter, hud, device);
    }

    /// The run that splits are compared with, and whose it is.
    pub(crate) fn reference(&self) -> Option<(&str, &CourseRecord)> {
        match self.run.practice() {
            Some(_) => Some(("the pacemaker", self.run.course().reference_run()?)),
            None => self.opponent.or(self.best.map(|best| ("your best", best))),
        }
    }

    /// A time on the run's clock, as the player sees it. Practice counts from its checkpoint.
    pub(crate) fn since_start(&self, time: Ticks) -> Ticks {
        Ticks(time.0.saturating_sub(self.run.practice().map_or(0, |practice| practice.start.0)))
    }

    pub(crate) fn shown_time(&self) -> Ticks {
        self.since_start(self.run.clock().unwrap_or_default())
    }

    pub(super) fn title(&self) -> String {
        let (course, [number, count]) = (self.run.course(), self.ordinal);
        let name = level_title(course.name());
        match course.kind {
            CourseKind::Trial if self.run.practice().is_some() => format!("PRACTICE  ·  {name}"),
            CourseKind::Trial => format!("TIME TRIAL  ·  {name}"),
            CourseKind::Lesson if number <= count => format!("LESSON {number} OF {count}  ·  {name}"),
            CourseKind::Lesson if !course.has_rival() => format!("LESSON  ·  {name}"),
            CourseKind::Lesson | CourseKind::Practice => name,
        }
    }
}

/// The signed difference from `best` in seconds, and its colour.
pub(crate) fn time_delta(time: Ticks, best: Ticks, hud: &Hud) -> (String, Color32) {
    let seconds = Ticks(time.0.abs_diff(best.0)).seconds();
    if time <= best { (format!("–{seconds:.2}"), hud.palette().go) } else { (format!("+{seconds:.2}"), CORAL) }
}

fn draw_retry_prompt(painter: &Painter, hud: &Hud, device: DeviceKind) {
    let row = Rect::from_min_size(full_or_compact(painter, pos2(28.0, 28.0), HINTS_CORNER), vec2(124.0, 23.0));
    painter.add(slanted_rect(row, PANEL));
    key_cap(painter, row.with_max_x(row.left() + 52.0), &action_label(InputAction::Restart, hud.settings, device));
    painter.text(row.left_center() + vec2(62.0, 0.0), Align2::LEFT_CENTER, "RETRY", display_font(14.0), WHITE);
}
