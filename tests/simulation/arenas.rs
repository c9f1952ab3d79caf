//! The built-in arenas: the playability checks that all must pass, and what is particular to each.

use std::sync::Arc;

use systemflare_arena::{Arena, SrgbColor, match_arenas};
use systemflare_bots::{BotProfile, Match};
use systemflare_core::math::{UP, horizontal};
use systemflare_core::{Aim, Seed, Skill, Tuning, Vec3};
use systemflare_physics::{Capsule, Terrain};
use systemflare_sim::{Action, ActionSet, Command, DeathCause, Level, Mode, Player, PlayerState, World};
use systemflare_tools::BotMatch;
use testkit::*;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/arena.toml");

fn level(name: &str) -> Level {
    Level::new(Arena::find(name, "".as_ref()).unwrap().unwrap(), Tuning::default())
}

fn every_arena() -> impl Iterator<Item = (&'static str, Level)> {
    match_arenas().chain([EXAMPLE]).map(|name| (name, level(name)))
}

fn assert_plays_well(name: &str, bots: usize, seconds: u32, mut watch: impl FnMut(&World)) {
    let mut game = BotMatch::new(level(name), bots, &[Skill::Normal], Seed(1));
    for _ in 0..seconds * 120 {
        watch(game.step());
    }
    let summary = game.summary();
    let (deaths, falls) = (summary.kills.values().sum::<u32>(), summary.kills[&DeathCause::OutOfBounds]);
    let causes = summary.kills.iter().filter(|&(cause, &count)| *cause != DeathCause::OutOfBounds && count > 0);
    assert!(deaths >= 20 && causes.count() >= 3 && f64::from(falls) < f64::from(deaths) * 0.15, "{name}: {summary:?}");
    assert!(summary.share_above_chained >= 0.3 && summary.longest_stuck_seconds < 5.0, "{name}: {summary:?}");
}

#[test]
fn crucible_plays_well_as_a_duel_and_with_four() {
    assert_plays_well("crucible", 2, 400, |_| ());
    assert_plays_well("crucible", 4, 180, |_| ());
}

#[test]
fn helix_plays_well_with_eight_who_use_its_height_and_climb_back_up() {
    let (mut lowest, mut longest_climb) = ([f64::MAX; 8], 0.0_f64);
    assert_plays_well("helix", 8, 120, |world| {
        for (bot, lowest) in world.players().iter().zip(&mut lowest) {
            let height = bot.position().y;
            *lowest = if bot.is_alive() { lowest.min(height) } else { f64::MAX };
            longest_climb = longest_climb.max(height - *lowest);
        }
    });
    // The share in one match runs from 0.2 to 0.35 with how the fight goes, so eight are counted together.
    let mut heights = Vec::new();
    for seed in 1..=8 {
        let mut game = BotMatch::new(level("helix"), 8, &[Skill::Normal], Seed(seed));
        for _ in 0..120 * 120 {
            heights.extend(game.step().players().iter().filter(|bot| bot.is_alive()).map(|bot| bot.position().y));
        }
    }
    let share_aloft = heights.iter().filter(|&&height| height > 15.0).count() as f64 / heights.len() as f64;
    assert!(share_aloft > 0.25 && longest_climb > 32.0, "{share_aloft} and {longest_climb}");
}

#[test]
fn meridian_plays_well_with_sixteen() {
    assert_plays_well("meridian", 16, 60, |_| ());
}

#[test]
fn the_other_arenas_play_well_with_the_most_that_they_suit() {
    for name in match_arenas().filter(|name| !["crucible", "helix", "meridian"].contains(name)) {
        let most = *level(name).arena().players.clone().unwrap().end();
        assert_plays_well(name, most, 960 / most as u32, |_| ());
    }
}

