//! The main menu, under the logo.

use std::f32::consts::TAU;

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::career::goal;
use super::prelude::*;
use crate::menu::layout::HEADROOM;
use crate::theme::{AMBER, CORAL, CYAN, FAINT, INK, MUTED, WHITE, body_font, display_font};
use crate::widgets::slanted_rect;

const MIN_ROW_HEIGHT: f32 = 33.0;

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
    let decorate = move |canvas @ &PagePainter { painter, layout, .. }: &PagePainter| {
        super::seats::draw_strip(canvas, context, false);
        goal::draw_card(canvas, context);
        let scale = (layout.list.top() / HEADROOM).min(1.0);
        draw_logo(painter, layout.list.left_top() - vec2(0.0, 56.0 * scale), scale);
        let at = pos2(layout.list.right(), layout.prompt(0).center().y);
        painter.text(at, Align2::RIGHT_CENTER, concat!("v", env!("CARGO_PKG_VERSION")), body_font(13.0), FAINT);
    };
    PageDesc { geometry, ..PageDesc::buttons(rows, decorate) }
}

/// On a low screen, the logo shrinks and the rows do not.
fn geometry(space: ListSpace) -> ListGeometry {
    let usual = ListGeometry::button_column(space);
    let row_height = usual.row_height.max(MIN_ROW_HEIGHT);
    ListGeometry { top: usual.top.min(space.bottom - row_height * space.row_count as f32), row_height, ..usual }
}

/// The name and the tagline, beside a flaring sun. `at` is the left end of the name's baseline.
fn draw_logo(painter: &Painter, at: Pos2, scale: f32) {
    let place = |x: f32, y: f32| at + vec2(x, y) * scale;
    let sun = place(290.0, -122.0);
    // The rays lean one way and grow toward the top right, so that the sun seems to spin.
    for ray in 0..12 {
        let angle = TAU * ray as f32 / 12.0;
        let length = 37.0 + 11.0 * (angle + TAU / 8.0).cos();
        let corner = |turn: f32, radius: f32| sun + Vec2::angled(angle + turn) * radius * scale;
        let corners = vec![corner(-0.3, 19.0), corner(0.42, length), corner(0.3, 19.0)];
        painter.add(Shape::convex_polygon(corners, if ray % 2 == 0 { CORAL } else { AMBER }, Stroke::NONE));
    }
    painter.circle(sun, 18.0 * scale, AMBER, Stroke::new(3.0 * scale, INK));
    painter.text(place(14.0, -80.0), Align2::LEFT_BOTTOM, "SYSTEM", display_font(58.0 * scale), WHITE);
    painter.text(place(-4.0, 24.0), Align2::LEFT_BOTTOM, "FLARE", display_font(112.0 * scale), AMBER);
    for (index, color) in [WHITE, CYAN, CORAL].into_iter().enumerate() {
        let stripe = Rect::from_min_size(place(14.0 * index as f32 - 2.0, 12.0), vec2(9.0, 12.0) * scale);
        painter.add(slanted_rect(stripe, color));
    }
    let tagline_font = body_font((17.0 * scale).max(12.0));
    painter.text(place(48.0, 18.0), Align2::LEFT_CENTER, "SPEED IS THE WEAPON", tagline_font, MUTED);
}
