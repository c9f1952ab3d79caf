//! What each wave is made of: how many of each kind, in which packs, and in what order.

use serde::Serialize;
use systemflare_core::{Rng, Ticks, Tuning};

use super::SetPiece;
use super::state::opening_fury;
use crate::EnemyKind;

/// Of one kind in one wave, whatever the tuning.
const MAX_COUNT: f64 = 1000.0;
/// In degrees. A pack arrives within this of where its player looks, so that they see it coming.
const IN_VIEW: f64 = 35.0;
/// The kinds that ordinary waves feature, in turn. At first, that is each kind as it is introduced.
const FEATURED: [EnemyKind; 4] = [EnemyKind::Swarmer, EnemyKind::Thrower, EnemyKind::Brute, EnemyKind::Flyer];

/// Enemies that arrive together.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Pack {
    pub(super) kind: EnemyKind,
    pub(super) count: u32,
    /// In degrees to the left of where its player looks.
    pub(super) bearing: f64,
    /// The wait between it and the next pack.
    pub(super) gap: Ticks,
}

/// The packs of `wave`, in the order of their arrival.
pub(super) fn plan(wave: u32, players: usize, rng: &mut Rng, tuning: &Tuning) -> Vec<Pack> {
    let set_piece = SetPiece::of_wave(wave, tuning);
    let (star, gap) = (set_piece.map(SetPiece::kind), pack_gap(wave, players, tuning));
    // Each kind is spread evenly through the wave, by the share of its packs that come before each one.
    let mut ordinary: Vec<(f64, Pack)> = Vec::new();
    for &kind in EnemyKind::ALL.iter().filter(|&&kind| Some(kind) != star) {
        let sizes = pack_sizes(count(kind, wave, players, tuning), kind.tuning(tuning).pack.min(max_pack(tuning)));
        for (index, &count) in sizes.iter().enumerate() {
            let pack = Pack { kind, count, bearing: rng.range(-IN_VIEW, IN_VIEW), gap };
            ordinary.push((index as f64 / sizes.len() as f64, pack));
        }
    }
    ordinary.sort_by(|a, b| a.0.total_cmp(&b.0));
    let opening = set_piece.map(|piece| opening(piece, count(piece.kind(), wave, players, tuning), gap, tuning));
    opening.into_iter().flatten().chain(ordinary.into_iter().map(|(_, pack)| pack)).collect()
}

/// A later wave, or a larger team's, comes faster. At one rate it would only last longer, and be no harder.
fn pack_gap(wave: u32, players: usize, tuning: &Tuning) -> Ticks {
    let rate = (opening_fury(wave, tuning) * team_factor(players, tuning)).max(1.0);
    Ticks::from_seconds(tuning.survival.pack_gap.seconds() / rate)
}

/// How many times as large a wave is for `players` as for one.
fn team_factor(players: usize, tuning: &Tuning) -> f64 {
    1.0 + tuning.survival.per_player * players.saturating_sub(1) as f64
}

/// A set piece's own enemies, which arrive all at once, and `gap` before the rest.
fn opening(piece: SetPiece, count: u32, gap: Ticks, tuning: &Tuning) -> Vec<Pack> {
    let kind = piece.kind();
    let (largest, arc) = match piece {
        SetPiece::Stampede => (kind.tuning(tuning).pack.min(max_pack(tuning)), 3.0 * IN_VIEW),
        SetPiece::Colossus => (1, 2.0 * IN_VIEW),
        SetPiece::Crossfire | SetPiece::AirRaid => (1, 360.0),
    };
    let sizes = pack_sizes(count, largest);
    let pack = |(index, &count): (usize, &u32)| Pack {
        kind,
        count,
        bearing: arc * ((index as f64 + 0.5) / sizes.len() as f64 - 0.5),
        gap: if index + 1 == sizes.len() { gap } else { Ticks::ZERO },
    };
    sizes.iter().enumerate().map(pack).collect()
}

/// A larger pack would never have room to arrive.
fn max_pack(tuning: &Tuning) -> u32 {
    tuning.survival.max_enemies
}

/// How many of `kind` are in `wave`.
fn count(kind: EnemyKind, wave: u32, players: usize, tuning: &Tuning) -> u32 {
    let (rules, own) = (&tuning.survival, kind.tuning(tuning));
    let Some(later) = wave.checked_sub(own.from_wave) else { return 0 };
    let share = match SetPiece::of_wave(wave, tuning) {
        Some(piece) if piece.kind() == kind => own.set_piece,
        Some(_) | None if kind.properties().is_boss => 0.0,
        Some(_) => rules.escort,
        None if later > 0 && FEATURED[(wave - 1) as usize % FEATURED.len()] == kind => rules.featured,
        None => 1.0,
    };
    let team = team_factor(players, tuning);
    ((own.count + own.growth * f64::from(later)) * share * team).round().min(MAX_COUNT) as u32
}

/// Splits `count` as evenly as it can into the fewest packs of at most `largest`.
fn pack_sizes(count: u32, largest: u32) -> Vec<u32> {
    let packs = count.div_ceil(largest);
    (0..packs).map(|index| count / packs + u32::from(index < count % packs)).collect()
}
