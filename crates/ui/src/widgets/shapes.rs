//! The interface's basic shapes: slanted rectangles, gauges, cards, chevrons and outlined lines.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::theme::{CYAN, INK, TRACK};

/// Horizontal shear for each unit of height. It matches the display font's italic.
const SLANT: f32 = 0.2;

/// `rect`, sheared to the right about its centre.
pub(crate) fn slanted_rect(rect: Rect, fill: Color32) -> Shape {
    let shear = vec2(rect.height() * SLANT / 2.0, 0.0);
    let corners = vec![
        rect.left_top() + shear,
        rect.right_top() + shear,
        rect.right_bottom() - shear,
        rect.left_bottom() - shear,
    ];
    Shape::convex_polygon(corners, fill, Stroke::NONE)
}

/// A slanted progress bar, filled from the left.
pub(crate) fn gauge(painter: &Painter, rect: Rect, fraction: f64, fill: Color32) {
    painter.add(slanted_rect(rect, TRACK));
    let filled = rect.width() * fraction.min(1.0) as f32;
    if filled > 0.5 {
        painter.add(slanted_rect(rect.with_max_x(rect.left() + filled), fill));
    }
}

/// A dark panel with an accent line along its top.
pub(crate) fn card(painter: &Painter, rect: Rect) {
    painter.rect_filled(rect, 0.0, INK.gamma_multiply(0.92));
    painter.rect_filled(rect.with_max_y(rect.top() + 3.0), 0.0, CYAN);
}

/// An arrowhead that points right if `sign` is 1, or left if it is -1.
pub(crate) fn chevron(painter: &Painter, tip: Pos2, sign: f32, color: Color32) {
    let points = vec![tip + vec2(-6.0 * sign, -6.0), tip, tip + vec2(-6.0 * sign, 6.0)];
    painter.add(Shape::line(points, Stroke::new(2.4, color)));
}

/// An outlined arc of `span` radians, centred on the angle `middle`. Angles run clockwise from the right.
pub(crate) fn arc(painter: &Painter, center: Pos2, radius: f32, middle: f32, span: f32, width: f32, color: Color32) {
    let steps = (span * 8.0) as u32 + 4;
    let point = |step: u32| center + Vec2::angled(middle + span * (step as f32 / steps as f32 - 0.5)) * radius;
    outlined_line(painter, (0..=steps).map(point).collect(), width, color);
}

/// A line with a dark outline, so that it reads on any background.
pub(crate) fn outlined_line(painter: &Painter, points: Vec<Pos2>, width: f32, color: Color32) {
    let outline = INK.gamma_multiply(0.65 * f32::from(color.a()) / 255.0);
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.2, outline)));
    painter.add(Shape::line(points, Stroke::new(width, color)));
}
