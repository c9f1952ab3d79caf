//! Enemies' attacks: each is telegraphed, hurts whoever ignores it, and can be answered.

use super::*;

/// An enemy that is awake, within the range of its attack, and stays there.
fn facing(kind: &str) -> ScenarioBuilder {
    let at = match kind {
        "swarmer" => [0.0, 0.9, -4.0],
        "flyer" => [0.0, 12.0, -16.0],
        "colossus" => [0.0, 2.8, -20.0],
        _ => [0.0, 1.5, -14.0],
    };
    scenario().tuning(&format!("survival.{kind}.speed = 0")).enemy(kind, at, FACING)
}

#[test]
fn every_attack_is_telegraphed_for_half_a_second_and_hurts_whoever_stands_still() {
    for kind in KINDS {
        let run = facing(kind).run(720);
        let (wind_up, hit) = (ticks_of(&run, |it| matches!(it, SurvivalEvent::EnemyWindUp { .. }))[0], run.hits()[0]);
        assert!(hit.tick >= wind_up + 60 && hit.attacker.is_none(), "{kind}: {hit:?}");
        assert_within(hit.damage, 1.0..40.0);
        assert_eq!(hit.reaction == Reaction::Knockdown, !["swarmer", "flyer"].contains(&kind), "{kind}");
    }
}

#[test]
fn a_dash_aside_as_the_wind_up_ends_evades_every_attack() {
    for kind in KINDS {
        let commit = first_in(&facing(kind).run(720), EnemyState::Attacking) as u32;
        let run = facing(kind).moving([1.0, 0.0], commit + 2..commit + 90).tap("dash", commit + 2).run(commit + 150);
        assert_eq!(run.hits(), [], "{kind}");
    }
}

#[test]
fn a_crate_and_a_beam_lead_a_player_who_keeps_going_straight() {
    for kind in ["thrower", "flyer"] {
        let commit = first_in(&facing(kind).run(720), EnemyState::Attacking) as u32;
        assert_eq!(
            facing(kind).moving([1.0, 0.0], commit - 40..commit + 200).run(commit + 150).hits().len(),
            1,
            "{kind}"
        );
    }
}

#[test]
fn no_attack_passes_a_wall_that_the_player_has_stepped_behind() {
    for kind in ["thrower", "flyer", "brute", "colossus"] {
        let wind_up = first_in(&facing(kind).run(720), EnemyState::WindingUp) as u32;
        let cover = facing(kind).block([23.0, 20.0, -1.0], [44.0, 40.0, 0.1]).moving([1.0, 0.0], wind_up..wind_up + 60);
        let run = cover.run(wind_up + 260);
        assert_eq!(ticks_of(&run, |it| matches!(it, SurvivalEvent::EnemyAttack { .. })).len(), 1, "{kind}");
        assert_eq!(run.hits(), [], "{kind}");
    }
}

#[test]
fn a_brute_that_misses_shows_its_back_and_one_that_hits_a_wall_is_stunned() {
    let commit = first_in(&facing("brute").run(720), EnemyState::Attacking) as u32;
    let dodge = || facing("brute").moving([1.0, 0.0], commit + 2..commit + 40);
    let run = dodge().run(commit + 200);
    let (brute, tuning) = (&run.world.enemies()[0], run.world.level().tuning());
    assert!(brute.state == EnemyState::Recovering && !brute.is_shielded_from(run.last().chest(tuning), tuning));
    let run = dodge().block([0.0, 5.0, 4.0], [20.0, 10.0, 1.0]).run(commit + 120);
    assert_eq!(run.world.enemies()[0].state, EnemyState::Stunned);
}

#[test]
fn a_crowd_takes_turns_and_never_lands_two_blows_within_a_moment() {
    let ring = (0..40).map(|place| systemflare_core::Aim::new(9.0 * f64::from(place), 0.0).forward() * 8.0);
    let run = ring.fold(scenario(), |setup, at| setup.enemy("swarmer", [at.x, 0.9, at.z], "")).run(840);
    let is_attacking = |enemy: &&Enemy| matches!(enemy.state, EnemyState::WindingUp | EnemyState::Attacking);
    assert!(run.ticks.iter().all(|tick| tick.enemies.iter().filter(is_attacking).count() <= 4));
    let hits = run.hits();
    assert!(hits.len() >= 3 && hits.windows(2).all(|pair| pair[1].tick - pair[0].tick >= 30), "{hits:?}");
}

#[test]
fn a_throwers_crate_passes_through_other_enemies_and_is_left_as_ammunition() {
    let run = facing("thrower").enemy("swarmer", [0.0, 1.4, -7.0], ASLEEP_FACING).run(600);
    assert_eq!((run.hits().len(), kills(&run)), (1, vec![]));
    assert!(run.world.props()[0].is_loose());
}

#[test]
fn thrown_crates_do_not_pile_up() {
    let quick = "survival.crates = 5\nsurvival.thrower = { rest = 0, wind_up = 0.2, recovery = 0.2, damage = 0 }";
    let setup = in_a_break().tuning(quick).tuning("knockback.massive = 0");
    let run = setup.enemy("thrower", [0.0, 1.6, -22.0], FACING).run(1500);
    assert!(ticks_of(&run, |event| matches!(event, SurvivalEvent::EnemyAttack { .. })).len() > 12);
    assert_eq!(run.world.props().iter().filter(|prop| prop.is_loose()).count(), 5);
}
