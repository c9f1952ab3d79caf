//! Props and barriers.

use std::collections::BTreeMap;

use nalgebra::Isometry3;
use systemflare_core::math::{UP, progress, smooth_progress};
use systemflare_core::{BarrierId, DT, PlayerId, PropId, PropKind, Vec3};
use systemflare_scene::{Instance, Layer};
use systemflare_sim::{Prop, PropState, World};

use super::figure::{Figures, Side};
use super::models::Model;
use super::palette::Ink;
use super::sketch::{Pen, Sketch};
use super::trail::Trail;
use super::{mix, mix_poses, pose};

const TRAIL_TICKS: usize = 16;
/// Seconds in which a prop that is cleared away fades out, and a barrier that re-forms fades in.
const FADE: f64 = 0.5;
/// A tuning can make every prop fill the picture. Those this many AU across are drawn until they have filled it this
/// many times.
const OVERSIZED: f64 = 4.0;
const MAX_OVERSIZED_FILL: f64 = 16.0;

pub(super) struct Props {
    /// On the tick before last.
    before: Vec<Prop>,
    last: Vec<Prop>,
    /// For each prop that is thrown or whirled.
    trails: Vec<(PropId, Trail)>,
    /// Props that no longer exist, and how much of each is still shown.
    fading: Vec<(Prop, f64)>,
    /// How much of each barrier is shown.
    barriers: Vec<f64>,
}

impl Props {
    pub(super) fn new(world: &World) -> Self {
        let ids = (0..).map(BarrierId).take(world.level().barriers().len());
        let barriers = ids.map(|id| f64::from(!world.terrain().is_open(id))).collect();
        Self { before: Vec::new(), last: world.props().to_vec(), trails: Vec::new(), fading: Vec::new(), barriers }
    }

    pub(super) fn observe(&mut self, world: &World) {
        std::mem::swap(&mut self.before, &mut self.last);
        world.props().clone_into(&mut self.last);
        self.fading.iter_mut().for_each(|(_, left)| *left -= DT / FADE);
        self.fading.retain(|(_, left)| *left > 0.0);
        let gone = self.before.iter().filter(|prop| find(&self.last, prop.id).is_none());
        self.fading.extend(gone.map(|prop| (*prop, 1.0)));
        for (shown, id) in self.barriers.iter_mut().zip((0..).map(BarrierId)) {
            *shown = if world.terrain().is_open(id) { 0.0 } else { (*shown + DT / FADE).min(1.0) };
        }

        let mut old = BTreeMap::from_iter(std::mem::take(&mut self.trails));
        for prop in self.last.iter().filter(|prop| prop.is_flying() || matches!(prop.state, PropState::Flail { .. })) {
            // A throw starts somewhere new, so its trail does too.
            let continues = self.earlier(prop).is_flying() == prop.is_flying();
            let mut trail = old.remove(&prop.id).filter(|_| continues).unwrap_or_else(|| Trail::new(TRAIL_TICKS));
            trail.extend(prop.motion.position);
            self.trails.push((prop.id, trail));
        }
    }

    fn earlier<'a>(&'a self, prop: &'a Prop) -> &'a Prop {
        find(&self.before, prop.id).unwrap_or(prop)
    }

    fn place(&self, prop: &Prop, blend: f64) -> Isometry3<f64> {
        let [from, to] = [self.earlier(prop), prop].map(|prop| pose(prop.motion.position, prop.motion.rotation));
        if from == to { to } else { mix_poses(&from, &to, blend) }
    }

    /// Where a prop is drawn.
    pub(super) fn center(&self, id: PropId, blend: f64) -> Option<Vec3> {
        find(&self.last, id).map(|prop| self.place(prop, blend).translation.vector)
    }

    pub(super) fn draw(&self, sketch: &mut Sketch, figures: &Figures) {
        for (&shown, id) in self.barriers.iter().zip((0..).map(BarrierId)) {
            let mut barrier = Model::Barrier(id).at(Layer::Moving, &Isometry3::identity());
            barrier.opacity = shown as f32;
            sketch.add(barrier);
        }
        for (prop, trail) in self.trails.iter().filter_map(|(id, trail)| Some((find(&self.last, *id)?, trail))) {
            let speeds = sketch.world.level().tuning().speeds();
            if prop.is_whipped() {
                // It cannot be caught, so it must not look like a throw.
                trail.draw(sketch, 0.3, if is_viewers(prop, sketch) { Ink::Go } else { Ink::Enemy });
            }
            if is_lethal(prop, sketch.world) {
                trail.draw_lethal(sketch, 0.13);
            } else if prop.kind == PropKind::Rail {
                trail.draw(sketch, 0.09, Ink::Throw);
            } else {
                let strength = progress(prop.motion.velocity.norm(), speeds.base, speeds.chained);
                trail.draw(sketch, 0.05 * strength, Ink::Throw);
            }
        }
        let mut fill = 0.0;
        for prop in &self.last {
            if has_room(sketch, prop, &mut fill) {
                self.draw_prop(sketch, prop, figures);
            }
        }
        for (prop, left) in &self.fading {
            if !has_room(sketch, prop, &mut fill) {
                continue;
            }
            let mut instance = model(prop).at(Layer::Moving, &self.place(prop, 1.0));
            instance.opacity = *left as f32;
            sketch.add(instance);
        }
    }

