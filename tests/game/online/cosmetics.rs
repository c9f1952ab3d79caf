//! Trails, poses and earned accents, as other players see them.

use systemflare_core::{Cosmetics, PlayerId, PodiumPose, TrailStyle};
use systemflare_net::{Hello, Link};
use systemflare_settings::Accent;
use testkit::network::LinkConditions;

use super::harness::{NetHarness, idle, yard};

const GRAND: Cosmetics = Cosmetics { trail: TrailStyle::Wings, pose: PodiumPose::Backflip };

#[test]
fn everybody_sees_them_and_two_may_wear_one_earned_accent_but_not_one_free_one() {
    assert_eq!(Accent::free().count(), usize::from(Hello::FREE_ACCENTS));
    let (free, earned) = (Some(3), Accent::earned().next().map(Accent::code));
    let mut harness = NetHarness::new(yard(""), LinkConditions::default());
    for (machine, accent) in (1..).zip([free, free, earned, earned]) {
        let cosmetics = if accent == earned { GRAND } else { Cosmetics::default() };
        harness.join_from(machine, &Hello { accent, cosmetics, ..Hello::new("Ada") }, idle());
        harness.run(0.25);
    }
    let world = harness.client(0).world().unwrap();
    let worn = [0, 1, 2, 3].map(|client| harness.player(client)).map(|id| (world.accent(id), world.cosmetics(id)));
    assert_eq!(worn, [(free, Cosmetics::default()), (None, Cosmetics::default()), (earned, GRAND), (earned, GRAND)]);
}

#[test]
fn a_trail_and_a_pose_that_do_not_exist_are_shown_as_the_plain_ones() {
    let mut harness = NetHarness::new(yard(""), LinkConditions::default());
    harness.join("Ada", idle());
    let mut hello = Hello { cosmetics: GRAND, ..Hello::new("Eve") }.encode();
    let at = hello.iter().rposition(|&byte| byte == GRAND.code()).unwrap();
    hello[at] = 0xff;
    let mut link = harness.run(0.25).connect(99);
    link.send_message(hello);
    let world = harness.run(0.5).client(0).world().unwrap();
    assert_eq!((world.name(PlayerId(1)), world.cosmetics(PlayerId(1))), (Some("Eve"), Cosmetics::default()));
}
