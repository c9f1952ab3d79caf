//! One player keeps still in one place, and a team of bots comes for them.

use std::sync::Arc;

use systemflare_bots::Match;
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, BodyClass, DT, Seed, Skill, TICK_RATE, Team, Vec3};
use systemflare_sim::{Action, ActionSet, Command, Level, Mode, PlayerStart, World};

use super::places::entrance;
use crate::suited_players;

/// A hunt is called off after this long.
pub(super) const HUNT_SECONDS: u32 = 60;
/// The time that a carrier has to pick the core up.
const PICK_UP_TICKS: u32 = 30;
/// A hider crawls toward the place until they are within this many AU of it.
const NEAR_ENOUGH: f64 = 0.5;
/// A floor whose normal has more Y than this is level.
const LEVEL_NORMAL_Y: f64 = 0.995;

/// Who hides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Hider {
    /// Sits out a lead in a team deathmatch, and is punished by dying.
    Camper,
    /// Keeps the core from the other team, and is punished by losing it.
    Carrier,
}

/// Every hunt in an arena is played in one match, so that the bots learn their way round only once.
pub(super) struct Hunters {
    level: Arc<Level>,
    game: Match,
}

impl Hunters {
    pub(super) fn new(level: &Arc<Level>) -> Self {
        Self { level: level.clone(), game: Match::new(level.clone(), Mode::Teams, Seed(1)) }
    }

    /// The seconds for which `hider` goes unpunished at `feet`, up to [`HUNT_SECONDS`].
    pub(super) fn hunt(&mut self, hider: Hider, feet: Vec3, seed: Seed) -> f64 {
        for bot in Vec::from_iter(self.game.bots()) {
            self.game.remove_bot(bot);
        }
        let entrance = entrance(feet, &self.level);
        *self.game.world_mut() = self.empty_world(hider, entrance, seed);
        let start = PlayerStart { position: entrance, team: Some(Team::Dawn), ..PlayerStart::default() };
        let id = self.game.world_mut().add_player(start);
        for _ in 0..suited_players(&self.level).div_ceil(2) {
            let hunter = self.game.world_mut().spawn_player_on(BodyClass::Standard, Some(Team::Dusk));
            self.game.add_bot(hunter, Skill::Normal);
        }
        // A body that lies on a slope or a ridge slides off it.
        let floor = self.level.terrain().raycast(feet + UP * 0.5, -UP, 1.0);
        let lies_down = entrance != feet || floor.is_some_and(|floor| floor.normal.y > LEVEL_NORMAL_Y);
        let punished_at = (0..HUNT_SECONDS * TICK_RATE).find(|&tick| {
            let picks_up = hider == Hider::Carrier && tick < PICK_UP_TICKS && tick % 2 == 1 && !has_core(&self.game);
            let held = ActionSet::NONE.set(Action::Slide, lies_down).set(Action::Catch, picks_up);
            let me = self.game.world().player(id);
            let way_in = horizontal(feet - me.position());
            let pace = if way_in.norm() > NEAR_ENOUGH { 1.0 } else { 0.0 };
            let command = Command::new(Aim::from_direction(way_in), [0.0, pace], held);
            let is_alive = self.game.step([(id, command)]).player(id).is_alive();
            match hider {
                Hider::Camper => !is_alive,
                Hider::Carrier => tick >= PICK_UP_TICKS && !has_core(&self.game),
            }
        });
        punished_at.map_or(HUNT_SECONDS.into(), |tick| f64::from(tick) * DT)
    }

    fn empty_world(&self, hider: Hider, feet: Vec3, seed: Seed) -> World {
        let mut world = match hider {
            Hider::Camper => World::new(self.level.clone(), Mode::Teams, seed),
            Hider::Carrier => {
                let mut arena = self.level.arena().clone();
                arena.core = Some(feet + UP * 0.5);
                World::new(Level::new(arena, self.level.tuning().clone()), Mode::Core, seed)
            }
        };
        world.add_arena_props();
        world.disable_limits();
        world
    }
}

/// Whether the hider, who is alone in Dawn, has the core.
fn has_core(game: &Match) -> bool {
    let carrier = game.world().core().and_then(|core| core.carrier());
    carrier.is_some_and(|id| game.world().player(id).team() == Some(Team::Dawn))
}
