//! The settings on disk: damage, newer versions, and files as people save them.

use proptest::prelude::*;
use systemflare_input::{DeviceKind, InputAction, PadLayout};
use systemflare_settings::{
    Accent, ColorVision, Comfort, Crosshair, CrosshairColor, Difficulty, ProfileId, SETTINGS, Settings, SettingsFile,
};
use systemflare_store::UserDir;

use super::*;

const FORMAT_1: &str = include_str!("../../samples/settings-1.toml");
const FORMAT_2: &str = include_str!("../../samples/settings-2.toml");
const FORMAT_3: &str = include_str!("../../samples/settings-3.toml");
const SAMPLE: &str = include_str!("../../samples/settings-4.toml");

fn open(home: &TempFolder) -> SettingsFile {
    SettingsFile::open(Some(&UserDir::at(home.path(""))))
}

fn text(home: &TempFolder, name: &str) -> String {
    std::fs::read_to_string(home.path(name)).unwrap()
}

fn set_music(file: &mut SettingsFile, music: f64) {
    let mut settings = file.settings().clone();
    settings.sound.music = music;
    file.save(&settings);
}

#[test]
fn a_format_1_file_opens_whole() {
    let home = TempFolder::new().with("settings.toml", FORMAT_1);
    let mut file = open(&home);
    assert_eq!(file.take_warnings(), [""; 0]);
    let settings = file.settings();
    for setting in SETTINGS.iter().filter(|setting| FORMAT_1.contains(&format!("\n{} = ", setting.path[1]))) {
        assert_ne!(setting.display_value(settings), setting.display_value(&Settings::default()), "{:?}", setting.path);
    }
    let bindings = &settings.input.bindings;
    assert_eq!(
        bindings.slots(InputAction::Jump, DeviceKind::Keyboard),
        [Some(Control::Key(KeyCode::AltLeft)), Some(Control::WheelDown)]
    );
    assert_eq!(bindings.slots(InputAction::Turbo, DeviceKind::Keyboard), [None, Some(Control::Key(KeyCode::KeyG))]);
    assert_eq!(bindings.pad_layout(), Some(PadLayout::BumperJump));
    assert_eq!((settings.input.mouse.sensitivity, settings.comfort.fov, settings.sound.music), (0.0225, 85.0, 0.25));
    assert_eq!((settings.comfort.colors, settings.setup.difficulty), (ColorVision::RedGreen, Difficulty::Hard));
    assert_eq!(settings.labels.label(Control::Key(KeyCode::Semicolon)), "Ö");
    assert_eq!(text(&home, "settings.toml"), FORMAT_1, "reading writes nothing");
}

#[test]
fn a_file_of_format_2_3_or_4_opens_whole() {
    opens_whole(FORMAT_2);
    opens_whole(FORMAT_3);
    opens_whole(SAMPLE);
}

fn opens_whole(sample: &str) {
    let mut file = open(&TempFolder::new().with("settings.toml", sample));
    assert_eq!(file.take_warnings(), [""; 0]);
    let settings = file.settings();
    for setting in SETTINGS.iter().filter(|setting| sample.contains(&format!("\n{} = ", setting.path[1]))) {
        assert_ne!(setting.display_value(settings), setting.display_value(&Settings::default()), "{:?}", setting.path);
    }
    let Comfort { near_misses, speed_edges, damage_edges, hand_motion, .. } = settings.comfort;
    assert_eq!([near_misses, speed_edges, damage_edges, hand_motion], [0.1, 0.3, 0.6, 0.7]);
    assert_eq!(settings.crosshair, Crosshair { size: 1.5, color: CrosshairColor::Green, outline: false });
    let is_used =
        |action| [DeviceKind::Keyboard, DeviceKind::Pad].map(|device| settings.used_controls.contains(action, device));
    assert_eq!([InputAction::Hook, InputAction::Dash].map(is_used), [[true, false], [false, true]]);
    assert_eq!(Vec::from_iter(&settings.offered_lessons), ["Catch"]);
    let online = &settings.online;
    assert_eq!([&online.relays[0], &online.rendezvous], ["http://127.0.0.1:3340", "http://127.0.0.1:8080"]);
    assert_eq!(online.masters, ["127.0.0.1:27950"]);
    let third = settings.with_profile(ProfileId::all().nth(2).unwrap());
    assert_eq!([settings.accent, third.accent], [4, 1].map(Accent::from_index));
    assert_eq!((third.online.name.as_str(), third.input.pad.rumble, third.sound.music), ("ORION", 0.0, 0.25));
    assert_eq!(third.input.bindings.first(InputAction::Jump, DeviceKind::Pad), Some(Control::Pad(Button::North)));
}

