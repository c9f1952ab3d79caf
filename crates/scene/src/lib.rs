//! A frame as plain data, and the trait that a renderer implements.
//!
//! Space is right-handed with Y up, and an unrotated camera looks along -Z. Colours in floats are linear, and colours
//! in bytes are sRGB.

#![warn(missing_docs)]

mod area;
mod compositor;
mod frame;
mod interface;
mod mesh;
mod renderer;
mod tiling;

pub use area::Area;
pub use compositor::Compositor;
pub use frame::{Camera, Effects, Instance, Layer, Scene, Sky, Stroke};
pub use interface::{Image, Interface, InterfaceBatch, InterfaceVertex, TextureId};
pub use mesh::{Marking, Mesh, MeshId, Vertex};
pub use renderer::{Graphics, Quality, RenderError, Renderer, Size, Target, Window};
pub use tiling::Tiling;

/// Linear red, green and blue. Above 1 it glows.
pub type Color = nalgebra::Vector3<f32>;

/// The linear colour of an sRGB one.
pub fn linear(srgb: [u8; 3]) -> Color {
    let channel = |byte: u8| match f32::from(byte) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    };
    srgb.map(channel).into()
}
