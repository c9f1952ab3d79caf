//! `cargo xtask gallery`: a fixed set of pictures for review, in `target/gallery`.
//!
//! It draws each scenario in `gallery/`, moments of real matches, each level, and each screen at three sizes. Arguments
//! keep only the pictures that have one of them in their name, and the absolute path of an arena or a course adds its
//! picture. `--low` draws on Low, which is far quicker without a GPU.

mod career;
mod challenges;
mod characters;
mod cosmetics;
mod courses;
mod duels;
mod endings;
mod feedback;
mod hud;
mod levels;
mod lobby;
mod moment;
mod pickers;
mod replays;
mod screens;
mod scripts;
mod seats;
mod server_list;
mod split_screen;
mod survival;
mod tour;

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use systemflare_core::PlayerId;
use systemflare_game::Viewport;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Image, Quality, Renderer, Scene, Size, Target};
use systemflare_settings::Comfort;
use systemflare_tools::Scenario;

type BenchResult<T = ()> = Result<T, Box<dyn Error>>;

const STANDARD: Size = Size { width: 1280, height: 720 };

struct Gallery {
    folder: PathBuf,
    filters: Vec<String>,
    quality: Quality,
}

fn main() -> BenchResult {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).ok_or("the workspace has moved")?;
    let filters = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let quality = if std::env::args().any(|argument| argument == "--low") { Quality::Low } else { Quality::High };
    let gallery = Gallery { folder: root.join("target/gallery"), filters, quality };
    fs::create_dir_all(&gallery.folder)?;
    scenarios(&gallery, &root.join("gallery"))?;
    for moment in [feedback::MOMENTS, hud::MOMENTS, characters::MOMENTS].concat() {
        moment.render(&gallery)?;
    }
    moment::render_random(&gallery)?;
    characters::render_podiums(&gallery)?;
    cosmetics::render(&gallery)?;
    duels::render(&gallery)?;
    survival::render(&gallery)?;
    challenges::render(&gallery)?;
    for render in [levels::render, split_screen::render, seats::render, server_list::render, scripts::render] {
        render(&gallery)?;
    }
    for size in [STANDARD, Size { width: 2560, height: 1080 }, Size { width: 3840, height: 2160 }] {
        for render in [
            screens::render,
            career::render,
            pickers::render,
            courses::render,
            endings::render,
            replays::render,
            lobby::render,
        ] {
            render(&gallery, size)?;
        }
    }
    println!("The pictures are in {}", gallery.folder.display());
    Ok(())
}

fn scenarios(gallery: &Gallery, folder: &Path) -> BenchResult {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<BenchResult<Vec<_>>>()?;
    paths.sort();
    let mut renderer = gallery.open_renderer(STANDARD)?;
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if gallery.wants(&name) {
            let mut scenario = Scenario::read(&path)?;
            let mut viewport = Viewport::new(scenario.world(), PlayerId(0), Comfort::default(), &mut renderer);
            while let Some(world) = scenario.step() {
                viewport.observe(world);
            }
            let scene = viewport.build_scene(scenario.world(), STANDARD, &mut renderer);
            gallery.add(&name, &scene, &mut renderer)?;
        }
    }
    Ok(())
}

impl Gallery {
    fn wants(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    fn open_renderer(&self, size: Size) -> BenchResult<WgpuRenderer> {
        Ok(WgpuRenderer::open(Target::Offscreen, size, self.quality.into())?)
    }

    fn add(&self, name: &str, scene: &Scene, renderer: &mut dyn Renderer) -> BenchResult {
        renderer.draw(scene)?;
        self.save(name, &renderer.read_back()?)
    }

    fn save(&self, name: &str, image: &Image) -> BenchResult {
        let file = BufWriter::new(File::create(self.folder.join(format!("{name}.png")))?);
        let mut encoder = png::Encoder::new(file, image.size.width, image.size.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(image.pixels.as_flattened())?;
        println!("{name}");
        Ok(())
    }
}
