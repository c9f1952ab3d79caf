//! OpenGL learns of a lost surface only as it presents, and wgpu keeps that to itself. So its window is watched.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use systemflare_scene::{RenderError, Target, Window};

use crate::gpu::Gpu;

pub(crate) struct Lookout {
    window: Arc<dyn Window>,
    /// Of the native window that the surface was made on.
    identity: Option<u64>,
}

impl Lookout {
    /// None where a loss is reported, or there is no surface to lose.
    pub(crate) fn post(gpu: &Gpu, target: Target) -> Option<Self> {
        let Target::Window(window) = target else { return None };
        (gpu.adapter.get_info().backend == wgpu::Backend::Gl).then(|| Self { identity: identity(&*window), window })
    }

    /// Fails once the native window has gone, or been replaced.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        if identity(&*self.window) == self.identity { Ok(()) } else { Err(crate::output::lost()) }
    }
}

/// A hash, since keeping the raw handle would tie the renderer to one thread.
fn identity(window: &dyn Window) -> Option<u64> {
    window.window_handle().ok().map(|handle| BuildHasherDefault::<DefaultHasher>::new().hash_one(handle))
}
