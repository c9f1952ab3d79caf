//! How the game opens a second renderer, which draws into memory.

use std::sync::Arc;

use systemflare_scene::{Compositor, Graphics, Quality, RenderError, Renderer, Size, Target};
use systemflare_settings::Settings;

use super::CaptureError;

/// A renderer need not be `Send` or `'static`, so it is lent to the work on the thread that opened it.
type Lend = dyn Fn(Size, Graphics, &mut Work) -> Result<(), CaptureError> + Send + Sync;
type Work<'a> = dyn FnMut(&mut dyn Renderer) -> Result<(), CaptureError> + 'a;

/// Opens renderers for clips, screenshots and the menus' pictures.
#[derive(Clone)]
pub struct OffscreenRenderer {
    lend: Arc<Lend>,
    name: &'static str,
}

impl OffscreenRenderer {
    pub fn of<R: Renderer>() -> Self {
        let of: fn(Size, Graphics, &mut Work) -> Result<(), CaptureError> =
            |size, graphics, work| lend(&open_boxed::<R>, size, graphics, work);
        Self { lend: Arc::new(of), name: std::any::type_name::<R>() }
    }

    pub fn new(
        open: impl Fn(Size, Graphics) -> Result<Box<dyn Renderer>, RenderError> + Send + Sync + 'static,
    ) -> Self {
        Self { lend: Arc::new(move |size, graphics, work| lend(&open, size, graphics, work)), name: "" }
    }

    /// Keeps its cached pictures apart from those of the program's other renderers.
    #[must_use]
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    /// Auto quality is High here, since nobody waits for each frame.
    pub(crate) fn quality_for(settings: &Settings) -> Quality {
        let chosen = settings.video.graphics.quality;
        if chosen == Quality::Auto { Quality::High } else { chosen }
    }

    /// Opens a renderer for `work`, of the quality that `settings` ask for.
    pub(super) fn run(
        &self,
        size: Size,
        settings: &Settings,
        work: impl FnOnce(&mut dyn Renderer) -> Result<(), CaptureError>,
    ) -> Result<(), CaptureError> {
        self.run_at(size, Self::quality_for(settings), work)
    }

    pub(crate) fn run_at(
        &self,
        size: Size,
        quality: Quality,
        work: impl FnOnce(&mut dyn Renderer) -> Result<(), CaptureError>,
    ) -> Result<(), CaptureError> {
        let mut work = Some(work);
        (self.lend)(size, quality.into(), &mut |renderer| work.take().map_or(Ok(()), |work| work(renderer)))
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
