//! Split-screen for a renderer that draws only one view, by rendering to textures.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use crate::{
    Area, Graphics, Image, Interface, InterfaceBatch, InterfaceVertex, Mesh, MeshId, Quality, RenderError, Renderer,
    Scene, Size, Target, TextureId,
};

/// The views' pictures are uploaded from this id on. The game's own textures are below it.
const FIRST_TEXTURE: u64 = 256;

type Opened<'a> = Result<Box<dyn Renderer + 'a>, RenderError>;

/// Draws each view of a split scene with a second, offscreen renderer, and hands the pictures to the first as part of
/// the interface. Any other scene is passed on as it is.
pub struct Compositor<'a> {
    shown: Box<dyn Renderer + 'a>,
    offscreen: Offscreen<'a>,
    open: Box<dyn Fn(Size, Graphics) -> Opened<'a> + 'a>,
    /// Every mesh, until the offscreen renderer is opened.
    meshes: BTreeMap<MeshId, Mesh>,
    size: Size,
    graphics: Graphics,
}

enum Offscreen<'a> {
    /// Nothing is spent on it until the first split scene.
    NotNeeded,
    Open(Box<dyn Renderer + 'a>),
    /// It cannot be opened or read, so the first view fills the picture.
    Failed,
}

impl<'a> Compositor<'a> {
    /// A renderer that [draws views](Renderer::draws_views): `renderer` itself if it does, and otherwise a compositor
    /// round it. It must be newly opened, with `size` and `graphics`. `open` opens another on [`Target::Offscreen`].
    pub fn wrap(
        renderer: Box<dyn Renderer + 'a>,
        size: Size,
        graphics: Graphics,
        open: impl Fn(Size, Graphics) -> Opened<'a> + 'a,
    ) -> Box<dyn Renderer + 'a> {
        if renderer.draws_views() {
            return renderer;
        }
        let (open, meshes) = (Box::new(open), BTreeMap::new());
        Box::new(Self { shown: renderer, offscreen: Offscreen::NotNeeded, open, meshes, size, graphics })
    }

    /// Draws a view's world into a picture of `size`.
    fn draw_offscreen(&mut self, view: &Scene, size: Size) -> Result<Image, RenderError> {
        if matches!(self.offscreen, Offscreen::NotNeeded) {
            let mut renderer = (self.open)(size, self.graphics)?;
            for (id, mesh) in std::mem::take(&mut self.meshes) {
                renderer.upload_mesh(id, &mesh);
            }
            self.offscreen = Offscreen::Open(renderer);
        }
        let Offscreen::Open(renderer) = &mut self.offscreen else {
            return Err(RenderError("the renderer cannot draw offscreen".to_owned()));
        };
        renderer.configure(self.graphics);
        renderer.resize(size);
        renderer.draw(&world_of(view))?;
        renderer.read_back()
    }

    /// A scene with no world, whose interface is the views' pictures and then `scene`'s own.
    fn composite(&mut self, scene: &Scene) -> Result<Scene, RenderError> {
        let mut pictures = Interface::default();
        for (id, (view, area)) in (FIRST_TEXTURE..).map(TextureId).zip(scene.views_in(self.size)) {
            let picture = self.draw_offscreen(view, area.size)?;
            self.shown.upload_texture(id, &picture);
            append(&mut pictures, &rectangle(id, area));
        }
        append(&mut pictures, &scene.interface);
        Ok(Scene { camera: scene.camera, sky: scene.sky, time: scene.time, interface: pictures, ..Scene::default() })
    }
}

/// A view's world alone, to fill a picture.
fn world_of(view: &Scene) -> Scene {
    let Scene { camera, sky, time, effects, .. } = *view;
    let (instances, strokes) = (view.instances.clone(), view.strokes.clone());
    Scene { camera, sky, time, instances, strokes, effects, ..Scene::default() }
}

/// All of a texture, over `area`.
fn rectangle(texture: TextureId, area: Area) -> Interface {
    let clip @ [left, top, right, bottom] = area.edges();
    let corner = |u: f32, v: f32| InterfaceVertex {
        position: [left + (right - left) * u, top + (bottom - top) * v],
        uv: [u, v],
        color: [255; 4],
    };
    Interface {
        vertices: vec![corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0)],
        indices: vec![0, 1, 2, 0, 2, 3],
        batches: vec![InterfaceBatch { texture, clip, indices: 0..6 }],
    }
}

fn append(to: &mut Interface, more: &Interface) {
    let (first_vertex, first_index) = (to.vertices.len() as u32, to.indices.len() as u32);
    to.vertices.extend_from_slice(&more.vertices);
    to.indices.extend(more.indices.iter().map(|index| index.saturating_add(first_vertex)));
    to.batches.extend(more.batches.iter().map(|batch| {
        let [start, end] = [batch.indices.start, batch.indices.end].map(|index| index.saturating_add(first_index));
        InterfaceBatch { indices: start..end, ..batch.clone() }
    }));
}

#[warn(clippy::missing_trait_methods, reason = "a default would hide the other renderer's method")]
impl Renderer for Compositor<'_> {
    fn open(_: Target, _: Size, _: Graphics) -> Result<Self, RenderError> {
        Err(RenderError("a compositor only wraps another renderer".to_owned()))
    }

    fn configure(&mut self, graphics: Graphics) {
        self.graphics = graphics;
        self.shown.configure(graphics);
    }

    fn prepare(&mut self, quality: Quality) {
        self.shown.prepare(quality);
    }

    fn quality(&self) -> Quality {
        self.shown.quality()
    }

    fn resize(&mut self, size: Size) {
        self.size = size;
        self.shown.resize(size);
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.shown.upload_mesh(id, mesh);
        match &mut self.offscreen {
            Offscreen::NotNeeded => _ = self.meshes.insert(id, mesh.clone()),
            Offscreen::Open(renderer) => renderer.upload_mesh(id, mesh),
            Offscreen::Failed => {}
        }
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.shown.upload_texture(id, image);
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, rows: Range<u32>) {
        self.shown.update_texture(id, image, rows);
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        if !scene.is_split() {
            return self.shown.draw(scene);
        }
        let composite = self.composite(scene).unwrap_or_else(|error| {
            if !matches!(std::mem::replace(&mut self.offscreen, Offscreen::Failed), Offscreen::Failed) {
                let _ = writeln!(std::io::stderr(), "warning: only the first player's view is drawn: {error}");
            }
            Scene { interface: scene.interface.clone(), ..world_of(scene) }
        });
        self.shown.draw(&composite)
    }

    fn draws_views(&self) -> bool {
        true
    }

    fn skipped_frame(&self) -> bool {
        self.shown.skipped_frame()
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        self.shown.read_back()
    }
}
