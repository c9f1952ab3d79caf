//! The table of our textures, and what any texture's name says about its brush.

use crate::looks::{Look, look};
use crate::writer::Toml;

/// A texture that an editor offers.
#[derive(Debug)]
pub struct Texture {
    pub name: &'static str,
    pub help: &'static str,
    pub kind: TextureKind,
    /// `None` for a tool, and for a material that every arena has.
    pub(crate) look: Option<Look>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextureKind {
    /// An ordinary material.
    Surface,
    /// Makes an invisible wall.
    Clip,
    /// For the brushes of triggers, and others that only an editor or a compiler sees.
    Trigger,
    /// For a face that nobody sees.
    Skip,
    Sky,
    /// Any liquid that does no harm.
    Water,
    Lava,
}

impl Texture {
    /// Its material as the keys of a `[material.NAME]` table, unless it is a tool or every arena has it.
    pub fn material_keys(&self) -> Option<String> {
        let mut toml = Toml::default();
        self.look?.write(&mut toml, |_| true);
        Some(toml.into_parts().0)
    }
}

const fn standard(name: &'static str, help: &'static str) -> Texture {
    Texture { name, help, kind: TextureKind::Surface, look: None }
}

const fn surface(name: &'static str, help: &'static str, look: Look) -> Texture {
    Texture { name, help, kind: TextureKind::Surface, look: Some(look) }
}

const fn tool(name: &'static str, help: &'static str, kind: TextureKind) -> Texture {
    Texture { name, help, kind, look: None }
}

pub(crate) const LAVA: Look = Look { glow: 0.45, ..look(0xC8401C, "sand") };
pub(crate) const LAMP: Look = Look { glow: 0.5, ..look(0xFFF2DC, "plain") };

pub const TEXTURES: &[Texture] = &[
    standard("ceramic", "White panels"),
    standard("slate", "Dark panels"),
    standard("teal", "Teal panels"),
    standard("coral", "Coral, with chevrons on top"),
    standard("lane", "A road, with chevrons on top"),
    standard("hazard", "Stripes, for edges that kill"),
    standard("cells", "A dark glossy grid"),
    standard("anchor", "Draws in a hook that just misses"),
    standard("signal", "Glows in the colour of routes"),
    standard("barrier", "For a func_barrier"),
    surface("brick", "Red brick", look(0xA86E5A, "bricks")),
    surface("stone", "Pale dressed stone", look(0xC4BAA6, "bricks")),
    surface("rock", "Layered rock", look(0x948878, "rock")),
    surface("concrete", "Grey slabs", look(0xB0B2B4, "panels")),
    surface("plaster", "Smooth and cream", look(0xE4DAC4, "plain")),
    surface("wood", "Planks", look(0x9C7854, "planks")),
    surface("steel", "Ribbed steel", look(0x8490A0, "ribs")),
    surface("plates", "Riveted plates", look(0x68748A, "plates")),
    surface("rust", "Rusty plates", look(0x8E6450, "plates")),
    surface("copper", "Green copper", look(0x62A090, "plates")),
    surface("tiles", "A chequered floor", look(0xCCC6BC, "checker")),
    surface("hex", "Blue hexagons", look(0x6078A0, "hex")),
    surface("sand", "Rippled sand", look(0xD4BE94, "sand")),
    surface("grass", "Grass and leaves", look(0x64904E, "foliage")),
    surface("snow", "Drifted snow", look(0xE8EEF6, "sand")),
    surface("glass", "Opaque panes", look(0x6890AC, "glass")),
    surface("windows", "Lit windows", Look { trim: Some((0xFFE8C0, 0.3)), ..look(0x485070, "windows") }),
    surface("lamp", "Glows white", LAMP),
    Texture { name: "lava", help: "Not solid, and deadly to touch", kind: TextureKind::Lava, look: Some(LAVA) },
    tool("clip", "An invisible wall", TextureKind::Clip),
    tool("trigger", "For the brushes of a trigger", TextureKind::Trigger),
    tool("skip", "A face that nobody sees", TextureKind::Skip),
    tool("sky", "Left out, so that the sky shows", TextureKind::Sky),
];

/// The last part of a texture's path.
pub(crate) fn base_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// Our texture of that name, in any folder.
pub(crate) fn our_texture(name: &str) -> Option<&'static Texture> {
    TEXTURES.iter().find(|texture| texture.name == base_name(name))
}

/// By our table, or else by the conventions of the Quake games. `name` is in lower case.
pub(crate) fn kind_of(name: &str) -> TextureKind {
    const COMPILER_HINTS: [&str; 12] = [
        "hint",
        "hintskip",
        "origin",
        "areaportal",
        "clusterportal",
        "antiportal",
        "lightgrid",
        "nodrop",
        "donotenter",
        "monsterclip",
        "botclip",
        "clip_mon",
    ];
    let base = base_name(name);
    let is_in = |folder: &str| name.split('/').rev().skip(1).any(|part| part == folder);
    let is_liquid = base.starts_with(['*', '!']) || is_in("liquids") || matches!(base, "water" | "slime");
    // Quake 3's `skip` and `nodraw` are not solid, as Quake's `skip` is.
    let is_hint = COMPILER_HINTS.contains(&base) || (is_in("common") && matches!(base, "skip" | "nodraw"));
    if is_hint || base.ends_with("trigger") || base.starts_with("fog") {
        TextureKind::Trigger
    } else if let Some(texture) = our_texture(name) {
        texture.kind
    } else if is_liquid {
        if base.contains("lava") { TextureKind::Lava } else { TextureKind::Water }
    } else if base.starts_with("sky") || is_in("skies") {
        TextureKind::Sky
    } else if matches!(base, "playerclip" | "fullclip" | "weapclip" | "invisible") {
        TextureKind::Clip
    } else if base.starts_with("caulk") || matches!(base, "nodraw" | "null" | "bevel") {
        TextureKind::Skip
    } else {
        TextureKind::Surface
    }
}

/// What Quake 2's content flags say that a brush is, if they say anything.
pub(crate) fn kind_of_contents(contents: i32) -> Option<TextureKind> {
    const LAVA: i32 = 0x8;
    const SLIME_WATER_OR_MIST: i32 = 0x70;
    const PLAYER_CLIP: i32 = 0x1_0000;
    const AREA_PORTAL_MONSTER_CLIP_OR_ORIGIN: i32 = 0x102_8000;
    let kinds = [
        (LAVA, TextureKind::Lava),
        (SLIME_WATER_OR_MIST, TextureKind::Water),
        (PLAYER_CLIP, TextureKind::Clip),
        (AREA_PORTAL_MONSTER_CLIP_OR_ORIGIN, TextureKind::Trigger),
    ];
    kinds.into_iter().find(|(flags, _)| contents & flags != 0).map(|(_, kind)| kind)
}
