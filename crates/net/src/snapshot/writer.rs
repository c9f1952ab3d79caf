//! Choosing what one client is told.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use systemflare_core::{Tick, Vec3};
use systemflare_sim::{Prop, PropState, World};
use systemflare_transport::MOST_DATAGRAM_BYTES;

use super::{Header, Key, MOST_VERSIONS, Upcoming, Version};
use crate::wire::{BitWriter, Precision, flatten};

/// How fast the claim of a prop grows that has come, gone or changed hands, against 1 for one that is rolling.
const URGENT: f64 = 30.0;
/// At this many AU from the client's player, a claim grows half as fast.
const FAR: f64 = 40.0;
/// After this many things in a row have not fitted, the datagram is taken to be full.
const MOST_MISFITS: usize = 3;

/// A world, made ready once for all the clients.
pub struct State<'a> {
    world: &'a World,
    things: Vec<Thing>,
    upcoming: &'a [Upcoming],
}

struct Thing {
    key: Key,
    words: Arc<[i64]>,
    position: Vec3,
    /// What is moving a prop. A client can follow any such state by itself, but not a change of it.
    motive: Motive,
    weight: f64,
}

type Motive = Option<(std::mem::Discriminant<PropState>, Option<systemflare_core::PlayerId>, bool)>;

impl<'a> State<'a> {
    /// Rounds everything in `world`. If there are too many `upcoming` presses, the first are sent.
    pub fn of(world: &'a World, upcoming: &'a [Upcoming]) -> Self {
        let plain =
            |key, words: Vec<i64>, position| Thing { key, words: words.into(), position, motive: None, weight: 1.0 };
        let conditions = plain(Key::Conditions, flatten(&world.conditions(), Precision::Rounded), Vec3::zeros());
        let players = (world.players().iter())
            .map(|player| plain(Key::Player(player.id()), flatten(player, Precision::Rounded), player.position()));
        let props = world.props().iter().map(|prop| Thing {
            motive: Some((std::mem::discriminant(&prop.state), prop.carrier(), prop.is_resting())),
            weight: weight(prop),
            ..plain(Key::Prop(prop.id), flatten(prop, Precision::Rounded), prop.motion.position)
        });
        Self { world, things: std::iter::once(conditions).chain(players).chain(props).collect(), upcoming }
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
struct Told {
    /// The newest version that it is known to have.
    known: Option<(Version, Motive)>,
    /// Those sent since, oldest first.
    unsure: VecDeque<(Version, Motive)>,
    /// Grows for as long as the client is behind and is not told.
    claim: f64,
}

/// Writes one client's snapshots of one match.
#[derive(Default)]
pub struct SnapshotWriter {
    told: BTreeMap<Key, Told>,
    acknowledged: Tick,
}

impl SnapshotWriter {
    /// Takes the client's word that it has the snapshot of `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        if tick <= self.acknowledged {
            return;
        }
        self.acknowledged = tick;
        self.told.retain(|_, told| {
            if let Some(index) = told.unsure.iter().position(|(version, _)| version.tick == tick) {
                told.known = told.unsure.drain(..=index).next_back();
            }
            told.known.as_ref().is_none_or(|(version, _)| !version.words.is_empty())
        });
    }

    /// The next datagram.
    pub fn write(&mut self, header: Header, state: &State) -> Vec<u8> {
        let mut bits = BitWriter::default();
        header.write(&mut bits);
        Upcoming::write_all(state.upcoming.iter().copied().filter(|it| Some(it.player) != header.you), &mut bits);
        let (mut misfits, mut last_age) = (0, 0);
        for (key, words, motive) in self.queue(header, state) {
            let told = self.told.entry(key).or_default();
            let (age, base) = match &told.known {
                Some((version, _)) => ((header.tick.0 - version.tick.0) as i64, &version.words[..]),
                None => (0, &[][..]),
            };
            let fits = bits.within(MOST_DATAGRAM_BYTES * 8 - 1, |bits| {
                bits.flag(true);
                key.write(bits);
                bits.number(age - last_age);
                bits.words(&words, base);
            });
            if fits {
                told.send(Version { tick: header.tick, words }, motive);
                (misfits, last_age) = (0, age);
            } else if misfits == MOST_MISFITS {
                break;
            } else {
                misfits += 1;
            }
        }
        bits.flag(false);
        bits.finish()
    }

    /// All that the client is behind on: the conditions and its own player, the other players, and then the props.
    fn queue(&mut self, header: Header, state: &State) -> Vec<(Key, Arc<[i64]>, Motive)> {
        let me = header.you.map(|id| state.world.player(id));
        let mut queue = Vec::new();
        for thing in &state.things {
            let own = me.filter(|me| thing.key == Key::Player(me.id()));
            let words = own.map_or_else(|| thing.words.clone(), |me| flatten(me, Precision::Exact).into());
            let told = self.told.entry(thing.key).or_default();
            let known = told.known.as_ref();
            if own.is_none() && told.unsure.is_empty() && known.is_some_and(|(version, _)| version.words == words) {
                continue;
            }
            let is_news = known.is_none_or(|(_, motive)| *motive != thing.motive);
            let distance = me.map_or(0.0, |me| (me.position() - thing.position).norm());
            told.claim += if is_news { URGENT } else { thing.weight } / (1.0 + distance / FAR);
            let rank = match thing.key {
                Key::Prop(_) => 2,
                Key::Player(_) if own.is_none() => 1,
                _ => 0,
            };
            queue.push((rank, told.claim, (thing.key, words, thing.motive)));
        }
        for (&key, told) in &mut self.told {
            if matches!(key, Key::Prop(id) if state.world.actors().prop(id).is_none()) {
                told.claim += URGENT;
                queue.push((2, told.claim, (key, Arc::default(), None)));
            }
        }
        queue.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        queue.into_iter().map(|(.., entry)| entry).collect()
    }
}

impl Told {
    fn send(&mut self, version: Version, motive: Motive) {
        self.claim = 0.0;
        // A client forgets a thing that is gone, so nothing more can be built on it.
        if version.words.is_empty() {
            self.known = None;
            self.unsure.retain(|(earlier, _)| earlier.words.is_empty());
        }
        self.unsure.push_back((version, motive));
        if self.unsure.len() >= MOST_VERSIONS {
            self.known = None;
            self.unsure.pop_front();
        }
    }
}
