//! Bot behaviour, seen through whole matches, and `Match` itself.

use std::collections::BTreeSet;

use systemflare_arena::Arena;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{Aim, PlayerId, PropKind, Seed, Skill, Tuning, Vec3};
use systemflare_datafile::SourceFile;
use systemflare_sim::{
    Action, Command, DeathCause, Event, HitKind, Level, Mode, PlayerStart, PropStart, Tether, ThrowKind, World,
};
use systemflare_tools::{BotMatch, MatchSummary};
use testkit::*;

fn play(
    arena: Arena,
    bots: usize,
    skills: &[Skill],
    seed: u64,
    seconds: u32,
    mut after_tick: impl FnMut(&World),
) -> MatchSummary {
    let mut game = BotMatch::new(Level::new(arena, Tuning::default()), bots, skills, Seed(seed));
    for _ in 0..seconds * 120 {
        after_tick(game.step());
    }
    game.summary()
}

fn arena(text: &str) -> Arena {
    Arena::from_file(SourceFile::new("arena", text).parse().unwrap()).unwrap()
}

fn built_in_level(name: &str) -> Level {
    Level::new(Arena::find(name, "".as_ref()).unwrap().unwrap(), Tuning::default())
}

/// Adds one bot to `world`, after any players that it has.
fn with_bot(world: World, skill: Skill) -> Match {
    let mut game = Match::from_world(world);
    game.spawn_bots(&BotProfile::round_robin(1, &[skill], &[]));
    game
}

#[test]
fn eight_normal_bots_use_every_move_and_seldom_fall_or_stick() {
    let mut seen = BTreeSet::new();
    for seed in 1..=5 {
        let summary = play(Arena::default(), 8, &[Skill::Normal], seed, 300, |world| {
            for event in world.events() {
                let tagged = serde_json::to_value(event).unwrap();
                let (name, fields) = tagged.as_object().unwrap().iter().next().unwrap();
                seen.insert(format!("{name} {}", fields["kind"].as_str().unwrap_or("")).trim().to_owned());
            }
            seen.extend(world.players().iter().filter_map(|player| match player.tether()? {
                Tether::World(_) if player.speed() > HIGH => Some("swing".to_owned()),
                Tether::Prop(_) if player.swing().speed(world.level().tuning()) > HIGH => Some("whip".to_owned()),
                _ => None,
            }));
        });
        let (kills, deaths) = (&summary.kills, f64::from(summary.kills.values().sum::<u32>()));
        assert!(summary.players.iter().map(|player| player.kills).sum::<u32>() >= 30, "{summary:?}");
        assert!(
            [HitKind::Blunt, HitKind::Pierce, HitKind::Rail, HitKind::Stomp]
                .iter()
                .all(|&kind| kills[&DeathCause::Hit(kind)] > 0),
            "{summary:?}"
        );
        assert!(kills.values().all(|&count| f64::from(count) <= deaths * 0.55), "{summary:?}");
        assert!(f64::from(kills[&DeathCause::OutOfBounds]) < deaths * 0.15, "{summary:?}");
        assert!(summary.catches > 0 && summary.knockdowns > 0, "{summary:?}");
        assert!(summary.share_above_chained >= 0.3 && summary.longest_stuck_seconds < 5.0, "{summary:?}");
    }
    let moves = [
        "dash",
        "slide",
        "swing",
        "whip",
        "pickup",
        "throw aimed",
        "throw tangential",
        "throw rail",
        "hurl",
        "catch skid",
        "catch reroute",
        "tether_break dash",
    ];
    assert!(moves.iter().all(|name| seen.contains(*name)), "{seen:?}");
}

#[test]
fn hard_beats_easy_three_to_one() {
    let summary = play(Arena::default(), 8, &[Skill::Hard, Skill::Easy], 1, 300, |_| ());
    let kills = |skill| {
        summary.players.iter().filter(|player| player.skill == Some(skill)).map(|player| player.kills).sum::<u32>()
    };
    assert!(kills(Skill::Hard) >= 3 * kills(Skill::Easy).max(1), "{summary:?}");
}

