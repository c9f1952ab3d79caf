//! A still picture of an arena or a course, for the menus.

mod framing;

use std::sync::Arc;

use framing::Framing;
use systemflare_core::Seed;
use systemflare_core::math::UP;
use systemflare_course::{Course, CourseRun};
use systemflare_scene::{Renderer, Scene};
use systemflare_settings::{ColorVision, Comfort};
use systemflare_sim::{Level, Mode, World};

use crate::{FrameTime, Ghosts, PlayerView, ViewShape, Viewpoint, WorldView};

/// The vertical field of view, in degrees.
const FOV: f64 = 55.0;
/// In AU.
const MAX_CEILING_HEIGHT: f64 = 100.0;

/// The arena with nobody in it. It uploads the level's meshes to `renderer`.
pub fn arena_picture(level: Arc<Level>, colors: ColorVision, renderer: &mut dyn Renderer) -> Scene {
    let framing = authored_framing(&level).unwrap_or_else(|| Framing::of_arena(level.arena()));
    let world = World::new(level, Mode::Roam, Seed::default());
    still_view(&world, framing, colors).scene(&world, &WorldView::new(&world, colors, renderer), FrameTime::LAST_TICK)
}

/// The course before its clock starts. It uploads the level's meshes to `renderer`.
pub fn course_picture(course: Arc<Course>, colors: ColorVision, renderer: &mut dyn Renderer) -> Scene {
    let framing = authored_framing(&course.level).unwrap_or_else(|| Framing::of_course(&course));
    let run = CourseRun::new(course);
    let view = still_view(run.world(), framing, colors);
    let mut scene = view.scene(run.world(), &WorldView::new(run.world(), colors, renderer), FrameTime::LAST_TICK);
    view.draw_course(&mut scene, &run, Ghosts::default(), 1.0);
    scene
}

/// A fixed view from inside an arena that shows little from the air, unless its `camera` is out in the open.
pub(crate) fn indoor_viewpoint(level: &Level) -> Option<Viewpoint> {
    let authored = authored_framing(level);
    if authored.is_some_and(|view| level.terrain().raycast(view.position, UP, MAX_CEILING_HEIGHT).is_none()) {
        return None;
    }
    Framing::if_indoors(level.arena(), level.terrain()).map(|found| authored.unwrap_or(found).viewpoint())
}

fn authored_framing(level: &Level) -> Option<Framing> {
    level.arena().camera.map(|camera| Framing { position: camera.position, target: camera.target })
}

fn still_view(world: &World, framing: Framing, colors: ColorVision) -> PlayerView {
    let mut view = PlayerView::new(world, framing.viewpoint(), Comfort { fov: FOV, colors, ..Comfort::default() });
    view.set_shape(ViewShape::SMALL_PICTURE);
    view
}
