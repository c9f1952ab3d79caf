//! The HUD panels along the bottom of the screen: health, speed and dash charges, rail and catch cooldowns.

mod compact;

use egui::{Align2, Color32, Painter, Rect, pos2, vec2};
use systemflare_core::math::inverse_lerp;
use systemflare_core::{BodyClass, SpeedTier};
use systemflare_sim::CatchWindow;

use super::Hud;
use super::compact::is_compact;
use crate::theme::{INK, MUTED, PANEL, VIOLET, WHITE, body_font, display_font};
use crate::widgets::{gauge, slanted_rect};

/// The fractions of full health below which the gauge changes colour, and at which it says "nearly dead".
const HURT: f64 = 0.5;
const NEARLY_DEAD: f64 = 0.25;
const LETHAL: &str = "LETHAL";

/// A panel's colours. One that is lit, by a solid fill, is seen without reading and under any comfort setting.
#[derive(Clone, Copy)]
enum PanelStyle {
    Plain,
    Lit(Color32),
}

impl PanelStyle {
    fn draw_background(self, painter: &Painter, panel: Rect) {
        match self {
            Self::Plain => _ = painter.add(slanted_rect(panel, PANEL)),
            Self::Lit(fill) => {
                painter.add(slanted_rect(panel.expand(2.0), INK));
                painter.add(slanted_rect(panel, fill));
            }
        }
    }

    /// A gauge whose empty part shows on either background.
    fn draw_gauge(self, painter: &Painter, rect: Rect, fraction: f64, color: Color32) {
        if let Self::Lit(_) = self {
            painter.add(slanted_rect(rect, INK.gamma_multiply(0.3)));
        }
        gauge(painter, rect, fraction, color);
    }

    /// The colour for something on the panel that is `color` on a plain one.
    fn foreground(self, color: Color32) -> Color32 {
        match self {
            Self::Plain => color,
            Self::Lit(_) => INK.gamma_multiply(f32::from(color.a()) / 255.0),
        }
    }
}

pub(super) fn draw(painter: &Painter, hud: &Hud) {
    if is_compact(painter) {
        return compact::draw(painter, hud);
    }
    let bottom = hud.bottom_anchor(painter);
    let panel = |x: f32, size| Align2::CENTER_BOTTOM.anchor_size(bottom + vec2(x, -22.0), size);
    draw_health(painter, panel(-281.0, vec2(180.0, 44.0)), hud);
    draw_speed(painter, panel(0.0, vec2(360.0, 76.0)), hud);
    draw_cooldowns(painter, panel(275.0, vec2(180.0, 44.0)), hud);
}

fn draw_health(painter: &Painter, panel: Rect, hud: &Hud) {
    let (health, full, palette) = (hud.player.health(), hud.tuning().body.health, hud.palette());
    let (fraction, is_nearly_dead) = (health / full, health / full <= NEARLY_DEAD);
    let style = if is_nearly_dead { PanelStyle::Lit(palette.enemy) } else { PanelStyle::Plain };
    style.draw_background(painter, panel);
    let (label, color) = match hud.player.body().body_class() {
        _ if hud.player.is_protected() => ("SHIELDED", palette.go),
        _ if is_nearly_dead => ("NEARLY DEAD", INK),
        _ if fraction < HURT => ("LOW HEALTH", palette.enemy),
        BodyClass::Light => ("HEALTH · LIGHT", WHITE),
        BodyClass::Heavy => ("HEALTH · HEAVY", WHITE),
        BodyClass::Standard => ("HEALTH", WHITE),
    };
    let (number, color) = (format!("{:.0}", health.ceil()), style.foreground(color));
    let (number_end, bar_start) = if is_nearly_dead { (48.0, 56.0) } else { (62.0, 72.0) };
    painter.text(panel.left_center() + vec2(number_end, 0.0), Align2::RIGHT_CENTER, number, display_font(28.0), color);
    let font = if is_nearly_dead { display_font(16.0) } else { body_font(11.0) };
    painter.text(panel.min + vec2(bar_start + 2.0, 14.0), Align2::LEFT_CENTER, label, font, style.foreground(MUTED));

    let bar = Rect::from_min_max(panel.min + vec2(bar_start, 24.0), panel.min + vec2(166.0, 35.0));
    draw_health_bar(painter, bar, hud, style, color);
    if fraction < HURT {
        draw_healing_hint(painter, panel, hud);
    }
}

