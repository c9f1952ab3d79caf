//! The game says whom it will contact, and contacts them only once the player has asked.

use std::net::{Ipv4Addr, UdpSocket};

use systemflare_transport::ServerAddress;

use super::*;
use crate::hosting::namespace::on_a_lan;

/// Lets real time pass, in which a request would have been made.
fn linger(game: &mut Peer) {
    let start = std::time::Instant::now();
    until(&mut [game], |_| start.elapsed().as_millis() > 300);
}

fn names_both(game: &mut Peer, services: &InviteServices) -> bool {
    let NamedServices { relays, rendezvous, .. } = named(services);
    relays.iter().chain(&rendezvous).all(|url| game.shows_now(&url.name()))
}

#[test]
fn an_invite_and_a_code_name_the_services_of_the_settings_before_either_contacts_them() {
    let services = local_services();
    let (relay, rendezvous) = (services.relay.url(), services.rendezvous.url());
    let home = home_with(&format!("[online]\nrelays = [{relay:?}]\nrendezvous = {rendezvous:?}\n[setup]\nbots = 0"));
    let mut ada = start_with(yard_launch(&home));
    assert!(names_both(ada.click("ONLINE").click("INVITE FRIENDS"), &services));
    ada.tap(ESCAPE).click("ENTER A CODE").game.handle_text("7KQM-2XRD-9WTP");
    assert!(names_both(&mut ada, &services));
    // A code that is given as an address goes to the same place first.
    ada.tap(ESCAPE).click("JOIN BY ADDRESS").enter_text("7KQM-2XRD-9WTP");
    assert!(names_both(&mut ada, &services) && shown_code(&mut ada).is_some());

    ada.tap(ESCAPE).click("HOST A MATCH").click("START HOSTING");
    until(&mut [&mut ada], |games| games[0].is_playing());
    assert!(names_both(ada.tap(ESCAPE).click("INVITE"), &services));
    linger(&mut ada);
    assert_eq!(services.rendezvous.requests(), 0);
    await_code(ada.click("GET A CODE"));
    assert_ne!(services.rendezvous.requests(), 0);
}

#[test]
fn with_no_relay_the_pages_say_how_to_name_one() {
    let home = home("Ada", "");
    let mut ada = start_with(yard_launch(&home));
    assert!(ada.click("ONLINE").click("INVITE FRIENDS").check_layout().shows_now("name one with --relay."));
    assert!(ada.find("GET A CODE").is_none());
    ada.tap(ESCAPE).click("ENTER A CODE").enter_text("7KQM-2XRD-9WTP");
    until(&mut [&mut ada], |games| games[0].shows_now("NOT JOINED") && games[0].shows_now("There is no relay"));
}

#[test]
fn a_mistyped_relay_in_the_settings_is_reported_and_turns_the_public_ones_off() {
    on_a_lan(&[|| {
        let home = home_with("[online]\nrelays = ['relay.example.org']");
        let mut ada = start_with(Launch { loopback_only: false, ..yard_launch(&home) });
        assert!(ada.shows_now("`relay.example.org` is not a service's URL"));
        // The environment's switch would be named, if it were the reason.
        assert!(ada.click("ONLINE").click("INVITE FRIENDS").shows_now("since the public ones are off"));
    }]);
}

#[test]
fn a_host_is_listed_only_by_choice_and_only_when_open_to_the_internet() {
    let (master, home) = (UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap(), home("Ada", "bots = 0"));
    master.set_nonblocking(true).unwrap();
    let address = master.local_addr().unwrap();
    let has_heard = || master.recv(&mut [0; 64]).is_ok();
    let services = NamedServices { masters: vec![ServerAddress::from(address)], ..NamedServices::default() };
    let mut ada = start_with(Launch { services, ..yard_launch(&home) });

    ada.click("ONLINE").click("HOST A MATCH").down_to("Public list").key(KeyCode::ArrowRight);
    assert!(ada.shows_now("Not listed") && ada.shows_now("Only a server that is open to the internet"));
    ada.click("This network").down_to("Public list");
    assert!(ada.check_layout().shows_now(&address.to_string()));
    assert!(ada.key(KeyCode::ArrowRight).shows_now("Listed for anybody"));
    assert!(ada.tap(ESCAPE).click("HOST A MATCH").shows_now("Not listed"), "it is chosen afresh each time");

    ada.click("This network").click("START HOSTING");
    until(&mut [&mut ada], |games| games[0].is_playing());
    assert!(ada.tap(ESCAPE).click("MORE").click("SERVER").down_to("Public list").shows_now(&address.to_string()));
    linger(&mut ada);
    assert!(!has_heard());
    ada.key(KeyCode::ArrowRight);
    until(&mut [&mut ada], |_| has_heard());

    ada.tap(ESCAPE).click("CLOSE SERVER").wait(0.1);
    while has_heard() {}
    ada.click("ONLINE").click("HOST A MATCH").click("This network").click("Not listed").click("START HOSTING");
    until(&mut [&mut ada], |games| games[0].is_playing() && has_heard());
}
