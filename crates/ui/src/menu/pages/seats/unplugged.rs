//! Holds an offline match until each of its players has a device.

use egui::vec2;
use systemflare_input::DeviceKind;

use super::super::prelude::*;
use super::cards;
use crate::menu::context::SeatAction;
use crate::menu::layout::BUTTON_WIDTH;
use crate::theme::{WHITE, body_font};
use crate::widgets::wrapped_text;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    // The first row is harmless, since the others may still be hammering jump.
    let rows = vec![
        super::link(),
        Row::button("Play without them", MenuRequest::Seat(SeatAction::DropWaiting)),
        common::main_menu(),
        common::quit(),
    ];
    let decorate = move |canvas: &PagePainter| {
        let Some(seat) = context.seats.list.iter().find(|seat| seat.device.is_none()) else { return };
        let (heading, request) = if seat.is_unplugged {
            ("UNPLUGGED", "plug your pad in again, or take another, and press a button.")
        } else {
            ("JOIN IN", "press a button on a pad.")
        };
        let is_keyboard_taken = context.seats.list.iter().any(|seat| seat.device == Some(DeviceKind::Keyboard));
        let other_way = if is_keyboard_taken { "" } else { " To use the keyboard, press Enter." };
        let text = format!("{}, {request}{other_way}", seat.name);
        let corner = canvas.heading(heading).left_bottom() + vec2(0.0, 16.0);
        wrapped_text(canvas.painter, corner, &text, body_font(18.0), WHITE, BUTTON_WIDTH + 30.0);
        cards::draw_cards(canvas, context, false);
    };
    PageDesc { dims_world: true, delays_input: true, ..PageDesc::buttons(rows, decorate) }
}
