//! Ambient occlusion at half resolution: survey the depths and normals, search round each pixel, and smooth.

use systemflare_scene::Size;

use crate::batches::{Geometry, List};
use crate::commands::{Attachments, Commands};
use crate::gpu::{COLORS, DEPTH, Gpu, HDR, Layout, WORDS};
use crate::pipelines::{Recipe, Workshop};

/// A depth's bits and a packed normal. OpenGL cannot read a depth buffer as numbers.
const SURVEY: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;
const SEARCH_INPUTS: &Layout = &[WORDS];
const SMOOTH_INPUTS: &Layout = &[WORDS, COLORS];

pub(crate) struct Occlusion {
    survey: wgpu::RenderPipeline,
    search: wgpu::RenderPipeline,
    smooth: wgpu::RenderPipeline,
    targets: Option<Targets>,
}

struct Targets {
    survey: wgpu::TextureView,
    depth: wgpu::TextureView,
    rough: wgpu::TextureView,
    smooth: wgpu::TextureView,
    search_inputs: wgpu::BindGroup,
    smooth_inputs: wgpu::BindGroup,
}

impl Occlusion {
    pub(crate) fn new(workshop: &Workshop) -> Self {
        let survey = Recipe { fragment: Some(("record_survey", SURVEY.into())), ..Geometry::recipe("place_survey") };
        Self {
            survey: workshop.build(survey),
            search: workshop.build(Recipe::full_screen("search_occlusion", HDR, &[SEARCH_INPUTS])),
            smooth: workshop.build(Recipe::full_screen("smooth_occlusion", HDR, &[SMOOTH_INPUTS])),
            targets: None,
        }
    }

    /// Returns the texture that will hold the result.
    pub(crate) fn resize(&mut self, gpu: &Gpu, size: Size) -> wgpu::TextureView {
        let half = Size { width: size.width.div_ceil(2), height: size.height.div_ceil(2) };
        let [survey, depth, rough, smooth] =
            [SURVEY, DEPTH, HDR, HDR].map(|format| gpu.canvas("occlusion", half, format, 1));
        let search_inputs = gpu.textures(SEARCH_INPUTS, &[&survey]);
        let smooth_inputs = gpu.textures(SMOOTH_INPUTS, &[&survey, &rough]);
        self.targets.insert(Targets { survey, depth, rough, smooth, search_inputs, smooth_inputs }).smooth.clone()
    }

    pub(crate) fn draw(&self, commands: &mut Commands, geometry: Geometry) {
        let Some(targets) = &self.targets else { return };
        let onto = Attachments { depth: Some(&targets.depth), ..Attachments::color(&targets.survey, false) };
        geometry.draw(&mut commands.pass("survey", onto), &self.survey, List::Solid);
        commands.pass("search", Attachments::color(&targets.rough, false)).cover(&self.search, &targets.search_inputs);
        commands.pass("smooth", Attachments::color(&targets.smooth, false)).cover(&self.smooth, &targets.smooth_inputs);
    }
}
