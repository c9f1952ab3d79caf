//! Sun shadows in two maps: one of the whole terrain, drawn once, and a finer one round the camera, drawn each frame.

use nalgebra::{Matrix4, Point3, Rotation3, Vector2, Vector3};
use systemflare_scene::{Instance, Layer, Scene, Size};

use crate::frame::{self, FrameUniform};
use crate::geometry::{self, Geometry};
use crate::gpu::{DEPTH, Gpu, Recipe, depth_test};

const FAR_TEXELS: u32 = 4096;
const NEAR_TEXELS: u32 = 2048;
/// Half the width of the near map, in AU.
const NEAR_REACH: f32 = 40.0;
/// How far toward the sun, and away, the near map looks for things that cast shadows.
const NEAR_DEPTH: f32 = 500.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Cascade {
    pub(crate) clip_from_world: Matrix4<f32>,
    /// The width of one texel in AU; 0 for a map that is not in use.
    pub(crate) texel: f32,
}

pub(crate) struct Cascades {
    pub(crate) far: Cascade,
    pub(crate) near: Cascade,
}

pub(crate) struct Map {
    pub(crate) view: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    texels: u32,
    due: bool,
}

pub(crate) struct Shadows {
    pub(crate) far: Map,
    pub(crate) near: Map,
    /// What the far map shows: the sun's direction, the terrain, and how it was fitted to them.
    kept: Option<(Vector3<f32>, Vec<Instance>, Cascade)>,
}

impl Shadows {
    pub(crate) fn new(gpu: &Gpu, frame: &FrameUniform) -> Self {
        let shader = gpu.shader("shadow", &[frame::SHADER, geometry::SHADER, include_str!("shaders/shadow.wgsl")]);
        let map = |vertex, texels: u32, due| {
            let texels = texels.min(gpu.device.limits().max_texture_dimension_2d);
            let mut depth = depth_test(wgpu::CompareFunction::Less, true);
            depth.bias.slope_scale = 2.0;
            let pipeline = gpu.pipeline(Recipe {
                label: vertex,
                shader: &shader,
                vertex,
                buffers: geometry::BUFFERS,
                fragment: None,
                groups: &[Some(&frame.layout)],
                cull: Some(wgpu::Face::Back),
                depth: Some(depth),
                samples: 1,
            });
            Map { view: gpu.canvas(vertex, Size { width: texels, height: texels }, DEPTH, 1), pipeline, texels, due }
        };
        let near = gpu.budget.rich;
        Self {
            far: map("cast_far", FAR_TEXELS, true),
            near: map("cast_near", if near { NEAR_TEXELS } else { 1 }, near),
            kept: None,
        }
    }

    /// Has the far map drawn again.
    pub(crate) fn forget(&mut self) {
        self.kept = None;
    }

    pub(crate) fn fit(&mut self, scene: &Scene, geometry: &Geometry) -> Cascades {
        let sun = scene.sky.sun_direction;
        let up = if sun.xz().norm() > 1e-3 { Vector3::y() } else { Vector3::z() };
        let light = Rotation3::look_at_lh(&-sun.try_normalize(1e-6).unwrap_or(Vector3::y()), &up);

        let terrain = || scene.instances.iter().filter(|instance| instance.layer == Layer::Terrain);
        let far = match &self.kept {
            Some((kept_sun, kept, cascade)) if *kept_sun == sun && kept.iter().eq(terrain()) => *cascade,
            _ => {
                let corners =
                    terrain().flat_map(|instance| geometry.corners(instance)).map(|corner| (light * corner).coords);
                let (min, max) = corners
                    .map(|at| (at, at))
                    .reduce(|(min, max), (at, _)| (min.inf(&at), max.sup(&at)))
                    .unwrap_or_default();
                let cascade =
                    Cascade::around(&light, (min + max) / 2.0, ((max - min) / 2.0).add_scalar(2.0), self.far.texels);
                self.kept = Some((sun, terrain().copied().collect(), cascade));
                self.far.due = true;
                cascade
            }
        };
        if !self.near.due {
            return Cascades { far, near: Cascade::default() };
        }

        // The map moves in whole texels, so that edges hold still as the camera moves.
        let texel = 2.0 * NEAR_REACH / self.near.texels as f32;
        let ahead = scene.camera.position + scene.camera.rotation * -Vector3::z() * (NEAR_REACH / 2.0);
        let center = (light * Point3::from(ahead)).coords.map(|part| (part / texel).round() * texel);
        let near = Cascade::around(&light, center, Vector2::repeat(NEAR_REACH).push(NEAR_DEPTH), self.near.texels);
        Cascades { far, near }
    }

    pub(crate) fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &FrameUniform, geometry: &Geometry) {
        if std::mem::take(&mut self.far.due) {
            self.far.draw(encoder, frame, geometry, |layer| layer == Layer::Terrain);
        }
        if self.near.due {
            self.near.draw(encoder, frame, geometry, |layer| layer != Layer::Shadowless);
        }
    }
}

impl Cascade {
    fn around(light: &Rotation3<f32>, center: Vector3<f32>, half: Vector3<f32>, texels: u32) -> Self {
        // The light's space is left-handed in use, so X is flipped to keep triangles wound as the camera sees them.
        let scale = Vector3::new(-1.0 / half.x, 1.0 / half.y, 0.5 / half.z);
        let clip_from_light = Matrix4::new_translation(&-center)
            .append_nonuniform_scaling(&scale)
            .append_translation(&Vector3::new(0.0, 0.0, 0.5));
        Self { clip_from_world: clip_from_light * light.to_homogeneous(), texel: 2.0 * half.xy().max() / texels as f32 }
    }
}

impl Map {
    fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameUniform,
        geometry: &Geometry,
        casts: fn(Layer) -> bool,
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadow"),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &frame.group, &[]);
        geometry.draw(&mut pass, |layer, fading| casts(layer) && !fading);
    }
}
