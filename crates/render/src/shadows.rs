//! Sun shadows in two maps: the terrain's, which is drawn once and so can never crawl, and a finer one of the moving
//! things round the camera, which is drawn each frame.

use nalgebra::{Matrix4, Rotation3, Vector2, Vector3};
use systemflare_scene::Scene;

use crate::batches::{Geometry, List};
use crate::commands::{Attachments, Commands};
use crate::gpu::{DEPTH, square};
use crate::ground::Ground;
use crate::meshes::{Bounds, Sphere, moved};
use crate::pipelines::Workshop;

const TERRAIN_TEXELS: u32 = 4096;
const MOVING_TEXELS: u32 = 2048;
/// Half the width of the terrain's map at its widest, in AU. Over a wider terrain it follows the camera in strides.
const TERRAIN_REACH: f32 = 200.0;
/// Half the width of the moving things' map.
const MOVING_REACH: f32 = 36.0;
/// How far toward the sun, and away, that map looks for things.
const MOVING_DEPTH: f32 = 200.0;

/// The box that a map covers.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Coverage {
    pub(crate) clip_from_world: Matrix4<f32>,
    /// The width of one texel in AU; 0 for a map that is not in use.
    pub(crate) texel: f32,
}

/// This frame's shadows.
pub(crate) struct Sunlight {
    pub(crate) terrain: Coverage,
    pub(crate) terrain_is_due: bool,
    pub(crate) moving: Coverage,
}

struct Map {
    view: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    texels: u32,
    due: bool,
}

pub(crate) struct Shadows {
    terrain: Map,
    moving: Map,
    /// The ground's revision and the sun's direction, and the terrain's bounds as that sun sees them.
    measured: Option<((u64, Vector3<f32>), Bounds)>,
    /// What the terrain's map holds.
    drawn: Option<Coverage>,
}

impl Shadows {
    pub(crate) fn new(workshop: &Workshop) -> Self {
        // A software adapter keeps its textures in the game's own memory, and this halves the largest.
        let format = if workshop.preset.is_hdr() { DEPTH } else { wgpu::TextureFormat::Depth16Unorm };
        let map = |vertex, texels, due| {
            let size = workshop.gpu.drawable(square(if due { texels } else { 1 }));
            let mut recipe = Geometry::recipe(vertex);
            recipe.depth.iter_mut().for_each(|depth| depth.format = format);
            let (view, pipeline) = (workshop.gpu.canvas(vertex, size, format, 1), workshop.build(recipe));
            Map { view, pipeline, texels: size.width, due }
        };
        Self {
            terrain: map("cast_terrain", TERRAIN_TEXELS, true),
            moving: map("cast_moving", MOVING_TEXELS, workshop.preset.is_hdr()),
            measured: None,
            drawn: None,
        }
    }

    /// The terrain's, and the moving things'.
    pub(crate) fn maps(&self) -> [&wgpu::TextureView; 2] {
        [&self.terrain.view, &self.moving.view]
    }

    pub(crate) fn aim(&mut self, scene: &Scene, ground: &Ground) -> Sunlight {
        let (sun, camera) = (scene.sky.sun_direction.try_normalize(1e-6).unwrap_or(Vector3::y()), &scene.camera);
        let light = Rotation3::look_at_rh(&-sun, &if sun.xz().norm() > 1e-3 { Vector3::y() } else { Vector3::z() });

        let mut bounds = match self.measured {
            Some((key, bounds)) if key == (ground.revision, sun) => bounds,
            _ => {
                let bounds = Bounds::around(ground.triangles.iter().flatten().map(|corner| light * corner));
                (self.measured, self.drawn) = (Some(((ground.revision, sun), bounds)), None);
                bounds
            }
        };
        bounds.half.add_scalar_mut(2.0);
        let stride = snapped(light * camera.position, TERRAIN_REACH / 2.0);
        for axis in [0, 1] {
            if bounds.half[axis] > TERRAIN_REACH {
                (bounds.center[axis], bounds.half[axis]) = (stride[axis], TERRAIN_REACH);
            }
        }
        let terrain = self.terrain.coverage(&light, bounds);
        self.terrain.due = self.drawn.replace(terrain) != Some(terrain);

        // This map moves in whole texels, so that edges hold still as the camera moves.
        let ahead = camera.position + camera.rotation * -Vector3::z() * (MOVING_REACH * 0.6);
        let center = snapped(light * ahead, 2.0 * MOVING_REACH / self.moving.texels as f32);
        let around = Bounds { center, half: Vector2::repeat(MOVING_REACH).push(MOVING_DEPTH) };
        let moving = if self.moving.due { self.moving.coverage(&light, around) } else { Coverage::default() };
        Sunlight { terrain, terrain_is_due: self.terrain.due, moving }
    }

    pub(crate) fn draw(&self, commands: &mut Commands, geometry: Geometry) {
        for (map, casters) in [(&self.terrain, List::TerrainCasters), (&self.moving, List::MovingCasters)] {
            if map.due {
                let onto = Attachments { depth: Some(&map.view), ..Default::default() };
                geometry.draw(&mut commands.pass("shadow", onto), &map.pipeline, casters);
            }
        }
    }
}

fn snapped(point: Vector3<f32>, step: f32) -> Vector3<f32> {
    point.map(|part| (part / step).round() * step)
}

impl Map {
    /// `bounds` is in the light's space, where Z points at the sun.
    fn coverage(&self, light: &Rotation3<f32>, Bounds { center, half }: Bounds) -> Coverage {
        let clip_from_light = Matrix4::new_translation(&-center)
            .append_nonuniform_scaling(&Vector3::new(1.0 / half.x, 1.0 / half.y, 0.5 / half.z))
            .append_translation(&Vector3::new(0.0, 0.0, 0.5));
        let texel = 2.0 * half.xy().max() / self.texels as f32;
        Coverage { clip_from_world: clip_from_light * light.to_homogeneous(), texel }
    }
}

impl Coverage {
    /// Whether the moving things' map, which this must be, sees any of `sphere`.
    pub(crate) fn reaches(&self, sphere: &Sphere) -> bool {
        self.texel > 0.0 && moved(&self.clip_from_world, sphere.center).xy().amax() < 1.0 + sphere.radius / MOVING_REACH
    }
}
