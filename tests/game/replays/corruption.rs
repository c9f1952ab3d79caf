//! Truncated, corrupt and crafted replay files.

use std::fs;

use proptest::prelude::*;
use proptest::sample::Index;
use systemflare_core::{PlayerId, Ticks};
use systemflare_game::Viewport;
use systemflare_replay::FileError;
use systemflare_scene::Size;
use systemflare_tools::MatchSummary;

use super::*;
use crate::view::MeshRecorder;
use testkit::config;
use testkit::forge::*;

pub(super) fn open(file: &[u8]) -> Result<(Replay, TempFolder), FileError> {
    let folder = TempFolder::new().with("r", file);
    Ok((Replay::open(&folder.path("r"))?, folder))
}

#[test]
fn a_truncated_file_plays_each_whole_second_that_is_left() {
    for (index, chunk) in
        decode_chunks(SAMPLE).iter().enumerate().take(15).filter(|(index, _)| !(5..14).contains(index))
    {
        for (cut, whole) in
            [(chunk.end - 1, index), (chunk.end, index + 1), (chunk.end + CHUNK_HEADER_BYTES - 1, index + 1)]
        {
            match (open(&SAMPLE[..cut]), whole.saturating_sub(3) as u32) {
                (Ok((mut replay, _folder)), seconds) => {
                    replay.seek(Ticks(u32::MAX)).unwrap();
                    assert!(replay.info().is_truncated && replay.world().next_tick().0 == u64::from(seconds * 120));
                }
                (Err(error), seconds) => {
                    assert_eq!((error.cause.as_str(), seconds), ("the replay is cut short before its first tick", 0));
                }
            }
        }
    }
}

#[test]
fn a_truncated_files_summary_is_that_of_the_match_up_to_there() {
    let (folder, options) = (TempFolder::new(), "--arena crucible --bots 4 --seconds");
    play(&folder, &format!("{options} 5 --record r"));
    let whole = fs::read(folder.path("r")).unwrap();
    let folder = folder.with("r", &whole[..decode_chunks(&whole)[5].end + 100]);
    let result = folder.run(&["replay", "r", "--summary"]);
    assert_eq!(result.stderr, "warning: r: the replay is cut short, so this is a summary of its first 3 s\n");
    assert_eq!(json(&result.expect_success()), play(&folder, &format!("{options} 3")));
}

#[test]
fn the_zeros_that_a_power_cut_leaves_count_as_truncation() {
    let chunks = decode_chunks(SAMPLE);
    for (written, length) in [(0, 9000), (10, 9000), (100, 0), (100, 90_000)] {
        let mut file = SAMPLE[..chunks[4].end + written].to_vec();
        file.resize(chunks[5].end + length, 0);
        assert_eq!(open(&file).unwrap().0.info().length, Ticks(240));
    }
}

#[test]
fn each_fault_gets_one_line_that_names_it() {
    let flipped = |at: usize| [&SAMPLE[..at], &[!SAMPLE[at]], &SAMPLE[at + 1..]].concat();
    let fifth_second = decode_chunks(SAMPLE)[6].end;
    let endless = forged(|chunks| {
        chunks.truncate(4);
        chunks[3].body.clear();
    });
    let second = &endless[decode_chunks(&endless)[2].end..];
    let faults = [
        (Vec::new(), "the file is empty"),
        (b"format = 1\n".to_vec(), "this is not a SystemFlare replay"),
        ([&SAMPLE[..8], &[6], &SAMPLE[9..]].concat(), "format 6 needs a newer SystemFlare; this one reads up to 5"),
        (flipped(fifth_second + 18), "the replay is damaged at 0:04"),
        (flipped(fifth_second + 200), "the replay is damaged at 0:04"),
        (forged(|chunks| chunks[7].body.truncate(50)), "the replay is damaged at 0:04"),
        (forged(|chunks| chunks[7].body.resize((4 << 20) + 1, 0)), "the replay is damaged at 0:04"),
        (forged(|chunks| chunks[7].fields[6] = 65), "the replay is damaged at 0:04"),
        (forged(|chunks| chunks.swap(1, 2)), "the replay is damaged at 0:00"),
        (
            forged(|chunks| chunks[1].body = b"format = 1".to_vec()),
            "the replay's level cannot be read: arena:1: an arena needs at least one `[[spawn]]`",
        ),
        ([&endless[..], &second.repeat(4 * 3600)].concat(), "the replay passes the limit of 4 hours"),
    ];
    for (file, cause) in faults {
        assert_eq!(
            TempFolder::new().with("r", file).run(&["replay", "r", "--summary"]).expect_error(),
            format!("error: r: {cause}")
        );
    }
    let folder = TempFolder::new().with("big", SAMPLE);
    fs::File::options().write(true).open(folder.path("big")).unwrap().set_len((1 << 30) + 1).unwrap();
    for (file, cause) in
        [("big", "larger than the limit of 1 GiB"), ("gone", "cannot read the file"), (".", "not a file")]
    {
        assert!(folder.run(&["replay", file, "--summary"]).expect_error().contains(cause));
    }
}

#[test]
fn a_seek_that_fails_leaves_the_replay_where_it_was() {
    let (mut replay, _folder) = open(&forged(|chunks| chunks[7].body.truncate(50))).unwrap();
    replay.seek(Ticks(300)).unwrap();
    let before = replay.world().visible_state();
    assert!(replay.seek(Ticks(500)).is_err() && replay.world().visible_state() == before);
    assert!(replay.step().unwrap() && replay.position() == Ticks(301));
}

