//! An example renderer: the whole game in wireframe, through the public `Renderer` trait alone.
//!
//! `cargo run --release --example wireframe` plays it, and `docs/writing-a-renderer.md` walks through it.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use nalgebra::{Vector2, Vector3};
use softbuffer::{Context, SoftBufferError, Surface};
use systemflare_client::{Launch, PlayError};
use systemflare_scene::{
    Graphics, Image, Mesh, MeshId, Quality, RenderError, Renderer, Scene, Size, Target, TextureId, Window,
};

const NEAR: f32 = 0.05;

fn main() -> Result<(), PlayError> {
    systemflare_client::play::<Wireframe>(Launch::usual(), None, &mut |_| ())
}

struct Wireframe {
    surface: Option<Surface<Arc<dyn Window>, Arc<dyn Window>>>,
    meshes: HashMap<MeshId, Mesh>,
    textures: HashMap<TextureId, Image>,
    frame: Image,
}

impl Renderer for Wireframe {
    fn open(target: Target, size: Size, _: Graphics) -> Result<Self, RenderError> {
        let surface = match target {
            Target::Window(window) => Some(Context::new(window.clone()).and_then(|it| Surface::new(&it, window))),
            Target::Offscreen => None,
        };
        let surface = surface.transpose().map_err(refusal)?;
        Ok(Self {
            surface,
            meshes: HashMap::new(),
            textures: HashMap::new(),
            frame: Image { size, pixels: Vec::new() },
        })
    }

    fn configure(&mut self, _: Graphics) {}

    fn quality(&self) -> Quality {
        Quality::Low
    }

    fn resize(&mut self, size: Size) {
        self.frame.size = size;
    }

    fn upload_mesh(&mut self, id: MeshId, mesh: &Mesh) {
        self.meshes.insert(id, mesh.clone());
    }

    fn upload_texture(&mut self, id: TextureId, image: &Image) {
        self.textures.insert(id, image.clone());
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let Size { width, height } = self.frame.size;
        let (Some(width), Some(height)) = (NonZeroU32::new(width), NonZeroU32::new(height)) else { return Ok(()) };
        self.frame.pixels = vec![[10, 12, 30, 255]; (width.get() * height.get()) as usize];
        draw_world(&mut self.frame, scene, &self.meshes);
        draw_interface(&mut self.frame, scene, &self.textures);

        let Some(surface) = &mut self.surface else { return Ok(()) };
        surface.resize(width, height).map_err(refusal)?;
        let mut buffer = surface.buffer_mut().map_err(refusal)?;
        buffer.iter_mut().zip(&self.frame.pixels).for_each(|(to, &from)| *to = u32::from_be_bytes(from) >> 8);
        buffer.present().map_err(refusal)
    }

    fn read_back(&mut self) -> Result<Image, RenderError> {
        Ok(self.frame.clone())
    }
}

fn refusal(error: SoftBufferError) -> RenderError {
    RenderError(format!("the window cannot be drawn on: {error}"))
}

fn draw_world(frame: &mut Image, scene: &Scene, meshes: &HashMap<MeshId, Mesh>) {
    let middle = Vector2::new(frame.size.width as f32, frame.size.height as f32) / 2.0;
    let focal = middle.y / ((scene.camera.fov + scene.effects.fov_bonus).to_radians() / 2.0).tan();
    let mut line = |ends: [Vector3<f32>; 2], [red, green, blue, _]: [u8; 4]| {
        let [a, b] = ends.map(|end| scene.camera.rotation.inverse() * (end - scene.camera.position));
        if a.z.min(b.z) < -NEAR {
            // Clip the line to the near plane.
            let cut = a.lerp(&b, (-NEAR - a.z) / (b.z - a.z));
            let ends = [a, b].map(|end| if end.z > -NEAR { cut } else { end });
            let [a, b] = ends.map(|end| middle + Vector2::new(end.x, -end.y) * focal / -end.z);
            let steps = (b - a).amax().clamp(1.0, 4096.0);
            (0..=steps as u32).for_each(|step| plot(frame, a.lerp(&b, step as f32 / steps), [red, green, blue, 255]));
        }
    };
    for instance in &scene.instances {
        let Some(mesh) = meshes.get(&instance.mesh) else { continue };
        let place = |index: u32| instance.transform.transform_point(&mesh.vertices[index as usize].position.into());
        for &[a, b, c] in mesh.indices.as_chunks().0 {
            let (color, [a, b, c]) = (mesh.vertices[a as usize].color, [a, b, c].map(|index| place(index).coords));
            if (b - a).cross(&(c - a)).dot(&(scene.camera.position - a)) > 0.0 {
                for edge in [[a, b], [b, c], [c, a]] {
                    line(edge, color);
                }
            }
        }
    }
    for stroke in &scene.strokes {
        line(stroke.ends, [255; 4]);
    }
}

fn draw_interface(frame: &mut Image, Scene { interface, .. }: &Scene, textures: &HashMap<TextureId, Image>) {
    for batch in &interface.batches {
        let Some(Image { size, pixels }) = textures.get(&batch.texture) else { continue };
        let [left, top, right, bottom] = batch.clip;
        for triangle in interface.indices[batch.indices.start as usize..batch.indices.end as usize].as_chunks::<3>().0 {
            let corners = triangle.map(|index| interface.vertices[index as usize]);
            let [a, b, c] = corners.map(|corner| Vector2::from(corner.position));
            let (min, max) =
                (a.inf(&b).inf(&c).sup(&[left, top].into()), a.sup(&b).sup(&c).inf(&[right, bottom].into()));
            let rows = min.y as u32..max.y.ceil() as u32;
            for (x, y) in rows.flat_map(|y| (min.x as u32..max.x.ceil() as u32).map(move |x| (x, y))) {
                let at = Vector2::new(x as f32 + 0.5, y as f32 + 0.5);
                let weights = [(b, c), (c, a), (a, b)].map(|(p, q)| (p - at).perp(&(q - at)) / (b - a).perp(&(c - a)));
                if weights.iter().all(|&weight| weight >= 0.0) {
                    let mixed = |of: &dyn Fn(usize) -> f32| (0..3).map(|it| of(it) * weights[it]).sum::<f32>();
                    let along = |axis: usize, side: u32| {
                        ((mixed(&|it| corners[it].uv[axis]) * side as f32) as u32).min(side - 1)
                    };
                    let texel = pixels[(along(1, size.height) * size.width + along(0, size.width)) as usize];
                    let channel = |n: usize| mixed(&|it| corners[it].color[n].into()) * f32::from(texel[n]) / 255.0;
                    plot(frame, at, std::array::from_fn(|n| channel(n).round() as u8));
                }
            }
        }
    }
}

/// Blends a colour with premultiplied alpha into the pixel at `at`, if there is one.
fn plot(Image { size, pixels }: &mut Image, at: Vector2<f32>, color: [u8; 4]) {
    if at.min() >= 0.0 && (at.x as u32) < size.width && (at.y as u32) < size.height {
        let pixel = &mut pixels[(at.y as u32 * size.width + at.x as u32) as usize];
        let left = |under: u8| (u16::from(under) * u16::from(255 - color[3]) / 255) as u8;
        *pixel = std::array::from_fn(|n| color[n].saturating_add(left(pixel[n])));
    }
}
