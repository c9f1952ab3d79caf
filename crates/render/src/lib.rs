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
mod meshes;
mod occlusion;
mod output;
mod passes;
mod pipelines;
mod post;
mod preset;
mod shadows;
mod sky;
mod storage;
mod world;

use batches::Batches;
use commands::Commands;
use frame::FrameUniform;
use gpu::Gpu;
use ground::Ground;
use interface::Textures;
use meshes::Meshes;
use output::Output;
use passes::Passes;
use preset::Preset;
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};

/// The game's renderer, on Vulkan, Metal, DirectX 12 or OpenGL.
pub struct WgpuRenderer {
    gpu: Gpu,
    output: Output,
    graphics: Graphics,
    frame: FrameUniform,
    meshes: Meshes,
    textures: Textures,
    ground: Ground,
    batches: Batches,
    passes: Passes,
    draw_calls: u32,
}

impl WgpuRenderer {
    /// How many draw calls the last frame took, in all its passes; none if it was skipped.
    pub fn draw_calls(&self) -> u32 {
        self.draw_calls
    }

    /// The adapter's name, for a benchmark or a bug report.
    pub fn adapter(&self) -> String {
        self.gpu.adapter.get_info().name
    }
}

impl Renderer for WgpuRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let (gpu, surface) = Gpu::open(target)?;
        let output = Output::new(&gpu, surface, size, graphics.vsync)?;
        let renderer = Self {
            frame: FrameUniform::new(&gpu),
            meshes: Meshes::new(&gpu),
            textures: Textures::default(),
            ground: Ground::default(),
            batches: Batches::new(&gpu),
            passes: Passes::new(&gpu, graphics, &output),
            draw_calls: 0,
            gpu,
            output,
            graphics,
        };
        renderer.gpu.check().map(|()| renderer)
    }

    fn configure(&mut self, graphics: Graphics) {
        self.graphics = graphics;
        self.output.set_vsync(&self.gpu, graphics.vsync);
        if Preset::new(&self.gpu, graphics) != self.passes.preset {
            self.passes = Passes::new(&self.gpu, graphics, &self.output);
        }
    }

    fn quality(&self) -> Quality {
        self.passes.preset.quality
    }

    fn resize(&mut self, size: Size) {
        self.output.resize(&self.gpu, size);
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.meshes.insert(id, mesh);
        self.ground.forget(id);
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.textures.insert(&self.gpu, id, image);
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let Self { gpu, output, graphics, frame, meshes, textures, ground, batches, passes, draw_calls } = self;
        *draw_calls = 0;
        let Some(canvas) = output.acquire(gpu)? else { return gpu.check() };

        meshes.flush(gpu);
        ground.follow(scene, meshes);
        passes.fit(gpu, *graphics, output);
        let sunlight = passes.shadows.aim(scene, ground);
        let sight = frame.write(gpu, scene, passes.size(), output.size(), &sunlight);
        batches.arrange(gpu, scene, meshes, &sight, &sunlight);
        passes.world.prepare(gpu, &scene.strokes, &blots::under(scene, meshes, ground, &sight));

        let mut commands = Commands::new(gpu, frame);
        passes.draw(gpu, &mut commands, scene, batches.of(meshes), textures, &canvas);
        *draw_calls = commands.submit(gpu);
        canvas.present(gpu);
        gpu.check()
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        self.output.read_back(&self.gpu)
    }
}
