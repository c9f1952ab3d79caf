//! Invalid input gives a one-line error with the file, the line and the cause, and destroys no data.

use crate::support::*;

const PLAYER: &str = "format = 1\nticks = 5\n[[player]]\nposition = [0, 0, 0]\n";
const BLOCK: &str = "format = 1\n[[spawn]]\nposition = [0, 0, 0]\n[[block]]\ncenter = [0, 0, 0]\n";

#[track_caller]
fn assert_refused(command: &str, text: &str, expected: &str) {
    let error = TempFolder::new().with("f.toml", text).run(&[command, "f.toml"]).expect_error();
    assert!(error.starts_with(&format!("error: f.toml:{expected}")), "{error}");
}

#[test]
fn a_bad_scenario_is_refused() {
    let with_player = [
        ("velocty = [0, 0, 1]", "5: unknown key `velocty`; did you mean `velocity`?"),
        ("velocity = [0, 0]", "5: expected a list of 3 numbers, found 2"),
        ("velocity = [0, 0, 0, 1]", "5: expected a list of 3 numbers, found 4"),
        ("velocity = 3", "5: expected a list, found integer `3`"),
        ("yaw = nan", "5: expected a number from -1000000 to 1000000, found NaN"),
        ("yaw = 1e300", "5: expected a number from"),
        ("yaw = \"left\"", "5: expected a number, found the text \"left\""),
        ("yaw = ", "5: "),
        ("yaw =\u{A0}1", "5: string values must be quoted, expected literal string (the line has U+00A0"),
        ("yaw = 1\nYAW = 2", "6: duplicate key `yaw`"),
        ("frame = \"hevy\"", "5: unknown name `hevy`; did you mean `heavy`?"),
        ("holding = 0", "5: there is no prop 0"),
        (
            "holding = 0\n[[player]]\nposition = [0, 0, 0]\nholding = 0\n[[prop]]\nkind = \"crate\"\nposition = [0, 0, 0]",
            "8: player 0 is holding prop 0 already",
        ),
        ("[[player.input]]\nfrom = 9\nto = 2", "5: this input's `to` comes before its `from`"),
        ("[[player.input]]\nfrom = 0", "5: missing key `to`"),
        ("[[player.input]]\nfrom = 0\nto = 1\nhold = [\"jmup\"]", "8: unknown name `jmup`; did you mean `jump`?"),
        ("[[prop]]\nkind = \"shard\"\nposition = [0, 0, 0]\ntip = [0, 0, 0]", "8: `tip` is a direction"),
        ("[tuning]\nterminl = 3", "6: unknown key `terminl`; did you mean `terminal`?"),
        ("[tunning]\nterminal = 3", "5: unknown key `tunning`; did you mean `tuning`?"),
        ("\"\\u001B[2J\\n\" = 1", "5: unknown key `\\u{1b}[2j\\n`"),
    ];
    for (more, expected) in with_player {
        assert_refused("sim", &format!("{PLAYER}{more}"), expected);
    }
    assert_refused("sim", "", "1: missing key `format`");
    assert_refused("sim", "\nformat = 3", "2: format 3 needs a newer SystemFlare");
    assert_refused("sim", "format = 1\nticks = -1", "2: expected a whole number from 1 to 432000, found -1");
    assert_refused("sim", "format = 1\nticks = 1.5", "2: expected a whole number");
    assert_refused("sim", "format = 1\nticks = 1\narena = \"hallo\"", "3: unknown arena `hallo`; did you mean `halo`?");
    assert_refused("sim", "format = 1\nticks = 1\narena = \"gone.toml\"", "3: there is no arena file at `gone.toml`");
}

