//! Who gets each award, and that a server gives all of its clients the same ones.

use systemflare_analysis::awards::{Award, AwardKind, AwardTally, shortlist};
use systemflare_core::{PlayerId, PropKind, Seed, Ticks, Vec3};
use systemflare_net::Hello;
use systemflare_server::ServerRules;
use systemflare_sim::{PlayerStart, PropStart};
use testkit::network::LinkConditions;

use super::*;
use crate::online::harness::{NetHarness, idle};

/// Players at these distances along X.
fn world_with(mode: Mode, rules: &str, xs: &[f64]) -> World {
    let mut world = World::new(yard(rules), mode, Seed(1));
    for &x in xs {
        world.add_player(PlayerStart { position: Vec3::new(x, 0.0, 0.0), ..PlayerStart::default() });
    }
    world
}

/// Runs for a sixth of a second, in which a crate of `thrower`'s hits `victim` at `speed`.
fn throw(world: &mut World, tally: &mut AwardTally, thrower: u16, victim: u16, speed: f64) {
    world.add_prop(PropStart {
        velocity: Vec3::new(0.0, 0.0, speed),
        thrown_by: Some(PlayerId(thrower)),
        ..PropStart::new(PropKind::Crate, world.player(PlayerId(victim)).position() + Vec3::new(0.0, 1.2, -3.0))
    });
    for _ in 0..20 {
        world.step(&[]);
        tally.observe(world);
    }
}

#[test]
fn each_award_goes_to_the_best_at_it_and_not_to_whoever_takes_their_slot() {
    let (mut world, mut tally) =
        (world_with(Mode::Roam, "", &[-30.0, -20.0, -10.0, 0.0, 10.0, 30.0]), AwardTally::default());
    assert_eq!(tally.awards(), []);
    for victim in 1..=3 {
        throw(&mut world, &mut tally, 0, victim, 60.0);
    }
    throw(&mut world, &mut tally, 5, 4, 80.0);
    let award = |kind, player, value| Award { kind, player: PlayerId(player), value };
    let fastest = award(AwardKind::FastestHit, 5, 80);
    assert_eq!(tally.awards(), [award(AwardKind::Streak, 0, 3), fastest, award(AwardKind::LongestKill, 0, 30)]);
    tally.forget(PlayerId(0));
    assert_eq!(tally.awards(), [fastest, award(AwardKind::LongestKill, 5, 20)]);
}

#[test]
fn the_kill_that_wins_counts_and_a_later_one_does_not() {
    let mut world = world_with(Mode::Deathmatch, "score_limit = 1", &[0.0, 5.0, 10.0]);
    let mut tally = AwardTally::default();
    while !matches!(world.referee().phase(), MatchPhase::Playing(_)) {
        world.step(&[]);
    }
    throw(&mut world, &mut tally, 0, 1, 60.0);
    throw(&mut world, &mut tally, 0, 2, 80.0);
    assert!(is_over(&world) && !world.player(PlayerId(2)).is_alive());
    assert_eq!(tally.awards(), [Award { kind: AwardKind::FastestHit, player: PlayerId(0), value: 60 }]);
}

#[test]
fn a_short_list_is_spread_over_the_players_and_keeps_the_viewers_own() {
    let awards = [1, 1, 2, 3, 4].map(|id| Award { kind: AwardKind::Catches, player: PlayerId(id), value: 1 });
    let winners = |viewer| shortlist(&awards, viewer, 3).iter().map(|award| award.player.0).collect::<Vec<_>>();
    assert_eq!((winners(None), winners(Some(PlayerId(4)))), (vec![1, 2, 3], vec![1, 2, 4]));
}

#[test]
fn every_client_gets_the_same_result_and_the_next_match_starts_when_it_says() {
    let rules = ServerRules { bots: 4, skills: vec![Skill::Hard], ..ServerRules::new(yard("score_limit = 2")) };
    let mut harness = NetHarness::new(rules, LinkConditions::typical());
    harness.join("Ada", idle());
    while !is_over(harness.server.world()) {
        assert!(harness.client(0).match_result().is_none() && harness.network.now() < 120.0);
        harness.tick();
    }
    let end = harness.network.now();
    harness.run(10.0).join_from(9, &Hello { spectate: true, ..Hello::new("Late") }, idle());
    let result = harness.run(2.0).client(0).match_result().unwrap().clone();
    assert!(result.awards.iter().any(|award| award.kind == AwardKind::FastestHit));
    assert_eq!((harness.client(1).match_result(), result.intermission), (Some(&result), Ticks(25 * 120)));

    while is_over(harness.server.world()) {
        harness.tick();
    }
    assert!((harness.network.now() - end - 25.0).abs() < 0.02);
    assert_eq!(harness.run(0.5).client(0).match_result(), None);
}
