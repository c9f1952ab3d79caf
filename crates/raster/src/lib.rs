//! Draws a scene on the processor, so it needs no graphics driver. It is also the renderer to copy for one of your own.
//!
//! The picture is cut into bands of rows, which threads draw apart. In each, the nearest face is found for every pixel,
//! then each pixel is painted once, then strokes go over them. The interface goes over the whole, after any scaling.

mod faces;
mod interface;
mod lens;
mod light;
mod paint;
mod picture;
mod sky;
mod strokes;
mod triangle;
mod window;
mod world;

use std::collections::HashMap;

use picture::Picture;
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId, Vertex,
};
use window::Screen;

/// The world is scaled up no further than this many pixels a side.
const LONGEST_SIDE: f64 = 8192.0;

type Meshes = HashMap<MeshId, Vec<[Vertex; 3]>>;
type Textures = HashMap<TextureId, Image>;

/// A flat-shaded rasteriser with a depth buffer.
pub struct SoftwareRenderer {
    screen: Option<Screen>,
    size: Size,
    graphics: Graphics,
    meshes: Meshes,
    textures: Textures,
    /// The world, when its resolution is not the target's.
    scaled: Picture,
    frame: Picture,
}

impl SoftwareRenderer {
    /// The presets differ only in how many samples smooth the edges.
    fn world_size(&self) -> Size {
        let Self { size: Size { width, height }, graphics: Graphics { render_scale, .. }, .. } = *self;
        let samples = match self.quality() {
            Quality::High => 2.0,
            Quality::Medium => 1.5,
            _ => 1.0,
        };
        let wanted = samples * if render_scale.is_nan() { 1.0 } else { render_scale.max(0.25) };
        let scale = wanted.min(2.0).min(LONGEST_SIDE / f64::from(width.max(height)));
        let scaled = |side: u32| (f64::from(side) * scale).round().max(1.0) as u32;
        Size { width: scaled(width), height: scaled(height) }
    }
}

impl Renderer for SoftwareRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let screen = match target {
            Target::Window(window) => Some(Screen::open(window)?),
            Target::Offscreen => None,
        };
        let (meshes, textures, scaled, frame) = Default::default();
        Ok(Self { screen, size, graphics, meshes, textures, scaled, frame })
    }

    fn configure(&mut self, graphics: Graphics) {
        self.graphics = graphics;
    }

    fn quality(&self) -> Quality {
        if self.graphics.quality == Quality::Auto { Quality::Low } else { self.graphics.quality }
    }

    fn resize(&mut self, size: Size) {
        self.size = size;
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        let corner = |index: u32| mesh.vertices.get(index as usize).copied();
        let triangle = |&[a, b, c]: &[u32; 3]| Some([corner(a)?, corner(b)?, corner(c)?]);
        self.meshes.insert(id, mesh.indices.as_chunks().0.iter().filter_map(triangle).collect());
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.textures.insert(id, image.clone());
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        if self.size.is_empty() {
            return Ok(());
        }
        let world_size = self.world_size();
        self.frame.resize(self.size);
        if world_size == self.size {
            world::draw(scene, &self.meshes, &mut self.frame);
        } else {
            self.scaled.resize(world_size);
            world::draw(scene, &self.meshes, &mut self.scaled);
            self.frame.stretch_from(&self.scaled);
        }
        interface::draw(&scene.interface, &self.textures, &mut self.frame);
        self.screen.as_mut().map_or(Ok(()), |screen| screen.show(&self.frame))
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        Ok(self.frame.to_image())
    }
}
