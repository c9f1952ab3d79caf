//! Applying a hit to a player: knockback, damage, stun, recovery and death.

use systemflare_combat::damage::Hit;
use systemflare_core::math::with_length;
use systemflare_core::{PlayerId, Ticks, Tuning, Vec3};

use super::{Actors, TickContext};
use crate::player::Life;
use crate::{Attack, CatchWindow, DeathCause, Event, HitKind, Player, Reaction, Swing};

/// What dealt a hit.
#[derive(Debug, Clone, Copy)]
pub(super) struct HitSource {
    /// The player who is credited.
    pub(super) by: Option<PlayerId>,
    pub(super) attack: Attack,
    /// Its direction of travel, of any length.
    pub(super) direction: Vec3,
    pub(super) mass: f64,
}

impl Actors {
    /// There is no friendly fire: a team-mate's attack passes through.
    pub(super) fn can_hit(&self, attacker: Option<PlayerId>, victim: &Player) -> bool {
        victim.can_be_hit() && attacker.is_none_or(|attacker| self.player(attacker).is_enemy_of(victim))
    }

    /// Line of sight from `point` to `victim`, at `fraction` of this tick. Hit volumes are generous, and must not reach
    /// through a wall or a floor.
    pub(super) fn is_exposed(&self, victim: &Player, point: Vec3, fraction: f64, tuning: &Tuning) -> bool {
        self.terrain.has_line_of_sight(point, victim.chest(tuning) - victim.displacement * (1.0 - fraction))
    }

    /// The one entry point for every attack and crash.
    pub(super) fn apply_hit(&mut self, id: PlayerId, hit: Hit, source: HitSource, ctx: &mut TickContext) {
        let HitSource { by: attacker, attack, mass, .. } = source;
        let (tuning, dir) = (ctx.tuning, with_length(source.direction, 1.0));
        let hit = hit.with_least_damage(tuning.body.health, tuning);
        let Hit { kind, speed, damage, reaction, .. } = hit;
        let victim = self.player_mut(id);
        let push = hit.knockback(dir, mass, victim.mass(tuning), tuning);
        // Setting the velocity also ends a jump's arc, so it is done for a standing player even with no push.
        if victim.is_standing() || push != Vec3::zeros() {
            victim.body.set_velocity(victim.velocity() + push, tuning);
        }
        if let Life::Stunned { credit, .. } = &mut victim.life
            && push != Vec3::zeros()
        {
            *credit = attacker;
        }
        if self.is_predicted {
            return self.predict_knockdown(id, attacker, hit, ctx);
        }
        if let Some(attacker) = attacker.filter(|_| kind != HitKind::Crash) {
            self.player_mut(attacker).spawn_protection = Ticks::ZERO;
            self.player_mut(id).last_attacker = Some((attacker, tuning.damage.credit));
        }
        ctx.events.push(Event::Hit { victim: id, attacker, kind, speed, damage, reaction, direction: dir.into() });

        let victim = self.player_mut(id);
        victim.health -= damage;
        victim.since_hit = Ticks::ZERO;
        let feet = victim.position();
        let is_dead = victim.health <= 1e-9;
        let is_knocked_down = reaction == Reaction::Knockdown && victim.can_be_knocked_down();
        if reaction == Reaction::Kill {
            self.shockwave(feet, speed, (attacker, attack), ctx);
        }
        if reaction == Reaction::Kill || is_dead {
            self.kill(id, attacker, DeathCause::Hit(kind), attack, ctx);
        } else if is_knocked_down {
            self.knock_down(id, attacker, ctx);
        }
    }

    /// Predicts a stun for a hit that will stun or kill, so that the victim is not predicted to keep steering.
    fn predict_knockdown(&mut self, id: PlayerId, attacker: Option<PlayerId>, hit: Hit, ctx: &TickContext) {
        let victim = self.player(id);
        let is_lethal = hit.reaction == Reaction::Kill || victim.health <= hit.damage;
        let is_knockdown = hit.reaction == Reaction::Knockdown && victim.can_be_knocked_down();
        if victim.is_standing() && (is_lethal || is_knockdown) {
            self.predicted_stuns.set(id, true);
            // Its events are discarded: only the server announces a knockdown.
            self.knock_down(id, attacker, &mut TickContext::new(ctx.level, &mut Vec::new()));
        }
    }

    pub(super) fn knock_down(&mut self, id: PlayerId, credit: Option<PlayerId>, ctx: &mut TickContext) {
        self.player_mut(id).life = Life::Stunned { left: ctx.tuning.stun.time, credit, thrown_by: None };
        ctx.events.push(Event::Knockdown { player: id });
        self.cancel_actions(id, ctx);
    }

    pub(crate) fn kill(
        &mut self,
        id: PlayerId,
        killer: Option<PlayerId>,
        cause: DeathCause,
        attack: Attack,
        ctx: &mut TickContext,
    ) {
        let victim = self.player_mut(id);
        (victim.health, victim.life) = (0.0, Life::Dead { for_ticks: Ticks::ZERO, spawn: None });
        ctx.events.push(Event::Death { player: id, killer, cause, attack: Some(attack) });
        self.cancel_actions(id, ctx);
        self.release_tethers_on(id, ctx);
        self.empty_hand(id, ctx.tuning);
    }

    /// Makes a player absent, with no death. They lose the credit for other players' later crashes.
    pub(crate) fn remove_from_play(&mut self, id: PlayerId, ctx: &mut TickContext) {
        self.cancel_actions(id, ctx);
        self.release_tethers_on(id, ctx);
        self.empty_hand(id, ctx.tuning);
        let leaver = self.player_mut(id);
        (leaver.health, leaver.life) = (0.0, Life::Absent);
        for player in &mut self.players {
            player.last_attacker.take_if(|(attacker, _)| *attacker == id);
            if let Life::Stunned { credit, .. } = &mut player.life {
                credit.take_if(|attacker| *attacker == id);
            }
        }
    }

    /// Releases the hook, and cancels any charge, swing, skid or catch.
    fn cancel_actions(&mut self, id: PlayerId, ctx: &mut TickContext) {
        self.release_hook(id, ctx);
        let player = self.player_mut(id);
        player.rail.cancel();
        player.swing = Swing::default();
        player.winding_up = false;
        player.skid = Ticks::ZERO;
        player.catch = CatchWindow::Ready;
    }

    /// Runs the stun and death timers. A stun ends before buttons are read, so that input works on that same tick.
    pub(super) fn update_life(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let player = &mut self.players[id.index()];
        match &mut player.life {
            Life::Standing | Life::Absent => {}
            Life::Dead { for_ticks, .. } => for_ticks.count_up(),
            Life::Stunned { left: left @ Ticks(2..), .. } => left.count_down(),
            Life::Stunned { .. } => {
                (player.life, player.stun_immunity) = (Life::Standing, ctx.tuning.stun.immunity);
                player.body.force_upright(&self.terrain, ctx.tuning);
                ctx.events.push(Event::Recover { player: id });
            }
        }
    }
}
