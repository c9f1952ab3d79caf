//! Everything that lives on the device, and so is recreated when the device or its surface is lost.

use systemflare_scene::{Graphics, RenderError, Scene, Size, Target};

use crate::buffers::DataTexture;
use crate::draw_lists::DrawLists;
use crate::encoder::FrameEncoder;
use crate::gpu::Gpu;
use crate::meshes::MeshStore;
use crate::output::RenderOutput;
use crate::passes::interface::InterfaceTextures;
use crate::passes::{Passes, blob_shadows};
use crate::preset::RenderPreset;
use crate::projection::Perspective;
use crate::surface_watcher::SurfaceWatcher;
use crate::terrain::TerrainCache;
use crate::uniforms::FrameUniforms;

pub(crate) struct GpuResources {
    pub(crate) gpu: Gpu,
    pub(crate) output: RenderOutput,
    pub(crate) textures: InterfaceTextures,
    pub(crate) passes: Passes,
    surface_watcher: Option<SurfaceWatcher>,
    uniforms: FrameUniforms,
    /// The vertices of every mesh.
    vertices: DataTexture,
    draw_lists: DrawLists,
}

impl GpuResources {
    pub(crate) fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let (gpu, surface) = Gpu::open(target.clone())?;
        let output = RenderOutput::new(&gpu, surface, size, graphics.vsync)?;
        let resources = Self {
            surface_watcher: SurfaceWatcher::new(&gpu, target),
            uniforms: FrameUniforms::new(&gpu),
            vertices: DataTexture::new(&gpu, 1),
            textures: InterfaceTextures::default(),
            draw_lists: DrawLists::new(&gpu),
            passes: Passes::new(&gpu, graphics, &output),
            gpu,
            output,
        };
        resources.gpu.check_error().map(|()| resources)
    }

    pub(crate) fn configure(&mut self, graphics: Graphics) {
        self.output.set_vsync(&self.gpu, graphics.vsync);
        if RenderPreset::new(&self.gpu, graphics) != self.passes.preset {
            self.passes = Passes::new(&self.gpu, graphics, &self.output);
        }
    }

    /// Draws and presents a frame, and returns its number of draw calls. After an error, `self` must be dropped.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        graphics: Graphics,
        meshes: &mut MeshStore,
        terrain: &mut TerrainCache,
    ) -> Result<u32, RenderError> {
        let Self { gpu, output, textures, passes, surface_watcher, uniforms, vertices, draw_lists } = self;
        gpu.check_error()?;
        if let Some(watcher) = surface_watcher {
            watcher.check()?;
        }
        let Some(frame_texture) = output.acquire(gpu)? else { return gpu.check_error().map(|()| 0) };

        meshes.flush(gpu, vertices);
        terrain.update(scene, meshes);
        passes.resize(gpu, graphics, output);
        let shadow_frame = passes.shadows.fit(scene, terrain);
        let perspective = Perspective::new(scene, output.size());
        let frustum = perspective.frustum();
        uniforms.write(gpu, scene, &perspective, passes.world_size(), output.size(), &shadow_frame);
        draw_lists.update(gpu, scene, meshes, &frustum, &shadow_frame);
        passes.world.prepare(gpu, &scene.strokes, &blob_shadows::collect(scene, meshes, terrain, &frustum));

        let mut encoder = FrameEncoder::new(gpu, uniforms);
        passes.draw(gpu, &mut encoder, scene, draw_lists.geometry(vertices), textures, &frame_texture);
        let draw_calls = encoder.submit(gpu);
        frame_texture.present(gpu);
        gpu.check_error().map(|()| draw_calls)
    }
}
