//! Props and barriers.

use std::collections::VecDeque;

use nalgebra::Isometry3;
use systemflare_core::math::progress;
use systemflare_core::{BarrierId, DT, PlayerId, PropId, PropKind, Vec3};
use systemflare_scene::{Instance, Layer, Scene, Stroke, linear};
use systemflare_sim::{Prop, PropState, World};

use super::figure::Figures;
use super::models::{AMBER, Model};
use super::{blend_poses, narrow, pose, trail};

const TRAIL_TICKS: usize = 14;
/// Seconds in which a prop that has been cleared away shrinks to nothing.
const FADE: f64 = 0.6;

pub(super) struct Props {
    /// On the tick before last.
    before: Vec<Prop>,
    last: Vec<Prop>,
    /// The recent path of each prop that is thrown or whirled, the newest point first.
    trails: Vec<(PropId, VecDeque<Vec3>)>,
    /// Props that no longer exist, and how much of each is still shown.
    fading: Vec<(Prop, f64)>,
}

impl Props {
    pub(super) fn new(world: &World) -> Self {
        Self { before: Vec::new(), last: world.props().to_vec(), trails: Vec::new(), fading: Vec::new() }
    }

    pub(super) fn observe(&mut self, world: &World) {
        self.before = std::mem::replace(&mut self.last, world.props().to_vec());
        self.fading.iter_mut().for_each(|(_, left)| *left -= DT / FADE);
        self.fading.retain(|(_, left)| *left > 0.0);
        self.fading
            .extend(self.before.iter().filter(|prop| world.actors().prop(prop.id).is_none()).map(|prop| (*prop, 1.0)));

        let mut old = std::mem::take(&mut self.trails);
        for prop in
            world.props().iter().filter(|prop| prop.is_flying() || matches!(prop.state, PropState::Flail { .. }))
        {
            // A throw starts somewhere new, so its trail does too.
            let continues = self.earlier(prop).is_flying() == prop.is_flying();
            let kept = old.iter().position(|(id, _)| *id == prop.id && continues);
            let mut path = kept.map(|index| old.swap_remove(index).1).unwrap_or_default();
            path.push_front(prop.motion.position);
            path.truncate(TRAIL_TICKS);
            self.trails.push((prop.id, path));
        }
    }

    fn earlier<'a>(&'a self, prop: &'a Prop) -> &'a Prop {
        self.before.binary_search_by_key(&prop.id, |prop| prop.id).map_or(prop, |index| &self.before[index])
    }

    pub(super) fn place(&self, prop: &Prop, blend: f64) -> Isometry3<f64> {
        let [from, to] = [self.earlier(prop), prop].map(|prop| pose(prop.motion.position, prop.motion.rotation));
        blend_poses(&from, &to, blend)
    }

    pub(super) fn draw(
        &self,
        scene: &mut Scene,
        world: &World,
        figures: &Figures,
        viewer: Option<PlayerId>,
        eye: Vec3,
        blend: f64,
    ) {
        let tuning = world.level().tuning();
        for id in (0..world.level().barriers().len() as u8).map(BarrierId).filter(|&id| !world.terrain().is_open(id)) {
            scene.instances.push(Model::Barrier(id).at(Layer::Moving, &Isometry3::identity()));
        }
        for prop in &self.last {
            let (mut place, mut scale) = (self.place(prop, blend), 1.0);
            match prop.state {
                PropState::Held { by, lag } if lag == Vec3::zeros() && Some(by) == viewer => continue,
                PropState::Held { by, lag } if lag == Vec3::zeros() => {
                    (place.translation.vector, scale) = (figures.hand(by, true, blend), fit_to_hand(prop, world) * 1.5);
                }
                // Whatever passes the eye gives way, so that the middle of the screen stays clear.
                PropState::Flail { by } | PropState::Flying { by: Some(by), .. } if Some(by) == viewer => {
                    scale = 0.1 + 0.9 * progress((place.translation.vector - eye).norm(), 1.0, 7.0);
                }
                _ => {}
            }
            scene.instances.push(instance(prop, &place, scale, Layer::Moving, world));
            if prop.is_loose() && prop.kind == PropKind::Shard {
                glint(scene, prop, place.translation.vector, eye);
            }
        }
        for (prop, left) in &self.fading {
            scene.instances.push(instance(prop, &self.place(prop, 1.0), *left, Layer::Moving, world));
        }
        for (id, path) in &self.trails {
            let Some(prop) = world.actors().prop(*id) else { continue };
            let speed = prop.motion.velocity.norm();
            let (color, radius) = if speed >= tuning.speeds().high {
                (linear(AMBER).add_scalar(0.25) * 3.5, 0.16)
            } else {
                (linear(AMBER) * 1.5, 0.07)
            };
            let points: Vec<Vec3> =
                [self.place(prop, blend).translation.vector].into_iter().chain(path.iter().copied().skip(1)).collect();
            trail(scene, &points, radius, color, (speed / tuning.speeds().chained).min(1.0).powi(2) as f32);
        }
    }
}

/// The scale at which a prop is about as big as a head.
pub(super) fn fit_to_hand(prop: &Prop, world: &World) -> f64 {
    let body = world.level().tuning().prop(prop.kind);
    let size = prop.piece.map_or(Vec3::new(body.width, body.width, body.length), |piece| {
        let (min, max) = world.level().barriers()[piece.barrier.index()].pieces[piece.index].shape.bounds();
        max - min
    });
    0.6 / size.norm()
}

/// A prop that could kill glows white hot.
pub(super) fn instance(prop: &Prop, place: &Isometry3<f64>, scale: f64, layer: Layer, world: &World) -> Instance {
    let mut instance = prop.piece.map_or(Model::of_prop(prop.kind), Model::Piece).at(layer, place);
    instance.transform = instance.transform.prepend_scaling(scale.max(0.001) as f32);
    if prop.is_flying() && prop.motion.velocity.norm() >= world.level().tuning().speeds().high {
        instance.glow = 4.0;
    }
    instance
}

/// A resting shard is small, so it sparkles.
fn glint(scene: &mut Scene, prop: &Prop, at: Vec3, eye: Vec3) {
    let sparkle = (f64::from(scene.time) * 2.0 + f64::from(prop.id.0) * 2.4).sin().max(0.0).powi(4);
    let radius = (eye - at).norm().sqrt() * (0.035 + 0.04 * sparkle);
    let mut dot = Stroke::new(
        [narrow(at + Vec3::y() * radius * 0.6); 2],
        radius as f32,
        linear(AMBER) * (0.8 + 3.0 * sparkle) as f32,
    );
    (dot.opacity, dot.softness) = (0.5, 1.0);
    scene.strokes.push(dot);
}
