//! Snapshot encoding: a priority accumulator chooses the entities for each client, and each is delta-encoded against
//! the baseline that the client last acknowledged.

use std::collections::{BTreeMap, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use systemflare_core::{PlayerId, Tick, Vec3};
use systemflare_sim::{Enemy, EnemyState, Prop, PropState, World};

use super::{Baseline, EntityKey, ForwardedInput, MAX_BASELINES, SnapshotHeader};
use crate::MAX_DATAGRAM_BYTES;
use crate::wire::{BitWriter, Precision, quantize};

/// The priority gained per snapshot by an entity that is new, is removed, or whose [`StateKey`] has changed.
const URGENT_WEIGHT: f64 = 30.0;
/// That of an enemy: between a loose prop's and a flying one's.
const ENEMY_WEIGHT: f64 = 2.0;
/// At this many AU from the client's player, priority accumulates half as fast.
const HALF_PRIORITY_DISTANCE: f64 = 40.0;
/// Once more entities than this in a row have not fitted, the datagram counts as full.
const MAX_OVERFLOWS: usize = 3;
/// One bit is reserved for the end of the entity list.
const MAX_PAYLOAD_BITS: usize = MAX_DATAGRAM_BYTES * 8 - 1;
/// An enemy that has only moved is sent only within this much. A crowd always has such news, so it would fill every
/// datagram, and its events come on top.
const ROUTINE_ENEMY_BITS: usize = 832 * 8;

/// A world's entities, quantized once for every client's snapshot of that tick.
pub struct QuantizedWorld<'a> {
    world: &'a World,
    entities: Vec<Entity>,
    forwarded_inputs: &'a [ForwardedInput],
}

struct Entity {
    key: EntityKey,
    fields: Arc<[i64]>,
    position: Vec3,
    /// Only props and enemies have one.
    state_key: Option<StateKey>,
    /// The priority that it gains per snapshot while the client's copy is out of date.
    weight: f64,
}

/// The discrete part of an entity's state. A client can extrapolate the entity while this stays the same.
#[derive(Clone, Copy, PartialEq)]
enum StateKey {
    Prop { state: Discriminant<PropState>, carrier: Option<PlayerId>, is_resting: bool },
    Enemy { state: EnemyState, target: Option<PlayerId>, health: f64 },
}

impl<'a> QuantizedWorld<'a> {
    /// If there are too many `forwarded_inputs` for a snapshot, the first are sent.
    pub fn new(world: &'a World, forwarded_inputs: &'a [ForwardedInput]) -> Self {
        let global = Entity::new(EntityKey::Global, &world.global_state(), Vec3::zeros());
        let players =
            world.players().iter().map(|player| Entity::new(EntityKey::Player(player.id()), player, player.position()));
        let props = world.props().iter().map(Entity::from_prop);
        let enemies = world.enemies().iter().map(Entity::from_enemy);
        let entities = std::iter::once(global).chain(players).chain(props).chain(enemies).collect();
        Self { world, entities, forwarded_inputs }
    }

    /// Players and the global state are never removed.
    fn lacks(&self, key: EntityKey) -> bool {
        match key {
            EntityKey::Global | EntityKey::Player(_) => false,
            EntityKey::Prop(id) => self.world.actors().prop(id).is_none(),
            EntityKey::Enemy(id) => self.world.actors().enemy(id).is_none(),
        }
    }
}

impl Entity {
    fn new(key: EntityKey, state: &impl serde::Serialize, position: Vec3) -> Self {
        Self { key, fields: quantize(state, Precision::Rounded).into(), position, state_key: None, weight: 1.0 }
    }

    fn from_prop(prop: &Prop) -> Self {
        let is_resting = prop.is_resting();
        let weight = match prop.state {
            PropState::Flying { .. } => 4.0,
            PropState::Loose { .. } if !is_resting => 1.0,
            // A carried prop follows its carrier, who is sent anyway.
            PropState::Loose { .. } | PropState::Held { .. } | PropState::Flail { .. } => 0.2,
        };
        let state_key = Some(StateKey::Prop { state: discriminant(&prop.state), carrier: prop.carrier(), is_resting });
        Self { state_key, weight, ..Self::new(EntityKey::Prop(prop.id), prop, prop.motion.position) }
    }

    fn from_enemy(enemy: &Enemy) -> Self {
        let state_key = Some(StateKey::Enemy { state: enemy.state, target: enemy.target, health: enemy.health });
        Self { state_key, weight: ENEMY_WEIGHT, ..Self::new(EntityKey::Enemy(enemy.id), enemy, enemy.position) }
    }
}

/// An entity that could go in a snapshot.
struct Candidate {
    tier: SendTier,
    priority: f64,
    key: EntityKey,
    /// Empty for a removal.
    fields: Arc<[i64]>,
    state_key: Option<StateKey>,
    /// It is left out if the snapshot would then be longer than this.
    max_bits: usize,
}

/// Tiers are written in this order. Priority only orders the entities within one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SendTier {
    /// The global state, and the client's own player.
    Essential,
    OtherPlayers,
    PropsAndEnemies,
}

/// Encodes the snapshots of one match for one client.
#[derive(Default)]
pub struct SnapshotWriter {
    baselines: BTreeMap<EntityKey, ClientBaseline>,
    acknowledged: Tick,
}

impl SnapshotWriter {
    /// Records that the client has the snapshot of `tick`, whose entities then become baselines.
    pub fn acknowledge(&mut self, tick: Tick) {
        if tick <= self.acknowledged {
            return;
        }
        self.acknowledged = tick;
        self.baselines.retain(|_, client| {
            client.acknowledge(tick);
            !client.has_acked_removal()
        });
    }

