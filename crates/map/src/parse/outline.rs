//! A pass before the parser, for what it does not do: this finds the line of each entity, key and brush, applies the
//! limits, and rewrites other editors' dialects as plain Quake syntax, line for line. Each brush becomes a text of its
//! own, so that they can be parsed in parallel.

use super::tokens::{Token, Tokens};
use crate::LineError;

const MAX_ENTITIES: usize = 50_000;
const MAX_KEYS: usize = 200_000;
const MAX_BRUSHES: usize = 20_000;
const MAX_FACES: usize = 200_000;
/// The tokens of a face's three points, of Quake 3's matrix, and of its alignment in each format.
const POINT_TOKENS: usize = 15;
const MATRIX_TOKENS: usize = 12;
const STANDARD_ALIGNMENT: usize = 5;
const VALVE_ALIGNMENT: usize = 15;
/// More tokens than any dialect has after a texture.
const MAX_FACE_TAIL: usize = 24;

pub(super) struct Outline {
    /// Every entity, with its keys only.
    pub(super) keys: PlainText,
    pub(super) entities: Vec<EntityLines>,
    /// Each as the one brush of an entity, in the file's order.
    pub(super) brushes: Vec<PlainText>,
    key_count: usize,
    face_count: usize,
}

#[derive(Default)]
pub(super) struct EntityLines {
    pub(super) line: usize,
    pub(super) keys: Vec<usize>,
    /// How many brushes it has, and how many of Quake 3's curved patches were taken out of it.
    pub(super) brushes: usize,
    pub(super) patches: usize,
}

/// A part of the map in plain syntax.
pub(super) struct PlainText {
    pub(super) text: String,
    /// The lines of the map that it starts and ends on.
    pub(super) first_line: usize,
    pub(super) last_line: usize,
}

fn count(total: &mut usize, limit: usize, what: &str, line: usize) -> Result<(), LineError> {
    *total += 1;
    if *total > limit { Err(LineError::past_limit(line, limit, what)) } else { Ok(()) }
}

fn unexpected(token: Token<'_>, wanted: &str) -> LineError {
    LineError::new(token.line, format!("expected {wanted}, found `{:.40}`", token.text))
}

impl Outline {
    pub(super) fn of(text: &str) -> Result<Self, LineError> {
        let (keys, mut tokens) = (PlainText::starting_on(1), Tokens::new(text));
        let mut outline = Self { keys, entities: Vec::new(), brushes: Vec::new(), key_count: 0, face_count: 0 };
        while tokens.peek().is_some() {
            let open = tokens.next()?;
            if open.text != "{" {
                return Err(unexpected(open, "the `{` that starts an entity"));
            }
            if outline.entities.len() == MAX_ENTITIES {
                return Err(LineError::past_limit(open.line, MAX_ENTITIES, "entities"));
            }
            outline.keys.copy(open);
            let entity = outline.entity(open.line, &mut tokens)?;
            outline.entities.push(entity);
        }
        Ok(outline)
    }

    fn entity(&mut self, line: usize, tokens: &mut Tokens<'_>) -> Result<EntityLines, LineError> {
        let mut entity = EntityLines { line, ..EntityLines::default() };
        loop {
            let token = tokens.next()?;
            if token.text == "}" {
                self.keys.copy(token);
                return Ok(entity);
            } else if token.text.starts_with('"') {
                count(&mut self.key_count, MAX_KEYS, "keys", token.line)?;
                entity.keys.push(token.line);
                let value = tokens.next()?;
                if !value.text.starts_with('"') {
                    return Err(unexpected(value, "the key's value, in quotes"));
                }
                self.keys.copy(token);
                self.keys.copy(value);
            } else if token.text != "{" {
                return Err(unexpected(token, "a quoted key, a brush or `}`"));
            } else if tokens.clone().next()?.text.starts_with("patchDef") {
                entity.patches += 1;
                skip_block(tokens)?;
            } else {
                entity.brushes += 1;
                self.brush(token.line, tokens)?;
            }
        }
    }

    fn brush(&mut self, line: usize, tokens: &mut Tokens<'_>) -> Result<(), LineError> {
        if self.brushes.len() == MAX_BRUSHES {
            return Err(LineError::past_limit(line, MAX_BRUSHES, "brushes"));
        }
        let mut brush = PlainText::starting_on(line);
        brush.text += "{ { ";
        // Quake 3's brush primitives have an inner pair of braces, and a matrix in place of the alignment.
        let has_matrices = tokens.clone().next()?.text == "brushDef";
        if has_matrices {
            tokens.skip(2)?;
        }
        while tokens.peek() == Some(b'(') {
            brush.copy_face(has_matrices, tokens)?;
            count(&mut self.face_count, MAX_FACES, "faces", brush.last_line)?;
        }
        for _ in 0..1 + usize::from(has_matrices) {
            let close = tokens.next()?;
            if close.text != "}" {
                return Err(unexpected(close, "a face or the `}` that ends a brush"));
            }
        }
        brush.text += "} }";
        self.brushes.push(brush);
        Ok(())
    }
}

impl PlainText {
    fn starting_on(line: usize) -> Self {
        Self { text: String::new(), first_line: line, last_line: line }
    }

    fn copy_face(&mut self, has_matrix: bool, tokens: &mut Tokens<'_>) -> Result<(), LineError> {
        for _ in 0..POINT_TOKENS {
            self.copy(tokens.next()?);
        }
        let (line, mut tail) = (self.last_line, Vec::with_capacity(MAX_FACE_TAIL));
        if has_matrix {
            tokens.skip(MATRIX_TOKENS)?;
            tail.extend(["0", "0", "0", "1", "1"].map(|text| Token { text, line }));
        }
        self.copy(tokens.next_name()?);
        while tail.len() < MAX_FACE_TAIL && !matches!(tokens.peek(), Some(b'(' | b'{' | b'}')) {
            tail.push(tokens.next()?);
        }
        let is_valve = tail.first().is_some_and(|token| token.text == "[");
        let alignment = if is_valve { VALVE_ALIGNMENT } else { STANDARD_ALIGNMENT };
        let Some(extra) = tail.get(alignment..) else {
            return Err(LineError::new(line, "a face is three points, a texture and the texture's alignment"));
        };
        // Quake 2's three numbers are kept. Other games put other things there.
        let has_flags = extra.len() == 3 && extra.iter().all(|token| token.text.parse::<i32>().is_ok());
        for token in &tail[..if has_flags { tail.len() } else { alignment }] {
            self.copy(*token);
        }
        Ok(())
    }

    /// Appends `token`, on its own line of the original.
    fn copy(&mut self, token: Token<'_>) {
        while self.last_line < token.line {
            self.text.push('\n');
            self.last_line += 1;
        }
        if let Some(inside) = token.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            // The parser has no escapes.
            self.text.extend(["\"", &inside.replace("\\\"", "'").replace('\n', " "), "\""]);
        } else {
            self.text.push_str(token.text);
        }
        self.text.push(' ');
    }
}

/// Passes over everything up to the brace that closes the one just read.
fn skip_block(tokens: &mut Tokens<'_>) -> Result<(), LineError> {
    let mut depth = 1;
    while depth > 0 {
        let text = tokens.next_name()?.text;
        depth += i32::from(text == "{") - i32::from(text == "}");
    }
    Ok(())
}
