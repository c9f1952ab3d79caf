//! Our half of the comparison with OpenArena: the [`StressMatch`] played, drawn at Low and presented, without vsync.

use std::sync::Arc;
use std::time::Instant;

use systemflare_render::WgpuRenderer;
use systemflare_scene::{Graphics, Quality, Renderer, Target};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use crate::BenchResult;
use crate::stress_match::{SCREEN, StressMatch};

/// Most of a minute of play.
const FRAMES: u32 = 1000;

pub(crate) fn run(_: &mut crate::Budgets) -> BenchResult {
    let mut app = App(Ok(()));
    EventLoop::new()?.run_app(&mut app)?;
    app.0
}

struct App(BenchResult);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = play(event_loop);
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

fn play(event_loop: &ActiveEventLoop) -> BenchResult {
    let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(SCREEN.width, SCREEN.height));
    let mut graphics = Graphics::from(Quality::Low);
    graphics.vsync = false;
    let mut renderer =
        WgpuRenderer::open(Target::Window(Arc::new(event_loop.create_window(attributes)?)), SCREEN, graphics)?;
    println!("{}", renderer.adapter_name());

    let mut stress = StressMatch::new(&mut renderer)?;
    let mut frame = || -> BenchResult {
        stress.advance();
        let scene = stress.scene(&mut renderer);
        renderer.draw(&scene)?;
        if renderer.draw_calls() == 0 { Err("a frame was skipped".into()) } else { Ok(()) }
    };
    // The first frames compile shaders and cache the sky and the static shadows. OpenArena does not time its loading either.
    (0..3).try_for_each(|_| frame())?;
    let start = Instant::now();
    (0..FRAMES).try_for_each(|_| frame())?;
    println!("{FRAMES} frames {} seconds", start.elapsed().as_secs_f64());
    Ok(())
}
