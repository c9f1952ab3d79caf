//! Duels at one screen: the queue, and people who come and go.

use systemflare_core::{PlayerId, Team};
use systemflare_input::MenuKey;
use systemflare_ui::Page;

use super::*;

fn seated(home: &TempFolder, players: usize, team_size: u32, tuning: &str) -> Driver {
    let config = MatchConfig { team_size: Some(team_size), ..MatchConfig::new(Mode::Duel, 0) };
    let mut driver = launched(home, players, config, tuning);
    for pad in 0..players {
        driver.menu_key(pad, MenuKey::Clear);
    }
    driver
}

fn push_back(driver: &mut Driver, pad: usize, tilt: f64) -> &mut Driver {
    driver.send_from(pad, systemflare_input::InputKind::Axis(gilrs::Axis::LeftStickY, -tilt))
}

/// As "0 bot v 1 2; 3", by seat, with the queue last.
fn line_up(driver: &Driver) -> String {
    let (referee, seats) = (driver.world().referee(), driver.game.local_players());
    let name = |id: PlayerId| {
        let seat = seats.iter().position(|seat| seat.is_some_and(|(_, own)| own == id));
        seat.map_or_else(|| "bot".to_owned(), |seat| seat.to_string())
    };
    let names = |ids: Vec<PlayerId>| ids.into_iter().map(name).collect::<Vec<_>>().join(" ");
    let [dawn, dusk] = Team::BOTH.map(|team| names(referee.fighters(team).collect()));
    format!("{dawn} v {dusk}; {}", names(referee.queue()))
}

/// `pad` backs off the edge, and the next round starts.
fn lose_round(driver: &mut Driver, pad: usize) -> &mut Driver {
    run_until(push_back(driver, pad, 1.0), |driver| duel(driver).winner().is_some());
    run_until(push_back(driver, pad, 0.0), |driver| duel(driver).winner().is_none())
}

/// `newcomer` joins from the first player's pause menu.
fn join(driver: &mut Driver, newcomer: usize) -> &mut Driver {
    driver.menu_key(0, MenuKey::Menu).choose(0, "Split-screen").menu_key(newcomer, MenuKey::Confirm);
    driver.choose(0, "Done").choose(0, "Resume").wait(0.5)
}

/// The player with `pad` leaves, and the one with `resumer` goes on.
fn leave(driver: &mut Driver, pad: usize, resumer: usize) -> &mut Driver {
    driver.menu_key(pad, MenuKey::Menu).choose(pad, "Split-screen").choose(pad, "Leave");
    driver.choose(resumer, "Done").choose(resumer, "Resume").wait(0.5)
}

#[test]
fn a_third_player_watches_and_then_meets_the_winner() {
    let home = TempFolder::new();
    let mut driver = seated(&home, 3, 1, "duel.rounds_to_win = 1");
    assert!(driver.wait(1.5).shows_now("YOU ARE NEXT IN LINE") && driver.shows_now("SPECTATING"));
    run_until(push_back(&mut driver, 0, 1.0), |driver| driver.page() == Some(Page::Results));
    assert!(!push_back(&mut driver, 0, 0.0).wait(1.0).shows_now("REMATCH"));
    assert_eq!(line_up(driver.choose(0, "Next duel").wait(0.5)), "2 v 1; 0");
}

#[test]
fn bots_make_up_the_pairs_and_the_fallen_watch_their_partners() {
    let home = TempFolder::new();
    let mut driver = seated(&home, 3, 2, "body.health = 1000\nduel.flare_after = 100");
    assert_eq!((driver.world().players().len(), driver.world().referee().queue().len()), (4, 0));
    assert!(!driver.wait(0.5).shows_now("SPECTATING"));
    until_shown(push_back(&mut driver, 1, 1.0), "SPECTATING");
    assert!(!driver.world().player(PlayerId(1)).is_alive());
}

#[test]
fn a_newcomer_takes_the_bots_place_from_no_score_and_the_next_one_queues() {
    let home = TempFolder::new();
    let mut driver = seated(&home, 1, 1, "");
    assert_eq!((duel(lose_round(&mut driver, 0)).wins, line_up(&driver).as_str()), ([0, 1], "0 v bot; "));
    assert_eq!((duel(join(&mut driver, 1)).wins, line_up(&driver).as_str()), ([0, 0], "0 v 1; "));
    lose_round(&mut driver, 1);
    assert_eq!((duel(join(&mut driver, 2)).wins, line_up(&driver).as_str()), ([1, 0], "0 v 1; 2"));
}

#[test]
fn a_leader_who_leaves_gives_way_to_the_queue_and_then_to_a_bot_from_no_score() {
    let home = TempFolder::new();
    let mut driver = seated(&home, 3, 1, "");
    // Seats close up, so whoever came on is the second.
    for (pad, wanted) in [(1, "0 v 1; "), (2, "0 v bot; ")] {
        assert_eq!(duel(lose_round(&mut driver, 0)).wins, [0, 1]);
        assert_eq!((duel(leave(&mut driver, pad, 0)).wins, line_up(&driver).as_str()), ([0, 0], wanted));
        let fighters = driver.world().players().iter().filter(|player| player.is_alive()).count();
        assert_eq!((fighters, is_over(&driver)), (2, false));
    }
}

#[test]
fn whoever_leaves_while_behind_forfeits() {
    let home = TempFolder::new();
    let mut driver = seated(&home, 2, 1, "");
    leave(lose_round(&mut driver, 1), 1, 0);
    assert_eq!((is_over(&driver), duel(&driver).wins), (true, [1, 0]));
    run_until(&mut driver, |driver| driver.page() == Some(Page::Results));
    assert!(driver.wait(1.0).shows_now("VICTORY"));
    assert_eq!(line_up(driver.choose(0, "Next duel").wait(0.5)), "0 v bot; ");
}

#[test]
fn a_bot_takes_the_place_of_a_partner_who_leaves_from_the_next_round() {
    let home = TempFolder::new();
    let mut driver = seated(&home, 4, 2, "duel.flare_after = 1\nduel.flare_burn = 2");
    assert_eq!(line_up(driver.wait(0.3)), "0 2 v 1 3; ");
    run_until(leave(&mut driver, 3, 0), |driver| duel(driver).rounds == 1 && duel(driver).winner().is_none());
    assert_eq!((line_up(&driver).as_str(), duel(&driver).round()), ("0 2 v 1 bot; ", 2));
}
