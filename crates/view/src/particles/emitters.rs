//! The particle emitters: what each event and each kind of movement emits.

use systemflare_arena::PortalShape;
use systemflare_core::math::{UP, direction, horizontal, inverse_lerp};
use systemflare_core::{PlayerId, Tuning, Vec3};
use systemflare_sim::{Event, PieceId, Player, PlayerState, Reaction, Trick, World};

use super::particle::{Particle, ParticleShape};
use super::system::{Burst, ParticleSystem};
use crate::flash_limiter::FlashLimiter;
use crate::models::Model;
use crate::palette::SignalColor;

/// Emits the effects of the tick that `world` has just run, as `viewer` should see them.
pub(crate) fn emit_effects(
    particles: &mut ParticleSystem,
    world: &World,
    viewer: Option<PlayerId>,
    flash_limiter: &mut FlashLimiter,
) {
    for event in world.events() {
        emit_for_event(particles, event, world, viewer, flash_limiter);
    }
    for player in world.players().iter().filter(|player| player.is_present()) {
        emit_for_movement(particles, player, world.level().tuning(), viewer == Some(player.id()));
    }
}

fn emit_for_event(
    particles: &mut ParticleSystem,
    event: &Event,
    world: &World,
    viewer: Option<PlayerId>,
    flash_limiter: &mut FlashLimiter,
) {
    use SignalColor::{Enemy, Go, Throw, White};

    let tuning = world.level().tuning();
    let speeds = tuning.speeds();
    let origin = event.position(world);
    let player = event.player().map(|id| world.player(id));
    let feet = player.map_or(origin, |player| player.position() + UP * 0.1);
    let velocity = player.map_or(Vec3::zeros(), Player::velocity);
    let is_own = viewer.is_some() && event.player() == viewer;
    // The viewer's own effects are placed this many seconds ahead, or the viewer would leave them behind at once.
    let lead = |seconds: f64| if is_own { horizontal(velocity) * seconds } else { Vec3::zeros() };

    match *event {
        Event::Hook { player, anchor } => {
            let is_friend = viewer.is_some_and(|viewer| !world.player(player).is_enemy_of(world.player(viewer)));
            particles.burst(anchor.into(), Burst::sparks(if is_friend { Go } else { Enemy }, 10, 11.0));
        }
        Event::Jump { .. } if !is_own => {
            particles.burst(feet, Burst::dust(3, 3.0).in_plane(UP).inheriting(velocity * 0.2));
        }
        Event::Dash { .. } if !is_own => {
            particles.ring(origin, direction(velocity), White, 1.0, 0.25);
            particles.burst(feet, Burst::dust(4, 3.0).in_plane(UP).inheriting(velocity * 0.15));
        }
        Event::Trick { kind: Trick::BoostJump, .. } => {
            particles.ring(feet + lead(0.2), Some(UP), Go, 4.0, 0.35);
            particles.burst(feet, Burst::sparks(Go, 14, 7.0).in_plane(UP).inheriting(velocity * 1.1));
        }
        Event::Trick { kind: Trick::Line | Trick::Disarm, .. } => {
            particles.burst(feet + velocity * 0.06, Burst::sparks(Go, 24, 9.0).inheriting(velocity));
        }
        Event::Scuff { .. } => {
            particles.burst(feet + lead(0.07), Burst::sparks(Throw, 18, 7.0).in_plane(UP).inheriting(velocity));
            particles.burst(feet, Burst::dust(3, 4.0).in_plane(UP).inheriting(velocity * 0.3));
        }
        Event::Trip { .. } => particles.burst(feet, Burst::sparks(Throw, 24, 10.0).inheriting(velocity * 0.8)),
        Event::Turbo { .. } => {
            for (seconds, radius) in [(0.12, 2.2), (0.24, 2.8)] {
                let seconds_ahead = if is_own { seconds } else { 0.12 - seconds };
                particles.ring(origin + velocity * seconds_ahead, direction(velocity), Go, radius, 0.3);
            }
        }
        Event::Land { speed, .. } if speed > speeds.base * 0.6 => {
            let force = inverse_lerp(speed, 0.0, speeds.chained);
            let dust = Burst::dust(4 + (10.0 * force) as usize, 5.0 + 13.0 * force);
            particles.burst(feet, dust.in_plane(UP).inheriting(velocity * 0.6));
        }
        Event::Bump { speed, .. } if speed >= speeds.chained => {
            particles.burst(origin, Burst::sparks(Throw, 14, 12.0).inheriting(velocity));
            particles.burst(origin, Burst::dust(5, 6.0));
        }
        Event::Kick { .. } => particles.burst(feet + UP * 0.3, Burst::sparks(Throw, 6, 7.0).inheriting(velocity)),
        Event::Throw { velocity: thrown, .. } if Vec3::from(thrown).norm() >= speeds.chained && !is_own => {
            let axis = Vec3::from(thrown).normalize();
            particles.ring(origin + axis * 1.5, Some(axis), Throw, 0.9, 0.22);
        }
        Event::Catch { player, .. } => {
            let aim = world.player(player).aim();
            let hand = origin + aim.look() * 1.3 + aim.right() * 0.6;
            particles.burst(hand, Burst::sparks(Go, 18, 6.0).in_plane(aim.look()).inheriting(velocity));
        }
        Event::Clatter { speed, .. } => {
            let force = inverse_lerp(speed, 0.0, tuning.terminal);
            particles.burst(origin, Burst::sparks(Throw, 4 + (20.0 * force) as usize, 6.0 + 14.0 * force));
            particles.burst(origin, Burst::dust((5.0 * force) as usize, 5.0));
        }
        Event::Hit { damage, direction, reaction, .. } if !is_own && reaction != Reaction::Kill => {
            let (force, push) = (inverse_lerp(damage, 0.0, tuning.body.health), Vec3::from(direction) * 5.0);
            particles.burst(origin, Burst::sparks(Throw, 10 + (14.0 * force) as usize, 15.0).inheriting(push));
            particles.burst(origin, Burst::chips(Model::Chip, 3 + (7.0 * force) as usize, 0.8, 8.0).inheriting(push));
            particles.ring(origin, None, White, 0.9 + force, 0.18);
        }
        Event::Survival(event) => super::survival::emit(particles, (event, origin), world, viewer, flash_limiter),
        // A downed body stays whole.
        Event::Death { .. } if world.referee().mode().info().has_waves => {
            particles.burst(origin, Burst::sparks(White, 24, 16.0));
            particles.ring(origin, None, Enemy, 3.0, 0.32);
        }
        Event::Death { .. } => {
            particles.burst(origin, Burst::chips(Model::Chip, 30, 2.8, 24.0).inheriting(velocity * 0.06 + UP * 4.0));
            particles.burst(origin, Burst::sparks(Throw, 28, 32.0));
            particles.ring(origin, None, Throw, 3.6, 0.32);
            if flash_limiter.try_kill_flash() {
                particles.add(Particle::new(ParticleShape::Blast, Throw, origin, 5.0, 0.28));
            }
        }
        Event::Respawn { .. } => {
            particles.ring(feet, Some(UP), Go, 5.0, 0.6);
            particles.add(Particle::new(ParticleShape::Beam, Go, feet, 14.0, 0.6));
            particles.burst(feet, Burst::sparks(Go, 16, 5.0).in_plane(UP).inheriting(UP * 7.0));
        }
        Event::Launch { .. } => {
            particles.ring(feet, Some(UP), Go, 3.2, 0.35);
            particles.ring(origin + velocity * 0.1, direction(velocity), White, 1.8, 0.3);
            particles.burst(feet, Burst::sparks(Go, 14, 6.0).inheriting(velocity * 0.6));
        }
        Event::Teleport { portal, .. } if !is_own => emit_passage(particles, world, portal, origin, 2.6),
        Event::PropTeleport { portal, .. } => emit_passage(particles, world, portal, origin, 1.2),
        Event::Shockwave { .. } => {
            let (center, radius) = (origin + UP * 0.12, tuning.debris.shockwave_reach);
            particles.ring(center, Some(UP), Throw, radius, 0.5);
            particles.ring(center, Some(UP), White, radius * 0.6, 0.4);
        }
        Event::Shatter { .. } => {
            let impact = impact_point(world, origin);
            particles.burst(impact, Burst::sparks(Throw, 36, 24.0));
            particles.burst(impact, Burst::chips(Model::Shard, 18, 0.45, 15.0));
            particles.burst(impact, Burst::dust(6, 12.0));
            particles.ring(impact, None, Throw, 4.5, 0.3);
        }
        Event::Jump { .. }
        | Event::Land { .. }
        | Event::Bump { .. }
        | Event::Step { .. }
        | Event::Dash { .. }
        | Event::DashRefused { .. }
        | Event::Slide { .. }
        | Event::Brake { .. }
        | Event::TurboCancel { .. }
        | Event::HookMiss { .. }
        | Event::Unhook { .. }
        | Event::TetherBreak { .. }
        | Event::Pickup { .. }
        | Event::Throw { .. }
        | Event::Hurl { .. }
        | Event::Charge { .. }
        | Event::Reach { .. }
        | Event::Refused { .. }
        | Event::Hit { .. }
        | Event::Knockdown { .. }
        | Event::Recover { .. }
        | Event::CoreTake { .. }
        | Event::CoreReturn { .. }
        | Event::Teleport { .. }
        | Event::RopeSpent { .. }
        | Event::Trick { kind: Trick::Catch, .. } => {}
    }
}

