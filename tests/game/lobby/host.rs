//! The host's changes to the mode, the arena, the limits and the bots.

use systemflare_core::Skill;
use systemflare_server::{Limits, SetupChange};

use super::*;

fn ada_hosts_bo(mode: Mode, bots: usize) -> NetHarness {
    let mut harness = NetHarness::new(rules(HOSTED, mode, bots), LinkConditions::typical());
    harness.arrive("Ada", HOST_KEY).invite("Bo", 2).run(1.0);
    harness
}

fn change(harness: &mut NetHarness, change: SetupChange) -> &mut NetHarness {
    harness.server.change_setup(change);
    harness.run(1.0)
}

#[test]
fn a_new_mode_arena_and_limits_reach_the_guests_who_must_be_ready_again() {
    let mut harness = ada_hosts_bo(Mode::Deathmatch, 0);
    let limits = Some(Limits { score: 7, time: Ticks(240) });
    let setup = SetupChange {
        level: Some(level("Other", "")),
        mode: Some(Mode::Teams),
        limits,
        bots: Some(4),
        ..SetupChange::default()
    };
    change(harness.ask("Bo", LobbyRequest::Ready(true)), setup);
    let world = harness.client(1).world().unwrap();
    assert_eq!((world.level().arena().name.as_str(), world.referee().mode()), ("Other", Mode::Teams));
    assert_eq!((world.level().tuning().match_.score_limit, harness.team_sizes()), (7, [2, 2]));
    assert!(harness.client(1).stage().is_warm_up() && !harness.entry("Bo").is_ready);
    assert_eq!(harness.sides(), "Ada Bo v ");

    harness.server.start_match();
    harness.run_until(|it| it.phase() == ServerPhase::Vote).server.start_match();
    let (status, tuning) = (harness.server.status(), harness.server.world().level().tuning());
    assert_eq!((status.arena.as_str(), status.mode, tuning.match_.score_limit), ("Other", Mode::Teams, 7));
}

#[test]
fn bots_change_without_ending_the_match_and_so_does_a_setup_that_is_the_same() {
    let mut harness = ada_hosts_bo(Mode::Teams, 8);
    harness.server.start_match();
    let number = harness.run(1.0).client(1).match_number();
    let same = SetupChange { level: Some(level("Yard", "")), mode: Some(Mode::Teams), ..SetupChange::default() };
    change(&mut harness, SetupChange { bots: Some(4), skills: Some(vec![Skill::Hard]), ..same });
    assert_eq!((harness.server.status().bots, harness.team_sizes()), (2, [2, 2]));
    change(&mut harness, SetupChange { bots: Some(0), ..SetupChange::default() });
    assert_eq!((harness.server.status().bots, harness.team_sizes()), (0, [1, 1]));
    assert_eq!(change(&mut harness, SetupChange { bots: Some(999), ..SetupChange::default() }).team_sizes(), [8, 8]);
    assert_eq!((harness.client(1).match_number(), harness.client(1).stage()), (number, &Stage::Match));
}

#[test]
fn the_host_takes_everybody_back_to_the_warm_up_by_asking_or_by_changing_the_mode() {
    let mut harness = ada_hosts_bo(Mode::Deathmatch, 0);
    harness.ask("Ada", LobbyRequest::Ready(true)).ask("Bo", LobbyRequest::Ready(true)).run(1.0);
    assert_eq!(harness.phase(), ServerPhase::Match);
    harness.server.return_to_warm_up();
    assert!(harness.run(2.0).client(1).stage().is_warm_up());
    harness.server.start_match();
    change(&mut harness, SetupChange { mode: Some(Mode::Core), ..SetupChange::default() });
    assert!(harness.client(1).stage().is_warm_up());
}

#[test]
fn an_operators_change_of_arena_starts_a_match_at_once_unless_people_are_warming_up() {
    let mut harness = serve(rules(DEDICATED, Mode::Deathmatch, 0));
    harness.arrive("Ada", 1).server.change_level(level("Second", ""));
    assert!(harness.run(0.25).client(0).stage().is_warm_up());
    harness.ask("Ada", LobbyRequest::Ready(true)).server.change_level(level("Third", ""));
    let client = harness.run(0.25).client(0);
    assert_eq!((client.stage(), client.world().unwrap().level().arena().name.as_str()), (&Stage::Match, "Third"));
}

#[test]
fn changes_made_faster_than_they_arrive_leave_everybody_in_the_last() {
    let mut harness = ada_hosts_bo(Mode::Deathmatch, 3);
    for (number, mode) in
        [Mode::Deathmatch, Mode::Teams, Mode::Core, Mode::Roam].into_iter().cycle().take(10).enumerate()
    {
        let level = (number % 3 == 0).then(|| level(&format!("Arena {number}"), ""));
        harness.server.change_setup(SetupChange { level, mode: Some(mode), ..SetupChange::default() });
        harness.tick();
    }
    harness.run(2.0);
    for client in 0..2 {
        let world = harness.client(client).world().unwrap();
        assert_eq!((world.level().arena().name.as_str(), world.referee().mode()), ("Arena 9", Mode::Teams));
        assert!(world.player(harness.player(client)).is_present() && harness.disconnect_message(client).is_none());
    }
}