#[test]
fn a_bad_arena_is_refused() {
    let with_block = [
        ("size = [1, 0, 1]", "6: every side in `size` must be at least 0.01"),
        ("size = [1, 1, 1]\nshape = \"sphere\"", "7: unknown name `sphere`"),
        ("size = [1, 1, 1]\nmaterial = \"ceramik\"", "7: unknown material `ceramik`; did you mean `ceramic`?"),
        ("size = [1, 1, 1]\nwidth = 1", "7: `width` does not apply to this shape"),
        ("size = [8, 1, 8]\nshape = \"ring\"\nwidth = 4", "8: `width` must be from 0.01 to 3.99"),
        ("size = [8, 1, 8]\nshape = \"cylinder\"\nsides = 2", "8: `sides` must be from 3 to 128"),
        ("size = [8, 1, 8]\nshape = \"ring\"\nrepeat = { count = 1000 }", "4: this passes the limit of 20000"),
        ("size = [1, 1, 1]\nbarrier = true\nrepeat = { count = 129 }", "4: this passes the limit of 128 barriers"),
        ("size = [1, 1, 1]\n[material.x]\ncolor = \"red\"", "8: expected a colour"),
        ("size = [1, 1, 1]\n[bounds]\nmin = [1, 1, 1]\nmax = [9, 9, 9]", "2: the spawn at [0.0, 0.0, 0.0] is outside"),
        ("size = [1, 1, 1]\n[bounds]\nmin = [1, 1, 1]\nmax = [9, 0, 9]", "7: `min` must be below `max`"),
    ];
    for (more, expected) in with_block {
        assert_refused("check", &format!("{BLOCK}{more}"), expected);
    }
    assert_refused("check", "format = 1\nname = \"Empty\"", "1: an arena needs at least one `[[spawn]]`");
}

#[test]
fn a_bad_tuning_file_is_refused() {
    assert_refused("check", "format = 1\nterminal = 0", "2: expected a number from 1 to 1000, found 0");
    assert_refused("check", "format = 1\nterminal = \"1/0\"", "2: expected a number from 1 to 1000, found inf");
    assert_refused("check", "format = 1\n[jump]\n\nsmoothing = 2", "4: expected a number from 0 to 1, found 2");
    assert_refused("check", "format = 1\njump = 3", "2: expected a table, found integer `3`");
    assert_refused("check", "format = 1\n\n[tiers]\nbase = 0.5", "3: the tiers must rise");
}

#[test]
fn an_error_about_a_number_names_its_key_in_every_format() {
    let record = "format = 1\ncourse = ''\nghost = []\n";
    let faults = [
        ("format = 1\n[props]\ncrate = { Width = 0 }".to_owned(), "3: ", "props.crate.width"),
        ("format = 1\ngravity = 1.2.3".to_owned(), "2: ", "gravity"),
        ("format = 1\ngravity = 0,4".to_owned(), "2: ", "gravity"),
        ("format = 1\njump.height = 99999999999999999999".to_owned(), "2: ", "jump.height"),
        ("format = 1.5".to_owned(), "1: ", "format"),
        (format!("{PLAYER}velocity = [0,\n1e9, 0]"), "6: ", "player.velocity"),
        (format!("{PLAYER}velocity = [0, 0]"), "5: ", "player.velocity"),
        (format!("{PLAYER}holding = 3"), "5: ", "player.holding"),
        (format!("{PLAYER}[tuning.hook]\nrange = -1"), "6: ", "tuning.hook.range"),
        (format!("{BLOCK}size = [1, 1, 1]\nrepeat = {{ count = 0 }}"), "7: ", "block.repeat.count"),
        (format!("{BLOCK}size = [1, 1, 1]\n[sky]\nsun_pitch = 90"), "8: ", "sky.sun_pitch"),
        (format!("{BLOCK}size = [1, 1, 1]\n[[course.goal]]\ndo = 'dash'\ncount = 0"), "9: ", "course.goal.count"),
        (format!("{record}splits = [5, -1]"), "4: ", "splits"),
        ("format = 1\nplayers = 99".to_owned(), "2: ", "players"),
    ];
    for (text, line, key) in faults {
        let error = TempFolder::new().with("f.toml", &text).run(&["check", "f.toml"]).expect_error();
        assert!(error.starts_with(&format!("error: f.toml:{line}")), "{error}");
        assert!(error.ends_with(&format!("(key `{key}`)")), "{error}");
    }
}

