//! The genome of the exploit search: a short loop of inputs, and its mutations.

use std::fmt;

use systemflare_core::{Aim, Rng};
use systemflare_sim::{Action, ActionSet, Command};

const MAX_STEPS: usize = 8;
const DURATIONS: [u32; 12] = [1, 1, 2, 4, 8, 12, 20, 30, 45, 65, 100, 240];
const MOVES: [[f64; 2]; 7] = [[0.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0], [-1.0, 0.0], [1.0, 1.0], [0.0, -1.0]];
/// In degrees: left of the starting direction, and above the horizon.
const YAWS: [f64; 11] = [0.0, 0.0, 0.0, 20.0, -20.0, 60.0, -60.0, 90.0, -90.0, 130.0, -130.0];
const PITCHES: [f64; 8] = [-2.0, -2.0, -2.0, -6.0, -25.0, -80.0, 20.0, 50.0];

/// Some ticks of the same buttons, over which the view turns evenly to `aim`.
#[derive(Debug, Clone, Copy)]
struct LoopStep {
    ticks: u32,
    held: ActionSet,
    movement: [f64; 2],
    aim: [f64; 2],
}

#[derive(Debug, Clone)]
pub(crate) struct InputLoop {
    /// An index into the arena's spawns, modulo their number.
    pub(crate) spawn: usize,
    steps: Vec<LoopStep>,
}

fn pick<T: Copy + Default>(choices: &[T], rng: &mut Rng) -> T {
    rng.choose(choices).copied().unwrap_or_default()
}

fn random_index(count: usize, rng: &mut Rng) -> usize {
    rng.range(0.0, count as f64) as usize
}

impl LoopStep {
    fn random(buttons: &[Action], rng: &mut Rng) -> Self {
        Self {
            held: buttons.iter().copied().filter(|_| rng.chance(0.35)).collect(),
            ticks: pick(&DURATIONS, rng),
            movement: pick(&MOVES, rng),
            aim: [pick(&YAWS, rng), pick(&PITCHES, rng)],
        }
    }
}

impl InputLoop {
    pub(crate) fn random(buttons: &[Action], rng: &mut Rng) -> Self {
        let steps = (0..2 + random_index(4, rng)).map(|_| LoopStep::random(buttons, rng)).collect();
        Self { spawn: random_index(256, rng), steps }
    }

    /// A copy with one mutation, or sometimes several.
    pub(crate) fn mutated(&self, buttons: &[Action], rng: &mut Rng) -> Self {
        let (mut mutant, fresh) = (self.clone(), LoopStep::random(buttons, rng));
        let (count, at) = (self.steps.len(), random_index(self.steps.len(), rng));
        let step = &mut mutant.steps[at];
        match random_index(9, rng) {
            0 => step.ticks = fresh.ticks,
            1 => step.movement = fresh.movement,
            2 => step.aim[0] = fresh.aim[0],
            3 => step.aim[1] = fresh.aim[1],
            4 if count < MAX_STEPS => mutant.steps.insert(at, fresh),
            5 if count > 1 => _ = mutant.steps.remove(at),
            6 => mutant.spawn = random_index(256, rng),
            _ => {
                let button = buttons[random_index(buttons.len(), rng)];
                step.held = step.held.set(button, !step.held.contains(button));
            }
        }
        if rng.chance(0.4) { mutant.mutated(buttons, rng) } else { mutant }
    }

    /// The aim that it has before its first tick, for a player who faces `ahead`.
    pub(crate) fn first_aim(&self, ahead: Aim) -> Aim {
        let [left, up] = self.steps[self.steps.len() - 1].aim;
        ahead.turned(left, up)
    }

    /// Its commands, repeated without end. If the player `stands`, they have no movement.
    pub(crate) fn commands(&self, ahead: Aim, stands: bool) -> impl Iterator<Item = Command> {
        let before = self.steps.iter().cycle().skip(self.steps.len() - 1);
        before.zip(self.steps.iter().cycle()).flat_map(move |(before, step)| {
            (1..=step.ticks).map(move |tick| {
                let alpha = f64::from(tick) / f64::from(step.ticks);
                let [left, up] = [0, 1].map(|axis| before.aim[axis] + (step.aim[axis] - before.aim[axis]) * alpha);
                Command::new(ahead.turned(left, up), if stands { [0.0; 2] } else { step.movement }, step.held)
            })
        })
    }
}

impl fmt::Display for InputLoop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for LoopStep { ticks, held, movement, aim } in &self.steps {
            let held: Vec<_> = Action::ALL.iter().filter(|action| held.contains(**action)).collect();
            write!(out, "\n       {ticks:>3} ticks: turn to {aim:?}, move {movement:?}, hold {held:?}")?;
        }
        Ok(())
    }
}
