//! The pose that says what a player is doing.

use systemflare_core::math::{Rotation, UP, direction};
use systemflare_core::{Aim, Vec3};
use systemflare_physics::skeleton::{BONE_COUNT, HIP_HEIGHT};
use systemflare_sim::{Player, PlayerState, World};

use crate::view::rope::tether_end;

const LEFT_ARM: usize = 2;
const RIGHT_ARM: usize = 4;

/// A whole body, in radians. Limbs are left then right, each as its swing forward and the bend of its middle joint.
struct Stance {
    hip_height: f64,
    /// Backward is positive.
    lean: f64,
    arms: [[f64; 2]; 2],
    /// How far the arms stand out from the sides.
    spread: f64,
    legs: [[f64; 2]; 2],
}

/// Each bone's turn, and the hips' place from the feet.
pub(super) fn of(player: &Player, facing: Aim, stride: f64, world: &World) -> ([Rotation; BONE_COUNT], Vec3) {
    let tuning = world.level().tuning();
    let Stance { hip_height, lean, arms, spread, legs } = body(player, stride, player.speed() / tuning.speeds().base);
    let swing = |angle: f64| Rotation::from_euler_angles(angle, 0.0, 0.0);
    let out = |angle: f64, side: f64| Rotation::from_euler_angles(0.0, 0.0, side) * swing(angle);
    let torso = facing.rotation() * swing(lean);
    let mut turns = [
        torso,
        swing((player.aim().pitch().to_radians() - lean).clamp(-0.7, 0.7)),
        out(arms[0][0], -spread),
        swing(arms[0][1]),
        out(arms[1][0], spread),
        swing(arms[1][1]),
        out(legs[0][0], -0.07),
        swing(-legs[0][1]),
        out(legs[1][0], 0.07),
        swing(-legs[1][1]),
    ];

    let mut point = |arm: usize, way: Vec3, bend: f64| {
        turns[arm] = Rotation::rotation_between(&-UP, &(torso.inverse() * way)).unwrap_or(turns[arm]);
        turns[arm + 1] = swing(bend);
    };
    let (look, right) = (player.aim().look(), facing.right());
    if let Some(toward) = tether_end(player, world).and_then(|end| direction(end - player.chest(tuning))) {
        point(LEFT_ARM, toward, 0.1);
    } else if player.catch_window().is_open() {
        point(LEFT_ARM, look - right * 0.3, 0.5);
    }
    if player.catch_window().is_open() || player.rail().charge(tuning).is_some() {
        point(RIGHT_ARM, look + right * 0.1, 0.15);
    } else if player.is_winding_up() {
        point(RIGHT_ARM, UP * 0.8 + right * 0.8 - facing.forward() * 0.7, 0.9);
    } else if player.holding().is_some() {
        point(RIGHT_ARM, right * 0.6 - UP * 0.6 + facing.forward() * 0.3, 1.5);
    }
    (turns, UP * hip_height)
}

/// `pace` is the speed as a multiple of Base.
fn body(player: &Player, stride: f64, pace: f64) -> Stance {
    match player.state() {
        PlayerState::Slide => Stance {
            hip_height: 0.24,
            lean: 0.85,
            arms: [[0.9, 0.7], [-1.0, 0.3]],
            spread: 0.6,
            legs: [[0.65, 0.1], [1.15, 1.6]],
        },
        PlayerState::Skid => Stance {
            hip_height: 0.7,
            lean: -0.55,
            arms: [[1.7, 1.0], [1.6, 1.1]],
            spread: 0.15,
            legs: [[1.5, 1.3], [0.1, 0.5]],
        },
        PlayerState::Air if player.tether().is_some() => Stance {
            hip_height: HIP_HEIGHT,
            lean: -0.5,
            arms: [[2.6, 0.1], [-0.6, 0.4]],
            spread: 0.6,
            legs: [[0.1, 0.5], [-0.3, 1.0]],
        },
        PlayerState::Air => Stance {
            hip_height: HIP_HEIGHT,
            lean: -0.25,
            arms: [[-0.5, 0.8], [0.7, 1.2]],
            spread: 0.7,
            legs: [[1.3, 1.7], [-0.1, 0.8]],
        },
        _ => {
            let (effort, (sin, cos)) = (pace.min(1.0), stride.sin_cos());
            let leg = |sin: f64, cos: f64| [0.15 + (0.3 + 0.85 * sin) * effort, 0.25 + (0.75 + 0.75 * cos) * effort];
            Stance {
                hip_height: HIP_HEIGHT - 0.02 - 0.08 * effort * sin.abs(),
                lean: -0.05 - 0.14 * pace.min(4.0),
                arms: [[-sin * 0.9 * effort, 0.4 + effort], [sin * 0.9 * effort, 0.4 + effort]],
                spread: 0.18,
                legs: [leg(sin, cos), leg(-sin, -cos)],
            }
        }
    }
}
