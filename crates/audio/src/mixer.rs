//! The audio thread's mixer: commands in, blocks of samples out. Once built, it never blocks, allocates or frees.
//!
//! `docs/sound.md` has the signal graph.

use systemflare_core::{RngStream, Seed};

use crate::dsp::{BLOCK_TIME, Limiter, Muffler, NoiseCursor, Reverb, SILENCE, SmoothedValue, StereoBlock};
use crate::music::Music;
use crate::queue::{CommandBatch, CommandQueue};
use crate::sound::{PlaybackSpeed, Priority};
use crate::voices::{LoopPool, OneShotPool};

/// Between the game's updates, positions are extrapolated for at most this many seconds.
const MAX_EXTRAPOLATION: f32 = 0.1;
/// After this many seconds with no update from the game, which may be hung or minimised, looping sounds stop.
const STATE_TIMEOUT: f32 = 0.7;
/// The rate of exponential smoothing, in 1/s.
const VOLUME_SMOOTHING_RATE: f32 = 40.0;
const SPEED_SMOOTHING_RATE: f32 = 14.0;
const REVERB_DECAY_SECONDS: f32 = 1.3;

pub(crate) struct Mixer {
    queue: CommandQueue,
    commands: CommandBatch,
    /// Seconds since the last `MixState` came. The mixer is silent until the first, so that it never plays before the
    /// game has set its volumes.
    state_age: Option<f32>,
    one_shots: OneShotPool,
    /// Mixed in after the muffler, the low-pass filter of a stun, so that it stays clear.
    heartbeat: OneShotPool,
    loops: LoopPool,
    reverb: Reverb,
    music: Music,
    muffler: Muffler,
    effects_volume: SmoothedValue,
    music_volume: SmoothedValue,
    playback_speed: SmoothedValue,
    limiter: Limiter,
}

impl Mixer {
    pub(crate) fn new(queue: CommandQueue, seed: Seed) -> Self {
        NoiseCursor::init_table();
        let mut rng = seed.stream(RngStream::Effects);
        Self {
            queue,
            commands: CommandBatch::default(),
            state_age: None,
            one_shots: OneShotPool::new(rng.fork()),
            heartbeat: OneShotPool::new(rng.fork()),
            loops: LoopPool::new(rng.fork()),
            reverb: Reverb::new(REVERB_DECAY_SECONDS),
            music: Music::new(&mut rng),
            muffler: Muffler::default(),
            effects_volume: SmoothedValue::default(),
            music_volume: SmoothedValue::default(),
            playback_speed: SmoothedValue::default(),
            limiter: Limiter::new(),
        }
    }

    /// Drops whatever was queued while there was no device. Returns whether the queue could be locked.
    pub(crate) fn skip_backlog(&mut self) -> bool {
        self.queue.try_receive(&mut self.commands)
    }

    pub(crate) fn render(&mut self) -> StereoBlock {
        self.apply_commands();
        let Some(state_age) = self.state_age.map(|age| age.min(MAX_EXTRAPOLATION)) else { return [SILENCE; 2] };
        let state = &self.commands.state;
        let speed = self.playback_speed.follow(state.playback_speed.time_scale(), SPEED_SMOOTHING_RATE);
        let (speed, state_age) = (PlaybackSpeed::new(speed), state_age * speed);
        let listeners = state.listeners.map(|listener| listener.extrapolated(state_age));
        let [effects_gain, music_gain] = self.commands.volumes.gains();
        let effects_gain = self.effects_volume.ramp_toward(effects_gain, VOLUME_SMOOTHING_RATE);
        let music_gain = self.music_volume.ramp_toward(music_gain, VOLUME_SMOOTHING_RATE);

        let mut effects = self.one_shots.render(&listeners, speed);
        self.loops.render(&listeners, state_age, speed, &mut effects);
        self.reverb.process(effects.send, &mut effects.dry);

        let mut mix = [SILENCE; 2];
        effects_gain.mix_stereo(&effects.dry, &mut mix);
        let ducking = state.ducking.max(f32::from(self.one_shots.ducks_music()));
        music_gain.mix_stereo(&self.music.render(state.music_intensity, ducking), &mut mix);

        let mut master = self.muffler.process(&mix, state.stunned);
        effects_gain.mix_stereo(&self.heartbeat.render(&listeners, speed).dry, &mut master);
        self.limiter.process(master)
    }

    fn apply_commands(&mut self) {
        self.queue.try_receive(&mut self.commands);
        let CommandBatch { one_shots, state, is_state_new, music_cue, volumes: _ } = &mut self.commands;
        self.state_age = if *is_state_new { Some(0.0) } else { self.state_age.map(|age| age + BLOCK_TIME) };
        if *is_state_new {
            self.loops.set_active(&state.loops);
        } else if self.state_age > Some(STATE_TIMEOUT) {
            self.loops.set_active(&[]);
            (state.stunned, state.music_intensity, state.ducking) = (false, 0.0, 0.0);
        }
        if let Some(cue) = *music_cue {
            self.music.jump_to(cue);
        }
        if self.state_age.is_some() {
            for &sound in &*one_shots {
                let pool =
                    if sound.priority == Priority::Heartbeat { &mut self.heartbeat } else { &mut self.one_shots };
                pool.start(sound, &state.listeners);
            }
        }
    }
}
