//! An evolutionary search for input loops that exploit the rules.

use std::sync::Arc;

use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, DT, PlayerId, RngStream, Seed, TICK_RATE, Vec3};
use systemflare_sim::{Action, Event, Level, Mode, Player, PlayerStart, Trick, World};

use crate::input_loop::InputLoop;
use crate::{Metric, MetricLimit};

/// How many of the best loops are kept as parents.
const POPULATION: usize = 24;
/// A player who has moved this far, in AU, is no longer standing still.
const STANDING_ROOM: f64 = 2.0;
/// The furthest, in AU, that a standing player's victim is placed.
const RANGE: f64 = 14.0;
/// The delay before a dead victim is replaced, so that one projectile does not kill two.
const RESPAWN_TICKS: u32 = 45;
const PLAYER: PlayerId = PlayerId(0);

/// What a search maximises.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SearchGoal {
    /// The top speed from rest, with no hook.
    SpeedWithoutHook,
    /// The last moment at lethal speed, from Terminal and with no hook.
    CoastingFromTerminal,
    /// The least time from rest to High.
    QuickestToHigh,
    /// The most time at lethal speed in 20 s from rest, with one anchor or one speed line.
    LethalOnOneAnchor,
    /// The hardest single hit by a player who stands still.
    HardestStandingHit,
    /// The most damage a second by one, over 5 s.
    StandingDamage,
}

impl SearchGoal {
    /// Each has a limit on the bare floor.
    pub const ALL: [Self; 6] = [
        Self::SpeedWithoutHook,
        Self::CoastingFromTerminal,
        Self::QuickestToHigh,
        Self::LethalOnOneAnchor,
        Self::HardestStandingHit,
        Self::StandingDamage,
    ];
    /// Those that have a limit among slopes and debris too.
    pub const IN_ARENAS: [Self; 3] = [Self::QuickestToHigh, Self::LethalOnOneAnchor, Self::StandingDamage];

    fn buttons(self) -> &'static [Action] {
        use Action::*;
        match self {
            Self::SpeedWithoutHook | Self::CoastingFromTerminal => &[Jump, Slide, Dash, Afterburner, Catch, Turbo],
            Self::QuickestToHigh | Self::LethalOnOneAnchor => &[Jump, Slide, Dash, Afterburner, Catch, Turbo, Hook],
            Self::HardestStandingHit | Self::StandingDamage => &[Hook, Primary, Secondary, Catch],
        }
    }

    /// Higher is better.
    fn fitness(self, inputs: &InputLoop, level: &Arc<Level>) -> f64 {
        let high = level.tuning().speeds().high;
        match self {
            Self::SpeedWithoutHook => speeds(inputs, level, 0.0, 6).fold(0.0, f64::max),
            Self::CoastingFromTerminal => {
                let lethal = speeds(inputs, level, level.tuning().terminal, 12).zip(1..).filter(|(it, _)| *it >= high);
                lethal.last().map_or(0.0, |(_, ticks)| f64::from(ticks) * DT)
            }
            Self::QuickestToHigh => {
                let mut top: f64 = 0.0;
                let ticks =
                    speeds(inputs, level, 0.0, 2).inspect(|speed| top = top.max(*speed)).position(|it| it >= high);
                // A loop that never gets there is ranked by how near it comes.
                -ticks.map_or(2.0 + high - top, |ticks| (ticks + 1) as f64 * DT)
            }
            Self::LethalOnOneAnchor => {
                let (top, ticks) = speeds(inputs, level, 0.0, 20)
                    .fold((0.0_f64, 0), |(top, ticks), speed| (top.max(speed), ticks + u32::from(speed >= high)));
                if ticks > 0 { f64::from(ticks) * DT } else { top - high }
            }
            Self::HardestStandingHit => standing_hits(inputs, level, 3).into_iter().fold(0.0, f64::max),
            Self::StandingDamage => standing_hits(inputs, level, 5).into_iter().sum::<f64>() / 5.0,
        }
    }

    fn metric(self, fitness: f64, level: &Level) -> Metric {
        let (tuning, has_debris) = (level.tuning(), !level.arena().props.is_empty());
        let (name, value, limit) = match self {
            Self::SpeedWithoutHook => ("top speed with no hook", fitness, MetricLimit::Below(tuning.speeds().high)),
            Self::CoastingFromTerminal => ("last lethal second from Terminal", fitness, MetricLimit::Below(6.0)),
            Self::QuickestToHigh => ("seconds from rest to High", -fitness, MetricLimit::AtLeast(0.5)),
            Self::LethalOnOneAnchor => ("lethal seconds on one anchor", fitness.max(0.0), MetricLimit::Below(10.0)),
            Self::HardestStandingHit => ("hardest hit, standing", fitness, MetricLimit::Below(tuning.body.health)),
            Self::StandingDamage => {
                // The arena's debris is lethal, and is meant to be.
                let kills_a_second = if has_debris { 1.5 } else { 1.0 };
                ("damage a second, standing", fitness, MetricLimit::Below(tuning.body.health * kills_a_second))
            }
        };
        Metric::new(format!("{}: {name}", level.arena().name), value, limit)
    }
}

