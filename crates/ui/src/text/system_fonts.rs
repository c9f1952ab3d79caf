//! Choosing and loading the system's fonts. The faces have one fixed order, and a letter takes the first that has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::FontData;
use fontdb::{Database, FaceInfo, ID, Stretch, Style};

use super::font_file::{self, WEIGHT};

/// The most that is loaded at once. The largest Chinese collections are about 80 MB.
pub(super) const MAX_FACES: usize = 32;
const MAX_BYTES: usize = 128 << 20;

/// The usual families of Linux, Windows and macOS. They come first.
const PREFERRED: &str = "Noto Sans, Segoe UI, Helvetica Neue, Noto Sans Arabic, Geeza Pro, Noto Sans Hebrew, \
    Arial Hebrew, Noto Sans Devanagari, Nirmala UI, Kohinoor Devanagari, DejaVu Sans, Noto Sans CJK SC, \
    Microsoft YaHei, Yu Gothic, Malgun Gothic, PingFang SC, Hiragino Sans, Apple SD Gothic Neo, WenQuanYi Micro Hei";

/// Many a font has a few stray letters of another script, and a word that is split between fonts is not joined up. So
/// a first search passes over letters with fewer neighbours than this.
const MIN_NEIGHBOURS: usize = 4;

pub(super) struct LoadedFonts {
    /// By their place in the order.
    pub(super) faces: BTreeMap<usize, Arc<FontData>>,
    /// Whether a face that was needed did not fit.
    pub(super) is_crowded: bool,
}

pub(super) struct SystemFonts {
    database: Database,
    /// One face of each family, best first. `None` for one that turned out to be damaged.
    faces: Vec<Option<ID>>,
    loaded: BTreeMap<usize, Arc<FontData>>,
}

impl SystemFonts {
    pub(super) fn new(database: Database) -> Self {
        // On macOS, a dot marks the system's private fonts.
        let mut faces: Vec<&FaceInfo> = database.faces().filter(|face| !family(face).starts_with('.')).collect();
        faces.sort_by_cached_key(|face| (family_rank(face), family(face).to_owned(), style_distance(face)));
        faces.dedup_by(|a, b| family(a) == family(b));
        let faces = faces.into_iter().map(|face| Some(face.id)).collect();
        Self { database, faces, loaded: BTreeMap::new() }
    }

    /// The faces that `letters` need, as far as the limits allow, and then those of earlier calls that still fit.
    pub(super) fn load_for(&mut self, mut letters: Vec<char>) -> LoadedFonts {
        let (mut earlier, mut is_crowded) = (std::mem::take(&mut self.loaded), false);
        let count = self.faces.len();
        let searches = [MIN_NEIGHBOURS, 0].into_iter().flat_map(|least| (0..count).map(move |rank| (rank, least)));
        for (rank, min_neighbours) in searches {
            let Some(id) = self.faces[rank].filter(|_| !letters.is_empty()) else { continue };
            let survey =
                |bytes: &[u8], index| (font_file::covered(bytes, index, &letters, min_neighbours), bytes.len());
            let Some((covered, size)) = self.database.with_face_data(id, survey) else { continue };
            if covered.is_empty() || !(self.loaded.contains_key(&rank) || self.has_room_for(size)) {
                is_crowded |= !covered.is_empty();
                continue;
            }
            match self.loaded.remove(&rank).or_else(|| earlier.remove(&rank)).or_else(|| self.read(id)) {
                Some(font) => {
                    self.loaded.insert(rank, font);
                    letters.retain(|letter| !covered.contains(letter));
                }
                None => self.faces[rank] = None,
            }
        }
        for (rank, font) in earlier {
            if self.has_room_for(font.bytes().len()) {
                self.loaded.insert(rank, font);
            }
        }
        LoadedFonts { faces: self.loaded.clone(), is_crowded }
    }

    fn read(&self, id: ID) -> Option<Arc<FontData>> {
        // A copy is safe from the file's being changed or removed while the game runs.
        let (bytes, index) = self.database.with_face_data(id, |bytes, index| (bytes.to_vec(), index))?;
        font_file::validate(bytes, index).map(Arc::new)
    }

    fn has_room_for(&self, bytes: usize) -> bool {
        let used: usize = self.loaded.values().map(|font| font.bytes().len()).sum();
        self.loaded.len() < MAX_FACES && used + bytes <= MAX_BYTES
    }
}

fn family(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

/// The preferred families, then other sans-serif ones, then the rest.
fn family_rank(face: &FaceInfo) -> (usize, bool) {
    let name = family(face);
    let preferred = PREFERRED.split(", ").position(|preferred| preferred == name);
    (preferred.unwrap_or(usize::MAX), !name.contains("Sans") || name.contains("Mono"))
}

fn style_distance(face: &FaceInfo) -> (bool, bool, u16) {
    (face.style != Style::Normal, face.stretch != Stretch::Normal, face.weight.0.abs_diff(WEIGHT))
}
