//! The conformance test: what the game relies on from any renderer, whatever its look.
//!
//! This file and `stage.rs` use only `systemflare-scene` and nalgebra, so they can be copied beside a new renderer.

use nalgebra::{UnitQuaternion, Vector3};
use systemflare_scene::{
    Area, Color, Compositor, Graphics, Image, Instance, Layer, Mesh, MeshId, Quality, RenderError, Renderer, Scene,
    Size, Stroke, Target, TextureId,
};

use super::stage::*;

const RED: MeshId = MeshId(10);
const GREEN: MeshId = MeshId(u32::MAX);
const WHITE: TextureId = TextureId(u64::MAX);

/// Panics at the first thing that `R` gets wrong.
pub fn check<R: Renderer>() {
    let checks: [fn(&mut SceneFixture<R>); _] = [
        instances_are_projected_by_the_camera,
        the_nearest_face_shows_in_any_order,
        back_faces_are_culled_and_the_near_plane_clips,
        the_sky_runs_from_its_horizon_to_its_zenith,
        the_sun_lights_and_glow_shines,
        opacity_fades,
        meshes_are_replaced_and_bad_ones_skipped,
        strokes_show_unless_a_face_is_in_front,
        effects_change_the_world_and_not_the_interface,
        the_interface_is_exact,
        any_size_can_be_drawn,
        settings_keep_what_was_uploaded,
        each_view_is_drawn_in_its_area_as_it_would_be_alone,
    ];
    let mut fixture = SceneFixture::<R>::new(Quality::Low);
    fixture.renderer.upload_mesh(RED, &cube([255, 0, 0, 0]));
    fixture.renderer.upload_mesh(GREEN, &cube([0, 255, 0, 0]));
    fixture.renderer.upload_texture(WHITE, &Image { size: Size { width: 1, height: 1 }, pixels: vec![[255; 4]] });
    let baseline = fixture.scene.clone();
    for check in checks {
        fixture.scene = baseline.clone();
        check(&mut fixture);
    }
}

fn tile(mesh: MeshId, center: [f32; 3], width: f32) -> Instance {
    block(mesh, Layer::Shadowless, center, [width, 0.02, width])
}

fn is_red(&[red, green, blue, _]: &[u8; 4]) -> bool {
    red / 2 > green.max(blue)
}

fn is_green(&[red, green, blue, _]: &[u8; 4]) -> bool {
    green / 2 > red.max(blue)
}

fn count(image: &Image, wanted: fn(&[u8; 4]) -> bool) -> usize {
    image.pixels.iter().filter(|pixel| wanted(pixel)).count()
}

fn pixel(image: &Image, x: usize, y: usize) -> [u8; 4] {
    image.pixels[y * image.size.width as usize + x]
}

/// Asserts the left, top, right and bottom of the red pixels, to within one, and that they fill that rectangle.
#[track_caller]
fn assert_red_fills(image: &Image, wanted: [usize; 4]) {
    let width = image.size.width as usize;
    let red = (0..).zip(&image.pixels).filter(|(_, pixel)| is_red(pixel)).map(|(at, _)| (at % width, at / width));
    let found @ [left, top, right, bottom] = red
        .fold([usize::MAX, usize::MAX, 0, 0], |[l, t, r, b], (x, y)| [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]);
    assert!(found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 1), "{found:?} for {wanted:?}");
    assert!((top + 1..bottom - 1).all(|y| (left + 1..right - 1).all(|x| is_red(&pixel(image, x, y)))), "it has holes");
}

fn instances_are_projected_by_the_camera<R: Renderer>(fixture: &mut SceneFixture<R>) {
    fixture.scene.instances.push(block(RED, Layer::Shadowless, [3.0, 0.0, -2.0], [4.0, 0.02, 2.0]));
    assert_red_fills(&fixture.render(|_| ()), [90, 30, 130, 50]);
    assert_red_fills(&fixture.render(|scene| scene.camera.position += Vector3::new(3.0, 0.0, -2.0)), [60, 50, 100, 70]);
    let half_turn = UnitQuaternion::from_euler_angles(0.0, 0.0, 180_f32.to_radians());
    assert_red_fills(&fixture.render(|scene| scene.camera.rotation *= half_turn), [30, 70, 70, 90]);
    // A field of view that is 36.87° wider takes in twice as much.
    assert_red_fills(&fixture.render(|scene| scene.effects.fov_bonus = 36.87), [85, 45, 105, 55]);
}

