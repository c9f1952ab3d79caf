//! Draws a course's ghost as a hologram of strokes, so that it cannot be mistaken for an enemy.

use systemflare_core::math::{UP, horizontal, inverse_lerp};
use systemflare_core::{Aim, Vec3};
use systemflare_course::{Ghost, GhostFrame, GhostPosture};
use systemflare_physics::skeleton::{BONES, HIP_HEIGHT, Pose, forward_kinematics};

use super::key_pose::{KeyPose, hip_height};
use super::key_poses;
use crate::bones::{self, HEAD, Side, TORSO};
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// The seconds over which its pose is blended and its velocity is measured.
const SMOOTHING_TIME: f64 = 0.1;
const TRAIL_SEGMENTS: u32 = 16;
const SECONDS_PER_TRAIL_SEGMENT: f64 = 0.04;
/// Radians of the run cycle per second.
const CADENCE: f64 = 12.0;

/// Draws `ghost` as it was `seconds` into its run, with its rope and its held prop.
pub(crate) fn draw(builder: &mut SceneBuilder, ghost: &Ghost, seconds: f64, color: SignalColor) {
    let Some(frame) = ghost.sample(seconds) else { return };
    let earlier = ghost.sample(seconds - SMOOTHING_TIME).unwrap_or(frame);
    let (speed, speeds) =
        (horizontal(frame.position - earlier.position).norm() / SMOOTHING_TIME, builder.tuning().speeds());
    let pace = speed.min(speeds.terminal) / speeds.base;
    let key_pose = key_pose_of(&frame, seconds, pace).lerp(key_pose_of(&earlier, seconds, pace), 0.4);
    let rotations = key_pose.bone_rotations(Aim::new(frame.yaw, 0.0).rotation(), 0.0, 0.0);
    let is_airborne = frame.posture == GhostPosture::Airborne;
    let hips = if is_airborne { HIP_HEIGHT } else { hip_height(&rotations) + key_pose.lift };
    let pose = forward_kinematics(frame.position + UP * hips, &rotations);

    let opacity = opacity_at(builder, frame.position + UP);
    draw_trail(builder, ghost, seconds, color);
    draw_bones(builder, &pose, opacity, color);
    if let Some(anchor) = frame.rope {
        let ends = [tip_of(&pose, Side::Left.forearm()), anchor];
        let radii = ends.map(|end| builder.pixel_size_at(end).max(0.015));
        builder.line(ends, radii, StrokeStyle::solid(SignalColor::White, 1.2).faded(0.7 * opacity));
    }
    if let Some(prop) = frame.prop {
        let pixel = builder.pixel_size_at(prop);
        let style = StrokeStyle::solid(SignalColor::White, 1.6).faded(opacity_at(builder, prop));
        builder.ring(prop, builder.forward, (pixel * 5.0).max(0.45), pixel * 1.6, style);
    }
}

/// A ghost fades near the camera, or it would fill the screen in a close race.
fn opacity_at(builder: &SceneBuilder, point: Vec3) -> f64 {
    inverse_lerp(builder.distance(point), 1.5, 5.0)
}

fn draw_bones(builder: &mut SceneBuilder, pose: &Pose, opacity: f64, color: SignalColor) {
    let pixel = builder.pixel_size_at(pose[TORSO].translation.vector);
    // Each layer's style, its scale on the bones' radii, and the pixels added to them.
    let layers = [
        (StrokeStyle::OUTLINE.faded(0.55), 1.0, 2.2),
        (StrokeStyle::solid(color, 1.5).faded(0.85), 0.9, 0.9),
        (StrokeStyle::solid(SignalColor::White, 1.5).faded(0.8), 0.35, 0.2),
    ];
    for (style, girth, padding) in layers {
        for (index, bone) in BONES.iter().enumerate() {
            let (joint, tip) = (pose[index].translation.vector, tip_of(pose, index));
            // The torso widens to the shoulders, the head is a ball, and limbs taper.
            let (ends, widths) = match index {
                TORSO => ([joint, joint.lerp(&tip, 0.72)], [0.7, 1.1]),
                HEAD => ([joint.lerp(&tip, 0.6); 2], [0.95; 2]),
                _ => ([joint, tip], [1.0, 0.65]),
            };
            builder.line(ends, widths.map(|width| bone.radius * width * girth + pixel * padding), style.faded(opacity));
        }
    }
}

fn draw_trail(builder: &mut SceneBuilder, ghost: &Ghost, seconds: f64, color: SignalColor) {
    let time = |segment: u32| seconds - f64::from(segment) * SECONDS_PER_TRAIL_SEGMENT;
    let point = |segment: u32| Some(ghost.sample(time(segment))?.position + UP * 0.5);
    for segment in (0..TRAIL_SEGMENTS).filter(|&segment| !ghost.jumps_between(time(segment + 1), time(segment))) {
        let (Some(from), Some(to)) = (point(segment), point(segment + 1)) else { return };
        let taper = 1.0 - f64::from(segment) / f64::from(TRAIL_SEGMENTS);
        let strength = taper * inverse_lerp(builder.distance(to), 2.0, 6.0);
        let radii = [from, to].map(|end| (builder.pixel_size_at(end) * 1.5).max(0.05) * strength);
        builder.line([from, to], radii, StrokeStyle::solid(color, 1.8).faded(0.7 * strength));
    }
}

/// `pace` is the speed as a multiple of Base.
fn key_pose_of(frame: &GhostFrame, seconds: f64, pace: f64) -> KeyPose {
    let key_pose = match frame.posture {
        GhostPosture::Upright => key_poses::on_foot(seconds * CADENCE, pace, 0.0),
        GhostPosture::Airborne if frame.rope.is_some() => key_poses::SWING,
        GhostPosture::Airborne => key_poses::LEAP,
        GhostPosture::Low => key_poses::SLIDE,
    };
    if frame.prop.is_some() { key_poses::carry(key_pose) } else { key_pose }
}

fn tip_of(pose: &Pose, bone: usize) -> Vec3 {
    (pose[bone] * bones::tip(bone)).coords
}
