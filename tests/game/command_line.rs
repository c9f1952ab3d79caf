//! The binary's commands, and the stored formats that they must go on reading.

use serde_json::{Value, json};

use crate::support::*;
use testkit::*;

const SCENARIO: &str = include_str!("../samples/scenario-1.toml");
const ARENA: &str = include_str!("../samples/arena-1.toml");

fn samples() -> TempFolder {
    TempFolder::new()
        .with("s.toml", SCENARIO)
        .with("arena-1.toml", ARENA)
        .with("t.toml", include_str!("../samples/tuning-1.toml"))
}

fn trace(folder: &TempFolder, file: &str) -> Vec<Value> {
    folder.run(&["sim", file]).expect_success().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn help_version_and_arenas_print_to_standard_output() {
    let folder = TempFolder::new();
    assert_eq!(folder.run(&["--version"]).expect_success(), format!("systemflare {}\n", env!("CARGO_PKG_VERSION")));
    let names = "halo crucible helix meridian wisteria windjammer spillway glassworks moongate belfry ";
    assert_eq!(folder.run(&["arenas"]).expect_success(), names.replace(' ', "\n"));
    let help = folder.run(&["--help"]).expect_success();
    assert!(["play", "sim", "arenas", "check"].iter().all(|command| help.contains(command)));
}

#[test]
fn the_trace_has_one_line_for_each_tick_in_the_documented_shape() {
    let lines = trace(&samples(), "s.toml");
    assert_eq!(lines.len(), 90);
    assert!(lines.iter().enumerate().all(|(tick, line)| line["tick"] == tick));

    let player = &lines[0]["players"][0];
    let expected = json!({
        "id": 0, "position": [0.0, 0.0, -0.225], "velocity": [0.0, 0.0, -27.0], "yaw": 0.0, "pitch": 0.0,
        "health": 100.0, "state": "ground", "hook": "none", "holding": null,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&player[key], value, "{key}");
    }
    let cues = &player["cues"];
    assert_eq!(
        [&cues["streaks"], &cues["flare"], &cues["monochrome"], &cues["hud"]],
        [&json!(0.0), &json!(0.0), &json!(0.0), &json!(true)]
    );
    assert_eq!(lines[0]["events"], json!([{ "type": "dash", "player": 0 }]));

    let prop = &lines[0]["props"][0];
    assert_eq!((&prop["id"], &prop["kind"]), (&json!(0), &json!("shard")));
    assert_near(prop["tip"][2].as_f64().unwrap(), 1.0, 1e-5);
    assert_near(prop["position"][2].as_f64().unwrap(), -9.75, 1e-3);

    let player = &lines[59]["players"][0];
    assert_eq!([&player["state"], &player["yaw"], &player["pitch"]], [&json!("slide"), &json!(30.0), &json!(10.0)]);
}

#[test]
fn overlapping_spans_add_up_and_pitch_stops_at_89() {
    let spans = scenario()
        .turning([60.0, 600.0], 0..120)
        .turning([-30.0, 0.0], 60..120)
        .moving([0.0, 0.3], ALWAYS)
        .moving([0.0, 0.3], ALWAYS);
    let run = spans.run(120);
    assert_eq!((run.last().aim().yaw(), run.last().aim().pitch()), (45.0, 89.0));
    assert_near(run.last().speed(), 6.0, 1e-9);
}

#[test]
fn check_accepts_each_kind_of_file_and_says_what_it_holds() {
    let folder = samples();
    let check = |file| folder.run(&["check", file]).expect_success();
    assert_eq!(check("t.toml"), "t.toml: a valid tuning file, with Terminal at 90\n");
    assert_eq!(check("s.toml"), "s.toml: a valid scenario with 2 players\n");
    assert_eq!(
        check("arena-1.toml"),
        "arena-1.toml: a valid arena, \"Café 5°\", with 26 convex pieces, 4 spawns and 3 props\n"
    );
    check(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/tuning.toml"));
}

#[test]
fn check_tells_every_stored_format_by_what_is_in_it_and_changes_none() {
    let kinds = [
        ("arena-1.toml", "arena"),
        ("bans-1.toml", "list of bans, with 2 addresses"),
        ("course-1.toml", "course"),
        ("identity-1.toml", "server key, with the fingerprint "),
        ("known-servers-1.toml", "list of known servers, with 3 servers"),
        ("record-1.toml", "record"),
        ("replay-1.replay", "replay"),
        ("replay-index-1.toml", "index of recordings, with 1 replay"),
        ("settings-1.toml", "settings file"),
        ("tuning-1.toml", "tuning file"),
        ("tuning-2.toml", "tuning file"),
        ("upnp-lease-1.toml", "UPnP lease"),
    ];
    for (sample, kind) in kinds {
        let bytes = std::fs::read(format!("{}/../../tests/samples/{sample}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let folder = TempFolder::new().with("f", &bytes);
        let verdict = folder.run(&["check", "f"]).expect_success();
        assert!(verdict.starts_with(&format!("f: a valid {kind}")), "{sample}: {verdict}");
        assert_eq!(std::fs::read(folder.path("f")).unwrap(), bytes);
    }
}

#[test]
fn check_tells_a_file_with_little_in_it_by_its_name_and_gives_the_line_of_its_fault() {
    let check =
        |name: &str, text: &str| TempFolder::new().with(name, format!("format = 1\n{text}")).run(&["check", name]);
    assert!(check("servers.toml", "").expect_success().contains("known servers, with 0 servers"));
    assert!(check("bans.toml", "").expect_success().contains("bans, with 0 addresses"));
    assert!(check("server.toml", "name = 'Den'").expect_success().contains("server config"));
    assert!(check("f.toml", "bots = 3").expect_success().contains("server config"));
    assert!(check("f.toml", "bots.easy.rest = 3").expect_success().contains("tuning file"));
    for name in ["server.toml", "servers.toml"] {
        assert!(check(name, "terminal = 90").expect_success().contains("tuning file"));
    }
    for (text, fault) in [
        ("[[server]]\naddress = 'a.test'\nfingerprint = 'ab'", "4: expected 64 hexadecimal digits"),
        ("[[ban]]\naddress = 'nobody'", "3: expected an IP address"),
        ("key = 'ab'", "2: the key is damaged"),
    ] {
        assert!(check("f.toml", text).expect_error().starts_with(&format!("error: f.toml:{fault}")), "{text}");
    }
}

#[test]
fn a_tuning_file_changes_only_what_it_names() {
    let tuning = systemflare_core::Tuning::read(&samples().path("t.toml")).unwrap();
    let speeds = tuning.speeds();
    assert_eq!([speeds.base, speeds.high, tuning.jump.smoothing, tuning.jump.height], [18.0, 67.5, 1.0, 1.6]);
    assert_eq!([tuning.frames.heavy.mass, tuning.frames.light.mass], [120.0, 60.0]);
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let clean = trace(&samples(), "s.toml");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let saves: [Save; _] = [
        &|text| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| utf16(&format!("\u{FEFF}{text}"), u16::to_le_bytes),
        &|text| utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| text.chars().map(|letter| letter as u8).collect(),
        &|text| {
            text.to_uppercase()
                .replace("FALSE", "false")
                .replace("TRUE", "true")
                .replace("ARENA-1.TOML", "arena-1.toml")
                .into()
        },
        &|text| text.replacen("[[block]]", "[[Block]]", 1).replace("= 90\n", "= 90.0\n").into(),
    ];
    for (index, save) in saves.iter().enumerate() {
        let folder = TempFolder::new().with("my é/s.toml", save(SCENARIO)).with("my é/arena-1.toml", save(ARENA));
        assert!(trace(&folder, "my é/s.toml") == clean, "save {index}");
        assert!(
            folder.run(&["check", "my é/arena-1.toml"]).expect_success().to_lowercase().contains("café 5°"),
            "save {index}"
        );
    }
}

#[test]
fn with_no_adapter_a_screenshot_is_drawn_in_software_unless_wgpu_was_asked_for() {
    let (folder, no_adapter) = (samples(), [("WGPU_BACKEND", "none")]);
    let shoot = |more: &[&str]| {
        folder.run_with(&[&["sim", "s.toml", "--screenshot", "out.png", "--size", "64x48"], more].concat(), &no_adapter)
    };
    let error = shoot(&["--renderer", "wgpu"]).expect_error();
    assert!(error.ends_with("or try `--renderer software`") && !folder.path("out.png").exists());
    assert_eq!(shoot(&["--renderer", "Software"]).expect_success().lines().count(), 90);
    let in_software = std::fs::read(folder.path("out.png")).unwrap();
    assert!(in_software.len() > 1000);

    std::fs::remove_file(folder.path("out.png")).unwrap();
    let result = shoot(&[]);
    assert!(result.stderr.starts_with("warning: Drawing in software") && result.stderr.contains("no usable graphics"));
    assert_eq!(result.expect_success().lines().count(), 90);
    assert!(std::fs::read(folder.path("out.png")).unwrap() == in_software);
}

#[test]
fn a_screenshot_needs_no_display_and_has_the_size_asked_for() {
    let folder = samples();
    let result = folder.run(&["sim", "s.toml", "--screenshot", "out.png", "--size", "201x90"]);
    assert!(!result.stderr.contains("Drawing in software"), "{}", result.stderr);
    assert_eq!(result.expect_success().lines().count(), 90);
    let file = std::io::BufReader::new(std::fs::File::open(folder.path("out.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (201, 90));
    assert!(pixels.chunks(3).collect::<std::collections::HashSet<_>>().len() > 500);
}

#[test]
fn a_survival_match_ends_when_all_are_down_and_reports_its_wave() {
    let folder = TempFolder::new().with("frail.toml", "format = 1\nbody.health = 1\nsurvival.first_wave = 30");
    let arguments = ["match", "--mode", "survival", "--arena", "flat", "--tuning", "frail.toml", "--skill", "easy"];
    let summary: Value = serde_json::from_str(&folder.run(&arguments).expect_success()).unwrap();
    assert!(summary["wave"].as_u64() >= Some(30) && summary["ticks"].as_u64() < Some(120 * 300), "{summary}");
    assert_eq!((summary["players"].as_array().unwrap().len(), &summary["players"][0]["deaths"]), (1, &1.into()));
    assert_eq!(summary["score"], summary["players"][0]["points"]);

    let crowd = folder.run(&["match", "--mode", "survival", "--bots", "5"]);
    assert!(crowd.stderr.contains("survival is for at most 4 players"), "{}", crowd.stderr);
}

#[test]
fn match_prints_the_documented_summary_and_the_same_seed_gives_the_same_hash() {
    let summary = |seed| -> Value {
        let result = TempFolder::new().run(&[
            "match",
            "--arena",
            "Halo",
            "--bots",
            "3",
            "--seconds",
            "10",
            "--seed",
            seed,
            "--skill",
            "easy,HARD",
            "--frames",
            "Heavy,light",
        ]);
        assert_eq!(result.stderr, "", "there is no progress bar without a terminal");
        serde_json::from_str(&result.expect_success()).unwrap()
    };
    let first = summary("4");
    let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(
        keys(&first),
        "catches kills kills_by_move knockdowns longest_stuck_seconds max_player_speed max_props players share_above_chained state_hash tick_micros ticks"
    );
    assert_eq!(keys(&first["kills"]), "blunt crash flat out_of_bounds pierce rail stomp");
    assert_eq!(
        (keys(&first["players"][0]), keys(&first["tick_micros"])),
        ("deaths frame id kills skill".into(), "mean p99".into())
    );
    assert!(first["ticks"] == 1200 && first["players"][1]["skill"] == "hard" && first["players"][2]["skill"] == "easy");
    assert_eq!(keys(&first["kills_by_move"]), "body other rail reroute stomp throw whip");
    assert!([0, 1, 2].map(|index| &first["players"][index]["frame"]) == ["heavy", "light", "heavy"]);
    assert_eq!(first["state_hash"], summary("4")["state_hash"]);
    assert_ne!(first["state_hash"], summary("5")["state_hash"]);
}
