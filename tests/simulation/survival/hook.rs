//! The hook on each kind of enemy: reeling in, whipping and throwing, and being pulled up.

use systemflare_sim::{EnemyId, Tether};

use super::*;

fn hooking(kind: &str, distance: f64) -> ScenarioBuilder {
    scenario().hold("hook", ALWAYS).enemy(kind, [0.0, EYE, -distance], ASLEEP_FACING)
}

#[test]
fn a_brute_or_a_thrower_is_reeled_in_and_arrives_stunned() {
    for (kind, distance) in [("brute", 6.0), ("brute", 60.0), ("thrower", 25.0)] {
        let run = hooking(kind, distance).run(240);
        let enemy = &run.ticks[first_in(&run, EnemyState::Stunned)].enemies[0];
        assert!(enemy.position.z > -5.0 && !enemy.has_shield_up(), "{kind}");
        assert_eq!((wounds(&run), run.last().position()), (vec![(Attack::Body, 12.0)], run[0].position()));
    }
}

#[test]
fn a_reeled_in_brute_can_be_shot_from_the_front_until_it_recovers_and_the_hook_lets_go() {
    let shot = scenario().hold("hook", 0..120).hold("secondary", 60..125).facing(0.0, -1.0);
    let run = shot.enemy("brute", [0.0, 1.4, -15.0], ASLEEP_FACING).run(160);
    assert!(matches!(wounds(&run)[..], [(Attack::Body, _), (Attack::Rail, _)]), "{:?}", wounds(&run));

    let run = hooking("brute", 15.0).run(600);
    let recovered = first_in(&run, EnemyState::Hunting);
    assert!(run.ticks[recovered].enemies[0].has_shield_up() && run[recovered + 1].tether().is_none());
}

#[test]
fn a_whipped_brute_bowls_over_a_swarm_and_breaks_on_a_wall() {
    let whip = hooking("brute", 15.0).hold("primary", 100..190).flick(180.0, 155);
    let run =
        whip.enemy("swarmer", [0.0, 1.2, 10.0], ASLEEP_FACING).block([0.0, 5.0, 15.0], [20.0, 10.0, 1.0]).run(260);
    assert_eq!(ticks_of(&run, |event| matches!(event, SurvivalEvent::EnemyHurl { .. })), [190]);
    assert_eq!(kills(&run), [Attack::Body; 2]);
}

#[test]
fn an_enemy_thrown_out_of_the_arena_is_its_throwers_kill() {
    let whip = hooking("brute", 15.0).hold("primary", 100..190).flick(180.0, 155);
    let run = whip.block_with([0.0, 5.0, 15.0], [20.0, 10.0, 8.0], "deadly = true").run(260);
    let killers = survival_events(&run, |event| match event {
        SurvivalEvent::EnemyDeath { player, .. } => Some(player),
        _ => None,
    });
    assert!(matches!(killers[..], [(_, Some(ME))]), "{killers:?}");
}

#[test]
fn a_swarmer_is_hooked_only_right_under_the_crosshair_and_dies_on_arrival() {
    assert_eq!(kills(&hooking("swarmer", 20.0).run(180)), [Attack::Body]);
    let beside =
        |kind| scenario().hold("hook", ALWAYS).enemy(kind, [1.4, EYE, -20.0], ASLEEP_FACING).run(1)[0].tether();
    assert_eq!([beside("swarmer"), beside("thrower")], [None, Some(Tether::Enemy(EnemyId(0)))]);
}

#[test]
fn a_flyer_pulls_the_player_up_and_is_destroyed_from_any_start() {
    for (at, velocity) in [
        ([0.0, 12.0, -16.0], [0.0, 0.0, 0.0]),
        ([0.0, 12.0, -0.5], [0.0, 0.0, 0.0]),
        ([0.0, 12.0, -60.0], [0.0, 0.0, 0.0]),
        ([0.0, 12.0, -8.0], [55.0, 0.0, 0.0]),
        ([0.0, 12.0, -16.0], [0.0, 0.0, 30.0]),
    ] {
        let pitch = f64::atan2(at[1] - EYE, -at[2]).to_degrees();
        let setup = scenario().velocity(velocity).facing(0.0, pitch).hold("hook", ALWAYS);
        let run = setup.enemy("flyer", at, ASLEEP_FACING).run(300);
        assert_eq!(kills(&run), [Attack::Stomp], "{at:?} from {velocity:?}");
        assert!(run.max_height() > 8.0 && run.last().tether().is_none());
    }
}

#[test]
fn the_colossus_does_not_budge_and_the_hook_pulls_the_player_onto_its_shield_or_its_back() {
    for (facing, stopped, hits) in [(ASLEEP_FACING, 1, 0), (ASLEEP_FACING_AWAY, 0, 1)] {
        let run = scenario().hold("hook", ALWAYS).enemy("colossus", [0.0, 2.8, -25.0], facing).run(300);
        assert_eq!((deflections(&run), wounds(&run).len(), run.last().tether()), (stopped, hits, None));
        assert_eq!(run.world.enemies()[0].position, Vec3::new(0.0, 2.8, -25.0));
    }
}