/// A ripple at each end of the portal with this index, which something has just left at `arrival`.
fn emit_passage(particles: &mut ParticleSystem, world: &World, portal: usize, arrival: Vec3, radius: f64) {
    let Some(portal) = world.level().arena().portals.get(portal) else { return };
    let (entry, onward) = (portal.volume.frame, portal.exit.forward);
    let (departure, axis) = match portal.shape {
        PortalShape::Door => {
            let mut across = portal.exit.to_local(arrival - portal.exit.center);
            across.y *= if portal.is_u_turn() { -1.0 } else { 1.0 };
            across.z = -portal.volume.size.z / 2.0 - 0.1;
            (entry.center + entry.to_world(across), Some(entry.forward))
        }
        PortalShape::Box => (entry.center, None),
    };
    particles.ring(departure, axis, SignalColor::White, radius, 0.35);
    particles.ring(arrival, Some(onward), SignalColor::White, radius, 0.35);
    let sparks = Burst::sparks(SignalColor::White, (6.0 * radius) as usize, 7.0);
    particles.burst(arrival, sparks.in_plane(onward).inheriting(onward * 6.0));
}

/// Where the barrier that is centred on `barrier_center` was hit. Piece 0 of a fracture is always at that point.
fn impact_point(world: &World, barrier_center: Vec3) -> Vec3 {
    let is_first_piece = |piece: PieceId| {
        piece.index == 0 && (world.level().barriers()[piece.barrier.index()].center - barrier_center).norm() < 0.1
    };
    let first_piece = world.props().iter().rfind(|prop| prop.piece.is_some_and(is_first_piece));
    first_piece.map_or(barrier_center, |prop| prop.motion.position)
}

