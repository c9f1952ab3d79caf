//! What is printed on the player's own keys and buttons.

use std::collections::BTreeMap;

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::Control;

/// Whose markings a pad has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PadBrand {
    /// Microsoft's, which most others copy.
    #[default]
    Xbox,
    /// Sony's.
    PlayStation,
    /// Nintendo's.
    Nintendo,
}

/// Names controls for prompts, by the keyboard's layout as far as it is known, and by the pad's maker.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ControlLabels {
    /// The keys that differ from a US keyboard's.
    layout_overrides: BTreeMap<KeyCode, char>,
    /// The maker of the pad in use.
    pub pad: PadBrand,
}

impl ControlLabels {
    /// Notes that the layout gives `key` this character.
    pub fn learn(&mut self, key: KeyCode, character: char) {
        let Some(name) = Control::Key(key).name() else { return };
        // The top row is known by its digits on every layout, even where they need Shift.
        if name.len() > 1 || name.starts_with(|first: char| first.is_ascii_digit()) {
            return;
        }
        // Keyboards for other scripts print the US letters too, and the typeface has only those.
        let is_latin = character <= 'ž' && !character.is_control() && !character.is_whitespace();
        let capital = character.to_uppercase().next().filter(|_| !matches!(character, 'ß' | 'µ')).unwrap_or(character);
        if is_latin && !name.starts_with(capital) {
            self.layout_overrides.insert(key, capital);
        } else {
            self.layout_overrides.remove(&key);
        }
    }

    /// Every key that is known to differ from a US keyboard's.
    pub fn learned(&self) -> impl Iterator<Item = (KeyCode, char)> {
        self.layout_overrides.iter().map(|(key, character)| (*key, *character))
    }

    /// A short name for `control`, in capitals.
    pub fn label(&self, control: Control) -> String {
        let special = match control {
            Control::Key(key) if let Some(printed) = self.layout_overrides.get(&key) => return printed.to_string(),
            Control::Key(KeyCode::Escape) => Some("ESC"),
            Control::Mouse(MouseButton::Left) => Some("LMB"),
            Control::Mouse(MouseButton::Right) => Some("RMB"),
            Control::Pad(button) => markings(button).map(|each| each[self.pad as usize]),
            _ => None,
        };
        special.or(control.name()).unwrap_or("?").to_uppercase()
    }
}

/// In the order of [`PadMaker`].
fn markings(button: Button) -> Option<[&'static str; 3]> {
    Some(match button {
        Button::South => ["A", "Cross", "B"],
        Button::East => ["B", "Circle", "A"],
        Button::West => ["X", "Square", "Y"],
        Button::North => ["Y", "Triangle", "X"],
        Button::LeftTrigger => ["LB", "L1", "L"],
        Button::RightTrigger => ["RB", "R1", "R"],
        Button::LeftTrigger2 => ["LT", "L2", "ZL"],
        Button::RightTrigger2 => ["RT", "R2", "ZR"],
        Button::LeftThumb => ["LS", "L3", "LS"],
        Button::RightThumb => ["RS", "R3", "RS"],
        Button::Select => ["View", "Share", "Minus"],
        Button::Start => ["Menu", "Options", "Plus"],
        _ => return None,
    })
}
