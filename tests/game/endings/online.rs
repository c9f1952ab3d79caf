//! The killcam and the end of a match on a real server, on loopback.

use std::net::Ipv4Addr;

use systemflare_core::Ticks;
use systemflare_net::Hello;
use systemflare_server::{HostConfig, ServerHandle, ServerRules};

use super::*;
use crate::interface::online::until;

fn serve(rules: ServerRules) -> ServerHandle {
    ServerHandle::start(HostConfig { bind: (Ipv4Addr::LOCALHOST, 0).into(), ..HostConfig::new(rules) }, None).unwrap()
}

fn join(home: &TempFolder, server: &ServerHandle, hello: Hello) -> Driver {
    let launch = Launch { join: Some((server.address().into(), hello)), ..launch(&home.path(""), yard("")) };
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

/// The number that the countdown shows, and the whole seconds that are left of `intermission` by the match's clock.
fn countdown(driver: &mut Driver, intermission: Ticks) -> Option<(u32, u32)> {
    driver.scene();
    let mut after_label = driver.game.visible_text().map(|(text, _)| text).skip_while(|text| *text != "NEXT MATCH IN");
    let shown = after_label.nth(1)?.parse().unwrap();
    let MatchPhase::Over(since) = driver.online_session()?.world().referee().phase() else { return None };
    Some((shown, (intermission.0 - since.0).div_ceil(120)))
}

#[test]
fn a_death_on_a_server_has_a_killcam_that_ends_at_the_respawn() {
    let rules = ServerRules { mode: Mode::Roam, bots: 6, skills: vec![Skill::Hard], ..ServerRules::new(yard("")) };
    let (home, server) = (TempFolder::new(), serve(rules));
    let mut ada = join(&home, &server, Hello::new("Ada"));
    until(&mut [&mut ada], |games| games[0].shows_now("KILLCAM") && games[0].shows_now("KILLED BY"));
    let now = ada.online_session().unwrap().world().next_tick().seconds();
    assert!(!ada.is_playing() && f64::from(ada.scene().time) < now - 0.25);
    until(&mut [&mut ada], |games| games[0].is_playing());
    assert!(!ada.shows_now("KILLCAM"));
}

#[test]
fn a_player_and_a_late_spectator_chat_over_the_podium_and_count_down_to_the_next_match() {
    let intermission = Ticks(10 * 120);
    let server = serve(ServerRules { intermission, ..ServerRules::new(yard("time_limit = 2")) });
    let homes = [TempFolder::new(), TempFolder::new()];
    let mut ada = join(&homes[0], &server, Hello::new("Ada"));
    until(&mut [&mut ada], |games| games[0].shows_now("NEXT MATCH IN"));
    let mut bo = join(&homes[1], &server, Hello { spectate: true, ..Hello::new("Bo") });
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| game.shows_now("NEXT MATCH IN")));
    assert!(bo.shows_now("MATCH OVER") && bo.shows_now("Ada WINS"));
    for game in [&mut ada, &mut bo] {
        let (shown, left) = countdown(game, intermission).unwrap();
        assert_eq!(shown, left);
    }

    bo.key(KeyCode::KeyT).enter_text("gg");
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("Bo: gg"));
    assert!(ada.tap(ESCAPE).page() == Some(Page::Results) && ada.shows_now("NEXT MATCH"));
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| !game.shows_now("NEXT MATCH")));
    assert!(ada.page().is_none() && ada.game.take_feedback().contains(&UiFeedback::CountdownTick));
}
