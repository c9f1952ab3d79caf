//! The wgpu renderer: a forward renderer that draws a [`Scene`] and knows nothing of the game.
//!
//! [`WgpuRenderer`] keeps a CPU copy of every upload. `resources` owns all that lives on the device and draws a frame,
//! with the passes in `passes`. `docs/rendering.md` describes those, and what each preset keeps of them.

mod back_faces;
mod bounds;
mod buffers;
mod draw_lists;
mod encoder;
mod frame_data;
mod gpu;
mod meshes;
mod output;
mod passes;
mod pipelines;
mod preset;
mod projection;
mod resources;
mod shadow_projection;
mod surface_watcher;
mod terrain;
mod uniforms;
mod view;

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use meshes::MeshStore;
pub use output::{frame_latency, present_mode};
pub use pipelines::shader_variants;
use resources::GpuResources;
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};
use terrain::TerrainCache;

/// How long a window goes without a device before the game gives up. A driver takes seconds to restart.
const MAX_RECOVERY_TIME: Duration = Duration::from_secs(15);

/// The game's renderer, on Vulkan, Metal, DirectX 12 or OpenGL. It keeps all that was uploaded, so it recovers from the
/// loss of its device or its surface.
pub struct WgpuRenderer {
    /// `None` from a loss until a new device has drawn a frame.
    resources: Option<GpuResources>,
    lost_at: Option<Instant>,
    target: Target,
    size: Size,
    graphics: Graphics,
    meshes: MeshStore,
    images: HashMap<TextureId, Image>,
    terrain: TerrainCache,
    draw_calls: u32,
}

impl WgpuRenderer {
    /// The number of draw calls in all the passes of the last frame; 0 if it was skipped.
    pub fn draw_calls(&self) -> u32 {
        self.draw_calls
    }

    /// The adapter's name, for a benchmark or a bug report.
    pub fn adapter_name(&self) -> String {
        self.resources.as_ref().map(|resources| resources.gpu.adapter.get_info().name).unwrap_or_default()
    }

    /// Destroys the device, as a driver reset does, to test recovery.
    pub fn lose_device(&self) {
        if let Some(GpuResources { gpu, .. }) = &self.resources {
            gpu.device.destroy();
            // A destroyed device reports its loss only once it is idle.
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
        }
    }

    /// Keeps `resources` only if it can draw.
    fn draw_with(&mut self, mut resources: GpuResources, scene: &Scene) -> Result<(), RenderError> {
        self.draw_calls = resources.draw(scene, self.graphics, &mut self.meshes, &mut self.terrain)?;
        (self.resources, self.lost_at) = (Some(resources), None);
        Ok(())
    }

    /// The old device must have been dropped: DirectX returns the same one for as long as anything holds it.
    fn reopen(&mut self) -> Result<GpuResources, RenderError> {
        let mut resources = GpuResources::open(self.target.clone(), self.size, self.graphics)?;
        for (&id, image) in &self.images {
            resources.textures.insert(&resources.gpu, id, image);
        }
        self.meshes.is_dirty = true;
        Ok(resources)
    }
}

impl Renderer for WgpuRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        Ok(Self {
            resources: Some(GpuResources::open(target.clone(), size, graphics)?),
            lost_at: None,
            target,
            size,
            graphics,
            meshes: MeshStore::default(),
            images: HashMap::new(),
            terrain: TerrainCache::default(),
            draw_calls: 0,
        })
    }

    fn configure(&mut self, graphics: Graphics) {
        self.graphics = graphics;
        if let Some(resources) = &mut self.resources {
            resources.configure(graphics);
        }
    }

    fn prepare(&mut self, quality: Quality) {
        if let Some(GpuResources { gpu, passes, .. }) = &mut self.resources {
            let mut graphics = self.graphics;
            graphics.quality = quality;
            passes.prepare(gpu, graphics);
        }
    }

    fn quality(&self) -> Quality {
        self.resources.as_ref().map_or(Quality::Low, |resources| resources.passes.preset().quality)
    }

    fn resize(&mut self, size: Size) {
        self.size = size;
        if let Some(GpuResources { gpu, output, .. }) = &mut self.resources {
            output.resize(gpu, size);
        }
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.meshes.insert(id, mesh);
        self.terrain.invalidate(id);
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.images.insert(id, image.clone());
        if let Some(GpuResources { gpu, textures, .. }) = &mut self.resources {
            textures.insert(gpu, id, image);
        }
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, rows: Range<u32>) {
        let pixel_range = passes::interface::pixel_range(image, &rows);
        let kept = self.images.get_mut(&id).filter(|kept| kept.size == image.size);
        let Some((old, new)) =
            kept.and_then(|kept| kept.pixels.get_mut(pixel_range.clone()).zip(image.pixels.get(pixel_range)))
        else {
            return self.upload_texture(id, image);
        };
        old.copy_from_slice(new);
        if let Some(GpuResources { gpu, textures, .. }) = &self.resources {
            textures.write(gpu, id, image, rows);
        }
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        self.draw_calls = 0;
        if let Some(resources) = self.resources.take()
            && self.draw_with(resources, scene).is_ok()
        {
            return Ok(());
        }
        if self.size.is_empty() {
            return Ok(());
        }
        // The device is lost. If it cannot be reopened yet, a window skips this frame and tries again on the next.
        let lost_at = *self.lost_at.get_or_insert_with(Instant::now);
        let can_wait = matches!(self.target, Target::Window(_)) && lost_at.elapsed() < MAX_RECOVERY_TIME;
        let drawn = self.reopen().and_then(|resources| self.draw_with(resources, scene));
        if can_wait { Ok(()) } else { drawn }
    }

    fn draws_views(&self) -> bool {
        true
    }

    fn skipped_frame(&self) -> bool {
        self.draw_calls == 0
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        let resources = self.resources.as_mut().ok_or_else(|| RenderError("the graphics device was lost".into()))?;
        resources.output.read_back(&resources.gpu)
    }
}
