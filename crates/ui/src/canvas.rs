//! Runs egui for one frame, and hands what it drew to any renderer.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::epaint::{ImageDelta, Primitive};
use egui::{Context, Galley, ImageData, LayerId, Painter, Pos2, RawInput, Rect, Shape, vec2};
use systemflare_input::DeviceKind;
use systemflare_scene::{Image, Interface, InterfaceBatch, InterfaceVertex, Quality, Renderer, Size, TextureId};
use systemflare_settings::Settings;

use crate::{FrameTimes, Hud, Menu, NetOverlay, TextInput, Toasts, theme};

/// Screens are laid out in units of which at least this many fit, and scale with the window.
const REFERENCE_SIZE: [f32; 2] = [960.0, 720.0];
/// However large the player wants the interface, this many fit.
const MIN_LAYOUT_SIZE: [f32; 2] = [920.0, 550.0];

/// Everything that is drawn over the picture on one frame.
pub struct Overlay<'a> {
    /// What the player has set.
    pub settings: &'a Settings,
    /// What prompts are named for. With nobody at the controls, there are none.
    pub device: Option<DeviceKind>,
    /// The match, if the player is in one.
    pub hud: Option<Hud<'a>>,
    /// The menu, which takes the HUD's place.
    pub menu: Option<&'a Menu>,
    /// The chat and the connection, if that match is online.
    pub net: Option<NetOverlay<'a>>,
    /// What is being typed, over everything else.
    pub text_input: Option<&'a TextInput>,
    /// What the renderer has picked.
    pub quality: Quality,
    /// Messages for the player.
    pub toasts: Option<&'a Toasts>,
    /// The frame-time graph.
    pub frame_times: Option<&'a FrameTimes>,
}

impl<'a> Overlay<'a> {
    /// Nothing yet.
    pub fn new(settings: &'a Settings) -> Self {
        let (device, hud, menu, company, editor, quality, banners, frame_times) = Default::default();
        Self { settings, device, hud, menu, net: company, text_input: editor, quality, toasts: banners, frame_times }
    }

    fn paint(&self, painter: &Painter) {
        match (self.menu, &self.hud) {
            _ if self.text_input.is_some_and(TextInput::has_grid) => {}
            (Some(menu), _) => menu.paint(painter, self),
            (None, Some(hud)) => hud.paint(painter, self.device),
            (None, None) => {}
        }
        self.net.iter().for_each(|company| company.paint(painter, self));
        self.text_input.into_iter().for_each(|editor| editor.paint(painter, self));
        self.frame_times.into_iter().for_each(|times| times.paint(painter));
        self.toasts.into_iter().for_each(|banners| banners.paint(painter));
    }
}

/// The interface's drawing surface.
pub struct Canvas {
    context: Context,
    /// egui sends patches, and a renderer is always given the whole texture.
    textures: HashMap<TextureId, Image>,
    texts: Vec<(Arc<Galley>, Rect)>,
}

impl Default for Canvas {
    fn default() -> Self {
        let context = Context::default();
        context.set_fonts(theme::fonts());
        Self { context, textures: HashMap::new(), texts: Vec::new() }
    }
}

impl Canvas {
    /// Draws `overlay`, and gives `renderer` any texture that changed.
    pub fn draw(&mut self, overlay: &Overlay, size: Size, renderer: &mut dyn Renderer) -> Interface {
        let (screen, scale) = screen_layout(size, overlay.settings);
        let mut input = RawInput { screen_rect: Some(screen), max_texture_side: Some(2048), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);

        self.context.begin_pass(input);
        overlay.paint(&Painter::new(self.context.clone(), LayerId::background(), screen));
        let mut output = self.context.end_pass();
        let texts = output
            .shapes
            .iter()
            .filter_map(|clipped| if let Shape::Text(text) = &clipped.shape { Some(text) } else { None });
        self.texts.clear();
        self.texts.extend(texts.map(|text| (text.galley.clone(), text.visual_bounding_rect() * scale)));

        for (id, patches) in output.textures_delta.set.drain() {
            let id = texture_id(id);
            patches.iter().for_each(|patch| self.apply_patch(id, patch));
            match (self.textures.get(&id), patched_rows(&patches)) {
                (Some(image), Some(rows)) => renderer.update_texture(id, image, rows),
                (Some(image), None) => renderer.upload_texture(id, image),
                (None, _) => {}
            }
        }
        output.textures_delta.clear();

        let mut interface = Interface::default();
        for clipped in self.context.tessellate(output.shapes, scale) {
            if let Primitive::Mesh(mesh) = &clipped.primitive {
                append_mesh(&mut interface, mesh, clipped.clip_rect, scale);
            }
        }
        interface
    }

    /// Each piece of text in the last frame, in the order drawn, with its left, top, right and bottom in pixels.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.texts.iter().map(|(galley, rect)| (galley.text(), [rect.left(), rect.top(), rect.right(), rect.bottom()]))
    }

    fn apply_patch(&mut self, id: TextureId, patch: &ImageDelta) {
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
pub(crate) fn screen_layout(size: Size, settings: &Settings) -> (Rect, f32) {
    let pixels = vec2(size.width as f32, size.height as f32);
    let fitting = |[width, height]: [f32; 2]| (pixels.x / width).min(pixels.y / height);
    // Past the upper limit, the largest glyphs would not fit in the font's texture.
    let scale =
        (fitting(REFERENCE_SIZE) * settings.video.interface_scale as f32).min(fitting(MIN_LAYOUT_SIZE)).clamp(0.1, 6.0);
    (Rect::from_min_size(Pos2::ZERO, pixels / scale), scale)
}

/// `None` if one of them is a whole new texture.
fn patched_rows(patches: &[ImageDelta]) -> Option<Range<u32>> {
    let rows = |patch: &ImageDelta| patch.pos.map(|[_, top]| top as u32..(top + patch.image.height()) as u32);
    patches.iter().map(rows).reduce(|a, b| a.zip(b).map(|(a, b)| a.start.min(b.start)..a.end.max(b.end)))?
}

fn texture_id(id: egui::TextureId) -> TextureId {
    let (egui::TextureId::Managed(number) | egui::TextureId::User(number)) = id;
    TextureId(number)
}

fn append_mesh(interface: &mut Interface, mesh: &egui::Mesh, clip: Rect, scale: f32) {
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
