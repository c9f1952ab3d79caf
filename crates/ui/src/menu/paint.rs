//! How each page looks.

use egui::{Align2, Painter, Rect, pos2, vec2};
use systemflare_core::math::smoothstep;
use systemflare_course::CourseKind;
use systemflare_input::MenuKey;

use super::layout::Layout;
use super::pointer::Target;
use super::rows::Deed;
use super::{Menu, MenuRequest, OnlineAction, Page, Row, Waiting, backdrop, cards};
use crate::company::menu_chat_rect;
use crate::course::{paint_medal, stopwatch};
use crate::theme::{AMBER, CYAN, FAINT, INK, MUTED, ROW, WHITE, body, display, key_cap, slanted_rect, truncated_text};
use crate::{Hud, Overlay, legend, scores};

/// Seconds that a row takes to slide in, and that each waits after the one above.
const ENTRANCE: (f64, f64) = (0.14, 0.012);

impl Menu {
    /// The room for the chat of an online match, clear of this page's rows.
    pub(crate) fn chat_room(&self, overlay: &Overlay) -> Rect {
        let layout = self.layout(overlay.settings);
        let room = menu_chat_rect(layout.screen);
        room.with_min_x(room.left().max(layout.list.right() + 40.0))
    }

    pub(crate) fn paint(&self, painter: &Painter, overlay: &Overlay) {
        let layout = self.layout(overlay.settings);
        self.paint_surroundings(painter, &layout, overlay);
        self.paint_tabs(painter, &layout, overlay);
        for (order, (index, row, rect)) in layout.shown().enumerate() {
            let entered = smoothstep(self.age - ENTRANCE.1 * order as f64, -ENTRANCE.0 / 2.0, ENTRANCE.0) as f32;
            let (mut painter, rect) = (painter.clone(), rect.translate(vec2(-24.0 * (1.0 - entered), 0.0)));
            painter.set_opacity(entered);
            match (row, self.shelf.card_of(row).filter(|card| card.course.kind == CourseKind::Trial)) {
                (Row::Item(item), None) => item.paint(&painter, rect, index == self.place.row, 0.0),
                (Row::Item(item), Some(trial)) => {
                    item.paint(&painter, rect, index == self.place.row, 34.0);
                    paint_medal(&painter, rect.right_center() - vec2(28.0, 0.0), 12.0, trial.medal());
                }
                (Row::Button(..), _) => self.paint_button(&painter, (index, row, rect), overlay),
                _ => self.paint_value_row(&painter, (index, row, rect), overlay),
            }
        }
        if self.place.page.is_form() {
            self.paint_help(painter, &layout, overlay.settings);
        }
        self.paint_prompts(painter, &layout, overlay);
    }

