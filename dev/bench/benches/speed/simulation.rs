//! The cost of a tick, and of a second of a bot match.

use std::time::Duration;

use systemflare_arena::Arena;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{Aim, PlayerId, Seed, TICK_RATE, Ticks, Tuning, Vec3};
use systemflare_sim::{EnemyKind, EnemyStart, Level, Mode};
use systemflare_tools::BotMatch;

use crate::{BenchResult, Budgets, GOLDEN_ANGLE, PLAYERS, props, timed};

/// A whole tick may cost this many bare rapier steps.
const RAPIER_BUDGET: f64 = 1.5;
const SECONDS: u32 = 300;
const ENEMIES: usize = 60;

pub(crate) fn run(budgets: &mut Budgets) -> BenchResult {
    for count in [200, 2000] {
        let [tick, bare] = props::tick_and_bare_step(count);
        let (name, ratio) = (format!("whole tick: 16 players and {count} props awake"), tick.div_duration_f64(bare));
        println!("{name:<56} mean   {tick:>9.1?}   {ratio:.2} times a bare rapier step of {bare:.1?}");
        budgets.require(ratio <= RAPIER_BUDGET, &name);
    }
    let crowd = bot_match();
    println!("{:<56} mean   {crowd:>9.1?}", "a second of a match between 16 bots");
    let (name, horde) = ("a second of survival: 4 bots and 60 enemies", survival());
    let ratio = horde.div_duration_f64(crowd);
    println!("{name:<56} mean   {horde:>9.1?}   {ratio:.2} times the match between 16 bots");
    budgets.require(ratio <= 1.0, name);
    Ok(())
}

/// The bots' thinking included, over five minutes of play.
fn bot_match() -> Duration {
    let mut game = BotMatch::new(Level::new(Arena::default(), Tuning::default()), PLAYERS, &[], Seed(1));
    timed(|| (0..SECONDS * TICK_RATE).map(|_| game.step().events().len()).sum::<usize>()) / SECONDS
}

/// The same for survival. Each enemy that falls is replaced at once, and nobody goes down.
fn survival() -> Duration {
    use EnemyKind::{Brute, Flyer, Swarmer, Thrower};
    const MIX: [EnemyKind; 10] = [Swarmer, Swarmer, Thrower, Swarmer, Swarmer, Brute, Swarmer, Swarmer, Flyer, Swarmer];
    let mut tuning = Tuning::default();
    tuning.survival.pause = Ticks(u32::MAX);
    let mut game = Match::new(Level::new(Arena::default(), tuning), Mode::Survival, Seed(1));
    game.world_mut().skip_countdown();
    game.spawn_bots(&BotProfile::round_robin(4, &[], &[]));
    let mut sent = 0;
    let mut tick = || {
        let world = game.world_mut();
        for id in (0..4).map(PlayerId) {
            world.set_health(id, 100.0);
        }
        while world.enemies().len() < ENEMIES {
            let offset = Aim::new(GOLDEN_ANGLE * sent as f64, 0.0).forward() * 25.0 + Vec3::y() * 3.0;
            let position = world.players()[sent % 4].position() + offset;
            world.add_enemy(EnemyStart { kind: MIX[sent % MIX.len()], position, yaw: 0.0, is_asleep: false });
            sent += 1;
        }
        game.step([]).events().len()
    };
    timed(|| (0..SECONDS * TICK_RATE).map(|_| tick()).sum::<usize>()) / SECONDS
}
