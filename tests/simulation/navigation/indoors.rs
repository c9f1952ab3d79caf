//! Routes on foot: doorways, stairs, low ceilings, floors above each other and barriers.

use proptest::prelude::*;
use systemflare_core::{Aim, Vec3};
use testkit::*;

use super::*;

/// Three storeys of 5 AU. Each flight of stairs is 2 AU wide, at the other end from the last, with the steepest steps.
pub(super) fn house() -> String {
    let flight = |x: f64, y: f64| {
        block([x, y, -10.0], [x + 2.0, y + 0.5, -9.5]) + "repeat = { count = 10, step = [0, 0.5, 0.5] }\n"
    };
    let first_floor = block([-13.0, 4.5, -15.0], [15.0, 5.0, 15.0]) + &block([-15.0, 4.5, -5.0], [-13.0, 5.0, 15.0]);
    let second_floor = block([-15.0, 9.5, -15.0], [13.0, 10.0, 15.0]) + &block([13.0, 9.5, -5.0], [15.0, 10.0, 15.0]);
    room([-15.0, 0.0, -15.0], [15.0, 15.0, 15.0])
        + &flight(-15.0, 0.0)
        + &first_floor
        + &flight(13.0, 5.0)
        + &second_floor
}

#[test]
fn a_bot_takes_the_stairs_to_a_player_two_floors_straight_above_or_below_it() {
    trips(&house(), NO_HOOK, [0.0, 0.0, 5.0], [0.0, 10.0, 5.0], 14);
    trips(&house(), NO_HOOK, [0.0, 10.0, 5.0], [0.0, 0.0, 5.0], 14);
}

#[test]
fn a_bot_climbs_three_turns_of_a_spiral_stair() {
    let newel = "[[block]]\nshape = 'cylinder'\ncenter = [0, 9, 0]\nsize = [2, 18, 2]\n";
    let treads = block([0.0, 0.0, -0.7], [4.0, 0.25, 0.7]) + "repeat = { count = 54, turn = 20, step = [0, 0.3, 0] }\n";
    let landing = block([1.0, 16.0, -12.0], [12.0, 16.3, 0.5]);
    let tower = room([-12.0, 0.0, -12.0], [12.0, 20.0, 12.0]) + newel + &treads + &landing;
    trips(&tower, NO_HOOK, [-9.0, 0.0, 9.0], [10.0, 16.3, -10.0], 16);
}

#[test]
fn a_bot_winds_through_a_maze_under_a_ceiling_that_just_clears_its_head() {
    let baffles = [([-10.0, 8.0], -6.0), ([-8.0, 10.0], -3.0)].map(|([from, to], z)| {
        block([from, 0.0, z], [to, 2.0, z + 0.5]) + "repeat = { count = 3, step = [0, 0, 6] }\n"
    });
    let maze = room([-10.0, 0.0, -9.0], [10.0, 1.9, 12.0]) + &baffles.concat();
    trips(&maze, NO_HOOK, [-8.0, 0.0, -7.5], [8.0, 0.0, 11.0], 18);
}

proptest! {
    #![proptest_config(config(8))]

    /// The yard is large, so its grid is not the finest.
    #[test]
    fn a_bot_finds_a_doorway_two_au_wide_at_any_place_and_angle(
        yaw in 0.0..90.0,
        door in -20.0..20.0,
        shift in 0.0..1.0,
    ) {
        let place = |x: f64, y: f64, z: f64| -> [f64; 3] {
            (Aim::new(yaw, 0.0).rotation() * Vec3::new(x, y, z + shift)).into()
        };
        let wall = |side: f64| {
            let center = place(door + side * 101.0, 4.0, 0.0);
            format!("[[block]]\ncenter = {center:?}\nsize = [200, 8, 0.5]\nyaw = {yaw:?}\n")
        };
        let yard = block([-95.0, -1.0, -95.0], [95.0, 0.0, 95.0]) + &wall(-1.0) + &wall(1.0);
        trips(&yard, NO_HOOK, place(0.0, 0.0, 8.0), place(0.0, 0.0, -8.0), 12);
    }
}

#[test]
fn a_bot_with_its_back_to_a_barrier_takes_a_run_up_and_breaks_through() {
    let hall =
        room([-8.0, 0.0, -20.0], [8.0, 6.0, 20.0]) + &block([-8.0, 0.0, 0.0], [8.0, 6.0, 0.3]) + "barrier = true\n";
    let trips = trips(&hall, NO_HOOK, [2.0, 0.0, -0.5], [2.0, 0.0, 15.0], 8);
    assert!(trips.iter().all(|trip| trip.shatters == 1), "{trips:?}");
}

#[test]
fn a_bot_goes_round_lava_and_keeps_off_a_slit_that_it_would_fall_through() {
    let lava = block([-20.0, -3.0, -10.0], [20.0, -1.0, 10.0]) + "deadly = true\n";
    let banks = block([-20.0, -4.0, 10.0], [20.0, 0.0, 20.0]) + "mirror = ['z']\n";
    // Two rails, with a gap a little wider than a body, and then a plank.
    let rails = block([0.5, -0.5, -10.0], [0.75, 0.0, 10.0]) + "mirror = ['x']\n";
    let plank = block([14.0, -0.5, -10.0], [16.0, 0.0, 10.0]);
    trips(&(lava + &banks + &rails + &plank), NO_HOOK, [0.0, 0.0, 15.0], [0.0, 0.0, -15.0], 12);
}
