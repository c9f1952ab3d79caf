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

#[test]
fn a_third_player_watches_and_then_meets_the_winner() {
    let home = TempFolder::new();
    let mut driver = seated(&home, 3, 1, "duel.rounds_to_win = 1");
    assert!(driver.wait(1.5).shows_now("YOU ARE NEXT IN LINE") && driver.shows_now("SPECTATING"));
    run_until(push_back(&mut driver, 0, 1.0), |driver| driver.page() == Some(Page::Results));
    push_back(&mut driver, 0, 0.0).wait(1.0).choose(0, "Rematch").wait(0.5);
    let referee = driver.world().referee();
    let sides = Team::BOTH.map(|team| referee.fighters(team).collect::<Vec<_>>());
    assert_eq!((sides, referee.queue()), ([vec![PlayerId(2)], vec![PlayerId(1)]], vec![PlayerId(0)]));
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
