//! Moving the players, and what follows from how they met the world.

use systemflare_combat::damage::Blow;
use systemflare_core::math::UP;
use systemflare_core::{DT, PlayerId, PlayerSet, Ticks, Tuning, Vec3};
use systemflare_physics::{Button, Intent, Move, Stance};

use super::{Actors, Dealer, Stage};
use crate::player::{Hurler, Life};
use crate::{Attack, Event, Player, Trick};

impl Actors {
    pub(super) fn move_players(&mut self, stage: &mut Stage) {
        // Pulls are added up first, so that the order of the players does not matter.
        let mut pulls = [Vec3::zeros(); PlayerSet::LIMIT];
        for id in self.ids() {
            if let Some((pulled, pull)) = self.tend_tether(id, stage) {
                pulls[pulled.index()] += pull;
            }
        }
        let mut moves = Vec::new();
        for id in self.ids() {
            if !self.player(id).is_present() {
                continue;
            }
            let (from, intent) = (self.player(id).position(), self.player(id).intent(pulls[id.index()], stage.tuning));
            let speed = self.player(id).speed();
            self.move_through_barriers(id, &intent, &mut moves, stage);
            let player = self.player_mut(id);
            player.travel = player.position() - from;
            player.pulled = player.pulled.and_then(|it| it.follow(speed, player.speed(), intent.pull.norm() * DT));
            let sliding = intent.slide != Button::Up;
            for &done in &moves {
                stage.events.extend(Event::of_move(id, done));
                match done {
                    Move::Dashed => self.dash_against_tethers(id, from, intent.heading(), stage),
                    Move::Landed { speed } => self.meet_surface(id, speed, None, sliding, stage),
                    Move::Bumped { speed, normal, .. } => self.meet_surface(id, speed, Some(normal), sliding, stage),
                    Move::Boosted => self.player_mut(id).do_trick(Trick::BoostJump, stage),
                    Move::Turbo { instant: true, .. } => self.player_mut(id).flow.spend_turbo(),
                    _ => {}
                }
            }
            self.cross_traps(id, stage);
            self.scatter_with_body(id, stage);
            self.player_mut(id).count_time_below(stage.level.lowest_floor, stage.tuning);
        }
    }

    /// A body is plain data, so a tick that ends against a barrier hard enough is simply run again without it.
    fn move_through_barriers(&mut self, id: PlayerId, intent: &Intent, moves: &mut Vec<Move>, stage: &mut Stage) {
        let (start, tuning) = (self.player(id).body, stage.tuning);
        let mut kept = 1.0;
        loop {
            let mut body = start;
            moves.clear();
            body.step(intent, &self.terrain, tuning, &mut |done| moves.push(done));
            let mut breaks = |done: &Move| match *done {
                Move::Bumped { speed, normal, barrier } => {
                    self.break_through(barrier, body.capsule(tuning).center(), speed, normal * -speed, stage)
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
    pub(super) fn meet_surface(
        &mut self,
        id: PlayerId,
        speed: f64,
        wall: Option<Vec3>,
        sliding: bool,
        stage: &mut Stage,
    ) {
        let (player, tuning) = (*self.player(id), stage.tuning);
        if wall.is_none() && speed >= tuning.speeds().chained {
            self.shockwave(player.position(), speed, Some(id), stage);
        }
        let normal = wall.unwrap_or(UP);
        let blow = match (player.life, wall) {
            _ if !player.can_be_hit() || player.is_arriving(normal, tuning) => None,
            (Life::Stunned { hurled: Some(Hurler::Friend), .. }, _) => None,
            (Life::Stunned { hurled: Some(Hurler::Enemy), .. }, _) => Blow::of_slam(speed, tuning),
            (_, Some(_)) => Blow::of_wall(speed, sliding, tuning),
            (_, None) => Blow::of_landing(speed, sliding, tuning),
        };
        if let Some(blow) = blow {
            let attack = if player.is_stunned() { Attack::Body } else { Attack::Other };
            let by = player.last_attacker.map(|(who, _)| who);
            self.hit(id, blow, Dealer { by, attack, way: normal, mass: 0.0 }, stage);
        }
    }
}

impl Player {
    fn count_time_below(&mut self, lowest_floor: Option<f64>, tuning: &Tuning) {
        let is_below = lowest_floor.is_some_and(|floor| self.position().y < floor - tuning.carry.step);
        if is_below && matches!(self.body.stance(), Stance::Air | Stance::Line) {
            self.below_floor.count_up();
        } else {
            self.below_floor = Ticks::ZERO;
        }
    }

    /// Whether the surface with this normal, which the body is against, is the one that its own rope led to.
    fn is_arriving(&self, normal: Vec3, tuning: &Tuning) -> bool {
        let (arrived_at, grace) = self.arrival;
        self.body.anchor().or(grace.is_running().then_some(arrived_at)).is_some_and(|anchor| {
            let offset = anchor - self.body.capsule(tuning).center();
            offset.norm() < tuning.crash.anchor_reach || offset.dot(&normal).abs() < tuning.body.height * 0.6
        })
    }
}
