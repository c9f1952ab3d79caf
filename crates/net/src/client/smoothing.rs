//! Prediction error smoothing: a corrected entity is drawn where it was, and the offset then decays to zero.

use std::collections::BTreeMap;

use systemflare_core::{DT, PlayerId, PropId, Vec3, damp};
use systemflare_sim::{EnemyId, EnemyState, ErrorOffset, PredictedWorld, World};

/// Per second. A flying prop's error decays faster, since it must be drawn where it can be caught.
const DECAY_RATE: f64 = 20.0;
const FLYING_DECAY_RATE: f64 = 45.0;
/// In AU. A larger error is not smoothed: the entity snaps.
const SNAP_DISTANCE: f64 = 16.0;
/// A smaller error is dropped.
const MIN_VISIBLE_ERROR: f64 = 1e-3;

/// A critically damped spring, made of two exponential decays in series: `target` decays to zero, and `current`
/// follows `target`. So a correction causes no jump in either position or velocity.
#[derive(Default, Clone, Copy)]
struct ErrorSpring {
    target: ErrorOffset,
    current: ErrorOffset,
}

#[derive(Default)]
pub(super) struct ErrorSmoothing {
    players: BTreeMap<PlayerId, ErrorSpring>,
    props: BTreeMap<PropId, ErrorSpring>,
    enemies: BTreeMap<EnemyId, ErrorSpring>,
}

impl ErrorSmoothing {
    /// Records that reconciliation has changed the predicted present from `old` to `new`.
    pub(super) fn add_correction(&mut self, old: &World, new: &World, local_player: Option<PlayerId>) {
        let player_error = |id: PlayerId| Some(old.players().get(id.index())?.position() - new.player(id).position());
        for (before, after) in old.players().iter().zip(new.players()) {
            // There is nothing between a portal's two ends to slide along.
            if before.teleports() != after.teleports() {
                self.reset_player(after.id());
                continue;
            }
            // The local player's aim is never smoothed.
            let [yaw, pitch] =
                if local_player == Some(after.id()) { [0.0; 2] } else { after.aim().delta_to(before.aim()) };
            let change =
                ErrorOffset { position: before.position() - after.position(), rotation: Vec3::new(yaw, pitch, 0.0) };
            add_error(&mut self.players, after.id(), change);
        }
        for after in new.props() {
            let Some(before) = old.actors().prop(after.id) else { continue };
            if before.teleports != after.teleports {
                self.props.remove(&after.id);
                continue;
            }
            // The carrier's own offset already moves a carried prop.
            let carried = after.carrier().and_then(player_error).unwrap_or_default();
            let position = before.motion.position - after.motion.position - carried;
            let rotation = (before.motion.rotation * after.motion.rotation.inverse()).scaled_axis();
            add_error(&mut self.props, after.id, ErrorOffset { position, rotation });
        }
        for after in new.enemies() {
            // One that has lost its way arrives again elsewhere.
            match old.actors().enemy(after.id).filter(|_| after.state != EnemyState::Arriving) {
                Some(before) => {
                    let change = ErrorOffset { position: before.position - after.position, rotation: Vec3::zeros() };
                    add_error(&mut self.enemies, after.id, change);
                }
                None => _ = self.enemies.remove(&after.id),
            }
        }
    }

    /// Drops a player's error, so that a respawn or a teleport snaps.
    pub(super) fn reset_player(&mut self, player: PlayerId) {
        self.players.remove(&player);
    }

    /// Decays every error by one tick, and offsets the entities of `displayed` by what is left.
    pub(super) fn apply(&mut self, displayed: &mut PredictedWorld) {
        self.players.retain(|&id, spring| id.index() < displayed.players().len() && decay(spring, DECAY_RATE));
        self.props.retain(|&id, spring| {
            let prop = displayed.actors().prop(id);
            prop.is_some_and(|prop| decay(spring, if prop.is_flying() { FLYING_DECAY_RATE } else { DECAY_RATE }))
        });
        self.enemies.retain(|&id, spring| displayed.actors().enemy(id).is_some() && decay(spring, DECAY_RATE));
        for (&id, spring) in &self.enemies {
            displayed.offset_enemy(id, spring.current.position);
        }
        for (&id, spring) in &self.players {
            displayed.offset_player(id, spring.current);
        }
        for (&id, spring) in &self.props {
            displayed.offset_prop(id, spring.current);
        }
    }
}

fn add_error<K: Ord>(springs: &mut BTreeMap<K, ErrorSpring>, key: K, change: ErrorOffset) {
    let ErrorSpring { target, current } = springs.remove(&key).unwrap_or_default();
    let [target, current] = [target, current].map(|error| ErrorOffset {
        position: error.position + change.position,
        rotation: error.rotation + change.rotation,
    });
    if current.position.norm() < SNAP_DISTANCE && is_visible(&current) {
        springs.insert(key, ErrorSpring { target, current });
    }
}

/// Advances the spring by one tick. Returns whether any visible error is left.
fn decay(ErrorSpring { target, current }: &mut ErrorSpring, rate: f64) -> bool {
    let toward = |from: ErrorOffset, to: ErrorOffset| ErrorOffset {
        position: to.position + damp(from.position - to.position, rate, DT),
        rotation: to.rotation + damp(from.rotation - to.rotation, rate, DT),
    };
    *target = toward(*target, ErrorOffset::default());
    *current = toward(*current, *target);
    is_visible(target) || is_visible(current)
}

fn is_visible(error: &ErrorOffset) -> bool {
    error.position.norm() + error.rotation.norm() > MIN_VISIBLE_ERROR
}
