//! What the menu knows of the challenge that is being played under it.

use systemflare_career::Rung;

#[derive(Debug, Clone, Copy)]
pub struct ChallengeInfo {
    /// The rung above, open or not. A player's own challenge has none.
    pub next: Option<Rung>,
    pub is_won: bool,
    /// The player's stars on the whole ladder, with those of this attempt.
    pub total_stars: u32,
}
