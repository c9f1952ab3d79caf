//! Taking corrections out of the picture: what has been moved is shown where it was, and glides to where it is.

use std::collections::BTreeMap;

use systemflare_core::{DT, PlayerId, PropId, Vec3, damp};
use systemflare_sim::{Nudge, World};

/// Per second: how fast a glide ends. A prop in flight must soon be where it can be caught.
const FADING: f64 = 20.0;
const FADING_IN_FLIGHT: f64 = 45.0;
/// What has been moved further than this many AU jumps.
const JUMP: f64 = 16.0;
/// A nudge of less than this is dropped.
const UNSEEN: f64 = 1e-3;

/// A critically damped spring, so that a correction jolts neither place nor speed: `shown` chases `lead` to zero.
#[derive(Default, Clone, Copy)]
struct Glide {
    lead: Nudge,
    shown: Nudge,
}

#[derive(Default)]
pub(super) struct Easing {
    players: BTreeMap<PlayerId, Glide>,
    props: BTreeMap<PropId, Glide>,
}

impl Easing {
    /// The forecast of the present has changed from `old` to `new`.
    pub(super) fn absorb(&mut self, old: &World, new: &World, me: Option<PlayerId>) {
        let shift = |id: PlayerId| Some(old.players().get(id.index())?.position() - new.player(id).position());
        for (before, after) in old.players().iter().zip(new.players()) {
            // A player's own aim is never smoothed.
            let [yaw, pitch] = if me == Some(after.id()) { [0.0; 2] } else { after.aim().turn_to(before.aim()) };
            let change = Nudge { offset: before.position() - after.position(), turn: Vec3::new(yaw, pitch, 0.0) };
            add(&mut self.players, after.id(), change);
        }
        for after in new.props() {
            let Some(before) = old.actors().prop(after.id) else { continue };
            // Its carrier's nudge moves it too.
            let carried = after.carrier().and_then(shift).unwrap_or_default();
            let offset = before.motion.position - after.motion.position - carried;
            let turn = (before.motion.rotation * after.motion.rotation.inverse()).scaled_axis();
            add(&mut self.props, after.id, Nudge { offset, turn });
        }
    }

    /// A player has been put somewhere else, and should not glide there.
    pub(super) fn forget(&mut self, player: PlayerId) {
        self.players.remove(&player);
    }

    /// Fades every nudge by a tick, and applies what is left to `shown`.
    pub(super) fn apply(&mut self, shown: &mut World) {
        self.players.retain(|&id, glide| id.index() < shown.players().len() && fade(glide, FADING));
        self.props.retain(|&id, glide| {
            let prop = shown.actors().prop(id);
            prop.is_some_and(|prop| fade(glide, if prop.is_flying() { FADING_IN_FLIGHT } else { FADING }))
        });
        self.players.iter().for_each(|(&id, glide)| shown.nudge_player(id, glide.shown));
        self.props.iter().for_each(|(&id, glide)| shown.nudge_prop(id, glide.shown));
    }
}

fn add<K: Ord>(glides: &mut BTreeMap<K, Glide>, key: K, change: Nudge) {
    let Glide { lead, shown } = glides.remove(&key).unwrap_or_default();
    let [lead, shown] =
        [lead, shown].map(|it| Nudge { offset: it.offset + change.offset, turn: it.turn + change.turn });
    if shown.offset.norm() < JUMP && is_seen(&shown) {
        glides.insert(key, Glide { lead, shown });
    }
}

/// Returns whether any is left.
fn fade(Glide { lead, shown }: &mut Glide, rate: f64) -> bool {
    let toward = |from: Nudge, to: Nudge| Nudge {
        offset: to.offset + damp(from.offset - to.offset, rate, DT),
        turn: to.turn + damp(from.turn - to.turn, rate, DT),
    };
    *lead = toward(*lead, Nudge::default());
    *shown = toward(*shown, *lead);
    is_seen(lead) || is_seen(shown)
}

fn is_seen(nudge: &Nudge) -> bool {
    nudge.offset.norm() + nudge.turn.norm() > UNSEEN
}
