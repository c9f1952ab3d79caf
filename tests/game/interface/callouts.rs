//! What the HUD says of who is winning.

use super::fight::Fight;
use super::*;

#[test]
fn the_score_says_who_leads_by_how_much_and_what_wins() {
    let mut fight = Fight::new(Mode::Deathmatch, 20, 300.0);
    fight.expect(&["4:59|FIRST TO 20 KILLS"]).expect_no(&["LEAD", "TIED", "BEHIND"]);
    fight.kill(2, 1).settle().kill(2, 1).settle().kill(3, 1);
    fight.expect(&["0|YOU|3RD · 2 BEHIND|2|UMBRA|LEADS BY 2"]);
}

#[test]
fn a_team_is_scored_as_one() {
    let mut fight = Fight::new(Mode::Teams, 20, 300.0);
    fight
        .kill(2, 1)
        .expect(&["FIRST TO 40 KILLS|1|YOUR TEAM|LEADS BY 1|0|ENEMIES|1 BEHIND", "YOUR TEAM TAKES THE LEAD"]);
    fight.settle().kill(1, 2).settle().kill(3, 2).expect(&["ENEMIES TAKE THE LEAD"]);
}

#[test]
fn a_match_without_limits_is_still_scored_and_roaming_is_not() {
    let mut fight = Fight::new(Mode::Deathmatch, 2, 300.0);
    fight.world.disable_limits();
    fight.kill(0, 1).expect(&["MOST KILLS WINS|1|YOU|LEADS BY 1", "YOU TAKE THE LEAD"]);
    Fight::new(Mode::Roam, 20, 300.0).kill(0, 1).expect_no(&["LEAD", "KILLS"]);
}

#[test]
fn each_change_of_the_lead_is_called_out_and_nothing_else_is() {
    let mut fight = Fight::new(Mode::Deathmatch, 20, 300.0);
    fight.kill(1, 3).expect(&["CORONA TAKES THE LEAD"]).wait(2.0).expect_no(&["THE LEAD"]).settle();
    fight.kill(0, 3).expect(&["TIED FOR THE LEAD"]).settle();
    fight.kill(0, 3).expect(&["YOU TAKE THE LEAD"]).settle();
    fight.kill(2, 3).expect_no(&["THE LEAD"]).settle().kill(1, 3).expect(&["TIED FOR THE LEAD"]).settle();
    fight.kill(1, 3).expect(&["CORONA TAKES THE LEAD"]).settle().kill(1, 3).expect_no(&["THE LEAD"]);
}

#[test]
fn a_callout_waits_its_turn_and_is_dropped_if_it_is_no_longer_true() {
    let mut fight = Fight::new(Mode::Deathmatch, 20, 300.0);
    fight
        .kill(0, 3)
        .expect(&["YOU TAKE THE LEAD"])
        .kill(1, 2)
        .expect_no(&["THE LEAD"])
        .wait(2.0)
        .expect(&["TIED FOR THE LEAD"]);
    let mut fight = Fight::new(Mode::Deathmatch, 20, 300.0);
    fight.kill(0, 3).kill(1, 2).kill(0, 1).wait(2.0).expect_no(&["THE LEAD"]);
}

#[test]
fn the_last_minute_is_called_once_unless_it_is_the_whole_match() {
    let mut fight = Fight::new(Mode::Deathmatch, 20, 63.0);
    fight.wait(1.9).expect_no(&["LAST MINUTE"]).wait(0.2).expect(&["1:00", "LAST MINUTE"]);
    fight.wait(2.0).expect_no(&["LAST MINUTE"]);
    Fight::new(Mode::Deathmatch, 20, 60.0).expect_no(&["LAST MINUTE"]);
}

#[test]
fn a_match_that_is_nearly_won_is_called_for_either_side() {
    let mut fight = Fight::new(Mode::Deathmatch, 3, 300.0);
    fight.kill(0, 3).settle().expect_no(&["NEED"]).kill(0, 3).expect(&["YOU NEED ONE KILL"]).settle();
    fight.kill(1, 3).settle().kill(1, 3).expect(&["CORONA NEEDS ONE KILL"]).wait(2.0).expect(&["TIED FOR THE LEAD"]);
}