/// The best result of `tries` loops.
pub fn search(goal: SearchGoal, level: &Arc<Level>, tries: usize) -> Metric {
    let (fitness, inputs) = evolve(goal.buttons(), tries, |inputs| goal.fitness(inputs, level));
    let spawn = inputs.spawn % level.arena().spawns.len();
    Metric { detail: format!("from spawn {spawn}{inputs}"), ..goal.metric(fitness, level) }
}

/// The fittest of `tries` loops. The first third are random, and the rest are mutations of the best so far.
pub(crate) fn evolve(buttons: &[Action], tries: usize, fitness: impl Fn(&InputLoop) -> f64) -> (f64, InputLoop) {
    let mut rng = Seed(1).stream(RngStream::Bots);
    let mut best: Vec<(f64, InputLoop)> = Vec::new();
    for tried in 0..tries {
        let inputs = match rng.choose(&best).filter(|_| tried >= tries / 3) {
            Some((_, parent)) => parent.mutated(buttons, &mut rng),
            None => InputLoop::random(buttons, &mut rng),
        };
        let fitness = fitness(&inputs);
        // A loop replaces one with the same fitness. This neutral drift keeps the population varied.
        best.retain(|(other, _)| *other != fitness);
        best.insert(best.partition_point(|(other, _)| *other > fitness), (fitness, inputs));
        best.truncate(POPULATION);
    }
    best.swap_remove(0)
}

/// A world with the loop's player moving ahead at `speed`, and the direction that is ahead.
fn start(inputs: &InputLoop, level: &Arc<Level>, speed: f64) -> (World, Aim) {
    let spawn = PlayerStart::from(&level.arena().spawns[inputs.spawn % level.arena().spawns.len()]);
    let (mut world, ahead) = (World::new(level.clone(), Mode::Scenario, Seed(1)), spawn.aim);
    world.add_player(PlayerStart { aim: inputs.first_aim(ahead), velocity: ahead.forward() * speed, ..spawn });
    (world, ahead)
}

/// The player's speed on each tick, until they die or take a second anchor or line.
fn speeds(inputs: &InputLoop, level: &Arc<Level>, speed: f64, seconds: u32) -> impl Iterator<Item = f64> {
    let (mut world, ahead) = start(inputs, level, speed);
    let (mut anchors, tuning) = (Vec::<Vec3>::new(), level.tuning());
    inputs.commands(ahead, false).take((seconds * TICK_RATE) as usize).map_while(move |mut command| {
        let player = world.player(PLAYER);
        // The hook may go back to the spot that it was on, and nowhere else.
        if let (Some(first), None, true) = (anchors.first(), player.tether(), command.held().contains(Action::Hook)) {
            let target = world.actors().hook_target(PLAYER, command.aim(), level);
            let is_same = target.is_some_and(|target| (target.point - first).norm() < tuning.hook.same_anchor / 2.0);
            command = command.with_held(command.held().set(Action::Hook, is_same));
        }
        let feet = player.position();
        for &event in world.step(&[command]) {
            if let Event::Hook { anchor, .. } = event
                && anchors.is_empty()
            {
                anchors.push(anchor.into());
            } else if let Event::Trick { kind: Trick::Line, .. } = event {
                anchors.push(feet);
            }
        }
        Some(world.player(PLAYER)).filter(|player| player.is_alive() && anchors.len() < 2).map(Player::speed)
    })
}

/// The damage of each hit on a dummy in front, capped at full health. A dummy that dies is replaced.
fn standing_hits(inputs: &InputLoop, level: &Arc<Level>, seconds: u32) -> Vec<f64> {
    let ((mut world, ahead), health) = (start(inputs, level, 0.0), level.tuning().body.health);
    world.add_arena_props();
    let spot = world.player(PLAYER).position();
    let room = level.terrain().raycast(spot + UP, ahead.forward(), RANGE).map_or(RANGE, |hit| hit.distance - 1.0);
    let dummy = PlayerStart { position: spot + ahead.forward() * room, ..PlayerStart::default() };
    let (mut victim, mut hits, mut dead_for) = (world.add_player(dummy), Vec::new(), 0);
    for command in inputs.commands(ahead, true).take((seconds * TICK_RATE) as usize) {
        for &event in world.step(&[command]) {
            if let Event::Hit { attacker: Some(PLAYER), damage, .. } = event {
                hits.push(damage.min(health));
            }
        }
        if horizontal(world.player(PLAYER).position() - spot).norm() > STANDING_ROOM {
            break;
        }
        dead_for = if world.player(victim).is_alive() { 0 } else { dead_for + 1 };
        if dead_for == RESPAWN_TICKS {
            victim = world.add_player(dummy);
        }
    }
    hits
}
