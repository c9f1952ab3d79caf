//! Draws the characters for one viewer: bones, rim light, trails and markers. Far ones are enlarged to stay legible.

use nalgebra::{Point3, Vector3};
use systemflare_core::math::{UP, inverse_lerp, smoothstep};
use systemflare_core::{Aim, BodyClass, PlayerId, Vec3};
use systemflare_scene::{Color, Layer};
use systemflare_sim::Player;

use super::occlusion::Occlusion;
use super::{CORPSE_FADE, Character, Characters, markers};
use crate::bones::{self, Side, TORSO};
use crate::math::{isometry, lerp};
use crate::models::Model;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// Emphasis ramps up between these distances, in AU.
const EMPHASIS_DISTANCES: [f64; 2] = [14.0, 42.0];
/// The badge fades in as a character shrinks between these heights on screen, in pixels.
const BADGE_HEIGHTS: [f64; 2] = [21.0, 17.0];
/// The scale of a character at full emphasis, as a player sees it.
const MAX_SCALE: f64 = 1.4;
/// Emphasis and markers fade out over this many seconds after a death.
const MARKER_FADE: f64 = 0.15;
/// The middle of the chest, in the torso's space.
const CHEST: Point3<f64> = Point3::new(0.0, 0.36, 0.0);

/// The shared characters as one viewer sees them.
#[derive(Clone, Copy)]
pub(crate) struct CharactersInView<'a> {
    pub(crate) characters: &'a Characters,
    pub(crate) occlusion: &'a Occlusion,
}

impl CharactersInView<'_> {
    /// Draws every character but the viewer's own.
    pub(crate) fn draw(self, builder: &mut SceneBuilder) {
        for (player, character) in builder.world.players().iter().zip(&self.characters.characters) {
            if builder.viewer == Some(player.id()) || character.is_hidden(player) {
                continue;
            }
            draw_character(builder, character, player, self.emphasis(builder, player));
            if let Some(charge) = player.rail().charge(builder.tuning()) {
                draw_charging_shard(builder, self.hand(builder, player.id(), Side::Right), player.aim(), charge);
            }
        }
    }

    /// Where a player's hand is drawn.
    pub(crate) fn hand(self, builder: &SceneBuilder, player: PlayerId, side: Side) -> Vec3 {
        self.attachment_point(builder, player, side.forearm(), bones::tip(side.forearm()))
    }

    /// Where a player's chest is drawn.
    pub(crate) fn chest(self, builder: &SceneBuilder, player: PlayerId) -> Vec3 {
        self.attachment_point(builder, player, TORSO, CHEST)
    }

    fn attachment_point(self, builder: &SceneBuilder, player: PlayerId, bone: usize, local: Point3<f64>) -> Vec3 {
        let [previous, current] = self.characters[player].poses.each_ref().map(|pose| (pose[bone] * local).coords);
        self.emphasis(builder, builder.world.player(player)).scale_point(previous.lerp(&current, builder.alpha))
    }

    fn emphasis(self, builder: &SceneBuilder, player: &Player) -> Emphasis {
        let character = &self.characters[player.id()];
        let [previous, current] = character.poses.each_ref().map(|pose| pose[TORSO].translation.vector);
        let feet = player.position() + (previous - current) * (1.0 - builder.alpha);
        let pixels_tall = builder.tuning().body.height / builder.pixel_size_at(feet).max(1e-9);
        let visibility = self.occlusion.visibility(player.id()) * marker_opacity(character);
        let strength = smoothstep(builder.distance(feet), EMPHASIS_DISTANCES[0], EMPHASIS_DISTANCES[1]) * visibility;
        // A camera with no player has no enemies to find, so it gets bolder characters in place of badges.
        let (badge_opacity, gain) = match builder.viewer {
            Some(_) => (smoothstep(pixels_tall, BADGE_HEIGHTS[0], BADGE_HEIGHTS[1]) * visibility, 1.0),
            None => (0.0, 2.0),
        };
        let scale = lerp(1.0, MAX_SCALE, strength * gain);
        Emphasis { feet, strength, badge_opacity, scale, trail_scale: gain }
    }
}

/// How much a character is made to stand out in one frame.
#[derive(Debug, Clone, Copy)]
struct Emphasis {
    feet: Vec3,
    /// From 0 when near or behind cover to 1 when far and in sight.
    strength: f64,
    badge_opacity: f64,
    scale: f64,
    trail_scale: f64,
}

impl Emphasis {
    /// Scales a point of the body about the feet, so that the character still stands on the floor.
    fn scale_point(&self, point: Vec3) -> Vec3 {
        self.feet + (point - self.feet) * self.scale
    }
}

