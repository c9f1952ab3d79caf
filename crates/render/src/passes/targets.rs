//! The textures that are handed from one pass to the next. Views of one size take turns with one set.

use systemflare_scene::Size;

use super::bloom::BloomChain;
use super::post::PostPass;
use super::ssao::SsaoTargets;
use super::world::{self, WorldTargets};
use crate::gpu::{Gpu, HDR_FORMAT, square};
use crate::preset::RenderPreset;

/// All that a set of targets is made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TargetsKey {
    pub(super) preset: RenderPreset,
    pub(super) output_size: Size,
    /// The size of a view's image before the post pass. `None` if every view is drawn straight to the output.
    pub(super) world_size: Option<Size>,
}

pub(super) struct PassTargets {
    pub(super) key: TargetsKey,
    pub(super) ssao: Option<SsaoTargets>,
    pub(super) lighting: wgpu::BindGroup,
    pub(super) world: WorldTargets,
    pub(super) post: Option<PostTargets>,
}

pub(super) struct PostTargets {
    pub(super) scene_color: wgpu::TextureView,
    pub(super) bloom: Option<BloomChain>,
    pub(super) inputs: wgpu::BindGroup,
}

impl PassTargets {
    pub(super) fn new(
        gpu: &Gpu,
        key: TargetsKey,
        output_format: wgpu::TextureFormat,
        sky: &wgpu::TextureView,
        [terrain_shadow, moving_shadow]: [&wgpu::TextureView; 2],
    ) -> Self {
        let (preset, size) = (key.preset, key.world_size.unwrap_or(key.output_size));
        let unused = &gpu.render_target("unused", square(1), HDR_FORMAT, 1);
        let ssao = preset.is_high_quality().then(|| SsaoTargets::new(gpu, size));
        let occlusion = ssao.as_ref().map_or(unused, SsaoTargets::occlusion);
        let lighting = gpu.texture_group(world::LIGHTING, &[sky, terrain_shadow, moving_shadow, occlusion]);

        let post = key.world_size.map(|size| {
            let scene_color = gpu.render_target("scene colour", size, preset.world_format(output_format), 1);
            let bloom = preset.is_hdr().then(|| BloomChain::new(gpu, &scene_color, size));
            let glow = bloom.as_ref().map_or(unused, BloomChain::glow);
            PostTargets { inputs: gpu.texture_group(PostPass::INPUTS, &[&scene_color, glow]), scene_color, bloom }
        });
        Self { key, ssao, lighting, world: WorldTargets::new(gpu, preset, size), post }
    }
}
