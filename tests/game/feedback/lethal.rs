//! Lethal speed.

use systemflare_analysis::condition::{LethalCrossing, LethalState};

use super::*;

const HANDS: [Region; 2] = [(90..230, 220..310), (410..550, 220..310)];

#[test]
fn lethal_speed_turns_the_edges_the_hands_the_crosshair_and_the_gauge_amber() {
    let (slower, lethal) = (Screenshot::of(&floating(44.0), 60), Screenshot::of(&floating(46.0), 60));
    let [left_hand, right_hand] = HANDS;
    let least = [
        (LEFT_EDGE, 0.1),
        (RIGHT_EDGE, 0.1),
        (left_hand, 0.04),
        (right_hand, 0.04),
        (CROSSHAIR, 0.02),
        (SPEED_PANEL, 0.5),
    ];
    for (region, least) in least {
        let shares = [&slower, &lethal].map(|shot| shot.share(region.clone(), is_amber));
        assert!(shares[0] < least / 4.0 && shares[1] > least, "{shares:?} in {region:?}");
    }
}

#[test]
fn the_edges_differ_in_greyscale_and_leave_the_middle_clear() {
    let without = Screenshot::with(&floating(TERMINAL), 60, |settings| settings.comfort.speed_edges = 0.0);
    let half = Screenshot::with(&floating(TERMINAL), 60, |settings| settings.comfort.speed_edges = 0.5);
    let full = Screenshot::of(&floating(TERMINAL), 60);
    let changed = [&half, &full].map(|shot| shot.share_changed(&without, (0..120, 0..360)));
    assert!(changed[0] > 0.05 && changed[1] > changed[0] * 1.3, "{changed:?}");
    assert_eq!(full.share_changed(&without, (130..510, 0..360)), 0.0);
}

#[test]
fn everything_changes_back_when_the_speed_is_lost() {
    let climbing = scenario().arena("void").facing(0.0, 80.0).velocity([0.0, 50.0, 0.0]);
    // Gravity takes it below 45 on tick 25.
    let (before, after) = (Screenshot::of(&climbing, 20), Screenshot::of(&climbing, 90));
    assert!(before.says("LETHAL") && after.says("KNOCKS DOWN") && !after.says("LETHAL"));
    assert!(Screenshot::of(&climbing, 30).says("KNOCKS DOWN"), "the words do not wait for the effects to end");
    for region in [LEFT_EDGE, CROSSHAIR, HANDS[1].clone()] {
        assert!(before.share(region.clone(), is_amber) > 0.02, "{region:?}");
        assert_eq!(after.share(region, is_amber), 0.0);
    }
}

#[test]
fn the_edges_surge_on_the_crossing() {
    // Gravity takes it past 45 on tick 5.
    let falling = scenario().arena("void").facing(0.0, 80.0).velocity([0.0, -44.0, 0.0]);
    let covered = |ticks| {
        let without = Screenshot::with(&falling, ticks, |settings| settings.comfort.speed_edges = 0.0);
        Screenshot::of(&falling, ticks).share_changed(&without, (45..100, 110..250))
    };
    let [before, surging, settled] = [3, 8, 55].map(covered);
    assert!(before == 0.0 && surging > 0.15 && surging > 3.0 * settled, "{before}, {surging}, {settled}");
}

#[test]
fn with_every_slider_at_zero_the_gauge_the_crosshair_and_the_hands_still_show_it() {
    let lethal = Screenshot::calm(&floating(46.0), 60);
    assert!(lethal.says("LETHAL") && lethal.share(SPEED_PANEL, is_amber) > 0.5);
    assert!(lethal.share(CROSSHAIR, is_amber) > 0.02 && lethal.share((440..560, 270..360), is_amber) > 0.02);
    assert_eq!(lethal.share(LEFT_EDGE, is_amber), 0.0);
}

#[test]
fn the_gauge_says_what_a_speed_does_before_its_tier() {
    let cases = [
        (BASE, "HARMLESS", "AU/s · BASE"),
        (30.0, "KNOCKS DOWN", "AU/s · CHAINED"),
        (46.0, "LETHAL", "AU/s · HIGH"),
        (TERMINAL, "LETHAL", "AU/s · TERMINAL"),
    ];
    for (speed, effect, tier) in cases {
        let shot = Screenshot::of(&floating(speed), 2);
        assert!(shot.position_of(effect).unwrap()[1] < shot.position_of(tier).unwrap()[1], "{effect}");
    }
}

/// The ticks on which a player with these speeds becomes lethal, and those on which they stop.
fn crossings(speeds: impl Iterator<Item = f64>) -> [Vec<usize>; 2] {
    let tuning = systemflare_core::Tuning::default();
    let players = [30.0, 44.0, 46.0].map(|speed| (speed, *floating(speed).run(1).last()));
    let (mut state, mut ticks) = (LethalState::default(), [Vec::new(), Vec::new()]);
    for (tick, speed) in speeds.enumerate() {
        let (_, player) = players.iter().find(|(each, _)| *each == speed).unwrap();
        match state.observe(player, &tuning) {
            Some(LethalCrossing::Entered) => ticks[0].push(tick),
            Some(LethalCrossing::Left) => ticks[1].push(tick),
            None => {}
        }
    }
    ticks
}

#[test]
fn hovering_at_the_threshold_never_strobes_and_a_real_loss_shows_promptly() {
    for period in 2..90 {
        let [entries, _] = crossings((0..600).map(|tick| if tick % period == 0 { 46.0 } else { 44.0 }));
        assert!(entries.windows(2).all(|pair| pair[1] - pair[0] >= 40), "every {period} ticks: {entries:?}");
    }
    let lose_to = |speed| crossings((0..200).map(move |tick| if tick < 100 { 46.0 } else { speed }));
    assert_eq!(lose_to(44.0), [[0], [124]]);
    assert_eq!(lose_to(30.0), [[0], [100]]);
}
