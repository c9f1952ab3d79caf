//! The pause menu and the results of a challenge, each with its three stars.

use egui::{Align2, vec2};
use systemflare_career::{ChallengeId, Rung, StarTable};

use super::prelude::*;
use crate::hud::{Hud, cutscene};
use crate::menu::context::{CareerAction, ChallengeInfo};
use crate::theme::{AMBER, MUTED, WHITE, body_font, display_font};
use crate::widgets::{draw_arriving_star, draw_star, legend, truncated_text};

const STAR_SPACING: f32 = 28.0;
/// The height between the headline and the rows, which the stars fill.
const STARS_HEIGHT: f32 = 3.0 * STAR_SPACING + 20.0;
const NOTE_HEIGHT: f32 = 22.0;
/// In seconds. On the results, the new stars arrive one after another.
const ARRIVAL_GAP: f64 = 0.25;
const WIDTH: f32 = 360.0;

/// A challenge has the standard tuning and one player, so it links to neither page.
pub(super) fn pause(context: MenuContext<'_>) -> PageDesc<'_> {
    let retry = Row::button("Retry", MenuRequest::Restart);
    let rows = vec![common::resume(), retry, career(), common::settings(), common::main_menu(), common::quit()];
    let decorate = move |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        canvas.headline("PAUSED", STARS_HEIGHT, hud);
        draw_stars(canvas, STARS_HEIGHT, hud);
        legend::draw_column(canvas.painter, canvas.side_area(), context.settings, canvas.device);
    };
    PageDesc { dims_world: true, back_resumes: true, ..PageDesc::buttons(rows, decorate) }
}

/// The first row is the next challenge after a win, and another try after a loss.
pub(super) fn results(context: MenuContext<'_>, info: ChallengeInfo) -> PageDesc<'_> {
    let is_open = |rung: &Rung| rung.stars_to_open() <= info.total_stars;
    let mut rows = vec![Row::button("Retry", MenuRequest::Restart)];
    if let Some(next) = info.rung.and_then(Rung::next).filter(is_open) {
        let row = Row::button("Next challenge", MenuRequest::StartChallenge(ChallengeId::Rung(next)));
        rows.insert(usize::from(!info.is_won), row);
    }
    rows.extend(super::career::cosmetics::offer(context));
    rows.extend(context.replays.current.map(|index| Row::button("Watch replay", MenuRequest::WatchReplay(index))));
    rows.extend([career(), common::main_menu()]);
    let decorate = move |canvas: &PagePainter| {
        let Some(hud) = canvas.hud else { return };
        let margin = STARS_HEIGHT + if info.rung.is_some() { NOTE_HEIGHT } else { 0.0 };
        canvas.headline(&cutscene::headline(hud), margin, hud);
        draw_stars(canvas, margin, hud);
        if let Some(rung) = info.rung {
            let anchor = (canvas.layout.list.left_top() + vec2(6.0, -NOTE_HEIGHT), Align2::LEFT_CENTER);
            truncated_text(canvas.painter, anchor, &note(rung, info), body_font(13.0), MUTED, WIDTH);
        }
        cutscene::draw_scores(canvas.painter, hud, canvas.side_area().bottom());
    };
    PageDesc { delays_input: true, ..PageDesc::buttons(rows, decorate) }
}

fn career() -> Row {
    Row::button("Career", MenuRequest::Career(CareerAction::Open))
}

/// Where the ladder goes from `rung`.
fn note(rung: Rung, ChallengeInfo { is_won, total_stars, .. }: ChallengeInfo) -> String {
    let Some(next) = rung.next() else {
        let standing = if is_won { "YOU ARE THE CHAMPION" } else { "THE LAST RUNG" };
        return format!("{standing}  ·  {total_stars} OF {} STARS", StarTable::MAX);
    };
    let title = next.challenge().title.to_uppercase();
    match next.stars_to_open().saturating_sub(total_stars) {
        0 => format!("NEXT: {title}"),
        1 => format!("1 MORE STAR OPENS {title}"),
        missing => format!("{missing} MORE STARS OPEN {title}"),
    }
}

/// From `margin` above the rows.
fn draw_stars(canvas: &PagePainter, margin: f32, hud: &Hud) {
    let Some(challenge) = hud.challenge else { return };
    let mut arrival = canvas.age - ARRIVAL_GAP;
    for (index, line) in challenge.star_lines().into_iter().enumerate() {
        let left = canvas.layout.list.left_top() + vec2(4.0, STAR_SPACING * (index as f32 + 0.5) + 2.0 - margin);
        let is_won = line.is_won_now() || line.was_won_earlier;
        if line.is_won_now() && !line.was_won_earlier && challenge.run.judge().is_over() {
            draw_arriving_star(canvas.painter, left + vec2(12.0, 0.0), 11.0, arrival);
            arrival -= ARRIVAL_GAP;
        } else {
            draw_star(canvas.painter, left + vec2(12.0, 0.0), 11.0, is_won);
        }
        let (tag, tag_color) = match (line.is_won_now(), line.was_won_earlier) {
            (true, false) => ("NEW", AMBER),
            (false, true) => ("EARLIER", MUTED),
            (true, true) | (false, false) => (line.count.as_str(), MUTED),
        };
        let (anchor, color) = ((left + vec2(32.0, 0.0), Align2::LEFT_CENTER), if is_won { WHITE } else { MUTED });
        let text = truncated_text(canvas.painter, anchor, &line.text, body_font(15.0), color, WIDTH - 50.0);
        let at = text.right_center() + vec2(10.0, 0.0);
        canvas.painter.text(at, Align2::LEFT_CENTER, tag, display_font(13.0), tag_color);
    }
}
