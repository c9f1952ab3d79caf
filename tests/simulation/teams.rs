//! Tests of the team modes: team deathmatch and core run.

use systemflare_arena::Arena;
use systemflare_core::{Aim, PlayerId, PropKind, Seed, Team, Ticks, Tuning, Vec3};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Action, Command, Event, Level, MatchPhase, Mode, PlayerStart, PropStart, Tether, World};
use systemflare_tools::BotMatch;
use testkit::*;

const DAWN: &str = "team = \"dawn\"";

fn hits(setup: &ScenarioBuilder) -> usize {
    setup.run(150).ticks_with(|event| matches!(event, Event::Hit { .. })).len()
}

#[test]
fn no_attack_hurts_a_team_mate() {
    let attacks = |team: &str| {
        let target =
            |setup: ScenarioBuilder| setup.with(DAWN).other_player([0.0, 0.0, -20.0]).with(&format!("team = {team:?}"));
        let flail = scenario().prop("crate", [0.0, 1.6, -6.0], "").hold("hook", ALWAYS).turning([500.0, 0.0], 60..150);
        [
            hits(&target(scenario().speed(HIGH).hold("slide", ALWAYS))),
            hits(&target(scenario().prop("crate", [0.0, 1.2, -5.0], "velocity = [0, 0, -60]\nthrown_by = 0"))),
            hits(&target(scenario().hold("secondary", 0..60))),
            hits(&flail.with(DAWN).other_player([3.0, 0.0, 0.0]).with(&format!("team = {team:?}"))).min(1),
        ]
    };
    assert_eq!((attacks("dusk"), attacks("dawn")), ([1; 4], [0; 4]));
}

#[test]
fn team_mates_can_tether_each_other_and_catch_each_others_throws() {
    let tethered = scenario().with(DAWN).hold("hook", ALWAYS).other_player([0.0, 0.0, -20.0]).with(DAWN).run(5);
    assert_eq!(tethered.last().tether(), Some(Tether::Player(PlayerId(1))));
    let pass = scenario().with(DAWN).tap("catch", 0).other_player([9.0, 0.0, -20.0]).with(DAWN);
    assert!(
        pass.prop("crate", [0.0, 1.2, -5.0], "velocity = [0, 0, 24]\nthrown_by = 1")
            .run(20)
            .last()
            .held_prop()
            .is_some()
    );
}

#[test]
fn players_are_assigned_evenly_to_their_own_halves_and_a_teams_kills_add_up_to_win() {
    let mut tuning = Tuning::default();
    (tuning.match_.score_limit, tuning.match_.countdown) = (1, Ticks(1));
    let mut world =
        World::new(Level::new(Arena::find("meridian", "".as_ref()).unwrap().unwrap(), tuning), Mode::Teams, Seed(1));
    let ids = [(); 6].map(|()| world.spawn_player());
    let sides = ids.map(|id| (world.player(id).team().unwrap(), world.player(id).position().z > 0.0));
    assert_eq!(sides[..], [(Team::Dawn, true), (Team::Dusk, false)].repeat(3));

    world.step(&[]);
    for (killer, victim) in [(0, 1), (2, 3)] {
        assert!(matches!(world.referee().phase(), MatchPhase::Playing(_)));
        let overhead = world.player(ids[victim]).position() + Vec3::y() * 2.2;
        world.add_prop(PropStart {
            velocity: Vec3::y() * -TERMINAL,
            tip: -Vec3::y(),
            thrown_by: Some(ids[killer]),
            ..PropStart::new(PropKind::Shard, overhead)
        });
        world.step(&[]);
    }
    assert_eq!(Team::BOTH.map(|team| world.referee().points(team)), [2, 0]);
    assert!(
        matches!(world.referee().phase(), MatchPhase::Over(_))
            && world.referee().is_leading(ids[4])
            && !world.referee().is_leading(ids[5])
    );
}

