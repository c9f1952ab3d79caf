//! The `[[pad]]` and `[[portal]]` entries: copies, limits and mistakes.

use systemflare_arena::Arena;
use systemflare_datafile::{FileError, SourceFile};
use testkit::*;

use super::{assert_close, only_teleport};

const PAD: &str = "[[pad]]\ncenter = [0, 0, 0]\nsize = [1, 1, 1]";
const PORTAL: &str = "[[portal]]\ncenter = [0, 0, 0]\nsize = [1, 1, 1]";

/// The entry starts on line 4.
fn read(entry: &str) -> Result<Arena, FileError> {
    let head = "format = 2\nbounds = { min = [-99, -99, -99], max = [99, 99, 99] }\nspawn = [{ position = [0, 0, 0] }]";
    SourceFile::new("arena.toml", &format!("{head}\n{entry}")).parse().and_then(Arena::from_file)
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let exit = "exit = { center = [9, 0, 0] }";
    let mistakes = [
        (PAD.to_owned(), 4, "either a `target` or a `velocity`"),
        (format!("{PAD}\ntarget = [1, 1, 1]\nvelocity = [0, 1, 0]"), 4, "either a `target` or a `velocity`"),
        (format!("{PAD}\nvelocity = [0, 30, 0]"), 7, "multiples of Terminal"),
        (format!("{PAD}\nvelocity = [0, 0, 0]"), 7, "above 0"),
        (format!("{PAD}\nvelocity = [0, 1, 0]\nclearance = 2"), 8, "only to a `target`"),
        (format!("{PAD}\ntarget = [1, 1, 1]\nclearance = -2"), 8, "below 0"),
        (format!("{PAD}\ntarget = [0, 200, 0]"), 4, "outside the bounds"),
        (format!("{PAD}\ntarget = [1, 1, 1]\nrepeat = {{ count = 257 }}"), 4, "256 pads"),
        (PORTAL.to_owned(), 4, "exit"),
        (format!("{PORTAL}\nexit = {{ position = [9, 0, 0] }}"), 7, "`center` of its opening"),
        (format!("{PORTAL}\nshape = \"box\"\n{exit}"), 8, "`position` of the feet"),
        (format!("{PORTAL}\nshape = \"box\"\ntwo_way = true\n{exit}"), 8, "only to a door"),
        (format!("{PORTAL}\npitch = 120\n{exit}"), 7, "from -90 to 90"),
        (format!("{PORTAL}\nexit = {{ center = [900, 0, 0] }}"), 7, "outside the bounds"),
        (format!("{PORTAL}\n{exit}\ntwo_way = true\nrepeat = {{ count = 129 }}"), 4, "256 portals"),
        (format!("{}\n{exit}", PORTAL.replace("[1, 1, 1]", "[1, 0, 1]")), 6, "above 0"),
    ];
    for (entry, line, cause) in mistakes {
        let error = read(&entry).unwrap_err().to_string();
        assert!(error.contains(&format!("arena.toml:{line}")) && error.contains(cause), "{entry}\ngave {error}");
    }
}

#[test]
fn a_copy_of_a_pad_throws_as_its_image_would() {
    for push in ["target = [30, 0, -40]", "velocity = [0.2, 0.3, -0.1]"] {
        let copies = format!("{push}\nrepeat = {{ count = 2, turn = 90 }}\nmirror = [\"x\"]");
        let run = scenario().pad([10.0, 0.25, -20.0], [4.0, 0.5, 2.0], &copies).run(1);
        let landing = |pad| run.world.level().pad_landing(pad).unwrap().position;
        let (x, z) = (landing(0).x, landing(0).z);
        for (pad, expected) in [(1, [z, 0.0, -x]), (2, [-x, 0.0, z]), (3, [-z, 0.0, -x])] {
            assert_close(landing(pad), expected, 1e-6);
        }
    }
}

#[test]
fn a_mirrored_portal_turns_the_other_way_to_a_mirrored_exit() {
    let keys = "exit = { center = [100, 3, 0], yaw = 90 }\nmirror = [\"x\"]";
    let run = scenario().portal([10.0, 3.0, -20.0], [6.0, 6.0, 0.5], keys).at([-11.0, 0.0, -15.0]).forward().run(90);
    let player = &run[only_teleport(&run)];
    assert_close(player.moved_from(), [-99.25, 0.0, -1.0], 1e-3);
    assert_eq!(player.aim().yaw(), -90.0);
}
