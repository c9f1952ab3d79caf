//! What the HUD remembers of recent events.

use std::collections::VecDeque;

use systemflare_core::{DT, PlayerId, Ticks, Vec3, damp};
use systemflare_sim::{Attack, DeathCause, Event, PlayerState, ThrowKind, Trick, World};

use crate::sound_cues::Heard;
use crate::speed_graph::SpeedLog;

const FEED_LINES: usize = 5;
const FEED_SECONDS: f64 = 6.0;
/// A short sound is shown for this many seconds, if it was within this many AU.
const NOISE: (f64, f64) = (0.8, 30.0);

/// The best of one player's match.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Feats {
    pub(crate) top_speed: f64,
    pub(crate) hardest_hit: f64,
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
    fn all_in(world: &World) -> impl Iterator<Item = Self> {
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
pub struct Death {
    /// Its place on the timeline.
    pub at: Ticks,
    pub(crate) kill: Kill,
}

impl Death {
    /// Those of the tick that `world` has just run, which is `at` this place.
    pub fn all_in(world: &World, at: Ticks) -> impl Iterator<Item = Self> {
        Kill::all_in(world).map(move |kill| Self { at, kill })
    }

    /// Whose it is.
    pub fn victim(&self) -> PlayerId {
        self.kill.victim
    }
}

/// Recent events, as one player should be told of them. Each strength fades from 1 to 0.
#[derive(Debug, Clone, Default)]
pub struct Notices {
    /// The newest first.
    kills: VecDeque<Kill>,
    /// What last killed this player.
    pub(crate) own_death: Option<Kill>,
    pub(crate) hit_marker: f64,
    /// The way toward what last hit this player, and the strength.
    pub(crate) hurt: (Vec3, f64),
    pub(crate) dash_refused: f64,
    pub(crate) refused: f64,
    /// Whether this player has shown that they know how to throw.
    pub(crate) has_thrown_hard: bool,
    /// This player's last trick, and its age.
    pub(crate) trick: Option<(Trick, f64)>,
    pub(crate) feats: Feats,
    pub(crate) speeds: SpeedLog,
    /// Short sounds nearby, and the age of each.
    noises: Vec<(Heard, f64)>,
}

impl Notices {
    /// Forgets all but the graph of speed, so that one attempt can be seen beside the last.
    pub fn restart(&mut self) {
        *self = Self { speeds: std::mem::take(&mut self.speeds), ..Self::default() };
    }

    /// What would be known of `deaths`, which are in order, to `me` at `now`.
    pub fn recalled(deaths: &[Death], now: Ticks, me: PlayerId) -> Self {
        let aged = |death: &Death| Some(Kill { age: Ticks(now.0.checked_sub(death.at.0)?).seconds(), ..death.kill });
        let kills = deaths.iter().rev().filter_map(aged).take_while(|kill| kill.age < FEED_SECONDS).collect();
        let mut notices = Self { kills, ..Self::default() };
        notices.change_player(me);
        notices
    }

    /// Keeps only what is news to everybody, and goes on for `me`.
    pub fn change_player(&mut self, me: PlayerId) {
        let kills = std::mem::take(&mut self.kills);
        *self = Self { own_death: kills.iter().find(|kill| kill.victim == me).copied(), kills, ..Self::default() };
    }

    /// Takes in the tick that `world` has just run.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        self.kills.iter_mut().for_each(|kill| kill.age += DT);
        self.kills.retain(|kill| kill.age < FEED_SECONDS);
        for (strength, rate) in [
            (&mut self.hit_marker, 4.0),
            (&mut self.hurt.1, 1.6),
            (&mut self.dash_refused, 4.0),
            (&mut self.refused, 5.0),
        ] {
            *strength = damp(*strength, rate, DT);
        }
        // A stun hides the HUD, so where the hit came from is kept for afterwards.
        if world.player(me).state() == PlayerState::Stunned {
            self.hurt.1 = 1.0;
        }
        if world.player(me).is_standing() {
            self.feats.top_speed = self.feats.top_speed.max(world.player(me).speed());
        }
        self.listen(world, me);
        self.speeds.observe(world, world.player(me));
        self.trick.iter_mut().for_each(|(_, age)| *age += DT);
        for kill in Kill::all_in(world) {
            self.kills.push_front(kill);
            self.own_death = if kill.victim == me { Some(kill) } else { self.own_death };
        }
        for event in world.events() {
            match *event {
                Event::Hit { victim, attacker, direction, speed, .. } => {
                    if victim == me {
                        self.hurt = (-Vec3::from(direction), 1.0);
                    } else if attacker == Some(me) {
                        self.hit_marker = 1.0;
                        self.feats.hardest_hit = self.feats.hardest_hit.max(speed);
                    }
                }
                Event::Throw { player, kind: ThrowKind::Aimed, velocity, .. } if player == me => {
                    self.has_thrown_hard |= Vec3::from(velocity).norm() >= world.level().tuning().speeds().high;
                }
                Event::Catch { player, .. } if player == me => self.feats.catches += 1,
                Event::Trick { player, kind, .. } if player == me => self.trick = Some((kind, 0.0)),
                Event::DashRefused { player } if player == me => self.dash_refused = 1.0,
                Event::Refused { player } if player == me => self.refused = 1.0,
                _ => {}
            }
        }
    }

    fn listen(&mut self, world: &World, me: PlayerId) {
        self.noises.iter_mut().for_each(|(_, age)| *age += DT);
        self.noises.retain(|(_, age)| *age < NOISE.0);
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
                self.noises.push((Heard { name, position, is_threat: false }, 0.0));
            }
        }
    }

    pub(crate) fn noises(&self) -> impl Iterator<Item = Heard> {
        self.noises.iter().map(|(heard, _)| *heard)
    }

    pub(crate) fn feed(&self) -> impl Iterator<Item = &Kill> {
        self.kills.iter().take(FEED_LINES)
    }
}
