//! Font fallback: finds the letters on screen that the game's font lacks, and has a thread load the system's for them.
//!
//! Until a font arrives, its letters are boxes. Nothing is read, and no thread runs, while the game's font is enough.

use std::collections::{BTreeSet, HashSet};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use egui::Context;
use fontdb::Database;
use unicode_segmentation::UnicodeSegmentation;

use super::font_file;
use super::system_fonts::{LoadedFonts, SystemFonts};
use crate::theme;

/// egui remembers every letter that it has met. Past this many, it and this module start afresh.
const MAX_LETTERS_MET: usize = 16_384;

pub(crate) struct FontFallback {
    find_fonts: fn(&mut Database),
    loader: Option<Loader>,
    /// The letters that the loader is working on, if it is.
    pending: Option<Vec<char>>,
    /// Letters that need no more thought: the game's font has them, or they have been asked for.
    known: HashSet<char>,
    letters_met: usize,
    /// The last request, if its fonts did not all fit. It is made again when one of these leaves the screen.
    crowd: Vec<char>,
    installed: Vec<usize>,
}

/// The thread ends when this is dropped.
struct Loader {
    requests: Sender<Vec<char>>,
    replies: Receiver<LoadedFonts>,
}

impl Default for FontFallback {
    fn default() -> Self {
        Self::new(Database::load_system_fonts)
    }
}

impl FontFallback {
    pub(super) fn new(find_fonts: fn(&mut Database)) -> Self {
        Self {
            find_fonts,
            loader: None,
            pending: None,
            known: HashSet::new(),
            letters_met: 0,
            crowd: Vec::new(),
            installed: Vec::new(),
        }
    }

    /// Call it after each pass, with all of its text. It installs the fonts that have arrived, and asks for more.
    pub(crate) fn update<'a>(&mut self, context: &Context, texts: impl Iterator<Item = &'a str> + Clone) {
        match self.loader.as_ref().map(|loader| loader.replies.try_recv()) {
            Some(Ok(fonts)) => self.install(context, fonts),
            Some(Err(TryRecvError::Empty | TryRecvError::Disconnected)) | None => {}
        }
        let texts = texts.filter(|text| !text.is_ascii());
        let letters = || texts.clone().flat_map(str::chars).filter(|letter| !letter.is_ascii());
        if !self.crowd.is_empty() {
            let on_screen: HashSet<char> = letters().collect();
            if !self.crowd.iter().all(|letter| on_screen.contains(letter)) {
                self.crowd.clear();
                self.known.clear();
            }
        }
        if self.pending.is_some() || letters().all(|letter| self.known.contains(&letter)) {
            return;
        }
        if self.letters_met > MAX_LETTERS_MET {
            self.letters_met = 0;
            self.known.clear();
            // This has egui rebuild its fonts, and so drop its caches.
            context.set_font_providers(Vec::new());
        }
        self.letters_met += letters().filter(|&letter| self.known.insert(letter)).count();
        let lacking = lacking_letters(texts);
        if !lacking.is_empty() {
            self.request(lacking);
        }
    }

    /// Blocks until the fonts that were asked for have arrived. Returns whether any had been asked for.
    pub(crate) fn wait(&mut self, context: &Context) -> bool {
        let fonts = self.loader.as_ref().filter(|_| self.pending.is_some()).map(|loader| loader.replies.recv());
        let Some(Ok(fonts)) = fonts else { return false };
        self.install(context, fonts);
        true
    }

    fn request(&mut self, letters: Vec<char>) {
        let loader = self.loader.get_or_insert_with(|| Loader::start(self.find_fonts));
        let _ = loader.requests.send(letters.clone());
        self.pending = Some(letters);
    }

    fn install(&mut self, context: &Context, LoadedFonts { faces: fonts, is_crowded }: LoadedFonts) {
        let requested = self.pending.take().unwrap_or_default();
        self.crowd = if is_crowded { requested.clone() } else { Vec::new() };
        if fonts.keys().eq(&self.installed) {
            return;
        }
        // The letters of a font that has made way must be asked for again when they come back.
        if self.installed.iter().any(|rank| !fonts.contains_key(rank)) {
            self.known = requested.into_iter().collect();
        }
        self.installed = fonts.keys().copied().collect();
        let mut definitions = theme::fonts();
        for (rank, font) in fonts {
            let name = format!("system {rank}");
            for family in definitions.families.values_mut() {
                family.push(name.clone());
            }
            definitions.font_data.insert(name, font);
        }
        context.set_fonts(definitions);
    }
}

impl Loader {
    fn start(find_fonts: fn(&mut Database)) -> Self {
        let ((requests, requested), (reply, replies)) = (mpsc::channel(), mpsc::channel());
        let run = move || {
            let mut database = Database::new();
            find_fonts(&mut database);
            let mut fonts = SystemFonts::new(database);
            requested.into_iter().try_for_each(|letters| reply.send(fonts.load_for(letters)))
        };
        // With no thread there is no reply, and the letters stay boxes.
        let _ = std::thread::Builder::new().name("fonts".to_owned()).spawn(run);
        Self { requests, replies }
    }
}

/// egui takes a whole grapheme from the font of its first character, so only those count.
fn lacking_letters<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<char> {
    let firsts = texts.flat_map(|text| text.graphemes(true)).filter_map(|grapheme| grapheme.chars().next());
    let letters: BTreeSet<char> = firsts.filter(|letter| !letter.is_ascii() && !letter.is_control()).collect();
    let own = theme::fonts().font_data;
    let is_own = |letter: char| own.values().all(|font| font_file::has_letter(font.bytes(), letter));
    letters.into_iter().filter(|&letter| !is_own(letter)).collect()
}
