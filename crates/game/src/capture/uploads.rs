//! Keeps a copy of all that the window's renderer is given, so that another can draw the same scene.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId,
};

/// It is cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct UploadCache {
    meshes: BTreeMap<MeshId, Arc<Mesh>>,
    textures: BTreeMap<TextureId, Arc<Image>>,
}

impl UploadCache {
    /// A renderer that passes everything on to `renderer`, and keeps each upload here.
    pub(crate) fn wrap<'a>(&'a mut self, renderer: &'a mut dyn Renderer) -> CachingRenderer<'a> {
        CachingRenderer { cache: self, renderer }
    }

    pub(super) fn upload_to(&self, renderer: &mut dyn Renderer) {
        for (&id, mesh) in &self.meshes {
            renderer.upload_mesh(id, mesh);
        }
        for (&id, image) in &self.textures {
            renderer.upload_texture(id, image);
        }
    }
}

pub(crate) struct CachingRenderer<'a> {
    cache: &'a mut UploadCache,
    renderer: &'a mut dyn Renderer,
}

impl CachingRenderer<'_> {
    pub(crate) fn cache(&self) -> &UploadCache {
        self.cache
    }
}

#[warn(clippy::missing_trait_methods, reason = "a default would hide the other renderer's method")]
impl Renderer for CachingRenderer<'_> {
    fn open(_: Target, _: Size, _: Graphics) -> Result<Self, RenderError> {
        Err(RenderError("this renderer only wraps another".to_owned()))
    }

    fn configure(&mut self, graphics: Graphics) {
        self.renderer.configure(graphics);
    }

    fn prepare(&mut self, quality: Quality) {
        self.renderer.prepare(quality);
    }

    fn quality(&self) -> Quality {
        self.renderer.quality()
    }

    fn resize(&mut self, size: Size) {
        self.renderer.resize(size);
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.cache.meshes.insert(id, Arc::new(mesh.clone()));
        self.renderer.upload_mesh(id, mesh);
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.cache.textures.insert(id, Arc::new(image.clone()));
        self.renderer.upload_texture(id, image);
    }

    fn update_texture(&mut self, id: TextureId, image: &Image, rows: Range<u32>) {
        let kept = self.cache.textures.entry(id).or_insert_with(|| Arc::new(image.clone()));
        let [start, end] = [rows.start, rows.end].map(|row| row as usize * image.size.width as usize);
        Arc::make_mut(kept).pixels[start..end].copy_from_slice(&image.pixels[start..end]);
        self.renderer.update_texture(id, image, rows);
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        self.renderer.draw(scene)
    }

    fn draws_views(&self) -> bool {
        self.renderer.draws_views()
    }

    fn skipped_frame(&self) -> bool {
        self.renderer.skipped_frame()
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        self.renderer.read_back()
    }
}