fn draw_health_bar(painter: &Painter, bar: Rect, hud: &Hud, style: PanelStyle, color: Color32) {
    let (full, palette) = (hud.tuning().body.health, hud.palette());
    let fraction = hud.player.health() / full;
    style.draw_gauge(painter, bar, fraction, color);
    let lost = hud.events.condition.recent_loss() / full;
    if lost > 0.01 {
        let x = |fraction: f64| bar.left() + bar.width() * fraction.min(1.0) as f32;
        // Faint, so that it is never taken for health that is left.
        let color =
            if fraction <= NEARLY_DEAD { WHITE.gamma_multiply(0.3) } else { palette.enemy.gamma_multiply(0.45) };
        painter.add(slanted_rect(bar.with_min_x(x(fraction)).with_max_x(x(fraction + lost)), color));
    }
}

fn draw_healing_hint(painter: &Painter, panel: Rect, hud: &Hud) {
    let (hint, color) =
        if hud.events.condition.is_healing() { ("HEALING", hud.palette().go) } else { ("GO FAST TO HEAL", WHITE) };
    let strip = Rect::from_min_size(panel.left_bottom() + vec2(-6.5, 3.0), vec2(panel.width(), 15.0));
    painter.add(slanted_rect(strip, PANEL));
    painter.text(strip.center(), Align2::CENTER_CENTER, hint, body_font(11.0), color);
}

