//! Menu navigation, from the main menu to a match, its results and back.

use gilrs::Axis;
use systemflare_core::Ticks;
use systemflare_sim::{MatchPhase, PlayerState};
use systemflare_ui::{SettingsTab, UiFeedback};

use super::*;
use crate::support::*;
use testkit::*;

#[test]
fn by_keyboard_and_mouse_a_key_is_rebound_in_a_match_and_kept_after_a_restart() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    rig.click("PLAY").click("START").wait(3.1).tap(ESCAPE).click("SETTINGS").click("KEYS").click("SPACE");
    assert!(rig.shows("PRESS A KEY"));
    rig.key(KeyCode::KeyJ).tap(ESCAPE).click("RESUME");
    assert_eq!(rig.key(KeyCode::Space).local_player().state(), PlayerState::Ground);
    assert_eq!(rig.key(KeyCode::KeyJ).local_player().state(), PlayerState::Air);

    // The first game is still open, so this is what a crash would have left.
    let mut rig = start(&home);
    rig.key(KeyCode::ArrowDown).tap(ENTER).tap(ENTER).wait(3.1);
    assert!(rig.find("J").is_some() && rig.find("SPACE").is_none(), "the prompts show the new key");
    assert_eq!(rig.key(KeyCode::Space).local_player().state(), PlayerState::Ground);
    assert_eq!(rig.key(KeyCode::KeyJ).local_player().state(), PlayerState::Air);
}

#[test]
fn by_pad_alone_a_button_is_rebound_in_a_match_and_kept_after_a_restart() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    rig.down_to("Play").button(Button::South).button(Button::South).wait(3.1).button(Button::Start);
    rig.down_to("Settings").button(Button::South);
    for _ in 0..3 {
        rig.button(Button::RightTrigger);
    }
    rig.down_to("Jump").button(Button::South).button(Button::North);
    rig.button(Button::East).button(Button::East);
    assert_eq!(rig.button(Button::South).local_player().state(), PlayerState::Ground);
    assert_eq!(rig.button(Button::North).local_player().state(), PlayerState::Air);
    rig.button(Button::Start).down_to("Quit").button(Button::South);
    assert!(rig.game.has_quit());
    drop(rig);

    let mut rig = start(&home);
    rig.down_to("Play").button(Button::South).button(Button::South).wait(3.1);
    assert!(rig.find("JUMP").is_none(), "its hint has gone, since it was used");
    rig.button(Button::Start).scene();
    let legend: Vec<_> = rig.game.visible_text().map(|(text, _)| text).collect();
    assert!(legend.windows(2).any(|pair| pair == ["Y", "JUMP"]), "the legend shows the new button");
    rig.button(Button::East);
    assert_eq!(rig.button(Button::South).local_player().state(), PlayerState::Ground);
    assert_eq!(rig.button(Button::North).local_player().state(), PlayerState::Air);
}

#[test]
fn a_first_launch_offers_the_comfort_settings_and_is_one_press_from_moving() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    assert!(rig.shows("motion sickness"));
    assert_eq!(rig.click("SETTINGS").page(), Some(Page::Settings(SettingsTab::Comfort)));
    drop(rig);

    let mut rig = start(&home);
    assert_eq!(rig.tap(ENTER).page(), None);
    assert_near(rig.run_speed(), 10.0, 0.1);

    let mut rig = start(&home);
    assert!(!rig.shows("motion sickness"));
    assert_eq!(rig.click("PLAY").click("START").world().players().len(), 8, "and two clicks from a match");
}

#[test]
fn bots_fight_behind_the_main_menu() {
    let mut rig = start(&TempFolder::new());
    let transforms = |scene: Scene| scene.instances.iter().map(|instance| instance.transform).collect::<Vec<_>>();
    let (before, after) = (transforms(rig.scene()), transforms(rig.wait(1.0).scene()));
    assert!(after.iter().filter(|transform| !before.contains(transform)).count() >= 10);
}

