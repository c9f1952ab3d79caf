//! The wgpu renderer's batching, mesh uploads, frustum culling and dithered transparency.

use super::*;

#[test]
fn three_hundred_different_meshes_take_no_more_draw_calls_than_one() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality);
        let place = |index: u32| [(index % 20) as f32 * 0.7 - 6.65, 0.0, (index / 20) as f32 * 0.7 - 4.9];
        let tile = |index: u32| block(MeshId(10 + index), Layer::Moving, place(index), [0.5, 0.02, 0.5]);
        let colors = [[255, 0, 0, 30], [0, 255, 0, 30], [0, 0, 255, 30]];
        for index in 0..300 {
            fixture.renderer.upload_mesh(MeshId(10 + index), &cube(colors[index as usize % 3]));
        }
        fixture.render(|_| ());

        fixture.render_with(&[tile(0)]);
        let for_one = fixture.renderer.draw_calls();
        let image = fixture.render_with(&Vec::from_iter((0..300).map(tile)));
        assert_eq!(fixture.renderer.draw_calls(), for_one);
        assert!((3..=60).contains(&for_one));
        for index in 0..300 {
            let pixel = floor_at(&image, place(index)[0], place(index)[2]);
            assert_eq!((0..3).max_by_key(|&channel| pixel[channel]), Some(index as usize % 3), "{quality:?} {index}");
        }
    }
}

#[test]
fn a_mesh_can_be_replaced_and_an_unknown_empty_or_broken_one_draws_nothing() {
    let mut fixture = WgpuFixture::new(Quality::Low);
    let (id, baseline) = (MeshId(7), fixture.render(|_| ()));
    let roof = [block(id, Layer::Terrain, [4.0, 1.0, 0.0], [2.0, 0.1, 2.0])];
    assert_eq!(fixture.render_with(&roof), baseline);

    fixture.renderer.upload_mesh(id, &cube([0, 0, 0, 0]));
    let image = fixture.render_with(&roof);
    assert!(brightness_at(&image, 4.8, 0.0) < 50.0);
    assert!(brightness_at(&image, 2.0, 0.0) < brightness_at(&baseline, 2.0, 0.0) - 25.0, "it casts a shadow");

    for nothing in [Mesh::default(), Mesh { indices: vec![0, 1, 999, 2], ..cube([0; 4]) }] {
        fixture.renderer.upload_mesh(id, &nothing);
        assert_eq!(fixture.render_with(&roof), baseline);
    }
}

#[test]
fn an_instance_whose_centre_is_outside_the_frustum_is_still_drawn() {
    let mut fixture = WgpuFixture::new(Quality::Low);
    for (x, z) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 0.75), (0.0, -0.75)] {
        let image = fixture.render_with(&[block(BLACK, Layer::Shadowless, [x * 9.0, 0.0, z * 9.0], [3.0, 0.02, 3.0])]);
        assert!(brightness_at(&image, x * 7.8, z * 7.8) < 50.0, "{x} {z}");
    }
}

#[test]
fn opacity_fades_an_instance_by_even_steps_whatever_the_order() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality);
        let mut shoot = |opacity, place| {
            let mut cover = block(BLACK, Layer::Shadowless, [0.0, 1.0, 0.0], [6.0, 0.1, 6.0]);
            cover.opacity = opacity;
            fixture.render(|scene| scene.instances.insert(place, cover))
        };
        assert_eq!(shoot(0.5, 0), shoot(0.5, 1));
        let mut light = |opacity| {
            let image = shoot(opacity, 1);
            (0..16).map(|at| linear([image.pixels[(60 + at / 4) * 160 + 80 + at % 4][1]; 3]).x).sum::<f32>()
        };
        let (gone, solid) = (light(0.0), light(1.0));
        assert!(gone > 10.0 * solid);
        for opacity in [0.125, 0.5, 0.75] {
            assert_near(((gone - light(opacity)) / (gone - solid)).into(), opacity.into(), 0.06);
        }
    }
}
