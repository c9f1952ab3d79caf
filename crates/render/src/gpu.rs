//! Opens the wgpu device, records its errors, and has helpers to create textures and bind groups.

use std::sync::{Arc, OnceLock};

use systemflare_scene::{RenderError, Size, Target};

pub(crate) const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The binding types of a bind group, numbered from 0.
pub(crate) type GroupLayout = [wgpu::BindingType];

pub(crate) const COLOR_TEXTURE: wgpu::BindingType =
    texture_binding(wgpu::TextureSampleType::Float { filterable: true });
pub(crate) const DEPTH_TEXTURE: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Depth);
pub(crate) const UINT_TEXTURE: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Uint);

const fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

#[derive(Clone)]
pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// Whether the adapter runs on the CPU, as llvmpipe and WARP do.
    pub(crate) is_software: bool,
    pub(crate) can_multisample: bool,
    /// The first error that the device reported, or its loss. Left alone, wgpu would panic on an error.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) fn open(target: Target) -> Result<(Self, Option<wgpu::Surface<'static>>), RenderError> {
        let unusable = || {
            RenderError(
                "no usable graphics adapter was found; install a driver for Vulkan, Metal, DirectX 12 or OpenGL".into(),
            )
        };
        let (instance, surface) = match target {
            Target::Offscreen => {
                (wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
            }
            Target::Window(window) => {
                let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
                let instance = wgpu::Instance::new(descriptor);
                let surface = instance.create_surface(window).map_err(|_| unusable())?;
                (instance, Some(surface))
            }
        };
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface.as_ref(),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted)).map_err(|_| unusable())?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(|_| unusable())?;

        let failure = Arc::new(OnceLock::new());
        let (first_failure, loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error| drop(first_failure.set(error.to_string()))));
        device.set_device_lost_callback(move |_, cause| drop(loss.set(format!("it was lost. {cause}"))));

        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let can_multisample = adapter.get_texture_format_features(HDR_FORMAT).flags.sample_count_supported(4);
        Ok((Self { adapter, device, queue, is_software, can_multisample, failure }, surface))
    }

    /// Fails if the device has reported an error or been lost.
    pub(crate) fn check_error(&self) -> Result<(), RenderError> {
        let one_line = |text: &String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.failure
            .get()
            .map_or(Ok(()), |text| Err(RenderError(format!("the graphics device failed: {}", one_line(text)))))
    }

    /// The nearest size that this device's textures can have.
    pub(crate) fn clamp_size(&self, size: Size) -> Size {
        let fit = |side: u32| side.clamp(1, self.device.limits().max_texture_dimension_2d);
        Size { width: fit(size.width), height: fit(size.height) }
    }

    /// wgpu deduplicates layouts with the same bindings, so callers need not keep one.
    pub(crate) fn bind_group_layout(&self, bindings: &GroupLayout) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub(crate) fn bind_group(&self, layout: &GroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        let layout = &self.bind_group_layout(layout);
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// A bind group of textures alone.
    pub(crate) fn texture_group(&self, layout: &GroupLayout, views: &[&wgpu::TextureView]) -> wgpu::BindGroup {
        self.bind_group(layout, &views.iter().map(|view| wgpu::BindingResource::TextureView(view)).collect::<Vec<_>>())
    }

    /// A texture to render to, which can also be sampled unless it is multisampled.
    pub(crate) fn render_target(
        &self,
        label: &str,
        size: Size,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        let mut descriptor = texture_descriptor(label, size, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
        descriptor.sample_count = samples;
        descriptor.usage.set(wgpu::TextureUsages::TEXTURE_BINDING, samples == 1);
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }
}

pub(crate) const fn square(side: u32) -> Size {
    Size { width: side, height: side }
}

pub(crate) fn texture_descriptor(
    label: &str,
    size: Size,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.width.max(1), height: size.height.max(1), depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
