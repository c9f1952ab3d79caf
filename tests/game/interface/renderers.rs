//! Both renderers in real windows, checked in the pixels that the X server holds.

use std::num::NonZeroU32;
use std::process::Command;
use std::ptr::NonNull;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use systemflare_game::{Launch, MatchConfig};
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};
use systemflare_sim::Mode;
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XcbDisplayHandle, XcbWindowHandle,
};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, WindowClass};
use x11rb::xcb_ffi::XCBConnection;

use super::desktop::{Desktop, GameWindow, TIMEOUT};
use crate::hosting::rig::{GameProcess, game, home};
use crate::support::subprocess::{parent_folder, this_test};
use rendering_tests::stage::{SIZE, SceneFixture};

const AMBER: [u8; 4] = [0xFF, 0xB0, 0x20, 255];

fn pixels_of(server: &impl Connection, window: u32, size: Size) -> Vec<[u8; 4]> {
    let image = server.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, size.width as u16, size.height as u16, u32::MAX);
    let bytes = image.unwrap().reply().unwrap().data;
    bytes.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue, 255]).collect()
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !holds() {
        assert!(Instant::now() < deadline, "the window never showed it");
        std::thread::sleep(TIMEOUT / 2000);
    }
}

#[test]
fn with_the_software_renderer_the_menu_leads_into_a_match_that_is_seen_and_played() {
    let desktop = Desktop::new();
    let mut game = GameWindow::open(&desktop, &["--renderer", "software"]);
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    // Each row's colour at the left edge, where the menu's backdrop is.
    let window = game.window.parse().unwrap();
    let edge = |height| pixels_of(&server, window, Size { width: 1, height });
    let is_dark = |height| edge(height).iter().all(|&[red, green, blue, _]| red.max(green) < 90 && blue > 0);
    eventually(|| is_dark(240));

    desktop.xdotool("key Down key Return key Return");
    game.after_ticks(30);
    eventually(|| !is_dark(240));
    desktop.xdotool("mousemove_relative -- 0 -200");
    game.until("looked up", |player| player["pitch"].as_f64().unwrap() >= 20.0);

    desktop.xdotool(&format!("windowsize --sync {window} 403 301 key Escape"));
    game.until_paused(&desktop);
    eventually(|| is_dark(301));
    desktop.xdotool("key Up key Return");
    assert!(game.process.0.wait().unwrap().success());
}

#[test]
fn with_no_adapter_the_game_plays_in_software_and_says_so_on_the_screen() {
    let (desktop, home) = (Desktop::new(), home());
    let mut play = game(&home, &["play", "--arena", "flat", "--bots", "0", "--size", "640x360", "--trace"]);
    let mut game = GameProcess::start(play.env("DISPLAY", &desktop.display).env("WGPU_BACKEND", "none"));
    assert!(game.logs("warning: Drawing in software").contains("no usable graphics adapter was found"));
    game.prints(r#""state":"ground""#);
    let window = desktop.await_answer("search --onlyvisible --name ^SystemFlare$", |found| !found.is_empty());
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    // A warning has an amber edge, and nothing else in the top right corner does.
    eventually(|| {
        let top = pixels_of(&server, window.parse().unwrap(), Size { width: 640, height: 50 });
        top.chunks(640).filter(|row| row[320..].contains(&AMBER)).count() > 20
    });
}

/// Somebody else's renderer, with only the methods that have no default. It prints what each frame had.
struct ThirdPartyRenderer {
    inner: SoftwareRenderer,
    target: &'static str,
}

impl Renderer for ThirdPartyRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let name = if matches!(target, Target::Offscreen) { "offscreen" } else { "window" };
        Ok(Self { inner: SoftwareRenderer::open(target, size, graphics)?, target: name })
    }
    fn configure(&mut self, _: Graphics) {}
    fn quality(&self) -> Quality {
        Quality::Low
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
        assert!(!scene.is_split());
        let kind = if scene.instances.is_empty() { "pictures" } else { "a world" };
        println!("{}: {kind} from {:?}", self.target, scene.camera.position);
        self.inner.draw(scene)
    }
    fn read_back(&mut self) -> Result<Image, RenderError> {
        self.inner.read_back()
    }
}