    fn paint_surroundings(&self, painter: &Painter, layout: &Layout, overlay: &Overlay) {
        let (page, list, screen) = (self.place.page, layout.list, layout.screen);
        let heading = |text: &str| {
            painter.text(layout.heading() + vec2(0.0, 10.0), Align2::LEFT_BOTTOM, text, display(48.0), WHITE)
        };
        let reading = Rect::from_min_max(pos2(list.left(), 124.0), pos2(list.left() + 740.0, list.top() - 12.0));
        let beside = screen.with_min_x(list.right() + 130.0).shrink(24.0);
        // Online, the chat goes under the scores.
        let table = if overlay.net.is_some() { beside.with_max_y(menu_chat_rect(screen).top()) } else { beside };
        if matches!(page, Page::Pause | Page::ReplayPause) || page.is_result() {
            painter.rect_filled(screen, 0.0, INK.gamma_multiply(0.55));
        }
        let right = match page {
            Page::HowToPlay => reading.right(),
            Page::Credits | Page::Connection => list.left() + 520.0,
            _ => list.right(),
        };
        backdrop::paint_panel(painter, right + 32.0);
        match (page, &overlay.hud) {
            (Page::Title | Page::Welcome, _) => {
                backdrop::paint_logo(painter, list.left_top() - vec2(0.0, 56.0));
                let version = concat!("v", env!("CARGO_PKG_VERSION"));
                painter.text(
                    pos2(list.right(), layout.prompt(0).center().y),
                    Align2::RIGHT_CENTER,
                    version,
                    body(13.0),
                    FAINT,
                );
            }
            (Page::Pause, Some(hud)) if self.lobby.is_spectating.is_some() => {
                paint_headline(painter, list, 20.0, "ONLINE", hud);
                scores::paint_table(painter, table, hud);
            }
            (Page::ServerBrowser, _) => {
                let place = (pos2(list.right(), layout.heading().y), Align2::RIGHT_BOTTOM);
                truncated_text(
                    painter,
                    place,
                    &self.lobby.search_status,
                    body(14.0),
                    MUTED,
                    list.right() - heading("ONLINE").right() - 20.0,
                );
            }
            (Page::Host, _) => drop(heading("HOST A MATCH")),
            (Page::Players, _) => drop(heading("PLAYERS")),
            (Page::Server, _) => drop(heading("YOUR SERVER")),
            (Page::Player(id), _) => {
                let name = self.lobby.person(id).map_or("GONE", |person| &person.name);
                truncated_text(
                    painter,
                    (layout.heading() + vec2(0.0, 10.0), Align2::LEFT_BOTTOM),
                    name,
                    display(48.0),
                    WHITE,
                    list.width(),
                );
            }
            (Page::Connection, _) => {
                let text = painter.layout(self.lobby.dialog.message.clone(), body(19.0), MUTED, 500.0);
                let corner = list.left_top() - vec2(-4.0, text.size().y + 28.0);
                painter.galley(corner, text, MUTED);
                painter.text(
                    corner - vec2(4.0, 10.0),
                    Align2::LEFT_BOTTOM,
                    self.lobby.dialog.headline,
                    display(56.0),
                    WHITE,
                );
            }
            (Page::Pause, Some(hud)) => {
                paint_headline(painter, list, 20.0, "PAUSED", hud);
                legend::paint_card(painter, beside, overlay);
            }
            (Page::Results, Some(hud)) => {
                paint_headline(painter, list, 96.0, &scores::outcome(hud), hud);
                paint_feats(painter, list, hud);
                scores::paint_table(painter, table, hud);
            }
            (Page::Trials | Page::Lessons, _) => {
                heading(if page == Page::Trials { "TIME TRIAL" } else { "TUTORIAL" });
                let card = self.shelf.card_of(&self.row(overlay.settings));
                card.into_iter().for_each(|card| cards::paint_card(painter, beside, card, overlay));
            }
            (Page::TrialResults, Some(hud @ Hud { course: Some(attempt), .. })) => {
                paint_headline(painter, list, 96.0, &stopwatch(attempt.run.clock().unwrap_or_default()), hud);
                cards::paint_verdict(painter, list, attempt, hud);
                cards::paint_splits(painter, beside, attempt, hud);
            }
            (Page::TutorialComplete, Some(hud)) => {
                paint_headline(painter, list, 20.0, "READY", hud);
                legend::paint_card(painter, beside, overlay);
            }
            (Page::Tuning, Some(hud)) => {
                heading("TUNING");
                let gap = ((screen.right() - list.right()) * 0.2).clamp(44.0, 130.0);
                let room = beside.with_min_x(list.right() + gap);
                self.bench.paint_card(painter, room, &self.row(overlay.settings), hud);
            }
            (Page::Replays, _) => {
                heading("REPLAYS");
                self.paint_lack_of_reels(painter, layout.help() + vec2(0.0, 56.0));
            }
            (Page::ReplayPause, Some(hud)) => {
                paint_headline(painter, list, 20.0, "REPLAY", hud);
                scores::paint_table(painter, beside, hud);
            }
            (Page::MatchSetup, _) => drop(heading("NEW MATCH")),
            (Page::Settings(_), _) => drop(heading("SETTINGS")),
            (Page::HowToPlay, _) => {
                heading("HOW TO PLAY");
                legend::paint_guide(painter, reading, overlay);
            }
            (Page::Credits, _) => {
                heading("CREDITS");
                backdrop::paint_credits(painter, reading.with_max_x(right));
            }
            (
                Page::Pause
                | Page::ReplayPause
                | Page::Tuning
                | Page::Results
                | Page::TrialResults
                | Page::TutorialComplete,
                _,
            ) => {}
        }
    }

