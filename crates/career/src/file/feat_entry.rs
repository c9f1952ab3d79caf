//! A `[[feat]]`: one key that says what is counted, and any that narrow it.

use serde::Deserialize;
use systemflare_core::{TICK_RATE, Tuning};
use systemflare_datafile::value::{Integer, Named};
use systemflare_sim::{Attack, EnemyKind, Mode, Scoring, SetPiece};

use super::Count;
use crate::{Feat, KillFilter, Stunt};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FeatEntry {
    kills: Option<Count>,
    #[serde(rename = "move")]
    attack: Option<Named<Move>>,
    speed: Option<Count>,
    after: Option<Named<Stunt>>,
    enemy: Option<Named<EnemyKind>>,
    #[serde(rename = "do")]
    stunt: Option<Named<Stunt>>,
    times: Option<Count>,
    streak: Option<Count>,
    different_moves: Option<Integer<2, 6>>,
    top_speed: Option<Count>,
    carry: Option<Count>,
    wave: Option<Count>,
    points: Option<Integer<1, 100_000_000>>,
    win_within: Option<Integer<1, 3600>>,
    win_by: Option<Count>,
    max_deaths: Option<Integer<0, 10_000>>,
}

/// The attacks that a player makes on purpose.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Move {
    Stomp,
    Throw,
    Whip,
    Reroute,
    Rail,
    Body,
}

impl From<Move> for Attack {
    fn from(name: Move) -> Self {
        match name {
            Move::Stomp => Self::Stomp,
            Move::Throw => Self::Throw,
            Move::Whip => Self::Whip,
            Move::Reroute => Self::Reroute,
            Move::Rail => Self::Rail,
            Move::Body => Self::Body,
        }
    }
}

impl FeatEntry {
    /// The error is its cause.
    pub(super) fn to_feat(&self, mode: Mode, tuning: &Tuning, has_allies: bool) -> Result<Feat, String> {
        let filter = KillFilter {
            attack: self.attack.map(|Named(name)| name.into()),
            speed: number(self.speed),
            after: self.after.map(|Named(stunt)| stunt),
            enemy: self.enemy.map(|Named(kind)| kind),
        };
        let kinds = [
            ("kills", number(self.kills).map(|count| Feat::Kills(count, filter))),
            ("do", self.stunt.map(|Named(stunt)| Feat::Stunts(number(self.times).unwrap_or(1), stunt))),
            ("streak", number(self.streak).map(Feat::Streak)),
            ("different_moves", number(self.different_moves).map(Feat::DifferentMoves)),
            ("top_speed", number(self.top_speed).map(Feat::TopSpeed)),
            ("carry", number(self.carry).map(Feat::Carry)),
            ("wave", number(self.wave).map(Feat::Wave)),
            ("points", number(self.points).map(Feat::Points)),
            ("win_within", number(self.win_within).map(Feat::WinWithin)),
            ("win_by", number(self.win_by).map(Feat::WinBy)),
            ("max_deaths", number(self.max_deaths).map(Feat::WinWithDeaths)),
        ];
        let given: Vec<_> = kinds.iter().filter_map(|&(key, feat)| Some((key, feat?))).collect();
        match given[..] {
            [] => Err(format!("a feat needs one of `{}`", kinds.map(|(key, _)| key).join("`, `"))),
            [(first, _), (second, _), ..] => Err(format!("a feat has `{first}` or `{second}`, not both")),
            [_] if self.kills.is_none() && filter != KillFilter::default() => {
                Err("`move`, `speed`, `after` and `enemy` go only with `kills`".to_owned())
            }
            [_] if self.stunt.is_none() && self.times.is_some() => Err("`times` goes only with `do`".to_owned()),
            [(_, feat)] => match obstacle(feat, mode, tuning, has_allies) {
                Some(obstacle) => Err(format!("this feat cannot be done, since {obstacle}")),
                None => Ok(feat),
            },
        }
    }
}

fn number<const MIN: u64, const MAX: u64>(entry: Option<Integer<MIN, MAX>>) -> Option<u32> {
    entry.map(|Integer(number)| number as u32)
}

