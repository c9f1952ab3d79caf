//! Puts a picture on the screen, through softbuffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use systemflare_scene::{RenderError, Window};

use crate::picture::Picture;

pub(crate) struct Screen(Surface<Arc<dyn Window>, Arc<dyn Window>>);

impl Screen {
    pub(crate) fn open(window: Arc<dyn Window>) -> Result<Self, RenderError> {
        Context::new(window.clone()).and_then(|context| Surface::new(&context, window)).map(Self).map_err(refusal)
    }

    /// A surface that fails is made again, once.
    pub(crate) fn show(&mut self, picture: &Picture) -> Result<(), RenderError> {
        self.present(picture).or_else(|_| {
            *self = Self::open(self.0.window().clone())?;
            self.present(picture).map_err(refusal)
        })
    }

    fn present(&mut self, picture: &Picture) -> Result<(), SoftBufferError> {
        let side = |pixels: usize| NonZeroU32::new(pixels as u32).unwrap_or(NonZeroU32::MIN);
        self.0.resize(side(picture.width), side(picture.height))?;
        let mut buffer = self.0.buffer_mut()?;
        buffer.copy_from_slice(&picture.pixels);
        buffer.present()
    }
}

fn refusal(error: SoftBufferError) -> RenderError {
    RenderError(format!("the window cannot be drawn on: {error}"))
}
