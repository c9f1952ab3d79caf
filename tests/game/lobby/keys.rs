//! A player's key: rejoining, sharing it, bans, and limits where there is no address.

use std::net::IpAddr;

use super::*;

const BANNED: &str = "you are banned from this server";
const GUESSING: &str = "too many wrong passwords; wait a minute";

fn running_match() -> NetHarness {
    serve(rules(WarmUp::Off, Mode::Deathmatch, 0))
}

fn names(harness: &NetHarness) -> Vec<String> {
    harness.server.clients().into_iter().map(|client| client.name).collect()
}

/// What the newest client was told, if it was turned away.
fn refusal(harness: &mut NetHarness) -> Option<String> {
    harness.run(0.1);
    harness.disconnect_message(harness.clients.len() - 1)
}

#[test]
fn a_key_gets_its_score_back_by_any_route_and_under_any_name_and_another_key_does_not() {
    let mut harness = running_match();
    harness.invite("Ada", 1).fall("Ada").depart("Ada");
    assert_eq!(harness.invite("Ada", 2).score("Ada").deaths, 0);
    assert_eq!(harness.depart("Ada").arrive("Ada", 1).score("Ada").deaths, 1);
    assert_eq!(harness.depart("Ada").invite("Somebody else", 1).score("Somebody else").deaths, 1);
}

#[test]
fn a_name_and_an_address_still_get_a_score_back_with_a_new_key() {
    let mut harness = running_match();
    harness.arrive("Ada", 1).fall("Ada").depart("Ada").join_with_key(1, 77, &Hello::new("Ada"));
    assert_eq!(harness.run(0.25).score("Ada").deaths, 1);
}

#[test]
fn those_who_share_a_key_never_take_each_others_seats() {
    let mut harness = running_match();
    harness.invite("Ada", 1).fall("Ada").invite("Ada", 1);
    assert_eq!(names(&harness), ["Ada", "Ada 2"]);
    assert_eq!(["Ada", "Ada 2"].map(|name| harness.score(name).deaths), [1, 0]);

    assert_eq!(harness.watch("Ada", true).invite("Bo", 1).score("Bo").deaths, 0, "a spectator has not dropped");
    assert_eq!(harness.watch("Ada", false).run(2.5).score("Ada").deaths, 1);

    harness.depart("Ada").depart("Bo").invite("Ada", 1).invite("Bo", 1);
    assert_eq!(["Ada", "Bo"].map(|name| harness.score(name).deaths), [1, 0]);
}

#[test]
fn a_crashed_guest_with_no_address_is_replaced_by_their_own_key_alone() {
    for name in ["Ada", ""] {
        let shown = if name.is_empty() { "Player" } else { name };
        let mut harness = running_match();
        let _crashed = harness.invite(name, 1).fall(shown).clients.pop();
        assert_eq!(names(harness.run(1.0).invite(name, 2)), [shown.to_owned(), format!("{shown} 2")]);
        assert_eq!((harness.invite(name, 1).score(shown).deaths, names(&harness).len()), (1, 2));
    }
}

#[test]
fn a_banned_key_is_kept_out_by_either_route_until_the_ban_is_lifted() {
    let mut harness = running_match();
    harness.invite("Eve", 1).invite("Eve's mate", 1).invite("Ada", 2).server.ban(PlayerKey([1; 32]).into());
    assert_eq!(names(&harness), ["Ada"]);
    assert_eq!(refusal(harness.invite("Eve", 1)).as_deref(), Some(BANNED));
    assert_eq!(refusal(harness.arrive("Eve", 1)).as_deref(), Some(BANNED));
    assert!(harness.server.unban(PlayerKey([1; 32]).into()));
    assert_eq!(refusal(harness.invite("Eve", 1)), None);
}

#[test]
fn a_banned_address_is_kept_out_with_a_new_key_and_once_an_invite_goes_direct() {
    let mut harness = running_match();
    harness.server.ban(IpAddr::from([10, 0, 0, 9]).into());
    harness.join_with_key(9, 1, &Hello::new("Eve"));
    assert_eq!(refusal(&mut harness).as_deref(), Some(BANNED));

    let [client_end, server_end] = harness.new_link(9);
    harness.server.accept_invited(Box::new(server_end.relayed_for([2; 32], 1.0)));
    harness.add_client(client_end, &Hello::new("Eve"), idle());
    assert_eq!(refusal(harness.run(0.5)), None);
    assert_eq!(refusal(harness.run(1.0)).as_deref(), Some(BANNED));
}

#[test]
fn a_new_key_for_each_guess_gets_no_more_guesses_and_locks_out_only_strangers_with_no_address() {
    let rules = ServerRules { password: Some("sesame".to_owned()), ..rules(WarmUp::Off, Mode::Deathmatch, 0) };
    let mut harness = serve(rules);
    let with = |password: &str| Hello { password: password.to_owned(), ..Hello::new("Ada") };
    let try_invited = |harness: &mut NetHarness, key, password| {
        harness.join_invited(key, &with(password));
        refusal(harness)
    };
    assert_eq!(try_invited(&mut harness, 1, "sesame"), None);
    for key in 10..15 {
        assert_eq!(try_invited(&mut harness, key, "guess").as_deref(), Some("the password is wrong"));
    }
    assert_eq!(try_invited(&mut harness, 15, "sesame").as_deref(), Some(GUESSING));
    assert_eq!(try_invited(&mut harness, 1, "sesame"), None);
    assert_eq!(refusal(harness.arrive_as(&with("sesame"), 2)), None);
    assert_eq!(try_invited(harness.run(12.0), 15, "sesame"), None);
}

#[test]
fn links_with_no_address_share_one_limit_which_leaves_room_for_those_with_one() {
    let mut harness = running_match();
    let mut silent = Vec::new();
    for key in 0..48 {
        let [client_end, server_end] = harness.new_link(0);
        harness.server.accept_invited(Box::new(server_end.relayed([key; 32])));
        silent.push(client_end);
    }
    assert_eq!(refusal(harness.invite("Bo", 99)).as_deref(), Some("the server is full"));
    assert_eq!(refusal(harness.arrive("Ada", 100)), None);
    assert_eq!(refusal(harness.run(10.0).invite("Bo", 99)), None, "those who said nothing are gone");
}

#[test]
fn only_the_hosts_own_key_by_its_own_route_is_shown_as_the_host() {
    let mut harness = serve(rules(HOSTED, Mode::Deathmatch, 0));
    harness.arrive("First", 1).arrive("Ada", HOST_KEY).invite("Bo", HOST_KEY);
    assert_eq!(["First", "Ada", "Bo"].map(|name| harness.entry(name).is_host), [false, true, false]);

    let mut harness = serve(rules(WarmUp::Hosted { host: None }, Mode::Deathmatch, 0));
    harness.join("Keyless", idle());
    assert!(!harness.run(0.25).entry("Keyless").is_host);
}
