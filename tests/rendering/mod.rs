//! The renderer alone, on scenes of plain boxes, checked in the pixels at every preset.

mod geometry;
mod light;
mod settings;

use nalgebra::{Matrix4, UnitQuaternion, Vector3};
use systemflare_render::WgpuRenderer;
use systemflare_scene::{
    Color, Graphics, Image, Instance, Layer, Mesh, MeshId, Quality, Renderer, Scene, Size, Target, Vertex, linear,
};

use crate::pictures::brightness;
use crate::support::{assert_near, changes};

const SIZE: Size = Size { width: 160, height: 120 };
const PRESETS: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];
/// From this high, the picture shows ten pixels to the AU.
const EYE_HEIGHT: f32 = 6.0;

const GREY: MeshId = MeshId(0);
const BLACK: MeshId = MeshId(1);
const LAMP: MeshId = MeshId(2);

/// A camera that looks straight down on the middle of a grey floor, with +X to the right and the sun on that side.
struct Stage {
    renderer: WgpuRenderer,
    scene: Scene,
}

impl Stage {
    fn new(graphics: impl Into<Graphics>) -> Self {
        let mut renderer = WgpuRenderer::open(Target::Offscreen, SIZE, graphics.into()).unwrap();
        for (id, color) in [(GREY, [190, 190, 190, 0]), (BLACK, [0; 4]), (LAMP, [64, 232, 255, 255])] {
            renderer.upload_mesh(id, &cube(color));
        }
        let mut scene = Scene::default();
        scene.camera.position.y = EYE_HEIGHT;
        scene.camera.rotation = UnitQuaternion::from_euler_angles(-90_f32.to_radians(), 0.0, 0.0);
        scene.camera.fov = 90.0;
        scene.sky.gradient = [[255, 194, 122], [240, 140, 120], [138, 95, 180], [28, 42, 110]].map(linear);
        (scene.sky.sun, scene.sky.shade) = (linear([255, 200, 144]), linear([116, 132, 216]));
        scene.sky.sun_direction = Vector3::new(2.0, 1.0, 0.0).normalize();
        scene.instances.push(block(GREY, Layer::Terrain, [0.0, -0.5, 0.0], [200.0, 1.0, 200.0]));
        Self { renderer, scene }
    }

    fn shoot(&mut self, change: impl FnOnce(&mut Scene)) -> Image {
        let mut scene = self.scene.clone();
        change(&mut scene);
        self.renderer.draw(&scene).unwrap();
        self.renderer.read_back().unwrap()
    }

    fn shoot_with(&mut self, instances: &[Instance]) -> Image {
        self.shoot(|scene| scene.instances.extend(instances))
    }
}

/// One AU wide, with no markings or trim.
fn cube(color: [u8; 4]) -> Mesh {
    let mut mesh = Mesh::default();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let (normal, across) = (Vector3::ith(axis, side), Vector3::ith((axis + 1) % 3, 1.0));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| index + mesh.vertices.len() as u32));
        mesh.vertices.extend([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Vertex {
            position: ((normal + across * x + normal.cross(&across) * y) / 2.0).into(),
            normal: normal.into(),
            edges: [1000.0; 4],
            color,
            ..Vertex::default()
        }));
    }
    mesh
}

fn block(mesh: MeshId, layer: Layer, center: [f32; 3], size: [f32; 3]) -> Instance {
    Instance::new(mesh, layer, Matrix4::new_nonuniform_scaling(&size.into()).append_translation(&center.into()))
}

/// The pixel that shows the floor at this X and Z.
fn floor_at(image: &Image, x: f32, z: f32) -> [u8; 4] {
    image.pixels[(60.0 + z * 10.0) as usize * SIZE.width as usize + (80.0 + x * 10.0) as usize]
}

fn brightness_at(image: &Image, x: f32, z: f32) -> f64 {
    brightness(floor_at(image, x, z))
}

fn differing(a: &Image, b: &Image) -> usize {
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| (brightness(**a) - brightness(**b)).abs() > 8.0).count()
}

fn scaled(quality: Quality, render_scale: f64) -> Graphics {
    let mut graphics = Graphics::from(quality);
    graphics.render_scale = render_scale;
    graphics
}
