//! Putting together what the server has said.

use std::collections::{BTreeMap, VecDeque};

use systemflare_core::{PlayerId, PlayerSet, PropId, Tick};
use systemflare_sim::{Conditions, Player, Prop};

use super::{Header, Key, MOST_VERSIONS, Upcoming, Version};
use crate::Malformed;
use crate::wire::{BitReader, Precision, unflatten};

/// More than any arena and tuning can make.
const MOST_PROPS: usize = 16_384;

/// Reads the snapshots of one match, and keeps the newest of each thing with the tick that it is from.
#[derive(Default)]
pub struct SnapshotReader {
    /// Oldest first.
    versions: BTreeMap<Key, VecDeque<Version>>,
    pub(crate) newest: Header,
    /// As of the newest.
    pub(crate) upcoming: Vec<Upcoming>,
    pub(crate) conditions: Option<Conditions>,
    pub(crate) players: BTreeMap<PlayerId, (Tick, Player)>,
    pub(crate) props: BTreeMap<PropId, (Tick, Prop)>,
}

impl SnapshotReader {
    /// Takes a datagram, and returns its header unless it is of another `round`, or older than one already read.
    pub fn read(&mut self, datagram: &[u8], round: u32) -> Result<Option<Header>, Malformed> {
        let mut bits = BitReader::new(datagram);
        let header = Header::read(&mut bits)?;
        if header.round != round || header.tick <= self.newest.tick {
            return Ok(None);
        }
        let upcoming = Upcoming::read_all(&mut bits)?;
        let mut age: u64 = 0;
        while bits.flag()? {
            let key = Key::read(&mut bits)?;
            age = age.checked_add_signed(bits.number()?).ok_or(Malformed)?;
            let versions = self.versions.entry(key).or_default();
            let base = versions.iter().find(|version| age > 0 && header.tick.0 - version.tick.0 == age);
            let words = bits.words(base.map_or(&[], |base| &base.words), key.most_words())?;
            if age > 0 && base.is_none() {
                return Err(Malformed);
            }
            versions.push_back(Version { tick: header.tick, words: words.as_slice().into() });
            versions.drain(..versions.len().saturating_sub(MOST_VERSIONS + 1));
            self.take(key, &words, header)?;
        }
        bits.finish()?;
        (self.newest, self.upcoming) = (header, upcoming);
        Ok(Some(header))
    }

    fn take(&mut self, key: Key, words: &[i64], header: Header) -> Result<(), Malformed> {
        match key {
            Key::Conditions => self.conditions = Some(unflatten(words, Precision::Rounded)?),
            Key::Player(id) if id.index() < PlayerSet::LIMIT => {
                let precision = if header.you == Some(id) { Precision::Exact } else { Precision::Rounded };
                self.players.insert(id, (header.tick, unflatten(words, precision)?));
            }
            Key::Prop(id) if words.is_empty() => {
                self.props.remove(&id);
                self.versions.remove(&key);
            }
            Key::Prop(id) if self.props.len() < MOST_PROPS => {
                self.props.insert(id, (header.tick, unflatten(words, Precision::Rounded)?));
            }
            _ => return Err(Malformed),
        }
        Ok(())
    }
}

impl Key {
    /// More numbers than such a thing has.
    fn most_words(self) -> usize {
        match self {
            Self::Conditions => 1024,
            Self::Player(_) => 128,
            Self::Prop(_) => 32,
        }
    }
}
