//! The main forward pass: lit surfaces, the sky wherever none was drawn, then blob shadows and strokes blended on top.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use systemflare_scene::{Size, Stroke};

use super::blob_shadows::BlobShadow;
use super::sky::dome_bands;
use crate::buffers::DataTexture;
use crate::draw_lists::{ClusterGeometry, DrawList};
use crate::encoder::{Attachments, CountingPass};
use crate::frame_data::{FrameData, Records};
use crate::gpu::{COLOR_TEXTURE, DEPTH_FORMAT, DEPTH_TEXTURE, Gpu, GroupLayout, HDR_FORMAT};
use crate::pipelines::{PipelineBuilder, PipelineDesc, blended, depth_test};
use crate::preset::RenderPreset;

/// The sky's texture, the two shadow maps and the ambient occlusion.
pub(crate) const LIGHTING: &GroupLayout = &[COLOR_TEXTURE, DEPTH_TEXTURE, DEPTH_TEXTURE, COLOR_TEXTURE];
const GROUPS: &[&GroupLayout] = &[LIGHTING, DataTexture::LAYOUT, DataTexture::LAYOUT];
/// A blob shadow is a hexagon.
const BLOB_QUADS: u32 = 2;

/// Each list of visible clusters, in the order of drawing, with its vertex and fragment shaders.
type SurfaceShaders = (DrawList, &'static str, &'static str);
const HDR_SURFACES: &[SurfaceShaders] = &[
    (DrawList::Opaque, "vs_surface", "fs_surface_opaque"),
    (DrawList::Misty, "vs_surface", "fs_surface_misty"),
    (DrawList::Fading, "vs_surface", "fs_surface_fading"),
];
const LOW_SURFACES: &[SurfaceShaders] = &[
    (DrawList::Plain, "vs_surface_plain", "fs_surface_plain_opaque"),
    (DrawList::Opaque, "vs_surface_low", "fs_surface_low_opaque"),
    (DrawList::Skyline, "vs_surface_low", "fs_surface_low_skyline"),
    (DrawList::FadingPlain, "vs_surface_plain", "fs_surface_plain_fading"),
    (DrawList::Fading, "vs_surface_low", "fs_surface_low_fading"),
];

/// A [`Stroke`] in three texels, as `vs_stroke` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuStroke {
    /// Position, then radius.
    ends: [[f32; 4]; 2],
    color: [f32; 3],
    opacity: u16,
    softness: u16,
}

impl From<&Stroke> for GpuStroke {
    fn from(stroke: &Stroke) -> Self {
        let [opacity, softness] = [stroke.opacity, stroke.softness].map(|share| (share * f32::from(u16::MAX)) as u16);
        let ends = [0, 1].map(|end| stroke.ends[end].push(stroke.radii[end]).into());
        Self { ends, color: stroke.color.into(), opacity, softness }
    }
}

/// What is blended over the surfaces and the sky in this frame.
#[derive(Clone, Copy)]
pub(crate) struct BlendedRecords {
    pub(crate) blob_shadows: Records,
    pub(crate) strokes: Records,
}

impl BlendedRecords {
    pub(crate) fn new(data: &mut FrameData, blobs: impl Iterator<Item = BlobShadow>, strokes: &[Stroke]) -> Self {
        Self {
            blob_shadows: data.append(blobs, BLOB_QUADS),
            strokes: data.append(strokes.iter().map(GpuStroke::from), 1),
        }
    }
}

pub(crate) struct WorldPass {
    surfaces: Vec<(wgpu::RenderPipeline, DrawList)>,
    /// Each with its quads of the dome.
    sky: Vec<(wgpu::RenderPipeline, Range<u32>)>,
    blob_shadows: wgpu::RenderPipeline,
    strokes: wgpu::RenderPipeline,
}

impl WorldPass {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let (format, count) = (builder.preset.world_format(builder.output_format), builder.preset.samples);
        let (is_hdr, multisample) = (builder.preset.is_hdr(), wgpu::MultisampleState { count, ..Default::default() });
        let surface = |&(list, vertex, fragment): &SurfaceShaders| {
            let alpha_to_coverage_enabled = list == DrawList::Fading && count > 1;
            let pipeline = builder.build(PipelineDesc {
                fragment: Some((fragment, format.into())),
                groups: GROUPS,
                multisample: wgpu::MultisampleState { alpha_to_coverage_enabled, ..multisample },
                ..ClusterGeometry::depth_pipeline(vertex)
            });
            (pipeline, list)
        };
        let overlay = |vertex, fragment, target: wgpu::ColorTargetState| {
            let desc = PipelineDesc::full_screen(fragment, target, GROUPS);
            builder.build(PipelineDesc { vertex, depth: depth_test(false), multisample, ..desc })
        };
        let bands = dome_bands(is_hdr).iter().cloned();
        Self {
            surfaces: if is_hdr { HDR_SURFACES } else { LOW_SURFACES }.iter().map(surface).collect(),
            sky: bands.map(|(fragment, quads)| (overlay("vs_sky", fragment, format.into()), quads)).collect(),
            blob_shadows: overlay("vs_blob_shadow", "fs_blob_shadow", blended(format)),
            strokes: overlay("vs_stroke", "fs_stroke", blended(format)),
        }
    }

    pub(crate) fn draw(
        &self,
        pass: &mut CountingPass,
        geometry: ClusterGeometry,
        blended: BlendedRecords,
        lighting: &wgpu::BindGroup,
    ) {
        pass.set_bind_group(1, lighting, &[]);
        geometry.bind(pass);
        for (pipeline, list) in &self.surfaces {
            geometry.draw(pass, pipeline, *list);
        }
        for (pipeline, quads) in &self.sky {
            pass.draw_quads(pipeline, quads.clone());
        }
        pass.draw_quads(&self.blob_shadows, 0..blended.blob_shadows.count * BLOB_QUADS);
        pass.draw_quads(&self.strokes, 0..blended.strokes.count);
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