fn the_nearest_face_shows_in_any_order<R: Renderer>(fixture: &mut SceneFixture<R>) {
    let (near, far) = (tile(RED, [0.0, 3.0, 0.0], 1.0), tile(GREEN, [0.0, 2.9, 0.0], 2.0));
    let image = fixture.render_with(&[near, far]);
    assert_red_fills(&image, [70, 50, 90, 70]);
    assert!(is_green(&pixel(&image, 65, 60)) && image == fixture.render_with(&[far, near]));
}

fn back_faces_are_culled_and_the_near_plane_clips<R: Renderer>(fixture: &mut SceneFixture<R>) {
    let behind = tile(GREEN, [0.0, EYE_HEIGHT + 2.0, 0.0], 3.0);
    let all_round = block(GREEN, Layer::Shadowless, [0.0, EYE_HEIGHT, 0.0], [2.0; 3]);
    assert_eq!(count(&fixture.render_with(&[behind, all_round]), is_green), 0, "faces are seen only from outside");

    // Its face is 0.1 AU to the right of the eye, and runs from behind it down to the floor.
    let wall = block(RED, Layer::Shadowless, [0.6, 10.0, 0.0], [1.0, 20.0, 40.0]);
    assert_red_fills(&fixture.render_with(&[wall]), [81, 0, 160, 120]);
}

fn the_sky_runs_from_its_horizon_to_its_zenith<R: Renderer>(fixture: &mut SceneFixture<R>) {
    fixture.scene.instances.clear();
    fixture.scene.sky.gradient = [Color::x(), Color::x(), Color::z(), Color::z()];
    let mut looking_up = |degrees: f32| {
        let rotation = UnitQuaternion::from_euler_angles(degrees.to_radians(), 0.0, 0.0);
        pixel(&fixture.render(|scene| scene.camera.rotation = rotation), 80, 60)
    };
    let ([red, _, blue, _], [high_red, _, high_blue, _]) = (looking_up(1.0), looking_up(90.0));
    assert!(red > blue && high_blue / 2 > high_red);
}

fn the_sun_lights_and_glow_shines<R: Renderer>(fixture: &mut SceneFixture<R>) {
    let pillar = |x| block(GREY, Layer::Shadowless, [x, 1.5, 0.0], [1.0, 3.0, 1.0]);
    let image = fixture.render_with(&[pillar(-3.0), pillar(3.0)]);
    assert!(floor_at(&image, -3.5, 0.0)[0] > floor_at(&image, 3.5, 0.0)[0] + 30, "the side toward the sun is lighter");

    (fixture.scene.sky.sun, fixture.scene.sky.shade) = Default::default();
    fixture.scene.sky.sun_direction = -Vector3::y();
    let [dark, shining] = [0.0, 1.0].map(|glow| {
        let mut lamp = tile(LAMP, [0.0; 3], 2.0);
        lamp.glow = glow;
        floor_at(&fixture.render_with(&[lamp]), 0.0, 0.0)[2]
    });
    assert!(dark < 150 && shining > 230, "{dark} {shining}");
}

fn opacity_fades<R: Renderer>(fixture: &mut SceneFixture<R>) {
    let baseline = fixture.render(|_| ());
    let [gone, half, solid] = [0.0, 0.5, 1.0].map(|opacity| {
        let mut cover = tile(BLACK, [0.0, 1.0, 0.0], 30.0);
        cover.opacity = opacity;
        fixture.render_with(&[cover])
    });
    let light = |image: &Image| image.pixels.iter().map(|pixel| f64::from(pixel[1])).sum::<f64>();
    let share = (light(&gone) - light(&half)) / (light(&gone) - light(&solid));
    assert!(gone == baseline && (0.25..0.75).contains(&share), "{share}");
}

