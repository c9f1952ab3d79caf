//! A scene in the making, with what every part of the view needs in order to add to it.

use nalgebra::Isometry3;
use systemflare_core::{DT, PlayerId, Team, Vec3};
use systemflare_scene::{Color, Instance, Scene, Stroke};
use systemflare_sim::{Player, World};

use super::palette::{SignalColor, SignalPalette};
use super::{isometry, to_f32};

/// Sizes on screen are counted in dots: the pixels of a picture this high.
const REFERENCE_HEIGHT: f64 = 720.0;
/// A stroke with less light and less cover than this is not worth drawing.
const MIN_VISIBLE: f64 = 0.01;

/// How a stroke is laid down.
#[derive(Debug, Clone, Copy)]
pub(super) struct StrokeStyle {
    color: SignalColor,
    brightness: f64,
    opacity: f64,
    softness: f64,
}

impl StrokeStyle {
    /// Hides what is behind it, so a chain of its strokes shows no beads where they overlap.
    pub(super) const fn solid(ink: SignalColor, brightness: f64) -> Self {
        Self { color: ink, brightness, opacity: 1.0, softness: 0.0 }
    }

    /// Adds light, most in the middle.
    pub(super) const fn glow(ink: SignalColor, brightness: f64) -> Self {
        Self { color: ink, brightness, opacity: 0.0, softness: 1.0 }
    }

    /// Covers what is behind it in the middle, and less toward the edge.
    pub(super) const fn haze(ink: SignalColor, brightness: f64, softness: f64) -> Self {
        Self { color: ink, brightness, opacity: 1.0, softness }
    }

    pub(super) const fn faded(self, left: f64) -> Self {
        Self { brightness: self.brightness * left, opacity: self.opacity * left, ..self }
    }
}

pub(super) struct SceneBuilder<'a> {
    scene: Scene,
    palette: &'a SignalPalette,
    pub(super) world: &'a World,
    /// How far from the tick before last to the last.
    pub(super) alpha: f64,
    /// The player whose eyes these are.
    pub(super) viewer: Option<PlayerId>,
    pub(super) camera: Isometry3<f64>,
    pub(super) forward: Vec3,
    /// Half the picture's height, one AU ahead.
    pub(super) half_height: f64,
}

impl<'a> SceneBuilder<'a> {
    /// Goes on with a scene whose camera is set.
    pub(super) fn new(
        mut scene: Scene,
        world: &'a World,
        blend: f64,
        viewer: Option<PlayerId>,
        palette: &'a SignalPalette,
    ) -> Self {
        scene.instances.reserve(world.props().len() + 12 * world.players().len() + 128);
        scene.strokes.reserve(1024);
        let eye = isometry(scene.camera.position.cast(), scene.camera.rotation.cast());
        let half_height = (f64::from(scene.camera.fov + scene.effects.fov_bonus).to_radians() / 2.0).tan();
        Self {
            scene,
            palette,
            world,
            alpha: blend,
            viewer,
            camera: eye,
            forward: eye.rotation * -Vec3::z(),
            half_height,
        }
    }

    pub(super) fn finish(self) -> Scene {
        self.scene
    }

    /// Seconds of play.
    pub(super) fn time(&self) -> f64 {
        self.world.next_tick().seconds() - self.lag()
    }

    /// How long before the last tick this frame is, in seconds.
    pub(super) fn lag(&self) -> f64 {
        (1.0 - self.alpha) * DT
    }

    pub(super) fn offset_to(&self, point: Vec3) -> Vec3 {
        point - self.camera.translation.vector
    }

    pub(super) fn distance(&self, point: Vec3) -> f64 {
        self.offset_to(point).norm()
    }

    /// How far ahead of the eye a point is. It is negative behind.
    pub(super) fn depth(&self, point: Vec3) -> f64 {
        self.offset_to(point).dot(&self.forward)
    }

    /// The length at `point` that covers one dot of the screen.
    pub(super) fn pixel_size_at(&self, point: Vec3) -> f64 {
        self.depth(point).abs() * self.half_height * 2.0 / REFERENCE_HEIGHT
    }

    /// The unit vectors toward the right and the top of the picture.
    pub(super) fn screen_axes(&self) -> [Vec3; 2] {
        [Vec3::x(), Vec3::y()].map(|axis| self.camera.rotation * axis)
    }

    /// Whether `player` is on the viewer's side. A spectator sides with Dawn.
    pub(super) fn is_friend(&self, player: &Player) -> bool {
        self.viewer.map_or(player.team() == Some(Team::Dawn), |id| !self.world.player(id).is_enemy_of(player))
    }

    pub(super) fn team_color(&self, player: &Player) -> SignalColor {
        if self.is_friend(player) { SignalColor::Go } else { SignalColor::Enemy }
    }

    pub(super) fn color(&self, ink: SignalColor, brightness: f64) -> Color {
        self.palette.color(ink) * brightness as f32
    }

    pub(super) fn add_instance(&mut self, instance: Instance) {
        if instance.opacity > 0.0 {
            self.scene.instances.push(instance);
        }
    }

    /// A line with a radius at each end, unless it could not be seen.
    pub(super) fn line(&mut self, ends: [Vec3; 2], radii: [f64; 2], pen: StrokeStyle) {
        let has_ink = pen.brightness.max(pen.opacity) > MIN_VISIBLE && radii[0].max(radii[1]) > 0.0;
        if has_ink && ends.iter().any(|&end| self.depth(end) > 0.0) {
            let mut stroke = Stroke::new(ends.map(to_f32), 0.0, self.color(pen.color, pen.brightness));
            stroke.radii = radii.map(|radius| radius as f32);
            (stroke.opacity, stroke.softness) = (pen.opacity as f32, pen.softness as f32);
            self.scene.strokes.push(stroke);
        }
    }

    pub(super) fn disc(&mut self, center: Vec3, radius: f64, pen: StrokeStyle) {
        self.line([center; 2], [radius; 2], pen);
    }
}