    /// Encodes the next snapshot, in at most [`MAX_DATAGRAM_BYTES`].
    pub fn write(&mut self, header: SnapshotHeader, world: &QuantizedWorld) -> Vec<u8> {
        let mut bits = BitWriter::default();
        header.write(&mut bits);
        let of_others = world.forwarded_inputs.iter().copied().filter(|input| Some(input.player) != header.player);
        ForwardedInput::write_all(of_others, &mut bits);

        let (mut overflows, mut last_age) = (0, 0);
        for Candidate { key, fields, state_key, max_bits, .. } in self.prioritize(header.player, world) {
            let client = self.baselines.entry(key).or_default();
            let (age, baseline) = match &client.acked {
                Some(SentState { baseline, .. }) => ((header.tick.0 - baseline.tick.0) as i64, &baseline.fields[..]),
                None => (0, &[][..]),
            };
            let fits = bits.write_if_fits(max_bits, |bits| {
                bits.write_bool(true);
                key.write(bits);
                bits.write_int(age - last_age);
                bits.write_delta(&fields, baseline);
            });
            if fits {
                client.record_sent(SentState { baseline: Baseline { tick: header.tick, fields }, state_key });
                (overflows, last_age) = (0, age);
            } else if overflows == MAX_OVERFLOWS {
                break;
            } else {
                overflows += 1;
            }
        }
        bits.write_bool(false);
        bits.finish()
    }

    /// Accumulates the priority of every entity whose copy on the client may be stale, and returns them in send order.
    fn prioritize(&mut self, player: Option<PlayerId>, quantized: &QuantizedWorld) -> Vec<Candidate> {
        let viewer = player.map(|id| quantized.world.player(id));
        let mut candidates = Vec::new();
        for entity in &quantized.entities {
            let &Entity { key, state_key, .. } = entity;
            // The client's own player is sent exactly, so that its prediction starts from the server's very state.
            let own = viewer.filter(|viewer| key == EntityKey::Player(viewer.id()));
            let fields = own.map_or_else(|| entity.fields.clone(), |own| quantize(own, Precision::Exact).into());
            let client = self.baselines.entry(key).or_default();
            if own.is_none() && client.is_up_to_date(&fields) {
                continue;
            }
            let is_urgent = client.acked.as_ref().is_none_or(|acked| acked.state_key != state_key);
            let weight = if is_urgent { URGENT_WEIGHT } else { entity.weight };
            let distance = viewer.map_or(0.0, |viewer| (viewer.position() - entity.position).norm());
            client.priority += weight / (1.0 + distance / HALF_PRIORITY_DISTANCE);
            let tier = match key {
                EntityKey::Player(_) if own.is_none() => SendTier::OtherPlayers,
                EntityKey::Global | EntityKey::Player(_) => SendTier::Essential,
                EntityKey::Prop(_) | EntityKey::Enemy(_) => SendTier::PropsAndEnemies,
            };
            let is_routine_enemy = matches!(key, EntityKey::Enemy(_)) && !is_urgent;
            let max_bits = if is_routine_enemy { ROUTINE_ENEMY_BITS } else { MAX_PAYLOAD_BITS };
            candidates.push(Candidate { tier, priority: client.priority, key, fields, state_key, max_bits });
        }
        for (&key, client) in &mut self.baselines {
            if quantized.lacks(key) {
                client.priority += URGENT_WEIGHT;
                let (tier, priority, max_bits) = (SendTier::PropsAndEnemies, client.priority, MAX_PAYLOAD_BITS);
                candidates.push(Candidate { tier, priority, key, fields: Arc::default(), state_key: None, max_bits });
            }
        }
        candidates.sort_by(|a, b| a.tier.cmp(&b.tier).then(b.priority.total_cmp(&a.priority)));
        candidates
    }
}

/// What one client has been sent of one entity.
#[derive(Default)]
struct ClientBaseline {
    /// The newest state that it has acknowledged.
    acked: Option<SentState>,
    /// The states sent since, oldest first.
    in_flight: VecDeque<SentState>,
    /// Accumulates while the client's copy is out of date, and resets when the entity is sent.
    priority: f64,
}

struct SentState {
    baseline: Baseline,
    state_key: Option<StateKey>,
}

impl SentState {
    fn is_removal(&self) -> bool {
        self.baseline.fields.is_empty()
    }
}

impl ClientBaseline {
    fn is_up_to_date(&self, fields: &Arc<[i64]>) -> bool {
        self.in_flight.is_empty() && self.acked.as_ref().is_some_and(|acked| acked.baseline.fields == *fields)
    }

    fn has_acked_removal(&self) -> bool {
        self.acked.as_ref().is_some_and(SentState::is_removal)
    }

    fn acknowledge(&mut self, tick: Tick) {
        if let Some(index) = self.in_flight.iter().position(|sent| sent.baseline.tick == tick) {
            self.acked = self.in_flight.drain(..=index).next_back();
        }
    }

    fn record_sent(&mut self, sent: SentState) {
        self.priority = 0.0;
        // A client discards a removed entity's baselines, so no earlier state can be used again.
        if sent.is_removal() {
            self.acked = None;
            self.in_flight.retain(SentState::is_removal);
        }
        self.in_flight.push_back(sent);
        // By now the client may have dropped the acknowledged baseline to make room.
        if self.in_flight.len() >= MAX_BASELINES {
            self.acked = None;
            self.in_flight.pop_front();
        }
    }
}
