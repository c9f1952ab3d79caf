//! Everything that lives on the device, and so is recreated when the device or its surface is lost.

use std::mem::take;

use systemflare_scene::{Graphics, RenderError, Scene, Size, Target};

use crate::buffers::DataTexture;
use crate::encoder::FrameEncoder;
use crate::frame_data::FrameData;
use crate::gpu::Gpu;
use crate::meshes::MeshStore;
use crate::output::RenderOutput;
use crate::passes::interface::InterfaceTextures;
use crate::passes::{FrameContent, Passes};
use crate::preset::world_size;
use crate::shadow_projection::ShadowFrame;
use crate::surface_watcher::SurfaceWatcher;
use crate::terrain::TerrainCache;
use crate::uniforms::FrameUniforms;
use crate::view::ViewPreparer;

pub(crate) struct GpuResources {
    pub(crate) gpu: Gpu,
    pub(crate) output: RenderOutput,
    pub(crate) textures: InterfaceTextures,
    pub(crate) passes: Passes,
    surface_watcher: Option<SurfaceWatcher>,
    /// As many as any frame has needed.
    uniforms: Vec<FrameUniforms>,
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
            uniforms: Vec::new(),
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
        let (output_size, preset) = (output.size(), passes.preset());
        let areas = scene.views_in(output_size);
        let sizes: Vec<_> = areas.clone().map(|(_, area)| (area.size, world_size(gpu, graphics, area.size))).collect();
        passes.resize(gpu, output, &sizes);
        // The one after the views' own is for the interface of a split scene.
        let uniform_count = sizes.len() + usize::from(scene.is_split());
        uniforms.resize_with(uniform_count.max(uniforms.len()), || FrameUniforms::new(gpu));

        let (terrain_shadow, mut redraw_terrain) =
            if sizes.is_empty() { Default::default() } else { passes.shadows.fit_terrain(scene, terrain) };
        let mut preparer = ViewPreparer { gpu, preset, meshes, terrain, data };
        let mut views = Vec::new();
        for (((view, area), &(_, world_size)), uniforms) in areas.zip(&sizes).zip(&*uniforms) {
            let moving = passes.shadows.fit_moving(view, preset);
            let shadows = ShadowFrame { terrain: terrain_shadow, redraw_terrain: take(&mut redraw_terrain), moving };
            views.push(preparer.prepare(view, area, world_size, shadows, uniforms));
        }
        data.upload(gpu);
        let output_uniforms = &uniforms[uniform_count - 1];
        if scene.is_split() {
            output_uniforms.write_for_interface(gpu, output_size);
        }

        let mut encoder = FrameEncoder::new(gpu, output_uniforms);
        let content = FrameContent { scene, views: &views, vertices, data, textures, output_uniforms, output_size };
        passes.draw(gpu, &mut encoder, content, &frame_texture.view);
        let draw_calls = encoder.submit(gpu);
        frame_texture.present(gpu);
        gpu.check_error().map(|()| draw_calls)
    }
}
