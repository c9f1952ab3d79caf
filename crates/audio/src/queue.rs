//! The command queue from the game thread to the audio thread, and the only state that they share.
//!
//! It is double-buffered behind a mutex that the audio thread only ever tries, so that thread never blocks.

use std::mem::{swap, take};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::music::MusicCue;
use crate::sound::{Loop, OneShot, PlaybackSpeed};
use crate::spatial::ListenerPoses;
use crate::volumes::Volumes;

pub(crate) const MAX_QUEUED_ONE_SHOTS: usize = 32;

/// The continuous state of the mix. Each replaces the last, so a burst of ticks costs the audio thread nothing.
#[derive(Debug, Default)]
pub(crate) struct MixState {
    pub(crate) listeners: ListenerPoses,
    /// Every loop that should be playing.
    pub(crate) loops: Vec<Loop>,
    /// Whether every listener is.
    pub(crate) stunned: bool,
    /// The music's target intensity, from 0 in the menus to 1.
    pub(crate) music_intensity: f32,
    /// How far the music is ducked, from 0 to 1.
    pub(crate) ducking: f32,
    pub(crate) playback_speed: PlaybackSpeed,
}

/// All that the game has sent since the audio thread last received.
#[derive(Default)]
pub(crate) struct CommandBatch {
    pub(crate) one_shots: Vec<OneShot>,
    pub(crate) state: MixState,
    pub(crate) is_state_new: bool,
    pub(crate) volumes: Volumes,
    pub(crate) music_cue: Option<MusicCue>,
}

#[derive(Default)]
struct QueueState {
    pending: CommandBatch,
    receive_count: u32,
}

#[derive(Clone, Default)]
pub(crate) struct CommandQueue(Arc<Mutex<QueueState>>);

impl CommandQueue {
    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues `sounds`, given most important first. When the queue is full, a sound replaces the newest of the lowest
    /// priority, if that is below its own.
    pub(crate) fn push(&self, sounds: impl IntoIterator<Item = OneShot>) {
        let queued = &mut self.lock().pending.one_shots;
        for sound in sounds {
            if queued.len() < MAX_QUEUED_ONE_SHOTS {
                queued.push(sound);
            } else if let Some(lowest) = queued.iter_mut().rev().min_by_key(|queued| queued.priority)
                && lowest.priority < sound.priority
            {
                *lowest = sound;
            }
        }
    }

    pub(crate) fn set_state(&self, state: MixState) {
        let pending = &mut self.lock().pending;
        pending.state = state;
        pending.is_state_new = true;
    }

    pub(crate) fn cue_music(&self, cue: MusicCue) {
        self.lock().pending.music_cue = Some(cue);
    }

    pub(crate) fn set_volumes(&self, volumes: Volumes) {
        self.lock().pending.volumes = volumes;
    }

    /// For the audio thread. It swaps buffers, so it neither allocates nor frees. Returns whether it got the lock.
    pub(crate) fn try_receive(&self, batch: &mut CommandBatch) -> bool {
        batch.one_shots.clear();
        batch.is_state_new = false;
        batch.music_cue = None;
        let Ok(mut shared) = self.0.try_lock() else { return false };
        shared.receive_count = shared.receive_count.saturating_add(1);

        let pending = &mut shared.pending;
        swap(&mut pending.one_shots, &mut batch.one_shots);
        batch.volumes = pending.volumes;
        batch.music_cue = pending.music_cue.take();
        batch.is_state_new = take(&mut pending.is_state_new);
        if batch.is_state_new {
            swap(&mut pending.state, &mut batch.state);
        }
        true
    }

    /// How many blocks were rendered since the last call. If none, the queued one-shots are stale, and are dropped.
    pub(crate) fn take_receive_count(&self) -> u32 {
        let mut shared = self.lock();
        if shared.receive_count == 0 {
            shared.pending.one_shots.clear();
        }
        take(&mut shared.receive_count)
    }
}
