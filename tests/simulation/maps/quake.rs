//! Maps that were made for Quake.

use systemflare_arena::Push;
use systemflare_core::{PropKind, Seed};
use systemflare_sim::{Event, Mode, PlayerState, World};
use testkit::maps::*;
use testkit::*;

use super::*;

fn cube(texture: &str) -> String {
    cuboid([0; 3], [64; 3], texture)
}

/// The world after a player has stood idle at the map's first spawn, and whether they died.
fn idle(map: &str, ticks: u32) -> (World, bool) {
    let mut world = World::new(level(map), Mode::Roam, Seed(0));
    world.spawn_player();
    let mut has_died = false;
    for _ in 0..ticks {
        world.step(&[]);
        has_died |= world.events().iter().any(|event| matches!(event, Event::Death { .. }));
    }
    (world, has_died)
}

#[test]
fn groups_details_and_walls_are_solid_and_illusions_are_not() {
    let solid = ["func_group", "func_detail", "func_detail_wall", "func_detail_fence", "func_wall", "func_static"];
    for class in solid.into_iter().chain(["func_illusionary", "func_detail_illusionary"]) {
        // Quake ignores the flags of what its compiler merges into the world.
        let keys = if class.starts_with("func_detail") { "spawnflags=2048" } else { "" };
        let arena = read(&yard("", "", &entity(class, keys, &cube("city4_2"))));
        assert_eq!((arena.blocks[1].solid, arena.notes()), (solid.contains(&class), &[][..]), "{class}");
    }
}

#[test]
fn sky_liquids_and_triggers_are_left_out_and_one_line_counts_everything_that_was() {
    let brushes = ["SKY4", "sky_void", "*04water1", "*TELEPORT", "*slime0", "hint", "trigger"].map(cube).concat();
    let entities = [
        entity("trigger_once", "", &(cube("city4_2") + &cube("trigger"))),
        entity("light", "origin=0 0 64", ""),
        entity("light_torch_small_walltorch", "origin=0 0 64", ""),
        entity("monster_ogre", "origin=0 0 24", ""),
        entity("func_wall", "spawnflags=2048", &cube("city4_2")),
    ];
    let arena = read(&yard("", &brushes, &entities.concat()));
    assert_eq!(arena.blocks.len(), 1);
    let expected = "skipped 10 brushes (3 liquid, 2 sky, 2 trigger or hint, 2 trigger_once, 1 for another mode) and \
        3 entities (2 light, 1 monster)";
    assert_eq!(notes(&arena), [expected]);
}

#[test]
fn a_clip_brush_is_an_invisible_wall_and_one_odd_face_leaves_a_brush_ordinary() {
    let square = [[0.0, 0.0], [64.0, 0.0], [64.0, 64.0], [0.0, 64.0]];
    let odd_face = |texture| prism(&square, [0.0, 256.0], &[texture, "city4_2"]);
    let brushes =
        ["clip", "skip", "common/caulk"].map(cube).concat() + &["*tele01", "skip", "sky1"].map(odd_face).concat();
    let blocks = read(&yard("", &brushes, "")).blocks;
    assert!(blocks.iter().all(|block| block.solid));
    assert_eq!(
        blocks[1..].iter().map(|block| block.visible).collect::<Vec<_>>(),
        [false, false, false, true, true, true]
    );
}

#[test]
fn quake_2s_content_flags_say_what_a_brush_is() {
    let with_flags = |flags: i32| cube("e1u1/thing").replace("1 1\n", &format!("1 1 {flags} 0 0\n"));
    let arena = read(&yard("", &[32, 0x2_0000, 8, 0x1_0000, 0x800_0000].map(with_flags).concat(), ""));
    let kinds: Vec<_> = arena.blocks[1..].iter().map(|block| (block.solid, block.deadly, block.visible)).collect();
    assert_eq!(kinds, [(false, true, true), (true, false, false), (true, false, true)]);
}

#[test]
fn lava_and_a_strong_trigger_hurt_kill_and_water_and_a_weak_one_do_not() {
    let pool = |texture| cuboid([-64, -704, 0], [64, -576, 8], texture);
    let hurt = |damage| entity("trigger_hurt", &format!("dmg={damage}"), &pool("trigger"));
    let maps = [
        yard("", &pool("*LAVA1"), ""),
        yard("", "", &hurt(666)),
        yard("", &pool("*water0"), ""),
        yard("", "", &hurt(10)),
    ];
    assert_eq!(maps.map(|map| idle(&map, 30).1), [true, true, false, false]);
}

#[test]
fn a_player_who_falls_out_through_the_sky_dies() {
    let world = entity("worldspawn", "", &(cube("city4_2") + &cuboid([-512, -512, -96], [512, 512, -64], "sky1")));
    assert!(idle(&(world + &entity("info_player_start", "origin=-256 0 24", "")), 360).1);
}

