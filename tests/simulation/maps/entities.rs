//! Our own entities.

use std::sync::Arc;

use systemflare_arena::map::{ENTITIES, EntityForm, KeyKind};
use systemflare_arena::{PortalShape, Push, SurfacePattern};
use systemflare_core::PropKind;
use systemflare_course::{Course, GoalKind, RouteBot, RouteKind};
use testkit::maps::*;
use testkit::*;

use super::*;

const COURSE: &str = include_str!("course.map");

fn try_course(map: &str) -> Result<Course, FileError> {
    Course::read(&level_source("test.map", map)?, &Tuning::default())
}

#[test]
fn the_world_the_sky_and_the_views_are_as_the_map_says() {
    let course = try_course(COURSE).unwrap();
    let arena = course.level.arena();
    assert_eq!((course.name(), course.featured_move.as_str()), ("Café Run", "Dash"));
    assert_eq!(course.description, "Down the road and through two rings.");
    assert_eq!((arena.players.clone(), arena.notes()), (Some(1..=4), &[][..]));
    assert_eq!((arena.sky.zenith.0, arena.sky.sun.0), ([0x10, 0x20, 0x40], [255, 128, 0]));
    assert_eq!((arena.sky.sun_yaw, arena.sky.sun_pitch), (90.0, 30.0));
    assert_at(arena.core.unwrap(), [0.0, 2.0, -5.0]);
    let (camera, bounds) = (arena.camera.unwrap(), arena.bounds.unwrap());
    assert_bounds((camera.position, camera.target), [10.0, 10.0, 0.0], [-12.0, 0.0, -40.0]);
    assert_bounds((bounds.min, bounds.max), [-30.0, -10.0, -150.0], [30.0, 50.0, 20.0]);
}

