//! The menu's pictures of levels: asks another thread for those on the screen, and keeps the latest as textures.

mod cache;
mod painter;

use std::collections::BTreeMap;
use std::time::Duration;

use cache::PictureCache;
use painter::{Painter, PictureJob, Subject};
use systemflare_scene::{Image, Renderer, Size, TextureId};
use systemflare_settings::Settings;
use systemflare_store::UserDir;
use systemflare_ui::{LevelId, LevelPictures, PictureSize, ShownLevel};

use crate::capture::OffscreenRenderer;
use crate::library::Library;
use crate::worker::Worker;

/// Past this, the textures that have been off the screen the longest are dropped.
const MAX_TEXTURE_BYTES: u32 = 16 << 20;
/// Clear of the ids of the interface's fonts, and of the compositor's views.
const FIRST_TEXTURE: u64 = 1 << 16;
/// Nothing is drawn for a page that the player only passes through, since that would slow the start of their match.
const DRAWING_DELAY: Duration = Duration::from_millis(400);

pub(crate) struct Pictures {
    /// `None` if the game has no renderer to draw them with.
    painter: Option<Worker<PictureJob, Image>>,
    textures: LevelPictures,
    /// What each of `textures` shows, and the frame in which it was last on the screen.
    uploaded: BTreeMap<(LevelId, PictureSize), (Subject, u64)>,
    /// The pictures on the screen that have not come, and why.
    missing: BTreeMap<LevelId, (Subject, Missing)>,
    frame: u64,
    /// How long there have been pictures on the screen.
    shown_for: Duration,
}

#[derive(Clone, Copy)]
enum Missing {
    NotCached,
    NotDrawn,
}

impl Pictures {
    pub(crate) fn new(offscreen: Option<OffscreenRenderer>, user_dir: Option<&UserDir>) -> Self {
        let painter = offscreen.map(|offscreen| {
            let painter = Painter { cache: user_dir.map(|dir| PictureCache::new(dir, offscreen.name())), offscreen };
            Worker::with_thread_body("level pictures", move |queue| painter.run(queue))
        });
        let (uploaded, missing) = (BTreeMap::new(), BTreeMap::new());
        Self { painter, textures: LevelPictures::default(), uploaded, missing, frame: 0, shown_for: Duration::ZERO }
    }

    pub(crate) fn textures(&self) -> &LevelPictures {
        &self.textures
    }

    /// Whether a picture on the screen is yet to come.
    pub(crate) fn is_busy(&self) -> bool {
        let is_delayed = self.missing.values().any(|(_, missing)| matches!(missing, Missing::NotCached));
        self.painter.as_ref().is_some_and(Worker::is_busy) || (is_delayed && self.shown_for < DRAWING_DELAY)
    }

    /// Uploads the pictures that have arrived, and asks for those that are `shown` and missing or out of date.
    pub(crate) fn update(
        &mut self,
        elapsed: Duration,
        shown: &[ShownLevel],
        (library, settings): (&Library, &Settings),
        renderer: &mut dyn Renderer,
    ) {
        let Some(arrived) = self.painter.as_mut().map(Worker::take_finished) else { return };
        self.frame += 1;
        for (job, picture) in arrived {
            self.take_in(job, picture, renderer);
        }
        // One that could not be drawn is tried again when it next comes onto the screen.
        self.missing.retain(|id, _| shown.iter().any(|level| level.id == *id));
        let has_pictures = shown.iter().any(|level| level.picture.is_some());
        self.shown_for = if has_pictures { self.shown_for + elapsed } else { Duration::ZERO };

        let mut jobs: Vec<_> = shown.iter().filter_map(|level| self.job_for(level, library, settings)).collect();
        // What is in the cache never waits behind what must be drawn.
        jobs.sort_by_key(|job| job.may_draw);
        if let Some(painter) = &mut self.painter {
            painter.set_jobs(jobs);
        }
        self.drop_oldest(renderer);
    }

    /// Marks the level's textures as in use, and says what is still to be done for it.
    fn job_for(&mut self, shown: &ShownLevel, library: &Library, settings: &Settings) -> Option<PictureJob> {
        let (id, size) = (shown.id, shown.picture?);
        let level = library.get(id).filter(|level| !level.entry.is_broken())?;
        let (quality, colors) = (OffscreenRenderer::quality_for(settings), settings.comfort.colors);
        let subject = Subject { source: level.source.clone(), quality, colors };
        if let Some((uploaded, last_shown)) = self.uploaded.get_mut(&(id, size)) {
            *last_shown = self.frame;
            if *uploaded == subject {
                return None;
            }
        }
        let may_draw = match self.missing.get(&id).filter(|(tried, _)| *tried == subject) {
            None => false,
            Some((_, Missing::NotCached)) if level.is_read && self.shown_for >= DRAWING_DELAY => true,
            Some((_, Missing::NotCached | Missing::NotDrawn)) => return None,
        };
        Some(PictureJob { id, size, subject, may_draw })
    }

    fn take_in(&mut self, job: PictureJob, picture: Option<Image>, renderer: &mut dyn Renderer) {
        let Some(picture) = picture else {
            let why = if job.may_draw { Missing::NotDrawn } else { Missing::NotCached };
            self.missing.insert(job.id, (job.subject, why));
            return;
        };
        let (key, textures) = ((job.id, job.size), &mut self.textures.0);
        let unused = (FIRST_TEXTURE..).map(TextureId).find(|id| textures.values().all(|used| used != id));
        renderer.upload_texture(*textures.entry(key).or_insert(unused.unwrap_or(TextureId(FIRST_TEXTURE))), &picture);
        self.missing.remove(&job.id);
        self.uploaded.insert(key, (job.subject, self.frame));
    }

    /// A renderer cannot drop a texture, so each is replaced by one pixel.
    fn drop_oldest(&mut self, renderer: &mut dyn Renderer) {
        let bytes = |&(_, size): &(LevelId, PictureSize)| 4 * size.pixels().width * size.pixels().height;
        while self.uploaded.keys().map(bytes).sum::<u32>() > MAX_TEXTURE_BYTES
            && let Some((&key, &(_, last_shown))) = self.uploaded.iter().min_by_key(|(_, (_, frame))| *frame)
            && last_shown < self.frame
        {
            self.uploaded.remove(&key);
            if let Some(texture) = self.textures.0.remove(&key) {
                renderer.upload_texture(texture, &Image { size: Size { width: 1, height: 1 }, pixels: vec![[0; 4]] });
            }
        }
    }
}

impl Drop for Pictures {
    /// A graphics driver may crash if the process exits while another thread is in it.
    fn drop(&mut self) {
        if let Some(painter) = &mut self.painter {
            painter.join();
        }
    }
}
