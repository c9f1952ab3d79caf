//! The main forward pass: lit surfaces, the sky wherever none was drawn, then blob shadows and strokes blended on top.

use bytemuck::{Pod, Zeroable};
use systemflare_scene::{Size, Stroke};

use super::blob_shadows::BlobShadow;
use crate::buffers::{DataTexture, DynamicBuffer};
use crate::draw_lists::{ClusterGeometry, DrawList};
use crate::encoder::{Attachments, CountingPass};
use crate::gpu::{COLOR_TEXTURE, DEPTH_FORMAT, DEPTH_TEXTURE, Gpu, GroupLayout, HDR_FORMAT};
use crate::pipelines::{PipelineBuilder, PipelineDesc, depth_test, instance_buffer};
use crate::preset::RenderPreset;

/// The sky's texture, the two shadow maps and the ambient occlusion.
pub(crate) const LIGHTING: &GroupLayout = &[COLOR_TEXTURE, DEPTH_TEXTURE, DEPTH_TEXTURE, COLOR_TEXTURE];

/// A [`Stroke`], as `vs_stroke` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuStroke {
    /// Position, then radius.
    ends: [[f32; 4]; 2],
    color: [f32; 4],
    softness: f32,
}

/// Instanced quads, with their per-instance data.
struct QuadBatch {
    pipeline: wgpu::RenderPipeline,
    instances: DynamicBuffer,
}

pub(crate) struct WorldPass {
    opaque: wgpu::RenderPipeline,
    fading: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    blob_shadows: QuadBatch,
    strokes: QuadBatch,
}

impl WorldPass {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let (format, count) = (builder.preset.world_format(builder.output_format), builder.preset.samples);
        let multisample = wgpu::MultisampleState { count, ..Default::default() };
        let [vertex, opaque, fading, sky] = if builder.preset.is_hdr() {
            ["vs_surface", "fs_surface_opaque", "fs_surface_fading", "fs_sky"]
        } else {
            ["vs_surface_low", "fs_surface_low_opaque", "fs_surface_low_fading", "fs_panorama"]
        };
        let surfaces = |fragment, alpha_to_coverage_enabled| {
            builder.build(PipelineDesc {
                fragment: Some((fragment, format.into())),
                groups: &[LIGHTING, DataTexture::LAYOUT, DataTexture::LAYOUT],
                multisample: wgpu::MultisampleState { alpha_to_coverage_enabled, ..multisample },
                ..ClusterGeometry::depth_pipeline(vertex)
            })
        };
        let overlay =
            |desc: PipelineDesc| builder.build(PipelineDesc { depth: depth_test(false), multisample, ..desc });
        let quads = |vertex, fragment, buffer| {
            let pipeline = overlay(PipelineDesc { buffer, ..PipelineDesc::quads(vertex, fragment, format) });
            QuadBatch { pipeline, instances: DynamicBuffer::new(builder.gpu, wgpu::BufferUsages::VERTEX) }
        };
        let blob_attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x3];
        let stroke_attributes = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32];
        Self {
            opaque: surfaces(opaque, false),
            fading: surfaces(fading, count > 1),
            sky: overlay(PipelineDesc::full_screen(sky, format, &[LIGHTING])),
            blob_shadows: quads("vs_blob_shadow", "fs_blob_shadow", instance_buffer::<BlobShadow>(&blob_attributes)),
            strokes: quads("vs_stroke", "fs_stroke", instance_buffer::<GpuStroke>(&stroke_attributes)),
        }
    }

    /// Uploads this frame's strokes and blob shadows.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, strokes: &[Stroke], blob_shadows: &[BlobShadow]) {
        let values = |stroke: &Stroke| GpuStroke {
            ends: [0, 1].map(|end| stroke.ends[end].push(stroke.radii[end]).into()),
            color: stroke.color.push(stroke.opacity).into(),
            softness: stroke.softness,
        };
        self.strokes.instances.write(gpu, &strokes.iter().map(values).collect::<Vec<_>>());
        self.blob_shadows.instances.write(gpu, blob_shadows);
    }

    pub(crate) fn draw(&self, pass: &mut CountingPass, geometry: ClusterGeometry, lighting: &wgpu::BindGroup) {
        pass.set_bind_group(1, lighting, &[]);
        geometry.draw(pass, &self.opaque, DrawList::Opaque);
        geometry.draw(pass, &self.fading, DrawList::Fading);
        pass.draw_full_screen(&self.sky, lighting);
        for QuadBatch { pipeline, instances } in [&self.blob_shadows, &self.strokes] {
            pass.set_vertex_buffer(0, instances.slice());
            pass.draw(pipeline, 4, 0..instances.len());
        }
    }
}

/// The pass's transient attachments, which nothing reads afterwards.
pub(crate) struct WorldTargets {
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl WorldTargets {
    pub(crate) fn new(gpu: &Gpu, RenderPreset { samples, .. }: RenderPreset, size: Size) -> Self {
        Self {
            multisampled: (samples > 1).then(|| gpu.render_target("multisampled colour", size, HDR_FORMAT, samples)),
            depth: gpu.render_target("depth", size, DEPTH_FORMAT, samples),
        }
    }

    pub(crate) fn attachments<'a>(&'a self, scene_color: &'a wgpu::TextureView) -> Attachments<'a> {
        Attachments {
            resolve: self.multisampled.is_some().then_some(scene_color),
            depth: Some(&self.depth),
            ..Attachments::cleared(self.multisampled.as_ref().unwrap_or(scene_color))
        }
    }
}
