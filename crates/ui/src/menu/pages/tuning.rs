//! The tuning panel: sliders for the main gameplay parameters, beside a graph of the player's speed.

use egui::{Align2, Rect, Stroke, vec2};
use systemflare_settings::SettingGroup;

use super::prelude::*;
use crate::hud::speed_graph;
use crate::menu::context::ContentInfo;
use crate::theme::{MUTED, TRACK, WHITE, body_font, display_font};
use crate::widgets::card;

pub(super) fn page(MenuContext { content, .. }: MenuContext<'_>) -> PageDesc<'_> {
    let mut rows: Vec<Row> = content.sliders.iter().copied().map(Row::Tuning).collect();
    rows.push(common::tuning_choice(content));
    rows.extend(Row::settings(SettingGroup::Tuning));
    let save_help = "Makes these numbers a new tuning that you can choose. None is ever replaced.";
    rows.extend([
        Row::button_with_help("Undo changes", MenuRequest::RevertTuning, "Back to the numbers of the file."),
        Row::button_with_help("Save as a new file", MenuRequest::SaveTuning, save_help),
    ]);
    let geometry = |_| ListGeometry { top: 112.0, width: 520.0, row_height: 28.0 };
    PageDesc { back_resumes: true, ..PageDesc::form(rows, geometry, move |canvas| draw_side_panel(canvas, content)) }
}

/// Draws the speed graph and, below it, the selected slider's value as TOML.
fn draw_side_panel(canvas: &PagePainter, content: &ContentInfo) {
    let &PagePainter { painter, layout, hud: Some(hud), .. } = canvas else { return };
    canvas.heading("TUNING");
    let gap = ((layout.screen.right() - layout.list.right()) * 0.2).clamp(44.0, 130.0);
    let area = canvas.side_area().with_min_x(layout.list.right() + gap);
    let panel = Rect::from_center_size(area.center(), vec2(560.0, 400.0).min(area.size()));
    let (graph, footer) = panel.shrink(20.0).split_top_bottom_at_y(panel.bottom() - 56.0);
    card(painter, panel);
    // The panel's own numbers follow a slider as it moves, but have no mutators. The match's follow once it rests.
    let tier_speeds =
        content.speeds.filter(|_| hud.tuning().mutators.is_empty()).unwrap_or_else(|| hud.tuning().speeds());
    speed_graph::draw(painter, graph.with_max_y(graph.bottom() - 14.0), tier_speeds, hud);
    painter.hline(footer.x_range(), footer.top() + 4.0, Stroke::new(1.0, TRACK));
    let (text, font, color) = if let Row::Tuning(slider) = canvas.selected_row {
        (slider.toml_line(), display_font(17.0), WHITE)
    } else {
        ("A file can set every number.".to_owned(), body_font(15.0), MUTED)
    };
    painter.text(footer.left_bottom() - vec2(0.0, 6.0), Align2::LEFT_CENTER, text, font, color);
}
