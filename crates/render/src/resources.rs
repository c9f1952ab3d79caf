//! Everything that lives on the device, and so is recreated when the device or its surface is lost.

use systemflare_scene::{Graphics, RenderError, Scene, Size, Target};

use crate::buffers::DataTexture;
use crate::draw_lists::{ClusterGeometry, DrawLists};
use crate::encoder::FrameEncoder;
use crate::frame_data::FrameData;
use crate::gpu::Gpu;
use crate::meshes::MeshStore;
use crate::output::RenderOutput;
use crate::passes::interface::InterfaceTextures;
use crate::passes::world::BlendedRecords;
use crate::passes::{FrameContent, Passes, blob_shadows};
use crate::projection::Perspective;
use crate::surface_watcher::SurfaceWatcher;
use crate::terrain::TerrainCache;
use crate::uniforms::{FrameLayout, FrameUniforms};

pub(crate) struct GpuResources {
    pub(crate) gpu: Gpu,
    pub(crate) output: RenderOutput,
    pub(crate) textures: InterfaceTextures,
    pub(crate) passes: Passes,
    surface_watcher: Option<SurfaceWatcher>,
    uniforms: FrameUniforms,
    /// The vertices of every mesh.
    vertices: DataTexture,
    data: FrameData,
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
            data: FrameData::new(&gpu),
            passes: Passes::new(&gpu, graphics, &output),
            gpu,
            output,
        };
        resources.gpu.check_error().map(|()| resources)
    }

    pub(crate) fn configure(&mut self, graphics: Graphics) {
        self.output.set_vsync(&self.gpu, graphics.vsync);
        self.passes.configure(&self.gpu, graphics);
    }

    /// Draws and presents a frame, and returns its number of draw calls. After an error, `self` must be dropped.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        graphics: Graphics,
        meshes: &mut MeshStore,
        terrain: &mut TerrainCache,
    ) -> Result<u32, RenderError> {
        let Self { gpu, output, textures, passes, surface_watcher, uniforms, vertices, data } = self;
        gpu.check_error()?;
        if let Some(watcher) = surface_watcher {
            watcher.check()?;
        }
        let Some(frame_texture) = output.acquire(gpu)? else { return gpu.check_error().map(|()| 0) };

        meshes.flush(gpu, vertices);
        terrain.update(scene, meshes);
        passes.resize(gpu, graphics, output);
        let shadow_frame = passes.fit_shadows(scene, terrain);
        let perspective = Perspective::new(scene, output.size());
        let frustum = perspective.frustum();
        let draw_lists = &DrawLists::new(data, scene, meshes, &frustum, &shadow_frame, passes.preset());
        let blended =
            BlendedRecords::new(data, blob_shadows::collect(scene, meshes, terrain, &frustum), &scene.strokes);
        data.upload(gpu);
        let layout = FrameLayout {
            world_size: passes.world_size(),
            output_size: output.size(),
            records: [draw_lists.clusters, blended.blob_shadows, blended.strokes],
        };
        uniforms.write(gpu, scene, &perspective, &shadow_frame, layout);

        let mut encoder = FrameEncoder::new(gpu, uniforms);
        let content =
            FrameContent { scene, geometry: ClusterGeometry { draw_lists, vertices, data }, blended, textures };
        passes.draw(gpu, &mut encoder, content, &frame_texture.view);
        let draw_calls = encoder.submit(gpu);
        frame_texture.present(gpu);
        gpu.check_error().map(|()| draw_calls)
    }
}
