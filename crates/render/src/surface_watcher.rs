//! Detects a lost surface on OpenGL, where wgpu does not report it, by watching the native window handle.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use systemflare_scene::{RenderError, Target, Window};

use crate::gpu::Gpu;
use crate::output::surface_lost;

pub(crate) struct SurfaceWatcher {
    window: Arc<dyn Window>,
    /// Of the native window that the surface was created on.
    handle_hash: Option<u64>,
}

impl SurfaceWatcher {
    /// `None` on backends that report a loss, and offscreen.
    pub(crate) fn new(gpu: &Gpu, target: Target) -> Option<Self> {
        let Target::Window(window) = target else { return None };
        (gpu.adapter.get_info().backend == wgpu::Backend::Gl)
            .then(|| Self { handle_hash: handle_hash(&*window), window })
    }

    /// Fails once the native window has gone, or been replaced.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        if handle_hash(&*self.window) == self.handle_hash { Ok(()) } else { Err(surface_lost()) }
    }
}

/// A hash, since keeping the raw handle would make the renderer `!Send`.
fn handle_hash(window: &dyn Window) -> Option<u64> {
    window.window_handle().ok().map(|handle| BuildHasherDefault::<DefaultHasher>::new().hash_one(handle))
}
