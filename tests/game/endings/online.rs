//! The killcam and the end of a match on a real server, on loopback.

use std::net::Ipv4Addr;

use systemflare_core::Ticks;
use systemflare_net::Hello;
use systemflare_replay::Replay;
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

#[test]
fn a_fall_in_survival_turns_the_player_as_a_spawn_does_and_a_revive_leaves_their_aim_alone() {
    let arena = "format = 2\nname = 'Perch'\nbounds = { min = [-90, -15, -90], max = [90, 90, 90] }
        block = [{ center = [0, -1, 0], size = [40, 2, 4] }]
        spawn = [{ position = [-10, 0, 0] }, { position = [10, 0, 0] }]";
    // The second fall downs her, and in a break she gets up at once.
    let tuning = "format = 2\nmatch.countdown = 0.1\nsurvival = { pause = 3600, fall_damage = 60 }";
    let rules = ServerRules::new(Level::from_texts(arena, tuning).unwrap());
    let server = serve(ServerRules { mode: Mode::Survival, ..rules });
    let homes = [TempFolder::new(), TempFolder::new()];
    let [mut ada, mut bo] = [0, 1].map(|index| join(&homes[index], &server, Hello::new(["Ada", "Bo"][index])));
    until(&mut [&mut ada, &mut bo], |games| games.iter().all(|game| game.is_playing()));
    let body = |game: &Driver| {
        let session = game.online_session().unwrap();
        *session.world().player(session.player().unwrap())
    };
    for (health, keeps_aim) in [(40.0, false), (50.0, true)] {
        ada.send(InputEvent::mouse_motion([0.0, 300.0])).send(InputEvent::press(FORWARD));
        until(&mut [&mut ada, &mut bo], |games| body(games[0]).position().y < -1.0);
        assert!(body(&ada).aim().pitch().abs() > 1.0);
        ada.send(InputEvent::release(FORWARD));
        until(&mut [&mut ada, &mut bo], |games| body(games[0]).health() == health);
        let later = ada.online_session().unwrap().world().next_tick().0 + 60;
        until(&mut [&mut ada, &mut bo], |games| games[0].online_session().unwrap().world().next_tick().0 > later);
        assert_eq!(body(&ada).aim().pitch().abs() > 1.0, keeps_aim);
    }
}

/// Leaves the server, and calls `look` with each tick of the one replay that the game has recorded.
fn watch_replay(home: &TempFolder, game: Driver, mut look: impl FnMut(&World)) {
    drop(game);
    let files = std::fs::read_dir(home.path("replays")).unwrap().map(|file| file.unwrap().path());
    let replays: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "replay")).collect();
    assert_eq!(replays.len(), 1);
    let mut replay = Replay::open(&replays[0]).unwrap();
    while replay.step().unwrap() {
        look(replay.world());
    }
}

#[test]
fn a_duel_is_watched_from_the_queue_through_its_arenas_to_the_vote_and_is_one_replay() {
    let level = yard("[duel]\nrounds_to_win = 2\nflare_after = 0.5\nflare_burn = 2");
    let annexe = level.arena().text().replace("Yard", "Annexe").replace("70", "60");
    let duel_arenas = vec![level.arena().clone(), Level::from_texts(&annexe, "format = 1").unwrap().arena().clone()];
    let warm_up = systemflare_server::WarmUp::Hosted { host: None };
    let server = serve(ServerRules { mode: Mode::Duel, duel_arenas, warm_up, ..ServerRules::new(level) });
    let homes = [(); 3].map(|()| TempFolder::new());
    let [mut ada, mut bo, mut cy] = [0, 1, 2].map(|index| {
        let mut game = join(&homes[index], &server, Hello::new(["Ada", "Bo", "Cy"][index]));
        until(&mut [&mut game], |games| games[0].is_playing());
        game
    });
    server.start_match();
    let is_in_annexe = |game: &&mut Driver| game.online_session().unwrap().world().level().arena().name == "Annexe";
    until(&mut [&mut ada, &mut bo, &mut cy], |games| games.iter().all(is_in_annexe));
    assert_eq!([&ada, &bo, &cy].map(|game| game.is_playing()), [true, true, false]);
    until(&mut [&mut ada, &mut bo, &mut cy], |games| games.iter_mut().all(|game| game.shows_now("NEXT MATCH IN")));
    assert_eq!(cy.tap(ESCAPE).page(), Some(Page::Results));

    let (mut arenas, mut most_wins) = (Vec::new(), 0);
    watch_replay(&homes[0], ada, |world| {
        arenas.push(world.level().arena().name.clone());
        most_wins = world.referee().duel().unwrap().wins.into_iter().max().unwrap();
    });
    arenas.dedup();
    assert_eq!((&arenas[..2], most_wins), (["Yard", "Annexe"].map(str::to_owned).as_slice(), 2));
}