/// Builds the scene and the sound of every tick that decodes.
pub(super) fn watch(mut replay: Replay, player: PlayerId, ticks_a_frame: u32) -> Result<(), FileError> {
    let (mut renderer, mut audio) = (MeshRecorder::default(), systemflare_audio::AudioRecorder::new(Seed(0)));
    let mut viewport = Viewport::new(replay.world(), player, Default::default(), &mut renderer);
    while replay.step()? {
        viewport.observe(replay.world());
        audio.record_tick(replay.world(), player).for_each(drop);
        if (replay.position().0 + 1).is_multiple_of(ticks_a_frame) {
            let scene = viewport.build_scene(replay.world(), Size { width: 640, height: 360 }, &mut renderer);
            // No number in a file may decide how much memory a frame takes.
            assert!(scene.interface.vertices.len() + scene.strokes.len() + scene.instances.len() < 50_000);
        }
    }
    Ok(())
}

/// A chunk of two players and one tick. Each of its tables has these rows.
pub(super) fn one_tick<const TABLES: usize>(tables: [Vec<Vec<i64>>; TABLES]) -> Chunk {
    let put = |stream: &mut Vec<u8>, number: u64| {
        stream.extend((0..10).map(|at| (number >> (7 * at)) as u8 & 0x7F | if at < 9 { 0x80 } else { 0 }));
    };
    let [mut ids, mut masks, mut residuals] = [const { Vec::new() }; 3];
    for rows in tables {
        for row in rows {
            ids.push(1);
            put(&mut masks, (1 << row.len()) - 1);
            for value in &row {
                put(&mut residuals, (value << 1 ^ value >> 63) as u64);
            }
        }
        ids.push(0);
    }
    let sizes = [&ids, &masks].map(|stream| (stream.len() as u32).to_le_bytes()).concat();
    Chunk {
        fields: [*b"PLAY", [1, 0, 2, 0], [0; 4], [0; 4]].concat(),
        body: [sizes, ids, masks, residuals].concat(),
        end: 0,
    }
}

/// A row whose `codes` are each in range, as `(field, lowest, highest)`, and whose quantities are anything at all.
pub(super) fn arbitrary_row(width: usize, codes: &[(usize, i64, i64)]) -> Vec<BoxedStrategy<i64>> {
    let field = |field| match codes.iter().find(|code| code.0 == field) {
        Some(&(_, lowest, highest)) => (lowest..=highest).boxed(),
        None => prop_oneof![Just(0), -9999..9999_i64, Just(i64::MIN), Just(i64::MAX), any::<i64>()].boxed(),
    };
    (0..width).map(field).collect()
}

fn arbitrary_tick() -> impl Strategy<Value = Chunk> {
    let player =
        [(16, 0, 2), (18, 0, 3), (20, 0, 3), (21, 0, 1), (25, 0, 4), (27, 0, 999), (29, 0, 3), (42, 0, 2), (43, 0, 2)];
    let tables = [
        vec![arbitrary_row(8, &[(1, 0, 3), (3, 0, 4)])],
        vec![arbitrary_row(45, &player); 2],
        vec![arbitrary_row(32, &[])],
        vec![arbitrary_row(18, &[(13, 0, 4), (14, 1, 2), (15, 0, 2), (16, 0, 1), (17, 0, 50)]); 3],
        vec![arbitrary_row(1, &[])],
        Vec::new(),
        vec![arbitrary_row(11, &[(0, 0, 34), (1, 0, 1), (6, 0, 4), (7, 0, 1), (8, 1, 2), (10, 0, 3)]); 3],
    ];
    tables.prop_map(one_tick)
}

proptest! {
    #![proptest_config(config(8))]

    #[test]
    fn any_quantity_at_all_can_be_watched(ticks in prop::collection::vec(arbitrary_tick(), 60)) {
        let (replay, _folder) = open(&forged(|chunks| drop(chunks.splice(3..15, ticks)))).unwrap();
        prop_assert_eq!(watch(replay, PlayerId(0), 3), Ok(()));
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_changed_byte_is_always_noticed(at in any::<Index>(), change in 1..=255_u8) {
        let mut file = SAMPLE.to_vec();
        // Nothing depends on the last chunk's empty body.
        file[at.index(decode_chunks(SAMPLE)[14].end + CHUNK_HEADER_BYTES)] ^= change;
        prop_assert!(open(&file).is_err());
    }

    #[test]
    fn whatever_passes_the_checksums_is_refused_or_can_be_watched(
        second in 3..15_usize,
        player in 0..6_u16,
        changes in prop::collection::vec((any::<Index>(), any::<bool>(), any::<u8>(), 0..9_usize), 1..4),
    ) {
        let file = forged(|chunks| {
            *chunks = [0, 1, 2, second, 15].map(|index| chunks[index].clone()).into();
            let body = &mut chunks[3].body;
            let residuals = 8 + [0, 4].map(|at| read_u32_at(at, body)).iter().sum::<usize>();
            for (at, is_early, byte, growth) in changes {
                // The first tick names every field. Bytes with the top bit set make a number larger and move no other.
                let at = if is_early { residuals + at.index(400) } else { at.index(body.len()) };
                body.splice(at..at + usize::from(growth == 0), vec![byte | if growth == 0 { 0 } else { 0x80 }; growth.max(1)]);
            }
        });
        let result = open(&file).and_then(|(mut replay, _folder)| {
            let summary = MatchSummary::of_replay(&mut replay);
            replay.seek(Ticks::ZERO)?;
            watch(replay, PlayerId(player), 40).and(summary)
        });
        match result {
            Ok(summary) => prop_assert!(summary.ticks == 120 && summary.max_player_speed.is_finite()),
            Err(error) => prop_assert_eq!(error.cause, "the replay is damaged at 0:00"),
        }
    }
}
