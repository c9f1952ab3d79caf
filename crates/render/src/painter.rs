//! Everything that lives on the device, and so is made again when the device or its surface is lost.

use systemflare_scene::{Graphics, RenderError, Scene, Size, Target};

use crate::batches::Batches;
use crate::blots;
use crate::commands::Commands;
use crate::frame::FrameUniform;
use crate::gpu::Gpu;
use crate::ground::Ground;
use crate::interface::Textures;
use crate::lookout::Lookout;
use crate::meshes::Meshes;
use crate::output::Output;
use crate::passes::Passes;
use crate::preset::Preset;
use crate::storage::Table;

pub(crate) struct Painter {
    pub(crate) gpu: Gpu,
    pub(crate) output: Output,
    pub(crate) textures: Textures,
    pub(crate) passes: Passes,
    lookout: Option<Lookout>,
    frame: FrameUniform,
    corners: Table,
    batches: Batches,
}

impl Painter {
    pub(crate) fn open(target: Target, size: Size, graphics: Graphics) -> Result<Self, RenderError> {
        let (gpu, surface) = Gpu::open(target.clone())?;
        let output = Output::new(&gpu, surface, size, graphics.vsync)?;
        let painter = Self {
            lookout: Lookout::post(&gpu, target),
            frame: FrameUniform::new(&gpu),
            corners: Table::new(&gpu, 1),
            textures: Textures::default(),
            batches: Batches::new(&gpu),
            passes: Passes::new(&gpu, graphics, &output),
            gpu,
            output,
        };
        painter.gpu.check().map(|()| painter)
    }

    pub(crate) fn configure(&mut self, graphics: Graphics) {
        self.output.set_vsync(&self.gpu, graphics.vsync);
        if Preset::new(&self.gpu, graphics) != self.passes.preset {
            self.passes = Passes::new(&self.gpu, graphics, &self.output);
        }
    }

    /// Returns how many draw calls it took. After an error it is of no more use.
    pub(crate) fn draw(
        &mut self,
        scene: &Scene,
        graphics: Graphics,
        meshes: &mut Meshes,
        ground: &mut Ground,
    ) -> Result<u32, RenderError> {
        let Self { gpu, output, textures, passes, lookout, frame, corners, batches } = self;
        gpu.check()?;
        lookout.iter().try_for_each(Lookout::check)?;
        let Some(canvas) = output.acquire(gpu)? else { return gpu.check().map(|()| 0) };

        meshes.flush(gpu, corners);
        ground.follow(scene, meshes);
        passes.fit(gpu, graphics, output);
        let sunlight = passes.shadows.aim(scene, ground);
        let sight = frame.write(gpu, scene, passes.size(), output.size(), &sunlight);
        batches.arrange(gpu, scene, meshes, &sight, &sunlight);
        passes.world.prepare(gpu, &scene.strokes, &blots::under(scene, meshes, ground, &sight));

        let mut commands = Commands::new(gpu, frame);
        passes.draw(gpu, &mut commands, scene, batches.of(corners), textures, &canvas);
        let draw_calls = commands.submit(gpu);
        canvas.present(gpu);
        gpu.check().map(|()| draw_calls)
    }
}
