//! The grappling hook: its state machine, and picking its target with aim snapping.
//!
//! On terrain it is a rope (the `physics` crate), on a prop a flail (`flail.rs`), and on a player or an enemy a
//! tether (`tether.rs`, `enemies/tether.rs`).

use serde::{Deserialize, Serialize};
use systemflare_core::math::{angle_between, direction};
use systemflare_core::{Aim, PlayerId, PropId, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, Capsule, Mover, Terrain};

use super::orbit::Orbit;
use super::tether::PlayerTether;
use super::{Actors, EnemyTether, TickContext};
use crate::{Action, EnemyId, Event, Level, PropState};

/// Whether there is a surface at `anchor`, to within the rounding of a snapshot.
pub(crate) fn is_anchor_valid(terrain: &Terrain, anchor: Vec3) -> bool {
    !terrain.is_clear(&Capsule::sphere(anchor, 0.01))
}

/// What a hook is attached to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tether {
    /// Static geometry, at this point.
    World(Vec3),
    Prop(PropId),
    Player(PlayerId),
    Enemy(EnemyId),
}

/// What a hook would attach to, and at which point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HookTarget {
    pub tether: Tether,
    pub point: Vec3,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hook {
    Ready,
    /// The cooldown after a miss. A press made meanwhile is buffered, for as long as it is held.
    Cooldown {
        left: Ticks,
        pressed: bool,
    },
    /// On terrain. The anchor point is stored in the player's [`Mover`].
    World,
    /// A flail. `releasing` counts the ticks for which the aim assist has delayed its release.
    Prop {
        prop: PropId,
        orbit: Orbit,
        releasing: Option<Ticks>,
    },
    Player(PlayerTether),
    Enemy(EnemyTether),
}

impl Hook {
    /// For a world that is only displayed.
    pub(crate) fn from_visible(tether: Option<Tether>, tuning: &Tuning) -> Self {
        match tether {
            None => Self::Ready,
            Some(Tether::World(_)) => Self::World,
            Some(Tether::Prop(prop)) => {
                Self::Prop { prop, orbit: Orbit::from_offset(Vec3::x(), tuning), releasing: None }
            }
            Some(Tether::Player(target)) => Self::Player(PlayerTether::pulling(target)),
            Some(Tether::Enemy(enemy)) => Self::Enemy(EnemyTether::new(enemy)),
        }
    }

    pub(crate) fn tether(&self, body: &Mover) -> Option<Tether> {
        match *self {
            Self::Ready | Self::Cooldown { .. } => None,
            Self::World => body.anchor().map(Tether::World),
            Self::Prop { prop, .. } => Some(Tether::Prop(prop)),
            Self::Player(tether) => Some(Tether::Player(tether.target)),
            Self::Enemy(tether) => Some(Tether::Enemy(tether.enemy)),
        }
    }
}

impl Actors {
    /// What `player`'s hook would attach to if it were fired now along `aim`.
    ///
    /// By priority: a body or a loose prop near the crosshair, the terrain under it, a marked anchor near it.
    pub fn hook_target(&self, player: PlayerId, aim: Aim, level: &Level) -> Option<HookTarget> {
        let tuning = &level.tuning;
        let (eye, look, range) = (self.player(player).body.eye(tuning), aim.look(), tuning.hook.range);
        // The angle from the crosshair to the edge of a sphere, if that is small enough to snap.
        let snap_angle = |center: Vec3, radius: f64| {
            let (offset, snap) = (center - eye, tuning.whip.snap.to_radians());
            let ahead = offset.dot(&look);
            let is_roughly_ahead =
                ahead > 0.0 && ahead <= range + radius && (offset - look * ahead).norm() <= radius + 2.0 * snap * ahead;
            is_roughly_ahead
                .then(|| angle_between(offset, look) - radius / offset.norm())
                .filter(|angle| *angle <= snap)
        };
        let players = self
            .players
            .iter()
            .filter(|other| other.id != player && other.can_be_hit())
            .map(|other| (Tether::Player(other.id), other.chest(tuning), tuning.body.height / 3.0));
        let props = self
            .props
            .iter()
            .filter(|prop| prop.is_loose())
            .map(|prop| (Tether::Prop(prop.id), prop.motion.position, tuning.prop(prop.kind).width / 2.0));
        let enemies = self.hookable_enemies(player, tuning).map(|(id, at, radius)| (Tether::Enemy(id), at, radius));
        let snapped = players
            .chain(enemies)
            .chain(props)
            .filter_map(|(tether, point, radius)| Some((snap_angle(point, radius)?, HookTarget { tether, point })))
            .filter(|(_, target)| {
                (target.point - eye).norm() <= range && self.terrain.has_line_of_sight(eye, target.point)
            })
            .min_by(|a, b| a.0.total_cmp(&b.0));

        let terrain_target = |dir: Vec3| {
            self.terrain
                .raycast(eye, dir, range)
                .map(|hit| HookTarget { tether: Tether::World(hit.point), point: hit.point })
        };
        snapped.map(|(_, target)| target).or_else(|| terrain_target(look)).or_else(|| {
            let near = level.anchors.iter().filter_map(|&(center, radius)| Some((snap_angle(center, radius)?, center)));
            terrain_target(direction(near.min_by(|a, b| a.0.total_cmp(&b.0))?.1 - eye)?)
        })
    }

