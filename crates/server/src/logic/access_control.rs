//! Access control: bans, the password with its limit on attempts, and unique player names.

use std::collections::{BTreeMap, BTreeSet};

use systemflare_net::{
    DisconnectReason, Hello, Link, MAX_NAME_CHARS, PeerId, names_look_alike, passwords_match, sanitize_text,
};

use super::token_bucket::TokenBucket;

/// A peer may try five wrong passwords, and then one every twelve seconds.
const PASSWORD_ATTEMPTS: TokenBucket = TokenBucket::new(1.0 / 12.0, 5.0);
/// Bounds the table of attempts, and that of trusted keys. While the first is full, a peer that is not in it may not
/// try at all.
const MAX_TRACKED_PEERS: usize = 4096;
/// Keys are free to make, so all the links that have no address together get the limit of one address.
pub(super) const MAX_LINKS_WITHOUT_ADDRESS: usize = 48;

#[derive(Default)]
pub(super) struct AccessControl {
    pub(super) banned: BTreeSet<PeerId>,
    /// Keyed by [`Self::guesser`].
    password_attempts: BTreeMap<Option<PeerId>, TokenBucket>,
    /// The peers with no address that have given the right password.
    trusted_keys: BTreeSet<PeerId>,
}

impl AccessControl {
    pub(super) fn tick(&mut self) {
        self.password_attempts.retain(|_, attempts| {
            attempts.refill();
            !attempts.is_full()
        });
    }

    pub(super) fn is_banned(&self, link: &dyn Link) -> bool {
        peer_ids(link).any(|peer| self.banned.contains(&peer))
    }

    pub(super) fn check_password(
        &mut self,
        hello: &Hello,
        peer: PeerId,
        password: Option<&str>,
    ) -> Result<(), DisconnectReason> {
        let Some(password) = password else { return Ok(()) };
        let guesser = self.guesser(peer);
        let is_table_full = self.password_attempts.len() >= MAX_TRACKED_PEERS;
        if self.password_attempts.get(&guesser).map_or(is_table_full, TokenBucket::is_empty) {
            Err(DisconnectReason::Guessing)
        } else if passwords_match(&hello.password, password) {
            if guesser.is_none() && self.trusted_keys.len() < MAX_TRACKED_PEERS {
                self.trusted_keys.insert(peer);
            }
            Ok(())
        } else if hello.password.is_empty() {
            Err(DisconnectReason::NoPassword)
        } else {
            self.password_attempts.entry(guesser).or_insert(PASSWORD_ATTEMPTS).try_take();
            Err(DisconnectReason::WrongPassword)
        }
    }

    /// Whose attempts `peer` uses. All keys share those of `None`, since each guess could come from a new one. A key
    /// that has been let in has its own, so that a guesser cannot keep it from coming back.
    fn guesser(&self, peer: PeerId) -> Option<PeerId> {
        (peer.ip().is_some() || self.trusted_keys.contains(&peer)).then(|| peer.rate_limit_key())
    }
}

/// Whether a ban on `peer` would apply to `link`.
pub(super) fn is_at(link: &dyn Link, peer: PeerId) -> bool {
    peer_ids(link).any(|id| id == peer)
}

/// The link's peer, its key, and the address of its direct path.
fn peer_ids(link: &dyn Link) -> impl Iterator<Item = PeerId> {
    let address = link.remote_address().map(|address| address.ip().into());
    [Some(link.peer()), link.key().map(PeerId::from), address].into_iter().flatten()
}

/// `requested`, with a number appended if it would look like one of the `taken` names.
pub(super) fn unique_name<'a>(requested: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<&str> = taken.collect();
    let numbered = (2..).map(|number| format!("{} {number}", sanitize_text(requested, MAX_NAME_CHARS - 3)));
    let mut names = std::iter::once(requested.to_owned()).chain(numbered);
    names.find(|name| !taken.iter().any(|other| names_look_alike(name, other))).unwrap_or_default()
}
