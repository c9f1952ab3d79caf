//! From starting the real program to its main menu on the screen.

use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::reference::ReferenceStep;
use crate::xvfb::Xvfb;
use crate::{BenchResult, Budgets, Timings};

/// In reference steps.
const BUDGET: f64 = 3500.0;

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    let (times, step) = ReferenceStep::around(starts);
    let mut times = times?;
    println!("{:<56} once   {:>9.1?}", "start to menu, with no shaders cached", times.remove(0));
    let times = Timings::from_iter(times);
    times.print("start to menu");
    budgets.require_steps("median start", times.percentile(50), step.clock, BUDGET);
    Ok(())
}

fn starts() -> BenchResult<Vec<Duration>> {
    let xvfb = Xvfb::start()?;
    let (server, screen) = x11rb::connect(Some(&xvfb.display))?;
    let root = server.setup().roots[screen].root;
    let is_lit = || -> BenchResult<bool> {
        let pixel = server.get_image(ImageFormat::Z_PIXMAP, root, 1000, 200, 1, 1, !0)?.reply()?;
        Ok(pixel.data.iter().take(3).any(|channel| *channel > 0))
    };
    let until = |wanted: bool| -> BenchResult {
        let start = Instant::now();
        while is_lit()? != wanted {
            (start.elapsed().as_secs() < 30).then_some(()).ok_or("the menu never came, or never went")?;
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    };
    let mut times = Vec::new();
    for _ in 0..6 {
        until(false)?;
        let (start, _game) = (Instant::now(), xvfb.spawn_game("")?);
        until(true)?;
        times.push(start.elapsed());
        // The driver writes its cache of shaders in the background.
        std::thread::sleep(Duration::from_millis(500));
    }
    Ok(times)
}
