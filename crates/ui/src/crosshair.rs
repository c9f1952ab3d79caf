//! The crosshair, and what is drawn round it and over the world.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use systemflare_core::Vec3;
use systemflare_sim::{PropState, Tether};

use crate::Hud;
use crate::theme::{INK, MUTED, WHITE};

pub(crate) fn paint(painter: &Painter, hud: &Hud) {
    let center = painter.clip_rect().center();
    paint_hook(painter, center, hud);
    let flare = hud.player.speed_effects(hud.tuning()).flare as f32;
    for quarter in (0..4).filter(|_| flare > 0.0) {
        arc(
            painter,
            center,
            15.0 + 19.0 * flare,
            FRAC_PI_4 + quarter as f32 * FRAC_PI_2,
            0.68,
            2.6,
            hud.palette().throw,
        );
    }
    if let Some(charge) = hud.player.rail().charge(hud.tuning()) {
        let ready = charge == 1.0 && hud.player.rail().is_loaded();
        arc(
            painter,
            center,
            44.0,
            FRAC_PI_2,
            1.2 * charge as f32,
            3.0,
            if ready { hud.palette().throw } else { WHITE },
        );
    }
    paint_swing(painter, center, hud);
    paint_incoming(painter, hud);
    paint_hit_marker(painter, center, hud);
}

/// A dot, in a diamond coloured by what the hook would catch.
fn paint_hook(painter: &Painter, center: Pos2, hud: &Hud) {
    let target = hud.world.actors().hook_target(hud.player.id(), hud.aim, hud.world.level());
    let color = hud.player.tether().or(target.map(|target| target.tether)).map(|tether| match tether {
        Tether::World(_) => hud.palette().go,
        Tether::Prop(_) => hud.palette().throw,
        Tether::Player(id) if hud.world.player(id).is_enemy_of(hud.player) => hud.palette().enemy,
        Tether::Player(_) => WHITE,
    });
    let dot = color.unwrap_or(WHITE).lerp_to_gamma(hud.palette().enemy, hud.events.action_refused as f32);
    painter.circle(
        center,
        2.2 + 2.0 * hud.events.action_refused as f32,
        dot,
        Stroke::new(1.2, INK.gamma_multiply(0.75)),
    );
    let Some(color) = color else { return };
    // Until it is fired, the diamond sits on whatever the hook would snap to.
    let (center, reach, side) = match hud.player.tether() {
        Some(_) => (center, 8.0, 0.5),
        None => (
            target
                .and_then(|target| hud.project(painter, target.point))
                .filter(|_| color != hud.palette().go)
                .unwrap_or(center),
            12.0,
            0.27,
        ),
    };
    for quarter in 0..4 {
        let corner = |turn: f32| center + Vec2::angled(quarter as f32 * FRAC_PI_2 + turn) * reach;
        let tip = corner(0.0);
        outlined_line(
            painter,
            vec![tip.lerp(corner(-FRAC_PI_2), side), tip, tip.lerp(corner(FRAC_PI_2), side)],
            1.8,
            color,
        );
    }
}

/// An arc that grows with the swing, on the side that it sweeps toward, and where a flail would fly if let go now.
fn paint_swing(painter: &Painter, center: Pos2, hud: &Hud) {
    let (tuning, swing) = (hud.tuning(), hud.player.swing());
    let (speed, recovering) = (swing.speed(tuning), hud.player.follow_through());
    if recovering.is_running() {
        let left = (recovering.seconds() / tuning.whip.follow_through.seconds()) as f32;
        arc(painter, center, 56.0, -FRAC_PI_2, 1.2 * left, 2.0, MUTED);
    }
    if speed < 1.0 {
        return;
    }
    let sweep = hud.aim.rotation().inverse() * swing.sweep(hud.aim);
    let (share, color) =
        ((speed / tuning.scale(tuning.tiers.whip_cap)) as f32, hud.palette().speed_color(speed, tuning));
    arc(
        painter,
        center,
        56.0,
        vec2(sweep.x as f32, -sweep.y as f32).angle(),
        0.2 + 1.7 * share,
        2.0 + 3.0 * share,
        color,
    );
    if let Some(Tether::Prop(id)) = hud.player.tether()
        && let Some(prop) = hud.world.actors().prop(id)
    {
        let along = |seconds: f64| hud.project(painter, prop.motion.position + prop.motion.velocity * seconds);
        if let (Some(from), Some(to)) = (along(0.03), along(0.3)) {
            painter.line_segment([from, to], Stroke::new(2.0, color.gamma_multiply(0.7)));
        }
    }
}

/// A ring that closes on each prop coming this way, and changes colour when a catch would take it.
fn paint_incoming(painter: &Painter, hud: &Hud) {
    let (tuning, me) = (hud.tuning(), hud.player);
    let catchable = |prop: &&systemflare_sim::Prop| {
        prop.can_be_caught() && matches!(prop.state, PropState::Flying { by, .. } if by != Some(me.id()))
    };
    for prop in hud.world.props().iter().filter(catchable) {
        let (offset, relative): (Vec3, Vec3) =
            (me.chest(tuning) - prop.motion.position, prop.motion.velocity - me.velocity());
        let passes_in = offset.dot(&relative) / relative.norm_squared();
        let in_reach = (0.0..1.0).contains(&passes_in) && (offset - relative * passes_in).norm() < tuning.catch.reach;
        if let Some(at) = hud.project(painter, prop.motion.position).filter(|_| in_reach) {
            let seconds = (passes_in - tuning.catch.reach / relative.norm()).max(0.0);
            arc(
                painter,
                at,
                20.0 + 110.0 * seconds as f32,
                0.0,
                2.0 * PI,
                2.4,
                if seconds <= tuning.catch.window.seconds() { hud.palette().go } else { hud.palette().throw },
            );
        }
    }
}

fn paint_hit_marker(painter: &Painter, center: Pos2, hud: &Hud) {
    let marker = hud.events.hit_marker as f32;
    for quarter in (0..4).filter(|_| marker > 0.1) {
        let way = Vec2::angled(FRAC_PI_4 + quarter as f32 * FRAC_PI_2);
        outlined_line(
            painter,
            vec![center + way * (14.0 - 5.0 * marker), center + way * 21.0],
            3.0,
            WHITE.gamma_multiply((marker * 2.0).min(1.0)),
        );
    }
}

/// An arc on the side that the last hit came from; the top is straight ahead.
pub(crate) fn paint_damage_indicator(painter: &Painter, hud: &Hud) {
    let (toward, strength) = hud.events.damage;
    if strength > 0.1 {
        let angle = hud.bearing(toward);
        arc(
            painter,
            painter.clip_rect().center(),
            130.0,
            angle,
            0.7,
            8.0,
            hud.palette().enemy.gamma_multiply((strength as f32 * 2.0).min(1.0)),
        );
    }
}

pub(crate) fn arc(painter: &Painter, center: Pos2, radius: f32, middle: f32, span: f32, width: f32, color: Color32) {
    let steps = (span * 8.0) as u32 + 4;
    let point = |step: u32| center + Vec2::angled(middle + span * (step as f32 / steps as f32 - 0.5)) * radius;
    outlined_line(painter, (0..=steps).map(point).collect(), width, color);
}

/// A line with a dark edge, which reads on sky and on slate alike.
fn outlined_line(painter: &Painter, points: Vec<Pos2>, width: f32, color: Color32) {
    painter.add(Shape::line(
        points.clone(),
        Stroke::new(width + 2.2, INK.gamma_multiply(0.65 * f32::from(color.a()) / 255.0)),
    ));
    painter.add(Shape::line(points, Stroke::new(width, color)));
}
