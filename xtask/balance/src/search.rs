//! A search for the input script that gets the most for nothing.

use std::sync::Arc;

use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, DT, PlayerId, RngStream, Seed, TICK_RATE, Vec3};
use systemflare_sim::{Action, Event, Level, Mode, Player, PlayerStart, Trick, World};

use crate::script::InputLoop;
use crate::{Metric, MetricLimit};

/// The search keeps this many of the best scripts, and changes those.
const POPULATION: usize = 24;
/// A player who has moved this far, in AU, is no longer standing still.
const STANDING_ROOM: f64 = 2.0;
/// How far off the victim of a standing player is, at most.
const RANGE: f64 = 14.0;
/// A new one takes this many ticks to come, or what killed the last would still be there.
const RESPAWN_TICKS: u32 = 45;
const PLAYER: PlayerId = PlayerId(0);

/// What a search tries to get.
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
    /// All of them, which a bare floor suits.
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

    /// The higher, the better for the script.
    fn fitness(self, script: &InputLoop, level: &Arc<Level>) -> f64 {
        let high = level.tuning().speeds().high;
        match self {
            Self::SpeedWithoutHook => speeds(script, level, 0.0, 6).fold(0.0, f64::max),
            Self::CoastingFromTerminal => {
                let lethal = speeds(script, level, level.tuning().terminal, 12).zip(1..).filter(|(it, _)| *it >= high);
                lethal.last().map_or(0.0, |(_, ticks)| f64::from(ticks) * DT)
            }
            Self::QuickestToHigh => {
                let mut top: f64 = 0.0;
                let ticks =
                    speeds(script, level, 0.0, 2).inspect(|speed| top = top.max(*speed)).position(|it| it >= high);
                // One that never gets there is ranked by how near it comes.
                -ticks.map_or(2.0 + high - top, |ticks| (ticks + 1) as f64 * DT)
            }
            Self::LethalOnOneAnchor => {
                let (top, ticks) = speeds(script, level, 0.0, 20)
                    .fold((0.0_f64, 0), |(top, ticks), speed| (top.max(speed), ticks + u32::from(speed >= high)));
                if ticks > 0 { f64::from(ticks) * DT } else { top - high }
            }
            Self::HardestStandingHit => standing_hits(script, level, 3).into_iter().fold(0.0, f64::max),
            Self::StandingDamage => standing_hits(script, level, 5).into_iter().sum::<f64>() / 5.0,
        }
    }

    fn metric(self, score: f64, level: &Level) -> Metric {
        let (tuning, has_debris) = (level.tuning(), !level.arena().props.is_empty());
        let (name, value, limit) = match self {
            Self::SpeedWithoutHook => ("top speed with no hook", score, MetricLimit::Below(tuning.speeds().high)),
            Self::CoastingFromTerminal => ("last lethal second from Terminal", score, MetricLimit::Below(6.0)),
            Self::QuickestToHigh => ("seconds from rest to High", -score, MetricLimit::AtLeast(0.5)),
            Self::LethalOnOneAnchor => ("lethal seconds on one anchor", score.max(0.0), MetricLimit::Below(10.0)),
            Self::HardestStandingHit => ("hardest hit, standing", score, MetricLimit::Below(tuning.body.health)),
            Self::StandingDamage => {
                // The arena's debris is lethal, and is meant to be.
                let kills_a_second = if has_debris { 1.5 } else { 1.0 };
                ("damage a second, standing", score, MetricLimit::Below(tuning.body.health * kills_a_second))
            }
        };
        Metric::new(format!("{}: {name}", level.arena().name), value, limit)
    }
}

/// The best that `tries` scripts make of `objective`. A third are random, and the rest are changes to the best so far.
pub fn search(objective: SearchGoal, level: &Arc<Level>, tries: usize) -> Metric {
    let (mut chance, buttons) = (Seed(1).stream(RngStream::Bots), objective.buttons());
    let mut best: Vec<(f64, InputLoop)> = Vec::new();
    for tried in 0..tries {
        let script = match chance.choose(&best).filter(|_| tried >= tries / 3) {
            Some((_, parent)) => parent.mutated(buttons, &mut chance),
            None => InputLoop::random(buttons, &mut chance),
        };
        let score = objective.fitness(&script, level);
        // A script takes the place of one that it ties with, so that the search drifts and keeps its variety.
        best.retain(|(other, _)| *other != score);
        best.insert(best.partition_point(|(other, _)| *other > score), (score, script));
        best.truncate(POPULATION);
    }
    let (score, script) = &best[0];
    let spawn = script.spawn % level.arena().spawns.len();
    Metric { detail: format!("from spawn {spawn}{script}"), ..objective.metric(*score, level) }
}

/// A world with the script's player in it, moving ahead at `speed`, and the way that is ahead.
fn start(script: &InputLoop, level: &Arc<Level>, speed: f64) -> (World, Aim) {
    let mut start = PlayerStart::from(&level.arena().spawns[script.spawn % level.arena().spawns.len()]);
    let (mut world, ahead) = (World::new(level.clone(), Mode::Scenario, Seed(1)), start.aim);
    (start.aim, start.velocity) = (script.first_aim(ahead), ahead.forward() * speed);
    world.add_player(start);
    (world, ahead)
}

/// The player's speed on each tick, until they die or take a second anchor or line.
fn speeds(script: &InputLoop, level: &Arc<Level>, speed: f64, seconds: u32) -> impl Iterator<Item = f64> {
    let (mut world, ahead) = start(script, level, speed);
    let (mut anchors, tuning) = (Vec::<Vec3>::new(), level.tuning());
    script.commands(ahead, false).take((seconds * TICK_RATE) as usize).map_while(move |mut command| {
        let player = world.player(PLAYER);
        // The hook may go back to the spot that it was on, and nowhere else.
        if let (Some(first), None, true) = (anchors.first(), player.tether(), command.held().contains(Action::Hook)) {
            let target = world.actors().hook_target(PLAYER, command.aim(), level);
            let is_same = target.is_some_and(|target| (target.point - first).norm() < tuning.hook.same_anchor / 2.0);
            command = command.with_held(command.held().set(Action::Hook, is_same));
        }
        let feet = player.position();
        for event in world.step(&[command]) {
            match *event {
                Event::Hook { anchor, .. } if anchors.is_empty() => anchors.push(anchor.into()),
                Event::Trick { kind: Trick::Line, .. } => anchors.push(feet),
                _ => {}
            }
        }
        Some(world.player(PLAYER)).filter(|player| player.is_alive() && anchors.len() < 2).map(Player::speed)
    })
}

/// The damage of each hit on a dummy in front, up to all of its health. A new one takes the place of one that dies.
fn standing_hits(script: &InputLoop, level: &Arc<Level>, seconds: u32) -> Vec<f64> {
    let ((mut world, ahead), health) = (start(script, level, 0.0), level.tuning().body.health);
    world.add_arena_props();
    let (spot, mut dummy) = (world.player(PLAYER).position(), PlayerStart::default());
    let room = level.terrain().raycast(spot + UP, ahead.forward(), RANGE).map_or(RANGE, |hit| hit.distance - 1.0);
    dummy.position = spot + ahead.forward() * room;
    let (mut victim, mut hits, mut dead_for) = (world.add_player(dummy), Vec::new(), 0);
    for command in script.commands(ahead, true).take((seconds * TICK_RATE) as usize) {
        hits.extend(world.step(&[command]).iter().filter_map(|event| match *event {
            Event::Hit { attacker: Some(PLAYER), damage, .. } => Some(damage.min(health)),
            _ => None,
        }));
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
