//! One view of a frame, culled and with its uniforms written. In split-screen there are several.

use systemflare_scene::{Area, Scene, Size};

use crate::draw_lists::DrawLists;
use crate::frame_data::FrameData;
use crate::gpu::Gpu;
use crate::meshes::MeshStore;
use crate::passes::blob_shadows;
use crate::passes::world::BlendedRecords;
use crate::preset::RenderPreset;
use crate::projection::Perspective;
use crate::shadow_projection::ShadowFrame;
use crate::terrain::TerrainCache;
use crate::uniforms::{FrameLayout, FrameUniforms};

pub(crate) struct PreparedView<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) area: Area,
    /// The resolution at which its world is drawn.
    pub(crate) world_size: Size,
    pub(crate) uniforms: &'a FrameUniforms,
    pub(crate) shadows: ShadowFrame,
    pub(crate) draw_lists: DrawLists,
    pub(crate) blended: BlendedRecords,
}

/// What all the views of a frame share.
pub(crate) struct ViewPreparer<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) preset: RenderPreset,
    pub(crate) meshes: &'a MeshStore,
    pub(crate) terrain: &'a TerrainCache,
    /// Gets every view's records, for one upload.
    pub(crate) data: &'a mut FrameData,
}

impl ViewPreparer<'_> {
    pub(crate) fn prepare<'a>(
        &mut self,
        scene: &'a Scene,
        area: Area,
        world_size: Size,
        shadows: ShadowFrame,
        uniforms: &'a FrameUniforms,
    ) -> PreparedView<'a> {
        let perspective = Perspective::new(scene, area.size);
        let frustum = perspective.frustum();
        let culls_back_faces = self.gpu.is_software && scene.area.is_some();
        let draw_lists =
            DrawLists::new(self.data, scene, self.meshes, &frustum, &shadows, self.preset, culls_back_faces);
        let blobs = blob_shadows::collect(scene, self.meshes, self.terrain, &frustum);
        let blended = BlendedRecords::new(self.data, blobs, &scene.strokes);
        let records = [draw_lists.clusters, blended.blob_shadows, blended.strokes];
        let layout = FrameLayout { world_size, output_size: area.size, records };
        uniforms.write(self.gpu, scene, &perspective, &shadows, layout);
        PreparedView { scene, area, world_size, uniforms, shadows, draw_lists, blended }
    }
}
