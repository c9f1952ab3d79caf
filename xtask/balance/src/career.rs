//! Has bots play the challenges in the player's place: who wins how often, and whether each feat can be done.

use std::sync::Arc;

use rayon::prelude::*;
use systemflare_bots::Tactic;
use systemflare_career::{Challenge, ChallengeRun, Feat, League, Rung, Stars};
use systemflare_core::{BodyClass, Seed, Skill, TICK_RATE};
use systemflare_sim::Attack;

use crate::{Metric, MetricLimit};

/// An attempt that has not ended by then is lost.
const MAX_SECONDS: u32 = 3700;
/// How many more attempts a `hard` bot gets at a star that the ordinary ones did not win.
const EXTRA_TRIES: u64 = 24;
/// How many attempts a player who touches nothing gets.
const IDLE_TRIES: u64 = 2;
/// The first rung and the last get this many times as many attempts, since each has a limit of its own.
const ENDS_FACTOR: u64 = 5;

#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub stars: Stars,
    pub seconds: f64,
}

/// Plays `challenge` to its end with a bot as the player, or with no `stand_in`, with a player who touches nothing.
/// Panics if its arena cannot be loaded.
pub fn attempt(challenge: &Arc<Challenge>, stand_in: Option<(Skill, Tactic)>, seed: Seed) -> Attempt {
    let levels = challenge.levels(seed).expect("the challenge's arena is valid");
    let mut run = ChallengeRun::new(challenge.clone(), levels, BodyClass::default(), seed);
    if let Some((skill, tactic)) = stand_in {
        run.add_stand_in(skill, tactic);
    }
    while !run.judge().is_over() && run.world().next_tick().0 < u64::from(MAX_SECONDS * TICK_RATE) {
        run.step(None);
    }
    Attempt { stars: run.judge().stars(), seconds: run.world().next_tick().seconds() }
}

/// An all-round bot's attempts at each skill, from `easy` up, with the seeds from 1.
struct Figures([Vec<Attempt>; 3]);

impl Figures {
    fn measure(challenge: &Arc<Challenge>, seeds: u64) -> Self {
        Self([Skill::Easy, Skill::Normal, Skill::Hard].map(|skill| attempts(challenge, skill, seeds)))
    }

    fn all(&self) -> impl Iterator<Item = &Attempt> + Clone {
        self.0.iter().flatten()
    }
}

fn attempts(challenge: &Arc<Challenge>, skill: Skill, seeds: u64) -> Vec<Attempt> {
    (1..=seeds).into_par_iter().map(|seed| attempt(challenge, Some((skill, Tactic::AllRound)), Seed(seed))).collect()
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().sum::<f64>() / values.count() as f64
}

fn percent_won<'a>(attempts: impl Iterator<Item = &'a Attempt> + Clone) -> f64 {
    mean(attempts.map(|attempt| if attempt.stars.has_win() { 100.0 } else { 0.0 }))
}

/// The metrics of one challenge, from `seeds` attempts at each skill.
pub fn challenge(challenge: &Arc<Challenge>, seeds: u64) -> Vec<Metric> {
    challenge_metrics(challenge, &Figures::measure(challenge, seeds), seeds)
}

