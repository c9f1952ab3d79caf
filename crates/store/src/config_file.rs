//! A TOML config file that both the game and the player edit, read with error recovery and saved preserving format.
//!
//! A syntax error loses only the lines that it is on. Unknown keys and comments survive a save.

use std::ops::Range;
use std::path::Path;
use std::{fmt, io};

use systemflare_datafile::{FileError, SourceFile};
use toml_edit::{Document, DocumentMut, Item, Key, Table, TableLike};

use crate::salvage::{LOST_SECTION_PREFIX, salvage};
use crate::save_atomically;

const MAX_KIBIBYTES: usize = 64;

/// The types of value that a config file can hold.
#[derive(Debug, Clone, PartialEq)]
pub enum ConfigValue {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<String>),
}

impl From<ConfigValue> for toml_edit::Value {
    fn from(value: ConfigValue) -> Self {
        match value {
            ConfigValue::Bool(flag) => flag.into(),
            ConfigValue::Number(integer) if integer.fract() == 0.0 => (integer as i64).into(),
            ConfigValue::Number(number) => number.into(),
            ConfigValue::Text(text) => text.into(),
            ConfigValue::List(items) => items.into_iter().collect(),
        }
    }
}

impl fmt::Display for ConfigValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        toml_edit::Value::from(self.clone()).fmt(formatter)
    }
}

/// A config file as it was read. Keys match in any letter case.
pub struct ConfigFile {
    source: SourceFile,
    document: Document<String>,
    was_salvaged: bool,
    errors: Vec<FileError>,
}

impl ConfigFile {
    /// Reads a file of at most 64 KiB. A missing file reads as empty.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let source = match path.try_exists() {
            Ok(false) => SourceFile::new(&name, ""),
            _ => SourceFile::read(path)?,
        };
        if source.text().len() > MAX_KIBIBYTES << 10 {
            return Err(source.error(format!("the file is larger than the limit of {MAX_KIBIBYTES} KiB")));
        }
        let Err(error) = Document::parse(source.text()) else { return Self::parse(source, None) };
        // Prefer `datafile`'s message, which is worded for players.
        let fallback = || source.error_at(error.span().unwrap_or_default().start, error.message());
        let syntax_error = source.parse().err().unwrap_or_else(fallback);
        Self::parse(SourceFile::new(name, &salvage(source.text())), Some(syntax_error))
    }

    fn parse(source: SourceFile, syntax_error: Option<FileError>) -> Result<Self, FileError> {
        let document = Document::parse(source.text().to_owned()).map_err(|error| source.error(error.message()))?;
        Ok(Self { source, document, was_salvaged: syntax_error.is_some(), errors: syntax_error.into_iter().collect() })
    }

    /// Whether the file is empty or missing.
    pub fn is_empty(&self) -> bool {
        self.document.is_empty() && self.errors.is_empty()
    }

    pub fn has_section(&self, section: &str) -> bool {
        find(self.document.as_table(), section).is_some()
    }

    /// The value at `path`, converted by `read`, which gets `None` for an unsupported type. `None` if the key is
    /// missing or `read` fails; a failure is added to [`Self::errors`].
    pub fn get<T>(&mut self, path: &[&str], read: impl FnOnce(Option<ConfigValue>) -> Result<T, String>) -> Option<T> {
        let (span, result) = match self.item(path) {
            Ok(found) => found.map(|(span, item)| (span, read(value_of(item))))?,
            Err(span) => (span, Err("expected a section".to_owned())),
        };
        if let Err(cause) = &result {
            self.errors.push(self.source.error_at(span.start, &format!("`{}`: {cause}", path.join("."))));
        }
        result.ok()
    }

    /// The syntax error, if any, and the errors of the values that were read so far.
    pub fn errors(&self) -> &[FileError] {
        &self.errors
    }

    /// Whether lines had to be dropped to make the file parse.
    pub fn was_salvaged(&self) -> bool {
        self.was_salvaged
    }

    pub fn edit(self) -> ConfigEdit {
        let mut document = self.document.into_mut();
        document.retain(|name, _| !name.starts_with(LOST_SECTION_PREFIX));
        ConfigEdit(document)
    }

    /// Fails with the span of a value that is where a section should be.
    fn item(&self, path: &[&str]) -> Result<Option<(Range<usize>, &Item)>, Range<usize>> {
        let mut found = (0..0, self.document.as_item());
        for name in path {
            let Some((key, item)) = find(found.1.as_table_like().ok_or(found.0)?, name) else { return Ok(None) };
            found = (key.span().unwrap_or_default(), item);
        }
        Ok(Some(found))
    }
}

/// A config file with unsaved changes.
pub struct ConfigEdit(DocumentMut);

impl ConfigEdit {
    /// Sets the value at `path`. An existing key keeps its formatting, and a new one gets `comment` after it.
    pub fn set(&mut self, path: &[&str], value: ConfigValue, comment: Option<&str>) {
        let Some((name, table)) = self.parent(path) else { return };
        let mut value = toml_edit::Value::from(value);
        match table.get_mut(&name) {
            Some(item) => {
                *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
                *item = value.into();
            }
            None => {
                value.decor_mut().set_suffix(comment.map(|comment| format!(" # {comment}")).unwrap_or_default());
                table.insert(&name, value.into());
            }
        }
    }

    pub fn remove(&mut self, path: &[&str]) {
        if let Some((name, table)) = self.parent(path) {
            table.remove(&name);
        }
    }

    /// Writes the file atomically.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        save_atomically(path, self.0.to_string().as_bytes())
    }

    /// The last key of `path` as the file spells it, and its section, which is created if needed.
    fn parent(&mut self, path: &[&str]) -> Option<(String, &mut Table)> {
        let spelling = |table: &Table, name: &str| find(table, name).map_or(name, |(key, _)| key.get()).to_owned();
        let (last, sections) = path.split_last()?;
        let mut table = self.0.as_table_mut();
        for name in sections {
            let item = table.entry(&spelling(table, name)).or_insert(Table::new().into());
            // An inline table cannot hold comments, so it is converted to a section.
            *item = std::mem::take(item).into_table().unwrap_or_default().into();
            table = item.as_table_mut()?;
        }
        Some((spelling(table, last), table))
    }
}

/// The last entry whose key is `name` in any letter case.
fn find<'a>(table: &'a dyn TableLike, name: &str) -> Option<(&'a Key, &'a Item)> {
    let (spelled, _) = table.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name)).last()?;
    table.get_key_value(spelled)
}

fn value_of(item: &Item) -> Option<ConfigValue> {
    use toml_edit::Value::*;
    Some(match item.as_value()? {
        Boolean(flag) => ConfigValue::Bool(*flag.value()),
        Integer(integer) => ConfigValue::Number(*integer.value() as f64),
        Float(number) => ConfigValue::Number(*number.value()),
        String(text) => ConfigValue::Text(text.value().clone()),
        Array(items) => {
            ConfigValue::List(items.iter().map(|item| Some(item.as_str()?.to_owned())).collect::<Option<_>>()?)
        }
        Datetime(_) | InlineTable(_) => return None,
    })
}
