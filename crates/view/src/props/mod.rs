//! Props and barriers between ticks: interpolation, trails, and fading in and out.

pub(crate) mod appearance;
mod draw;

use std::collections::BTreeMap;

use nalgebra::Isometry3;
use systemflare_core::{BarrierId, DT, PropId, Vec3};
use systemflare_sim::{Prop, PropState, World};

use crate::math::{isometry, lerp_isometry};
use crate::trail::Trail;

const TRAIL_TICKS: usize = 16;
/// The seconds in which a despawned prop fades out, and a re-formed barrier fades in.
const FADE_TIME: f64 = 0.5;

pub(crate) struct PropAnimations {
    /// The world's props at the previous tick and at the current one, each sorted by id.
    previous: Vec<Prop>,
    current: Vec<Prop>,
    /// One for each prop that is in flight or swung as a flail.
    trails: Vec<(PropId, Trail)>,
    /// Props that have despawned, with their opacity.
    fading: Vec<(Prop, f64)>,
    /// Indexed by barrier.
    barrier_opacities: Vec<f64>,
}

impl PropAnimations {
    pub(crate) fn new(world: &World) -> Self {
        let barriers = (0..).map(BarrierId).take(world.level().barriers().len());
        Self {
            previous: Vec::new(),
            current: world.props().to_vec(),
            trails: Vec::new(),
            fading: Vec::new(),
            barrier_opacities: barriers.map(|id| f64::from(!world.terrain().is_barrier_open(id))).collect(),
        }
    }

    pub(crate) fn update(&mut self, world: &World) {
        std::mem::swap(&mut self.previous, &mut self.current);
        world.props().clone_into(&mut self.current);
        self.fade_out_despawned();
        self.fade_in_barriers(world);
        self.extend_trails();
    }

    /// A prop's interpolated position, if it exists.
    pub(crate) fn position(&self, id: PropId, alpha: f64) -> Option<Vec3> {
        find(&self.current, id).map(|prop| self.transform(prop, alpha).translation.vector)
    }

    fn fade_out_despawned(&mut self) {
        self.fading.retain_mut(|(_, opacity)| {
            *opacity -= DT / FADE_TIME;
            *opacity > 0.0
        });
        let despawned = self.previous.iter().filter(|prop| find(&self.current, prop.id).is_none());
        self.fading.extend(despawned.map(|prop| (*prop, 1.0)));
    }

    fn fade_in_barriers(&mut self, world: &World) {
        for (opacity, id) in self.barrier_opacities.iter_mut().zip((0..).map(BarrierId)) {
            *opacity = if world.terrain().is_barrier_open(id) { 0.0 } else { (*opacity + DT / FADE_TIME).min(1.0) };
        }
    }

    fn extend_trails(&mut self) {
        let has_trail = |prop: &&Prop| prop.is_flying() || matches!(prop.state, PropState::Flail { .. });
        let mut old_trails = BTreeMap::from_iter(std::mem::take(&mut self.trails));
        for prop in self.current.iter().filter(has_trail) {
            // A throw moves the prop to its launch point, so it starts a new trail.
            let continues = self.continued(prop).is_some_and(|previous| previous.is_flying() == prop.is_flying());
            let old_trail = old_trails.remove(&prop.id).filter(|_| continues);
            let mut trail = old_trail.unwrap_or_else(|| Trail::new(TRAIL_TICKS));
            trail.push(prop.motion.position);
            self.trails.push((prop.id, trail));
        }
    }

    /// `prop` at the previous tick, unless it is new or has just come through a portal.
    fn continued(&self, prop: &Prop) -> Option<&Prop> {
        find(&self.previous, prop.id).filter(|previous| previous.teleports == prop.teleports)
    }

    /// `prop` at the previous tick, or else as it is now.
    fn previous_of<'a>(&'a self, prop: &'a Prop) -> &'a Prop {
        self.continued(prop).unwrap_or(prop)
    }

    fn transform(&self, prop: &Prop, alpha: f64) -> Isometry3<f64> {
        let transform_of = |prop: &Prop| isometry(prop.motion.position, prop.motion.rotation);
        let (previous, current) = (transform_of(self.previous_of(prop)), transform_of(prop));
        if previous == current { current } else { lerp_isometry(&previous, &current, alpha) }
    }
}

fn find(props: &[Prop], id: PropId) -> Option<&Prop> {
    props.binary_search_by_key(&id, |prop| prop.id).ok().map(|index| &props[index])
}
