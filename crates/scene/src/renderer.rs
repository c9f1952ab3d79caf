//! The [`Renderer`] trait, through which the game draws, and its settings.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::{Image, Mesh, MeshId, Scene, TextureId};

/// Width and height in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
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
    /// Most of the look, for modest hardware.
    Medium,
    /// Everything on.
    High,
}

/// How frames are drawn and shown.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Graphics {
    /// How much to spend on a frame.
    pub quality: Quality,
    /// The world's resolution as a share of the target's, from 0.25 to 2: anything else is taken as the nearest, and
    /// NaN as 1. The interface is always drawn in full.
    pub render_scale: f64,
    /// Whether a frame waits for the display.
    pub vsync: bool,
}

impl Default for Graphics {
    fn default() -> Self {
        Quality::Auto.into()
    }
}

impl From<Quality> for Graphics {
    fn from(quality: Quality) -> Self {
        Self { quality, render_scale: 1.0, vsync: true }
    }
}

/// Why a renderer cannot go on, as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RenderError(pub String);

/// Draws [`Scene`]s.
pub trait Renderer {
    /// Starts drawing to `target`.
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError>
    where
        Self: Sized;

    /// Draws as `graphics` says from the next frame on, and keeps all that was uploaded. It is cheap when nothing
    /// has changed.
    fn configure(&mut self, graphics: Graphics);

    /// Says that [`Self::configure`] may soon ask for `quality`. A renderer can compile its shaders in the
    /// meantime, so that the change does not stall a frame. It changes nothing that is drawn.
    fn prepare(&mut self, quality: Quality) {
        let _ = quality;
    }

    /// The quality in use, which is never [`Quality::Auto`].
    fn quality(&self) -> Quality;

    /// Follows a change in the target's size, which may become empty. It is called before every frame.
    fn resize(&mut self, size: Size);

    /// Keeps a mesh, in place of any that had this id. A triangle that names a vertex which is not there is left out.
    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh);

    /// Keeps a texture, in place of any that had this id.
    fn upload_texture(&mut self, id: TextureId, image: &Image);

    /// As [`Self::upload_texture`], for an `image` that differs only in `rows` from the last with this id, as a
    /// font atlas does when it gains a glyph. A renderer may copy just those.
    fn update_texture(&mut self, id: TextureId, image: &Image, rows: Range<u32>) {
        let _ = rows;
        self.upload_texture(id, image);
    }

    /// Draws a frame and shows it. It skips ids that it does not know, and frames that nobody could see.
    /// An error ends the game, so what can be recovered from, such as a lost device, is not one.
    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError>;

    /// Whether [`Self::draw`] draws each of [`Scene::views_in`] in its area. If not, the game puts a
    /// [`Compositor`](crate::Compositor) round the renderer, which is slower and needs nothing of it.
    fn draws_views(&self) -> bool {
        false
    }

    /// Whether the last [`Self::draw`] showed nothing. Wayland asks for no more frames until one is shown, so the game
    /// then draws again unasked.
    fn skipped_frame(&self) -> bool {
        false
    }

    /// The last frame drawn to [`Target::Offscreen`]. Every pixel is opaque.
    fn read_back(&mut self) -> Result<Image, RenderError>;
}
