//! Adaptive music: a step sequencer plays the score, and layers fade in as the listener goes faster.

mod instruments;
mod score;

use score::{
    BAR, BELLS, CHORD_STEPS, Chord, FILL, FORM, MATCH_SECTION, SECTION_STEPS, SET_PIECE_SECTIONS, ScoreSection,
    WAVE_SECTIONS, melody_note, pattern_at,
};
use systemflare_core::Rng;

use crate::dsp::{
    BLOCK_FRAMES, BLOCK_TIME, DelayLine, Ramp, Reverb, SILENCE, SmoothedValue, StereoBlock, inverse_lerp, lerp,
};
use crate::patch::Patch;
use crate::sound::{OneShot, PlaybackSpeed};
use crate::spatial::{ListenerPoses, SoundPlacement};
use crate::voices::OneShotPool;

/// About 132 beats a minute.
const STEP_BLOCKS: usize = 68;
const STEP_TIME: f32 = STEP_BLOCKS as f32 * BLOCK_TIME;

// The intensities between which each part fades in.
const HATS_FADE: [f32; 2] = [0.14, 0.5];
const BASS_FADE: [f32; 2] = [0.22, 0.42];
const KICK_FADE: [f32; 2] = [0.3, 0.5];
const ARPEGGIO_FADE: [f32; 2] = [0.34, 0.65];
const SNARE_FADE: [f32; 2] = [0.48, 0.65];
const LEAD_FADE: [f32; 2] = [0.62, 0.85];
/// The bells fade out between these.
const BELLS_FADE: [f32; 2] = [0.65, 0.3];

/// Intensity gained and lost per second. It falls slowly, so that one crash or death does not stop the music.
const RISE_RATE: f32 = 0.22;
const FALL_RATE: f32 = 0.07;
/// It falls quickly in a menu.
const MENU_FALL_RATE: f32 = 0.9;

/// A moment that starts the music at the first beat of a section.
#[derive(Debug, Clone, Copy)]
pub(crate) enum MusicCue {
    Match,
    Wave { wave: u32, is_set_piece: bool },
}

pub(crate) struct Music {
    /// Blocks since the start of the piece.
    position: usize,
    /// From 0 to 1. It follows the target that `render` is given.
    intensity: f32,
    /// The pitched parts.
    harmony: OneShotPool,
    /// The bass and the drums.
    rhythm: OneShotPool,
    /// Sidechain ducking: each kick sets `sidechain`, which decays, and the harmony is turned down by it.
    sidechain_gain: SmoothedValue,
    sidechain: f32,
    level: SmoothedValue,
    /// A ping-pong delay of a dotted eighth note.
    echoes: [DelayLine; 2],
    reverb: Reverb,
}

