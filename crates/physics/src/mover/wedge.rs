//! Ground detection between steep faces, such as in a V-shaped ditch, by projecting gravity onto the contact planes.

use systemflare_core::Vec3;
use systemflare_core::math::{UP, direction, reject};

/// The direction of the total force with which surfaces with these `normals` support a body, if they do at all.
pub(super) fn combined_normal(normals: &[Vec3]) -> Option<Vec3> {
    direction(constrained_fall(normals) + UP)
}

/// The unit down vector, clipped so that it enters no surface: along one plane, along the crease of two, or zero.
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

#[cfg(test)]
mod tests {
    use super::*;

    fn slope(x: f64) -> Vec3 {
        Vec3::new(x, 1.0, 0.0).normalize()
    }

    #[test]
    fn one_slope_supports_along_its_own_normal() {
        assert!(combined_normal(&[slope(2.0)]).is_some_and(|normal| (normal - slope(2.0)).norm() < 1e-9));
    }

    #[test]
    fn the_two_sides_of_a_ditch_act_as_a_flat_floor() {
        assert!(combined_normal(&[slope(2.0), slope(-5.0)]).is_some_and(|normal| (normal - UP).norm() < 1e-9));
    }

    #[test]
    fn vertical_walls_give_no_support() {
        assert_eq!(combined_normal(&[Vec3::x(), -Vec3::x()]), None);
    }
}
