//! Quality and render scale, changed while the renderer runs.

use systemflare_scene::{InterfaceBatch, InterfaceVertex, TextureId};

use super::*;

/// A tilted black tile on the floor, and in the top left corner an interface of alternate black and white columns.
fn furnished(graphics: impl Into<Graphics>) -> Stage {
    let mut stage = Stage::new(graphics);
    let mut tile = block(BLACK, Layer::Moving, [0.0; 3], [5.0, 0.02, 5.0]);
    tile.transform = Matrix4::from_euler_angles(0.0, 0.2, 0.0) * tile.transform;
    stage.scene.instances.push(tile);

    let columns = Image { size: Size { width: 8, height: 1 }, pixels: [[0, 0, 0, 255], [255; 4]].repeat(4) };
    stage.renderer.upload_texture(TextureId(3), &columns);
    let corner = |uv: [f32; 2]| InterfaceVertex { position: uv.map(|part| part * 8.0), uv, color: [255; 4] };
    let interface = &mut stage.scene.interface;
    interface.vertices = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner).into();
    interface.indices = vec![0, 1, 2, 0, 2, 3];
    interface.batches.push(InterfaceBatch { texture: TextureId(3), clip: [0.0, 0.0, 160.0, 120.0], indices: 0..6 });
    stage
}

#[test]
fn automatic_quality_is_low_on_a_software_adapter_and_high_on_any_other() {
    let renderer = Stage::new(Quality::Auto).renderer;
    let in_software = ["llvmpipe", "SwiftShader", "Basic Render"].iter().any(|name| renderer.adapter().contains(name));
    assert_eq!(renderer.quality(), if in_software { Quality::Low } else { Quality::High });
}

#[test]
fn a_change_of_quality_shows_in_the_next_frame_with_meshes_and_textures_kept() {
    let mut stage = furnished(Quality::High);
    let mut last = stage.shoot(|_| ());
    for quality in PRESETS {
        stage.renderer.configure(quality.into());
        assert_eq!(stage.renderer.quality(), quality);
        let image = stage.shoot(|_| ());
        assert!(image == furnished(quality).shoot(|_| ()) && image != last, "{quality:?}");
        last = image;
    }
}

#[test]
fn render_scale_changes_how_sharp_the_world_is_and_never_the_interface() {
    for quality in [Quality::Low, Quality::High] {
        let mut stage = furnished(quality);
        let full = stage.shoot(|_| ());
        let [quarter, half, double, back] = [0.25, 0.5, 2.0, 1.0].map(|scale| {
            stage.renderer.configure(scaled(quality, scale));
            let image = stage.shoot(|_| ());
            assert_eq!(image.size, SIZE);
            assert_eq!(image.pixels[..8], [[0, 0, 0, 255], [255; 4]].repeat(4));
            image
        });
        assert!(back == full);
        let [quarter, half, double] = [quarter, half, double].map(|image| differing(&image, &full));
        // Only the tile's outline, of 200 pixels, may change, and in a band as wide as the world's pixels.
        assert!(quarter > half * 3 / 2 && quarter < 1600 && half > double && double > 0, "{quarter} {half} {double}");
    }
}

#[test]
fn a_render_scale_out_of_range_is_the_nearest_in_it() {
    let mut stage = furnished(Quality::Low);
    let mut at = |scale| {
        stage.renderer.configure(scaled(Quality::Low, scale));
        stage.shoot(|_| ())
    };
    for (wild, tame) in [(0.0, 0.25), (-3.0, 0.25), (f64::INFINITY, 2.0), (f64::NAN, 1.0)] {
        assert!(at(wild) == at(tame), "{wild}");
    }
}
