//! Waves: what they are made of, how they follow each other, and how a match ends.

use std::collections::BTreeMap;

use systemflare_sim::{Action, ActionSet, Command, PropStart, SetPiece, WaveStage};

use super::*;

/// How many of each kind arrive in `wave`.
fn census(wave: u32, players: usize) -> BTreeMap<EnemyKind, usize> {
    let lines = format!("survival = {{ first_wave = {wave}, pause = 0, pack_gap = 0, max_enemies = 200 }}");
    let mut world = survival_world(Level::new(arena("flat"), tuned(&lines).unwrap()), players, 1);
    step_idle(&mut world, 100);
    assert_eq!(world.referee().survival().unwrap().waiting, 0);
    world.enemies().iter().fold(BTreeMap::new(), |mut counts, enemy| {
        *counts.entry(enemy.kind).or_default() += 1;
        counts
    })
}

/// Drops a lethal shard of player 0's on each enemy, and runs a tick.
fn smite(world: &mut World) -> Vec<Event> {
    for enemy in world.enemies().to_vec() {
        let shard = PropStart::new(systemflare_core::PropKind::Shard, enemy.position + Vec3::y() * 0.3);
        let down = -Vec3::y();
        world.add_prop(PropStart { velocity: down * 90.0, tip: down, thrown_by: Some(ME), ..shard });
    }
    world.step(&[]).to_vec()
}

#[test]
fn the_first_wave_is_only_swarmers_and_each_of_the_next_three_adds_a_kind() {
    use EnemyKind::{Brute, Flyer, Swarmer, Thrower};
    for wave in 1..=4 {
        assert_eq!(Vec::from_iter(census(wave, 1).into_keys()), [Swarmer, Thrower, Brute, Flyer][..wave as usize]);
    }
}

#[test]
fn waves_grow_with_their_number_and_with_each_player() {
    let size = |wave, players| census(wave, players).into_values().sum::<usize>();
    assert!([1, 2, 3, 4].map(|players| size(3, players)).is_sorted_by(|a, b| a < b));
    assert!([2, 6, 14, 22].map(|wave| size(wave, 1)).is_sorted_by(|a, b| a < b));
}

#[test]
fn every_fifth_wave_is_a_different_set_piece_with_more_of_its_own_kind() {
    let tuning = Tuning::default();
    let pieces: Vec<_> = (1..=25).filter_map(|wave| Some((wave, SetPiece::of_wave(wave, &tuning)?.title()))).collect();
    assert_eq!(pieces, [(5, "Stampede"), (10, "Colossus"), (15, "Crossfire"), (20, "Air raid"), (25, "Stampede")]);
    let kinds = [EnemyKind::Swarmer, EnemyKind::Colossus, EnemyKind::Thrower, EnemyKind::Flyer];
    for (wave, kind) in [5, 10, 15, 20].into_iter().zip(kinds) {
        let [before, during, after] = [wave - 1, wave, wave + 1].map(|it| census(it, 1).remove(&kind).unwrap_or(0));
        assert!(during > before.max(after), "{kind:?}: {before}, {during}, {after}");
    }
}

#[test]
fn no_more_than_60_enemies_are_ever_about_and_the_rest_wait() {
    let lines = "survival = { first_wave = 25, pause = 0, pack_gap = 0 }";
    let mut world = survival_world(Level::new(arena("flat"), tuned(lines).unwrap()), 4, 1);
    step_idle(&mut world, 100);
    assert!((53..=60).contains(&world.enemies().len()) && world.referee().survival().unwrap().waiting > 0);
}

#[test]
fn a_wave_ends_with_its_last_enemy_and_the_last_wave_wins_the_match() {
    let mut world = survival_world(Level::new(arena("flat"), tuned("survival.last_wave = 3").unwrap()), 1, 1);
    let mut waves = Vec::new();
    while !is_over(&world) {
        assert!(world.next_tick().seconds() < 40.0);
        for event in smite(&mut world) {
            match event {
                Event::Survival(SurvivalEvent::WaveStart { wave }) => waves.push(format!("start {wave}")),
                Event::Survival(SurvivalEvent::WaveClear { wave }) => waves.push(format!("clear {wave}")),
                _ => {}
            }
        }
    }
    assert_eq!(waves, ["start 1", "clear 1", "start 2", "clear 2", "start 3", "clear 3"]);
    let survival = world.referee().survival().unwrap();
    assert_eq!((survival.wave, survival.stage, world.enemies().len()), (3, WaveStage::Survived, 0));
}

