//! Arrows to what a player must find: a wave's last enemies, a downed friend, or when down, who can get them up.

use egui::Painter;
use systemflare_analysis::survival::is_down;
use systemflare_core::math::UP;
use systemflare_sim::Survival;

use crate::hud::Hud;
use crate::hud::core_marker::draw_waypoint;

/// Enemies are pointed out once a wave has this many left, or fewer.
const LAST_FEW: usize = 3;
/// Nothing nearer than this, in AU, needs an arrow while it is in front of the camera.
const NEAR: f64 = 10.0;

pub(super) fn draw(painter: &Painter, survival: Survival, hud: &Hud) {
    let (world, palette) = (hud.world, hud.palette());
    let point = |position, color| {
        let is_on_screen = hud.project(painter, position).is_some_and(|at| painter.clip_rect().contains(at));
        if !is_on_screen || (position - hud.eye).norm() > NEAR {
            draw_waypoint(painter, hud, position, color);
        }
    };
    if hud.player.is_alive() && survival.waiting == 0 && world.enemies().len() <= LAST_FEW {
        for enemy in world.enemies() {
            point(enemy.position - enemy.velocity * hud.lag + UP * 2.0 * enemy.radius(hud.tuning()), palette.enemy);
        }
    }
    for friend in world.players() {
        if hud.player.is_alive() && is_down(friend, world) {
            point(friend.position() + UP, palette.go);
        } else if !hud.player.is_alive() && friend.is_alive() {
            // On screen, their own marker and name are enough.
            let chest = friend.chest(hud.tuning());
            if !hud.project(painter, chest).is_some_and(|at| painter.clip_rect().contains(at)) {
                draw_waypoint(painter, hud, chest, palette.go);
            }
        }
    }
}
