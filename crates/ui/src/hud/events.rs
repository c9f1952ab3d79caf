//! HUD state derived from simulation events: kills, hits, callouts, damage direction and match highlights.

use systemflare_analysis::kills::Kill;
use systemflare_core::{DT, PlayerId, Ticks, Vec3, damp};
use systemflare_sim::{Event, PlayerState, SurvivalEvent, ThrowKind, Trick, World};

use super::callouts::Callouts;
use super::condition::ConditionHistory;
use super::damage_numbers::DealtHits;
use super::kill_history::{KillHistory, TimelineKill};
use super::sound_cues::RecentSounds;
use super::speed_graph::SpeedHistory;
use super::survival::SurvivalHistory;

/// One player's best figures in a match, for the results page.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct PlayerHighlights {
    pub(crate) top_speed: f64,
    pub(crate) fastest_hit: f64,
    pub(crate) catches: u32,
}

/// Recent events, from one player's point of view. An indicator's strength decays from 1 to 0.
#[derive(Debug, Clone, Default)]
pub struct HudEvents {
    pub(super) kills: KillHistory,
    pub(super) dealt_hits: DealtHits,
    pub(super) callouts: Callouts,
    pub(super) own_death: Option<Kill>,
    /// The strength of the marker for a hit that this player dealt.
    pub(super) hit_marker: f64,
    /// The strength of the marker for a kill that this player made.
    pub(super) kill_marker: f64,
    /// The strength of the indicator for a hit that this player took, and the direction that it came from.
    pub(super) damage_indicator: f64,
    pub(super) damage_direction: Vec3,
    /// The strengths of the flashes for a press that did nothing.
    pub(super) dash_refused: f64,
    pub(super) action_refused: f64,
    /// Once true, the throwing hint is no longer shown.
    pub(super) has_thrown_hard: bool,
    /// This player's last trick, and its age in seconds.
    pub(super) trick: Option<(Trick, f64)>,
    pub(crate) highlights: PlayerHighlights,
    pub(super) speed_history: SpeedHistory,
    pub(super) sounds: RecentSounds,
    pub(super) condition: ConditionHistory,
    pub(super) survival: SurvivalHistory,
}

impl HudEvents {
    /// The state after a seek to `now`: only the kills, rebuilt from all of a replay's, oldest first.
    pub fn from_kills(history: &[TimelineKill], now: Ticks, me: PlayerId) -> Self {
        Self::with_kills(KillHistory::at(history, now), me)
    }

    fn with_kills(kills: KillHistory, me: PlayerId) -> Self {
        Self { own_death: kills.last_death(me).map(|death| death.kill), kills, ..Self::default() }
    }

    /// Switches to `me`'s point of view, keeping only the kills.
    pub fn set_player(&mut self, me: PlayerId) {
        let survival = std::mem::take(&mut self.survival).into_shared();
        *self = Self { survival, ..Self::with_kills(std::mem::take(&mut self.kills), me) };
    }

    /// Clears all but the speed history, so that a retry can be compared with the last attempt.
    pub fn restart(&mut self) {
        *self = Self { speed_history: std::mem::take(&mut self.speed_history), ..Self::default() };
    }

    /// Updates from the tick that `world` has just run.
    pub fn observe(&mut self, world: &World, me: PlayerId) {
        let player = world.player(me);
        self.decay();
        // A stun hides the HUD, so the damage indicator is held until it ends.
        if player.state() == PlayerState::Stunned {
            self.damage_indicator = 1.0;
        }
        if player.is_standing() {
            self.highlights.top_speed = self.highlights.top_speed.max(player.speed());
        }
        self.sounds.observe(world, me);
        self.condition.observe(world, me);
        self.speed_history.observe(world, player);
        self.kills.observe(world);
        self.own_death = self.kills.last_death(me).map(|death| death.kill).or(self.own_death);
        self.dealt_hits.observe(world, me);
        self.callouts.observe(world, me);
        self.survival.observe(world, me);
        for &event in world.events() {
            self.handle_event(event, world, me);
        }
    }

    fn decay(&mut self) {
        if let Some((_, age)) = &mut self.trick {
            *age += DT;
        }
        self.hit_marker = damp(self.hit_marker, 4.0, DT);
        self.kill_marker = damp(self.kill_marker, 3.0, DT);
        self.damage_indicator = damp(self.damage_indicator, 1.6, DT);
        self.dash_refused = damp(self.dash_refused, 4.0, DT);
        self.action_refused = damp(self.action_refused, 5.0, DT);
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "a filter: most events have no indicator on the HUD")]
    fn handle_event(&mut self, event: Event, world: &World, me: PlayerId) {
        match event {
            Event::Hit { victim, direction, .. } if victim == me => {
                self.damage_indicator = 1.0;
                self.damage_direction = -Vec3::from(direction);
            }
            Event::Hit { attacker, speed, .. } if attacker == Some(me) => {
                self.hit_marker = 1.0;
                self.highlights.fastest_hit = self.highlights.fastest_hit.max(speed);
            }
            Event::Death { killer, .. } if killer == Some(me) => self.kill_marker = 1.0,
            Event::Survival(SurvivalEvent::EnemyHit { player, .. }) if player == me => self.hit_marker = 1.0,
            Event::Survival(SurvivalEvent::EnemyDeath { player, .. }) if player == Some(me) => self.kill_marker = 1.0,
            Event::Throw { player, kind: ThrowKind::Aimed, velocity, .. } if player == me => {
                self.has_thrown_hard |= Vec3::from(velocity).norm() >= world.level().tuning().speeds().high;
            }
            Event::Catch { player, .. } if player == me => self.highlights.catches += 1,
            Event::Trick { player, kind, .. } if player == me => self.trick = Some((kind, 0.0)),
            Event::DashRefused { player } if player == me => self.dash_refused = 1.0,
            Event::Refused { player } if player == me => self.action_refused = 1.0,
            _ => {}
        }
    }
}
