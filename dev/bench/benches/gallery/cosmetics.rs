//! Pictures of the earned accents, trails and podium poses.

use std::path::Path;

use systemflare_arena::Arena;
use systemflare_core::{Aim, BodyClass, Cosmetics, PlayerId, PodiumPose, Seed, Team, TrailStyle, Vec3};
use systemflare_game::Viewport;
use systemflare_scene::Size;
use systemflare_settings::{Accent, ColorVision, Comfort};
use systemflare_sim::{Command, Level, Mode, PlayerStart, Score, World};
use systemflare_view::{Podium, PodiumFraming, WorldView};

use crate::{BenchResult, Gallery, STANDARD};

const PORTRAIT: Size = Size { width: 360, height: 480 };

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    render_trails(gallery, "cosmetics-trails-enemies", Team::Dusk, ColorVision::Standard)?;
    render_trails(gallery, "cosmetics-trails-team-mates", Team::Dawn, ColorVision::Standard)?;
    render_trails(gallery, "cosmetics-trails-red-green", Team::Dusk, ColorVision::RedGreen)?;
    render_trails(gallery, "cosmetics-trails-blue-yellow", Team::Dusk, ColorVision::BlueYellow)?;
    render_podium(gallery)?;
    render_showcases(gallery)
}

/// With no gravity, so that those who pass keep their height.
fn halo(mode: Mode) -> BenchResult<World> {
    let arena = Arena::find("halo", Path::new(""))??;
    Ok(World::new(Level::from_texts(arena.text(), "format = 1\ngravity = 0")?, mode, Seed(1)))
}

/// The `index`th earned accent, trail and pose, each in turn.
fn outfit(index: usize) -> (Accent, Cosmetics) {
    let accent = Accent::earned().cycle().nth(index).unwrap_or(Accent::of(PlayerId(0)));
    let trail = TrailStyle::ALL[index % TrailStyle::ALL.len()];
    (accent, Cosmetics { trail, pose: PodiumPose::ALL[index % PodiumPose::ALL.len()] })
}

fn dress(world: &mut World, id: PlayerId, index: usize) {
    let (accent, cosmetics) = outfit(index);
    world.set_accent(id, Some(accent.code()));
    world.set_cosmetics(id, cosmetics);
}

/// Each trail, one above the other, on players who fly past.
fn render_trails(gallery: &Gallery, name: &str, team: Team, colors: ColorVision) -> BenchResult {
    if !gallery.wants(name) {
        return Ok(());
    }
    let (mut world, mut renderer) = (halo(Mode::Scenario)?, gallery.open_renderer(STANDARD)?);
    let (position, team) = (Vec3::new(0.0, 6.0, 76.0), Some(team));
    world.add_player(PlayerStart { position, team: Some(Team::Dawn), ..PlayerStart::default() });
    let mut commands = vec![Command::default()];
    for index in 0..TrailStyle::ALL.len() {
        let (position, aim) = (Vec3::new(-10.0, 0.3 + 2.5 * index as f64, 64.0), Aim::new(-90.0, 0.0));
        let (velocity, body_class) = (Vec3::x() * 30.0, BodyClass::ALL[index % 3]);
        let id = world.add_player(PlayerStart { position, velocity, aim, body_class, team });
        dress(&mut world, id, index);
        commands.push(Command::idle(aim));
    }
    let mut viewport = Viewport::new(&world, PlayerId(0), Comfort { colors, ..Comfort::default() }, &mut renderer);
    for _ in 0..62 {
        world.step(&commands);
        viewport.observe(&world);
    }
    let scene = viewport.build_scene(&world, STANDARD, &mut renderer);
    gallery.add(name, &scene, &mut renderer)
}

fn render_podium(gallery: &Gallery) -> BenchResult {
    const NAME: &str = "cosmetics-podium";
    if !gallery.wants(NAME) {
        return Ok(());
    }
    let (mut world, mut renderer) = (halo(Mode::Deathmatch)?, gallery.open_renderer(STANDARD)?);
    for (kills, body_class) in (0..).zip(BodyClass::ALL) {
        let id = world.join(*body_class, None, Score { kills, ..Score::default() });
        dress(&mut world, id, 5 - id.index());
    }
    let world_view = WorldView::new(&world, ColorVision::Standard, &mut renderer);
    let framing = PodiumFraming { aspect: 16.0 / 9.0, area: [0.1, 0.24, 0.9, 0.82] };
    let scene = Podium::new(&world, Some(PlayerId(2))).scene(&world, &world_view, 3.2, framing);
    gallery.add(NAME, &scene, &mut renderer)
}

/// Two moments of each pose, as the career's preview shows it.
fn render_showcases(gallery: &Gallery) -> BenchResult {
    let name = |pose: &PodiumPose, moment: usize| format!("cosmetics-pose-{}-{moment}", pose.name());
    if !PodiumPose::ALL.iter().any(|pose| gallery.wants(&name(pose, 0)) || gallery.wants(&name(pose, 1))) {
        return Ok(());
    }
    let (world, mut renderer) = (halo(Mode::Roam)?, gallery.open_renderer(PORTRAIT)?);
    let world_view = WorldView::new(&world, ColorVision::Standard, &mut renderer);
    let framing = PodiumFraming { aspect: 0.75, area: [0.02, 0.1, 0.98, 0.98] };
    for (index, pose) in PodiumPose::ALL.iter().enumerate() {
        let (accent, cosmetics) = outfit(index);
        let podium = Podium::showcase(&world, BodyClass::ALL[index % 3], accent, cosmetics);
        for (moment, seconds) in
            [3.6, 5.7].into_iter().enumerate().filter(|&(moment, _)| gallery.wants(&name(pose, moment)))
        {
            gallery.add(&name(pose, moment), &podium.scene(&world, &world_view, seconds, framing), &mut renderer)?;
        }
    }
    Ok(())
}
