//! What egui lacks for text in any script: the system's fonts, and right-to-left order.
//!
//! The canvas applies both to whatever was painted, so no widget needs to know of them.

mod bidi;
mod fallback;
mod font_file;
mod right_to_left;
mod system_fonts;
#[cfg(all(test, target_os = "linux"))]
mod tests;

pub(crate) use bidi::keep_direction;
pub(crate) use fallback::FontFallback;
pub(crate) use right_to_left::{RightToLeft, caret_offset};
