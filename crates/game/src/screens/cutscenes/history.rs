//! A ring buffer of a match's last few seconds, from which the footage of a kill is cut.

use std::collections::VecDeque;
use std::sync::Arc;

use systemflare_analysis::combos::Combo;
use systemflare_analysis::kills::{Highlight, Kill, KillKind};
use systemflare_core::{Cosmetics, PlayerId, TICK_RATE, Ticks, Vec3};
use systemflare_sim::{Event, LifeState, Tether, VisibleState, World};

/// How many ticks are kept. A ring out can come 8 s after the hit that is worth showing.
const CAPACITY: usize = 9 * TICK_RATE as usize;
/// The most ticks of footage before the impact.
const MAX_LEAD_IN: usize = 3 * TICK_RATE as usize;
/// The most footage after the impact.
pub(super) const MAX_AFTERMATH: Ticks = Ticks(TICK_RATE * 3 / 4);
/// In ticks. Online, a hit is predicted, and the death that it causes is shown only once the server has confirmed it.
const MAX_CONFIRMATION_DELAY: usize = TICK_RATE as usize * 3 / 4;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    states: VecDeque<Arc<VisibleState>>,
    /// How many have ever been recorded. A world's own tick can jump online.
    count: usize,
}

/// A kill, and the place in a [`History`] of the tick that showed it.
#[derive(Clone, Copy)]
pub(super) struct RecordedKill {
    pub(super) kill: Kill,
    position: usize,
}

/// The ticks round one kill, or round the last of a combo. A clone shares them.
#[derive(Clone)]
pub(super) struct KillFootage {
    pub(super) highlight: Highlight,
    /// Each has both the killer and the victim.
    pub(super) states: Vec<Arc<VisibleState>>,
    /// The index of the tick that decided it: the hit, or else the death.
    pub(super) impact: usize,
    /// The way that the hit travelled.
    pub(super) direction: Option<Vec3>,
    /// The killer, if they were alive to see the impact.
    pub(super) witness: Option<PlayerId>,
    /// By player id, since a slot can change hands before this is played.
    pub(super) labels: Vec<PlayerLabel>,
}

/// What a player has chosen to be known by, which is not part of a tick's state.
#[derive(Clone)]
pub(super) struct PlayerLabel {
    pub(super) name: Option<String>,
    pub(super) accent: Option<u8>,
    pub(super) cosmetics: Cosmetics,
}

impl History {
    /// Call after every tick.
    pub(super) fn record(&mut self, world: &World) {
        if self.states.len() == CAPACITY {
            self.states.pop_front();
        }
        self.states.push_back(Arc::new(world.visible_state()));
        self.count += 1;
    }

    /// `kill` must be of the tick that was recorded last.
    pub(super) fn mark(&self, kill: Kill) -> RecordedKill {
        RecordedKill { kill, position: self.count }
    }

    /// The time since the tick of `kill`.
    pub(super) fn age(&self, kill: RecordedKill) -> Ticks {
        Ticks((self.count - kill.position) as u32)
    }

    /// As much of its footage as there is now. `None` once the kill has been dropped.
    pub(super) fn footage(&self, recorded: RecordedKill, world: &World) -> Option<KillFootage> {
        let kill = recorded.kill;
        let death = self.states.len().checked_sub(self.age(recorded).0 as usize + 1)?;
        let hit = self.find_hit(kill, death);
        let impact = hit.map_or(death, |(index, _)| index);
        let last_id = kill.killer.map_or(kill.victim, |killer| killer.max(kill.victim));
        let has_both = |index: &usize| last_id.index() < self.states[*index].players.len();
        let is_same_round = |index: &usize| self.states[*index].duel.is_none_or(|duel| duel.winner().is_none());
        let lead_in = (impact.saturating_sub(MAX_LEAD_IN)..impact).rev().take_while(is_same_round);
        let first = [impact].into_iter().chain(lead_in).take_while(has_both).last()?;
        let last = (impact..self.states.len()).take(MAX_AFTERMATH.0 as usize + 1).take_while(has_both).last()?;
        let has_seen = |killer: &PlayerId| {
            let life = self.states[impact].players[killer.index()].life;
            matches!(life, LifeState::Standing | LifeState::Stunned(_))
                && (hit.is_some() || kill.kind != KillKind::RingOut)
        };
        Some(KillFootage {
            highlight: Highlight::Kill(kill),
            states: self.states.range(first..=last).cloned().collect(),
            impact: impact - first,
            direction: hit.map(|(_, direction)| direction),
            witness: kill.killer.filter(has_seen),
            labels: player_labels(world),
        })
    }

    /// The footage of `combo`, whose age is as of the tick that was recorded last.
    pub(super) fn combo_footage(&self, combo: Combo, world: &World) -> Option<KillFootage> {
        let impact = self.states.len().checked_sub(combo.age.0 as usize + 1)?;
        let has_player = |index: &usize| combo.player.index() < self.states[*index].players.len();
        let first = (impact.saturating_sub(MAX_LEAD_IN)..=impact).rev().take_while(has_player).last()?;
        let last = (impact..self.states.len()).take(MAX_AFTERMATH.0 as usize + 1).take_while(has_player).last()?;
        Some(KillFootage {
            highlight: Highlight::Combo(combo),
            states: self.states.range(first..=last).cloned().collect(),
            impact: impact - first,
            direction: None,
            witness: Some(combo.player),
            labels: player_labels(world),
        })
    }

    /// The index and the direction of the hit that killed the victim, or that sent them out of the arena.
    fn find_hit(&self, kill: Kill, death: usize) -> Option<(usize, Vec3)> {
        let is_ring_out = kill.kind == KillKind::RingOut;
        let earliest = match kill.kind {
            KillKind::Fall | KillKind::Flare => return None,
            // A hit at the very start of the buffer would have no lead-in.
            KillKind::RingOut => (self.count - self.states.len()).min(TICK_RATE as usize),
            KillKind::Whip
            | KillKind::Reroute
            | KillKind::BodySlam
            | KillKind::Stomp
            | KillKind::Rail
            | KillKind::Shard
            | KillKind::Debris
            | KillKind::Crash => death.saturating_sub(MAX_CONFIRMATION_DELAY),
        };
        let in_tick = |index: usize| {
            let state = &self.states[index];
            let hit = state.events.iter().rev().find_map(|event| {
                let Event::Hit { victim, attacker, direction, .. } = *event else { return None };
                (victim == kill.victim && (!is_ring_out || attacker == kill.killer)).then(|| direction.into())
            });
            // A tether earns a ring out too. Its last tick is the throw, or the end of the pull.
            let pull = || {
                let killer = state.players.get(kill.killer.filter(|_| is_ring_out)?.index())?;
                (killer.tether == Some(Tether::Player(kill.victim))).then(|| killer.command.aim().look())
            };
            Some((index, hit.or_else(pull)?))
        };
        (earliest..=death).rev().find_map(in_tick)
    }
}

/// By player id.
pub(super) fn player_labels(world: &World) -> Vec<PlayerLabel> {
    let label = |id| PlayerLabel {
        name: world.name(id).map(str::to_owned),
        accent: world.accent(id),
        cosmetics: world.cosmetics(id),
    };
    world.players().iter().map(|player| label(player.id())).collect()
}
