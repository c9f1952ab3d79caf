//! Characters: the players' bodies in third person. They are animated while standing, and ragdolls otherwise.

mod animation;
pub(crate) mod body;
pub(crate) mod celebration;
pub(crate) mod draw;
pub(crate) mod ghost;
mod key_pose;
mod key_poses;
mod markers;
pub(crate) mod occlusion;
pub(crate) mod trail_styles;

use std::ops::Index;

use animation::Animation;
use systemflare_analysis::survival::is_down;
use systemflare_core::math::UP;
use systemflare_core::{DT, PlayerId, damp_toward};
use systemflare_physics::Ragdolls;
use systemflare_physics::skeleton::Pose;
use systemflare_sim::{Event, Player, Prop, World};

use crate::bones::Side;
use crate::math::lerp_isometry;
use crate::trail::Trail;

pub(crate) const TRAIL_TICKS: usize = 48;
/// A ragdoll collides with loose props within this distance, in AU.
const RAGDOLL_PROP_RANGE: f64 = 3.0;
const MAX_PROPS_PER_RAGDOLL: usize = 12;
/// A corpse fades out between these times after its death, in seconds.
const CORPSE_FADE: [f64; 2] = [0.9, 1.6];

/// Every player's character, indexed by player.
pub(crate) struct Characters {
    characters: Vec<Character>,
    /// A physics world of the view's own for each level, so that a match with no viewer does not pay for ragdolls.
    ragdolls: Vec<Ragdolls>,
}

impl Characters {
    pub(crate) fn new(world: &World) -> Self {
        let ragdolls = world.levels().iter().map(|level| Ragdolls::new(level.solids(), level.tuning())).collect();
        let mut characters = Self { characters: Vec::new(), ragdolls };
        characters.add_new_players(world);
        characters
    }

    /// Resets for a world of the same level. The ragdolls' terrain is kept, since it is slow to build.
    pub(crate) fn restart(&mut self, world: &World) {
        for ragdolls in &mut self.ragdolls {
            for id in (0..).map(PlayerId).take(self.characters.len()) {
                ragdolls.remove(id);
            }
        }
        self.characters.clear();
        self.add_new_players(world);
    }

    pub(crate) fn update(&mut self, world: &World) {
        self.add_new_players(world);
        self.reset_relocated(world);
        self.handle_events(world);
        self.step_ragdolls(world);
        for (player, character) in world.players().iter().zip(&mut self.characters) {
            character.update(player, self.ragdolls[world.level_index()].pose(player.id()), world);
        }
    }

    fn add_new_players(&mut self, world: &World) {
        let new_players = world.players().iter().skip(self.characters.len());
        self.characters.extend(new_players.map(|player| Character::new(player, world)));
    }

    /// Starts afresh after a portal, so that no pose, trail or ragdoll spans the jump. It also covers a respawn whose
    /// event never arrived, as can happen online.
    fn reset_relocated(&mut self, world: &World) {
        for (player, character) in world.players().iter().zip(&mut self.characters) {
            if player.is_alive() && character.seconds_dead > 0.0 {
                *character = Character::new(player, world);
            } else if character.teleports != player.teleports() && (player.is_alive() || is_down(player, world)) {
                self.ragdolls[world.level_index()].remove(player.id());
                *character = Character::new(player, world);
            }
        }
    }

    fn handle_events(&mut self, world: &World) {
        for event in world.events() {
            let Some(id) = event.player() else { continue };
            let character = &mut self.characters[id.index()];
            if matches!(event, Event::Respawn { .. }) {
                *character = Character::new(world.player(id), world);
            } else {
                character.animation.handle_event(event, world.level().tuning());
            }
        }
    }

