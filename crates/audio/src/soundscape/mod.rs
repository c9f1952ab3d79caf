//! The game thread's side: decides, tick by tick, which sounds the listener hears.
//!
//! Each submodule adds one kind of sound to a [`SoundContext`], which places, culls and ranks them.

mod announcer;
mod condition;
mod context;
mod events;
mod history;
mod listener;
mod listener_feedback;
mod loops;
mod match_sounds;
mod near_misses;
mod player_sounds;
mod props;
mod ui;
mod warnings;

use announcer::Announcer;
use context::SoundContext;
use history::SoundHistory;
pub use listener::AudioListener;
use player_sounds::PlayerSounds;
use systemflare_core::{TICK_RATE, Ticks, Vec3};
use systemflare_sim::{PlayerState, World};
pub use ui::UiSound;

use crate::queue::{CommandQueue, MixState};
use crate::sound::{OneShot, PlaybackSpeed};
use crate::spatial::ListenerPose;
use crate::volumes::Volumes;

/// Slow playback has fewer ticks than the live match. It counts as over after this many live ones without any.
const PLAYBACK_TIMEOUT: Ticks = Ticks(TICK_RATE / 4);
const MENU_AMBIENCE_GAIN: f32 = 0.4;

pub(crate) struct Soundscape {
    queue: CommandQueue,
    history: SoundHistory,
    announcer: Announcer,
    /// `None` for a free camera.
    player_sounds: Option<PlayerSounds>,
    playback_left: Ticks,
    /// Where the listener was last, so that sounds which are still playing stay in place through a pause.
    listener: ListenerPose,
}

impl Soundscape {
    pub(crate) fn new(queue: CommandQueue) -> Self {
        Self {
            queue,
            history: SoundHistory::default(),
            announcer: Announcer::default(),
            player_sounds: None,
            playback_left: Ticks::ZERO,
            listener: ListenerPose::default(),
        }
    }

    /// Plays the tick that `world` has just run.
    pub(crate) fn play_tick(&mut self, world: &World, listener: AudioListener) {
        let Some(mut context) = SoundContext::new(world, listener) else { return self.idle() };
        match listener {
            AudioListener::Player(_) | AudioListener::Camera(..) => {
                self.playback_left = Ticks::ZERO;
                self.play_match(&mut context);
                self.play_world(context, None);
            }
            AudioListener::Playback { speed, .. } => {
                self.playback_left = PLAYBACK_TIMEOUT;
                self.play_world(context, Some(PlaybackSpeed::new(speed as f32)));
            }
            AudioListener::MatchOnly(_) => {
                self.playback_left.count_down();
                if !self.playback_left.is_running() {
                    self.idle();
                }
                self.play_match(&mut context);
                self.queue.push(context.finish().0);
            }
        }
    }

    fn play_match(&mut self, context: &mut SoundContext) {
        self.announcer.play(context);
        match_sounds::play_stingers(context);
        if match_sounds::has_just_begun(context) {
            self.queue.begin_match();
        }
    }

    /// Adds the world's sounds to `context`, and sends it all to the mixer. `playback` is `None` for a live tick.
    fn play_world(&mut self, mut context: SoundContext, playback: Option<PlaybackSpeed>) {
        self.history.begin_tick(context.world);
        for event in context.world.events() {
            events::play(&mut context, event, &self.history);
        }
        self.history.play_changes(&mut context);
        listener_feedback::play_presses(&mut context);
        listener_feedback::play_stun_pulse(&mut context);
        loops::play_players_and_props(&mut context);
        self.player_sounds = context.me.map(|me| {
            let kept = self.player_sounds.take().filter(|sounds| sounds.is_continued_by(context.world, me));
            let mut sounds = kept.unwrap_or_else(|| PlayerSounds::new(context.world, me));
            sounds.play(&mut context, me);
            sounds
        });
        loops::play_wind_and_ambience(&mut context);

        self.listener = context.listener;
        let playback_speed = playback.unwrap_or_default();
        let (music_intensity, ducking) = match_sounds::music_intensity_and_ducking(&context);
        let ducking = ducking.max(1.0 - playback_speed.time_scale());
        let stunned = context.me.is_some_and(|me| me.state() == PlayerState::Stunned);
        let (one_shots, loops) = context.finish();
        let listener = self.listener;
        self.queue.set_state(MixState { listener, loops, stunned, music_intensity, ducking, playback_speed });
        self.queue.push(one_shots.into_iter().map(|sound| OneShot { is_playback: playback.is_some(), ..sound }));
    }

    pub(crate) fn idle(&mut self) {
        self.queue.set_state(MixState {
            listener: ListenerPose { velocity: Vec3::zeros(), ..self.listener },
            loops: loops::ambience(MENU_AMBIENCE_GAIN).into(),
            ..MixState::default()
        });
    }

    pub(crate) fn play_ui_sound(&mut self, sound: UiSound) {
        self.queue.push(sound.patches().iter().map(|patch| OneShot::new(patch, 0.0)));
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        self.queue.set_volumes(volumes);
    }
}