/// Continuous emission: sparks from a slide, a speed line or a jet, and sparks and dust from a skid or a brake.
fn emit_for_movement(particles: &mut ParticleSystem, player: &Player, tuning: &Tuning, is_own: bool) {
    let (speeds, velocity) = (tuning.speeds(), player.velocity());
    let Some(heading) = direction(velocity) else { return };
    let is_jetting = player.is_afterburning() || player.body().turbo_left().is_running();
    // The chances are per tick, and `lead` is in AU. The viewer's own sparks start ahead and keep pace, or they would
    // never be on screen.
    let (spark_chance, dust_chance, lead) = match player.state() {
        PlayerState::Slide if is_own => (inverse_lerp(player.speed(), speeds.base * 0.5, speeds.chained), 0.0, 1.6),
        PlayerState::Slide => (inverse_lerp(player.speed(), speeds.base * 0.5, speeds.high), 0.06, 0.8),
        PlayerState::Line => (0.8, 0.0, if is_own { 3.2 } else { 0.0 }),
        PlayerState::Ground if player.body().is_braking() => (0.5, 0.1, if is_own { 2.3 } else { 0.0 }),
        PlayerState::Ground if is_jetting => (0.4, 0.0, if is_own { 3.0 } else { -0.3 }),
        PlayerState::Skid if is_own => (0.7, 0.25, -2.4),
        PlayerState::Skid => (0.7, 0.2, 0.0),
        PlayerState::Ground | PlayerState::Air | PlayerState::Stunned | PlayerState::Dead => return,
    };
    let color = if is_jetting || player.state() == PlayerState::Line { SignalColor::Go } else { SignalColor::Throw };
    let (spread, inheritance) = if is_own { (0.7, 1.0) } else { (0.35, 0.7) };

    let rng = &mut particles.rng;
    let sideways = horizontal(heading).cross(&UP) * rng.range(-1.0, 1.0);
    let position = player.position() + heading * lead + sideways * spread + UP * 0.04;
    if rng.chance(spark_chance) {
        let own_velocity = sideways * 5.0 + UP * rng.range(1.0, 3.4) - heading * rng.range(1.0, 5.0);
        let spark = Particle::new(ParticleShape::Spark, color, position, 0.025, rng.range(0.2, 0.4));
        particles.add(spark.with_velocity(own_velocity, velocity * inheritance));
    }
    if particles.rng.chance(dust_chance) {
        particles.burst(position + UP * 0.1, Burst::dust(1, 7.0).in_plane(UP).inheriting(velocity * 0.3));
    }
}
