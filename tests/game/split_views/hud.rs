//! The HUD in a view, and what is between the views.

use systemflare_arena::Arena;
use systemflare_core::{Seed, Skill, Tuning};
use systemflare_raster::SoftwareRenderer;
use systemflare_sim::{Level, Mode};
use systemflare_tools::BotMatch;

use super::*;
use crate::view::MeshRecorder;

fn contains([left, top, right, bottom]: [f32; 4], inner: [f32; 4]) -> bool {
    left <= inner[0] && top <= inner[1] && inner[2] <= right && inner[3] <= bottom
}

fn texts_in(viewport: &Viewport, edges: [f32; 4]) -> Vec<(&str, [f32; 4])> {
    viewport.visible_text().filter(|(text, rect)| !text.is_empty() && contains(edges, *rect)).collect()
}

fn bot_match(mode: Mode) -> BotMatch {
    let level = Level::new(Arena::find("crucible", "".as_ref()).unwrap().unwrap(), Tuning::default());
    BotMatch::in_mode(level, mode, 12, &[Skill::Hard], Seed(1))
}

#[test]
fn each_view_has_its_own_players_name_and_state() {
    let (scene, viewport) = shoot(&four_with_one_stunned(2), 40, 4, WINDOW, &mut MeshRecorder::default());
    for ((_, area), name) in scene.views_in(WINDOW).zip(["HELIOS", "CORONA", "UMBRA", "FACULA"]) {
        let has = |wanted: &str| texts_in(&viewport, area.edges()).iter().any(|(text, _)| *text == wanted);
        assert!(has(name), "{name}");
        assert_eq!((has("STABILISING"), has("HEALTH")), (name == "UMBRA", name != "UMBRA"));
    }
}

#[test]
fn through_a_fight_the_text_in_a_quarter_is_legible_and_leaves_most_of_it_clear() {
    for mode in [Mode::Deathmatch, Mode::Core] {
        let (mut game, mut renderer) = (bot_match(mode), MeshRecorder::default());
        let mut viewport = Viewport::split(game.step(), &players(4), Default::default(), &mut renderer);
        for tick in 0..2400 {
            let world = game.step();
            viewport.observe(world);
            if tick % 40 != 0 {
                continue;
            }
            for (_, area) in viewport.build_scene(world, WINDOW, &mut renderer).views_in(WINDOW) {
                let texts = texts_in(&viewport, area.edges());
                for (text, [_, top, _, bottom]) in &texts {
                    // The smallest capitals of a whole window of 720 rows are this high.
                    assert!((bottom - top).round() >= 8.0, "{text:?} is {} pixels high", bottom - top);
                }
                let covered: f32 = texts.iter().map(|(_, rect)| (rect[2] - rect[0]) * (rect[3] - rect[1])).sum();
                assert!(!texts.is_empty() && covered < 0.07 * 639.0 * 359.0, "{texts:?}");
            }
        }
    }
}

#[test]
fn in_a_quarter_the_hint_for_a_throw_gives_way_to_a_warning_from_behind() {
    let calm = scenario().holding("crate").hold("primary", 0..40);
    let calm = [200.0, 300.0, 400.0].into_iter().fold(calm, |setup, x| setup.other_player([x, 0.0, 0.0]));
    let threatened = calm.clone().prop("shard", [0.0, 2.0, 36.0], "velocity = [0, 0, -70]");
    for (setup, wanted) in [(calm, [true, false]), (threatened, [false, true])] {
        let (_, viewport) = shoot(&setup, 30, 4, WINDOW, &mut MeshRecorder::default());
        let is_shown = |words: &str| viewport.visible_text().any(|(text, _)| text.contains(words));
        assert_eq!(["FLICK", "BEHIND"].map(is_shown), wanted);
    }
}

#[test]
fn a_warning_from_behind_leaves_room_for_its_arrow_above_an_enemys_hint() {
    let setup = scenario().mode("survival").tuning("survival = { pause = 3600, brute = { rest = 0.05, wind_up = 1 } }");
    let setup = [200.0, 300.0, 400.0].into_iter().fold(setup, |setup, x| setup.other_player([x, 0.0, 0.0]));
    let setup = setup.enemy("brute", [0.0, 1.4, 12.0], "");
    // In pixels: half the tag, the arrow at its longest, and half the hint.
    for (views, room) in [(1, 85.0), (4, 54.0)] {
        let (scene, viewport) = shoot(&setup, 200, views, WINDOW, &mut MeshRecorder::default());
        let first = scene.views_in(WINDOW).next().unwrap().1;
        let texts = texts_in(&viewport, first.edges());
        let middle = |words: &str| {
            let (_, [_, top, _, bottom]) = texts.iter().find(|(text, _)| text.contains(words)).expect(words);
            (top + bottom) / 2.0
        };
        let gap = middle("its glowing back") - middle("BRUTE BEHIND");
        assert!(gap > room, "{gap} pixels in one view of {views}");
    }
}

#[test]
fn the_spare_quarter_of_three_has_the_standings_with_all_three_on_them() {
    for (mode, headings) in [(Mode::Deathmatch, &["KILLS"][..]), (Mode::Teams, &["DAWN", "DUSK"])] {
        let (mut game, mut renderer) = (bot_match(mode), MeshRecorder::default());
        // With no kills yet, the last slots are at the bottom, past the rows that there is room for.
        let (world, last) = (game.step(), [9, 10, 11].map(PlayerId));
        let mut viewport = Viewport::split(world, &last, Default::default(), &mut renderer);
        viewport.build_scene(world, WINDOW, &mut renderer);
        let texts = texts_in(&viewport, [641.0, 361.0, 1280.0, 720.0]);
        for wanted in headings.iter().chain(&["FILAMENT", "NADIR", "SOLSTICE"]) {
            assert!(texts.iter().any(|(text, _)| text.starts_with(wanted)), "{wanted} in {texts:?}");
        }
    }
}

#[test]
fn dividers_part_the_views_and_one_views_hud_stays_out_of_the_next() {
    let size = Size { width: 640, height: 360 };
    let mut renderer = SoftwareRenderer::open(Target::Offscreen, size, Quality::Low.into()).unwrap();
    // The second is at lethal speed, so the glow of their edges reaches past their sides.
    let [slow, fast] = [0.0, 58.0].map(|speed| {
        let setup = scenario().weightless().other_player([0.0, 0.0, 900.0]).facing(180.0, 0.0).speed(-speed);
        let setup =
            setup.other_player([0.0, 0.0, 20.0]).facing(90.0, 0.0).other_player([0.0, 0.0, 40.0]).facing(90.0, 0.0);
        let (scene, _) = shoot(&setup, 20, 4, size, &mut renderer);
        renderer.draw(&scene).unwrap();
        let image = renderer.read_back().unwrap();
        let cross = [(319, 0, 2, 360), (0, 179, 640, 2)];
        for (left, top, width, height) in cross {
            let gap = pixels_in(&image, Area { left, top, size: Size { width, height } });
            assert!(gap.iter().all(|&pixel| pixel == [0x12, 0x15, 0x2E, 255]));
        }
        scene.views_in(size).map(|(_, area)| pixels_in(&image, area)).collect::<Vec<_>>()
    });
    assert_eq!([0, 1, 2, 3].map(|view| slow[view] == fast[view]), [true, false, true, true]);
}
