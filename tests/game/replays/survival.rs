//! Replays of survival: its enemies, waves, points and events.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use serde_json::json;
use systemflare_core::{PlayerId, Skill, Ticks};
use systemflare_datafile::SourceFile;
use systemflare_sim::{Enemy, EnemyKind, EnemyStart, PredictedWorld};
use systemflare_tools::{BotMatch, MatchSummary};
use testkit::forge::{Chunk, decode_chunks, encode_chunks};

use super::corruption::{arbitrary_row, one_tick, open, watch};
use super::playback::{difference, observed_state};
use super::*;

/// Every ordinary kind of enemy comes within seconds.
const LATE_WAVE: &str = "[survival]\nfirst_wave = 14\npause = 0.5\npack_gap = 0.25";

fn late_wave() -> BotMatch {
    let tuning = Tuning::with_overrides(&SourceFile::new("tuning", LATE_WAVE).parse().unwrap()).unwrap();
    BotMatch::in_mode(Level::new(level("crucible").arena().clone(), tuning), Mode::Survival, 2, &[Skill::Hard], Seed(1))
}

/// One tick of two players, and this many swarmers.
fn swarm(count: usize) -> World {
    let mut world = one_player_world(Mode::Survival);
    world.spawn_player();
    for index in 0..count {
        let position = [index as f64, 1.0, -20.0].into();
        world.add_enemy(EnemyStart { kind: EnemyKind::Swarmer, position, yaw: 0.0, is_asleep: true });
    }
    world
}

fn file_of(world: &World) -> Vec<u8> {
    let folder = TempFolder::new();
    ReplayRecorder::create(&folder.path("r"), world, None).unwrap().record(world).unwrap();
    fs::read(folder.path("r")).unwrap()
}

/// A replay of survival with these ticks.
fn forged_with(ticks: Vec<Chunk>) -> Vec<u8> {
    let mut chunks = decode_chunks(&file_of(&swarm(0)));
    drop(chunks.splice(3..4, ticks));
    encode_chunks(&chunks)
}

fn tick_with(events: Vec<Vec<i64>>, survival: Vec<Vec<i64>>, enemies: Vec<Vec<i64>>) -> Chunk {
    let standing = [vec![0; 18], vec![1]].concat();
    one_tick([vec![vec![1]], vec![standing; 2], vec![], vec![], vec![], vec![], events, survival, enemies])
}

#[test]
fn every_tick_of_a_wave_is_as_it_was_played_also_after_a_seek() {
    let (folder, mut game) = (TempFolder::new(), late_wave());
    let mut recorder = game.recorder(&folder.path("r")).unwrap();
    for _ in 0..1800 {
        recorder.record(game.step()).unwrap();
    }
    recorder.finish().unwrap();

    let (mut replay, mut game) = (Replay::open(&folder.path("r")).unwrap(), late_wave());
    let (mut kinds, mut played) = (BTreeSet::new(), Vec::new());
    for tick in 0..1800 {
        let live = game.step();
        assert_eq!(difference(&observed_state(live), &observed_state(replay.world())), None, "tick {tick}");
        kinds.extend(replay.world().enemies().iter().map(|enemy| enemy.kind));
        played.push(replay.world().visible_state());
        replay.step().unwrap();
    }
    assert!(kinds.len() == 4 && replay.world().referee().survival().unwrap().score > 0, "{kinds:?}");
    for position in [1799, 0, 719, 720, 721, 300, 1500] {
        replay.seek(Ticks(position)).unwrap();
        assert!(replay.world().visible_state() == played[position as usize], "{position}");
    }
}

#[test]
fn a_replays_summary_has_the_wave_the_score_and_the_moves_of_its_match() {
    let folder = TempFolder::new().with("t.toml", format!("format = 1\n{LATE_WAVE}"));
    let played = play(&folder, "--mode survival --tuning t.toml --arena crucible --bots 2 --seconds 15 --record r");
    assert!(played["wave"] == 14 && played["score"] != 0, "{played}");
    assert_eq!(summary(&folder, "r"), played);
}

#[test]
fn a_summary_does_not_count_a_wave_that_has_yet_to_start() {
    // The first wave is empty, so it starts after 4 s and is cleared at once. The second starts 4 s later.
    let folder = TempFolder::new().with("t.toml", "format = 2\nsurvival.swarmer.count = 0");
    let wave = |seconds| play(&folder, &format!("--mode survival --tuning t.toml --seconds {seconds}"))["wave"].clone();
    assert_eq!([2.0, 6.0, 8.5].map(wave), [1, 1, 2]);
}

/// Ten seconds of two bots in the wave of the colossus.
#[test]
fn the_sample_of_format_5_has_its_boss_and_its_points() {
    let folder = TempFolder::new().with("r", include_bytes!("../../samples/replay-5.replay"));
    let counted = summary(&folder, "r");
    let moves = json!({ "stomp": 7, "throw": 2, "whip": 2, "reroute": 0, "rail": 3, "body": 1, "other": 0 });
    assert_eq!(
        ["wave", "score", "enemy_kills_by_move"].map(|key| counted[key].clone()),
        [json!(10), json!(880), moves]
    );
    assert_eq!([0, 1].map(|id| counted["players"][id]["points"].clone()), [json!(540), json!(340)]);

    let mut replay = Replay::open(&folder.path("r")).unwrap();
    replay.seek(Ticks(1199)).unwrap();
    assert!(replay.world().enemies().iter().any(|enemy| enemy.kind == EnemyKind::Colossus));
    assert_eq!([0, 1].map(|id| replay.world().multiplier(PlayerId(id)).variety > 1), [true; 2]);
}

