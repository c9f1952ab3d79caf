//! An entity, and its keys read as numbers, points, angles and colours.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use systemflare_core::{Aim, Vec3};
use systemflare_datafile::unknown_name;
use systemflare_datafile::value::MAX_MAGNITUDE;

use crate::brush::{Brush, MAX_REACH, Space};
use crate::classes::{ENTITIES, EntityClass, EntityKey, KeyKind, Role};
use crate::writer::{Color, Number, Quoted, Toml};
use crate::{LineError, quake};

pub(crate) struct KeyValue {
    pub(crate) text: String,
    pub(crate) line: usize,
}

pub(crate) struct Entity {
    pub(crate) line: usize,
    /// In lower case.
    pub(crate) class_name: String,
    pub(crate) role: Role,
    pub(crate) brushes: Vec<Brush>,
    /// How many curved patches it had.
    pub(crate) patches: usize,
    /// `None` unless the class is one of ours.
    class: Option<&'static EntityClass>,
    keys: BTreeMap<String, KeyValue>,
    /// Kept, since any number of entities may refer to one with a costly brush.
    position: OnceCell<Result<Vec3, LineError>>,
}

/// A direction in degrees, as the game measures them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facing {
    pub(crate) yaw: f64,
    pub(crate) pitch: f64,
}

impl Facing {
    /// From a map's angles: anticlockwise from +X, and downward.
    fn from_map(angle: f64, pitch: f64) -> Self {
        let wrapped = |degrees: f64| 180.0 - (180.0 - degrees).rem_euclid(360.0);
        let pitch = wrapped(-pitch);
        if pitch.abs() > 90.0 {
            return Self { yaw: wrapped(angle + 90.0), pitch: wrapped(180.0 - pitch) };
        }
        Self { yaw: wrapped(angle - 90.0), pitch }
    }

    /// The unit vectors to its right, above it and ahead of it.
    pub(crate) fn axes(self) -> [Vec3; 3] {
        let (level, (sin, cos)) = (Aim::new(self.yaw, 0.0), libm::sincos(self.pitch.to_radians()));
        [level.right(), Vec3::y() * cos - level.forward() * sin, level.forward() * cos + Vec3::y() * sin]
    }

    pub(crate) fn forward(self) -> Vec3 {
        self.axes()[2]
    }
}

impl Entity {
    pub(crate) fn new(line: usize, keys: BTreeMap<String, KeyValue>, brushes: Vec<Brush>, patches: usize) -> Self {
        let class_name = keys.get("classname").map(|name| name.text.to_lowercase()).unwrap_or_default();
        let class = ENTITIES.iter().find(|class| class.name == class_name);
        let role = class.map_or_else(|| quake::role_of(&class_name, !brushes.is_empty()), |class| class.role);
        Self { line, class_name, role, brushes, patches, class, keys, position: OnceCell::new() }
    }

    /// One of our classes, with every key at its default.
    pub(crate) fn with_defaults(class_name: &str, line: usize) -> Self {
        let name = KeyValue { text: class_name.to_owned(), line };
        Self::new(line, BTreeMap::from([("classname".to_owned(), name)]), Vec::new(), 0)
    }

    /// Whether the map gives `key` a value.
    pub(crate) fn has(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    /// The value of `key`, or else its class's default.
    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        let default = || self.definition(key).map(|key| key.default).filter(|default| !default.is_empty());
        self.keys.get(key).map(|value| value.text.as_str()).or_else(default)
    }

    pub(crate) fn line_of(&self, key: &str) -> usize {
        self.keys.get(key).map_or(self.line, |value| value.line)
    }

    pub(crate) fn number(&self, key: &str) -> Result<Option<f64>, LineError> {
        Ok(self.numbers::<1>(key)?.map(|[number]| number))
    }

    /// As Quake reads its own keys: whatever is not a number counts as absent.
    pub(crate) fn number_or(&self, key: &str, default: f64) -> f64 {
        self.number(key).ok().flatten().filter(|number| *number != 0.0).unwrap_or(default)
    }

