//! The error of `play`.

use systemflare_scene::RenderError;

/// Why the game could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// There is no desktop to open a window on.
    #[error("no display was found to open a window on; start the game from a desktop session")]
    NoDisplay,
    /// The desktop refused to open one.
    #[error("the window could not be opened: {0}")]
    Window(String),
    /// The desktop went away while the game ran.
    #[error("the connection to the desktop was lost")]
    Disconnected,
    /// The renderer failed.
    #[error(transparent)]
    Render(#[from] RenderError),
}
