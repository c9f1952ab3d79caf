//! Plays the score. The faster the listener goes, the more of the band joins in.

mod band;
mod score;

use score::{BAR, BELLS, CHORD_STEPS, Chord, FILL, FORM, MATCH_SECTION, SECTION_STEPS, Section, read, tune_note};
use systemflare_core::Rng;

use crate::cue::{Cue, Situation};
use crate::dsp::{BLOCK, BLOCK_TIME, Delay, Glide, Ramp, Reverb, SILENCE, Stereo, along, lerp};
use crate::patch::Patch;
use crate::place::{Ears, Place};
use crate::synth::Shots;

/// About 132 beats a minute.
const STEP_BLOCKS: usize = 68;
const STEP_TIME: f32 = STEP_BLOCKS as f32 * BLOCK_TIME;

// The intensities between which each part fades in.
const HATS: [f32; 2] = [0.14, 0.5];
const BASS: [f32; 2] = [0.22, 0.42];
const KICK: [f32; 2] = [0.3, 0.5];
const ARPEGGIO: [f32; 2] = [0.34, 0.65];
const SNARE: [f32; 2] = [0.48, 0.65];
const LEAD: [f32; 2] = [0.62, 0.85];
/// And the bells fade out.
const CALM: [f32; 2] = [0.65, 0.3];

/// Intensity gained and lost in a second. It outlasts a fall or a death, so that the music is not for ever stopping.
const BUILD: f32 = 0.22;
const EBB: f32 = 0.07;
/// Except that it is quickly out of the way of a menu.
const EBB_TO_CALM: f32 = 0.9;

pub(crate) struct Music {
    /// Blocks since the start of the piece.
    position: usize,
    intensity: f32,
    /// The pitched parts, which dip under each kick, and the bass and drums.
    harmony: Shots,
    rhythm: Shots,
    pump: Glide,
    dip: f32,
    level: Glide,
    /// A dotted eighth each, bouncing from left to right.
    echoes: [Delay; 2],
    reverb: Reverb,
}

impl Music {
    pub(crate) fn new(chance: &mut Rng) -> Self {
        Self {
            position: 0,
            intensity: 0.0,
            harmony: Shots::new(chance.fork()),
            rhythm: Shots::new(chance.fork()),
            pump: Glide::default(),
            dip: 0.0,
            level: Glide::default(),
            echoes: [(); 2].map(|()| Delay::new(3 * STEP_BLOCKS * BLOCK)),
            reverb: Reverb::new(2.6),
        }
    }

    pub(crate) fn begin_match(&mut self) {
        self.position = MATCH_SECTION * SECTION_STEPS * STEP_BLOCKS;
        self.harmony.release();
    }

    pub(crate) fn play(&mut self, situation: &Situation) -> Stereo {
        let ebb = if situation.excitement == 0.0 { EBB_TO_CALM } else { EBB };
        self.intensity += (situation.excitement - self.intensity).clamp(-ebb * BLOCK_TIME, BUILD * BLOCK_TIME);
        if self.position.is_multiple_of(STEP_BLOCKS) {
            self.strike_up(self.position / STEP_BLOCKS);
        }
        self.position = (self.position + 1) % (FORM.len() * SECTION_STEPS * STEP_BLOCKS);

        let ears = Ears::default();
        let (mut harmony, mut rhythm) = (self.harmony.play(&ears), self.rhythm.play(&ears));
        let [left, right] = self.echoes.each_ref().map(Delay::read);
        self.echoes[0].write(&harmony.send, &right, 0.4);
        self.echoes[1].write(&SILENCE, &left, 0.7);
        Ramp::steady(0.6).mix_both(&[left, right], &mut harmony.dry);
        Ramp::steady(1.0).mix(&rhythm.send, &mut harmony.send);
        self.reverb.run(harmony.send, &mut harmony.dry);

        self.dip = (self.dip - BLOCK_TIME / (6.0 * STEP_TIME)).max(0.0);
        self.pump.toward(1.0 - self.dip, 150.0).mix_both(&harmony.dry, &mut rhythm.dry);
        let (mut music, level) =
            ([SILENCE; 2], lerp([1.0, 1.35], self.intensity) * lerp([1.0, 0.35], situation.ducking));
        let response = if situation.ducking > 0.0 && level < self.level.value() { 25.0 } else { 3.0 };
        self.level.toward(level, response).mix_both(&rhythm.dry, &mut music);
        music
    }

    /// Starts the notes that fall on `step` of the piece.
    fn strike_up(&mut self, step: usize) {
        let (section, step) = (&FORM[step / SECTION_STEPS], step % SECTION_STEPS);
        let (chord, tune) = section.theme[step / CHORD_STEPS];
        if step.is_multiple_of(CHORD_STEPS) {
            self.hold_chord(chord);
        }
        self.play_figures(section, chord, step);
        if section.has_tune && step.is_multiple_of(2) {
            self.play_tune(read(tune, step / 2));
        }
        self.play_bass(chord, read(section.groove.bass, step));
        self.play_drums(section, step);
    }