    pub(super) fn update_hook(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let tuning = ctx.tuning;
        let player = self.player_mut(id);
        let (button, cancelled) = (player.button(Action::Hook), player.is_cancelling());
        match player.hook {
            Hook::Ready if button == ButtonState::Pressed => self.fire_hook(id, ctx),
            Hook::Cooldown { mut left, pressed } => {
                left.count_down();
                let pressed = button == ButtonState::Pressed || (pressed && button == ButtonState::Held && !cancelled);
                match (left.is_running(), pressed) {
                    (true, _) => player.hook = Hook::Cooldown { left, pressed },
                    (false, true) => self.fire_hook(id, ctx),
                    (false, false) => player.hook = Hook::Ready,
                }
            }
            Hook::World => {
                let anchor = player.body.anchor().unwrap_or_default();
                if (anchor - player.body.eye(tuning)).norm() < tuning.hook.arrival {
                    player.anchor_grace = (anchor, tuning.crash.anchor_grace);
                    self.release_hook(id, ctx);
                } else if button == ButtonState::Up {
                    self.release_hook(id, ctx);
                }
            }
            Hook::Prop { .. } if button == ButtonState::Up && cancelled => self.release_hook(id, ctx),
            Hook::Prop { releasing, .. } if button == ButtonState::Up || releasing.is_some() => {
                self.release_flail(id, button == ButtonState::Pressed, ctx);
                if button == ButtonState::Pressed {
                    self.fire_hook(id, ctx);
                }
            }
            Hook::Player(_) | Hook::Enemy(_) if button == ButtonState::Up => self.release_hook(id, ctx),
            Hook::Ready | Hook::Prop { .. } | Hook::Player(_) | Hook::Enemy(_) => {}
        }
    }

    fn fire_hook(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let tuning = ctx.tuning;
        let Some(HookTarget { tether, point }) = self.hook_target(id, self.player(id).aim(), ctx.level) else {
            self.player_mut(id).hook = Hook::Cooldown { left: tuning.hook.retry, pressed: false };
            return ctx.events.push(Event::HookMiss { player: id });
        };
        self.player_mut(id).hook = match tether {
            Tether::World(anchor) => {
                self.player_mut(id).body.attach_rope(anchor, tuning);
                Hook::World
            }
            Tether::Prop(prop) => {
                if let Some(prop) = self.prop_mut(prop) {
                    prop.state = PropState::Flail { by: id };
                }
                Hook::Prop {
                    prop,
                    orbit: Orbit::from_offset(point - self.player(id).chest(tuning), tuning),
                    releasing: None,
                }
            }
            Tether::Player(target) => Hook::Player(self.attach_tether(id, target, tuning)),
            Tether::Enemy(enemy) => Hook::Enemy(self.attach_to_enemy(id, enemy)),
        };
        ctx.events.push(Event::Hook { player: id, anchor: point.into() });
    }

    /// Detaches the hook without throwing anything: a flail just drops.
    pub(crate) fn release_hook(&mut self, id: PlayerId, ctx: &mut TickContext) {
        let player = self.player_mut(id);
        let (tether, velocity) = (player.tether(), player.velocity());
        player.hook = Hook::Ready;
        player.body.release_rope();
        if let Some(Tether::Prop(prop)) = tether
            && let Some(prop) = self.prop_mut(prop)
            && matches!(prop.state, PropState::Flail { .. })
        {
            prop.drop_loose(velocity, ctx.tuning);
        }
        if tether.is_some() {
            ctx.events.push(Event::Unhook { player: id });
        }
    }

    /// Releases each rope whose surface has gone, as when a barrier shatters.
    pub(super) fn release_unanchored_ropes(&mut self, ctx: &mut TickContext) {
        for id in self.player_ids() {
            if self.player(id).body.anchor().is_some_and(|anchor| !is_anchor_valid(&self.terrain, anchor)) {
                self.release_hook(id, ctx);
            }
        }
    }

    pub(super) fn release_tethers_on(&mut self, target: PlayerId, ctx: &mut TickContext) {
        for id in self.player_ids() {
            if self.player(id).tether() == Some(Tether::Player(target)) {
                self.release_hook(id, ctx);
            }
        }
    }
}
