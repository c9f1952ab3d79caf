//! Parses a map with `quake-map`, and gives each entity, key and brush its line.

mod outline;
mod tokens;

use std::collections::BTreeMap;
use std::ffi::CString;

use outline::{EntityLines, Outline, PlainText};
use quake_map::{Alignment, Surface, TextParseError};
use systemflare_core::map_in_parallel;

use crate::LineError;
use crate::brush::{Brush, Face};
use crate::entity::{Entity, KeyValue};

const MAX_TEXTURES: usize = 4096;
/// A longer key or value is cut, since it may be read once for each brush. None that is used comes near this.
const MAX_VALUE_CHARS: usize = 1000;

pub(crate) struct Map {
    pub(crate) entities: Vec<Entity>,
    /// Each texture's name, in lower case. A face holds an index into this.
    pub(crate) textures: Vec<String>,
}

pub(crate) fn parse(text: &str) -> Result<Map, LineError> {
    let outline = Outline::of(text)?;
    let mut textures = TextureNames::default();
    let mut brushes = map_in_parallel(&outline.brushes, parse_entities).into_iter().zip(&outline.brushes);
    let entity = |(parsed, lines): (quake_map::Entity, &EntityLines)| {
        let own = brushes.by_ref().take(lines.brushes);
        let own = own.map(|(parsed, text)| brush(parsed?, text.first_line, &mut textures));
        Ok(Entity::new(lines.line, keys(&parsed, lines), own.collect::<Result<_, _>>()?, lines.patches))
    };
    let entities = parse_entities(&outline.keys)?.into_iter().zip(&outline.entities).map(entity);
    Ok(Map { entities: entities.collect::<Result<_, LineError>>()?, textures: textures.names })
}

fn parse_entities(part: &PlainText) -> Result<Vec<quake_map::Entity>, LineError> {
    let fault = match quake_map::parse(&mut part.text.as_bytes()) {
        Ok(map) => return Ok(map.entities),
        Err(TextParseError::Lexer(fault) | TextParseError::Parser(fault)) => fault,
        Err(TextParseError::Io(error)) => return Err(LineError::new(part.first_line, error.to_string())),
    };
    let mut cause: String = fault.message.replacen(", got ", ", found ", 1).chars().take(80).collect();
    if let Some(initial) = cause.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    let line = fault.line_number.map_or(part.last_line, |line| part.first_line + line.get() as usize - 1);
    Err(LineError::new(line, cause))
}

/// A key that is given twice has its last value, and one that is empty is absent.
fn keys(parsed: &quake_map::Entity, lines: &EntityLines) -> BTreeMap<String, KeyValue> {
    let text = |bytes: &CString| bytes.to_string_lossy().trim().chars().take(MAX_VALUE_CHARS).collect::<String>();
    (parsed.edict.iter().zip(&lines.keys))
        .map(|((key, value), &line)| (text(key).to_lowercase(), KeyValue { text: text(value), line }))
        .filter(|(_, value)| !value.text.is_empty())
        .collect()
}

/// `parsed` is one entity that holds the brush.
fn brush(parsed: Vec<quake_map::Entity>, line: usize, textures: &mut TextureNames) -> Result<Brush, LineError> {
    let face = |surface: Surface| {
        let (points, contents) = (surface.half_space, surface.q2ext.content_flags);
        let texture = textures.index_of(surface.texture, line)?;
        Ok(Face { points, texture, contents, quarter_turns: quarter_turns(&surface.alignment) })
    };
    let surfaces = parsed.into_iter().flat_map(|entity| entity.brushes).flatten();
    Ok(Brush { line, faces: surfaces.map(face).collect::<Result<_, LineError>>()? })
}

/// How far a floor's picture is turned anticlockwise from having its top toward +Y, in whole quarter turns.
fn quarter_turns(alignment: &Alignment) -> u8 {
    let degrees = alignment.axes.map_or(alignment.rotation, |[_, down]| libm::atan2(down[0], -down[1]).to_degrees());
    let flip = if alignment.scale[1] < 0.0 { 2.0 } else { 0.0 };
    ((degrees / 90.0).round() + flip).rem_euclid(4.0) as u8
}

#[derive(Default)]
struct TextureNames {
    names: Vec<String>,
    indices: BTreeMap<CString, usize>,
}

impl TextureNames {
    fn index_of(&mut self, name: CString, line: usize) -> Result<usize, LineError> {
        if let Some(&index) = self.indices.get(&name) {
            return Ok(index);
        }
        if self.names.len() == MAX_TEXTURES {
            return Err(LineError::past_limit(line, MAX_TEXTURES, "textures"));
        }
        self.names.push(name.to_string_lossy().to_lowercase().replace('\\', "/"));
        self.indices.insert(name, self.names.len() - 1);
        Ok(self.names.len() - 1)
    }
}
