//! Triangle setup and flat shading. A face is a mesh's triangle on screen, with its finished colours.

use nalgebra::Vector3;
use rayon::prelude::*;
use systemflare_scene::{Instance, Marking, Scene, Vertex};

use crate::framebuffer::DisplayColor;
use crate::light::{incident_light, lit, tone_map};
use crate::mesh::MeshMap;
use crate::projection::Projection;
use crate::triangle::Triangle;

/// Red, green, blue and glow.
const CHEVRON_COLOR: [u8; 4] = [237, 237, 241, 25];

/// A visible triangle, with its colours lit and tone mapped.
pub(crate) struct ShadedFace<'a> {
    pub(crate) triangle: Triangle,
    pub(crate) vertices: &'a [Vertex; 3],
    /// Each vertex's height in the world, for the height fog.
    pub(crate) heights: Vector3<f32>,
    pub(crate) color: DisplayColor,
    pub(crate) trim: DisplayColor,
    /// The colour of its chevrons or stripes.
    pub(crate) bars: DisplayColor,
    pub(crate) opacity_sixteenths: u8,
}

/// The front-facing triangles on screen, in the chunks that the threads worked on.
pub(crate) fn visible<'a>(scene: &Scene, meshes: &'a MeshMap, projection: &Projection) -> Vec<Vec<ShadedFace<'a>>> {
    let known = scene.instances.iter().filter_map(|instance| Some((instance, meshes.get(&instance.mesh)?)));
    let chunks = known.flat_map(|(instance, mesh)| {
        let matrix = projection.for_model(&instance.transform);
        mesh.iter().filter(move |chunk| chunk.may_show(&matrix, projection)).map(move |chunk| (instance, matrix, chunk))
    });
    let faces = chunks.collect::<Vec<_>>().into_par_iter().map(|(instance, matrix, chunk)| {
        let face = |vertices: &'a [Vertex; 3]| {
            let projected = vertices.each_ref().map(|vertex| matrix * Vector3::from(vertex.position).push(1.0));
            let triangle = Triangle::new(projected, projection.width, projection.height)?;
            Some(ShadedFace::new(triangle, vertices, instance, scene))
        };
        chunk.triangles.iter().filter_map(face).collect()
    });
    faces.collect()
}

impl<'a> ShadedFace<'a> {
    fn new(triangle: Triangle, vertices: &'a [Vertex; 3], instance: &Instance, scene: &Scene) -> Self {
        let [a, b, c] = vertices.each_ref().map(|at| (instance.transform * Vector3::from(at.position).push(1.0)).xyz());
        let normal = (b - a).cross(&(c - a)).normalize();
        let light = incident_light(normal, &scene.sky);
        let grazing = 1.0 - ((a + b + c) / 3.0 - scene.camera.position).normalize().dot(&normal).abs();
        // Even black paint shows some of the sky.
        let added = instance.rim * grazing.powi(2) + (scene.sky.shade + scene.sky.gradient[2]) * 0.02;
        let shade = |color, light| tone_map(lit(color, light, instance.glow) + added, &scene.effects);

        let Vertex { color, trim, marking, .. } = vertices[0];
        let trim = shade(trim, light * 1.15);
        Self {
            triangle,
            vertices,
            heights: Vector3::new(a.y, b.y, c.y),
            color: shade(color, light),
            trim,
            bars: if marking == Marking::Chevrons as u32 { shade(CHEVRON_COLOR, light) } else { trim },
            opacity_sixteenths: (instance.opacity * 16.0 + 0.5) as u8,
        }
    }
}
