//! Getting a code and joining by it, with keys, mouse and pad, and what is said when that fails.

use super::*;

#[test]
fn a_code_is_copied_and_pasted_with_the_message_round_it_and_both_meet_in_the_lobby() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 0"), home("Bo", "")]);
    let [mut ada, mut bo] = homes.each_ref().map(|home| start(home, &services));
    let code = invite(&mut ada);
    assert!(ada.shows_now("Nobody has joined yet."));
    assert_eq!(ada.click("COPY CODE").game.take_copied_text().as_ref(), Some(&code));

    bo.click("ONLINE").click("ENTER A CODE").game.handle_text("x7");
    assert!(bo.click("PASTE").game.take_paste_request() && !bo.game.take_paste_request());
    bo.game.handle_text(&format!("Come and play-right-now! The code is {}.", code.to_lowercase()));
    assert_eq!(shown_code(&mut bo).as_ref(), Some(&code));
    assert!(bo.click("JOIN").shows_now("JOINING"));
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("Here: Bo") && games[1].shows_now("WARM-UP"));

    assert_eq!(shown_code(ada.click("LOBBY")), Some(code));
    assert!(ada.find("Bo").is_some() && bo.tap(ESCAPE).find("HOST").is_some());
    assert_eq!(shown_code(&mut bo), None, "only the host is shown the code");
}

#[test]
fn a_pad_alone_enters_a_code_on_a_grid_of_only_its_symbols() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 0"), home("Bo", "")]);
    let [mut ada, mut bo] = homes.each_ref().map(|home| start(home, &services));
    let code = invite(&mut ada);
    bo.down_to("Online").button(Button::South).down_to("Enter a code").button(Button::South);
    assert!(bo.find("X").is_some() && bo.find("O").is_none() && bo.find("SHIFT").is_none());

    // The grid is ten keys wide and four high, and wraps both ways. The selection starts on its second row.
    let mut cell = 10;
    for symbol in code.chars().filter(|symbol| *symbol != '-') {
        let target = InviteCode::SYMBOLS.find(symbol).unwrap();
        let vertical = if target / 10 > cell / 10 { Button::DPadDown } else { Button::DPadUp };
        let right = (target + 10 - cell % 10) % 10;
        let sideways = if right <= 5 { (Button::DPadRight, right) } else { (Button::DPadLeft, 10 - right) };
        for (button, count) in [(vertical, (target / 10).abs_diff(cell / 10)), sideways, (Button::South, 1)] {
            for _ in 0..count {
                bo.button(button);
            }
        }
        cell = target;
    }
    // The last symbol has moved the selection to Join.
    bo.button(Button::South);
    until(&mut [&mut ada, &mut bo], |games| games[1].is_playing());
}

#[test]
fn a_code_that_is_short_wrong_replaced_or_withdrawn_says_so_and_can_be_edited() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 0"), home("Bo", "")]);
    let [mut ada, mut bo] = homes.each_ref().map(|home| start(home, &services));
    let old = invite(&mut ada);
    assert!(enter_code(&mut bo, "7KQM 2X").shows_now("and this has 6."));
    assert!(bo.click("EDIT CODE").find("7KQM-2X").is_some());
    bo.enter_text("7KQM-2XRD-9WTP");
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("No match has that code"));

    let new = await_code(ada.click("NEW CODE"));
    assert_ne!(new, old);
    bo.click("EDIT CODE").enter_text(&old);
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("That code has been replaced"));
    bo.check_layout().click("EDIT CODE").enter_text(&new);
    until(&mut [&mut ada, &mut bo], |games| games[1].is_playing());

    assert_eq!(shown_code(ada.click("STOP INVITING")), None);
    bo.key(KeyCode::KeyT).enter_text("still here");
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("Bo: still here"));
    enter_code(bo.tap(ESCAPE).click("LEAVE"), &new);
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("NOT FOUND"));
}

#[test]
fn a_relay_that_is_down_is_named_and_the_code_comes_once_it_is_back() {
    let (mut services, home) = (local_services(), home("Ada", "bots = 0"));
    let mut ada = start(&home, &services);
    services.relay.kill();
    ada.click("ONLINE").click("INVITE FRIENDS").click("GET A CODE");
    until(&mut [&mut ada], |games| games[0].shows_now("Cannot reach the relay 127.0.0.1"));
    assert!(ada.check_layout().shows_now("NO CODE YET"));
    services.relay.restart();
    await_code(ada.click("TRY AGAIN"));
}

#[test]
fn a_match_that_is_under_way_invites_a_guest_who_is_kicked_comes_back_and_is_banned() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 0\nmode = 'roam'"), home("Bo", "")]);
    let [mut ada, mut bo] = homes.each_ref().map(|home| start(home, &services));
    ada.click("ONLINE").click("HOST A MATCH").click("Password").enter_text("sesame").click("START HOSTING");
    until(&mut [&mut ada], |games| games[0].is_playing());
    let code = await_code(ada.tap(ESCAPE).click("INVITE").click("GET A CODE"));
    assert!(ada.shows_now("They need your password too."));
    enter_code(&mut bo, &code);
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("The server needs a password."));
    bo.click("ENTER PASSWORD").enter_text("sesame");
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| is_with(game, 2)));

    assert_eq!(ada.tap(ESCAPE).click("PLAYERS").click("Bo").click("KICK").page(), Some(Page::Players));
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("The host removed you.") && is_with(games[0], 1));
    bo.click("TRY AGAIN");
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| is_with(game, 2)));

    assert!(ada.click("Bo").click("BAN").shows_now("Bo knew the invite code, so it has been replaced."));
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("You are banned"));
    let new = await_code(ada.tap(ESCAPE).click("INVITE"));
    assert_ne!(new, code);
    enter_code(bo.click("BACK"), &new);
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("You are banned"));
    assert!(std::fs::read_to_string(homes[0].path("bans.toml")).unwrap().contains("Bo"));
}
