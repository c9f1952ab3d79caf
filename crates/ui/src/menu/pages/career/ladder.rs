//! The ladder: every challenge as a picture with its stars, league by league, and then the player's own.

use egui::{Align2, vec2};
use systemflare_career::{Challenge, ChallengeFile, ChallengeId, League, Rung, StarTable};

use super::super::prelude::*;
use super::{next_reward, panel};
use crate::menu::context::{CareerAction, LevelEntry, LevelState, describe_cosmetic};
use crate::menu::grid::{Columns, Section};
use crate::menu::row::{Card, ChallengeBadge};
use crate::theme::{AMBER, MUTED, body_font, display_font};
use crate::widgets::draw_star;

pub(in crate::menu::pages) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let (stars, files) = (&context.career.earned.stars, context.career.files);
    let mut sections: Vec<Section> = League::ALL.into_iter().map(|league| section(league, stars)).collect();
    let note = if files.is_empty() { "None yet" } else { "Their stars open nothing" }.to_owned();
    sections.push(Section { title: "YOUR OWN".to_owned(), note, warning: None, cards: files.len() + 1 });

    let rungs = Rung::all().map(|rung| rung_card(rung, context));
    let own = files.iter().enumerate().map(|(index, file)| file_card(index, file, context));
    let cosmetics = super::cosmetics::first_tab(context);
    let cards = rungs.chain(own).chain([folder_card()]);
    let mut rows: Vec<Row> = cards.map(|card| Row::Card(Card { options: Some(cosmetics), ..card })).collect();
    rows.extend([
        Row::button_with_help("Cosmetics", cosmetics, "Wear the trails, poses and accents that your stars earn."),
        Row::button_with_help("Profile", Page::Profile, "Your medals, stars, personal bests and kills by move."),
    ]);
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("CAREER");
        draw_total(canvas, context);
        panel::draw(canvas, context);
        super::super::seats::draw_strip(canvas, context, false);
    };
    let default_row = stars.next_goal().map_or(0, |rung| rung.number() - 1);
    PageDesc { default_row, columns: Columns::SixOrThree, ..PageDesc::grid(rows, sections, decorate) }
}

fn section(league: League, stars: &StarTable) -> Section {
    let cards = league.rungs().count();
    let won: u32 = league.rungs().map(|rung| stars.get(rung.name()).count()).sum();
    Section {
        title: league.title().to_uppercase(),
        note: format!("{won} of {} stars", 3 * cards),
        warning: None,
        cards,
    }
}

fn rung_card(rung: Rung, context: MenuContext) -> Card {
    let stars = &context.career.earned.stars;
    let stars_to_open = (!stars.is_open(rung)).then(|| rung.stars_to_open());
    let badge = ChallengeBadge { id: ChallengeId::Rung(rung), stars: stars.get(rung.name()), stars_to_open };
    challenge_card(rung.challenge(), badge, context)
}

fn file_card(index: usize, file: &ChallengeFile, context: MenuContext) -> Card {
    let stars = context.career.earned.stars.get(&file.key());
    let badge = ChallengeBadge { id: ChallengeId::File(index), stars, stars_to_open: None };
    match &file.challenge {
        Ok(challenge) => challenge_card(challenge, badge, context),
        Err(error) => {
            let name = file.path.file_name().unwrap_or_default().display().to_string();
            let error = error.to_string().replacen(&error.file, &name, 1);
            let level = LevelEntry { name, state: LevelState::Broken(error), ..LevelEntry::default() };
            // It is read again when it is chosen, so one that has been fixed is played.
            super::super::level_panel::card(&level, MenuRequest::StartChallenge(badge.id))
        }
    }
}

fn challenge_card(challenge: &Challenge, badge: ChallengeBadge, context: MenuContext) -> Card {
    let is_open = badge.stars_to_open.is_none();
    Card {
        level: pictured_arena(challenge, context).cloned(),
        title: challenge.title.to_uppercase(),
        detail: challenge.mode.info().title.to_owned(),
        challenge: Some(badge),
        action: if is_open { MenuRequest::StartChallenge(badge.id).into() } else { RowAction::Refuse },
        ..folder_card()
    }
}

/// An arena in a file of its own has no picture. A duel through the small arenas has that of the first.
fn pictured_arena<'a>(challenge: &Challenge, context: MenuContext<'a>) -> Option<&'a LevelEntry> {
    let name = challenge.pictured_arena();
    let mut built_in = context.arenas.entries.iter().filter(|entry| entry.file_name.is_none());
    built_in.find(|entry| entry.name.eq_ignore_ascii_case(name))
}

fn folder_card() -> Card {
    Card {
        level: None,
        title: "OPEN FOLDER".to_owned(),
        detail: ".toml".to_owned(),
        value: String::new(),
        medal: None,
        challenge: None,
        is_chosen: false,
        action: MenuRequest::Career(CareerAction::OpenFolder).into(),
        options: None,
    }
}

/// Above the buttons in the corner.
fn draw_total(canvas: &PagePainter, context: MenuContext) {
    let total = context.career.earned.stars.total();
    let (note, color) = match context.career.unseen.first() {
        Some(&new) => (format!("New under Cosmetics: the {}", describe_cosmetic(new)), AMBER),
        None => (next_reward(total), MUTED),
    };
    let (painter, at) = (canvas.painter, canvas.layout.list.right_top() - vec2(6.0, 66.0));
    let count =
        painter.text(at, Align2::RIGHT_CENTER, format!("{total} / {}", StarTable::MAX), display_font(20.0), AMBER);
    draw_star(painter, count.left_center() - vec2(16.0, 0.0), 10.0, true);
    painter.text(count.left_center() - vec2(38.0, 0.0), Align2::RIGHT_CENTER, note, body_font(13.0), color);
}
