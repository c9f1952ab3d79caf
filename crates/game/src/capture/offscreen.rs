//! How the game opens a second renderer, which draws into memory.

use std::sync::Arc;

use systemflare_scene::{Compositor, Graphics, Quality, RenderError, Renderer, Size, Target};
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
        let of: fn(Size, Graphics, &mut Work) -> Result<(), CaptureError> =
            |size, graphics, work| lend(&open_boxed::<R>, size, graphics, work);
        Self(Arc::new(of))
    }

    pub fn new(
        open: impl Fn(Size, Graphics) -> Result<Box<dyn Renderer>, RenderError> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |size, graphics, work| lend(&open, size, graphics, work)))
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

fn open_boxed<'a, R: Renderer + 'a>(size: Size, graphics: Graphics) -> Result<Box<dyn Renderer + 'a>, RenderError> {
    Ok(Box::new(R::open(Target::Offscreen, size, graphics)?))
}

/// Lends `work` a renderer that can draw a screenshot of split-screen.
fn lend<'a>(
    open: &impl Fn(Size, Graphics) -> Result<Box<dyn Renderer + 'a>, RenderError>,
    size: Size,
    graphics: Graphics,
    work: &mut Work,
) -> Result<(), CaptureError> {
    let mut renderer = Compositor::wrap(open(size, graphics)?, size, graphics, |size, graphics| {
        let second: Box<dyn Renderer + '_> = open(size, graphics)?;
        Ok(second)
    });
    work(&mut *renderer)
}
