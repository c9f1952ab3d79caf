//! Parses a map with `quake-map`, and gives each entity, key and brush its line.

mod outline;
mod tokens;

use std::collections::BTreeMap;
use std::ffi::CString;

use outline::{EntityLines, Outline};
use quake_map::{Alignment, Surface, TextParseError};

use crate::LineError;
use crate::brush::{Brush, Face};
use crate::entity::{Entity, KeyValue};

const MAX_TEXTURES: usize = 4096;

pub(crate) struct Map {
    pub(crate) entities: Vec<Entity>,
    /// Each texture's name, in lower case. A face holds an index into this.
    pub(crate) textures: Vec<String>,
}

pub(crate) fn parse(text: &str) -> Result<Map, LineError> {
    let outline = Outline::of(text)?;
    let parsed = quake_map::parse(&mut outline.text.as_bytes()).map_err(|error| syntax_error(error, &outline))?;
    let mut textures = TextureNames::default();
    let entities = parsed.entities.into_iter().zip(&outline.entities);
    let entities = entities.map(|(parsed, lines)| entity(parsed, lines, &mut textures)).collect::<Result<_, _>>()?;
    Ok(Map { entities, textures: textures.names })
}

fn syntax_error(error: TextParseError, outline: &Outline) -> LineError {
    match error {
        TextParseError::Lexer(fault) | TextParseError::Parser(fault) => match fault.line_number {
            Some(line) => {
                let mut cause: String = fault.message.replacen(", got ", ", found ", 1).chars().take(80).collect();
                if let Some(initial) = cause.get_mut(..1) {
                    initial.make_ascii_lowercase();
                }
                LineError::new(usize::try_from(line.get()).unwrap_or(usize::MAX), cause)
            }
            None => LineError::new(outline.last_line(), "the file ends in the middle of an entity"),
        },
        TextParseError::Io(error) => LineError::new(1, error.to_string()),
    }
}

fn entity(parsed: quake_map::Entity, lines: &EntityLines, textures: &mut TextureNames) -> Result<Entity, LineError> {
    let text = |bytes: &CString| bytes.to_string_lossy().trim().to_owned();
    let keys = (parsed.edict.iter().zip(&lines.keys))
        .map(|((key, value), &line)| (text(key).to_lowercase(), KeyValue { text: text(value), line }))
        .filter(|(_, value)| !value.text.is_empty());
    let brush = |(surfaces, &line): (Vec<Surface>, &usize)| {
        let face = |surface: Surface| {
            let (points, contents) = (surface.half_space, surface.q2ext.content_flags);
            let texture = textures.index_of(surface.texture, line)?;
            Ok(Face { points, texture, contents, quarter_turns: quarter_turns(&surface.alignment) })
        };
        Ok(Brush { line, faces: surfaces.into_iter().map(face).collect::<Result<_, LineError>>()? })
    };
    let brushes = parsed.brushes.into_iter().zip(&lines.brushes).map(brush).collect::<Result<_, LineError>>()?;
    Ok(Entity::new(lines.line, keys.collect(), brushes, lines.patches))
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
