//! The piece: four themes in A minor, arranged into twelve sections of sixteen bars. It lasts nearly six minutes.
//!
//! A pattern has one character for each step, and repeats. In all of them `.` is a rest and `-` holds a note on.

/// A step is a sixteenth note.
pub(super) const BAR: usize = 16;
pub(super) const CHORD_STEPS: usize = 2 * BAR;
pub(super) const SECTION_STEPS: usize = 8 * CHORD_STEPS;

/// As MIDI note numbers.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chord {
    pub(super) bass: u8,
    pub(super) voices: [u8; 4],
}

const A_MINOR: Chord = Chord { bass: 33, voices: [55, 60, 64, 69] };
const B_FLAT: Chord = Chord { bass: 34, voices: [57, 62, 65, 69] };
const C: Chord = Chord { bass: 36, voices: [55, 62, 64, 67] };
const D_MINOR: Chord = Chord { bass: 38, voices: [57, 60, 62, 65] };
const D: Chord = Chord { bass: 38, voices: [57, 62, 66, 69] };
const E_MINOR: Chord = Chord { bass: 40, voices: [55, 59, 62, 67] };
const E_SUSPENDED: Chord = Chord { bass: 40, voices: [57, 59, 64, 69] };
const E: Chord = Chord { bass: 40, voices: [56, 59, 64, 68] };
const F: Chord = Chord { bass: 41, voices: [57, 60, 64, 67] };
const G: Chord = Chord { bass: 43, voices: [55, 59, 62, 69] };

/// Eight chords, each with its two bars of melody in eighth notes.
pub(super) type Theme = [(Chord, &'static str); 8];

/// The MIDI note of a character of a melody: up from the A above middle C, with `+` for F sharp and `#` for G sharp.
pub(super) fn melody_note(character: u8) -> Option<u8> {
    b"a bc d ef+g#A BC".iter().position(|&name| name == character).map(|semitones| 69 + semitones as u8)
}

const DRIFT: Theme = [
    (D_MINOR, "....f-e-d---a---"),
    (A_MINOR, "c-----b-a-------"),
    (F, "....A-g-e---c---"),
    (C, "d-----e-g-------"),
    (D_MINOR, "....f-e-d---A---"),
    (A_MINOR, "e-----c-b---c---"),
    (B_FLAT, "d-------f---d---"),
    (E_SUSPENDED, "e-----------...."),
];

const DAWN: Theme = [
    (A_MINOR, "e-----d-c--b--c-"),
    (F, "a-------....a-c-"),
    (C, "g-----e-d--c--d-"),
    (G, "b-------........"),
    (A_MINOR, "e-----d-c--b--c-"),
    (F, "A-----g-e---c-e-"),
    (D_MINOR, "f-----e-d--c--d-"),
    (E_MINOR, "b-----------...."),
];

const CLIMB: Theme = [
    (F, "a--c--e-----c-e-"),
    (G, "b--d--g-----d-g-"),
    (A_MINOR, "A-----g-e-------"),
    (C, "....e-g-e--d--c-"),
    (F, "a--c--e-----e-A-"),
    (G, "B-----A-g---d-g-"),
    (E_SUSPENDED, "A-------B---A---"),
    (E, "#-----------...."),
];

const FLARE: Theme = [
    (A_MINOR, "A--e--A-B--C--B-"),
    (C, "g-------e---g---"),
    (D, "+--d--+-A--B--A-"),
    (F, "e-------c---e---"),
    (A_MINOR, "A--e--A-B--C--B-"),
    (G, "B-----g-d---g---"),
    (F, "A-----g-e---c---"),
    (E, "e-------#---B---"),
];

/// In the drums `x` is a hit, `s` a soft one and `o` an open hat. The bass plays `1` (the root), `5` and `8`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Groove {
    pub(super) kick: &'static str,
    pub(super) snare: &'static str,
    pub(super) hats: &'static str,
    pub(super) bass: &'static str,
}

const DRIVING: Groove = Groove {
    kick: "x...x...x...x...",
    snare: "....x.......x.......x.......x..s",
    hats: "s.x.s.x.s.x.s.xss.x.s.x.s.x.s.o.",
    bass: "..1-..1-..1-..1-..1-..1-..1-.18.",
};

const ROLLING: Groove = Groove {
    kick: "x...x...x...x...x...x...x...x.s.",
    snare: "....x.......x...",
    hats: "sso.ssxssso.ssxs",
    bass: ".111.118.111.181.111.118.111.585",
};

const BROKEN: Groove = Groove {
    kick: "x.....x...x.....x.x.......x..s..",
    snare: "....x..s.s..x.......x..s....x.s.",
    hats: "x.xsx.x.xsx.x.o.",
    bass: "1--...1-..1-..8.1-1-....5-1--.8.",
};

const HALF_TIME: Groove = Groove {
    kick: "x.........s.....x..s......s.....",
    snare: "........x...............x......s",
    hats: "x.s.x.s.x.s.xss.",
    bass: "1-------..1---..1--1------5--8-.",
};

/// The snare in the last bar of a section.
pub(super) const FILL: &str = "....x..s..s.xsxx";

// An arpeggio counts up through the chord's voices, and from 4 on they are an octave higher.
const RISING: &str = "0123456.";
const WAVE: &str = "0245376423542143";
const THREES: &str = "4.25.26.27.25.3.";
const LEAPS: &str = "04.15.26.37.6.5.04.15.26.37.4.2.";

/// The arpeggio that the bells play at low intensity, in a section with no melody.
pub(super) const BELLS: &str = "4.....6.....5.......7...6...............6.....5.....4...2.......";

#[derive(Debug, Clone, Copy)]
pub(super) struct ScoreSection {
    pub(super) theme: &'static Theme,
    pub(super) groove: Groove,
    pub(super) arpeggio: &'static str,
    /// The melody rests in some sections, for variety.
    pub(super) has_melody: bool,
}

const fn section(theme: &'static Theme, groove: Groove, arpeggio: &'static str, has_melody: bool) -> ScoreSection {
    ScoreSection { theme, groove, arpeggio, has_melody }
}

/// The section on whose first beat a match begins.
pub(super) const MATCH_SECTION: usize = 1;
/// Those on which survival's waves begin, in turn. The last theme is kept for its set pieces.
pub(super) const WAVE_SECTIONS: [usize; 6] = [1, 3, 7, 9, 2, 8];
pub(super) const SET_PIECE_SECTIONS: [usize; 2] = [6, 11];

/// The sections, in the order in which they are played.
pub(super) const FORM: [ScoreSection; 12] = [
    section(&DRIFT, BROKEN, THREES, true),
    section(&DAWN, DRIVING, THREES, false),
    section(&DAWN, ROLLING, WAVE, true),
    section(&CLIMB, DRIVING, RISING, true),
    section(&DRIFT, HALF_TIME, LEAPS, false),
    section(&FLARE, BROKEN, THREES, false),
    section(&FLARE, ROLLING, RISING, true),
    section(&DRIFT, DRIVING, WAVE, true),
    section(&CLIMB, HALF_TIME, THREES, false),
    section(&DAWN, BROKEN, LEAPS, true),
    section(&CLIMB, ROLLING, WAVE, true),
    section(&FLARE, DRIVING, LEAPS, true),
];

/// The character of `pattern` at `step`, and for how many steps it lasts.
pub(super) fn pattern_at(pattern: &str, step: usize) -> (u8, usize) {
    let rest = &pattern.as_bytes()[step % pattern.len()..];
    (rest[0], 1 + rest[1..].iter().take_while(|&&character| character == b'-').count())
}
