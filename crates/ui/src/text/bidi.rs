//! The Unicode bidirectional algorithm, applied to one line: cuts it into pieces, and orders them from left to right.
//!
//! egui shapes each section of a layout in its script's own direction, but always places sections left to right. So a
//! piece is what egui gets right by itself.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::BidiMirroringGlyph;
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Piece {
    /// In bytes.
    pub(super) range: Range<usize>,
    pub(super) is_rtl: bool,
}

impl Piece {
    /// What to draw: a bracket in right-to-left text faces the other way.
    pub(super) fn text(&self, whole: &str) -> String {
        let mirror = |c| CodePointMapData::<BidiMirroringGlyph>::new().get(c).mirroring_glyph.filter(|_| self.is_rtl);
        whole[self.range.clone()].chars().map(|c| mirror(c).unwrap_or(c)).collect()
    }
}

/// Whether egui would draw any of `text` in the wrong order.
pub(super) fn needs_reordering(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|c| is_rtl_letter(c) || is_arabic_digit(c))
}

/// The direction of something that a person has typed, which is that of its first letter.
pub(super) fn starts_rtl(text: &str) -> bool {
    text.chars().find(|&c| is_letter(c)).is_some_and(is_rtl_letter)
}

/// The direction of any other text. It may be an English sentence that starts with a name, as "NAME joined" does.
pub(super) fn starts_and_ends_rtl(text: &str) -> bool {
    starts_rtl(text) && text.chars().rfind(|&c| is_letter(c)).is_some_and(is_rtl_letter)
}

/// `typed`, with an invisible mark at its end if that is needed to keep the direction of its first letter.
pub(crate) fn keep_direction(typed: String) -> String {
    if starts_rtl(&typed) == starts_and_ends_rtl(&typed) { typed } else { typed + "\u{200F}" }
}

/// The pieces of the part `line` of `paragraph`, from left to right.
pub(super) fn visual_order(paragraph: &str, line: Range<usize>, is_rtl: bool) -> Vec<Piece> {
    if line.is_empty() {
        return Vec::new();
    }
    let info = ParagraphBidiInfo::new(paragraph, Some(if is_rtl { Level::rtl() } else { Level::ltr() }));
    let (levels, runs) = info.visual_runs(line);
    runs.into_iter().flat_map(|run| split_run(paragraph, run.clone(), levels[run.start].is_rtl())).collect()
}

fn split_run(paragraph: &str, run: Range<usize>, is_rtl: bool) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut last_kind = None;
    for (offset, grapheme) in paragraph[run.clone()].grapheme_indices(true) {
        let range = run.start + offset..run.start + offset + grapheme.len();
        let first = grapheme.chars().next().unwrap_or_default();
        // Graphemes of one kind share a piece. One with no kind is alone: egui would reverse a number in Arabic digits,
        // and would not reverse spaces and punctuation.
        let kind = match (is_rtl, is_rtl_letter(first)) {
            (true, true) => Some(bidi_class(first)),
            (true, false) => None,
            (false, _) => (!is_arabic_digit(first)).then_some(BidiClass::L),
        };
        match pieces.last_mut().filter(|_| kind.is_some() && kind == last_kind) {
            Some(last) => last.range.end = range.end,
            None => pieces.push(Piece { range, is_rtl }),
        }
        last_kind = kind;
    }
    if is_rtl {
        pieces.reverse();
    }
    pieces
}

fn is_letter(c: char) -> bool {
    is_rtl_letter(c) || bidi_class(c) == BidiClass::L
}

fn is_rtl_letter(c: char) -> bool {
    matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// The Persian digits have the class of the European ones.
fn is_arabic_digit(c: char) -> bool {
    bidi_class(c) == BidiClass::AN || ('\u{6F0}'..='\u{6F9}').contains(&c)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each piece's text, from left to right.
    fn pieces(text: &str) -> Vec<String> {
        visual_order(text, 0..text.len(), starts_and_ends_rtl(text)).iter().map(|piece| piece.text(text)).collect()
    }

    const SHALOM: &str = "\u{5E9}\u{5DC}\u{5D5}\u{5DD}";
    const OLAM: &str = "\u{5E2}\u{5D5}\u{5DC}\u{5DD}";

    #[test]
    fn words_run_from_the_right_and_brackets_face_them() {
        assert_eq!(pieces(&format!("{SHALOM} ({OLAM})!")), ["!", "(", OLAM, ")", " ", SHALOM]);
    }

    #[test]
    fn a_name_does_not_turn_an_english_sentence_round() {
        assert_eq!(pieces(&format!("{SHALOM} {OLAM} left")), [OLAM, " ", SHALOM, " left"]);
    }

    #[test]
    fn a_latin_word_does_not_turn_a_typed_line_round() {
        assert_eq!(pieces(&keep_direction(format!("{SHALOM} gg"))), ["\u{200F}", "gg", " ", SHALOM]);
    }

    #[test]
    fn numbers_run_from_the_left_in_any_digits() {
        assert_eq!(pieces(&format!("{SHALOM} 12")), ["12", " ", SHALOM]);
        assert_eq!(pieces("\u{661}\u{662}"), ["\u{661}", "\u{662}"]);
        assert_eq!(pieces("\u{6F1}\u{6F2}"), ["\u{6F1}", "\u{6F2}"]);
    }
}
