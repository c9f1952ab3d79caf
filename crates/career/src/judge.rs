//! Follows one player through a match's events, and says how each of their three stars stands.

use std::collections::BTreeSet;

use systemflare_core::{PlayerId, TICK_RATE, Tick, Ticks};
use systemflare_sim::{Attack, EnemyKind, Event, MatchPhase, Player, SurvivalEvent, WaveStage, World};

use crate::{Feat, KillFilter, Stars};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum StarState {
    #[default]
    Open,
    /// On this tick. It cannot be lost again.
    Won(Tick),
    /// It can no longer be won in this match.
    Missed,
}

/// How one star stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    pub state: StarState,
    /// What has been counted so far, and the feat's own number. `None` where a count would say nothing.
    pub count: Option<[u32; 2]>,
}

#[derive(Debug, Clone)]
pub struct Judge {
    player: PlayerId,
    win: Progress,
    feats: [FeatTally; 2],
    /// Countdowns are left out.
    time_played: Ticks,
    /// On the tick before, since a stomp slows its attacker.
    last_speed: f64,
    was_won_by_allies: bool,
}

#[derive(Debug, Clone)]
struct FeatTally {
    feat: Feat,
    progress: Progress,
    count: u32,
    attacks: BTreeSet<Attack>,
    /// While it runs, the feat's stunt is recent.
    stunt_window: Ticks,
}

/// One tick, as it concerns the player.
struct Moment<'a> {
    world: &'a World,
    player: &'a Player,
    speed: f64,
    time_played: Ticks,
    win: StarState,
}

impl Judge {
    pub fn new(feats: [Feat; 2], player: PlayerId) -> Self {
        let tally = |feat| FeatTally {
            feat,
            progress: Progress::default(),
            count: 0,
            attacks: BTreeSet::new(),
            stunt_window: Ticks::ZERO,
        };
        Self {
            player,
            win: Progress::default(),
            feats: feats.map(tally),
            time_played: Ticks::ZERO,
            last_speed: 0.0,
            was_won_by_allies: false,
        }
    }

    /// Call after every tick. Nothing counts after the tick that ends the match.
    pub fn observe(&mut self, world: &World) {
        if self.is_over() {
            return;
        }
        let player = world.player(self.player);
        match world.referee().phase() {
            MatchPhase::Countdown(_) => {}
            MatchPhase::Playing(_) => self.time_played.count_up(),
            MatchPhase::Over(_) if !has_won(world, self.player) => self.win.state = StarState::Missed,
            MatchPhase::Over(_) if has_done_a_share(world, player) => {
                self.win.state = StarState::Won(world.next_tick())
            }
            MatchPhase::Over(_) => (self.win.state, self.was_won_by_allies) = (StarState::Missed, true),
        }
        // Being sent flying is not the player's own speed.
        let own_speed = if player.is_standing() { player.speed() } else { 0.0 };
        let speed = own_speed.max(std::mem::replace(&mut self.last_speed, own_speed));
        let moment = Moment { world, player, speed, time_played: self.time_played, win: self.win.state };
        for tally in self.feats.iter_mut().filter(|tally| tally.progress.state == StarState::Open) {
            tally.observe(&moment);
        }
    }

    pub fn is_over(&self) -> bool {
        self.win.state != StarState::Open
    }

    /// Whether the player's side won with no score of the player's, which earns no star.
    pub fn was_won_by_allies(&self) -> bool {
        self.was_won_by_allies
    }

    pub fn time_played(&self) -> Ticks {
        self.time_played
    }

    /// In the order of [`Stars`].
    pub fn progress(&self) -> [Progress; 3] {
        [self.win, self.feats[0].progress, self.feats[1].progress]
    }

    /// Those that are won so far.
    pub fn stars(&self) -> Stars {
        Stars(self.progress().map(|progress| matches!(progress.state, StarState::Won(_))))
    }
}

impl FeatTally {
    fn observe(&mut self, moment: &Moment) {
        self.count = self.next_count(moment);
        let (has_won, count) = (matches!(moment.win, StarState::Won(_)), self.count);
        let (target, is_met, is_missed) = match self.feat {
            Feat::Kills(target, _)
            | Feat::Streak(target)
            | Feat::DifferentMoves(target)
            | Feat::Stunts(target, _)
            | Feat::TopSpeed(target)
            | Feat::Carry(target)
            | Feat::Points(target) => (Some(target), count >= target, false),
            Feat::Wave(wave) => (None, count >= wave && has_done_a_share(moment.world, moment.player), false),
            Feat::WinBy(margin) => (Some(margin), has_won && count >= margin, false),
            Feat::WinWithin(limit) | Feat::WinWithDeaths(limit) => (Some(limit), has_won, count > limit),
        };
        let state = match (is_missed, is_met, moment.win) {
            (false, true, _) => StarState::Won(moment.world.next_tick()),
            (false, false, StarState::Open) => StarState::Open,
            (true, _, _) | (false, false, StarState::Won(_) | StarState::Missed) => StarState::Missed,
        };
        self.progress = Progress { state, count: target.filter(|&target| target > 1).map(|target| [count, target]) };
    }

