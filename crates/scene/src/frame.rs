//! The scene description: everything that one frame shows, as plain data.

use nalgebra::{Matrix4, UnitQuaternion, Vector3};

use crate::{Area, Color, Interface, MeshId, Size};

/// All that a renderer needs to draw a frame, besides the meshes and textures that were uploaded.
///
/// In split-screen it is the first view, and holds the others. Only a renderer that says
/// [`draws_views`](crate::Renderer::draws_views) is given such a scene.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Scene {
    /// The point of view.
    pub camera: Camera,
    /// The backdrop and the light.
    pub sky: Sky,
    /// Seconds of play, for animation such as the clouds' drift.
    pub time: f32,
    /// The meshes to draw, in any order.
    pub instances: Vec<Instance>,
    /// Ropes, sparks and dust, blended in order after the instances, with a depth test.
    pub strokes: Vec<Stroke>,
    /// Post-processing.
    pub effects: Effects,
    /// The 2D overlay, drawn last, over the whole picture.
    pub interface: Interface,
    /// In split-screen, the part of the picture that this view's world fills.
    pub area: Option<Area>,
    /// In split-screen, the other views. They have this one's sky and [terrain](Layer::Terrain), and no interface or
    /// further views of their own. No two areas overlap, and what none covers is black.
    pub other_views: Vec<Scene>,
}

impl Scene {
    /// This view, and then the others.
    pub fn views(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.other_views)
    }

    /// Each view that shows in a picture of `size`, with the pixels that it fills.
    pub fn views_in(&self, size: Size) -> impl Iterator<Item = (&Self, Area)> + Clone {
        self.views().filter_map(move |view| Some((view, view.area.unwrap_or(Area::whole(size)).within(size)?)))
    }

    /// Whether it is anything but one view that fills the picture.
    pub fn is_split(&self) -> bool {
        self.area.is_some() || !self.other_views.is_empty()
    }
}

/// A perspective camera, with its near plane at 0.02 and no far plane.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The eye, in world space.
    pub position: Vector3<f32>,
    /// Takes -Z to the middle of the picture.
    pub rotation: UnitQuaternion<f32>,
    /// The vertical field of view in degrees, before [`Effects::fov_bonus`].
    pub fov: f32,
}

/// A sky above a sea of cloud.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// From the horizon up to the zenith.
    pub gradient: [Color; 4],
    /// The unit vector toward the sun.
    pub sun_direction: Vector3<f32>,
    /// The colour of the sunlight.
    pub sun: Color,
    /// The colour of the ambient light.
    pub shade: Color,
    /// The share of the sunlight that reaches into shadow, from 0 to 1. It lights a level that has a roof.
    pub fill: f32,
}

/// Whether an instance casts shadows, and whether they can be cached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Casts shadows and seldom changes, so its shadow map may be cached.
    Terrain,
    /// Casts shadows and moves.
    Moving,
    /// Casts none: a far skyline, or the view model.
    Shadowless,
}

/// A mesh with a transform.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// What to draw.
    pub mesh: MeshId,
    /// How it casts shadows.
    pub layer: Layer,
    /// From the mesh's space to the world's. It may stretch, and must not mirror.
    pub transform: Matrix4<f32>,
    /// Multiplies the mesh's glow (its emission).
    pub glow: f32,
    /// Rim light, added where the surface turns away from the camera, to lift a character off its background.
    pub rim: Color,
    /// From 0, where it is gone, to 1, where it is solid. It needs no sorting, so a renderer may dither.
    pub opacity: f32,
}

impl Instance {
    /// An instance that looks as its mesh says.
    pub fn new(mesh: MeshId, layer: Layer, transform: Matrix4<f32>) -> Self {
        Self { mesh, layer, transform, glow: 1.0, rim: Color::zeros(), opacity: 1.0 }
    }
}

/// An unlit line with round ends that always faces the camera. With both ends together, it is a dot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// In world space.
    pub ends: [Vector3<f32>; 2],
    /// The radius at each end.
    pub radii: [f32; 2],
    /// The light that it adds: a premultiplied colour.
    pub color: Color,
    /// How much of what is behind it that it hides, from 0 to 1.
    pub opacity: f32,
    /// How much of the radius fades out, from 0 to 1.
    pub softness: f32,
}

impl Stroke {
    /// A solid line of even width.
    pub fn new(ends: [Vector3<f32>; 2], radius: f32, color: Color) -> Self {
        Self { ends, radii: [radius; 2], color, opacity: 1.0, softness: 0.0 }
    }
}

/// Post-processing effects. They apply to the world, and not to the interface.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// Degrees added to the camera's field of view.
    pub fov_bonus: f32,
    /// Wind streaks, from 0 to 1.
    pub streaks: f32,
    /// The direction of travel, which the streaks stream away from.
    pub streak_axis: Vector3<f32>,
    /// How far the streaks have flowed. The pattern repeats every 1.
    pub streak_phase: f32,
    /// How much colour is drained, from 0 to 1.
    pub monochrome: f32,
    /// A surge of colour and light, from 0 to 1.
    pub flash: f32,
}
