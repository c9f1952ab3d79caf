//! Stomps, throws, the flail, the rail, re-routes and shockwaves, against each kind of enemy.

use super::*;

/// Five swarmers in a row ahead of player 0.
fn column(setup: ScenarioBuilder, height: f64) -> ScenarioBuilder {
    (0..5)
        .fold(setup, |setup, place| setup.enemy("swarmer", [0.0, height, -8.0 - 2.0 * f64::from(place)], ASLEEP_FACING))
}

#[test]
fn a_body_bowls_through_a_swarm_and_keeps_most_of_its_speed() {
    let run = column(sliding(scenario(), 30.0), 0.9).run(90);
    assert_eq!(kills(&run), [Attack::Stomp; 5]);
    assert_within(run.last().speed(), CHAINED..30.0);
}

#[test]
fn one_dash_from_standing_kills_a_swarmer_and_running_does_not() {
    let setup = || scenario().enemy("swarmer", [0.0, 0.9, -3.0], ASLEEP_FACING).forward();
    assert_eq!((kills(&setup().tap("dash", 0).run(60)), kills(&setup().run(60))), (vec![Attack::Stomp], vec![]));
}

#[test]
fn a_fast_prop_flies_on_through_a_swarm_and_a_campers_rail_soon_stops() {
    for kind in ["crate", "shard"] {
        assert_eq!(kills(&column(thrown(scenario(), kind, 0.9, 90.0), 0.9).run(90)), [Attack::Throw; 5], "{kind}");
    }
    assert_eq!(kills(&column(scenario().hold("secondary", 0..64), EYE).run(120)), [Attack::Rail; 2]);
}

#[test]
fn a_lethal_stomp_or_throw_from_behind_destroys_anything_but_the_colossus() {
    for kind in KINDS {
        let (stomp, throw) = (sliding(scenario(), 50.0), thrown(scenario(), "crate", 1.2, 120.0));
        for (setup, attack) in [(stomp, Attack::Stomp), (throw, Attack::Throw)] {
            let run = setup.enemy(kind, [0.0, 1.4, -15.0], ASLEEP_FACING_AWAY).run(60);
            if kind == "colossus" {
                assert!(matches!(wounds(&run)[..], [(with, 100.0..)] if with == attack), "{:?}", wounds(&run));
                assert_eq!(run.world.enemies()[0].state, EnemyState::Asleep, "it is never stunned");
            } else {
                assert_eq!(kills(&run), [attack], "{kind}");
            }
        }
    }
}

#[test]
fn a_heavy_stomp_is_one_hit_that_stuns_and_deals_what_it_would_to_a_player() {
    for kind in ["thrower", "brute"] {
        let run = sliding(scenario(), 30.0).enemy(kind, [0.0, 1.4, -10.0], ASLEEP_FACING_AWAY).run(60);
        let [(Attack::Stomp, damage)] = wounds(&run)[..] else { panic!("{kind}: {:?}", wounds(&run)) };
        assert_near(damage, 400.0 / 9.0, 0.01);
        assert_eq!(run.world.enemies()[0].state, EnemyState::Stunned);
    }
}

#[test]
fn a_shield_stops_a_stomp_a_throw_and_the_rail_from_the_front() {
    for kind in ["brute", "colossus"] {
        let moves =
            [sliding(scenario(), 55.0), thrown(scenario(), "shard", 1.2, 90.0), scenario().hold("secondary", 0..64)];
        for (index, setup) in moves.into_iter().enumerate() {
            let run = setup.enemy(kind, [0.0, 1.4, -15.0], ASLEEP_FACING).run(120);
            assert_eq!((deflections(&run), wounds(&run), kills(&run)), (1, vec![], vec![]), "{kind}, move {index}");
            assert!(run.last().position().z > -15.0 && run.hits().is_empty());
        }
    }
}

#[test]
fn a_player_can_slip_past_a_shield_or_come_down_over_it_but_cannot_walk_through_it() {
    let past = sliding(scenario(), 50.0).enemy("brute", [2.0, 1.4, -15.0], ASLEEP_FACING).run(60);
    assert_eq!((deflections(&past), wounds(&past), kills(&past)), (0, vec![], vec![]));
    let over =
        scenario().at([0.0, 12.0, 0.5]).velocity([0.0, -46.0, 0.0]).enemy("brute", [0.0, 1.4, 0.0], ASLEEP_FACING);
    assert_eq!(kills(&over.run(30)), [Attack::Stomp]);
    let walk = scenario().forward().enemy("brute", [0.0, 1.4, -5.0], ASLEEP_FACING).run(180);
    assert_within(walk.last().position().z, -4.0..-3.0);
}

#[test]
fn a_flail_sweeps_up_swarmers_and_is_spent_on_anything_larger() {
    let whirling = || {
        let setup = scenario().prop("crate", [0.0, 0.4, -6.0], "").facing(0.0, -11.3);
        setup.hold("hook", ALWAYS).turning([600.0, 0.0], 30..200)
    };
    let ring = [[3.0, 1.2, 0.0], [0.0, 1.2, 3.0], [-3.0, 1.2, 0.0]];
    let swarm = ring.into_iter().fold(whirling(), |setup, at| setup.enemy("swarmer", at, ASLEEP_FACING));
    assert_eq!(kills(&swarm.run(150)), [Attack::Whip; 3]);
    let run = whirling().enemy("thrower", [0.0, 1.2, 3.0], ASLEEP_FACING).run(130);
    assert!(matches!(wounds(&run)[..], [(Attack::Whip, _)]), "{:?}", wounds(&run));
    assert!(run.last().follow_through().is_running());
}

