//! Routes through the air: pads, portals, jumps and the hook.

use systemflare_bots::BotProfile;
use systemflare_core::Aim;
use systemflare_core::math::horizontal;
use systemflare_sim::{Action, PlayerState};

use super::*;

/// A yard, with a shelf 12 AU up along its north side.
fn yard_with_shelf() -> String {
    room([-25.0, 0.0, -25.0], [25.0, 30.0, 25.0]) + &block([-25.0, 0.0, -25.0], [25.0, 12.0, -15.0])
}

const AIMED_PAD: &str = "[[pad]]\ncenter = [18, 0.25, 15]\nsize = [3, 0.5, 3]\ntarget = [10, 12, -19]\n";

#[test]
fn a_bot_takes_a_pad_to_a_ledge_that_nothing_else_leads_to() {
    let lift = "[[pad]]\ncenter = [18, 0.25, -13]\nsize = [3, 0.5, 3]\nvelocity = [0, 0.45, 0]\n";
    for pad in [AIMED_PAD, lift] {
        let trips = trips(&(yard_with_shelf() + pad), NO_HOOK, [-15.0, 0.0, -10.0], [-15.0, 12.0, -20.0], 12);
        assert!(trips.iter().all(|trip| trip.launches == 1), "{trips:?}");
    }
}

#[test]
fn a_bot_leaves_an_aimed_pads_flight_alone() {
    let text = arena_text(&(yard_with_shelf() + AIMED_PAD), &[[18.0, 0.0, 15.0]]);
    let level = Arc::new(Level::from_texts(&text, "format = 1").unwrap());
    for seed in 1..=5 {
        let mut game = Match::new(level.clone(), Mode::Roam, Seed(seed));
        game.spawn_bots(&BotProfile::round_robin(1, &[Skill::Hard], &[]));
        // Its enemy is behind it, and in plain sight.
        game.world_mut().add_player(PlayerStart { position: Vec3::new(-5.0, 0.0, 15.0), ..PlayerStart::default() });
        let flight: Vec<_> = (0..600).map(|_| game.step([]).players()[0]).collect();
        let landed = flight.iter().skip(10).find(|bot| bot.state() != PlayerState::Air).unwrap();
        assert!((landed.position() - Vec3::new(10.0, 12.0, -19.0)).norm() < 1.0, "{landed:?}");
    }
}

#[test]
fn a_bot_goes_round_a_pad_and_a_portal_that_lead_the_wrong_way() {
    let hall = room([-7.0, 0.0, -25.0], [7.0, 12.0, 25.0]);
    let pad = "[[pad]]\ncenter = [-1.5, 0.25, 8]\nsize = [11, 0.5, 3]\ntarget = [0, 0, 22]\n";
    let portal = "[[portal]]\ncenter = [1.5, 3, -8]\nsize = [11, 6, 0.5]\nexit = { center = [0, 3, 23], yaw = 0 }\n";
    let trips = trips(&(hall + pad + portal), NO_HOOK, [-3.0, 0.0, 18.0], [3.0, 0.0, -22.0], 10);
    assert!(trips.iter().all(|trip| trip.launches + trip.teleports == 0), "{trips:?}");
}

/// Two sealed rooms, far apart.
fn two_rooms() -> String {
    room([-10.0, 0.0, -10.0], [10.0, 6.0, 10.0]) + &room([50.0, 0.0, -10.0], [70.0, 6.0, 10.0])
}

/// From the first room's north wall, and out of the second's east wall.
const DOOR: &str =
    "[[portal]]\ncenter = [-6, 2, -9.75]\nsize = [3, 4, 0.5]\nexit = { center = [69.75, 2, 5], yaw = 90 }\n";

#[test]
fn a_bot_takes_a_portal_of_any_kind_to_a_room_with_no_other_way_in() {
    let hatch = "[[portal]]\ncenter = [-6, 0.25, -6]\nsize = [3, 3, 0.5]\npitch = -90\n\
        exit = { center = [66, 5.75, 6], pitch = -90 }\n";
    let booth =
        "[[portal]]\nshape = 'box'\ncenter = [-9, 1.5, -9]\nsize = [1.5, 3, 1.5]\nexit = { position = [66, 0, 6] }\n";
    for portal in [DOOR, hatch, booth] {
        let trips = trips(&(two_rooms() + portal), "", [6.0, 0.0, 6.0], [53.0, 0.0, -6.0], 8);
        assert!(trips.iter().all(|trip| trip.teleports == 1), "{trips:?}");
    }
    trips(&(two_rooms() + DOOR + "two_way = true\n"), "", [53.0, 0.0, -6.0], [6.0, 0.0, 6.0], 8);
}

#[test]
fn a_bots_view_turns_with_a_portal_and_it_runs_on_out_of_it() {
    let level = Level::from_texts(&arena_text(&(two_rooms() + DOOR), &[[-6.0, 0.0, 8.0]]), "format = 1").unwrap();
    let mut game = Match::new(level, Mode::Roam, Seed(1));
    game.spawn_bots(&BotProfile::round_robin(1, &[Skill::Easy], &[]));
    game.world_mut().add_player(PlayerStart { position: Vec3::new(52.0, 0.0, 5.0), ..PlayerStart::default() });
    let ticks: Vec<_> = (0..8 * 120).map(|_| game.step([]).players()[0]).collect();
    let through = ticks.iter().position(|bot| bot.teleports() > 0).unwrap();
    for bot in &ticks[through..through + 30] {
        let [off_course, _] = bot.aim().delta_to(Aim::new(90.0, 0.0));
        assert!(off_course.abs() < 45.0 && horizontal(bot.velocity()).x < -5.0, "{bot:?}");
        assert!(!bot.command().held().contains(Action::Jump));
    }
}

#[test]
fn a_bot_jumps_a_gap_and_boost_jumps_a_wider_one_or_up_a_storey() {
    for (gap, rise) in [(5.0, 0.0), (12.0, 0.0), (0.0, 1.4), (0.0, 2.5), (8.0, -6.0)] {
        let near = block([-8.0, -9.0, 0.0], [8.0, 0.0, 20.0]);
        let far = block([-8.0, -9.0, -gap], [8.0, rise, -gap - 24.0]);
        trips(&(near + &far), NO_HOOK, [-4.0, 0.0, 12.0], [4.0, rise, -gap - 16.0], 8);
    }
}

#[test]
fn a_bot_hooks_its_way_out_of_a_pit_and_up_to_a_roof() {
    let ground = block([-40.0, -11.0, -40.0], [40.0, -10.0, 40.0]);
    let sides = block([-40.0, -10.0, 5.0], [40.0, 0.0, 40.0]) + "repeat = { count = 4, turn = 90 }\n";
    trips(&(ground.clone() + &sides), "", [0.0, -10.0, 0.0], [25.0, 0.0, 25.0], 15);
    trips(&(ground + &block([-8.0, -10.0, -8.0], [8.0, 15.0, 8.0])), "", [30.0, -10.0, 30.0], [0.0, 15.0, 0.0], 20);
}

#[test]
fn a_bot_swings_to_an_island_that_is_too_far_for_a_jump() {
    let islands = block([-12.0, -3.0, 20.0], [12.0, 0.0, 50.0]) + "mirror = ['z']\n";
    let bough = block([-1.0, 24.0, -30.0], [1.0, 26.0, 30.0]) + "material = 'anchor'\n";
    trips(&(islands + &bough), "", [0.0, 0.0, 40.0], [0.0, 0.0, -38.0], 15);
}
