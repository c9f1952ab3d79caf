//! Every arena as a picture, to choose the next match's from.

use super::level_panel;
use super::prelude::*;
use crate::menu::context::{LevelEntry, LevelFolder};
use crate::menu::grid::Section;
use crate::menu::row::Card;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let (arenas, chosen) = (context.arenas, context.content.arena.id);
    let card = |level: &LevelEntry| {
        let plain = level_panel::card(level, MenuRequest::SelectArena(level.id));
        Card {
            detail: level.summary().map_or(plain.detail, level_panel::suits),
            is_chosen: level.id == chosen,
            ..plain
        }
    };
    let (own, built_in): (Vec<_>, Vec<_>) = arenas.entries.iter().partition(|level| level.file_name.is_some());
    let mut rows: Vec<Row> = built_in.into_iter().map(card).map(Row::Card).collect();
    let note = format!("{} arenas", rows.len());
    let mut sections = vec![Section { title: "BUILT IN".to_owned(), note, warning: None, cards: rows.len() }];
    let own = own.into_iter().map(card).collect();
    level_panel::add_own((&mut rows, &mut sections), own, LevelFolder::Arenas, arenas.unlisted);

    let default_row = rows.iter().position(|row| row.level().is_some_and(|level| level.id == chosen)).unwrap_or(0);
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("ARENA");
        match canvas.selected_row.level() {
            Some(level) => level_panel::draw_arena(canvas, level, None, context),
            None => level_panel::draw_help(canvas, context),
        }
    };
    PageDesc { default_row, ..PageDesc::grid(rows, sections, decorate) }
}
