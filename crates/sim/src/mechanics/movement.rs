//! Moving the players, and what follows from how they met the world.

use systemflare_combat::damage::Hit;
use systemflare_core::math::UP;
use systemflare_core::{DT, PlayerId, PlayerSet, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, MoveEvent, MoveInput, Stance};

use super::{Actors, HitSource, TickContext};
use crate::player::{Life, ThrownBy};
use crate::{Attack, Event, Player, Trick};

impl Actors {
    pub(super) fn move_players(&mut self, stage: &mut TickContext) {
        // Pulls are added up first, so that the order of the players does not matter.
        let mut pulls = [Vec3::zeros(); PlayerSet::CAPACITY];
        for id in self.player_ids() {
            if let Some((pulled, pull)) = self.update_tether(id, stage) {
                pulls[pulled.index()] += pull;
            }
        }
        let mut moves = Vec::new();
        for id in self.player_ids() {
            if !self.player(id).is_present() {
                continue;
            }
            let (from, intent) = (self.player(id).position(), self.player(id).intent(pulls[id.index()], stage.tuning));
            let speed = self.player(id).speed();
            self.move_through_barriers(id, &intent, &mut moves, stage);
            let player = self.player_mut(id);
            player.displacement = player.position() - from;
            player.pulled =
                player.pulled.and_then(|it| it.update(speed, player.speed(), intent.tether_pull.norm() * DT));
            let sliding = intent.slide != ButtonState::Up;
            for &done in &moves {
                stage.events.extend(Event::from_move_event(id, done));
                match done {
                    MoveEvent::Dashed => self.break_tethers_by_dash(id, from, intent.dash_direction(), stage),
                    MoveEvent::Landed { speed } => self.resolve_crash(id, speed, None, sliding, stage),
                    MoveEvent::Bumped { speed, normal, .. } => {
                        self.resolve_crash(id, speed, Some(normal), sliding, stage)
                    }
                    MoveEvent::Boosted => self.player_mut(id).award_trick(Trick::BoostJump, stage),
                    MoveEvent::Turbo { instant: true, .. } => self.player_mut(id).flow.spend_turbo(),
                    _ => {}
                }
            }
            self.cross_traps(id, stage);
            self.scatter_with_body(id, stage);
            self.player_mut(id).update_below_floor_timer(stage.level.lowest_floor, stage.tuning);
        }
    }

    /// A body is plain data, so a tick that ends against a barrier hard enough is simply run again without it.
    fn move_through_barriers(
        &mut self,
        id: PlayerId,
        intent: &MoveInput,
        moves: &mut Vec<MoveEvent>,
        stage: &mut TickContext,
    ) {
        let (start, tuning) = (self.player(id).body, stage.tuning);
        let mut kept = 1.0;
        loop {
            let mut body = start;
            moves.clear();
            body.step(intent, &self.terrain, tuning, &mut |done| moves.push(done));
            let mut breaks = |done: &MoveEvent| match *done {
                MoveEvent::Bumped { speed, normal, barrier } => {
                    self.try_shatter(barrier, body.capsule(tuning).center(), speed, normal * -speed, stage)
                }
                _ => false,
            };
            if moves.iter().any(&mut breaks) {
                kept = tuning.barrier.keeps;
                continue;
            }
            if kept < 1.0 {
                body.set_velocity(body.velocity() * kept, tuning);
            }
            self.player_mut(id).body = body;
            return;
        }
    }

    /// `wall` is the normal of a wall or a ceiling, and `None` for a floor.
    pub(super) fn resolve_crash(
        &mut self,
        id: PlayerId,
        speed: f64,
        wall: Option<Vec3>,
        sliding: bool,
        stage: &mut TickContext,
    ) {
        let (player, tuning) = (*self.player(id), stage.tuning);
        if wall.is_none() && speed >= tuning.speeds().chained {
            self.shockwave(player.position(), speed, Some(id), stage);
        }
        let normal = wall.unwrap_or(UP);
        let blow = match (player.life, wall) {
            _ if !player.can_be_hit() || player.is_arriving(normal, tuning) => None,
            (Life::Stunned { thrown_by: Some(ThrownBy::Friend), .. }, _) => None,
            (Life::Stunned { thrown_by: Some(ThrownBy::Enemy), .. }, _) => Hit::from_slam(speed, tuning),
            (_, Some(_)) => Hit::from_wall_crash(speed, sliding, tuning),
            (_, None) => Hit::from_landing(speed, sliding, tuning),
        };
        if let Some(blow) = blow {
            let attack = if player.is_stunned() { Attack::Body } else { Attack::Other };
            let by = player.last_attacker.map(|(who, _)| who);
            self.apply_hit(id, blow, HitSource { by, attack, direction: normal, mass: 0.0 }, stage);
        }
    }
}

impl Player {
    fn update_below_floor_timer(&mut self, lowest_floor: Option<f64>, tuning: &Tuning) {
        let is_below = lowest_floor.is_some_and(|floor| self.position().y < floor - tuning.carry.step);
        if is_below && matches!(self.body.stance(), Stance::Air | Stance::Line) {
            self.below_floor.count_up();
        } else {
            self.below_floor = Ticks::ZERO;
        }
    }

    /// Whether the surface with this normal, which the body is against, is the one that its own rope led to.
    fn is_arriving(&self, normal: Vec3, tuning: &Tuning) -> bool {
        let (arrived_at, grace) = self.anchor_grace;
        self.body.anchor().or(grace.is_running().then_some(arrived_at)).is_some_and(|anchor| {
            let offset = anchor - self.body.capsule(tuning).center();
            offset.norm() < tuning.crash.anchor_reach || offset.dot(&normal).abs() < tuning.body.height * 0.6
        })
    }
}
