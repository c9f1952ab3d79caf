//! Who is winning, and the moments at which that is called out: the lead, the last minute, and a match nearly won.

use std::cmp::{Ordering, Reverse};

use systemflare_core::{PlayerId, TICK_RATE, Ticks};
use systemflare_sim::{MatchPhase, Scoring, World};

/// The time that each callout has to itself.
pub const CALLOUT_TIME: Ticks = Ticks(2 * TICK_RATE);
const LAST_MINUTE: Ticks = Ticks(60 * TICK_RATE);

/// One player's side against its strongest opposition. A side is a team, or else one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    /// In the unit of `scoring`.
    pub ours: u32,
    pub theirs: u32,
    /// The points that win, unless the match has no limits.
    pub target: Option<u32>,
    pub scoring: Scoring,
    /// The best other player, in a mode without teams.
    pub rival: Option<PlayerId>,
    /// From 1. Sides with equal points share a rank.
    pub rank: u32,
}

impl Standing {
    pub fn new(world: &World, me: PlayerId) -> Self {
        let (referee, mode) = (world.referee(), world.referee().mode());
        let has_target = referee.phase() != MatchPhase::Playing(None) || mode.info().has_rounds;
        let target = has_target.then(|| mode.score_target(world.level().tuning()));
        let scoring = mode.info().scoring;
        if let Some(team) = world.player(me).team() {
            let [ours, theirs] = [team, team.opponent()].map(|team| referee.points(team));
            return Self { ours, theirs, target, scoring, rival: None, rank: 1 + u32::from(theirs > ours) };
        }
        let others = world.players().iter().filter(|other| other.is_present() && other.id() != me);
        let others = others.map(|other| (other.id(), referee.score(other.id())));
        let best = others.clone().min_by_key(|(_, score)| (Reverse(score.kills), score.deaths));
        let (ours, theirs) = (referee.score(me).kills, best.map_or(0, |(_, score)| score.kills));
        let rank = 1 + others.filter(|(_, score)| score.kills > ours).count() as u32;
        Self { ours, theirs, target, scoring, rival: best.map(|(id, _)| id), rank }
    }

    /// Whether a side with `points` is about to win.
    pub fn is_nearly_won(&self, points: u32) -> bool {
        let margin = match self.scoring {
            Scoring::Kills | Scoring::Rounds => 1,
            Scoring::CoreSeconds => 10,
            Scoring::Points => 0,
        };
        points > 0 && self.target.is_some_and(|target| target.saturating_sub(points) <= margin)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callout {
    LeadTaken,
    LeadLost,
    LeadTied,
    /// The opposition has scored first.
    RivalLeads,
    LastMinute,
    /// The viewer's side is about to win.
    NearlyWon,
    /// The opposition is about to win.
    NearlyLost,
}

/// What one viewer has been told, or found when they arrived.
#[derive(Debug, Clone, Copy)]
struct Known {
    viewer: PlayerId,
    /// Their points against the opposition's. `None` until somebody scores.
    lead: Option<Ordering>,
    is_last_minute: bool,
    is_nearly_won: bool,
    is_nearly_lost: bool,
}

impl Known {
    fn new(standing: &Standing, viewer: PlayerId, time_left: Option<Ticks>) -> Self {
        let Standing { ours, theirs, .. } = *standing;
        Self {
            viewer,
            lead: (ours.max(theirs) > 0).then(|| ours.cmp(&theirs)),
            is_last_minute: time_left.is_some_and(|left| left <= LAST_MINUTE),
            is_nearly_won: standing.is_nearly_won(ours),
            is_nearly_lost: standing.is_nearly_won(theirs),
        }
    }

    /// Learns the most urgent thing that is new in `now`.
    fn learn(&mut self, now: Self, scoring: Scoring) -> Option<Callout> {
        let is_news = |known: &mut bool, now: bool| !std::mem::replace(known, now) && now;
        if is_news(&mut self.is_nearly_won, now.is_nearly_won) {
            return Some(Callout::NearlyWon);
        }
        if is_news(&mut self.is_nearly_lost, now.is_nearly_lost) {
            return Some(Callout::NearlyLost);
        }
        // Points that run like a clock pass through a tie on every change of lead.
        let is_passing_tie = now.lead == Some(Ordering::Equal) && scoring == Scoring::CoreSeconds;
        if let Some(lead) = now.lead.filter(|lead| self.lead != Some(*lead) && !is_passing_tie) {
            return Some(match (self.lead.replace(lead), lead) {
                (_, Ordering::Greater) => Callout::LeadTaken,
                (_, Ordering::Equal) => Callout::LeadTied,
                (Some(_), Ordering::Less) => Callout::LeadLost,
                (None, Ordering::Less) => Callout::RivalLeads,
            });
        }
        // It is never unlearned, since an online clock can step back.
        (now.is_last_minute && is_news(&mut self.is_last_minute, true)).then_some(Callout::LastMinute)
    }
}

/// Finds one viewer's callouts. They come [`CALLOUT_TIME`] apart or more, and each is true when it is made.
#[derive(Debug, Clone, Copy, Default)]
pub struct CalloutTracker {
    known: Option<Known>,
    /// The time until the next may be made.
    wait: Ticks,
}

impl CalloutTracker {
    /// Call after every tick. What is already so on the first call for a `viewer` is not called out, so after a seek
    /// start again from the default.
    pub fn observe(&mut self, world: &World, viewer: PlayerId) -> Option<Callout> {
        let mode = world.referee().mode().info();
        let time_left = match world.referee().phase() {
            MatchPhase::Playing(left) if mode.has_limits && !mode.has_waves && !mode.has_rounds => left,
            MatchPhase::Playing(_) | MatchPhase::Countdown(_) | MatchPhase::Over(_) => {
                *self = Self::default();
                return None;
            }
        };
        let standing = Standing::new(world, viewer);
        let now = Known::new(&standing, viewer, time_left);
        self.wait.count_down();
        self.known.take_if(|known| known.viewer != viewer);
        let known = self.known.get_or_insert(now);
        if self.wait.is_running() {
            return None;
        }
        let callout = known.learn(now, standing.scoring)?;
        self.wait = CALLOUT_TIME;
        Some(callout)
    }
}
