//! Draws screenshots and saves them into the player's folder, each on a thread of its own.

use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use systemflare_clip::write_png;
use systemflare_scene::Scene;

use super::{CaptureError, CaptureFolder, OffscreenRenderer, UploadCache};
use crate::context::GameContext;

/// Each holds a renderer, with all its memory.
const MAX_UNFINISHED: usize = 3;

/// Those that are being saved. Dropping it waits for them, so that quitting loses none.
#[derive(Default)]
pub(crate) struct Screenshots(Vec<JoinHandle<Result<PathBuf, CaptureError>>>);

impl Screenshots {
    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= MAX_UNFINISHED
    }

    /// Starts to save `scene`, at the window's size.
    pub(crate) fn take(
        &mut self,
        scene: Scene,
        uploads: UploadCache,
        offscreen: OffscreenRenderer,
        context: &GameContext,
    ) -> io::Result<()> {
        let (path, mut file) = CaptureFolder::Screenshots.new_file(context.user_dir.as_ref(), "png")?;
        let (size, settings) = (context.window_size, context.settings.clone());
        let save = move || {
            offscreen.run(size, &settings, |renderer| {
                uploads.upload_to(renderer);
                renderer.resize(size);
                renderer.draw(&scene)?;
                write_png(&renderer.read_back()?, &mut file)?;
                Ok(file.commit()?)
            })?;
            Ok(path)
        };
        self.0.push(thread::Builder::new().name("screenshot".into()).spawn(save)?);
        Ok(())
    }

    /// The path or the error of one that has ended.
    pub(crate) fn poll(&mut self) -> Option<Result<PathBuf, CaptureError>> {
        let index = self.0.iter().position(JoinHandle::is_finished)?;
        Some(super::join(self.0.remove(index)))
    }
}

impl Drop for Screenshots {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            // There is nobody left to tell of an error.
            let _ = thread.join();
        }
    }
}
