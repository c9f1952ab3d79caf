//! [`BuiltPage`]: the current page, built and laid out. Input handling and drawing both read it.

use egui::{Pos2, Rect};
use systemflare_input::{BindingSlot, MenuKey};

use super::context::{MenuContext, ShownLevel};
use super::draw_card::{card_picture_rect, picture_size};
use super::event::{ChoiceList, MenuRequest};
use super::layout::{self, PageLayout};
use super::page::Page;
use super::page_desc::PageDesc;
use super::row::{Card, Choice, Row, RowAction};
use super::selection::Selection;
use super::{Menu, grid, pages};
use crate::widgets::screen_layout;

/// A clickable part of a page.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum HitTarget {
    /// A row's index, and the key that a click on this part of it acts as.
    Row(usize, Option<MenuKey>),
    Slot(usize, BindingSlot),
    Slider(usize),
    Tab(Page),
    /// A prompt or key cap that acts as this key.
    Key(MenuKey),
    ScrollBar,
}

pub(super) struct BuiltPage<'a> {
    pub(super) desc: PageDesc<'a>,
    pub(super) selection: Selection,
    pub(super) layout: PageLayout,
    /// The keys that do something here, with their labels, for the bottom of the page.
    pub(super) prompts: Vec<(MenuKey, &'static str)>,
    /// In layout units.
    pub(super) pointer: Option<Pos2>,
    /// The pixels in each layout unit.
    scale: f32,
}

impl<'a> BuiltPage<'a> {
    pub(super) fn new(menu: &Menu, context: MenuContext<'a>) -> Self {
        let desc = pages::build(menu.page(), context);
        let mut selection = menu.selection.resolved(&desc);
        let (screen, scale) = screen_layout(menu.size, context.settings);
        let layout = if desc.is_grid() {
            let layout = grid::layout(screen, &desc, selection.scroll, selection.row);
            selection.scroll = layout.visible.start;
            layout
        } else {
            PageLayout::of_list(screen, desc.geometry, desc.rows.len(), desc.is_form.then_some(selection.scroll))
        };
        Self {
            layout,
            scale,
            prompts: prompts(menu, &desc, &desc.rows[selection.row]),
            pointer: menu.pointer.pixel.map(|pixel| pixel / scale),
            desc,
            selection,
        }
    }

    pub(super) fn selected_row(&self) -> &Row {
        &self.desc.rows[self.selection.row]
    }

    /// The row above or below the selected one. `None` at the top or the bottom.
    pub(super) fn neighbor(&self, is_below: bool) -> Option<usize> {
        let (row, lines) = (self.selection.row, &self.layout.lines);
        let line = self.layout.line_of(row).map_or(row..row + 1, |line| lines[line].clone());
        let next = if is_below { line.end } else { line.start.checked_sub(1)? };
        (next < self.desc.rows.len()).then(|| self.in_same_column(next))
    }

    /// The row that is on the same line as `other`, and as near as can be to the selected one's column.
    pub(super) fn in_same_column(&self, other: usize) -> usize {
        self.layout.line_of(other).map_or(other, |line| self.layout.row_in_line(line, self.selection.row))
    }

    pub(super) fn shown_levels(&self) -> Vec<ShownLevel> {
        let selected_card = self.selected_row().level().filter(|_| self.desc.is_grid()).map(|level| level.id);
        let picture = Some(picture_size(self.layout.panel_picture(), self.scale));
        let featured = self.desc.featured.or(selected_card).map(|id| ShownLevel { id, picture, is_featured: true });
        let in_rows = self.layout.rows().filter_map(|(index, rect)| {
            let row = &self.desc.rows[index];
            let (id, picture) = match (row.level(), row.action()) {
                (Some(level), _) => (level.id, Some(picture_size(card_picture_rect(rect), self.scale))),
                (None, Some(RowAction::Request(MenuRequest::StartCourse(id)))) if self.desc.is_form => (id, None),
                (None, _) => return None,
            };
            Some(ShownLevel { id, picture, is_featured: false })
        });
        featured.into_iter().chain(in_rows).collect()
    }

    /// Each tab's label, page and rectangle.
    pub(super) fn tabs(&self) -> impl Iterator<Item = (&'static str, Page, Rect)> {
        let tabs = &self.desc.tabs;
        tabs.iter().enumerate().map(|(index, &(label, page))| (label, page, self.layout.tab(index, tabs.len())))
    }

    /// The key caps at the ends of the tab bar, if there is one.
    pub(super) fn tab_keys(&self) -> impl Iterator<Item = (MenuKey, Rect)> {
        self.layout.tab_keys().into_iter().filter(|_| !self.desc.tabs.is_empty())
    }

