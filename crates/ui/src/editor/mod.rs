//! Typing one line of text: on a keyboard, or on a grid of keys with a pad or the pointer.

mod paint;

use std::time::Duration;

use egui::Pos2;
use systemflare_input::{Control, Device, Input, MenuKey, Navigator};
use systemflare_scene::Size;
use systemflare_settings::Settings;

use crate::canvas;

const COLUMNS: usize = 10;
const CHARACTERS: [&str; 2] = ["1234567890qwertyuiopasdfghjkl:zxcvbnm.-_", "!?#%&*[]+/QWERTYUIOPASDFGHJKL'ZXCVBNM,=@"];
/// The last row. Each is two columns wide.
const COMMANDS: [Key; 5] = [Key::Cancel, Key::Shift, Key::Character(' '), Key::Erase, Key::Done];
const CELLS: usize = 5 * COLUMNS;

/// Something that a player types.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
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

impl Field {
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
    pub(crate) fn shown(self, text: &str) -> String {
        if self.is_secret() { "•".repeat(text.chars().count()) } else { text.into() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Key {
    Character(char),
    Shift,
    Erase,
    Done,
    Cancel,
}

/// How typing ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Typed {
    /// With this text.
    Done(Field, String),
    /// With nothing changed.
    Cancelled,
}

/// A line that is being typed. While there is one, it takes all input.
#[derive(Debug, Clone)]
pub struct Editor {
    field: Field,
    text: Vec<char>,
    most: usize,
    caret: usize,
    /// The selected cell of the grid.
    cell: usize,
    is_shifted: bool,
    /// Chat from a keyboard is one line at the edge of the screen, so that the fight stays in sight.
    has_grid: bool,
    navigator: Navigator,
    pointer: Option<Pos2>,
    age: f64,
}

impl Editor {
    /// Starts from `text`, and allows `most` characters. `device` is the one that asked.
    pub fn new(field: Field, text: &str, most: usize, device: Device) -> Self {
        let (text, has_grid) =
            (text.chars().take(most).collect::<Vec<_>>(), field != Field::Chat || device == Device::Pad);
        let (is_shifted, navigator, pointer, age) = Default::default();
        Self { field, caret: text.len(), text, most, cell: COLUMNS, is_shifted, has_grid, navigator, pointer, age }
    }

    /// Takes what was typed or pasted. A backspace character erases, and other controls are left out.
    pub fn write(&mut self, typed: &str) {
        for character in typed.chars() {
            if character == '\u{8}' && self.caret > 0 {
                self.caret -= 1;
                self.text.remove(self.caret);
            } else if !character.is_control() && self.text.len() < self.most {
                self.text.insert(self.caret, character);
                self.caret += 1;
            }
        }
        self.age = 0.0;
    }

    /// Takes something that the player did. Keys that type come through [`Self::write`].
    pub fn take(&mut self, input: Input, size: Size, settings: &Settings) -> Option<Typed> {
        match input {
            Input::Press(control @ Control::Key(_)) => self.edit(control),
            Input::Release(Control::CLICK) => {
                self.cell = self.pointed(size, settings)?;
                self.press(self.key(self.cell))
            }
            Input::Press(Control::Mouse(_)) => None,
            _ => match self.navigator.take(input)? {
                MenuKey::Confirm => self.press(self.key(self.cell)),
                MenuKey::Clear => self.press(Key::Erase),
                MenuKey::PreviousTab => self.press(Key::Shift),
                MenuKey::NextTab => self.press(Key::Character(' ')),
                MenuKey::Menu => self.press(Key::Done),
                MenuKey::Back => self.press(Key::Cancel),
                way => {
                    self.go(way);
                    None
                }
            },
        }
    }

    /// Takes the pointer's place, in pixels.
    pub fn point_at(&mut self, pixel: [f32; 2], size: Size, settings: &Settings) {
        self.pointer = Some(pixel.into());
        self.cell = self.pointed(size, settings).unwrap_or(self.cell);
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        self.age += elapsed.as_secs_f64();
        self.navigator.advance(elapsed).into_iter().for_each(|way| self.go(way));
    }

    /// Whether the line is a password.
    pub fn is_secret(&self) -> bool {
        self.field.is_secret()
    }

    /// Whether it has keys that the pointer can press.
    pub(crate) fn has_grid(&self) -> bool {
        self.has_grid
    }

    fn pointed(&self, size: Size, settings: &Settings) -> Option<usize> {
        let (screen, scale) = canvas::layout(size, settings);
        let at = self.pointer.filter(|_| self.has_grid)? / scale;
        (0..CELLS).find(|cell| paint::cell(screen, *cell).contains(at))
    }

    fn edit(&mut self, key: Control) -> Option<Typed> {
        match key.name().unwrap_or_default() {
            "Space" => {}
            _ if MenuKey::of(key) == Some(MenuKey::Confirm) => return self.press(Key::Done),
            _ if MenuKey::of(key) == Some(MenuKey::Menu) => return self.press(Key::Cancel),
            "Left" => self.caret = self.caret.saturating_sub(1),
            "Right" => self.caret = (self.caret + 1).min(self.text.len()),
            "Home" => self.caret = 0,
            "End" => self.caret = self.text.len(),
            "Delete" if self.caret < self.text.len() => drop(self.text.remove(self.caret)),
            _ => {}
        }
        self.age = 0.0;
        None
    }

    fn go(&mut self, way: MenuKey) {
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

    fn key(&self, cell: usize) -> Key {
        let character = CHARACTERS[usize::from(self.is_shifted)].chars().nth(cell);
        character.map_or(COMMANDS[cell % COLUMNS / 2], Key::Character)
    }

    fn press(&mut self, key: Key) -> Option<Typed> {
        match key {
            Key::Character(character) => self.write(&character.to_string()),
            Key::Erase => self.write("\u{8}"),
            Key::Shift => self.is_shifted ^= true,
            Key::Done => return Some(Typed::Done(self.field, self.text.iter().collect())),
            Key::Cancel => return Some(Typed::Cancelled),
        }
        None
    }
}
