//! Draws the current page: the backdrop, the page's own decoration, then its tabs, rows, help line and prompts.

use egui::text::LayoutJob;
use egui::{Align2, Mesh, Painter, Rect, Stroke, pos2, vec2};
use systemflare_core::math::smoothstep;
use systemflare_input::{DeviceKind, MenuKey};
use systemflare_scene::Quality;

use super::built_page::{BuiltPage, HitTarget};
use super::context::MenuContext;
use super::draw_card::draw_section_header;
use super::draw_row::{RowPainter, draw_warning_icon};
use super::page_desc::PagePainter;
use super::row::Row;
use super::selection::Pending;
use super::{Menu, pages};
use crate::hud::{Hud, menu_chat_rect};
use crate::theme::{AMBER, CYAN, INK, MUTED, ROW, TRACK, WHITE, body_font, display_font};
use crate::widgets::{key_cap, slanted_rect};

/// How long a row takes to slide in when its page opens.
const ENTRANCE_SECONDS: f64 = 0.14;
/// How much later each row starts than the one above.
const ENTRANCE_STAGGER: f64 = 0.012;
/// The backdrop's edge is slanted less than the text is, since it is so tall.
const BACKDROP_SLANT: f32 = 0.12;
/// About how far right of the rows the backdrop ends, half-way down.
pub(super) const BACKDROP_REACH: f32 = 90.0;
const HELP_LINE_HEIGHT: f32 = 20.0;

/// What drawing needs besides the menu's own state.
#[derive(Clone, Copy)]
pub(crate) struct DrawParams<'a> {
    pub(crate) context: MenuContext<'a>,
    /// The match or replay under the menu.
    pub(crate) hud: Option<&'a Hud<'a>>,
    /// The device that key caps are labelled for.
    pub(crate) device: DeviceKind,
    /// What the renderer chose for [`Quality::Auto`].
    pub(crate) quality: Quality,
    /// Whether online chat takes the bottom right corner.
    pub(crate) has_chat: bool,
}

impl Menu {
    /// The space for online chat, clear of this page's rows.
    pub(crate) fn chat_area(&self, context: MenuContext) -> Rect {
        let layout = self.build_page(context).layout;
        let area = menu_chat_rect(layout.screen);
        area.with_min_x(area.left().max(layout.list.right() + 40.0))
    }

    pub(crate) fn draw(&self, painter: &Painter, params: DrawParams) {
        let built = self.build_page(params.context);
        draw_backdrop(painter, &built);
        (built.desc.decorate)(&PagePainter {
            painter,
            layout: &built.layout,
            selected_row: built.selected_row(),
            age: self.page_age,
            hud: params.hud,
            device: params.device,
            has_chat: params.has_chat,
        });
        draw_tabs(painter, &built, params);
        self.draw_rows(painter, &built, params);
        self.draw_cursors(painter, &built);
        if built.desc.is_form {
            self.draw_help(painter, &built, params);
        }
        for &(section, rect) in &built.layout.headers {
            draw_section_header(painter, rect, &built.desc.sections[section]);
        }
        draw_scroll_bar(painter, &built);
        draw_prompts(painter, &built, params);
    }

    fn draw_rows(&self, painter: &Painter, built: &BuiltPage, params: DrawParams) {
        for (order, (index, rect)) in built.layout.rows().enumerate() {
            let delay = if built.desc.is_grid() { order as f64 / 2.0 } else { order as f64 };
            let time = self.page_age - ENTRANCE_STAGGER * delay;
            let entered = smoothstep(time, -ENTRANCE_SECONDS / 2.0, ENTRANCE_SECONDS) as f32;
            let mut painter = painter.clone();
            painter.set_opacity(entered);
            let row_painter = RowPainter {
                painter: &painter,
                rect: rect.translate(vec2(-24.0 * (1.0 - entered), 0.0)),
                is_selected: index == built.selection.row,
                slot: built.selection.slot,
                pending: self.pending,
                is_form: built.desc.is_form,
                settings: params.context.settings,
                pictures: params.context.pictures,
                quality: params.quality,
            };
            row_painter.draw(&built.desc.rows[index]);
        }
    }

    /// Each local player's number, in the margin beside the row that they are on.
    fn draw_cursors(&self, painter: &Painter, built: &BuiltPage) {
        for cursor in &built.desc.cursors {
            let is_active = self.device == Some(cursor.device);
            let row = if is_active { built.selection.row } else { self.parked_row(cursor.device, &built.desc) };
            let Some((_, rect)) = built.layout.rows().find(|(index, _)| *index == row) else { continue };
            let from_row = built.desc.cursors.len().saturating_sub(cursor.number) as f32;
            let center = rect.left_center() - vec2(12.0 + 14.5 * from_row, 0.0);
            painter.add(slanted_rect(Rect::from_center_size(center, vec2(13.0, 22.0)), cursor.color));
            painter.text(center, Align2::CENTER_CENTER, cursor.number.to_string(), display_font(14.0), INK);
        }
    }

