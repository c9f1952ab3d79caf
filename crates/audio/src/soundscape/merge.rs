//! Split-screen's one mix: what several listeners hear is played once, as it is for the one who hears it best.

use std::collections::VecDeque;

use systemflare_core::TICK_RATE;

use crate::sound::{Loop, OneShot, Subject};
use crate::spatial::ListenerPoses;

/// Online, each listener has a world of its own, where another's action comes up to this many ticks later.
const ECHO_TICKS: u32 = TICK_RATE * 3 / 10;
/// One-shots wait for the last listener's tick, or for this many if it has stalled.
const MAX_WAIT_TICKS: u32 = 6;
/// A copy of a sound that has started is played too if it is this much louder, and so drowns it.
const DROWNING_GAIN: f32 = 3.0;
/// Head-locked loops are not counted.
const MAX_WORLD_LOOPS: usize = 16;

struct HeardSound {
    /// Its best version so far.
    sound: OneShot,
    /// Its gain at that listener.
    loudness: f32,
    /// A bit for each listener who has heard it. If one of them hears it again, that is another sound.
    listeners: u8,
    /// In ticks, counting each listener's.
    age: u32,
    is_sent: bool,
}

/// Removes the copies among the listeners' one-shots.
#[derive(Default)]
pub(super) struct OneShotMerger {
    /// Oldest first.
    recent: VecDeque<HeardSound>,
}

impl OneShotMerger {
    pub(super) fn add(&mut self, sound: OneShot, poses: &ListenerPoses) {
        let loudness = sound.gain * poses[sound.listener].spatialize(&sound.placement, 0.0).gain;
        let bit = 1 << sound.listener;
        let heard = HeardSound { sound, loudness, listeners: bit, age: 0, is_sent: false };
        let is_copy = |first: &&mut HeardSound| first.listeners & bit == 0 && is_same_event(&first.sound, &sound);
        match self.recent.iter_mut().rev().find(is_copy) {
            Some(first) => {
                first.listeners |= bit;
                if heard.replaces(first) {
                    *first = HeardSound { listeners: first.listeners, age: first.age, ..heard };
                }
            }
            None => self.recent.push_back(heard),
        }
    }

    /// Call after each listener's tick. Returns what is now to be played.
    pub(super) fn end_tick(&mut self, view: usize, views: usize) -> Vec<OneShot> {
        let mut due = Vec::new();
        for heard in &mut self.recent {
            heard.age += 1;
            if !heard.is_sent && (view + 1 == views || heard.age > MAX_WAIT_TICKS * views as u32) {
                heard.is_sent = true;
                due.push(heard.sound);
            }
        }
        self.recent.retain(|heard| heard.age <= ECHO_TICKS * views as u32);
        due
    }
}

impl HeardSound {
    /// Good news beats bad, a player's own sound beats another's hearing of it, and otherwise the louder wins.
    fn replaces(&self, first: &Self) -> bool {
        if let (Subject::News { is_good, .. }, Subject::News { is_good: was_good, .. }) =
            (self.sound.subject, first.sound.subject)
        {
            return is_good && !was_good && !first.is_sent;
        }
        if first.is_sent {
            return self.loudness > first.loudness * DROWNING_GAIN;
        }
        let rank = |heard: &Self| (heard.sound.placement.is_head_locked(), heard.loudness);
        rank(self) > rank(first)
    }
}

/// Whether two listeners' sounds tell of one event.
fn is_same_event(a: &OneShot, b: &OneShot) -> bool {
    let is_alike = a.subject == b.subject && std::ptr::eq(a.patch, b.patch);
    match a.subject {
        Subject::Listener => false,
        // In a race each listener is the first player of a world of their own.
        Subject::Player(_) => is_alike && !(a.placement.is_head_locked() && b.placement.is_head_locked()),
        Subject::Place => is_alike && a.placement.is_near(&b.placement),
        Subject::News { topic, .. } => matches!(b.subject, Subject::News { topic: other, .. } if other == topic),
    }
}

/// Each loop as its own player hears it, or else at its loudest: as many as there is room for.
pub(super) fn merge_loops<'a>(loops: impl Iterator<Item = &'a Loop>, poses: &ListenerPoses) -> Vec<Loop> {
    let loudness = |sound: &Loop| sound.gain * poses[sound.listener].spatialize(&sound.placement, 0.0).gain;
    let mut all: Vec<_> = loops.map(|sound| (loudness(sound), *sound)).collect();
    all.sort_by(|a, b| b.1.placement.is_head_locked().cmp(&a.1.placement.is_head_locked()).then(b.0.total_cmp(&a.0)));
    let mut merged: Vec<Loop> = Vec::new();
    for (_, sound) in all {
        match merged.iter_mut().find(|best| best.is_same(&sound)) {
            Some(best) => best.priority = best.priority.max(sound.priority),
            None => merged.push(sound),
        }
    }
    merged.sort_by_key(|sound| std::cmp::Reverse((sound.placement.is_head_locked(), sound.priority)));
    let head_locked = merged.iter().filter(|sound| sound.placement.is_head_locked()).count();
    merged.truncate(head_locked + MAX_WORLD_LOOPS);
    merged
}
