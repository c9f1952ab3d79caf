//! One life a round, first to five, and where each round starts.

use systemflare_arena::{Arena, match_arenas, small_arenas};
use systemflare_core::{Tuning, Vec3};
use systemflare_sim::RoundStage;

use super::*;

#[test]
fn a_fall_loses_the_round_and_the_fifth_loses_the_match() {
    let mut bout = Bout::on_ledge(2, "");
    bout.lose(&[DAWN], 4);
    bout.lose(&[DUSK], 4);
    assert_eq!((bout.duel().wins, bout.duel().round(), bout.is_over()), ([4, 4], 9, false));
    bout.lose(&[DAWN], 1);
    assert_eq!((bout.duel().wins, bout.is_over()), ([4, 5], true));
    let referee = bout.world.referee();
    assert!(referee.is_leading(DUSK) && !referee.is_leading(DAWN));
    assert_eq!(referee.standings()[0].0, DUSK);
}

#[test]
fn the_next_fight_starts_within_two_seconds_with_everybody_as_new() {
    let mut bout = Bout::on_ledge(2, "");
    bout.world.set_health(DUSK, 12.0);
    bout.back_away(&[DAWN], |it| it.duel().winner().is_some());
    assert!(bout.wait_for_start() < 2.0);
    for player in bout.world.players() {
        assert!(player.health() == 100.0 && player.speed() < 0.5);
        assert!((player.position().z.abs() - 20.0).abs() < 0.01);
    }
}

#[test]
fn nobody_gets_a_head_start() {
    let mut bout = Bout::on_ledge(2, "");
    bout.back_away(&[DAWN], |it| matches!(it.world.referee().phase(), MatchPhase::Countdown(_)));
    let start = bout.world.player(DAWN).position();
    bout.back_away(&[DAWN], |it| it.world.referee().phase() == MatchPhase::Playing(None));
    assert!((bout.world.player(DAWN).position() - start).norm() < 0.01);
}

#[test]
fn shots_do_nothing_until_the_shields_drop() {
    let mut bout = Bout::on_ledge(2, "");
    while bout.world.player(DUSK).health() == 100.0 {
        let is_charging = bout.duel().clock.0 % 120 < 100;
        bout.step(&[DAWN], [0.0; 2], if is_charging { &[Action::Secondary] } else { &[] });
    }
    assert!((5.5..8.0).contains(&bout.duel().clock.seconds()), "{:?}", bout.duel());
}

#[test]
fn a_winner_who_falls_afterwards_keeps_the_round_and_does_not_die() {
    let mut bout = Bout::on_ledge(2, "");
    for _ in 0..10 {
        bout.step(&[DAWN], [0.0, -1.0], &[]);
    }
    bout.lose(&[DAWN, DUSK], 1);
    assert_eq!((bout.duel().wins, bout.world.referee().score(DUSK).deaths), ([0, 1], 0));
}

#[test]
fn a_double_death_goes_to_whoever_has_gone_further() {
    for runner in [DAWN, DUSK] {
        let mut bout = Bout::on_ledge(2, "");
        for tick in 0..240 {
            let movers = if tick < 120 { vec![runner] } else { Vec::new() };
            bout.step(&movers, [1.0, 0.0], &[]);
        }
        bout.back_away(&[DAWN, DUSK], |it| it.duel().winner().is_some());
        let winner = bout.world.player(runner).team().unwrap();
        assert!(
            matches!(bout.duel().stage, RoundStage::Decided { winner: it, is_photo_finish: true, .. } if it == winner)
        );
    }
}

#[test]
fn a_pair_loses_only_when_both_are_out() {
    let mut bout = Bout::on_ledge(4, "duel.team_size = 2");
    assert_eq!([bout.side(Team::Dawn), bout.side(Team::Dusk)], [[0, 2], [1, 3]]);
    bout.back_away(&[DAWN], |it| it.duel().clock.seconds() > 8.0);
    assert!(!bout.world.player(DAWN).is_alive() && bout.duel().winner().is_none());
    assert_eq!(bout.world.surviving_partner(DAWN), Some(PlayerId(2)));
    bout.lose(&[PlayerId(2)], 1);
    assert_eq!(bout.duel().wins, [0, 1]);
    assert!(bout.world.players().iter().all(Player::is_alive));
}

#[test]
fn the_small_arenas_are_those_for_up_to_four() {
    let suits_four = |name: &&str| Arena::find(name, "".as_ref()).unwrap().unwrap().players.unwrap().end() <= &4;
    let [mut listed, mut small] = [small_arenas().collect(), match_arenas().filter(suits_four).collect::<Vec<_>>()];
    listed.sort_unstable();
    small.sort_unstable();
    assert_eq!(listed, small);
}

#[test]
fn each_round_is_in_the_next_small_arena_from_mirrored_starts_and_the_ends_change() {
    let mut tuning = Tuning::default();
    (tuning.duel.team_size, tuning.duel.rounds_to_win, tuning.duel.flare_after) = (2, 20, Ticks(1));
    tuning.duel.flare_burn = 1000.0;
    let mut bout = Bout::new(LevelSet::small_arenas(&tuning, Seed(0)), 4, 7);
    let (mut names, mut ends) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        let (world, name) = (&bout.world, bout.world.level().arena().name.to_lowercase());
        for pair in world.players().chunks(2) {
            let [dawn, dusk] = [pair[0].position(), pair[1].position()];
            assert!((dawn - Vec3::new(dusk.x, dusk.y, -dusk.z)).norm() < 0.3, "{name}: {dawn} and {dusk}");
            assert!((20.0..110.0).contains(&(dawn - dusk).norm()), "{name}: {dawn} and {dusk}");
        }
        assert_eq!(world.props().len(), world.level().arena().props.len(), "{name}");
        ends.push(world.player(DAWN).position().z > 0.0);
        names.push(name);
        bout.wait_for_winner();
        bout.wait_for_start();
    }
    assert_eq!(names, small_arenas().chain(small_arenas()).collect::<Vec<_>>());
    assert!(ends.windows(2).all(|pair| pair[0] != pair[1]), "{ends:?}");
}

#[test]
fn an_arena_with_one_spawn_still_gives_each_a_place() {
    let arena = "format = 2\nname = 'Pad'\nblock = [{ center = [0, -1, 0], size = [50, 2, 50] }]
        spawn = [{ position = [0, 0, 0] }]";
    let bout = Bout::new(Level::from_texts(arena, "format = 1").unwrap(), 2, 1);
    assert!((bout.world.player(DAWN).position() - bout.world.player(DUSK).position()).norm() > 2.0);
}

#[test]
fn a_reload_in_mid_round_keeps_the_score_even_with_fewer_arenas() {
    let levels = LevelSet::new(vec![floor(50.0, "").into(), floor(52.0, "").into()]).unwrap();
    let mut bout = Bout::new(levels, 2, 1);
    bout.lose(&[DAWN], 1);
    assert_eq!(bout.world.level_index(), 1);
    bout.world.reload_level(floor(54.0, ""));
    bout.lose(&[DAWN], 1);
    assert_eq!((bout.duel().wins, bout.world.level_index()), ([0, 2], 0));
}