#[test]
fn a_format_1_file_keeps_its_calm_and_is_saved_as_format_4() {
    let calm = home_with("[comfort]\nfov_gain = 0\nstreaks = 0\nshake = 0\nflashes = 0\nsteady_stun = true");
    assert_eq!(open(&calm).settings().comfort, Comfort::default().calmed());
    assert_eq!(open(&home_with("")).settings().comfort, Comfort::default());

    let home = TempFolder::new().with("settings.toml", FORMAT_1);
    let mut file = open(&home);
    let Comfort { near_misses, speed_edges, damage_edges, hand_motion, killcam, .. } = file.settings().comfort;
    assert_eq!(([near_misses, speed_edges, damage_edges, hand_motion], killcam), ([0.4, 0.4, 0.2, 0.0], true));
    set_music(&mut file, 0.5);
    assert!(text(&home, "settings.toml").contains("\nformat = 4\n"));
    assert_eq!(open(&home).settings(), file.settings());
}

#[test]
fn it_reads_the_same_however_it_was_saved_and_is_changed_in_place() {
    let clean = open(&TempFolder::new().with("settings.toml", SAMPLE)).settings().clone();
    let utf16: Vec<u8> = format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let upper_case = SAMPLE.to_uppercase().replace("TRUE", "true").replace("FALSE", "false");
    // Free text keeps its case.
    let upper_case = ["\"Vega\"", "\"Attic\"", "\"Catch\"", "http"]
        .iter()
        .fold(upper_case, |text, name| text.replace(&name.to_uppercase(), name));
    for saved in [format!("\u{FEFF}{}", SAMPLE.replace('\n', "\r\n")).into_bytes(), utf16, upper_case.into_bytes()] {
        let home = TempFolder::new().with("settings.toml", saved);
        let mut file = open(&home);
        assert_eq!((file.settings().clone(), file.take_warnings()), (clean.clone(), vec![]));
        set_music(&mut file, 0.5);
        // Settings that are newer than the sample are added, at their defaults. Every other line stays.
        let (saved, wanted) = (text(&home, "settings.toml"), SAMPLE.replace("music = 0.25", "music = 0.5"));
        let mut lines = saved.split('\n').map(str::to_lowercase);
        assert_eq!(wanted.split('\n').find(|wanted| !lines.any(|line| line == wanted.to_lowercase())), None);
        let (mut expected, mut reopened) = (clean.clone(), open(&home));
        expected.sound.music = 0.5;
        assert_eq!((reopened.settings().clone(), reopened.take_warnings()), (expected, vec![]));
    }
}

#[test]
fn a_damaged_file_is_kept_its_good_values_are_used_and_the_player_is_told() {
    let damaged = "format = 1\n[mouse]\nsensitivity = 0.2\ndpi = = 3\n[video\nfov = 90\nvsync = 7\n[keys]\njump = [\"J\"\n\
        slide = [\n\"X\",\n]\nhook = [\"Nonsense\"]\n[sound]\nmaster = 0.1\nmusic = 11\n\0\0\0";
    let home = TempFolder::new().with("settings.toml", damaged);
    let mut rig = start(&home);
    assert!(rig.shows("settings.toml:4: ") && rig.shows("kept as settings.damaged-1.toml"));
    assert_eq!(text(&home, "settings.damaged-1.toml"), damaged);

    let mut expected = Settings::default();
    (expected.input.mouse.sensitivity, expected.comfort.fov, expected.sound.master) = (0.2, 90.0, 0.1);
    expected.input.bindings.bind(
        InputAction::Slide,
        systemflare_input::BindingSlot::First,
        Control::Key(KeyCode::KeyX),
    );
    expected.input.bindings.clear(InputAction::Slide, DeviceKind::Keyboard, systemflare_input::BindingSlot::Second);
    assert_eq!(rig.game.settings(), &expected);
    let mut repaired = open(&home);
    assert_eq!((repaired.take_warnings(), repaired.settings()), (vec![], &expected));

    let home = home.with("settings.toml", "[sound]\nmusic = \"loud\"");
    assert!(open(&home).take_warnings()[0].contains("settings.toml:2: `sound.music`: expected a number from 0 to 1"));
    assert_eq!(text(&home, "settings.damaged-1.toml"), damaged, "an earlier copy is never replaced");
    assert!(text(&home, "settings.damaged-2.toml").contains("loud"));
}

#[test]
fn values_under_a_lost_heading_are_not_taken_for_the_section_before() {
    let settings = open(&home_with("[mouse]\ndpi = 400\n[p@d]\ninvert = true\n[sound]\nmusic = 0")).settings().clone();
    assert_eq!((settings.input.mouse.dpi, settings.input.mouse.invert, settings.sound.music), (400.0, false, 0.0));
}

#[test]
fn what_a_newer_version_wrote_survives_a_save() {
    let newer = "format = 99\n# mine\n[video]\nquality = \"ultra\"\nhdr = true\n[sound]\nmusic = 0.9 # loud\n[online]\nname = \"Ünï\"\n";
    let home = TempFolder::new().with("settings.toml", newer);
    let mut file = open(&home);
    assert_eq!((file.settings().video.graphics.quality, file.settings().sound.music), (Quality::Auto, 0.9));
    set_music(&mut file, 0.4);
    assert_eq!((text(&home, "settings.toml"), file.take_warnings()), (newer.replace("0.9", "0.4"), vec![]));

    let home = home_with("[video]\nhdr = true\n[keys]\nchat = [\"T\"]");
    set_music(&mut open(&home), 0.4);
    assert!(
        ["hdr = true", "chat = [\"T\"]", "music = 0.4"].iter().all(|line| text(&home, "settings.toml").contains(line))
    );
}

