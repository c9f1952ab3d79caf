//! When a local or an online match shows its results.

use systemflare_core::Ticks;
use systemflare_sim::{MatchPhase, World};
use systemflare_ui::Page;

/// How long the end of a match stays on screen before its results.
const RESULTS_DELAY: Ticks = Ticks(180);

/// The page that the menu opens at over a match.
pub(super) fn match_pause_page(world: &World) -> Page {
    if matches!(world.referee().phase(), MatchPhase::Over(_)) { Page::Results } else { Page::Pause }
}

pub(super) fn are_results_due(world: &World) -> bool {
    matches!(world.referee().phase(), MatchPhase::Over(since) if since >= RESULTS_DELAY)
}