/// A Dawn player who has just picked up the core at `speed`, on a long floor. `more` is added to the arena's TOML.
fn world_with_carrier(speed: f64, more: &str) -> World {
    let text = format!(
        "format = 1\nbounds = {{ min = [-900, -9, -900], max = [900, 90, 900] }}\n[[block]]\ncenter = [0, -1, 0]\n\
        size = [40, 2, 1600]\n[[spawn]]\nposition = [0, 0, 0]\n{more}"
    );
    let arena = Arena::from_file(SourceFile::new("strip", &text).parse().unwrap()).unwrap();
    let mut world = World::new(Level::new(arena, Tuning::default()), Mode::Core, Seed(1));
    world.disable_limits();
    world.add_player(PlayerStart {
        position: Vec3::new(1.5, 0.0, 1.0),
        velocity: Vec3::z() * -speed,
        team: Some(Team::Dawn),
        ..PlayerStart::default()
    });
    play(&mut world, 1, &[Action::Slide]);
    assert!(play(&mut world, 1, &[Action::Slide, Action::Catch]).contains(&Event::CoreTake { player: PlayerId(0) }));
    world
}

fn play(world: &mut World, ticks: u32, held: &[Action]) -> Vec<Event> {
    let command = Command::new(Aim::default(), [0.0; 2], held.iter().copied().collect());
    (0..ticks).flat_map(|_| world.step(&[command]).to_vec()).collect()
}

#[test]
fn the_core_scores_a_point_a_second_but_only_at_chained() {
    let mut fast = world_with_carrier(HIGH, "");
    play(&mut fast, 360, &[Action::Slide]);
    assert_eq!(Team::BOTH.map(|team| fast.referee().points(team)), [3, 0]);
    // A slide from High is below Chained within four seconds.
    play(&mut fast, 1200, &[Action::Slide]);
    assert_eq!((fast.referee().points(Team::Dawn), fast.core().unwrap().carrier()), (3, Some(PlayerId(0))));

    let mut slow = world_with_carrier(CHAINED - 0.5, "");
    play(&mut slow, 360, &[Action::Slide]);
    assert_eq!(slow.referee().score(PlayerId(0)).carried, Ticks::ZERO);
}

#[test]
fn a_knockdown_drops_the_core_and_one_that_is_left_or_lost_goes_home() {
    let is_return = |event: &Event| matches!(event, Event::CoreReturn { .. });
    let mut tripped = world_with_carrier(HIGH, "[[trap]]\ncenter = [0, 0.5, -40]\nsize = [9, 1, 1]");
    play(&mut tripped, 120, &[Action::Slide]);
    assert!(tripped.core().unwrap().is_loose());
    assert!(!play(&mut tripped, 10 * 120, &[]).iter().any(is_return));
    assert_eq!(play(&mut tripped, 8 * 120, &[]).iter().filter(|event| is_return(event)).count(), 1);
    assert!(tripped.core().unwrap().motion.position.norm() < 1.0 && tripped.props().len() == 1);

    let mut world = world_with_carrier(0.0, "");
    let over_the_side = Command::new(Aim::default(), [1.0, 0.0], Default::default());
    assert!((0..600).any(|_| world.step(&[over_the_side]).iter().any(is_return)));
}

#[test]
fn bots_play_both_team_modes_and_never_hit_their_own_side() {
    for (mode, arena) in [(Mode::Teams, "meridian"), (Mode::Core, "meridian"), (Mode::Core, "halo")] {
        let level = Level::new(Arena::find(arena, "".as_ref()).unwrap().unwrap(), Tuning::default());
        let (mut game, mut core_takes) = (BotMatch::in_mode(level, mode, 10, &[], Seed(1)), 0);
        for _ in 0..100 * 120 {
            let world = game.step();
            for event in world.events() {
                core_takes += u32::from(matches!(event, Event::CoreTake { .. }));
                if let Event::Hit { victim, attacker: Some(attacker), .. } = *event {
                    assert!(world.player(victim).is_enemy_of(world.player(attacker)), "{event:?}");
                }
            }
        }
        let summary = game.summary();
        let points = summary.team_points.unwrap();
        assert!(
            points[0] >= 3 && points[1] >= 3 && summary.longest_stuck_seconds < 5.0,
            "{mode:?} {arena}: {summary:?}"
        );
        assert!(mode == Mode::Teams || core_takes >= 4, "the core changed hands {core_takes} times");
    }
}
