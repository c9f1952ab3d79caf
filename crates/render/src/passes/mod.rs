//! The render passes of a frame, in order, and the targets between them. All are rebuilt when the preset changes.

pub(crate) mod blob_shadows;
mod bloom;
mod cloud_texture;
pub(crate) mod interface;
mod post;
mod shadows;
mod sky;
mod ssao;
mod world;

use bloom::BloomPass;
use interface::{InterfacePass, InterfaceTextures};
use post::PostPass;
use shadows::ShadowPass;
use sky::SkyPass;
use ssao::SsaoPass;
use systemflare_scene::{Graphics, Scene, Size};
use world::{WorldPass, WorldTargets};

use crate::draw_lists::ClusterGeometry;
use crate::encoder::{Attachments, FrameEncoder};
use crate::gpu::{Gpu, HDR_FORMAT, square};
use crate::output::{FrameTexture, RenderOutput};
use crate::pipelines::PipelineBuilder;
use crate::preset::{RenderPreset, world_size};

pub(crate) struct Passes {
    pub(crate) preset: RenderPreset,
    pub(crate) shadows: ShadowPass,
    ssao: Option<SsaoPass>,
    sky: SkyPass,
    pub(crate) world: WorldPass,
    bloom: Option<BloomPass>,
    post: PostPass,
    interface: InterfacePass,
    /// Created on the first frame, and again after a change of size.
    targets: Option<PassTargets>,
}

/// The textures that are handed from one pass to the next.
struct PassTargets {
    world_size: Size,
    output_size: Size,
    lighting: wgpu::BindGroup,
    /// The world's colour target, and the post pass's inputs. `None` if the world is drawn straight to the output.
    scene_color: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    world: WorldTargets,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu, graphics: Graphics, output: &RenderOutput) -> Self {
        let preset = RenderPreset::new(gpu, graphics);
        let builder = &PipelineBuilder::new(gpu, preset, output.format());
        Self {
            preset,
            shadows: ShadowPass::new(builder),
            ssao: preset.is_high_quality().then(|| SsaoPass::new(builder)),
            sky: SkyPass::new(builder),
            world: WorldPass::new(builder),
            bloom: preset.is_hdr().then(|| BloomPass::new(builder)),
            post: PostPass::new(builder),
            interface: InterfacePass::new(builder),
            targets: None,
        }
    }

    /// The resolution at which the world is drawn.
    pub(crate) fn world_size(&self) -> Size {
        self.targets.as_ref().map_or(square(1), |targets| targets.world_size)
    }

    /// Recreates the targets if the output's size or the render scale has changed.
    pub(crate) fn resize(&mut self, gpu: &Gpu, graphics: Graphics, output: &RenderOutput) {
        let size = world_size(gpu, graphics, output.size());
        if let Some(targets) = &self.targets
            && targets.world_size == size
            && targets.output_size == output.size()
        {
            return;
        }
        let unused = || gpu.render_target("unused", square(1), HDR_FORMAT, 1);
        let ssao = self.ssao.as_mut().map_or_else(unused, |ssao| ssao.resize(gpu, size));
        let [terrain, moving] = self.shadows.maps();
        let lighting = gpu.texture_group(world::LIGHTING, &[self.sky.resize(gpu, size), terrain, moving, &ssao]);
        let scene_color = (self.preset.is_hdr() || size != output.size()).then(|| {
            let scene_color = gpu.render_target("scene colour", size, self.preset.world_format(output.format()), 1);
            let glow = self.bloom.as_mut().map_or_else(unused, |bloom| bloom.resize(gpu, &scene_color, size));
            let inputs = gpu.texture_group(PostPass::INPUTS, &[&scene_color, &glow]);
            (scene_color, inputs)
        });
        self.targets = Some(PassTargets {
            world_size: size,
            output_size: output.size(),
            lighting,
            scene_color,
            world: WorldTargets::new(gpu, self.preset, size),
        });
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut FrameEncoder,
        scene: &Scene,
        geometry: ClusterGeometry,
        textures: &InterfaceTextures,
        frame_texture: &FrameTexture,
    ) {
        let Some(PassTargets { output_size, lighting, scene_color, world, .. }) = &self.targets else { return };
        self.sky.bake(encoder, scene.sky);
        self.shadows.draw(encoder, geometry);
        if let Some(ssao) = &self.ssao {
            ssao.draw(encoder, geometry);
        }
        let attachments = world.attachments(scene_color.as_ref().map_or(&frame_texture.view, |(view, _)| view));
        self.world.draw(&mut encoder.begin_pass("world", attachments), geometry, lighting);
        if let Some(bloom) = &self.bloom {
            bloom.draw(encoder);
        }
        let attachments =
            Attachments { color: Some(&frame_texture.view), keep: scene_color.is_none(), ..Default::default() };
        let pass = &mut encoder.begin_pass("post and interface", attachments);
        self.post.draw(pass, scene_color.as_ref().map(|(_, inputs)| inputs), &scene.effects);
        self.interface.draw(gpu, pass, &scene.interface, textures, *output_size);
    }
}
