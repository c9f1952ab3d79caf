//! `sim --screenshot OUT --views N`.

use super::*;
use crate::support::TempFolder;

#[test]
fn sim_draws_the_first_players_views_and_prints_the_same_trace() {
    let folder = TempFolder::new().with("s.toml", four_with_one_stunned(1).text(40));
    let trace = folder.run(&["sim", "s.toml"]).expect_success();
    for renderer in ["wgpu", "software"] {
        let args = ["sim", "s.toml", "--screenshot", "out.png", "--size", "320x180", "--renderer", renderer];
        assert_eq!(folder.run(&[&args[..], &["--views", "2"]].concat()).expect_success(), trace);
        let file = std::io::BufReader::new(std::fs::File::open(folder.path("out.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!((info.width, info.height), (320, 180));
        let is_grey_row = |row: usize| {
            let mut pixels = bytes[row * info.line_size..][..info.line_size].chunks(info.line_size / 320);
            pixels.all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
        };
        assert_eq!([30, 120].map(is_grey_row), [false, true], "{renderer}");
    }
}

#[test]
fn more_views_than_players_or_than_four_are_refused_and_nothing_is_written() {
    let folder = TempFolder::new().with("s.toml", scenario().other_player([5.0, 0.0, 0.0]).text(1));
    for (views, wanted) in [("3", "needs 3 players, and it has 2"), ("5", "--views"), ("0", "--views")] {
        let output = folder.run(&["sim", "s.toml", "--screenshot", "out.png", "--views", views]);
        assert!(output.code != Some(0) && output.stdout.is_empty() && output.stderr.contains(wanted), "{output:?}");
        assert!(!folder.path("out.png").exists());
    }
}