    fn draw_prop(&self, sketch: &mut Sketch, prop: &Prop, figures: &Figures) {
        let (mut place, mut scale) = (self.place(prop, sketch.blend), 1.0);
        if let Some(holder) = holder(prop) {
            if Some(holder) == sketch.viewer {
                return;
            }
            place.translation.vector = figures.hand(sketch, holder, Side::Right) + UP * 0.12;
            scale = (0.9 / diagonal(prop, sketch.world)).min(1.0);
        }
        let center = place.translation.vector;
        let mut instance = scaled(model(prop).at(Layer::Moving, &place), scale);
        if is_lethal(prop, sketch.world) {
            (instance.glow, instance.rim) = (3.0, sketch.color(Ink::White, 2.0));
            if !is_viewers(prop, sketch) || sketch.distance(center) > 8.0 {
                sketch.bow_wave(center, prop.motion.velocity, if prop.kind == PropKind::Crate { 0.75 } else { 0.42 });
            }
        } else if prop.is_loose() && !prop.is_spent && sketch.depth(center) > 0.0 {
            mark_resting(sketch, prop, center);
        }
        if prop.is_whipped() && !is_viewers(prop, sketch) {
            // Whoever it is coming at cannot see its trail.
            let (axis, dot) = (sketch.offset_to(center) / sketch.distance(center).max(1e-6), sketch.dot_at(center));
            sketch.ring(center, axis, (dot * 22.0).max(1.3), dot * 4.0, Pen::solid(Ink::Enemy, 2.6));
        }
        if !prop.is_loose() {
            instance.opacity = passing_the_eye(sketch, prop, center) as f32;
        }
        sketch.add(instance);
    }
}

/// Whether a prop is to be drawn. `fill` counts the pictures that oversized ones have filled in this frame.
fn has_room(sketch: &Sketch, prop: &Prop, fill: &mut f64) -> bool {
    if prop.piece.is_some() || diagonal(prop, sketch.world) < OVERSIZED {
        return true;
    }
    *fill += (diagonal(prop, sketch.world) / sketch.distance(prop.motion.position) / 3.0).powi(2).min(1.0);
    *fill <= MAX_OVERSIZED_FILL
}

fn find(props: &[Prop], id: PropId) -> Option<&Prop> {
    props.binary_search_by_key(&id, |prop| prop.id).ok().map(|index| &props[index])
}

pub(super) fn model(prop: &Prop) -> Model {
    let shard = if prop.is_spent { Model::SpentShard } else { Model::Shard };
    let whole = if prop.kind == PropKind::Crate { Model::Crate } else { shard };
    prop.piece.map_or(whole, Model::Piece)
}

/// Whose hand a prop has arrived in.
pub(super) fn holder(prop: &Prop) -> Option<PlayerId> {
    match prop.state {
        PropState::Held { by, lag } if lag == Vec3::zeros() => Some(by),
        _ => None,
    }
}

/// The length across the box round a prop.
pub(super) fn diagonal(prop: &Prop, world: &World) -> f64 {
    prop.half_size(world.level()).norm() * 2.0
}

pub(super) fn scaled(mut instance: Instance, scale: f64) -> Instance {
    instance.transform.prepend_scaling_mut(scale as f32);
    instance
}

/// A rail-shard is never quite a kill, however fast.
fn is_lethal(prop: &Prop, world: &World) -> bool {
    let is_fast = || prop.motion.velocity.norm() >= world.level().tuning().speeds().high;
    prop.is_flying() && prop.kind != PropKind::Rail && is_fast()
}

fn is_viewers(prop: &Prop, sketch: &Sketch) -> bool {
    match prop.state {
        PropState::Flail { by } | PropState::Held { by, .. } | PropState::Flying { by: Some(by), .. } => {
            Some(by) == sketch.viewer
        }
        _ => false,
    }
}

/// How solid a moving prop is. The viewer's own also gives way while it is close and covers the crosshair.
fn passing_the_eye(sketch: &Sketch, prop: &Prop, center: Vec3) -> f64 {
    let distance = sketch.distance(center);
    if !is_viewers(prop, sketch) {
        return progress(distance, 0.4, 1.0);
    }
    let aside = smooth_progress(sketch.depth(center) / distance.max(1e-6), 0.99, 0.93);
    mix(0.25, 1.0, aside.max(progress(distance, 4.0, 8.0))) * progress(distance, 0.9, 2.2)
}

/// A shard is small, so it glints, and so does anything once it is far enough off to be as small.
fn mark_resting(sketch: &mut Sketch, prop: &Prop, center: Vec3) {
    let distance = sketch.distance(center);
    let from = if prop.kind == PropKind::Shard { 2.0 } else { 45.0 };
    // A shattered barrier is plain enough without a mark on every piece.
    let is_marked = prop.piece.is_none_or(|piece| piece.index % 4 == 0);
    let shown = progress(distance, from, from * 1.5) * progress(distance, 100.0, 80.0);
    if shown == 0.0 || !is_marked {
        return;
    }
    let twinkle = (sketch.time() * 2.4 + f64::from(prop.id.0) * 2.4).sin().max(0.0).powi(3);
    let reach = sketch.dot_at(center) * mix(9.0, 6.0, progress(distance, 5.0, 70.0)) * shown;
    let at = center + UP * reach * 0.8 - sketch.offset_to(center) / distance * 0.5;
    // A spectator has no need to find it, and sees only the sparkle.
    if sketch.viewer.is_some() {
        let bead = reach * progress(distance, 7.0, 13.0);
        sketch.spot(at, bead * 0.75, Pen::haze(Ink::Dark, 1.0, 0.25).faded(0.85));
        sketch.spot(at, bead * 0.42, Pen::solid(Ink::Throw, 2.4));
    }
    if twinkle > 0.05 {
        sketch.star(at, reach * 2.2 * twinkle, Pen::solid(Ink::Throw, 2.0 + 5.0 * twinkle));
    }
}
