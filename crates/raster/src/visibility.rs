//! The depth pass, which fills a band's visibility buffer: the nearest face at each pixel.

use std::ops::Range;

use crate::faces::ShadedFace;
use crate::triangle::intersect;

/// Ordered dithering: a fading face is drawn where its opacity, in sixteenths, is above this.
const BAYER_4X4: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// The depth buffer (1 / depth) and the visibility buffer (an index into `faces`) of one band. Where no face covers a
/// pixel they hold 0 and `u32::MAX`.
pub(crate) fn depth_test(faces: &[&ShadedFace], rows: &Range<usize>, width: usize) -> (Vec<f32>, Vec<u32>) {
    let (mut inverse_depth, mut face_ids) = (vec![0.0; rows.len() * width], vec![u32::MAX; rows.len() * width]);
    for (index, ShadedFace { triangle, opacity_sixteenths, .. }) in (0..).zip(faces) {
        for row in intersect(&triangle.rows, rows) {
            let (span, offset) = (triangle.span(row, 0..width), (row - rows.start) * width);
            let weights = triangle.weights(span.start, row);
            let (start, step) = (weights.at_pixel.sum(), weights.per_column.sum());
            let pixels = inverse_depth[offset..][span.clone()].iter_mut().zip(&mut face_ids[offset..][span.clone()]);
            for (along, (inverse_depth, face_id)) in pixels.enumerate() {
                let candidate = start + step * along as i32 as f32;
                let passes_dither =
                    *opacity_sixteenths >= 16 || *opacity_sixteenths > BAYER_4X4[row % 4][(span.start + along) % 4];
                (*inverse_depth, *face_id) = if passes_dither && candidate > *inverse_depth {
                    (candidate, index)
                } else {
                    (*inverse_depth, *face_id)
                };
            }
        }
    }
    (inverse_depth, face_ids)
}
