//! The stars of one challenge, and the table of all that a player has won.

use std::collections::BTreeMap;
use std::ops::BitOr;

use crate::Rung;

/// Whether each is won: the star for winning, and then one for each feat.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stars(pub [bool; 3]);

impl Stars {
    pub const ALL: Self = Self([true; 3]);

    pub fn count(self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }

    pub fn has_win(self) -> bool {
        self.0[0]
    }

    /// Those that are not among `others`.
    #[must_use]
    pub fn without(self, others: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] && !others.0[index]))
    }
}

impl BitOr for Stars {
    type Output = Self;

    fn bitor(self, others: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] || others.0[index]))
    }
}

/// Every star that a player has won, by [`Rung::name`] or [`ChallengeFile::key`](crate::ChallengeFile::key). A
/// challenge's stars add up over its attempts.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StarTable(BTreeMap<String, Stars>);

impl StarTable {
    /// The most that [`Self::total`] can be.
    pub const MAX: u32 = 3 * Rung::COUNT as u32;

    pub fn get(&self, key: &str) -> Stars {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// Returns those of `stars` that are new.
    pub fn add(&mut self, key: &str, stars: Stars) -> Stars {
        let before = self.get(key);
        let new = stars.without(before);
        if new.count() > 0 {
            self.0.insert(key.to_owned(), before | stars);
        }
        new
    }

    /// In the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Stars)> {
        self.0.iter().map(|(key, stars)| (key.as_str(), *stars))
    }

    /// The ladder's alone, since anybody can write an easy challenge.
    pub fn total(&self) -> u32 {
        Rung::all().map(|rung| self.get(rung.name()).count()).sum()
    }

    pub fn is_open(&self, rung: Rung) -> bool {
        self.total() >= rung.stars_to_open()
    }

    /// The first open rung that has not been won, or else the first with a star left.
    pub fn next_goal(&self) -> Option<Rung> {
        let open = || Rung::all().filter(|&rung| self.is_open(rung));
        let unwon = open().find(|rung| !self.get(rung.name()).has_win());
        unwon.or_else(|| open().find(|rung| self.get(rung.name()) != Stars::ALL))
    }
}

impl FromIterator<(String, Stars)> for StarTable {
    fn from_iter<I: IntoIterator<Item = (String, Stars)>>(entries: I) -> Self {
        let mut table = Self::default();
        for (key, stars) in entries {
            table.add(&key, stars);
        }
        table
    }
}
