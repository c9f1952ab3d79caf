//! Who a seat is in an offline world: their frame, team, name and colour.

use systemflare_core::{BodyClass, Cosmetics, PlayerId, Team};
use systemflare_settings::Accent;
use systemflare_sim::World;

use crate::context::GameContext;
use crate::seats::SeatId;

#[derive(Default)]
pub(super) struct Entrant {
    pub(super) seat: SeatId,
    pub(super) body_class: BodyClass,
    pub(super) team: Option<Team>,
    /// Somebody who is alone has none, and the HUD calls them "you".
    pub(super) name: Option<String>,
    pub(super) accent: Option<Accent>,
    pub(super) cosmetics: Cosmetics,
}

impl Entrant {
    pub(super) fn of(seat: SeatId, context: &GameContext) -> Self {
        Self {
            seat,
            body_class: context.settings_of(seat).setup.body_class,
            team: context.seats.team(seat),
            name: (context.seats.count() > 1).then(|| context.shown_name(seat)),
            accent: Some(context.accent_of(seat)),
            cosmetics: context.cosmetics_of(seat),
        }
    }

    pub(super) fn all(context: &GameContext) -> Vec<Self> {
        context.seats.ids().into_iter().map(|seat| Self::of(seat, context)).collect()
    }

    /// The team that they picked, if `world` has teams or pairs.
    pub(super) fn team_in(&self, world: &World) -> Option<Team> {
        let has_pairs = world.referee().duel().is_some() && world.level().tuning().duel.team_size > 1;
        self.team.filter(|_| world.referee().mode().has_teams() || has_pairs)
    }

    /// Gives `player` their name, colour and cosmetics.
    pub(super) fn label(&self, world: &mut World, player: PlayerId) {
        world.set_name(player, self.name.as_deref());
        world.set_accent(player, self.accent.map(Accent::code));
        world.set_cosmetics(player, self.cosmetics);
    }
}
