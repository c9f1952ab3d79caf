//! The one shader module, and pipelines from short recipes.

use systemflare_scene::Quality;

use crate::frame::FrameUniform;
use crate::gpu::{DEPTH, Gpu, Layout};
use crate::preset::Preset;

const SHADERS: &[&str] = &[
    include_str!("shaders/frame.wgsl"),
    include_str!("shaders/display.wgsl"),
    include_str!("shaders/geometry.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/occlusion.wgsl"),
    include_str!("shaders/sky.wgsl"),
    include_str!("shaders/clouds.wgsl"),
    include_str!("shaders/markings.wgsl"),
    include_str!("shaders/light.wgsl"),
    include_str!("shaders/surface.wgsl"),
    include_str!("shaders/lean_surface.wgsl"),
    include_str!("shaders/blot.wgsl"),
    include_str!("shaders/stroke.wgsl"),
    include_str!("shaders/bloom.wgsl"),
    include_str!("shaders/streak.wgsl"),
    include_str!("shaders/interface.wgsl"),
];

fn shader_source(preset: Preset) -> String {
    preset.wgsl() + &SHADERS.concat()
}

/// The WGSL of every preset, with and without multisampling, for checking it against other systems' backends.
pub fn shader_variants() -> Vec<String> {
    let presets = [Quality::Low, Quality::Medium, Quality::High]
        .map(|quality| [false, true].map(|multisampled| Preset::of(quality, multisampled)));
    let mut sources: Vec<_> = presets.into_iter().flatten().map(shader_source).collect();
    sources.dedup();
    sources
}

/// What differs between one pipeline and the next.
#[derive(Clone)]
pub(crate) struct Recipe<'a> {
    pub(crate) vertex: &'a str,
    pub(crate) buffer: Option<wgpu::VertexBufferLayout<'a>>,
    pub(crate) primitive: wgpu::PrimitiveState,
    pub(crate) fragment: Option<(&'a str, wgpu::ColorTargetState)>,
    /// From group 1 on. Group 0 is always the frame's.
    pub(crate) groups: &'a [&'a Layout],
    pub(crate) depth: Option<wgpu::DepthStencilState>,
    pub(crate) multisample: wgpu::MultisampleState,
}

impl<'a> Recipe<'a> {
    /// One triangle over the whole target, shaded by `fragment`.
    pub(crate) fn full_screen(
        fragment: &'a str,
        target: impl Into<wgpu::ColorTargetState>,
        groups: &'a [&'a Layout],
    ) -> Self {
        Self {
            vertex: "cover_screen",
            buffer: None,
            primitive: Default::default(),
            fragment: Some((fragment, target.into())),
            groups,
            depth: None,
            multisample: Default::default(),
        }
    }

    /// Four corners for each instance, placed by `vertex` and blended over the picture.
    pub(crate) fn quads(vertex: &'a str, fragment: &'a str, format: wgpu::TextureFormat) -> Self {
        let primitive = wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() };
        Self { vertex, primitive, ..Self::full_screen(fragment, blended(format), &[]) }
    }
}

/// Builds the pipelines of one preset.
pub(crate) struct Workshop<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) preset: Preset,
    /// The format of the finished picture.
    pub(crate) output: wgpu::TextureFormat,
    shader: wgpu::ShaderModule,
}

impl<'a> Workshop<'a> {
    pub(crate) fn new(gpu: &'a Gpu, preset: Preset, output: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(shader_source(preset).into());
        let shader = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        Self { gpu, preset, output, shader }
    }

    pub(crate) fn build(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let groups = [FrameUniform::LAYOUT].into_iter().chain(recipe.groups.iter().copied());
        let layouts: Vec<_> = groups.map(|group| (!group.is_empty()).then(|| self.gpu.layout(group))).collect();
        let layout = self.gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.iter().map(Option::as_ref).collect::<Vec<_>>(),
            ..Default::default()
        });
        let (fragment, target) = recipe.fragment.unzip();
        let (targets, buffers) = ([target], Vec::from_iter(recipe.buffer.map(Some)));
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment.unwrap_or(recipe.vertex)),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: recipe.primitive,
            depth_stencil: recipe.depth,
            multisample: recipe.multisample,
            fragment: fragment.map(|entry_point| wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A vertex buffer with one `T` for each instance.
pub(crate) const fn instances_of<T>(attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    let array_stride = size_of::<T>() as u64;
    Some(wgpu::VertexBufferLayout { array_stride, step_mode: wgpu::VertexStepMode::Instance, attributes })
}

pub(crate) fn blended(format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() }
}

pub(crate) fn depth_test(write: bool) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(write),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    })
}
