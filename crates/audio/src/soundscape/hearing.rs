//! What one listener hears, and the state that it keeps from tick to tick.

use systemflare_sim::PlayerState;

use super::announcer::Announcer;
use super::context::SoundContext;
use super::history::SoundHistory;
use super::player_sounds::PlayerSounds;
use super::{enemies, events, listener_feedback, loops, match_sounds, rounds, waves};
use crate::sound::{Loop, OneShot};

#[derive(Default)]
pub(super) struct Hearing {
    history: SoundHistory,
    announcer: Announcer,
    /// `None` for a free camera.
    player_sounds: Option<PlayerSounds>,
    /// As of its last tick. `None` if that had none of the world's sounds.
    pub(super) world: Option<HeardWorld>,
}

/// The continuous part of what a listener hears.
pub(super) struct HeardWorld {
    pub(super) loops: Vec<Loop>,
    pub(super) is_stunned: bool,
    pub(super) music_intensity: f32,
    pub(super) ducking: f32,
}

impl Hearing {
    pub(super) fn is_stunned(&self) -> bool {
        self.world.as_ref().is_some_and(|world| world.is_stunned)
    }

    /// Adds the stingers and callouts of a live tick.
    pub(super) fn play_match(&mut self, context: &mut SoundContext) {
        self.announcer.play(context);
        match_sounds::play_stingers(context);
    }

    /// Adds the world's sounds to `context`, keeps its loops and returns its one-shots.
    pub(super) fn play_world(&mut self, mut context: SoundContext, listener: usize) -> Vec<OneShot> {
        self.history.begin_tick(context.world);
        for event in context.world.events() {
            events::play(&mut context, event, &self.history);
        }
        enemies::play_events(&mut context);
        self.history.play_changes(&mut context);
        listener_feedback::play_presses(&mut context);
        listener_feedback::play_stun_pulse(&mut context);
        loops::play_players_and_props(&mut context);
        enemies::play_wind_ups(&mut context);
        self.player_sounds = context.me.map(|me| {
            let kept = self.player_sounds.take().filter(|sounds| sounds.is_continued_by(context.world, me));
            let mut sounds = kept.unwrap_or_else(|| PlayerSounds::new(context.world, me));
            sounds.play(&mut context, me);
            sounds
        });
        enemies::play_presences(&mut context);
        waves::play_beacons(&mut context);
        rounds::play_burn(&mut context);
        loops::play_wind_and_ambience(&mut context);

        let (music_intensity, ducking) = match_sounds::music_intensity_and_ducking(&context);
        let is_stunned = context.me.is_some_and(|me| me.state() == PlayerState::Stunned);
        let (one_shots, loops) = context.finish();
        let loops = loops.into_iter().map(|sound| Loop { listener, ..sound }).collect();
        self.world = Some(HeardWorld { loops, is_stunned, music_intensity, ducking });
        one_shots
    }
}
