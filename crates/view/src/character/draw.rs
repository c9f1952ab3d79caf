//! How a figure is drawn: its light, its trail, and the signs of what it can do and what can be done to it.

use nalgebra::Vector3;
use systemflare_core::math::{UP, inverse_lerp, smoothstep};
use systemflare_core::{Aim, BodyClass, Vec3};
use systemflare_physics::skeleton::Pose;
use systemflare_scene::{Color, Layer};
use systemflare_sim::Player;

use super::{CORPSE_FADE, Character};
use crate::models::Model;
use crate::palette::SignalColor;
use crate::props::scaled;
use crate::scene_builder::{SceneBuilder, StrokeStyle};
use crate::{isometry, lerp};

/// A figure is helped to stand out from the first distance, in AU, and fully from the second.
const FAR: [f64; 2] = [14.0, 42.0];
/// Its badge appears as it shrinks from the first height on screen to the second, in dots.
const TINY: [f64; 2] = [21.0, 17.0];
/// How much larger than life it is drawn when it is far.
const MAX_SCALE: f64 = 1.4;

/// How a figure is helped to stand out in one frame.
#[derive(Debug, Clone, Copy)]
pub(super) struct Emphasis {
    feet: Vec3,
    /// How far off it is and how tiny on screen, each from 0 to 1.
    far: f64,
    tiny: f64,
    scale: f64,
    trail_width: f64,
}

impl Emphasis {
    /// Where a point of the body is drawn. It grows from the feet, so that it still stands on the floor.
    pub(super) fn scale_point(&self, point: Vec3) -> Vec3 {
        self.feet + (point - self.feet) * self.scale
    }
}

impl Character {
    pub(super) fn emphasis(&self, sketch: &SceneBuilder, player: &Player) -> Emphasis {
        let [before, last] = [0, 1].map(|tick| self.poses[tick][0].translation.vector);
        let feet = player.position() + (before - last) * (1.0 - sketch.alpha);
        let dots_tall = sketch.world.level().tuning().body.height / sketch.pixel_size_at(feet).max(1e-9);
        // It must not give away somebody who is behind cover.
        let help = self.exposure * inverse_lerp(self.dead_for, 0.15, 0.0);
        let far = smoothstep(sketch.distance(feet), FAR[0], FAR[1]) * help;
        // A spectator has nobody to find, and is shown a bolder fight in place of badges.
        let (tiny, drama) = match sketch.viewer {
            Some(_) => (smoothstep(dots_tall, TINY[0], TINY[1]) * help, 1.0),
            None => (0.0, 2.0),
        };
        Emphasis { feet, far, tiny, scale: lerp(1.0, MAX_SCALE, far * drama), trail_width: drama }
    }

    pub(super) fn draw(&self, sketch: &mut SceneBuilder, player: &Player, bones: &Pose) {
        let emphasis = self.emphasis(sketch, player);
        let (Emphasis { feet, far, tiny, scale: growth, trail_width }, spine) = (emphasis, bones[0].rotation * UP);
        let middle = emphasis.scale_point(bones[0].translation.vector + spine * 0.1);
        let is_friend = sketch.is_friend(player);
        let is_lethal =
            !is_friend && player.is_standing() && player.speed() >= sketch.world.level().tuning().speeds().high;

        self.draw_trails(sketch, player, middle, trail_width, is_lethal);
        draw_backdrop(sketch, middle, spine * 0.5 * growth, far);
        if is_friend {
            draw_chevron(sketch, middle + UP * 1.25 * growth, inverse_lerp(self.dead_for, 0.15, 0.0));
        } else {
            draw_badge(sketch, middle, tiny);
        }

        let (glow, rim) = match () {
            () if !player.is_alive() => (0.0, Color::zeros()),
            () if is_lethal => (1.3, sketch.color(SignalColor::Throw, 2.4)),
            () if player.is_protected() => (1.0, sketch.color(SignalColor::White, 2.0)),
            () if is_friend => (0.4, sketch.color(SignalColor::Go, 2.2)),
            () => (1.0, sketch.color(SignalColor::Enemy, 1.2) + sketch.color(SignalColor::White, 0.25 + 0.5 * far)),
        };
        let opacity = inverse_lerp(self.dead_for, CORPSE_FADE[1], CORPSE_FADE[0])
            * inverse_lerp(sketch.distance(middle), 0.6, 1.1);
        for (bone, place) in bones.iter().enumerate() {
            let place = isometry(emphasis.scale_point(place.translation.vector), place.rotation);
            let mut instance =
                scaled(Model::of_bone(bone).for_friend(is_friend).instance(Layer::Moving, &place), growth);
            instance.transform.prepend_nonuniform_scaling_mut(&body_scale(player));
            (instance.glow, instance.rim, instance.opacity) = ((glow + 2.5 * far) as f32, rim, opacity as f32);
            sketch.add_instance(instance);
        }

        if is_lethal {
            sketch.bow_wave(middle, player.velocity(), 0.95 * growth);
        }
        if player.is_protected() {
            draw_shield(sketch, feet, growth);
        }
    }

