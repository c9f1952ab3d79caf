//! Resolves the player's graphics settings to what this adapter can do.

use systemflare_scene::{Graphics, Marking, Quality, Size, Tiling};

use crate::gpu::{Gpu, HDR_FORMAT};

/// The settings that are compiled into the pipelines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RenderPreset {
    /// Never [`Quality::Auto`].
    pub(crate) quality: Quality,
    /// MSAA samples per pixel.
    pub(crate) samples: u32,
}

impl RenderPreset {
    pub(crate) fn new(gpu: &Gpu, graphics: Graphics) -> Self {
        let automatic = if gpu.is_software { Quality::Low } else { Quality::High };
        let quality = if graphics.quality == Quality::Auto { automatic } else { graphics.quality };
        // A render scale of 2 is already 4× supersampling.
        Self::with_quality(quality, gpu.can_multisample && render_scale(graphics) < 2.0)
    }

    pub(crate) fn with_quality(quality: Quality, may_multisample: bool) -> Self {
        Self { quality, samples: if may_multisample && quality != Quality::Low { 4 } else { 1 } }
    }

    /// Whether the world is drawn in linear light, with bloom, a moving sky and the shadows of moving instances.
    pub(crate) fn is_hdr(self) -> bool {
        self.quality != Quality::Low
    }

    /// Whether it also has ambient occlusion and the softest shadows.
    pub(crate) fn is_high_quality(self) -> bool {
        self.quality == Quality::High
    }

    pub(crate) fn world_format(self, output: wgpu::TextureFormat) -> wgpu::TextureFormat {
        if self.is_hdr() { HDR_FORMAT } else { output }
    }

    /// WGSL constants, not uniforms, because a software adapter pays for both sides of every branch.
    pub(crate) fn shader_constants(self) -> String {
        let (hdr, high_quality, samples) = (self.is_hdr(), self.is_high_quality(), self.samples);
        let (markings, dark_window, lit_windows) = (Marking::ALL.len(), Tiling::DARK_WINDOW, Tiling::LIT_WINDOWS);
        format!(
            "const HDR: bool = {hdr};\nconst HIGH_QUALITY: bool = {high_quality};\nconst SAMPLES: u32 = {samples}u;\n\
             const MARKINGS: u32 = {markings}u;\nconst DARK_WINDOW: f32 = {dark_window};\n\
             const LIT_WINDOWS: f32 = {lit_windows};\n"
        )
    }
}

/// The resolution at which the world is drawn for an output of this size.
pub(crate) fn world_size(gpu: &Gpu, graphics: Graphics, output: Size) -> Size {
    let scaled = |side: u32| (f64::from(side) * render_scale(graphics)).round() as u32;
    gpu.clamp_size(Size { width: scaled(output.width), height: scaled(output.height) })
}

fn render_scale(graphics: Graphics) -> f64 {
    if graphics.render_scale.is_nan() { 1.0 } else { graphics.render_scale.clamp(0.25, 2.0) }
}
