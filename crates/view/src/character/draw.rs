//! Draws the characters for one viewer: body, outline, trails and markers. Far ones are enlarged to stay legible.

use nalgebra::Point3;
use systemflare_analysis::{condition, emphasis};
use systemflare_core::math::{inverse_lerp, smoothstep};
use systemflare_core::{Aim, PlayerId, TrailStyle, Vec3};
use systemflare_scene::{Color, Layer};
use systemflare_settings::Accent;
use systemflare_sim::Player;

use super::body::{Appearance, Body, BodyLight};
use super::occlusion::Occlusion;
use super::trail_styles::StyledTrail;
use super::{CORPSE_FADE, Character, Characters, markers};
use crate::bones::{self, Side, TORSO};
use crate::math::{isometry, lerp};
use crate::models::Model;
use crate::palette::SignalColor;
use crate::scene_builder::{SceneBuilder, StrokeStyle};

/// The badge replaces an enemy's diamond as they shrink between these heights on screen, in pixels at true scale.
const BADGE_HEIGHTS: [f64; 2] = [17.0, 14.0];
/// The outline grows as a character shrinks between these heights.
const OUTLINE_HEIGHTS: [f64; 2] = [300.0, 170.0];
/// The outline's full width, in pixels or in AU, whichever is more.
const OUTLINE_PIXELS: f64 = 1.7;
const OUTLINE_WIDTH: f64 = 0.045;
/// An enemy's diamond fades in between these distances, in AU.
const DIAMOND_DISTANCES: [f64; 2] = [5.0, 9.0];
/// The second trail thins out between these distances, where both cover the same pixels.
const SECOND_TRAIL_DISTANCES: [f64; 2] = [29.0, 42.0];
/// A body this far behind the camera, in AU, is not drawn, since not even its shadow is likely to show.
const CULL_DEPTH: f64 = 20.0;
/// Emphasis and markers fade out over this many seconds after a death.
const MARKER_FADE: f64 = 0.15;
/// The middle of the chest and of the whole body, in the torso's space.
const CHEST: Point3<f64> = Point3::new(0.0, 0.36, 0.0);
const CENTER: Point3<f64> = Point3::new(0.0, 0.1, 0.0);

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
            let emphasis = self.emphasis(builder, player);
            draw_trails(builder, character, player, emphasis.feet);
            if builder.depth(emphasis.feet) < -CULL_DEPTH {
                continue;
            }
            let body = self.body(builder, player, emphasis);
            draw_character(builder, character, player, &body, emphasis);
            if let Some(charge) = player.rail().charge(builder.tuning()) {
                draw_charging_shard(builder, hand_of(&body, Side::Right), player.aim(), charge);
            }
        }
    }

    /// Where a player's hand is drawn.
    pub(crate) fn hand(self, builder: &SceneBuilder, player: PlayerId, side: Side) -> Vec3 {
        let player = builder.world.player(player);
        hand_of(&self.body(builder, player, self.emphasis(builder, player)), side)
    }

    /// Where a player's chest is drawn.
    pub(crate) fn chest(self, builder: &SceneBuilder, player: PlayerId) -> Vec3 {
        let player = builder.world.player(player);
        self.body(builder, player, self.emphasis(builder, player)).point(TORSO, CHEST)
    }

    fn body(self, builder: &SceneBuilder, player: &Player, emphasis: Emphasis) -> Body {
        let pose = self.characters[player.id()].pose(builder.alpha);
        Body::new(Appearance::of(builder.world, player, builder.is_friend(player)), pose, emphasis.feet, emphasis.scale)
    }

    fn emphasis(self, builder: &SceneBuilder, player: &Player) -> Emphasis {
        let character = &self.characters[player.id()];
        let [previous, current] = character.poses.each_ref().map(|pose| pose[TORSO].translation.vector);
        let feet = player.position() + (previous - current) * (1.0 - builder.alpha);
        let visibility = self.occlusion.visibility(player.id()) * marker_opacity(character);
        let strength = emphasis::strength(builder.distance(feet)) * visibility;
        Emphasis { feet, visibility, strength, scale: emphasis::scale(strength * boldness(builder)) }
    }
}

/// How much a character is made to stand out in one frame.
#[derive(Debug, Clone, Copy)]
struct Emphasis {
    feet: Vec3,
    /// From 0 when dead or behind cover to 1 in plain sight.
    visibility: f64,
    /// From 0 when near or not visible to 1 when far and in sight.
    strength: f64,
    scale: f64,
}

/// A camera with no player has no enemies to find, so it gets bolder characters in place of markers.
fn boldness(builder: &SceneBuilder) -> f64 {
    if builder.viewer.is_some() { 1.0 } else { 2.0 }
}

fn marker_opacity(character: &Character) -> f64 {
    inverse_lerp(character.seconds_dead, MARKER_FADE, 0.0)
}

fn is_lethal_enemy(builder: &SceneBuilder, player: &Player) -> bool {
    !builder.is_friend(player) && condition::is_lethal(player, builder.tuning())
}

