//! Rows and layouts that several pages share.

use systemflare_settings::{Setting, SettingGroup};

use crate::menu::context::{ContentInfo, MenuContext};
use crate::menu::event::{ChoiceList, MenuRequest};
use crate::menu::layout::{ListGeometry, ListSpace};
use crate::menu::page::{Page, SettingsTab};
use crate::menu::page_desc::{PageDesc, PagePainter};
use crate::menu::row::{Choice, Row, RowAction};

/// Stands in for an arena's name while a duel goes through them.
pub(super) const ROTATION_NAME: &str = "Small arenas";

pub(super) fn back() -> Row {
    Row::button("Back", RowAction::Back)
}

pub(super) fn resume() -> Row {
    Row::button("Resume", MenuRequest::Resume)
}

pub(super) fn settings() -> Row {
    Row::button("Settings", Page::Settings(SettingsTab::Controls))
}

pub(super) fn main_menu() -> Row {
    Row::button("Main menu", MenuRequest::Leave)
}

pub(super) fn quit() -> Row {
    Row::button("Quit", MenuRequest::Quit)
}

pub(super) fn arena_choice(context: MenuContext) -> Row {
    let help = "Step through the arenas here, or select this row to see them all.".to_owned();
    let value = if context.settings.setup.is_in_rotation() { ROTATION_NAME } else { &context.content.arena.name };
    Row::Choice(Choice { list: ChoiceList::Arenas, label: "Arena", value: value.to_owned(), help })
}

/// Adds the chosen arena's picture and details beside `page`.
pub(super) fn with_arena<'a>(page: PageDesc<'a>, context: MenuContext<'a>) -> PageDesc<'a> {
    let (setup, draw_page) = (context.settings.setup, page.decorate);
    let first_small = super::level_panel::small_entries(context).next().filter(|_| setup.is_in_rotation());
    let arena = first_small.unwrap_or(&context.content.arena);
    let players = setup.bot_count() as usize + context.seats.list.len();
    let decorate = Box::new(move |canvas: &PagePainter| {
        draw_page(canvas);
        match first_small {
            Some(first) => super::level_panel::draw_rotation(canvas, first, context),
            None => super::level_panel::draw_arena(canvas, arena, Some(players), context),
        }
    });
    PageDesc { decorate, featured: Some(arena.id), ..page }
}

pub(super) fn tuning_choice(content: &ContentInfo) -> Row {
    let name = &content.tuning_name;
    let (value, help) = if content.is_modified {
        (format!("{name}, changed"), format!("{} Choosing another drops what is not saved.", content.tuning_help))
    } else {
        (name.clone(), content.tuning_help.clone())
    };
    Row::Choice(Choice { list: ChoiceList::Tunings, label: "Tuning", value, help })
}

/// The arena, the rules, the mutators and the tuning of the next match.
pub(super) fn match_rules(context: MenuContext) -> Vec<Row> {
    let mode = context.settings.setup.mode.info();
    let applies = |row: &Row| {
        let Row::Setting(Setting { path: [_, key], .. }) = row else { return true };
        match *key {
            "score_limit" | "minutes" => mode.has_limits && !mode.has_waves && !mode.has_rounds,
            "bots" => !mode.has_waves && !mode.has_rounds,
            "team_size" | "rotate_arenas" | "rounds" => mode.has_rounds,
            "team_mates" => mode.has_waves,
            _ => true,
        }
    };
    let mut rows = vec![arena_choice(context)];
    rows.extend(Row::settings(SettingGroup::Match).filter(applies));
    rows.push(super::mutators::link(context.settings.setup.mutators));
    rows.push(tuning_choice(context.content));
    rows
}

/// For the lists of servers, players and addresses.
pub(super) fn online_list_geometry(_: ListSpace) -> ListGeometry {
    ListGeometry { top: 120.0, width: 600.0, row_height: 46.0 }
}

/// For a page of text, with only a back button under it.
pub(super) fn text_page_geometry(space: ListSpace) -> ListGeometry {
    ListGeometry { top: space.bottom - 40.0, width: 160.0, row_height: 44.0 }
}
