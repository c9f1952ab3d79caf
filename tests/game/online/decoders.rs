//! Property tests of the decoders: no input causes a panic or a large allocation.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use systemflare_core::{Aim, Tick};
use systemflare_net::{ClientMessage, CommandPacket, Hello, ServerMessage, SnapshotReader, sanitize_text};
use systemflare_sim::{Action, Command};
use testkit::config;
use testkit::hostile::{replay_corrupted, replay_corrupted_rounds_and_waves};

const MARKS: &str = "\u{2028}\u{202e}";

/// Records the traffic, so that doing so is not measured.
static RECORDED: LazyLock<bool> = LazyLock::new(|| replay_corrupted_rounds_and_waves(&[]));

/// The most bytes that `work` has allocated at any one time.
fn peak_memory(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max
}

fn command() -> impl Strategy<Value = Command> {
    let held = proptest::sample::subsequence(Action::ALL, 0..Action::ALL.len());
    (-180.0..180.0, -89.0..89.0, [-1.0..1.0, -1.0..1.0], held).prop_map(|(yaw, pitch, movement, held)| {
        Command::new(Aim::new(yaw, pitch), movement, held.into_iter().collect())
    })
}

#[test]
fn intact_traffic_is_accepted_and_truncated_traffic_is_not() {
    assert_eq!([false, true].map(|side| replay_corrupted(side, &[])), [true, true]);
    assert_eq!([false, true].map(|side| replay_corrupted(side, &[0, 3, 0, 0])), [false, false]);
    assert_eq!([[].as_slice(), &[0, 3, 0, 0]].map(replay_corrupted_rounds_and_waves), [true, false]);
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_bytes_are_decoded_in_little_memory(bytes in vec(prop_oneof![any::<u8>(), 0..4u8, Just(255)], 0..1024)) {
        let used = peak_memory(|| {
            let _ = (Hello::decode(&bytes), ClientMessage::decode(&bytes), ServerMessage::decode(&bytes));
            let _ = (CommandPacket::decode(&bytes), SnapshotReader::default().read(&bytes, 0));
        });
        prop_assert!(used < 4 << 20, "{used} bytes");
    }

    #[test]
    fn a_client_survives_any_corruption_of_server_traffic(edits in vec(any::<u8>(), 4..12)) {
        replay_corrupted(false, &[]);
        prop_assert!(peak_memory(|| _ = replay_corrupted(false, &edits)) < 16 << 20);
    }

    #[test]
    fn a_client_survives_any_corruption_of_rounds_and_waves(edits in vec(any::<u8>(), 4..12)) {
        LazyLock::force(&RECORDED);
        prop_assert!(peak_memory(|| _ = replay_corrupted_rounds_and_waves(&edits)) < 16 << 20);
    }

    #[test]
    fn commands_come_through_unchanged(
        commands in vec(command(), 0..=64),
        first in 0..1u64 << 39,
        behind in 0..500u64,
    ) {
        let acked_snapshot = Tick(first.saturating_sub(behind));
        let packet = CommandPacket { acked_snapshot, first_tick: Tick(first), commands };
        prop_assert!(packet.encode().len() <= 1024);
        prop_assert_eq!(CommandPacket::decode(&packet.encode()), Ok(packet));
    }

    #[test]
    fn sanitized_text_is_one_short_line_with_no_controls(
        text in "(\\PC|[\\x00-\\x1f\\x7f-\\x9f\u{2028}\u{202e}]){0,60}",
    ) {
        let clean = sanitize_text(&text, 20);
        prop_assert!(clean.chars().count() <= 20);
        prop_assert!(!clean.contains(|c: char| c.is_control() || MARKS.contains(c)));
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_server_survives_any_corruption_of_client_traffic(edits in vec(any::<u8>(), 4..24)) {
        prop_assert!(peak_memory(|| _ = replay_corrupted(true, &edits)) < 64 << 20);
    }
}