#[test]
fn a_player_who_does_nothing_lasts_a_while_and_then_the_match_ends_in_the_first_wave() {
    let mut world = survival_world(Level::new(Arena::default(), Tuning::default()), 1, 1);
    while !is_over(&world) && world.next_tick().seconds() < 90.0 {
        world.step(&[]);
    }
    assert_within(world.next_tick().seconds(), 15.0..90.0);
    assert_eq!(world.referee().survival().unwrap().wave, 1);
}

#[test]
fn running_away_never_reaches_the_next_wave_and_the_enemies_grow_faster() {
    let mut world = survival_world(Level::new(arena("flat"), Tuning::default()), 1, 1);
    while !is_over(&world) && world.next_tick().seconds() < 240.0 {
        let aim = systemflare_core::Aim::new(world.next_tick().seconds() * 10.0, 0.0);
        world.step(&[Command::new(aim, [0.0, 1.0], ActionSet::NONE.set(Action::Afterburner, true))]);
    }
    let survival = world.referee().survival().unwrap();
    assert_eq!((survival.wave, survival.score), (1, 0));
    assert!(max_of(world.enemies().iter().map(|enemy| enemy.velocity.norm())) > 15.0 || is_over(&world));
}

#[test]
fn a_newcomer_who_only_faces_enemies_and_dashes_clears_the_first_wave_within_a_minute() {
    for seed in 0..3 {
        let mut world = survival_world(Level::new(arena("flat"), Tuning::default()), 1, seed);
        let mut aim = world.player(ME).aim();
        while world.referee().survival().unwrap().wave == 1 {
            assert!(world.next_tick().seconds() < 60.0 && !is_over(&world), "seed {seed}");
            let offsets = world.enemies().iter().map(|enemy| enemy.position - world.player(ME).position());
            let nearest = offsets.min_by(|a, b| a.norm().total_cmp(&b.norm()));
            // They look again, and press, only twice a second.
            let is_alert = world.next_tick().0.is_multiple_of(60);
            aim = nearest.filter(|_| is_alert).map_or(aim, systemflare_core::Aim::from_direction);
            let dashes = is_alert && nearest.is_some_and(|offset| offset.norm() < 7.0);
            world.step(&[Command::new(aim, [0.0, 1.0], ActionSet::NONE.set(Action::Dash, dashes))]);
        }
    }
}

#[test]
fn with_nobody_there_the_waves_wait() {
    let mut world = survival_world(Level::new(arena("flat"), Tuning::default()), 0, 1);
    step_idle(&mut world, 1200);
    assert!(!is_over(&world) && world.referee().survival().unwrap().stage == WaveStage::Break);
}

#[test]
fn packs_come_faster_by_the_waves_fury_and_by_the_size_of_the_team() {
    let ticks_between_packs = |wave: u32, players: usize| {
        let lines = format!("survival = {{ first_wave = {wave}, pack_gap = 3, fury_growth = 1, per_player = 1 }}");
        let mut world = survival_world(Level::new(arena("flat"), tuned(&lines).unwrap()), players, 1);
        let is_arrival = |event: &Event| matches!(event, Event::Survival(SurvivalEvent::EnemyArrive { .. }));
        let ticks = Vec::from_iter((0..1200).filter(|_| world.step(&[]).iter().any(is_arrival)).take(2));
        ticks[1] - ticks[0]
    };
    let gaps = [(1, 1), (2, 1), (3, 1), (1, 3), (2, 3)].map(|(wave, players)| ticks_between_packs(wave, players));
    assert_eq!(gaps, [360, 180, 90, 120, 60]);
}
