//! Online: what a match adds to the profile, and what others see of a player's cosmetics.

use std::cell::RefCell;
use std::net::Ipv4Addr;
use std::rc::Rc;
use std::time::{Duration, Instant};

use systemflare_career::MatchTally;
use systemflare_core::{Aim, Cosmetics, PlayerId, PodiumPose, Ticks, TrailStyle};
use systemflare_input::{Control, InputEvent, MenuKey};
use systemflare_net::{Client, Hello};
use systemflare_replay::Replay;
use systemflare_server::{HostConfig, ServerHandle, ServerRules, WarmUp};
use systemflare_settings::{Accent, ColorVision};
use systemflare_sim::{Action, ActionSet, Command, Event, MatchPhase, Mode, SurvivalEvent, World};
use systemflare_ui::Page;
use testkit::network::{LinkConditions, full_horde};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::*;
use crate::interface::online::{OnlineSteps, until};
use crate::online::harness::NetHarness;

const RAIL: Control = Control::Mouse(MouseButton::Right);

/// Dashes at the nearest enemy and fires the rail, so that several players go for the same ones.
fn charge(client: &Client) -> Option<Command> {
    let world = client.world()?;
    let (eye, tick) = (world.player(client.player()?).body().eye(world.level().tuning()), world.next_tick().0);
    let way = world.enemies().iter().map(|enemy| enemy.position - eye).min_by(|a, b| a.norm().total_cmp(&b.norm()))?;
    let held = ActionSet::NONE.set(Action::Dash, tick % 150 < 10).set(Action::Secondary, tick % 170 < 160);
    Some(Command::new(Aim::from_direction(way), [0.0, 1.0], held))
}

fn enemy_kills(events: &[Event], killer: PlayerId) -> BTreeMap<Attack, u32> {
    let mut kills = BTreeMap::new();
    for event in events {
        if let Event::Survival(SurvivalEvent::EnemyDeath { player, attack, .. }) = *event
            && player == Some(killer)
        {
            *kills.entry(attack).or_default() += 1;
        }
    }
    kills
}

#[test]
fn on_a_bad_link_kills_are_the_servers_and_not_those_that_were_predicted() {
    let conditions = LinkConditions { round_trip: 0.25, loss: 0.05, ..LinkConditions::typical() };
    let mut harness = NetHarness::new(full_horde(&YARD.replace("120", "600")), conditions);
    let (careers, is_fighting) =
        ([(); 3].map(|()| Rc::new(RefCell::new(Career::default()))), Rc::new(RefCell::new(true)));
    for career in careers.clone() {
        let (mut tally, is_fighting) = (MatchTally::default(), is_fighting.clone());
        let input = move |client: &Client| {
            if let Some((player, (world, events))) = client.player().zip(client.confirmed()) {
                career.borrow_mut().add(&tally.observe_confirmed(world, events, player));
            }
            charge(client).filter(|_| *is_fighting.borrow()).unwrap_or_default()
        };
        harness.join("Ada", Box::new(input));
    }
    harness.run(12.0);
    is_fighting.replace(false);
    // The last shards land, and the news of them arrives.
    harness.run(4.0);

    let mut mispredictions = 0;
    for (index, career) in careers.iter().enumerate() {
        let (player, shown) = (harness.player(index), &harness.clients[index].world_events);
        assert_eq!(career.borrow().kills, enemy_kills(&harness.events, player));
        assert_eq!(career.borrow().total_kills(), harness.server.world().referee().score(player).kills);
        mispredictions += usize::from(enemy_kills(shown, player) != career.borrow().kills);
    }
    assert!(mispredictions > 0, "this fight does not tell what is shown from what is confirmed");
}

/// Ada fires the rail straight ahead, which is at Bo, until Bo's game is as `wanted`. Each frame is as long as it really
/// was, or on a busy machine her presses would reach the server too late to count.
#[track_caller]
fn shoot_until(ada: &mut Driver, bo: &mut Driver, wanted: impl Fn(&mut Driver) -> bool) {
    let (start, mut last_frame) = (Instant::now(), Instant::now());
    while !wanted(bo) {
        assert!(start.elapsed() < Duration::from_secs(60), "{:?}", bo.online_session().unwrap().world().referee());
        let is_held = start.elapsed().as_millis() % 1500 < 1200;
        // Bo keeps busy, since a warm-up protects whoever is idle.
        for (driver, control) in [(&mut *ada, RAIL), (&mut *bo, Control::Key(KeyCode::KeyE))] {
            driver.game.handle_input(if is_held { InputEvent::press(control) } else { InputEvent::release(control) });
        }
        std::thread::sleep(Duration::from_millis(16));
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        for driver in [&mut *ada, &mut *bo] {
            driver.game.update(elapsed, &mut driver.renderer, &mut |_, _| ());
        }
    }
    ada.game.handle_input(InputEvent::release(RAIL));
}