    pub(crate) fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f64; N]>, LineError> {
        let Some(text) = self.text(key) else { return Ok(None) };
        // An origin is in map units, of which there are more.
        let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.abs() <= 1e3 * MAX_MAGNITUDE);
        let numbers: Option<Vec<f64>> = text.split_whitespace().take(N + 1).map(number).collect();
        let wanted = || if N == 1 { "a number".to_owned() } else { format!("{N} numbers with spaces between") };
        numbers.and_then(|numbers| numbers.try_into().ok()).map(Some).ok_or_else(|| self.expected(key, &wanted()))
    }

    pub(crate) fn flag(&self, key: &str) -> Result<bool, LineError> {
        match self.text(key).map(str::to_lowercase).as_deref() {
            None | Some("0" | "false") => Ok(false),
            Some("1" | "true") => Ok(true),
            Some(_) => Err(self.expected(key, "0 or 1")),
        }
    }

    /// Whether one of Quake's `spawnflags` is set.
    pub(crate) fn has_spawn_flag(&self, flag: u32) -> bool {
        self.number_or("spawnflags", 0.0) as u32 & flag != 0
    }

    /// One of the key's choices, in lower case.
    pub(crate) fn choice(&self, key: &str) -> Result<Option<&'static str>, LineError> {
        let (Some(text), Some(KeyKind::Choice(choices))) = (self.text(key), self.definition(key).map(|key| key.kind))
        else {
            return Ok(None);
        };
        let name = text.to_lowercase();
        let unknown = || LineError::new(self.line_of(key), unknown_name(&format!("`{key}`"), &name, choices.to_vec()));
        choices.iter().copied().find(|choice| *choice == name).map(Some).ok_or_else(unknown)
    }

    /// As `0xRRGGBB`. An editor's colour picker writes three numbers, to 255 or to 1.
    pub(crate) fn color(&self, key: &str) -> Result<Option<u32>, LineError> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let digits = text.trim_start_matches('#');
        if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Ok(u32::from_str_radix(digits, 16).ok());
        }
        let is_in_range = |channels: &[f64; 3]| channels.iter().all(|channel| (0.0..=255.0).contains(channel));
        let channels = self.numbers::<3>(key).ok().flatten().filter(is_in_range);
        let channels = channels.ok_or_else(|| self.expected(key, "a colour such as #40E8FF or 64 232 255"))?;
        let scale = if channels.iter().all(|channel| *channel <= 1.0) { 255.0 } else { 1.0 };
        Ok(Some(channels.iter().fold(0, |rgb, channel| rgb << 8 | (channel * scale).round() as u32)))
    }

    /// In AU.
    pub(crate) fn origin(&self, space: Space) -> Result<Vec3, LineError> {
        let origin = space.point(self.numbers("origin")?.unwrap_or_default());
        if origin.amax() > MAX_REACH {
            return Err(self.expected("origin", &format!("within {MAX_REACH} AU of the map's own")));
        }
        Ok(origin)
    }

    /// The middle of its first brush, or else its origin. A map has one `space`.
    pub(crate) fn position(&self, space: Space) -> Result<Vec3, LineError> {
        let find = || match self.brushes.first() {
            Some(brush) => Ok(brush.solid(space, Vec3::zeros())?.shape.center()),
            None => self.origin(space),
        };
        self.position.get_or_init(find).clone()
    }

    /// From `angles`, `mangle` or `angle`, whichever it has.
    pub(crate) fn facing(&self) -> Result<Facing, LineError> {
        for key in ["angles", "mangle"].into_iter().filter(|key| self.has(key)) {
            if let Some([pitch, angle, _]) = self.numbers(key)? {
                return Ok(Facing::from_map(angle, pitch));
            }
        }
        Ok(match self.number("angle")?.unwrap_or_default() {
            -1.0 => Facing { yaw: 0.0, pitch: 90.0 },
            -2.0 => Facing { yaw: 0.0, pitch: -90.0 },
            angle => Facing::from_map(angle, 0.0),
        })
    }

    /// Writes each of `keys` that has a value under the same name, as the kind of value that its class says.
    pub(crate) fn copy_keys(&self, keys: &[&str], toml: &mut Toml) -> Result<(), LineError> {
        for key in keys.iter().filter_map(|key| self.definition(key)) {
            let value = match key.kind {
                KeyKind::Integer | KeyKind::Number | KeyKind::Angle => {
                    self.number(key.name)?.map(|number| Number(number).to_string())
                }
                KeyKind::Color => self.color(key.name)?.map(|color| Color(color).to_string()),
                KeyKind::Flag => self.flag(key.name)?.then(|| "true".to_owned()),
                KeyKind::Choice(_) => self.choice(key.name)?.map(|choice| Quoted(choice).to_string()),
                KeyKind::Text | KeyKind::Name | KeyKind::Reference => {
                    self.text(key.name).map(|text| Quoted(text).to_string())
                }
            };
            if let Some(value) = value {
                toml.at(self.line_of(key.name)).key(key.name, value).at(self.line);
            }
        }
        Ok(())
    }

    /// The error for a `key` whose value is not `wanted`.
    pub(crate) fn expected(&self, key: &str, wanted: &str) -> LineError {
        let found = self.text(key).unwrap_or_default();
        LineError::new(self.line_of(key), format!("`{key}` must be {wanted}, not \"{found:.40}\""))
    }

    fn definition(&self, key: &str) -> Option<&'static EntityKey> {
        self.class?.keys.iter().find(|definition| definition.name == key)
    }
}