impl Music {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        Self {
            position: 0,
            intensity: 0.0,
            harmony: OneShotPool::new(rng.fork()),
            rhythm: OneShotPool::new(rng.fork()),
            sidechain_gain: SmoothedValue::default(),
            sidechain: 0.0,
            level: SmoothedValue::default(),
            echoes: [(); 2].map(|()| DelayLine::new(3 * STEP_BLOCKS * BLOCK_FRAMES)),
            reverb: Reverb::new(2.6),
        }
    }

    pub(crate) fn jump_to(&mut self, cue: MusicCue) {
        let section = match cue {
            MusicCue::Match => MATCH_SECTION,
            MusicCue::Wave { wave, is_set_piece } => {
                let sections: &[usize] = if is_set_piece { &SET_PIECE_SECTIONS } else { &WAVE_SECTIONS };
                sections[wave.saturating_sub(1) as usize % sections.len()]
            }
        };
        self.position = section * SECTION_STEPS * STEP_BLOCKS;
        self.harmony.release_all();
    }

    /// Both arguments are from 0 to 1.
    pub(crate) fn render(&mut self, target_intensity: f32, ducking: f32) -> StereoBlock {
        let fall_rate = if target_intensity == 0.0 { MENU_FALL_RATE } else { FALL_RATE };
        self.intensity += (target_intensity - self.intensity).clamp(-fall_rate * BLOCK_TIME, RISE_RATE * BLOCK_TIME);
        if self.position.is_multiple_of(STEP_BLOCKS) {
            self.play_step(self.position / STEP_BLOCKS);
        }
        self.position = (self.position + 1) % (FORM.len() * SECTION_STEPS * STEP_BLOCKS);

        let (listeners, speed) = (ListenerPoses::default(), PlaybackSpeed::REAL_TIME);
        let (mut harmony, mut rhythm) = (self.harmony.render(&listeners, speed), self.rhythm.render(&listeners, speed));
        let [left, right] = self.echoes.each_ref().map(DelayLine::read);
        self.echoes[0].write(&harmony.send, &right, 0.4);
        self.echoes[1].write(&SILENCE, &left, 0.7);
        Ramp::constant(0.6).mix_stereo(&[left, right], &mut harmony.dry);
        Ramp::constant(1.0).mix(&rhythm.send, &mut harmony.send);
        self.reverb.process(harmony.send, &mut harmony.dry);

        self.sidechain = (self.sidechain - BLOCK_TIME / (6.0 * STEP_TIME)).max(0.0);
        self.sidechain_gain.ramp_toward(1.0 - self.sidechain, 150.0).mix_stereo(&harmony.dry, &mut rhythm.dry);
        let (mut music, level) = ([SILENCE; 2], lerp([1.0, 1.35], self.intensity) * lerp([1.0, 0.35], ducking));
        let response = if ducking > 0.0 && level < self.level.value() { 25.0 } else { 3.0 };
        self.level.ramp_toward(level, response).mix_stereo(&rhythm.dry, &mut music);
        music
    }

    /// Starts the notes that fall on `step` of the piece.
    fn play_step(&mut self, step: usize) {
        let (section, step) = (&FORM[step / SECTION_STEPS], step % SECTION_STEPS);
        let (chord, melody) = section.theme[step / CHORD_STEPS];
        if step.is_multiple_of(CHORD_STEPS) {
            self.hold_chord(chord);
        }
        self.play_arpeggios(section, chord, step);
        if section.has_melody && step.is_multiple_of(2) {
            self.play_melody(pattern_at(melody, step / 2));
        }
        self.play_bass(chord, pattern_at(section.groove.bass, step));
        self.play_drums(section, step);
    }

    fn hold_chord(&mut self, chord: Chord) {
        let hold = CHORD_STEPS as f32 * STEP_TIME - 1.0;
        for (voice, pan) in chord.voices.into_iter().zip([-0.5, 0.7, -0.8, 0.5]) {
            start_note(&mut self.harmony, OneShot { hold, ..note(&instruments::PAD, voice, pan, 1.0, self.intensity) });
        }
        let gain = 1.0 - 0.6 * self.part_gain(BASS_FADE);
        start_note(
            &mut self.harmony,
            OneShot { hold, ..note(&instruments::LOW_PAD, chord.bass + 12, 0.0, gain, self.intensity) },
        );
    }

    fn play_arpeggios(&mut self, section: &ScoreSection, chord: Chord, step: usize) {
        let voice = |pattern| {
            let count = char::from(pattern_at(pattern, step).0).to_digit(8)? as usize;
            Some(chord.voices[count % 4] + 12 * (count / 4) as u8)
        };
        let pan = if step % 4 < 2 { -0.45 } else { 0.45 };
        if let Some(voice) = voice(section.arpeggio) {
            let gain = self.part_gain(ARPEGGIO_FADE) * if step.is_multiple_of(4) { 1.0 } else { 0.7 };
            // The filter opens over each half of a section.
            let opening = lerp([0.3, 1.0], (step % (SECTION_STEPS / 2)) as f32 / (SECTION_STEPS / 2) as f32);
            start_note(&mut self.harmony, note(&instruments::PLUCK, voice, pan, gain, self.intensity * opening));
        }
        if let Some(voice) = voice(BELLS).filter(|_| !section.has_melody) {
            let gain = 0.8 * self.part_gain(BELLS_FADE);
            start_note(&mut self.harmony, note(&instruments::BELL, voice, pan, gain, 0.2));
        }
    }

    /// The bells play it at low intensity, and the lead at high.
    fn play_melody(&mut self, (character, eighths): (u8, usize)) {
        let Some(pitch) = melody_note(character) else { return };
        let (calm, lead, hold) =
            (self.part_gain(BELLS_FADE), self.part_gain(LEAD_FADE), (2 * eighths - 1) as f32 * STEP_TIME);
        start_note(&mut self.harmony, note(&instruments::BELL, pitch, 0.15, calm, 0.3));
        start_note(&mut self.harmony, OneShot { hold, ..note(&instruments::LEAD, pitch, 0.0, lead, self.intensity) });
    }

    fn play_bass(&mut self, chord: Chord, (character, steps): (u8, usize)) {
        let interval = match character {
            b'1' => 0,
            b'5' => 7,
            b'8' => 12,
            _ => return,
        };
        let one_shot = note(&instruments::BASS, chord.bass + interval, 0.0, self.part_gain(BASS_FADE), self.intensity);
        start_note(&mut self.rhythm, OneShot { hold: (steps as f32 - 0.6) * STEP_TIME, ..one_shot });
    }

    fn play_drums(&mut self, section: &ScoreSection, step: usize) {
        let last_bar = SECTION_STEPS - BAR;
        let accent = |pattern| match pattern_at(pattern, step).0 {
            b'x' | b'o' => 1.0,
            b's' => 0.4,
            _ => 0.0,
        };
        let groove = section.groove;
        let kick = accent(groove.kick) * self.part_gain(KICK_FADE);
        self.sidechain = self.sidechain.max(0.4 * kick);
        let hat = if pattern_at(groove.hats, step).0 == b'o' { &instruments::OPEN_HAT } else { &instruments::HAT };
        let hits = [
            (&instruments::KICK, 0.0, kick),
            (
                &instruments::SNARE,
                -0.1,
                accent(if step >= last_bar { FILL } else { groove.snare }) * self.part_gain(SNARE_FADE),
            ),
            (hat, 0.35, accent(groove.hats) * self.part_gain(HATS_FADE)),
            (&instruments::CRASH, -0.3, f32::from(step.is_multiple_of(SECTION_STEPS / 2)) * self.part_gain(SNARE_FADE)),
            (&instruments::RISER, 0.0, f32::from(step == last_bar) * self.part_gain(SNARE_FADE)),
        ];
        for (drum, pan, gain) in hits {
            start_note(
                &mut self.rhythm,
                OneShot { placement: SoundPlacement::HeadLocked(pan), gain, ..OneShot::new(drum, self.intensity) },
            );
        }
    }

    fn part_gain(&self, part: [f32; 2]) -> f32 {
        inverse_lerp(part, self.intensity)
    }
}

fn note(instrument: &'static Patch, midi_note: u8, pan: f32, gain: f32, force: f32) -> OneShot {
    let pitch = 440.0 * ((f32::from(midi_note) - 69.0) / 12.0).exp2();
    OneShot { placement: SoundPlacement::HeadLocked(pan), gain, pitch, ..OneShot::new(instrument, force) }
}

/// A silent note takes no voice.
fn start_note(pool: &mut OneShotPool, one_shot: OneShot) {
    if one_shot.gain > 0.0 {
        pool.start(one_shot, &ListenerPoses::default());
    }
}
