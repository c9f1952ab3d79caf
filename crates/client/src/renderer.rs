//! How the caller of `play_with` supplies a renderer, once there is a window to draw on.

use systemflare_scene::{Graphics, RenderError, Renderer, Size, Target};

/// A renderer that is ready to draw.
pub struct OpenedRenderer<'a> {
    pub renderer: Box<dyn Renderer + 'a>,
    /// Shown to the player at the start, such as why this is a fallback.
    pub warning: Option<String>,
}

impl<'a> OpenedRenderer<'a> {
    /// Opens an `R`, with no warning.
    pub fn open<R: Renderer + 'a>(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        Ok(Self { renderer: Box::new(R::open(target, size, graphics)?), warning: None })
    }
}

/// Opens a renderer on a target of this size.
pub(crate) type OpenRenderer<'a> = dyn Fn(Target, Size, Graphics) -> Result<OpenedRenderer<'a>, RenderError> + 'a;
