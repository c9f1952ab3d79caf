//! The sky's texture: cloud noise for the live sky, or on Low a panorama that is baked whenever the sky changes.

use systemflare_scene::{Size, Sky};

use super::cloud_texture;
use crate::encoder::{Attachments, FrameEncoder};
use crate::gpu::{COLOR_TEXTURE, Gpu, square};
use crate::pipelines::{PipelineBuilder, PipelineDesc};

const PANORAMA_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const MAX_PANORAMA_WIDTH: u32 = 2048;

pub(crate) struct SkyPass {
    clouds: wgpu::TextureView,
    panorama: Option<Panorama>,
}

struct Panorama {
    pipeline: wgpu::RenderPipeline,
    inputs: wgpu::BindGroup,
    view: wgpu::TextureView,
    /// The sky that `view` holds.
    baked: Option<Sky>,
}

impl SkyPass {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let (gpu, clouds) = (builder.gpu, cloud_texture::upload(builder.gpu));
        let panorama = (!builder.preset.is_hdr()).then(|| Panorama {
            pipeline: builder.build(PipelineDesc::full_screen(
                "fs_bake_panorama",
                PANORAMA_FORMAT,
                &[&[COLOR_TEXTURE]],
            )),
            inputs: gpu.texture_group(&[COLOR_TEXTURE], &[&clouds]),
            view: gpu.render_target("panorama", square(1), PANORAMA_FORMAT, 1),
            baked: None,
        });
        Self { clouds, panorama }
    }

    /// Returns the texture that the world pass draws the sky from.
    pub(crate) fn resize(&mut self, gpu: &Gpu, size: Size) -> &wgpu::TextureView {
        let Some(panorama) = &mut self.panorama else { return &self.clouds };
        let width = (size.height * 2).next_power_of_two().min(MAX_PANORAMA_WIDTH);
        if panorama.view.texture().width() != width {
            panorama.view = gpu.render_target("panorama", Size { width, height: width * 3 / 8 }, PANORAMA_FORMAT, 1);
            panorama.baked = None;
        }
        &panorama.view
    }

    pub(crate) fn bake(&mut self, encoder: &mut FrameEncoder, sky: Sky) {
        if let Some(panorama) = &mut self.panorama
            && panorama.baked.replace(sky) != Some(sky)
        {
            encoder
                .begin_pass("panorama", Attachments::cleared(&panorama.view))
                .draw_full_screen(&panorama.pipeline, &panorama.inputs);
        }
    }
}
