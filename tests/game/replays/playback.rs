//! Playback gives back the world that was recorded.

use std::collections::BTreeSet;

use serde_json::json;
use systemflare_arena::match_arenas;

use systemflare_core::{BarrierId, BodyClass, PlayerId, Skill, Team, Tick, Ticks};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Action, Enemy, Player, PredictedWorld, Prop, PropState, Score, Tether};
use systemflare_tools::BotMatch;

use super::*;

/// Everything that the view, the HUD and the sound read from a world.
pub(super) fn observed_state(world: &World) -> Value {
    let (level, referee) = (world.level(), world.referee());
    let barriers = (0..level.barriers().len() as u8).map(|id| world.terrain().is_barrier_open(BarrierId(id)));
    let traps = (0..level.arena().traps.len()).map(|trap| world.actors().trap_disarmed_for(trap));
    json!({
        "tick": world.next_tick(),
        "match": [referee.phase(), referee.standings(), Team::BOTH.map(|team| referee.points(team))],
        "core": world.core().map(|core| core.id),
        "fixtures": [Vec::from_iter(barriers), Vec::from_iter(traps)],
        "players": Vec::from_iter(world.players().iter().map(|player| observed_player(player, world))),
        "props": Vec::from_iter(world.props().iter().map(observed_prop)),
        "survival": referee.survival(),
        "enemies": Vec::from_iter(world.enemies().iter().map(observed_enemy)),
        "events": world.events(),
    })
}

fn observed_player(player: &Player, world: &World) -> Value {
    let (tuning, body, command) = (world.level().tuning(), player.body(), player.command());
    let tether = player.tether().map(|tether| match tether {
        Tether::World(anchor) => json!(anchor),
        other => json!(format!("{other:?}")),
    });
    let buttons = Action::ALL.iter().map(|&action| [command.held().contains(action), player.has_pressed(action)]);
    json!({
        "who": [player.team(), body.body_class(), world.name(player.id())],
        "body": [body.eye(tuning), player.velocity(), player.state(), player.is_afterburning(), body.is_braking()],
        "command": [player.aim().yaw(), player.aim().pitch(), command.wish_dir() / 4.0, Vec::from_iter(buttons)],
        "life": [player.health(), player.stun_progress(tuning), player.is_protected()],
        "hands": [tether, player.held_prop(), player.is_winding_up(), player.swing().degrees(), player.catch_window()],
        "gauges": [player.rail(), player.flow().points(), player.flow().turbo_gauge(), body.dash_charges(tuning)],
        "turbo": [body.turbo_charge(), body.turbo_left()],
        "limits": [body.rope_fatigue(tuning), player.time_to_climb(tuning)],
    })
}

fn observed_prop(prop: &Prop) -> Value {
    let state = if matches!(prop.state, PropState::Loose { .. }) { None } else { Some(prop.state) };
    json!([
        prop.id,
        prop.kind,
        prop.piece,
        state,
        prop.motion.position,
        prop.tip(),
        prop.motion.velocity / 12.0,
        prop.attack,
        prop.is_spent
    ])
}

fn observed_enemy(enemy: &Enemy) -> Value {
    let (motion, timers) = ([enemy.position, enemy.velocity / 12.0, enemy.facing()], [enemy.since, enemy.flinch]);
    json!([enemy.id, enemy.kind, enemy.state, motion, timers, enemy.health, enemy.target, enemy.mark])
}

/// Takes out of `now` whatever was added to the game after `then` was written down.
fn without_additions(now: &mut Value, then: &Value) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            now.retain(|key, _| then.contains_key(key));
            for (key, value) in now {
                without_additions(value, &then[key]);
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            // Only a prop has a word in second place, and has grown at the end.
            if then.get(1).is_some_and(|kind| ["crate", "shard", "rail"].iter().any(|name| kind == name)) {
                now.truncate(then.len());
            }
            for (now, then) in now.iter_mut().zip(then) {
                without_additions(now, then);
            }
        }
        _ => {}
    }
}

