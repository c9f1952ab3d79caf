//! Draws a scene without its interface: bins the triangles and strokes by band, then draws the bands in parallel.

use rayon::prelude::*;
use systemflare_scene::Scene;

use crate::framebuffer::Framebuffer;
use crate::mesh::MeshMap;
use crate::projection::Projection;
use crate::strokes::ScreenStroke;
use crate::{faces, shading, sky, streaks, visibility};

pub(crate) fn draw(scene: &Scene, meshes: &MeshMap, framebuffer: &mut Framebuffer) {
    let projection = &Projection::new(scene, framebuffer.width, framebuffer.height);
    let faces = faces::visible(scene, meshes, projection);
    let strokes =
        [sky::sun(scene)].into_iter().chain(scene.strokes.iter().copied()).chain(streaks::wind_streaks(scene));
    let strokes: Vec<_> = strokes.filter_map(|stroke| ScreenStroke::new(&stroke, projection, &scene.effects)).collect();
    let faces = framebuffer.bin_by_band(faces.iter().flatten(), |face| &face.triangle.rows);
    let strokes = framebuffer.bin_by_band(&strokes, |stroke| &stroke.rows);

    framebuffer.bands().zip(faces).zip(strokes).for_each(|(((rows, pixels), faces), strokes)| {
        let (inverse_depth, face_ids) = visibility::depth_test(&faces, &rows, projection.width);
        for ((row, pixels), face_ids) in
            rows.clone().zip(pixels.chunks_mut(projection.width)).zip(face_ids.chunks(projection.width))
        {
            let (fog, mut column) = (sky::fog(scene, projection, row), 0);
            for span in face_ids.chunk_by(|a, b| a == b) {
                let pixels = &mut pixels[column..][..span.len()];
                match faces.get(span[0] as usize) {
                    Some(face) => shading::shade_span(face, fog, column, row, pixels),
                    None => sky::shade_span(scene, projection, column, row, pixels),
                }
                column += span.len();
            }
        }
        for stroke in strokes {
            stroke.draw(&rows, &inverse_depth, pixels);
        }
    });
}
