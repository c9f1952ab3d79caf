//! Low health.

use super::*;

/// Long enough for the hit itself to have faded.
const LATER: u32 = 288;

#[test]
fn the_edges_redden_as_health_falls_and_the_middle_stays_clear() {
    let healthy = Screenshot::of(&floating(0.0), LATER);
    let redness = |shot: &Screenshot| {
        shot.pixels(LEFT_EDGE).map(|[red, _, blue, _]| f64::from(red) - f64::from(blue)).sum::<f64>() / area(&LEFT_EDGE)
    };
    let [grazed, low, dying] = [70.0, 35.0, 9.0].map(|health| Screenshot::of(&hurt(health), LATER));
    assert_near(redness(&grazed), redness(&healthy), 0.5);
    assert!(redness(&low) > redness(&healthy) + 15.0 && redness(&dying) > redness(&low) + 25.0);
    assert!(TOP_CORNERS.into_iter().all(|corner| dying.share(corner, is_red) > 0.3));
    assert_eq!(dying.share_changed(&healthy, MIDDLE), 0.0);
    assert!(low.says("LOW HEALTH") && dying.says("NEARLY DEAD") && dying.says("GO FAST TO HEAL"));
}

fn is_crack(pixel: [u8; 4]) -> bool {
    pixel[..3].iter().all(|&channel| channel > 150)
}

#[test]
fn near_death_the_corners_crack() {
    let cracks = |health| {
        let shot = Screenshot::of(&hurt(health), LATER);
        TOP_CORNERS.map(|corner| shot.share(corner, is_crack))
    };
    assert_eq!(cracks(45.0), [0.0; 2]);
    assert!(min_of(cracks(9.0)) > 0.02);
}

#[test]
fn with_every_slider_at_zero_the_gauge_still_shows_it() {
    let (healthy, dying) = (Screenshot::calm(&floating(0.0), LATER), Screenshot::calm(&hurt(9.0), LATER));
    assert!(dying.says("NEARLY DEAD") && dying.share(HEALTH_PANEL, is_red) > 0.5);
    assert_eq!(healthy.share(HEALTH_PANEL, is_red), 0.0);
    assert_eq!(dying.share_changed(&healthy, (0..640, 0..200)), 0.0);
}

#[test]
fn lethal_speed_and_low_health_can_be_read_together() {
    let falling = scenario().arena("void").facing(0.0, 80.0).prop("shard", [0.0, 1.2, 1.6], "velocity = [0, 0, -39]");
    let shot = Screenshot::of(&falling, LATER);
    assert!(shot.says("LETHAL") && shot.says("NEARLY DEAD"));
    assert!(shot.share(LEFT_EDGE, is_amber) > 0.1 && shot.share((100..540, 0..8), is_red) > 0.3);
}

#[test]
fn a_stun_keeps_the_cracks_and_drains_their_colour() {
    let shot = Screenshot::of(&floating(0.0).prop("crate", [0.0, 1.2, 1.6], "velocity = [0, 0, -43]"), 60);
    assert!(shot.says("STABILISING") && shot.share(TOP_CORNERS[0].clone(), is_crack) > 0.02);
    assert_eq!(
        shot.share((0..640, 0..360), |[red, green, blue, _]| red.abs_diff(blue).max(red.abs_diff(green)) > 1),
        0.0
    );
}
