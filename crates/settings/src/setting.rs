//! One value that a player can set, as a menu and a file both see it.

use systemflare_datafile::unknown_name;
use systemflare_store::ConfigValue;

use crate::Settings;

/// Where in the menus a setting is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SettingGroup {
    /// Keyboard and mouse, and what they share with the pad.
    Controls,
    /// The pad.
    Pad,
    /// The window and the picture.
    Video,
    /// The mix.
    Sound,
    /// The view's effects and colours.
    Comfort,
    /// The next match.
    Match,
    /// The list of servers.
    Joining,
    /// The player's own server.
    Hosting,
    /// The tuning panel.
    Tuning,
    /// The list of replays.
    Replays,
}

/// The values that a setting can have. Each is a number: a switch is 0 or 1, and a name is its place in the list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SettingKind {
    /// Anything from `least` to `most`, on a slider that moves by `step`.
    Slider {
        /// The left end.
        min: f64,
        /// The right end.
        max: f64,
        /// One press.
        step: f64,
    },
    /// Anything from the first to the last, of which a menu offers these.
    Presets(&'static [f64]),
    /// `false` or `true`, which a menu shows as these words.
    Bool([&'static str; 2]),
    /// One of these, each as a file and a menu calls it.
    Enum(&'static [(&'static str, &'static str)]),
}

/// One value that a player can set.
#[derive(Debug)]
pub struct Setting {
    /// Where in the menus it is.
    pub group: SettingGroup,
    /// Its section and its key in the file.
    pub path: [&'static str; 2],
    /// What the menu calls it.
    pub label: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// One line for each of its names, if they need one each.
    pub(crate) value_help: &'static [&'static str],
    /// The values that it can have.
    pub kind: SettingKind,
    pub(crate) format: fn(f64, &Settings) -> String,
    pub(crate) get: fn(&Settings) -> f64,
    pub(crate) set: fn(&mut Settings, f64),
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Setting {
    pub(crate) const fn with_value_help(self, value_help: &'static [&'static str]) -> Self {
        Self { value_help, ..self }
    }

    /// One line on what it does at its present value.
    pub fn help_for(&self, settings: &Settings) -> &'static str {
        self.value_help.get((self.get)(settings) as usize).copied().unwrap_or(self.help)
    }

    /// Its value in words.
    pub fn display_value(&self, settings: &Settings) -> String {
        let value = (self.get)(settings);
        match self.kind {
            SettingKind::Bool(words) => words[value as usize].to_owned(),
            SettingKind::Enum(names) => names[value as usize].1.to_owned(),
            SettingKind::Slider { .. } | SettingKind::Presets(_) => (self.format)(value, settings),
        }
    }

    /// Moves it one step up or down. Names and switches go round; numbers stop at their ends.
    pub fn step(&self, settings: &mut Settings, up: bool) {
        let (value, sign) = ((self.get)(settings), if up { 1.0 } else { -1.0 });
        let next = match self.kind {
            SettingKind::Slider { step, .. } => self.snap(value + sign * step),
            SettingKind::Presets(stops) if up => stops.iter().copied().find(|stop| *stop > value).unwrap_or(value),
            SettingKind::Presets(stops) => stops.iter().copied().rfind(|stop| *stop < value).unwrap_or(value),
            SettingKind::Bool(_) => 1.0 - value,
            SettingKind::Enum(names) => (value + sign).rem_euclid(names.len() as f64),
        };
        (self.set)(settings, next);
    }

    /// How far it is from its least value to its most, from 0 to 1, as a slider shows it.
    pub fn fraction(&self, settings: &Settings) -> f64 {
        let [least, most] = self.range();
        (((self.get)(settings) - least) / (most - least)).clamp(0.0, 1.0).powf(1.0 / self.slider_exponent())
    }

    /// Puts a slider there.
    pub fn set_fraction(&self, settings: &mut Settings, fraction: f64) {
        let [least, most] = self.range();
        (self.set)(settings, self.snap(least + (most - least) * fraction.clamp(0.0, 1.0).powf(self.slider_exponent())));
    }

    /// Puts it back to its default.
    pub fn reset(&self, settings: &mut Settings) {
        (self.set)(settings, (self.get)(&Settings::default()));
    }

    /// The least and the most that it can be.
    fn range(&self) -> [f64; 2] {
        match self.kind {
            SettingKind::Slider { min: least, max: most, .. } => [least, most],
            SettingKind::Presets(stops) => [stops[0], stops[stops.len() - 1]],
            SettingKind::Bool(_) => [0.0, 1.0],
            SettingKind::Enum(names) => [0.0, names.len() as f64 - 1.0],
        }
    }

    /// A slider over several powers of ten gives most of its length to the small values.
    fn slider_exponent(&self) -> f64 {
        let [least, most] = self.range();
        if least > 0.0 && most / least > 100.0 { 3.0 } else { 1.0 }
    }

    fn snap(&self, value: f64) -> f64 {
        let ([least, most], step) =
            (self.range(), if let SettingKind::Slider { step, .. } = self.kind { step } else { 1.0 });
        // The second rounding is so that a file says 0.15, and not 0.15000000000000002.
        (((value / step).round() * step * 1e6).round() / 1e6).clamp(least, most)
    }

    pub(crate) fn to_config(&self, settings: &Settings) -> ConfigValue {
        let value = (self.get)(settings);
        match self.kind {
            SettingKind::Slider { .. } | SettingKind::Presets(_) => ConfigValue::Number(value),
            SettingKind::Bool(_) => ConfigValue::Bool(value == 1.0),
            SettingKind::Enum(names) => ConfigValue::Text(names[value as usize].0.to_owned()),
        }
    }

    /// The value that a file means, or what it should have said.
    pub(crate) fn parse_config(&self, stored: Option<ConfigValue>) -> Result<f64, String> {
        let [least, most] = self.range();
        let word = if let Some(ConfigValue::Text(text)) = &stored { text.trim().to_lowercase() } else { String::new() };
        match (self.kind, stored) {
            (SettingKind::Bool(_), Some(ConfigValue::Bool(flag))) => Ok(flag.into()),
            (SettingKind::Bool(_), Some(ConfigValue::Number(bit))) if bit == 0.0 || bit == 1.0 => Ok(bit),
            (SettingKind::Bool(_), _) => {
                word.parse::<bool>().map(f64::from).map_err(|_| "expected true or false".into())
            }
            (SettingKind::Enum(names), _) => {
                (names.iter().position(|(name, _)| *name == word).map(|place| place as f64))
                    .ok_or_else(|| unknown_name("name", &word, names.iter().map(|(name, _)| *name)))
            }
            (_, stored) => {
                let number =
                    if let Some(ConfigValue::Number(number)) = stored { Some(number) } else { word.parse().ok() };
                let number = number.filter(|number| (least..=most).contains(number));
                number.ok_or_else(|| format!("expected a number from {least} to {most}"))
            }
        }
    }
}
