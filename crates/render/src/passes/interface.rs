//! The UI pass: textured, scissored 2D triangles over the finished image.

use std::collections::HashMap;
use std::ops::Range;

use systemflare_scene::{Image, Interface, Size, TextureId};

use super::interface_runs::untextured_runs;
use super::overlay::OverlayPipelines;
use crate::buffers::DynamicMesh;
use crate::encoder::CountingPass;
use crate::gpu::{COLOR_TEXTURE, Gpu, GroupLayout, texture_descriptor};

pub(crate) const INPUTS: &GroupLayout = &[COLOR_TEXTURE];
/// In one frame. Each can take two more draw calls.
const MAX_UNTEXTURED_RUNS: usize = 8;

#[derive(Default)]
pub(crate) struct InterfaceTextures(HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>);

impl InterfaceTextures {
    pub(crate) fn insert(&mut self, gpu: &Gpu, id: TextureId, image: &Image) {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let descriptor = texture_descriptor("interface", image.size, wgpu::TextureFormat::Rgba8Unorm, usage);
        let texture = gpu.device.create_texture(&descriptor);
        let group = gpu.texture_group(INPUTS, &[&texture.create_view(&Default::default())]);
        self.0.insert(id, (texture, group));
        self.write(gpu, id, image, 0..image.size.height);
    }

    /// Uploads `rows` of `image`, which must have the size that was inserted.
    pub(crate) fn write(&self, gpu: &Gpu, id: TextureId, image: &Image, rows: Range<u32>) {
        let (Some((texture, _)), Some(pixels)) = (self.0.get(&id), image.pixels.get(pixel_range(image, &rows))) else {
            return;
        };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: rows.start, z: 0 },
                ..texture.as_image_copy()
            },
            pixels.as_flattened(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(texture.width() * 4), ..Default::default() },
            wgpu::Extent3d { height: rows.len() as u32, ..texture.size() },
        );
    }
}

/// The range of an image's pixels that `rows` covers.
pub(crate) fn pixel_range(image: &Image, rows: &Range<u32>) -> Range<usize> {
    let width = image.size.width as usize;
    rows.start as usize * width..rows.end as usize * width
}

pub(crate) struct InterfacePass {
    mesh: DynamicMesh,
}

impl InterfacePass {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        Self { mesh: DynamicMesh::new(gpu) }
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut CountingPass,
        pipelines: &OverlayPipelines,
        interface: &Interface,
        textures: &InterfaceTextures,
        size: Size,
    ) {
        if interface.indices.is_empty() {
            return;
        }
        self.mesh.write(gpu, &interface.vertices, &interface.indices);
        self.mesh.bind(pass);
        let mut runs_left = MAX_UNTEXTURED_RUNS;
        for batch in &interface.batches {
            let limits = [size.width, size.height];
            let [left, top, right, bottom] =
                std::array::from_fn(|side| (batch.clip[side].round() as u32).min(limits[side % 2]));
            if let Some((_, texture)) = textures.0.get(&batch.texture).filter(|_| left < right && top < bottom) {
                pass.set_scissor_rect(left, top, right - left, bottom - top);
                pass.set_bind_group(1, texture, &[]);
                let mut drawn_to = batch.indices.start;
                if let Some(untextured) = &pipelines.untextured {
                    for run in untextured_runs(interface, batch.indices.clone()).take(runs_left) {
                        pass.draw_indexed(&pipelines.textured, drawn_to..run.start);
                        (drawn_to, runs_left) = (run.end, runs_left - 1);
                        pass.draw_indexed(untextured, run);
                    }
                }
                pass.draw_indexed(&pipelines.textured, drawn_to..batch.indices.end);
            }
        }
    }
}
