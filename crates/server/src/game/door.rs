//! Who is let in, and what they are called.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use systemflare_net::{Hello, MOST_NAME_CHARS, Refusal, clean_text, names_look_alike, passwords_match};
use systemflare_transport::household;

use super::ration::Ration;

/// An address may try five passwords, and then one each twelve seconds.
const GUESSES: Ration = Ration::new(1.0 / 12.0, 5.0);
/// How many addresses' guesses are counted at once. Past that, nobody else may guess.
const MOST_GUESSERS: usize = 4096;

#[derive(Default)]
pub(super) struct Door {
    pub(super) banned: BTreeSet<IpAddr>,
    guesses: BTreeMap<IpAddr, Ration>,
}

impl Door {
    pub(super) fn tick(&mut self) {
        self.guesses.retain(|_, ration| {
            ration.refill();
            !ration.is_full()
        });
    }

    pub(super) fn check(&mut self, hello: &Hello, from: IpAddr, password: Option<&str>) -> Result<(), Refusal> {
        let Some(password) = password else { return Ok(()) };
        let from = household(from);
        if self.guesses.get(&from).map_or(self.guesses.len() >= MOST_GUESSERS, Ration::is_spent) {
            Err(Refusal::Guessing)
        } else if passwords_match(&hello.password, password) {
            Ok(())
        } else if hello.password.is_empty() {
            Err(Refusal::NoPassword)
        } else {
            self.guesses.entry(from).or_insert(GUESSES).take();
            Err(Refusal::WrongPassword)
        }
    }
}

/// What somebody asked to be called, made safe.
pub(super) fn wished_name(hello: &Hello) -> String {
    let name = clean_text(&hello.name, MOST_NAME_CHARS);
    if name.is_empty() { "Player".to_owned() } else { name }
}

/// `wished`, with a number after it if that is what it takes to look unlike all that are `taken`.
pub(super) fn free_name<'a>(wished: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<&str> = taken.collect();
    let numbered = (2..).map(|number| format!("{} {number}", clean_text(wished, MOST_NAME_CHARS - 3)));
    let mut names = std::iter::once(wished.to_owned()).chain(numbered);
    names.find(|name| !taken.iter().any(|other| names_look_alike(name, other))).unwrap_or_default()
}
