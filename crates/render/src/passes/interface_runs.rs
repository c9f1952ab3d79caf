//! Finds the large runs of untextured triangles in the interface, such as panels and gradients.
//!
//! They are drawn without a texture lookup for each pixel, which is half their cost on a software adapter.

use std::ops::Range;

use systemflare_scene::{Interface, InterfaceVertex};

/// In pixels. A smaller run saves less than its draw calls cost.
const MIN_AREA: f32 = 8000.0;

/// The parts of `indices`, in order, in which each triangle shows one texel, and which cover many pixels.
pub(crate) fn untextured_runs(interface: &Interface, indices: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    let listed = interface.indices.get(indices.start as usize..indices.end as usize).unwrap_or_default();
    let areas = listed.as_chunks().0.iter().map(|triangle| untextured_area(&interface.vertices, triangle));
    let (mut start, mut run_area) = (indices.start, 0.0);
    // One more that is textured ends the last run.
    (indices.start..).step_by(3).zip(areas.chain([None])).filter_map(move |(index, area)| {
        if let Some(area) = area {
            run_area += area;
            return None;
        }
        let run = (run_area >= MIN_AREA).then_some(start..index);
        (start, run_area) = (index + 3, 0.0);
        run
    })
}

/// `None` if the triangle's vertices differ in their texture coordinates, or one is missing.
fn untextured_area(vertices: &[InterfaceVertex], &[a, b, c]: &[u32; 3]) -> Option<f32> {
    let (a, b, c) = (vertices.get(a as usize)?, vertices.get(b as usize)?, vertices.get(c as usize)?);
    let ([ax, ay], [bx, by], [cx, cy]) = (a.position, b.position, c.position);
    (a.uv == b.uv && a.uv == c.uv).then(|| ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)).abs() / 2.0)
}
