//! Props and barriers.

use std::collections::BTreeMap;

use nalgebra::Isometry3;
use systemflare_core::math::{UP, inverse_lerp, smoothstep};
use systemflare_core::{BarrierId, DT, PlayerId, PropId, PropKind, Vec3};
use systemflare_scene::{Instance, Layer};
use systemflare_sim::{Prop, PropState, World};

use super::character::{Characters, Side};
use super::models::Model;
use super::palette::SignalColor;
use super::scene_builder::{SceneBuilder, StrokeStyle};
use super::trail::Trail;
use super::{isometry, lerp, lerp_isometry};

const TRAIL_TICKS: usize = 16;
/// Seconds in which a prop that is cleared away fades out, and a barrier that re-forms fades in.
const FADE_TIME: f64 = 0.5;
/// A tuning can make every prop fill the picture. Those this many AU across are drawn until they have filled it this
/// many times.
const OVERSIZED: f64 = 4.0;
const MAX_OVERSIZED_FILL: f64 = 16.0;

pub(super) struct PropAnimations {
    /// On the tick before last.
    previous: Vec<Prop>,
    current: Vec<Prop>,
    /// For each prop that is thrown or whirled.
    trails: Vec<(PropId, Trail)>,
    /// Props that no longer exist, and how much of each is still shown.
    fading: Vec<(Prop, f64)>,
    /// How much of each barrier is shown.
    barrier_opacities: Vec<f64>,
}

impl PropAnimations {
    pub(super) fn new(world: &World) -> Self {
        let ids = (0..).map(BarrierId).take(world.level().barriers().len());
        let barriers = ids.map(|id| f64::from(!world.terrain().is_barrier_open(id))).collect();
        Self {
            previous: Vec::new(),
            current: world.props().to_vec(),
            trails: Vec::new(),
            fading: Vec::new(),
            barrier_opacities: barriers,
        }
    }

    pub(super) fn update(&mut self, world: &World) {
        std::mem::swap(&mut self.previous, &mut self.current);
        world.props().clone_into(&mut self.current);
        self.fading.iter_mut().for_each(|(_, left)| *left -= DT / FADE_TIME);
        self.fading.retain(|(_, left)| *left > 0.0);
        let gone = self.previous.iter().filter(|prop| find(&self.current, prop.id).is_none());
        self.fading.extend(gone.map(|prop| (*prop, 1.0)));
        for (shown, id) in self.barrier_opacities.iter_mut().zip((0..).map(BarrierId)) {
            *shown = if world.terrain().is_barrier_open(id) { 0.0 } else { (*shown + DT / FADE_TIME).min(1.0) };
        }

        let mut old = BTreeMap::from_iter(std::mem::take(&mut self.trails));
        for prop in self.current.iter().filter(|prop| prop.is_flying() || matches!(prop.state, PropState::Flail { .. }))
        {
            // A throw starts somewhere new, so its trail does too.
            let continues = self.previous_of(prop).is_flying() == prop.is_flying();
            let mut trail = old.remove(&prop.id).filter(|_| continues).unwrap_or_else(|| Trail::new(TRAIL_TICKS));
            trail.push(prop.motion.position);
            self.trails.push((prop.id, trail));
        }
    }

    fn previous_of<'a>(&'a self, prop: &'a Prop) -> &'a Prop {
        find(&self.previous, prop.id).unwrap_or(prop)
    }

    fn transform(&self, prop: &Prop, blend: f64) -> Isometry3<f64> {
        let [from, to] =
            [self.previous_of(prop), prop].map(|prop| isometry(prop.motion.position, prop.motion.rotation));
        if from == to { to } else { lerp_isometry(&from, &to, blend) }
    }

    /// Where a prop is drawn.
    pub(super) fn center(&self, id: PropId, blend: f64) -> Option<Vec3> {
        find(&self.current, id).map(|prop| self.transform(prop, blend).translation.vector)
    }

    pub(super) fn draw(&self, sketch: &mut SceneBuilder, figures: &Characters) {
        for (&shown, id) in self.barrier_opacities.iter().zip((0..).map(BarrierId)) {
            let mut barrier = Model::Barrier(id).instance(Layer::Moving, &Isometry3::identity());
            barrier.opacity = shown as f32;
            sketch.add_instance(barrier);
        }
        for (prop, trail) in self.trails.iter().filter_map(|(id, trail)| Some((find(&self.current, *id)?, trail))) {
            let speeds = sketch.world.level().tuning().speeds();
            if prop.is_whipped() {
                // It cannot be caught, so it must not look like a throw.
                trail.draw(
                    sketch,
                    0.3,
                    if belongs_to_viewer(prop, sketch) { SignalColor::Go } else { SignalColor::Enemy },
                );
            }
            if is_lethal(prop, sketch.world) {
                trail.draw_lethal(sketch, 0.13);
            } else if prop.kind == PropKind::Rail {
                trail.draw(sketch, 0.09, SignalColor::Throw);
            } else {
                let strength = inverse_lerp(prop.motion.velocity.norm(), speeds.base, speeds.chained);
                trail.draw(sketch, 0.05 * strength, SignalColor::Throw);
            }
        }
        let mut fill = 0.0;
        for prop in &self.current {
            if fits_fill_budget(sketch, prop, &mut fill) {
                self.draw_prop(sketch, prop, figures);
            }
        }
        for (prop, left) in &self.fading {
            if !fits_fill_budget(sketch, prop, &mut fill) {
                continue;
            }
            let mut instance = model(prop).instance(Layer::Moving, &self.transform(prop, 1.0));
            instance.opacity = *left as f32;
            sketch.add_instance(instance);
        }
    }

