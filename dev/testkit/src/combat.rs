//! Builder methods and event queries for combat scenarios.

use systemflare_core::{PlayerId, Vec3};
use systemflare_sim::{Attack, Event, HitKind, Player, Prop, Reaction, ThrowKind};

use crate::{ScenarioBuilder, ScenarioRun};

/// Height of a standing player's chest above the feet, in AU.
pub const CHEST: f64 = 1.2;
/// Height of a standing player's eye above the feet, in AU.
pub const EYE: f64 = 1.6;

/// An [`Event::Hit`] with its tick, and with plain numbers for player ids.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HitRecord {
    pub tick: usize,
    pub victim: u16,
    pub attacker: Option<u16>,
    pub kind: HitKind,
    pub speed: f64,
    pub damage: f64,
    pub reaction: Reaction,
}

impl ScenarioBuilder {
    /// With no drag, a prop arrives at exactly its initial speed.
    pub fn without_drag(self) -> Self {
        self.tuning("flight.drag = 0")
    }

    /// No floor and no gravity.
    pub fn weightless(self) -> Self {
        self.arena("void").tuning("gravity = 0")
    }

    /// A prop coming at the origin from `distance` ahead, chest high.
    pub fn incoming(self, kind: &str, distance: f64, speed: f64, more: &str) -> Self {
        self.prop(kind, [0.0, CHEST, -distance], &format!("velocity = [0, 0, {speed}]\n{more}"))
    }

    /// Adds prop 0, in the hand of the player added last.
    pub fn holding(self, kind: &str) -> Self {
        self.prop(kind, [0.0; 3], "").with("holding = 0")
    }

    /// Turns left by `degrees` over 30 ticks.
    pub fn flick(self, degrees: f64, from: u32) -> Self {
        self.turning([degrees * 4.0, 0.0], from..from + 30)
    }
}

impl ScenarioRun {
    pub fn hits(&self) -> Vec<HitRecord> {
        let hit = |event| {
            let Event::Hit { victim, attacker, kind, speed, damage, reaction, .. } = event else { return None };
            Some(HitRecord {
                tick: 0,
                victim: victim.0,
                attacker: attacker.map(|id| id.0),
                kind,
                speed,
                damage,
                reaction,
            })
        };
        self.find_events(hit).into_iter().map(|(tick, hit)| HitRecord { tick, ..hit }).collect()
    }

    #[track_caller]
    pub fn only_hit(&self) -> HitRecord {
        let hits = self.hits();
        assert_eq!(hits.len(), 1, "{hits:?}");
        hits[0]
    }

    pub fn throws(&self) -> Vec<(usize, (ThrowKind, Vec3))> {
        self.find_events(|event| {
            if let Event::Throw { kind, velocity, .. } = event { Some((kind, velocity.into())) } else { None }
        })
    }

    /// Asserts that there was one throw, and returns its tick, kind and velocity.
    #[track_caller]
    pub fn only_throw(&self) -> (usize, ThrowKind, Vec3) {
        let [(tick, (kind, velocity))] = self.throws()[..] else {
            panic!("expected one throw, got {:?}", self.throws())
        };
        (tick, kind, velocity)
    }

    pub fn knockdowns(&self) -> Vec<usize> {
        self.ticks_with(|event| matches!(event, Event::Knockdown { .. }))
    }

    /// The tick, the victim and the killer of each death.
    pub fn deaths(&self) -> Vec<(usize, (PlayerId, Option<PlayerId>))> {
        self.find_events(
            |event| if let Event::Death { player, killer, .. } = event { Some((player, killer)) } else { None },
        )
    }

    /// The attack credited with each death.
    pub fn killing_attacks(&self) -> Vec<Attack> {
        let attacks = self.find_events(|event| if let Event::Death { attack, .. } = event { attack } else { None });
        attacks.into_iter().map(|(_, attack)| attack).collect()
    }

    /// Prop 0 after a tick.
    pub fn prop(&self, tick: usize) -> &Prop {
        &self.ticks[tick].props[0]
    }

    /// Player 1 after a tick.
    pub fn second_player(&self, tick: usize) -> &Player {
        &self.ticks[tick].players[1]
    }

    /// A prop's position after the last tick.
    pub fn prop_position(&self, index: usize) -> Vec3 {
        self.world.props()[index].motion.position
    }

    pub fn jumps(&self) -> Vec<usize> {
        self.ticks_with(|event| matches!(event, Event::Jump { .. }))
    }
}
