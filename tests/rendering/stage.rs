//! A test fixture for any renderer: a scene of plain boxes, and helpers to draw it and read its pixels.

use nalgebra::{Matrix4, UnitQuaternion, Vector3};
use systemflare_scene::{
    Graphics, Image, Instance, InterfaceBatch, InterfaceVertex, Layer, Mesh, MeshId, Quality, Renderer, Scene, Size,
    Target, TextureId, Vertex, linear,
};

pub const SIZE: Size = Size { width: 160, height: 120 };
pub const PRESETS: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];
/// From this high, the picture shows ten pixels to the AU.
pub const EYE_HEIGHT: f32 = 6.0;

pub const GREY: MeshId = MeshId(0);
pub const BLACK: MeshId = MeshId(1);
pub const LAMP: MeshId = MeshId(2);

pub const COLUMNS: [[u8; 4]; 2] = [[0, 0, 0, 255], [255; 4]];

/// A camera that looks straight down on the middle of a grey floor, with +X to the right and the sun on that side.
pub struct SceneFixture<R> {
    pub renderer: R,
    pub scene: Scene,
}

impl<R: Renderer> SceneFixture<R> {
    pub fn new(graphics: impl Into<Graphics>) -> Self {
        Self::with_target(Target::Offscreen, graphics.into())
    }

    pub fn with_target(target: Target, graphics: Graphics) -> Self {
        let mut renderer = R::open(target, SIZE, graphics).unwrap();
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

    /// Adds a tilted black tile, and in the top left corner an interface of alternate black and white columns.
    pub fn with_tile_and_overlay(mut self) -> Self {
        let mut tile = block(BLACK, Layer::Moving, [0.0; 3], [5.0, 0.02, 5.0]);
        tile.transform = Matrix4::from_euler_angles(0.0, 0.2, 0.0) * tile.transform;
        self.scene.instances.push(tile);
        let columns = Image { size: Size { width: 8, height: 1 }, pixels: COLUMNS.repeat(4) };
        self.renderer.upload_texture(TextureId(3), &columns);
        add_panel(&mut self.scene, TextureId(3), [0.0, 0.0, 8.0, 8.0], [255; 4]);
        self
    }

    /// Draws a copy of the scene with `change` applied, and reads the result back.
    pub fn render(&mut self, change: impl FnOnce(&mut Scene)) -> Image {
        let mut scene = self.scene.clone();
        change(&mut scene);
        self.renderer.draw(&scene).unwrap();
        self.renderer.read_back().unwrap()
    }

    pub fn render_with(&mut self, instances: &[Instance]) -> Image {
        self.render(|scene| scene.instances.extend(instances))
    }
}

/// One AU wide, with no markings or trim.
pub fn cube(color: [u8; 4]) -> Mesh {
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

pub fn block(mesh: MeshId, layer: Layer, center: [f32; 3], size: [f32; 3]) -> Instance {
    Instance::new(mesh, layer, Matrix4::new_nonuniform_scaling(&size.into()).append_translation(&center.into()))
}

/// The pixel that shows the floor at this X and Z.
pub fn floor_at(image: &Image, x: f32, z: f32) -> [u8; 4] {
    image.pixels[(60.0 + z * 10.0) as usize * SIZE.width as usize + (80.0 + x * 10.0) as usize]
}

pub fn scaled(quality: Quality, render_scale: f64) -> Graphics {
    let mut graphics = Graphics::from(quality);
    graphics.render_scale = render_scale;
    graphics
}

/// Adds a rectangle that shows the whole of a texture to the interface, as one triangle of each winding.
pub fn add_panel(scene: &mut Scene, texture: TextureId, [left, top, right, bottom]: [f32; 4], color: [u8; 4]) {
    let interface = &mut scene.interface;
    let (vertex, index) = (interface.vertices.len() as u32, interface.indices.len() as u32);
    interface.vertices.extend([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| InterfaceVertex {
        position: [left + u * (right - left), top + v * (bottom - top)],
        uv: [u, v],
        color,
    }));
    interface.indices.extend([0, 1, 2, 0, 3, 2].map(|corner| vertex + corner));
    interface.batches.push(InterfaceBatch { texture, clip: [-9.0, -9.0, 999.0, 999.0], indices: index..index + 6 });
}
