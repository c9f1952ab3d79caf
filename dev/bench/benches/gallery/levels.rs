//! The menus' picture of each built-in arena and trial, a labelled contact sheet of each kind, and the picture of any
//! file that is named.

use std::path::Path;
use std::sync::Arc;

use systemflare_arena::{Arena, match_arenas, read_level_file};
use systemflare_clip::halved;
use systemflare_core::Tuning;
use systemflare_course::{Course, CourseKind, built_in_courses};
use systemflare_scene::{Image, Renderer, Size};
use systemflare_settings::ColorVision;
use systemflare_sim::Level;
use systemflare_ui::Canvas;
use systemflare_view::{arena_picture, course_picture};

use crate::{BenchResult, Gallery, STANDARD};

const SHEET_COLUMNS: usize = 5;
/// In pixels.
const SHEET_GAP: usize = 8;
const SHEET_COLOR: [u8; 4] = [0x12, 0x15, 0x2E, 0xFF];

enum Subject {
    Arena(Arc<Level>),
    Course(Arc<Course>),
}

impl Subject {
    fn arena(arena: Arena) -> Self {
        Self::Arena(Level::new(arena, Tuning::default()).into())
    }

    fn name(&self) -> &str {
        match self {
            Self::Arena(level) => &level.arena().name,
            Self::Course(course) => course.name(),
        }
    }

    fn draw(self, gallery: &Gallery) -> BenchResult<Image> {
        let (name, colors, renderer) =
            (self.name().to_owned(), ColorVision::Standard, &mut gallery.open_renderer(STANDARD)?);
        let mut scene = match self {
            Self::Arena(level) => arena_picture(level, colors, renderer),
            Self::Course(course) => course_picture(course, colors, renderer),
        };
        scene.interface = Canvas::waiting_for_fonts().draw_caption(&name, STANDARD, renderer);
        renderer.draw(&scene)?;
        Ok(renderer.read_back()?)
    }
}

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    let arenas = match_arenas().map(|name| Ok(Subject::arena(Arena::find(name, Path::new(""))??)));
    render_sheet("sheet-arenas", arenas.collect::<BenchResult<_>>()?, gallery)?;

    let courses = built_in_courses().map(|source| Course::read(&source, &Tuning::default()));
    let courses = courses.collect::<Result<Vec<_>, _>>()?;
    let trials = courses.into_iter().filter(|course| course.kind == CourseKind::Trial);
    render_sheet("sheet-trials", trials.map(|course| Subject::Course(course.into())).collect(), gallery)?;

    for path in gallery.filters.iter().map(Path::new).filter(|path| path.is_file()) {
        let subject = match read_level_file(path).and_then(|source| Course::read(&source, &Tuning::default())) {
            Ok(course) => Subject::Course(course.into()),
            Err(as_course) => Subject::arena(Arena::read(path).map_err(|error| format!("{error}; or {as_course}"))?),
        };
        gallery
            .save(&format!("picture-{}", path.file_stem().unwrap_or_default().display()), &subject.draw(gallery)?)?;
    }
    Ok(())
}

fn render_sheet(sheet: &str, subjects: Vec<Subject>, gallery: &Gallery) -> BenchResult {
    let mut cells = Vec::new();
    for subject in subjects {
        let name = format!("{}-{}", sheet.replace("sheet", "picture"), subject.name().to_lowercase().replace(' ', "-"));
        if gallery.wants(sheet) || gallery.wants(&name) {
            let picture = subject.draw(gallery)?;
            gallery.save(&name, &picture)?;
            cells.push(halved(&picture));
        }
    }
    if gallery.wants(sheet) { gallery.save(sheet, &tiled(&cells)) } else { Ok(()) }
}

/// The cells, which are all of one size, in rows.
fn tiled(cells: &[Image]) -> Image {
    let [cell_width, cell_height] = [cells[0].size.width, cells[0].size.height].map(|side| side as usize);
    let width = SHEET_GAP + SHEET_COLUMNS.min(cells.len()) * (cell_width + SHEET_GAP);
    let height = SHEET_GAP + cells.len().div_ceil(SHEET_COLUMNS) * (cell_height + SHEET_GAP);
    let mut pixels = vec![SHEET_COLOR; width * height];
    for (index, cell) in cells.iter().enumerate() {
        let left = SHEET_GAP + index % SHEET_COLUMNS * (cell_width + SHEET_GAP);
        let top = SHEET_GAP + index / SHEET_COLUMNS * (cell_height + SHEET_GAP);
        for (y, row) in (top..).zip(cell.pixels.chunks(cell_width)) {
            pixels[y * width + left..][..cell_width].copy_from_slice(row);
        }
    }
    Image { size: Size { width: width as u32, height: height as u32 }, pixels }
}