fn hand_of(body: &Body, side: Side) -> Vec3 {
    body.point(side.forearm(), bones::tip(side.forearm()))
}

fn draw_character(builder: &mut SceneBuilder, character: &Character, player: &Player, body: &Body, emphasis: Emphasis) {
    let Emphasis { feet, strength, scale, .. } = emphasis;
    let center = body.point(TORSO, CENTER);
    let is_friend = builder.is_friend(player);
    let is_lethal = is_lethal_enemy(builder, player);

    let is_ahead = builder.depth(center) > 0.0;
    if is_ahead {
        draw_outline(builder, body, emphasis);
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
        (1.1, builder.color(SignalColor::Enemy, 1.0) + builder.color(SignalColor::White, 0.45 + 0.45 * strength))
    };
    let corpse_fade = inverse_lerp(character.seconds_dead, CORPSE_FADE[1], CORPSE_FADE[0]);
    let opacity = corpse_fade * inverse_lerp(builder.distance(center), 0.6, 1.1);
    let accent_glow = f64::from(player.is_alive());
    body.draw(builder, BodyLight { glow: glow + 4.0 * strength, rim, accent_glow, opacity });

    if is_lethal {
        builder.bow_wave(center, player.velocity(), 0.95 * scale);
    }
    if player.is_protected() {
        markers::draw_shield(builder, feet, scale);
    }
    // Last, so that the bow wave cannot make an enemy look like a prop.
    if is_ahead {
        draw_marker(builder, character, player, center, emphasis);
    }
}

/// How tall a character at `center` would be on screen if it were not enlarged, in pixels.
fn pixels_tall(builder: &SceneBuilder, center: Vec3) -> f64 {
    builder.tuning().body.height / builder.pixel_size_at(center).max(1e-9)
}

fn draw_outline(builder: &mut SceneBuilder, body: &Body, emphasis: Emphasis) {
    let center = body.point(TORSO, CENTER);
    let grown =
        inverse_lerp(pixels_tall(builder, center), OUTLINE_HEIGHTS[0], OUTLINE_HEIGHTS[1]) * emphasis.visibility;
    if grown > 0.01 {
        let width = (builder.pixel_size_at(center) * OUTLINE_PIXELS).max(OUTLINE_WIDTH);
        body.draw_outline(builder, lerp(-1.5 * width, width, grown), StrokeStyle::OUTLINE);
    }
}

/// Draws the marker that shows a character's side.
fn draw_marker(builder: &mut SceneBuilder, character: &Character, player: &Player, center: Vec3, emphasis: Emphasis) {
    let Emphasis { feet, visibility, .. } = emphasis;
    let usual_tip = emphasis::marker_position(player, builder.camera.translation.vector, builder.tuning());
    // A bolder character is taller than usual.
    let tip = feet + (usual_tip - player.position()) * emphasis.scale / emphasis::scale(emphasis.strength);
    if builder.is_friend(player) {
        markers::draw_chevron(builder, tip, marker_opacity(character));
    } else if builder.viewer.is_some() {
        let badge = smoothstep(pixels_tall(builder, center), BADGE_HEIGHTS[0], BADGE_HEIGHTS[1]);
        let diamond =
            (1.0 - badge) * inverse_lerp(builder.distance(center), DIAMOND_DISTANCES[0], DIAMOND_DISTANCES[1]);
        markers::draw_badge(builder, center, badge * visibility);
        markers::draw_diamond(builder, tip, diamond * visibility);
    }
}

fn draw_trails(builder: &mut SceneBuilder, character: &Character, player: &Player, feet: Vec3) {
    let (scale, is_lethal) = (boldness(builder), is_lethal_enemy(builder, player));
    let speeds = builder.tuning().speeds();
    let strength = inverse_lerp(character.trail_speed, 0.4 * speeds.base, speeds.chained).sqrt();
    // The first thickens as the second thins out.
    let second_weight = inverse_lerp(builder.distance(feet), SECOND_TRAIL_DISTANCES[1], SECOND_TRAIL_DISTANCES[0]);
    let weights = [1.6 - 0.6 * second_weight, second_weight];
    let style = builder.world.cosmetics(player.id()).trail;
    // Lethal speed looks the same on everybody, and so does anybody who is far away.
    if style != TrailStyle::Ribbon && !is_lethal && second_weight > 0.0 && strength > 0.0 {
        let styled = StyledTrail {
            trails: &character.trails,
            style,
            side_color: builder.team_color(player),
            accent: Accent::worn_by(builder.world, player.id()),
            radii: weights.map(|weight| 0.04 * strength * scale * weight),
            size: second_weight * strength,
            alpha: builder.alpha,
        };
        return styled.draw(builder);
    }
    for (trail, weight) in character.trails.iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
        if is_lethal {
            trail.draw_lethal(builder, 0.1 * scale * weight);
        } else {
            trail.draw(builder, 0.04 * strength * scale * weight, builder.team_color(player));
        }
    }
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