#[test]
fn each_arena_says_what_it_is_and_whom_it_suits_and_has_a_camera_in_the_open() {
    for name in match_arenas() {
        let level = level(name);
        let (arena, camera) = (level.arena(), level.arena().camera.unwrap());
        assert!(arena.name.eq_ignore_ascii_case(name) && arena.description().is_some(), "{name}");
        assert!(*arena.players.as_ref().unwrap().end() <= arena.spawns.len(), "{name}");
        let everything = Terrain::new(arena.blocks.iter().map(|block| (&block.shape, None)));
        assert!(everything.is_clear(&Capsule::sphere(camera.position, 1.0)), "{name}");
    }
}

#[test]
fn wisteria_has_no_floor_and_an_anchor_over_every_gap() {
    let level = level("wisteria");
    let anchors = level.arena().blocks.iter().filter(|block| block.material.anchor);
    let anchors: Vec<Vec3> = anchors.map(|block| block.shape.center()).collect();
    let round = |radius: f64| (0..72).map(move |step| Aim::new(5.0 * f64::from(step), 0.0).forward() * radius);
    let among_the_baskets = [40.0, 50.0, 60.0, 70.0, 80.0].into_iter().flat_map(round);
    let gaps: Vec<_> =
        among_the_baskets.filter(|at| level.terrain().raycast(at + UP * 9.0, -UP, 200.0).is_none()).collect();
    assert!(gaps.len() > 36, "{}", gaps.len());
    for gap in gaps {
        // A second into a fall.
        let falling = gap - UP * 12.0;
        assert!(anchors.iter().any(|anchor| (anchor - falling).norm() < 60.0), "{gap:?}");
    }
}

#[test]
fn a_slide_down_windjammers_deck_holds_knockdown_speed() {
    let slide = scenario().arena("windjammer").at([52.0, 10.5, 26.0]).facing(90.0, 0.0).velocity([-CHAINED, -5.0, 0.0]);
    let run = slide.hold("slide", ALWAYS).run(420);
    assert!(run.last().position().x < -30.0 && min_of(run.each(|player| player.speed())) > CHAINED * 0.98);
}

