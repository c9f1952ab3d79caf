//! Each player's own name, colour, frame and settings, and the file that keeps them.

use systemflare_core::BodyClass;
use systemflare_input::{PadBrand, PadId};
use systemflare_settings::{Accent, ProfileId, Settings, SettingsFile};
use systemflare_sim::PlayerState;
use systemflare_store::UserDir;

use super::*;

const SETUP: &str = "[setup]\nmode = 'roam'\nbots = 3\n";

fn open(home: &TempFolder) -> SettingsFile {
    SettingsFile::open(Some(&UserDir::at(home.path(""))))
}

fn play(driver: &mut Driver) -> &mut Driver {
    driver.choose(0, "Done").choose(0, "Play").choose(0, "Start").wait(0.2)
}

/// Which seats leave the ground when `pad` taps `button`.
fn jumps(driver: &mut Driver, pad: usize, button: Button) -> Vec<bool> {
    let in_air =
        players(driver.tap_on(pad, Control::Pad(button))).iter().map(|it| it.state() == PlayerState::Air).collect();
    driver.wait(1.5);
    in_air
}

#[test]
fn a_player_edits_their_profile_with_their_own_pad_and_has_it_back_next_time_in_any_seat() {
    let home = home_with("[setup]\nmode = 'roam'\nbots = 0");
    let mut driver = start(&home);
    driver.seat_pads(2).choose(1, "Your name").menu_key(0, MenuKey::Confirm).menu_key(1, MenuKey::Confirm);
    driver.menu_key(1, MenuKey::Menu).choose(1, "Colour").choose(1, "Your frame");
    driver.choose(1, "Your settings").menu_key(1, MenuKey::NextTab).choose(1, "Jump");
    // The first player's press is not the one that is being waited for.
    driver.tap_on(0, Control::Pad(Button::DPadLeft)).tap_on(1, Control::Pad(Button::DPadUp)).menu_key(1, MenuKey::Back);
    drop(driver);

    let mut driver = start(&home);
    driver.seat_pads(3).choose(1, "Profile").menu_key(2, MenuKey::Left);
    play(&mut driver);
    let (world, id) = driver.game.local_players()[2].unwrap();
    assert_eq!((world.name(id), Accent::worn_by(world, id).index()), (Some("q"), 2));
    let frames: Vec<_> = players(&driver).iter().map(|player| player.body().body_class()).collect();
    assert_eq!(frames, [BodyClass::Standard, BodyClass::Standard, BodyClass::Heavy]);
    assert_eq!(jumps(&mut driver, 2, Button::DPadUp), [false, false, true]);
    assert_eq!(jumps(&mut driver, 2, Button::South), [false; 3]);
    assert_eq!(jumps(&mut driver, 0, Button::DPadUp), [false; 3]);
    assert_eq!(jumps(&mut driver, 0, Button::South), [true, false, false]);
}

#[test]
fn each_view_has_the_prompts_of_its_own_pad_until_its_own_player_has_used_them() {
    let home = TempFolder::new();
    let mut driver = roaming(&home, 2);
    driver.game.set_pad_brand(PadId(1), PadBrand::PlayStation);
    let hook_prompts = |driver: &mut Driver| ["LB", "L1"].map(|label| driver.find(label).map(|[_, y]| y > 360.0));
    assert_eq!(hook_prompts(&mut driver), [Some(false), Some(true)]);
    assert_eq!(hook_prompts(driver.tap_on(1, Control::Pad(Button::LeftTrigger)).wait(3.0)), [Some(false), None]);
}

#[test]
fn nobody_wears_anothers_colour_whatever_their_profiles_ask_for() {
    let home = home_with(&format!("{SETUP}color = 4\n[profile2.setup]\ncolor = 4"));
    let mut driver = start(&home);
    let world = play(driver.seat_pads(2)).world();
    let mut worn: Vec<_> = world.players().iter().map(|player| Accent::worn_by(world, player.id()).index()).collect();
    assert_eq!(worn[..2], [3, 4]);
    worn.sort_unstable();
    worn.dedup();
    assert_eq!(worn.len(), 5);
}

#[test]
fn the_hud_and_the_camera_are_each_players_own_and_sound_and_flashes_are_shared() {
    let home = home_with(SETUP);
    let mut driver = start(&home);
    driver.seat_pads(2).choose(1, "Your settings");
    for (tabs, row) in [(2, "Field of view"), (2, "Master"), (1, "Flashes")] {
        (0..tabs).fold(&mut driver, |driver, _| driver.menu_key(1, MenuKey::NextTab));
        driver.select(1, row).menu_key(1, MenuKey::Left);
    }
    let scene = play(driver.menu_key(1, MenuKey::Back)).scene();
    let [first, second] = [scene.camera.fov, scene.other_views[0].camera.fov];
    assert!(second < first, "{second} and {first}");
    let saved = open(&home).settings().clone();
    assert_eq!((saved.comfort.fov, saved.sound.master, saved.comfort.flashes), (68.0, 0.75, 0.95));
}

#[test]
fn a_profile_stores_only_what_it_changes_and_a_bad_value_in_one_is_repaired_once() {
    let home = home_with("[profile2.pad]\nrumble = 9\ncurve = 2\n[profile3.setup]\ncolor = 23");
    let mut file = open(&home);
    assert!(file.take_warnings()[0].contains("settings.toml:3: `profile2.pad.rumble`: expected a number from 0 to 1"));
    let second = ProfileId::all().nth(1).unwrap();
    assert_eq!(file.settings().with_profile(second).input.pad.curve, 2.0);
    assert_eq!(open(&home).take_warnings(), [""; 0]);

    let mut settings = file.settings().clone();
    settings.edit_profile(second, |own| own.input = Default::default());
    file.save(&settings);
    assert_eq!(open(&home).settings(), &Settings::default());
}

#[test]
fn whoever_is_left_alone_restarts_in_their_own_frame_and_then_in_the_one_that_they_change_to() {
    let home = home_with(&format!("{SETUP}[profile2.setup]\nframe = 'light'"));
    let mut driver = start(&home);
    let restart_after = |driver: &mut Driver, row| {
        driver.menu_key(1, MenuKey::Menu).choose(1, "Split-screen").choose(1, row).choose(1, "Done");
        players(driver.choose(1, "Restart")).iter().map(|player| player.body().body_class()).collect::<Vec<_>>()
    };
    assert_eq!(restart_after(play(driver.seat_pads(2)), "Play alone"), [BodyClass::Light]);
    assert_eq!(restart_after(&mut driver, "Your frame"), [BodyClass::Standard]);
}
