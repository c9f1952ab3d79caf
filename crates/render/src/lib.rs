//! Draws a scene with wgpu. It has never heard of a player.
//!
//! A frame is five steps: sun shadows, the world in HDR, bloom, one post pass, and the interface.

mod bloom;
mod cloud_noise;
mod frame;
mod geometry;
mod gpu;
mod interface;
mod output;
mod post;
mod shadows;
mod world;

use bloom::Bloom;
use frame::FrameUniform;
use geometry::Geometry;
use gpu::Gpu;
use interface::InterfacePass;
use output::Output;
use post::PostPass;
use shadows::Shadows;
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};
use world::WorldPass;

/// The game's renderer, on Vulkan, Metal, DirectX 12 or OpenGL.
pub struct WgpuRenderer {
    gpu: Gpu,
    output: Output,
    frame: FrameUniform,
    geometry: Geometry,
    shadows: Shadows,
    world: WorldPass,
    bloom: Bloom,
    post: PostPass,
    interface: InterfacePass,
}

impl Renderer for WgpuRenderer {
    fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let (gpu, surface) = Gpu::open(target, graphics.quality)?;
        let output = Output::new(&gpu, surface, size)?;
        let frame = FrameUniform::new(&gpu);
        let shadows = Shadows::new(&gpu, &frame);
        let world = WorldPass::new(&gpu, &frame, &shadows, output.size());
        let bloom = Bloom::new(&gpu, world.picture(), output.size());
        let post = PostPass::new(&gpu, &frame, output.format(), world.picture(), bloom.glow());
        let interface = InterfacePass::new(&gpu, &frame, output.format());
        gpu.check()?;
        Ok(Self { geometry: Geometry::new(&gpu), gpu, output, frame, shadows, world, bloom, post, interface })
    }

    fn configure(&mut self, _: Graphics) {}

    fn quality(&self) -> Quality {
        if self.gpu.budget.rich { Quality::High } else { Quality::Low }
    }

    fn resize(&mut self, size: Size) {
        if self.output.resize(&self.gpu, size) {
            self.world.resize(&self.gpu, self.output.size());
            self.bloom.resize(&self.gpu, self.world.picture(), self.output.size());
            self.post.set_inputs(&self.gpu, self.world.picture(), self.bloom.glow());
        }
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.geometry.upload(&self.gpu, id, mesh);
        self.shadows.forget();
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.interface.upload(&self.gpu, id, image);
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let Some(canvas) = self.output.acquire(&self.gpu)? else { return self.gpu.check() };
        let (gpu, size) = (&self.gpu, self.output.size());

        self.geometry.arrange(gpu, &scene.instances);
        let cascades = self.shadows.fit(scene, &self.geometry);
        self.frame.write(gpu, scene, size, &cascades);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.shadows.draw(&mut encoder, &self.frame, &self.geometry);
        self.world.draw(gpu, &mut encoder, &self.frame, &self.geometry, &scene.strokes);
        self.bloom.draw(&mut encoder);
        let mut pass = gpu::color_pass(&mut encoder, "post and interface", &canvas.view, gpu::CLEAR);
        pass.set_bind_group(0, &self.frame.group, &[]);
        self.post.draw(&mut pass);
        self.interface.draw(gpu, &mut pass, &scene.interface, size);
        drop(pass);

        gpu.queue.submit([encoder.finish()]);
        canvas.present(gpu);
        gpu.check()
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        self.output.read_back(&self.gpu)
    }
}
