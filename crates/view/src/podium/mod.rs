//! The podium at the end of a match: the winners on a stage that floats beside the arena.
//!
//! A frame is a function of the time alone, so it needs no ticks.

mod camera;
mod confetti;
mod orbit;
mod placings;
mod site;

use camera::PodiumCamera;
pub use camera::PodiumFraming;
use nalgebra::Isometry3;
use orbit::Orbit;
use placings::Placing;
use systemflare_analysis::survival::Outcome;
use systemflare_core::math::{UP, smoothstep};
use systemflare_core::{BodyClass, Cosmetics, PlayerId, Vec3};
use systemflare_scene::{Layer, Scene};
use systemflare_settings::Accent;
use systemflare_sim::World;

use crate::character::body::{Appearance, Body, BodyLight};
use crate::math::{from_euler, isometry, lerp};
use crate::models::{Model, PEDESTAL_RADIUS, STAGE_RADIUS};
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::split_layout::ViewShape;
use crate::world_view::WorldView;

/// From a character's feet to above its raised hands, in AU.
const HEADROOM: f64 = 2.25;
/// The seconds that a pedestal takes to rise, and that its character then takes to stand.
const RISE_TIME: f64 = 0.55;
const STAND_TIME: f64 = 0.4;

/// The top three of a match, or its winning team.
#[derive(Debug, Clone)]
pub struct Podium {
    /// Best first.
    placings: Vec<Placing>,
    /// From the stage's space, in which the camera is toward +Z, to the world's.
    stage: Isometry3<f64>,
    has_confetti: bool,
    orbit: Orbit,
}

/// Where the interface should label one player on the podium.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PodiumLabel {
    pub player: PlayerId,
    /// From 1. Players who tie share a place, and so does a winning team.
    pub place: usize,
    /// The point over their head, in fractions of the screen from its top left.
    pub position: [f64; 2],
    /// The fraction of the screen's width that the label can take without touching the next.
    pub width: f64,
    /// From 0 to 1, as they rise.
    pub opacity: f64,
}

impl Podium {
    /// The seconds until everybody is up and celebrating.
    pub const ENTRANCE: f64 = placings::LAST_ENTRANCE + RISE_TIME + STAND_TIME;

    /// Takes the standings from `world`. The viewer and their team are white, as team-mates are in play.
    pub fn new(world: &World, viewer: Option<PlayerId>) -> Self {
        Self {
            placings: placings::of_match(world, viewer),
            stage: site::find(world.level().arena()),
            has_confetti: Outcome::of(world) != Some(Outcome::Failed),
            orbit: Orbit::CLOSE,
        }
    }

    /// One figure in white, already in its pose, to show what a player wears.
    pub fn showcase(world: &World, body_class: BodyClass, accent: Accent, cosmetics: Cosmetics) -> Self {
        let placing = Placing::alone(Appearance { body_class, accent, is_friend: true }, cosmetics);
        Self {
            placings: vec![placing],
            stage: site::find(world.level().arena()),
            has_confetti: false,
            orbit: Orbit::CLOSE,
        }
    }

    /// A featured trail is large, and is drawn even if it is the plain one.
    pub fn feature_trail(&mut self, is_featured: bool) {
        self.orbit = if is_featured { Orbit::FEATURED } else { Orbit::CLOSE };
    }

    /// The frame at `seconds` after the podium appeared, with no interface. `world` is any of the match's level.
    pub fn scene(&self, world: &World, world_view: &WorldView, seconds: f64, framing: PodiumFraming) -> Scene {
        let mut scene = Scene::default();
        scene.time = seconds as f32;
        scene.sky = world_view.sky(world);
        self.camera(seconds, framing).apply(&mut scene, &self.stage);

        let builder = &mut SceneBuilder::new(&mut scene, world, 1.0, None, world_view.palette, ViewShape::default());
        builder.add_instance(Model::Terrain.instance(Layer::Terrain, &Isometry3::identity()));
        builder.add_instance(Model::Scenery.instance(Layer::Shadowless, &Isometry3::identity()));
        let stage_scale = ((self.half_width() + 1.0) / STAGE_RADIUS).max(1.0);
        builder.add_instance(Model::Stage.scaled_instance(Layer::Moving, &self.stage, stage_scale));
        for (index, placing) in self.placings.iter().enumerate() {
            // Offset, so that a team does not move in step.
            self.draw_placing(builder, placing, seconds, index as f64 * 0.37);
        }
        if let Some(best) = self.placings.first().filter(|_| self.has_confetti) {
            let since_burst = seconds - Self::ENTRANCE + STAND_TIME;
            confetti::draw(builder, &self.stage, self.half_width(), best.appearance.accent, since_burst);
        }
        scene
    }