#[test]
fn the_match_that_is_set_up_is_played_to_its_results_and_is_remembered() {
    let home = TempFolder::new();
    let mut rig = start(&home);
    rig.down_to("Play").button(Button::South).down_to("Your frame").button(Button::DPadRight).down_to("Bots");
    for _ in 0..6 {
        rig.button(Button::DPadLeft);
    }
    rig.down_to("Time limit");
    for _ in 0..3 {
        rig.button(Button::DPadLeft);
    }
    rig.down_to("Start").button(Button::South).wait(3.0);
    let world = rig.local_session().unwrap().world();
    assert_eq!(
        (world.players().len(), rig.local_player().body().body_class()),
        (2, systemflare_core::BodyClass::Heavy)
    );
    assert!(matches!(world.referee().phase(), MatchPhase::Playing(Some(Ticks(7190..=7200)))));

    assert!(!rig.shows("DEATHS") && rig.send(pad::button(Button::Select, true)).shows("DEATHS"));
    while rig.page().is_none() {
        rig.wait(0.0);
    }
    assert_eq!(rig.button(Button::South).page(), Some(Page::Results), "a press that was meant for the fight");
    assert!(rig.wait(0.5).shows("TOP SPEED") && rig.shows("YOU"));
    assert_eq!(rig.button(Button::East).page(), Some(Page::Results));
    rig.button(Button::South);
    assert!(matches!(rig.local_session().unwrap().world().referee().phase(), MatchPhase::Countdown(_)));

    rig.button(Button::Start).down_to("Main menu").button(Button::South);
    assert!(rig.page() == Some(Page::Title) && rig.local_session().is_none());
    assert!(start(&home).click("PLAY").shows("1 min"));
}

#[test]
fn an_arena_is_picked_from_the_built_in_ones_and_the_players_own_and_is_remembered() {
    let mine = "format = 1\nname = \"Halo\"\n[[block]]\ncenter = [0, -1, 0]\nsize = [9, 2, 9]\n[[spawn]]\nposition = [1, 0, 2]";
    let home = home_with("[setup]\nbots = 0")
        .with("arenas/mine.toml", mine)
        .with("arenas/broken.toml", "format = 1\nnmae = 3");
    let in_halo = || {
        let mut launch = small_launch(&home);
        launch.level = Level::new(Arena::default(), Tuning::default());
        GameDriver::new(launch, SCREEN, NullRenderer::default())
    };
    let mut rig = in_halo();
    let sky = rig.scene().sky;
    assert!(rig.click("PLAY").down_to("Arena").button(Button::DPadRight).shows("Crucible"));
    assert!(rig.scene().sky != sky, "it shows behind the menu");
    assert!(rig.button(Button::DPadLeft).button(Button::DPadLeft).shows("Halo 2"));
    assert!(rig.button(Button::DPadLeft).shows("broken.toml:2") && rig.find("Halo 2").is_none(), "it is passed over");
    assert!(rig.button(Button::DPadRight).find("Halo 2").is_some());
    assert_eq!(in_halo().click("PLAY").click("START").local_player().position().xz().as_slice(), [1.0, 2.0]);
}

#[test]
fn every_page_can_be_reached_and_left_with_only_a_mouse() {
    let mut rig = start(&home_with(""));
    for (button, words) in [
        ("CAREER", "FIRST LIGHT"),
        ("EXTRAS", "REPLAYS"),
        ("SETTINGS", "Mouse DPI"),
        ("PLAY", "Yard"),
        ("TIME TRIAL", "DAYBREAK"),
        ("TUTORIAL", "SWING"),
    ] {
        assert!(rig.click(button).shows(words), "{button}");
        assert_eq!(rig.click("BACK").page(), Some(Page::Title));
    }
    for (button, words) in [("HOW TO PLAY", "Hold to swing"), ("CREDITS", "Chakra Petch")] {
        assert!(rig.click("EXTRAS").click(button).shows(words), "{button}");
        assert_eq!(rig.click("BACK").click("BACK").page(), Some(Page::Title));
    }
    assert!(rig.click("QUIT").game.has_quit());
}

#[test]
fn a_press_made_in_the_menu_never_reaches_the_game() {
    let mut rig = roam(&TempFolder::new());
    rig.tap(ESCAPE)
        .send(InputEvent::mouse_motion([900.0, 0.0]))
        .send(InputEvent::press(Control::Key(KeyCode::Space)))
        .wait(0.2);
    assert_eq!(
        (rig.page(), rig.local_player().state(), rig.local_player().aim().yaw()),
        (None, PlayerState::Ground, 0.0)
    );

    rig.tap(ESCAPE).point_at("RESUME");
    assert_eq!(rig.send(InputEvent::press(Control::CLICK)).page(), Some(Page::Pause));
    rig.game.handle_input(InputEvent::release(Control::CLICK));
    rig.game.update(std::time::Duration::from_millis(50), &mut rig.renderer, &mut |world, _| {
        assert_eq!(world.events(), [])
    });
    assert_eq!(rig.page(), None);
}

#[test]
fn unplugging_the_pad_in_use_pauses_and_unplugging_another_does_not() {
    let mut rig = roam(&TempFolder::new());
    assert_eq!(rig.key(KeyCode::KeyW).send(pad::disconnect()).page(), None);
    assert_eq!(rig.button(Button::South).send(pad::disconnect()).page(), Some(Page::Pause));
}