#[test]
fn a_file_that_cannot_be_read_is_never_overwritten() {
    let huge = format!("format = 1\n{}", "# padding\n".repeat(7000));
    let home = TempFolder::new().with("settings.toml", &huge);
    let mut file = open(&home);
    assert!(file.take_warnings()[0].contains("larger than the limit of 64 KiB"));
    set_music(&mut file, 0.4);
    assert!(file.take_warnings()[0].starts_with("Settings were not saved"));
    assert_eq!(text(&home, "settings.toml"), huge);
    assert!(home.run(&["check", "settings.toml"]).expect_error().ends_with("larger than the limit of 64 KiB"));
}

#[test]
fn a_failed_save_is_reported_once_and_its_change_goes_with_the_next() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    std::fs::create_dir(home.path("settings.toml")).unwrap();
    rig.click("SETTINGS").click("SOUND").key(KeyCode::ArrowLeft);
    assert!(rig.shows("Settings were not saved") && !rig.wait(13.0).shows("not saved"));
    std::fs::remove_dir(home.path("settings.toml")).unwrap();
    rig.down_to("Music").key(KeyCode::ArrowLeft);
    let sound = open(&home).settings().sound;
    assert_eq!((sound.master, sound.music), (0.75, 0.65));
}

#[test]
fn a_save_keeps_changes_made_elsewhere_and_leaves_out_those_made_for_one_run() {
    let home = home_with("");
    let mut file = open(&home);
    file.override_for_run(|settings| settings.input.mouse.sensitivity = 0.3);
    let home = home.with("settings.toml", "format = 1\n[video]\nfov = 99");
    set_music(&mut file, 0.4);
    let saved = open(&home).settings().clone();
    assert_eq!((saved.comfort.fov, saved.input.mouse.sensitivity, saved.sound.music), (99.0, 0.05, 0.4));
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_whole_and_follows_a_link() {
    let home = TempFolder::new().with("synced/mine.toml", SAMPLE);
    std::os::unix::fs::symlink(home.path("synced/mine.toml"), home.path("settings.toml")).unwrap();
    std::fs::hard_link(home.path("synced/mine.toml"), home.path("before")).unwrap();
    set_music(&mut open(&home), 0.4);
    assert_eq!(text(&home, "before"), SAMPLE, "the old file was never written to");
    assert!(home.path("settings.toml").is_symlink() && text(&home, "synced/mine.toml").contains("music = 0.4"));
}

#[test]
fn check_lists_what_a_settings_file_changes_or_its_first_error() {
    let folder = TempFolder::new()
        .with("a.toml", "format = 1\n[keys]\nJump = \"mouse_4\"")
        .with("b.toml", "[keys]\njump = [\"Spce\"]");
    assert_eq!(
        folder.run(&["check", "a.toml"]).expect_success(),
        "a.toml: a valid settings file, with keys.jump = [\"Mouse 4\"]\n"
    );
    assert_eq!(
        folder.run(&["check", "b.toml"]).expect_error(),
        "error: b.toml:2: `keys.jump`: unknown control `Spce`; did you mean `Space`?"
    );
}

#[test]
fn every_control_has_a_unique_name() {
    assert!(Control::all().all(|control| Control::from_name(control.name().unwrap()) == Some(control)));
}

proptest! {
    #![proptest_config(testkit::config(48))]

    #[test]
    fn damage_to_one_line_is_repaired_in_one_load_and_costs_at_most_its_section(at in 0..SAMPLE.len(), junk in "[\\[\\]\"'=#.\\\\{}a\\n ]{0,6}", cut in 0..4_usize) {
        let bytes = [&SAMPLE.as_bytes()[..at], junk.as_bytes(), &SAMPLE.as_bytes()[(at + cut).min(SAMPLE.len())..]].concat();
        let clean = open(&TempFolder::new().with("settings.toml", SAMPLE)).settings().clone();
        let home = TempFolder::new().with("settings.toml", &bytes);
        let mut file = open(&home);
        if !file.take_warnings().is_empty() {
            prop_assert_eq!(std::fs::read(home.path("settings.damaged-1.toml")).unwrap(), bytes);
        }
        let mut again = open(&home);
        prop_assert_eq!((again.take_warnings(), again.settings()), (vec![], file.settings()));
        let mut lost: Vec<_> = SETTINGS.iter().filter(|it| it.fraction(&clean) != it.fraction(file.settings())).map(|it| it.path[0]).collect();
        lost.dedup();
        // Damage that joins two lines can reach across a heading.
        prop_assert!(lost.len() <= 2, "{lost:?}");
    }
}
