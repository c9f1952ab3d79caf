//! The choice of the next match's mutators: a switch for each.

use systemflare_core::{Mutator, Mutators};

use super::prelude::*;
use crate::menu::event::ChoiceList;
use crate::menu::row::Choice;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let chosen = context.settings.setup.mutators;
    let switch = |mutator: Mutator| {
        let (list, value) = (ChoiceList::Mutator(mutator), if chosen.contains(mutator) { "On" } else { "Off" });
        Row::Choice(Choice { list, label: mutator.title(), value: value.to_owned(), help: help(mutator, chosen) })
    };
    let clear = RowAction::EditSettings(|settings| settings.setup.mutators = Mutators::NONE);
    let mut rows: Vec<Row> = Mutator::all().map(switch).collect();
    rows.extend([Row::button_with_help("All off", clear, "Play by the usual rules."), common::back()]);
    let geometry = |space: ListSpace| {
        let row_height = ((space.bottom - 160.0) / space.row_count as f32).min(48.0);
        ListGeometry { top: 120.0, width: 620.0, row_height }
    };
    PageDesc::form(rows, geometry, |canvas| _ = canvas.heading("MUTATORS"))
}

/// The row of a match's rules that opens the page.
pub(super) fn link(chosen: Mutators) -> Row {
    let (value, help) = match chosen.len() {
        0 => ("None".to_owned(), "Select this row to change the rules: low gravity, rail only and more.".to_owned()),
        1 => (chosen.titles(), chosen.iter().map(Mutator::about).collect()),
        count => (format!("{count} on"), format!("{}.", chosen.titles())),
    };
    Row::Choice(Choice { list: ChoiceList::Mutators, label: "Mutators", value, help })
}

/// What it does, and how it combines with any other that is on and changes the same numbers.
fn help(mutator: Mutator, chosen: Mutators) -> String {
    let overlaps = |other: &Mutator| other.keys().any(|key| mutator.keys().any(|own| own == key));
    let others: Mutators = chosen.with(mutator, false).iter().filter(overlaps).collect();
    if others.is_empty() {
        mutator.about().to_owned()
    } else {
        format!("With {}: each keeps its own attack, and any other is off.", others.titles())
    }
}
