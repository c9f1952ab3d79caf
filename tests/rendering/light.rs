//! The wgpu renderer's lighting: rim light, shadows, SSAO, bloom and post-processing.

use systemflare_scene::Stroke;

use super::*;

/// Shades the whole picture from the sun, from out of sight.
fn roof() -> Instance {
    block(GREY, Layer::Terrain, [40.0, 20.0, 0.0], [60.0, 1.0, 60.0])
}

#[test]
fn a_rim_lights_the_faces_that_turn_away_and_not_the_one_in_front() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality);
        let mut pillar = block(BLACK, Layer::Shadowless, [2.0, 1.5, 0.0], [1.0, 3.0, 1.0]);
        let plain = fixture.render_with(&[pillar]);
        pillar.rim = Color::new(1.0, 0.0, 0.0);
        let rimmed = fixture.render_with(&[pillar]);
        let reddened = |x| i32::from(floor_at(&rimmed, x, 0.0)[0]) - i32::from(floor_at(&plain, x, 0.0)[0]);
        let (side, top) = (reddened(2.2), reddened(4.0));
        assert!(side > 100 && top < side / 2, "{quality:?} {side} {top}");
    }
}

#[test]
fn a_shadow_has_a_soft_edge_that_stays_put_as_the_camera_moves_and_the_floor_beside_it_is_clean() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality);
        // Its shadow ends at the middle of the picture.
        fixture.scene.instances.push(block(GREY, Layer::Terrain, [40.0, 20.0, -20.0], [60.0, 0.1, 40.0]));
        let mut across_edge = |moved: f32| -> Vec<f64> {
            // From a quarter of the height, everything is four times as large.
            let image = fixture.render(|scene| scene.camera.position = Vector3::new(0.0, EYE_HEIGHT / 4.0, moved));
            (-10..10).map(|step| brightness_at(&image, 0.0, step as f32 / 10.0 + 0.05 - 4.0 * moved)).collect()
        };
        let still = across_edge(0.0);
        let (shaded, sunny) = (still[0], still[19]);
        assert!(shaded > 60.0 && shaded < sunny - 40.0, "{quality:?} {still:?}");
        assert!(still.iter().any(|&at| at > shaded + 8.0 && at < sunny - 8.0), "{quality:?} {still:?}");
        for moved in [0.025, 0.35, -0.675] {
            for (&before, after) in still.iter().zip(across_edge(moved)) {
                assert_near(after, before, 3.0);
            }
        }
        let image = fixture.render(|_| ());
        for step in -30..30 {
            assert_near(brightness_at(&image, step as f32 / 10.0, 2.0), sunny, 5.0);
        }
    }
}

#[test]
fn above_low_a_moving_instance_casts_a_shadow_even_from_out_of_sight() {
    for quality in [Quality::Medium, Quality::High] {
        let mut fixture = WgpuFixture::new(quality);
        let mut under =
            |layer| brightness_at(&fixture.render_with(&[block(GREY, layer, [20.0, 10.0, 0.0], [1.0; 3])]), 0.0, 0.0);
        assert!(under(Layer::Moving) < under(Layer::Shadowless) - 40.0);
    }
}

#[test]
fn a_blob_shadow_darkens_the_floor_even_in_the_shade() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality);
        fixture.scene.instances.push(roof());
        let (baseline, image) =
            (fixture.render(|_| ()), fixture.render_with(&[block(GREY, Layer::Moving, [0.0, 0.4, 0.0], [0.8; 3])]));
        let darkened = |x| brightness_at(&baseline, x, 0.0) - brightness_at(&image, x, 0.0);
        assert!(darkened(0.52) > 8.0 && darkened(3.0) < 1.0, "{quality:?} {} {}", darkened(0.52), darkened(3.0));
    }
}

#[test]
fn on_high_ssao_darkens_a_crease_without_noise() {
    let mut fixture = WgpuFixture::new(Quality::High);
    let image = fixture.render_with(&[roof(), block(GREY, Layer::Terrain, [3.0, 1.5, 0.0], [1.0, 3.0, 40.0])]);
    assert!(brightness_at(&image, 2.3, 0.0) < brightness_at(&image, -1.0, 0.0) - 10.0);
    let along: Vec<f64> = (-10..10).map(|step| brightness_at(&image, 2.1, step as f32 / 10.0 + 0.05)).collect();
    assert!(deltas(&along).iter().all(|change| change.abs() <= 2.0), "{along:?}");
}

#[test]
fn above_low_a_lamp_blooms_and_a_sunlit_wall_does_not() {
    for quality in [Quality::Medium, Quality::High] {
        let mut fixture = WgpuFixture::new(quality);
        fixture.scene.instances[0].mesh = BLACK;
        let mut beside = |mesh| {
            brightness_at(
                &fixture.render_with(&[block(mesh, Layer::Shadowless, [0.0; 3], [2.0, 0.02, 2.0])]),
                1.25,
                0.0,
            )
        };
        assert!(beside(LAMP) > beside(BLACK) + 30.0);
        assert_near(beside(GREY), beside(BLACK), 1.0);
    }
}

#[test]
fn streaks_grow_from_none_to_the_fullest() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality);
        (fixture.scene.instances[0].mesh, fixture.scene.sky.sun) = (BLACK, Color::zeros());
        let [none, half, full] = [0.0, 0.5, 1.0].map(|streaks| {
            let image = fixture.render(|scene| scene.effects.streaks = streaks);
            image.pixels.iter().filter(|&&pixel| brightness(pixel) > 70.0).count()
        });
        assert!(none == 0 && half > 100 && full > half * 3 / 2, "{quality:?} {none} {half} {full}");
    }
}

#[test]
fn monochrome_is_exactly_grey_with_everything_in_the_picture_at_any_scale() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality);
        let scene = &mut fixture.scene;
        scene.camera.rotation = UnitQuaternion::from_euler_angles(-0.4, -1.5, 0.0);
        let mut fading = block(LAMP, Layer::Moving, [6.0, 0.5, 1.0], [1.0; 3]);
        (fading.opacity, fading.rim) = (0.6, Color::new(1.0, 0.0, 0.2));
        scene.instances.push(fading);
        scene.strokes.push(Stroke::new(
            [Vector3::new(4.0, 2.0, -2.0), Vector3::new(9.0, 8.0, 0.0)],
            0.2,
            Color::x() * 3.0,
        ));
        (scene.effects.streaks, scene.effects.flash) = (1.0, 0.5);
        for scale in [1.0, 0.7] {
            fixture.renderer.configure(scaled(quality, scale));
            let mut coloured = |monochrome| {
                let image = fixture.render(|scene| scene.effects.monochrome = monochrome);
                image.pixels.iter().filter(|[red, green, blue, _]| red != green || green != blue).count()
            };
            assert!(coloured(0.0) > 18_000);
            assert_eq!(coloured(1.0), 0, "{quality:?} {scale}");
        }
    }
}
