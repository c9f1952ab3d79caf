//! These need the system packages `fonts-noto-core` and `fonts-wqy-microhei`.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

use std::collections::HashSet;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, Context, Galley, LayerId, Painter, RawInput, Rect, Shape};
use fontdb::{Database, Family, Query};

use super::system_fonts::{MAX_FACES, SystemFonts};
use super::{FontFallback, RightToLeft, caret_offset};
use crate::theme::{self, body_font};

const ALEF: char = '\u{5D0}';
const BET: char = '\u{5D1}';
const GIMEL: char = '\u{5D2}';

/// The passes that a canvas runs.
struct Screen {
    context: Context,
    fallback: FontFallback,
    right_to_left: RightToLeft,
}

impl Screen {
    fn new(fallback: FontFallback) -> Self {
        let context = Context::default();
        context.set_fonts(theme::fonts());
        Self { context, fallback, right_to_left: RightToLeft::default() }
    }

    fn painter(&self) -> Painter {
        Painter::new(self.context.clone(), LayerId::background(), Rect::EVERYTHING)
    }

    fn frame(&mut self, job: &LayoutJob) -> Arc<Galley> {
        self.context.begin_pass(RawInput::default());
        let painter = self.painter();
        painter.galley(egui::Pos2::ZERO, painter.layout_job(job.clone()), Color32::WHITE);
        let mut shapes = self.context.graphics_mut(|layers| layers.drain(&[], &Default::default()));
        self.right_to_left.reorder(&painter, &mut shapes);
        self.right_to_left.end_pass();
        self.context.end_pass().textures_delta.clear();
        self.fallback.update(&self.context, [job.text.as_str()].into_iter());
        let Shape::Text(text) = &shapes[0].shape else { panic!("no text was painted") };
        text.galley.clone()
    }

    /// Once its fonts have arrived.
    fn draw(&mut self, text: &str, wrap: TextWrapping) -> Arc<Galley> {
        let job = LayoutJob { wrap, ..LayoutJob::simple_singleline(text.to_owned(), body_font(20.0), Color32::WHITE) };
        loop {
            let galley = self.frame(&job);
            if !self.fallback.wait(&self.context) {
                return galley;
            }
        }
    }

    fn has(&mut self, text: &str) -> bool {
        self.draw(text, TextWrapping::no_max_width());
        self.context.fonts_mut(|fonts| fonts.has_glyphs(&body_font(20.0), text))
    }

    fn system_font_count(&self) -> usize {
        self.context.fonts(|fonts| fonts.definitions().font_data.len()) - theme::fonts().font_data.len()
    }
}

/// The visible characters of each row, from left to right.
fn rows(galley: &Galley) -> Vec<String> {
    let visible = |row: &egui::epaint::text::PlacedRow| {
        row.glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()).map(|glyph| glyph.chr).collect()
    };
    galley.rows.iter().map(visible).collect()
}

fn font_bytes(family: &str) -> Vec<u8> {
    let mut database = Database::new();
    database.load_system_fonts();
    let id = database.query(&Query { families: &[Family::Name(family)], ..Query::default() }).expect(family);
    database.with_face_data(id, |bytes, _| bytes.to_vec()).unwrap()
}

#[test]
fn the_systems_fonts_are_not_read_while_ours_is_enough() {
    static WAS_READ: std::sync::OnceLock<()> = std::sync::OnceLock::new();
    let mut screen = Screen::new(FontFallback::new(|_| _ = WAS_READ.set(())));
    assert!(screen.has("Zoë · Łukasz… ไทย") && WAS_READ.get().is_none());
    assert!(!screen.has("Жанна") && WAS_READ.get().is_some());
}

#[test]
fn each_script_is_drawn_and_loads_only_what_it_needs() {
    let mut screen = Screen::new(FontFallback::default());
    for (count, name) in ["Жанна", "Νίκος", "ليلى", "דנה", "अर्जुन", "疾风", "さくら", "민준"].into_iter().enumerate()
    {
        assert!(screen.has(name), "{name}");
        assert!(screen.system_font_count() <= count + 1, "{name}");
    }
}

#[test]
fn a_word_is_not_split_with_a_font_that_has_one_stray_letter_of_it() {
    // Noto Sans Grantha comes before Noto Sans Tamil, and has the second letter but not its vowel.
    let mut screen = Screen::new(FontFallback::default());
    assert!(screen.has("கவின்"));
    assert_eq!(screen.system_font_count(), 1);
}

#[test]
fn a_stranger_who_types_every_script_neither_fills_memory_nor_crowds_out_a_name() {
    let mut screen = Screen::new(FontFallback::default());
    assert!(screen.has("தமிழ்"));
    let babel: String =
        (0x370..0x1_2000).step_by(32).filter_map(char::from_u32).filter(|c| c.is_alphabetic()).collect();
    let babel: String = babel.chars().filter(|c| !('\u{3400}'..'\u{A000}').contains(c)).collect();
    screen.has(&babel);
    assert_eq!(screen.system_font_count(), MAX_FACES);
    assert!(screen.has("தமிழ் ᏣᎳᎩ ⵜⴰⵎ"));
    assert_eq!(screen.system_font_count(), MAX_FACES);
}

