//! The world in HDR: lit surfaces, then the sky wherever none was drawn, then strokes.

use bytemuck::{Pod, Zeroable};
use systemflare_scene::{Size, Stroke};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::frame::{self, FrameUniform};
use crate::geometry::{self, Geometry};
use crate::gpu::{
    CLEAR, DEPTH, Gpu, HDR, Recipe, SAMPLER, StreamBuffer, TEXTURE, blended, depth_test, texture_binding,
};
use crate::{cloud_noise, shadows::Shadows};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StrokeValues {
    /// Position, then radius.
    ends: [[f32; 4]; 2],
    color: [f32; 4],
    softness: f32,
}

struct Targets {
    picture: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

pub(crate) struct WorldPass {
    depth_only: wgpu::RenderPipeline,
    surfaces: wgpu::RenderPipeline,
    fading: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    strokes: wgpu::RenderPipeline,
    stroke_values: StreamBuffer,
    lookups: wgpu::BindGroup,
    targets: Targets,
}

impl WorldPass {
    pub(crate) fn new(gpu: &Gpu, frame: &FrameUniform, shadows: &Shadows, size: Size) -> Self {
        let (layout, lookups) = lookups(gpu, shadows);
        let parts = [
            frame::SHADER,
            geometry::SHADER,
            include_str!("shaders/sky.wgsl"),
            include_str!("shaders/markings.wgsl"),
            include_str!("shaders/surface.wgsl"),
            include_str!("shaders/stroke.wgsl"),
        ];
        let shader = gpu.shader("world", &parts);
        let groups = [Some(&frame.layout), Some(&layout)];
        let recipe = |fragment, target, write_depth| Recipe {
            depth: Some(depth_test(wgpu::CompareFunction::GreaterEqual, write_depth)),
            samples: gpu.budget.samples,
            ..Recipe::full_screen(&shader, fragment, target, &groups)
        };
        let stroke_buffer = wgpu::VertexBufferLayout {
            array_stride: size_of::<StrokeValues>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32],
        };
        let solid = |fragment, target, write_depth| Recipe {
            vertex: "place_surface",
            buffers: geometry::BUFFERS,
            cull: Some(wgpu::Face::Back),
            ..recipe(fragment, target, write_depth)
        };
        let no_color = wgpu::ColorTargetState { write_mask: wgpu::ColorWrites::empty(), ..HDR.into() };
        Self {
            depth_only: gpu.pipeline(solid("shade_nothing", no_color, true)),
            surfaces: gpu.pipeline(solid("shade_surface", HDR.into(), true)),
            fading: gpu.pipeline(solid("shade_fading", HDR.into(), true)),
            sky: gpu.pipeline(recipe("shade_sky", HDR.into(), false)),
            strokes: gpu.pipeline(Recipe {
                vertex: "place_stroke",
                buffers: &[Some(stroke_buffer)],
                ..recipe("shade_stroke", blended(HDR), false)
            }),
            stroke_values: StreamBuffer::new(gpu, wgpu::BufferUsages::VERTEX),
            lookups,
            targets: Targets::new(gpu, size),
        }
    }

    pub(crate) fn resize(&mut self, gpu: &Gpu, size: Size) {
        self.targets = Targets::new(gpu, size);
    }

    pub(crate) fn picture(&self) -> &wgpu::TextureView {
        &self.targets.picture
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        frame: &FrameUniform,
        geometry: &Geometry,
        strokes: &[Stroke],
    ) {
        let values = |stroke: &Stroke| StrokeValues {
            ends: [0, 1].map(|end| stroke.ends[end].push(stroke.radii[end]).into()),
            color: stroke.color.push(stroke.opacity).into(),
            softness: stroke.softness,
        };
        self.stroke_values.write(gpu, &strokes.iter().map(values).collect::<Vec<_>>());

        let mut pass = self.targets.begin(encoder);
        pass.set_bind_group(0, &frame.group, &[]);
        pass.set_bind_group(1, &self.lookups, &[]);
        // Depth goes first, so that each pixel is shaded once. With multisampling that costs more than it saves.
        for pipeline in [&self.depth_only, &self.surfaces].into_iter().skip(usize::from(gpu.budget.samples > 1)) {
            pass.set_pipeline(pipeline);
            geometry.draw(&mut pass, |_, fading| !fading);
        }
        pass.set_pipeline(&self.fading);
        geometry.draw(&mut pass, |_, fading| fading);
        pass.set_pipeline(&self.sky);
        pass.draw(0..3, 0..1);
        pass.set_pipeline(&self.strokes);
        pass.set_vertex_buffer(0, self.stroke_values.0.slice(..));
        pass.draw(0..6, 0..strokes.len() as u32);
    }
}

fn lookups(gpu: &Gpu, shadows: &Shadows) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let shadow_map = texture_binding(wgpu::TextureSampleType::Depth);
    let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
    let layout = gpu.layout(&[TEXTURE, SAMPLER, shadow_map, shadow_map, comparison]);
    let shadow_sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        compare: Some(wgpu::CompareFunction::LessEqual),
        ..Default::default()
    });
    let resources = [
        TextureView(&cloud_noise::upload(gpu)),
        Sampler(&gpu.smooth_sampler(wgpu::AddressMode::Repeat)),
        TextureView(&shadows.far.view),
        TextureView(&shadows.near.view),
        Sampler(&shadow_sampler),
    ];
    let group = gpu.group(&layout, &resources);
    (layout, group)
}

impl Targets {
    fn new(gpu: &Gpu, size: Size) -> Self {
        let samples = gpu.budget.samples;
        Self {
            picture: gpu.canvas("picture", size, HDR, 1),
            multisampled: (samples > 1).then(|| gpu.canvas("multisampled picture", size, HDR, samples)),
            depth: gpu.canvas("depth", size, DEPTH, samples),
        }
    }

    fn begin<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let (view, resolve_target, store) = match &self.multisampled {
            Some(multisampled) => (multisampled, Some(&self.picture), wgpu::StoreOp::Discard),
            None => (&self.picture, None, wgpu::StoreOp::Store),
        };
        let ops = wgpu::Operations { load: CLEAR, store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
