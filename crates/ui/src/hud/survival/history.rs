//! What one player's HUD remembers of a match of survival.

use systemflare_analysis::combos::EnemyKillTracker;
use systemflare_core::{DT, PlayerId};
use systemflare_sim::{EnemyKind, Event, SurvivalEvent, World};

/// How long a hint shows, and a note.
pub(super) const HINT_SECONDS: f64 = 7.0;
pub(super) const NOTE_SECONDS: f64 = 1.6;

/// Something that has just happened to the player, which needs a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Note {
    /// A shield stopped their attack.
    Blocked,
    Fell,
    Revived(PlayerId),
    RevivedBy(PlayerId),
}

#[derive(Debug, Clone, Default)]
pub(in crate::hud) struct SurvivalHistory {
    pub(super) kills: EnemyKillTracker,
    /// The kinds that have had their hint.
    introduced: Vec<EnemyKind>,
    /// Each with its age in seconds.
    pub(super) hint: Option<(EnemyKind, f64)>,
    pub(super) note: Option<(Note, f64)>,
}

impl SurvivalHistory {
    /// What is left of it from another player's point of view.
    pub(in crate::hud) fn into_shared(self) -> Self {
        Self { kills: self.kills, ..Self::default() }
    }

    pub(in crate::hud) fn observe(&mut self, world: &World, me: PlayerId) {
        self.kills.observe(world);
        self.note = self.note.map(|(note, age)| (note, age + DT)).filter(|(_, age)| *age < NOTE_SECONDS);
        if let Some(note) = world.events().iter().rev().find_map(|&event| note(event, me)) {
            self.note = Some((note, 0.0));
        }
        // A hint waits while the HUD is hidden.
        if !world.player(me).is_standing() {
            return;
        }
        self.hint = self.hint.map(|(kind, age)| (kind, age + DT)).filter(|(_, age)| *age < HINT_SECONDS);
        let new_kinds = world.enemies().iter().map(|enemy| enemy.kind).filter(|kind| !self.introduced.contains(kind));
        // The later kinds are the more dangerous.
        if let Some(kind) = new_kinds.max().filter(|_| self.hint.is_none()) {
            self.introduced.push(kind);
            self.hint = Some((kind, 0.0));
        }
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a filter: few events need a word")]
fn note(event: Event, me: PlayerId) -> Option<Note> {
    let Event::Survival(event) = event else { return None };
    match event {
        SurvivalEvent::Deflect { player, .. } if player == me => Some(Note::Blocked),
        SurvivalEvent::Fall { player } if player == me => Some(Note::Fell),
        SurvivalEvent::Revive { player, by: Some(by) } if by == me => Some(Note::Revived(player)),
        SurvivalEvent::Revive { player, by: Some(by) } if player == me => Some(Note::RevivedBy(by)),
        _ => None,
    }
}