/// Whole numbers and words must be equal, and other numbers near.
pub(super) fn difference(a: &Value, b: &Value) -> Option<String> {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).enumerate().find_map(|(index, (a, b))| Some(format!("{index}.{}", difference(a, b)?)))
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().find_map(|(key, a)| Some(format!("{key}.{}", difference(a, &b[key])?)))
        }
        _ if a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= 0.006) => None,
        _ => (a != b).then(|| format!(" {a} is not {b}")),
    }
}

#[test]
fn each_tick_of_a_match_looks_and_sounds_as_it_did() {
    let (folder, mut kinds) = (TempFolder::new(), BTreeSet::new());
    let (path, start) =
        (folder.path("r"), || BotMatch::in_mode(level("crucible"), Mode::Core, 8, &[Skill::Hard], Seed(2)));
    let mut game = start();
    let mut recorder = game.recorder(&path).unwrap();
    for _ in 0..3000 {
        recorder.record(game.step()).unwrap();
    }
    recorder.finish().unwrap();

    let (mut replay, mut game) = (Replay::open(&path).unwrap(), start());
    for tick in 0..3000 {
        let live = game.step();
        if tick % 7 == 0 || !live.events().is_empty() {
            let played = observed_state(replay.world());
            assert_eq!(difference(&observed_state(live), &played), None, "tick {tick}");
            let events = played["events"].as_array().unwrap().iter();
            kinds.extend(events.flat_map(|event| event.as_object().unwrap().keys().cloned()));
        }
        assert_eq!(replay.step().unwrap(), tick < 2999);
    }
    assert!(kinds.len() >= 24, "{kinds:?}");
}

#[test]
fn every_kind_of_event_comes_back() {
    let plain = "jump dash dash_refused slide brake turbo_cancel trip hook_miss unhook charge reach refused knockdown \
        recover respawn core_take scuff rope_spent";
    let at = [1.5, -2.25, 300.0];
    let mut written: Vec<Value> = plain.split(' ').map(|kind| json!({ kind: { "player": 1 } })).collect();
    written.extend([
        json!({ "land": { "player": 1, "speed": 12.5 } }),
        json!({ "bump": { "player": 1, "speed": 3.25 } }),
        json!({ "step": { "player": 1, "rise": -0.25 } }),
        json!({ "turbo": { "player": 1, "speed": 40.0, "instant": true } }),
        json!({ "trick": { "player": 1, "kind": "disarm", "points": 0.75 } }),
        json!({ "hook": { "player": 1, "anchor": at } }),
        json!({ "tether_break": { "player": 1, "kind": "dash" } }),
        json!({ "kick": { "player": 1, "prop": 70000, "speed": 2.0 } }),
        json!({ "pickup": { "player": 1, "prop": 7 } }),
        json!({ "throw": { "player": 1, "prop": 7, "kind": "reroute", "velocity": at } }),
        json!({ "hurl": { "player": 1, "target": 0, "velocity": at } }),
        json!({ "catch": { "player": 1, "prop": 7, "kind": "skid" } }),
        json!({ "hit": { "victim": 1, "attacker": 0, "kind": "flat", "speed": 30.0, "damage": 53.5,
            "reaction": "stagger", "direction": [0.0, -1.0, 0.0] } }),
        json!({ "death": { "player": 1, "killer": null, "cause": "crash" } }),
        json!({ "death": { "player": 1, "killer": 0, "cause": "out_of_bounds" } }),
        json!({ "core_return": { "prop": 7, "position": at } }),
        json!({ "clatter": { "prop": 7, "speed": 9.0, "position": at } }),
        json!({ "shockwave": { "position": at } }),
        json!({ "shatter": { "pieces": 23, "position": at } }),
    ]);
    let (folder, mut real) = (TempFolder::new(), one_player_world(Mode::Roam));
    real.spawn_player();
    let mut world = PredictedWorld::new(real.level().clone(), Mode::Roam, Seed(1));
    world.load_visible_state(real.visible_state()).unwrap();
    world.set_events(serde_json::from_value(written.into()).unwrap());
    ReplayRecorder::create(&folder.path("r"), &world, None).unwrap().record(&world).unwrap();
    assert_eq!(Replay::open(&folder.path("r")).unwrap().world().events(), world.events());
}

