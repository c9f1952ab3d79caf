//! Button prompts: the label of each control on the player's keyboard layout or brand of pad.

use std::collections::BTreeMap;

use gilrs::Button;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::Control;

/// Decides the labels of a pad's buttons.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PadBrand {
    /// Also used for any unknown pad.
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// The labels of controls, by the keyboard layout as far as it is known and by the pad's brand.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ControlLabels {
    /// The keys whose label differs from a US keyboard's.
    layout_overrides: BTreeMap<KeyCode, char>,
    /// The brand of the player's pad.
    pub pad: PadBrand,
}

impl ControlLabels {
    /// Records that the layout maps `key` to `character`.
    pub fn learn(&mut self, key: KeyCode, character: char) {
        let Some(name) = Control::Key(key).name() else { return };
        // The top row is known by its digits on every layout, even where they need Shift.
        if name.len() > 1 || name.starts_with(|first: char| first.is_ascii_digit()) {
            return;
        }
        // Keyboards for other scripts print the US letters too, and the font has only Latin ones, up to `ž`.
        let is_latin = character <= 'ž' && !character.is_control() && !character.is_whitespace();
        // The capitals of these two are "SS" and a Greek letter.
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

    /// A short label in capitals.
    pub fn label(&self, control: Control) -> String {
        let special = match control {
            Control::Key(key) if let Some(printed) = self.layout_overrides.get(&key) => return printed.to_string(),
            Control::Key(KeyCode::Escape) => Some("ESC"),
            Control::Mouse(MouseButton::Left) => Some("LMB"),
            Control::Mouse(MouseButton::Right) => Some("RMB"),
            Control::Pad(button) => brand_labels(button).map(|labels| labels[self.pad as usize]),
            Control::Key(_) | Control::Mouse(_) | Control::WheelUp | Control::WheelDown => None,
        };
        special.or(control.name()).unwrap_or("?").to_uppercase()
    }
}

/// Indexed by [`PadBrand`].
#[expect(clippy::wildcard_enum_match_arm, reason = "a foreign enum, whose other buttons go by their names")]
fn brand_labels(button: Button) -> Option<[&'static str; 3]> {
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
