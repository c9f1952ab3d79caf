//! Force feedback: turns one player's events, movement and condition into pad motor levels.

use systemflare_analysis::condition::{LethalCrossing, LethalState, THROB_TICKS, low_health};
use systemflare_analysis::near_misses::NearMisses;
use systemflare_analysis::threats::threats;
use systemflare_core::math::inverse_lerp;
use systemflare_core::{DT, PlayerId, Speeds, Ticks, Vec3, damp};
use systemflare_sim::{Event, Player, PlayerState, SurvivalEvent, World};

/// Below this a motor hums without turning.
const MIN_LEVEL: f64 = 0.04;
/// The weak motor's level at High and at Terminal.
const LETHAL_HUM: [f64; 2] = [0.16, 0.28];
/// A warning pulses once in this many ticks: as fast as a motor can start and stop.
const WARNING_PULSE_TICKS: u64 = 16;
/// Health can stay low for long, so its throb fades out over this many seconds after the last hit.
const THROB_SECONDS: f64 = 8.0;

/// The levels of the strong and weak motors. Events raise them, and they decay.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rumble {
    levels: [f64; 2],
    lethal: LethalState,
    near_misses: NearMisses,
    /// The ticks for which something out of view has been a threat.
    warned_ticks: u64,
    since_hit: Ticks,
}

impl Rumble {
    /// Updates from the tick that `world` has just run.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let (player, speeds) = (world.player(me), world.level().tuning().speeds());
        let near_miss = self.near_misses.observe(world, me).map_or(0.0, |pass| pass.strength);
        let states = [
            movement(player, speeds),
            self.lethal_speed(world, player),
            self.warning(world, player),
            self.low_health_throb(world, player),
            [0.0, 0.6 * near_miss],
        ];
        self.levels = self.levels.map(|level| damp(level, 10.0, DT));
        for [strong, weak] in world.events().iter().map(|&event| impulse(event, me, speeds)).chain(states) {
            self.levels = [self.levels[0].max(strong), self.levels[1].max(weak)];
        }
    }

    /// The strong and weak motors, each from 0 to `strength`.
    pub fn levels(&self, strength: f64) -> [f64; 2] {
        self.levels.map(|level| if level < MIN_LEVEL { 0.0 } else { level * strength })
    }

    /// A jolt on reaching lethal speed, a hum while at it, and a soft bump on losing it.
    fn lethal_speed(&mut self, world: &World, player: &Player) -> [f64; 2] {
        let tuning = world.level().tuning();
        match self.lethal.observe(player, tuning) {
            Some(LethalCrossing::Entered) => [0.85, 1.0],
            Some(LethalCrossing::Left) => [0.35, 0.0],
            None if self.lethal.is_lethal() => {
                let past_high = inverse_lerp(player.speed(), tuning.speeds().high, tuning.terminal);
                [0.0, LETHAL_HUM[0] + (LETHAL_HUM[1] - LETHAL_HUM[0]) * past_high]
            }
            None => [0.0; 2],
        }
    }

    /// Quick pulses, the first at once, for as long as a threat is out of view.
    fn warning(&mut self, world: &World, player: &Player) -> [f64; 2] {
        let tuning = world.level().tuning();
        let is_warned = threats(world, player.id()).any(|threat| !threat.is_in_front_of(player, tuning));
        let is_pulse = is_warned && self.warned_ticks.is_multiple_of(WARNING_PULSE_TICKS);
        self.warned_ticks = if is_warned { self.warned_ticks + 1 } else { 0 };
        if is_pulse { [0.3, 0.9] } else { [0.0; 2] }
    }

    /// In time with the screen's edges and the alarm.
    fn low_health_throb(&mut self, world: &World, player: &Player) -> [f64; 2] {
        self.since_hit.count_up();
        if world.events().iter().any(|event| matches!(*event, Event::Hit { victim, .. } if victim == player.id())) {
            self.since_hit = Ticks::ZERO;
        }
        let fade = inverse_lerp(self.since_hit.seconds(), THROB_SECONDS, THROB_SECONDS / 2.0);
        let level = 0.4 * fade * low_health(player, world.level().tuning());
        [if world.next_tick().0.is_multiple_of(THROB_TICKS) { level } else { 0.0 }, 0.0]
    }
}

fn movement(player: &Player, speeds: Speeds) -> [f64; 2] {
    match player.state() {
        PlayerState::Skid => [0.5, 0.3],
        PlayerState::Slide | PlayerState::Line => [0.0, 0.2 * intensity(player.speed(), speeds)],
        PlayerState::Ground | PlayerState::Air | PlayerState::Stunned | PlayerState::Dead => [0.0; 2],
    }
}

/// The levels that an event raises `me`'s motors to.
#[expect(clippy::wildcard_enum_match_arm, reason = "a filter: most events are not felt")]
fn impulse(event: Event, me: PlayerId, speeds: Speeds) -> [f64; 2] {
    match event {
        Event::Hit { attacker, .. } if attacker == Some(me) => [0.3, 0.8],
        Event::Death { killer, .. } if killer == Some(me) => [0.8, 1.0],
        _ if event.player() != Some(me) => [0.0; 2],
        Event::Hit { speed, .. } => [0.4 + 0.6 * intensity(speed, speeds), 0.5],
        Event::Death { .. } => [1.0; 2],
        Event::Land { speed, .. } | Event::Bump { speed, .. } => [intensity(speed, speeds), 0.0],
        Event::Throw { velocity, .. } => [0.5 * intensity(Vec3::from(velocity).norm(), speeds), 0.6],
        Event::Catch { .. } | Event::Turbo { .. } => [0.6, 0.4],
        Event::Launch { speed, .. } => [0.5 + 0.4 * intensity(speed, speeds), 0.5],
        Event::Teleport { .. } => [0.25, 0.8],
        Event::Survival(SurvivalEvent::EnemyDeath { kind, .. }) if kind.properties().is_light => [0.2, 0.6],
        Event::Survival(SurvivalEvent::EnemyDeath { .. }) => [0.8, 1.0],
        Event::Survival(SurvivalEvent::EnemyHit { .. }) => [0.3, 0.8],
        Event::Survival(SurvivalEvent::Deflect { .. } | SurvivalEvent::Revive { .. }) => [0.6, 0.2],
        Event::Trip { .. } => [0.8, 0.8],
        Event::Dash { .. } | Event::Hook { .. } | Event::Pickup { .. } | Event::Trick { .. } => [0.0, 0.45],
        _ => [0.0; 2],
    }
}

/// From 0 at Base to 1 at Terminal.
fn intensity(speed: f64, speeds: Speeds) -> f64 {
    inverse_lerp(speed, speeds.base, speeds.terminal)
}
