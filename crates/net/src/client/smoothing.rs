//! Taking corrections out of the picture: what has been moved is shown where it was, and glides to where it is.

use std::collections::BTreeMap;

use systemflare_core::{DT, PlayerId, PropId, Vec3, damp};
use systemflare_sim::{ErrorOffset, World};

/// Per second: how fast a glide ends. A prop in flight must soon be where it can be caught.
const DECAY_RATE: f64 = 20.0;
const FLYING_DECAY_RATE: f64 = 45.0;
/// What has been moved further than this many AU jumps.
const SNAP_DISTANCE: f64 = 16.0;
/// A nudge of less than this is dropped.
const MIN_VISIBLE_ERROR: f64 = 1e-3;

/// A critically damped spring, so that a correction jolts neither place nor speed: `shown` chases `lead` to zero.
#[derive(Default, Clone, Copy)]
struct ErrorSpring {
    target: ErrorOffset,
    current: ErrorOffset,
}

#[derive(Default)]
pub(super) struct ErrorSmoothing {
    players: BTreeMap<PlayerId, ErrorSpring>,
    props: BTreeMap<PropId, ErrorSpring>,
}

impl ErrorSmoothing {
    /// The forecast of the present has changed from `old` to `new`.
    pub(super) fn add_correction(&mut self, old: &World, new: &World, me: Option<PlayerId>) {
        let shift = |id: PlayerId| Some(old.players().get(id.index())?.position() - new.player(id).position());
        for (before, after) in old.players().iter().zip(new.players()) {
            // A player's own aim is never smoothed.
            let [yaw, pitch] = if me == Some(after.id()) { [0.0; 2] } else { after.aim().delta_to(before.aim()) };
            let change =
                ErrorOffset { position: before.position() - after.position(), rotation: Vec3::new(yaw, pitch, 0.0) };
            add_error(&mut self.players, after.id(), change);
        }
        for after in new.props() {
            let Some(before) = old.actors().prop(after.id) else { continue };
            // Its carrier's nudge moves it too.
            let carried = after.carrier().and_then(shift).unwrap_or_default();
            let offset = before.motion.position - after.motion.position - carried;
            let turn = (before.motion.rotation * after.motion.rotation.inverse()).scaled_axis();
            add_error(&mut self.props, after.id, ErrorOffset { position: offset, rotation: turn });
        }
    }

    /// A player has been put somewhere else, and should not glide there.
    pub(super) fn reset_player(&mut self, player: PlayerId) {
        self.players.remove(&player);
    }

    /// Fades every nudge by a tick, and applies what is left to `shown`.
    pub(super) fn apply(&mut self, shown: &mut World) {
        self.players.retain(|&id, glide| id.index() < shown.players().len() && decay(glide, DECAY_RATE));
        self.props.retain(|&id, glide| {
            let prop = shown.actors().prop(id);
            prop.is_some_and(|prop| decay(glide, if prop.is_flying() { FLYING_DECAY_RATE } else { DECAY_RATE }))
        });
        self.players.iter().for_each(|(&id, glide)| shown.offset_player(id, glide.current));
        self.props.iter().for_each(|(&id, glide)| shown.offset_prop(id, glide.current));
    }
}

fn add_error<K: Ord>(springs: &mut BTreeMap<K, ErrorSpring>, key: K, change: ErrorOffset) {
    let ErrorSpring { target: lead, current: shown } = springs.remove(&key).unwrap_or_default();
    let [lead, shown] = [lead, shown]
        .map(|it| ErrorOffset { position: it.position + change.position, rotation: it.rotation + change.rotation });
    if shown.position.norm() < SNAP_DISTANCE && is_visible(&shown) {
        springs.insert(key, ErrorSpring { target: lead, current: shown });
    }
}

/// Returns whether any is left.
fn decay(ErrorSpring { target: lead, current: shown }: &mut ErrorSpring, rate: f64) -> bool {
    let toward = |from: ErrorOffset, to: ErrorOffset| ErrorOffset {
        position: to.position + damp(from.position - to.position, rate, DT),
        rotation: to.rotation + damp(from.rotation - to.rotation, rate, DT),
    };
    *lead = toward(*lead, ErrorOffset::default());
    *shown = toward(*shown, *lead);
    is_visible(lead) || is_visible(shown)
}

fn is_visible(error: &ErrorOffset) -> bool {
    error.position.norm() + error.rotation.norm() > MIN_VISIBLE_ERROR
}
