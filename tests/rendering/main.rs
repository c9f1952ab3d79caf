//! The renderers with no game, tested on their pixels: conformance for both, and wgpu's features at every preset.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

mod backends;
mod geometry;
mod light;
mod recovery;
mod settings;
mod views;

use nalgebra::{UnitQuaternion, Vector3};
use rendering_tests::conformance;
use rendering_tests::stage::*;
use systemflare_raster::SoftwareRenderer;
use systemflare_render::WgpuRenderer;
use systemflare_scene::{Color, Image, Instance, Layer, Mesh, MeshId, Quality, Renderer, linear};
use testkit::{assert_near, brightness, deltas};

type WgpuFixture = SceneFixture<WgpuRenderer>;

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

/// How many pixels differ visibly in brightness.
fn differing(a: &Image, b: &Image) -> usize {
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| (brightness(**a) - brightness(**b)).abs() > 8.0).count()
}
