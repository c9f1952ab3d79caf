//! The ways that a map may be written, its syntax errors and its limits.

use proptest::prelude::*;
use testkit::maps::*;
use testkit::*;

use super::*;

fn sample() -> String {
    let wedge = prism(&[[0.0, 0.0], [128.0, 0.0], [0.0, 64.0]], [0.0, 64.0], &["{grate(1)", "e1u1/Wall"]);
    yard("message=One // not a comment {", &wedge, &entity("prop_crate", "origin=64 64 13", ""))
}

/// Each face and brush as Quake 3's brush primitives have it.
fn as_primitives(map: &str) -> String {
    let face = |line: &str| {
        let (points, texture) = line.strip_suffix(" 0 0 0 1 1")?.rsplit_once(" ) ")?;
        Some(format!("{points} ) ( ( 0.03 0 0 ) ( 0 0.03 -0 ) ) {texture} 0 0 0 \n"))
    };
    let lines: String = map.lines().map(|line| face(line).unwrap_or(format!("{line}\n"))).collect();
    lines.replace("{\n(", "{\nbrushDef\n{\n(").replace(" \n}", "\n}\n}")
}

#[test]
fn every_dialect_and_layout_of_one_map_gives_the_same_text() {
    let map = sample();
    let variants = [
        as_valve(&map),
        as_primitives(&map),
        map.replace("1 1\n", "1 1 0 0 0\n"),
        map.replace("1 1\n", "1 1 -1\n"),
        map.replace("1 1\n", "1 1// from QuArK\n").replace("}\n{", "}\n; a comment\n{"),
        map.replace('\n', "\r\n"),
        map.replace('\n', "\r"),
        map.replace('\n', " "),
        map.replace("\" \"", "\"\t\"").replace('\n', "  \n\n\t"),
        map.replace("( ", "(").replace(" )", ")"),
        map.replace("classname", "ClassName").replace("prop_crate", "PROP_CRATE").replace("slate", "\"SLATE\""),
        map.replace("128", "1.28e+2").replace("( 0 ", "( -0 "),
        map.trim_end().to_owned(),
        map.clone() + "\u{1A}",
    ];
    let expected = read(&map);
    assert_eq!((expected.name.as_str(), expected.blocks.len()), ("One // not a comment {", 2));
    for variant in variants {
        assert_eq!(read(&variant).text(), expected.text(), "{variant}");
    }
}

#[test]
fn a_curved_patch_is_skipped_and_counted_and_later_lines_keep_their_numbers() {
    let patch = "{\npatchDef2\n{\ngothic_wall/iron01\n( 3 3 0 0 0 )\n(\n( ( 0 0 0 0 0 ) ( 1 0 0 0 0 ) )\n)\n}\n}\n";
    let notes = notes(&read(&yard("", &format!("{patch}{{\n}}\n"), "")));
    assert_eq!(notes[0], "skipped 1 curved patch");
    assert!(notes[1].starts_with("21: this brush is left out"), "{notes:?}");
}

#[test]
fn a_syntax_error_names_its_line() {
    let map = yard("", "", "");
    let cases = [
        (map.replace("( 0 1 0 )", "( 0 1,5 0 )"), "4: expected number, found `1,5`"),
        (
            map.replacen("slate 0 0 0 1 1", "slate", 1),
            "4: a face is three points, a texture and the texture's alignment",
        ),
        (map.replacen("\"origin\"", "origin", 1), "14: expected a quoted key, a brush or `}`, found `origin`"),
        (map.replacen("\"90\"", "90", 1), "15: expected the key's value, in quotes, found `90`"),
        (map.replacen("}\n}\n", "}\n", 1), "12: expected a face or the `}` that ends a brush, found `\"classname\"`"),
        (map.lines().take(6).collect::<Vec<_>>().join("\n"), "6: the file ends in the middle of an entity"),
        ("\nformat = 2".to_owned(), "2: expected the `{` that starts an entity, found `format`"),
        (String::new(), "1: a map needs a `worldspawn` entity"),
    ];
    for (broken, expected) in cases {
        assert_eq!(error(&broken), expected);
    }
}

#[test]
fn the_entry_that_passes_a_limit_is_named() {
    let textures: String =
        (0..4096).map(|index| format!("{{ {} }}\n", face([[0.0; 3]; 3], &format!("t{index}")).trim())).collect();
    let cases = [
        (yard("", &"{ }\n".repeat(20_000), ""), "20010: this passes the limit of 20000 brushes"),
        (yard("", "", &"{ }\n".repeat(49_999)), "50015: this passes the limit of 50000 entities"),
        (format!("{{\n{}}}", "\"a\" \"b\"\n".repeat(200_001)), "200002: this passes the limit of 200000 keys"),
        (
            format!("{{ {{\n{}}} }}", face([[0.0; 3]; 3], "a").repeat(200_001)),
            "200002: this passes the limit of 200000 faces",
        ),
        (yard("", &textures, ""), "4106: this passes the limit of 4096 textures"),
        (
            yard("", "", &"{ \"classname\" \"info_player_deathmatch\" }\n".repeat(256)),
            "272: this passes the limit of 256 spawns",
        ),
    ];
    for (map, expected) in cases {
        assert_eq!(error(&map), expected);
    }
}

#[test]
fn a_map_of_ten_thousand_brushes_keeps_them_all_and_its_text_reads_back() {
    let arena = read(&as_valve(&town(10_000)));
    assert_eq!((arena.blocks.len(), arena.notes()), (10_000, &[][..]));
    assert!(*Level::from_texts(arena.text(), "format = 1").unwrap().arena() == arena);
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_damaged_map_loads_or_names_one_of_its_lines(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0_usize..12), 1..4),
    ) {
        const SPLICES: [&str; 12] = ["", "{", "}", "(", "\"", "-", "1e30", "-1e7", "0", "nan", "é", "0.001"];
        let map = include_str!("course.map").replace("goal_gate", "info_null");
        let mut words: Vec<&str> = map.split(' ').collect();
        for (index, splice) in edits {
            *index.get_mut(&mut words) = SPLICES[splice];
        }
        if let Err(error) = try_read(&words.join(" ")) {
            prop_assert!(error.line.is_some_and(|line| line <= map.lines().count()), "{error}");
        }
    }
}
