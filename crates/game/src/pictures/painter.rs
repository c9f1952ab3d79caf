//! The thread that gets a level's picture: from the cache, or by drawing it with a renderer of its own.

use std::hash::Hash;
use std::time::Duration;

use systemflare_clip::halved;
use systemflare_core::Tuning;
use systemflare_scene::{Image, Quality, Renderer};
use systemflare_settings::ColorVision;
use systemflare_sim::Level;
use systemflare_ui::{LevelId, PictureSize};
use systemflare_view::{arena_picture, course_picture};

use super::cache::PictureCache;
use crate::capture::OffscreenRenderer;
use crate::library::{AnyLevel, LevelSource};
use crate::worker::Queue;

/// How long an idle renderer is kept, since opening one is slow and holding one takes memory.
const RENDERER_PATIENCE: Duration = Duration::from_secs(3);

/// All that decides what a picture shows.
#[derive(Clone, PartialEq)]
pub(super) struct Subject {
    pub(super) source: LevelSource,
    pub(super) quality: Quality,
    pub(super) colors: ColorVision,
}

impl Subject {
    fn cache_key(&self) -> impl Hash {
        (&self.source, self.quality as u8, self.colors as u8)
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct PictureJob {
    pub(super) id: LevelId,
    pub(super) size: PictureSize,
    pub(super) subject: Subject,
    /// If not, it fails unless the picture is in the cache.
    pub(super) may_draw: bool,
}

pub(super) struct Painter {
    pub(super) offscreen: OffscreenRenderer,
    pub(super) cache: Option<PictureCache>,
}

impl Painter {
    /// Opens a renderer only once a picture is missing from the cache.
    pub(super) fn run(&self, queue: &Queue<PictureJob, Image>) {
        while let Some(job) = queue.next(Duration::ZERO) {
            let cached = self.cached(&job);
            if cached.is_some() || !job.may_draw {
                queue.finish(cached.map(|picture| reduced(picture, job.size)));
                continue;
            }
            let opened = self.offscreen.run_at(PictureSize::Full.pixels(), job.subject.quality, |renderer| {
                for job in std::iter::once(job.clone()).chain(std::iter::from_fn(|| queue.next(RENDERER_PATIENCE))) {
                    let picture = self.cached(&job).or_else(|| self.draw(&job, renderer));
                    queue.finish(picture.map(|picture| reduced(picture, job.size)));
                }
                Ok(())
            });
            if opened.is_err() {
                queue.finish(None);
            }
        }
    }

    fn cached(&self, job: &PictureJob) -> Option<Image> {
        self.cache.as_ref()?.load(job.subject.cache_key())
    }

    fn draw(&self, job: &PictureJob, renderer: &mut dyn Renderer) -> Option<Image> {
        let subject @ Subject { source, quality, colors } = job.may_draw.then_some(&job.subject)?;
        let scene = match source.read().ok()? {
            AnyLevel::Arena(arena) => arena_picture(Level::new(*arena, Tuning::default()).into(), *colors, renderer),
            AnyLevel::Course(course) => course_picture(course, *colors, renderer),
        };
        let size = PictureSize::Full.pixels();
        renderer.configure((*quality).into());
        renderer.resize(size);
        renderer.draw(&scene).ok()?;
        let picture = renderer.read_back().ok().filter(|picture| picture.size == size)?;
        // After a save, what was read may not be the version that the key names.
        if let Some(cache) = self.cache.as_ref().filter(|_| source.latest() == *source) {
            cache.save(subject.cache_key(), &picture);
        }
        Some(picture)
    }
}

fn reduced(picture: Image, size: PictureSize) -> Image {
    match size {
        PictureSize::Full => picture,
        PictureSize::Half => halved(&picture),
        PictureSize::Quarter => halved(&halved(&picture)),
    }
}
