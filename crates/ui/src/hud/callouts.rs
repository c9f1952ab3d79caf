//! Callouts under the score: changes of the lead, the last minute, and a match nearly won.

use egui::{Align2, Color32, Painter, Rect, Shape, vec2};
use systemflare_analysis::callouts::{CALLOUT_TIME, Callout, CalloutTracker, Standing};
use systemflare_core::math::{inverse_lerp, smoothstep};
use systemflare_core::{PlayerId, Ticks};
use systemflare_sim::{MatchPhase, Scoring, World};

use super::compact::full_or_compact;
use super::{Hud, kill_banner};
use crate::theme::{INK, WHITE, display_font};
use crate::widgets::{slanted_rect, truncated_text};

const ENTRANCE_SECONDS: f64 = 0.2;
const FADE_SECONDS: f64 = 0.25;

/// One viewer's callouts.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Callouts {
    tracker: CalloutTracker,
    /// The latest, the standing that it was made in, and its age.
    latest: Option<(Callout, Standing, Ticks)>,
}

impl Callouts {
    pub(super) fn observe(&mut self, world: &World, me: PlayerId) {
        if let Some((_, _, age)) = &mut self.latest {
            age.count_up();
        }
        if let Some(callout) = self.tracker.observe(world, me) {
            self.latest = Some((callout, Standing::new(world, me), Ticks::ZERO));
        }
    }
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let is_shown = !hud.show_scores && matches!(hud.world.referee().phase(), MatchPhase::Playing(_));
    let latest = hud.events.callouts.latest.filter(|(_, _, age)| is_shown && *age < CALLOUT_TIME);
    let Some((callout, standing, age)) = latest else { return };
    if is_outdated(callout, &standing, hud) {
        return;
    }
    let (text, fill) = message(callout, &standing, hud);
    let (age, end) = (age.seconds(), CALLOUT_TIME.seconds());
    let mut painter = painter.clone();
    painter.multiply_opacity(inverse_lerp(age, end, end - FADE_SECONDS) as f32);

    let ([with_core, plain], scale) = full_or_compact(&painter, ([118.0, 98.0], 1.0), ([78.0, 58.0], 0.75));
    let top = if hud.world.core().is_some() { with_core } else { plain };
    let (backing, center) = (painter.add(Shape::Noop), painter.clip_rect().center_top() + vec2(0.0, top));
    let anchor = (center, Align2::CENTER_CENTER);
    let size = if text.chars().count() > 22 { 18.0 * scale } else { 22.0 * scale };
    let text = truncated_text(&painter, anchor, &text, display_font(size), INK, kill_banner::WIDTH - 84.0);
    let band = Rect::from_center_size(center, vec2(text.width() + 32.0, 32.0 * scale));
    painter.set(backing, slanted_rect(band, fill));
    // Stripes close in on it from both sides.
    let spread = 1.0 + 5.0 * (1.0 - smoothstep(age, -ENTRANCE_SECONDS, ENTRANCE_SECONDS) as f32);
    for (side, step) in [(-1.0, 1.0), (-1.0, 2.0), (1.0, 1.0), (1.0, 2.0)] {
        let x = side * (band.width() / 2.0 + 9.0 * step * spread);
        let stripe = Rect::from_center_size(center + vec2(x, 0.0), vec2(9.0 - 3.0 * step, band.height()));
        painter.add(slanted_rect(stripe, fill));
    }
}

/// Whether the lead has changed again since it was called out.
fn is_outdated(callout: Callout, then: &Standing, hud: &Hud) -> bool {
    let lead = |standing: &Standing| standing.ours.cmp(&standing.theirs);
    match callout {
        Callout::LeadTaken | Callout::LeadLost | Callout::LeadTied | Callout::RivalLeads => {
            lead(then) != lead(&Standing::new(hud.world, hud.player.id()))
        }
        Callout::LastMinute | Callout::NearlyWon | Callout::NearlyLost => false,
    }
}

fn message(callout: Callout, standing: &Standing, hud: &Hud) -> (String, Color32) {
    let palette = hud.palette();
    let is_local = hud.local_player == Some(hud.player.id());
    // A subject, and whether it takes a singular verb.
    let ours = match (hud.player.team(), is_local) {
        (Some(_), true) => ("YOUR TEAM", true),
        (Some(_), false) => ("ALLIES", false),
        (None, true) => ("YOU", false),
        (None, false) => (hud.player_name(hud.player.id()), true),
    };
    let theirs = standing.rival.map_or(("ENEMIES", false), |rival| (hud.player_name(rival), true));
    let sentence = |(subject, is_singular): (&str, bool), verb: &str, rest: &str| {
        // A long name is cut, and not the news.
        let subject: String = subject.chars().take(10).collect();
        format!("{subject} {verb}{} {rest}", if is_singular { "S" } else { "" })
    };
    let needed = |points: u32| match standing.scoring {
        Scoring::Kills | Scoring::Rounds | Scoring::Points => {
            format!("ONE {}", standing.scoring.unit(1).to_uppercase())
        }
        Scoring::CoreSeconds => format!("{} s MORE", standing.target.unwrap_or_default().saturating_sub(points)),
    };
    match callout {
        Callout::LeadTaken => (sentence(ours, "TAKE", "THE LEAD"), palette.go),
        Callout::LeadLost | Callout::RivalLeads => (sentence(theirs, "TAKE", "THE LEAD"), palette.enemy),
        Callout::LeadTied => ("TIED FOR THE LEAD".to_owned(), WHITE),
        Callout::LastMinute => ("LAST MINUTE".to_owned(), palette.throw),
        Callout::NearlyWon => (sentence(ours, "NEED", &needed(standing.ours)), palette.go),
        Callout::NearlyLost => (sentence(theirs, "NEED", &needed(standing.theirs)), palette.enemy),
    }
}
