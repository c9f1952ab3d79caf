//! The vocabulary of feats, and the words for each.

use std::fmt;

use systemflare_sim::{Attack, EnemyKind};

use crate::Stunt;

/// What earns a challenge's second or third star. Only those that start with `Win` need the match to be won.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Feat {
    Kills(u32, KillFilter),
    /// This many kills without dying.
    Streak(u32),
    /// Kills with this many of the six attacks, and in survival the shockwave.
    DifferentMoves(u32),
    Stunts(u32, Stunt),
    /// In AU per second.
    TopSpeed(u32),
    /// Seconds of scoring with the core.
    Carry(u32),
    /// Clearing this wave.
    Wave(u32),
    /// The player's own, in survival.
    Points(u32),
    /// In seconds of play.
    WinWithin(u32),
    /// By this many of whatever the mode counts.
    WinBy(u32),
    /// With no more deaths than this.
    WinWithDeaths(u32),
}

/// Which kills count. Each part that is given must hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct KillFilter {
    pub attack: Option<Attack>,
    /// The killer's least speed, in AU per second.
    pub speed: Option<u32>,
    /// What the killer is doing, or has done in the last [`Self::AFTER_SECONDS`].
    pub after: Option<Stunt>,
    pub enemy: Option<EnemyKind>,
}

impl KillFilter {
    pub const AFTER_SECONDS: u32 = 3;
}

impl Feat {
    /// The stunt that it cannot be done without.
    pub fn stunt(self) -> Option<Stunt> {
        if let Self::Stunts(_, stunt) = self { Some(stunt) } else { self.kill_filter()?.after }
    }

    pub fn kill_filter(self) -> Option<KillFilter> {
        if let Self::Kills(_, filter) = self { Some(filter) } else { None }
    }
}

impl fmt::Display for Feat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Kills(count, filter) => write_kills(out, count, filter),
            Self::Streak(count) => write!(out, "Get {} without dying", counted(count, "kill")),
            Self::DifferentMoves(count) => write!(out, "Kill with {count} different moves"),
            Self::Stunts(count, stunt) => write!(out, "{} {}", stunt.request().0, counted(count, stunt.request().1)),
            Self::TopSpeed(speed) => write!(out, "Reach {speed} AU/s"),
            Self::Carry(seconds) => write!(out, "Score {seconds} s with the core yourself"),
            Self::Wave(wave) => write!(out, "Clear wave {wave}"),
            Self::Points(points) => write!(out, "Score {}", counted(points, "point")),
            Self::WinWithin(seconds) => write!(out, "Win within {}:{:02}", seconds / 60, seconds % 60),
            Self::WinBy(margin) => write!(out, "Win by {margin} or more"),
            Self::WinWithDeaths(0) => write!(out, "Win without dying"),
            Self::WinWithDeaths(1) => write!(out, "Win, dying at most once"),
            Self::WinWithDeaths(2) => write!(out, "Win, dying at most twice"),
            Self::WinWithDeaths(deaths) => write!(out, "Win, dying at most {deaths} times"),
        }
    }
}

fn write_kills(out: &mut fmt::Formatter, count: u32, filter: KillFilter) -> fmt::Result {
    let KillFilter { attack, speed, after, enemy } = filter;
    match (enemy, attack.map(attack_name)) {
        (None, None) => write!(out, "Get {}", counted(count, "kill"))?,
        (None, Some(attack)) => write!(out, "Get {}", counted(count, &format!("{attack} kill")))?,
        (Some(enemy), None) => write!(out, "Destroy {}", counted(count, enemy.name()))?,
        (Some(enemy), Some(attack)) => write!(out, "Destroy {} by {attack}", counted(count, enemy.name()))?,
    }
    if let Some(speed) = speed {
        write!(out, " at {speed} AU/s or more")?;
    }
    if let Some(stunt) = after {
        write!(out, " within {} s of a {}", KillFilter::AFTER_SECONDS, stunt.noun())?;
    }
    Ok(())
}

fn attack_name(attack: Attack) -> &'static str {
    match attack {
        Attack::Stomp => "stomp",
        Attack::Throw => "throw",
        Attack::Whip => "whip",
        Attack::Reroute => "re-route",
        Attack::Rail => "rail",
        Attack::Body => "body slam",
        Attack::Other => "indirect",
    }
}

/// As in "a trap" and "3 traps".
fn counted(count: u32, noun: &str) -> String {
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    if count == 1 { format!("a {noun}") } else { format!("{count} {noun}{ending}") }
}
