//! Showing each event once, whether it is foreseen, foreseen again after a correction, or only confirmed.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use systemflare_core::{PlayerId, PropId, Tick};
use systemflare_sim::Event;

/// A correction can move an event by this many ticks, and it is still the same one.
const MAX_TICK_SHIFT: u64 = 36;
/// For how many ticks the server's word on an event is waited for.
const CONFIRMATION_TIMEOUT: u64 = 480;
/// News that is this many ticks old is stale, as after an outage. Of such, only a death is still shown.
const STALE_AFTER: u64 = 90;
/// The most events that wait for their snapshot.
const MAX_CONFIRMED: usize = 4096;

/// What tells an event from others near its tick. Its numbers do not, since a correction changes them.
type EventKey = (Discriminant<Event>, Option<PlayerId>, Option<PropId>);

fn event_key(event: &Event) -> EventKey {
    let prop = if let Event::Clatter { prop, .. } = *event { Some(prop) } else { None };
    (discriminant(event), event.player(), prop)
}

#[derive(Default)]
pub(super) struct EventDeduplicator {
    /// What has been shown, and that the server has yet to confirm.
    shown: Vec<(Tick, EventKey)>,
    /// What the forecast now has, after the last snapshot.
    pub(super) predicted: Vec<(Tick, Event)>,
    /// What the server has said, oldest first.
    confirmed: VecDeque<(Tick, Event)>,
}

impl EventDeduplicator {
    pub(super) fn add_predicted(&mut self, tick: Tick, events: &[Event]) {
        let lasting = events.iter().filter(|event| !matches!(event, Event::Step { .. }));
        self.predicted.extend(lasting.map(|event| (tick, *event)));
    }

    pub(super) fn add_confirmed(&mut self, tick: Tick, event: Event) {
        self.confirmed.push_back((tick, event));
        self.confirmed.drain(..self.confirmed.len().saturating_sub(MAX_CONFIRMED));
    }

    /// What has yet to be shown. The server's word waits for a `snapshot` with its effects, so that the forecast no
    /// longer has it too.
    pub(super) fn take_unshown(&mut self, snapshot: Tick) -> Vec<Event> {
        let mut unshown = Vec::new();
        while let Some((tick, event)) = self.confirmed.pop_front_if(|(tick, _)| *tick < snapshot) {
            let is_fresh = snapshot.0 - tick.0 < STALE_AFTER || matches!(event, Event::Death { .. });
            if !remove_match(&mut self.shown, tick, &event) && is_fresh {
                unshown.push(event);
            }
        }
        let mut unmatched = std::mem::take(&mut self.shown);
        for &(tick, event) in &self.predicted {
            if !remove_match(&mut unmatched, tick, &event) {
                unshown.push(event);
            }
            self.shown.push((tick, event_key(&event)));
        }
        self.shown.extend(unmatched.into_iter().filter(|(tick, _)| tick.0 + CONFIRMATION_TIMEOUT > snapshot.0));
        unshown
    }
}

/// Takes out the entry that `event` most likely is, and says whether there was one.
fn remove_match(shown: &mut Vec<(Tick, EventKey)>, tick: Tick, event: &Event) -> bool {
    let (wanted, gap) = (event_key(event), |index: &usize| shown[*index].0.0.abs_diff(tick.0));
    let nearest =
        (0..shown.len()).filter(|index| shown[*index].1 == wanted && gap(index) <= MAX_TICK_SHIFT).min_by_key(gap);
    nearest.map(|index| shown.swap_remove(index)).is_some()
}
