//! Clips and screenshots. A window's renderer cannot be read back, so each is drawn by another, on its own thread.

mod clip;
mod clip_export;
mod folder;
mod offscreen;
mod presets;
mod screenshots;
mod uploads;

pub use clip::{CaptureError, ClipRequest, write_clip};
pub(crate) use clip_export::ClipExport;
pub(crate) use folder::{CaptureFolder, create_folder};
pub use offscreen::OffscreenRenderer;
pub(crate) use presets::{PRESETS, preset_list};
pub(crate) use screenshots::Screenshots;
pub(crate) use uploads::UploadCache;

fn join<T>(thread: std::thread::JoinHandle<Result<T, CaptureError>>) -> Result<T, CaptureError> {
    thread.join().unwrap_or_else(|_| Err(std::io::Error::other("its thread crashed").into()))
}
