//! Who is let in, and what they are called.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use systemflare_net::{DisconnectReason, Hello, MAX_NAME_CHARS, names_look_alike, passwords_match, sanitize_text};
use systemflare_transport::subnet_key;

use super::token_bucket::TokenBucket;

/// An address may try five passwords, and then one each twelve seconds.
const PASSWORD_ATTEMPTS: TokenBucket = TokenBucket::new(1.0 / 12.0, 5.0);
/// How many addresses' guesses are counted at once. Past that, nobody else may guess.
const MAX_TRACKED_PEERS: usize = 4096;

#[derive(Default)]
pub(super) struct AccessControl {
    pub(super) banned: BTreeSet<IpAddr>,
    password_attempts: BTreeMap<IpAddr, TokenBucket>,
}

impl AccessControl {
    pub(super) fn tick(&mut self) {
        self.password_attempts.retain(|_, bucket| {
            bucket.refill();
            !bucket.is_full()
        });
    }

    pub(super) fn check_password(
        &mut self,
        hello: &Hello,
        from: IpAddr,
        password: Option<&str>,
    ) -> Result<(), DisconnectReason> {
        let Some(password) = password else { return Ok(()) };
        let from = subnet_key(from);
        if self
            .password_attempts
            .get(&from)
            .map_or(self.password_attempts.len() >= MAX_TRACKED_PEERS, TokenBucket::is_empty)
        {
            Err(DisconnectReason::Guessing)
        } else if passwords_match(&hello.password, password) {
            Ok(())
        } else if hello.password.is_empty() {
            Err(DisconnectReason::NoPassword)
        } else {
            self.password_attempts.entry(from).or_insert(PASSWORD_ATTEMPTS).try_take();
            Err(DisconnectReason::WrongPassword)
        }
    }
}

/// What somebody asked to be called, made safe.
pub(super) fn requested_name(hello: &Hello) -> String {
    let name = sanitize_text(&hello.name, MAX_NAME_CHARS);
    if name.is_empty() { "Player".to_owned() } else { name }
}

/// `wished`, with a number after it if that is what it takes to look unlike all that are `taken`.
pub(super) fn unique_name<'a>(requested: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<&str> = taken.collect();
    let numbered = (2..).map(|number| format!("{} {number}", sanitize_text(requested, MAX_NAME_CHARS - 3)));
    let mut names = std::iter::once(requested.to_owned()).chain(numbered);
    names.find(|name| !taken.iter().any(|other| names_look_alike(name, other))).unwrap_or_default()
}
