//! Typing one line of text: on a keyboard, or on a grid of keys with a pad or the pointer.

mod paint;

use std::time::Duration;

use egui::Pos2;
use systemflare_input::{Control, DeviceKind, InputEvent, MenuKey, MenuNavigator};
use systemflare_scene::Size;
use systemflare_settings::Settings;

use crate::canvas;

const COLUMNS: usize = 10;
const CHARACTERS: [&str; 2] = ["1234567890qwertyuiopasdfghjkl:zxcvbnm.-_", "!?#%&*[]+/QWERTYUIOPASDFGHJKL'ZXCVBNM,=@"];
/// The last row. Each is two columns wide.
const COMMAND_KEYS: [VirtualKey; 5] =
    [VirtualKey::Cancel, VirtualKey::Shift, VirtualKey::Character(' '), VirtualKey::Erase, VirtualKey::Done];
const CELLS: usize = 5 * COLUMNS;

/// Something that a player types.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextField {
    /// What they are called online.
    Name,
    /// A server to join.
    Address,
    /// That server's password.
    Password,
    /// What their own server is called.
    ServerName,
    /// Their own server's password.
    ServerPassword,
    /// A line of chat.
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

    /// As it may appear on a screen that others can see.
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

/// How typing ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TextInputResult {
    /// With this text.
    Submitted(TextField, String),
    /// With nothing changed.
    Cancelled,
}

/// A line that is being typed. While there is one, it takes all input.
#[derive(Debug, Clone)]
pub struct TextInput {
    field: TextField,
    text: Vec<char>,
    max_chars: usize,
    caret: usize,
    /// The selected cell of the grid.
    cell: usize,
    is_shifted: bool,
    /// Chat from a keyboard is one line at the edge of the screen, so that the fight stays in sight.
    has_grid: bool,
    navigator: MenuNavigator,
    pointer: Option<Pos2>,
    blink_time: f64,
}

impl TextInput {
    /// Starts from `text`, and allows `most` characters. `device` is the one that asked.
    pub fn new(field: TextField, text: &str, max_chars: usize, device: DeviceKind) -> Self {
        let (text, has_grid) =
            (text.chars().take(max_chars).collect::<Vec<_>>(), field != TextField::Chat || device == DeviceKind::Pad);
        let (is_shifted, navigator, pointer, age) = Default::default();
        Self {
            field,
            caret: text.len(),
            text,
            max_chars,
            cell: COLUMNS,
            is_shifted,
            has_grid,
            navigator,
            pointer,
            blink_time: age,
        }
    }

    /// Takes what was typed or pasted. A backspace character erases, and other controls are left out.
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

    /// Takes something that the player did. Keys that type come through [`Self::write`].
    pub fn handle_input(&mut self, input: InputEvent, size: Size, settings: &Settings) -> Option<TextInputResult> {
        match input {
            InputEvent::Press(control @ Control::Key(_)) => self.handle_key(control),
            InputEvent::Release(Control::CLICK) => {
                self.cell = self.hovered_cell(size, settings)?;
                self.press(self.key(self.cell))
            }
            InputEvent::Press(Control::Mouse(_)) => None,
            _ => match self.navigator.handle_input(input)? {
                MenuKey::Confirm => self.press(self.key(self.cell)),
                MenuKey::Clear => self.press(VirtualKey::Erase),
                MenuKey::PreviousTab => self.press(VirtualKey::Shift),
                MenuKey::NextTab => self.press(VirtualKey::Character(' ')),
                MenuKey::Menu => self.press(VirtualKey::Done),
                MenuKey::Back => self.press(VirtualKey::Cancel),
                way => {
                    self.move_selection(way);
                    None
                }
            },
        }
    }

    /// Takes the pointer's place, in pixels.
    pub fn handle_pointer(&mut self, pixel: [f32; 2], size: Size, settings: &Settings) {
        self.pointer = Some(pixel.into());
        self.cell = self.hovered_cell(size, settings).unwrap_or(self.cell);
    }

    /// Lets time pass.
    pub fn update(&mut self, elapsed: Duration) {
        self.blink_time += elapsed.as_secs_f64();
        self.navigator.update(elapsed).into_iter().for_each(|way| self.move_selection(way));
    }

    /// Whether the line is a password.
    pub fn is_secret(&self) -> bool {
        self.field.is_secret()
    }

    /// Whether it has keys that the pointer can press.
    pub(crate) fn has_grid(&self) -> bool {
        self.has_grid
    }

    fn hovered_cell(&self, size: Size, settings: &Settings) -> Option<usize> {
        let (screen, scale) = canvas::screen_layout(size, settings);
        let at = self.pointer.filter(|_| self.has_grid)? / scale;
        (0..CELLS).find(|cell| paint::cell_rect(screen, *cell).contains(at))
    }

    fn handle_key(&mut self, key: Control) -> Option<TextInputResult> {
        match key.name().unwrap_or_default() {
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

    fn move_selection(&mut self, way: MenuKey) {
        let (row, column) = (self.cell - self.cell % COLUMNS, self.cell % COLUMNS);
        let stride = if row + COLUMNS == CELLS { 2 } else { 1 };
        self.cell = match way {
            MenuKey::Up => (self.cell + CELLS - COLUMNS) % CELLS,
            MenuKey::Down => (self.cell + COLUMNS) % CELLS,
            MenuKey::Left => row + (column + COLUMNS - stride) % COLUMNS,
            MenuKey::Right => row + (column + stride) % COLUMNS,
            _ => self.cell,
        };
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
