//! The egui backend: runs one egui pass, uploads the font atlas, and converts the shapes to the scene's triangles.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::epaint::{ClippedShape, ImageDelta, Primitive};
use egui::{Align2, Context, Galley, ImageData, LayerId, Painter, RawInput, Rect, Shape, vec2};
use systemflare_scene::{Area, Image, Interface, InterfaceBatch, InterfaceVertex, Renderer, Size, TextureId};
use systemflare_settings::Settings;

use crate::overlay::Overlay;
use crate::text::{FontFallback, RightToLeft};
use crate::theme;
use crate::widgets::{screen_layout, slanted_rect};

/// The egui state that lasts between frames.
pub struct Canvas {
    context: Context,
    /// Full copies, since egui sends patches and a renderer is always given the whole texture.
    textures: HashMap<TextureId, Image>,
    /// The last frame's text, with its bounds in pixels.
    texts: Vec<(Arc<Galley>, Rect)>,
    fallback: FontFallback,
    waits_for_fonts: bool,
    right_to_left: RightToLeft,
}

/// The parts of the window that one frame has painted, each at a scale of its own.
pub(crate) struct Panes<'a> {
    context: &'a Context,
    right_to_left: &'a mut RightToLeft,
    /// In order, each with its transform from layout units to the window's pixels.
    painted: Vec<(TSTransform, Vec<ClippedShape>)>,
}

impl Panes<'_> {
    /// Gives `draw` a painter whose `screen` fills `area`, with `scale` pixels in each unit.
    pub(crate) fn paint(&mut self, area: Area, (screen, scale): (Rect, f32), draw: impl FnOnce(&Painter)) {
        // Text is rasterised at this scale. A pass for each pane would drop the other panes' cached text.
        self.context.input_mut(|input| input.pixels_per_point = scale);
        let painter = Painter::new(self.context.clone(), LayerId::background(), screen);
        draw(&painter);
        let mut shapes = self.context.graphics_mut(|layers| layers.drain(&[], &Default::default()));
        self.right_to_left.reorder(&painter, &mut shapes);
        if !shapes.is_empty() {
            self.painted.push((TSTransform::new(vec2(area.left as f32, area.top as f32), scale), shapes));
        }
    }
}

impl Default for Canvas {
    fn default() -> Self {
        let context = Context::default();
        context.set_fonts(theme::fonts());
        // It would rasterise and upload each glyph up to four times.
        context.all_styles_mut(|style| style.visuals.text_options.subpixel_binning = false);
        Self {
            context,
            textures: HashMap::new(),
            texts: Vec::new(),
            fallback: FontFallback::default(),
            waits_for_fonts: false,
            right_to_left: RightToLeft::default(),
        }
    }
}

impl Canvas {
    /// For pictures that are saved: a frame waits for the system's fonts, and does not show boxes until they come.
    pub fn waiting_for_fonts() -> Self {
        Self { waits_for_fonts: true, ..Self::default() }
    }

    /// Tessellates `overlay` for a screen of `size`, and gives `renderer` any texture that changed.
    pub fn draw(&mut self, overlay: &Overlay, size: Size, renderer: &mut dyn Renderer) -> Interface {
        self.run_passes(screen_layout(size, overlay.settings), &|panes| overlay.draw(panes, size), renderer)
    }

    /// As [`Self::draw`], with only a name in the bottom left corner, to label a picture.
    pub fn draw_caption(&mut self, name: &str, size: Size, renderer: &mut dyn Renderer) -> Interface {
        let layout = screen_layout(size, &Settings::default());
        let draw = |painter: &Painter| {
            let text = painter.layout_no_wrap(name.to_uppercase(), theme::display_font(44.0), theme::WHITE);
            let rect = Align2::LEFT_BOTTOM.anchor_size(layout.0.left_bottom() + vec2(44.0, -24.0), text.size());
            painter.add(slanted_rect(rect.expand2(vec2(20.0, 2.0)), theme::PANEL));
            painter.galley(rect.min, text, theme::WHITE);
        };
        self.run_passes(layout, &|panes| panes.paint(Area::whole(size), layout, draw), renderer)
    }

    fn run_passes(&mut self, layout: (Rect, f32), draw: &dyn Fn(&mut Panes), renderer: &mut dyn Renderer) -> Interface {
        loop {
            let interface = self.run_pass(layout, draw, renderer);
            if !(self.waits_for_fonts && self.fallback.wait(&self.context)) {
                return interface;
            }
        }
    }

