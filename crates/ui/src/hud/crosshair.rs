//! The crosshair and its indicators: hook target, rail charge, swing, catch timing, hit marker and damage direction.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use systemflare_settings::Crosshair;
use systemflare_sim::{PropState, Tether};

use super::Hud;
use super::compact::full_or_compact;
use crate::theme::{INK, MUTED, WHITE};
use crate::widgets::{arc, outlined_line};

/// The radius of the lethal flare when it is closed, and at its widest.
const FLARE_RADII: [f32; 2] = [15.0, 34.0];

/// Draws the crosshair's own marks, at the size and with the outline that the player chose.
struct Pen<'a> {
    painter: &'a Painter,
    center: Pos2,
    size: f32,
    has_outline: bool,
    /// The player's choice, for the marks that signal nothing.
    color: Color32,
}

impl<'a> Pen<'a> {
    fn new(painter: &'a Painter, center: Pos2, crosshair: Crosshair) -> Self {
        let [red, green, blue] = crosshair.color.rgb();
        Self {
            painter,
            center,
            size: crosshair.size as f32,
            has_outline: crosshair.outline,
            color: Color32::from_rgb(red, green, blue),
        }
    }

    fn point(&self, angle: f32, radius: f32) -> Pos2 {
        self.center + Vec2::angled(angle) * radius * self.size
    }

    /// Widths grow more slowly than the size, so that a small crosshair is not faint nor a large one heavy.
    fn line(&self, points: Vec<Pos2>, width: f32, color: Color32) {
        let width = width * self.size.sqrt();
        if self.has_outline {
            outlined_line(self.painter, points, width, color);
        } else {
            self.painter.add(Shape::line(points, Stroke::new(width, color)));
        }
    }

    fn arc(&self, radius: f32, middle: f32, span: f32, width: f32, color: Color32) {
        let steps = (span * 8.0) as u32 + 4;
        let point = |step: u32| self.point(middle + span * (step as f32 / steps as f32 - 0.5), radius);
        self.line((0..=steps).map(point).collect(), width, color);
    }

    fn outline(&self) -> Stroke {
        if self.has_outline { Stroke::new(1.2, INK.gamma_multiply(0.75)) } else { Stroke::NONE }
    }

    /// The radius of a gauge round the crosshair, which moves out only as far as it must to clear a large one.
    fn gauge_radius(&self, radius: f32) -> f32 {
        radius + FLARE_RADII[1] * (self.size - 1.0).max(0.0)
    }
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let pen = &Pen::new(painter, painter.clip_rect().center(), hud.settings.crosshair);
    let refused = hud.events.action_refused as f32;
    draw_dot(pen, 2.0 * refused, pen.color.lerp_to_gamma(hud.palette().enemy, refused));
    draw_hook_target(pen, hud);
    match hud.player.speed_effects(hud.tuning()).flare as f32 {
        0.0 => draw_ticks(pen),
        spread => draw_flare(pen, hud, spread),
    }
    draw_rail_charge(pen, hud);
    draw_swing(pen, hud);
    draw_catch_rings(painter, hud);
    draw_hit_marker(pen, hud);
}

/// The crosshair at rest, for the settings page.
pub(crate) fn draw_preview(painter: &Painter, center: Pos2, crosshair: Crosshair) {
    let pen = &Pen::new(painter, center, crosshair);
    draw_dot(pen, 0.0, pen.color);
    draw_ticks(pen);
}

/// An arc on the side that the last hit came from. The top is straight ahead.
pub(super) fn draw_damage_indicator(painter: &Painter, hud: &Hud) {
    let strength = hud.events.damage_indicator;
    if strength > 0.1 {
        let color = hud.palette().enemy.gamma_multiply((strength as f32 * 2.0).min(1.0));
        let radius = full_or_compact(painter, 130.0, 92.0);
        arc(painter, painter.clip_rect().center(), radius, hud.bearing(hud.events.damage_direction), 0.7, 8.0, color);
    }
}

fn draw_dot(pen: &Pen, extra_radius: f32, color: Color32) {
    pen.painter.circle(pen.center, (2.3 + extra_radius) * pen.size.max(0.7), color, pen.outline());
}

fn draw_ticks(pen: &Pen) {
    for quarter in 0..4 {
        pen.line([17.0, 22.0].map(|radius| pen.point(quarter as f32 * FRAC_PI_2, radius)).to_vec(), 1.8, pen.color);
    }
}

/// A diamond coloured by what the hook holds or would catch.
fn draw_hook_target(pen: &Pen, hud: &Hud) {
    let palette = hud.palette();
    let target = hud.world.actors().hook_target(hud.player.id(), hud.aim, hud.world.level());
    let color = hud.player.tether().or(target.map(|target| target.tether)).map(|tether| match tether {
        Tether::World(_) => palette.go,
        Tether::Prop(_) => palette.throw,
        Tether::Player(id) if hud.world.player(id).is_enemy_of(hud.player) => palette.enemy,
        Tether::Player(_) => WHITE,
        Tether::Enemy(_) => palette.enemy,
    });
    let Some(color) = color else { return };
    // Until the hook is fired, the diamond is open, and sits on any prop or player that the hook would snap to.
    let (center, radius, side_fraction) = if hud.player.tether().is_some() {
        (pen.center, 8.0, 0.5)
    } else {
        let snaps = target.filter(|target| !matches!(target.tether, Tether::World(_)));
        let snapped = snaps.and_then(|target| hud.project(pen.painter, target.point));
        (snapped.unwrap_or(pen.center), 12.0, 0.27)
    };
    for quarter in 0..4 {
        let corner = |turn: f32| center + Vec2::angled(quarter as f32 * FRAC_PI_2 + turn) * radius * pen.size;
        let toward = |turn: f32| corner(0.0).lerp(corner(turn), side_fraction);
        pen.line(vec![toward(-FRAC_PI_2), corner(0.0), toward(FRAC_PI_2)], 1.8, color);
    }
}