    /// A label for each player in the frame of [`Self::scene`], best first.
    pub fn labels(&self, seconds: f64, framing: PodiumFraming) -> Vec<PodiumLabel> {
        let camera = self.camera(seconds, framing);
        let label = |placing: &Placing| {
            let above = feet(placing, seconds) + UP * HEADROOM;
            let [left, right] = [-0.5, 0.5].map(|side| camera.project(above + Vec3::x() * side * placings::SPACING)[0]);
            let opacity = stood_up(placing, seconds);
            PodiumLabel {
                player: placing.player,
                place: placing.place,
                position: camera.project(above),
                width: right - left,
                opacity,
            }
        };
        self.placings.iter().map(label).collect()
    }

    /// From the middle to the edge of the outermost pedestal, in AU.
    fn half_width(&self) -> f64 {
        self.placings.iter().map(|placing| placing.top.x.abs()).fold(0.0, f64::max) + PEDESTAL_RADIUS
    }

    fn camera(&self, seconds: f64, framing: PodiumFraming) -> PodiumCamera {
        let height = self.placings.iter().map(|placing| placing.top.y).fold(0.0, f64::max) + HEADROOM;
        PodiumCamera::new([2.0 * self.half_width(), height], seconds, framing)
    }

    fn draw_placing(&self, builder: &mut SceneBuilder, placing: &Placing, seconds: f64, phase: f64) {
        let feet = self.stage.transform_point(&feet(placing, seconds).into()).coords;
        builder.add_instance(
            Model::Pedestal(placing.metal()).instance(Layer::Moving, &isometry(feet, self.stage.rotation)),
        );

        // A ring in their accent opens behind them as they stand.
        let (backward, opened) = (self.stage.rotation * -Vec3::z(), stood_up(placing, seconds));
        let style = StrokeStyle::solid(SignalColor::Accent(placing.appearance.accent), 2.0);
        builder.ring(feet + UP * 1.25 + backward * 0.8, backward, 0.95 * opened, 0.04 * opened, style);

        // Characters face -Z at rest. Those at the sides turn a little toward the middle.
        let yaw = std::f64::consts::PI - (placing.top.x * 0.12).clamp(-0.3, 0.3);
        let facing = self.stage.rotation * from_euler(0.0, yaw, 0.0);
        self.orbit.draw(builder, placing, (feet, facing), seconds + phase, opened);
        let pose = placing.celebration().pose(feet, facing, seconds + phase, stood_up(placing, seconds));
        let (glow, rim) = match placing.appearance.is_friend {
            true => (0.4, builder.color(SignalColor::Go, 0.5)),
            false => (0.35, builder.color(SignalColor::Enemy, 0.4) + builder.color(SignalColor::White, 0.3)),
        };
        Body::new(placing.appearance, pose, feet, 1.0)
            .draw(builder, BodyLight { glow, rim, accent_glow: 1.3, opacity: 1.0 });
    }
}

/// The top of a pedestal as it rises, in the stage's space.
fn feet(placing: &Placing, seconds: f64) -> Vec3 {
    let risen = smoothstep(seconds - placing.entrance, 0.0, RISE_TIME);
    Vec3::new(placing.top.x, lerp(0.12, placing.top.y, risen), placing.top.z)
}

fn stood_up(placing: &Placing, seconds: f64) -> f64 {
    smoothstep(seconds - placing.entrance, 0.7 * RISE_TIME, RISE_TIME + STAND_TIME)
}