fn is_over(game: &Driver) -> bool {
    matches!(game.online_session().unwrap().world().referee().phase(), MatchPhase::Over(_))
}

fn look(world: &World, player: PlayerId) -> (Option<&'static str>, Cosmetics) {
    (Accent::worn_by(world, player).title(), world.cosmetics(player))
}

/// How many strokes have the second colour of the Ion accent, which on the podium only a trail has.
fn trail_marks(game: &mut Driver) -> usize {
    let color = Accent::earned().next().unwrap().second_color(ColorVision::Standard);
    crate::view::strokes_in(&game.scene(), color).len()
}

#[test]
fn on_a_real_server_the_match_counts_and_cosmetics_are_seen_live_in_the_killcam_on_the_podium_and_in_the_replay() {
    let facing = YARD.replace("count = 4, turn = 90", "count = 2, turn = 180");
    let tuning = "format = 1\nbody.health = 1\n[match]\ncountdown = 0.1\nscore_limit = 2";
    let rules = ServerRules {
        warm_up: WarmUp::Hosted { host: None },
        intermission: Ticks::from_seconds(120.0),
        ..ServerRules::new(Level::from_texts(&facing, tuning).unwrap())
    };
    assert_eq!(rules.mode, Mode::Deathmatch);
    let server =
        ServerHandle::start(HostConfig { bind: (Ipv4Addr::LOCALHOST, 0).into(), ..HostConfig::new(rules) }, None)
            .unwrap();
    let homes = [home_with("").with(FILE, SAMPLE), home_with("").with(FILE, "format = 1\ncosmetics.pose = 'flex'")];

    // Ada joins from the menu, and Bo as `systemflare join` does.
    let mut ada = start(&homes[0]);
    ada.choose(0, "Career").choose(0, "Cosmetics").menu_key(0, MenuKey::PreviousTab).choose(0, "Ion");
    ada.menu_key(0, MenuKey::Back).menu_key(0, MenuKey::Back).join_by_address(&server.address().to_string());
    until(&mut [&mut ada], |games| games[0].is_playing());
    let join = Some((server.address().into(), Hello::new("Bo")));
    let mut bo = start_with(Launch { join, ..launch(&homes[1].path(""), yard("")) });
    until(&mut [&mut ada, &mut bo], |games| games[1].is_playing());
    let [ada_id, bo_id] = [&ada, &bo].map(|game| game.online_session().unwrap().player().unwrap());
    let adas = (Some("Ion"), Cosmetics { trail: TrailStyle::Beads, pose: PodiumPose::Salute });
    let bos = (None, Cosmetics { trail: TrailStyle::Ribbon, pose: PodiumPose::Flex });

    // A kill in the warm-up counts for nothing.
    shoot_until(&mut ada, &mut bo, |bo| bo.shows_now("KILLCAM"));
    assert_eq!(look(ada.online_session().unwrap().world(), bo_id), bos);
    assert_eq!(look(bo.online_session().unwrap().world(), ada_id), adas);
    let live_tick = bo.online_session().unwrap().world().next_tick();
    let mut in_killcam = None;
    bo.game.update(Duration::from_millis(100), &mut bo.renderer, &mut |world, _| {
        if world.next_tick() < live_tick {
            in_killcam = Some(look(world, ada_id));
        }
    });
    assert_eq!(in_killcam, Some(adas));

    server.start_match();
    shoot_until(&mut ada, &mut bo, |bo| is_over(bo));
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| game.shows_now("NEXT MATCH IN")));
    for game in [&mut ada, &mut bo] {
        assert_eq!(game.key(KeyCode::Escape).page(), Some(Page::Results));
    }
    until(&mut [&mut ada, &mut bo], |games| games.iter_mut().all(|game| trail_marks(game) > 0));
    let [winner, loser] = homes.each_ref().map(|home| open(home).career().clone());
    assert_eq!((winner.kills_by(Attack::Rail), winner.total_kills(), winner.matches, winner.wins), (213, 476, 32, 13));
    assert_eq!((loser.total_kills(), loser.matches, loser.wins), (0, 1, 0));

    drop(bo);
    let mut files = std::fs::read_dir(homes[1].path("replays")).unwrap().map(|file| file.unwrap().path());
    let mut replay =
        Replay::open(&files.find(|path| path.extension().is_some_and(|it| it == "replay")).unwrap()).unwrap();
    while replay.step().unwrap() {}
    assert_eq!([ada_id, bo_id].map(|id| look(replay.world(), id)), [adas, bos]);
}
