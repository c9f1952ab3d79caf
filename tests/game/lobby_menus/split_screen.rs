//! Several local players on a server: a connection, a cursor and a vote each.

use super::*;

fn press(game: &mut Peer, pad: usize, button: Button) -> &mut Peer {
    let event = |down| InputEvent { device: DeviceId::Pad(PadId(pad)), ..pad::button(button, down) };
    game.send(event(true)).send(event(false))
}

/// The first pad goes to the Online page, where the second joins.
fn two_at_the_online_page(home: &TempFolder, services: &InviteServices) -> Peer {
    let mut game = start(home, services);
    press(game.down_to("Online").button(Button::South), 1, Button::South);
    game
}

/// Each local player's entry, as the server has told the first.
fn locals(game: &Peer) -> Vec<&RosterEntry> {
    let own = |own: &Client| client(game).roster().iter().find(|entry| Some(entry.client) == own.id()).unwrap();
    game.online_session().unwrap().clients().map(own).collect()
}

#[test]
fn two_pads_join_by_one_code_and_choose_ready_and_vote_at_the_same_time() {
    let (services, homes) = (local_services(), [home("Ada", &format!("{ONE_KILL}\nmode = 'teams'")), home("Bo", "")]);
    let (mut ada, mut pair) = (start(&homes[0], &services), two_at_the_online_page(&homes[1], &services));
    let code = invite(&mut ada);
    pair.down_to("Enter a code").button(Button::South).game.handle_text(&code);
    pair.button(Button::South);
    ada.tap(ESCAPE).key(KeyCode::KeyR);
    until(&mut [&mut ada, &mut pair], |games| games.iter().all(|game| is_with(game, 3)));
    pair.scene();
    assert_eq!(pair.game.visible_text().filter(|(text, _)| *text == "WARM-UP").count(), 2);

    // The rows are Warm up, Ready, Team and Frame. Their presses alternate, and neither moves the other's cursor.
    use Button::{DPadDown, DPadLeft, North, South, Start};
    assert_eq!(press(&mut pair, 1, Start).page(), Some(Page::Lobby));
    assert!(pair.find("ALL LEAVE").is_some() && pair.find("LEAVE").is_none());
    for (pad, button) in [(0, DPadDown), (1, DPadDown), (0, DPadDown), (1, DPadDown), (1, DPadDown)] {
        press(&mut pair, pad, button);
    }
    press(press(&mut pair, 0, DPadLeft), 1, DPadLeft).check_layout();
    until(&mut [&mut ada, &mut pair], |games| {
        let choices: Vec<_> = locals(games[1]).iter().map(|entry| (entry.chosen_team, entry.body_class)).collect();
        choices == [(Some(Team::Dusk), BodyClass::Standard), (None, BodyClass::Light)]
    });

    press(press(&mut pair, 1, Start), 1, North);
    until(&mut [&mut ada, &mut pair], |games| games[0].shows_now("Waiting for Bo to be ready"));
    press(&mut pair, 0, North);
    until(&mut [&mut ada, &mut pair], |games| games[1].find("VOTE").is_some());
    press(&mut pair, 0, Start).wait(0.7);
    for (pad, button) in [(0, DPadDown), (1, DPadDown), (1, DPadDown), (0, South), (1, South)] {
        press(&mut pair, pad, button);
    }
    until(&mut [&mut ada, &mut pair], |games| locals(games[1]).iter().map(|it| it.vote.arena).eq([Some(1), Some(2)]));
}

#[test]
fn two_host_together_and_two_more_are_told_that_there_is_room_for_only_one() {
    let hosts_home = home_with("[online]\nname = 'Ada'\nlimit = 3\n[setup]\nbots = 0");
    let (services, homes) = (local_services(), [hosts_home, home("Bo", "")]);
    let [mut hosts, mut guests] = homes.each_ref().map(|home| two_at_the_online_page(home, &services));
    let code = await_code(hosts.down_to("Invite friends").button(Button::South).button(Button::South));
    assert!(is_with(&hosts, 2) && hosts.shows_now("Nobody has joined yet."));

    guests.down_to("Enter a code").button(Button::South).game.handle_text(&code);
    guests.button(Button::South);
    until(&mut [&mut hosts, &mut guests], |games| games[1].shows_now("The server has no room for 2 players."));
    until(&mut [&mut hosts, &mut guests], |games| is_with(games[0], 2));
}
