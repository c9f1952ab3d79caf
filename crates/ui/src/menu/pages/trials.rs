//! Every time trial as a picture: the four sets, and then the player's own.

use systemflare_course::{CourseKind, TrialSet};

use super::prelude::*;
use super::{level_panel, trial};
use crate::format::stopwatch;
use crate::menu::context::{CourseEntry, LevelFolder};
use crate::menu::grid::Section;
use crate::menu::row::Card;

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let MenuContext { content, courses, .. } = context;
    let card = |entry: &CourseEntry| card(entry, context);
    let (own, built_in): (Vec<_>, Vec<_>) =
        courses.of_kind(CourseKind::Trial).partition(|entry| entry.level.file_name.is_some());
    let (mut rows, mut sections) = (Vec::new(), Vec::new());
    for set in TrialSet::ALL {
        let trials: Vec<_> = built_in.iter().copied().filter(|entry| entry.set == Some(set)).collect();
        sections.push(section(set, &trials));
        rows.extend(trials.into_iter().map(card).map(Row::Card));
    }
    let own = own.into_iter().map(card).collect();
    level_panel::add_own((&mut rows, &mut sections), own, LevelFolder::Courses, courses.unlisted);
    rows.extend((content.has_tuning_files || content.is_modified).then(|| common::tuning_choice(content)));
    rows.push(super::ghosts::link(None));

    let is_playing = |row: &Row| row.level().is_some_and(|level| Some(level.id) == courses.playing);
    let default_row = rows.iter().position(is_playing).unwrap_or(0);
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("TIME TRIAL");
        match canvas.selected_row.level().and_then(|level| courses.get(level.id)) {
            Some(entry) => trial::draw_details(canvas, entry, context),
            None => level_panel::draw_help(canvas, context),
        }
        super::seats::draw_strip(canvas, context, false);
    };
    PageDesc { default_row, ..PageDesc::grid(rows, sections, decorate) }
}

fn section(set: TrialSet, trials: &[&CourseEntry]) -> Section {
    let finished = trials.iter().filter(|entry| entry.progress.best.is_some()).count();
    let progress = if finished > 0 { format!("  ·  {finished} of {} finished", trials.len()) } else { String::new() };
    let (title, note) = (set.title().to_uppercase(), format!("{}{progress}", set.difficulty()));
    Section { title, note, warning: None, cards: trials.len() }
}

fn card(entry: &CourseEntry, context: MenuContext) -> Card {
    let plain = level_panel::card(&entry.level, MenuRequest::StartCourse(entry.level.id));
    Card {
        detail: entry.summary().map_or(plain.detail, |summary| summary.featured_move.clone()),
        value: entry.progress.best.map(stopwatch).unwrap_or_default(),
        medal: entry.progress.medal(),
        // The players' tags take the room that its prompt would need.
        options: (!context.seats.is_split() && !entry.level.is_broken()).then_some(Page::Trial(entry.level.id)),
        ..plain
    }
}
