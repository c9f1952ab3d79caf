//! Scripted input: plays a player's `[[player.input]]` spans back as commands.

use serde::Deserialize;
use systemflare_core::{Aim, DT, Tick};
use systemflare_datafile::value::{Integer, Named, Numbers};
use systemflare_sim::{Action, Command};

/// An hour of play.
pub(crate) const MAX_TICKS: u64 = 432_000;

/// Inputs that apply on ticks `from..to`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct InputSpan {
    pub(crate) from: Integer<0, { u32::MAX as u64 }>,
    pub(crate) to: Integer<0, { u32::MAX as u64 }>,
    #[serde(default, rename = "move")]
    movement: Numbers<2>,
    #[serde(default)]
    turn: Numbers<2>,
    #[serde(default)]
    hold: Vec<Named<Action>>,
}

#[derive(Debug, Clone)]
pub(crate) struct InputScript {
    /// The starts and ends of spans that are still to come, the next one last.
    changes: Vec<InputChange>,
    /// The running sum of the active spans, so that a tick costs the same however many overlap.
    total: InputSum,
    /// Unquantised, so that a slow turn is not rounded away.
    aim: Aim,
}

#[derive(Debug, Clone)]
struct InputChange {
    tick: u64,
    input: InputSum,
}

/// Axes are summed in fixed point, which is exact, so a span that ends leaves no rounding error behind.
const AXIS_SCALE: f64 = (1_u128 << 80) as f64;

#[derive(Debug, Clone, Default)]
struct InputSum {
    /// Right, forward, yaw and pitch.
    axes: [i128; 4],
    /// How many spans hold each of [`Action::ALL`].
    held: [i32; Action::ALL.len()],
}

impl InputSpan {
    /// What it adds to the sum: with `sign` 1 at its start, and -1 at its end.
    fn input(&self, sign: i32) -> InputSum {
        let ([right, forward], [left, up]) = (self.movement.0, self.turn.0);
        InputSum {
            axes: [right, forward, left, up].map(|axis| (axis * AXIS_SCALE) as i128 * i128::from(sign)),
            held: std::array::from_fn(|index| sign * i32::from(self.hold.contains(&Named(Action::ALL[index])))),
        }
    }
}

impl InputScript {
    pub(crate) fn new<'a>(spans: impl Iterator<Item = &'a InputSpan>, aim: Aim) -> Self {
        let ends = |span: &InputSpan| {
            [(span.from.0, 1), (span.to.0, -1)].map(|(tick, sign)| InputChange { tick, input: span.input(sign) })
        };
        let mut changes: Vec<InputChange> = spans.flat_map(ends).collect();
        changes.sort_by_key(|change| std::cmp::Reverse(change.tick));
        Self { changes, total: InputSum::default(), aim }
    }

    /// The command for `tick`. Ticks must be asked for in order.
    pub(crate) fn command(&mut self, Tick(tick): Tick) -> Command {
        while let Some(InputChange { input, .. }) = self.changes.pop_if(|change| change.tick <= tick) {
            self.total.axes = std::array::from_fn(|index| self.total.axes[index] + input.axes[index]);
            self.total.held = std::array::from_fn(|index| self.total.held[index] + input.held[index]);
        }
        let [right, forward, left, up] = self.total.axes.map(|axis| axis as f64 / AXIS_SCALE);
        let held = Action::ALL.iter().zip(self.total.held).filter(|(_, spans)| *spans > 0).map(|(action, _)| *action);
        self.aim = self.aim.turned(left * DT, up * DT);
        Command::new(self.aim, [right, forward], held.collect())
    }
}