/// What the speed's panel says.
struct SpeedReading {
    style: PanelStyle,
    number: String,
    tier: &'static str,
    /// What a hit at this speed does, and its colour.
    effect: (&'static str, Color32),
}

impl SpeedReading {
    fn new(hud: &Hud) -> Self {
        let (speed, speeds) = (hud.player.speed(), hud.tuning().speeds());
        // Rounded down, so that the number never claims a tier before the bar does. The exceptions are a run that
        // falls a fraction short of Base, and Terminal, which is only ever approached.
        let (tier, shown) = match speeds.tier(speed) {
            SpeedTier::Base => ("AU/s · BASE", speed + 0.02),
            SpeedTier::Chained => ("AU/s · CHAINED", speed),
            SpeedTier::High => ("AU/s · HIGH", speed),
            SpeedTier::Terminal => ("AU/s · TERMINAL", speeds.terminal),
        };
        // The panel stays lit through a brief dip, so that it does not strobe. Its words are exact.
        let is_lit = hud.events.condition.is_lethal(hud.player, hud.tuning());
        let style = if is_lit { PanelStyle::Lit(hud.palette().throw) } else { PanelStyle::Plain };
        let effect = if is_lit && speed >= hud.tuning().lethal_stomp_speed() {
            (LETHAL, INK)
        } else if !hud.tuning().attacks.body {
            ("HARMLESS", MUTED)
        } else if speed >= speeds.chained {
            ("KNOCKS DOWN", style.foreground(VIOLET))
        } else {
            ("HARMLESS", MUTED)
        };
        Self { style, number: shown.floor().to_string(), tier, effect }
    }
}

fn draw_speed(painter: &Painter, panel: Rect, hud: &Hud) {
    let SpeedReading { style, number, tier, effect: (effect, color) } = SpeedReading::new(hud);
    style.draw_background(painter, panel);
    let size = if effect == LETHAL { 32.0 } else { 21.0 };
    let at = |x, y| panel.left_top() + vec2(x, y);
    painter.text(at(88.0, 28.0), Align2::RIGHT_CENTER, number, display_font(50.0), style.foreground(WHITE));
    painter.text(at(99.0, 21.0), Align2::LEFT_CENTER, effect, display_font(size), color);
    painter.text(at(98.0, 42.0), Align2::LEFT_CENTER, tier, body_font(11.0), style.foreground(MUTED));
    draw_speed_bar(painter, Rect::from_min_max(at(14.0, 55.0), at(338.0, 66.0)), hud, style);

    let (label, color) = if hud.player.is_afterburning() { ("AFTERBURNER", hud.palette().go) } else { ("DASH", MUTED) };
    painter.text(at(343.0, 17.0), Align2::RIGHT_CENTER, label, body_font(11.0), dash_tint(color, hud, style));
    draw_dashes(painter, Rect::from_min_max(at(258.0, 30.0), at(343.0, 41.0)), hud, style);
}

fn draw_speed_bar(painter: &Painter, bar: Rect, hud: &Hud, style: PanelStyle) {
    let (speed, speeds, palette) = (hud.player.speed(), hud.tuning().speeds(), hud.palette());
    let x = |speed: f64| bar.left() + bar.width() * (speed / speeds.terminal) as f32;
    let thresholds = [0.0, speeds.base, speeds.chained, speeds.high, speeds.terminal];
    for (span, color) in thresholds.windows(2).zip([WHITE, palette.go, VIOLET, palette.throw]) {
        let segment = bar.with_min_x(x(span[0])).with_max_x(x(span[1]) - 3.0);
        style.draw_gauge(painter, segment, inverse_lerp(speed, span[0], span[1]), style.foreground(color));
    }
    // Underlines the lethal part of the bar, so that it can be aimed for.
    let lethal = hud.tuning().lethal_stomp_speed();
    if lethal.is_finite() {
        let underline = Rect::from_min_max(pos2(x(lethal) - 2.0, bar.bottom() + 2.0), bar.max + vec2(-5.0, 4.0));
        painter.add(slanted_rect(underline, style.foreground(palette.throw)));
    }
}

/// Turns toward the enemy's colour when a dash is refused.
fn dash_tint(color: Color32, hud: &Hud, style: PanelStyle) -> Color32 {
    style.foreground(color).lerp_to_gamma(hud.palette().enemy, hud.events.dash_refused as f32)
}

fn draw_dashes(painter: &Painter, row: Rect, hud: &Hud, style: PanelStyle) {
    let (charges, max_charges) = (hud.player.body().dash_charges(hud.tuning()), hud.tuning().dash.charges);
    let width = row.width() / max_charges as f32;
    for index in 0..max_charges {
        let pip = Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width - 3.0, row.height()));
        let fraction = charges - f64::from(index);
        style.draw_gauge(painter, pip, fraction, dash_tint(dim_unless_full(hud.palette().go, fraction), hud, style));
    }
}

fn draw_cooldowns(painter: &Painter, panel: Rect, hud: &Hud) {
    PanelStyle::Plain.draw_background(painter, panel);
    for (x, (label, fraction, color)) in [16.0, 94.0].into_iter().zip(cooldowns(hud)) {
        painter.text(panel.min + vec2(x + 2.0, 14.0), Align2::LEFT_CENTER, label, body_font(11.0), MUTED);
        gauge(painter, Rect::from_min_size(panel.min + vec2(x, 23.0), vec2(70.0, 11.0)), fraction, color);
    }
}

/// Each one's name, how ready it is, and its colour.
fn cooldowns(hud: &Hud) -> [(&'static str, f64, Color32); 2] {
    let tuning = hud.tuning();
    let rail = inverse_lerp(hud.player.rail().reload().seconds(), tuning.rail.reload.seconds(), 0.0);
    let (rail_label, rail) = if tuning.attacks.rail { ("RAIL", rail) } else { ("OFF", 0.0) };
    let catch = match hud.player.catch_window() {
        CatchWindow::Missed(left) => inverse_lerp(left.seconds(), tuning.catch.miss.seconds(), 0.0),
        CatchWindow::Ready | CatchWindow::Open { .. } => 1.0,
    };
    [
        (rail_label, rail, dim_unless_full(hud.palette().throw, rail)),
        ("CATCH", catch, dim_unless_full(hud.palette().go, catch)),
    ]
}

fn dim_unless_full(color: Color32, fraction: f64) -> Color32 {
    if fraction >= 1.0 { color } else { color.gamma_multiply(0.4) }
}
