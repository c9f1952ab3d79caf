//! Builds render pipelines from short descriptions. All the WGSL is concatenated into one shader module per preset.

use systemflare_scene::Quality;

use crate::gpu::{DEPTH_FORMAT, Gpu, GroupLayout};
use crate::preset::RenderPreset;
use crate::uniforms::FrameUniforms;

const SHADERS: &[&str] = &[
    include_str!("shaders/frame.wgsl"),
    include_str!("shaders/post.wgsl"),
    include_str!("shaders/geometry.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/ssao.wgsl"),
    include_str!("shaders/sky.wgsl"),
    include_str!("shaders/sky_dome.wgsl"),
    include_str!("shaders/clouds.wgsl"),
    include_str!("shaders/markings.wgsl"),
    include_str!("shaders/light.wgsl"),
    include_str!("shaders/surface.wgsl"),
    include_str!("shaders/surface_low.wgsl"),
    include_str!("shaders/surface_plain.wgsl"),
    include_str!("shaders/blob_shadow.wgsl"),
    include_str!("shaders/stroke.wgsl"),
    include_str!("shaders/bloom.wgsl"),
    include_str!("shaders/streak.wgsl"),
    include_str!("shaders/interface.wgsl"),
];

fn shader_source(preset: RenderPreset) -> String {
    preset.shader_constants() + &SHADERS.concat()
}

/// The WGSL of every preset, with and without multisampling, so that tests can translate it for other backends.
pub fn shader_variants() -> Vec<String> {
    let presets = [Quality::Low, Quality::Medium, Quality::High]
        .map(|quality| [false, true].map(|multisampled| RenderPreset::with_quality(quality, multisampled)));
    let mut sources: Vec<_> = presets.into_iter().flatten().map(shader_source).collect();
    sources.dedup();
    sources
}

/// What differs between one pipeline and the next.
#[derive(Clone)]
pub(crate) struct PipelineDesc<'a> {
    /// The vertex shader's entry point.
    pub(crate) vertex: &'a str,
    pub(crate) buffer: Option<wgpu::VertexBufferLayout<'a>>,
    pub(crate) primitive: wgpu::PrimitiveState,
    /// The fragment shader's entry point and its colour target. `None` for a depth-only pipeline.
    pub(crate) fragment: Option<(&'a str, wgpu::ColorTargetState)>,
    /// The bind groups from 1 on. Group 0 is always the frame's uniforms.
    pub(crate) groups: &'a [&'a GroupLayout],
    pub(crate) depth: Option<wgpu::DepthStencilState>,
    pub(crate) multisample: wgpu::MultisampleState,
}

impl<'a> PipelineDesc<'a> {
    /// A full-screen triangle, shaded by `fragment`.
    pub(crate) fn full_screen(
        fragment: &'a str,
        target: impl Into<wgpu::ColorTargetState>,
        groups: &'a [&'a GroupLayout],
    ) -> Self {
        Self {
            vertex: "vs_full_screen",
            buffer: None,
            primitive: Default::default(),
            fragment: Some((fragment, target.into())),
            groups,
            depth: None,
            multisample: Default::default(),
        }
    }
}

/// Builds the pipelines of one preset.
pub(crate) struct PipelineBuilder<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) preset: RenderPreset,
    pub(crate) output_format: wgpu::TextureFormat,
    shader: wgpu::ShaderModule,
}

impl<'a> PipelineBuilder<'a> {
    pub(crate) fn new(gpu: &'a Gpu, preset: RenderPreset, output_format: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(shader_source(preset).into());
        let shader = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        Self { gpu, preset, output_format, shader }
    }

    pub(crate) fn build(&self, desc: PipelineDesc) -> wgpu::RenderPipeline {
        let groups = [FrameUniforms::LAYOUT].into_iter().chain(desc.groups.iter().copied());
        let layouts: Vec<_> =
            groups.map(|group| (!group.is_empty()).then(|| self.gpu.bind_group_layout(group))).collect();
        let layout = self.gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.iter().map(Option::as_ref).collect::<Vec<_>>(),
            ..Default::default()
        });
        let (fragment, target) = desc.fragment.unzip();
        let (targets, buffers) = ([target], Vec::from_iter(desc.buffer.map(Some)));
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment.unwrap_or(desc.vertex)),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(desc.vertex),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: desc.primitive,
            depth_stencil: desc.depth,
            multisample: desc.multisample,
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

/// Blends with premultiplied alpha.
pub(crate) fn blended(format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() }
}

/// For reversed Z, where nearer is greater.
pub(crate) fn depth_test(write: bool) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(write),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    })
}
