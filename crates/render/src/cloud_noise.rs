//! A tiling noise texture, so that the sky costs a few samples and not dozens of hashes.

use systemflare_scene::Size;
use wgpu::util::DeviceExt;

use crate::gpu::{Gpu, texture_descriptor};

const SIDE: u32 = 256;

pub(crate) fn upload(gpu: &Gpu) -> wgpu::TextureView {
    let texel = |index: u32| {
        let (x, y) = ((index % SIDE) as f32 / SIDE as f32, (index / SIDE) as f32 / SIDE as f32);
        let octaves = |shape: fn(f32) -> f32| -> f32 {
            (0..5).map(|octave| shape(gradient_noise(x, y, 4 << octave)) / (1 << octave) as f32).sum()
        };
        // Red is soft, for wisps; green is billowed, for heaps.
        [0.5 + 0.55 * octaves(|noise| noise), 1.15 * octaves(f32::abs)].map(|value| (value * 255.0) as u8)
    };
    let texels: Vec<u8> = (0..SIDE * SIDE).flat_map(texel).collect();
    let size = Size { width: SIDE, height: SIDE };
    let descriptor =
        texture_descriptor("clouds", size, wgpu::TextureFormat::Rg8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &texels);
    texture.create_view(&Default::default())
}

/// Noise from about -0.7 to 0.7 that repeats over the unit square, with `cells` cells a side.
fn gradient_noise(x: f32, y: f32, cells: u32) -> f32 {
    let (x, y) = (x * cells as f32, y * cells as f32);
    let corner = |right: u32, down: u32| {
        let key = ((x as u32 + right) % cells) | ((y as u32 + down) % cells) << 8 | cells << 16;
        let hash = (0..3).fold(key, |hash, _| (hash ^ hash >> 15).wrapping_mul(0x2C1B_3C6D));
        let (sin, cos) = ((hash >> 16) as f32).sin_cos();
        cos * (x.fract() - right as f32) + sin * (y.fract() - down as f32)
    };
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * t * t * (3.0 - 2.0 * t);
    blend(blend(corner(0, 0), corner(1, 0), x.fract()), blend(corner(0, 1), corner(1, 1), x.fract()), y.fract())
}
