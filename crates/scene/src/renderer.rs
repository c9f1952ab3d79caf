//! The seam between the game and whatever draws it.

use std::fmt::Debug;
use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::{Image, Mesh, MeshId, Scene, TextureId};

/// Width and height in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// Across.
    pub width: u32,
    /// Down.
    pub height: u32,
}

impl Size {
    /// Whether there is nothing to draw on, as in a minimised window.
    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }
}

/// Anything that a renderer can present to.
pub trait Window: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync> Window for T {}

/// Where frames go.
#[derive(Debug, Clone)]
pub enum Target {
    /// Onto the screen.
    Window(Arc<dyn Window>),
    /// Into memory, for [`Renderer::read_back`]. It needs no display.
    Offscreen,
}

/// How much to spend on a frame.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quality {
    /// Whatever suits the hardware.
    #[default]
    Auto,
    /// Speed first.
    Low,
    /// Everything on.
    High,
}

/// Why a renderer cannot go on, as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RenderError(pub String);

/// Draws [`Scene`]s.
pub trait Renderer {
    /// Starts drawing to `target`.
    fn open(target: Target, size: Size, quality: Quality) -> Result<Self, RenderError>
    where
        Self: Sized;

    /// Follows a change in the target's size, which may become empty.
    fn resize(&mut self, size: Size);

    /// Keeps a mesh, in place of any that had this id.
    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh);

    /// Keeps a texture, in place of any that had this id.
    fn upload_texture(&mut self, id: TextureId, image: &Image);

    /// Draws a frame and shows it. It skips ids that it does not know, and frames that nobody could see.
    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError>;

    /// The last frame drawn to [`Target::Offscreen`].
    fn read_back(&mut self) -> Result<Image, RenderError>;
}
