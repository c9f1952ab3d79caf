//! Frames that a renderer skips under Wayland, where the next redraw waits for the last frame to be shown.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use systemflare_client::{OpenedRenderer, play_with};
use systemflare_render::WgpuRenderer;
use systemflare_scene::Window;
use winit::raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle};

use super::desktop::Desktop;
use super::wayland::Sway;
use super::*;
use crate::hosting::rig::GameProcess;
use crate::support::subprocess::{parent_folder, this_test};

/// A window that can refuse its handle, so that no surface can be made on it.
#[derive(Debug)]
struct FlakyWindow {
    window: Arc<dyn Window>,
    refuses: AtomicBool,
}

impl HasDisplayHandle for FlakyWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.window.display_handle()
    }
}

impl HasWindowHandle for FlakyWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        if self.refuses.load(Ordering::Relaxed) { Err(HandleError::Unavailable) } else { self.window.window_handle() }
    }
}

/// The real renderer, which prints what came of each frame. When the file `reset` appears, its device is lost and
/// cannot be opened again for one frame, as in a driver's reset.
struct ResettingRenderer {
    inner: WgpuRenderer,
    window: Arc<FlakyWindow>,
    reset: PathBuf,
    reports_skips: bool,
}

impl Renderer for ResettingRenderer {
    fn open(_: Target, _: Size, _: Graphics) -> Result<Self, RenderError> {
        Err(RenderError("it is opened by `play`".to_owned()))
    }

    fn configure(&mut self, graphics: Graphics) {
        self.inner.configure(graphics);
    }

    fn quality(&self) -> Quality {
        self.inner.quality()
    }

    fn resize(&mut self, size: Size) {
        self.inner.resize(size);
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.inner.upload_mesh(id, mesh);
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.inner.upload_texture(id, image);
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let is_reset = std::fs::remove_file(&self.reset).is_ok();
        if is_reset {
            self.inner.lose_device();
        }
        self.window.refuses.store(is_reset, Ordering::Relaxed);
        self.inner.draw(scene)?;
        println!(
            "frame {}{}",
            if is_reset { "reset and " } else { "" },
            if self.inner.draw_calls() == 0 { "skipped" } else { "shown" }
        );
        Ok(())
    }

    fn skipped_frame(&self) -> bool {
        self.reports_skips && self.inner.skipped_frame()
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        self.inner.read_back()
    }
}

fn play(folder: &Path, reports_skips: bool) {
    let open = |target, size, graphics| {
        let Target::Window(window) = target else { panic!("the game opens a window") };
        let window = Arc::new(FlakyWindow { window, refuses: false.into() });
        let inner = WgpuRenderer::open(Target::Window(window.clone()), size, graphics)?;
        let renderer = Box::new(ResettingRenderer { inner, window, reset: folder.join("reset"), reports_skips });
        Ok(OpenedRenderer { renderer, warning: None })
    };
    play_with(launch(folder, small_launch(&TempFolder::new()).level), None, open, &mut |_| ()).unwrap();
}

/// Plays under Sway, which is given `command` first, and sees frames come again after a skipped one.
fn outlives_a_skipped_frame(reports_skips: bool, command: &str) {
    if let Some(folder) = parent_folder() {
        return play(&folder, reports_skips);
    }
    let (desktop, home) = (Desktop::new(), TempFolder::new());
    let sway = Sway::start(&desktop);
    let mut game = GameProcess::start(sway.adopt(&mut this_test(&home)));
    game.prints("frame shown");
    sway.command(command);
    for _ in 0..2 {
        std::fs::write(home.path("reset"), "").unwrap();
        game.prints("frame reset and skipped");
        for _ in 0..5 {
            game.prints("frame shown");
        }
    }
}

#[test]
fn under_wayland_a_window_without_focus_is_drawn_again_after_a_skipped_frame() {
    // The workspace takes the focus, and the window stays in sight.
    outlives_a_skipped_frame(true, "focus parent");
}

#[test]
fn under_wayland_the_focused_window_is_drawn_again_even_if_its_renderer_does_not_report_the_skip() {
    outlives_a_skipped_frame(false, "[app_id=systemflare] focus");
}
