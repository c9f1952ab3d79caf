//! Snapshot decoding: applies each entity's delta to its baseline, and keeps the newest state of every entity.

use std::collections::{BTreeMap, VecDeque};

use systemflare_core::{PlayerId, PropId, Tick};
use systemflare_sim::{Enemy, EnemyId, GlobalState, Player, Prop};

use super::{Baseline, EntityKey, ForwardedInput, MAX_BASELINES, SnapshotHeader};
use crate::Malformed;
use crate::wire::{BitReader, Precision, dequantize};

/// Decoding limit: more than any arena and tuning can make.
const MAX_PROPS: usize = 16_384;
/// Decoding limit: a world's enemies, and as many again whose removals are on their way.
const MAX_ENEMIES: usize = 2 * Enemy::MAX_COUNT;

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
    pub(crate) enemies: BTreeMap<EnemyId, Received<Enemy>>,
    /// The tick of the first snapshot that was read of the newest one's round. It is 0 before any round.
    pub(crate) round_began: Tick,
}

impl SnapshotReader {
    /// Decodes a snapshot and returns its header, or `None` if it is of another match or is not the newest.
    pub fn read(&mut self, datagram: &[u8], match_number: u32) -> Result<Option<SnapshotHeader>, Malformed> {
        let mut bits = BitReader::new(datagram);
        let header = SnapshotHeader::read(&mut bits)?;
        if header.match_number != match_number || header.tick <= self.newest.tick {
            return Ok(None);
        }
        if header.round != self.newest.round {
            // They were in the last round's level, and their removals can take several snapshots.
            self.props.clear();
            self.round_began = header.tick;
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
            EntityKey::Player(id) => {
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
            EntityKey::Enemy(id) if fields.is_empty() => {
                self.enemies.remove(&id);
                self.baselines.remove(&key);
            }
            EntityKey::Enemy(id) if self.enemies.len() < MAX_ENEMIES => {
                self.enemies.insert(id, Received { tick: header.tick, state: dequantize(fields, Precision::Rounded)? });
            }
            EntityKey::Prop(_) | EntityKey::Enemy(_) => return Err(Malformed),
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
            Self::Prop(_) | Self::Enemy(_) => 32,
        }
    }
}