/// A minute, or as long as `cargo xtask soak` asks.
#[test]
fn soak_of_16_bots_breaks_no_cap_and_keeps_within_the_clutter_limit() {
    let seconds = std::env::var("SOAK_SECONDS").map_or(60, |seconds| seconds.parse().unwrap());
    let mut memory = Vec::new();
    play(Arena::default(), 16, &[Skill::Easy, Skill::Normal, Skill::Hard], 9, seconds, |world| {
        for player in world.players() {
            assert!(
                player.speed() <= TERMINAL + 1e-9 && player.position().sum().is_finite() && player.health() <= 100.0,
                "{player:?}"
            );
            assert!(world.terrain().penetration(&player.body().capsule(world.level().tuning())) < 1e-3, "{player:?}");
        }
        for event in world.events() {
            if let Event::Throw { kind, velocity, .. } = event {
                let cap = match kind {
                    ThrowKind::Rail => 75.0,
                    ThrowKind::Reroute => 120.0,
                    ThrowKind::Aimed | ThrowKind::Tangential => 90.0,
                };
                assert!(Vec3::from(*velocity).norm() <= cap + 1e-9, "{event:?}");
            }
        }
        assert!(world.props().len() <= 200);
        assert!(
            world
                .props()
                .iter()
                .all(|prop| prop.motion.velocity.norm() <= 120.001 && prop.motion.position.sum().is_finite())
        );
        memory.extend(world.next_tick().0.is_multiple_of(120 * 600).then(resident_pages).flatten());
    });
    // Only a long soak, which runs alone, has two readings: one every ten minutes.
    if let [first, .., last] = memory[..] {
        println!("resident pages every ten minutes: {memory:?}");
        assert!(last < first * 1.05, "{memory:?}");
    }
}

fn resident_pages() -> Option<f64> {
    std::fs::read_to_string("/proc/self/statm").ok()?.split(' ').nth(1)?.parse().ok()
}

#[test]
fn bots_find_their_way_and_fight_in_arenas_that_they_have_never_seen() {
    let walled_rooms = "format = 1\nbounds = { min = [-90, -20, -90], max = [90, 60, 90] }\n\
        [[block]]\ncenter = [0, -1, 0]\nsize = [100, 2, 100]\n\
        [[block]]\ncenter = [0, 6, 50]\nsize = [100, 12, 1]\nrepeat = { count = 4, turn = 90 }\n\
        [[block]]\ncenter = [0, 6, 32]\nsize = [1, 12, 36]\nrepeat = { count = 4, turn = 90 }\n\
        [[spawn]]\nposition = [44, 0, 44]\nmirror = [\"x\", \"z\"]";
    let islands = "format = 1\nbounds = { min = [-150, -30, -150], max = [150, 90, 150] }\n\
        [[block]]\ncenter = [0, -4, 45]\nsize = [44, 8, 44]\nrepeat = { count = 4, turn = 90 }\n\
        [[block]]\ncenter = [0, 28, 0]\nsize = [70, 2, 70]\n\
        [[spawn]]\nposition = [0, 0, 55]\nrepeat = { count = 4, turn = 90 }";
    for text in [walled_rooms, islands, include_str!("../samples/arena-1.toml")] {
        let summary = play(arena(text), 4, &[Skill::Normal], 1, 120, |_| ());
        let fought: u32 =
            summary.kills.iter().filter(|(cause, _)| **cause != DeathCause::OutOfBounds).map(|(_, count)| count).sum();
        assert!(
            fought >= 4 && fought > summary.kills[&DeathCause::OutOfBounds] && summary.longest_stuck_seconds < 5.0,
            "{summary:?}"
        );
    }
    assert_eq!(play(Arena::find("void", "".as_ref()).unwrap().unwrap(), 2, &[], 1, 2, |_| ()).ticks, 240);
}

#[test]
fn a_bot_acts_only_on_what_it_could_see_a_reaction_time_ago() {
    // The bot's commands, with an idle player standing at `x`, behind a wall if that is positive.
    let commands = |x: f64, z: f64| {
        let level = scenario().block([20.0, 20.0, 0.0], [1.0, 40.0, 4000.0]).load(1).world().level().clone();
        let mut game = with_bot(World::new(level, Mode::Roam, Seed(1)), Skill::Hard);
        game.world_mut().add_player(PlayerStart { position: Vec3::new(x, 0.0, z), ..PlayerStart::default() });
        (0..120).map(|_| game.step([]).players()[0].command()).collect::<Vec<_>>()
    };
    let (hidden, seen) = (commands(25.0, -10.0), commands(-3.0, -15.0));
    assert_eq!(hidden, commands(30.0, 8.0));
    let first_difference = hidden.iter().zip(&seen).position(|(a, b)| a != b).unwrap();
    assert_within(first_difference as f64 * TICK, 0.15..0.6);
    assert!(!hidden.iter().any(|command| command.held().contains(Action::Secondary)));
}

#[test]
fn bots_use_every_trick_the_afterburner_and_both_kinds_of_turbo() {
    let mut seen = BTreeSet::new();
    play(Arena::default(), 12, &[Skill::Hard, Skill::Normal], 1, 90, |world| {
        seen.extend(world.players().iter().any(|bot| bot.is_afterburning()).then(|| "afterburner".to_owned()));
        seen.extend(world.events().iter().filter_map(|event| match event {
            Event::Trick { kind, .. } => Some(format!("{kind:?}")),
            Event::Turbo { instant, .. } => Some(format!("turbo, instant: {instant}")),
            _ => None,
        }));
    });
    let all = ["BoostJump", "Catch", "Disarm", "Line", "afterburner", "turbo, instant: false", "turbo, instant: true"];
    assert_eq!(seen, all.map(str::to_owned).into());
}

