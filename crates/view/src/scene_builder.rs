//! Immediate-mode drawing into a [`Scene`], with the camera queries that size things on screen.

use nalgebra::Isometry3;
use systemflare_arena::TriggerBox;
use systemflare_core::{DT, PlayerId, Team, Tuning, Vec3};
use systemflare_scene::{Color, Instance, Scene, Stroke};
use systemflare_sim::{Player, World};

use crate::math::{isometry, to_f32};
use crate::models::{mesh_in_colors, mesh_in_level};
use crate::palette::{SignalColor, SignalPalette};
use crate::split_layout::ViewShape;

/// Throughout this crate, a "pixel" is one of a screen this high, whatever the real resolution.
const REFERENCE_HEIGHT: f64 = 720.0;
/// A stroke whose brightness and opacity are both below this is culled.
const MIN_VISIBLE: f64 = 0.01;

/// A stroke's colour and blending.
#[derive(Debug, Clone, Copy)]
pub(crate) struct StrokeStyle {
    color: SignalColor,
    brightness: f64,
    opacity: f64,
    softness: f64,
}

impl StrokeStyle {
    /// Drawn wider under a bright stroke, so that it shows on a bright background.
    pub(crate) const OUTLINE: Self = Self::solid(SignalColor::Dark, 1.0);

    /// Opaque, so overlapping strokes in a chain show no seams.
    pub(crate) const fn solid(color: SignalColor, brightness: f64) -> Self {
        Self { color, brightness, opacity: 1.0, softness: 0.0 }
    }

    /// Additive, and brightest in the middle.
    pub(crate) const fn glow(color: SignalColor, brightness: f64) -> Self {
        Self { color, brightness, opacity: 0.0, softness: 1.0 }
    }

    /// Opaque in the middle, and fading toward the edge.
    pub(crate) const fn haze(color: SignalColor, brightness: f64, softness: f64) -> Self {
        Self { color, brightness, opacity: 1.0, softness }
    }

    pub(crate) const fn faded(self, factor: f64) -> Self {
        Self { brightness: self.brightness * factor, opacity: self.opacity * factor, ..self }
    }
}

/// One viewer's frame while it is being drawn.
pub(crate) struct SceneBuilder<'a> {
    scene: &'a mut Scene,
    palette: SignalPalette,
    shape: ViewShape,
    pub(crate) world: &'a World,
    /// The interpolation factor from the previous tick to the current one.
    pub(crate) alpha: f64,
    /// The player whose eyes the camera looks through, if any.
    pub(crate) viewer: Option<PlayerId>,
    pub(crate) camera: Isometry3<f64>,
    pub(crate) forward: Vec3,
    /// The tangent of half the vertical field of view.
    pub(crate) tan_half_fov: f64,
}

impl<'a> SceneBuilder<'a> {
    /// The scene's camera and effects must already be set.
    pub(crate) fn new(
        scene: &'a mut Scene,
        world: &'a World,
        alpha: f64,
        viewer: Option<PlayerId>,
        palette: SignalPalette,
        shape: ViewShape,
    ) -> Self {
        scene.instances.reserve(world.props().len() + 12 * world.players().len() + 128);
        scene.strokes.reserve(1024);
        let camera = isometry(scene.camera.position.cast(), scene.camera.rotation.cast());
        let tan_half_fov = (f64::from(scene.camera.fov + scene.effects.fov_bonus).to_radians() / 2.0).tan();
        let forward = camera.rotation * -Vec3::z();
        Self { scene, palette, shape, world, alpha, viewer, camera, forward, tan_half_fov }
    }

    pub(crate) fn tuning(&self) -> &'a Tuning {
        self.world.level().tuning()
    }

    /// The frame's time in the match, in seconds.
    pub(crate) fn time(&self) -> f64 {
        self.world.next_tick().seconds() - self.seconds_behind_tick()
    }

    /// How far the frame is behind the current tick, in seconds.
    pub(crate) fn seconds_behind_tick(&self) -> f64 {
        (1.0 - self.alpha) * DT
    }

    /// The vector from the camera to `point`.
    pub(crate) fn offset_to(&self, point: Vec3) -> Vec3 {
        point - self.camera.translation.vector
    }

    pub(crate) fn distance(&self, point: Vec3) -> f64 {
        self.offset_to(point).norm()
    }

    /// The `count` items whose boxes are nearest to the camera, nearest first, each with its distance.
    pub(crate) fn nearest<'b, T>(
        &self,
        items: &'b [T],
        volume: impl Fn(&T) -> &TriggerBox,
        count: usize,
    ) -> Vec<(&'b T, f64)> {
        let distance = |TriggerBox { frame, size }: &TriggerBox| {
            (frame.to_local(self.offset_to(frame.center)).abs() - size / 2.0).sup(&Vec3::zeros()).norm()
        };
        let mut nearest: Vec<_> = items.iter().map(|item| (item, distance(volume(item)))).collect();
        nearest.sort_by(|a, b| a.1.total_cmp(&b.1));
        nearest.truncate(count);
        nearest
    }

    /// The distance along the view direction. It is negative behind the camera.
    pub(crate) fn depth(&self, point: Vec3) -> f64 {
        self.offset_to(point).dot(&self.forward)
    }

    /// The length in AU that covers one pixel at `point`.
    pub(crate) fn pixel_size_at(&self, point: Vec3) -> f64 {
        self.depth(point).abs() * self.tan_half_fov * 2.0 / REFERENCE_HEIGHT * self.shape.line_scale
    }

    /// The camera's right and up vectors.
    pub(crate) fn screen_axes(&self) -> [Vec3; 2] {
        [Vec3::x(), Vec3::y()].map(|axis| self.camera.rotation * axis)
    }

    /// Whether `player` is on the viewer's side. A camera with no player sides with Dawn.
    pub(crate) fn is_friend(&self, player: &Player) -> bool {
        self.viewer.map_or(player.team() == Some(Team::Dawn), |id| !self.world.player(id).is_enemy_of(player))
    }

    pub(crate) fn team_color(&self, player: &Player) -> SignalColor {
        if self.is_friend(player) { SignalColor::Go } else { SignalColor::Enemy }
    }

    pub(crate) fn color(&self, color: SignalColor, brightness: f64) -> Color {
        self.palette.color(color) * brightness as f32
    }

    /// Adds `instance` in the viewer's colours, unless it is fully transparent.
    pub(crate) fn add_instance(&mut self, mut instance: Instance) {
        if instance.opacity > 0.0 {
            instance.mesh = mesh_in_colors(mesh_in_level(instance.mesh, self.world.level_index()), self.palette.vision);
            self.scene.instances.push(instance);
        }
    }

    /// Adds a stroke with a radius at each end, unless it is invisible or behind the camera.
    pub(crate) fn line(&mut self, ends: [Vec3; 2], radii: [f64; 2], style: StrokeStyle) {
        let is_visible = style.brightness.max(style.opacity) > MIN_VISIBLE && radii[0].max(radii[1]) > 0.0;
        if is_visible && ends.iter().any(|&end| self.depth(end) > 0.0) {
            let mut stroke = Stroke::new(ends.map(to_f32), 0.0, self.color(style.color, style.brightness));
            stroke.radii = radii.map(|radius| radius as f32);
            stroke.opacity = style.opacity as f32;
            stroke.softness = style.softness as f32;
            self.scene.strokes.push(stroke);
        }
    }

    /// A filled circle that faces the camera.
    pub(crate) fn disc(&mut self, center: Vec3, radius: f64, style: StrokeStyle) {
        self.line([center; 2], [radius; 2], style);
    }
}
