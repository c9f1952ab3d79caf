//! Survival's enemies across the network: what they cost, how well they are predicted, and their events.

use std::collections::BTreeMap;

use systemflare_arena::Arena;
use systemflare_core::{Tick, Vec3};
use systemflare_sim::{EnemyId, EnemyState, Event, SurvivalEvent, World};
use testkit::network::{LinkConditions, full_horde};

use super::harness::NetHarness;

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
