//! The screenshot key.

use std::io::BufReader;

use systemflare_game::MatchConfig;
use systemflare_input::{DeviceKind, InputAction, InputEvent};
use systemflare_sim::Mode;
use systemflare_ui::{Page, UiFeedback};

use super::*;

const F12: Control = Control::Key(KeyCode::F12);
/// On Auto, a screenshot is on High whatever the window shows.
const FIXED_QUALITY: &str = "[video]\nquality = 'low'";

fn read_png(path: &Path) -> Image {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    Image { size: Size { width: info.width, height: info.height }, pixels }
}

fn roam(home: &TempFolder) -> Driver {
    start(Launch { match_config: Some(MatchConfig::new(Mode::Roam, 1)), ..software_launch(home) })
}

/// Presses `control`, and returns the frame that follows.
fn press(driver: &mut Driver, control: Control) -> Image {
    picture(driver.tap(control))
}

#[test]
fn it_saves_exactly_what_is_on_the_screen_in_play_and_in_a_menu_but_for_the_toasts() {
    let home = home_with(FIXED_QUALITY);
    let mut driver = roam(&home);
    let in_play = press(driver.wait(1.0), F12);
    assert!(driver.game.take_feedback().contains(&UiFeedback::Shutter));
    let in_menu = picture(driver.tap(ESCAPE).wait(5.0));
    wait_until_shown(&mut driver, "screenshot-0001.png");
    driver.tap(F12).scene();
    // Quitting waits for it.
    drop(driver);
    let saved = ["0001", "0002"].map(|number| read_png(&home.path(&format!("screenshots/screenshot-{number}.png"))));
    assert_eq!(difference(&saved[0], &in_play), 0.0);
    assert!(difference(&saved[1], &in_play) > 10.0);
    let toast_corner = |image: &Image| image.pixels[25 * 640 + 500..25 * 640 + 620].to_vec();
    assert_eq!(toast_corner(&saved[1]), toast_corner(&in_menu));
}

#[test]
fn presses_in_quick_succession_each_get_a_file_after_a_change_of_screen_too() {
    let home = home_with(FIXED_QUALITY);
    let mut driver = roam(&home);
    let title = press(driver.tap(ESCAPE).click("MAIN MENU").wait(1.0), F12);
    press(&mut driver, F12);
    drop(driver);
    assert_eq!(names_in(home.path("screenshots")), ["screenshot-0001.png", "screenshot-0002.png"]);
    assert_eq!(difference(&read_png(&home.path("screenshots/screenshot-0001.png")), &title), 0.0);
}

#[test]
fn a_stored_binding_keeps_its_key_and_screenshots_get_another() {
    let home = home_with("[keys]\ntuning = 'F12'");
    let mut driver = roam(&home);
    press(&mut driver, F12);
    assert_eq!(driver.game.menu().map(|menu| menu.page()), Some(Page::Tuning));
    press(&mut driver, Control::Key(KeyCode::F9));
    drop(driver);
    assert_eq!(names_in(home.path("screenshots")), ["screenshot-0001.png"]);
}

#[test]
fn it_can_be_rebound_and_yields_to_the_menu() {
    let home = home_with("[keys]\nscreenshot = ['F12', 'S']\nback = 'X'");
    let mut driver = roam(&home);
    let bound =
        |driver: &Driver| driver.game.settings().input.bindings.first(InputAction::Forward, DeviceKind::Keyboard);
    press(&mut driver, Control::Key(KeyCode::KeyS));
    press(driver.tap(ESCAPE), Control::Key(KeyCode::KeyS));
    assert_eq!(driver.game.menu_selection().unwrap(), "Settings");
    driver.tap(ENTER).click("KEYS").tap(ENTER).send(InputEvent::press(F12)).scene();
    assert_eq!(bound(&driver), Some(F12));
    drop(driver);
    assert_eq!(names_in(home.path("screenshots")), ["screenshot-0001.png"]);
}

#[test]
fn one_that_cannot_be_saved_says_so() {
    let home = home_with("").with("screenshots", "a file, where the folder should be");
    assert!(shows(roam(&home).tap(F12), "The screenshot was not saved"));
}
