//! Where finished frames go: a window's swapchain, or an offscreen texture that can be read back.

use systemflare_scene::{Image, RenderError, Size};

use crate::gpu::{Gpu, texture_descriptor};

const OFFSCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct RenderOutput {
    kind: OutputKind,
    /// The last size that was not empty.
    size: Size,
    /// Whether the window has no area, as when it is minimised.
    is_hidden: bool,
    fit: SurfaceFit,
    /// Kept from one read-back to the next, since a clip reads every frame.
    read_buffer: Option<wgpu::Buffer>,
}

/// How well a surface's configuration suits its window.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SurfaceFit {
    Optimal,
    /// Reconfigure before the next acquire: wgpu forbids it while a texture is held.
    Suboptimal,
    /// It has been reconfigured once. A surface may stay suboptimal, and must not be rebuilt for every frame.
    Reconfigured,
}

enum OutputKind {
    Window { surface: wgpu::Surface<'static>, config: wgpu::SurfaceConfiguration },
    Offscreen(wgpu::Texture),
}

/// The acquired texture of one frame.
pub(crate) struct FrameTexture {
    pub(crate) view: wgpu::TextureView,
    surface_texture: Option<wgpu::SurfaceTexture>,
}

impl FrameTexture {
    pub(crate) fn present(self, gpu: &Gpu) {
        if let Some(texture) = self.surface_texture {
            gpu.queue.present(texture);
        }
    }
}

impl RenderOutput {
    pub(crate) fn new(
        gpu: &Gpu,
        surface: Option<wgpu::Surface<'static>>,
        wanted: Size,
        vsync: bool,
    ) -> Result<Self, RenderError> {
        let size = gpu.clamp_size(wanted);
        let kind = match surface {
            Some(surface) => {
                let mut config = surface_config(gpu, &surface, size)?;
                config.present_mode = present_mode(vsync);
                surface.configure(&gpu.device, &config);
                OutputKind::Window { surface, config }
            }
            None if size == wanted => OutputKind::Offscreen(offscreen_texture(gpu, size)),
            None => return Err(RenderError(format!("this adapter cannot draw {}x{}", wanted.width, wanted.height))),
        };
        Ok(Self { kind, size, is_hidden: wanted.is_empty(), fit: SurfaceFit::Optimal, read_buffer: None })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Never an sRGB format: the shaders do the encoding, so that the interface is blended in sRGB.
    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        match &self.kind {
            OutputKind::Window { config, .. } => config.format.remove_srgb_suffix(),
            OutputKind::Offscreen(_) => OFFSCREEN_FORMAT,
        }
    }

    pub(crate) fn set_vsync(&mut self, gpu: &Gpu, vsync: bool) {
        if let OutputKind::Window { surface, config } = &mut self.kind
            && config.present_mode != present_mode(vsync)
        {
            config.present_mode = present_mode(vsync);
            surface.configure(&gpu.device, config);
        }
    }

    pub(crate) fn resize(&mut self, gpu: &Gpu, wanted: Size) {
        self.is_hidden = wanted.is_empty();
        let size = gpu.clamp_size(wanted);
        if self.is_hidden || size == self.size {
            return;
        }
        (self.size, self.read_buffer) = (size, None);
        match &mut self.kind {
            OutputKind::Window { surface, config } => {
                (config.width, config.height) = (size.width, size.height);
                surface.configure(&gpu.device, config);
            }
            OutputKind::Offscreen(texture) => *texture = offscreen_texture(gpu, size),
        }
    }

