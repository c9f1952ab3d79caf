//! Names, passwords and chat: making them safe to show and to log, and comparing them.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, JoinControl, VariationSelector};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// A longer name is cut short.
pub const MAX_NAME_CHARS: usize = 20;
/// The longest name of a server.
pub const MAX_SERVER_NAME_CHARS: usize = 48;
/// A longer line of chat is cut short.
pub const MAX_CHAT_CHARS: usize = 160;

/// Unicode counts the blank Braille pattern and the null notehead as symbols, but they are drawn as spaces.
const BLANK_SYMBOLS: [char; 2] = ['\u{2800}', '\u{1D159}'];

/// One line of at most `most` characters, with single spaces, and nothing that steers a terminal or the text round it.
/// It is empty unless something in it can be seen.
pub fn sanitize_text(text: &str, max_chars: usize) -> String {
    let kept: String =
        text.chars().filter(|&c| is_blank(c) || !is_invisible(c) || is_joiner(c)).take(max_chars * 4).collect();
    // A joiner or an accent belongs to the character before it, so no word starts with one.
    let words = kept.split(is_blank).map(|word| word.trim_start_matches(|c| is_joiner(c) || is_mark(c)));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let line: String = words.join(" ").nfc().take(max_chars).collect();
    line.trim_end().to_owned()
}

/// Whether one name could pass for the other: they differ only in case, width, invisible characters or look-alike
/// letters, as Unicode's UTS #39 lists them.
pub fn names_look_alike(a: &str, b: &str) -> bool {
    let skeleton_of = |text: &str| skeleton(text).collect::<String>();
    // Case and shape do not commute: `I` is the capital of `i`, but has the shape of `l`.
    let keys = |name: &str| {
        let name: String = name.nfkc().collect();
        [skeleton_of(&name.to_lowercase()), skeleton_of(&skeleton_of(&name).to_lowercase())]
    };
    // NFKC can change a letter's shape, as it does the long s, which looks like `f`.
    skeleton_of(a) == skeleton_of(b) || keys(a).iter().zip(&keys(b)).any(|(a, b)| a == b)
}

/// Whether two passwords are the same, however each keyboard composed its accents and whatever its letters' width.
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
