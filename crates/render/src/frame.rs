//! The values and samplers that every shader shares, as laid out in `shaders/frame.wgsl`.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix4, Vector3};
use systemflare_scene::{Scene, Size};
use wgpu::BindingResource::Sampler;

use crate::gpu::{Gpu, Layout};
use crate::meshes::Sphere;
use crate::shadows::Sunlight;

const NEAR_PLANE: f32 = 0.02;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Values {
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
    screen: [f32; 4],
    output: [f32; 4],
}

/// What the camera can see.
pub(crate) struct Sight {
    pub(crate) eye: Vector3<f32>,
    /// The inward normals of the four sides, which all pass through the eye.
    sides: [Vector3<f32>; 4],
}

impl Sight {
    pub(crate) fn includes(&self, sphere: &Sphere) -> bool {
        let offset = sphere.center - self.eye;
        self.sides.iter().all(|side| side.dot(&offset) >= -sphere.radius)
    }
}

pub(crate) struct FrameUniform {
    buffer: wgpu::Buffer,
    pub(crate) group: wgpu::BindGroup,
}

impl FrameUniform {
    pub(crate) const LAYOUT: &Layout = &[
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
            size: size_of::<Values>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let (linear, repeat) = (wgpu::FilterMode::Linear, wgpu::AddressMode::Repeat);
        let smooth = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let [repeating, shadow_test, smooth] = [
            wgpu::SamplerDescriptor {
                address_mode_u: repeat,
                address_mode_v: repeat,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..smooth.clone()
            },
            wgpu::SamplerDescriptor { compare: Some(wgpu::CompareFunction::GreaterEqual), ..smooth.clone() },
            smooth,
        ]
        .map(|descriptor| gpu.device.create_sampler(&descriptor));
        let resources = [buffer.as_entire_binding(), Sampler(&smooth), Sampler(&repeating), Sampler(&shadow_test)];
        Self { group: gpu.group(Self::LAYOUT, &resources), buffer }
    }

    /// `size` is the world's resolution.
    pub(crate) fn write(&self, gpu: &Gpu, scene: &Scene, size: Size, output: Size, sunlight: &Sunlight) -> Sight {
        let Scene { camera, sky, effects, .. } = scene;
        let half_height = ((camera.fov + effects.fov_bonus).clamp(1.0, 170.0).to_radians() / 2.0).tan();
        let half_width = half_height * output.width as f32 / output.height as f32;

        // Depth runs from 1 at the near plane to 0 at infinity, which spends a float's precision evenly.
        #[rustfmt::skip]
        let projection = Matrix4::new(
            1.0 / half_width, 0.0, 0.0, 0.0,
            0.0, 1.0 / half_height, 0.0, 0.0,
            0.0, 0.0, 0.0, NEAR_PLANE,
            0.0, 0.0, -1.0, 0.0,
        );
        let [right, up, forward] = [Vector3::x(), Vector3::y(), -Vector3::z()].map(|axis| camera.rotation * axis);
        let with_inverse = |size: Size| {
            let (width, height) = (size.width as f32, size.height as f32);
            [width, height, 1.0 / width, 1.0 / height]
        };

        let values = Values {
            clip_from_eye: (projection * camera.rotation.inverse().to_homogeneous()).into(),
            terrain_shadow_from_world: sunlight.terrain.clip_from_world.into(),
            moving_shadow_from_world: sunlight.moving.clip_from_world.into(),
            eye: camera.position.into(),
            time: scene.time,
            right: (right * half_width).into(),
            terrain_shadow_texel: sunlight.terrain.texel,
            up: (up * half_height).into(),
            moving_shadow_texel: sunlight.moving.texel,
            forward: forward.into(),
            focal_pixels: size.height as f32 / 2.0 / half_height,
            sun_direction: sky.sun_direction.into(),
            saturation: (1.0 - effects.monochrome) * (1.0 + effects.flash),
            sun: sky.sun.into(),
            streaks: effects.streaks,
            shade: sky.shade.into(),
            streak_phase: effects.streak_phase,
            streak_axis: effects.streak_axis.try_normalize(1e-6).unwrap_or(forward).into(),
            exposure: 1.0 + 0.08 * effects.flash,
            gradient: sky.gradient.map(|color| color.push(1.0).into()),
            screen: with_inverse(size),
            output: with_inverse(output),
        };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&values));

        let sides = [(right, half_width), (-right, half_width), (up, half_height), (-up, half_height)];
        Sight { eye: camera.position, sides: sides.map(|(across, half)| (across + forward * half).normalize()) }
    }
}