#[test]
fn no_bot_shoots_at_a_player_who_stands_still_until_ten_seconds_into_a_match() {
    let yard = "format = 1\nblock = [{ center = [0, -1, 0], size = [120, 2, 120] }]\n\
        spawn = [{ position = [0, 0, 15], repeat = { count = 2, turn = 180 } }]";
    for seed in 1..=5 {
        let mut world = World::new(Level::new(arena(yard), Tuning::default()), Mode::Deathmatch, Seed(seed));
        world.spawn_player();
        let mut game = with_bot(world, Skill::Hard);
        let is_charge = |event: &Event| matches!(event, Event::Charge { .. });
        let first_shot = (0..33 * 120).find(|_| game.step([]).events().iter().any(is_charge));
        // The countdown takes three seconds.
        assert_within(f64::from(first_shot.unwrap()) / 120.0 - 3.0, 10.0..30.0);
    }
}

#[test]
fn an_easy_bot_comes_to_a_player_who_waits_wherever_they_are() {
    for name in ["halo", "helix", "meridian"] {
        for seed in 1..=3 {
            let mut world = World::new(built_in_level(name), Mode::Roam, Seed(seed));
            let me = world.spawn_player();
            let mut game = with_bot(world, Skill::Easy);
            let arrival = (0..30 * 120).find(|_| {
                let world = game.step([]);
                (world.player(me).position() - world.players()[1].position()).norm() < 25.0
            });
            assert!(arrival.is_some(), "{name}, seed {seed}");
        }
    }
}

#[test]
fn a_hurt_bot_spends_more_time_out_of_its_enemys_sight() {
    let fraction_hidden = |rail_damage: u32| {
        let mut ticks = [0.0; 2];
        for seed in 1..=12 {
            let pillars =
                scenario().block_with([0.0, 5.0, 16.0], [12.0, 10.0, 2.0], "repeat = { count = 4, turn = 90 }");
            // The bot cannot hurt, and nothing heals it.
            let rules =
                format!("rail.damage = {rail_damage}\nmatch.heal_rate = 0\ndamage.blunt = 0\nbots.hard.rest = 60");
            let level = pillars.tuning(&rules).load(1).world().level().clone();
            let mut game = with_bot(World::new(level, Mode::Scenario, Seed(seed)), Skill::Hard);
            let (feet, world) = (game.world().players()[0].position(), game.world_mut());
            let shooter = world.add_player(PlayerStart { position: feet - Vec3::z() * 4.0, ..PlayerStart::default() });
            let shard = PropStart::new(PropKind::Rail, feet + Vec3::new(0.0, 1.2, -1.0));
            world.add_prop(PropStart { velocity: Vec3::z() * 75.0, thrown_by: Some(shooter), ..shard });
            for _ in 0..8 * 120 {
                let world = game.step([]);
                let [bot, enemy] = [0, 1].map(|index| world.players()[index].chest(world.level().tuning()));
                ticks[usize::from(world.terrain().has_line_of_sight(bot, enemy))] += 1.0;
            }
        }
        ticks[0] / (ticks[0] + ticks[1])
    };
    let [scratched, hurt] = [5, 80].map(fraction_hidden);
    assert!(hurt > scratched + 0.1, "{hurt} and {scratched}");
}

#[test]
fn a_given_command_overrides_a_bots_and_a_removed_bot_gives_none() {
    let (mut game, bot) = (with_bot(World::new(built_in_level("flat"), Mode::Roam, Seed(1)), Skill::Hard), PlayerId(0));
    let given = Command::idle(Aim::new(33.0, -5.0));
    assert_eq!(game.step([(bot, given)]).player(bot).command(), given);
    assert_ne!(game.step([]).player(bot).command(), Command::default());
    game.remove_bot(bot);
    assert_eq!((game.bots().len(), game.bot_skill(bot)), (0, None));
    assert_eq!(game.step([]).player(bot).command(), Command::default());
}

#[test]
fn bots_keep_their_order_and_skills_through_a_change_of_level() {
    let mut game = Match::new(built_in_level("flat"), Mode::Roam, Seed(1));
    let person = game.world_mut().spawn_player();
    game.spawn_bots(&BotProfile::round_robin(3, &[Skill::Hard, Skill::Easy], &[]));
    game.change_level(built_in_level("crucible"));
    let skills: Vec<_> = game.bots().map(|id| (id.0, game.bot_skill(id).unwrap())).collect();
    assert_eq!(skills, [(1, Skill::Hard), (2, Skill::Easy), (3, Skill::Hard)]);
    assert_eq!((game.bot_skill(person), game.world().level().arena().name.as_str()), (None, "Crucible"));
}
