//! Steps each player's character controller, and handles what it reports: crash damage, broken barriers and tricks.

use systemflare_combat::damage::Hit;
use systemflare_core::math::UP;
use systemflare_core::{DT, PlayerId, PlayerSet, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, MoveEvent, MoveInput, Stance, Traction};

use super::{Actors, HitSource, TickContext};
use crate::player::{Life, ThrownBy};
use crate::{Action, Attack, Event, Player, Trick};

impl Actors {
    pub(super) fn move_players(&mut self, ctx: &mut TickContext) {
        // Tether pulls are summed first, so that the order of the players does not matter.
        let mut pulls = [Vec3::zeros(); PlayerSet::CAPACITY];
        for id in self.player_ids() {
            if let Some((pulled, pull)) = self.update_tether(id, ctx) {
                pulls[pulled.index()] += pull;
            }
            pulls[id.index()] += self.update_enemy_tether(id, ctx).unwrap_or_default();
        }
        let mut move_events = Vec::new();
        for id in self.player_ids() {
            if self.player(id).is_present() {
                self.move_player(id, pulls[id.index()], &mut move_events, ctx);
                self.trigger_traps(id, ctx);
                self.scatter_with_body(id, ctx);
                self.player_mut(id).update_below_floor_timer(ctx.level.lowest_floor, ctx.tuning);
            }
        }
    }

    /// `move_events` is scratch space, shared between players to save allocations.
    fn move_player(&mut self, id: PlayerId, pull: Vec3, move_events: &mut Vec<MoveEvent>, ctx: &mut TickContext) {
        // A portal ends every tether on them.
        let pull = if self.enter_portal(id, pull, ctx) { Vec3::zeros() } else { pull };
        let player = self.player(id);
        let (from, old_speed, input) = (player.position(), player.speed(), player.move_input(pull, ctx.tuning));
        self.move_through_barriers(id, &input, move_events, ctx);
        let player = self.player_mut(id);
        player.displacement = player.position() - from;
        player.pulled = player.pulled.and_then(|pulled| pulled.update(old_speed, player.speed(), pull.norm() * DT));
        let launch = player.touch_pads(move_events, ctx.level);
        player.update_ride(move_events, ctx.level);
        for &event in move_events.iter() {
            self.handle_move_event(id, event, from, &input, ctx);
        }
        ctx.events.extend(launch);
    }

    /// `from` is where the player's move began.
    fn handle_move_event(
        &mut self,
        id: PlayerId,
        event: MoveEvent,
        from: Vec3,
        input: &MoveInput,
        ctx: &mut TickContext,
    ) {
        ctx.events.extend(Event::from_move_event(id, event));
        let sliding = input.slide != ButtonState::Up;
        match event {
            MoveEvent::Dashed => self.break_tethers_by_dash(id, from, input.dash_direction(), ctx),
            MoveEvent::Landed { speed } => self.resolve_crash(id, speed, None, sliding, ctx),
            MoveEvent::Bumped { speed, normal, .. } => self.resolve_crash(id, speed, Some(normal), sliding, ctx),
            MoveEvent::Boosted => self.player_mut(id).award_trick(Trick::BoostJump, ctx),
            MoveEvent::Turbo { instant: true, .. } => self.player_mut(id).flow.spend_turbo(),
            MoveEvent::Turbo { instant: false, .. }
            | MoveEvent::Jumped
            | MoveEvent::Stepped { .. }
            | MoveEvent::DashRefused
            | MoveEvent::Slid
            | MoveEvent::Braked
            | MoveEvent::TurboCancelled
            | MoveEvent::TurboRefused
            | MoveEvent::Scuffed
            | MoveEvent::RopeSpent => {}
        }
    }

    /// Steps the mover. If that shatters a barrier, the step is run again from the same start, with the barrier gone.
    fn move_through_barriers(
        &mut self,
        id: PlayerId,
        input: &MoveInput,
        move_events: &mut Vec<MoveEvent>,
        ctx: &mut TickContext,
    ) {
        let (start, tuning) = (self.player(id).body, ctx.tuning);
        let mut speed_kept = 1.0;
        loop {
            let mut body = start;
            move_events.clear();
            body.step(input, &self.terrain, tuning, &mut |event| move_events.push(event));
            let shatters_barrier = |event: &MoveEvent| {
                let MoveEvent::Bumped { speed, normal, barrier } = *event else { return false };
                self.try_shatter(barrier, body.capsule(tuning).center(), speed, normal * -speed, ctx)
            };
            if move_events.iter().any(shatters_barrier) {
                speed_kept = tuning.barrier.keeps;
                continue;
            }
            if speed_kept < 1.0 {
                body.set_velocity(body.velocity() * speed_kept, tuning);
            }
            self.player_mut(id).body = body;
            return;
        }
    }

