//! Event deduplication: each event is shown once, though it may be predicted, re-predicted and then confirmed.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use systemflare_core::{PlayerId, PropId, Tick};
use systemflare_sim::{EnemyId, Event, SurvivalEvent};

use crate::messages::is_replicated;

/// Two events with the same key are the same event if they are at most this many ticks apart.
const MAX_TICK_SHIFT: u64 = 36;
/// In ticks: how long a shown event is remembered while the server has not confirmed it.
const CONFIRMATION_TIMEOUT: u64 = 480;
/// In ticks. An older confirmed event, as after an outage, is not shown unless it is a death.
const STALE_AFTER: u64 = 90;
const MAX_CONFIRMED: usize = 4096;

/// An event's kind and subject. Its numbers are left out, since a correction changes them.
#[derive(Clone, Copy, PartialEq, Eq)]
struct EventKey {
    kind: Discriminant<Event>,
    player: Option<PlayerId>,
    prop: Option<PropId>,
    survival: Option<(Discriminant<SurvivalEvent>, Option<EnemyId>)>,
}

fn event_key(event: &Event) -> EventKey {
    let prop =
        if let Event::Clatter { prop, .. } | Event::PropTeleport { prop, .. } = *event { Some(prop) } else { None };
    let survival = if let Event::Survival(event) = event { Some((discriminant(event), event.enemy())) } else { None };
    // An enemy dies once, whoever turns out to have killed it.
    let player = event.player().filter(|_| !matches!(event, Event::Survival(SurvivalEvent::EnemyDeath { .. })));
    EventKey { kind: discriminant(event), player, prop, survival }
}

#[derive(Default)]
pub(super) struct EventDeduplicator {
    /// Events that have been shown, and not yet confirmed.
    shown: Vec<(Tick, EventKey)>,
    /// The events of the current prediction, since the last snapshot.
    predicted: Vec<(Tick, Event)>,
    /// Events from the server, oldest first.
    confirmed: VecDeque<(Tick, Event)>,
    /// Those that the last [`Self::take_unshown`] took from `confirmed`, shown or not.
    pub(super) last_confirmed: Vec<(Tick, Event)>,
}

impl EventDeduplicator {
    /// A kill by anybody but `local_player` rests on a guess at their commands, so it waits for the server.
    pub(super) fn add_predicted(&mut self, tick: Tick, events: &[Event], local_player: Option<PlayerId>) {
        let is_guess = |event: &Event| {
            let Event::Survival(SurvivalEvent::EnemyDeath { player, .. }) = *event else { return false };
            player != local_player
        };
        let replicated = events.iter().filter(|event| is_replicated(event) && !is_guess(event));
        self.predicted.extend(replicated.map(|event| (tick, *event)));
    }

    /// Call it on a rollback, before the events are predicted again.
    pub(super) fn clear_predicted(&mut self) {
        self.predicted.clear();
    }

    pub(super) fn add_confirmed(&mut self, tick: Tick, event: Event) {
        self.confirmed.push_back((tick, event));
        self.confirmed.drain(..self.confirmed.len().saturating_sub(MAX_CONFIRMED));
    }

    /// Returns the events that have not been shown yet, and marks them as shown.
    ///
    /// A confirmed event is held until `snapshot` is past its tick, since until then it is also among the predicted.
    pub(super) fn take_unshown(&mut self, snapshot: Tick) -> Vec<Event> {
        let mut unshown = Vec::new();
        self.last_confirmed.clear();
        while let Some((tick, event)) = self.confirmed.pop_front_if(|(tick, _)| *tick < snapshot) {
            self.last_confirmed.push((tick, event));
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

/// Removes the matching entry that is nearest to `tick`. Returns whether there was one.
fn remove_match(shown: &mut Vec<(Tick, EventKey)>, tick: Tick, event: &Event) -> bool {
    let key = event_key(event);
    let gap = |index: &usize| shown[*index].0.0.abs_diff(tick.0);
    let nearest =
        (0..shown.len()).filter(|index| shown[*index].1 == key && gap(index) <= MAX_TICK_SHIFT).min_by_key(gap);
    nearest.map(|index| shown.swap_remove(index)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DASH: Event = Event::Dash { player: PlayerId(0) };

    #[test]
    fn an_event_is_shown_once_though_it_is_predicted_twice_and_then_confirmed() {
        let mut events = EventDeduplicator::default();
        events.add_predicted(Tick(10), &[DASH], None);
        assert_eq!(events.take_unshown(Tick(4)), [DASH]);

        events.clear_predicted();
        events.add_predicted(Tick(12), &[DASH], None);
        assert_eq!(events.take_unshown(Tick(8)), []);

        events.clear_predicted();
        events.add_confirmed(Tick(13), DASH);
        assert_eq!(events.take_unshown(Tick(16)), []);
    }

    #[test]
    fn only_the_local_players_kill_is_shown_before_it_is_confirmed() {
        let [own, other] = [0, 1].map(|id| {
            let (kind, attack) = (systemflare_sim::EnemyKind::Swarmer, systemflare_sim::Attack::Stomp);
            let (enemy, player, position) = (EnemyId(id.into()), Some(PlayerId(id)), [0.0; 3]);
            Event::Survival(SurvivalEvent::EnemyDeath { enemy, kind, player, attack, position, velocity: position })
        });
        let mut events = EventDeduplicator::default();
        events.add_predicted(Tick(10), &[own, other], Some(PlayerId(0)));
        assert_eq!(events.take_unshown(Tick(4)), [own]);

        events.clear_predicted();
        events.add_confirmed(Tick(10), own);
        events.add_confirmed(Tick(10), other);
        assert_eq!(events.take_unshown(Tick(12)), [other]);
    }

    #[test]
    fn an_event_that_was_not_predicted_is_shown_with_its_snapshot_unless_it_is_stale() {
        let mut events = EventDeduplicator::default();
        events.add_confirmed(Tick(10), DASH);
        events.add_confirmed(Tick(20), DASH);
        assert_eq!(events.take_unshown(Tick(8)), []);
        assert_eq!(events.take_unshown(Tick(12)), [DASH]);
        assert_eq!(events.take_unshown(Tick(20 + STALE_AFTER)), []);
    }
}
