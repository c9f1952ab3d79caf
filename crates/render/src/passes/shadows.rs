//! Shadow mapping for the sun. The terrain's map is static and cached, so it never shimmers. A finer map of the moving
//! instances follows the camera, and is drawn every frame.

use nalgebra::{Matrix4, Rotation3, Vector2, Vector3};
use systemflare_scene::Scene;

use crate::bounds::BoundingBox;
use crate::draw_lists::{ClusterGeometry, DrawList};
use crate::encoder::{Attachments, FrameEncoder};
use crate::gpu::{Gpu, square};
use crate::pipelines::PipelineBuilder;
use crate::preset::RenderPreset;
use crate::shadow_projection::{MOVING_HALF_WIDTH, ShadowFrame, ShadowProjection};
use crate::terrain::TerrainCache;

/// A software adapter keeps its textures in the game's own memory, and 16 bits halve the largest.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
/// Not a power of two, at which all the rows would compete for the same few lines of a processor's cache.
const TERRAIN_TEXELS: u32 = 4064;
const MOVING_TEXELS: u32 = 2048;
/// In AU. Over a wider terrain the map follows the cameras, in steps of half this.
const MAX_TERRAIN_HALF_WIDTH: f32 = 200.0;
/// How far the moving instances' map extends toward the sun, and away from it.
const MOVING_HALF_DEPTH: f32 = 200.0;

struct ShadowMap {
    view: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
}

pub(crate) struct ShadowPass {
    terrain: ShadowMap,
    moving: ShadowMap,
    /// The terrain's bounds in light space, cached by the terrain's revision and the sun's direction.
    terrain_bounds: Option<((u64, Vector3<f32>), BoundingBox)>,
    /// The projection with which the terrain's map was last drawn.
    drawn_projection: Option<ShadowProjection>,
}

impl ShadowPass {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let map = |vertex, texels| {
            let mut desc = ClusterGeometry::depth_pipeline(vertex);
            if let Some(depth) = &mut desc.depth {
                depth.format = FORMAT;
            }
            ShadowMap { view: map_texture(builder.gpu, texels), pipeline: builder.build(desc) }
        };
        Self {
            terrain: map("vs_terrain_shadow", TERRAIN_TEXELS),
            moving: map("vs_moving_shadow", 1),
            terrain_bounds: None,
            drawn_projection: None,
        }
    }

    /// The terrain's map, then the moving instances', which is one texel until a preset needs it.
    pub(crate) fn maps(&mut self, gpu: &Gpu, preset: RenderPreset) -> [&wgpu::TextureView; 2] {
        if preset.is_hdr() && self.moving.texels() == 1.0 {
            self.moving.view = map_texture(gpu, MOVING_TEXELS);
        }
        [&self.terrain.view, &self.moving.view]
    }

    /// Fits the terrain's map, which all views share, to this frame's sun and cameras. Returns its projection, and
    /// whether it must be drawn again.
    pub(crate) fn fit_terrain(&mut self, scene: &Scene, cache: &TerrainCache) -> (ShadowProjection, bool) {
        let (sun, light) = sun_and_light_space(scene);
        let mut bounds = match self.terrain_bounds {
            Some((key, bounds)) if key == (cache.revision, sun) => bounds,
            _ => {
                let bounds = BoundingBox::from_points(cache.triangles.iter().flatten().map(|corner| light * corner));
                (self.terrain_bounds, self.drawn_projection) = (Some(((cache.revision, sun), bounds)), None);
                bounds
            }
        };
        bounds.half.add_scalar_mut(2.0);
        let snapped = |view: &Scene| snap_to_grid(light * view.camera.position, MAX_TERRAIN_HALF_WIDTH / 2.0);
        let eyes = BoundingBox::from_points(scene.views().map(snapped));
        for axis in [0, 1] {
            let half_width = MAX_TERRAIN_HALF_WIDTH + eyes.half[axis];
            if bounds.half[axis] > half_width {
                (bounds.center[axis], bounds.half[axis]) = (eyes.center[axis], half_width);
            }
        }
        let projection = self.terrain.projection(&light, bounds);
        (projection, self.drawn_projection.replace(projection) != Some(projection))
    }

    /// The projection of the moving instances' map, which is drawn afresh for each view.
    pub(crate) fn fit_moving(&self, view: &Scene, preset: RenderPreset) -> ShadowProjection {
        if !preset.is_hdr() {
            return ShadowProjection::default();
        }
        let ((_, light), camera) = (sun_and_light_space(view), &view.camera);
        // Snapping to whole texels keeps edges from shimmering as the camera moves.
        let ahead = camera.position + camera.rotation * -Vector3::z() * (MOVING_HALF_WIDTH * 0.6);
        let center = snap_to_grid(light * ahead, 2.0 * MOVING_HALF_WIDTH / self.moving.texels());
        let around = BoundingBox { center, half: Vector2::repeat(MOVING_HALF_WIDTH).push(MOVING_HALF_DEPTH) };
        self.moving.projection(&light, around)
    }

    pub(crate) fn draw(&self, encoder: &mut FrameEncoder, geometry: ClusterGeometry, frame: &ShadowFrame) {
        let terrain = frame.redraw_terrain.then_some((&self.terrain, DrawList::TerrainCasters));
        let moving = frame.has_moving_map().then_some((&self.moving, DrawList::MovingCasters));
        for (map, casters) in terrain.into_iter().chain(moving) {
            let attachments = Attachments { depth: Some(&map.view), ..Default::default() };
            let pass = &mut encoder.begin_pass("shadow", attachments);
            geometry.bind(pass);
            geometry.draw(pass, &map.pipeline, casters);
        }
    }
}

/// The unit vector toward the sun, and the rotation that takes it to Z.
fn sun_and_light_space(scene: &Scene) -> (Vector3<f32>, Rotation3<f32>) {
    let sun = scene.sky.sun_direction.try_normalize(1e-6).unwrap_or(Vector3::y());
    (sun, Rotation3::look_at_rh(&-sun, &if sun.xz().norm() > 1e-3 { Vector3::y() } else { Vector3::z() }))
}

fn map_texture(gpu: &Gpu, texels: u32) -> wgpu::TextureView {
    gpu.render_target("shadow", gpu.clamp_size(square(texels)), FORMAT, 1)
}

fn snap_to_grid(point: Vector3<f32>, step: f32) -> Vector3<f32> {
    point.map(|part| (part / step).round() * step)
}

impl ShadowMap {
    /// How many texels it has each way.
    fn texels(&self) -> f32 {
        self.view.texture().width() as f32
    }

    /// An orthographic projection of `bounds`, which is in light space, where Z points at the sun.
    fn projection(&self, light: &Rotation3<f32>, BoundingBox { center, half }: BoundingBox) -> ShadowProjection {
        let clip_from_light = Matrix4::new_translation(&-center)
            .append_nonuniform_scaling(&Vector3::new(1.0 / half.x, 1.0 / half.y, 0.5 / half.z))
            .append_translation(&Vector3::new(0.0, 0.0, 0.5));
        let texel_size = 2.0 * half.xy().max() / self.texels();
        ShadowProjection { clip_from_world: clip_from_light * light.to_homogeneous(), texel_size }
    }
}
