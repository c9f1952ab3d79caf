//! The podium at the end of a match.

use systemflare_arena::{Arena, match_arenas};
use systemflare_core::{BodyClass, Seed, Team, Tuning};
use systemflare_physics::Terrain;
use systemflare_sim::{Level, Mode, Score};
use systemflare_view::{Podium, PodiumFraming};

use super::*;

const FRAMING: PodiumFraming = PodiumFraming { aspect: 16.0 / 9.0, area: [0.1, 0.2, 0.9, 0.8] };

/// A match whose players have these `kills`. In a team mode the even ones are Dawn.
fn match_with(arena: &str, mode: Mode, kills: &[u32]) -> World {
    let level = Level::new(Arena::find(arena, "".as_ref()).unwrap().unwrap(), Tuning::default());
    let mut world = World::new(level, mode, Seed(1));
    for (index, &kills) in kills.iter().enumerate() {
        world.join(BodyClass::ALL[index % 3], Some(Team::BOTH[index % 2]), Score { kills, ..Score::default() });
    }
    world
}

/// Each player on the podium and their place.
fn places(world: &World) -> Vec<(u16, usize)> {
    Podium::new(world, None)
        .labels(Podium::ENTRANCE, FRAMING)
        .iter()
        .map(|label| (label.player.0, label.place))
        .collect()
}

fn view_of(world: &World) -> (WorldView, MeshRecorder) {
    let mut renderer = MeshRecorder::default();
    (WorldView::new(world, Comfort::default().colors, &mut renderer), renderer)
}

/// The parts of the characters, which alone have a rim light.
fn body_parts(scene: &Scene) -> impl Iterator<Item = &Instance> {
    scene.instances.iter().filter(|instance| instance.rim.max() > 0.0)
}

#[test]
fn the_top_three_stand_on_it_and_a_tie_shares_a_place() {
    let deathmatch = |kills: &[u32]| places(&match_with("flat", Mode::Deathmatch, kills));
    assert_eq!(deathmatch(&[1, 9, 4, 7, 0]), [(1, 1), (3, 2), (2, 3)]);
    assert_eq!(deathmatch(&[2, 5, 5]), [(1, 1), (2, 1), (0, 3)]);
    assert_eq!(deathmatch(&[0]), [(0, 1)]);
    assert_eq!(deathmatch(&[]), []);
}

#[test]
fn a_winning_team_shares_first_place_and_a_draw_shows_the_top_three() {
    let teams = |kills: &[u32]| places(&match_with("flat", Mode::Teams, kills));
    assert_eq!(teams(&[9, 3, 0, 5, 0, 2, 0, 1]), [(3, 1), (1, 1), (5, 1), (7, 1)]);
    assert_eq!(teams(&[5, 4, 1, 2]), [(0, 1), (1, 2), (3, 3)]);
}

#[test]
fn the_winner_is_highest_in_the_middle_and_rises_last() {
    let podium = Podium::new(&match_with("flat", Mode::Deathmatch, &[3, 2, 1]), None);
    let [first, second, third] = podium.labels(Podium::ENTRANCE, FRAMING)[..] else { panic!() };
    assert!(second.position[0] < first.position[0] && first.position[0] < third.position[0]);
    assert!(first.position[1] < second.position[1] && second.position[1] < third.position[1]);
    assert_eq!([first.opacity, second.opacity, third.opacity], [1.0; 3]);
    let early = podium.labels(0.95, FRAMING);
    assert!(early[0].opacity == 0.0 && early[2].opacity > 0.9, "{early:?}");
}

#[test]
fn everybody_stays_in_the_area_and_under_their_label_on_any_screen() {
    for (mode, kills) in [(Mode::Deathmatch, &[3, 2, 1][..]), (Mode::Teams, &[1; 15])] {
        let world = match_with("flat", mode, kills);
        let (podium, (world_view, _)) = (Podium::new(&world, None), view_of(&world));
        for aspect in [4.0 / 3.0, 16.0 / 9.0, 32.0 / 9.0] {
            for area @ [left, top, right, bottom] in [FRAMING.area, [0.45, 0.1, 0.95, 0.5]] {
                for seconds in [Podium::ENTRANCE, 8.0, 19.0, 600.0] {
                    let framing = PodiumFraming { aspect, area };
                    let scene = podium.scene(&world, &world_view, seconds, framing);
                    let parts = body_parts(&scene).map(|part| on_screen(&scene, position_of(part)));
                    let parts: Vec<_> = parts.map(|[x, y]| [0.5 + 0.5 * x / aspect, 0.5 - 0.5 * y]).collect();
                    assert!(parts.iter().all(|[x, y]| (left..right).contains(x) && (top..bottom).contains(y)));
                    let labels = podium.labels(seconds, framing);
                    assert_eq!(parts.len(), 10 * labels.len());
                    for (body, label) in parts.chunks(10).zip(labels) {
                        assert_near(body[0][0], label.position[0], label.width / 4.0);
                        assert!(body.iter().all(|[_, y]| *y > label.position[1]));
                    }
                }
            }
        }
    }
}

#[test]
fn the_viewer_is_white_and_the_rest_pink_and_all_keep_moving_after_they_leave() {
    let mut world = match_with("flat", Mode::Deathmatch, &[3, 2, 1]);
    let (podium, (world_view, renderer)) = (Podium::new(&world, Some(PlayerId(1))), view_of(&world));
    for id in 0..3 {
        world.leave(PlayerId(id));
    }
    let scenes = [60.0, 60.3, 60.7].map(|seconds| podium.scene(&world, &world_view, seconds, FRAMING));
    let parts = scenes.each_ref().map(|scene| body_parts(scene).collect::<Vec<_>>());
    let is_pink = |part: &Instance| renderer.meshes[&part.mesh].vertices.iter().any(|vertex| vertex.color[..3] == PINK);
    assert_eq!([0, 10, 20].map(|torso| is_pink(parts[0][torso])), [true, false, true]);
    for body in [0..10, 10..20, 20..30] {
        let moved = |part: usize| {
            max_of([1, 2].map(|later| (parts[later][part].transform - parts[0][part].transform).amax().into()))
        };
        assert!(max_of(body.map(moved)) > 0.05);
    }
}

#[test]
fn nothing_stands_between_the_camera_and_the_winners_in_any_arena() {
    for arena in match_arenas().chain(["flat", "void"]) {
        let world = match_with(arena, Mode::Deathmatch, &[3, 2, 1]);
        let everything = Terrain::new(world.level().arena().blocks.iter().map(|block| (&block.shape, None)));
        let (podium, (world_view, _)) = (Podium::new(&world, None), view_of(&world));
        for seconds in (0..24).map(f64::from) {
            let scene = podium.scene(&world, &world_view, seconds, FRAMING);
            assert!(
                body_parts(&scene).all(|part| everything.has_line_of_sight(eye(&scene), position_of(part))),
                "{arena}"
            );
            assert!(roll(&scene) < 1e-6);
        }
    }
}
