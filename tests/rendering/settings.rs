//! Quality and render scale, changed while the renderer runs.

use super::*;

#[test]
fn automatic_quality_is_low_on_a_software_adapter_and_high_on_any_other() {
    let renderer = WgpuFixture::new(Quality::Auto).renderer;
    let in_software =
        ["llvmpipe", "SwiftShader", "Basic Render"].iter().any(|name| renderer.adapter_name().contains(name));
    assert_eq!(renderer.quality(), if in_software { Quality::Low } else { Quality::High });
}

#[test]
fn a_change_of_quality_shows_in_the_next_frame_with_meshes_and_textures_kept() {
    let mut fixture = WgpuFixture::new(Quality::High).with_tile_and_overlay();
    let mut last = fixture.render(|_| ());
    for quality in PRESETS {
        fixture.renderer.configure(quality.into());
        assert_eq!(fixture.renderer.quality(), quality);
        let image = fixture.render(|_| ());
        assert!(
            image == WgpuFixture::new(quality).with_tile_and_overlay().render(|_| ()) && image != last,
            "{quality:?}"
        );
        last = image;
    }
}

#[test]
fn render_scale_changes_how_sharp_the_world_is_and_never_the_interface() {
    for quality in [Quality::Low, Quality::High] {
        let mut fixture = WgpuFixture::new(quality).with_tile_and_overlay();
        let full = fixture.render(|_| ());
        let [quarter, half, double, back] = [0.25, 0.5, 2.0, 1.0].map(|scale| {
            fixture.renderer.configure(scaled(quality, scale));
            let image = fixture.render(|_| ());
            assert_eq!(image.size, SIZE);
            assert_eq!(image.pixels[..8], COLUMNS.repeat(4));
            image
        });
        assert!(back == full);
        let [quarter, half, double] = [quarter, half, double].map(|image| differing(&image, &full));
        // Only the tile's outline, of 200 pixels, may change, and in a band as wide as the world's pixels.
        assert!(quarter > half * 3 / 2 && quarter < 1600 && half > double && double > 0, "{quarter} {half} {double}");
    }
}
