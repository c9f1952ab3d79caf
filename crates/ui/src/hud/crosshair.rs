//! The crosshair and its indicators: hook target, rail charge, swing, catch timing, hit marker and damage direction.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use egui::{Painter, Pos2, Stroke, Vec2, vec2};
use systemflare_sim::{PropState, Tether};

use super::Hud;
use crate::theme::{INK, MUTED, WHITE};
use crate::widgets::{arc, outlined_line};

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    let center = painter.clip_rect().center();
    draw_hook_target(painter, center, hud);
    draw_lethal_speed(painter, center, hud);
    draw_rail_charge(painter, center, hud);
    draw_swing(painter, center, hud);
    draw_catch_rings(painter, hud);
    draw_hit_marker(painter, center, hud);
}

/// An arc on the side that the last hit came from. The top is straight ahead.
pub(super) fn draw_damage_indicator(painter: &Painter, hud: &Hud) {
    let strength = hud.events.damage_indicator;
    if strength > 0.1 {
        let color = hud.palette().enemy.gamma_multiply((strength as f32 * 2.0).min(1.0));
        arc(painter, painter.clip_rect().center(), 130.0, hud.bearing(hud.events.damage_direction), 0.7, 8.0, color);
    }
}

/// The centre dot, and a diamond coloured by what the hook holds or would catch.
fn draw_hook_target(painter: &Painter, center: Pos2, hud: &Hud) {
    let palette = hud.palette();
    let target = hud.world.actors().hook_target(hud.player.id(), hud.aim, hud.world.level());
    let color = hud.player.tether().or(target.map(|target| target.tether)).map(|tether| match tether {
        Tether::World(_) => palette.go,
        Tether::Prop(_) => palette.throw,
        Tether::Player(id) if hud.world.player(id).is_enemy_of(hud.player) => palette.enemy,
        Tether::Player(_) => WHITE,
    });
    let refused = hud.events.action_refused as f32;
    let dot_color = color.unwrap_or(WHITE).lerp_to_gamma(palette.enemy, refused);
    painter.circle(center, 2.2 + 2.0 * refused, dot_color, Stroke::new(1.2, INK.gamma_multiply(0.75)));

    let Some(color) = color else { return };
    // Until the hook is fired, the diamond is open, and sits on any prop or player that the hook would snap to.
    let (center, radius, side_fraction) = if hud.player.tether().is_some() {
        (center, 8.0, 0.5)
    } else {
        let snaps = target.filter(|target| !matches!(target.tether, Tether::World(_)));
        let snapped = snaps.and_then(|target| hud.project(painter, target.point));
        (snapped.unwrap_or(center), 12.0, 0.27)
    };
    for quarter in 0..4 {
        let corner = |turn: f32| center + Vec2::angled(quarter as f32 * FRAC_PI_2 + turn) * radius;
        let toward = |turn: f32| corner(0.0).lerp(corner(turn), side_fraction);
        outlined_line(painter, vec![toward(-FRAC_PI_2), corner(0.0), toward(FRAC_PI_2)], 1.8, color);
    }
}

/// Four arcs that spread out once the player is fast enough to kill by a stomp.
fn draw_lethal_speed(painter: &Painter, center: Pos2, hud: &Hud) {
    let spread = hud.player.speed_effects(hud.tuning()).flare as f32;
    if spread > 0.0 {
        for quarter in 0..4 {
            let angle = FRAC_PI_4 + quarter as f32 * FRAC_PI_2;
            arc(painter, center, 15.0 + 19.0 * spread, angle, 0.68, 2.6, hud.palette().throw);
        }
    }
}

fn draw_rail_charge(painter: &Painter, center: Pos2, hud: &Hud) {
    if let Some(charge) = hud.player.rail().charge(hud.tuning()) {
        let color = if charge == 1.0 && hud.player.rail().is_loaded() { hud.palette().throw } else { WHITE };
        arc(painter, center, 44.0, FRAC_PI_2, 1.2 * charge as f32, 3.0, color);
    }
}

/// The cooldown after a throw, an arc that grows with the swing on the side that it sweeps toward, and the path that a
/// flail would take if released now.
fn draw_swing(painter: &Painter, center: Pos2, hud: &Hud) {
    let (tuning, swing) = (hud.tuning(), hud.player.swing());
    let (speed, cooldown) = (swing.speed(tuning), hud.player.follow_through());
    if cooldown.is_running() {
        let left = (cooldown.seconds() / tuning.whip.follow_through.seconds()) as f32;
        arc(painter, center, 56.0, -FRAC_PI_2, 1.2 * left, 2.0, MUTED);
    }
    if speed < 1.0 {
        return;
    }
    let sweep = hud.aim.rotation().inverse() * swing.sweep(hud.aim);
    let angle = vec2(sweep.x as f32, -sweep.y as f32).angle();
    let power = (speed / tuning.scale(tuning.tiers.whip_cap)) as f32;
    let color = hud.palette().speed_color(speed, tuning);
    arc(painter, center, 56.0, angle, 0.2 + 1.7 * power, 2.0 + 3.0 * power, color);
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

fn draw_hit_marker(painter: &Painter, center: Pos2, hud: &Hud) {
    let strength = hud.events.hit_marker as f32;
    if strength > 0.1 {
        for quarter in 0..4 {
            let direction = Vec2::angled(FRAC_PI_4 + quarter as f32 * FRAC_PI_2);
            let ends = vec![center + direction * (14.0 - 5.0 * strength), center + direction * 21.0];
            outlined_line(painter, ends, 3.0, WHITE.gamma_multiply((strength * 2.0).min(1.0)));
        }
    }
}
