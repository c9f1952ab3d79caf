//! Survival's enemies across the network: what they cost, how well they are predicted, and their events.

use std::collections::BTreeMap;

use systemflare_arena::Arena;
use systemflare_core::{Aim, Tick, Ticks, Vec3};
use systemflare_net::Client;
use systemflare_server::ServerRules;
use systemflare_sim::{Action, ActionSet, Command, EnemyId, EnemyState, Event, Mode, SurvivalEvent, World};
use testkit::network::{LinkConditions, full_horde};

use super::harness::{NetHarness, yard};

fn in_the_thick_of_it() -> NetHarness {
    let mut harness = NetHarness::of_bots(4, full_horde(Arena::default().text()), LinkConditions::typical());
    while harness.server.world().enemies().len() < 55 {
        assert!(harness.run(0.25).network.now() < 30.0, "the wave never filled");
    }
    harness
}

/// Those that are arriving are left out, since only the server starts that.
fn positions(world: &World) -> impl Iterator<Item = ((Tick, EnemyId), Vec3)> {
    let enemies = world.enemies().iter().filter(|enemy| enemy.state != EnemyState::Arriving);
    enemies.map(|enemy| ((world.next_tick(), enemy.id), enemy.position))
}

fn deaths(events: &[Event]) -> Vec<EnemyId> {
    let died = |event: &Event| {
        if let Event::Survival(SurvivalEvent::EnemyDeath { enemy, .. }) = *event { Some(enemy) } else { None }
    };
    events.iter().filter_map(died).collect()
}

#[test]
fn sixty_enemies_cost_under_40_kb_a_second_are_shown_where_they_are_and_each_death_is_seen() {
    let mut harness = in_the_thick_of_it();
    let bytes = |it: &NetHarness| {
        let reports = it.clients.iter().map(|simulated| simulated.client.report());
        reports.map(|it| it.seconds * (it.bytes_down_per_second + it.bytes_up_per_second) as f64).collect::<Vec<_>>()
    };
    let (before, mut shown, mut errors, mut enemy_ticks) = (bytes(&harness), BTreeMap::new(), Vec::new(), 0);
    for _ in 0..10 * 120 {
        harness.tick();
        shown.extend(positions(harness.client(0).world().unwrap()));
        errors
            .extend(positions(harness.server.world()).filter_map(|(key, at)| Some((shown.remove(&key)? - at).norm())));
        enemy_ticks += harness.server.world().enemies().len();
    }
    assert!(enemy_ticks / 1200 >= 55, "{} enemies", enemy_ticks / 1200);
    for (after, before) in bytes(&harness).into_iter().zip(before) {
        assert!((after - before) / 10.0 < 40_000.0, "{} bytes a second", (after - before) / 10.0);
    }
    errors.sort_by(f64::total_cmp);
    let (median, worst_tenth) = (errors[errors.len() / 2], errors[errors.len() * 9 / 10]);
    assert!(errors.len() > 20_000 && median < 0.1 && worst_tenth < 0.6, "{median} and {worst_tenth} AU");

    let died = deaths(&harness.events);
    let seen = deaths(&harness.run(1.0).clients[0].world_events);
    let times_seen = |enemy: &EnemyId| seen.iter().filter(|seen| *seen == enemy).count();
    assert!(!died.is_empty() && died.iter().all(|enemy| times_seen(enemy) > 0));
    assert!(died.iter().filter(|enemy| times_seen(enemy) > 1).count() <= died.len() / 10);
    assert!(died.iter().all(|&enemy| harness.client(0).world().unwrap().actors().enemy(enemy).is_none()));
}

/// Whether a hook that passes `miss` AU from the centre of a still swarmer, whose radius is 0.5, takes it on the server.
fn is_hooked(round_trip: f64, miss: f64) -> bool {
    let tuning = "match.countdown = 0.1\n[survival]\npause = 0.1\nlost_time = 3600\nswarmer = { speed = 0, count = 1 }";
    let rules = ServerRules { mode: Mode::Survival, ..yard(tuning) };
    let mut harness = NetHarness::new(rules, LinkConditions { round_trip, ..LinkConditions::default() });
    let aim_beside = move |client: &Client| {
        let (world, me) = client.world().zip(client.player())?;
        let enemy = world.enemies().first()?;
        let offset = enemy.position - world.player(me).body().eye(world.level().tuning());
        let aim = Aim::from_direction(offset).turned((miss / offset.norm()).asin().to_degrees(), 0.0);
        let is_due = enemy.state != EnemyState::Arriving && enemy.since > Ticks(240);
        Some(Command::new(aim, [0.0; 2], ActionSet::NONE.set(Action::Hook, is_due)))
    };
    harness.join("Ada", Box::new(move |client| aim_beside(client).unwrap_or_default()));
    while !harness.events.iter().any(|event| matches!(event, Event::Hook { .. } | Event::HookMiss { .. })) {
        harness.tick();
        assert!(harness.network.now() < 15.0, "the hook was never fired");
    }
    harness.server.world().enemies()[0].state == EnemyState::Hooked
}

#[test]
fn lag_lengthens_a_players_reach_against_enemies_by_at_most_six_tenths() {
    assert_eq!([0.45, 0.95].map(|miss| is_hooked(0.0, miss)), [true, false]);
    assert!(is_hooked(0.2, 0.95));
    assert_eq!([1.05, 1.15].map(|miss| is_hooked(0.4, miss)), [true, false]);
}
