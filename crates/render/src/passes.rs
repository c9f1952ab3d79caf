//! The passes of a frame, in order. They are built again when the preset changes.

use systemflare_scene::{Graphics, Scene, Size};

use crate::batches::Geometry;
use crate::bloom::Bloom;
use crate::commands::{Attachments, Commands};
use crate::gpu::{Gpu, HDR, square};
use crate::interface::{InterfacePass, Textures};
use crate::occlusion::Occlusion;
use crate::output::{Canvas, Output};
use crate::pipelines::Workshop;
use crate::post::Post;
use crate::preset::{Preset, world_size};
use crate::shadows::Shadows;
use crate::sky::SkyPass;
use crate::world::{self, WorldPass};

pub(crate) struct Passes {
    pub(crate) preset: Preset,
    pub(crate) shadows: Shadows,
    occlusion: Option<Occlusion>,
    sky: SkyPass,
    pub(crate) world: WorldPass,
    bloom: Option<Bloom>,
    post: Post,
    interface: InterfacePass,
    /// Made on the first frame, and again after a change of size.
    targets: Option<Targets>,
}

/// What is handed from one pass to the next.
struct Targets {
    /// The world's, and then the output's.
    sizes: [Size; 2],
    lighting: wgpu::BindGroup,
    /// Where the world is drawn, and how the post pass reads it. Without one, it is drawn straight onto the output.
    picture: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    world: world::Buffers,
}

impl Passes {
    pub(crate) fn new(gpu: &Gpu, graphics: Graphics, output: &Output) -> Self {
        let preset = Preset::new(gpu, graphics);
        let workshop = &Workshop::new(gpu, preset, output.format());
        Self {
            preset,
            shadows: Shadows::new(workshop),
            occlusion: preset.is_rich().then(|| Occlusion::new(workshop)),
            sky: SkyPass::new(workshop),
            world: WorldPass::new(workshop),
            bloom: preset.is_hdr().then(|| Bloom::new(workshop)),
            post: Post::new(workshop),
            interface: InterfacePass::new(workshop),
            targets: None,
        }
    }

    /// The world's resolution.
    pub(crate) fn size(&self) -> Size {
        self.targets.as_ref().map_or(square(1), |targets| targets.sizes[0])
    }

    /// Follows the output's size and the render scale.
    pub(crate) fn fit(&mut self, gpu: &Gpu, graphics: Graphics, output: &Output) {
        let size = world_size(gpu, graphics, output.size());
        let sizes = [size, output.size()];
        if self.targets.as_ref().is_some_and(|targets| targets.sizes == sizes) {
            return;
        }
        let unused = || gpu.canvas("unused", square(1), HDR, 1);
        let occlusion = self.occlusion.as_mut().map_or_else(unused, |occlusion| occlusion.resize(gpu, size));
        let [terrain, moving] = self.shadows.maps();
        let lighting = gpu.textures(world::LIGHTING, &[self.sky.resize(gpu, size), terrain, moving, &occlusion]);
        let picture = (self.preset.is_hdr() || size != output.size()).then(|| {
            let picture = gpu.canvas("picture", size, self.preset.world_format(output.format()), 1);
            let glow = self.bloom.as_mut().map_or_else(unused, |bloom| bloom.resize(gpu, &picture, size));
            let inputs = gpu.textures(Post::INPUTS, &[&picture, &glow]);
            (picture, inputs)
        });
        self.targets = Some(Targets { sizes, lighting, picture, world: world::Buffers::new(gpu, self.preset, size) });
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        commands: &mut Commands,
        scene: &Scene,
        geometry: Geometry,
        textures: &Textures,
        canvas: &Canvas,
    ) {
        let Some(Targets { sizes, lighting, picture, world }) = &self.targets else { return };
        self.sky.bake(commands, scene.sky);
        self.shadows.draw(commands, geometry);
        if let Some(occlusion) = &self.occlusion {
            occlusion.draw(commands, geometry);
        }
        let onto = world.attachments(picture.as_ref().map_or(&canvas.view, |(view, _)| view));
        self.world.draw(&mut commands.pass("world", onto), geometry, lighting);
        if let Some(bloom) = &self.bloom {
            bloom.draw(commands);
        }
        let pass = &mut commands.pass("post and interface", Attachments::color(&canvas.view, picture.is_none()));
        self.post.draw(pass, picture.as_ref().map(|(_, inputs)| inputs), &scene.effects);
        self.interface.draw(gpu, pass, &scene.interface, textures, sizes[1]);
    }
}
