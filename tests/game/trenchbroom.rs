//! `systemflare trenchbroom`: what it installs, and that it keeps what a mapper has changed.

use std::fs;
use std::io::Cursor;

use serde_json::Value;

use crate::support::binary::TempFolder;

const FGD: &str = "games/SystemFlare/SystemFlare.fgd";
const MANIFEST: &str = "games/SystemFlare/installed.toml";

fn install(folder: &TempFolder) -> String {
    folder.run(&["trenchbroom", "games"]).expect_success()
}

fn text(folder: &TempFolder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn the_configuration_names_only_files_that_are_there_and_a_new_map_can_be_played() {
    let folder = TempFolder::new();
    install(&folder);
    let config: Value = serde_json::from_str(&text(&folder, "games/SystemFlare/GameConfig.cfg")).unwrap();
    assert_eq!((&config["version"], &config["name"]), (&9.into(), &"SystemFlare".into()));
    let path = |name: &Value| format!("games/SystemFlare/{}", name.as_str().unwrap());
    for name in [&config["icon"], &config["entities"]["definitions"][0]] {
        assert!(folder.path(&path(name)).is_file(), "{name}");
    }
    let formats = config["fileformats"].as_array().unwrap();
    assert_eq!(formats.len(), 2);
    for format in formats {
        let map = path(&format["initialmap"]);
        let checked = folder.run(&["check", &map]);
        assert!(checked.stderr.is_empty() && checked.stdout.lines().count() == 1, "{checked:?}");
        assert!(checked.expect_success().contains("4 spawns"));
    }
}

#[test]
fn each_entity_and_texture_of_the_manual_is_offered_and_no_two_pictures_are_alike() {
    let folder = TempFolder::new();
    install(&folder);
    let fgd = text(&folder, FGD);
    for class in ["worldspawn", "info_player_deathmatch", "prop_crate", "trigger_pad", "trigger_portal", "goal_gate"] {
        assert_eq!(fgd.matches(&format!("= {class} :")).count(), 1, "{class}");
    }
    let manual = include_str!("../../docs/map-files.md");
    for class in fgd.lines().filter(|line| line.starts_with('@')) {
        let name = class.split_once("= ").unwrap().1.split(' ').next().unwrap();
        assert!(manual.contains(&format!("`{name}`")), "the manual lacks {name}");
    }

    let mut pictures = Vec::new();
    for entry in fs::read_dir(folder.path("games/SystemFlare/assets/textures")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(manual.contains(&format!("`{name}`")), "the manual lacks {name}");
        let mut reader = png::Decoder::new(Cursor::new(fs::read(&path).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; 256 * 256 * 3];
        reader.next_frame(&mut pixels).unwrap();
        if name == "teal" {
            let [red, green, blue] = pixels.as_chunks::<3>().0[256 * 64 + 64];
            assert!(red < 90 && (110..170).contains(&green) && (125..185).contains(&blue), "{red} {green} {blue}");
        }
        assert!(!pictures.contains(&pixels), "{name} looks like another");
        pictures.push(pixels);
    }
    assert!(pictures.len() > 20);
}

#[test]
fn a_second_run_changes_nothing_but_what_is_missing() {
    let folder = TempFolder::new();
    install(&folder);
    assert!(install(&folder).contains("is up to date"));

    let edited = text(&folder, FGD) + "@PointClass = mine []\n";
    let folder = folder.with(FGD, &edited).with("games/SystemFlare/assets/textures/mine.png", "mine");
    fs::remove_file(folder.path("games/SystemFlare/Icon.png")).unwrap();
    let said = folder.run(&["trenchbroom", "games/SystemFlare"]).expect_success();
    assert!(said.contains("Wrote 1 file") && said.contains("Kept your SystemFlare.fgd.\n"), "{said}");
    assert_eq!(text(&folder, FGD), edited);
    assert_eq!(text(&folder, "games/SystemFlare/assets/textures/mine.png"), "mine");
    assert!(folder.path("games/SystemFlare/Icon.png").is_file());
}

/// The sample says that `GameConfig.cfg` and the FGD were installed with the text `old`.
fn earlier_installation() -> TempFolder {
    let manifest = include_str!("../samples/trenchbroom-1.toml");
    TempFolder::new().with(MANIFEST, manifest).with("games/SystemFlare/GameConfig.cfg", "old").with(FGD, "old, edited")
}

#[test]
fn an_update_replaces_an_outdated_file_and_puts_its_version_beside_a_changed_one() {
    let folder = earlier_installation();
    assert!(install(&folder).contains("as SystemFlare.fgd.new"));
    assert!(text(&folder, "games/SystemFlare/GameConfig.cfg").contains("fileformats"));
    assert_eq!(text(&folder, FGD), "old, edited");
    let beside = format!("{FGD}.new");
    assert!(text(&folder, &beside).contains("worldspawn"));

    let folder = folder.with(&beside, "half merged");
    install(&folder);
    assert_eq!([text(&folder, FGD), text(&folder, &beside)], ["old, edited", "half merged"]);
}

#[test]
fn with_a_damaged_manifest_nothing_is_replaced() {
    let folder = earlier_installation().with(MANIFEST, "[files");
    install(&folder);
    assert_eq!([text(&folder, "games/SystemFlare/GameConfig.cfg"), text(&folder, FGD)], ["old", "old, edited"]);
}

#[test]
fn a_folder_that_cannot_be_made_is_one_error() {
    let error = TempFolder::new().with("games", "a file").run(&["trenchbroom", "games"]).expect_error();
    assert!(error.contains("games") && error.contains("cannot write"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_folder_it_installs_where_the_editor_looks() {
    let folder = TempFolder::new();
    folder.run_with(&["trenchbroom"], &[("HOME", folder.path("").to_str().unwrap())]).expect_success();
    assert!(folder.path(".TrenchBroom/games/SystemFlare/GameConfig.cfg").is_file());
}
