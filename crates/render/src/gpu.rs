//! The device, and short ways to ask it for the usual things.

use std::sync::{Arc, OnceLock};

use systemflare_scene::{Quality, RenderError, Size, Target};

pub(crate) const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(crate) const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

/// What a [`Quality`] comes to on this adapter.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) samples: u32,
    /// Bloom, shadows of moving things, glints and the finer clouds. Shaders see it as `RICH`.
    pub(crate) rich: bool,
}

pub(crate) struct Gpu {
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) budget: Budget,
    /// The first error that the device reported. Left alone, wgpu would panic on it.
    failure: Arc<OnceLock<String>>,
}

/// What differs between one pipeline and the next.
pub(crate) struct Recipe<'a> {
    pub(crate) label: &'a str,
    pub(crate) shader: &'a wgpu::ShaderModule,
    pub(crate) vertex: &'a str,
    pub(crate) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(crate) fragment: Option<(&'a str, wgpu::ColorTargetState)>,
    pub(crate) groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub(crate) cull: Option<wgpu::Face>,
    pub(crate) depth: Option<wgpu::DepthStencilState>,
    pub(crate) samples: u32,
}

impl<'a> Recipe<'a> {
    /// One triangle over the whole target, shaded by `fragment`.
    pub(crate) fn full_screen(
        shader: &'a wgpu::ShaderModule,
        fragment: &'a str,
        target: wgpu::ColorTargetState,
        groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    ) -> Self {
        Self {
            label: fragment,
            shader,
            vertex: "cover_screen",
            buffers: &[],
            fragment: Some((fragment, target)),
            groups,
            cull: None,
            depth: None,
            samples: 1,
        }
    }
}

impl Gpu {
    pub(crate) fn open(
        target: Target,
        quality: Quality,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>), RenderError> {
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
        let first_failure = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| drop(first_failure.set(error.to_string()))));

        let in_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let high = quality == Quality::High || (quality == Quality::Auto && !in_software);
        let can_multisample = adapter.get_texture_format_features(HDR).flags.sample_count_supported(4);
        let budget = Budget { samples: if high && can_multisample { 4 } else { 1 }, rich: high };
        Ok((Self { adapter, device, queue, budget, failure }, surface))
    }

    /// Fails if the device has.
    pub(crate) fn check(&self) -> Result<(), RenderError> {
        let one_line = |text: &String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.failure
            .get()
            .map_or(Ok(()), |text| Err(RenderError(format!("the graphics device failed: {}", one_line(text)))))
    }

    pub(crate) fn shader(&self, label: &str, parts: &[&str]) -> wgpu::ShaderModule {
        // A constant and not a uniform, because a software adapter pays for both sides of every branch.
        let source =
            wgpu::ShaderSource::Wgsl(format!("const RICH: bool = {};\n{}", self.budget.rich, parts.concat()).into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    pub(crate) fn pipeline(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: recipe.groups,
            ..Default::default()
        });
        let (fragment, target) = recipe.fragment.unzip();
        let targets = [target];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.label),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: recipe.shader,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers: recipe.buffers,
            },
            primitive: wgpu::PrimitiveState { cull_mode: recipe.cull, ..Default::default() },
            depth_stencil: recipe.depth,
            multisample: wgpu::MultisampleState { count: recipe.samples, ..Default::default() },
            fragment: fragment.map(|entry_point| wgpu::FragmentState {
                module: recipe.shader,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    /// A layout whose bindings are numbered in order.
    pub(crate) fn layout(&self, bindings: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let entry = |(binding, ty): (u32, &wgpu::BindingType)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: match ty {
                wgpu::BindingType::Buffer { .. } => wgpu::ShaderStages::VERTEX_FRAGMENT,
                _ => wgpu::ShaderStages::FRAGMENT,
            },
            ty: *ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    pub(crate) fn group(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// A texture to draw into, and to sample from unless it is multisampled.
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

    pub(crate) fn smooth_sampler(&self, address: wgpu::AddressMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: address,
            address_mode_v: address,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        })
    }
}

pub(crate) const SAMPLER: wgpu::BindingType = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(crate) const TEXTURE: wgpu::BindingType = texture_binding(wgpu::TextureSampleType::Float { filterable: true });

pub(crate) const fn texture_binding(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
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

pub(crate) fn blended(format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() }
}

pub(crate) fn depth_test(compare: wgpu::CompareFunction, write: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(write),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

pub(crate) fn color_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}

/// A buffer that is rewritten every frame, and grows to fit.
pub(crate) struct StreamBuffer(pub(crate) wgpu::Buffer);

impl StreamBuffer {
    pub(crate) fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self::with_size(gpu, usage, 1 << 14)
    }

    fn with_size(gpu: &Gpu, usage: wgpu::BufferUsages, size: u64) -> Self {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        Self(gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false }))
    }

    pub(crate) fn write<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if bytes.len() as u64 > self.0.size() {
            *self = Self::with_size(gpu, self.0.usage(), bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.0, 0, bytes);
    }
}