fn meshes_are_replaced_and_bad_ones_skipped<R: Renderer>(fixture: &mut SceneFixture<R>) {
    let (id, baseline) = (MeshId(7), fixture.render(|_| ()));
    let thing = [tile(id, [0.0; 3], 2.0)];
    assert!(fixture.render_with(&thing) == baseline, "an unknown mesh is skipped");
    for nothing in [Mesh::default(), Mesh { indices: vec![0, 1, 999, 2], ..cube([0; 4]) }] {
        fixture.renderer.upload_mesh(id, &cube([255, 0, 0, 0]));
        assert_red_fills(&fixture.render_with(&thing), [70, 50, 90, 70]);
        fixture.renderer.upload_mesh(id, &nothing);
        assert!(fixture.render_with(&thing) == baseline);
    }
    let flattened = block(RED, Layer::Shadowless, [0.0, 1.0, 0.0], [0.0; 3]);
    assert!(fixture.render_with(&[flattened]) == baseline);
}

fn strokes_show_unless_a_face_is_in_front<R: Renderer>(fixture: &mut SceneFixture<R>) {
    // Halfway to the floor, an AU is twenty pixels.
    let rope = [-2.0, 2.0].map(|x| Vector3::new(x, 3.0, 0.0));
    let image = fixture.render(|scene| scene.strokes.push(Stroke::new(rope, 0.2, Color::y())));
    let green_in = |column| (0..120).filter(|&row| is_green(&pixel(&image, column, row))).count();
    assert!((7..=9).contains(&green_in(80)) && green_in(38) > 0 && green_in(33) == 0, "it is as thick as it says");

    let spark = Stroke::new([Vector3::new(0.0, 3.0, 0.0); 2], 0.5, Color::y());
    let mut with = |stroke| count(&fixture.render(|scene| scene.strokes.push(stroke)), is_green);
    assert!(with(spark).abs_diff(314) < 45, "a dot is round");
    assert!(with(Stroke::new([Vector3::new(0.5, 0.5, 0.0), Vector3::new(0.5, 9.0, 0.0)], 0.05, Color::y())) > 200);

    fixture.scene.strokes.extend([spark, Stroke::new(spark.ends, 0.2, Color::x())]);
    assert!(is_red(&pixel(&fixture.render(|_| ()), 80, 60)), "a later one covers an earlier one");
    assert_eq!(count(&fixture.render_with(&[tile(BLACK, [0.0, 4.0, 0.0], 2.0)]), is_green), 0);
}

fn effects_change_the_world_and_not_the_interface<R: Renderer>(fixture: &mut SceneFixture<R>) {
    fixture.scene.camera.rotation = UnitQuaternion::from_euler_angles(-0.4, -1.5, 0.0);
    fixture.scene.instances.push(block(LAMP, Layer::Moving, [6.0, 0.5, 1.0], [1.0; 3]));
    fixture.scene.strokes.push(Stroke::new(
        [Vector3::new(4.0, 2.0, -2.0), Vector3::new(9.0, 8.0, 0.0)],
        0.2,
        Color::x(),
    ));
    add_panel(&mut fixture.scene, WHITE, [0.0, 0.0, 10.0, 10.0], [200, 100, 0, 255]);
    let coloured = |[red, green, blue, _]: &[u8; 4]| red != green || green != blue;
    let plain = fixture.render(|_| ());
    assert!(count(&plain, coloured) > 18_000);
    assert_eq!(count(&fixture.render(|scene| scene.effects.monochrome = 1.0), coloured), 100);

    let (flash, wind) = (fixture.render(|it| it.effects.flash = 1.0), fixture.render(|it| it.effects.streaks = 1.0));
    assert!([flash, wind].iter().all(|image| *image != plain && pixel(image, 5, 5) == [200, 100, 0, 255]));
}