#[test]
fn an_error_in_a_scenarios_arena_names_the_arenas_file() {
    let folder = TempFolder::new().with("s.toml", "format = 1\nticks = 1\narena = \"a.toml\"").with("a.toml", BLOCK);
    assert_eq!(folder.run(&["sim", "s.toml"]).expect_error(), "error: a.toml:4: missing key `size`");
}

#[test]
fn input_that_is_missing_huge_deep_or_not_text_is_refused() {
    assert!(
        TempFolder::new()
            .run(&["sim", "gone.toml"])
            .expect_error()
            .starts_with("error: gone.toml: cannot read the file")
    );
    assert_refused("sim", &"#".repeat(5 << 20), " the file is larger than the limit of 4 MiB");
    assert_refused("sim", &format!("a = {}", "[".repeat(100_000)), "1: ");
    assert_refused("check", "\u{89}PNG\r\n\u{1A}\n\0\0", "1: ");
    assert_refused(
        "sim",
        &format!("{PLAYER}{}", "[[player]]\nposition = [0, 0, 0]\n".repeat(64)),
        "131: this passes the limit of 64",
    );
}

#[test]
fn a_bad_option_exits_with_2() {
    for args in [
        &["sim", "s.toml", "--size", "0x9"][..],
        &["play", "--sensitivity", "nan"],
        &["fly"],
        &["match", "--bots", "17"],
        &["match", "--skill", "easy,brutal"],
        &["match", "--seconds", "inf"],
    ] {
        assert_eq!(TempFolder::new().run(args).code, Some(2), "{args:?}");
    }
}

#[test]
fn an_output_that_cannot_be_made_is_refused_at_once_and_an_old_one_survives() {
    let folder = TempFolder::new().with("s.toml", PLAYER).with("old.png", "precious");
    let error = folder.run(&["sim", "s.toml", "--screenshot", "old.png", "--wav", "no/such/folder.wav"]).expect_error();
    assert!(error.starts_with("error: no/such/folder.wav: cannot write the file"), "{error}");
    assert_eq!(std::fs::read_to_string(folder.path("old.png")).unwrap(), "precious");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2, "no temporary file is left");
}

#[test]
fn a_file_that_would_fill_memory_is_refused_before_it_is_parsed_and_a_long_name_is_not_repeated_whole() {
    for tables in [format!("a = [{}]", "{a=1},".repeat(600_000)), format!("b{}=1\n", ".1".repeat(70)).repeat(6000)] {
        assert_refused("check", &tables, " the file passes the limit of 400000 keys, values and tables");
    }
    assert_refused(
        "check",
        &format!("format = 1\n{} = 1", "k".repeat(1 << 20)),
        &format!("2: unknown key `{}`;", "k".repeat(80)),
    );
}

#[test]
fn paths_may_have_spaces_and_accents() {
    let (arena, scenario) = ("Zoë's arènes/été 1.toml", "Zoë's arènes/un essai.toml");
    let folder = TempFolder::new()
        .with(arena, format!("{BLOCK}size = [9, 0.1, 9]").replace("center = [0, 0", "center = [0, -0.05"));
    let folder = folder.with(scenario, PLAYER.replace("ticks", "arena = 'été 1.toml'\nticks"));
    let config = folder.with("Zoë's arènes/sérveur.toml", "format = 1\narenas = ['été 1.toml']\nplayers = 3");
    assert_eq!(config.run(&["sim", scenario]).expect_success().lines().count(), 5);
    assert!(config.run(&["check", "Zoë's arènes/sérveur.toml"]).expect_success().contains("up to 3 playing"));
    config
        .run(&["match", "--arena", arena, "--bots", "1", "--seconds", "1", "--record", "à voir.replay"])
        .expect_success();
    assert!(config.run(&["replay", "à voir.replay", "--summary"]).expect_success().contains("\"ticks\":120"));
}
