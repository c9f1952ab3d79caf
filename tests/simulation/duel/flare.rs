//! The flare that ends a round which drags, against those who would hide from it or stall.

use systemflare_sim::{DeathCause, Event};

use super::*;

/// Dashes and slides in a straight line, at about 40 AU/s.
fn sprint(bout: &mut Bout, runners: &[PlayerId]) {
    let is_dash = bout.world.next_tick().0 % 150 < 2;
    bout.step(runners, [1.0, 0.0], if is_dash { &[Action::Dash, Action::Slide] } else { &[Action::Slide] });
}

fn plain(tuning: &str) -> Bout {
    Bout::new(floor(9000.0, tuning), 2, 1)
}

#[test]
fn it_burns_nobody_early_and_then_kills_a_camper_in_under_ten_seconds() {
    let mut bout = plain("");
    bout.back_away(&[], |it| it.world.player(DAWN).health() < 100.0);
    assert!((15.0..=20.0).contains(&bout.duel().clock.seconds()));
    assert!((5.0..10.0).contains(&bout.wait_for_winner()));
    assert!(matches!(bout.world.events(), [Event::Death { cause: DeathCause::Flare, killer: None, .. }, ..]));
}

#[test]
fn a_wounded_runner_outlasts_a_camper_with_full_health() {
    for runner in [DAWN, DUSK] {
        let mut bout = plain("");
        while bout.duel().flare(bout.world.level().tuning()).is_none() {
            sprint(&mut bout, &[runner]);
        }
        bout.world.set_health(runner, 50.0);
        while bout.duel().winner().is_none() {
            let health = bout.world.player(runner).health();
            sprint(&mut bout, &[runner]);
            assert!(bout.world.player(runner).health() < health, "nobody heals in it");
        }
        assert_eq!(bout.duel().winner(), bout.world.player(runner).team());
    }
}

#[test]
fn two_who_only_run_are_burned_within_a_minute_whatever_their_health() {
    for tuning in ["", "body.health = 1000"] {
        let mut bout = plain(tuning);
        while bout.duel().winner().is_none() {
            sprint(&mut bout, &[DAWN, DUSK]);
            assert!(bout.duel().clock.seconds() < 60.0);
        }
    }
}

#[test]
fn two_who_never_move_cannot_draw_for_ever_and_either_may_win_the_toss() {
    let mut bout = Bout::on_ledge(2, "duel.flare_after = 0\nduel.flare_burn = 10\nduel.rounds_to_win = 20");
    bout.lose(&[], 20);
    let wins = bout.duel().wins;
    assert!(wins[0] + wins[1] == 20 && wins[0] > 0 && wins[1] > 0, "{wins:?}");
}
