//! The warm-up's banner, the choices of team and frame, and the host's controls.

use super::*;

#[test]
fn the_banner_says_who_is_awaited_and_what_to_press_until_both_are_ready() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 0"), home("Bo", "")]);
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    assert!(ada.shows_now("Waiting for you and Bo") && ada.shows_now("0 of 2 ready  ·  Code "));
    assert!(ada.find("R").is_some() && ada.find("READY UP").is_some() && !ada.shows_now("FIRST TO"));

    ada.game.tap(Control::Key(KeyCode::KeyR));
    assert!(ada.wait(0.0).shows_now("Waiting for Bo to be ready"), "it does not wait for the server");
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("Waiting for you to be ready"));
    ada.key(KeyCode::KeyR);
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("Waiting for you and Ada"));

    assert!(bo.button(Button::North).find("Y").is_some(), "the prompt follows the device");
    until(&mut [&mut ada, &mut bo], |games| entry(games[0], "Bo").is_ready);
    ada.tap(ESCAPE).click("READY");
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| game.shows_now("FIRST TO 20 KILLS")));
    assert!(ada.page().is_none() && !ada.shows_now("WARM-UP"));
}

#[test]
fn friends_start_on_one_team_and_a_guest_changes_team_and_frame_by_pad() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 3\nmode = 'teams'"), home("Bo", "")]);
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    until(&mut [&mut ada, &mut bo], |games| entry(games[0], "Ada").team == entry(games[0], "Bo").team);
    assert!(bo.button(Button::Start).find("Auto").is_some() && bo.find("2 bots").is_some());
    assert!(["START MATCH", "CHANGE MATCH", "INVITE"].iter().all(|row| bo.find(row).is_none()));

    ada.tap(ESCAPE).click("Auto");
    // Faster than the server can answer: Dawn, Dusk, either, Dawn, Dusk.
    bo.down_to("Team");
    for _ in 0..5 {
        bo.game.tap(Control::Pad(Button::DPadRight));
    }
    assert!(bo.find("Dusk").is_some());
    bo.down_to("Frame").button(Button::DPadRight);
    until(&mut [&mut ada, &mut bo], |games| {
        let (world, [ada, bo]) = (client(games[0]).world().unwrap(), ["Ada", "Bo"].map(|name| entry(games[0], name)));
        let frame = world.player(bo.player.unwrap()).body().body_class();
        (ada.team, bo.team, frame) == (Some(Team::Dawn), Some(Team::Dusk), BodyClass::Heavy)
    });
    until(&mut [&mut ada, &mut bo], |games| games[0].find("Heavy").is_some());
    assert_eq!(bo.game.settings().setup.body_class, BodyClass::Heavy, "it is kept for the next match");
}

#[test]
fn mashing_the_lobby_s_rows_drops_nobody_and_the_last_press_counts() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 0"), home("Bo", "")]);
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    bo.tap(ESCAPE).down_to("Frame");
    for _ in 0..301 {
        bo.key(KeyCode::ArrowLeft);
    }
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| entry(game, "Bo").body_class == BodyClass::Light));
    bo.key(KeyCode::KeyT).enter_text("done");
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("Bo: done"));
    assert_eq!(entry(&ada, "Bo").body_class, BodyClass::Light);
}

#[test]
fn the_host_changes_the_match_starts_it_adds_bots_and_ends_it_with_nobody_rejoining() {
    let (services, homes) = (local_services(), [home("Ada", "bots = 0"), home("Bo", "")]);
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    let connection = client(&bo).id();
    ada.tap(ESCAPE).click("CHANGE MATCH").click("Deathmatch").down_to("Time limit").key(KeyCode::ArrowRight);
    assert!(ada.find("Your frame").is_none());
    assert_eq!(ada.click("APPLY").page(), Some(Page::Lobby));
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| playing(game) == (Mode::Teams, "Yard")));
    assert!(ada.shows_now("DAWN") && bo.shows_now("WARM-UP"));

    ada.click("START MATCH");
    until(&mut [&mut ada, &mut bo], |games| games[0].page().is_none() && games[1].shows_now("9:5"));
    let number = client(&bo).match_number();
    ada.tap(ESCAPE).click("LOBBY").click("CHANGE MATCH").down_to("Bots");
    for _ in 0..3 {
        ada.key(KeyCode::ArrowRight);
    }
    ada.click("APPLY");
    let count = |game: &Peer| client(game).world().unwrap().players().iter().filter(|it| it.is_present()).count();
    until(&mut [&mut ada, &mut bo], |games| count(games[1]) == 4);
    assert_eq!(client(&bo).match_number(), number, "bots join the match that is on");

    ada.click("BACK TO WARM-UP");
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("START MATCH") && games[1].shows_now("WARM-UP"));
    assert_eq!(client(&bo).id(), connection);
}
