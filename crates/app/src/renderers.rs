//! Chooses and opens a renderer. This is the only place that names one.

use clap::ValueEnum;
use systemflare_client::{OpenedRenderer, PlayError, play_with};
use systemflare_game::{Launch, OffscreenRenderer};
use systemflare_raster::SoftwareRenderer;
#[cfg(feature = "wgpu")]
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Graphics, Quality, RenderError, Renderer, Size, Target};
use systemflare_sim::World;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum RendererArg {
    /// On the graphics card, or in software if none can be used
    #[cfg(feature = "wgpu")]
    #[default]
    Auto,
    /// On the graphics card
    #[cfg(feature = "wgpu")]
    Wgpu,
    /// On the processor: plainer, and needs no graphics driver
    #[cfg_attr(not(feature = "wgpu"), default)]
    Software,
}

impl RendererArg {
    pub(crate) fn play(
        self,
        mut launch: Launch,
        size: Option<Size>,
        after_tick: &mut dyn FnMut(&World),
    ) -> Result<(), PlayError> {
        let offscreen = OffscreenRenderer::new(move |size, graphics| {
            self.open(Target::Offscreen, size, graphics).map(|opened| opened.renderer)
        });
        launch.offscreen = Some(offscreen.named(if self == Self::Software { "software" } else { "wgpu" }));
        let played =
            play_with(launch, size, move |target, size, graphics| self.open(target, size, graphics), after_tick);
        played.map_err(|error| if let PlayError::Render(error) = error { self.with_hint(error).into() } else { error })
    }

    pub(crate) fn open_offscreen(self, size: Size, quality: Quality) -> Result<Box<dyn Renderer>, RenderError> {
        let opened = self.open(Target::Offscreen, size, quality.into());
        opened.map(|opened| opened.renderer).map_err(|error| self.with_hint(error))
    }

    fn open(self, target: Target, size: Size, graphics: Graphics) -> Result<OpenedRenderer<'static>, RenderError> {
        match self {
            #[cfg(feature = "wgpu")]
            Self::Auto => Self::Wgpu.open(target.clone(), size, graphics).or_else(|cause| {
                use std::io::Write;
                let warning = format!("Drawing in software, which is plainer and slower: {cause}");
                let _ = writeln!(std::io::stderr(), "warning: {warning}");
                Ok(OpenedRenderer { warning: Some(warning), ..Self::Software.open(target, size, graphics)? })
            }),
            #[cfg(feature = "wgpu")]
            Self::Wgpu => OpenedRenderer::open::<WgpuRenderer>(target, size, graphics),
            Self::Software => OpenedRenderer::open::<SoftwareRenderer>(target, size, graphics),
        }
    }

    /// Suggests the software renderer, unless that is the one that failed.
    fn with_hint(self, error: RenderError) -> RenderError {
        if self == Self::Software { error } else { RenderError(format!("{error}, or try `--renderer software`")) }
    }
}
