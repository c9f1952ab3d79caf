//! The material that each of a map's textures becomes, and the `[material.NAME]` tables of those that are used.

use std::collections::BTreeMap;

use crate::LineError;
use crate::brush::Face;
use crate::entity::Entity;
use crate::looks::Look;
use crate::textures::{LAVA, TextureKind, base_name, kind_of, our_texture};
use crate::writer::Toml;

/// What TrenchBroom gives a face that has no texture.
const NO_TEXTURE: &str = "__tb_empty";
const MAX_NAME_CHARS: usize = 48;
const KEYS: [&str; 6] = ["color", "pattern", "glow", "trim", "trim_glow", "anchor"];

pub(super) struct Materials<'a> {
    /// By the index that a face holds.
    textures: Vec<MapTexture<'a>>,
    /// Each material that a block has, with its texture and the line of the first such block.
    used: BTreeMap<String, (usize, usize)>,
}

pub(super) struct MapTexture<'a> {
    pub(super) kind: TextureKind,
    /// The material's name. `None` leaves it to the block.
    pub(super) material: Option<String>,
    /// Whether it has see-through holes in Quake, as vines and cobwebs do.
    pub(super) is_masked: bool,
    /// Whether it has chevrons, which point the way that the mapper turned it.
    pub(super) is_directed: bool,
    /// `None` if the game has the material already, or `style` says it all.
    look: Option<Look>,
    /// Its `info_material`.
    style: Option<&'a Entity>,
}

impl<'a> Materials<'a> {
    /// `styles` are the map's `info_material` entities.
    pub(super) fn new(names: &[String], styles: Vec<&'a Entity>) -> Self {
        let with_name = |style: &'a Entity| Some((base_name(style.text("name")?).to_lowercase(), style));
        let by_name: BTreeMap<String, &Entity> = styles.into_iter().filter_map(with_name).collect();
        let texture = |name: &String| MapTexture::new(name, by_name.get(base_name(name)).copied());
        Self { textures: names.iter().map(texture).collect(), used: BTreeMap::new() }
    }

    pub(super) fn of(&self, face: &Face) -> &MapTexture<'a> {
        &self.textures[face.texture]
    }

    /// Records that the block on `line` shows `face`.
    pub(super) fn mark_used(&mut self, face: &Face, line: usize) {
        if let Some(name) = self.textures[face.texture].material.as_ref().filter(|name| !self.used.contains_key(*name))
        {
            self.used.insert(name.clone(), (face.texture, line));
        }
    }

    pub(super) fn tables(&self) -> Result<Toml, LineError> {
        let mut toml = Toml::default();
        for (name, &(texture, line)) in &self.used {
            let MapTexture { look, style, .. } = self.textures[texture];
            if look.is_some() || style.is_some() {
                toml.table(format_args!("[material.{name}]"), style.map_or(line, |style| style.line));
            }
            if let Some(look) = look {
                look.write(&mut toml, |key| !style.is_some_and(|style| style.has(key)));
            }
            if let Some(style) = style {
                style.copy_keys(&KEYS, &mut toml)?;
            }
        }
        Ok(toml)
    }
}

impl<'a> MapTexture<'a> {
    fn new(name: &str, style: Option<&'a Entity>) -> Self {
        let (ours, base) = (our_texture(name), base_name(name));
        let kind = if style.is_some() && ours.is_none() { TextureKind::Surface } else { kind_of(name) };
        let look = match (ours, style, kind) {
            (Some(texture), ..) => texture.look,
            (None, Some(_), _) => None,
            (None, None, TextureKind::Lava) => Some(LAVA),
            (None, None, _) => Some(Look::suggested_by(name)),
        };
        let is_drawn = matches!(kind, TextureKind::Surface | TextureKind::Water | TextureKind::Lava);
        let material = material_name(if ours.is_some() || style.is_some() { base } else { name });
        let pattern = style.and_then(|style| style.text("pattern"));
        Self {
            kind,
            material: (is_drawn && base != NO_TEXTURE && !material.is_empty()).then_some(material),
            is_masked: base.starts_with('{'),
            is_directed: pattern.map_or(matches!(base, "lane" | "coral"), |it| it.eq_ignore_ascii_case("lane")),
            look,
            style,
        }
    }
}

/// The end of a texture's name, in the letters that a bare TOML key may have.
fn material_name(texture: &str) -> String {
    let letters = texture.chars().skip(texture.chars().count().saturating_sub(MAX_NAME_CHARS));
    letters.map(|letter| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' }).collect()
}
