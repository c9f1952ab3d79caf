//! The sky's dome, and Low's panorama, which is baked whenever the sky changes.

use std::ops::Range;

use systemflare_scene::{Size, Sky};

use crate::encoder::{Attachments, FrameEncoder};
use crate::frame_data::FrameData;
use crate::gpu::{COLOR_TEXTURE, Gpu, GroupLayout, square};
use crate::pipelines::{PipelineBuilder, PipelineDesc};

/// The dome's quads, in rows from the zenith down. Must match `sky_dome.wgsl`.
const DOME_COLUMNS: u32 = 12;
const DOME: Range<u32> = 0..8 * DOME_COLUMNS;
/// The live sky's fragment shaders and their quads. Each has only the clouds that can be seen at its height.
const LIVE_BANDS: &[(&str, Range<u32>)] = &[
    ("fs_upper_sky", 0..2 * DOME_COLUMNS),
    ("fs_lower_sky", 2 * DOME_COLUMNS..4 * DOME_COLUMNS),
    ("fs_cloud_sea", 4 * DOME_COLUMNS..DOME.end),
];

const PANORAMA_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const MAX_PANORAMA_WIDTH: u32 = 2048;
const BAKE_INPUTS: &GroupLayout = &[COLOR_TEXTURE];

/// The fragment shaders that draw the sky, and their quads of the dome.
pub(crate) fn dome_bands(is_live: bool) -> &'static [(&'static str, Range<u32>)] {
    if is_live { LIVE_BANDS } else { &[("fs_panorama", DOME)] }
}

pub(crate) struct Panorama {
    pipeline: wgpu::RenderPipeline,
    view: wgpu::TextureView,
    /// The sky that `view` holds.
    baked: Option<Sky>,
}

impl Panorama {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        Self {
            pipeline: builder.build(PipelineDesc {
                vertex: "vs_bake_panorama",
                ..PipelineDesc::full_screen("fs_bake_panorama", PANORAMA_FORMAT, &[BAKE_INPUTS])
            }),
            view: builder.gpu.render_target("panorama", square(1), PANORAMA_FORMAT, 1),
            baked: None,
        }
    }

    /// Returns its texture. That follows the output's size and not the world's, so a new render scale keeps it.
    pub(crate) fn resize(&mut self, gpu: &Gpu, output: Size) -> &wgpu::TextureView {
        let width = (output.height * 2).next_power_of_two().min(MAX_PANORAMA_WIDTH);
        if self.view.texture().width() != width {
            self.view = gpu.render_target("panorama", Size { width, height: width * 3 / 8 }, PANORAMA_FORMAT, 1);
            self.baked = None;
        }
        &self.view
    }

    pub(crate) fn bake(
        &mut self,
        gpu: &Gpu,
        encoder: &mut FrameEncoder,
        data: &FrameData,
        clouds: &wgpu::TextureView,
        sky: Sky,
    ) {
        if self.baked.replace(sky) != Some(sky) {
            let pass = &mut encoder.begin_pass("panorama", Attachments::cleared(&self.view));
            pass.set_bind_group(1, &gpu.texture_group(BAKE_INPUTS, &[clouds]), &[]);
            data.bind(pass);
            pass.draw_quads(&self.pipeline, DOME);
        }
    }
}
