//! Counts what goes wrong for a player in fights, to pick the optional lesson that would help them.

use systemflare_core::PlayerId;
use systemflare_sim::{Attack, CatchKind, DeathCause, Event, HitKind, PlayerState, Tether, World};

use crate::GoalAction;

/// A player who makes the move has no need of the trouble's lesson.
const ANSWERS: [(Trouble, GoalAction); 8] = [
    (Trouble::HitByProps, GoalAction::Catch),
    (Trouble::Tethered, GoalAction::Tether),
    (Trouble::Tripped, GoalAction::Disarm),
    (Trouble::KilledByWhip, GoalAction::Whip),
    (Trouble::Crashed, GoalAction::Turbo),
    (Trouble::JumpedShort, GoalAction::Boost),
    (Trouble::KeptCatches, GoalAction::Reroute),
    (Trouble::PassedLines, GoalAction::Ride),
];
/// Speed lines are looked for on one tick in this many.
const LINE_CHECK_TICKS: u64 = 30;

/// Something that an optional lesson has the answer to. Earlier variants win a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    HitByProps,
    Tethered,
    Tripped,
    KilledByWhip,
    Fell,
    Crashed,
    /// Jumps that met a wall.
    JumpedShort,
    /// Catches that were not sent back.
    KeptCatches,
    PassedLines,
}

impl Trouble {
    pub const ALL: [Self; 9] = [
        Self::HitByProps,
        Self::Tethered,
        Self::Tripped,
        Self::KilledByWhip,
        Self::Fell,
        Self::Crashed,
        Self::JumpedShort,
        Self::KeptCatches,
        Self::PassedLines,
    ];

    /// The name of the built-in lesson that helps.
    pub fn lesson(self) -> &'static str {
        self.entry().0
    }

    /// A few words that say why the lesson is offered.
    pub fn question(self) -> &'static str {
        self.entry().1
    }

    /// The lesson, the question, and how often it must happen.
    fn entry(self) -> (&'static str, &'static str, u32) {
        match self {
            Self::HitByProps => ("Catch", "Hit by debris? Catch it.", 2),
            Self::Tethered => ("Tether", "Reeled in? Do it to them.", 2),
            Self::Tripped => ("Traps and flow", "Tripped? Disarm traps.", 1),
            Self::KilledByWhip => ("Whip", "Whipped? Whip back.", 1),
            Self::Fell => ("Slide-jump", "Falling? Jump further.", 2),
            Self::Crashed => ("Turbo", "Crashing? Turn at speed.", 2),
            Self::JumpedShort => ("Boost jump", "Too high? Boost up.", 5),
            Self::KeptCatches => ("Re-route", "Good catch. Send it back.", 2),
            Self::PassedLines => ("Speed lines", "Those cables are rides.", 8),
        }
    }
}

/// How often each [`Trouble`] has happened to one player.
#[derive(Debug, Clone, Copy, Default)]
pub struct Troubles {
    counts: [u32; Trouble::ALL.len()],
    /// Whether they have shown that they know the answer.
    is_solved: [bool; Trouble::ALL.len()],
}

impl Troubles {
    /// Call after every tick of a fight.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let Some(player) = world.players().get(me.index()) else { return };
        for &event in world.events() {
            if let Event::Hook { player: other, .. } = event {
                let other = world.player(other);
                self.count(Trouble::Tethered, other.tether() == Some(Tether::Player(me)) && other.is_enemy_of(player));
            }
            if event.player() == Some(me) {
                self.observe_own(event, world, me);
            }
        }
        if world.next_tick().0.is_multiple_of(LINE_CHECK_TICKS) && player.is_standing() {
            let line = player.body().line_in_reach(player.aim().look(), world.terrain(), world.level().tuning());
            self.count(Trouble::PassedLines, line.is_some());
        }
    }

    fn observe_own(&mut self, event: Event, world: &World, me: PlayerId) {
        use HitKind::{Blunt, Crash, Flat, Pierce};
        let player = world.player(me);
        self.count(Trouble::HitByProps, matches!(event, Event::Hit { kind: Blunt | Flat | Pierce, .. }));
        self.count(Trouble::Tripped, matches!(event, Event::Trip { .. }));
        self.count(Trouble::KilledByWhip, matches!(event, Event::Death { attack: Some(Attack::Whip), .. }));
        self.count(Trouble::Fell, matches!(event, Event::Death { cause: DeathCause::OutOfBounds, killer: None, .. }));
        self.count(Trouble::Crashed, matches!(event, Event::Hit { kind: Crash, attacker: None, .. }));
        let is_jumping = player.state() == PlayerState::Air && player.tether().is_none();
        self.count(Trouble::JumpedShort, is_jumping && matches!(event, Event::Bump { .. }));
        self.count(
            Trouble::KeptCatches,
            matches!(event, Event::Catch { kind: CatchKind::Clean | CatchKind::Skid, .. }),
        );
        for (trouble, answer) in ANSWERS {
            self.is_solved[trouble as usize] |= answer.matches_event(event, world, me);
        }
    }

    fn count(&mut self, trouble: Trouble, has_happened: bool) {
        self.counts[trouble as usize] += u32::from(has_happened);
    }

    /// Starts the counts again, and remembers what the player has shown that they know.
    pub fn clear_counts(&mut self) {
        self.counts = Default::default();
    }

    /// Those that have happened often enough to be worth a lesson, the worst first.
    pub fn worst_first(&self) -> Vec<Trouble> {
        let severity = |trouble: Trouble| f64::from(self.counts[trouble as usize]) / f64::from(trouble.entry().2);
        let is_pressing = |trouble: &Trouble| severity(*trouble) >= 1.0 && !self.is_solved[*trouble as usize];
        let mut pressing: Vec<_> = Trouble::ALL.into_iter().filter(is_pressing).collect();
        pressing.sort_by(|a, b| severity(*b).total_cmp(&severity(*a)));
        pressing
    }
}
