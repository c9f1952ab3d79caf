//! The hook's button: what it finds, and letting go.

use serde::{Deserialize, Serialize};
use systemflare_core::math::{angle_between, direction};
use systemflare_core::{Aim, PlayerId, PropId, Ticks, Tuning, Vec3};
use systemflare_physics::{ButtonState, Capsule, Mover, Terrain};

use super::flail::Orbit;
use super::tether::PlayerTether;
use super::{Actors, TickContext};
use crate::{Action, Event, Level, PropState};

/// Whether there is a surface at `anchor`, to within the rounding of a snapshot.
pub(crate) fn is_anchor_valid(terrain: &Terrain, anchor: Vec3) -> bool {
    !terrain.is_clear(&Capsule::sphere(anchor, 0.01))
}

/// What a hook is on, or would be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tether {
    /// Static geometry, at this point.
    World(Vec3),
    /// A prop.
    Prop(PropId),
    /// Another player.
    Player(PlayerId),
}

/// What a hook would catch, and where.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HookTarget {
    /// What.
    pub tether: Tether,
    /// Where.
    pub point: Vec3,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hook {
    Ready,
    /// Coming back from a miss. A press made meanwhile waits, for as long as it is held.
    Returning {
        left: Ticks,
        pressed: bool,
    },
    /// The anchor is in the mover.
    World,
    /// `releasing` counts the ticks for which the assist has held on after the button came up.
    Prop {
        prop: PropId,
        orbit: Orbit,
        releasing: Option<Ticks>,
    },
    Player(PlayerTether),
}

impl Hook {
    /// One that looks as if it were on `tether`.
    pub(crate) fn from_visible(tether: Option<Tether>, tuning: &Tuning) -> Self {
        match tether {
            None => Self::Ready,
            Some(Tether::World(_)) => Self::World,
            Some(Tether::Prop(prop)) => Self::Prop { prop, orbit: Orbit::toward(Vec3::x(), tuning), releasing: None },
            Some(Tether::Player(target)) => Self::Player(PlayerTether::pulling(target)),
        }
    }

    pub(crate) fn tether(&self, body: &Mover) -> Option<Tether> {
        match *self {
            Self::Ready | Self::Returning { .. } => None,
            Self::World => body.anchor().map(Tether::World),
            Self::Prop { prop, .. } => Some(Tether::Prop(prop)),
            Self::Player(link) => Some(Tether::Player(link.target)),
        }
    }
}

impl Actors {
    /// What `player`'s hook would catch if it were fired now along `aim`.
    ///
    /// A player or a loose prop near the crosshair comes first, then the world under it, then a marked anchor near it.
    pub fn hook_target(&self, player: PlayerId, aim: Aim, level: &Level) -> Option<HookTarget> {
        let tuning = &level.tuning;
        let (eye, look, range) = (self.player(player).body.eye(tuning), aim.look(), tuning.hook.range);
        // The angle from the crosshair to the edge of a ball, if that is small enough to snap.
        let miss = |center: Vec3, radius: f64| {
            let (offset, snap) = (center - eye, tuning.whip.snap.to_radians());
            let ahead = offset.dot(&look);
            let roughly =
                ahead > 0.0 && ahead <= range + radius && (offset - look * ahead).norm() <= radius + 2.0 * snap * ahead;
            roughly.then(|| angle_between(offset, look) - radius / offset.norm()).filter(|miss| *miss <= snap)
        };
        let players = (self.players.iter().filter(|other| other.id != player && other.can_be_hit()))
            .map(|other| (Tether::Player(other.id), other.chest(tuning), tuning.body.height / 3.0));
        let props = (self.props.iter().filter(|prop| prop.is_loose()))
            .map(|prop| (Tether::Prop(prop.id), prop.motion.position, tuning.prop(prop.kind).width / 2.0));
        let thing = (players.chain(props))
            .filter_map(|(tether, point, radius)| Some((miss(point, radius)?, HookTarget { tether, point })))
            .filter(|(_, target)| {
                (target.point - eye).norm() <= range && self.terrain.has_line_of_sight(eye, target.point)
            })
            .min_by(|a, b| a.0.total_cmp(&b.0));

        let world = |way: Vec3| {
            self.terrain
                .raycast(eye, way, range)
                .map(|hit| HookTarget { tether: Tether::World(hit.point), point: hit.point })
        };
        thing.map(|(_, target)| target).or_else(|| world(look)).or_else(|| {
            let near = level.anchors.iter().filter_map(|&(center, radius)| Some((miss(center, radius)?, center)));
            world(direction(near.min_by(|a, b| a.0.total_cmp(&b.0))?.1 - eye)?)
        })
    }

