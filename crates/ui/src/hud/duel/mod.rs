//! A duel's own parts of the HUD: the rounds won, the round's messages, the flare, and who is next.

mod messages;
mod meters;
mod status;

pub(super) use messages::{draw as draw_message, result};
pub(super) use meters::draw as draw_meter;
pub(super) use status::draw as draw_status;
use systemflare_core::{PlayerId, Team};
use systemflare_sim::Duel;

use super::Hud;
use crate::format::ordinal;

/// A longer name is cut, so that the rest of a line is not.
const MAX_NAME_CHARS: usize = 12;

/// The side that the picture shows as friendly.
fn own_side(hud: &Hud) -> Team {
    hud.player.team().unwrap_or(Team::Dawn)
}

/// The side of whoever is at the screen, if they fight.
fn local_side(hud: &Hud) -> Option<Team> {
    hud.world.players().get(hud.local_player?.index())?.team()
}

fn names(players: impl IntoIterator<Item = PlayerId>, hud: &Hud) -> String {
    let name = |id| hud.player_name(id).chars().take(MAX_NAME_CHARS).collect::<String>();
    players.into_iter().map(name).collect::<Vec<_>>().join(" + ")
}

/// As in `UMBRA WINS`, `UMBRA + NADIR WIN` or `YOU WIN`.
fn wins_phrase(team: Team, hud: &Hud) -> String {
    let (referee, subject) = (hud.world.referee(), names(hud.world.referee().fighters(team), hud));
    let is_plural = referee.team_size(team) > 1 || subject == "YOU";
    format!("{subject} {}", if is_plural { "WIN" } else { "WINS" })
}

/// As in `5 – 3`, with `team`'s rounds first.
fn score(duel: Duel, team: Team) -> String {
    format!("{} – {}", duel.wins[team as usize], duel.wins[team.opponent() as usize])
}

/// Who won the match, and by how much.
pub(super) fn winner_line(duel: Duel, hud: &Hud) -> String {
    let Some(winner) = duel.leader() else { return String::new() };
    let how = if duel.is_won(hud.tuning()) { score(duel, winner) } else { "BY FORFEIT".to_owned() };
    format!("{} {how}", wins_phrase(winner, hud))
}

/// `NEXT` for those who come on after this match, and then `2ND` and so on. `None` for a fighter.
pub(super) fn queue_place(id: PlayerId, hud: &Hud) -> Option<String> {
    let index = hud.world.referee().queue().into_iter().position(|queued| queued == id)?;
    Some(match index / hud.tuning().duel.team_size as usize {
        0 => "NEXT".to_owned(),
        matches => ordinal(matches + 1),
    })
}

/// The viewer's place in the queue, or else who is next.
fn queue_line(hud: &Hud) -> Option<String> {
    if let Some(place) = hud.local_player.and_then(|id| queue_place(id, hud)) {
        return Some(format!("YOU ARE {place} IN LINE"));
    }
    let next = names(hud.world.referee().queue().into_iter().take(hud.tuning().duel.team_size as usize), hud);
    (!next.is_empty()).then(|| format!("NEXT: {next}"))
}
