//! Each local player's handshake.

use systemflare_net::Hello;
use systemflare_settings::Accent;

use crate::context::GameContext;
use crate::seats::SeatId;

/// The first local player's, for joining from the menu. It has no password until the server asks for one.
pub(super) fn first(context: &GameContext) -> Hello {
    of_seat(context.seats.first(), context)
}

/// `first`, in what that player wears, and then the others', who give the same password and also play or watch.
pub(super) fn with_others(first: Hello, context: &GameContext) -> Vec<Hello> {
    let Hello { accent, cosmetics, .. } = self::first(context);
    let first = Hello { accent: first.accent.or(accent), cosmetics, ..first };
    let others = context.seats.ids().into_iter().skip(1).map(|seat| Hello {
        password: first.password.clone(),
        spectate: first.spectate,
        ..of_seat(seat, context)
    });
    std::iter::once(first.clone()).chain(others).collect()
}

fn of_seat(seat: SeatId, context: &GameContext) -> Hello {
    let settings = context.settings_of(seat);
    // In company each wears the colour of their card, chosen or not.
    let accent = if context.seats.count() > 1 { Some(context.accent_of(seat)) } else { settings.accent };
    Hello {
        body_class: settings.setup.body_class,
        spectate: context.settings.online.spectate,
        team: context.seats.team(seat),
        accent: accent.map(Accent::code),
        cosmetics: context.cosmetics_of(seat),
        ..Hello::new(&context.name_of(seat))
    }
}
