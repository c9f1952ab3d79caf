//! A graphics device that is lost while the game runs.

use systemflare_scene::{Size, TextureId};

use super::*;

#[test]
fn after_each_loss_of_the_device_the_next_frame_is_the_same_picture() {
    for quality in PRESETS {
        let mut fixture = WgpuFixture::new(quality).with_tile_and_overlay();
        fixture.renderer.configure(scaled(quality, 0.75));
        fixture.scene.instances.push(block(GREY, Layer::Terrain, [4.0, 1.0, 3.0], [1.0, 2.0, 1.0]));
        let before = fixture.render(|_| ());
        for _ in 0..2 {
            fixture.renderer.lose_device();
            assert!(fixture.renderer.read_back().is_err(), "the picture went with the device");
            assert!(fixture.render(|_| ()) == before, "{quality:?}");
        }
    }
}

#[test]
fn the_updated_rows_of_a_texture_outlive_a_lost_device() {
    let (mut fixture, id) = (WgpuFixture::new(Quality::Low), TextureId(3));
    let column = |greens: [u8; 3]| Image {
        size: Size { width: 1, height: 3 },
        pixels: greens.map(|green| [0, green, 0, 255]).into(),
    };
    add_panel(&mut fixture.scene, id, [0.0, 0.0, 1.0, 3.0], [255; 4]);
    fixture.renderer.upload_texture(id, &column([10, 20, 30]));
    fixture.renderer.update_texture(id, &column([10, 200, 30]), 1..2);
    fixture.renderer.lose_device();
    let image = fixture.render(|_| ());
    assert_eq!([0, 1, 2].map(|row| image.pixels[row * image.size.width as usize][1]), [10, 200, 30]);
}

#[test]
fn what_is_uploaded_or_changed_between_a_loss_and_the_next_frame_is_kept() {
    let shoot = |is_lost: bool| {
        let mut fixture = WgpuFixture::new(Quality::Low).with_tile_and_overlay();
        fixture.render(|_| ());
        if is_lost {
            fixture.renderer.lose_device();
        }
        let green = Image { size: Size { width: 1, height: 1 }, pixels: vec![[0, 255, 0, 255]] };
        fixture.renderer.upload_texture(TextureId(3), &green);
        fixture.renderer.upload_mesh(BLACK, &cube([255, 0, 0, 0]));
        fixture.renderer.configure(Quality::Medium.into());
        fixture.renderer.resize(Size { width: 90, height: 70 });
        fixture.render(|_| ())
    };
    assert!(shoot(true) == shoot(false));
}