    fn next_count(&mut self, moment: &Moment) -> u32 {
        let &Moment { world, player, speed, time_played, .. } = moment;
        let score = world.referee().score(player.id());
        let kills = world.events().iter().filter_map(|event| kill_by(player, event, world));
        match self.feat {
            Feat::Kills(_, filter) => {
                let is_set_up = self.follows_stunt(filter, moment) && speed >= filter.speed.map_or(0.0, f64::from);
                let fits = |&(attack, enemy): &(Attack, Option<EnemyKind>)| {
                    filter.attack.is_none_or(|it| it == attack) && filter.enemy.is_none_or(|it| Some(it) == enemy)
                };
                self.count + kills.filter(|kill| is_set_up && fits(kill)).count() as u32
            }
            Feat::Streak(_) if player.is_alive() => self.count + kills.count() as u32,
            Feat::Streak(_) => 0,
            Feat::DifferentMoves(_) => {
                // Against an enemy, `Other` is the shockwave, which survival's own score counts as a move.
                let moves = kills.filter(|&(attack, enemy)| attack != Attack::Other || enemy.is_some());
                self.attacks.extend(moves.map(|(attack, _)| attack));
                self.attacks.len() as u32
            }
            Feat::Stunts(_, stunt) => {
                self.count + world.events().iter().filter(|event| stunt.is_started_by(event, player)).count() as u32
            }
            Feat::TopSpeed(_) => self.count.max(speed as u32),
            Feat::Carry(_) => score.carried.0 / TICK_RATE,
            Feat::Wave(_) => world.events().iter().filter_map(cleared_wave).fold(self.count, u32::max),
            Feat::Points(_) => score.points,
            Feat::WinWithin(_) => time_played.0.div_ceil(TICK_RATE),
            Feat::WinBy(_) => lead(world, player.id()),
            Feat::WinWithDeaths(_) => score.deaths,
        }
    }

    /// Whether the stunt that `filter` asks for is recent, or it asks for none. Call it on every tick.
    fn follows_stunt(&mut self, filter: KillFilter, &Moment { world, player, .. }: &Moment) -> bool {
        let Some(stunt) = filter.after else { return true };
        self.stunt_window.count_down();
        if stunt.is_held_by(player) || world.events().iter().any(|event| stunt.is_started_by(event, player)) {
            self.stunt_window = Ticks(KillFilter::AFTER_SECONDS * TICK_RATE);
        }
        self.stunt_window.is_running()
    }
}

/// If `event` is a kill of `killer`'s: its attack, and the kind of enemy unless the victim was a player.
fn kill_by(killer: &Player, event: &Event, world: &World) -> Option<(Attack, Option<EnemyKind>)> {
    if let Event::Death { player, killer: by, attack, .. } = *event {
        let counts = by == Some(killer.id()) && world.player(player).is_enemy_of(killer);
        counts.then(|| (attack.unwrap_or_default(), None))
    } else if let Event::Survival(SurvivalEvent::EnemyDeath { player, kind, attack, .. }) = *event {
        (player == Some(killer.id())).then_some((attack, Some(kind)))
    } else {
        None
    }
}

fn cleared_wave(event: &Event) -> Option<u32> {
    if let Event::Survival(SurvivalEvent::WaveClear { wave }) = *event { Some(wave) } else { None }
}

/// How far `player`'s side is ahead of the next, or 0.
fn lead(world: &World, player: PlayerId) -> u32 {
    let referee = world.referee();
    if let Some(team) = world.player(player).team() {
        return referee.points(team).saturating_sub(referee.points(team.opponent()));
    }
    let others = world.players().iter().map(Player::id).filter(|&id| id != player);
    referee.score(player).kills.saturating_sub(others.map(|id| referee.score(id).kills).max().unwrap_or(0))
}

/// Whether `player` has scored, or has no ally who could have done it all.
fn has_done_a_share(world: &World, player: &Player) -> bool {
    let score = world.referee().score(player.id());
    let is_alone = world.players().iter().all(|other| other.id() == player.id() || other.is_enemy_of(player));
    is_alone || score.kills > 0 || score.points > 0 || score.carried.0 >= TICK_RATE
}

/// For a match that is over. A draw is not a win.
pub(crate) fn has_won(world: &World, player: PlayerId) -> bool {
    let referee = world.referee();
    if let Some(survival) = referee.survival() {
        survival.stage == WaveStage::Survived
    } else if world.player(player).team().is_some() {
        lead(world, player) > 0
    } else {
        let own = referee.score(player);
        referee.is_leading(player) && referee.standings().get(1).is_none_or(|(_, second)| *second != own)
    }
}