#[test]
fn sixty_enemies_take_under_2_mb_a_minute() {
    let horde =
        "format = 1\nbody.health = 1000\nsurvival = { first_wave = 39, pause = 0.1, pack_gap = 0.05, mercy = 60 }";
    let folder = TempFolder::new().with("t.toml", horde);
    play(&folder, "--mode survival --tuning t.toml --arena flat --skill easy --seconds 12 --record r");
    let mut replay = Replay::open(&folder.path("r")).unwrap();
    replay.seek(Ticks(720)).unwrap();
    assert!(replay.world().enemies().len() > 50);
    assert_within(fs::metadata(folder.path("r")).unwrap().len() as f64, 2e4..4e5);
}

#[test]
fn every_kind_of_event_comes_back() {
    let at = [1.5, -2.25, 300.0];
    let about = |name: &str, more: Value| {
        let mut fields = json!({ "enemy": 70_000, "kind": "flyer", "position": at });
        fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        json!({ name: fields })
    };
    let mut written =
        Vec::from(["enemy_arrive", "enemy_wind_up", "enemy_attack", "enemy_dodge"].map(|name| about(name, json!({}))));
    written.extend(["enemy_strike", "deflect", "enemy_hurl"].map(|name| about(name, json!({ "player": 1 }))));
    written.extend([
        about("enemy_hit", json!({ "player": 1, "move": "whip", "damage": 53.5 })),
        about("enemy_death", json!({ "player": 1, "move": "reroute", "velocity": [-3.5, 0.25, 40.0] })),
        about("enemy_death", json!({ "player": null, "move": "other", "velocity": at })),
        json!({ "points": { "player": 1, "points": 21_000, "multiplier": 21, "position": at } }),
        json!({ "revive": { "player": 1, "by": 0 } }),
        json!({ "revive": { "player": 0, "by": null } }),
        json!({ "fall": { "player": 1 } }),
        json!({ "wave_start": { "wave": 7 } }),
        json!({ "wave_clear": { "wave": 10_000 } }),
    ]);
    let (real, events) = (swarm(0), written.into_iter().map(|event| json!({ "survival": event })));
    let mut world = PredictedWorld::new(real.level().clone(), Mode::Survival, Seed(1));
    world.load_visible_state(real.visible_state()).unwrap();
    world.set_events(serde_json::from_value(events.collect()).unwrap());
    assert_eq!(open(&file_of(&world)).unwrap().0.world().events(), world.events());
}

#[test]
fn the_most_enemies_that_a_world_can_have_come_back() {
    let world = swarm(Enemy::MAX_COUNT);
    assert_eq!(open(&file_of(&world)).unwrap().0.world().visible_state().enemies, world.visible_state().enemies);
}

#[test]
fn an_impossible_enemy_wave_or_event_is_damage() {
    let wave = || vec![vec![0, 1, 3]];
    let row = |field: usize, value: i64| [vec![0; field], vec![value]].concat();
    let event = |subtype, player| vec![[vec![41, player], vec![0; 10], vec![subtype]].concat()];
    let sound = tick_with(event(11, 1), wave(), vec![row(11, 2); 200]);
    assert_eq!(open(&forged_with(vec![sound])).unwrap().0.world().enemies().len(), 200);
    let faults = [
        ("too many enemies", tick_with(vec![], wave(), vec![vec![0]; 201])),
        ("an unknown state", tick_with(vec![], wave(), vec![row(7, 9)])),
        ("an unknown kind", tick_with(vec![], wave(), vec![row(15, 5)])),
        ("a target who is not there", tick_with(vec![], wave(), vec![row(11, 3)])),
        ("an unknown stage", tick_with(vec![], vec![row(1, 3)], vec![])),
        ("no wave", tick_with(vec![], vec![], vec![])),
        ("an unknown event", tick_with(event(14, 1), wave(), vec![])),
        ("an event of nobody's", tick_with(event(11, 2), wave(), vec![])),
    ];
    for (fault, tick) in faults {
        let cause = open(&forged_with(vec![tick])).err().map(|error| error.cause);
        assert_eq!(cause.as_deref(), Some("the replay is damaged at 0:00"), "{fault}");
    }
}

fn arbitrary_tick() -> impl Strategy<Value = Chunk> {
    let event = [(0, 41, 41), (1, 0, 1), (6, 0, 0), (7, 0, 4), (8, 0, 2), (11, 1, 7), (12, 0, 13), (13, 0, 4)];
    let tables = (
        vec![arbitrary_row(19, &event); 4],
        vec![arbitrary_row(5, &[(1, 0, 2)])],
        vec![arbitrary_row(16, &[(7, 0, 8), (11, 0, 2), (15, 0, 4)]); 4],
    );
    tables.prop_map(|(events, survival, enemies)| tick_with(events, survival, enemies))
}

proptest! {
    #![proptest_config(testkit::config(8))]

    #[test]
    fn any_quantity_at_all_can_be_watched(ticks in prop::collection::vec(arbitrary_tick(), 60)) {
        let (mut replay, _folder) = open(&forged_with(ticks)).unwrap();
        prop_assert_eq!(MatchSummary::of_replay(&mut replay).unwrap().ticks, 60);
        replay.seek(Ticks::ZERO).unwrap();
        prop_assert_eq!(watch(replay, PlayerId(0), 3), Ok(()));
    }
}