#[test]
fn the_assist_aims_a_whipped_prop_at_an_enemy() {
    let setup = scenario().prop("crate", [0.0, 0.4, -6.0], "").facing(0.0, -11.3).hold("hook", 0..75).flick(120.0, 40);
    let ahead = systemflare_core::Aim::new(125.0, 0.0).forward() * 30.0;
    assert_eq!(kills(&setup.enemy("thrower", [ahead.x, 1.6, ahead.z], ASLEEP_FACING).run(180)), [Attack::Whip]);
}

#[test]
fn a_throwers_own_crate_re_routed_destroys_it() {
    let setup = || scenario().enemy("thrower", [0.0, 1.6, -22.0], FACING).tuning("survival.thrower.speed = 0");
    let hit = setup().run(720).hits()[0].tick as u32;
    let run = setup().hold("primary", ALWAYS).tap("catch", hit - 15).run(hit + 120);
    assert_eq!((kills(&run), run.hits()), (vec![Attack::Reroute], vec![]));
}

#[test]
fn a_hunting_thrower_or_flyer_dodges_the_rail_and_answers_it() {
    for kind in ["thrower", "flyer"] {
        let calm = format!("survival.{kind} = {{ speed = 0, rest = 60 }}");
        let run = scenario().tuning(&calm).hold("secondary", 140..204).enemy(kind, [0.0, EYE, -30.0], FACING).run(330);
        assert_eq!((wounds(&run), kills(&run)), (vec![], vec![]), "{kind}");
        assert!(first_in(&run, EnemyState::Dodging) < first_in(&run, EnemyState::WindingUp));
    }
}

#[test]
fn a_thrower_dodges_a_stomp() {
    let setup = sliding(scenario(), 40.0).tuning("survival.thrower = { speed = 0, rest = 60 }");
    let run = setup.enemy("thrower", [0.0, 1.6, -85.0], FACING).run(300);
    assert!(run.last().position().z < -90.0 && wounds(&run).is_empty());
}

/// Player 0 lands at the origin at Chained or more.
fn landing() -> ScenarioBuilder {
    scenario().at([0.0, 3.0, 0.0]).velocity([0.0, -30.0, 0.0])
}

#[test]
fn a_shockwave_clears_the_swarmers_within_8_and_stuns_what_is_not_shielded() {
    let swarm =
        landing().enemy("swarmer", [7.0, 0.9, 0.0], ASLEEP_FACING).enemy("swarmer", [9.0, 0.9, 0.0], ASLEEP_FACING);
    assert_eq!(kills(&swarm.run(30)), [Attack::Other]);
    for (facing, state) in [(ASLEEP_FACING, EnemyState::Asleep), (ASLEEP_FACING_AWAY, EnemyState::Stunned)] {
        assert_eq!(landing().enemy("brute", [0.0, 1.4, -6.0], facing).run(30).world.enemies()[0].state, state);
    }
}

#[test]
fn the_shockwave_of_a_lethal_hit_counts_as_that_move_and_finds_no_weakness() {
    let setup = sliding(scenario(), 50.0).enemy("thrower", [0.0, 1.6, -6.0], ASLEEP_FACING);
    let setup =
        setup.enemy("swarmer", [6.0, 0.9, -6.0], ASLEEP_FACING).enemy("flyer", [-6.0, 2.0, -6.0], ASLEEP_FACING);
    let run = setup.run(20);
    assert_eq!((kills(&run), run.world.enemies()[0].kind), (vec![Attack::Stomp; 2], EnemyKind::Flyer));
}

#[test]
fn no_move_reaches_an_enemy_through_a_wall() {
    let whirling = scenario().at([0.0, 0.0, -4.0]).prop("crate", [0.0, 0.4, 2.0], "").facing(180.0, -11.3);
    let moves = [
        sliding(scenario(), 44.0),
        thrown(scenario(), "crate", 0.9, 120.0),
        scenario().hold("secondary", 0..64),
        scenario().hold("hook", ALWAYS),
        whirling.hold("hook", ALWAYS).turning([600.0, 0.0], 30..200),
        landing(),
    ];
    for (index, setup) in moves.into_iter().enumerate() {
        let walled = setup.block([0.0, 5.0, -5.0], [40.0, 10.0, 0.1]);
        let run = walled.enemy("swarmer", [0.0, 0.9, -5.6], ASLEEP_FACING).run(150);
        assert_eq!((kills(&run), run.world.enemies()[0].state), (vec![], EnemyState::Asleep), "move {index}");
    }
}

#[test]
fn a_lag_margin_lengthens_only_that_players_reach() {
    let kills_with = |margins: Vec<f64>| {
        let scenario = sliding(scenario(), 50.0).enemy("swarmer", [2.4, 0.5, -10.0], ASLEEP_FACING).load(1);
        let mut world = scenario.world().clone();
        world.set_lag_margins(margins);
        step_idle(&mut world, 40);
        1 - world.enemies().len()
    };
    assert_eq!([vec![], vec![0.0, 0.5], vec![0.5]].map(kills_with), [0, 0, 1]);
}
