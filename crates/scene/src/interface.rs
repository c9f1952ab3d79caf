//! The UI mesh: textured 2D triangles drawn over the world, and their textures.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::Size;

/// A texture that has been uploaded. Whoever uploads it picks the number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(pub u64);

/// Pixels in sRGB with premultiplied alpha, row by row from the top.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    /// Width and height.
    pub size: Size,
    /// Red, green, blue and alpha for each pixel.
    pub pixels: Vec<[u8; 4]>,
}

/// The HUD and menus, blended in sRGB in the order given.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Interface {
    /// Shared by all the batches.
    pub vertices: Vec<InterfaceVertex>,
    /// Three for each triangle, in either winding.
    pub indices: Vec<u32>,
    /// Which triangles go with which texture.
    pub batches: Vec<InterfaceBatch>,
}

/// A vertex of the interface.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct InterfaceVertex {
    /// In pixels from the top left. The middle of the first pixel is at 0.5.
    pub position: [f32; 2],
    /// In the texture, from 0 to 1. Sampling is bilinear, and clamps at the edges.
    pub uv: [f32; 2],
    /// Multiplies the texture. Its alpha is premultiplied.
    pub color: [u8; 4],
}

/// Triangles that share a texture and a clip rectangle.
#[derive(Debug, Clone, PartialEq)]
pub struct InterfaceBatch {
    /// The batch is skipped if this was never uploaded.
    pub texture: TextureId,
    /// Left, top, right and bottom, in pixels. It may reach outside the picture.
    pub clip: [f32; 4],
    /// Their part of [`Interface::indices`].
    pub indices: Range<u32>,
}
