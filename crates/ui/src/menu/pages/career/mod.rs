//! The pages of the career, and the rows and decoration that other pages take from them.

pub(super) mod cosmetics;
pub(super) mod goal;
pub(super) mod ladder;
mod panel;
pub(super) mod profile;
mod trophies;

use systemflare_career::Cosmetic;

use crate::menu::context::describe_cosmetic;

/// As in `2 more stars`.
fn more_stars(count: u32) -> String {
    format!("{count} more {}", if count == 1 { "star" } else { "stars" })
}

/// What somebody with `stars` is to earn next, as in `2 more stars for the Salute pose`.
fn next_reward(stars: u32) -> String {
    match Cosmetic::rewards_above(stars).next() {
        Some((needed, cosmetic)) => format!("{} for the {}", more_stars(needed - stars), describe_cosmetic(cosmetic)),
        None => "Every cosmetic is yours".to_owned(),
    }
}
