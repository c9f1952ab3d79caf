//! Pictures of the characters in matches, and on the podium.

use std::path::Path;

use systemflare_arena::Arena;
use systemflare_core::{PlayerId, Seed, Skill, TICK_RATE, Tuning};
use systemflare_settings::ColorVision;
use systemflare_sim::{Level, Mode, Player, World};
use systemflare_tools::BotMatch;
use systemflare_view::{Podium, PodiumFraming, WorldView};

use crate::moment::Moment;
use crate::{BenchResult, Gallery, STANDARD};

const SEQUENCE: &[f64] = &[0.0, 0.25, 0.5];

pub(crate) const MOMENTS: &[Moment] = &[
    Moment { name: "enemies-halo", is_now: sees_three_enemies, seconds: SEQUENCE, ..Moment::DEFAULT },
    Moment { name: "enemies-helix", arena: "helix", is_now: sees_three_enemies, ..Moment::DEFAULT },
    Moment { name: "enemies-crucible", arena: "crucible", is_now: sees_three_enemies, ..Moment::DEFAULT },
    Moment {
        name: "both-teams",
        arena: "meridian",
        mode: Mode::Teams,
        is_now: |world, id| in_view(world, id, true) >= 2 && in_view(world, id, false) >= 1,
        seconds: SEQUENCE,
        ..Moment::DEFAULT
    },
];

fn sees_three_enemies(world: &World, id: PlayerId) -> bool {
    in_view(world, id, true) >= 3
}

/// How many enemies, or else team-mates, a player has in plain view within 55 AU.
fn in_view(world: &World, id: PlayerId, are_enemies: bool) -> usize {
    let (viewer, tuning) = (world.player(id), world.level().tuning());
    let eye = viewer.body().eye(tuning);
    let is_seen = |other: &&Player| {
        let head = other.body().eye(tuning);
        let is_ahead = (head - eye).norm() < 55.0 && (head - eye).angle(&viewer.aim().look()) < 0.6;
        other.id() != id && other.is_alive() && is_ahead && world.terrain().has_line_of_sight(eye, head)
    };
    let seen = world.players().iter().filter(|other| other.is_enemy_of(viewer) == are_enemies).filter(is_seen);
    if viewer.is_standing() { seen.count() } else { 0 }
}

/// The podium with no interface, in each arena, after a short match.
pub(crate) fn render_podiums(gallery: &Gallery) -> BenchResult {
    let framing = PodiumFraming { aspect: 16.0 / 9.0, area: [0.1, 0.24, 0.9, 0.82] };
    let matches = [
        ("halo", Mode::Deathmatch),
        ("helix", Mode::Deathmatch),
        ("crucible", Mode::Deathmatch),
        ("meridian", Mode::Teams),
    ];
    for (arena, mode) in matches {
        let name = format!("podium-{arena}");
        if !gallery.wants(&name) {
            continue;
        }
        let level = Level::new(Arena::find(arena, Path::new(""))??, Tuning::default());
        let mut game = BotMatch::in_mode(level, mode, 8, &[Skill::Hard], Seed(1));
        for _ in 0..40 * TICK_RATE {
            game.step();
        }
        let (world, mut renderer) = (game.step(), gallery.open_renderer(STANDARD)?);
        let world_view = WorldView::new(world, ColorVision::Standard, &mut renderer);
        let scene = Podium::new(world, Some(PlayerId(0))).scene(world, &world_view, 3.2, framing);
        gallery.add(&name, &scene, &mut renderer)?;
    }
    Ok(())
}
