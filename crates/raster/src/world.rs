//! A scene without its interface, band by band.

use rayon::prelude::*;
use systemflare_scene::Scene;

use crate::lens::Lens;
use crate::picture::Picture;
use crate::strokes::{self, Line};
use crate::{Meshes, faces, paint, sky};

pub(crate) fn draw(scene: &Scene, meshes: &Meshes, picture: &mut Picture) {
    let lens = &Lens::new(scene, picture.width, picture.height);
    let faces = faces::in_sight(scene, meshes, lens);
    let strokes = [sky::sun(scene)].into_iter().chain(scene.strokes.iter().copied()).chain(strokes::wind(scene));
    let lines: Vec<_> = strokes.filter_map(|stroke| Line::new(&stroke, lens, &scene.effects)).collect();
    let faces = picture.deal(faces.iter().flatten(), |face| &face.triangle.rows);
    let lines = picture.deal(&lines, |line| &line.rows);

    picture.bands().zip(faces).zip(lines).for_each(|(((rows, pixels), faces), lines)| {
        let (nearness, owners) = faces::nearest(&faces, &rows, lens.width);
        for ((row, pixels), owners) in rows.clone().zip(pixels.chunks_mut(lens.width)).zip(owners.chunks(lens.width)) {
            let (fog, mut column) = (sky::fog(scene, lens, row), 0);
            for run in owners.chunk_by(|a, b| a == b) {
                let pixels = &mut pixels[column..][..run.len()];
                match faces.get(run[0] as usize) {
                    Some(face) => paint::face(face, fog, column, row, pixels),
                    None => sky::paint(scene, lens, column, row, pixels),
                }
                column += run.len();
            }
        }
        lines.iter().for_each(|line| line.draw(&rows, &nearness, pixels));
    });
}