#[test]
fn the_example_arena_plays_well_and_its_page_quotes_all_of_it_in_order() {
    assert_plays_well(EXAMPLE, 4, 180, |_| ());
    let page = include_str!("../../docs/making-an-arena.md").replace('\r', "");
    let quotes: Vec<_> = page.split("```toml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert_eq!(quotes.join("\n"), std::fs::read_to_string(EXAMPLE).unwrap().replace('\r', ""));
}

#[test]
fn every_spawn_is_on_clear_ground_with_an_anchor_in_sight_and_in_reach() {
    for (name, level) in every_arena() {
        let arena = level.arena();
        let first = scenario().arena(name).at(arena.spawns[0].position.into());
        let setup = arena.spawns[1..].iter().fold(first, |setup, spawn| setup.other_player(spawn.position.into()));
        let mut standing = setup.load(30);
        while standing.step().is_some() {}
        for (player, spawn) in standing.world().players().iter().zip(&arena.spawns) {
            let stayed = (player.position() - spawn.position).norm() < 0.01;
            assert!(stayed && player.state() == PlayerState::Ground, "{name}: {spawn:?}");

            let eye = player.body().eye(level.tuning());
            let mut anchors = arena.blocks.iter().filter(|block| block.material.anchor);
            let can_hook = anchors.any(|anchor| {
                let hit = level.terrain().raycast(eye, (anchor.shape.center() - eye).normalize(), 70.0);
                let (min, max) = anchor.shape.bounds();
                hit.is_some_and(|hit| min.add_scalar(-0.01) <= hit.point && hit.point <= max.add_scalar(0.01))
            });
            assert!(can_hook, "{name}: {spawn:?}");
        }
    }
}

#[test]
fn no_spawn_faces_a_wall_within_two_seconds_of_running() {
    let mut walled = Vec::new();
    for (name, level) in every_arena() {
        for spawn in &level.arena().spawns {
            let wall = level.terrain().raycast(spawn.position + UP * 1.6, Aim::new(spawn.yaw, 0.0).look(), 2.0 * BASE);
            let wall = wall.filter(|wall| wall.normal.y < 0.5);
            walled.extend(wall.map(|wall| (name, spawn.position, spawn.yaw, wall.distance)));
        }
    }
    assert!(walled.is_empty(), "{walled:?}");
}

#[test]
fn every_prop_stays_where_it_was_put() {
    for (name, level) in every_arena() {
        let mut world = World::new(level, Mode::Roam, Seed(1));
        world.add_arena_props();
        step_idle(&mut world, 240);
        assert_eq!(world.props().len(), world.level().arena().props.len(), "{name}");
        for (prop, prop_spawn) in world.props().iter().zip(&world.level().arena().props) {
            assert!((prop.motion.position - prop_spawn.position).norm() < 0.1, "{name}: {prop_spawn:?}");
        }
    }
}

#[test]
fn every_speed_line_can_be_ridden_to_either_end_and_leaves_its_rider_in_the_arena() {
    for (name, level) in every_arena() {
        let is_large = level.arena().players.as_ref().is_none_or(|players| *players.end() > 4);
        assert!(!is_large || (!level.arena().lines.is_empty() && !level.arena().traps.is_empty()), "{name}");
        for line in &level.arena().lines {
            for (from, way, to) in [(0.0, 1.0, line.length()), (line.length(), -1.0, 0.0)] {
                let ((start, tangent), end) = (line.sample(from + way), line.sample(to).0);
                let rider = scenario().arena(name).at(start.into()).velocity((tangent * way * CHAINED).into());
                let rider =
                    rider.facing(Aim::from_direction(tangent * way).yaw(), 0.0).tap("catch", 0).hold("slide", ALWAYS);
                let run = rider.run((line.length() / CHAINED / TICK) as u32 + 600);
                let riding = run.each(|player| (player.state() == PlayerState::Line).then(|| player.position()));
                let nearest = min_of(riding.into_iter().flatten().map(|feet| (feet - end).norm()));
                assert!(nearest < 1.0 && run.last().is_alive(), "{name}: from {start:?}");
            }
        }
    }
}

#[test]
fn a_bot_leaves_every_spawn_within_5_s() {
    for (name, level) in every_arena() {
        let level = Arc::new(level);
        let mut untried: Vec<Vec3> = level.arena().spawns.iter().map(|spawn| spawn.position).collect();
        for seed in 0..20 {
            let mut game = Match::new(level.clone(), Mode::Roam, Seed(seed));
            game.spawn_bots(&BotProfile::round_robin(level.arena().spawns.len().min(16), &[Skill::Easy], &[]));
            let starts: Vec<Vec3> = game.world().players().iter().map(|bot| bot.position()).collect();
            let mut waiting = starts.clone();
            for _ in 0..5 * 120 {
                for (bot, start) in game.step([]).players().iter().zip(&starts) {
                    if (bot.position() - start).norm() > 15.0 {
                        waiting.retain(|other| other != start);
                    }
                }
            }
            assert!(waiting.is_empty(), "{name}: bots are still near {waiting:?} after 5 s");
            untried.retain(|spawn| starts.iter().all(|start| (start - spawn).norm() > 0.5));
            if untried.is_empty() {
                break;
            }
        }
        assert!(untried.is_empty(), "{name}: no bot ever started at {untried:?}");
    }
}

#[test]
fn each_arena_has_its_own_sky_and_leaves_the_signal_colours_to_the_signals() {
    const CYAN: SrgbColor = SrgbColor([0x40, 0xE8, 0xFF]);
    const SIGNALS: [SrgbColor; 3] = [CYAN, SrgbColor([0xFF, 0xB0, 0x20]), SrgbColor([0xFF, 0x20, 0x60])];
    let apart = |a: SrgbColor, b: SrgbColor| (Vec3::from(a.0.map(f64::from)) - Vec3::from(b.0.map(f64::from))).norm();
    let arenas: Vec<Arena> = match_arenas().map(|name| level(name).arena().clone()).collect();
    for (index, arena) in arenas.iter().enumerate() {
        assert!(arenas[..index].iter().all(|other| apart(other.sky.upper, arena.sky.upper) > 60.0), "{}", arena.name);
        for material in arena.blocks.iter().map(|block| block.material) {
            let is_calm = SIGNALS.iter().all(|&signal| apart(signal, material.color) > 70.0);
            assert!(is_calm || material.color == CYAN, "{}: {material:?}", arena.name);
            assert!(!material.anchor || material.trim == Some(CYAN), "{}: {material:?}", arena.name);
        }
    }
}

/// A player on one of Helix's roads, who keeps to the middle of it: upward if `way` is 1, and downward if it is -1.
fn round_helix(start: [f64; 3], way: f64, held: ActionSet, seconds: u32) -> Vec<Player> {
    let mut world = scenario().arena("helix").at(start).load(1).world().clone();
    let step = |_| {
        let outward = horizontal(world.players()[0].position());
        let aim = Aim::from_direction(UP.cross(&outward) * way + outward * (57.0 - outward.norm()) * 0.05);
        world.step(&[Command::new(aim, [0.0, 1.0], held)]);
        world.players()[0]
    };
    (0..seconds * 120).map(step).collect()
}

#[test]
fn each_of_helixs_roads_can_be_walked_to_the_top() {
    for foot in [[52.0, 0.0, 20.0], [-8.7, 0.0, -55.0], [-43.3, 0.0, 35.0]] {
        let walk = round_helix(foot, 1.0, ActionSet::NONE, 40);
        assert!(walk.iter().any(|walker| walker.position().y > 79.99), "{foot:?}");
    }
}

#[test]
fn descending_helix_gives_speed() {
    let slide = round_helix([-48.5, 80.0, -28.0], -1.0, ActionSet::NONE.set(Action::Slide, true), 20);
    let on_the_way: Vec<_> = slide.iter().take_while(|slider| slider.position().y > 0.01).collect();
    assert!(on_the_way.len() < slide.len() && on_the_way.iter().all(|slider| slider.is_standing()));
    assert!(max_of(on_the_way.iter().map(|slider| slider.speed())) > CHAINED);

    let dive = scenario().arena("helix").at([0.0, 80.0, 8.0]).hold("slide", ALWAYS).run(360);
    assert!(dive.max_speed() > HIGH && dive.last().is_standing() && dive.last().speed() > CHAINED);
}

#[test]
fn meridian_is_the_same_for_both_teams_and_open_in_the_middle() {
    let level = level("meridian");
    let arena = level.arena();
    let assert_mirrored = |points: Vec<Vec3>| {
        for point in &points {
            let image = Vec3::new(point.x, point.y, -point.z);
            assert!(points.iter().any(|other| (other - image).norm() < 1e-6), "{point:?}");
        }
    };
    assert_mirrored(level.solids().flat_map(|(shape, _)| shape.vertices.clone()).collect());
    assert_mirrored(arena.props.iter().map(|prop| prop.position).collect());
    assert_mirrored(arena.spawns.iter().map(|spawn| spawn.position).collect());
    assert!(arena.props.iter().any(|prop| prop.position.xz().norm() == 0.0), "the core needs a fair start");
    assert!(arena.spawns.iter().filter(|spawn| spawn.position.z > 48.0).count() >= 8);
    assert!(arena.spawns.iter().all(|spawn| Aim::new(spawn.yaw, 0.0).forward().z * spawn.position.z < -48.0));

    assert_near(level.terrain().raycast(UP * 16.0, -UP, 32.0).unwrap().point.y, 0.0, 1e-9);
    for yaw in (0..360).step_by(10) {
        assert!(level.terrain().has_line_of_sight(UP, UP + Aim::new(f64::from(yaw), 0.0).forward() * 24.0), "{yaw}");
    }
}
