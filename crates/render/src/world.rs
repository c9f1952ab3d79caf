//! The world: lit surfaces, then the sky wherever none was drawn, then what is blended over them.

use bytemuck::{Pod, Zeroable};
use systemflare_scene::{Size, Stroke};

use crate::batches::{Geometry, List};
use crate::blots::Blot;
use crate::commands::{Attachments, Pass};
use crate::gpu::{COLORS, DEPTH, DEPTHS, Gpu, HDR, Layout};
use crate::pipelines::{Recipe, Workshop, depth_test, instances_of};
use crate::preset::Preset;
use crate::storage::{Stream, Table};

/// The sky's texture, the two shadow maps and the ambient occlusion.
pub(crate) const LIGHTING: &Layout = &[COLORS, DEPTHS, DEPTHS, COLORS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StrokeValues {
    /// Position, then radius.
    ends: [[f32; 4]; 2],
    color: [f32; 4],
    softness: f32,
}

pub(crate) struct WorldPass {
    solid: wgpu::RenderPipeline,
    fading: wgpu::RenderPipeline,
    sky: wgpu::RenderPipeline,
    blots: (wgpu::RenderPipeline, Stream),
    strokes: (wgpu::RenderPipeline, Stream),
}

impl WorldPass {
    pub(crate) fn new(workshop: &Workshop) -> Self {
        let (format, count) = (workshop.preset.world_format(workshop.output), workshop.preset.samples);
        let multisample = wgpu::MultisampleState { count, ..Default::default() };
        let [vertex, solid, fading, sky] = if workshop.preset.is_hdr() {
            ["place_surface", "shade_solid", "shade_fading", "shade_sky"]
        } else {
            ["place_lean_surface", "shade_lean_solid", "shade_lean_fading", "show_panorama"]
        };
        let surfaces = |fragment, alpha_to_coverage_enabled| {
            workshop.build(Recipe {
                fragment: Some((fragment, format.into())),
                groups: &[LIGHTING, Table::LAYOUT, Table::LAYOUT],
                multisample: wgpu::MultisampleState { alpha_to_coverage_enabled, ..multisample },
                ..Geometry::recipe(vertex)
            })
        };
        let overlay = |recipe: Recipe| workshop.build(Recipe { depth: depth_test(false), multisample, ..recipe });
        let quads = |vertex, fragment, buffer| {
            let pipeline = overlay(Recipe { buffer, ..Recipe::quads(vertex, fragment, format) });
            (pipeline, Stream::new(workshop.gpu, wgpu::BufferUsages::VERTEX))
        };
        let blot = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x3];
        let stroke = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32];
        Self {
            solid: surfaces(solid, false),
            fading: surfaces(fading, count > 1),
            sky: overlay(Recipe::full_screen(sky, format, &[LIGHTING])),
            blots: quads("place_blot", "shade_blot", instances_of::<Blot>(&blot)),
            strokes: quads("place_stroke", "shade_stroke", instances_of::<StrokeValues>(&stroke)),
        }
    }

    pub(crate) fn prepare(&mut self, gpu: &Gpu, strokes: &[Stroke], blots: &[Blot]) {
        let values = |stroke: &Stroke| StrokeValues {
            ends: [0, 1].map(|end| stroke.ends[end].push(stroke.radii[end]).into()),
            color: stroke.color.push(stroke.opacity).into(),
            softness: stroke.softness,
        };
        self.strokes.1.write(gpu, &strokes.iter().map(values).collect::<Vec<_>>());
        self.blots.1.write(gpu, blots);
    }

    pub(crate) fn draw(&self, pass: &mut Pass, geometry: Geometry, lighting: &wgpu::BindGroup) {
        pass.set_bind_group(1, lighting, &[]);
        geometry.draw(pass, &self.solid, List::Solid);
        geometry.draw(pass, &self.fading, List::Fading);
        pass.cover(&self.sky, lighting);
        for (pipeline, quads) in [&self.blots, &self.strokes] {
            pass.set_vertex_buffer(0, quads.slice());
            pass.draw(pipeline, 4, 0..quads.len());
        }
    }
}

/// What the pass needs only while it runs.
pub(crate) struct Buffers {
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Buffers {
    pub(crate) fn new(gpu: &Gpu, Preset { samples, .. }: Preset, size: Size) -> Self {
        Self {
            multisampled: (samples > 1).then(|| gpu.canvas("multisampled picture", size, HDR, samples)),
            depth: gpu.canvas("depth", size, DEPTH, samples),
        }
    }

    pub(crate) fn attachments<'a>(&'a self, picture: &'a wgpu::TextureView) -> Attachments<'a> {
        Attachments {
            resolve: self.multisampled.is_some().then_some(picture),
            depth: Some(&self.depth),
            ..Attachments::color(self.multisampled.as_ref().unwrap_or(picture), false)
        }
    }
}
