//! Where the views go, and how much each shows.

use proptest::prelude::*;
use systemflare_view::SplitLayout;

use super::*;
use crate::view::MeshRecorder;

fn edges(views: usize, width: u32, height: u32) -> Vec<[f32; 4]> {
    let window = Size { width, height };
    let scene = SplitLayout::new(views, window).join(vec![Scene::default(); views]);
    scene.views_in(window).map(|(_, area)| area.edges()).collect()
}

#[test]
fn two_views_are_stacked_unless_the_window_is_very_wide_and_more_take_quarters() {
    assert_eq!(edges(1, 1280, 720), [[0.0, 0.0, 1280.0, 720.0]]);
    assert_eq!(edges(2, 1280, 720), [[0.0, 0.0, 1280.0, 359.0], [0.0, 361.0, 1280.0, 720.0]]);
    assert_eq!(edges(2, 2560, 1080), [[0.0, 0.0, 1278.0, 1080.0], [1282.0, 0.0, 2560.0, 1080.0]]);
    let corners: Vec<_> = edges(4, 1280, 720).iter().map(|&[left, top, ..]| [left, top]).collect();
    assert_eq!(corners, [[0.0, 0.0], [641.0, 0.0], [0.0, 361.0], [641.0, 361.0]]);
    assert_eq!(edges(3, 1280, 720), edges(4, 1280, 720)[..3]);
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn views_are_equal_and_never_overlap_in_any_window(views in 1..=4_usize, width in 0..4000_u32, height in 0..2400_u32) {
        let all = edges(views, width, height);
        prop_assert!(all.len() == views || width.min(height) < 10);
        for (index, a) in all.iter().enumerate() {
            for b in &all[..index] {
                prop_assert_eq!((a[2] - a[0], a[3] - a[1]), (b[2] - b[0], b[3] - b[1]));
                prop_assert!(b[2] < a[0] || b[3] < a[1], "{a:?} touches {b:?}");
            }
        }
    }
}

#[test]
fn a_quarter_shows_what_the_window_would_and_a_half_is_neither_a_fish_eye_nor_a_keyhole() {
    let degrees = |views, window: Size| {
        let (scene, _) = shoot(&four_with_one_stunned(3), 1, views, window, &mut MeshRecorder::default());
        let size = scene.area.map_or(window, |area| area.size);
        let across = (scene.camera.fov.to_radians() / 2.0).tan() * size.width as f32 / size.height as f32;
        [2.0 * across.atan().to_degrees(), scene.camera.fov].map(f64::from)
    };
    let (whole, quarter) = (degrees(1, WINDOW), degrees(4, WINDOW));
    assert!((whole[0] - quarter[0]).abs() < 0.5 && whole[1] == quarter[1]);
    for window in [WINDOW, Size { width: 2560, height: 1080 }, Size { width: 1024, height: 768 }] {
        let [across, up] = degrees(2, window);
        assert_within(across, 85.0..120.0);
        assert_within(up, 50.0..82.0);
    }
}