#[test]
fn a_third_party_renderer_is_played_in_split_screen_with_no_change_to_it() {
    if let Some(folder) = parent_folder() {
        let alone = driver::launch(&folder, super::small_launch(&home()).level);
        let launch = Launch { match_config: Some(MatchConfig::new(Mode::Deathmatch, 0)), players: 2, ..alone };
        let size = Size { width: 320, height: 180 };
        return systemflare_client::play::<ThirdPartyRenderer>(launch, Some(size), &mut |_| ()).unwrap();
    }
    let (desktop, home) = (Desktop::new(), home());
    let mut game = GameProcess::start(this_test(&home).env("DISPLAY", &desktop.display).env_remove("WAYLAND_DISPLAY"));
    game.prints("window: pictures");
    let [first, second] = [(); 2].map(|()| game.prints("offscreen: a world"));
    assert_ne!(first, second, "each view has its own camera");

    let window = desktop.await_answer("search --onlyvisible --name ^SystemFlare", |found| !found.is_empty());
    let (server, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    // Down the right edge, past the menu: each view has a sky over a floor, and a dark divider parts them.
    eventually(|| {
        let pixels = pixels_of(&server, window.parse().unwrap(), Size { width: 320, height: 180 });
        let light = |row: usize| testkit::brightness(pixels[row * 320 + 318]);
        [0, 91].iter().all(|top| light(top + 85) > light(top + 3) + 5.0) && light(85) > light(90) + 5.0
    });
}

/// A window of the test's own, which can be destroyed and replaced under a renderer.
#[derive(Debug)]
struct TestWindow {
    server: XCBConnection,
    window: AtomicU32,
}

impl TestWindow {
    fn open(desktop: &Desktop) -> Arc<Self> {
        let (server, _) = XCBConnection::connect(Some(&std::ffi::CString::new(&*desktop.display).unwrap())).unwrap();
        let pane = Self { server, window: AtomicU32::new(0) };
        pane.replace();
        Arc::new(pane)
    }

    fn replace(&self) {
        let Self { server, window } = self;
        let (new, root) = (server.generate_id().unwrap(), server.setup().roots[0].root);
        let (width, height, class) = (SIZE.width as u16, SIZE.height as u16, WindowClass::INPUT_OUTPUT);
        server.create_window(0, new, root, 0, 0, width, height, 0, class, 0, &Default::default()).unwrap();
        if let old @ 1.. = window.swap(new, Ordering::Relaxed) {
            server.destroy_window(old).unwrap();
        }
        server.map_window(new).unwrap().check().unwrap();
    }

    /// Draws until the window holds just what the same scene gives offscreen.
    #[track_caller]
    fn await_picture<R: Renderer>(&self, stage: &mut SceneFixture<R>) {
        let wanted =
            SceneFixture::<R>::new(Quality::Low).with_tile_and_overlay().render(|scene| *scene = stage.scene.clone());
        eventually(|| {
            stage.renderer.draw(&stage.scene).unwrap();
            pixels_of(&self.server, self.window.load(Ordering::Relaxed), SIZE) == wanted.pixels
        });
    }
}

#[expect(unsafe_code, reason = "a handle can only be made from a raw one")]
impl HasDisplayHandle for TestWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let handle = XcbDisplayHandle::new(NonNull::new(self.server.get_raw_xcb_connection()), 0);
        // SAFETY: the connection is open for as long as `self` is borrowed.
        Ok(unsafe { DisplayHandle::borrow_raw(handle.into()) })
    }
}

#[expect(unsafe_code, reason = "a handle can only be made from a raw one")]
impl HasWindowHandle for TestWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let handle = XcbWindowHandle::new(NonZeroU32::new(self.window.load(Ordering::Relaxed)).unwrap());
        // SAFETY: an X11 window's handle is a number, which need not stay valid.
        Ok(unsafe { WindowHandle::borrow_raw(handle.into()) })
    }
}

#[test]
fn a_window_shows_the_software_renderers_picture_pixel_for_pixel() {
    let desktop = Desktop::new();
    let pane = TestWindow::open(&desktop);
    pane.await_picture(
        &mut SceneFixture::<SoftwareRenderer>::with_target(Target::Window(pane.clone()), Quality::Low.into())
            .with_tile_and_overlay(),
    );
}

#[test]
fn a_window_is_drawn_on_again_after_its_device_is_lost_and_after_its_surface_is() {
    let desktop = Desktop::new();
    let pane = TestWindow::open(&desktop);
    let mut stage = SceneFixture::<WgpuRenderer>::with_target(Target::Window(pane.clone()), Quality::Low.into())
        .with_tile_and_overlay();
    pane.await_picture(&mut stage);

    stage.renderer.lose_device();
    stage.scene.camera.position.x += 1.0;
    pane.await_picture(&mut stage);

    pane.replace();
    pane.await_picture(&mut stage);
}

/// The environment chooses the backend, so this runs the test above in a process of its own.
#[test]
fn opengl_too_outlives_the_loss_of_its_device_and_of_its_surface() {
    let test = "renderers::a_window_is_drawn_on_again_after_its_device_is_lost_and_after_its_surface_is";
    let output = Command::new(std::env::current_exe().unwrap()).arg(test).env("WGPU_BACKEND", "gl").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}