    /// Crash damage and the shockwave, for a contact at `speed` along the surface's normal. `wall` is the normal of a
    /// wall or a ceiling, and `None` for a floor.
    pub(super) fn resolve_crash(
        &mut self,
        id: PlayerId,
        speed: f64,
        wall: Option<Vec3>,
        sliding: bool,
        ctx: &mut TickContext,
    ) {
        let (player, tuning) = (*self.player(id), ctx.tuning);
        if wall.is_none() && speed >= tuning.speeds().chained {
            self.shockwave(player.position(), speed, (Some(id), Attack::Other), ctx);
        }
        let normal = wall.unwrap_or(UP);
        let hit = match (player.life, wall) {
            _ if !player.can_be_hit() || player.is_anchor_surface(normal, tuning) => None,
            (Life::Stunned { thrown_by: Some(ThrownBy::Friend), .. }, _) => None,
            (Life::Stunned { thrown_by: Some(ThrownBy::Enemy), .. }, _) => {
                Hit::from_slam(speed, tuning).filter(|_| tuning.attacks.body)
            }
            (_, Some(_)) => Hit::from_wall_crash(speed, sliding, tuning),
            (_, None) => Hit::from_landing(speed, sliding, tuning),
        };
        if let Some(hit) = hit {
            let attack = if player.is_stunned() { Attack::Body } else { Attack::Other };
            let by = player.last_attacker.map(|(attacker, _)| attacker);
            self.apply_hit(id, hit, HitSource { by, attack, direction: normal, mass: 0.0 }, ctx);
        }
    }
}

impl Player {
    /// The character controller's input for this tick. A player who is not in control presses nothing.
    pub(crate) fn move_input(&self, tether_pull: Vec3, tuning: &Tuning) -> MoveInput {
        let traction = match self.life {
            Life::Standing if self.skid.is_running() => Traction::Skidding,
            Life::Standing => Traction::Firm,
            Life::Stunned { thrown_by: Some(_), .. } => Traction::Flung,
            Life::Stunned { thrown_by: None, .. } | Life::Dead { .. } | Life::Absent => Traction::Limp,
        };
        let passive = MoveInput { aim: self.aim(), tether_pull, traction, cancel: true, ..MoveInput::default() };
        if traction != Traction::Firm {
            return passive;
        }
        MoveInput {
            wish_dir: self.commands[0].wish_dir(),
            jump: self.button(Action::Jump),
            slide: self.button(Action::Slide),
            dash: self.button(Action::Dash),
            turbo: self.button(Action::Turbo),
            instant_turbo: self.flow.has_turbo(),
            afterburner: self.button(Action::Afterburner) != ButtonState::Up,
            boost: self.catch.is_open(),
            run_bonus: self.flow.run_bonus(tuning),
            cancel: self.is_cancelling(),
            ..passive
        }
    }

    fn update_below_floor_timer(&mut self, lowest_floor: Option<f64>, tuning: &Tuning) {
        let is_below = lowest_floor.is_some_and(|floor| self.position().y < floor - tuning.carry.step);
        if is_below && matches!(self.body.stance(), Stance::Air | Stance::Line) {
            self.below_floor.count_up();
        } else {
            self.below_floor = Ticks::ZERO;
        }
    }

    /// Whether the surface with this normal is the one that the player's rope is anchored to, which does no damage.
    fn is_anchor_surface(&self, normal: Vec3, tuning: &Tuning) -> bool {
        let (arrived_at, grace) = self.anchor_grace;
        self.body.anchor().or(grace.is_running().then_some(arrived_at)).is_some_and(|anchor| {
            let offset = anchor - self.body.capsule(tuning).center();
            offset.norm() < tuning.crash.anchor_reach || offset.dot(&normal).abs() < tuning.body.height * 0.6
        })
    }
}
