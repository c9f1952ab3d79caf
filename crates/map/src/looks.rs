//! How a material looks, and the look chosen for a texture that is not ours, from the words in its name.

use crate::textures::{LAMP, base_name};
use crate::writer::{Color, Number, Quoted, Toml};

/// The keys of a `[material.NAME]` table.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Look {
    pub(crate) color: u32,
    pub(crate) pattern: &'static str,
    pub(crate) glow: f64,
    /// Its colour and its glow.
    pub(crate) trim: Option<(u32, f64)>,
}

pub(crate) const fn look(color: u32, pattern: &'static str) -> Look {
    Look { color, pattern, glow: 0.0, trim: None }
}

/// Whole maps are built of brick, so it has several colours.
const BRICKS: [u32; 3] = [0xA48470, 0xB4A688, 0x949C94];

/// Parts of names, and what they suggest. The first that matches counts.
const FAMILIES: &[(&[&str], Look)] = &[
    (&["light", "lite", "lamp", "_lit", "*tele"], LAMP),
    (&["void", "black"], look(0x262A3C, "plain")),
    (&["window", "wizwin", "glass", "*", "!"], look(0x6890AC, "glass")),
    (&["grass", "vine", "leaf", "moss", "lawn", "turf"], look(0x6C9058, "foliage")),
    (&["snow", "frost"], look(0xDCE4F0, "sand")),
    (&["sand"], look(0xD0BA94, "sand")),
    (&["dirt", "drt", "ground", "grnd", "gravel", "mud"], look(0x968468, "sand")),
    (&["wood", "plank", "plk", "crate"], look(0x9C7C5A, "planks")),
    (&["rock", "rck", "cliff", "uwall", "cave"], look(0x968C7C, "rock")),
    (&["flesh", "meat"], look(0x946C68, "rock")),
    (&["swamp"], look(0x84926C, "bricks")),
    (&["brick", "brk", "city"], look(BRICKS[0], "bricks")),
    (&["rust"], look(0x92705C, "plates")),
    (&["cop", "bronze", "brass"], look(0x6C9C8C, "plates")),
    (&["grate", "grill", "pipe", "vent"], look(0x748090, "ribs")),
    (&["met", "mtl", "steel", "iron", "plat", "rune", "door"], look(0x8088A0, "plates")),
    (&["stone", "blok", "block", "blck", "church", "dung", "cobb", "marble"], look(0xB8B0A0, "bricks")),
    (&["tech", "tek", "comp", "twall", "slip"], look(0x8C9CAC, "panels")),
    (&["tile"], look(0xC0BAB0, "checker")),
    (&["floor", "flr", "flor"], look(0x9C9890, "panels")),
    (&["trim", "trm", "bnd", "band", "arch", "column", "beam"], look(0x787488, "plain")),
    (&["conc", "cement", "plaster", "ceil"], look(0xB8B8B4, "panels")),
    (&["wall"], look(0xB4A894, "bricks")),
];

/// Whole words that name a colour. These are muted, so that enemies, props and routes stay the brightest things.
const TINTS: &[(&[&str], u32)] = &[
    (&["grey", "gray", "gry"], 0xBCBAB8),
    (&["white", "wht"], 0xE4E0D8),
    (&["black", "blc", "dark"], 0x4C5068),
    (&["blue", "blu", "bl"], 0x6484BC),
    (&["cyan", "teal"], 0x4C8088),
    (&["green", "grn"], 0x749C70),
    (&["brown", "brn", "dbrn"], 0xAC9078),
    (&["tan", "beige"], 0xCCB898),
    (&["gold", "yellow"], 0xC0AC70),
    (&["orange"], 0xBC8864),
    (&["red", "blood"], 0x985C58),
    (&["purple", "pink"], 0x8C78AC),
];

/// For a name that suggests nothing.
const FALLBACKS: &[Look] = &[
    look(0xD4CEC4, "panels"),
    look(0x98A4BC, "panels"),
    look(0xBCAE98, "bricks"),
    look(0x88A49C, "panels"),
    look(0xA49CB4, "hex"),
    look(0x7C8CA4, "plates"),
    look(0xB49C8C, "panels"),
    look(0xA8B09C, "bricks"),
];

impl Look {
    /// The same for one name on every system and in every map. `name` is in lower case.
    pub(crate) fn suggested_by(name: &str) -> Self {
        let hash = fnv1a(name) as usize;
        let family_in = |text: &str| FAMILIES.iter().find(|(parts, _)| parts.iter().any(|part| text.contains(part)));
        let family = family_in(base_name(name)).or_else(|| family_in(name)).map(|(_, look)| *look);
        let has_word = |words: &[&str]| name.split(|c: char| !c.is_ascii_alphabetic()).any(|it| words.contains(&it));
        let tint = TINTS.iter().find(|(words, _)| has_word(words)).map(|(_, color)| *color);
        let chosen = match (family, tint) {
            (Some(family), _) if family.glow > 0.0 => return family,
            (Some(family), Some(color)) => Self { color, ..family },
            (Some(family), None) if family.color == BRICKS[0] => {
                // Textures that differ only by a number belong together.
                let stem = name.split(|c: char| c.is_ascii_digit()).next().unwrap_or(name);
                Self { color: BRICKS[(fnv1a(stem) >> 8) as usize % BRICKS.len()], ..family }
            }
            (Some(family), None) => family,
            (None, Some(color)) => look(color, "panels"),
            (None, None) => FALLBACKS[(hash >> 8) % FALLBACKS.len()],
        };
        // Textures of one family differ a little, so that the mapper's bands and borders still show.
        let percent = 86 + (hash >> 16) as u32 % 5 * 6;
        let [_, red, green, blue] = chosen.color.to_be_bytes().map(|part| (u32::from(part) * percent / 100).min(255));
        Self { color: red << 16 | green << 8 | blue, ..chosen }
    }

    /// Writes the keys that `is_wanted`.
    pub(crate) fn write(self, toml: &mut Toml, is_wanted: impl Fn(&str) -> bool) {
        let keys = [
            ("color", Some(Color(self.color).to_string())),
            ("pattern", Some(Quoted(self.pattern).to_string())),
            ("glow", (self.glow > 0.0).then(|| Number(self.glow).to_string())),
            ("trim", self.trim.map(|(color, _)| Color(color).to_string())),
            ("trim_glow", self.trim.map(|(_, glow)| Number(glow).to_string())),
        ];
        for (key, value) in keys {
            if let Some(value) = value.filter(|_| is_wanted(key)) {
                toml.key(key, value);
            }
        }
    }
}

/// The standard library's hash may change between versions.
fn fnv1a(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
