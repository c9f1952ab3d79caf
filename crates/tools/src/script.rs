//! A player's `[[player.input]]` spans, played back as commands.

use serde::Deserialize;
use systemflare_core::{Aim, DT, Tick};
use systemflare_datafile::value::{Named, Numbers, Whole};
use systemflare_sim::{Action, Actions, Command};

/// An hour of play.
pub(crate) const MOST_TICKS: u64 = 432_000;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Span {
    pub(crate) from: Whole<0, { u32::MAX as u64 }>,
    pub(crate) to: Whole<0, { u32::MAX as u64 }>,
    #[serde(default, rename = "move")]
    movement: Numbers<2>,
    #[serde(default)]
    turn: Numbers<2>,
    #[serde(default)]
    hold: Vec<Named<Action>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Script {
    /// Spans that have not begun, the next one last.
    waiting: Vec<Span>,
    active: Vec<Span>,
    /// Unquantised, so that a slow turn is not rounded away.
    aim: Aim,
}

impl Script {
    pub(crate) fn new(mut spans: Vec<Span>, aim: Aim) -> Self {
        spans.sort_by_key(|span| std::cmp::Reverse(span.from.0));
        Self { waiting: spans, active: Vec::new(), aim }
    }

    /// The command for `tick`. Ticks must be asked for in order.
    pub(crate) fn command(&mut self, Tick(tick): Tick) -> Command {
        while let Some(span) = self.waiting.pop_if(|span| span.from.0 <= tick) {
            self.active.push(span);
        }
        self.active.retain(|span| tick < span.to.0);

        let total =
            |part: fn(&Span) -> [f64; 2]| [0, 1].map(|axis| self.active.iter().map(|span| part(span)[axis]).sum());
        let (movement, [left, up]): ([f64; 2], [f64; 2]) = (total(|span| span.movement.0), total(|span| span.turn.0));
        let held: Actions = self.active.iter().flat_map(|span| &span.hold).map(|Named(action)| *action).collect();
        self.aim = self.aim.turned(left * DT, up * DT);
        Command::new(self.aim, movement, held)
    }
}
