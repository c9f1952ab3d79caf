//! The search for hiding places: geometry picks the likeliest, and bots then hunt somebody who lies in each.

mod hunt;
mod places;

use std::sync::Arc;

use hunt::{HUNT_SECONDS, Hider, Hunters};
use systemflare_bots::{BotProfile, Match};
use systemflare_core::math::UP;
use systemflare_core::{Aim, Rng, RngStream, Seed, TICK_RATE, Vec3};
use systemflare_sim::{Level, Mode};

use crate::{Metric, MetricLimit, suited_players};

/// How many of the positions that bots pass through in a match serve as lookouts.
const LOOKOUTS: usize = 240;
/// A place that this many lookouts see is in the open, and the count stops there.
const IN_THE_OPEN: usize = 12;
/// Only this many of the least seen places are tested for how enclosed they are.
const SHORTLIST: usize = 6000;
/// A direction is open if a ray travels this many AU along it.
const OPEN_DISTANCE: f64 = 12.0;
/// Places that are nearer to each other than this many AU count as one.
const SAME_PLACE: f64 = 8.0;

#[derive(Debug, Clone, Copy)]
struct Place {
    feet: Vec3,
    /// How many lookouts see a body that lies here.
    seen_by: usize,
    /// The distance to the nearest lookout.
    remoteness: f64,
}

/// How long a camper and a core carrier go unpunished in the best of the `count` most enclosed places of an arena and
/// the `count` least seen.
pub fn hiding(level: &Arc<Level>, count: usize) -> [Metric; 2] {
    let (places, mut hunters) = (likeliest_places(level, count), Hunters::new(level));
    [Hider::Camper, Hider::Carrier].map(|hider| {
        let mut times: Vec<_> = places.iter().map(|&feet| (typical_time(&mut hunters, hider, feet), feet)).collect();
        times.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (limit, longest) = (f64::from(HUNT_SECONDS), times.first().map_or(0.0, |(seconds, _)| *seconds));
        let worst = times.iter().filter(|(seconds, _)| *seconds == longest);
        let worst: Vec<_> = worst.map(|(_, feet)| format!("[{:.1}, {:.1}, {:.1}]", feet.x, feet.y, feet.z)).collect();
        let name = format!("{}: seconds that a hidden {hider:?} lasts", level.arena().name);
        Metric { detail: format!("at {}", worst.join(", ")), ..Metric::new(name, longest, MetricLimit::Below(limit)) }
    })
}

/// The median of three hunts.
fn typical_time(hunters: &mut Hunters, hider: Hider, feet: Vec3) -> f64 {
    let [first, second] = [1, 2].map(|seed| hunters.hunt(hider, feet, Seed(seed)));
    if first == second { first } else { hunters.hunt(hider, feet, Seed(3)).clamp(first.min(second), first.max(second)) }
}

fn likeliest_places(level: &Arc<Level>, count: usize) -> Vec<Vec3> {
    let (mut rng, lookouts) = (Seed(1).stream(RngStream::World), lookouts(level));
    let chest = |feet: Vec3| feet + UP * level.tuning().body.slide_height / 2.0;
    let rate = |feet: Vec3| {
        let watching = lookouts.iter().filter(|eye| level.terrain().has_line_of_sight(**eye, chest(feet)));
        let remoteness = lookouts.iter().map(|eye| (eye - feet).norm()).fold(f64::MAX, f64::min);
        Place { feet, seen_by: watching.take(IN_THE_OPEN).count(), remoteness }
    };
    let mut least_seen: Vec<Place> = places::resting_places(level, &mut rng).into_iter().map(rate).collect();
    least_seen.sort_by(|a, b| a.seen_by.cmp(&b.seen_by).then(b.remoteness.total_cmp(&a.remoteness)));
    let mut most_enclosed = Vec::from_iter(least_seen.iter().copied().take(SHORTLIST));
    most_enclosed.sort_by_cached_key(|place| open_directions(chest(place.feet), level));

    let mut picker = Picker { level, lookouts: &lookouts, rng, picked: Vec::new(), sealed: Vec::new() };
    picker.pick(&most_enclosed, count);
    picker.pick(&least_seen, count);
    picker.picked
}

/// The spawns, and where bots' eyes are as they play, at one a second each.
fn lookouts(level: &Arc<Level>) -> Vec<Vec3> {
    let (mut game, bots) = (Match::new(level.clone(), Mode::Roam, Seed(1)), suited_players(level));
    game.spawn_bots(&BotProfile::round_robin(bots, &[], &[]));
    let mut eyes = Vec::from_iter(level.arena().spawns.iter().map(|it| it.position + UP * level.tuning().body.eye));
    for _ in 0..LOOKOUTS / bots {
        for _ in 0..TICK_RATE {
            game.step([]);
        }
        let living = game.world().players().iter().filter(|bot| bot.is_alive());
        eyes.extend(living.map(|bot| bot.body().eye(level.tuning())));
    }
    eyes
}

/// How many of 28 directions, from level to steeply up, are open from `point`.
fn open_directions(point: Vec3, level: &Level) -> usize {
    let circle = |(pitch, rays): (f64, u32)| {
        (0..rays).map(move |ray| Aim::new(360.0 * f64::from(ray) / f64::from(rays), pitch).look())
    };
    let directions = [(3.0, 16), (30.0, 8), (65.0, 4)].into_iter().flat_map(circle);
    directions.filter(|look| level.terrain().has_line_of_sight(point, point + look * OPEN_DISTANCE)).count()
}

/// Takes places that can be reached, and that differ from those it has.
struct Picker<'a> {
    level: &'a Level,
    lookouts: &'a [Vec3],
    rng: Rng,
    picked: Vec<Vec3>,
    sealed: Vec<Vec3>,
}

impl Picker<'_> {
    fn pick(&mut self, best_first: &[Place], count: usize) {
        let wanted = self.picked.len() + count;
        for &Place { feet, .. } in best_first {
            if self.picked.len() == wanted {
                break;
            }
            let is_near = |other: &Vec3| (other - feet).norm() < SAME_PLACE;
            // `repeat` and `mirror` keep a place's height, and its distance from the arena's axis.
            let is_copy =
                |other: &Vec3| (other.y - feet.y).abs() < 0.5 && (other.xz().norm() - feet.xz().norm()).abs() < 3.0;
            let shares_space = |other: &Vec3| self.level.terrain().has_line_of_sight(other + UP * 0.3, feet + UP * 0.3);
            if self.picked.iter().any(|other| is_near(other) || is_copy(other))
                || self.sealed.iter().any(|other| is_near(other) && shares_space(other))
            {
                continue;
            }
            if places::is_reachable(feet, self.lookouts, self.level, &mut self.rng) {
                self.picked.push(feet);
            } else {
                self.sealed.push(feet);
            }
        }
    }
}