    fn draw_help(&self, painter: &Painter, built: &BuiltPage, params: DrawParams) {
        let (row, layout, settings) = (built.selected_row(), &built.layout, params.context.settings);
        let (text, color) = match (self.pending, row.warning(settings)) {
            (Pending::Confirmation, _) => {
                ("Press again to put this whole tab back as it was at first.".to_owned(), AMBER)
            }
            (Pending::Capture { .. }, _) => {
                let choices = if let Row::Binding(_, DeviceKind::Pad) = row {
                    "any button or trigger"
                } else {
                    "any key, mouse button or turn of the wheel"
                };
                (format!("Press what you want for {}: {choices}.", row.label()), WHITE)
            }
            (Pending::Nothing, Some(warning)) => (warning, AMBER),
            (Pending::Nothing, None) => (row.help(settings).to_owned(), MUTED),
        };
        // It wraps, in as many lines as fit above the prompts.
        let (corner, font) = (layout.help() - vec2(0.0, 11.0), body_font(15.0));
        let mut job = LayoutJob::simple(text, font, color, layout.list.width());
        job.wrap.max_rows = (((layout.prompt(0).top() - corner.y) / HELP_LINE_HEIGHT) as usize).max(1);
        painter.galley(corner, painter.layout_job(job), color);
    }
}

/// A dark panel from the left of the screen, with a slanted right edge that clears the page's contents.
fn draw_backdrop(painter: &Painter, built: &BuiltPage) {
    if built.desc.is_grid() {
        // The pictures have enough colour of their own.
        painter.rect_filled(painter.clip_rect(), 0.0, INK.gamma_multiply(0.95));
        return;
    }
    if built.desc.dims_world {
        painter.rect_filled(built.layout.screen, 0.0, INK.gamma_multiply(0.55));
    }
    let (screen, list) = (painter.clip_rect(), built.layout.list);
    let right = built.desc.backdrop_width.map_or(list.right(), |width| list.left() + width) + 32.0;
    let edge = |offset: f32| {
        [pos2(right + offset + screen.height() * BACKDROP_SLANT, -1.0), pos2(right + offset, screen.bottom() + 1.0)]
    };
    let corners = [screen.left_top(), screen.left_bottom()].into_iter().chain(edge(0.0));
    let mut mesh = Mesh::default();
    for (corner, opacity) in corners.zip([0.97, 0.97, 0.84, 0.84]) {
        mesh.colored_vertex(corner, INK.gamma_multiply(opacity));
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
    painter.line_segment(edge(0.0), Stroke::new(2.5, CYAN));
    painter.line_segment(edge(11.0), Stroke::new(7.0, INK.gamma_multiply(0.55)));
}

fn draw_tabs(painter: &Painter, built: &BuiltPage, params: DrawParams) {
    let (hovered, context) = (built.hit_test(), params.context);
    for (label, page, rect) in built.tabs() {
        let idle_color = if hovered == Some(HitTarget::Tab(page)) { WHITE } else { MUTED };
        let (fill, color) = if page == built.selection.page { (WHITE, INK) } else { (ROW, idle_color) };
        painter.add(slanted_rect(rect.shrink2(vec2(2.0, 0.0)), fill));
        painter.text(rect.center(), Align2::CENTER_CENTER, label, display_font(14.0), color);
        if pages::build(page, context).rows.iter().any(|row| row.warning(context.settings).is_some()) {
            draw_warning_icon(painter, rect.right_top() + vec2(-6.0, 0.0));
        }
    }
    for (key, rect) in built.tab_keys() {
        draw_menu_key(painter, rect, key, params);
    }
}

fn draw_scroll_bar(painter: &Painter, built: &BuiltPage) {
    let layout = &built.layout;
    let Some(track) = layout.scroll_bar() else { return };
    let y = |line: usize| track.top() + track.height() * line as f32 / layout.lines.len() as f32;
    painter.rect_filled(track, 0.0, TRACK);
    painter.rect_filled(track.with_min_y(y(layout.visible.start)).with_max_y(y(layout.visible.end)), 0.0, MUTED);
}

fn draw_prompts(painter: &Painter, built: &BuiltPage, params: DrawParams) {
    let hovered = built.hit_test();
    for (index, &(key, label)) in built.prompts.iter().enumerate() {
        let rect = built.layout.prompt(index);
        let (cap, text) = rect.split_left_right_at_x(rect.left() + 64.0);
        let color = if hovered == Some(HitTarget::Key(key)) { WHITE } else { MUTED };
        draw_menu_key(painter, cap.shrink2(vec2(0.0, 2.0)), key, params);
        painter.text(text.left_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, label, body_font(14.0), color);
    }
}

fn draw_menu_key(painter: &Painter, cap: Rect, key: MenuKey, params: DrawParams) {
    if let Some(control) = key.control(params.device) {
        key_cap(painter, cap, &params.context.settings.labels.label(control));
    }
}
