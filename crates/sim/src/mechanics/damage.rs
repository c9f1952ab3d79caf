//! Taking a hit: damage, knockdown, recovery and death.

use systemflare_combat::damage::Hit;
use systemflare_core::math::with_length;
use systemflare_core::{PlayerId, Ticks, Tuning, Vec3};

use super::{Actors, TickContext};
use crate::player::Life;
use crate::{Attack, CatchWindow, DeathCause, Event, HitKind, Player, Reaction};

/// What dealt a blow.
#[derive(Debug, Clone, Copy)]
pub(super) struct HitSource {
    /// Who is credited.
    pub(super) by: Option<PlayerId>,
    pub(super) attack: Attack,
    /// The direction in which it travels.
    pub(super) direction: Vec3,
    pub(super) mass: f64,
}

impl Actors {
    /// Whether something that is credited to `attacker` would hit `victim`. A team-mate's passes through.
    pub(super) fn can_hit(&self, attacker: Option<PlayerId>, victim: &Player) -> bool {
        victim.can_be_hit() && attacker.is_none_or(|attacker| self.player(attacker).is_enemy_of(victim))
    }

    /// Whether nothing solid shields `victim` from a hit at `point`, `share` of the way through this tick. A hit's
    /// reach is generous, and must not extend through a wall or a floor.
    pub(super) fn is_exposed(&self, victim: &Player, point: Vec3, share: f64, tuning: &Tuning) -> bool {
        self.terrain.has_line_of_sight(point, victim.chest(tuning) - victim.displacement * (1.0 - share))
    }

    pub(super) fn apply_hit(&mut self, id: PlayerId, blow: Hit, dealer: HitSource, stage: &mut TickContext) {
        let HitSource { by: attacker, attack, mass, .. } = dealer;
        let (tuning, way) = (stage.tuning, with_length(dealer.direction, 1.0));
        let Hit { kind, speed, damage, reaction, .. } = blow;
        let victim = self.player_mut(id);
        // Even with no push, a hit ends a jump's arc. A tumbling body has none to end.
        let push = blow.knockback(way, mass, victim.mass(tuning), tuning);
        if victim.is_standing() || push != Vec3::zeros() {
            victim.body.set_velocity(victim.velocity() + push, tuning);
        }
        if let Life::Stunned { credit: sender, .. } = &mut victim.life
            && push != Vec3::zeros()
        {
            *sender = attacker;
        }
        if self.is_predicted {
            return self.predict_knockdown(id, attacker, blow, stage);
        }
        if let Some(attacker) = attacker.filter(|_| kind != HitKind::Crash) {
            self.player_mut(attacker).spawn_protection = Ticks::ZERO;
            self.player_mut(id).last_attacker = Some((attacker, tuning.damage.credit));
        }
        stage.events.push(Event::Hit { victim: id, attacker, kind, speed, damage, reaction, direction: way.into() });

        let victim = self.player_mut(id);
        victim.health -= damage;
        victim.since_hit = Ticks::ZERO;
        let feet = victim.position();
        let (is_dead, is_down) =
            (victim.health <= 1e-9, reaction == Reaction::Knockdown && victim.can_be_knocked_down());
        if reaction == Reaction::Kill {
            self.shockwave(feet, speed, attacker, stage);
        }
        if reaction == Reaction::Kill || is_dead {
            self.kill(id, attacker, DeathCause::Hit(kind), attack, stage);
        } else if is_down {
            self.knock_down(id, attacker, stage);
        }
    }

    /// A body that is about to be floored should not be expected to go on steering.
    fn predict_knockdown(&mut self, id: PlayerId, attacker: Option<PlayerId>, blow: Hit, stage: &TickContext) {
        let (victim, mut untold) = (self.player(id), Vec::new());
        let is_lethal = blow.reaction == Reaction::Kill || victim.health <= blow.damage;
        if victim.is_standing() && (is_lethal || (blow.reaction == Reaction::Knockdown && victim.can_be_knocked_down()))
        {
            self.predicted_stuns.set(id, true);
            self.knock_down(id, attacker, &mut TickContext::new(stage.level, &mut untold));
        }
    }

    pub(super) fn knock_down(&mut self, id: PlayerId, sender: Option<PlayerId>, stage: &mut TickContext) {
        self.player_mut(id).life = Life::Stunned { left: stage.tuning.stun.time, credit: sender, thrown_by: None };
        stage.events.push(Event::Knockdown { player: id });
        self.cancel_actions(id, stage);
    }

    pub(crate) fn kill(
        &mut self,
        id: PlayerId,
        killer: Option<PlayerId>,
        cause: DeathCause,
        attack: Attack,
        stage: &mut TickContext,
    ) {
        let victim = self.player_mut(id);
        (victim.health, victim.life) = (0.0, Life::Dead { for_ticks: Ticks::ZERO, spawn: None });
        stage.events.push(Event::Death { player: id, killer, cause, attack: Some(attack) });
        self.cancel_actions(id, stage);
        self.release_tethers_on(id, stage);
        self.empty_hand(id, stage.tuning);
    }

    /// Takes a player out of the game, with no death.
    pub(crate) fn remove_from_play(&mut self, id: PlayerId, stage: &mut TickContext) {
        self.cancel_actions(id, stage);
        self.release_tethers_on(id, stage);
        self.empty_hand(id, stage.tuning);
        (self.player_mut(id).health, self.player_mut(id).life) = (0.0, Life::Absent);
        for player in &mut self.players {
            player.last_attacker.take_if(|(who, _)| *who == id);
            if let Life::Stunned { credit: sender, .. } = &mut player.life {
                sender.take_if(|who| *who == id);
            }
        }
    }

    fn cancel_actions(&mut self, id: PlayerId, stage: &mut TickContext) {
        self.release_hook(id, stage);
        let player = self.player_mut(id);
        player.rail.cancel();
        (player.swing, player.winding_up, player.skid, player.catch) =
            (Default::default(), false, Ticks::ZERO, CatchWindow::Ready);
    }

    /// Ends a stun before the buttons are read, so that input works on that very tick.
    pub(super) fn update_life(&mut self, id: PlayerId, stage: &mut TickContext) {
        let player = &mut self.players[id.index()];
        match &mut player.life {
            Life::Standing | Life::Absent => {}
            Life::Dead { for_ticks, .. } => for_ticks.count_up(),
            Life::Stunned { left: left @ Ticks(2..), .. } => left.count_down(),
            Life::Stunned { .. } => {
                (player.life, player.stun_immunity) = (Life::Standing, stage.tuning.stun.immunity);
                player.body.force_upright(&self.terrain, stage.tuning);
                stage.events.push(Event::Recover { player: id });
            }
        }
    }
}
