//! Draws the HUD and the menus: textured 2D triangles, blended in order.

use std::collections::HashMap;
use std::ops::Range;

use nalgebra::{Matrix2x3, Matrix4x3, Vector2, Vector3, Vector4};
use rayon::prelude::*;
use systemflare_scene::{Image, Interface, InterfaceBatch, TextureId};

use crate::framebuffer::{Framebuffer, Pixel, bilinear_taps, blend};
use crate::triangle::{Barycentrics, Triangle, intersect};

pub(crate) type TextureMap = HashMap<TextureId, Image>;

struct InterfaceTriangle<'a> {
    /// Its rows are already clipped to the clip rectangle.
    triangle: Triangle,
    columns: Range<usize>,
    colors: Matrix4x3<f32>,
    uvs: Matrix2x3<f32>,
    /// `None` if all three vertices have one texture coordinate. That texel is then multiplied into `colors`.
    texture: Option<&'a Image>,
}

pub(crate) fn draw(interface: &Interface, textures: &TextureMap, framebuffer: &mut Framebuffer) {
    let mut triangles = Vec::new();
    for batch in &interface.batches {
        let Some(texture) = textures.get(&batch.texture).filter(|image| !image.size.is_empty()) else { continue };
        let indices = interface.indices.get(batch.indices.start as usize..batch.indices.end as usize);
        for indices in indices.unwrap_or_default().as_chunks().0 {
            triangles.extend(InterfaceTriangle::new(indices, interface, batch, texture, framebuffer));
        }
    }
    let (width, bands) = (framebuffer.width, framebuffer.bin_by_band(&triangles, |item| &item.triangle.rows));
    framebuffer.bands().zip(bands).for_each(|((rows, pixels), triangles)| {
        for item in triangles {
            for row in intersect(&item.triangle.rows, &rows) {
                item.draw(row, &mut pixels[(row - rows.start) * width..][..width]);
            }
        }
    });
}

impl<'a> InterfaceTriangle<'a> {
    fn new(
        indices: &[u32; 3],
        interface: &Interface,
        batch: &InterfaceBatch,
        texture: &'a Image,
        framebuffer: &Framebuffer,
    ) -> Option<Self> {
        let [a, b, c] = indices.map(|index| interface.vertices.get(index as usize));
        let (a, b, c) = (a?, b?, c?);
        // Either winding is allowed, and `Triangle` accepts only one.
        let (mut triangle, vertices) = [[a, b, c], [a, c, b]].into_iter().find_map(|vertices| {
            let flat = vertices.map(|vertex| Vector3::new(vertex.position[0], vertex.position[1], 1.0));
            Some((Triangle::new(flat, framebuffer.width, framebuffer.height)?, vertices))
        })?;
        let [left, top, right, bottom] = batch.clip.map(|side| (side + 0.5) as usize);
        triangle.rows = Some(intersect(&triangle.rows, &(top..bottom))).filter(|rows| !rows.is_empty())?;

        let is_untextured = a.uv == b.uv && a.uv == c.uv;
        let tint = if is_untextured { sample(texture, a.uv.into()) } else { Vector4::repeat(1.0) };
        Some(Self {
            triangle,
            columns: left..right.min(framebuffer.width),
            colors: Matrix4x3::from_columns(&vertices.map(|vertex| to_floats(vertex.color).component_mul(&tint))),
            uvs: vertices.map(|vertex| vertex.uv).into(),
            texture: (!is_untextured).then_some(texture),
        })
    }

    fn draw(&self, row: usize, pixels: &mut [Pixel]) {
        let span = self.triangle.span(row, self.columns.clone());
        let Barycentrics { at_pixel, per_column, .. } = self.triangle.weights(span.start, row);
        let (color, color_step) = (self.colors * at_pixel, self.colors * per_column);
        let (uv, uv_step) = (self.uvs * at_pixel, self.uvs * per_column);
        let pixels = pixels[span].iter_mut().enumerate().map(|(along, pixel)| (along as i32 as f32, pixel));
        match self.texture {
            None => {
                for (along, pixel) in pixels {
                    blend(pixel, color + color_step * along);
                }
            }
            Some(texture) => {
                for (along, pixel) in pixels {
                    blend(pixel, (color + color_step * along).component_mul(&sample(texture, uv + uv_step * along)));
                }
            }
        }
    }
}

/// A bilinear sample, with each channel from 0 to 1.
fn sample(Image { size, pixels }: &Image, uv: Vector2<f32>) -> Vector4<f32> {
    let (width, height) = (size.width as usize, size.height as usize);
    let (([left, right], across), ([above, below], down)) = (bilinear_taps(uv.x, width), bilinear_taps(uv.y, height));
    let texel = |x: usize, y: usize| to_floats(pixels.get(y * width + x).copied().unwrap_or_default());
    let along = |y: usize| texel(left, y).lerp(&texel(right, y), across);
    along(above).lerp(&along(below), down) / 255.0
}

fn to_floats(color: [u8; 4]) -> Vector4<f32> {
    color.map(f32::from).into()
}
