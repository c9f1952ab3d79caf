//! The one place that names a renderer.

use clap::ValueEnum;
use systemflare_client::{Launch, PlayError, play};
use systemflare_raster::SoftwareRenderer;
#[cfg(feature = "wgpu")]
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Quality, RenderError, Renderer, Size, Target};
use systemflare_sim::World;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum RendererArg {
    /// On the graphics card
    #[cfg(feature = "wgpu")]
    #[default]
    Wgpu,
    /// On the processor: plainer, and needs no graphics driver
    #[cfg_attr(not(feature = "wgpu"), default)]
    Software,
}

impl RendererArg {
    pub(crate) fn play(
        self,
        launch: Launch,
        size: Option<Size>,
        after_tick: &mut dyn FnMut(&World),
    ) -> Result<(), PlayError> {
        let played = match self {
            #[cfg(feature = "wgpu")]
            Self::Wgpu => play::<WgpuRenderer>(launch, size, after_tick),
            Self::Software => play::<SoftwareRenderer>(launch, size, after_tick),
        };
        played.map_err(|error| if let PlayError::Render(error) = error { self.advise(error).into() } else { error })
    }

    pub(crate) fn offscreen(self, size: Size) -> Result<Box<dyn Renderer>, RenderError> {
        fn open<R: Renderer + 'static>(size: Size) -> Result<Box<dyn Renderer>, RenderError> {
            Ok(Box::new(R::open(Target::Offscreen, size, Quality::High.into())?))
        }
        let opened = match self {
            #[cfg(feature = "wgpu")]
            Self::Wgpu => open::<WgpuRenderer>(size),
            Self::Software => open::<SoftwareRenderer>(size),
        };
        opened.map_err(|error| self.advise(error))
    }

    fn advise(self, error: RenderError) -> RenderError {
        if self == Self::Software { error } else { RenderError(format!("{error}, or try `--renderer software`")) }
    }
}
