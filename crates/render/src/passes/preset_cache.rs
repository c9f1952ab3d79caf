//! Keeps the pipelines of every preset that has been asked for, and compiles them ahead of need on another thread.

use std::thread::JoinHandle;

use super::bloom::BloomPass;
use super::overlay::OverlayPipelines;
use super::post::PostPass;
use super::sky::Panorama;
use super::ssao::SsaoPass;
use super::world::WorldPass;
use crate::gpu::Gpu;
use crate::pipelines::PipelineBuilder;
use crate::preset::RenderPreset;

/// The passes that differ from one preset to another.
pub(crate) struct PresetPasses {
    pub(crate) preset: RenderPreset,
    pub(crate) panorama: Option<Panorama>,
    pub(crate) ssao: Option<SsaoPass>,
    pub(crate) world: WorldPass,
    /// Only Low can be drawn straight to the output.
    pub(crate) direct_overlay: Option<OverlayPipelines>,
    pub(crate) bloom: Option<BloomPass>,
    pub(crate) post: PostPass,
}

impl PresetPasses {
    fn new(builder: &PipelineBuilder) -> Self {
        let preset = builder.preset;
        Self {
            preset,
            panorama: (!preset.is_hdr()).then(|| Panorama::new(builder)),
            ssao: preset.is_high_quality().then(|| SsaoPass::new(builder)),
            world: WorldPass::new(builder),
            direct_overlay: (!preset.is_hdr()).then(|| OverlayPipelines::in_world_pass(builder)),
            bloom: preset.is_hdr().then(|| BloomPass::new(builder)),
            post: PostPass::new(builder),
        }
    }

    fn compile(gpu: &Gpu, preset: RenderPreset, output_format: wgpu::TextureFormat) -> Self {
        Self::new(&PipelineBuilder::new(gpu, preset, output_format))
    }
}

pub(crate) struct PresetCache {
    pub(crate) current: PresetPasses,
    kept: Vec<PresetPasses>,
    compiling: Vec<(RenderPreset, JoinHandle<PresetPasses>)>,
    output_format: wgpu::TextureFormat,
}

impl PresetCache {
    pub(crate) fn new(builder: &PipelineBuilder) -> Self {
        let (current, output_format) = (PresetPasses::new(builder), builder.output_format);
        Self { current, kept: Vec::new(), compiling: Vec::new(), output_format }
    }

    /// Starts to compile `preset`, unless that has been done.
    pub(crate) fn prepare(&mut self, gpu: &Gpu, preset: RenderPreset) {
        let compiled = self.kept.iter().chain([&self.current]).map(|passes| passes.preset);
        if compiled.chain(self.compiling.iter().map(|(preset, _)| *preset)).any(|known| known == preset) {
            return;
        }
        let (gpu, format) = (gpu.clone(), self.output_format);
        // OpenGL has one context, so another thread would only make frames wait for it.
        if gpu.adapter.get_info().backend == wgpu::Backend::Gl {
            self.kept.push(PresetPasses::compile(&gpu, preset, format));
        } else if let Ok(thread) =
            std::thread::Builder::new().spawn(move || PresetPasses::compile(&gpu, preset, format))
        {
            self.compiling.push((preset, thread));
        }
    }

    /// Makes `preset` the current one, and waits for its pipelines if they are not ready.
    pub(crate) fn select(&mut self, gpu: &Gpu, preset: RenderPreset) {
        if preset == self.current.preset {
            return;
        }
        let started = self.compiling.extract_if(.., |(started, _)| *started == preset);
        self.kept.extend(started.filter_map(|(_, thread)| thread.join().ok()));
        let kept = self.kept.extract_if(.., |passes| passes.preset == preset).next();
        let next = kept.unwrap_or_else(|| PresetPasses::compile(gpu, preset, self.output_format));
        self.kept.push(std::mem::replace(&mut self.current, next));
    }
}

impl Drop for PresetCache {
    /// A thread holds the device, which must be gone before another is opened or the program ends.
    fn drop(&mut self) {
        for (_, thread) in self.compiling.drain(..) {
            drop(thread.join());
        }
    }
}
