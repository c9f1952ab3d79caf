//! Putting together what the server has said.

use std::collections::{BTreeMap, VecDeque};

use systemflare_core::{PlayerId, PlayerSet, PropId, Tick};
use systemflare_sim::{GlobalState, Player, Prop};

use super::{Baseline, EarlyInput, EntityKey, MAX_BASELINES, SnapshotHeader};
use crate::Malformed;
use crate::wire::{BitReader, Precision, dequantize};

/// More than any arena and tuning can make.
const MAX_PROPS: usize = 16_384;

/// Reads the snapshots of one match, and keeps the newest of each thing with the tick that it is from.
#[derive(Default)]
pub struct SnapshotReader {
    /// Oldest first.
    baselines: BTreeMap<EntityKey, VecDeque<Baseline>>,
    pub(crate) newest: SnapshotHeader,
    /// As of the newest.
    pub(crate) early_inputs: Vec<EarlyInput>,
    pub(crate) global: Option<GlobalState>,
    pub(crate) players: BTreeMap<PlayerId, (Tick, Player)>,
    pub(crate) props: BTreeMap<PropId, (Tick, Prop)>,
}

impl SnapshotReader {
    /// Takes a datagram, and returns its header unless it is of another `round`, or older than one already read.
    pub fn read(&mut self, datagram: &[u8], match_number: u32) -> Result<Option<SnapshotHeader>, Malformed> {
        let mut bits = BitReader::new(datagram);
        let header = SnapshotHeader::read(&mut bits)?;
        if header.match_number != match_number || header.tick <= self.newest.tick {
            return Ok(None);
        }
        let early_inputs = EarlyInput::read_all(&mut bits)?;
        let mut age: u64 = 0;
        while bits.read_bool()? {
            let key = EntityKey::read(&mut bits)?;
            age = age.checked_add_signed(bits.read_int()?).ok_or(Malformed)?;
            let baselines = self.baselines.entry(key).or_default();
            let base = baselines.iter().find(|version| age > 0 && header.tick.0 - version.tick.0 == age);
            let fields = bits.read_delta(base.map_or(&[], |base| &base.fields), key.max_fields())?;
            if age > 0 && base.is_none() {
                return Err(Malformed);
            }
            baselines.push_back(Baseline { tick: header.tick, fields: fields.as_slice().into() });
            baselines.drain(..baselines.len().saturating_sub(MAX_BASELINES + 1));
            self.store(key, &fields, header)?;
        }
        bits.finish()?;
        (self.newest, self.early_inputs) = (header, early_inputs);
        Ok(Some(header))
    }

    fn store(&mut self, key: EntityKey, fields: &[i64], header: SnapshotHeader) -> Result<(), Malformed> {
        match key {
            EntityKey::Global => self.global = Some(dequantize(fields, Precision::Rounded)?),
            EntityKey::Player(id) if id.index() < PlayerSet::CAPACITY => {
                let precision = if header.player == Some(id) { Precision::Exact } else { Precision::Rounded };
                self.players.insert(id, (header.tick, dequantize(fields, precision)?));
            }
            EntityKey::Prop(id) if fields.is_empty() => {
                self.props.remove(&id);
                self.baselines.remove(&key);
            }
            EntityKey::Prop(id) if self.props.len() < MAX_PROPS => {
                self.props.insert(id, (header.tick, dequantize(fields, Precision::Rounded)?));
            }
            _ => return Err(Malformed),
        }
        Ok(())
    }
}

impl EntityKey {
    /// More numbers than such a thing has.
    fn max_fields(self) -> usize {
        match self {
            Self::Global => 1024,
            Self::Player(_) => 128,
            Self::Prop(_) => 32,
        }
    }
}