#[test]
fn a_seek_shows_what_playing_up_to_there_does() {
    let folder = TempFolder::new().with("r", SAMPLE);
    let mut replay = Replay::open(&folder.path("r")).unwrap();
    let mut played = vec![replay.world().visible_state()];
    while replay.step().unwrap() {
        played.push(replay.world().visible_state());
    }
    for position in [0, 1439, 119, 120, 120, 121, 60, 1000, 999, 1010, 1, 1440, u32::MAX] {
        replay.seek(Ticks(position)).unwrap();
        assert_eq!(replay.position(), Ticks(position.min(1439)));
        assert!(replay.world().visible_state() == played[position.min(1439) as usize], "{position}");
    }
}

#[test]
fn the_sample_still_shows_what_it_did() {
    let folder = TempFolder::new().with("r", SAMPLE);
    let mut replay = Replay::open(&folder.path("r")).unwrap();
    for moment in include_str!("../../samples/replay-1-ticks.jsonl").lines().map(json) {
        replay.seek(Ticks(moment["tick"].as_u64().unwrap() as u32 - 1)).unwrap();
        let mut shown = observed_state(replay.world());
        without_additions(&mut shown, &moment);
        assert_eq!(difference(&shown, &moment), None);
    }
    assert!(replay.position() > Ticks::ZERO);
}

/// Twelve seconds of a duel with a mutator: a round won by a whip, and the start of the next in another arena.
#[test]
fn the_sample_of_a_duel_has_its_round_its_mutator_and_both_arenas() {
    let folder = TempFolder::new().with("r", include_bytes!("../../samples/replay-4-duel.replay"));
    let summary: serde_json::Value =
        serde_json::from_str(&folder.run(&["replay", "r", "--summary"]).expect_success()).unwrap();
    let seen = ["rounds", "team_points", "mutators"].map(|key| summary[key].clone());
    assert_eq!(seen, [json!(1), json!([1, 0]), json!(["one-hit-kills"])]);

    let mut replay = Replay::open(&folder.path("r")).unwrap();
    let [first, last] = [0, 1439].map(|tick| {
        replay.seek(Ticks(tick)).unwrap();
        replay.world().level().arena().name.clone()
    });
    assert_ne!(first, last);
}

/// Two seconds in which a pad throws player 0 through a door that turns them left, and a crate falls through a floor.
#[test]
fn the_sample_of_format_4_has_its_pad_and_its_portals() {
    use systemflare_sim::Event;

    let folder = TempFolder::new().with("r", include_bytes!("../../samples/replay-4.replay"));
    let (mut replay, mut seen) = (Replay::open(&folder.path("r")).unwrap(), Vec::new());
    for tick in 0..240 {
        let before = *replay.world().player(PlayerId(0));
        replay.seek(Ticks(tick)).unwrap();
        let (world, player) = (replay.world(), replay.world().player(PlayerId(0)));
        let has_jumped = (player.position() - before.position()).norm() > 5.0;
        assert_eq!(has_jumped, player.teleports() != before.teleports());
        seen.extend(world.events().iter().filter_map(|event| match *event {
            Event::Launch { pad, .. } => Some(("launch", pad, 0)),
            Event::Teleport { portal, .. } => Some(("teleport", portal, player.teleports())),
            Event::PropTeleport { prop, portal, .. } => Some(("prop", portal, world.actors().prop(prop)?.teleports)),
            _ => None,
        }));
    }
    seen.sort_unstable();
    assert_eq!(seen, [("launch", 0, 0), ("prop", 1, 1), ("teleport", 0, 1)]);
}

