//! Runs egui for one frame, and hands what it drew to any renderer.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Primitive};
use egui::{Context, ImageData, LayerId, Painter, Pos2, RawInput, Rect, vec2};
use systemflare_scene::{Image, Interface, InterfaceBatch, InterfaceVertex, Renderer, Size, TextureId};

use crate::{Hud, Menu, theme};

/// Screens are laid out in units of which at least this many fit, and scale with the window.
const LAYOUT: [f32; 2] = [960.0, 720.0];

/// The interface's drawing surface.
pub struct Canvas {
    context: Context,
    /// egui sends patches, and renderers take whole textures.
    textures: HashMap<TextureId, Image>,
}

impl Default for Canvas {
    fn default() -> Self {
        let context = Context::default();
        context.set_fonts(theme::fonts());
        Self { context, textures: HashMap::new() }
    }
}

impl Canvas {
    /// Draws the menu if there is one and the HUD if not, and gives `renderer` any texture that changed.
    pub fn draw(&mut self, hud: &Hud, menu: Option<&Menu>, size: Size, renderer: &mut dyn Renderer) -> Interface {
        let (screen, scale) = layout(size);
        let mut input = RawInput { screen_rect: Some(screen), max_texture_side: Some(2048), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);

        self.context.begin_pass(input);
        let painter = Painter::new(self.context.clone(), LayerId::background(), screen);
        match menu {
            Some(menu) => menu.paint(&painter, hud),
            None => hud.paint(&painter),
        }
        let mut output = self.context.end_pass();

        for (id, patches) in output.textures_delta.set.drain() {
            let id = texture_id(id);
            patches.iter().for_each(|patch| self.patch(id, patch));
            if let Some(image) = self.textures.get(&id) {
                renderer.upload_texture(id, image);
            }
        }
        output.textures_delta.clear();

        let mut interface = Interface::default();
        for clipped in self.context.tessellate(output.shapes, scale) {
            if let Primitive::Mesh(mesh) = &clipped.primitive {
                append(&mut interface, mesh, clipped.clip_rect, scale);
            }
        }
        interface
    }

    fn patch(&mut self, id: TextureId, patch: &ImageDelta) {
        let ImageData::Color(source) = &patch.image;
        let [width, height] = source.resolution();
        let pixels: Vec<[u8; 4]> = source.pixels().iter().map(|pixel| pixel.to_array()).collect();
        match (patch.pos, self.textures.get_mut(&id)) {
            (Some([left, top]), Some(image)) => {
                let rows = image.pixels.chunks_mut(image.size.width as usize).skip(top);
                rows.zip(pixels.chunks(width.max(1)))
                    .for_each(|(row, new)| row[left..left + width].copy_from_slice(new));
            }
            _ => drop(
                self.textures.insert(id, Image { size: Size { width: width as u32, height: height as u32 }, pixels }),
            ),
        }
    }
}

/// The screen in layout units, and the pixels in each.
pub(crate) fn layout(size: Size) -> (Rect, f32) {
    let pixels = vec2(size.width as f32, size.height as f32);
    // Past the upper limit, the largest glyphs would not fit in the font's texture.
    let scale = (pixels.x / LAYOUT[0]).min(pixels.y / LAYOUT[1]).clamp(0.1, 8.0);
    (Rect::from_min_size(Pos2::ZERO, pixels / scale), scale)
}

fn texture_id(id: egui::TextureId) -> TextureId {
    let (egui::TextureId::Managed(number) | egui::TextureId::User(number)) = id;
    TextureId(number)
}

fn append(interface: &mut Interface, mesh: &egui::Mesh, clip: Rect, scale: f32) {
    let (first_vertex, first_index) = (interface.vertices.len() as u32, interface.indices.len() as u32);
    interface.vertices.extend(mesh.vertices.iter().map(|vertex| InterfaceVertex {
        position: (vertex.pos * scale).into(),
        uv: vertex.uv.into(),
        color: vertex.color.to_array(),
    }));
    interface.indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
    interface.batches.push(InterfaceBatch {
        texture: texture_id(mesh.texture_id),
        clip: [clip.left(), clip.top(), clip.right(), clip.bottom()].map(|side| side * scale),
        indices: first_index..interface.indices.len() as u32,
    });
}
