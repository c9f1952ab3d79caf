//! Standing where steep faces hold a body up between them, as in a ditch.

use systemflare_core::Vec3;
use systemflare_core::math::{UP, direction, reject};

/// The direction of the force with which surfaces of these `normals` together hold up a body, if they do at all.
pub(super) fn combined_normal(normals: &[Vec3]) -> Option<Vec3> {
    direction(constrained_fall(normals) + UP)
}

/// What is left of a unit fall once it enters none of the surfaces: along one, along the crease of two, or nothing.
fn constrained_fall(normals: &[Vec3]) -> Vec3 {
    let enters = |fall: Vec3, normal: &Vec3| fall.dot(normal) < -1e-9;
    let mut fall = -UP;
    for (index, first) in normals.iter().enumerate() {
        if !enters(fall, first) {
            continue;
        }
        fall = reject(-UP, *first);
        for (earlier, second) in normals[..index].iter().enumerate() {
            if enters(fall, second) {
                fall = direction(first.cross(second)).map_or(Vec3::zeros(), |crease| crease * -crease.y);
                if normals[..earlier].iter().any(|third| enters(fall, third)) {
                    fall = Vec3::zeros();
                }
            }
        }
    }
    fall
}
