//! The radar, in the pixels of the HUD.

use systemflare_arena::{Arena, match_arenas};
use systemflare_core::{Seed, Skill, Tuning};
use systemflare_game::Viewport;
use systemflare_sim::Level;
use systemflare_tools::BotMatch;

use super::*;

const SIZE: Size = Size { width: 1280, height: 720 };
const CENTER: [f64; 2] = [1192.0, 628.0];

/// The offset from the radar's middle of each of its pixels that is the enemy's colour.
fn pink_pixels(world: &World, viewer: PlayerId, comfort: Comfort) -> Vec<[f64; 2]> {
    let mut renderer = SoftwareRenderer::open(Target::Offscreen, SIZE, Quality::Low.into()).unwrap();
    let mut viewport = Viewport::new(world, viewer, comfort, &mut MeshRecorder::default());
    let scene = viewport.build_scene(world, SIZE, &mut renderer);
    renderer.draw(&scene).unwrap();
    let image = renderer.read_back().unwrap();
    let pink = (0..image.pixels.len())
        .filter(|&at| (0..3).all(|channel| image.pixels[at][channel].abs_diff(PINK[channel]) < 30));
    let offsets = pink.map(|at| [(at % 1280) as f64 + 0.5 - CENTER[0], (at / 1280) as f64 + 0.5 - CENTER[1]]);
    offsets.filter(|[x, y]| x.hypot(*y) < 64.0).collect()
}

fn pink_pixels_of(setup: &ScenarioBuilder) -> Vec<[f64; 2]> {
    pink_pixels(setup.load(1).world(), PlayerId(0), Comfort::default().calmed())
}

fn assert_one_blip_at(pixels: &[[f64; 2]], [x, y]: [f64; 2]) {
    assert!(pixels.len() > 20 && pixels.iter().all(|at| (at[0] - x).hypot(at[1] - y) < 9.0), "{pixels:?}");
}

#[test]
fn an_enemy_is_shown_in_their_direction_from_the_view() {
    let to_the_east = |yaw: f64| pink_pixels_of(&scenario().facing(yaw, 0.0).other_player([17.5, 0.0, 0.0]));
    assert_one_blip_at(&to_the_east(0.0), [27.5, 0.0]);
    assert_one_blip_at(&to_the_east(90.0), [0.0, 27.5]);
    assert_one_blip_at(&to_the_east(-90.0), [0.0, -27.5]);
}

#[test]
fn of_the_enemies_out_of_range_only_the_nearest_is_shown_and_a_team_mate_is_never_pink() {
    let far = scenario().with("team = 'dawn'").other_player([-120.0, 0.0, 0.0]).other_player([0.0, 0.0, 130.0]);
    let far = far.other_player([10.0, 0.0, 0.0]).with("team = 'dawn'");
    assert_one_blip_at(&pink_pixels_of(&far), [-55.0, 0.0]);
    assert_one_blip_at(&pink_pixels_of(&far.other_player([0.0, 0.0, -17.5])), [0.0, -27.5]);
}

#[test]
fn an_enemy_out_of_range_is_shown_at_the_rim_while_in_view() {
    let setup = |yaw| scenario().facing(yaw, 0.0).other_player([0.0, 0.0, -90.0]).other_player([17.5, 0.0, 0.0]);
    let at_the_rim = |yaw| Vec::from_iter(pink_pixels_of(&setup(yaw)).into_iter().filter(|[x, y]| x.hypot(*y) > 40.0));
    assert_one_blip_at(&at_the_rim(0.0), [0.0, -55.0]);
    assert!(at_the_rim(180.0).is_empty());
}

#[test]
fn it_can_be_turned_off() {
    let scenario = scenario().other_player([20.0, 0.0, 0.0]).load(1);
    assert!(pink_pixels(scenario.world(), PlayerId(0), comfort(|comfort| comfort.radar = false)).is_empty());
}

#[test]
fn frames_of_a_bot_match_show_an_enemy_unless_the_viewer_is_stunned() {
    for arena in match_arenas() {
        let level = Level::new(Arena::find(arena, "".as_ref()).unwrap().unwrap(), Tuning::default());
        let mut game = BotMatch::new(level, 8, &[Skill::Normal], Seed(1));
        for viewer in [0, 3, 6].map(PlayerId) {
            for _ in 0..360 {
                game.step();
            }
            let world = game.step();
            let is_stunned = world.player(viewer).stun_progress(world.level().tuning()).is_some();
            assert_eq!(pink_pixels(world, viewer, Comfort::default()).len() > 20, !is_stunned, "{arena}");
        }
    }
}
