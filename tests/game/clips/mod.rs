//! Clips and screenshots: the encoders, the command line, the viewer, and the replays of trial runs.

mod command_line;
mod gif_encoder;
mod runs;
mod screenshots;
mod viewer;

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, Instant};

use driver::{GameDriver, launch};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_game::{Launch, OffscreenRenderer};
use systemflare_input::Control;
use systemflare_raster::SoftwareRenderer;
use systemflare_scene::{Graphics, Image, Renderer, Size, Target};
use systemflare_sim::Level;
use winit::keyboard::KeyCode;

use crate::support::TempFolder;

/// Fourteen seconds of six bots in Crucible.
const FIGHT: &[u8] = include_bytes!("../../samples/replay-2.replay");
const WINDOW: Size = Size { width: 640, height: 360 };
const ESCAPE: Control = Control::Key(KeyCode::Escape);
const ENTER: Control = Control::Key(KeyCode::Enter);

type Driver = GameDriver<SoftwareRenderer>;

/// A GIF as a browser would show it.
struct DecodedGif {
    frames: Vec<Image>,
    /// In hundredths of a second.
    delays: Vec<u16>,
    loops: bool,
}

impl DecodedGif {
    fn read(path: &Path) -> Self {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
        let size = Size { width: decoder.width().into(), height: decoder.height().into() };
        let mut shown = Image { size, pixels: vec![[0; 4]; (size.width * size.height) as usize] };
        let (mut frames, mut delays) = (Vec::new(), Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!((frame.dispose, frame.buffer.len()), (gif::DisposalMethod::Keep, 4 * shown.pixels.len()));
            for (old, new) in shown.pixels.iter_mut().zip(frame.buffer.as_chunks::<4>().0) {
                *old = if new[3] == 0 { *old } else { *new };
            }
            frames.push(shown.clone());
            delays.push(frame.delay);
        }
        Self { frames, delays, loops: decoder.repeat() == gif::Repeat::Infinite }
    }

    fn seconds(&self) -> f64 {
        self.delays.iter().map(|&delay| f64::from(delay)).sum::<f64>() / 100.0
    }
}

/// The mean difference of a channel, from 0 to 255.
fn difference(a: &Image, b: &Image) -> f64 {
    assert_eq!(a.size, b.size);
    let channels =
        a.pixels.iter().zip(&b.pixels).flat_map(|(a, b)| (0..3).map(|channel| a[channel].abs_diff(b[channel])));
    channels.map(f64::from).sum::<f64>() / (3 * a.pixels.len()) as f64
}

/// The names in a folder, hidden ones too, in order.
fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn home_with(settings: &str) -> TempFolder {
    TempFolder::new().with("settings.toml", format!("format = 1\n{settings}"))
}

fn software_launch(home: &TempFolder) -> Launch {
    let level = Level::new(Arena::find("flat", Path::new("")).unwrap().unwrap(), Tuning::default());
    Launch { offscreen: Some(OffscreenRenderer::of::<SoftwareRenderer>()), ..launch(&home.path(""), level) }
}

fn start(launch: Launch) -> Driver {
    GameDriver::new(launch, WINDOW, SoftwareRenderer::open(Target::Offscreen, WINDOW, Graphics::default()).unwrap())
}

/// What the window shows now.
fn picture(driver: &mut Driver) -> Image {
    let scene = driver.scene();
    driver.renderer.draw(&scene).unwrap();
    driver.renderer.read_back().unwrap()
}

fn shows(driver: &mut Driver, words: &str) -> bool {
    driver.scene();
    driver.game.visible_text().any(|(text, _)| text.contains(words))
}

/// Runs frames until another thread's work has put `words` on the screen.
#[track_caller]
fn wait_until_shown(driver: &mut Driver, words: &str) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !shows(driver.wait(0.0), words) {
        let texts: Vec<_> = driver.game.visible_text().map(|(text, _)| text).collect();
        assert!(Instant::now() < deadline, "{words:?} is not among {texts:?}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
