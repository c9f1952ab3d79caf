//! The game thread's side: decides, tick by tick, which sounds the listener hears.
//!
//! Each submodule adds one kind of sound to a [`SoundContext`], which places, culls and ranks them.

mod context;
mod events;
mod history;
mod listener_feedback;
mod loops;
mod match_sounds;
mod props;
mod ui;

pub use context::AudioListener;
use context::SoundContext;
use history::SoundHistory;
use systemflare_core::Vec3;
use systemflare_sim::{PlayerState, World};
pub use ui::UiSound;

use crate::queue::{CommandQueue, MixState};
use crate::sound::OneShot;
use crate::spatial::ListenerPose;
use crate::volumes::Volumes;

const MENU_AMBIENCE_GAIN: f32 = 0.4;

pub(crate) struct Soundscape {
    queue: CommandQueue,
    history: SoundHistory,
    /// Where the listener was last, so that sounds which are still playing stay in place through a pause.
    listener: ListenerPose,
}

impl Soundscape {
    pub(crate) fn new(queue: CommandQueue) -> Self {
        Self { queue, history: SoundHistory::default(), listener: ListenerPose::default() }
    }

    /// Plays the tick that `world` has just run.
    pub(crate) fn play_tick(&mut self, world: &World, listener: AudioListener) {
        let Some(mut context) = SoundContext::new(world, listener) else { return self.idle() };
        self.history.begin_tick(world);
        for event in world.events() {
            events::play(&mut context, event, &self.history);
        }
        self.history.play_changes(&mut context);
        listener_feedback::play_presses(&mut context);
        listener_feedback::play_stun_pulse(&mut context);
        match_sounds::play_stingers(&mut context);
        if match_sounds::has_just_begun(&context) {
            self.queue.begin_match();
        }
        loops::play_all(&mut context);

        self.listener = context.listener;
        let (music_intensity, ducking) = match_sounds::music_intensity_and_ducking(&context);
        let stunned = context.me.is_some_and(|me| me.state() == PlayerState::Stunned);
        let (one_shots, loops) = context.finish();
        self.queue.set_state(MixState { listener: self.listener, loops, stunned, music_intensity, ducking });
        self.queue.push(one_shots);
    }

    pub(crate) fn idle(&mut self) {
        self.queue.set_state(MixState {
            listener: ListenerPose { velocity: Vec3::zeros(), ..self.listener },
            loops: loops::ambience(MENU_AMBIENCE_GAIN).into(),
            ..MixState::default()
        });
    }

    pub(crate) fn play_ui_sound(&mut self, sound: UiSound) {
        self.queue.push([OneShot::new(sound.patch(), 0.0)]);
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        self.queue.set_volumes(volumes);
    }
}
