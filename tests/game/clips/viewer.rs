//! Marking a clip in the viewer, and exporting it while the game goes on.

use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

use gilrs::Button;
use systemflare_game::ReplayPlayer;
use systemflare_scene::RenderError;
use systemflare_ui::{Page, UiFeedback};

use super::*;

const PAUSE: Control = Control::Key(KeyCode::Space);
const EARLIER: Control = Control::Key(KeyCode::ArrowLeft);
const LATER: Control = Control::Key(KeyCode::ArrowRight);
const MARK_START: Control = Control::Key(KeyCode::KeyI);
const MARK_END: Control = Control::Key(KeyCode::KeyO);

fn fight_launch(home: &TempFolder) -> Launch {
    fs::write(home.path("fight.replay"), FIGHT).unwrap();
    Launch { replay: Some(ReplayPlayer::open(&home.path("fight.replay")).unwrap()), ..software_launch(home) }
}

/// An export waits for a message, or for the sender to be dropped, before it draws anything.
fn held_launch(home: &TempFolder) -> (Launch, Sender<()>) {
    let (sender, receiver) = channel();
    let receiver = Mutex::new(receiver);
    let offscreen = OffscreenRenderer::new(move |size, graphics| {
        let _ = receiver.lock().unwrap().recv_timeout(Duration::from_secs(120));
        Ok(Box::new(SoftwareRenderer::open(Target::Offscreen, size, graphics)?))
    });
    (Launch { offscreen: Some(offscreen), ..fight_launch(home) }, sender)
}

/// In seconds, to the nearest tenth.
fn marked(driver: &Driver) -> [f64; 2] {
    let range = driver.replay_player().unwrap().clip_range();
    [range.start, range.end].map(|at| (at.seconds() * 10.0).round() / 10.0)
}

fn selection(driver: &mut Driver) -> String {
    driver.game.menu_selection().unwrap()
}

#[test]
fn marks_bound_the_clip_and_a_missing_one_is_five_seconds_from_the_other() {
    let home = home_with("");
    let mut driver = start(fight_launch(&home));
    assert_eq!(marked(driver.tap(PAUSE)), [0.0, 5.0]);
    assert_eq!(marked(driver.tap(LATER).tap(LATER)), [5.0, 10.0], "what has just been watched");
    assert!(!shows(&mut driver, "CLIP 5.0 s"));
    assert_eq!(marked(driver.tap(MARK_START)), [10.0, 14.0]);
    assert_eq!(marked(driver.tap(EARLIER).tap(MARK_END)), [0.0, 5.0], "an end before the start drops it");
    assert_eq!(marked(driver.tap(EARLIER).tap(MARK_START).tap(LATER).tap(LATER).tap(MARK_END)), [0.0, 10.0]);
    assert!(shows(&mut driver, "CLIP 10.0 s"));
    assert_eq!(marked(driver.tap(LATER).tap(MARK_START)), [13.8, 14.0], "a mark at the very end still gives a clip");
    assert_eq!(marked(driver.tap(ENTER).click("CLEAR MARKS")), [9.0, 14.0]);
}

#[test]
fn by_pad_alone_a_clip_is_marked_exported_and_its_folder_opened() {
    let home = home_with("").with("clips/clip-0007.mp4", "older");
    let mut driver = start(fight_launch(&home));
    let [south, down] = [Button::South, Button::DPadDown].map(Control::Pad);
    driver.tap(Control::Pad(Button::RightTrigger2)).tap(Control::Pad(Button::East)).wait(3.0).tap(south);
    let first = picture(driver.tap(Control::Pad(Button::North)).wait(2.0));
    driver.tap(south).wait(0.35).tap(Control::Pad(Button::RightThumb));
    assert_eq!(selection(driver.tap(Control::Pad(Button::Start)).tap(down)), "Export clip");
    assert_eq!(selection(driver.tap(south)), "GIF");
    wait_until_shown(driver.tap(south), "Clip saved");
    assert!(shows(&mut driver, "clip-0008.gif") && driver.game.take_feedback().contains(&UiFeedback::ExportDone));

    assert_eq!(names_in(home.path("clips")), ["clip-0007.mp4", "clip-0008.gif"]);
    let clip = DecodedGif::read(&home.path("clips/clip-0008.gif"));
    assert_eq!(clip.seconds(), 0.4);
    let error = difference(&clip.frames[0], &first);
    assert!(error < 5.0, "it starts with what was shown: that player's view, with no HUD: {error}");

    for _ in 0..4 {
        driver.tap(down);
    }
    assert_eq!(selection(&mut driver), "Open folder");
    assert_eq!(driver.tap(south).game.take_folder_to_open(), Some(home.path("clips")));
}

#[test]
fn the_game_goes_on_under_a_progress_bar_and_the_export_outlives_the_viewer() {
    let home = home_with("");
    let (launch, hold) = held_launch(&home);
    let mut driver = start(launch);
    driver.tap(MARK_START).wait(0.3).tap(MARK_END).tap(ENTER).tap(ENTER).tap(ENTER);
    let before = driver.replay_player().unwrap().timeline().now;
    assert_eq!(driver.wait(1.0).replay_player().unwrap().timeline().now.0, before.0 + 120);
    assert!(shows(&mut driver, "Exporting clip-0001.gif") && shows(&mut driver, "0%"));
    driver.tap(ESCAPE).click("MAIN MENU");
    assert!(driver.game.menu().unwrap().page() == Page::Title && shows(&mut driver, "Exporting"));
    drop(hold);
    wait_until_shown(&mut driver, "Clip saved");
    assert!(names_in(home.path("clips")) == ["clip-0001.gif"] && !shows(&mut driver, "Exporting"));
}

#[test]
fn cancelling_or_quitting_leaves_no_file() {
    let home = home_with("");
    let (launch, hold) = held_launch(&home);
    let mut driver = start(launch);
    driver.tap(ENTER).click("Large GIF").click("CANCEL EXPORT");
    drop(hold);
    wait_until_shown(&mut driver, "Export cancelled");
    assert_eq!(names_in(home.path("clips")), [""; 0]);
    assert!(driver.click("Large GIF").game.is_exporting());
    drop(driver);
    assert_eq!(names_in(home.path("clips")), [""; 0]);
}

#[test]
fn an_export_that_fails_says_why() {
    let home = home_with("").with("clips", "a file, where the folder should be");
    let mut driver = start(fight_launch(&home));
    assert!(shows(driver.tap(ENTER).tap(ENTER), "The clip was not saved") && !driver.game.is_exporting());

    let home = home_with("");
    let offscreen = OffscreenRenderer::new(|_, _| Err(RenderError("out of video memory".to_owned())));
    let mut driver = start(Launch { offscreen: Some(offscreen), ..fight_launch(&home) });
    wait_until_shown(driver.tap(ENTER).tap(ENTER), "out of video memory");
    assert_eq!(names_in(home.path("clips")), [""; 0]);
}
