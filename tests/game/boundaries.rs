//! The crates use each other, and their backends, only as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

const ARCHITECTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/architecture.md");

type Names = BTreeSet<String>;

/// What each crate of the game needs in order to be built, on any system and with any features. Tests may use more.
fn dependencies() -> BTreeMap<String, Names> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--offline", "--no-deps", "--format-version", "1"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let name = |package: &Value| match package["name"].as_str().unwrap() {
        "systemflare" => "app".to_owned(),
        name => name.trim_start_matches("systemflare-").to_owned(),
    };
    let uses = |package: &Value| {
        package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev").map(name).collect()
    };
    let is_game_crate = |package: &&Value| package["name"].as_str().unwrap().starts_with("systemflare");
    let packages = metadata["packages"].as_array().unwrap().iter().filter(is_game_crate);
    packages.map(|package| (name(package), uses(package))).collect()
}

/// The first and the last cell of each row of the table that has this heading.
fn table(heading: &str) -> BTreeMap<String, Names> {
    let page = std::fs::read_to_string(ARCHITECTURE).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with(&format!("| {heading} |"))).skip(2);
    let row = |line: &str| {
        let cells: Vec<_> = line.trim_matches('|').split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        (cells[0].to_owned(), cells[cells.len() - 1].split(", ").filter(|it| !it.is_empty()).map(Into::into).collect())
    };
    let table: BTreeMap<_, _> = rows.take_while(|line| line.starts_with('|')).map(row).collect();
    assert!(!table.is_empty(), "there is no table headed {heading}");
    table
}

/// The transitive dependencies of `user`.
fn transitive(uses: &BTreeMap<String, Names>, user: &str) -> Names {
    let direct = uses.get(user).into_iter().flatten();
    direct.flat_map(|used| transitive(uses, used).into_iter().chain([used.clone()])).collect()
}

#[test]
fn each_crate_depends_on_just_the_crates_that_the_table_gives_it() {
    let (actual, allowed) = (dependencies(), table("Crate"));
    assert!(actual.keys().eq(allowed.keys()), "{:?}", actual.keys());
    for user in actual.keys() {
        let ours: Names = transitive(&actual, user).into_iter().filter(|used| actual.contains_key(used)).collect();
        assert_eq!(ours, transitive(&allowed, user), "what `{user}` uses, and then what it may");
    }
}

#[test]
fn each_backend_is_named_only_by_its_own_crates() {
    let (actual, backends) = (dependencies(), table("Backend"));
    for (backend, allowed) in backends {
        let users = actual.iter().filter(|(_, uses)| uses.iter().any(|used| used.contains(&backend)));
        assert_eq!(Names::from_iter(users.map(|(user, _)| user.clone())), allowed, "who uses {backend}");
    }
}

#[test]
fn only_the_app_knows_a_renderer_and_a_renderer_knows_only_the_scene() {
    let actual = dependencies();
    for renderer in ["render", "raster"] {
        assert!(actual.keys().filter(|user| transitive(&actual, user).contains(renderer)).eq(["app"]), "{renderer}");
        assert!(
            transitive(&actual, renderer).iter().filter(|used| actual.contains_key(*used)).eq(["scene"]),
            "{renderer}"
        );
    }
}

#[test]
fn the_server_needs_no_window_sound_pad_or_graphics() {
    let needs = transitive(&dependencies(), "server");
    assert!(needs.contains("quinn"));
    assert_eq!(["winit", "rodio", "gilrs", "egui", "wgpu", "softbuffer"].iter().find(|it| needs.contains(**it)), None);
}

#[test]
fn the_protocol_needs_no_transport() {
    let needs = transitive(&dependencies(), "net");
    assert!(needs.contains("sim"));
    assert_eq!(["transport", "tokio", "quinn"].iter().find(|it| needs.contains(**it)), None);
}

#[test]
fn the_simulation_tests_build_without_a_renderer_or_a_window() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["tree", "--offline", "--package=simulation-tests", "--prefix=none"])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    let tree = String::from_utf8(cargo.output().unwrap().stdout).unwrap();
    let needs: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(needs.contains("rapier3d"));
    assert_eq!(["wgpu", "winit", "rodio", "egui"].iter().find(|it| needs.contains(**it)), None);
}
