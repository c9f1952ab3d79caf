//! Where finished frames go: a window's surface, or a texture that can be read back.

use systemflare_scene::{Image, RenderError, Size};

use crate::gpu::{Gpu, texture_descriptor};

const OFFSCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) struct Output {
    sink: Sink,
    /// The last size that was not empty.
    size: Size,
    hidden: bool,
    fit: Fit,
}

/// How well a surface's configuration suits its window.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Optimal,
    /// It is configured again before the next frame, since it cannot be while its texture is out.
    Suboptimal,
    /// That has been done. A surface may stay suboptimal, and must not be rebuilt for every frame.
    Reconfigured,
}

enum Sink {
    Window { surface: wgpu::Surface<'static>, config: wgpu::SurfaceConfiguration },
    Offscreen(wgpu::Texture),
}

/// The texture of one frame.
pub(crate) struct Canvas {
    pub(crate) view: wgpu::TextureView,
    on_screen: Option<wgpu::SurfaceTexture>,
}

impl Canvas {
    pub(crate) fn present(self, gpu: &Gpu) {
        if let Some(texture) = self.on_screen {
            gpu.queue.present(texture);
        }
    }
}

impl Output {
    pub(crate) fn new(
        gpu: &Gpu,
        surface: Option<wgpu::Surface<'static>>,
        wanted: Size,
        vsync: bool,
    ) -> Result<Self, RenderError> {
        let size = gpu.drawable(wanted);
        let sink = match surface {
            Some(surface) => {
                let mut config = surface_config(gpu, &surface, size)?;
                config.present_mode = present_mode(vsync);
                surface.configure(&gpu.device, &config);
                Sink::Window { surface, config }
            }
            None if size == wanted => Sink::Offscreen(offscreen_texture(gpu, size)),
            None => return Err(RenderError(format!("this adapter cannot draw {}x{}", wanted.width, wanted.height))),
        };
        Ok(Self { sink, size, hidden: wanted.is_empty(), fit: Fit::Optimal })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Never an sRGB format: the shaders encode, so that the interface blends in sRGB as it expects to.
    pub(crate) fn format(&self) -> wgpu::TextureFormat {
        match &self.sink {
            Sink::Window { config, .. } => config.format.remove_srgb_suffix(),
            Sink::Offscreen(_) => OFFSCREEN_FORMAT,
        }
    }

    pub(crate) fn set_vsync(&mut self, gpu: &Gpu, vsync: bool) {
        if let Sink::Window { surface, config } = &mut self.sink
            && config.present_mode != present_mode(vsync)
        {
            config.present_mode = present_mode(vsync);
            surface.configure(&gpu.device, config);
        }
    }

    pub(crate) fn resize(&mut self, gpu: &Gpu, wanted: Size) {
        self.hidden = wanted.is_empty();
        let size = gpu.drawable(wanted);
        if self.hidden || size == self.size {
            return;
        }
        self.size = size;
        match &mut self.sink {
            Sink::Window { surface, config } => {
                (config.width, config.height) = (size.width, size.height);
                surface.configure(&gpu.device, config);
            }
            Sink::Offscreen(texture) => *texture = offscreen_texture(gpu, size),
        }
    }

    /// The texture to draw on, or `None` if this frame should be skipped.
    pub(crate) fn acquire(&mut self, gpu: &Gpu) -> Result<Option<Canvas>, RenderError> {
        use wgpu::CurrentSurfaceTexture::*;
        let view = wgpu::TextureViewDescriptor { format: Some(self.format()), ..Default::default() };
        if let Sink::Window { surface, config } = &self.sink
            && self.fit == Fit::Suboptimal
            && !self.hidden
        {
            surface.configure(&gpu.device, config);
            self.fit = Fit::Reconfigured;
        }
        let canvas =
            |next: wgpu::SurfaceTexture| Canvas { view: next.texture.create_view(&view), on_screen: Some(next) };
        Ok(match &self.sink {
            _ if self.hidden => None,
            Sink::Offscreen(texture) => Some(Canvas { view: texture.create_view(&view), on_screen: None }),
            Sink::Window { surface, config } => match surface.get_current_texture() {
                Success(next) => {
                    self.fit = Fit::Optimal;
                    Some(canvas(next))
                }
                Suboptimal(next) => {
                    if self.fit == Fit::Optimal {
                        self.fit = Fit::Suboptimal;
                    }
                    Some(canvas(next))
                }
                Timeout | Occluded | Validation => None,
                Lost => return Err(lost()),
                Outdated => {
                    surface.configure(&gpu.device, config);
                    None
                }
            },
        })
    }

    pub(crate) fn read_back(&self, gpu: &Gpu) -> Result<Image, RenderError> {
        let Sink::Offscreen(texture) = &self.sink else {
            return Err(RenderError("only an offscreen picture can be read back".into()));
        };
        let row = self.size.width * 4;
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(padded_row) * u64::from(self.size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;

        let failed =
            |error: &dyn std::error::Error| RenderError(format!("the picture could not be read back: {error}"));
        // A failure to map shows up below, when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        let rows = bytes.chunks(padded_row as usize).flat_map(|padded| padded[..row as usize].as_chunks().0);
        Ok(Image { size: self.size, pixels: rows.copied().collect() })
    }
}

pub(crate) fn lost() -> RenderError {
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