    fn hold_chord(&mut self, chord: Chord) {
        let hold = CHORD_STEPS as f32 * STEP_TIME - 1.0;
        for (voice, pan) in chord.voices.into_iter().zip([-0.5, 0.7, -0.8, 0.5]) {
            sound(&mut self.harmony, Cue { hold, ..note(&band::PAD, voice, pan, 1.0, self.intensity) });
        }
        let gain = 1.0 - 0.6 * self.presence(BASS);
        sound(&mut self.harmony, Cue { hold, ..note(&band::LOW_PAD, chord.bass + 12, 0.0, gain, self.intensity) });
    }

    fn play_figures(&mut self, section: &Section, chord: Chord, step: usize) {
        let voice = |pattern| {
            let count = char::from(read(pattern, step).0).to_digit(8)? as usize;
            Some(chord.voices[count % 4] + 12 * (count / 4) as u8)
        };
        let pan = if step % 4 < 2 { -0.45 } else { 0.45 };
        if let Some(voice) = voice(section.arpeggio) {
            let gain = self.presence(ARPEGGIO) * if step.is_multiple_of(4) { 1.0 } else { 0.7 };
            // It opens up over each half of a section.
            let opening = lerp([0.3, 1.0], (step % (SECTION_STEPS / 2)) as f32 / (SECTION_STEPS / 2) as f32);
            sound(&mut self.harmony, note(&band::PLUCK, voice, pan, gain, self.intensity * opening));
        }
        if let Some(voice) = voice(BELLS).filter(|_| !section.has_tune) {
            let gain = 0.8 * self.presence(CALM);
            sound(&mut self.harmony, note(&band::BELL, voice, pan, gain, 0.2));
        }
    }

    /// The bells have it when things are calm, and the lead at speed.
    fn play_tune(&mut self, (character, eighths): (u8, usize)) {
        let Some(pitch) = tune_note(character) else { return };
        let (calm, lead, hold) = (self.presence(CALM), self.presence(LEAD), (2 * eighths - 1) as f32 * STEP_TIME);
        sound(&mut self.harmony, note(&band::BELL, pitch, 0.15, calm, 0.3));
        sound(&mut self.harmony, Cue { hold, ..note(&band::LEAD, pitch, 0.0, lead, self.intensity) });
    }

    fn play_bass(&mut self, chord: Chord, (character, steps): (u8, usize)) {
        let interval = match character {
            b'1' => 0,
            b'5' => 7,
            b'8' => 12,
            _ => return,
        };
        let cue = note(&band::BASS, chord.bass + interval, 0.0, self.presence(BASS), self.intensity);
        sound(&mut self.rhythm, Cue { hold: (steps as f32 - 0.6) * STEP_TIME, ..cue });
    }

    fn play_drums(&mut self, section: &Section, step: usize) {
        let last_bar = SECTION_STEPS - BAR;
        let accent = |pattern| match read(pattern, step).0 {
            b'x' | b'o' => 1.0,
            b's' => 0.4,
            _ => 0.0,
        };
        let groove = section.groove;
        let kick = accent(groove.kick) * self.presence(KICK);
        self.dip = self.dip.max(0.4 * kick);
        let hat = if read(groove.hats, step).0 == b'o' { &band::OPEN_HAT } else { &band::HAT };
        let hits = [
            (&band::KICK, 0.0, kick),
            (&band::SNARE, -0.1, accent(if step >= last_bar { FILL } else { groove.snare }) * self.presence(SNARE)),
            (hat, 0.35, accent(groove.hats) * self.presence(HATS)),
            (&band::CRASH, -0.3, f32::from(step.is_multiple_of(SECTION_STEPS / 2)) * self.presence(SNARE)),
            (&band::RISER, 0.0, f32::from(step == last_bar) * self.presence(SNARE)),
        ];
        for (drum, pan, gain) in hits {
            sound(&mut self.rhythm, Cue { place: Place::Head(pan), gain, ..Cue::new(drum, self.intensity) });
        }
    }

    fn presence(&self, part: [f32; 2]) -> f32 {
        along(part, self.intensity)
    }
}

fn note(instrument: &'static Patch, midi_note: u8, pan: f32, gain: f32, force: f32) -> Cue {
    let pitch = 440.0 * ((f32::from(midi_note) - 69.0) / 12.0).exp2();
    Cue { place: Place::Head(pan), gain, pitch, ..Cue::new(instrument, force) }
}

fn sound(players: &mut Shots, cue: Cue) {
    if cue.gain > 0.0 {
        players.start(cue, &Ears::default());
    }
}