#[test]
fn a_damaged_font_is_refused_or_drawn_within_bounds() {
    let sound = font_bytes("Noto Sans Hebrew");
    let head = skrifa::FontRef::new(&sound).unwrap().table_directory().table_records().to_vec();
    let head = head.iter().find(|record| record.tag() == skrifa::Tag::new(b"head")).unwrap().offset() as usize;
    let with_em = |units: u16| {
        let mut bytes = sound.clone();
        bytes[head + 18..head + 20].copy_from_slice(&units.to_be_bytes());
        bytes
    };
    let load = |bytes| {
        let mut database = Database::new();
        database.load_font_data(bytes);
        SystemFonts::new(database).load_for(vec![ALEF]).faces.pop_first().map(|(_, font)| font)
    };
    assert!(load(sound.clone()).is_some() && load(with_em(1001)).is_some());
    assert!(load(with_em(0)).is_none() && load(with_em(16)).is_none() && load(sound[..2000].to_vec()).is_none());

    let (mut drawn, letters): (_, String) = (HashSet::new(), (ALEF..='\u{5EA}').collect());
    for round in 1..=60_usize {
        let mut bytes = sound.clone();
        for step in 0..round {
            bytes[(round * 7919 + step * 104_729) % sound.len()] ^= (round * 37 + step) as u8 | 1;
        }
        let Some(font) = load(bytes) else { continue };
        let (mut screen, mut fonts) = (Screen::new(FontFallback::new(|_| ())), theme::fonts());
        fonts.font_data.insert("damaged".to_owned(), font);
        fonts.families.entry(egui::FontFamily::Proportional).or_default().push("damaged".to_owned());
        screen.context.set_fonts(fonts);
        drawn.insert(screen.draw(&letters, TextWrapping::no_max_width()).num_vertices);
    }
    assert!(!drawn.is_empty());
}

#[test]
fn right_to_left_text_starts_at_the_right_of_its_first_row_and_is_cut_at_its_end() {
    let mut screen = Screen::new(FontFallback::default());
    let text = format!("{ALEF}{ALEF}{BET} {BET}{BET}{GIMEL} {GIMEL}{GIMEL}{ALEF}!");
    let reversed = |text: &str| text.chars().rev().filter(|c| *c != ' ').collect::<String>();
    let whole = screen.draw(&text, TextWrapping::no_max_width());
    assert_eq!((rows(&whole), whole.text()), (vec![reversed(&text)], text.as_str()));

    let (width, (first, second)) = (whole.size().x * 0.8, text.rsplit_once(' ').unwrap());
    assert_eq!(rows(&screen.draw(&text, TextWrapping::wrap_at_width(width))), [reversed(first), reversed(second)]);

    let cut = screen.draw(&text, TextWrapping::truncate_at_width(width));
    let kept = rows(&cut).concat().strip_prefix('…').map(reversed).unwrap();
    assert!(kept.chars().count() > 3 && text.replace(' ', "").starts_with(&kept) && cut.size().x <= width + 1.0);
}

#[test]
fn any_mix_of_directions_keeps_every_letter_at_any_width() {
    let mut screen = Screen::new(FontFallback::default());
    let parts = ["\u{5D0}\u{5D1}", "\u{5D2}", " ", " ", "ab", "12", "(", "\u{661}\u{662}", "!", "\u{200D}", "\u{5B4}"];
    let letters = |text: &str| text.chars().filter(|c| ['a', 'b', GIMEL].contains(c)).count();
    for seed in 0..200_usize {
        let text: String =
            (0..seed % 23).map(|at| parts[(seed * 31 + at * at * 7 + at * seed) % parts.len()]).collect();
        let text = format!("{ALEF}{text}");
        let width = (seed * 13 % 200) as f32;
        assert!(screen.draw(&text, TextWrapping::truncate_at_width(width)).rows.len() <= 1, "{text:?}");
        let wrapped = rows(&screen.draw(&text, TextWrapping::wrap_at_width(width + 60.0))).concat();
        assert!(letters(&wrapped) >= letters(&text), "{text:?} became {wrapped:?} at {width}");
    }
}

#[test]
fn the_caret_moves_left_through_right_to_left_text() {
    let mut screen = Screen::new(FontFallback::default());
    let text = format!("{ALEF}{BET} {GIMEL}");
    let width = screen.draw(&text, TextWrapping::no_max_width()).size().x;
    let carets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let offsets: Vec<f32> = carets.map(|at| caret_offset(&screen.painter(), &text, at, &body_font(20.0))).collect();
    assert!(offsets.is_sorted_by(|a, b| a > b) && (offsets[0] - width).abs() < 1.0 && offsets[4] == 0.0, "{offsets:?}");
}
