//! What the HUD remembers of recent events.

use std::collections::VecDeque;

use systemflare_core::{DT, PlayerId, Ticks, Vec3, damp};
use systemflare_sim::{Attack, DeathCause, Event, PlayerState, ThrowKind, Trick, World};

use crate::sound_cues::SoundCue;
use crate::speed_graph::SpeedHistory;

const MAX_FEED_LINES: usize = 5;
const FEED_SECONDS: f64 = 6.0;
/// A short sound is shown for this many seconds, if it was within this many AU.
const NOISE: (f64, f64) = (0.8, 30.0);

/// The best of one player's match.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PlayerHighlights {
    pub(crate) top_speed: f64,
    pub(crate) fastest_hit: f64,
    pub(crate) catches: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Kill {
    pub(crate) killer: Option<PlayerId>,
    pub(crate) victim: PlayerId,
    pub(crate) cause: DeathCause,
    pub(crate) attack: Option<Attack>,
    /// The impact speed, if a hit did it.
    pub(crate) speed: Option<f64>,
    pub(crate) age: f64,
}

impl Kill {
    /// Those of the tick that `world` has just run.
    fn from_tick(world: &World) -> impl Iterator<Item = Self> {
        let mut last_hit = None;
        world.events().iter().filter_map(move |event| match *event {
            Event::Hit { speed, .. } => {
                last_hit = Some(speed);
                None
            }
            Event::Death { player: victim, killer, cause, attack } => {
                let speed = last_hit.filter(|_| cause != DeathCause::OutOfBounds);
                Some(Self { killer, victim, cause, attack, speed, age: 0.0 })
            }
            _ => None,
        })
    }
}

/// A death in a replay.
#[derive(Debug, Clone, Copy)]
pub struct TimelineKill {
    /// Its place on the timeline.
    pub at: Ticks,
    pub(crate) kill: Kill,
}

impl TimelineKill {
    /// Those of the tick that `world` has just run, which is `at` this place.
    pub fn from_tick(world: &World, at: Ticks) -> impl Iterator<Item = Self> {
        Kill::from_tick(world).map(move |kill| Self { at, kill })
    }

    /// Whose it is.
    pub fn victim(&self) -> PlayerId {
        self.kill.victim
    }
}

/// Recent events, as one player should be told of them. Each strength fades from 1 to 0.
#[derive(Debug, Clone, Default)]
pub struct HudEvents {
    /// The newest first.
    kills: VecDeque<Kill>,
    /// What last killed this player.
    pub(crate) own_death: Option<Kill>,
    pub(crate) hit_marker: f64,
    /// The way toward what last hit this player, and the strength.
    pub(crate) damage: (Vec3, f64),
    pub(crate) dash_refused: f64,
    pub(crate) action_refused: f64,
    /// Whether this player has shown that they know how to throw.
    pub(crate) has_thrown_hard: bool,
    /// This player's last trick, and its age.
    pub(crate) trick: Option<(Trick, f64)>,
    pub(crate) highlights: PlayerHighlights,
    pub(crate) speed_history: SpeedHistory,
    /// Short sounds nearby, and the age of each.
    sounds: Vec<(SoundCue, f64)>,
}

impl HudEvents {
    /// Forgets all but the graph of speed, so that one attempt can be seen beside the last.
    pub fn restart(&mut self) {
        *self = Self { speed_history: std::mem::take(&mut self.speed_history), ..Self::default() };
    }

    /// What would be known of `deaths`, which are in order, to `me` at `now`.
    pub fn from_kills(history: &[TimelineKill], now: Ticks, me: PlayerId) -> Self {
        let aged =
            |death: &TimelineKill| Some(Kill { age: Ticks(now.0.checked_sub(death.at.0)?).seconds(), ..death.kill });
        let kills = history.iter().rev().filter_map(aged).take_while(|kill| kill.age < FEED_SECONDS).collect();
        let mut notices = Self { kills, ..Self::default() };
        notices.set_player(me);
        notices
    }

    /// Keeps only what is news to everybody, and goes on for `me`.
    pub fn set_player(&mut self, me: PlayerId) {
        let kills = std::mem::take(&mut self.kills);
        *self = Self { own_death: kills.iter().find(|kill| kill.victim == me).copied(), kills, ..Self::default() };
    }

    /// Takes in the tick that `world` has just run.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        self.kills.iter_mut().for_each(|kill| kill.age += DT);
        self.kills.retain(|kill| kill.age < FEED_SECONDS);
        for (strength, rate) in [
            (&mut self.hit_marker, 4.0),
            (&mut self.damage.1, 1.6),
            (&mut self.dash_refused, 4.0),
            (&mut self.action_refused, 5.0),
        ] {
            *strength = damp(*strength, rate, DT);
        }
        // A stun hides the HUD, so where the hit came from is kept for afterwards.
        if world.player(me).state() == PlayerState::Stunned {
            self.damage.1 = 1.0;
        }
        if world.player(me).is_standing() {
            self.highlights.top_speed = self.highlights.top_speed.max(world.player(me).speed());
        }
        self.observe_sounds(world, me);
        self.speed_history.observe(world, world.player(me));
        self.trick.iter_mut().for_each(|(_, age)| *age += DT);
        for kill in Kill::from_tick(world) {
            self.kills.push_front(kill);
            self.own_death = if kill.victim == me { Some(kill) } else { self.own_death };
        }
        for event in world.events() {
            match *event {
                Event::Hit { victim, attacker, direction, speed, .. } => {
                    if victim == me {
                        self.damage = (-Vec3::from(direction), 1.0);
                    } else if attacker == Some(me) {
                        self.hit_marker = 1.0;
                        self.highlights.fastest_hit = self.highlights.fastest_hit.max(speed);
                    }
                }
                Event::Throw { player, kind: ThrowKind::Aimed, velocity, .. } if player == me => {
                    self.has_thrown_hard |= Vec3::from(velocity).norm() >= world.level().tuning().speeds().high;
                }
                Event::Catch { player, .. } if player == me => self.highlights.catches += 1,
                Event::Trick { player, kind, .. } if player == me => self.trick = Some((kind, 0.0)),
                Event::DashRefused { player } if player == me => self.dash_refused = 1.0,
                Event::Refused { player } if player == me => self.action_refused = 1.0,
                _ => {}
            }
        }
    }

    fn observe_sounds(&mut self, world: &World, me: PlayerId) {
        self.sounds.iter_mut().for_each(|(_, age)| *age += DT);
        self.sounds.retain(|(_, age)| *age < NOISE.0);
        for event in world.events().iter().filter(|event| event.player() != Some(me)) {
            let name = match event {
                Event::Shatter { .. } => "SHATTER",
                Event::Hit { attacker, .. } if *attacker != Some(me) => "FIGHT",
                Event::Throw { .. } => "THROW",
                Event::Hook { .. } => "HOOK",
                _ => continue,
            };
            let position = event.position(world);
            if (position - world.player(me).position()).norm() < NOISE.1 {
                self.sounds.push((SoundCue { name, position, is_threat: false }, 0.0));
            }
        }
    }

    pub(crate) fn sounds(&self) -> impl Iterator<Item = SoundCue> {
        self.sounds.iter().map(|(heard, _)| *heard)
    }

    pub(crate) fn kill_feed(&self) -> impl Iterator<Item = &Kill> {
        self.kills.iter().take(MAX_FEED_LINES)
    }
}