    pub(super) fn update_hook(&mut self, id: PlayerId, stage: &mut TickContext) {
        let tuning = stage.tuning;
        let player = self.player_mut(id);
        let (button, cancelled) = (player.button(Action::Hook), player.is_cancelling());
        match player.hook {
            Hook::Ready if button == ButtonState::Pressed => self.fire_hook(id, stage),
            Hook::Returning { mut left, pressed } => {
                left.count_down();
                let pressed = button == ButtonState::Pressed || (pressed && button == ButtonState::Held && !cancelled);
                match (left.is_running(), pressed) {
                    (true, _) => player.hook = Hook::Returning { left, pressed },
                    (false, true) => self.fire_hook(id, stage),
                    (false, false) => player.hook = Hook::Ready,
                }
            }
            Hook::World => {
                let anchor = player.body.anchor().unwrap_or_default();
                if (anchor - player.body.eye(tuning)).norm() < tuning.hook.arrival {
                    player.anchor_grace = (anchor, tuning.crash.anchor_grace);
                    self.release_hook(id, stage);
                } else if button == ButtonState::Up {
                    self.release_hook(id, stage);
                }
            }
            Hook::Prop { .. } if button == ButtonState::Up && cancelled => self.release_hook(id, stage),
            Hook::Prop { releasing, .. } if button == ButtonState::Up || releasing.is_some() => {
                self.release_flail(id, button == ButtonState::Pressed, stage);
                if button == ButtonState::Pressed {
                    self.fire_hook(id, stage);
                }
            }
            Hook::Player(_) if button == ButtonState::Up => self.release_hook(id, stage),
            _ => {}
        }
    }

    fn fire_hook(&mut self, id: PlayerId, stage: &mut TickContext) {
        let tuning = stage.tuning;
        let Some(HookTarget { tether, point }) = self.hook_target(id, self.player(id).aim(), stage.level) else {
            self.player_mut(id).hook = Hook::Returning { left: tuning.hook.retry, pressed: false };
            return stage.events.push(Event::HookMiss { player: id });
        };
        self.player_mut(id).hook = match tether {
            Tether::World(anchor) => {
                self.player_mut(id).body.attach_rope(anchor, tuning);
                Hook::World
            }
            Tether::Prop(prop) => {
                self.set_prop_state(prop, PropState::Flail { by: id });
                Hook::Prop {
                    prop,
                    orbit: Orbit::toward(point - self.player(id).chest(tuning), tuning),
                    releasing: None,
                }
            }
            Tether::Player(target) => Hook::Player(self.attach_tether(id, target, tuning)),
        };
        stage.events.push(Event::Hook { player: id, anchor: point.into() });
    }

    /// Ends whatever the hook is on, and fires nothing: a flail just drops.
    pub(crate) fn release_hook(&mut self, id: PlayerId, stage: &mut TickContext) {
        let player = self.player_mut(id);
        let (tether, velocity) = (player.tether(), player.velocity());
        player.hook = Hook::Ready;
        player.body.release_rope();
        if let Some(Tether::Prop(prop)) = tether {
            self.drop_if_flail(prop, velocity, stage.tuning);
        }
        stage.events.extend(tether.map(|_| Event::Unhook { player: id }));
    }

    /// Lets go of each anchor whose surface has gone, as when a barrier shatters.
    pub(super) fn release_unanchored_ropes(&mut self, stage: &mut TickContext) {
        for id in self.player_ids() {
            if self.player(id).body.anchor().is_some_and(|anchor| !is_anchor_valid(&self.terrain, anchor)) {
                self.release_hook(id, stage);
            }
        }
    }

    /// Ends every tether that is on `target`.
    pub(super) fn release_tethers_on(&mut self, target: PlayerId, stage: &mut TickContext) {
        for id in self.player_ids() {
            if self.player(id).tether() == Some(Tether::Player(target)) {
                self.release_hook(id, stage);
            }
        }
    }

    fn drop_if_flail(&mut self, prop: PropId, velocity: Vec3, tuning: &Tuning) {
        if let Some(prop) = self.prop_index(prop).map(|index| &mut self.props[index])
            && matches!(prop.state, PropState::Flail { .. })
        {
            prop.drop_loose(velocity, tuning);
        }
    }

    fn set_prop_state(&mut self, prop: PropId, state: PropState) {
        if let Some(index) = self.prop_index(prop) {
            self.props[index].state = state;
        }
    }
}
