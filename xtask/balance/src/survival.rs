//! Whole runs of survival: how long they last at each skill, and whether any one cheap way to play pays.

use std::sync::Arc;

use rayon::prelude::*;
use systemflare_bots::{BotProfile, Match, Tactic};
use systemflare_core::{PlayerId, Seed, Skill, TICK_RATE};
use systemflare_sim::{Level, MatchPhase, Mode, WaveStage};

use crate::{CarrierStrategy, Metric, MetricLimit};

/// A run that has not ended by then is cut off, as `systemflare match` does.
const MAX_SECONDS: u32 = 3600;
const ONE_MOVE_TACTICS: [Tactic; 6] =
    [Tactic::Stomp, Tactic::Throw, Tactic::Whip, Tactic::Rail, Tactic::Tether, Tactic::Camp];

/// Who plays a run.
#[derive(Debug, Clone, Copy)]
enum Team {
    Bots(usize, Skill, Tactic),
    /// One player who never attacks on purpose.
    Script(CarrierStrategy),
}

impl Team {
    fn alone(skill: Skill) -> Self {
        Self::Bots(1, skill, Tactic::AllRound)
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Run {
    wave: f64,
    score: f64,
    minutes: f64,
    longest_wave_seconds: f64,
    kills_in_first_minute: f64,
}

type Figure = fn(&Run) -> f64;

/// One run for each seed from 1.
struct Runs(Vec<Run>);

impl Runs {
    fn play(level: &Arc<Level>, team: Team, seeds: u64) -> Self {
        Self((1..=seeds).into_par_iter().map(|seed| play(level, team, Seed(seed))).collect())
    }

    fn mean(&self, figure: Figure) -> f64 {
        self.0.iter().map(figure).sum::<f64>() / self.0.len() as f64
    }

    fn least(&self, figure: Figure) -> f64 {
        self.0.iter().map(figure).fold(f64::MAX, f64::min)
    }

    fn most(&self, figure: Figure) -> f64 {
        self.0.iter().map(figure).fold(0.0, f64::max)
    }

    fn describe(&self) -> String {
        let each = |text: fn(&Run) -> String| Vec::from_iter(self.0.iter().map(text)).join(" ");
        let (waves, minutes) = (each(|run| run.wave.to_string()), each(|run| format!("{:.1}", run.minutes)));
        format!("waves {waves}; minutes {minutes}; mean score {:.0}", self.mean(|run| run.score))
    }

    fn metric(&self, name: String, value: f64, limit: MetricLimit) -> Metric {
        Metric { detail: self.describe(), ..Metric::new(name, value, limit) }
    }
}

fn play(level: &Arc<Level>, team: Team, seed: Seed) -> Run {
    let (mut game, mut run, me) = (Match::new(level.clone(), Mode::Survival, seed), Run::default(), PlayerId(0));
    game.world_mut().disable_limits();
    match team {
        Team::Bots(count, skill, tactic) => {
            let profiles = BotProfile::round_robin(count, &[skill], &[]);
            game.spawn_bots(&Vec::from_iter(profiles.into_iter().map(|profile| BotProfile { tactic, ..profile })));
        }
        Team::Script(_) => _ = game.world_mut().spawn_player(),
    }
    for tick in 1..=MAX_SECONDS * TICK_RATE {
        let player = game.world().player(me);
        let command = match team {
            Team::Bots(..) => None,
            Team::Script(script) => Some((me, player.unturned(script.command(player, level.tuning())))),
        };
        let referee = game.step(command).referee();
        let Some(survival) = referee.survival() else { break };
        (run.wave, run.score) = (survival.wave.into(), survival.score.into());
        run.minutes = f64::from(tick) / f64::from(60 * TICK_RATE);
        if survival.stage == WaveStage::Fight {
            run.longest_wave_seconds = run.longest_wave_seconds.max(survival.since.seconds());
        }
        if run.minutes <= 1.0 {
            run.kills_in_first_minute = referee.score(me).kills.into();
        }
        if matches!(referee.phase(), MatchPhase::Over(_)) {
            break;
        }
    }
    run
}

/// For one player: the length of a `hard` bot's runs, what skill is worth, and what each cheap way to play scores.
pub fn survival(level: &Arc<Level>, seeds: u64) -> Vec<Metric> {
    let [easy, normal, hard] =
        [Skill::Easy, Skill::Normal, Skill::Hard].map(|skill| Runs::play(level, Team::alone(skill), seeds));
    let name = |what: &str| format!("{}: {what}", level.arena().name);
    let (wave, minutes): (Figure, Figure) = (|run| run.wave, |run| run.minutes);
    let (length, lead) = (MetricLimit::Between(10.0, 20.0), |over: &Runs| hard.mean(wave) / over.mean(wave));
    let early_kills = easy.least(|run| run.kills_in_first_minute);
    let mut metrics = vec![
        hard.metric(name("minutes of a hard bot's shortest run"), hard.least(minutes), length),
        Metric::new(name("minutes of a hard bot's longest run"), hard.most(minutes), length),
        easy.metric(name("a hard bot's wave over an easy one's"), lead(&easy), MetricLimit::AtLeast(1.5)),
        normal.metric(name("a hard bot's wave over a normal one's"), lead(&normal), MetricLimit::AtLeast(1.1)),
        Metric::new(name("an easy bot's fewest kills in the first minute"), early_kills, MetricLimit::AtLeast(10.0)),
    ];
    let bots = ONE_MOVE_TACTICS.map(|tactic| (format!("{tactic:?}"), Team::Bots(1, Skill::Hard, tactic), 50.0));
    let scripts = [CarrierStrategy::Circles, CarrierStrategy::Hides]
        .map(|script| (format!("one who {script:?}"), Team::Script(script), 5.0));
    metrics.extend(bots.into_iter().chain(scripts).map(|(who, team, limit)| {
        let runs = Runs::play(level, team, seeds);
        let percent = 100.0 * runs.mean(|run| run.score) / hard.mean(|run| run.score);
        runs.metric(name(&format!("% of an all-round score by {who}")), percent, MetricLimit::Below(limit))
    }));
    metrics
}

/// Whether an arena suits survival: runs of `bots` `hard` bots are of about the usual length, and no wave drags on.
pub fn waves(level: &Arc<Level>, bots: usize, seeds: u64) -> [Metric; 2] {
    let runs = Runs::play(level, Team::Bots(bots, Skill::Hard, Tactic::AllRound), seeds);
    let name = |what: &str| format!("{}: {what}, for a team of {bots}", level.arena().name);
    [
        runs.metric(name("minutes of a run"), runs.mean(|run| run.minutes), MetricLimit::Between(5.0, 35.0)),
        Metric::new(
            name("seconds of the longest wave"),
            runs.most(|run| run.longest_wave_seconds),
            MetricLimit::Below(180.0),
        ),
    ]
}
