//! The game thread's side: what one player hears of the world.

mod drones;
mod events;
mod hearing;
mod memory;

use hearing::Hearing;
use memory::Memory;
use systemflare_core::math::inverse_lerp;
use systemflare_core::{TICK_RATE, Ticks, Vec3};
use systemflare_sim::{Action, MatchPhase, PlayerState, World};

use crate::cue::{Cue, Situation};
use crate::mailbox::Mailbox;
use crate::patches::{combat, movement, signals};
use crate::place::Ears;
use crate::{AudioListener, UiSound, Volumes};

const MENU_AMBIENCE: f32 = 0.4;
/// The clock ticks through this many seconds at the end of a match.
const LAST_SECONDS: u32 = 10;
/// How long the music stands back for the sting that ends a match.
const FINAL_STING: Ticks = Ticks(2 * TICK_RATE);
/// The music's excitement when standing still in a match.
const RESTING: f64 = 0.2;

pub(crate) struct Soundscape {
    mailbox: Mailbox,
    memory: Memory,
    /// Where the listener was last, so that what is still ringing stays in its place through a pause.
    ears: Ears,
}

impl Soundscape {
    pub(crate) fn new(mailbox: Mailbox) -> Self {
        Self { mailbox, memory: Memory::default(), ears: Ears::default() }
    }

    /// Plays the tick that `world` has just run.
    pub(crate) fn hear(&mut self, world: &World, listener: AudioListener) {
        let Some(mut hearing) = Hearing::new(world, listener) else { return self.idle() };
        self.memory.follow(world);
        world.events().iter().for_each(|event| hearing.event(event, &self.memory));
        self.memory.compare(&mut hearing);
        hearing.other_presses();
        hearing.pulse();
        if hearing.match_clock() {
            self.mailbox.begin_match();
        }
        world.players().iter().for_each(|player| hearing.body(player));
        world.props().iter().for_each(|prop| hearing.prop(prop));
        hearing.air();

        self.ears = hearing.ears;
        let (excitement, ducking) = hearing.mood();
        let stunned = hearing.me.is_some_and(|me| me.state() == PlayerState::Stunned);
        let (cues, drones) = hearing.finish();
        self.mailbox.describe(Situation { ears: self.ears, drones, stunned, excitement, ducking });
        self.mailbox.post(cues);
    }

    pub(crate) fn idle(&mut self) {
        let (ears, drones) = (Ears { velocity: Vec3::zeros(), ..self.ears }, drones::ambience(MENU_AMBIENCE).collect());
        self.mailbox.describe(Situation { ears, drones, ..Situation::default() });
    }

    pub(crate) fn play(&mut self, sound: UiSound) {
        let patch = match sound {
            UiSound::Move => &signals::MENU_MOVE,
            UiSound::Adjust => &signals::MENU_ADJUST,
            UiSound::Confirm => &signals::MENU_CONFIRM,
            UiSound::Back => &signals::MENU_BACK,
            UiSound::Refused => &signals::REFUSAL,
            UiSound::Checkpoint => &signals::CHECKPOINT,
            UiSound::Finish => &signals::FINISH,
            UiSound::Medal => &signals::MEDAL,
        };
        self.mailbox.post([Cue::new(patch, 0.0)]);
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        self.mailbox.set_volumes(volumes);
    }
}

impl Hearing<'_> {
    /// Answers the presses that made no event.
    fn other_presses(&mut self) {
        use Action::{Catch, Dash, Hook, Jump, Primary, Secondary, Slide};
        let Some(me) = self.me.filter(|me| me.is_standing()) else { return };
        let has_acted = self.world.events().iter().any(|event| event.player() == Some(me.id()));
        if me.has_pressed(Primary) {
            self.act(me.id(), &combat::GRIP);
        } else if !has_acted && [Jump, Slide, Dash, Hook, Secondary, Catch].iter().any(|&each| me.has_pressed(each)) {
            self.act(me.id(), &movement::RUSTLE);
        }
    }

    /// A heartbeat at the start of each equal part of a stun, as the meter pulses.
    fn pulse(&mut self) {
        let Some(steadied) = self.me.and_then(|me| me.stun_progress(self.tuning)) else { return };
        let (length, beats) = (u64::from(self.tuning.stun.time.0), u64::from(self.tuning.stun.heartbeats));
        let elapsed = (steadied * length as f64).round() as u64;
        if (elapsed * beats).checked_rem(length).is_some_and(|into_beat| into_beat < beats) {
            self.heartbeat();
        }
    }

    /// The countdown, the start, the last seconds and the end. Returns whether the match began on this tick.
    fn match_clock(&mut self) -> bool {
        let referee = self.world.referee();
        let began = referee.phase() == MatchPhase::Playing(Some(self.tuning.match_.time_limit));
        let sting = match referee.phase() {
            _ if began => &signals::MATCH_START,
            MatchPhase::Countdown(Ticks(left)) if (left + 1).is_multiple_of(TICK_RATE) => &signals::COUNT,
            MatchPhase::Playing(Some(Ticks(left)))
                if left <= LAST_SECONDS * TICK_RATE && left.is_multiple_of(TICK_RATE) =>
            {
                &signals::CLOCK
            }
            MatchPhase::Over(Ticks::ZERO) => {
                if self.me.is_none_or(|me| referee.is_leading(me.id())) {
                    &signals::VICTORY
                } else {
                    &signals::DEFEAT
                }
            }
            _ => return false,
        };
        self.cue(Cue::new(sting, 1.0));
        began
    }

    /// The music's excitement, and how far it ducks.
    fn mood(&self) -> (f32, f32) {
        let speed = self.me.filter(|me| me.is_standing()).map_or(0.0, |me| me.speed());
        let pace = inverse_lerp(speed, 0.0, self.tuning.terminal * 0.9).powf(0.75);
        match self.world.referee().phase() {
            MatchPhase::Countdown(_) => (RESTING as f32, 0.5),
            MatchPhase::Over(since) => (0.0, f32::from(since < FINAL_STING)),
            _ => ((RESTING + (1.0 - RESTING) * pace) as f32, self.danger),
        }
    }
}