#[test]
fn a_spawn_stands_on_its_floor_even_if_it_was_high_sunk_or_on_a_ledge_by_a_corner() {
    let ledge = cuboid([0, 0, 0], [128, 128, 320], "city4_2");
    for (origin, height) in
        [("64 64 344", 10.0), ("64 64 600", 10.0), ("64 64 328", 10.0), ("140 64 344", 10.0), ("256 64 344", 0.0)]
    {
        let map = entity("worldspawn", "", &(cuboid([-512, -512, -32], [512, 512, 0], "city4_2") + &ledge))
            + &entity("info_player_deathmatch", &format!("origin={origin}; angle=180"), "");
        let (world, spawn) = (idle(&map, 60).0, read(&map).spawns[0]);
        assert_eq!((spawn.position.y, spawn.yaw.round()), (height, 90.0), "{origin}");
        assert_eq!(world.players()[0].state(), PlayerState::Ground, "{origin}");
        assert_at(world.players()[0].position(), spawn.position.into());
    }
}

#[test]
fn the_other_starts_are_spawns_only_if_there_is_none_for_deathmatch() {
    let starts = entity("info_player_start", "origin=64 0 24", "") + &entity("info_player_coop", "origin=128 0 24", "");
    let map = yard("", "", &starts);
    assert_eq!(
        (read(&map).spawns.len(), notes(&read(&map))),
        (1, vec!["skipped 2 entities (2 spare start)".to_owned()])
    );
    assert_eq!(read(&map.replace("info_player_deathmatch", "info_null")).spawns.len(), 2);
}

#[test]
fn weapons_and_items_become_props_on_the_floor_unless_the_map_has_its_own() {
    let items = entity("weapon_nailgun", "origin=64 0 40", "")
        + &entity("item_health", "origin=128 0 0", "")
        + &entity("item_armor1", "origin=4000 0 0", "");
    let props = read(&yard("", "", &items)).props;
    assert_eq!(props.iter().map(|prop| prop.kind).collect::<Vec<_>>(), [PropKind::Shard, PropKind::Crate]);
    assert_bounds((props[0].position, props[1].position), [2.0, 0.1, 0.0], [4.5, 0.4, -0.5]);
    assert_eq!(read(&yard("", "", &(items + &entity("prop_crate", "origin=0 0 13", "")))).props.len(), 1);
}

#[test]
fn a_door_stands_open_but_a_sliding_floor_stays_and_a_secret_door_is_a_barrier() {
    let (leaf, slab) = (cuboid([0, 0, 0], [64, 16, 128], "door02_1"), cuboid([0, 0, 64], [256, 256, 80], "metal1"));
    let doors = [
        entity("func_door", "angle=-1", &leaf),
        entity("func_door", "angle=180; lip=16", &leaf),
        entity("func_door", "angle=180", &slab),
        entity("func_door_secret", "", &leaf),
    ];
    let blocks = read(&yard("", "", &doors.concat())).blocks;
    assert_at(blocks[1].shape.bounds().0, [0.0, 3.75, -0.5]);
    assert_at(blocks[2].shape.bounds().0, [-1.5, 0.0, -0.5]);
    assert_at(blocks[3].shape.bounds().0, [0.0, 2.0, -8.0]);
    assert!(blocks[4].barrier.is_some());
}

/// The highest that a player gets who is put on the map's first pad.
fn flight_height(map: &str) -> f64 {
    let (mut world, _) = idle(map, 0);
    max_of((0..360).map(|_| {
        world.step(&[]);
        world.players()[0].position().y
    }))
}

#[test]
fn a_lift_is_lowered_and_a_pad_on_it_throws_a_player_past_its_top() {
    let lift = entity("func_plat", "", &cuboid([-64, -704, 0], [64, -576, 256], "plat_top1"));
    let map = yard("", "", &lift);
    assert_near(read(&map).blocks[1].shape.bounds().1.y, 0.25, 1e-9);
    assert_within(flight_height(&map), 9.0..10.5);
}

#[test]
fn a_trigger_push_throws_as_high_as_in_quake_at_any_scale() {
    // 800 units a second, under Quake's gravity of 800, rises 400 units from the trigger's top.
    let push = entity("trigger_push", "angle=-1; speed=80", &cuboid([-32, -672, 0], [32, -608, 8], "trigger"));
    assert_near(flight_height(&yard("", "", &push)), 408.0 / 32.0, 0.3);
    assert_near(flight_height(&yard("_scale=2", "", &push)), 816.0 / 32.0, 0.5);

    let slanted = read(&yard("", "", &push.replace("\"angle\" \"-1\"", "\"angles\" \"-45 180 0\"")));
    let Push::Velocity(velocity) = slanted.pads[0].push else { panic!() };
    assert_at(velocity.normalize(), [-0.5_f64.sqrt(), 0.5_f64.sqrt(), 0.0]);
}

#[test]
fn a_trigger_teleport_takes_a_player_to_its_destination_and_a_broken_one_is_named() {
    let teleport = entity("trigger_teleport", "target=t1", &cuboid([-32, -672, 0], [32, -608, 96], "trigger"));
    let destination = entity("info_teleport_destination", "targetname=t1; origin=320 640 8; angle=270", "");
    let (world, _) = idle(&yard("", "", &(teleport.clone() + &destination)), 60);
    assert!((world.players()[0].position() - Vec3::new(10.0, 0.0, -20.0)).norm() < 0.5);
    assert_eq!(
        notes(&read(&yard("", "", &teleport))),
        ["17: this `trigger_teleport` is left out: its `target` names no entity"]
    );
}
