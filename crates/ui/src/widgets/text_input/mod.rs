//! A single-line text input, with an on-screen keyboard for a pad or the pointer.

mod draw;

use std::time::Duration;

pub(crate) use draw::chat_input_rect;
use egui::Pos2;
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
const CELLS: usize = 5 * COLUMNS;

/// What a text input is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextField {
    /// The player's online name.
    Name,
    /// A server to join.
    Address,
    /// The password of the server being joined.
    Password,
    /// The name of the player's own server.
    ServerName,
    /// The password of the player's own server.
    ServerPassword,
    Chat,
}

impl TextField {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Name => "Your name",
            Self::Address => "Server address",
            Self::Password | Self::ServerPassword => "Password",
            Self::ServerName => "Server name",
            Self::Chat => "Say",
        }
    }

    pub(crate) fn help(self) -> &'static str {
        match self {
            Self::Name => "What the others see. Come back under the same name, and you keep your score.",
            Self::Address => "A name or a number, and a port if it is not the usual one: 192.168.1.20:27650",
            Self::Password => "Ask whoever is hosting.",
            Self::ServerName => "How it is listed on your network.",
            Self::ServerPassword => "With none, anybody who can reach you may join.",
            Self::Chat => "Everybody on the server will see it.",
        }
    }

    fn is_secret(self) -> bool {
        matches!(self, Self::Password | Self::ServerPassword)
    }

    /// `text`, masked if it is a password.
    pub(crate) fn display_text(self, text: &str) -> String {
        if self.is_secret() { "•".repeat(text.chars().count()) } else { text.into() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum VirtualKey {
    Character(char),
    Shift,
    Erase,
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
    max_chars: usize,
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
            max_chars,
            cell: COLUMNS,
            is_shifted: false,
            has_keyboard: field != TextField::Chat || device == DeviceKind::Pad,
            navigator: MenuNavigator::default(),
            pointer: None,
            blink_time: 0.0,
        }
    }

    /// Inserts typed or pasted text. A backspace character erases, and other control characters are ignored.
    pub fn handle_text(&mut self, typed: &str) {
        for character in typed.chars() {
            if character == '\u{8}' && self.caret > 0 {
                self.caret -= 1;
                self.text.remove(self.caret);
            } else if !character.is_control() && self.text.len() < self.max_chars {
                self.text.insert(self.caret, character);
                self.caret += 1;
            }
        }
        self.blink_time = 0.0;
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
        (0..CELLS).find(|cell| draw::cell_rect(screen, *cell).contains(at))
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
        let stride = if row_start + COLUMNS == CELLS { 2 } else { 1 };
        match key {
            MenuKey::Up => self.cell = (self.cell + CELLS - COLUMNS) % CELLS,
            MenuKey::Down => self.cell = (self.cell + COLUMNS) % CELLS,
            MenuKey::Left => self.cell = row_start + (column + COLUMNS - stride) % COLUMNS,
            MenuKey::Right => self.cell = row_start + (column + stride) % COLUMNS,
            MenuKey::Confirm => return self.press(self.key(self.cell)),
            MenuKey::Clear => return self.press(VirtualKey::Erase),
            MenuKey::PreviousTab => return self.press(VirtualKey::Shift),
            MenuKey::NextTab => return self.press(VirtualKey::Character(' ')),
            MenuKey::Menu => return self.press(VirtualKey::Done),
            MenuKey::Back => return self.press(VirtualKey::Cancel),
            MenuKey::Fullscreen => {}
        }
        None
    }

    fn key(&self, cell: usize) -> VirtualKey {
        let character = CHARACTERS[usize::from(self.is_shifted)].chars().nth(cell);
        character.map_or(COMMAND_KEYS[cell % COLUMNS / 2], VirtualKey::Character)
    }

    fn press(&mut self, key: VirtualKey) -> Option<TextInputResult> {
        match key {
            VirtualKey::Character(character) => self.handle_text(&character.to_string()),
            VirtualKey::Erase => self.handle_text("\u{8}"),
            VirtualKey::Shift => self.is_shifted ^= true,
            VirtualKey::Done => return Some(TextInputResult::Submitted(self.field, self.text.iter().collect())),
            VirtualKey::Cancel => return Some(TextInputResult::Cancelled),
        }
        None
    }
}