    fn paint_button(&self, painter: &Painter, (index, row, rect): (usize, &Row, Rect), overlay: &Overlay) {
        let (is_selected, is_form) = (index == self.place.row, self.place.page.is_form());
        let is_main = matches!(
            row,
            Row::Button(_, Deed::Ask(MenuRequest::StartMatch | MenuRequest::Online(OnlineAction::Host)), _)
        );
        let face = rect.shrink2(vec2(0.0, if is_form { 2.0 } else { 3.5 }));
        let (fill, color) = match is_selected {
            true if self.waiting == Waiting::Confirmation => (AMBER, INK),
            true => (CYAN, INK),
            false => (ROW, if row.is_offer() { AMBER } else { WHITE }),
        };
        painter.add(slanted_rect(face, fill));
        let size = if is_form && !is_main { 16.0 } else { face.height() * 0.54 };
        painter.text(
            face.left_center() + vec2(22.0, 0.0),
            Align2::LEFT_CENTER,
            row.label().to_uppercase(),
            display(size),
            color,
        );
        if row.is_offer() {
            let help = row.help(overlay.settings);
            painter.text(face.left_center() + vec2(154.0, 0.0), Align2::LEFT_CENTER, help, body(12.0), color);
        } else if is_selected {
            for stripe in 0..3 {
                let x = face.right() - 16.0 - 11.0 * stripe as f32;
                painter.add(slanted_rect(
                    face.with_min_x(x - 5.0).with_max_x(x),
                    INK.gamma_multiply(0.8 - 0.28 * stripe as f32),
                ));
            }
        }
    }

    fn paint_prompts(&self, painter: &Painter, layout: &Layout, overlay: &Overlay) {
        let pointed = self.target(overlay.settings);
        for (index, (key, meaning)) in self.prompts(overlay.settings).into_iter().enumerate() {
            let (cap, words) = layout.prompt(index).split_left_right_at_x(layout.prompt(index).left() + 64.0);
            let color = if pointed == Some(Target::Key(key)) { WHITE } else { MUTED };
            menu_key(painter, cap.shrink2(vec2(0.0, 2.0)), key, overlay);
            painter.text(words.left_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, meaning, body(14.0), color);
        }
    }
}

pub(super) fn menu_key(painter: &Painter, cap: Rect, key: MenuKey, overlay: &Overlay) {
    if let Some(control) = key.control(overlay.device.unwrap_or_default()) {
        key_cap(painter, cap, &overlay.settings.labels.label(control));
    }
}

/// A large word, `lift` above the buttons, under the name of the match.
fn paint_headline(painter: &Painter, list: Rect, lift: f32, text: &str, hud: &Hud) {
    let at = list.left_top() - vec2(0.0, lift);
    let title = hud.course.map_or_else(|| scores::match_title(hud), |attempt| attempt.title());
    painter.text(at + vec2(8.0, -76.0), Align2::LEFT_BOTTOM, title, body(16.0), CYAN);
    painter.text(at, Align2::LEFT_BOTTOM, text, display(64.0), if text == "VICTORY" { AMBER } else { WHITE });
}

fn paint_feats(painter: &Painter, list: Rect, hud: &Hud) {
    let feats = hud.events.highlights;
    let tiles = [
        (format!("{:.0}", feats.top_speed), "TOP SPEED"),
        (format!("{:.0}", feats.fastest_hit), "FASTEST HIT"),
        (feats.catches.to_string(), "CATCHES"),
    ];
    for (index, (figure, name)) in tiles.into_iter().enumerate() {
        backdrop::paint_tile(painter, list.left_top() + vec2(4.0 + 112.0 * index as f32, -42.0), &figure, name, WHITE);
    }
}