/// Four arcs and four blades that spread out once the player is fast enough to kill by a stomp.
fn draw_flare(pen: &Pen, hud: &Hud, spread: f32) {
    let (radius, color) = (FLARE_RADII[0] + (FLARE_RADII[1] - FLARE_RADII[0]) * spread, hud.palette().throw);
    for quarter in 0..4 {
        let angle = quarter as f32 * FRAC_PI_2;
        pen.arc(radius, angle + FRAC_PI_4, 0.75, 4.0, color);
        let (base, across) = (pen.point(angle, radius + 7.0), Vec2::angled(angle).rot90() * 4.5 * pen.size);
        let blade = vec![pen.point(angle, radius - 7.0), base + across, base - across];
        pen.painter.add(Shape::convex_polygon(blade, color, pen.outline()));
    }
    // A ring closes on the flare as it opens.
    let surge = hud.events.condition.lethal_surge();
    let opacity = (surge * 2.0).min(1.0) * hud.settings.comfort.speed_edges as f32;
    if opacity > 0.0 {
        pen.arc(radius + 50.0 * surge * surge, 0.0, TAU, 2.0, color.gamma_multiply(opacity));
    }
}

fn draw_rail_charge(pen: &Pen, hud: &Hud) {
    if let Some(charge) = hud.player.rail().charge(hud.tuning()) {
        let color = if charge == 1.0 && hud.player.rail().is_loaded() { hud.palette().throw } else { WHITE };
        arc(pen.painter, pen.center, pen.gauge_radius(47.0), FRAC_PI_2, 1.2 * charge as f32, 3.0, color);
    }
}

/// The cooldown after a throw, an arc that grows with the swing on the side that it sweeps toward, and the path that a
/// flail would take if released now.
fn draw_swing(pen: &Pen, hud: &Hud) {
    let (painter, center, radius) = (pen.painter, pen.center, pen.gauge_radius(56.0));
    let (tuning, swing) = (hud.tuning(), hud.player.swing());
    let (speed, cooldown) = (swing.speed(tuning), hud.player.follow_through());
    if cooldown.is_running() {
        let left = (cooldown.seconds() / tuning.whip.follow_through.seconds()) as f32;
        arc(painter, center, radius, -FRAC_PI_2, 1.2 * left, 2.0, MUTED);
    }
    if speed < 1.0 {
        return;
    }
    let sweep = hud.aim.rotation().inverse() * swing.sweep(hud.aim);
    let angle = vec2(sweep.x as f32, -sweep.y as f32).angle();
    let power = (speed / tuning.scale(tuning.tiers.whip_cap)) as f32;
    let color = hud.palette().speed_color(speed, tuning);
    arc(painter, center, radius, angle, 0.2 + 1.7 * power, 2.0 + 3.0 * power, color);
    if let Some(Tether::Prop(id)) = hud.player.tether()
        && let Some(prop) = hud.world.actors().prop(id)
    {
        let after = |seconds: f64| hud.project(painter, prop.motion.position + prop.motion.velocity * seconds);
        if let (Some(from), Some(to)) = (after(0.03), after(0.3)) {
            painter.line_segment([from, to], Stroke::new(2.0, color.gamma_multiply(0.7)));
        }
    }
}

/// A ring that closes on each incoming prop, and changes colour once a catch would succeed.
fn draw_catch_rings(painter: &Painter, hud: &Hud) {
    let (tuning, me, palette) = (hud.tuning(), hud.player, hud.palette());
    for prop in hud.world.props() {
        if !prop.can_be_caught() || !matches!(prop.state, PropState::Flying { by, .. } if by != Some(me.id())) {
            continue;
        }
        let (offset, relative) = (me.chest(tuning) - prop.motion.position, prop.motion.velocity - me.velocity());
        let closest_time = offset.dot(&relative) / relative.norm_squared();
        let miss_distance = (offset - relative * closest_time).norm();
        if (0.0..1.0).contains(&closest_time)
            && miss_distance < tuning.catch.reach
            && let Some(at) = hud.project(painter, prop.motion.position)
        {
            let seconds = (closest_time - tuning.catch.reach / relative.norm()).max(0.0);
            let color = if seconds <= tuning.catch.window.seconds() { palette.go } else { palette.throw };
            arc(painter, at, 20.0 + 110.0 * seconds as f32, 0.0, TAU, 2.4, color);
        }
    }
}

/// A cross for a hit, and a larger one in the enemy's colour for a kill.
fn draw_hit_marker(pen: &Pen, hud: &Hud) {
    let (hit, kill) = (hud.events.hit_marker as f32, hud.events.kill_marker as f32);
    let (strength, radii, width, color) = if kill > 0.1 {
        (kill, [16.0 - 7.0 * kill, 28.0 + 8.0 * kill], 4.5, hud.palette().enemy)
    } else if hit > 0.1 {
        (hit, [14.0 - 5.0 * hit, 21.0], 3.0, WHITE)
    } else {
        return;
    };
    for quarter in 0..4 {
        let ends = radii.map(|radius| pen.point(FRAC_PI_4 + quarter as f32 * FRAC_PI_2, radius));
        pen.line(ends.to_vec(), width, color.gamma_multiply((strength * 2.0).min(1.0)));
    }
}
