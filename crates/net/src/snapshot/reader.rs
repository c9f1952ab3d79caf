//! Snapshot decoding: applies each entity's delta to its baseline, and keeps the newest state of every entity.

use std::collections::{BTreeMap, VecDeque};

use systemflare_core::{PlayerId, PlayerSet, PropId, Tick};
use systemflare_sim::{GlobalState, Player, Prop};

use super::{Baseline, EntityKey, ForwardedInput, MAX_BASELINES, SnapshotHeader};
use crate::Malformed;
use crate::wire::{BitReader, Precision, dequantize};

/// Decoding limit: more than any arena and tuning can make.
const MAX_PROPS: usize = 16_384;

/// An entity's newest state, and the server tick of the snapshot that had it.
pub(crate) struct Received<T> {
    pub(crate) tick: Tick,
    pub(crate) state: T,
}

/// Decodes the snapshots of one match.
#[derive(Default)]
pub struct SnapshotReader {
    /// Each entity's recent states, oldest first.
    baselines: BTreeMap<EntityKey, VecDeque<Baseline>>,
    pub(crate) newest: SnapshotHeader,
    /// From the newest snapshot.
    pub(crate) forwarded_inputs: Vec<ForwardedInput>,
    pub(crate) global: Option<GlobalState>,
    pub(crate) players: BTreeMap<PlayerId, Received<Player>>,
    pub(crate) props: BTreeMap<PropId, Received<Prop>>,
}

impl SnapshotReader {
    /// Decodes a snapshot and returns its header, or `None` if it is of another match or is not the newest.
    pub fn read(&mut self, datagram: &[u8], match_number: u32) -> Result<Option<SnapshotHeader>, Malformed> {
        let mut bits = BitReader::new(datagram);
        let header = SnapshotHeader::read(&mut bits)?;
        if header.match_number != match_number || header.tick <= self.newest.tick {
            return Ok(None);
        }
        let forwarded_inputs = ForwardedInput::read_all(&mut bits)?;
        let mut age: u64 = 0;
        while bits.read_bool()? {
            let key = EntityKey::read(&mut bits)?;
            age = age.checked_add_signed(bits.read_int()?).ok_or(Malformed)?;
            let baselines = self.baselines.entry(key).or_default();
            let baseline = baselines.iter().find(|baseline| age > 0 && header.tick.0 - baseline.tick.0 == age);
            let fields = bits.read_delta(baseline.map_or(&[], |baseline| &baseline.fields), key.max_fields())?;
            if age > 0 && baseline.is_none() {
                return Err(Malformed);
            }
            baselines.push_back(Baseline { tick: header.tick, fields: fields.as_slice().into() });
            baselines.drain(..baselines.len().saturating_sub(MAX_BASELINES + 1));
            self.store(key, &fields, header)?;
        }
        bits.finish()?;
        (self.newest, self.forwarded_inputs) = (header, forwarded_inputs);
        Ok(Some(header))
    }

    fn store(&mut self, key: EntityKey, fields: &[i64], header: SnapshotHeader) -> Result<(), Malformed> {
        match key {
            EntityKey::Global => self.global = Some(dequantize(fields, Precision::Rounded)?),
            EntityKey::Player(id) if id.index() < PlayerSet::CAPACITY => {
                let precision = if header.player == Some(id) { Precision::Exact } else { Precision::Rounded };
                self.players.insert(id, Received { tick: header.tick, state: dequantize(fields, precision)? });
            }
            EntityKey::Prop(id) if fields.is_empty() => {
                self.props.remove(&id);
                self.baselines.remove(&key);
            }
            EntityKey::Prop(id) if self.props.len() < MAX_PROPS => {
                self.props.insert(id, Received { tick: header.tick, state: dequantize(fields, Precision::Rounded)? });
            }
            EntityKey::Player(_) | EntityKey::Prop(_) => return Err(Malformed),
        }
        Ok(())
    }
}

impl EntityKey {
    /// Decoding limit on the quantized fields of this kind of entity.
    fn max_fields(self) -> usize {
        match self {
            Self::Global => 1024,
            Self::Player(_) => 128,
            Self::Prop(_) => 32,
        }
    }
}