fn challenge_metrics(challenge: &Arc<Challenge>, figures: &Figures, seeds: u64) -> Vec<Metric> {
    let (title, texts) = (&challenge.title, challenge.star_texts());
    let star = |index: usize| {
        let won = figures.0.each_ref().map(|attempts| attempts.iter().filter(|it| it.stars.0[index]).count());
        let [easy, normal, hard] = won;
        let mut detail = format!("easy {easy}, normal {normal}, hard {hard} of {seeds}");
        let mut count = easy + normal + hard;
        let tactic = index.checked_sub(1).map_or(Tactic::AllRound, |feat| suited_tactic(challenge.feats[feat]));
        let wins = |tries: &u64| attempt(challenge, Some((Skill::Hard, tactic)), Seed(seeds + tries)).stars.0[index];
        if count == 0
            && let Some(tries) = (1..=EXTRA_TRIES).find(wins)
        {
            count = 1;
            detail += &format!("; a hard {tactic:?} bot on try {tries}");
        }
        Metric { detail, ..Metric::new(format!("{title}: {}", texts[index]), count as f64, MetricLimit::AtLeast(1.0)) }
    };
    let idle = |seed| attempt(challenge, None, Seed(seed)).stars.count();
    let idle_stars: u32 = (1..=seeds.min(IDLE_TRIES)).into_par_iter().map(idle).sum();
    let minutes = mean(figures.all().map(|attempt| attempt.seconds / 60.0));
    let others = [
        Metric::new(format!("{title}: stars for touching nothing"), idle_stars.into(), MetricLimit::Below(1.0)),
        Metric::new(format!("{title}: minutes that an attempt takes"), minutes, MetricLimit::Between(0.5, 5.0)),
    ];
    (0..texts.len()).map(star).chain(others).collect()
}

/// The bot that is likeliest to do `feat`.
fn suited_tactic(feat: Feat) -> Tactic {
    match feat.kill_filter().and_then(|filter| filter.attack) {
        Some(Attack::Stomp) => Tactic::Stomp,
        Some(Attack::Throw) => Tactic::Throw,
        Some(Attack::Whip) => Tactic::Whip,
        Some(Attack::Rail) => Tactic::Rail,
        Some(Attack::Body) => Tactic::Tether,
        Some(Attack::Reroute | Attack::Other) | None => Tactic::AllRound,
    }
}

/// Reports each rung's metrics, and then those of the ladder's slope and of its two ends.
pub fn career(seeds: u64, report: &mut dyn FnMut(Metric)) {
    let mut percents = Vec::new();
    for rung in Rung::all() {
        let figures = Figures::measure(rung.challenge(), seeds);
        for metric in challenge_metrics(rung.challenge(), &figures, seeds) {
            report(metric);
        }
        percents.push(percent_won(figures.all()));
    }
    let of_league = |league: League| mean(league.rungs().map(|rung| percents[rung.number() - 1]));
    for (&lower, &upper) in League::ALL.iter().zip(&League::ALL[1..]) {
        let (before, after) = (of_league(lower), of_league(upper));
        let name = format!("Fall in % won from {} to {}", lower.title(), upper.title());
        let metric = Metric::new(name, before - after, MetricLimit::AtLeast(5.0));
        report(Metric { detail: format!("{before:.0} to {after:.0}"), ..metric });
    }
    report(Metric::new("Correlation of % won with the rung".to_owned(), trend(&percents), MetricLimit::Below(-0.8)));
    let ends = [
        (Rung::all().next(), Skill::Easy, MetricLimit::AtLeast(70.0)),
        (Rung::all().next_back(), Skill::Hard, MetricLimit::Between(5.0, 49.0)),
    ];
    for (rung, skill, limit) in ends {
        let Some(challenge) = rung.map(Rung::challenge) else { continue };
        let attempts = attempts(challenge, skill, seeds * ENDS_FACTOR);
        let name = format!("{}: % won of {} by {}", challenge.title, attempts.len(), skill.name());
        report(Metric::new(name, percent_won(attempts.iter()), limit));
    }
}

/// Pearson's correlation of `values` with their order.
fn trend(values: &[f64]) -> f64 {
    let (middle, average) = ((values.len() - 1) as f64 / 2.0, mean(values.iter().copied()));
    let offsets = values.iter().enumerate().map(|(index, value)| (index as f64 - middle, value - average));
    let moment = |product: fn((f64, f64)) -> f64| mean(offsets.clone().map(product));
    moment(|(x, y)| x * y) / (moment(|(x, _)| x * x) * moment(|(_, y)| y * y)).sqrt()
}
