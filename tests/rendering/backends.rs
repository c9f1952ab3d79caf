//! What can be checked of DirectX, Metal and real displays without them: shader translation and present settings.

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};
use systemflare_render::{frame_latency, present_mode, shader_variants};
use wgpu::{Backend, DeviceType, PresentMode};

/// Translates each entry point of each preset by itself, as wgpu does. `translate` gives its new name and the source.
fn translate_all(
    capabilities: Capabilities,
    translate: impl Fn(&Module, &ModuleInfo, (ShaderStage, String)) -> (String, String),
) {
    let variants = shader_variants();
    assert_eq!(variants.len(), 5, "Low, and Medium and High with and without multisampling");
    for source in variants {
        let module = naga::front::wgsl::parse_str(&source).unwrap();
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).unwrap();
        assert_eq!(module.entry_points.len(), source.matches("@vertex").count() + source.matches("@fragment").count());
        for entry in &module.entry_points {
            let (name, translated) = translate(&module, &info, (entry.stage, entry.name.clone()));
            let is_named = name.starts_with(&entry.name) || name == "main";
            assert!(is_named && translated.contains(&format!(" {name}(")), "{}", entry.name);
        }
    }
}

#[test]
fn every_shader_translates_to_hlsl() {
    translate_all(hlsl::supported_capabilities(), |module, info, entry| {
        // What FXC, the compiler that comes with Windows, takes.
        let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
        let (pipeline, mut source) = (hlsl::PipelineOptions { entry_point: Some(entry) }, String::new());
        let mut written = hlsl::Writer::new(&mut source, &options, &pipeline).write(module, info, None).unwrap();
        (written.entry_point_names.remove(0).unwrap(), source)
    });
}

#[test]
fn every_shader_translates_to_msl() {
    translate_all(msl::supported_capabilities(), |module, info, entry| {
        // That of macOS 10.13.
        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let pipeline = msl::PipelineOptions { entry_point: Some(entry), ..Default::default() };
        let (source, mut written) = msl::write_string(module, info, &options, &pipeline).unwrap();
        (written.entry_point_names.remove(0).unwrap(), source)
    });
}

#[test]
fn every_shader_translates_to_glsl() {
    translate_all(glsl::supported_capabilities(), |module, info, (shader_stage, entry_point)| {
        // That of WebGL 2.
        let options = glsl::Options { version: glsl::Version::new_gles(300), ..Default::default() };
        let pipeline = glsl::PipelineOptions { shader_stage, entry_point, multiview: None };
        let mut source = String::new();
        glsl::Writer::new(&mut source, module, info, &options, &pipeline, Default::default()).unwrap().write().unwrap();
        ("main".to_owned(), source)
    });
}

#[test]
fn vertical_sync_uses_the_one_mode_that_never_tears() {
    assert_eq!([true, false].map(present_mode), [PresentMode::Fifo, PresentMode::AutoNoVsync]);
}

#[test]
fn integrated_graphics_and_metal_may_queue_a_second_frame() {
    for backend in [Backend::Vulkan, Backend::Dx12] {
        let latencies =
            [DeviceType::DiscreteGpu, DeviceType::IntegratedGpu].map(|device| frame_latency(backend, device));
        assert_eq!(latencies, [1, 2]);
    }
    assert_eq!(frame_latency(Backend::Metal, DeviceType::DiscreteGpu), 2);
}
