//! Where the two sides start a round: on spawn points that mirror each other, wherever the arena has such a pair.

use systemflare_arena::SpawnPoint;
use systemflare_core::{RngStream, Seed, Team, Vec3};

use crate::Level;

/// How far a spawn point may be from another's mirror image, in AU.
const TOLERANCE: f64 = 0.25;
/// The symmetries that are looked for, best first, as a factor for each axis: a mirror across z = 0, a half turn, and a
/// mirror across x = 0.
const SYMMETRIES: [[f64; 3]; 3] = [[1.0, 1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, 1.0, 1.0]];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Starts {
    /// Indexed by [`Team`].
    spawns: [SpawnPoint; 2],
    /// What takes one to the other.
    symmetry: Option<Vec3>,
}

impl Starts {
    /// Rounds go in twos that share a pair of spawns, and the ends change every round, so even a lopsided arena is fair.
    pub(crate) fn of_round(level: &Level, seed: Seed, rounds_finished: u32) -> Self {
        let mut rng = Seed(seed.0 ^ u64::from(rounds_finished / 2 + 1) << 32).stream(RngStream::World);
        let only = Self { spawns: [level.arena.spawns[0]; 2], symmetry: None };
        let mut starts = rng.choose(&Self::candidates(level)).copied().unwrap_or(only);
        starts.spawns.sort_by(|a, b| b.position.z.total_cmp(&a.position.z));
        if seed.stream(RngStream::World).chance(0.5) == rounds_finished.is_multiple_of(2) {
            starts.spawns.reverse();
        }
        starts
    }

    pub(crate) fn spawn(&self, team: Team) -> SpawnPoint {
        self.spawns[team as usize]
    }

    /// The place on Dusk's side that matches `position` on Dawn's.
    pub(crate) fn mirror(&self, position: Vec3) -> Option<Vec3> {
        self.symmetry.map(|symmetry| position.component_mul(&symmetry))
    }

    /// The pairs of the best symmetry that the arena has, or else all pairs, that are nearest to a good distance apart.
    fn candidates(level: &Level) -> Vec<Self> {
        let (spawns, rules) = (&level.arena.spawns, &level.tuning.duel);
        let pairs = |symmetry: Option<Vec3>| {
            let all = spawns.iter().enumerate().flat_map(|(at, &a)| spawns[at + 1..].iter().map(move |&b| [a, b]));
            let all = all.map(|spawns| Self { spawns, symmetry });
            let is_match = |pair: &Self| {
                let [a, b] = pair.spawns.map(|spawn| spawn.position);
                pair.mirror(a).is_none_or(|image| (image - b).norm() < TOLERANCE)
            };
            all.filter(is_match).collect::<Vec<_>>()
        };
        let symmetries = SYMMETRIES.map(|factors| Some(Vec3::from(factors))).into_iter().chain([None]);
        let mut pairs = symmetries.map(pairs).find(|pairs| !pairs.is_empty()).unwrap_or_default();
        let error = |pair: &Self| {
            let distance = (pair.spawns[0].position - pair.spawns[1].position).norm();
            (rules.near_start - distance).max(distance - rules.far_start).max(0.0)
        };
        let least = pairs.iter().map(error).fold(f64::MAX, f64::min);
        pairs.retain(|pair| error(pair) <= least + TOLERANCE);
        pairs
    }
}
