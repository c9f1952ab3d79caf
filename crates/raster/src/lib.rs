//! The software renderer: a rasteriser that needs no graphics driver. It is a good start for a new renderer.
//!
//! The image is split into bands of rows, which threads draw independently. For each band a depth pass fills a
//! visibility buffer, then each pixel is shaded once, then strokes are blended on top. The interface comes last, after
//! any scaling.

mod faces;
mod framebuffer;
mod interface;
mod light;
mod math;
mod mesh;
mod projection;
mod shading;
mod sky;
mod streaks;
mod strokes;
mod triangle;
mod visibility;
mod window;
mod world;

use framebuffer::Framebuffer;
use interface::TextureMap;
use mesh::MeshMap;
use systemflare_scene::{
    Area, Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};
use window::WindowSurface;

/// The render scale never takes the world's image beyond this many pixels a side.
const MAX_WORLD_SIDE: f64 = 8192.0;

/// A flat-shaded rasteriser with a depth buffer.
pub struct SoftwareRenderer {
    surface: Option<WindowSurface>,
    size: Size,
    graphics: Graphics,
    meshes: MeshMap,
    textures: TextureMap,
    /// A view's image, unless it is drawn straight into `frame`.
    view: Framebuffer,
    frame: Framebuffer,
}

impl SoftwareRenderer {
    fn draw_view(&mut self, view: &Scene, area: Area) {
        let world_size = self.world_size(area.size);
        if area.size == self.size && world_size == self.size {
            return world::draw(view, &self.meshes, &mut self.frame);
        }
        self.view.resize(world_size);
        world::draw(view, &self.meshes, &mut self.view);
        self.frame.resample_from(&self.view, area);
    }

    /// The resolution of the world in a view of this size. The presets differ only in how much they supersample.
    fn world_size(&self, Size { width, height }: Size) -> Size {
        let render_scale = self.graphics.render_scale;
        #[expect(clippy::wildcard_enum_match_arm, reason = "`Quality` is non-exhaustive")]
        let samples = match self.quality() {
            Quality::High => 2.0,
            Quality::Medium => 1.5,
            _ => 1.0,
        };
        let wanted = samples * if render_scale.is_nan() { 1.0 } else { render_scale.max(0.25) };
        let scale = wanted.min(2.0).min(MAX_WORLD_SIDE / f64::from(width.max(height)));
        let scaled = |side: u32| (f64::from(side) * scale).round().max(1.0) as u32;
        Size { width: scaled(width), height: scaled(height) }
    }
}

impl Renderer for SoftwareRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let surface = match target {
            Target::Window(window) => Some(WindowSurface::open(window)?),
            Target::Offscreen => None,
        };
        Ok(Self {
            surface,
            size,
            graphics,
            meshes: MeshMap::new(),
            textures: TextureMap::new(),
            view: Framebuffer::default(),
            frame: Framebuffer::default(),
        })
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
        self.meshes.insert(id, mesh::chunks_of(mesh));
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.textures.insert(id, image.clone());
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        if self.size.is_empty() {
            return Ok(());
        }
        self.frame.resize(self.size);
        if scene.is_split() {
            self.frame.pixels.fill(0);
        }
        for (view, area) in scene.views_in(self.size) {
            self.draw_view(view, area);
        }
        interface::draw(&scene.interface, &self.textures, &mut self.frame);
        self.surface.as_mut().map_or(Ok(()), |surface| surface.show(&self.frame))
    }

    fn draws_views(&self) -> bool {
        true
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        Ok(self.frame.to_image())
    }
}