    fn draw_prop(&self, sketch: &mut SceneBuilder, prop: &Prop, figures: &Characters) {
        let (mut place, mut scale) = (self.transform(prop, sketch.alpha), 1.0);
        if let Some(holder) = holder(prop) {
            if Some(holder) == sketch.viewer {
                return;
            }
            place.translation.vector = figures.hand(sketch, holder, Side::Right) + UP * 0.12;
            scale = (0.9 / diagonal(prop, sketch.world)).min(1.0);
        }
        let center = place.translation.vector;
        let mut instance = scaled(model(prop).instance(Layer::Moving, &place), scale);
        if is_lethal(prop, sketch.world) {
            (instance.glow, instance.rim) = (3.0, sketch.color(SignalColor::White, 2.0));
            if !belongs_to_viewer(prop, sketch) || sketch.distance(center) > 8.0 {
                sketch.bow_wave(center, prop.motion.velocity, if prop.kind == PropKind::Crate { 0.75 } else { 0.42 });
            }
        } else if prop.is_loose() && !prop.is_spent && sketch.depth(center) > 0.0 {
            draw_glint(sketch, prop, center);
        }
        if prop.is_whipped() && !belongs_to_viewer(prop, sketch) {
            // Whoever it is coming at cannot see its trail.
            let (axis, dot) =
                (sketch.offset_to(center) / sketch.distance(center).max(1e-6), sketch.pixel_size_at(center));
            sketch.ring(center, axis, (dot * 22.0).max(1.3), dot * 4.0, StrokeStyle::solid(SignalColor::Enemy, 2.6));
        }
        if !prop.is_loose() {
            instance.opacity = opacity_near_camera(sketch, prop, center) as f32;
        }
        sketch.add_instance(instance);
    }
}

/// Whether a prop is to be drawn. `fill` counts the pictures that oversized ones have filled in this frame.
fn fits_fill_budget(sketch: &SceneBuilder, prop: &Prop, fill: &mut f64) -> bool {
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

fn belongs_to_viewer(prop: &Prop, sketch: &SceneBuilder) -> bool {
    match prop.state {
        PropState::Flail { by } | PropState::Held { by, .. } | PropState::Flying { by: Some(by), .. } => {
            Some(by) == sketch.viewer
        }
        _ => false,
    }
}

/// How solid a moving prop is. The viewer's own also gives way while it is close and covers the crosshair.
fn opacity_near_camera(sketch: &SceneBuilder, prop: &Prop, center: Vec3) -> f64 {
    let distance = sketch.distance(center);
    if !belongs_to_viewer(prop, sketch) {
        return inverse_lerp(distance, 0.4, 1.0);
    }
    let aside = smoothstep(sketch.depth(center) / distance.max(1e-6), 0.99, 0.93);
    lerp(0.25, 1.0, aside.max(inverse_lerp(distance, 4.0, 8.0))) * inverse_lerp(distance, 0.9, 2.2)
}

/// A shard is small, so it glints, and so does anything once it is far enough off to be as small.
fn draw_glint(sketch: &mut SceneBuilder, prop: &Prop, center: Vec3) {
    let distance = sketch.distance(center);
    let from = if prop.kind == PropKind::Shard { 2.0 } else { 45.0 };
    // A shattered barrier is plain enough without a mark on every piece.
    let is_marked = prop.piece.is_none_or(|piece| piece.index % 4 == 0);
    let shown = inverse_lerp(distance, from, from * 1.5) * inverse_lerp(distance, 100.0, 80.0);
    if shown == 0.0 || !is_marked {
        return;
    }
    let twinkle = (sketch.time() * 2.4 + f64::from(prop.id.0) * 2.4).sin().max(0.0).powi(3);
    let reach = sketch.pixel_size_at(center) * lerp(9.0, 6.0, inverse_lerp(distance, 5.0, 70.0)) * shown;
    let at = center + UP * reach * 0.8 - sketch.offset_to(center) / distance * 0.5;
    // A spectator has no need to find it, and sees only the sparkle.
    if sketch.viewer.is_some() {
        let bead = reach * inverse_lerp(distance, 7.0, 13.0);
        sketch.disc(at, bead * 0.75, StrokeStyle::haze(SignalColor::Dark, 1.0, 0.25).faded(0.85));
        sketch.disc(at, bead * 0.42, StrokeStyle::solid(SignalColor::Throw, 2.4));
    }
    if twinkle > 0.05 {
        sketch.star(at, reach * 2.2 * twinkle, StrokeStyle::solid(SignalColor::Throw, 2.0 + 5.0 * twinkle));
    }
}
