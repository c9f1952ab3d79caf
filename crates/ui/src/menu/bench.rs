//! The arena and the tuning that are in use, and the panel that changes the tuning.

use egui::{Align2, Painter, Rect, Stroke, vec2};
use systemflare_core::{Speeds, Tuning};
use systemflare_settings::SettingGroup;

use super::dials::{DIALS, Reading};
use super::pages::settings_of;
use super::rows::{Deed, Pick, Row};
use super::{ChoiceList, Menu, MenuRequest};
use crate::theme::{CYAN, INK, MUTED, TRACK, WHITE, body, display};
use crate::{Hud, speed_graph};

/// What the menu knows of the arena and the tuning that are in use.
#[derive(Debug, Clone, Default)]
pub struct ContentInfo {
    arena: String,
    tuning: String,
    /// Whether there is any tuning but the standard one.
    has_choice: bool,
    has_changes: bool,
    readings: Vec<Reading>,
    speeds: Option<Speeds>,
}

impl ContentInfo {
    /// `tuning` names the file, whose numbers are `saved`. With the panel's changes, they are `now`.
    pub fn new(arena: &str, tuning: &str, [saved, now]: [&Tuning; 2], has_files: bool) -> Self {
        let (numbers, has_changes) = (saved.entries().into_iter().zip(now.entries()).collect::<Vec<_>>(), saved != now);
        let readings = DIALS.iter().filter_map(|dial| {
            let &((_, saved), (_, value)) = numbers.iter().find(|((key, _), _)| key == dial.key)?;
            Some(Reading { dial, value, saved, terminal: now.terminal })
        });
        Self {
            arena: arena.to_owned(),
            tuning: if has_changes { format!("{tuning}, changed") } else { tuning.to_owned() },
            has_choice: has_files || has_changes,
            has_changes,
            readings: readings.collect(),
            speeds: Some(now.speeds()),
        }
    }

    pub(super) fn arena(&self) -> Row {
        let help = "Files in a folder named arenas, beside your settings, are listed too.";
        Row::Pick(Pick { list: ChoiceList::Arenas, label: "Arena", chosen: self.arena.clone(), help })
    }

    pub(super) fn tuning(&self) -> Row {
        let help = match self.has_changes {
            true => "Choosing another drops the changes that are not saved.",
            false => "Files in a folder named tunings, beside your settings.",
        };
        Row::Pick(Pick { list: ChoiceList::Tunings, label: "Tuning", chosen: self.tuning.clone(), help })
    }

    /// For a page that has the row only if it would be of use.
    pub(super) fn tuning_if_any(&self) -> Option<Row> {
        self.has_choice.then(|| self.tuning())
    }

    pub(super) fn panel(&self) -> Vec<Row> {
        let buttons = [
            ("Undo changes", MenuRequest::RevertTuning, "Back to the numbers of the file."),
            (
                "Save as a new file",
                MenuRequest::SaveTuning,
                "In your tunings folder. No file that is there is ever replaced.",
            ),
        ];
        let buttons = buttons.map(|(label, request, help)| Row::Button(label, Deed::Ask(request), help));
        let dials = self.readings.iter().copied().map(Row::Dial);
        dials.chain([self.tuning()]).chain(settings_of(SettingGroup::Tuning)).chain(buttons).collect()
    }

    /// The graph, over what a file would say for the selected row.
    pub(super) fn paint_card(&self, painter: &Painter, room: Rect, selected: &Row, hud: &Hud) {
        let card = Rect::from_center_size(room.center(), vec2(560.0, 400.0).min(room.size()));
        let (graph, foot) = card.shrink(20.0).split_top_bottom_at_y(card.bottom() - 56.0);
        painter.rect_filled(card, 0.0, INK.gamma_multiply(0.92));
        painter.rect_filled(card.with_max_y(card.top() + 3.0), 0.0, CYAN);
        let speeds = self.speeds.unwrap_or_else(|| hud.tuning().speeds());
        speed_graph::paint(painter, graph.with_max_y(graph.bottom() - 14.0), speeds, hud);
        painter.hline(foot.x_range(), foot.top() + 4.0, Stroke::new(1.0, TRACK));
        let (words, font, color) = match selected {
            Row::Dial(reading) => (reading.written(), display(17.0), WHITE),
            _ => ("A file can set every number.".to_owned(), body(15.0), MUTED),
        };
        painter.text(foot.left_bottom() - vec2(0.0, 6.0), Align2::LEFT_CENTER, words, font, color);
    }
}

impl Menu {
    /// Tells it what is in use now.
    pub fn set_bench(&mut self, bench: ContentInfo) {
        self.bench = bench;
    }
}