/// Whether `attack` is one of the moves, and works under `tuning`.
fn is_allowed(attack: Attack, tuning: &Tuning) -> bool {
    match attack {
        Attack::Stomp | Attack::Body => tuning.attacks.body,
        Attack::Throw | Attack::Whip | Attack::Reroute => tuning.attacks.debris,
        Attack::Rail => tuning.attacks.rail,
        Attack::Other => false,
    }
}

/// What in the rules of the match makes `feat` impossible.
fn obstacle(feat: Feat, mode: Mode, tuning: &Tuning, has_allies: bool) -> Option<String> {
    let (info, target) = (mode.info(), mode.score_target(tuning));
    let lacks = |what: &str| Some(format!("`{}` has no {what}", info.name));
    let past_target =
        |count: u32| (count > target).then(|| format!("the match ends at {target} {}", info.scoring.unit(target)));
    let too_many_kills = |count: u32| match info.scoring {
        Scoring::Kills => past_target(count),
        // Even a round that is lost can end with the last of both sides dying together.
        Scoring::Rounds if count > tuning.duel.team_size * (2 * target - 1) => past_target(count),
        Scoring::CoreSeconds | Scoring::Points | Scoring::Rounds => None,
    };
    let too_fast = |speed: u32| {
        (f64::from(speed) >= tuning.terminal).then(|| format!("a player stays below {} AU/s", tuning.terminal))
    };
    let (first_wave, last_wave) = (tuning.survival.first_wave, tuning.survival.last_wave);
    let has_set_piece = |kind: EnemyKind| {
        (first_wave..=last_wave).any(|wave| SetPiece::of_wave(wave, tuning).is_some_and(|piece| piece.kind() == kind))
    };
    let seconds = tuning.match_.time_limit.0 / TICK_RATE;
    let allowed_moves = Attack::ALL.into_iter().filter(|&attack| is_allowed(attack, tuning)).count();
    if feat.stunt() == Some(Stunt::Revive) && !(info.has_waves && has_allies) {
        return Some("there is nobody to revive".to_owned());
    }
    match feat {
        Feat::Kills(_, KillFilter { enemy: Some(_), .. }) | Feat::Wave(_) | Feat::Points(_) if !info.has_waves => {
            lacks("waves")
        }
        Feat::Kills(_, KillFilter { enemy: Some(kind), .. }) if kind.tuning(tuning).from_wave > last_wave => {
            Some(format!("no {} comes before wave {}", kind.name(), kind.tuning(tuning).from_wave))
        }
        Feat::Kills(_, KillFilter { enemy: Some(kind), .. }) if kind.properties().is_boss && !has_set_piece(kind) => {
            Some(format!("no {} comes in waves {first_wave} to {last_wave}", kind.name()))
        }
        Feat::Carry(_) if info.scoring != Scoring::CoreSeconds => lacks("core"),
        Feat::Carry(count) if count > seconds => Some(format!("the match ends after {seconds} s")),
        Feat::WinBy(_) if info.has_waves => lacks("rivals"),
        Feat::Kills(_, KillFilter { attack: Some(attack), .. }) if !is_allowed(attack, tuning) => {
            Some("a mutator turns that move off".to_owned())
        }
        Feat::DifferentMoves(count) if count as usize > allowed_moves => {
            Some(format!("the mutators leave {allowed_moves} of the moves"))
        }
        Feat::Kills(count, filter) => too_many_kills(count).or_else(|| too_fast(filter.speed?)),
        Feat::Streak(count) | Feat::DifferentMoves(count) => too_many_kills(count),
        Feat::Carry(count) | Feat::WinBy(count) => past_target(count),
        Feat::TopSpeed(speed) => too_fast(speed),
        Feat::Wave(wave) => {
            (!(first_wave..=last_wave).contains(&wave)).then(|| format!("the waves are {first_wave} to {last_wave}"))
        }
        Feat::Stunts(..) | Feat::Points(_) | Feat::WinWithin(_) | Feat::WinWithDeaths(_) => None,
    }
}
