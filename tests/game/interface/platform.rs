//! The window's pure logic for systems and devices that a test cannot have: pacing, idle, fullscreen and raw mice.

use std::time::Duration;

use proptest::prelude::*;
use systemflare_client::{AccessibilityFlags, Activity, FramePacing, FullscreenChange, FullscreenSync, RawMouse};
use systemflare_input::{Bindings, DeviceKind, InputAction};

use super::*;

const PLAYING: FramePacing =
    FramePacing { frame_cap: 0.0, in_menu: false, focused: true, occluded: false, skipped_frame: false };

#[test]
fn a_window_that_is_unfocused_or_hidden_idles_in_a_match_too() {
    assert_eq!(PLAYING.interval(), Duration::ZERO);
    for unseen in [FramePacing { focused: false, ..PLAYING }, FramePacing { occluded: true, ..PLAYING }] {
        assert_eq!(unseen.interval(), Duration::from_millis(50));
        assert_eq!(FramePacing { frame_cap: 10.0, ..unseen }.interval(), Duration::from_millis(100));
        assert!(!unseen.is_stalled(Duration::from_secs(60)), "presenting to a hidden window can block");
    }
    assert_eq!(FramePacing { skipped_frame: true, ..PLAYING }.interval(), Duration::from_millis(10));
}

#[test]
fn the_screen_is_kept_on_in_play_and_for_a_minute_after_a_pad_was_used_but_only_with_focus() {
    let inhibits = |focused, playing, seconds: Option<u64>| {
        Activity { focused, playing, since_pad_input: seconds.map(Duration::from_secs) }.inhibits_idle()
    };
    assert!(inhibits(true, true, None) && inhibits(true, false, Some(59)));
    assert!(!inhibits(true, false, None) && !inhibits(true, false, Some(61)) && !inhibits(false, true, Some(0)));
}

#[test]
fn a_window_that_is_slow_to_go_fullscreen_does_not_undo_the_setting_and_the_green_button_changes_it() {
    let mut sync = FullscreenSync::new(false, false);
    assert_eq!(sync.update(true, false), Some(FullscreenChange::Window(true)));
    assert_eq!([sync.update(true, false), sync.update(true, true)], [None; 2]);
    assert_eq!(sync.update(true, false), Some(FullscreenChange::Setting(false)));
    assert_eq!(sync.update(false, false), None);
    assert_eq!(FullscreenSync::new(true, false).update(true, false), None, "nor as it opens");
}

#[test]
fn the_sticky_keys_shortcut_is_switched_off_and_restored_unless_the_player_uses_the_feature() {
    // As Windows is installed: available, with the shortcut, its prompt and its sounds.
    let installed = AccessibilityFlags(510);
    assert_eq!(installed.without_shortcut(), Some(AccessibilityFlags(506)));
    assert_eq!(AccessibilityFlags(506).with_shortcut(), installed);
    assert_eq!([511, 506].map(|flags| AccessibilityFlags(flags).without_shortcut()), [None; 2]);
}

#[test]
fn the_prompts_teach_a_slide_key_that_the_system_does_not_take_with_space() {
    let key = if cfg!(target_os = "macos") { KeyCode::KeyC } else { KeyCode::ControlLeft };
    assert_eq!(Bindings::default().first(InputAction::Slide, DeviceKind::Keyboard), Some(Control::Key(key)));
}

/// The pixels or counts that each report comes to, on a screen of 1920×1080.
fn motions(reports: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut mouse = RawMouse::default();
    let motion = |report: &[f64; 2]| mouse.motion(*report, [1920.0, 1080.0]).unwrap_or_default().map(f64::round);
    reports.iter().map(motion).collect()
}

fn position(x: f64, y: f64) -> [f64; 2] {
    [x / 1920.0, y / 1080.0].map(|share| (share * 65535.0).round())
}

#[test]
fn a_remote_desktops_positions_turn_the_view_by_the_pixels_between_them() {
    let path = [position(960.0, 540.0), position(970.0, 535.0), position(970.0, 535.0), position(900.0, 600.0)];
    assert_eq!(motions(&path), [[0.0, 0.0], [10.0, -5.0], [0.0, 0.0], [-70.0, 65.0]]);
    let into_the_corner = [position(90.0, 40.0), position(50.0, 20.0), position(20.0, 5.0)];
    assert_eq!(motions(&into_the_corner), [[0.0, 0.0], [-40.0, -20.0], [-30.0, -15.0]]);
    let lifted_pen = [position(100.0, 540.0), position(1800.0, 540.0), position(1803.0, 540.0)];
    assert_eq!(motions(&lifted_pen), [[0.0, 0.0], [0.0, 0.0], [3.0, 0.0]]);
}

#[test]
fn a_remote_desktop_that_changes_from_positions_to_motion_is_followed() {
    let reports = [position(960.0, 540.0), [3.0, 1.0], [4.0, 0.0], [-2.0, 1.0]];
    assert_eq!(motions(&reports), [[0.0, 0.0], [0.0, 0.0], [4.0, 0.0], [-2.0, 1.0]]);
}

proptest! {
    #![proptest_config(testkit::config(64))]

    #[test]
    fn every_count_of_a_real_mouse_is_kept_however_fast(flicks in prop::collection::vec([-20_000..20_000, -20_000..20_000], 1..40)) {
        let reports: Vec<_> = [[2, 0], [-1, 3]].into_iter().chain(flicks).map(|counts| counts.map(f64::from)).collect();
        prop_assert_eq!(motions(&reports), reports);
    }
}
