//! Checks on one of the system's font files, which may be damaged. egui trusts a font that it is given.

use egui::{FontData, FontTweak};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::ControlBoundsPen;
use skrifa::outline::{DrawSettings, OutlineGlyph};
use skrifa::raw::TableProvider;
use skrifa::raw::tables::compute_checksum;
use skrifa::{FontRef, MetadataProvider, Tag};

/// That of the game's own font.
pub(super) const WEIGHT: u16 = 600;
/// egui makes a bitmap as large as a glyph's outline, however large that is.
const MAX_EXTENT_EMS: f32 = 16.0;
const WEIGHT_AXIS: Tag = Tag::new(b"wght");

/// The quick check, for a file that is known to be sound.
pub(super) fn has_letter(bytes: &[u8], letter: char) -> bool {
    FontRef::new(bytes).is_ok_and(|font| font.charmap().map(letter).is_some())
}

/// Those of `letters` that the face at `index` can draw. A colour font's bitmaps do not count, and nor
/// does a letter with fewer than `min_neighbours` others of the face within eight code points of it.
pub(super) fn covered(bytes: &[u8], index: u32, letters: &[char], min_neighbours: usize) -> Vec<char> {
    let Ok(font) = FontRef::from_index(bytes, index) else { return Vec::new() };
    let charmap = font.charmap();
    let has_outline = |letter: char| {
        let glyph = charmap.map(letter).and_then(|id| font.outline_glyphs().get(id));
        glyph.is_some_and(|glyph| letter.is_whitespace() || extent(&glyph, LocationRef::default()).is_some())
    };
    let is_stray = |letter: char| {
        let nearby = u32::from(letter).saturating_sub(8)..=u32::from(letter) + 8;
        nearby.filter(|&code| charmap.map(code).is_some()).count() <= min_neighbours
    };
    letters.iter().copied().filter(|&letter| has_outline(letter) && !is_stray(letter)).collect()
}

/// `None` if drawing with the face would not be safe.
pub(super) fn validate(bytes: Vec<u8>, index: u32) -> Option<FontData> {
    let font = FontRef::from_index(&bytes, index).ok()?;
    let em = font.head().ok().map(|head| head.units_per_em()).filter(|units| (16..=16384).contains(units))?;
    // Some sound fonts have wrong checksums, so those are measured and not refused. That takes far longer.
    if !checksums_match(&font) {
        let location = font.axes().location([(WEIGHT_AXIS, f32::from(WEIGHT))]);
        let is_huge = |glyph| extent(&glyph, (&location).into()) > Some(MAX_EXTENT_EMS * f32::from(em));
        if font.outline_glyphs().iter().any(|(_, glyph)| is_huge(glyph)) {
            return None;
        }
    }
    // Setting up hinting reads every glyph of a large font, and would do so during a frame.
    let mut tweak = FontTweak { hinting: Some(false), ..FontTweak::default() };
    if font.axes().get_by_tag(WEIGHT_AXIS).is_some() {
        tweak.coords.push(b"wght", f32::from(WEIGHT));
    }
    Some(FontData { index, tweak, ..FontData::from_owned(bytes) })
}

fn checksums_match(font: &FontRef<'_>) -> bool {
    font.table_directory().table_records().iter().all(|record| {
        let Some(table) = font.table_data(record.tag()) else { return false };
        let sum = compute_checksum(table.as_bytes());
        // The third word of `head` is left out of its sum, though some collections count it.
        let adjustment = if record.tag() == Tag::new(b"head") { table.read_at::<u32>(8).unwrap_or(0) } else { 0 };
        [sum, sum.wrapping_sub(adjustment)].contains(&record.checksum())
    })
}

/// How far the outline reaches from its origin, in the font's units. `None` if it draws nothing.
fn extent(glyph: &OutlineGlyph<'_>, location: LocationRef<'_>) -> Option<f32> {
    let mut pen = ControlBoundsPen::default();
    glyph.draw(DrawSettings::unhinted(Size::unscaled(), location), &mut pen).ok()?;
    let bounds = pen.bounding_box()?;
    [bounds.x_min, bounds.x_max, bounds.y_min, bounds.y_max].into_iter().map(f32::abs).reduce(f32::max)
}
