//! The main menu, under the logo.

use std::f32::consts::TAU;

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::career::goal;
use super::prelude::*;
use crate::theme::{AMBER, CORAL, CYAN, FAINT, INK, MUTED, WHITE, body_font, display_font};
use crate::widgets::slanted_rect;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let rows = vec![
        goal::row(context),
        Row::button("Play", Page::MatchSetup),
        goal::career_row(context),
        Row::button("Online", Page::ServerBrowser),
        super::seats::link(),
        Row::button("Time trial", Page::Trials),
        Row::button("Tutorial", Page::Lessons),
        Row::button("Extras", Page::Extras),
        common::settings(),
        common::quit(),
    ];
    PageDesc::buttons(rows, move |canvas @ &PagePainter { painter, layout, .. }| {
        super::seats::draw_strip(canvas, context, false);
        goal::draw_card(canvas, context);
        draw_logo(painter, layout.list.left_top() - vec2(0.0, 56.0));
        let at = pos2(layout.list.right(), layout.prompt(0).center().y);
        painter.text(at, Align2::RIGHT_CENTER, concat!("v", env!("CARGO_PKG_VERSION")), body_font(13.0), FAINT);
    })
}

/// The name and the tagline, beside a flaring sun. `at` is the left end of the name's baseline.
fn draw_logo(painter: &Painter, at: Pos2) {
    let sun = at + vec2(290.0, -122.0);
    // The rays lean one way and grow toward the top right, so that the sun seems to spin.
    for ray in 0..12 {
        let angle = TAU * ray as f32 / 12.0;
        let length = 37.0 + 11.0 * (angle + TAU / 8.0).cos();
        let corner = |turn: f32, radius: f32| sun + Vec2::angled(angle + turn) * radius;
        let corners = vec![corner(-0.3, 19.0), corner(0.42, length), corner(0.3, 19.0)];
        painter.add(Shape::convex_polygon(corners, if ray % 2 == 0 { CORAL } else { AMBER }, Stroke::NONE));
    }
    painter.circle(sun, 18.0, AMBER, Stroke::new(3.0, INK));
    painter.text(at + vec2(14.0, -80.0), Align2::LEFT_BOTTOM, "SYSTEM", display_font(58.0), WHITE);
    painter.text(at + vec2(-4.0, 24.0), Align2::LEFT_BOTTOM, "FLARE", display_font(112.0), AMBER);
    for (index, color) in [WHITE, CYAN, CORAL].into_iter().enumerate() {
        let stripe = Rect::from_min_size(at + vec2(14.0 * index as f32 - 2.0, 12.0), vec2(9.0, 12.0));
        painter.add(slanted_rect(stripe, color));
    }
    painter.text(at + vec2(48.0, 18.0), Align2::LEFT_CENTER, "SPEED IS THE WEAPON", body_font(17.0), MUTED);
}
