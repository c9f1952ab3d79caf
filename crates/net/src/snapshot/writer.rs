//! Choosing what one client is told.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use systemflare_core::{Tick, Vec3};
use systemflare_sim::{Prop, PropState, World};
use systemflare_transport::MAX_DATAGRAM_BYTES;

use super::{Baseline, EarlyInput, EntityKey, MAX_BASELINES, SnapshotHeader};
use crate::wire::{BitWriter, Precision, quantize};

/// How fast the claim of a prop grows that has come, gone or changed hands, against 1 for one that is rolling.
const URGENT_WEIGHT: f64 = 30.0;
/// At this many AU from the client's player, a claim grows half as fast.
const HALF_PRIORITY_DISTANCE: f64 = 40.0;
/// After this many things in a row have not fitted, the datagram is taken to be full.
const MAX_OVERFLOWS: usize = 3;

/// A world, made ready once for all the clients.
pub struct QuantizedWorld<'a> {
    world: &'a World,
    entities: Vec<Entity>,
    early_inputs: &'a [EarlyInput],
}

struct Entity {
    key: EntityKey,
    fields: Arc<[i64]>,
    position: Vec3,
    /// What is moving a prop. A client can follow any such state by itself, but not a change of it.
    state_key: StateKey,
    weight: f64,
}

type StateKey = Option<(std::mem::Discriminant<PropState>, Option<systemflare_core::PlayerId>, bool)>;

impl<'a> QuantizedWorld<'a> {
    /// Rounds everything in `world`. If there are too many `upcoming` presses, the first are sent.
    pub fn new(world: &'a World, upcoming: &'a [EarlyInput]) -> Self {
        let plain = |key, words: Vec<i64>, position| Entity {
            key,
            fields: words.into(),
            position,
            state_key: None,
            weight: 1.0,
        };
        let conditions = plain(EntityKey::Global, quantize(&world.global_state(), Precision::Rounded), Vec3::zeros());
        let players = (world.players().iter()).map(|player| {
            plain(EntityKey::Player(player.id()), quantize(player, Precision::Rounded), player.position())
        });
        let props = world.props().iter().map(|prop| Entity {
            state_key: Some((std::mem::discriminant(&prop.state), prop.carrier(), prop.is_resting())),
            weight: weight(prop),
            ..plain(EntityKey::Prop(prop.id), quantize(prop, Precision::Rounded), prop.motion.position)
        });
        Self {
            world,
            entities: std::iter::once(conditions).chain(players).chain(props).collect(),
            early_inputs: upcoming,
        }
    }
}

fn weight(prop: &Prop) -> f64 {
    match prop.state {
        PropState::Flying { .. } => 4.0,
        PropState::Loose { .. } if !prop.is_resting() => 1.0,
        // Its carrier's state says where it is.
        _ => 0.2,
    }
}

/// What one client has been told of one thing.
#[derive(Default)]
struct ClientBaseline {
    /// The newest version that it is known to have.
    acked: Option<(Baseline, StateKey)>,
    /// Those sent since, oldest first.
    in_flight: VecDeque<(Baseline, StateKey)>,
    /// Grows for as long as the client is behind and is not told.
    priority: f64,
}

/// Writes one client's snapshots of one match.
#[derive(Default)]
pub struct SnapshotWriter {
    baselines: BTreeMap<EntityKey, ClientBaseline>,
    acknowledged: Tick,
}

impl SnapshotWriter {
    /// Takes the client's word that it has the snapshot of `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        if tick <= self.acknowledged {
            return;
        }
        self.acknowledged = tick;
        self.baselines.retain(|_, told| {
            if let Some(index) = told.in_flight.iter().position(|(version, _)| version.tick == tick) {
                told.acked = told.in_flight.drain(..=index).next_back();
            }
            told.acked.as_ref().is_none_or(|(version, _)| !version.fields.is_empty())
        });
    }

    /// The next datagram.
    pub fn write(&mut self, header: SnapshotHeader, state: &QuantizedWorld) -> Vec<u8> {
        let mut bits = BitWriter::default();
        header.write(&mut bits);
        EarlyInput::write_all(
            state.early_inputs.iter().copied().filter(|it| Some(it.player) != header.player),
            &mut bits,
        );
        let (mut misfits, mut last_age) = (0, 0);
        for (key, words, motive) in self.queue(header, state) {
            let told = self.baselines.entry(key).or_default();
            let (age, base) = match &told.acked {
                Some((version, _)) => ((header.tick.0 - version.tick.0) as i64, &version.fields[..]),
                None => (0, &[][..]),
            };
            let fits = bits.write_if_fits(MAX_DATAGRAM_BYTES * 8 - 1, |bits| {
                bits.write_bool(true);
                key.write(bits);
                bits.write_int(age - last_age);
                bits.write_delta(&words, base);
            });
            if fits {
                told.record_sent(Baseline { tick: header.tick, fields: words }, motive);
                (misfits, last_age) = (0, age);
            } else if misfits == MAX_OVERFLOWS {
                break;
            } else {
                misfits += 1;
            }
        }
        bits.write_bool(false);
        bits.finish()
    }

    /// All that the client is behind on: the conditions and its own player, the other players, and then the props.
    fn queue(&mut self, header: SnapshotHeader, state: &QuantizedWorld) -> Vec<(EntityKey, Arc<[i64]>, StateKey)> {
        let me = header.player.map(|id| state.world.player(id));
        let mut queue = Vec::new();
        for thing in &state.entities {
            let own = me.filter(|me| thing.key == EntityKey::Player(me.id()));
            let words = own.map_or_else(|| thing.fields.clone(), |me| quantize(me, Precision::Exact).into());
            let told = self.baselines.entry(thing.key).or_default();
            let known = told.acked.as_ref();
            if own.is_none() && told.in_flight.is_empty() && known.is_some_and(|(version, _)| version.fields == words) {
                continue;
            }
            let is_news = known.is_none_or(|(_, motive)| *motive != thing.state_key);
            let distance = me.map_or(0.0, |me| (me.position() - thing.position).norm());
            told.priority +=
                if is_news { URGENT_WEIGHT } else { thing.weight } / (1.0 + distance / HALF_PRIORITY_DISTANCE);
            let rank = match thing.key {
                EntityKey::Prop(_) => 2,
                EntityKey::Player(_) if own.is_none() => 1,
                _ => 0,
            };
            queue.push((rank, told.priority, (thing.key, words, thing.state_key)));
        }
        for (&key, told) in &mut self.baselines {
            if matches!(key, EntityKey::Prop(id) if state.world.actors().prop(id).is_none()) {
                told.priority += URGENT_WEIGHT;
                queue.push((2, told.priority, (key, Arc::default(), None)));
            }
        }
        queue.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        queue.into_iter().map(|(.., entry)| entry).collect()
    }
}

impl ClientBaseline {
    fn record_sent(&mut self, version: Baseline, motive: StateKey) {
        self.priority = 0.0;
        // A client forgets a thing that is gone, so nothing more can be built on it.
        if version.fields.is_empty() {
            self.acked = None;
            self.in_flight.retain(|(earlier, _)| earlier.fields.is_empty());
        }
        self.in_flight.push_back((version, motive));
        if self.in_flight.len() >= MAX_BASELINES {
            self.acked = None;
            self.in_flight.pop_front();
        }
    }
}
