//! Access control: bans, the password with its limit on attempts, and unique player names.

use std::collections::{BTreeMap, BTreeSet};

use systemflare_net::{
    DisconnectReason, Hello, MAX_NAME_CHARS, PeerId, names_look_alike, passwords_match, sanitize_text,
};

use super::token_bucket::TokenBucket;

/// A peer may try five wrong passwords, and then one every twelve seconds.
const PASSWORD_ATTEMPTS: TokenBucket = TokenBucket::new(1.0 / 12.0, 5.0);
/// Bounds the table of attempts. While it is full, a peer that is not in it may not try at all.
const MAX_TRACKED_PEERS: usize = 4096;

#[derive(Default)]
pub(super) struct AccessControl {
    pub(super) banned: BTreeSet<PeerId>,
    /// Keyed by [`PeerId::rate_limit_key`].
    password_attempts: BTreeMap<PeerId, TokenBucket>,
}

impl AccessControl {
    pub(super) fn tick(&mut self) {
        self.password_attempts.retain(|_, attempts| {
            attempts.refill();
            !attempts.is_full()
        });
    }

    pub(super) fn check_password(
        &mut self,
        hello: &Hello,
        peer: PeerId,
        password: Option<&str>,
    ) -> Result<(), DisconnectReason> {
        let Some(password) = password else { return Ok(()) };
        let key = peer.rate_limit_key();
        let is_table_full = self.password_attempts.len() >= MAX_TRACKED_PEERS;
        if self.password_attempts.get(&key).map_or(is_table_full, TokenBucket::is_empty) {
            Err(DisconnectReason::Guessing)
        } else if passwords_match(&hello.password, password) {
            Ok(())
        } else if hello.password.is_empty() {
            Err(DisconnectReason::NoPassword)
        } else {
            self.password_attempts.entry(key).or_insert(PASSWORD_ATTEMPTS).try_take();
            Err(DisconnectReason::WrongPassword)
        }
    }
}

/// `requested`, with a number appended if it would look like one of the `taken` names.
pub(super) fn unique_name<'a>(requested: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<&str> = taken.collect();
    let numbered = (2..).map(|number| format!("{} {number}", sanitize_text(requested, MAX_NAME_CHARS - 3)));
    let mut names = std::iter::once(requested.to_owned()).chain(numbered);
    names.find(|name| !taken.iter().any(|other| names_look_alike(name, other))).unwrap_or_default()
}