fn the_interface_is_exact<R: Renderer>(fixture: &mut SceneFixture<R>) {
    let (id, baseline) = (TextureId(1), fixture.render(|_| ()));
    add_panel(&mut fixture.scene, id, [4.0, 2.0, 6.0, 4.0], [255; 4]);
    assert!(fixture.render(|_| ()) == baseline, "an unknown texture is skipped");
    for side in [1, 2] {
        let texels = (0..side * side).map(|at| [60 * at as u8, 7, 200, 255]);
        fixture
            .renderer
            .upload_texture(id, &Image { size: Size { width: side, height: side }, pixels: texels.collect() });
    }
    let image = fixture.render(|_| ());
    assert_eq!([(4, 2), (5, 2), (4, 3), (5, 3)].map(|(x, y)| pixel(&image, x, y)[0]), [0, 60, 120, 180]);
    assert_eq!(image.pixels.iter().zip(&baseline.pixels).filter(|(a, b)| a != b).count(), 4);

    let pixels = [0, 60, 33, 99].map(|red| [red, 7, 200, 255]).into();
    fixture.renderer.update_texture(id, &Image { size: Size { width: 2, height: 2 }, pixels }, 1..2);
    let image = fixture.render(|_| ());
    assert_eq!([(4, 2), (5, 2), (4, 3), (5, 3)].map(|(x, y)| pixel(&image, x, y)[0]), [0, 60, 33, 99]);

    // The second panel's diagonal runs through the middles of pixels, none of which may be blended twice.
    add_panel(&mut fixture.scene, WHITE, [-50.0, -50.0, 500.0, 500.0], [0, 0, 200, 255]);
    add_panel(&mut fixture.scene, WHITE, [0.0, 0.0, 100.0, 100.0], [100, 0, 0, 128]);
    fixture.scene.interface.batches[2].clip = [10.0, 20.0, 70.0, 500.0];
    let image = fixture.render(|_| ());
    for (x, y) in (0..160).flat_map(|x| (0..120).map(move |y| (x, y))) {
        let is_inside = (10..70).contains(&x) && (20..100).contains(&y);
        let wanted = if is_inside { [100, 0, 100, 255] } else { [0, 0, 200, 255] };
        assert!(pixel(&image, x, y).iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 1), "{x} {y}");
    }
}

fn any_size_can_be_drawn<R: Renderer>(fixture: &mut SceneFixture<R>) {
    fixture.scene.instances.push(tile(RED, [0.0; 3], 4.0));
    let before = fixture.render(|_| ());
    for (width, height) in [(0, 0), (0, 50), (1, 1), (3, 97), (301, 60)] {
        let size = Size { width, height };
        fixture.renderer.resize(size);
        fixture.renderer.draw(&fixture.scene).unwrap();
        if !size.is_empty() {
            let image = fixture.renderer.read_back().unwrap();
            assert_eq!((image.size, count(&image, |pixel| pixel[3] == 255)), (size, (width * height) as usize));
        }
    }
    // The field of view is vertical, so a wider picture shows more and stretches nothing.
    assert_red_fills(&fixture.render(|_| ()), [140, 20, 160, 40]);
    fixture.renderer.resize(SIZE);
    assert!(fixture.render(|_| ()) == before);
}

fn settings_keep_what_was_uploaded<R: Renderer>(fixture: &mut SceneFixture<R>) {
    fixture.scene.instances.push(tile(RED, [0.0; 3], 4.0));
    add_panel(&mut fixture.scene, WHITE, [1.0, 1.0, 2.0, 2.0], [0, 255, 0, 255]);
    let mut at = |quality, scale| {
        fixture.renderer.configure(scaled(quality, scale));
        assert_ne!(fixture.renderer.quality(), Quality::Auto);
        let image = fixture.render(|_| ());
        assert_eq!((image.size, count(&image, is_green), pixel(&image, 1, 1)), (SIZE, 1, [0, 255, 0, 255]));
        image
    };
    for (quality, scale) in [(Quality::Auto, 1.0), (Quality::Medium, 1.0), (Quality::High, 0.5), (Quality::Low, 2.0)] {
        assert_red_fills(&at(quality, scale), [60, 40, 100, 80]);
    }
    assert!(at(Quality::Low, 0.25) != at(Quality::Low, 1.0), "render scale is honoured");
    for (invalid, clamped) in [(0.0, 0.25), (-3.0, 0.25), (f64::INFINITY, 2.0), (f64::NAN, 1.0)] {
        assert!(
            at(Quality::Low, invalid) == at(Quality::Low, clamped),
            "a render scale of {invalid} is taken as {clamped}"
        );
    }
}