#[test]
fn entities_place_props_lines_traps_barriers_scenery_pads_and_portals() {
    let course = try_course(COURSE).unwrap();
    let arena = course.level.arena();
    let props: Vec<_> = arena.props.iter().map(|prop| (prop.kind, prop.position.x, prop.yaw.round())).collect();
    assert_eq!(props, [(PropKind::Crate, 4.0, 45.0), (PropKind::Shard, 6.0, -90.0)]);
    assert_at(arena.lines[0].points().next().unwrap(), [-18.0, 5.0, 0.0]);
    assert_bounds((arena.traps[0].center, arena.traps[0].size), [15.0, 0.5, -16.5], [6.0, 1.0, 1.0]);

    let kinds: Vec<_> = arena.blocks.iter().map(|it| (it.solid, it.barrier.is_some(), it.deadly, it.visible)).collect();
    let [solid, scenery] = [true, false].map(|solid| (solid, false, false, true));
    assert_eq!(kinds, [solid, solid, scenery, (true, true, false, true), (false, false, true, false)]);
    let tower = arena.blocks[1].material;
    assert_eq!((tower.color.0, tower.pattern, tower.anchor), ([0x80, 0x60, 0x50], SurfacePattern::Bricks, true));

    assert_eq!(arena.pads[0].push, Push::Target { point: Vec3::new(-12.0, 0.0, -40.0), clearance: 6.0 });
    let [there, _back, teleport] = &arena.portals[..] else { panic!("{:?}", arena.portals) };
    assert_bounds((there.volume.frame.forward, there.volume.size), [0.0, 0.0, -1.0], [6.0, 6.0, 0.5]);
    assert_bounds((there.exit.center, there.exit.forward), [15.0, 3.0, -60.0], [-1.0, 0.0, 0.0]);
    assert_eq!(teleport.shape, PortalShape::Box);
    assert_bounds((teleport.exit.center, teleport.exit.forward), [-8.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
}

#[test]
fn the_pacemaker_follows_a_maps_route_and_its_shortcut_through_its_gates_in_order() {
    let course = Arc::new(try_course(COURSE).unwrap());
    let gates = course.goals.iter().map(|goal| match goal.kind {
        GoalKind::Pass(gate) => (gate.center.z, gate.radius),
        other => panic!("{other:?}"),
    });
    assert_eq!(gates.collect::<Vec<_>>(), [(-50.0, 10.0), (-100.0, 8.0)]);
    assert_eq!(course.route_points().map(|point| point.z).collect::<Vec<_>>(), [0.0, -50.0, -110.0]);
    let [obvious, shortcut] =
        [RouteKind::Obvious, RouteKind::Shortcut].map(|route| RouteBot::run_route(&course, route).ok().unwrap().time());
    assert!(shortcut < obvious);
}

#[test]
fn a_dummy_stands_on_its_floor_and_a_goals_barrier_is_its_target() {
    let goals = entity("goal_dummy", "origin=64 0 60; armored=1", "")
        + &entity("func_barrier", "", &cuboid([0, 64, 0], [128, 80, 96], "barrier"))
        + &entity("goal_smash", "", &cuboid([0, 320, 0], [128, 336, 96], "trigger"));
    let course = try_course(&yard("", "", &goals)).unwrap();
    let GoalKind::Dummy(dummy) = course.goals[0].kind else { panic!() };
    assert!(dummy.is_armored);
    assert_at(dummy.post.position, [2.0, 0.0, 0.0]);
    assert_at(course.target_position(course.goals[1].kind).unwrap(), [2.0, 1.5, -10.25]);
}

#[test]
fn every_leg_that_an_editor_offers_is_one_that_a_course_has() {
    let keys = ENTITIES.iter().find(|class| class.name == "path_route").unwrap().keys;
    let KeyKind::Choice(actions) = keys.iter().find(|key| key.name == "do").unwrap().kind else { panic!() };
    let legs: String = actions.iter().map(|action| entity("path_route", &format!("do={action}; at=a"), "")).collect();
    try_course(&yard("", "", &(legs + &entity("goal_gate", "targetname=a", "")))).unwrap();
}

#[test]
fn every_class_loads_as_an_editor_first_places_it() {
    for class in ENTITIES.iter().filter(|class| class.form != EntityForm::World) {
        let brush = cuboid([-900, -900, -8], [900, 900, 64], "teal");
        let placed = entity(class.name, "origin=0 0 32", if class.form == EntityForm::Brush { &brush } else { "" });
        let map = yard("", "", &placed);
        let result =
            if class.name.starts_with("goal_") { try_course(&map).map(drop) } else { try_read(&map).map(drop) };
        assert_eq!(result, Ok(()), "{}", class.name);
    }
}

#[test]
fn two_portals_that_name_each_other_lead_out_of_each_others_fronts() {
    let portals =
        entity("trigger_portal", "targetname=a; target=b; angle=90", &cuboid([0, 0, 0], [96, 8, 96], "trigger"))
            + &entity(
                "trigger_portal",
                "targetname=b; target=a; angle=-2",
                &cuboid([320, 0, 0], [416, 96, 8], "trigger"),
            );
    let arena = read(&yard("", "", &portals));
    assert_bounds((arena.portals[0].exit.center, arena.portals[0].exit.forward), [11.5, 0.125, -1.5], [0.0, 1.0, 0.0]);
    assert_bounds((arena.portals[1].volume.size, arena.portals[1].exit.forward), [3.0, 3.0, 0.25], [0.0, 0.0, 1.0]);
}

#[test]
fn a_turned_trigger_is_a_turned_box() {
    let outline = [[0.0, 0.0], [128.0, 128.0], [96.0, 160.0], [-32.0, 32.0]];
    let trap = read(&yard("", "", &entity("trigger_trap", "", &prism(&outline, [0.0, 32.0], &["trigger"])))).traps[0];
    assert_near(trap.size.product(), 8.0, 1e-4);
    let touches = |x: f64, z: f64| trap.sweep_box(Vec3::new(x, 0.5, z), Vec3::zeros(), Vec3::zeros()).is_some();
    assert!(touches(3.3, -4.0) && !touches(3.5, -0.5));
}

#[test]
fn points_that_lead_back_to_the_first_make_a_loop() {
    let point =
        |name, origin, next| entity("path_line", &format!("targetname={name}; origin={origin}; target={next}"), "");
    let points = [point("a", "0 0 64", "b"), point("b", "640 0 64", "c"), point("c", "0 640 64", "a")];
    let by_hand = "format = 2\nspawn = [{ position = [0, 0, 0] }]\n\
        line = [{ points = [[0, 2, 0], [20, 2, 0], [0, 2, -20], [0, 2, 0]] }]";
    assert_eq!(
        read(&yard("", "", &points.concat())).lines,
        Level::from_texts(by_hand, "format = 1").unwrap().arena().lines
    );
}

#[test]
fn a_mistake_in_an_entity_is_named_at_its_own_line_of_the_map() {
    let trigger = cuboid([0; 3], [32; 3], "trigger");
    let cases = [
        (entity("prop_crate", "origin=1 2", ""), "\"1 2\"", "`origin` must be 3 numbers with spaces between"),
        (entity("env_sky", "sun=red", ""), "\"red\"", "`sun` must be a colour"),
        (entity("env_sky", "sun_pitch=99", ""), "\"99\"", "expected a number from 5 to 85"),
        (entity("trigger_pad", "target=lost", &trigger), "\"lost\"", "`target` must be another entity's `targetname`"),
        (entity("trigger_pad", "velocity=0 0 7", &trigger), "0 0 7", "`velocity` is in multiples of Terminal"),
        (
            entity("path_line", "target=lost", ""),
            "\"lost\"",
            "`target` must be the `targetname` of another `path_line`",
        ),
        (entity("info_material", "name=slate; color=#000000; pattern=brcks", ""), "brcks", "did you mean `bricks`?"),
    ];
    for (entity, text, cause) in cases {
        let map = yard("", "", &entity);
        let error = error(&map);
        assert!(error.starts_with(&format!("{}: ", line_of(&map, text))) && error.contains(cause), "{error}");
    }
    let no_spawn = entity("worldspawn", "", &trigger);
    assert_eq!(error(&no_spawn), "1: a map needs an `info_player_deathmatch` or an `info_player_start`");
}

#[test]
fn a_map_is_named_by_its_message_or_else_its_file_and_its_other_keys_stay_private() {
    assert_eq!(read(&yard("", "", "")).name, "test");
    let arena = read(&yard(r#"message=The \"Big\"\nPit; about=Deep: and wide; wad=C:\Users\ann\"#, "", ""));
    assert_eq!((arena.name.as_str(), arena.description()), ("The 'Big' Pit", Some("Deep: and wide")));
    assert!(!arena.text().contains("ann\\") && !arena.text().contains("Users"));
    assert_eq!(read(&yard(&format!("message={}", "é".repeat(90)), "", "")).name, "é".repeat(40));
}
