//! Matches for several players, from the menu to the results and the replay.

use systemflare_core::{Aim, Skill, Team};
use systemflare_input::PadId;
use systemflare_replay::{Replay, ReplayDir};
use systemflare_settings::Accent;
use systemflare_store::UserDir;
use systemflare_ui::UiFeedback;

use super::*;

/// Steers a seat up to `target` with its sticks, and fires the rail.
fn shoot(driver: &mut Driver, seat: usize, target: usize) {
    for _ in 0..1200 {
        let all = players(driver);
        let offset = all[target].position() - all[seat].position();
        let [left, _] = all[seat].aim().delta_to(Aim::from_direction(offset));
        let (is_near, is_facing) = (offset.norm() < 8.0, left.abs() < 1.0);
        push_forward(driver, seat, if is_near || !is_facing { 0.0 } else { 1.0 });
        if is_near && is_facing {
            break;
        }
        let tilt = if is_facing { 0.0 } else { -left.signum() * (0.35 + left.abs() / 60.0).min(0.8) };
        driver.send_from(seat, InputKind::Axis(Axis::RightStickX, tilt));
    }
    let trigger = Control::Pad(Button::LeftTrigger2);
    driver.send_from(seat, InputKind::Axis(Axis::RightStickX, 0.0)).send_from(seat, InputKind::Press(trigger));
    driver.wait(1.0).send_from(seat, InputKind::Release(trigger)).wait(0.5);
}

#[test]
fn by_pad_events_alone_four_players_join_pick_teams_play_and_see_the_results() {
    let home = home_with("[setup]\nbots = 0\nscore_limit = 1");
    let mut driver = start(&home);
    driver.seat_pads(4).choose(3, "Done").choose(2, "Play").choose(1, "Mode").select(0, "Your team");
    for (pad, side) in [MenuKey::Left, MenuKey::Right, MenuKey::Left, MenuKey::Left].into_iter().enumerate() {
        driver.menu_key(pad, side);
    }
    assert_eq!(view_count(driver.choose(0, "Start").wait(3.0)), 4);
    let teams: Vec<_> = players(&driver).iter().filter_map(Player::team).collect();
    assert_eq!(teams, [Team::Dusk, Team::Dawn, Team::Dusk, Team::Dusk]);
    for pad in 0..4 {
        assert_eq!(moved_by(&mut driver, pad), [0, 1, 2, 3].map(|seat| seat == pad));
    }

    // The second player, alone against three, shoots two of them.
    let is_over = |driver: &Driver| matches!(driver.world().referee().phase(), MatchPhase::Over(_));
    for target in [0, 2] {
        assert!(!is_over(&driver));
        shoot(driver.wait(1.0), 1, target);
    }
    assert!(is_over(&driver));
    run_until(&mut driver, |driver| driver.shows_now("FINAL KILL"));
    assert_eq!(view_count(&mut driver), 1);
    run_until(&mut driver, |driver| driver.menu_key(3, MenuKey::Confirm).shows_now("DAWN WINS 2 – 0 ON KILLS"));
    run_until(&mut driver, |driver| driver.menu_key(3, MenuKey::Confirm).page().is_some());
    assert!(driver.game.take_feedback().contains(&UiFeedback::PodiumWin));
    assert!(driver.page() == Some(Page::Results) && driver.shows("DAWN WINS"));
    assert!((1..=4).all(|number| driver.shows_now(&format!("Player {number}"))));
    driver.wait(1.0).check_layout();

    assert_eq!(view_count(driver.choose(2, "Rematch")), 4);
    assert_eq!(players(&driver).iter().filter_map(Player::team).collect::<Vec<_>>(), teams);
}

