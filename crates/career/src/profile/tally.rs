//! Follows one player through a match, and says what each tick adds to their career.

use std::sync::{Arc, LazyLock};

use systemflare_core::{PlayerId, Tick, Tuning};
use systemflare_sim::{Event, Level, MatchPhase, SurvivalEvent, WaveStage, World};

use super::{Career, SurvivalBest, SurvivalBoard};
use crate::judge::has_won;

/// Use a new one for each match.
#[derive(Default)]
pub struct MatchTally {
    /// The last one whose tuning was looked at.
    level: Option<Arc<Level>>,
    /// Whether the tuning has been other than the standard one at any time. No best is then set.
    is_modified: bool,
    /// Whether the match was being played on the last tick.
    was_playing: bool,
    streak: u32,
    /// `None` until a tick of survival, and for ever for somebody who came after the first wave.
    survival: Option<(SurvivalBoard, SurvivalBest)>,
}

impl MatchTally {
    /// Call after every tick of an offline match.
    pub fn observe(&mut self, world: &World, me: PlayerId) -> Career {
        let tick = Tick(world.next_tick().0.saturating_sub(1));
        self.observe_confirmed(world, world.events().iter().map(|&event| (tick, event)), me)
    }

    /// Online, call with a server's last state and its new `events`, and with nothing that is only predicted. Events
    /// can arrive long after their tick, and the last kill after the end that it caused.
    pub fn observe_confirmed(
        &mut self,
        world: &World,
        events: impl Iterator<Item = (Tick, Event)>,
        me: PlayerId,
    ) -> Career {
        if !self.level.as_ref().is_some_and(|level| Arc::ptr_eq(level, world.level())) {
            self.level = Some(world.level().clone());
            self.is_modified |= !is_standard(world.level().tuning());
        }
        let (referee, mode) = (world.referee(), world.referee().mode().info());
        let since_end = if let MatchPhase::Over(since) = referee.phase() { Some(u64::from(since.0)) } else { None };
        let end = world.next_tick().0.saturating_sub(since_end.unwrap_or(0));
        let mut gain = Career::default();
        for (_, event) in events.filter(|(tick, _)| tick.0 < end) {
            self.count_event(event, me, &mut gain);
        }
        let was_playing = std::mem::replace(&mut self.was_playing, matches!(referee.phase(), MatchPhase::Playing(_)));
        let is_queuing = mode.has_rounds && world.player(me).team().is_none();
        if was_playing && since_end.is_some() && !is_queuing {
            gain.matches = 1;
            if !mode.has_waves {
                (gain.wins, gain.bests.match_kills) = (has_won(world, me).into(), referee.score(me).kills);
            }
        }
        gain.survival.extend(self.follow_survival(world));
        if self.is_modified { Career { bests: Default::default(), survival: Default::default(), ..gain } } else { gain }
    }

    /// The board on which this run of survival counts, if it does.
    pub fn survival_board(&self) -> Option<&SurvivalBoard> {
        self.survival.as_ref().map(|(board, _)| board).filter(|_| !self.is_modified)
    }

    fn count_event(&mut self, event: Event, me: PlayerId, gain: &mut Career) {
        if let Event::Death { player, killer, attack, .. } = event {
            if player == me {
                self.streak = 0;
            } else if killer == Some(me) {
                *gain.kills.entry(attack.unwrap_or_default()).or_default() += 1;
                self.streak = self.streak.saturating_add(1);
                gain.bests.streak = gain.bests.streak.max(self.streak);
            }
        } else if let Event::Survival(SurvivalEvent::EnemyDeath { player, attack, .. }) = event
            && player == Some(me)
        {
            *gain.kills.entry(attack).or_default() += 1;
        } else if let Event::Hit { victim, attacker, speed, .. } = event
            && attacker == Some(me)
            && victim != me
        {
            gain.bests.fastest_hit = gain.bests.fastest_hit.max(speed.round() as u32);
        }
    }

    /// How far the run has come, whenever that changes. So one that is left early counts too.
    fn follow_survival(&mut self, world: &World) -> Option<(SurvivalBoard, SurvivalBest)> {
        let survival = world.referee().survival()?;
        if self.survival.is_none() && survival.wave == 1 {
            self.survival = Some((SurvivalBoard::new(&world.level().arena().name, false), SurvivalBest::default()));
        }
        let (board, so_far) = self.survival.as_mut()?;
        board.has_team |= world.players().iter().filter(|player| player.is_present()).count() > 1;
        let wave = survival.wave.saturating_sub((survival.stage == WaveStage::Break).into());
        let reached = SurvivalBest { wave, score: survival.score };
        (std::mem::replace(so_far, reached) != reached).then(|| (board.clone(), reached))
    }
}

/// The limits of a match and the size of a duel are the player's, or the challenge's, to choose.
fn is_standard(tuning: &Tuning) -> bool {
    static STANDARD: LazyLock<Tuning> = LazyLock::new(Tuning::default);
    let mut plain = tuning.clone();
    (plain.match_.score_limit, plain.match_.time_limit) = (STANDARD.match_.score_limit, STANDARD.match_.time_limit);
    (plain.match_.team_factor, plain.match_.core_factor) = (STANDARD.match_.team_factor, STANDARD.match_.core_factor);
    (plain.duel.rounds_to_win, plain.duel.team_size) = (STANDARD.duel.rounds_to_win, STANDARD.duel.team_size);
    plain == *STANDARD
}
