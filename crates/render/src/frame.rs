//! The values that every shader shares, as laid out in `shaders/frame.wgsl`.

use bytemuck::{Pod, Zeroable};
use nalgebra::{Matrix4, Vector3};
use systemflare_scene::{Scene, Size};

use crate::gpu::Gpu;
use crate::shadows::Cascades;

pub(crate) const SHADER: &str = concat!(include_str!("shaders/frame.wgsl"), include_str!("shaders/screen.wgsl"));

const NEAR_PLANE: f32 = 0.02;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Values {
    clip_from_world: [[f32; 4]; 4],
    far_shadow_from_world: [[f32; 4]; 4],
    near_shadow_from_world: [[f32; 4]; 4],
    eye: [f32; 3],
    time: f32,
    right: [f32; 3],
    far_shadow_texel: f32,
    up: [f32; 3],
    near_shadow_texel: f32,
    forward: [f32; 3],
    focal_pixels: f32,
    sun_direction: [f32; 3],
    monochrome: f32,
    sun: [f32; 3],
    streaks: f32,
    shade: [f32; 3],
    streak_phase: f32,
    streak_axis: [f32; 3],
    flash: f32,
    gradient: [[f32; 4]; 4],
    screen: [f32; 4],
}

pub(crate) struct FrameUniform {
    buffer: wgpu::Buffer,
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) group: wgpu::BindGroup,
}

impl FrameUniform {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: size_of::<Values>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let ty = wgpu::BufferBindingType::Uniform;
        let layout = gpu.layout(&[wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }]);
        Self { group: gpu.group(&layout, &[buffer.as_entire_binding()]), buffer, layout }
    }

    pub(crate) fn write(&self, gpu: &Gpu, scene: &Scene, size: Size, cascades: &Cascades) {
        let Scene { camera, sky, effects, .. } = scene;
        let (width, height) = (size.width as f32, size.height as f32);
        let half_height = ((camera.fov + effects.fov_bonus).clamp(1.0, 170.0).to_radians() / 2.0).tan();
        let half_width = half_height * width / height;

        // Depth runs from 1 at the near plane to 0 at infinity, which spends a float's precision evenly.
        #[rustfmt::skip]
        let projection = Matrix4::new(
            1.0 / half_width, 0.0, 0.0, 0.0,
            0.0, 1.0 / half_height, 0.0, 0.0,
            0.0, 0.0, 0.0, NEAR_PLANE,
            0.0, 0.0, -1.0, 0.0,
        );
        let view = camera.rotation.inverse().to_homogeneous() * Matrix4::new_translation(&-camera.position);
        let forward = camera.rotation * -Vector3::z();

        let values = Values {
            clip_from_world: (projection * view).into(),
            far_shadow_from_world: cascades.far.clip_from_world.into(),
            near_shadow_from_world: cascades.near.clip_from_world.into(),
            eye: camera.position.into(),
            time: scene.time,
            right: (camera.rotation * Vector3::x() * half_width).into(),
            far_shadow_texel: cascades.far.texel,
            up: (camera.rotation * Vector3::y() * half_height).into(),
            near_shadow_texel: cascades.near.texel,
            forward: forward.into(),
            focal_pixels: height / 2.0 / half_height,
            sun_direction: sky.sun_direction.into(),
            monochrome: effects.monochrome,
            sun: sky.sun.into(),
            streaks: effects.streaks,
            shade: sky.shade.into(),
            streak_phase: effects.streak_phase,
            streak_axis: effects.streak_axis.try_normalize(1e-6).unwrap_or(forward).into(),
            flash: effects.flash,
            gradient: sky.gradient.map(|color| color.push(1.0).into()),
            screen: [width, height, 1.0 / width, 1.0 / height],
        };
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(&values));
    }
}
