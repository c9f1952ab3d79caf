//! An arena's appearance as its file describes it: colours, materials and the sky.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use systemflare_datafile::value::{Named, number_in};

/// Red, green and blue in sRGB, written `"#RRGGBB"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SrgbColor(pub [u8; 3]);

impl SrgbColor {
    const fn from_hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }
}

impl<'de> Deserialize<'de> for SrgbColor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Some(text.trim().trim_start_matches('#'))
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::from_hex)
            .ok_or_else(|| D::Error::custom(format!("expected a colour such as \"#40E8FF\", found {text:?}")))
    }
}

/// The procedural texture of a surface.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SurfacePattern {
    /// Panels about 4 AU wide.
    #[default]
    Panels,
    Plain,
    /// Panels, with chevrons on top that point along the block's -Z.
    Lane,
    /// Diagonal stripes in the trim colour.
    Hazard,
    /// A fine glossy grid.
    Cells,
    Bricks,
    /// Boards that lie across the block's -Z.
    Planks,
    Hex,
    Rock,
    Foliage,
    /// Glossy panes. They are opaque.
    Glass,
    /// Corrugations: upright on a wall, and along the block's -Z on top.
    Ribs,
    Checker,
    Plates,
    Sand,
    /// A wall of windows, some of them lit in the trim colour.
    Windows,
}

/// A block's `[material.NAME]` table.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub color: SrgbColor,
    /// The surface's emission, from 0 to 1.
    #[serde(default, deserialize_with = "unit_interval")]
    pub glow: f64,
    #[serde(default, deserialize_with = "pattern")]
    pub pattern: SurfacePattern,
    /// The colour of a line along the edges.
    #[serde(default)]
    pub trim: Option<SrgbColor>,
    /// The trim's emission, from 0 to 1.
    #[serde(default, deserialize_with = "unit_interval")]
    pub trim_glow: f64,
    /// Whether a hook that narrowly misses the block snaps to it.
    #[serde(default)]
    pub anchor: bool,
}

/// The `[sky]` table: a four-stop gradient from the zenith to the horizon, and the lighting.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    pub zenith: SrgbColor,
    pub upper: SrgbColor,
    pub lower: SrgbColor,
    pub horizon: SrgbColor,
    /// The colour of direct light.
    pub sun: SrgbColor,
    /// The colour of ambient light.
    pub shade: SrgbColor,
    /// The yaw that faces the sun, in degrees.
    #[serde(deserialize_with = "bearing")]
    pub sun_yaw: f64,
    /// The sun's elevation, in degrees.
    #[serde(deserialize_with = "elevation")]
    pub sun_pitch: f64,
    /// The share of the sunlight that reaches into shadow. `None` leaves it to how enclosed the spawns are.
    #[serde(deserialize_with = "some_unit_interval")]
    pub fill: Option<f64>,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            zenith: SrgbColor::from_hex(0x1C2A6E),
            upper: SrgbColor::from_hex(0x8A5FB4),
            lower: SrgbColor::from_hex(0xF08C78),
            horizon: SrgbColor::from_hex(0xFFC27A),
            sun: SrgbColor::from_hex(0xFFC890),
            shade: SrgbColor::from_hex(0x7484D8),
            sun_yaw: 104.0,
            sun_pitch: 23.0,
            fill: None,
        }
    }
}

pub(crate) type MaterialMap = BTreeMap<String, Material>;

/// The materials that every arena has. A file may redefine them.
pub(crate) fn standard_materials() -> MaterialMap {
    let plain = |rgb, pattern| Material {
        color: SrgbColor::from_hex(rgb),
        glow: 0.0,
        pattern,
        trim: None,
        trim_glow: 0.0,
        anchor: false,
    };
    let trimmed = |rgb, pattern, trim, trim_glow| Material {
        trim: Some(SrgbColor::from_hex(trim)),
        trim_glow,
        ..plain(rgb, pattern)
    };
    let materials = [
        ("ceramic", plain(0xECE6DE, SurfacePattern::Panels)),
        ("slate", plain(0x2A3046, SurfacePattern::Panels)),
        ("teal", plain(0x1F8C9C, SurfacePattern::Panels)),
        ("coral", plain(0xF0704C, SurfacePattern::Lane)),
        ("lane", trimmed(0x4A5078, SurfacePattern::Lane, 0xF0704C, 0.05)),
        ("hazard", trimmed(0x2A3046, SurfacePattern::Hazard, 0xF0704C, 0.0)),
        ("cells", plain(0x222E78, SurfacePattern::Cells)),
        ("anchor", Material { anchor: true, ..trimmed(0x2A3046, SurfacePattern::Panels, 0x40E8FF, 0.7) }),
        ("signal", Material { glow: 0.7, ..plain(0x40E8FF, SurfacePattern::Plain) }),
        ("barrier", trimmed(0x5A6C9C, SurfacePattern::Plain, 0xFFB020, 0.4)),
    ];
    materials.into_iter().map(|(name, material)| (name.to_owned(), material)).collect()
}

fn unit_interval<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    number_in(deserializer, 0.0..=1.0)
}

fn some_unit_interval<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    unit_interval(deserializer).map(Some)
}

fn bearing<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    number_in(deserializer, -360.0..=360.0)
}

fn elevation<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    number_in(deserializer, 5.0..=85.0)
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SurfacePattern, D::Error> {
    Named::deserialize(deserializer).map(|Named(pattern)| pattern)
}
