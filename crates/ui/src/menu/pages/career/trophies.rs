//! Under the main menu's goal: a strip each for stars, medals and lessons, once the player has one of that kind.

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_career::{League, Rung, StarTable};
use systemflare_course::{CourseKind, Medal};

use super::super::prelude::*;
use super::next_reward;
use crate::theme::{AMBER, CYAN, FAINT, MUTED, TRACK, WHITE, body_font, display_font};
use crate::widgets::{draw_medal, draw_star, slanted_rect, truncated_text};

/// The height of a strip's rule and heading.
const HEADING_HEIGHT: f32 = 32.0;
const STARS_HEIGHT: f32 = 56.0;
const MEDALS_HEIGHT: f32 = 22.0;
const LESSONS_HEIGHT: f32 = 12.0;
/// The space between two leagues, as a fraction of a rung's width.
const LEAGUE_GAP: f32 = 0.6;

pub(super) struct Trophies<'a>(Vec<Strip<'a>>);

enum Strip<'a> {
    Stars(&'a StarTable),
    /// One for each trial, the best first.
    Medals(Vec<Option<Medal>>),
    /// Whether each is done.
    Lessons(Vec<bool>),
}

impl<'a> Trophies<'a> {
    pub(super) fn of(MenuContext { career, courses, .. }: MenuContext<'a>) -> Self {
        let mut medals: Vec<_> = courses.built_in(CourseKind::Trial).map(|entry| entry.progress.medal()).collect();
        medals.sort_by(|a, b| b.cmp(a));
        let lessons = courses.built_in(CourseKind::Lesson).map(|entry| entry.progress.is_done).collect();
        let strips = [Strip::Stars(&career.earned.stars), Strip::Medals(medals), Strip::Lessons(lessons)];
        Self(strips.into_iter().filter(|strip| strip.count()[0] > 0).collect())
    }

    pub(super) fn height(&self) -> f32 {
        self.0.iter().map(Strip::height).sum()
    }

    pub(super) fn draw(&self, painter: &Painter, mut area: Rect) {
        for strip in &self.0 {
            strip.draw(painter, area.with_max_y(area.top() + strip.height()));
            area.min.y += strip.height();
        }
    }
}

impl Strip<'_> {
    /// How many the player has, and how many there are.
    fn count(&self) -> [usize; 2] {
        match self {
            Self::Stars(stars) => [stars.total(), StarTable::MAX].map(|count| count as usize),
            Self::Medals(medals) => [medals.iter().flatten().count(), medals.len()],
            Self::Lessons(lessons) => [lessons.iter().filter(|is_done| **is_done).count(), lessons.len()],
        }
    }

    fn height(&self) -> f32 {
        HEADING_HEIGHT
            + match self {
                Self::Stars(_) => STARS_HEIGHT,
                Self::Medals(_) => MEDALS_HEIGHT,
                Self::Lessons(_) => LESSONS_HEIGHT,
            }
    }

    fn draw(&self, painter: &Painter, area: Rect) {
        let body = area.with_min_y(area.top() + HEADING_HEIGHT);
        let title = match self {
            Self::Stars(stars) => {
                draw_ladder(painter, body, stars);
                let highest = Rung::all().rfind(|&rung| stars.is_open(rung));
                format!("{} LEAGUE", highest.map_or(League::Spark, Rung::league).title().to_uppercase())
            }
            Self::Medals(medals) => {
                for (cell, &medal) in cells(body.with_max_y(body.bottom() - 4.0), medals.len()).zip(medals) {
                    let radius = if medal.is_some() { 0.46 } else { 0.3 } * cell.width();
                    draw_medal(painter, cell.center(), radius, medal);
                }
                "TRIAL MEDALS".to_owned()
            }
            Self::Lessons(lessons) => {
                for (cell, &is_done) in cells(body.with_max_y(body.top() + 7.0), lessons.len()).zip(lessons) {
                    painter.add(slanted_rect(cell.shrink2(vec2(1.5, 0.0)), if is_done { CYAN } else { TRACK }));
                }
                "LESSONS".to_owned()
            }
        };
        let ([count, most], y) = (self.count(), area.top() + 20.0);
        painter.rect_filled(area.with_min_y(area.top() + 5.0).with_max_y(area.top() + 6.0), 0.0, TRACK);
        painter.text(pos2(area.left(), y), Align2::LEFT_CENTER, title, display_font(14.0), WHITE);
        let (text, color) = (format!("{count} / {most}"), if count == most { AMBER } else { MUTED });
        let count = painter.text(pos2(area.right(), y), Align2::RIGHT_CENTER, text, display_font(14.0), color);
        if let Self::Stars(_) = self {
            draw_star(painter, count.left_center() - vec2(12.0, 0.0), 7.0, true);
        }
    }
}

/// `area` in `count` equal parts, from the left.
fn cells(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let size = vec2(area.width() / count as f32, area.height());
    (0..count).map(move |index| Rect::from_min_size(area.min + vec2(size.x * index as f32, 0.0), size))
}

/// A column for each rung, which its stars fill from the bottom. Under them is the next reward.
fn draw_ladder(painter: &Painter, area: Rect, stars: &StarTable) {
    let step = area.width() / (Rung::COUNT as f32 + LEAGUE_GAP * (League::ALL.len() - 1) as f32);
    for (index, rung) in Rung::all().enumerate() {
        let left = area.left() + step * (index as f32 + LEAGUE_GAP * f32::from(rung.league() as u8));
        let unwon: Color32 = if stars.is_open(rung) { FAINT } else { TRACK.gamma_multiply(0.6) };
        for level in 0..3 {
            let pip = Rect::from_min_size(pos2(left, area.top() + 22.0 - 10.0 * level as f32), vec2(step - 3.0, 8.0));
            painter.add(slanted_rect(pip, if level < stars.get(rung.name()).count() { AMBER } else { unwon }));
        }
    }
    let anchor = (area.left_bottom() - vec2(0.0, 11.0), Align2::LEFT_CENTER);
    truncated_text(painter, anchor, &next_reward(stars.total()), body_font(13.0), AMBER, area.width());
}
