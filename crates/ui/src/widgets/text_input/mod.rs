//! A single-line text input, with an on-screen keyboard for a pad or the pointer.

mod code;
mod draw;
mod field;
mod line;

use std::time::Duration;

pub use code::CodeEntry;
pub(crate) use draw::chat_input_rect;
use egui::Pos2;
pub use field::TextField;
use systemflare_input::{Control, DeviceKind, InputEvent, InputKind, MenuKey, MenuNavigator};
use systemflare_scene::Size;
use systemflare_settings::Settings;

use super::screen::screen_layout;

const COLUMNS: usize = 10;
/// The on-screen keyboard's first four rows, without and with shift.
const CHARACTERS: [&str; 2] = ["1234567890qwertyuiopasdfghjkl:zxcvbnm.-_", "!?#%&*[]+/QWERTYUIOPASDFGHJKL'ZXCVBNM,=@"];
/// The on-screen keyboard's last row. Each key is two cells wide.
const COMMAND_KEYS: [VirtualKey; 5] =
    [VirtualKey::Cancel, VirtualKey::Shift, VirtualKey::Character(' '), VirtualKey::Erase, VirtualKey::Done];
/// The same for an invite code, which has no case and no spaces.
const CODE_COMMAND_KEYS: [VirtualKey; 5] =
    [VirtualKey::Cancel, VirtualKey::Clear, VirtualKey::Paste, VirtualKey::Erase, VirtualKey::Done];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum VirtualKey {
    Character(char),
    Shift,
    Erase,
    /// Erases everything.
    Clear,
    Paste,
    Done,
    Cancel,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TextInputResult {
    Submitted(TextField, String),
    Cancelled,
}

/// A modal text input: while one is open, it receives all input.
#[derive(Debug, Clone)]
pub struct TextInput {
    field: TextField,
    text: Vec<char>,
    /// An input method's unfinished text.
    composition: Vec<char>,
    max_chars: usize,
    /// `None` unless the text is an invite code.
    code: Option<CodeEntry>,
    wants_paste: bool,
    caret: usize,
    /// The selected cell of the on-screen keyboard.
    cell: usize,
    is_shifted: bool,
    /// False for chat from a keyboard, which is one line at the edge of the screen so that the match stays visible.
    has_keyboard: bool,
    navigator: MenuNavigator,
    pointer: Option<Pos2>,
    blink_time: f64,
}

impl TextInput {
    /// `device` is the one that opened it.
    pub fn new(field: TextField, text: &str, max_chars: usize, device: DeviceKind) -> Self {
        let text: Vec<char> = text.chars().take(max_chars).collect();
        Self {
            field,
            caret: text.len(),
            text,
            composition: Vec::new(),
            max_chars,
            code: None,
            wants_paste: false,
            cell: COLUMNS,
            is_shifted: false,
            has_keyboard: field != TextField::Chat || device == DeviceKind::Pad,
            navigator: MenuNavigator::default(),
            pointer: None,
            blink_time: 0.0,
        }
    }

    /// For an invite code. Its on-screen keyboard has only the keys that a code can need.
    pub fn for_code(entry: CodeEntry, text: &str, device: DeviceKind) -> Self {
        let symbols: String = code::symbols_of(text).collect();
        let plain = Self::new(TextField::InviteCode, &symbols, entry.length, device);
        Self { code: Some(entry), ..plain }
    }

    /// Inserts typed or pasted text. A backspace character erases, and other control characters are ignored. A whole
    /// invite code replaces what was there.
    pub fn handle_text(&mut self, typed: &str) {
        if let Some(whole) = self.code.as_ref().and_then(|entry| code::find(typed, entry.length)) {
            self.caret = whole.len();
            self.text = whole;
        } else {
            for character in typed.chars() {
                self.type_character(character);
            }
        }
        // A pad is then one press from joining.
        if self.code.is_some() && self.text.len() == self.max_chars {
            self.cell = self.cell_count() - 1;
        }
        self.blink_time = 0.0;
    }

    fn type_character(&mut self, character: char) {
        let is_code = self.code.is_some();
        let is_allowed = if is_code { character.is_ascii_alphanumeric() } else { !character.is_control() };
        if character == '\u{8}' && self.caret > 0 {
            self.caret -= 1;
            self.text.remove(self.caret);
        } else if is_allowed && self.text.len() < self.max_chars {
            self.text.insert(self.caret, if is_code { character.to_ascii_uppercase() } else { character });
            self.caret += 1;
        }
    }

    /// Whether the Paste key has been pressed since the last call. Pass the clipboard to [`Self::handle_text`].
    pub fn take_paste_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_paste)
    }

    /// Returns a result once editing ends. Keys that type characters come through [`Self::handle_text`].
    pub fn handle_input(&mut self, event: InputEvent, size: Size, settings: &Settings) -> Option<TextInputResult> {
        if event.kind == InputKind::Release(Control::CLICK) {
            self.cell = self.hovered_cell(size, settings)?;
            return self.press(self.key(self.cell));
        }
        match event.pressed() {
            Some(key @ Control::Key(_)) => self.handle_key(key),
            Some(Control::Mouse(_)) => None,
            _ => self.navigator.handle_input(event).and_then(|key| self.handle_menu_key(key)),
        }
    }

    pub fn handle_pointer(&mut self, pixel: [f32; 2], size: Size, settings: &Settings) {
        self.pointer = Some(pixel.into());
        self.cell = self.hovered_cell(size, settings).unwrap_or(self.cell);
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.blink_time += elapsed.as_secs_f64();
        if let Some(direction) = self.navigator.update(elapsed) {
            self.handle_menu_key(direction);
        }
    }

    /// Whether the text is a password.
    pub fn is_secret(&self) -> bool {
        self.field.is_secret()
    }

    /// Whether the on-screen keyboard is shown.
    pub(crate) fn has_keyboard(&self) -> bool {
        self.has_keyboard
    }

    fn hovered_cell(&self, size: Size, settings: &Settings) -> Option<usize> {
        let (screen, scale) = screen_layout(size, settings);
        let at = self.pointer.filter(|_| self.has_keyboard)? / scale;
        (0..self.cell_count()).find(|cell| self.cell_rect(screen, *cell).contains(at))
    }

    /// The editing keys of a real keyboard.
    fn handle_key(&mut self, key: Control) -> Option<TextInputResult> {
        match key.name().unwrap_or_default() {
            // It confirms in a menu, but here it types.
            "Space" => {}
            _ if MenuKey::from_control(key) == Some(MenuKey::Confirm) => return self.press(VirtualKey::Done),
            _ if MenuKey::from_control(key) == Some(MenuKey::Menu) => return self.press(VirtualKey::Cancel),
            "Left" => self.caret = self.caret.saturating_sub(1),
            "Right" => self.caret = (self.caret + 1).min(self.text.len()),
            "Home" => self.caret = 0,
            "End" => self.caret = self.text.len(),
            "Delete" if self.caret < self.text.len() => drop(self.text.remove(self.caret)),
            _ => {}
        }
        self.blink_time = 0.0;
        None
    }

    /// Works the on-screen keyboard with a pad.
    fn handle_menu_key(&mut self, key: MenuKey) -> Option<TextInputResult> {
        let (row_start, column) = (self.cell - self.cell % COLUMNS, self.cell % COLUMNS);
        let cells = self.cell_count();
        let stride = if row_start + COLUMNS == cells { 2 } else { 1 };
        match key {
            MenuKey::Up => self.cell = (self.cell + cells - COLUMNS) % cells,
            MenuKey::Down => self.cell = (self.cell + COLUMNS) % cells,
            MenuKey::Left => self.cell = row_start + (column + COLUMNS - stride) % COLUMNS,
            MenuKey::Right => self.cell = row_start + (column + stride) % COLUMNS,
            MenuKey::Confirm => return self.press(self.key(self.cell)),
            MenuKey::Clear => return self.press(VirtualKey::Erase),
            MenuKey::PreviousTab => return self.press(self.command_keys()[1]),
            MenuKey::NextTab => return self.press(self.command_keys()[2]),
            MenuKey::Menu => return self.press(VirtualKey::Done),
            MenuKey::Back => return self.press(VirtualKey::Cancel),
            MenuKey::Options | MenuKey::Fullscreen => {}
        }
        None
    }

    fn key(&self, cell: usize) -> VirtualKey {
        if cell >= self.cell_count() - COLUMNS {
            return self.command_keys()[cell % COLUMNS / 2];
        }
        // A code's dashes appear by themselves, but somebody who is told "dash" looks for one.
        VirtualKey::Character(self.characters().chars().nth(cell).unwrap_or('-'))
    }

    fn characters(&self) -> &'static str {
        self.code.as_ref().map_or(CHARACTERS[usize::from(self.is_shifted)], |entry| entry.symbols)
    }

    fn command_keys(&self) -> [VirtualKey; 5] {
        if self.code.is_some() { CODE_COMMAND_KEYS } else { COMMAND_KEYS }
    }

    /// Of the on-screen keyboard, with its row of command keys.
    fn cell_count(&self) -> usize {
        (self.characters().len().div_ceil(COLUMNS) + 1) * COLUMNS
    }

    fn press(&mut self, key: VirtualKey) -> Option<TextInputResult> {
        match key {
            VirtualKey::Character(character) => self.handle_text(&character.to_string()),
            VirtualKey::Erase => self.handle_text("\u{8}"),
            VirtualKey::Clear => (self.text, self.caret) = (Vec::new(), 0),
            VirtualKey::Paste => self.wants_paste = true,
            VirtualKey::Shift => self.is_shifted ^= true,
            VirtualKey::Done => return Some(TextInputResult::Submitted(self.field, self.text.iter().collect())),
            VirtualKey::Cancel => return Some(TextInputResult::Cancelled),
        }
        None
    }
}