    /// What is under the pointer.
    pub(super) fn hit_test(&self) -> Option<HitTarget> {
        let at = self.pointer?;
        let tabs = self.tabs().map(|(_, page, rect)| (HitTarget::Tab(page), rect));
        let prompts = self.prompts.iter().enumerate().map(|(index, &(key, _))| (key, self.layout.prompt(index)));
        let keys = self.tab_keys().chain(prompts).map(|(key, rect)| (HitTarget::Key(key), rect));
        let scroll_bar = self.layout.scroll_bar().map(|track| (HitTarget::ScrollBar, track.expand(8.0)));
        let hit = tabs.chain(keys).chain(scroll_bar).find(|(_, rect)| rect.contains(at));
        hit.map(|(target, _)| target).or_else(|| self.hit_test_rows(at)).or_else(|| self.hit_test_panel(at))
    }

    /// A click on the chosen arena's picture is one on its row.
    fn hit_test_panel(&self, at: Pos2) -> Option<HitTarget> {
        let (index, _) = self.layout.rows().find(|(index, _)| self.desc.rows[*index].picker() == Some(Page::Arenas))?;
        self.layout.panel_picture().contains(at).then_some(HitTarget::Row(index, Some(MenuKey::Confirm)))
    }

    fn hit_test_rows(&self, at: Pos2) -> Option<HitTarget> {
        let (index, rect) = self.layout.rows().find(|(_, rect)| rect.contains(at))?;
        let (row, value) = (&self.desc.rows[index], layout::value_rect(rect));
        Some(if row.action().is_some() || matches!(row, Row::Choice(Choice { list: ChoiceList::Mutator(_), .. })) {
            HitTarget::Row(index, Some(MenuKey::Confirm))
        } else if row.picker().is_some() {
            let arrows = [(MenuKey::Left, value.left()), (MenuKey::Right, value.right())];
            let arrow = arrows.into_iter().find(|(_, x)| (at.x - x).abs() < 44.0);
            HitTarget::Row(index, Some(arrow.map_or(MenuKey::Confirm, |(key, _)| key)))
        } else if let Row::Binding(..) = row {
            HitTarget::Slot(index, if at.x < value.center().x { BindingSlot::First } else { BindingSlot::Second })
        } else if row.is_slider() && at.x > layout::slider_track(rect).left() - 10.0 {
            HitTarget::Slider(index)
        } else if row.is_slider() || at.x < value.left() {
            HitTarget::Row(index, None)
        } else {
            HitTarget::Row(index, Some(if at.x < value.left() + 90.0 { MenuKey::Left } else { MenuKey::Right }))
        })
    }
}

fn prompts(menu: &Menu, desc: &PageDesc, selected: &Row) -> Vec<(MenuKey, &'static str)> {
    if menu.pending.is_capturing() {
        return vec![(MenuKey::Menu, "CANCEL")];
    }
    let back = if menu.history.is_empty() { desc.back_resumes.then_some("RESUME") } else { Some("BACK") };
    let for_row: &[_] = match selected {
        Row::Card(Card { options: Some(Page::Cosmetics(_)), action, .. }) => {
            let both = &[(MenuKey::Confirm, "SELECT"), (MenuKey::Options, "COSMETICS")];
            &both[usize::from(matches!(action, RowAction::Refuse))..]
        }
        _ if matches!(selected.action(), Some(RowAction::Refuse)) => &[],
        Row::Card(Card { options: Some(_), .. }) => &[(MenuKey::Confirm, "SELECT"), (MenuKey::Options, "OPTIONS")],
        Row::Button(_) | Row::Item(_) | Row::Card(_) => &[(MenuKey::Confirm, "SELECT")],
        Row::Choice(Choice { list: ChoiceList::Arenas | ChoiceList::Mutators, .. }) => &[(MenuKey::Confirm, "SEE ALL")],
        Row::Choice(Choice { list: ChoiceList::Mutator(_), .. }) => &[(MenuKey::Confirm, "SWITCH")],
        Row::Vote(_) => &[(MenuKey::Confirm, "VOTE")],
        Row::Binding(..) => &[(MenuKey::Confirm, "REBIND"), (MenuKey::Clear, "CLEAR")],
        Row::Text(..) => &[(MenuKey::Confirm, "EDIT")],
        Row::Choice(_) => &[(MenuKey::Confirm, "NEXT")],
        Row::Tuning(_) => &[(MenuKey::Clear, "UNDO")],
        Row::Setting(_) | Row::PadLayout => &[(MenuKey::Clear, "DEFAULT")],
    };
    back.map(|label| (MenuKey::Back, label)).into_iter().chain(for_row.iter().copied()).collect()
}
