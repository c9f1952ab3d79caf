//! The device, and short ways to ask it for textures and bind groups.

use std::sync::{Arc, OnceLock};

use systemflare_scene::{RenderError, Size, Target};

pub(crate) const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The bindings of a group, numbered in order.
pub(crate) type Layout = [wgpu::BindingType];

pub(crate) const COLORS: wgpu::BindingType = texture_of(wgpu::TextureSampleType::Float { filterable: true });
pub(crate) const DEPTHS: wgpu::BindingType = texture_of(wgpu::TextureSampleType::Depth);
pub(crate) const WORDS: wgpu::BindingType = texture_of(wgpu::TextureSampleType::Uint);

const fn texture_of(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) in_software: bool,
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

        let in_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let can_multisample = adapter.get_texture_format_features(HDR).flags.sample_count_supported(4);
        Ok((Self { adapter, device, queue, in_software, can_multisample, failure }, surface))
    }

    /// Fails if the device has.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        let one_line = |text: &String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.failure
            .get()
            .map_or(Ok(()), |text| Err(RenderError(format!("the graphics device failed: {}", one_line(text)))))
    }

    /// The nearest size that a texture can have.
    pub(crate) fn drawable(&self, size: Size) -> Size {
        let fit = |side: u32| side.clamp(1, self.device.limits().max_texture_dimension_2d);
        Size { width: fit(size.width), height: fit(size.height) }
    }

    /// wgpu hands out the same layout for the same bindings, so nobody needs to keep one.
    pub(crate) fn layout(&self, bindings: &Layout) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub(crate) fn group(&self, layout: &Layout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        let layout = &self.layout(layout);
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(crate) fn textures(&self, layout: &Layout, views: &[&wgpu::TextureView]) -> wgpu::BindGroup {
        self.group(layout, &views.iter().map(|view| wgpu::BindingResource::TextureView(view)).collect::<Vec<_>>())
    }

    /// A texture to draw into, and to read from unless it is multisampled.
    pub(crate) fn canvas(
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
