//! Lethal speed, low health, the warning and near misses, in the pixels and in the words on the screen.

mod crosshair;
mod lethal;
mod low_health;
mod near_misses;
mod survival;
mod warning;

use std::ops::Range;

use systemflare_core::PlayerId;
use systemflare_raster::SoftwareRenderer;
use systemflare_scene::{Image, Quality, Renderer, Size, Target};
use systemflare_settings::{Comfort, Settings};
use systemflare_ui::{Canvas, Hud, HudEvents, Overlay};
use systemflare_view::{FrameTime, Viewpoint};
use testkit::*;

use crate::view::SoloView;

const SIZE: Size = Size { width: 640, height: 360 };

/// Columns and rows of the picture.
type Region = (Range<u32>, Range<u32>);

const LEFT_EDGE: Region = (0..40, 110..250);
const RIGHT_EDGE: Region = (600..640, 110..250);
const TOP_CORNERS: [Region; 2] = [(0..60, 0..50), (580..640, 0..50)];
const MIDDLE: Region = (220..420, 110..250);
const CROSSHAIR: Region = (295..345, 155..205);
const SPEED_PANEL: Region = (235..405, 312..348);
const HEALTH_PANEL: Region = (138..220, 328..348);

/// Player 0's screen at the end of a scenario.
struct Screenshot {
    image: Image,
    /// Each piece of text, with its centre.
    words: Vec<(String, [f32; 2])>,
}

impl Screenshot {
    fn of(setup: &ScenarioBuilder, ticks: u32) -> Self {
        Self::with(setup, ticks, |_| ())
    }

    /// With every comfort slider at zero.
    fn calm(setup: &ScenarioBuilder, ticks: u32) -> Self {
        Self::with(setup, ticks, |settings| settings.comfort = Comfort::default().calmed())
    }

    fn with(setup: &ScenarioBuilder, ticks: u32, change: impl FnOnce(&mut Settings)) -> Self {
        let (mut scenario, mut settings, me) = (setup.load(ticks), Settings::default(), PlayerId(0));
        change(&mut settings);
        let mut renderer = SoftwareRenderer::open(Target::Offscreen, SIZE, Quality::Low.into()).unwrap();
        let mut view = SoloView::new(scenario.world(), Viewpoint::Player(me), settings.comfort, &mut renderer);
        let (mut events, mut canvas) = (HudEvents::default(), Canvas::default());
        while let Some(world) = scenario.step() {
            view.update(world);
            events.observe(world, me);
        }
        let mut scene = view.scene(scenario.world(), FrameTime::LAST_TICK);
        let hud = Some(Hud::new(scenario.world(), me, &scene, &events, &settings));
        scene.interface = canvas.draw(&Overlay { hud, ..Overlay::new(&settings) }, SIZE, &mut renderer);
        renderer.draw(&scene).unwrap();
        let center = |[left, top, right, bottom]: [f32; 4]| [(left + right) / 2.0, (top + bottom) / 2.0];
        let words = canvas.visible_text().map(|(text, rect)| (text.to_owned(), center(rect))).collect();
        Self { image: renderer.read_back().unwrap(), words }
    }

    fn position_of(&self, text: &str) -> Option<[f32; 2]> {
        self.words.iter().find(|(word, _)| word == text).map(|(_, at)| *at)
    }

    fn says(&self, text: &str) -> bool {
        self.position_of(text).is_some()
    }

    fn pixels(&self, (columns, rows): Region) -> impl Iterator<Item = [u8; 4]> {
        rows.flat_map(move |y| columns.clone().map(move |x| self.image.pixels[(y * SIZE.width + x) as usize]))
    }

    /// The fraction of a region's pixels that are `wanted`.
    fn share(&self, region: Region, wanted: impl Fn([u8; 4]) -> bool) -> f64 {
        self.pixels(region.clone()).filter(|&pixel| wanted(pixel)).count() as f64 / area(&region)
    }

    /// The fraction of a region's pixels whose brightness clearly differs from that in `other`.
    fn share_changed(&self, other: &Self, region: Region) -> f64 {
        let pairs = self.pixels(region.clone()).zip(other.pixels(region.clone()));
        pairs.filter(|&(a, b)| (brightness(a) - brightness(b)).abs() > 15.0).count() as f64 / area(&region)
    }
}

fn area((columns, rows): &Region) -> f64 {
    (columns.len() * rows.len()) as f64
}

fn is_amber([red, green, blue, _]: [u8; 4]) -> bool {
    red > 225 && (150..215).contains(&green) && blue < 90
}

fn is_red([red, green, blue, _]: [u8; 4]) -> bool {
    red > 70 && green < 60 && blue < red / 2 + 10
}

/// Player 0 floats at a steady speed, and looks up at the empty indigo sky.
fn floating(speed: f64) -> ScenarioBuilder {
    scenario().arena("void").tuning("gravity = 0").facing(0.0, 80.0).velocity([0.0, speed, 0.0])
}

/// [`floating`] at rest, and struck at once by a shard that leaves about `health` and does not stun.
fn hurt(health: f64) -> ScenarioBuilder {
    let speed = HIGH * ((100.0 - health) / 120.0).sqrt();
    floating(0.0).prop("shard", [0.0, 1.2, 1.6], &format!("velocity = [0, 0, {}]", -speed))
}
