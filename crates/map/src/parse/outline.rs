//! A pass before the parser, for what it does not do: this finds the line of each entity, key and brush, applies the
//! limits, and rewrites other editors' dialects as plain Quake syntax, line for line. The parser finds syntax errors.

use super::tokens::{Token, Tokens};
use crate::LineError;

const MAX_ENTITIES: usize = 50_000;
const MAX_KEYS: usize = 200_000;
const MAX_BRUSHES: usize = 20_000;
const MAX_FACES: usize = 200_000;
/// The tokens after a face's texture that align it, in each format.
const STANDARD_ALIGNMENT: usize = 5;
const VALVE_ALIGNMENT: usize = 15;
/// More tokens than any dialect has after a texture.
const MAX_FACE_TAIL: usize = 24;

#[derive(Default)]
pub(super) struct Outline {
    /// The map in plain syntax.
    pub(super) text: String,
    pub(super) entities: Vec<EntityLines>,
    /// The line that `text` has reached, counted from 0.
    newlines: usize,
    keys: usize,
    brushes: usize,
    faces: usize,
}

#[derive(Default)]
pub(super) struct EntityLines {
    pub(super) line: usize,
    pub(super) keys: Vec<usize>,
    pub(super) brushes: Vec<usize>,
    /// How many of Quake 3's curved patches were taken out of it.
    pub(super) patches: usize,
}

fn count(total: &mut usize, limit: usize, what: &str, line: usize) -> Result<(), LineError> {
    *total += 1;
    if *total > limit { Err(LineError::past_limit(line, limit, what)) } else { Ok(()) }
}

impl Outline {
    pub(super) fn of(text: &str) -> Result<Self, LineError> {
        let (mut outline, mut tokens) = (Self::default(), Tokens::new(text));
        while let Some(token) = tokens.next() {
            if token.text != "{" {
                let cause = format!("expected the `{{` that starts an entity, found `{:.40}`", token.text);
                return Err(LineError::new(token.line, cause));
            }
            if outline.entities.len() == MAX_ENTITIES {
                return Err(LineError::past_limit(token.line, MAX_ENTITIES, "entities"));
            }
            outline.copy(token);
            let entity = outline.entity(token.line, &mut tokens)?;
            outline.entities.push(entity);
        }
        Ok(outline)
    }

    /// The line that the text ends on.
    pub(super) fn last_line(&self) -> usize {
        self.newlines + 1
    }

    fn entity(&mut self, line: usize, tokens: &mut Tokens<'_>) -> Result<EntityLines, LineError> {
        let mut entity = EntityLines { line, ..EntityLines::default() };
        while let Some(token) = tokens.next() {
            match token.text {
                "}" => {
                    self.copy(token);
                    break;
                }
                "{" => self.primitive(token, &mut entity, tokens)?,
                key if key.starts_with('"') => {
                    count(&mut self.keys, MAX_KEYS, "keys", token.line)?;
                    entity.keys.push(token.line);
                    self.copy(token);
                    if let Some(value) = tokens.next() {
                        self.copy(value);
                    }
                }
                other => {
                    let cause = format!("expected a quoted key, a brush or `}}`, found `{other:.40}`");
                    return Err(LineError::new(token.line, cause));
                }
            }
        }
        Ok(entity)
    }

    /// A brush or a patch, whose opening brace is `open`.
    fn primitive(
        &mut self,
        open: Token<'_>,
        entity: &mut EntityLines,
        tokens: &mut Tokens<'_>,
    ) -> Result<(), LineError> {
        let keyword = tokens.clone().next().map_or("", |token| token.text);
        if keyword.starts_with("patchDef") {
            entity.patches += 1;
            return skip_block(open, tokens);
        }
        count(&mut self.brushes, MAX_BRUSHES, "brushes", open.line)?;
        entity.brushes.push(open.line);
        self.copy(open);
        // Quake 3's brush primitives have an inner pair of braces, and a matrix in place of the alignment.
        let has_matrices = keyword == "brushDef";
        if has_matrices {
            tokens.next();
            tokens.next();
        }
        while tokens.peek() == Some(b'(') {
            self.face(has_matrices, tokens)?;
        }
        if has_matrices && tokens.peek() == Some(b'}') {
            tokens.next();
        }
        match tokens.next() {
            Some(close) if close.text == "}" => self.copy(close),
            Some(other) => {
                let cause = format!("expected a face or the `}}` that ends a brush, found `{:.40}`", other.text);
                return Err(LineError::new(other.line, cause));
            }
            None => {}
        }
        Ok(())
    }

    fn face(&mut self, has_matrix: bool, tokens: &mut Tokens<'_>) -> Result<(), LineError> {
        const POINT_TOKENS: usize = 15;
        const MATRIX_TOKENS: usize = 12;
        for token in std::iter::from_fn(|| tokens.next()).take(POINT_TOKENS) {
            self.copy(token);
        }
        let line = self.last_line();
        count(&mut self.faces, MAX_FACES, "faces", line)?;
        if has_matrix {
            std::iter::from_fn(|| tokens.next()).take(MATRIX_TOKENS).count();
        }
        let Some(texture) = tokens.next_name() else { return Ok(()) };
        self.copy(texture);
        let mut tail = Vec::with_capacity(MAX_FACE_TAIL);
        if has_matrix {
            tail.extend(["0", "0", "0", "1", "1"].map(|text| Token { text, line }));
        }
        while tail.len() < MAX_FACE_TAIL && !matches!(tokens.peek(), None | Some(b'(' | b'{' | b'}')) {
            tail.extend(tokens.next());
        }
        let is_valve = tail.first().is_some_and(|token| token.text == "[");
        let alignment = if is_valve { VALVE_ALIGNMENT } else { STANDARD_ALIGNMENT };
        if tail.len() < alignment && tokens.peek().is_some() {
            return Err(LineError::new(line, "a face is three points, a texture and the texture's alignment"));
        }
        // Quake 2's three numbers are kept. Other games put other things there.
        let extra = tail.get(alignment..).unwrap_or_default();
        let has_flags = extra.len() == 3 && extra.iter().all(|token| token.text.parse::<i32>().is_ok());
        for token in tail.iter().take(if has_flags { alignment + 3 } else { alignment }) {
            self.copy(*token);
        }
        Ok(())
    }

    /// Appends `token`, on its own line of the original.
    fn copy(&mut self, token: Token<'_>) {
        while self.last_line() < token.line {
            self.text.push('\n');
            self.newlines += 1;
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

/// Passes over everything up to the brace that closes `open`.
fn skip_block(open: Token<'_>, tokens: &mut Tokens<'_>) -> Result<(), LineError> {
    let mut depth = 1;
    while depth > 0 {
        match tokens.next_name().ok_or_else(|| LineError::new(open.line, "this patch is never closed"))?.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}
