//! Who stands on the podium, and where.

use systemflare_analysis::survival::Outcome;
use systemflare_core::{Cosmetics, PlayerId, PodiumPose, Team, Vec3};
use systemflare_sim::World;

use crate::character::body::Appearance;
use crate::character::celebration::Celebration;
use crate::models::Metal;

/// Between the middles of two pedestals, in AU.
pub(super) const SPACING: f64 = 2.15;
/// When the winner's pedestal starts to rise, in seconds. The others go before it.
pub(super) const LAST_ENTRANCE: f64 = 0.65;
/// The pedestals' heights for the first three places, and for a team, in AU.
const HEIGHTS: [f64; 3] = [1.4, 0.95, 0.6];
const TEAM_HEIGHT: f64 = 0.7;
const MAX_TEAM_SIZE: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Placing {
    pub(super) player: PlayerId,
    /// From 1 to 3.
    pub(super) place: usize,
    pub(super) appearance: Appearance,
    pub(super) cosmetics: Cosmetics,
    /// The top of the risen pedestal, in the stage's space.
    pub(super) top: Vec3,
    /// When it starts to rise, in seconds.
    pub(super) entrance: f64,
}

impl Placing {
    pub(super) fn metal(&self) -> Metal {
        Metal::ALL[self.place - 1]
    }

    /// One figure, on a low pedestal that has already risen.
    pub(super) fn alone(appearance: Appearance, cosmetics: Cosmetics) -> Self {
        Self { player: PlayerId(0), place: 1, appearance, cosmetics, top: Vec3::y() * 0.4, entrance: -2.0 }
    }

    pub(super) fn celebration(&self) -> Celebration {
        match self.cosmetics.pose {
            PodiumPose::Classic => match self.metal() {
                Metal::Gold => Celebration::Victory(self.appearance.body_class),
                Metal::Silver => Celebration::Wave,
                Metal::Bronze => Celebration::Applause,
            },
            PodiumPose::Salute => Celebration::Salute,
            PodiumPose::Bow => Celebration::Bow,
            PodiumPose::Flex => Celebration::Flex,
            PodiumPose::Disco => Celebration::Disco,
            PodiumPose::Levitate => Celebration::Levitate,
            PodiumPose::Backflip => Celebration::Backflip,
        }
    }
}

/// The winning team, or else the top three. The best is first, and stands in the middle.
pub(super) fn of_match(world: &World, viewer: Option<PlayerId>) -> Vec<Placing> {
    let referee = world.referee();
    let outcome = Outcome::of(world);
    // Survival's team stands together whatever it scored, and only applauds if it has failed.
    let has_won = |team: &Team| outcome.is_some() || referee.points(*team) > referee.points(team.opponent());
    // Two who have fought a duel stand side by side, as first and second.
    let is_one_on_one = referee.duel().is_some() && Team::BOTH.into_iter().all(|team| referee.team_size(team) <= 1);
    let winners = Team::BOTH.into_iter().find(has_won).filter(|team| referee.team_size(*team) > 0 && !is_one_on_one);
    let mut standings = referee.standings();
    standings.retain(|(id, _)| !world.is_queued(*id));
    standings.retain(|(id, _)| winners.is_none() || world.player(*id).team() == winners);
    standings.truncate(if winners.is_some() { MAX_TEAM_SIZE } else { HEIGHTS.len() });

    // An even number has one more to the left of the best than to the right, so the row is shifted to be centred.
    let shift = if standings.len().is_multiple_of(2) { 0.5 } else { 0.0 };
    let placing = |(index, &(id, score)): (usize, &(PlayerId, _))| {
        let is_level = |other| winners.is_some() || (other == score && !is_one_on_one);
        let rank = standings.iter().position(|(_, other)| is_level(*other)).unwrap_or(index);
        let player = world.player(id);
        let is_friend =
            viewer.map_or(player.team() == Some(Team::Dawn), |viewer| !world.player(viewer).is_enemy_of(player));
        let column = index.div_ceil(2) as f64 * if index % 2 == 1 { -1.0 } else { 1.0 } + shift;
        let height = if winners.is_some() { TEAM_HEIGHT } else { HEIGHTS[rank] };
        Placing {
            player: id,
            place: if outcome == Some(Outcome::Failed) { HEIGHTS.len() } else { rank + 1 },
            appearance: Appearance::of(world, player, is_friend),
            cosmetics: world.cosmetics(id),
            top: Vec3::new(column * SPACING, height, 0.0),
            entrance: LAST_ENTRANCE * (1.0 - index as f64 / (standings.len() - 1).max(1) as f64),
        }
    };
    standings.iter().enumerate().map(placing).collect()
}