fn marker_opacity(character: &Character) -> f64 {
    inverse_lerp(character.seconds_dead, MARKER_FADE, 0.0)
}

fn draw_character(builder: &mut SceneBuilder, character: &Character, player: &Player, emphasis: Emphasis) {
    let Emphasis { feet, strength, badge_opacity, scale, trail_scale } = emphasis;
    let pose = character.pose(builder.alpha);
    let spine = pose[TORSO].rotation * UP;
    let center = emphasis.scale_point(pose[TORSO].translation.vector + spine * 0.1);
    let is_friend = builder.is_friend(player);
    let is_lethal = !is_friend && player.is_standing() && player.speed() >= builder.tuning().speeds().high;

    draw_trails(builder, character, player, center, trail_scale, is_lethal);
    markers::draw_backdrop(builder, center, spine * 0.5 * scale, strength);
    if is_friend {
        markers::draw_chevron(builder, center + UP * 1.25 * scale, marker_opacity(character));
    } else {
        markers::draw_badge(builder, center, badge_opacity);
    }

    let (glow, rim) = if !player.is_alive() {
        (0.0, Color::zeros())
    } else if is_lethal {
        (1.3, builder.color(SignalColor::Throw, 2.4))
    } else if player.is_protected() {
        (1.0, builder.color(SignalColor::White, 2.0))
    } else if is_friend {
        (0.4, builder.color(SignalColor::Go, 2.2))
    } else {
        (1.0, builder.color(SignalColor::Enemy, 1.2) + builder.color(SignalColor::White, 0.25 + 0.5 * strength))
    };
    let corpse_fade = inverse_lerp(character.seconds_dead, CORPSE_FADE[1], CORPSE_FADE[0]);
    let opacity = corpse_fade * inverse_lerp(builder.distance(center), 0.6, 1.1);
    for (bone, joint) in pose.iter().enumerate() {
        let transform = isometry(emphasis.scale_point(joint.translation.vector), joint.rotation);
        let mut instance = Model::of_bone(bone, is_friend).scaled_instance(Layer::Moving, &transform, scale);
        instance.transform.prepend_nonuniform_scaling_mut(&body_scale(player));
        instance.glow = (glow + 2.5 * strength) as f32;
        instance.rim = rim;
        instance.opacity = opacity as f32;
        builder.add_instance(instance);
    }

    if is_lethal {
        builder.bow_wave(center, player.velocity(), 0.95 * scale);
    }
    if player.is_protected() {
        markers::draw_shield(builder, feet, scale);
    }
}

fn draw_trails(
    builder: &mut SceneBuilder,
    character: &Character,
    player: &Player,
    center: Vec3,
    scale: f64,
    is_lethal: bool,
) {
    let speeds = builder.tuning().speeds();
    let strength = inverse_lerp(character.trail_speed, 0.4 * speeds.base, speeds.chained).sqrt();
    // At a distance the two trails cover the same pixels, so the second thins out and the first thickens.
    let second_weight = inverse_lerp(builder.distance(center), EMPHASIS_DISTANCES[1], 0.7 * EMPHASIS_DISTANCES[1]);
    let weights = [1.6 - 0.6 * second_weight, second_weight];
    for (trail, weight) in character.trails.iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
        if is_lethal {
            trail.draw_lethal(builder, 0.1 * scale * weight);
        } else {
            trail.draw(builder, 0.04 * strength * scale * weight, builder.team_color(player));
        }
    }
}

/// The bones' scale, which shows a player's body class before anybody tethers them.
fn body_scale(player: &Player) -> Vector3<f32> {
    let girth = match player.body().body_class() {
        BodyClass::Light => 0.82,
        BodyClass::Standard => 1.0,
        BodyClass::Heavy => 1.28,
    };
    Vector3::new(girth, 1.0, girth)
}

/// The shard that hovers in front of the hand while the rail charges.
fn draw_charging_shard(builder: &mut SceneBuilder, hand: Vec3, aim: Aim, charge: f64) {
    let transform = isometry(hand + aim.look() * 0.75, aim.rotation());
    let mut shard = Model::Shard.scaled_instance(Layer::Moving, &transform, 0.4 + 0.5 * charge);
    shard.glow = 1.0 + 2.0 * charge as f32;
    builder.add_instance(shard);
    let tip = hand + aim.look() * 1.25;
    let size = (builder.pixel_size_at(tip) * 9.0).max(0.28) * charge * builder.near_fade(tip);
    builder.star(tip, size, StrokeStyle::solid(SignalColor::Throw, 3.5));
}