    /// Gives each stunned or dead player a ragdoll that follows their simulated position, and steps them all.
    fn step_ragdolls(&mut self, world: &World) {
        let ragdolls = &mut self.ragdolls[world.level_index()];
        let mut nearby_props: Vec<&Prop> = Vec::new();
        for (player, character) in world.players().iter().zip(&self.characters) {
            let id = player.id();
            if player.is_standing() || character.is_hidden(player) {
                ragdolls.remove(id);
                continue;
            }
            if ragdolls.pose(id).is_none() {
                ragdolls.add(id, &character.poses[1], player.velocity());
            }
            // A corpse is limp, and a stunned body stiffens as it recovers.
            let effort = player.stun_progress(world.level().tuning()).map_or(0.05, |progress| 0.3 + 0.7 * progress);
            ragdolls.follow_root(id, player.position() + UP * 0.45, player.velocity(), effort);
            let is_near = |prop: &Prop| (prop.motion.position - player.position()).norm() < RAGDOLL_PROP_RANGE;
            let props = world.props().iter().filter(|prop| prop.is_loose() && is_near(prop));
            nearby_props.extend(props.take(MAX_PROPS_PER_RAGDOLL));
        }
        ragdolls.set_props(nearby_props.iter().map(|prop| (prop.id, prop.motion, prop.half_size(world.level()))));
        ragdolls.step(world.terrain());
    }
}

impl Index<PlayerId> for Characters {
    type Output = Character;

    fn index(&self, player: PlayerId) -> &Character {
        &self.characters[player.index()]
    }
}

pub(crate) struct Character {
    animation: Animation,
    /// The previous tick's and the current tick's.
    poses: [Pose; 2],
    /// One from each shoulder fin, since a single line could be mistaken for a rope.
    trails: [Trail; 2],
    /// The speed that sets the trails' width, low-pass filtered so that they never pop.
    trail_speed: f64,
    /// Zero while alive. Infinite if there is no corpse to show.
    seconds_dead: f64,
    teleports: u8,
}

impl Character {
    fn new(player: &Player, world: &World) -> Self {
        let animation = Animation::new(player, world);
        Self {
            poses: [animation.pose(player); 2],
            animation,
            trails: Side::BOTH.map(|_| Trail::new(TRAIL_TICKS)),
            trail_speed: player.speed(),
            seconds_dead: if player.is_alive() { 0.0 } else { f64::INFINITY },
            teleports: player.teleports(),
        }
    }

    /// The world transform of each bone, interpolated between the last two ticks.
    pub(crate) fn pose(&self, alpha: f64) -> Pose {
        let [previous, current] = &self.poses;
        std::array::from_fn(|bone| lerp_isometry(&previous[bone], &current[bone], alpha))
    }

    /// Whether the player has left, or their corpse has faded.
    fn is_hidden(&self, player: &Player) -> bool {
        !player.is_present() || self.seconds_dead > CORPSE_FADE[1]
    }

    fn update(&mut self, player: &Player, ragdoll: Option<Pose>, world: &World) {
        let pose = match ragdoll {
            Some(pose) => {
                self.animation.follow_ragdoll(&pose, player);
                pose
            }
            None if player.is_alive() => {
                self.animation.update(player, world);
                self.animation.pose(player)
            }
            None => self.poses[1],
        };
        self.poses = [self.poses[1], pose];
        self.seconds_dead = if player.is_alive() {
            0.0
        } else if is_down(player, world) {
            // The body lies there until it is revived.
            (self.seconds_dead + DT).min(CORPSE_FADE[0])
        } else if player.is_present() {
            self.seconds_dead + DT
        } else {
            f64::INFINITY
        };
        // Trails follow the player's position and not a bone, which would bounce with the run cycle.
        for (trail, side) in self.trails.iter_mut().zip(Side::BOTH) {
            trail.push(player.position() + self.animation.trail_offset(side));
        }
        let speed = if player.is_alive() { player.speed() } else { 0.0 };
        self.trail_speed = damp_toward(self.trail_speed, speed, 8.0, DT);
    }
}
