//! Lag compensation and prediction: scripted throws and catches succeed about as often at 100 ms as offline.

use systemflare_core::{Aim, DT, PlayerId, Rng, RngStream, Seed, Vec3};
use systemflare_server::ServerRules;
use systemflare_sim::{Action, ActionSet, Command, Event, World};
use testkit::network::LinkConditions;

use super::harness::{NetHarness, yard};

const TRIALS: u64 = 150;
const SECONDS: f64 = 3.4;
const TUNING: &str = "match.protection = 0";
/// A swing of 85° gives this speed.
const THROW_SPEED: f64 = 90.0 * (85.0 / 115.0) * (85.0 / 115.0);

/// Returns a player's next command, from the world as their screen shows it.
type DrillScript = Box<dyn FnMut(&World, PlayerId) -> Command>;

fn chest(world: &World, id: PlayerId) -> Vec3 {
    world.player(id).chest(world.level().tuning())
}

fn other(world: &World, me: PlayerId) -> PlayerId {
    world.players().iter().map(|player| player.id()).find(|id| *id != me).unwrap_or(me)
}

/// Picks up the crate, swings it, and lets go at where the other will be if they go on as they seem to.
fn thrower(mut rng: Rng) -> DrillScript {
    let release = rng.range(260.0, 310.0) as i64;
    Box::new(move |world, me| {
        let (left, target) = (release - world.next_tick().0 as i64, other(world, me));
        let (eye, velocity) = (world.player(me).body().eye(world.level().tuning()), world.player(target).velocity());
        let after = |time: f64| chest(world, target) + velocity * time - eye;
        let lead = (0..3).fold(after(0.0), |lead, _| after(lead.norm() / THROW_SPEED));
        let aim = Aim::from_direction(lead).turned(-85.0 * left.clamp(0, 20) as f64 / 20.0, 0.0);
        let held = ActionSet::NONE.set(Action::Catch, left == 60).set(Action::Primary, (1..=21).contains(&left));
        Command::new(aim, [0.0; 2], held)
    })
}

/// Faces the other, and changes direction about once a second.
fn strafer(mut rng: Rng) -> DrillScript {
    let mut way = 1.0;
    Box::new(move |world, me| {
        way *= if rng.chance(DT) { -1.0 } else { 1.0 };
        Command::new(
            Aim::from_direction(chest(world, other(world, me)) - chest(world, me)),
            [way, 0.0],
            ActionSet::NONE,
        )
    })
}

/// Stands, and reaches when the crate looks about half a catch window from reach, give or take 90 ms.
fn catcher(mut rng: Rng) -> DrillScript {
    let early = 0.075 + rng.range(-0.09, 0.09);
    Box::new(move |world, me| {
        let is_due =
            world.props().iter().filter(|prop| prop.is_flying()).any(|prop| {
                ((prop.motion.position - chest(world, me)).norm() - 3.0) / prop.motion.velocity.norm() < early
            });
        let aim = Aim::from_direction(chest(world, other(world, me)) - chest(world, me));
        Command::new(aim, [0.0; 2], ActionSet::NONE.set(Action::Catch, is_due))
    })
}

fn offline(rules: ServerRules, mut scripts: [DrillScript; 2]) -> Vec<Event> {
    let mut world = World::new(rules.rotation[0].clone(), rules.mode, rules.seed);
    world.add_arena_props();
    let ids = [world.spawn_player(), world.spawn_player()];
    let mut tick = |_| {
        let commands = [0, 1].map(|index| scripts[index](&world, ids[index]));
        world.step(&commands).to_vec()
    };
    (0..(SECONDS / DT) as u32).flat_map(&mut tick).collect()
}

fn online(rules: ServerRules, scripts: [DrillScript; 2]) -> Vec<Event> {
    let mut harness = NetHarness::new(rules, LinkConditions::typical());
    for mut script in scripts {
        let input = move |client: &systemflare_net::Client| {
            client.world().zip(client.player()).map(|(world, me)| script(world, me)).unwrap_or_default()
        };
        harness.join("Drill", Box::new(input));
    }
    std::mem::take(&mut harness.run(SECONDS).events)
}

/// How many trials succeed offline, and online.
fn successes(opponent: fn(Rng) -> DrillScript, is_success: fn(&Event) -> bool) -> [usize; 2] {
    let rules = yard(TUNING);
    [offline, online].map(|play| {
        let trial = |seed: &u64| {
            let rules = ServerRules { seed: Seed(*seed), ..rules.clone() };
            let mut rng = Seed(*seed).stream(RngStream::Bots);
            play(rules, [thrower(rng.fork()), opponent(rng.fork())]).iter().any(is_success)
        };
        (0..TRIALS).filter(trial).count()
    })
}

#[test]
fn throws_at_a_dodging_player_hit_nine_tenths_as_often_as_offline() {
    let [offline, online] = successes(strafer, |event| matches!(event, Event::Hit { .. }));
    println!("throws: {offline} offline, {online} online");
    assert!((50..140).contains(&offline) && online * 10 >= offline * 9, "{offline} offline, {online} online");
}

#[test]
fn catches_succeed_nine_tenths_as_often_as_offline() {
    let [offline, online] = successes(catcher, |event| matches!(event, Event::Catch { .. }));
    println!("catches: {offline} offline, {online} online");
    assert!((50..145).contains(&offline) && online * 10 >= offline * 9, "{offline} offline, {online} online");
}
