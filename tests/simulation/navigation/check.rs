//! What `systemflare check` makes of spawns that are indoors, or joined only by pads and portals.

use super::indoors::house;
use super::*;

/// The cause of the error, if there is one.
fn fault(entries: &str, spawns: &[[f64; 3]]) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("arena.toml");
    std::fs::write(&path, arena_text(entries, spawns)).unwrap();
    systemflare_tools::check(&path, |_| ()).err().map(|error| error.cause)
}

fn booth(from: [f64; 3], to: [f64; 3]) -> String {
    format!("[[portal]]\nshape = 'box'\ncenter = {from:?}\nsize = [2, 2, 2]\nexit = {{ position = {to:?} }}\n")
}

#[test]
fn floors_of_a_sealed_house_are_joined_by_its_stairs() {
    let spawns = [[0.0, 0.0, 5.0], [0.0, 10.0, 5.0], [9.0, 5.0, 9.0]];
    assert_eq!(fault(&house(), &spawns), None);
    let shut = house() + &block([13.0, 9.5, -15.0], [15.0, 10.0, -5.0]);
    assert!(fault(&shut, &spawns).is_some_and(|cause| cause.ends_with("is walled off from the others")));
}

#[test]
fn sealed_rooms_are_joined_by_portals_that_lead_either_way_or_to_a_third() {
    let rooms: String = [0.0, 30.0, 60.0].map(|x| room([x - 5.0, 0.0, -5.0], [x + 5.0, 4.0, 5.0])).concat();
    // Each is sunk into the floor past its middle.
    let portal = |from: f64, to: f64| booth([from, -0.2, 3.0], [to, 0.0, -3.0]);
    let spawns = [[0.0; 3], [30.0, 0.0, 0.0]];
    for portals in [portal(0.0, 30.0), portal(30.0, 0.0), portal(0.0, 60.0) + &portal(30.0, 60.0)] {
        assert_eq!(fault(&(rooms.clone() + &portals), &spawns), None, "{portals}");
    }
    for portals in [String::new(), portal(0.0, 60.0)] {
        assert_eq!(
            fault(&(rooms.clone() + &portals), &spawns).unwrap(),
            "the spawn at [0.0, 0.0, 0.0] is walled off from the others"
        );
    }
}

#[test]
fn a_far_island_is_joined_by_a_portal_or_by_pads_in_the_air() {
    let islands = block([-10.0, -2.0, -10.0], [10.0, 0.0, 10.0]) + "repeat = { count = 2, step = [600, 0, 0] }\n";
    let spawns = [[0.0; 3], [600.0, 0.0, 0.0]];
    assert!(fault(&islands, &spawns).is_some_and(|cause| cause.contains("is too far")));
    let pads = "[[pad]]\ncenter = [8, 0, 0]\nsize = [4, 1, 4]\ntarget = [67, 0, 0]\n\
        repeat = { count = 10, step = [59, 0, 0] }\n";
    for way in [&booth([5.0, 1.0, 5.0], [600.0, 0.0, 5.0]), pads] {
        assert_eq!(fault(&(islands.clone() + way), &spawns), None, "{way}");
    }
}

#[test]
fn a_spawn_over_nothing_will_do_if_a_pad_or_a_portal_catches_its_player() {
    let (island, spawns) = (block([-10.0, -2.0, -10.0], [10.0, 0.0, 10.0]), [[0.0; 3], [30.0, 5.0, 0.0]]);
    assert!(fault(&island, &spawns).is_some_and(|cause| cause.ends_with("has no ground under it")));
    let pad = "[[pad]]\ncenter = [30, 0, 0]\nsize = [4, 1, 4]\ntarget = [0, 0, 0]\n";
    for net in [&booth([30.0, 0.0, 0.0], [0.0, 0.0, 5.0]), pad] {
        assert_eq!(fault(&(island.clone() + net), &spawns), None, "{net}");
    }
}
