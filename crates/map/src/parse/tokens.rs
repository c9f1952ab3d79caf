//! Splits a map into tokens, as leniently as TrenchBroom does.

use crate::LineError;

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) line: usize,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // DOS editors end a file with Ctrl-Z.
        Self { rest: text.trim_end_matches(['\0', '\u{1A}', '\n']), line: 1 }
    }

    /// The first byte of the next token.
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            let length = match self.rest.as_bytes() {
                [b'\n', ..] => {
                    self.line += 1;
                    1
                }
                [b' ' | b'\t' | 0x0B | 0x0C, ..] => 1,
                // QuArK's comments start with a semicolon.
                [b'/', b'/', ..] | [b';', ..] => self.rest.find('\n').unwrap_or(self.rest.len()),
                bytes => return bytes.first().copied(),
            };
            self.rest = &self.rest[length..];
        }
    }

    /// A bracket, a quoted string, or a word that ends at a space, a bracket or a comment.
    pub(super) fn next(&mut self) -> Result<Token<'a>, LineError> {
        let is_bracket = |byte: u8| matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}');
        let first = self.first_byte()?;
        let length = if is_bracket(first) { 1 } else { self.word_length(|byte| is_bracket(byte) || byte == b'/') };
        Ok(self.take(length))
    }

    /// A texture's name, which may hold brackets and slashes.
    pub(super) fn next_name(&mut self) -> Result<Token<'a>, LineError> {
        self.first_byte()?;
        Ok(self.take(self.word_length(|_| false)))
    }

    pub(super) fn skip(&mut self, count: usize) -> Result<(), LineError> {
        (0..count).try_for_each(|_| self.next().map(drop))
    }

    fn first_byte(&mut self) -> Result<u8, LineError> {
        self.peek().ok_or_else(|| LineError::new(self.line, "the file ends in the middle of an entity"))
    }

    fn word_length(&self, ends_it: impl Fn(u8) -> bool) -> usize {
        if self.rest.starts_with('"') {
            return quoted_length(self.rest);
        }
        let end = self.rest.bytes().skip(1).position(|byte| byte.is_ascii_whitespace() || ends_it(byte));
        end.map_or(self.rest.len(), |end| end + 1)
    }

    fn take(&mut self, length: usize) -> Token<'a> {
        let (text, rest) = self.rest.split_at(length);
        let token = Token { text, line: self.line };
        self.rest = rest;
        if text.starts_with('"') {
            self.line += text.matches('\n').count();
        }
        token
    }
}

/// The length of the quoted string that `text` starts with. `\"` is a quote inside it, except at the end of a line,
/// where it ends a Windows path.
fn quoted_length(text: &str) -> usize {
    let is_escaped = |at: usize| {
        let ends_line = text[at + 1..].bytes().find(|byte| !b" \t".contains(byte)).is_none_or(|byte| byte == b'\n');
        text[..at].ends_with('\\') && !ends_line
    };
    let mut quotes = text.match_indices('"').skip(1).map(|(at, _)| at);
    quotes.find(|&at| !is_escaped(at)).map_or(text.len(), |at| at + 1)
}