    fn draw_trails(&self, sketch: &mut SceneBuilder, player: &Player, middle: Vec3, width: f64, is_lethal: bool) {
        let speeds = sketch.world.level().tuning().speeds();
        let strength = inverse_lerp(self.trail_speed, 0.4 * speeds.base, speeds.chained).sqrt();
        // Far off, the two would lie on the same pixels, so the second thins away.
        let second = inverse_lerp(sketch.distance(middle), FAR[1], 0.7 * FAR[1]);
        for (trail, share) in self.trails.iter().zip([1.6 - 0.6 * second, second]).filter(|(_, share)| *share > 0.0) {
            if is_lethal {
                trail.draw_lethal(sketch, 0.1 * width * share);
            } else {
                trail.draw(sketch, 0.04 * strength * width * share, sketch.team_color(player));
            }
        }
    }
}

/// How each bone is stretched, so that a frame can be told by sight before it is tethered.
fn body_scale(player: &Player) -> Vector3<f32> {
    let girth = match player.body().body_class() {
        BodyClass::Light => 0.82,
        BodyClass::Heavy => 1.28,
        _ => 1.0,
    };
    Vector3::new(girth, 1.0, girth)
}

/// The shard that hovers before the hand of somebody who is charging the rail.
pub(super) fn draw_rail(sketch: &mut SceneBuilder, hand: Vec3, aim: Aim, charge: f64) {
    let place = isometry(hand + aim.look() * 0.75, aim.rotation());
    let mut shard = scaled(Model::Shard.instance(Layer::Moving, &place), 0.4 + 0.5 * charge);
    shard.glow = 1.0 + 2.0 * charge as f32;
    sketch.add_instance(shard);
    let tip = hand + aim.look() * 1.25;
    let reach = (sketch.pixel_size_at(tip) * 9.0).max(0.28) * charge * sketch.near_fade(tip);
    sketch.star(tip, reach, StrokeStyle::solid(SignalColor::Throw, 3.5));
}

/// A shadow in the air behind a small figure. It or the figure's lights show on any background, even without colour.
fn draw_backdrop(sketch: &mut SceneBuilder, center: Vec3, half_spine: Vec3, strength: f64) {
    let (behind, radius) = (center + sketch.forward * 0.35, (sketch.pixel_size_at(center) * 11.0).max(1.0));
    let pen = StrokeStyle::haze(SignalColor::Dark, 1.0, 0.75).faded(0.85 * strength.sqrt());
    sketch.line([behind - half_spine, behind + half_spine], [radius; 2], pen);
}

/// Far off, a figure is a few pixels, so it stands in a diamond that keeps its size on screen.
fn draw_badge(sketch: &mut SceneBuilder, center: Vec3, strength: f64) {
    if strength < 0.01 {
        return;
    }
    let dot = sketch.pixel_size_at(center);
    // In front, so that the floor cuts less of it.
    let before = center - sketch.offset_to(center) * 0.04;
    let [right, up] = sketch.screen_axes().map(|axis| axis * dot);
    let corners = [up, right, -up, -right];
    for (ink, brightness, reach, width) in [
        (SignalColor::Dark, 1.0, 17.5, 3.0),
        (SignalColor::White, 1.5, 13.2, 1.0),
        (SignalColor::Enemy, 3.0, 17.0, 2.0),
    ] {
        for side in 0..4 {
            let ends = [side, (side + 1) % 4].map(|corner| before + corners[corner] * reach);
            sketch.line(ends, [dot * width; 2], StrokeStyle::solid(ink, brightness).faded(strength));
        }
    }
}

/// The mark over a team-mate.
fn draw_chevron(sketch: &mut SceneBuilder, tip: Vec3, strength: f64) {
    let size = (sketch.pixel_size_at(tip) * 7.0).max(0.14);
    let [right, up] = sketch.screen_axes().map(|axis| axis * size);
    for (ink, brightness, width) in [(SignalColor::Dark, 1.0, 0.42), (SignalColor::Go, 2.4, 0.24)] {
        for side in [right, -right] {
            sketch.line(
                [tip, tip + up + side],
                [size * width * sketch.near_fade(tip); 2],
                StrokeStyle::solid(ink, brightness).faded(strength),
            );
        }
    }
}

/// Rings that climb a body that cannot be hurt.
fn draw_shield(sketch: &mut SceneBuilder, feet: Vec3, growth: f64) {
    for third in 0..3 {
        let climbed = (sketch.time() * 0.6 + f64::from(third) / 3.0).fract();
        let bulge = 4.0 * climbed * (1.0 - climbed);
        let center = feet + UP * climbed * 2.1 * growth;
        let width = (sketch.pixel_size_at(center) * 0.9).max(0.022) * bulge.sqrt() * sketch.near_fade(center);
        sketch.ring(center, UP, (0.4 + 0.4 * bulge) * growth, width, StrokeStyle::solid(SignalColor::Go, 2.2));
    }
}
