//! Every word of these pages is on the screen and clear of the others, with a full server.

use std::cell::RefCell;

use systemflare_net::{Hello, LobbyRequest};

use super::*;
use crate::hosting::rig::QuicTestClient;
use crate::interface::SCREENS;

/// Fifteen players with the longest and widest names, and two who watch.
fn crowd(address: &str) -> Vec<QuicTestClient> {
    let hello = |index: u8| Hello {
        spectate: index >= 15,
        team: Some(Team::Dawn),
        ..Hello::new(&format!("{}{}", char::from(b'A' + index), "W".repeat(40)))
    };
    (0..17).map(|index| QuicTestClient::connect(address.parse().unwrap(), &hello(index))).collect()
}

/// Runs the host and the crowd until the host is as `wanted`.
fn run(host: &mut Peer, crowd: &mut [QuicTestClient], wanted: impl Fn(&mut Peer) -> bool) {
    let crowd = RefCell::new(crowd);
    until(&mut [host], |games| {
        for guest in crowd.borrow_mut().iter_mut() {
            guest.until(|_| Some(()));
        }
        wanted(games[0])
    });
}

/// At each size of screen that goes with the interface's scale.
#[track_caller]
fn check(host: &mut Peer, crowd: &mut [QuicTestClient]) {
    let (usual, scale) = (host.size, host.game.settings().video.interface_scale);
    for (width, height, _) in SCREENS.into_iter().filter(|(.., own)| *own == scale) {
        host.size = Size { width, height };
        // The layout's check runs ahead of the server, which must not look like a stall.
        run(host, crowd, |host| host.online_session().is_none() || client(host).silence().as_millis() < 100);
        host.check_layout();
    }
    host.size = usual;
    host.scene();
}

#[test]
fn the_invite_the_lobby_and_the_host_s_menu_fit_at_every_size() {
    let services = local_services();
    for scale in [0.6, 1.0, 1.3] {
        let home = home_with(&format!("[video]\ninterface_scale = {scale}\n[setup]\nbots = 0\nmode = 'core'"));
        let mut host = start(&home, &services);
        check(host.click("ONLINE").click("ENTER A CODE"), &mut []);
        check(host.tap(ESCAPE).click("INVITE FRIENDS"), &mut []);
        await_code(host.click("GET A CODE"));
        host.click("LOBBY").down_to("More").tap(ENTER).down_to("Server").tap(ENTER).tap(ENTER);
        let mut crowd = crowd(&host.game.take_copied_text().unwrap());
        run(host.tap(ESCAPE).tap(ESCAPE), &mut crowd, |host| is_with(host, 18));
        crowd[0].client.request(LobbyRequest::Ready(true));
        run(&mut host, &mut crowd, |host| client(host).roster().iter().any(|entry| entry.is_ready));

        check(&mut host, &mut crowd);
        check(host.down_to("Change match").tap(ENTER), &mut crowd);
        check(host.tap(ESCAPE).tap(ESCAPE), &mut crowd);
        assert_eq!(host.page(), Some(Page::Invite));
        host.tap(ESCAPE).tap(ESCAPE).down_to("Start match").tap(ENTER);
        run(&mut host, &mut crowd, |host| host.page().is_none());
        check(host.tap(ESCAPE), &mut crowd);
    }
}

#[test]
fn the_vote_fits_at_every_size() {
    let services = local_services();
    for scale in [0.6, 1.0, 1.3] {
        let home = home_with(&format!("[video]\ninterface_scale = {scale}\n[setup]\n{ONE_KILL}"));
        let mut host = start(&home, &services);
        invite(&mut host);
        host.click("LOBBY").click("START MATCH");
        run(&mut host, &mut [], |host| is_voting(host) && host.find("VOTE").is_some());
        check(host.tap(ESCAPE), &mut []);
        check(host.wait(0.7).down_to("Mutators").tap(ENTER), &mut []);
    }
}
