//! What the sky is drawn from: the cloud texture, or on Low a panorama of the same sky that is baked once.

use systemflare_scene::{Size, Sky};

use crate::cloud_texture;
use crate::commands::{Attachments, Commands};
use crate::gpu::{COLORS, Gpu, square};
use crate::pipelines::{Recipe, Workshop};

const PANORAMA: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const WIDEST_PANORAMA: u32 = 2048;

pub(crate) struct SkyPass {
    clouds: wgpu::TextureView,
    panorama: Option<Panorama>,
}

struct Panorama {
    pipeline: wgpu::RenderPipeline,
    inputs: wgpu::BindGroup,
    view: wgpu::TextureView,
    /// What it shows.
    baked: Option<Sky>,
}

impl SkyPass {
    pub(crate) fn new(workshop: &Workshop) -> Self {
        let (gpu, clouds) = (workshop.gpu, cloud_texture::upload(workshop.gpu));
        let panorama = (!workshop.preset.is_hdr()).then(|| Panorama {
            pipeline: workshop.build(Recipe::full_screen("bake_sky", PANORAMA, &[&[COLORS]])),
            inputs: gpu.textures(&[COLORS], &[&clouds]),
            view: gpu.canvas("panorama", square(1), PANORAMA, 1),
            baked: None,
        });
        Self { clouds, panorama }
    }

    /// Returns the texture that the world pass draws the sky from.
    pub(crate) fn resize(&mut self, gpu: &Gpu, size: Size) -> &wgpu::TextureView {
        let Some(panorama) = &mut self.panorama else { return &self.clouds };
        let width = (size.height * 2).next_power_of_two().min(WIDEST_PANORAMA);
        if panorama.view.texture().width() != width {
            panorama.view = gpu.canvas("panorama", Size { width, height: width * 3 / 8 }, PANORAMA, 1);
            panorama.baked = None;
        }
        &panorama.view
    }

    pub(crate) fn bake(&mut self, commands: &mut Commands, sky: Sky) {
        if let Some(panorama) = &mut self.panorama
            && panorama.baked.replace(sky) != Some(sky)
        {
            commands
                .pass("panorama", Attachments::color(&panorama.view, false))
                .cover(&panorama.pipeline, &panorama.inputs);
        }
    }
}
