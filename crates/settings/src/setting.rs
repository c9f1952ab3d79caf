//! [`Setting`]: a descriptor that lets menus and the file edit one field of [`Settings`] without knowing its type.

use systemflare_datafile::unknown_name;
use systemflare_store::ConfigValue;

use crate::Settings;

/// The menu page or tab that lists a setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SettingGroup {
    /// The mouse, and the hold-or-toggle choices.
    Controls,
    Pad,
    Video,
    /// The crosshair, and what else is drawn over a match.
    Hud,
    Sound,
    Comfort,
    /// The match setup.
    Match,
    /// The server browser.
    Joining,
    Hosting,
    Tuning,
    Replays,
}

/// A setting's type and range. Every value is handled as an `f64`: a bool is 0 or 1, and an enum is its index.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SettingKind {
    /// Any number from `min` to `max`. The slider moves by `step`.
    Slider {
        min: f64,
        max: f64,
        step: f64,
    },
    /// Any number from the first to the last. The menu steps through these.
    Presets(&'static [f64]),
    /// The labels of `false` and `true`.
    Bool([&'static str; 2]),
    Enum(&'static [EnumVariant]),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct EnumVariant {
    /// As the file stores it.
    pub name: &'static str,
    pub label: &'static str,
    /// Replaces the setting's help line, unless it is empty.
    pub help: &'static str,
}

/// One entry of [`SETTINGS`](crate::SETTINGS).
#[derive(Debug)]
pub struct Setting {
    pub group: SettingGroup,
    /// Its section and key in the file.
    pub path: [&'static str; 2],
    pub label: &'static str,
    /// One line, shown in the menu and written to the file as a comment.
    pub help: &'static str,
    pub kind: SettingKind,
    /// Formats a number for the menu. It may read other settings.
    pub(crate) format: fn(f64, &Settings) -> String,
    pub(crate) get: fn(&Settings) -> f64,
    pub(crate) set: fn(&mut Settings, f64),
}

impl Setting {
    /// The help line for the current value.
    pub fn help_for(&self, settings: &Settings) -> &'static str {
        let SettingKind::Enum(variants) = self.kind else { return self.help };
        let help = variants[(self.get)(settings) as usize].help;
        if help.is_empty() { self.help } else { help }
    }

    pub fn display_value(&self, settings: &Settings) -> String {
        let value = (self.get)(settings);
        match self.kind {
            SettingKind::Bool(labels) => labels[value as usize].to_owned(),
            SettingKind::Enum(variants) => variants[value as usize].label.to_owned(),
            SettingKind::Slider { .. } | SettingKind::Presets(_) => (self.format)(value, settings),
        }
    }

    /// Moves one step up or down. Bools and enums wrap; numbers stop at their limits.
    pub fn step(&self, settings: &mut Settings, up: bool) {
        let (value, sign) = ((self.get)(settings), if up { 1.0 } else { -1.0 });
        let next = match self.kind {
            SettingKind::Slider { step, .. } => self.snap(value + sign * step),
            SettingKind::Presets(presets) if up => {
                presets.iter().copied().find(|preset| *preset > value).unwrap_or(value)
            }
            SettingKind::Presets(presets) => presets.iter().copied().rfind(|preset| *preset < value).unwrap_or(value),
            SettingKind::Bool(_) => 1.0 - value,
            SettingKind::Enum(variants) => (value + sign).rem_euclid(variants.len() as f64),
        };
        (self.set)(settings, next);
    }

    /// The slider position of the current value, from 0 to 1.
    pub fn fraction(&self, settings: &Settings) -> f64 {
        let [min, max] = self.range();
        (((self.get)(settings) - min) / (max - min)).clamp(0.0, 1.0).powf(1.0 / self.slider_exponent())
    }

    /// Sets the value from a slider position.
    pub fn set_fraction(&self, settings: &mut Settings, fraction: f64) {
        let [min, max] = self.range();
        (self.set)(settings, self.snap(min + (max - min) * fraction.clamp(0.0, 1.0).powf(self.slider_exponent())));
    }

    /// Restores the default.
    pub fn reset(&self, settings: &mut Settings) {
        (self.set)(settings, (self.get)(&Settings::default()));
    }

    /// The minimum and the maximum.
    fn range(&self) -> [f64; 2] {
        match self.kind {
            SettingKind::Slider { min, max, .. } => [min, max],
            SettingKind::Presets(presets) => [presets[0], presets[presets.len() - 1]],
            SettingKind::Bool(_) => [0.0, 1.0],
            SettingKind::Enum(variants) => [0.0, variants.len() as f64 - 1.0],
        }
    }

    /// A slider that spans several powers of ten gives most of its length to the small values.
    fn slider_exponent(&self) -> f64 {
        let [min, max] = self.range();
        if min > 0.0 && max / min > 100.0 { 3.0 } else { 1.0 }
    }

    fn snap(&self, value: f64) -> f64 {
        let [min, max] = self.range();
        let step = if let SettingKind::Slider { step, .. } = self.kind { step } else { 1.0 };
        // The second rounding is so that a file says 0.15, and not 0.15000000000000002.
        (((value / step).round() * step * 1e6).round() / 1e6).clamp(min, max)
    }

    pub(crate) fn to_config(&self, settings: &Settings) -> ConfigValue {
        let value = (self.get)(settings);
        match self.kind {
            SettingKind::Slider { .. } | SettingKind::Presets(_) => ConfigValue::Number(value),
            SettingKind::Bool(_) => ConfigValue::Bool(value == 1.0),
            SettingKind::Enum(variants) => ConfigValue::Text(variants[value as usize].name.to_owned()),
        }
    }

    /// Parses a value from the file. The error says what was expected.
    pub(crate) fn parse_config(&self, stored: Option<ConfigValue>) -> Result<f64, String> {
        let [min, max] = self.range();
        let word = if let Some(ConfigValue::Text(text)) = &stored { text.trim().to_lowercase() } else { String::new() };
        match (self.kind, stored) {
            (SettingKind::Bool(_), Some(ConfigValue::Bool(flag))) => Ok(flag.into()),
            (SettingKind::Bool(_), Some(ConfigValue::Number(bit))) if bit == 0.0 || bit == 1.0 => Ok(bit),
            (SettingKind::Bool(_), _) => {
                word.parse::<bool>().map(f64::from).map_err(|_| "expected true or false".into())
            }
            (SettingKind::Enum(variants), _) => {
                let names = || variants.iter().map(|variant| variant.name);
                let index = names().position(|name| name == word);
                index.map(|index| index as f64).ok_or_else(|| unknown_name("name", &word, names()))
            }
            (_, stored) => {
                let number =
                    if let Some(ConfigValue::Number(number)) = stored { Some(number) } else { word.parse().ok() };
                let number = number.filter(|number| (min..=max).contains(number));
                number.ok_or_else(|| format!("expected a number from {min} to {max}"))
            }
        }
    }
}
