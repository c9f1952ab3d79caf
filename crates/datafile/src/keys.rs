//! TOML keys: case folding, and finding the key that an error's span belongs to.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{FileError, SourceFile};

/// Lower-cases every key, recursively. `[[Block]]` and `[[block]]` merge into one list, in file order.
pub(crate) fn to_lower_case(table: &mut DeTable<'_>, source: &SourceFile) -> Result<(), FileError> {
    if table.keys().all(|key| key.get_ref().bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())) {
        return table.iter_mut().try_for_each(|(_, value)| to_lower_case_within(value.get_mut(), source));
    }
    let mut merged = BTreeSet::new();
    for (key, mut value) in std::mem::take(table) {
        to_lower_case_within(value.get_mut(), source)?;
        let lower = Spanned::new(key.span(), Cow::Owned(key.get_ref().to_lowercase()));
        let Some(existing) = table.get_mut(&lower) else {
            table.insert(lower, value);
            continue;
        };
        let later = existing.span().start.max(key.span().start);
        let was_checked = !merged.insert(lower.get_ref().to_string());
        let are_tables = |items: &[Spanned<DeValue<'_>>]| items.iter().all(|item| item.get_ref().is_table());
        match (existing.get_mut(), value.into_inner()) {
            (DeValue::Array(list), DeValue::Array(more)) if (was_checked || are_tables(list)) && are_tables(&more) => {
                for item in more {
                    list.push(item);
                }
            }
            _ => return Err(source.error_at(later, &format!("duplicate key `{}`", lower.get_ref()))),
        }
    }
    for key in merged {
        if let Some(DeValue::Array(list)) = table.get_mut(key.as_str()).map(Spanned::get_mut) {
            list.sort_by_key(|item| item.span().start);
        }
    }
    Ok(())
}

fn to_lower_case_within(value: &mut DeValue<'_>, source: &SourceFile) -> Result<(), FileError> {
    match value {
        DeValue::Table(table) => to_lower_case(table, source),
        DeValue::Array(items) => items.iter_mut().try_for_each(|item| to_lower_case_within(item.get_mut(), source)),
        DeValue::String(_) | DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) | DeValue::Datetime(_) => {
            Ok(())
        }
    }
}

/// The dotted path to the value at `span` of `text`. A list item has the list's path.
pub(crate) fn path_to(table: &DeTable<'_>, span: &Range<usize>, text: &str) -> Option<String> {
    table.iter().find_map(|(key, value)| {
        let rest = path_within(value, span, text)?;
        // A merged default has a span in another file, which could match by chance.
        let written = text.get(key.span())?.trim_matches(['"', '\'']).to_lowercase();
        (written == *key.get_ref()).then(|| written + &rest)
    })
}

fn path_within(value: &Spanned<DeValue<'_>>, span: &Range<usize>, text: &str) -> Option<String> {
    if value.span() == *span {
        return Some(String::new());
    }
    match value.get_ref() {
        DeValue::Table(table) => path_to(table, span, text).map(|path| format!(".{path}")),
        DeValue::Array(items) => items.iter().find_map(|item| path_within(item, span, text)),
        DeValue::String(_) | DeValue::Integer(_) | DeValue::Float(_) | DeValue::Boolean(_) | DeValue::Datetime(_) => {
            None
        }
    }
}

/// For a syntax error at `offset`: the key on that line, if only numeric characters lie between the two.
pub(crate) fn key_of_bad_number(text: &str, offset: usize) -> Option<&str> {
    let (before, value) = text.get(..offset)?.rsplit_once('=')?;
    let is_numeric = |c: char| c.is_ascii_digit() || "+-.".contains(c);
    let starts_as_number = text[before.len() + 1..].trim_start_matches([' ', '\t', '[']).starts_with(is_numeric);
    let is_all_numeric = value.chars().all(|c| is_numeric(c) || " \t[],_e".contains(c));
    // After a comma outside a list, the error is in the next key of an inline table.
    let is_next_key = value.trim_end().ends_with(',') && !value.contains('[');
    let key = before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).next()?;
    (starts_as_number && is_all_numeric && !is_next_key && !key.is_empty()).then_some(key)
}
