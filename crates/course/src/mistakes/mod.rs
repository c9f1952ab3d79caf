//! Works out why an attempt at a lesson's goal failed.
//!
//! Each detector names what may have gone wrong, the likeliest first. The goal's hints decide which is shown, so a
//! lesson is never told about a move that it does not teach.

mod attacks;
mod contacts;
mod falls;

use serde::Deserialize;
use systemflare_core::Tuning;
use systemflare_sim::{Event, Player, World};

use crate::{CourseRun, Goal, GoalAction, GoalKind};

/// A way to fail a goal, as a key of its `hint` table. `docs/courses.md` describes each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mistake {
    /// A jump or a catch, pressed too soon.
    TooEarly,
    TooLate,
    TooSlow,
    NoJump,
    NoBoost,
    NoHook,
    NoDashes,
    HitWall,
    HookMissed,
    HookedPlayer,
    /// Of the hook.
    LetGoEarly,
    LetGoLate,
    /// The rail or a turbo, released before it had charged.
    Undercharged,
    Reloading,
    EmptyHanded,
    FlickFurther,
    FlickFaster,
    /// The swing was strong enough, and decayed before the throw.
    FlickFaded,
    Missed,
    FacingAway,
    NoReroute,
    /// The finish was crossed with this goal unmet.
    Skipped,
    /// Any fall that nothing else explains.
    Fell,
    Killed,
}

impl Mistake {
    /// The two or three words above a lesson's own advice.
    pub fn headline(self) -> &'static str {
        match self {
            Self::TooEarly => "TOO EARLY",
            Self::TooLate => "TOO LATE",
            Self::TooSlow => "TOO SLOW",
            Self::NoJump => "NO JUMP",
            Self::NoBoost => "NO BOOST",
            Self::NoHook => "NO HOOK",
            Self::NoDashes => "OUT OF DASHES",
            Self::HitWall => "CRASHED",
            Self::HookMissed => "HOOK MISSED",
            Self::HookedPlayer => "WRONG TARGET",
            Self::LetGoEarly => "LET GO TOO EARLY",
            Self::LetGoLate => "HELD ON TOO LONG",
            Self::Undercharged => "HOLD LONGER",
            Self::Reloading => "STILL RELOADING",
            Self::EmptyHanded => "NOTHING IN HAND",
            Self::FlickFurther => "FLICK FURTHER",
            Self::FlickFaster => "FLICK FASTER",
            Self::FlickFaded => "THROW SOONER",
            Self::Missed => "MISSED",
            Self::FacingAway => "FACING AWAY",
            Self::NoReroute => "ONLY A CATCH",
            Self::Skipped => "SKIPPED A STEP",
            Self::Fell => "YOU FELL",
            Self::Killed => "YOU DIED",
        }
    }

    /// Whether it uses up the run-up, so that the player goes back to the goal's checkpoint if it has one.
    pub(crate) fn ends_attempt(self) -> bool {
        matches!(
            self,
            Self::TooEarly
                | Self::TooLate
                | Self::TooSlow
                | Self::HitWall
                | Self::HookedPlayer
                | Self::LetGoLate
                | Self::Missed
                | Self::Skipped
        )
    }
}

/// One tick of a run, as the detectors see it.
pub(crate) struct Observation<'a> {
    world: &'a World,
    tuning: &'a Tuning,
    me: &'a Player,
    /// The player before the tick.
    before: &'a Player,
    goal: &'a Goal,
}

impl<'a> Observation<'a> {
    pub(crate) fn new(world: &'a World, before: &'a Player, goal: &'a Goal) -> Self {
        Self { world, tuning: world.level().tuning(), me: world.player(CourseRun::PLAYER), before, goal }
    }

    /// The events that happened to the player.
    fn events(&self) -> impl Iterator<Item = Event> {
        self.world.events().iter().copied().filter(|event| event.player() == Some(CourseRun::PLAYER))
    }

    fn has(&self, test: impl Fn(Event) -> bool) -> bool {
        self.events().any(test)
    }

    fn asks_for(&self, action: GoalAction) -> bool {
        matches!(self.goal.kind, GoalKind::Do(asked, _) if asked == action)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct MistakeDetector {
    falls: falls::FallDetector,
    attacks: attacks::AttackDetector,
    contacts: contacts::ContactDetector,
}

impl MistakeDetector {
    /// Call after every tick. Returns what may have gone wrong on it, the likeliest first.
    pub(crate) fn observe(&mut self, tick: &Observation) -> Vec<Mistake> {
        let mut found = Vec::new();
        self.contacts.observe(tick, &mut found);
        self.falls.observe(tick, &mut found);
        self.attacks.observe(tick, &mut found);
        found
    }
}
