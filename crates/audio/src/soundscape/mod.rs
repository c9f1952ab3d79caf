//! The game thread's side: decides, tick by tick, which sounds each listener hears.
//!
//! Each submodule adds one kind of sound to a [`SoundContext`], which places, culls and ranks them.

mod announcer;
mod condition;
mod context;
mod enemies;
mod events;
mod hearing;
mod history;
mod listener;
mod listener_feedback;
mod loops;
mod match_sounds;
mod merge;
mod near_misses;
mod player_sounds;
mod props;
mod rounds;
mod ui;
mod warnings;
mod waves;

use context::SoundContext;
use hearing::{HeardWorld, Hearing};
use listener::Hears;
pub use listener::{AudioListener, SplitListener};
use merge::{OneShotMerger, merge_loops};
use systemflare_core::{TICK_RATE, Ticks, Vec3};
use systemflare_sim::World;
pub use ui::UiSound;

use crate::queue::{CommandQueue, MixState};
use crate::sound::{OneShot, PlaybackSpeed, Priority};
use crate::spatial::{ListenerPose, ListenerPoses};
use crate::volumes::Volumes;

/// Slow playback has fewer ticks than the live match. It counts as over after this many live ones without any.
const PLAYBACK_TIMEOUT: Ticks = Ticks(TICK_RATE / 4);
const MENU_AMBIENCE_GAIN: f32 = 0.4;

pub(crate) struct Soundscape {
    queue: CommandQueue,
    /// One for each view.
    hearings: Vec<Hearing>,
    merger: OneShotMerger,
    playback_left: Ticks,
    /// Where the listeners were last, so that sounds which are still playing stay in place through a pause.
    poses: ListenerPoses,
}

impl Soundscape {
    pub(crate) fn new(queue: CommandQueue) -> Self {
        Self {
            queue,
            hearings: Vec::new(),
            merger: OneShotMerger::default(),
            playback_left: Ticks::ZERO,
            poses: ListenerPoses::default(),
        }
    }

    /// Plays the tick that `world` has just run.
    pub(crate) fn play_tick(&mut self, world: &World, listener: AudioListener) {
        let listener = listener.parts();
        if self.hearings.len() != listener.views {
            self.hearings.resize_with(listener.views, Hearing::default);
            self.merger = OneShotMerger::default();
        }
        let context = SoundContext::new(world, listener.ears);
        match (listener.views, context) {
            (1, None) => self.idle(),
            (1, Some(context)) => self.play_alone(context, listener.hears),
            (_, context) => self.play_split(context, listener),
        }
    }

    fn play_alone(&mut self, mut context: SoundContext, hears: Hears) {
        let (one_shots, playback) = match hears {
            Hears::Everything => {
                self.playback_left = Ticks::ZERO;
                self.play_match(&mut context, 0);
                (self.play_world(context, 0), None)
            }
            Hears::Playback(speed) => {
                self.playback_left = PLAYBACK_TIMEOUT;
                (self.play_world(context, 0), Some(PlaybackSpeed::new(speed as f32)))
            }
            Hears::MatchOnly => {
                self.playback_left.count_down();
                if !self.playback_left.is_running() {
                    self.idle();
                }
                self.play_match(&mut context, 0);
                return self.queue.push(context.finish().0);
            }
        };
        self.send_state(playback.unwrap_or_default());
        self.queue.push(one_shots.into_iter().map(|sound| OneShot { is_playback: playback.is_some(), ..sound }));
    }

    fn play_split(&mut self, context: Option<SoundContext>, SplitListener { view, views, hears, .. }: SplitListener) {
        let was_stunned = self.hearings[view].is_stunned();
        let one_shots = match (hears, context) {
            (Hears::Playback(_), _) => return,
            (Hears::Everything, Some(mut context)) => {
                self.play_match(&mut context, view);
                self.play_world(context, view)
            }
            (Hears::MatchOnly, Some(mut context)) => {
                self.hearings[view].world = None;
                self.play_match(&mut context, view);
                context.finish().0
            }
            (Hears::Everything | Hears::MatchOnly, None) => {
                self.hearings[view].world = None;
                Vec::new()
            }
        };
        // The muffler would take everybody's sound, so a stunned listener adds only the blow and their heartbeat.
        let is_deaf = was_stunned && self.hearings[view].is_stunned() && !self.is_everybody_stunned();
        for sound in one_shots.into_iter().filter(|sound| !is_deaf || sound.priority == Priority::Heartbeat) {
            self.merger.add(OneShot { listener: view, ..sound }, &self.poses);
        }
        self.playback_left = Ticks::ZERO;
        self.send_state(PlaybackSpeed::REAL_TIME);
        self.queue.push(self.merger.end_tick(view, views));
    }

    fn play_match(&mut self, context: &mut SoundContext, view: usize) {
        self.hearings[view].play_match(context);
        if let Some(cue) = context.music_cue.filter(|_| view == 0) {
            self.queue.cue_music(cue);
        }
    }

    fn play_world(&mut self, context: SoundContext, view: usize) -> Vec<OneShot> {
        self.poses[view] = context.listener;
        self.hearings[view].play_world(context, view)
    }

    fn is_everybody_stunned(&self) -> bool {
        self.hearings.iter().all(Hearing::is_stunned)
    }

    /// Sends the mixer the loops and the music's state, from all who can hear the world.
    fn send_state(&self, playback_speed: PlaybackSpeed) {
        let stunned = self.is_everybody_stunned();
        let worlds = self.hearings.iter().filter_map(|hearing| hearing.world.as_ref());
        let heard: Vec<_> = worlds.filter(|world| stunned || !world.is_stunned).collect();
        let loops = match heard[..] {
            [] => return self.idle(),
            [only] => only.loops.clone(),
            [_, _, ..] => merge_loops(heard.iter().flat_map(|world| &world.loops), &self.poses),
        };
        let most = |of: fn(&HeardWorld) -> f32| heard.iter().map(|world| of(world)).fold(0.0, f32::max);
        self.queue.set_state(MixState {
            listeners: self.poses,
            loops,
            stunned,
            music_intensity: most(|world| world.music_intensity),
            ducking: most(|world| world.ducking).max(1.0 - playback_speed.time_scale()),
            playback_speed,
        });
    }

    pub(crate) fn idle(&self) {
        self.queue.set_state(MixState {
            listeners: self.poses.map(|pose| ListenerPose { velocity: Vec3::zeros(), ..pose }),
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
