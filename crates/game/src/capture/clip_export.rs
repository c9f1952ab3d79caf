//! Writes one clip into the player's folder on a thread of its own, so that the game goes on meanwhile.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};

use systemflare_replay::Replay;
use systemflare_store::UserDir;

use super::{CaptureError, CaptureFolder, ClipRequest, OffscreenRenderer, write_clip};

/// Dropping it cancels the export, and waits until its unfinished file is gone.
pub(crate) struct ClipExport {
    path: PathBuf,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<(), CaptureError>>>,
}

#[derive(Default)]
struct Shared {
    /// The bits of an `f64`.
    progress: AtomicU64,
    is_cancelled: AtomicBool,
}

impl ClipExport {
    pub(crate) fn start(
        replay: PathBuf,
        request: ClipRequest,
        offscreen: OffscreenRenderer,
        user_dir: Option<&UserDir>,
    ) -> Result<Self, CaptureError> {
        request.spec.check()?;
        let (path, file) = CaptureFolder::Clips.new_file(user_dir, request.spec.format.extension())?;
        let shared = Arc::<Shared>::default();
        let mut report = {
            let shared = shared.clone();
            move |fraction: f64| {
                shared.progress.store(fraction.to_bits(), Relaxed);
                if shared.is_cancelled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
        };
        let export = move || {
            let replay = Replay::open(&replay)?;
            offscreen.run(request.spec.size, &request.settings, |renderer| {
                write_clip(replay, &request, file, renderer, &mut report)
            })
        };
        Ok(Self { path, shared, thread: Some(thread::Builder::new().name("clip".into()).spawn(export)?) })
    }

    /// From 0 to 1.
    pub(crate) fn progress(&self) -> f64 {
        f64::from_bits(self.shared.progress.load(Relaxed))
    }

    pub(crate) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    /// It stops after the frame that is being drawn.
    pub(crate) fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    /// The clip's path or the error, once, when the thread has ended.
    pub(crate) fn poll(&mut self) -> Option<Result<PathBuf, CaptureError>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(super::join(thread).map(|()| self.path.clone()))
    }
}

impl Drop for ClipExport {
    fn drop(&mut self) {
        self.cancel();
        // There is nobody left to tell of an error.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
