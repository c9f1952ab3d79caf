//! The vote, between the ending of one match and the start of the next.

use super::*;

/// The votes that are shown beside `option`, and whether it is marked as next.
fn tally(game: &mut Peer, option: &str) -> Option<(bool, u8)> {
    game.scene();
    let texts: Vec<&str> = game.game.visible_text().map(|(text, _)| text).collect();
    match texts[texts.iter().rposition(|text| *text == option)? + 1..] {
        ["NEXT", votes, ..] => Some((true, votes.parse().ok()?)),
        [votes, ..] => Some((false, votes.parse().ok()?)),
        [] => None,
    }
}

#[test]
fn the_ending_leads_to_a_vote_whose_winner_is_played_and_is_not_undone_by_a_change_of_bots() {
    let (services, homes) = (local_services(), [home("Ada", ONE_KILL), home("Bo", "")]);
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    ada.tap(ESCAPE).click("START MATCH");
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| game.find("VOTE").is_some()));
    assert!(ada.page().is_none() && ada.shows_now("NEXT MATCH IN"));

    // The built-in arenas take turns on the ballot.
    let Stage::Vote(ballot) = client(&ada).stage().clone() else { panic!("there is no vote") };
    let [second, third] = [1, 2].map(|index| ballot.arenas[index].choice.as_str());

    // One goes straight to it, and the other skips through the ending.
    ada.tap(ESCAPE);
    until(&mut [&mut ada, &mut bo], |games| games[1].button(Button::South).page() == Some(Page::Results));
    assert_eq!((tally(&mut bo, "Yard"), tally(&mut bo, second)), (Some((true, 0)), Some((false, 0))));
    assert!(bo.find("START NOW").is_none());

    assert!(bo.shows_now(" spawn"), "the arena that was played is described, though only its server has the file");
    assert!(ada.wait(0.2).click(second).shows_now(" players"), "and so is a built-in one");
    bo.wait(0.7).down_to(third).button(Button::South).down_to("Team deathmatch").button(Button::South);
    until(&mut [&mut ada, &mut bo], |games| {
        tally(games[1], second) == Some((true, 1)) && tally(games[0], "Team deathmatch") == Some((true, 1))
    });
    ada.click(third);
    until(&mut [&mut ada, &mut bo], |games| tally(games[1], third) == Some((true, 2)));
    assert_eq!(tally(&mut bo, second), Some((false, 0)));

    ada.click("START NOW");
    until(&mut [&mut ada, &mut bo], |games| {
        games.iter().all(|game| playing(game) == (Mode::Teams, third) && game.page().is_none())
    });
    ada.tap(ESCAPE).wait(0.2).click("LOBBY").click("CHANGE MATCH");
    assert!(ada.find(third).is_some() && ada.find("Team deathmatch").is_some());
}

#[test]
fn a_change_by_the_host_ends_the_vote_and_closes_its_page() {
    let (services, homes) = (local_services(), [home("Ada", ONE_KILL), home("Bo", "")]);
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    ada.tap(ESCAPE).click("START MATCH");
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| game.find("VOTE").is_some()));
    assert_eq!(bo.tap(ESCAPE).page(), Some(Page::Results));
    ada.tap(ESCAPE).wait(0.2).click("LOBBY").click("CHANGE MATCH").click("Deathmatch").click("APPLY");
    until(&mut [&mut ada, &mut bo], |games| games[0].shows_now("START MATCH") && games[1].shows_now("WARM-UP"));
}
