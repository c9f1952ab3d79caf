//! Choosing the server that Quick play joins.

use std::time::Duration;

use systemflare_net::PROTOCOL;

use super::ListedServer;

/// Past this, a match against bots on the player's own machine is the better game.
const MAX_PING: Duration = Duration::from_millis(200);
/// Each person is worth this much ping, up to [`ENOUGH_PEOPLE`]. So claiming a crowd gains a distant server little.
const PING_PER_PERSON: Duration = Duration::from_millis(10);
const ENOUGH_PEOPLE: u16 = 6;

/// The best server that `seats` players can join at once, with no password, and find somebody to play against.
///
/// One with people comes before one with only bots.
pub fn best_server<'a>(servers: impl IntoIterator<Item = &'a ListedServer>, seats: u16) -> Option<&'a ListedServer> {
    let is_suitable = |server: &&ListedServer| {
        let info = &server.info;
        let is_open = info.protocol == u32::from(PROTOCOL) && !info.has_password;
        let has_room = info.max_players.saturating_sub(info.players) >= seats;
        is_open && has_room && (info.players > 0 || server.bots > 0) && server.ping <= MAX_PING
    };
    servers.into_iter().filter(is_suitable).min_by_key(|server| {
        let missing_people = ENOUGH_PEOPLE.saturating_sub(server.info.players);
        (server.info.players == 0, server.ping + PING_PER_PERSON * missing_people.into())
    })
}