#[test]
fn players_come_and_go_under_their_names() {
    let (folder, mut world) = (TempFolder::new(), one_player_world(Mode::Teams));
    let (path, second) = (folder.path("r"), PlayerId(1));
    let mut recorder = ReplayRecorder::create(&path, &world, Some(second)).unwrap();
    record_for(130, &mut world, &mut recorder);
    world.join(BodyClass::Heavy, None, Score { kills: 3, ..Score::default() });
    world.set_name(second, Some("Zoë \u{1B}[31m🙂"));
    record_for(130, &mut world, &mut recorder);
    world.leave(second);
    record_for(10, &mut world, &mut recorder);
    world.join(BodyClass::Light, None, Score::default());
    recorder.set_skill(second, Some(Skill::Hard));
    record_for(10, &mut world, &mut recorder);
    recorder.finish().unwrap();

    let mut replay = Replay::open(&path).unwrap();
    assert_eq!((replay.info().players, replay.info().owner), (2, Some(second)));
    let mut at = |position| {
        replay.seek(Ticks(position)).unwrap();
        let (world, player) = (replay.world(), replay.world().player(second));
        let frame = player.is_present().then(|| player.body().body_class());
        (frame, world.name(second).map(str::to_owned), replay.skill(second), world.referee().points(Team::Dusk))
    };
    assert_eq!(at(259), (Some(BodyClass::Heavy), Some("Zoë [31m🙂".to_owned()), None, 3));
    assert_eq!(at(129), (None, None, None, 0));
    assert_eq!(at(260), (None, None, None, 3));
    assert_eq!(at(270), (Some(BodyClass::Light), None, Some(Skill::Hard), 3));
}

#[test]
fn ticks_play_in_the_order_recorded_whatever_their_numbers() {
    let (folder, real) = (TempFolder::new(), one_player_world(Mode::Roam));
    let mut predicted = PredictedWorld::new(real.level().clone(), Mode::Roam, Seed(1));
    let mut recorder = ReplayRecorder::create(&folder.path("r"), &predicted, None).unwrap();
    let numbers = [9_000_000, 9_000_001, 9_000_040, 8_999_990, 8_999_990, 3];
    for number in numbers {
        predicted
            .load_state(Tick(number), real.global_state(), real.players().to_vec(), Vec::new(), Vec::new())
            .unwrap();
        recorder.record(&predicted).unwrap();
    }
    drop(recorder);
    let mut replay = Replay::open(&folder.path("r")).unwrap();
    assert_eq!((replay.info().length, replay.info().is_truncated), (Ticks(6), false));
    for number in numbers {
        assert_eq!(replay.world().next_tick(), Tick(number));
        replay.step().unwrap();
    }
}

#[test]
fn a_change_of_arena_ends_the_recording_and_keeps_it() {
    let (folder, mut world) = (TempFolder::new(), one_player_world(Mode::Roam));
    let mut recorder = ReplayRecorder::create(&folder.path("r"), &world, None).unwrap();
    record_for(50, &mut world, &mut recorder);
    record_for(20, &mut one_player_world(Mode::Roam), &mut recorder);
    let elsewhere = World::new(level("void"), Mode::Roam, Seed(1));
    assert!(recorder.record(&elsewhere).unwrap_err().cause.contains("the arena, tuning or mode has changed"));
    record_for(50, &mut world, &mut recorder);
    assert_eq!(Replay::open(&folder.path("r")).unwrap().info().length, Ticks(70));
}

#[test]
fn every_arena_and_a_changed_tuning_read_back_from_their_text() {
    let changes = "terminal = 47.3\n[jump]\nrise = \"5/12\"\nbuffer = 0.01\n[match]\nscore_limit = 7";
    let tuning = Tuning::with_overrides(&SourceFile::new("tuning", changes).parse().unwrap()).unwrap();
    for (level, tuning) in match_arenas().map(level).zip([tuning, Tuning::default()].iter().cycle()) {
        let read = Level::from_texts(level.arena().text(), &tuning.text()).unwrap();
        assert!(read.arena() == level.arena() && read.tuning() == tuning, "{}", level.arena().name);
    }
}
