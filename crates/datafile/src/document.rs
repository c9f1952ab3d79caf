//! A parsed TOML file that keeps the span of every key and value, so that errors can name a line.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::value::Integer;
use crate::{FileError, SourceFile, keys, messages};

/// Bounds the parser's memory: a table takes two bytes to write, and over a kilobyte once parsed.
const MAX_TOKENS: usize = 400_000;

/// An upper estimate of the keys, values and tables in `text`, made without parsing it. A list of up to three numbers
/// counts as one, with the comma after it.
fn count_tokens(text: &str) -> usize {
    let words = text.split(|c: char| !(c.is_ascii_alphanumeric() || c == '.'));
    let dots =
        words.filter(|word| word.contains('.') && word.parse::<f64>().is_err()).flat_map(|word| word.matches('.'));
    let mut free_commas = 0;
    let counts = |byte: &u8| {
        let is_free = *byte == b',' && free_commas > 0;
        free_commas = if *byte == b'[' {
            3
        } else if is_free {
            free_commas - 1
        } else {
            0
        };
        !is_free
    };
    text.bytes().filter(|byte| b"[{=,".contains(byte)).filter(counts).count() + dots.count()
}

/// A parsed TOML table. Keys are in lower case, however they were written.
#[derive(Debug, Clone)]
pub struct Document<'a> {
    source: &'a SourceFile,
    root: Spanned<DeTable<'a>>,
    /// The dotted path to `root` if it was taken out of a larger document. Empty, or ends in a dot.
    prefix: String,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(source: &'a SourceFile) -> Result<Self, FileError> {
        if count_tokens(&source.text) > MAX_TOKENS {
            return Err(source.error(format!("the file passes the limit of {MAX_TOKENS} keys, values and tables")));
        }
        let mut root = DeTable::parse(&source.text).map_err(|error| {
            let key = error.span().and_then(|span| keys::key_of_bad_number(&source.text, span.start));
            messages::note_lookalikes(from_toml_error(source, &error, key), &source.text)
        })?;
        keys::to_lower_case(root.get_mut(), source)?;
        Ok(Self { source, root, prefix: String::new() })
    }

    pub fn text(&self) -> &'a str {
        &self.source.text
    }

    /// See [`SourceFile::notes`].
    pub fn notes(&self) -> &'a [FileError] {
        self.source.notes()
    }

    /// Removes the `format` key and returns it. Fails unless it is from 1 to `newest`.
    pub fn take_format(&mut self, newest: u32) -> Result<u32, FileError> {
        let Some(value) = self.root.get_mut().remove("format") else {
            return Err(self.error(0..0, format!("missing key `format`; put `format = {newest}` at the top")));
        };
        let span = value.span();
        let Integer(format) = Integer::<1, { u32::MAX as u64 }>::deserialize(toml::de::ValueDeserializer::from(value))
            .map_err(|error| from_toml_error(self.source, &error, Some("format")))?;
        if format > u64::from(newest) {
            let cause = format!("format {format} needs a newer SystemFlare; this one reads up to format {newest}");
            return Err(self.error(span, cause));
        }
        Ok(format as u32)
    }

    /// Removes the table `key` and returns it as a document of its own.
    pub fn take_table(&mut self, key: &str) -> Result<Option<Self>, FileError> {
        let Some(value) = self.root.get_mut().remove(key) else { return Ok(None) };
        let span = value.span();
        let DeValue::Table(table) = value.into_inner() else {
            return Err(self.error(span, format!("`{key}` must be a table, written `[{key}]`")));
        };
        let prefix = format!("{}{key}.", self.prefix);
        Ok(Some(Self { source: self.source, root: Spanned::new(span, table), prefix }))
    }

    /// The byte range of the value at a path of keys, if there is one.
    pub fn span_of(&self, path: &[&str]) -> Option<Range<usize>> {
        let (first, rest) = path.split_first()?;
        let value = rest.iter().try_fold(self.root.get_ref().get(*first)?, |value, key| value.get_ref().get(*key))?;
        Some(value.span())
    }

    /// Whether there is a top-level `key` whose value is not a table.
    pub fn has_value(&self, key: &str) -> bool {
        self.root.get_ref().get(key).is_some_and(|value| !value.get_ref().is_table())
    }

    /// Whether every top-level key is one of `keys`.
    pub fn has_only(&self, keys: &[&str]) -> bool {
        self.root.get_ref().keys().all(|key| keys.contains(&key.get_ref().as_ref()))
    }

    /// A copy in which missing keys are filled in from `defaults`, recursively.
    pub fn with_defaults(&self, defaults: &Document<'a>) -> Self {
        let mut merged = self.clone();
        merge_defaults(merged.root.get_mut(), defaults.root.get_ref());
        merged
    }

    /// Deserialises the document.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        T::deserialize(Deserializer::from(self.root.clone())).map_err(|error| {
            let path = error.span().and_then(|span| keys::path_to(self.root.get_ref(), &span, self.text()));
            from_toml_error(self.source, &error, path.map(|path| format!("{}{path}", self.prefix)).as_deref())
        })
    }

    /// Like [`Self::decode`], but leaves the document empty, which saves copying a large one.
    pub fn take_decoded<T: DeserializeOwned>(&mut self) -> Result<T, FileError> {
        let root = Spanned::new(self.root.span(), std::mem::take(self.root.get_mut()));
        T::deserialize(Deserializer::from(root)).map_err(|error| {
            // The error's key is looked up in the text, parsed again.
            let path_to = |span| keys::path_to(self.source.parse().ok()?.root.get_ref(), &span, self.text());
            from_toml_error(self.source, &error, error.span().and_then(path_to).as_deref())
        })
    }

    /// Fails at the first of `entries` past `limit`. `what` is their name in the message, in the plural.
    pub fn check_count<T>(&self, entries: &[Spanned<T>], limit: usize, what: &str) -> Result<(), FileError> {
        match entries.get(limit) {
            Some(extra) => Err(self.limit_error(extra.span(), limit, what)),
            None => Ok(()),
        }
    }

    /// The error for the entry at `span`, which makes more than `limit` of `what`.
    pub fn limit_error(&self, span: Range<usize>, limit: usize, what: &str) -> FileError {
        self.error(span, format!("this passes the limit of {limit} {what}"))
    }

    /// An error on the line where `span` starts.
    pub fn error(&self, span: Range<usize>, cause: impl AsRef<str>) -> FileError {
        self.source.error_at(span.start, cause.as_ref())
    }
}

fn from_toml_error(source: &SourceFile, error: &toml::de::Error, key: Option<&str>) -> FileError {
    let (offset, cause) = (error.span().map_or(0, |span| span.start), messages::reword(error.message()));
    match key {
        // "unknown" and "missing key" messages already quote the key.
        Some(key) if !cause.starts_with("unknown ") && !cause.starts_with("missing key") => {
            source.error_at(offset, &format!("{cause} (key `{key}`)"))
        }
        Some(_) | None => source.error_at(offset, &cause),
    }
}

fn merge_defaults<'a>(table: &mut DeTable<'a>, defaults: &DeTable<'a>) {
    for (key, default) in defaults {
        match (table.get_mut(key).map(Spanned::get_mut), default.get_ref()) {
            (Some(DeValue::Table(inner)), DeValue::Table(inner_defaults)) => merge_defaults(inner, inner_defaults),
            (Some(_), _) => {}
            (None, _) => drop(table.insert(key.clone(), default.clone())),
        }
    }
}