fn open_boxed<'a, R: Renderer + 'a>(size: Size, graphics: Graphics) -> Result<Box<dyn Renderer + 'a>, RenderError> {
    Ok(Box::new(R::open(Target::Offscreen, size, graphics)?))
}

/// Three views that differ in size, camera, instances, strokes and effects, and leave a corner free.
fn split_scene(baseline: &Scene) -> Scene {
    let areas = [[0, 0, 80, 56], [84, 0, 76, 56], [0, 60, 80, 56]];
    let [mut first, mut second, mut third] = areas.map(|[left, top, width, height]| {
        let mut view = baseline.clone();
        view.area = Some(Area { left, top, size: Size { width, height } });
        view
    });
    // It reaches far past the edges of its view.
    first.instances.push(tile(RED, [20.0, 0.0, 20.0], 40.0));
    second.camera.position.x = 30.0;
    second.instances.push(tile(GREEN, [32.0, 0.0, 0.0], 4.0));
    second.strokes.push(Stroke::new([0.0, 60.0].map(|x| Vector3::new(x, 3.0, 2.0)), 0.3, Color::x()));
    third.instances.push(tile(RED, [0.0; 3], 6.0));
    (third.effects.monochrome, third.effects.fov_bonus, third.effects.streaks) = (1.0, 20.0, 1.0);
    first.other_views = vec![second, third];
    first
}

/// A renderer that does not draw views is tested as the game runs it: inside a compositor.
fn each_view_is_drawn_in_its_area_as_it_would_be_alone<R: Renderer>(fixture: &mut SceneFixture<R>) {
    let mut scene = split_scene(&fixture.scene);
    add_panel(&mut scene, WHITE, [150.0, 110.0, 160.0, 120.0], [0, 0, 200, 255]);
    let low = Quality::Low.into();
    let mut split = Compositor::wrap(open_boxed::<R>(SIZE, low).unwrap(), SIZE, low, open_boxed::<R>);
    for (id, color) in [(GREY, [190, 190, 190, 0]), (RED, [255, 0, 0, 0]), (GREEN, [0, 255, 0, 0])] {
        split.upload_mesh(id, &cube(color));
    }
    split.upload_texture(WHITE, &Image { size: Size { width: 1, height: 1 }, pixels: vec![[255; 4]] });

    for graphics in [low, scaled(Quality::Low, 0.5), Quality::High.into()] {
        split.configure(graphics);
        split.draw(&scene).unwrap();
        let image = split.read_back().unwrap();
        assert_eq!((count(&image, |pixel| pixel[3] == 255), pixel(&image, 155, 115)), (160 * 120, [0, 0, 200, 255]));
        if fixture.renderer.draws_views() {
            assert_eq!([(82, 30), (40, 58), (120, 90)].map(|(x, y)| pixel(&image, x, y)), [[0, 0, 0, 255]; 3]);
        }
        fixture.renderer.configure(graphics);
        for (view, area) in scene.views_in(SIZE) {
            fixture.renderer.resize(area.size);
            let alone = fixture.render(|alone| {
                *alone = view.clone();
                (alone.area, alone.other_views, alone.interface) = Default::default();
            });
            let [left, top, width] = [area.left, area.top, area.size.width].map(|pixels| pixels as usize);
            let differing = alone.pixels.iter().enumerate().filter(|&(at, wanted)| {
                let found = pixel(&image, left + at % width, top + at / width);
                found.iter().zip(wanted).any(|(found, wanted)| found.abs_diff(*wanted) > 8)
            });
            // An edge may fall either side of a pixel's middle.
            assert!(differing.count() < alone.pixels.len() / 100, "{area:?} at {graphics:?}");
        }
    }

    // A window can shrink before the game has laid it out again.
    for size in [Size { width: 100, height: 30 }, Size { width: 1, height: 1 }] {
        split.resize(size);
        split.draw(&scene).unwrap();
        assert_eq!(split.read_back().unwrap().size, size);
    }
}
