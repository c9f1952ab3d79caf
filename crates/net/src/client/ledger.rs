//! Showing each event once, whether it is foreseen, foreseen again after a correction, or only confirmed.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use systemflare_core::{PlayerId, PropId, Tick};
use systemflare_sim::Event;

/// A correction can move an event by this many ticks, and it is still the same one.
const DRIFT: u64 = 36;
/// For how many ticks the server's word on an event is waited for.
const PATIENCE: u64 = 480;
/// News that is this many ticks old is stale, as after an outage. Of such, only a death is still shown.
const STALE: u64 = 90;
/// The most events that wait for their snapshot.
const MOST_WAITING: usize = 4096;

/// What tells an event from others near its tick. Its numbers do not, since a correction changes them.
type Identity = (Discriminant<Event>, Option<PlayerId>, Option<PropId>);

fn identity(event: &Event) -> Identity {
    let prop = if let Event::Clatter { prop, .. } = *event { Some(prop) } else { None };
    (discriminant(event), event.player(), prop)
}

#[derive(Default)]
pub(super) struct Ledger {
    /// What has been shown, and that the server has yet to confirm.
    shown: Vec<(Tick, Identity)>,
    /// What the forecast now has, after the last snapshot.
    pub(super) foreseen: Vec<(Tick, Event)>,
    /// What the server has said, oldest first.
    confirmed: VecDeque<(Tick, Event)>,
}

impl Ledger {
    pub(super) fn foresee(&mut self, tick: Tick, events: &[Event]) {
        let lasting = events.iter().filter(|event| !matches!(event, Event::Step { .. }));
        self.foreseen.extend(lasting.map(|event| (tick, *event)));
    }

    pub(super) fn confirm(&mut self, tick: Tick, event: Event) {
        self.confirmed.push_back((tick, event));
        self.confirmed.drain(..self.confirmed.len().saturating_sub(MOST_WAITING));
    }

    /// What has yet to be shown. The server's word waits for a `snapshot` with its effects, so that the forecast no
    /// longer has it too.
    pub(super) fn settle(&mut self, snapshot: Tick) -> Vec<Event> {
        let mut news = Vec::new();
        while let Some((tick, event)) = self.confirmed.pop_front_if(|(tick, _)| *tick < snapshot) {
            let is_fresh = snapshot.0 - tick.0 < STALE || matches!(event, Event::Death { .. });
            if !claim(&mut self.shown, tick, &event) && is_fresh {
                news.push(event);
            }
        }
        let mut unclaimed = std::mem::take(&mut self.shown);
        for &(tick, event) in &self.foreseen {
            if !claim(&mut unclaimed, tick, &event) {
                news.push(event);
            }
            self.shown.push((tick, identity(&event)));
        }
        self.shown.extend(unclaimed.into_iter().filter(|(tick, _)| tick.0 + PATIENCE > snapshot.0));
        news
    }
}

/// Takes out the entry that `event` most likely is, and says whether there was one.
fn claim(shown: &mut Vec<(Tick, Identity)>, tick: Tick, event: &Event) -> bool {
    let (wanted, gap) = (identity(event), |index: &usize| shown[*index].0.0.abs_diff(tick.0));
    let nearest = (0..shown.len()).filter(|index| shown[*index].1 == wanted && gap(index) <= DRIFT).min_by_key(gap);
    nearest.map(|index| shown.swap_remove(index)).is_some()
}
