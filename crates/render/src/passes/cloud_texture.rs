//! Generates the tiling cloud texture, so that the sky shader samples noise instead of computing it.
//!
//! Red is the height of cumulus cloud, green and blue are its gradient, and alpha is fractal noise for cirrus.

use std::sync::LazyLock;

use wgpu::util::DeviceExt;

use crate::gpu::{Gpu, square, texture_descriptor};

const SIDE: usize = 512;
const MIP_LEVELS: u32 = 7;
/// The octaves of domes: how many fit across the texture, and their height.
const DOME_OCTAVES: [(u32, f32); 4] = [(7, 0.3), (15, 0.17), (33, 0.085), (70, 0.04)];

static TEXELS: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| with_mipmaps(base_level()));

pub(crate) fn upload(gpu: &Gpu) -> wgpu::TextureView {
    let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    let mut descriptor = texture_descriptor("clouds", square(SIDE as u32), format, usage);
    descriptor.mip_level_count = MIP_LEVELS;
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), TEXELS.as_flattened());
    texture.create_view(&Default::default())
}

fn base_level() -> Vec<[u8; 4]> {
    let mut heights: Vec<f32> = (0..SIDE * SIDE).map(|index| 0.42 * value_noise(index, 4)).collect();
    for (across, rise) in DOME_OCTAVES {
        for (height, dome) in heights.iter_mut().zip(domes(across)) {
            *height += rise * dome;
        }
    }
    let height = |x: usize, y: usize| heights[y % SIDE * SIDE + x % SIDE];
    let texel = |index: usize| {
        let (x, y) = (index % SIDE + SIDE, index / SIDE + SIDE);
        let slopes = [height(x + 1, y) - height(x - 1, y), height(x, y + 1) - height(x, y - 1)];
        let wisps: f32 = (0..5).map(|octave| value_noise(index, 5 << octave) * 0.434 * 0.6_f32.powi(octave)).sum();
        [height(x, y), 0.5 + 5.0 * slopes[0], 0.5 + 5.0 * slopes[1], wisps].map(|value| (value * 255.0) as u8)
    };
    (0..SIDE * SIDE).map(texel).collect()
}

/// Overlapping domes from 0 to 1 high, one near each cell of a grid.
fn domes(across: u32) -> Vec<f32> {
    let (mut heights, cell) = (vec![0.0_f32; SIDE * SIDE], SIDE as f32 / across as f32);
    for (column, row) in (0..across * across).map(|index| (index % across, index / across)) {
        let [x, y, size] = [0, 1, 2].map(|part| hash(column, row, across * 3 + part));
        let (x, y) = ((column as f32 + x) * cell + SIDE as f32, (row as f32 + y) * cell + SIDE as f32);
        let radius = (0.6 + 0.4 * size) * cell;
        for texel_y in (y - radius) as usize..=(y + radius) as usize {
            for texel_x in (x - radius) as usize..=(x + radius) as usize {
                let (right, down) = (texel_x as f32 - x, texel_y as f32 - y);
                let height = &mut heights[texel_y % SIDE * SIDE + texel_x % SIDE];
                *height = height.max((radius * radius - right * right - down * down) / (radius * cell));
            }
        }
    }
    heights
}

/// Value noise from 0 to 1 at a texel, with `cells` cells across the texture.
fn value_noise(index: usize, cells: u32) -> f32 {
    let [x, y] = [index % SIDE, index / SIDE].map(|texel| (texel as u32 * cells) as f32 / SIDE as f32);
    let (column, row) = (x as u32, y as u32);
    let corner = |right: u32, down: u32| hash((column + right) % cells, (row + down) % cells, cells);
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * t * t * (3.0 - 2.0 * t);
    let (across, down) = (x - column as f32, y - row as f32);
    blend(blend(corner(0, 0), corner(1, 0), across), blend(corner(0, 1), corner(1, 1), across), down)
}

/// A pseudo-random number from 0 to 1. `x` and `y` must be below 256.
fn hash(x: u32, y: u32, layer: u32) -> f32 {
    let mix = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    (mix(mix(mix(x | y << 8 | layer << 16))) >> 16) as f32 / 65536.0
}

/// Appends the mip levels, each a 2×2 box filter of the one before.
fn with_mipmaps(mut texels: Vec<[u8; 4]>) -> Vec<[u8; 4]> {
    for side in (1..MIP_LEVELS).map(|level| SIDE >> level) {
        let larger = texels.len() - 4 * side * side;
        for index in 0..side * side {
            let corner = larger + index / side * 4 * side + index % side * 2;
            let block = [0, 1, 2 * side, 2 * side + 1].map(|offset| texels[corner + offset]);
            let mean = |channel: usize| (block.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4;
            texels.push(std::array::from_fn(|channel| mean(channel) as u8));
        }
    }
    texels
}