#[test]
fn prompts_follow_the_device_that_was_last_used_and_ignore_a_drifting_stick() {
    let mut rig = roam(&TempFolder::new());
    let hook = |rig: &mut GameDriver<NullRenderer>| ["Q", "LB", "L1"].into_iter().find(|name| rig.find(name).is_some());
    assert_eq!(hook(rig.send(pad::tilt(Axis::LeftStickX, 0.2))), Some("Q"));
    assert_eq!(hook(rig.send(pad::tilt(Axis::LeftStickX, 0.9))), Some("LB"));
    rig.game.set_pad_brand(pad::PAD, systemflare_input::PadBrand::PlayStation);
    assert_eq!(hook(rig.send(InputEvent::mouse_motion([1.0, 0.0]))), Some("L1"));
    assert!(rig.button(Button::Start).shows("CIRCLE"));
    assert_eq!(hook(rig.send(InputEvent::mouse_motion([30.0, 0.0]))), Some("Q"));
}

#[test]
fn a_stick_steps_once_and_then_repeats_until_the_end_of_the_list() {
    let mut rig = start(&home_with(""));
    for wobble in [-0.7, -0.55, -0.65, -1.0] {
        assert_eq!(rig.send(pad::tilt(Axis::LeftStickY, wobble)).selection(), "Play");
    }
    assert_eq!(rig.wait(2.0).selection(), "Quit");
    assert_eq!(rig.game.take_feedback(), [UiFeedback::Move; 9]);
}

#[test]
fn every_word_of_every_page_is_on_the_screen_and_clear_of_the_others() {
    for (width, height, scale) in SCREENS {
        let home = home_with(&format!("[video]\ninterface_scale = {scale}\n[setup]\nbots = 15\nscore_limit = 1"));
        let mut rig = start(&home);
        rig.size = Size { width, height };
        let check = |rig: &mut GameDriver<NullRenderer>| _ = rig.check_layout();
        check(&mut rig);
        for page in ["HOW TO PLAY", "CREDITS"] {
            check(rig.click("EXTRAS").click(page));
            rig.tap(ESCAPE).tap(ESCAPE);
        }
        for page in ["TIME TRIAL", "TUTORIAL"] {
            check(rig.click(page));
            rig.tap(ESCAPE);
        }
        rig.click("SETTINGS");
        for _ in SettingsTab::ALL {
            check(rig.key(KeyCode::KeyE));
        }
        check(rig.tap(ESCAPE).click("PLAY"));
        check(rig.click("START").tap(ESCAPE));
        rig.tap(ESCAPE);
        while rig.page().is_none() {
            rig.wait(0.0);
        }
        check(&mut rig);
    }
}

#[test]
fn a_window_of_any_size_takes_a_click_and_draws() {
    let mut rig = start(&TempFolder::new());
    rig.click("SETTINGS");
    for (width, height) in [(1, 1), (3000, 2), (2, 3000), (8192, 8192)] {
        rig.size = Size { width, height };
        let vertices = rig.scene().interface.vertices;
        rig.wait(0.0).game.handle_pointer([1.0, 1.0]);
        rig.tap(Control::CLICK).tap(Control::WheelDown).key(KeyCode::ArrowUp);
        assert!(
            !vertices.is_empty() && vertices.iter().all(|vertex| vertex.position.iter().all(|part| part.is_finite()))
        );
    }
    assert_near(rig.game.settings().input.mouse.sensitivity, 0.05, 0.0);
}

#[test]
fn the_help_line_describes_the_value_that_is_chosen() {
    let home = home_with("[setup]\ndifficulty = 'easy'");
    let mut rig = start(&home);
    rig.click("PLAY").down_to("Mode");
    for words in [
        "Everybody against everybody",
        "Two teams, whose kills add up",
        "one core",
        "one life",
        "waves of enemies",
        "no end",
    ] {
        assert!(rig.shows(words) && rig.shows(" core") == (words == "one core"), "{words}");
        rig.check_layout().key(KeyCode::ArrowRight);
    }
    rig.down_to("Bot skill");
    for words in ["react slowly", "Two easy bots to each normal one", "about half", "react fast"] {
        assert!(rig.shows(words), "{words}");
        rig.check_layout().key(KeyCode::ArrowRight);
    }
}

#[test]
fn the_core_objective_leaves_the_screen_when_the_match_is_over() {
    let home = home_with("[setup]\nmode = 'core'\nbots = 1\nminutes = 1");
    let mut rig = start(&home);
    let shows_objective =
        |rig: &mut GameDriver<NullRenderer>| ["THE CORE", "CARRIER"].into_iter().any(|words| rig.shows(words));
    assert!(shows_objective(rig.click("PLAY").click("START").wait(3.0)));
    assert!((0..700).any(|_| matches!(rig.wait(0.1).world().referee().phase(), systemflare_sim::MatchPhase::Over(_))));
    assert!(!shows_objective(&mut rig) && rig.page().is_none());
}
