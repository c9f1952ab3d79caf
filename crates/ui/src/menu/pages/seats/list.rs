//! The split-screen page, where players join, leave and edit their profiles. A row acts for whoever presses it.

use systemflare_input::DeviceKind;
use systemflare_settings::{Accent, ProfileId, Setting, SettingGroup};

use super::super::prelude::*;
use super::{cards, choice, team_choice};
use crate::menu::context::{SeatAction, SeatChoice, SeatInfo};
use crate::menu::page::SettingsTab;
use crate::widgets::TextField;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let is_online = context.online.is_in_match();
    let help = if is_online {
        "Players join before you connect."
    } else {
        "Press a button on a spare pad to join, or Enter on a spare keyboard. Each row is for whoever presses it."
    };
    let mut rows = vec![Row::styled_button(ButtonStyle::Primary, "Done", RowAction::Back, help)];
    if let Some(seat) = context.seats.operating() {
        // A server is told who they are as they connect.
        rows.extend(profile_rows(context, seat).into_iter().filter(|_| !is_online));
        let tab = if seat.device == Some(DeviceKind::Keyboard) { SettingsTab::Controls } else { SettingsTab::Pad };
        let help = "Your own bindings, rumble, HUD and comfort.";
        rows.push(Row::button_with_help("Your settings", Page::Settings(tab), help));
    }
    // Online, the first seat's connection is the game's.
    let may_leave = !is_online || context.seats.operator > 0;
    if context.seats.is_split() && may_leave {
        rows.push(Row::button_with_help("Leave", MenuRequest::Seat(SeatAction::Leave), "The others play on."));
    }
    if context.seats.is_split() && !(is_online && may_leave) {
        rows.push(Row::button_with_help("Play alone", MenuRequest::Seat(SeatAction::PlayAlone), "The others leave."));
    }
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("SPLIT-SCREEN");
        cards::draw_cards(canvas, context, !is_online);
    };
    PageDesc::form(rows, geometry, decorate)
}

fn profile_rows(context: MenuContext, seat: &SeatInfo) -> Vec<Row> {
    let profile = format!("{} of {}", seat.profile.number(), ProfileId::COUNT);
    let numbered = || format!("{} of {}", seat.accent.index() + 1, Accent::free().count());
    let color = seat.accent.title().map_or_else(numbered, str::to_owned);
    let is_frame = |row: &Row| matches!(row, Row::Setting(Setting { path: [_, "frame"], .. }));
    let mut rows = vec![
        choice(SeatChoice::Profile, "Profile", profile, "Each keeps a name, colour, frame, settings and best times."),
        Row::text(TextField::Name, &context.settings.online.name, &seat.name),
        choice(SeatChoice::Color, "Colour", color, "The trim of your armour, as on your card."),
    ];
    rows.extend(Row::settings(SettingGroup::Match).filter(is_frame));
    rows.push(team_choice(seat));
    rows
}

/// The rows shrink to fit, and so never scroll.
fn geometry(space: ListSpace) -> ListGeometry {
    let row_height = ((space.bottom - 176.0) / space.row_count as f32).min(48.0);
    ListGeometry { top: 120.0, width: 470.0, row_height }
}