    /// The texture to draw on, or `None` if this frame should be skipped.
    pub(crate) fn acquire(&mut self, gpu: &Gpu) -> Result<Option<FrameTexture>, RenderError> {
        use wgpu::CurrentSurfaceTexture::*;
        let view = wgpu::TextureViewDescriptor { format: Some(self.format()), ..Default::default() };
        if let OutputKind::Window { surface, config } = &self.kind
            && self.fit == SurfaceFit::Suboptimal
            && !self.is_hidden
        {
            surface.configure(&gpu.device, config);
            self.fit = SurfaceFit::Reconfigured;
        }
        let frame_texture = |next: wgpu::SurfaceTexture| FrameTexture {
            view: next.texture.create_view(&view),
            surface_texture: Some(next),
        };
        Ok(match &self.kind {
            _ if self.is_hidden => None,
            OutputKind::Offscreen(texture) => {
                Some(FrameTexture { view: texture.create_view(&view), surface_texture: None })
            }
            OutputKind::Window { surface, config } => match surface.get_current_texture() {
                Success(next) => {
                    self.fit = SurfaceFit::Optimal;
                    Some(frame_texture(next))
                }
                Suboptimal(next) => {
                    if self.fit == SurfaceFit::Optimal {
                        self.fit = SurfaceFit::Suboptimal;
                    }
                    Some(frame_texture(next))
                }
                Timeout | Occluded | Validation => None,
                Lost => return Err(surface_lost()),
                Outdated => {
                    surface.configure(&gpu.device, config);
                    None
                }
            },
        })
    }

    pub(crate) fn read_back(&mut self, gpu: &Gpu) -> Result<Image, RenderError> {
        let OutputKind::Offscreen(texture) = &self.kind else {
            return Err(RenderError("only an offscreen picture can be read back".into()));
        };
        let row = self.size.width * 4;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let descriptor = wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(padded_row) * u64::from(self.size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        };
        let buffer = self.read_buffer.take().unwrap_or_else(|| gpu.device.create_buffer(&descriptor));
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        gpu.check_error()?;

        let failed =
            |error: &dyn std::error::Error| RenderError(format!("the picture could not be read back: {error}"));
        // A failure to map shows up below, when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        let rows: Vec<_> =
            bytes.chunks(padded_row as usize).map(|padded| padded[..row as usize].as_chunks().0).collect();
        let pixels = rows.concat();
        drop(bytes);
        buffer.unmap();
        self.read_buffer = Some(buffer);
        Ok(Image { size: self.size, pixels })
    }
}

pub(crate) fn surface_lost() -> RenderError {
    RenderError("the window can no longer be drawn on".into())
}

/// How frames are presented. `AutoVsync` is not used, since it prefers a mode in which a late frame tears.
pub fn present_mode(vsync: bool) -> wgpu::PresentMode {
    if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync }
}

/// How many frames may be queued. One has the least lag, but the CPU and the GPU then take turns, which can halve the
/// frame rate on a slow GPU. Metal can stall on so few drawables.
pub fn frame_latency(backend: wgpu::Backend, device: wgpu::DeviceType) -> u32 {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other, VirtualGpu};
    match device {
        DiscreteGpu | Cpu if backend != wgpu::Backend::Metal => 1,
        DiscreteGpu | Cpu | IntegratedGpu | VirtualGpu | Other => 2,
    }
}

fn offscreen_texture(gpu: &Gpu, size: Size) -> wgpu::Texture {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    gpu.device.create_texture(&texture_descriptor("offscreen", size, OFFSCREEN_FORMAT, usage))
}

fn surface_config(gpu: &Gpu, surface: &wgpu::Surface, size: Size) -> Result<wgpu::SurfaceConfiguration, RenderError> {
    use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
    let mut config = (surface.get_default_config(&gpu.adapter, size.width, size.height))
        .ok_or_else(|| RenderError("the graphics adapter cannot draw to this display".into()))?;
    let formats = surface.get_capabilities(&gpu.adapter).formats;
    match formats.into_iter().find(|format| matches!(format, Bgra8Unorm | Rgba8Unorm)) {
        Some(format) => config.format = format,
        None => config.view_formats = vec![config.format.remove_srgb_suffix()],
    }
    let adapter = gpu.adapter.get_info();
    config.desired_maximum_frame_latency = frame_latency(adapter.backend, adapter.device_type);
    Ok(config)
}
