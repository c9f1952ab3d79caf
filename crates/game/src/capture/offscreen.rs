//! How the game opens a second renderer, which draws into memory.

use std::sync::Arc;

use systemflare_scene::{Graphics, Quality, RenderError, Renderer, Size, Target};
use systemflare_settings::Settings;

use super::CaptureError;

/// A renderer need not be `Send` or `'static`, so it is lent to the work on the thread that opened it.
type Lend = dyn Fn(Size, Graphics, &mut Work) -> Result<(), CaptureError> + Send + Sync;
type Work<'a> = dyn FnMut(&mut dyn Renderer) -> Result<(), CaptureError> + 'a;

/// Opens renderers for clips and screenshots.
#[derive(Clone)]
pub struct OffscreenRenderer(Arc<Lend>);

impl OffscreenRenderer {
    pub fn of<R: Renderer>() -> Self {
        let lend: fn(Size, Graphics, &mut Work) -> Result<(), CaptureError> =
            |size, graphics, work| work(&mut R::open(Target::Offscreen, size, graphics)?);
        Self(Arc::new(lend))
    }

    pub fn new(
        open: impl Fn(Size, Graphics) -> Result<Box<dyn Renderer>, RenderError> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |size, graphics, work| work(&mut *open(size, graphics)?)))
    }

    /// Opens a renderer for `work`. Auto quality is High here, since nobody waits for each frame.
    pub(super) fn run(
        &self,
        size: Size,
        settings: &Settings,
        work: impl FnOnce(&mut dyn Renderer) -> Result<(), CaptureError>,
    ) -> Result<(), CaptureError> {
        let chosen = settings.video.graphics.quality;
        let quality = if chosen == Quality::Auto { Quality::High } else { chosen };
        let mut work = Some(work);
        self.0(size, quality.into(), &mut |renderer| work.take().map_or(Ok(()), |work| work(renderer)))
    }
}
