//! The HUD and the menus: flat, textured triangles, blended in order.

use std::ops::Range;

use nalgebra::{Matrix2x3, Matrix4x3, Vector2, Vector3, Vector4};
use rayon::prelude::*;
use systemflare_scene::{Image, Interface, InterfaceBatch};

use crate::Textures;
use crate::picture::{Picture, Pixel, blend, taps};
use crate::triangle::{Triangle, Weights, overlap};

struct Piece<'a> {
    /// Its rows are cut to the clip rectangle.
    triangle: Triangle,
    columns: Range<usize>,
    colors: Matrix4x3<f32>,
    uvs: Matrix2x3<f32>,
    /// None where the whole triangle shows one point of its texture, which is then part of `colors`.
    texture: Option<&'a Image>,
}

pub(crate) fn draw(interface: &Interface, textures: &Textures, picture: &mut Picture) {
    let mut pieces = Vec::new();
    for batch in &interface.batches {
        let Some(texture) = textures.get(&batch.texture).filter(|image| !image.size.is_empty()) else { continue };
        let indices = interface.indices.get(batch.indices.start as usize..batch.indices.end as usize);
        let triangles = indices.unwrap_or_default().as_chunks().0.iter();
        pieces.extend(triangles.filter_map(|corners| Piece::new(corners, interface, batch, texture, picture)));
    }
    let (width, bands) = (picture.width, picture.deal(&pieces, |piece| &piece.triangle.rows));
    picture.bands().zip(bands).for_each(|((rows, pixels), pieces)| {
        for piece in pieces {
            for row in overlap(&piece.triangle.rows, &rows) {
                piece.draw(row, &mut pixels[(row - rows.start) * width..][..width]);
            }
        }
    });
}

impl<'a> Piece<'a> {
    fn new(
        corners: &[u32; 3],
        interface: &Interface,
        batch: &InterfaceBatch,
        texture: &'a Image,
        picture: &Picture,
    ) -> Option<Self> {
        let [a, b, c] = corners.map(|index| interface.vertices.get(index as usize));
        let (a, b, c) = (a?, b?, c?);
        let (mut triangle, corners) = [[a, b, c], [a, c, b]].into_iter().find_map(|corners| {
            let flat = corners.map(|corner| Vector3::new(corner.position[0], corner.position[1], 1.0));
            Some((Triangle::new(flat, picture.width, picture.height)?, corners))
        })?;
        let [left, top, right, bottom] = batch.clip.map(|side| (side + 0.5) as usize);
        triangle.rows = Some(overlap(&triangle.rows, &(top..bottom))).filter(|rows| !rows.is_empty())?;

        let is_plain = a.uv == b.uv && a.uv == c.uv;
        let tint = if is_plain { sample(texture, a.uv.into()) } else { Vector4::repeat(1.0) };
        Some(Self {
            triangle,
            columns: left..right.min(picture.width),
            colors: Matrix4x3::from_columns(&corners.map(|corner| floats(corner.color).component_mul(&tint))),
            uvs: corners.map(|corner| corner.uv).into(),
            texture: (!is_plain).then_some(texture),
        })
    }

    fn draw(&self, row: usize, pixels: &mut [Pixel]) {
        let span = self.triangle.span(row, self.columns.clone());
        let Weights { here, per_column, .. } = self.triangle.weights(span.start, row);
        let (color, color_step) = (self.colors * here, self.colors * per_column);
        let (uv, uv_step) = (self.uvs * here, self.uvs * per_column);
        let pixels = pixels[span].iter_mut().enumerate().map(|(along, pixel)| (along as i32 as f32, pixel));
        match self.texture {
            None => pixels.for_each(|(along, pixel)| blend(pixel, color + color_step * along)),
            Some(texture) => pixels.for_each(|(along, pixel)| {
                blend(pixel, (color + color_step * along).component_mul(&sample(texture, uv + uv_step * along)));
            }),
        }
    }
}

/// From 0 to 1, between the four nearest texels.
fn sample(Image { size, pixels }: &Image, uv: Vector2<f32>) -> Vector4<f32> {
    let (width, height) = (size.width as usize, size.height as usize);
    let (([left, right], across), ([above, below], down)) = (taps(uv.x, width), taps(uv.y, height));
    let texel = |x: usize, y: usize| floats(pixels.get(y * width + x).copied().unwrap_or_default());
    let along = |y: usize| texel(left, y).lerp(&texel(right, y), across);
    along(above).lerp(&along(below), down) / 255.0
}

fn floats(color: [u8; 4]) -> Vector4<f32> {
    color.map(f32::from).into()
}
