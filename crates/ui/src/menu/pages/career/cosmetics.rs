//! The trails, poses and accents, a tab for each: what is worn, what is earned, and what the next stars earn.

use egui::{Align2, Rect, vec2};
use systemflare_career::{Cosmetic, CosmeticKind, StarTable};

use super::super::prelude::*;
use super::{more_stars, next_reward};
use crate::menu::context::{CareerAction, cosmetic_title, describe_cosmetic, earned_accent};
use crate::theme::{AMBER, CYAN, MUTED, body_font, display_font};
use crate::widgets::{draw_star, gauge};

/// The height under the rows, for the help and the progress toward the next reward.
const FOOTER_HEIGHT: f32 = 110.0;

pub(in crate::menu::pages) fn page(context: MenuContext<'_>, kind: CosmeticKind) -> PageDesc<'_> {
    let total = context.career.earned.stars.total();
    let rows = kind.rewards().map(|(needed, cosmetic)| row(cosmetic, needed, context)).collect();
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("COSMETICS");
        draw_progress(canvas, total);
        super::super::seats::draw_holder(canvas, context);
    };
    let row_of = |wanted: &dyn Fn(Cosmetic) -> bool| kind.rewards().position(|(_, cosmetic)| wanted(cosmetic));
    let unseen = row_of(&|cosmetic| context.career.unseen.contains(&cosmetic));
    PageDesc {
        tabs: CosmeticKind::ALL.map(|kind| (tab_label(kind, context), Page::Cosmetics(kind))).to_vec(),
        default_row: unseen.or_else(|| row_of(&|cosmetic| is_worn(cosmetic, context))).unwrap_or(0),
        ..PageDesc::form(rows, geometry, decorate)
    }
}

/// The tab that has something new, or else the first.
pub(super) fn first_tab(context: MenuContext) -> Page {
    Page::Cosmetics(context.career.unseen.first().map_or(CosmeticKind::Trail, |new| new.kind()))
}

/// For a challenge's results: a row that leads to a cosmetic that has just been earned.
pub(in crate::menu::pages) fn offer(context: MenuContext) -> Option<Row> {
    let &new = context.career.unseen.last()?;
    let request = MenuRequest::Career(CareerAction::OpenCosmetics(new.kind()));
    Some(Row::styled_button(ButtonStyle::Highlighted, "Try it on", request, describe_cosmetic(new)))
}

/// The rows shrink to fit, and so never scroll.
fn geometry(space: ListSpace) -> ListGeometry {
    let top = 154.0;
    ListGeometry {
        top,
        width: 420.0,
        row_height: ((space.bottom - FOOTER_HEIGHT - top) / space.row_count as f32).min(48.0),
    }
}

fn tab_label(kind: CosmeticKind, context: MenuContext) -> &'static str {
    let [plain, marked] = match kind {
        CosmeticKind::Trail => ["TRAIL", "NEW TRAIL"],
        CosmeticKind::Pose => ["POSE", "NEW POSE"],
        CosmeticKind::Accent => ["ACCENT", "NEW ACCENT"],
    };
    if context.career.unseen.iter().any(|new| new.kind() == kind) { marked } else { plain }
}

fn is_worn(cosmetic: Cosmetic, MenuContext { career, settings, .. }: MenuContext) -> bool {
    match cosmetic {
        Cosmetic::Trail(trail) => career.earned.cosmetics().trail == trail,
        Cosmetic::Pose(pose) => career.earned.cosmetics().pose == pose,
        Cosmetic::Accent(index) => settings.accent.filter(|accent| !accent.is_free()) == earned_accent(index),
    }
}

fn row(cosmetic: Cosmetic, needed: u32, context: MenuContext) -> Row {
    let about = match cosmetic {
        Cosmetic::Trail(trail) => trail.about(),
        Cosmetic::Pose(pose) => pose.about(),
        Cosmetic::Accent(None) => "One colour, which you can choose under Split-screen.",
        Cosmetic::Accent(Some(_)) => "Two colours, with fins on the limbs.",
    };
    let missing = needed.saturating_sub(context.career.earned.stars.total());
    let item = ListItem::new(cosmetic_title(cosmetic), MenuRequest::Career(CareerAction::Wear(cosmetic)));
    Row::Item(if missing > 0 && !is_worn(cosmetic, context) {
        ListItem {
            value: format!("{needed} {}", if needed == 1 { "STAR" } else { "STARS" }),
            help: format!("{about} Earn it with {}.", more_stars(missing)),
            action: RowAction::Refuse,
            ..item
        }
    } else {
        let (status, value_color) = match (is_worn(cosmetic, context), context.career.unseen.contains(&cosmetic)) {
            (true, _) => ("WORN", CYAN),
            (false, true) => ("NEW", AMBER),
            (false, false) => ("", MUTED),
        };
        ListItem { value: status.to_owned(), value_color, help: about.to_owned(), ..item }
    })
}

/// A bar of all the stars, with a mark at each reward.
fn draw_progress(canvas: &PagePainter, total: u32) {
    let (painter, list) = (canvas.painter, canvas.layout.list);
    let bottom = crate::menu::layout::bottom(canvas.layout.screen);
    let track = Rect::from_x_y_ranges(list.left() + 4.0..=list.right() - 4.0, bottom - 8.0..=bottom);
    gauge(painter, track, f64::from(total) / f64::from(StarTable::MAX), AMBER);
    for (needed, _) in Cosmetic::rewards_above(total) {
        let x = track.left() + track.width() * needed as f32 / StarTable::MAX as f32;
        painter.rect_filled(Rect::from_x_y_ranges(x - 2.0..=x, track.y_range()), 0.0, MUTED);
    }
    let at = track.right_top() - vec2(0.0, 16.0);
    let count =
        painter.text(at, Align2::RIGHT_CENTER, format!("{total} / {}", StarTable::MAX), display_font(18.0), AMBER);
    draw_star(painter, count.left_center() - vec2(14.0, 0.0), 9.0, true);
    painter.text(track.left_top() - vec2(0.0, 16.0), Align2::LEFT_CENTER, next_reward(total), body_font(14.0), AMBER);
}