    fn run_pass(&mut self, layout: (Rect, f32), draw: &dyn Fn(&mut Panes), renderer: &mut dyn Renderer) -> Interface {
        let (screen, scale) = layout;
        let mut input = RawInput { screen_rect: Some(screen), max_texture_side: Some(2048), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);

        self.context.begin_pass(input);
        let mut panes = Panes { context: &self.context, right_to_left: &mut self.right_to_left, painted: Vec::new() };
        draw(&mut panes);
        let panes = panes.painted;
        self.right_to_left.end_pass();
        let mut output = self.context.end_pass();

        for (id, patches) in output.textures_delta.set.drain() {
            self.update_texture(texture_id(id), &patches, renderer);
        }
        output.textures_delta.clear();

        self.texts.clear();
        let mut interface = Interface::default();
        for (to_pixels, shapes) in panes {
            for clipped in &shapes {
                if let Shape::Text(text) = &clipped.shape {
                    self.texts.push((text.galley.clone(), to_pixels * text.visual_bounding_rect()));
                }
            }
            for clipped in self.context.tessellate(shapes, to_pixels.scaling) {
                if let Primitive::Mesh(mesh) = &clipped.primitive {
                    append_mesh(&mut interface, mesh, clipped.clip_rect, to_pixels);
                }
            }
        }
        self.fallback.update(&self.context, self.texts.iter().map(|(galley, _)| galley.text()));
        interface
    }

    /// Each piece of text in the last frame, in the order drawn, with its left, top, right and bottom in pixels. This
    /// is how tests read the screen.
    pub fn visible_text(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        self.texts.iter().map(|(galley, rect)| (galley.text(), [rect.left(), rect.top(), rect.right(), rect.bottom()]))
    }

    fn update_texture(&mut self, id: TextureId, patches: &[ImageDelta], renderer: &mut dyn Renderer) {
        for patch in patches {
            self.apply_patch(id, patch);
        }
        match (self.textures.get(&id), patched_rows(patches)) {
            (Some(image), Some(rows)) => renderer.update_texture(id, image, rows),
            (Some(image), None) => renderer.upload_texture(id, image),
            (None, _) => {}
        }
    }

    fn apply_patch(&mut self, id: TextureId, patch: &ImageDelta) {
        let ImageData::Color(source) = &patch.image;
        let [width, height] = source.resolution();
        let pixels: Vec<[u8; 4]> = source.pixels().iter().map(|pixel| pixel.to_array()).collect();
        if let (Some([left, top]), Some(image)) = (patch.pos, self.textures.get_mut(&id)) {
            let rows = image.pixels.chunks_mut(image.size.width as usize).skip(top);
            for (row, patch_row) in rows.zip(pixels.chunks(width.max(1))) {
                row[left..left + width].copy_from_slice(patch_row);
            }
        } else {
            self.textures.insert(id, Image { size: Size { width: width as u32, height: height as u32 }, pixels });
        }
    }
}

/// The range of rows that the patches touch. `None` if one of them is a whole new texture.
fn patched_rows(patches: &[ImageDelta]) -> Option<Range<u32>> {
    let rows = |patch: &ImageDelta| patch.pos.map(|[_, top]| top as u32..(top + patch.image.height()) as u32);
    patches.iter().map(rows).reduce(|a, b| a.zip(b).map(|(a, b)| a.start.min(b.start)..a.end.max(b.end)))?
}

fn texture_id(id: egui::TextureId) -> TextureId {
    let (egui::TextureId::Managed(number) | egui::TextureId::User(number)) = id;
    TextureId(number)
}

fn append_mesh(interface: &mut Interface, mesh: &egui::Mesh, clip: Rect, to_pixels: TSTransform) {
    let clip = to_pixels * clip;
    let (first_vertex, first_index) = (interface.vertices.len() as u32, interface.indices.len() as u32);
    interface.vertices.extend(mesh.vertices.iter().map(|vertex| InterfaceVertex {
        position: (to_pixels * vertex.pos).into(),
        uv: vertex.uv.into(),
        color: vertex.color.to_array(),
    }));
    interface.indices.extend(mesh.indices.iter().map(|index| first_vertex + index));
    interface.batches.push(InterfaceBatch {
        texture: texture_id(mesh.texture_id),
        clip: [clip.left(), clip.top(), clip.right(), clip.bottom()],
        indices: first_index..interface.indices.len() as u32,
    });
}
