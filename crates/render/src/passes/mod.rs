//! The render passes of a frame, in order.

pub(crate) mod blob_shadows;
mod bloom;
mod cloud_texture;
pub(crate) mod interface;
mod interface_runs;
mod overlay;
mod post;
mod preset_cache;
mod shadows;
mod sky;
mod ssao;
mod targets;
pub(crate) mod world;

use interface::{InterfacePass, InterfaceTextures};
use overlay::OverlayPipelines;
use preset_cache::{PresetCache, PresetPasses};
use shadows::ShadowPass;
use systemflare_scene::{Area, Graphics, Scene, Size};
use targets::{PassTargets, PostTargets, TargetsKey};

use crate::buffers::DataTexture;
use crate::draw_lists::ClusterGeometry;
use crate::encoder::{Attachments, CountingPass, FrameEncoder};
use crate::frame_data::FrameData;
use crate::gpu::Gpu;
use crate::output::RenderOutput;
use crate::pipelines::PipelineBuilder;
use crate::preset::RenderPreset;
use crate::uniforms::FrameUniforms;
use crate::view::PreparedView;

pub(crate) struct Passes {
    presets: PresetCache,
    // These are the same in every preset.
    pub(crate) shadows: ShadowPass,
    clouds: wgpu::TextureView,
    overlay: OverlayPipelines,
    interface: InterfacePass,
    /// A set for each size of view in the last frame.
    targets: Vec<PassTargets>,
}

/// What the passes draw in one frame.
#[derive(Clone, Copy)]
pub(crate) struct FrameContent<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) views: &'a [PreparedView<'a>],
    /// The vertices of every mesh.
    pub(crate) vertices: &'a DataTexture,
    pub(crate) data: &'a FrameData,
    pub(crate) textures: &'a InterfaceTextures,
    /// For the interface, which covers all of the output.
    pub(crate) output_uniforms: &'a FrameUniforms,
    pub(crate) output_size: Size,
}

impl<'a> FrameContent<'a> {
    fn geometry(self, view: &'a PreparedView) -> ClusterGeometry<'a> {
        ClusterGeometry { draw_lists: &view.draw_lists, vertices: self.vertices, data: self.data }
    }
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu, graphics: Graphics, output: &RenderOutput) -> Self {
        let builder = &PipelineBuilder::new(gpu, RenderPreset::new(gpu, graphics), output.format());
        Self {
            presets: PresetCache::new(builder),
            shadows: ShadowPass::new(builder),
            clouds: cloud_texture::upload(gpu),
            overlay: OverlayPipelines::after_world_pass(builder),
            interface: InterfacePass::new(gpu),
            targets: Vec::new(),
        }
    }

    pub(crate) fn preset(&self) -> RenderPreset {
        self.presets.current.preset
    }

    pub(crate) fn configure(&mut self, gpu: &Gpu, graphics: Graphics) {
        self.presets.select(gpu, RenderPreset::new(gpu, graphics));
    }

    /// Starts to compile the pipelines that `graphics` needs.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, graphics: Graphics) {
        self.presets.prepare(gpu, RenderPreset::new(gpu, graphics));
    }

    /// Makes the targets that views of these sizes need, and drops any others. Each is a view's size in the output,
    /// and the resolution at which its world is drawn.
    pub(crate) fn resize(&mut self, gpu: &Gpu, output: &RenderOutput, views: &[(Size, Size)]) {
        let (preset, output_size) = (self.preset(), output.size());
        let is_direct = !preset.is_hdr() && views.iter().all(|(size, world_size)| size == world_size);
        let keys =
            views.iter().map(|&(_, size)| TargetsKey { preset, output_size, world_size: (!is_direct).then_some(size) });
        // The old ones are dropped first, so that both are never in memory.
        self.targets.retain(|targets| keys.clone().any(|key| key == targets.key));
        for key in keys {
            if self.targets.iter().all(|targets| targets.key != key) {
                let panorama = self.presets.current.panorama.as_mut();
                let sky = panorama.map_or(&self.clouds, |panorama| panorama.resize(gpu, output_size));
                self.targets.push(PassTargets::new(gpu, key, output.format(), sky, self.shadows.maps(gpu, preset)));
            }
        }
    }

    pub(crate) fn draw<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &mut FrameEncoder<'a>,
        content: FrameContent<'a>,
        output: &wgpu::TextureView,
    ) {
        let FrameContent { scene, views, data, textures, output_uniforms, output_size, .. } = content;
        let PresetPasses { panorama, ssao, world, direct_overlay, bloom, post, .. } = &mut self.presets.current;
        let mut draw_interface = |pass: &mut CountingPass, pipelines: &OverlayPipelines| {
            pass.set_view(output_uniforms, Area::whole(output_size));
            self.interface.draw(gpu, pass, pipelines, &scene.interface, textures, output_size);
        };
        let onto_output = |keep| Attachments { keep, opaque: true, ..Attachments::cleared(output) };
        let Some(first) = views.first() else {
            return draw_interface(&mut encoder.begin_pass("interface", onto_output(false)), &self.overlay);
        };
        encoder.set_uniforms(first.uniforms);
        if let Some(panorama) = panorama {
            panorama.bake(gpu, encoder, data, &self.clouds, scene.sky);
        }

        if let (Some(targets @ PassTargets { post: None, .. }), Some(overlay)) = (self.targets.first(), direct_overlay)
        {
            // All the views and the interface share one pass, since a software adapter pays dearly for each.
            self.shadows.draw(encoder, content.geometry(first), &first.shadows);
            let pass =
                &mut encoder.begin_pass("world", Attachments { opaque: true, ..targets.world.attachments(output) });
            for view in views {
                pass.set_view(view.uniforms, view.area);
                world.draw(pass, content.geometry(view), view.blended, &targets.lighting);
                overlay.draw_streaks(pass, data, &view.scene.effects);
            }
            return draw_interface(pass, overlay);
        }

        for (index, view) in views.iter().enumerate() {
            let targets = self.targets.iter().find(|targets| targets.key.world_size == Some(view.world_size));
            let Some(targets @ PassTargets { post: Some(PostTargets { scene_color, bloom: chain, inputs }), .. }) =
                targets
            else {
                continue;
            };
            let geometry = content.geometry(view);
            encoder.set_uniforms(view.uniforms);
            self.shadows.draw(encoder, geometry, &view.shadows);
            if let (Some(ssao), Some(targets)) = (&*ssao, &targets.ssao) {
                ssao.draw(encoder, geometry, targets);
            }
            let attachments = targets.world.attachments(scene_color);
            world.draw(&mut encoder.begin_pass("world", attachments), geometry, view.blended, &targets.lighting);
            if let (Some(bloom), Some(chain)) = (&*bloom, chain) {
                bloom.draw(encoder, chain);
            }
            let pass = &mut encoder.begin_pass("post and interface", onto_output(index > 0));
            pass.set_view(view.uniforms, view.area);
            post.draw(pass, inputs);
            self.overlay.draw_streaks(pass, data, &view.scene.effects);
            if index + 1 == views.len() {
                draw_interface(pass, &self.overlay);
            }
        }
    }
}
