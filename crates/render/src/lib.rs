//! Draws a scene with wgpu. It has never heard of a player.
//!
//! `docs/rendering.md` describes the passes of a frame, and what each preset keeps of them.

mod batches;
mod bloom;
mod blots;
mod cloud_texture;
mod commands;
mod frame;
mod gpu;
mod ground;
mod interface;
mod lookout;
mod meshes;
mod occlusion;
mod output;
mod painter;
mod passes;
mod pipelines;
mod post;
mod preset;
mod shadows;
mod sky;
mod storage;
mod world;

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use ground::Ground;
use meshes::Meshes;
pub use output::{frame_latency, present_mode};
use painter::Painter;
pub use pipelines::shader_variants;
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};

/// How long a window goes without a device before the game gives up. A driver takes seconds to restart.
const PATIENCE: Duration = Duration::from_secs(15);

/// The game's renderer, on Vulkan, Metal, DirectX 12 or OpenGL. It keeps all that was uploaded, and so outlives the
/// loss of its device or its surface.
pub struct WgpuRenderer {
    /// None from a loss until another device has drawn.
    painter: Option<Painter>,
    lost_at: Option<Instant>,
    target: Target,
    size: Size,
    graphics: Graphics,
    meshes: Meshes,
    images: HashMap<TextureId, Image>,
    ground: Ground,
    draw_calls: u32,
}

impl WgpuRenderer {
    /// How many draw calls the last frame took, in all its passes; none if it was skipped.
    pub fn draw_calls(&self) -> u32 {
        self.draw_calls
    }

    /// The adapter's name, for a benchmark or a bug report.
    pub fn adapter_name(&self) -> String {
        self.painter.as_ref().map(|painter| painter.gpu.adapter.get_info().name).unwrap_or_default()
    }

    /// Destroys the device under the renderer, as a driver's reset does, to test what follows.
    pub fn lose_device(&self) {
        if let Some(Painter { gpu, .. }) = &self.painter {
            gpu.device.destroy();
            // A destroyed device reports its loss only once it is idle.
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
        }
    }

    /// Keeps `painter` only if it can draw.
    fn draw_with(&mut self, mut painter: Painter, scene: &Scene) -> Result<(), RenderError> {
        self.draw_calls = painter.draw(scene, self.graphics, &mut self.meshes, &mut self.ground)?;
        (self.painter, self.lost_at) = (Some(painter), None);
        Ok(())
    }

    /// The old device must be gone by now: DirectX hands out the same one for as long as anything holds it.
    fn reopen(&mut self) -> Result<Painter, RenderError> {
        let mut painter = Painter::open(self.target.clone(), self.size, self.graphics)?;
        self.images.iter().for_each(|(&id, image)| painter.textures.insert(&painter.gpu, id, image));
        self.meshes.table_is_stale = true;
        Ok(painter)
    }
}

impl Renderer for WgpuRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let painter = Some(Painter::open(target.clone(), size, graphics)?);
        let (meshes, images, ground) = Default::default();
        Ok(Self { painter, lost_at: None, target, size, graphics, meshes, images, ground, draw_calls: 0 })
    }

    fn configure(&mut self, graphics: Graphics) {
        self.graphics = graphics;
        if let Some(painter) = &mut self.painter {
            painter.configure(graphics);
        }
    }

    fn quality(&self) -> Quality {
        self.painter.as_ref().map_or(Quality::Low, |painter| painter.passes.preset.quality)
    }

    fn resize(&mut self, size: Size) {
        self.size = size;
        if let Some(Painter { gpu, output, .. }) = &mut self.painter {
            output.resize(gpu, size);
        }
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.meshes.insert(id, mesh);
        self.ground.forget(id);
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.images.insert(id, image.clone());
        if let Some(Painter { gpu, textures, .. }) = &mut self.painter {
            textures.insert(gpu, id, image);
        }
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, rows: Range<u32>) {
        let span = interface::span(image, &rows);
        let kept = self.images.get_mut(&id).filter(|kept| kept.size == image.size);
        let Some((old, new)) = kept.and_then(|kept| kept.pixels.get_mut(span.clone()).zip(image.pixels.get(span)))
        else {
            return self.upload_texture(id, image);
        };
        old.copy_from_slice(new);
        if let Some(Painter { gpu, textures, .. }) = &self.painter {
            textures.write(gpu, id, image, rows);
        }
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        self.draw_calls = 0;
        if self.painter.take().is_some_and(|painter| self.draw_with(painter, scene).is_ok()) || self.size.is_empty() {
            return Ok(());
        }
        // A window can skip this frame, and try again on the next.
        let lost_at = *self.lost_at.get_or_insert_with(Instant::now);
        let can_wait = matches!(self.target, Target::Window(_)) && lost_at.elapsed() < PATIENCE;
        let drawn = self.reopen().and_then(|painter| self.draw_with(painter, scene));
        if can_wait { Ok(()) } else { drawn }
    }

    fn skipped_frame(&self) -> bool {
        self.draw_calls == 0
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        let painter = self.painter.as_ref().ok_or_else(|| RenderError("the graphics device was lost".into()))?;
        painter.output.read_back(&painter.gpu)
    }
}
