//! Mutators, duels and survival, hosted from the menu.

use super::*;

fn mutators(game: &Peer) -> Vec<&'static str> {
    client(game).world().unwrap().level().tuning().mutators.names()
}

#[test]
fn the_lobby_names_the_hosts_mutators_and_a_vote_by_pad_changes_them() {
    let homes = [home("Ada", &format!("{ONE_KILL}\nmutators = ['terminal-90']")), home("Bo", "")];
    let services = local_services();
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    assert!(bo.tap(ESCAPE).find("Terminal 90").is_some());
    ada.tap(ESCAPE).click("START MATCH");
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| game.find("VOTE").is_some()));
    bo.tap(ESCAPE).wait(0.7).down_to("Mutators").button(Button::South);
    bo.down_to("Low gravity").button(Button::South).wait(0.1).down_to("Terminal 90").button(Button::South);
    until(&mut [&mut ada, &mut bo], |games| {
        let Stage::Vote(ballot) = client(games[0]).stage() else { return false };
        ballot.mutators.leading().names() == ["low-gravity"]
    });
    ada.tap(ESCAPE).wait(0.7).down_to("Start now").tap(ENTER);
    until(&mut [&mut ada, &mut bo], |games| {
        games.iter().all(|game| mutators(game) == ["low-gravity"] && game.page().is_none())
    });
}

#[test]
fn a_duel_of_pairs_is_in_the_small_arenas_with_bots_in_its_empty_places_until_the_host_changes_it() {
    let (services, homes) =
        (local_services(), [home("Ada", "mode = 'duel'\nteam_size = 2\nrounds = 3"), home("Bo", "")]);
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    assert!(bo.tap(ESCAPE).shows_now("DUEL  ·  5 ARENAS") && bo.find("Team").is_some() && bo.find("2 bots").is_some());
    ada.tap(ESCAPE).click("START MATCH");
    until(&mut [&mut ada, &mut bo], |games| playing(games[1]) == (Mode::Duel, "Crucible"));
    let world = client(&bo).world().unwrap();
    let sizes = Team::BOTH.map(|team| world.referee().team_size(team));
    assert_eq!((sizes, world.level().tuning().duel.rounds_to_win), ([2, 2], 3));

    until(&mut [&mut ada, &mut bo], |games| games[0].page().is_none());
    ada.tap(ESCAPE).wait(0.2).click("LOBBY").click("CHANGE MATCH").down_to("Change arena").tap(ENTER).click("APPLY");
    until(&mut [&mut ada, &mut bo], |games| playing(games[1]).1 == "Yard");
}

#[test]
fn the_lobby_lists_a_duels_queue_under_its_sides_in_order() {
    let services = local_services();
    let homes = [home("Ada", "mode = 'duel'"), home("Bo", ""), home("Di", ""), home("Cy", "")];
    let mut games = homes.each_ref().map(|home| start(home, &services));
    let code = invite(&mut games[0]);
    games[0].tap(ESCAPE);
    for people in 2..=4 {
        enter_code(&mut games[people - 1], &code);
        until(&mut games.each_mut()[..people], |games| games.iter().all(|game| is_with(game, people)));
    }
    games[0].tap(ESCAPE).click("START MATCH");
    until(&mut games.each_mut(), |games| playing(games[3]).0 == Mode::Duel && games[3].page().is_none());
    let cy = games[3].tap(ESCAPE).wait(0.2).click("LOBBY").check_layout();
    let heights =
        ["DAWN", "Ada", "DUSK", "Bo", "NEXT TO PLAY", "Di", "Cy"].map(|words| cy.find(words).expect(words)[1]);
    assert!(heights.is_sorted(), "{heights:?}");
}

#[test]
fn an_invited_friend_takes_a_bots_place_in_survival_and_has_its_ending_its_vote_and_its_replay() {
    let homes = [home("Ada", "mode = 'survival'\nteam_mates = 1\nmutators = ['low-gravity']"), home("Bo", "")];
    let services = local_services();
    let [mut ada, mut bo] = ada_and_bo(&homes, &services);
    assert!(bo.tap(ESCAPE).shows_now("SURVIVAL  ·  YARD") && bo.find("Team").is_none() && bo.find("1 bot").is_none());
    ada.tap(ESCAPE).click("START MATCH");
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("straight through them") && games[1].shows_now("SCORE"));
    // Neither moves, and any hit downs them.
    until(&mut [&mut ada, &mut bo], |games| games[1].shows_now("LAST STAND") && games[1].shows_now("BY A SWARMER"));
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| game.find("VOTE").is_some()));
    assert_eq!((playing(&bo).0, mutators(&bo)), (Mode::Survival, vec!["low-gravity"]));
    assert!(bo.tap(ESCAPE).wait(0.7).check_layout().find("Survival").is_some());

    drop(bo);
    let file = std::fs::read_dir(homes[1].path("replays")).unwrap().next().unwrap().unwrap().path();
    let (mut replay, mut most_enemies) = (systemflare_replay::Replay::open(&file).unwrap(), 0);
    while replay.step().unwrap() {
        most_enemies = most_enemies.max(replay.world().enemies().len());
    }
    assert!(most_enemies >= 8 && replay.world().players().iter().all(|player| !player.is_alive()));
}