#[test]
fn every_large_mode_seats_everybody_and_bots_make_room_and_even_the_teams() {
    for mode in Mode::PLAYABLE.into_iter().filter(|mode| mode.info().max_players >= 16 && !mode.info().has_rounds) {
        let home = home_with(&format!("[setup]\nbots = 15\nmode = '{}'", mode.info().name));
        let mut driver = start(&home);
        driver.seat_pads(4).select(0, "Your team");
        for pad in 0..4 {
            driver.menu_key(pad, MenuKey::Right);
        }
        assert_eq!(view_count(driver.choose(0, "Done").choose(0, "Play").choose(0, "Start").wait(0.5)), 4);
        let referee = driver.world().referee();
        assert_eq!((referee.mode(), driver.world().players().len()), (mode, 16));
        assert!(players(&driver).iter().all(|player| player.team() == mode.has_teams().then_some(Team::Dawn)));
        assert_eq!(referee.team_size(Team::Dusk), if mode.has_teams() { 8 } else { 0 });
    }
}

#[test]
fn survival_starts_from_the_menu_with_bots_as_team_mates_up_to_four_players() {
    for (pads, team_mates, total) in [(1, 0, 1), (1, 3, 4), (2, 1, 3), (3, 3, 4)] {
        let home = home_with(&format!("[setup]\nteam_mates = {team_mates}\nmode = 'survival'"));
        let mut driver = start(&home);
        if pads > 1 {
            driver.seat_pads(pads).choose(0, "Done");
        }
        assert!(driver.choose(0, "Play").shows("Bot team-mates") && !driver.shows("Time limit"));
        assert_eq!(view_count(driver.choose(0, "Start").wait(8.0)), pads);
        let world = driver.world();
        assert_eq!((world.referee().mode(), world.players().len()), (Mode::Survival, total));
        assert!(!world.enemies().is_empty() && world.players().iter().all(|it| !it.is_enemy_of(&world.players()[0])));
    }
}

#[test]
fn bots_spare_every_player_for_the_first_seconds() {
    let home = TempFolder::new();
    let mut driver =
        launched(&home, 4, MatchConfig { skills: vec![Skill::Hard], ..MatchConfig::new(Mode::Deathmatch, 1) });
    for pad in 0..4 {
        driver.menu_key(pad, MenuKey::Clear);
    }
    let deaths = |driver: &Driver| driver.world().referee().standings().iter().map(|(_, it)| it.deaths).sum::<u32>();
    assert_eq!(deaths(driver.wait(9.0)), 0);
    run_until(&mut driver, |driver| deaths(driver) > 0);
}

#[test]
fn a_killcam_is_in_the_victims_view_alone_and_only_they_can_skip_it() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 2);
    shoot(driver.wait(3.0), 0, 1);
    let [_, y] = driver.find("KILLCAM").expect("the victim has a killcam");
    assert!(y > 360.0 && view_count(&mut driver) == 2);
    assert!(driver.menu_key(0, MenuKey::Confirm).shows_now("KILLCAM"));
    assert!(!driver.menu_key(1, MenuKey::Confirm).shows_now("KILLCAM"));
}

#[test]
fn each_pad_rumbles_only_for_its_own_player_and_as_strongly_as_they_have_set() {
    let home = home_with("[profile3.pad]\nrumble = 0");
    let mut driver = roaming(&home, 3);
    let mut felt = |pad| {
        driver.wait(2.0).tap_on(pad, Control::Pad(Button::LeftThumb));
        [0, 1, 2, 3].map(|pad| driver.game.rumble(PadId(pad)) != [0.0; 2])
    };
    assert_eq!([0, 1, 2].map(&mut felt), [[true, false, false, false], [false, true, false, false], [false; 4]]);
}

#[test]
fn one_replay_has_everybody_with_their_name_and_colour() {
    let home = home_with("[profile2.online]\nname = 'Bo'\n[profile2.setup]\ncolor = 9");
    let mut driver = roaming(&home, 2);
    driver.wait(6.0).menu_key(0, MenuKey::Menu).choose(0, "Main menu");
    let [file] = &ReplayDir::of(&UserDir::at(home.path(""))).list()[..] else { panic!("there is one replay") };
    let replay = Replay::open(&file.path).unwrap();
    let world = replay.world();
    let labels = world.players().iter().map(|it| (world.name(it.id()), Accent::worn_by(world, it.id()).index()));
    assert_eq!(labels.collect::<Vec<_>>(), [(Some("Player 1"), 0), (Some("Bo"), 8)]);
}
