//! Presents the framebuffer in a window, through softbuffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use systemflare_scene::{RenderError, Window};

use crate::framebuffer::Framebuffer;

pub(crate) struct WindowSurface(Surface<Arc<dyn Window>, Arc<dyn Window>>);

impl WindowSurface {
    pub(crate) fn open(window: Arc<dyn Window>) -> Result<Self, RenderError> {
        Context::new(window.clone()).and_then(|context| Surface::new(&context, window)).map(Self).map_err(window_error)
    }

    /// If the surface fails, it is recreated and tried once more.
    pub(crate) fn show(&mut self, framebuffer: &Framebuffer) -> Result<(), RenderError> {
        self.present(framebuffer).or_else(|_| {
            *self = Self::open(self.0.window().clone())?;
            self.present(framebuffer).map_err(window_error)
        })
    }

    fn present(&mut self, framebuffer: &Framebuffer) -> Result<(), SoftBufferError> {
        let side = |pixels: usize| NonZeroU32::new(pixels as u32).unwrap_or(NonZeroU32::MIN);
        self.0.resize(side(framebuffer.width), side(framebuffer.height))?;
        let mut buffer = self.0.buffer_mut()?;
        buffer.copy_from_slice(&framebuffer.pixels);
        buffer.present()
    }
}

fn window_error(error: SoftBufferError) -> RenderError {
    RenderError(format!("the window cannot be drawn on: {error}"))
}
