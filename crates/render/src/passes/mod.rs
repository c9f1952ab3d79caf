//! The render passes of a frame, in order, and the targets between them.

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
pub(crate) mod world;

use bloom::BloomChain;
use interface::{InterfacePass, InterfaceTextures};
use overlay::OverlayPipelines;
use post::PostPass;
use preset_cache::{PresetCache, PresetPasses};
use shadows::ShadowPass;
use ssao::SsaoTargets;
use systemflare_scene::{Graphics, Scene, Size};
use world::{BlendedRecords, WorldTargets};

use crate::draw_lists::ClusterGeometry;
use crate::encoder::{Attachments, CountingPass, FrameEncoder};
use crate::gpu::{Gpu, HDR_FORMAT, square};
use crate::output::RenderOutput;
use crate::pipelines::PipelineBuilder;
use crate::preset::{RenderPreset, world_size};
use crate::shadow_projection::ShadowFrame;
use crate::terrain::TerrainCache;

pub(crate) struct Passes {
    presets: PresetCache,
    // These are the same in every preset.
    shadows: ShadowPass,
    clouds: wgpu::TextureView,
    overlay: OverlayPipelines,
    interface: InterfacePass,
    /// Created on the first frame, and again after a change of size or preset.
    targets: Option<PassTargets>,
}

/// The textures that are handed from one pass to the next.
struct PassTargets {
    preset: RenderPreset,
    world_size: Size,
    output_size: Size,
    ssao: Option<SsaoTargets>,
    lighting: wgpu::BindGroup,
    world: WorldTargets,
    /// `None` if the world is drawn straight to the output.
    post: Option<PostTargets>,
}

struct PostTargets {
    scene_color: wgpu::TextureView,
    bloom: Option<BloomChain>,
    inputs: wgpu::BindGroup,
}

/// What the passes draw in one frame.
#[derive(Clone, Copy)]
pub(crate) struct FrameContent<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) geometry: ClusterGeometry<'a>,
    pub(crate) blended: BlendedRecords,
    pub(crate) textures: &'a InterfaceTextures,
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
            targets: None,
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

    /// The resolution at which the world is drawn.
    pub(crate) fn world_size(&self) -> Size {
        self.targets.as_ref().map_or(square(1), |targets| targets.world_size)
    }

    pub(crate) fn fit_shadows(&mut self, scene: &Scene, terrain: &TerrainCache) -> ShadowFrame {
        self.shadows.fit(scene, terrain, self.preset())
    }

    /// Recreates the targets if the preset, the output's size or the render scale has changed.
    pub(crate) fn resize(&mut self, gpu: &Gpu, graphics: Graphics, output: &RenderOutput) {
        let wanted @ (preset, size, output_size) =
            (self.preset(), world_size(gpu, graphics, output.size()), output.size());
        // The old ones are dropped first, so that both are never in memory.
        self.targets.take_if(|targets| (targets.preset, targets.world_size, targets.output_size) != wanted);
        if self.targets.is_some() {
            return;
        }
        let unused = &gpu.render_target("unused", square(1), HDR_FORMAT, 1);
        let ssao = preset.is_high_quality().then(|| SsaoTargets::new(gpu, size));
        let panorama = self.presets.current.panorama.as_mut();
        let sky = panorama.map_or(&self.clouds, |panorama| panorama.resize(gpu, output_size));
        let [terrain, moving] = self.shadows.maps(gpu, preset);
        let occlusion = ssao.as_ref().map_or(unused, SsaoTargets::occlusion);
        let lighting = gpu.texture_group(world::LIGHTING, &[sky, terrain, moving, occlusion]);

        let post = (preset.is_hdr() || size != output_size).then(|| {
            let scene_color = gpu.render_target("scene colour", size, preset.world_format(output.format()), 1);
            let bloom = preset.is_hdr().then(|| BloomChain::new(gpu, &scene_color, size));
            let glow = bloom.as_ref().map_or(unused, BloomChain::glow);
            PostTargets { inputs: gpu.texture_group(PostPass::INPUTS, &[&scene_color, glow]), scene_color, bloom }
        });
        let world = WorldTargets::new(gpu, preset, size);
        self.targets = Some(PassTargets { preset, world_size: size, output_size, ssao, lighting, world, post });
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut FrameEncoder,
        FrameContent { scene, geometry, blended, textures }: FrameContent,
        output: &wgpu::TextureView,
    ) {
        let Some(targets) = &self.targets else { return };
        let PresetPasses { panorama, ssao, world, direct_overlay, bloom, post, .. } = &mut self.presets.current;
        if let Some(panorama) = panorama {
            panorama.bake(gpu, encoder, geometry.data, &self.clouds, scene.sky);
        }
        self.shadows.draw(encoder, geometry);
        if let (Some(ssao), Some(targets)) = (ssao, &targets.ssao) {
            ssao.draw(encoder, geometry, targets);
        }
        let mut draw_overlay = |pass: &mut CountingPass, pipelines: &OverlayPipelines| {
            pipelines.draw_streaks(pass, geometry.data, &scene.effects);
            self.interface.draw(gpu, pass, pipelines, &scene.interface, textures, targets.output_size);
        };
        let color = targets.post.as_ref().map_or(output, |post| &post.scene_color);
        let mut pass = encoder.begin_pass("world", targets.world.attachments(color));
        world.draw(&mut pass, geometry, blended, &targets.lighting);
        if let Some(PostTargets { bloom: chain, inputs, .. }) = &targets.post {
            drop(pass);
            if let (Some(bloom), Some(chain)) = (bloom, chain) {
                bloom.draw(encoder, chain);
            }
            let pass = &mut encoder.begin_pass("post and interface", Attachments::cleared(output));
            post.draw(pass, inputs);
            draw_overlay(pass, &self.overlay);
        } else if let Some(pipelines) = direct_overlay {
            draw_overlay(&mut pass, pipelines);
        }
    }
}
