//! The queue, the winner who stays on, and those who leave.

use systemflare_sim::RoundStage;

use super::*;

#[test]
fn those_in_the_queue_are_out_of_play_for_the_whole_match() {
    let mut bout = Bout::on_ledge(3, "");
    let late = bout.join();
    bout.lose(&[DAWN, PlayerId(2), late], 4);
    assert_eq!(bout.queue(), [2, 3]);
    assert!(!bout.world.player(PlayerId(2)).is_alive() && !bout.world.player(late).is_alive());
    assert_eq!(bout.world.referee().score(late), Score::default());
}

#[test]
fn the_winner_stays_on_and_the_loser_goes_to_the_back() {
    let mut bout = Bout::on_ledge(4, "");
    bout.lose(&[DAWN], 5);
    let mut next = Bout::on_ledge(4, "");
    next.world.set_line_up(&bout.world.referee().next_line_up());
    assert_eq!([next.side(Team::Dawn), next.side(Team::Dusk), next.queue()], [vec![2], vec![1], vec![3, 0]]);
}

#[test]
fn without_limits_the_next_in_line_comes_on_from_no_score() {
    let mut bout = Bout::on_ledge(5, "duel.team_size = 2");
    bout.world.disable_limits();
    bout.lose(&[PlayerId(1), PlayerId(3)], 5);
    assert_eq!([bout.side(Team::Dawn), bout.side(Team::Dusk), bout.queue()], [vec![0, 2], vec![4, 1], vec![3]]);
    assert_eq!((bout.duel().wins, bout.duel().rounds, bout.is_over()), ([0, 0], 5, false));
}

#[test]
fn leaving_when_behind_loses_the_match_even_in_a_countdown() {
    for is_in_countdown in [false, true] {
        let mut bout = Bout::on_ledge(3, "");
        bout.back_away(&[DAWN], |it| matches!(it.world.referee().phase(), MatchPhase::Countdown(_)));
        if !is_in_countdown {
            bout.wait_for_start();
        }
        bout.world.leave(DAWN);
        let back = bout.join();
        bout.step(&[], [0.0; 2], &[]);
        assert!(bout.is_over() && bout.world.referee().is_leading(DUSK));
        assert_eq!(bout.queue(), [2, back.0]);
    }
}

#[test]
fn whoever_replaces_a_leader_who_left_does_not_inherit_the_score() {
    let mut bout = Bout::on_ledge(3, "");
    bout.lose(&[DUSK], 4);
    bout.world.leave(DAWN);
    bout.wait_for_start();
    assert_eq!((bout.side(Team::Dawn), bout.duel().wins), (vec![2], [0, 0]));
}

#[test]
fn one_of_a_pair_who_leaves_is_replaced_at_the_next_round() {
    let mut bout = Bout::on_ledge(5, "duel.team_size = 2");
    bout.world.leave(DAWN);
    bout.back_away(&[], |it| it.duel().clock.seconds() > 3.0);
    assert!(!bout.world.player(PlayerId(4)).is_alive());
    bout.lose(&[PlayerId(2)], 1);
    assert_eq!((bout.side(Team::Dawn), bout.duel().wins), (vec![2, 4], [0, 1]));
}

#[test]
fn a_new_frame_is_no_second_life_and_costs_no_place() {
    let mut bout = Bout::on_ledge(4, "");
    for id in [DAWN, PlayerId(2)] {
        bout.world.respawn_as(id, BodyClass::Heavy, None);
    }
    bout.lose(&[], 1);
    assert_eq!((bout.duel().wins, bout.queue()), ([0, 1], vec![2, 3]));
    assert_eq!(bout.world.player(DAWN).body().body_class(), BodyClass::Heavy);
}

#[test]
fn somebody_alone_respawns_and_scores_nothing_until_a_rival_comes() {
    let mut bout = Bout::on_ledge(1, "");
    bout.back_away(&[DAWN], |it| !it.world.player(DAWN).is_alive());
    bout.back_away(&[], |it| it.world.player(DAWN).is_alive());
    assert_eq!((bout.duel().stage, bout.duel().wins), (RoundStage::Waiting, [0, 0]));
    bout.join();
    assert!((2.9..3.1).contains(&bout.wait_for_start()));
    assert!(bout.world.players().iter().all(Player::is_alive));
}
