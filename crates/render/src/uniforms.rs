//! Bind group 0: one view's uniforms, and the samplers that every shader shares. See `shaders/frame.wgsl`.

use bytemuck::{Pod, Zeroable};
use systemflare_scene::{Marking, Scene, Size, Tiling};
use wgpu::BindingResource::Sampler;

use crate::frame_data::Records;
use crate::gpu::{Gpu, GroupLayout};
use crate::projection::Perspective;
use crate::shadow_projection::ShadowFrame;

/// Must match `FrameUniforms` in `shaders/frame.wgsl`, which describes the fields.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct UniformData {
    clip_from_eye: [[f32; 4]; 4],
    terrain_shadow_from_world: [[f32; 4]; 4],
    moving_shadow_from_world: [[f32; 4]; 4],
    eye: [f32; 3],
    time: f32,
    right: [f32; 3],
    terrain_shadow_texel: f32,
    up: [f32; 3],
    moving_shadow_texel: f32,
    forward: [f32; 3],
    focal_pixels: f32,
    sun_direction: [f32; 3],
    saturation: f32,
    sun: [f32; 3],
    streaks: f32,
    shade: [f32; 3],
    streak_phase: f32,
    streak_axis: [f32; 3],
    exposure: f32,
    gradient: [[f32; 4]; 4],
    world_size: [f32; 4],
    output_size: [f32; 4],
    first_texels: [u32; 3],
    fill: f32,
    tilings: [Tiling; Marking::ALL.len()],
}

/// The sizes of a frame's images, and the places of its records.
pub(crate) struct FrameLayout {
    pub(crate) world_size: Size,
    pub(crate) output_size: Size,
    /// The clusters, the blob shadows and the strokes.
    pub(crate) records: [Records; 3],
}

pub(crate) struct FrameUniforms {
    buffer: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
}

impl FrameUniforms {
    pub(crate) const LAYOUT: &GroupLayout = &[
        wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
    ];

    pub(crate) fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: size_of::<UniformData>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let (linear, repeat) = (wgpu::FilterMode::Linear, wgpu::AddressMode::Repeat);
        let clamped = wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            lod_max_clamp: 0.0,
            ..Default::default()
        };
        let repeating = wgpu::SamplerDescriptor {
            address_mode_u: repeat,
            address_mode_v: repeat,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            lod_max_clamp: 32.0,
            ..clamped.clone()
        };
        let comparing =
            wgpu::SamplerDescriptor { compare: Some(wgpu::CompareFunction::GreaterEqual), ..clamped.clone() };
        let samplers = [clamped, repeating, comparing].map(|descriptor| gpu.device.create_sampler(&descriptor));
        let resources: Vec<_> =
            std::iter::once(buffer.as_entire_binding()).chain(samplers.iter().map(Sampler)).collect();
        Self { group: gpu.bind_group(Self::LAYOUT, &resources), buffer }
    }

    /// Uploads all that the interface's shaders read.
    pub(crate) fn write_for_interface(&self, gpu: &Gpu, output_size: Size) {
        let values = UniformData { output_size: with_inverse(output_size), ..UniformData::zeroed() };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&values));
    }

    /// Uploads a view's values.
    pub(crate) fn write(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        perspective: &Perspective,
        shadow_frame: &ShadowFrame,
        FrameLayout { world_size, output_size, records }: FrameLayout,
    ) {
        let Scene { camera, sky, effects, .. } = scene;
        let Perspective { half_width, half_height, axes: [right, up, forward], .. } = *perspective;

        let values = UniformData {
            clip_from_eye: (perspective.matrix() * camera.rotation.inverse().to_homogeneous()).into(),
            terrain_shadow_from_world: shadow_frame.terrain.clip_from_world.into(),
            moving_shadow_from_world: shadow_frame.moving.clip_from_world.into(),
            eye: camera.position.into(),
            time: scene.time,
            right: (right * half_width).into(),
            terrain_shadow_texel: shadow_frame.terrain.texel_size,
            up: (up * half_height).into(),
            moving_shadow_texel: shadow_frame.moving.texel_size,
            forward: forward.into(),
            focal_pixels: world_size.height as f32 / 2.0 / half_height,
            sun_direction: sky.sun_direction.into(),
            saturation: (1.0 - effects.monochrome) * (1.0 + effects.flash),
            sun: sky.sun.into(),
            streaks: effects.streaks,
            shade: sky.shade.into(),
            streak_phase: effects.streak_phase,
            streak_axis: effects.streak_axis.try_normalize(1e-6).unwrap_or(forward).into(),
            exposure: 1.0 + 0.08 * effects.flash,
            gradient: sky.gradient.map(|color| color.push(1.0).into()),
            world_size: with_inverse(world_size),
            output_size: with_inverse(output_size),
            first_texels: records.map(|records| records.first_texel),
            fill: sky.fill,
            tilings: std::array::from_fn(|index| Marking::ALL[index].tiling()),
        };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&values));
    }
}

fn with_inverse(size: Size) -> [f32; 4] {
    let (width, height) = (size.width as f32, size.height as f32);
    [width, height, 1.0 / width, 1.0 / height]
}
