//! Sanitizing and comparing untrusted text: player names, chat and passwords.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, JoinControl, VariationSelector};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

pub const MAX_NAME_CHARS: usize = 20;
pub const MAX_SERVER_NAME_CHARS: usize = 48;
pub const MAX_CHAT_CHARS: usize = 160;

/// Unicode counts the blank Braille pattern and the null notehead as symbols, but they are drawn as spaces.
const BLANK_SYMBOLS: [char; 2] = ['\u{2800}', '\u{1D159}'];

/// Reduces `text` to one line of at most `max_chars`, with single spaces and no control or bidi characters.
/// The result is empty if nothing in it would be visible.
pub fn sanitize_text(text: &str, max_chars: usize) -> String {
    let kept: String =
        text.chars().filter(|&c| is_blank(c) || !is_invisible(c) || is_joiner(c)).take(max_chars * 4).collect();
    // A joiner or an accent belongs to the character before it, so no word starts with one.
    let words = kept.split(is_blank).map(|word| word.trim_start_matches(|c| is_joiner(c) || is_mark(c)));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let line: String = words.join(" ").nfc().take(max_chars).collect();
    line.trim_end().to_owned()
}

/// Whether two names are confusable (Unicode UTS #39): they differ only in case, width, invisible characters or
/// look-alike letters.
pub fn names_look_alike(a: &str, b: &str) -> bool {
    let skeleton_of = |text: &str| skeleton(text).collect::<String>();
    // Case folding and skeletons do not commute: `I` is the capital of `i`, but its skeleton is `l`.
    let keys = |name: &str| {
        let name: String = name.nfkc().collect();
        [skeleton_of(&name.to_lowercase()), skeleton_of(&skeleton_of(&name).to_lowercase())]
    };
    // NFKC can change a skeleton: the long s looks like `f`, but normalizes to `s`.
    skeleton_of(a) == skeleton_of(b) || keys(a).iter().zip(&keys(b)).any(|(a, b)| a == b)
}

/// Compares in NFKC form, so that it does not matter how a keyboard composes accents, or how wide its letters are.
pub fn passwords_match(a: &str, b: &str) -> bool {
    a.nfkc().eq(b.nfkc())
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || BLANK_SYMBOLS.contains(&c)
}

fn is_invisible(c: char) -> bool {
    matches!(category(c), GeneralCategory::Control | GeneralCategory::Format)
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// These are invisible, but some scripts and emoji are spelled with them.
fn is_joiner(c: char) -> bool {
    CodePointSetData::new::<JoinControl>().contains(c) || CodePointSetData::new::<VariationSelector>().contains(c)
}

fn is_mark(c: char) -> bool {
    matches!(category(c), GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark)
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}
