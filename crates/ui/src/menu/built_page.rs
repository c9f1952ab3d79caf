//! [`BuiltPage`]: the current page, built and laid out. Input handling and drawing both read it.

use egui::{Pos2, Rect};
use systemflare_input::{BindingSlot, MenuKey};

use super::context::MenuContext;
use super::layout::{self, PageLayout};
use super::page::Page;
use super::page_desc::PageDesc;
use super::row::Row;
use super::selection::Selection;
use super::{Menu, pages};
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
}

impl<'a> BuiltPage<'a> {
    pub(super) fn new(menu: &Menu, context: MenuContext<'a>) -> Self {
        let desc = pages::build(menu.page(), context);
        let selection = menu.selection.resolved(&desc);
        let (screen, scale) = screen_layout(menu.size, context.settings);
        Self {
            layout: PageLayout::new(screen, desc.geometry, desc.rows.len(), desc.is_form.then_some(selection.scroll)),
            prompts: prompts(menu, &desc, &desc.rows[selection.row]),
            pointer: menu.pointer.pixel.map(|pixel| pixel / scale),
            desc,
            selection,
        }
    }

    pub(super) fn selected_row(&self) -> &Row {
        &self.desc.rows[self.selection.row]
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
        hit.map(|(target, _)| target).or_else(|| self.hit_test_rows(at))
    }

    fn hit_test_rows(&self, at: Pos2) -> Option<HitTarget> {
        let (index, rect) = self.layout.rows().find(|(_, rect)| rect.contains(at))?;
        let (row, value) = (&self.desc.rows[index], layout::value_rect(rect));
        Some(if row.action().is_some() {
            HitTarget::Row(index, Some(MenuKey::Confirm))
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
        Row::Button(_) | Row::Item(_) => &[(MenuKey::Confirm, "SELECT")],
        Row::Vote(..) => &[(MenuKey::Confirm, "VOTE")],
        Row::Binding(..) => &[(MenuKey::Confirm, "REBIND"), (MenuKey::Clear, "CLEAR")],
        Row::Text(..) => &[(MenuKey::Confirm, "EDIT")],
        Row::Choice(_) => &[(MenuKey::Confirm, "NEXT")],
        Row::Tuning(_) => &[(MenuKey::Clear, "UNDO")],
        Row::Setting(_) | Row::PadLayout => &[(MenuKey::Clear, "DEFAULT")],
    };
    back.map(|label| (MenuKey::Back, label)).into_iter().chain(for_row.iter().copied()).collect()
}
