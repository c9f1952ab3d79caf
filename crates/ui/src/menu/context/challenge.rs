//! What the menu knows of the challenge that is being played under it.

use systemflare_career::Rung;

#[derive(Debug, Clone, Copy)]
pub struct ChallengeInfo {
    /// `None` for a player's own challenge.
    pub rung: Option<Rung>,
    pub is_won: bool,
    /// The player's stars on the whole ladder, with those of this attempt.
    pub total_stars: u32,
}
