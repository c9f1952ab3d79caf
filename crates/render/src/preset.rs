//! What the player's graphics settings come to on this adapter.

use systemflare_scene::{Graphics, Quality, Size};

use crate::gpu::{Gpu, HDR};

/// Everything that the pipelines are built for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Preset {
    /// Never [`Quality::Auto`].
    pub(crate) quality: Quality,
    pub(crate) samples: u32,
}

impl Preset {
    pub(crate) fn new(gpu: &Gpu, graphics: Graphics) -> Self {
        let quality = match graphics.quality {
            Quality::Auto if gpu.in_software => Quality::Low,
            Quality::Auto => Quality::High,
            chosen => chosen,
        };
        // At twice the scale each pixel has four samples already.
        Self::of(quality, gpu.can_multisample && scale(graphics) < 2.0)
    }

    pub(crate) fn of(quality: Quality, may_multisample: bool) -> Self {
        Self { quality, samples: if may_multisample && quality != Quality::Low { 4 } else { 1 } }
    }

    /// Whether the world is drawn in linear light, with bloom, a moving sky and the shadows of moving things.
    pub(crate) fn is_hdr(self) -> bool {
        self.quality != Quality::Low
    }

    /// Whether it also has ambient occlusion and the softest shadows.
    pub(crate) fn is_rich(self) -> bool {
        self.quality == Quality::High
    }

    pub(crate) fn world_format(self, output: wgpu::TextureFormat) -> wgpu::TextureFormat {
        if self.is_hdr() { HDR } else { output }
    }

    /// Constants and not uniforms, because a software adapter pays for both sides of every branch.
    pub(crate) fn wgsl(self) -> String {
        let (hdr, rich, samples) = (self.is_hdr(), self.is_rich(), self.samples);
        format!("const HDR: bool = {hdr};\nconst RICH: bool = {rich};\nconst SAMPLES: u32 = {samples}u;\n")
    }
}

/// The resolution at which the world is drawn for an output of this size.
pub(crate) fn world_size(gpu: &Gpu, graphics: Graphics, output: Size) -> Size {
    let scaled = |side: u32| (f64::from(side) * scale(graphics)).round() as u32;
    gpu.drawable(Size { width: scaled(output.width), height: scaled(output.height) })
}

fn scale(graphics: Graphics) -> f64 {
    if graphics.render_scale.is_nan() { 1.0 } else { graphics.render_scale.clamp(0.25, 2.0) }
}
