//! The renderers alone, checked in the pixels: what any must do, and then wgpu's at every preset.

mod backends;
mod conformance;
mod geometry;
mod light;
mod recovery;
mod settings;
pub(crate) mod stage;

use nalgebra::{UnitQuaternion, Vector3};
use stage::*;
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Color, Image, Instance, Layer, Mesh, MeshId, Quality, Renderer, linear};

use crate::pictures::brightness;
use testkit::{assert_near, changes};

type Stage = stage::Stage<WgpuRenderer>;

#[test]
fn the_wgpu_renderer_conforms() {
    conformance::check::<WgpuRenderer>();
}

#[test]
fn the_software_renderer_conforms() {
    conformance::check::<SoftwareRenderer>();
}

fn brightness_at(image: &Image, x: f32, z: f32) -> f64 {
    brightness(floor_at(image, x, z))
}

fn differing(a: &Image, b: &Image) -> usize {
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| (brightness(**a) - brightness(**b)).abs() > 8.0).count()
}
