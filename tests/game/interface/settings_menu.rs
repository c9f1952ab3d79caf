//! Changing settings in the menu, and what each then does.

use systemflare_input::{DeviceKind, InputAction, InputEvent};
use systemflare_settings::{SETTINGS, Setting, SettingGroup, SettingKind, Settings};
use systemflare_sim::PlayerState;
use systemflare_ui::SettingsTab;
use winit::event::MouseButton;

use super::*;
use crate::support::*;
use testkit::*;

fn keys_of(rig: &GameDriver<NullRenderer>, action: InputAction) -> [Option<Control>; 2] {
    rig.game.settings().input.bindings.slots(action, DeviceKind::Keyboard)
}

#[test]
fn every_setting_can_be_changed_by_pad_is_kept_and_can_be_restored() {
    let home = home_with("");
    let mut rig = start(&home);
    rig.down_to("Settings").button(Button::South);
    let groups = [
        Some(SettingGroup::Controls),
        None,
        Some(SettingGroup::Pad),
        None,
        Some(SettingGroup::Video),
        Some(SettingGroup::Hud),
        Some(SettingGroup::Sound),
        Some(SettingGroup::Comfort),
    ];
    for group in groups {
        for setting in SETTINGS.iter().filter(|setting| Some(setting.group) == group) {
            let direction =
                if setting.fraction(rig.game.settings()) > 0.5 { Button::DPadLeft } else { Button::DPadRight };
            let before = setting.display_value(rig.game.settings());
            let after = setting.display_value(rig.down_to(setting.label).button(direction).game.settings());
            assert!(before != after && rig.shows(&after), "{}", setting.label);
        }
        rig.button(Button::RightTrigger);
    }
    assert_eq!(start(&home).game.settings(), rig.game.settings());

    for _ in SettingsTab::ALL {
        let before = rig.down_to("Restore defaults").game.settings().clone();
        assert_eq!(rig.button(Button::South).game.settings(), &before, "one press only asks");
        rig.button(Button::South).button(Button::RightTrigger);
    }
    assert_eq!(start(&home).game.settings(), &Settings::default());
}

#[test]
fn video_settings_apply_at_once_even_while_paused() {
    let mut rig = roam(&TempFolder::new());
    rig.tap(ESCAPE).click("SETTINGS").click("VIDEO");
    assert!(rig.shows("Auto (Low)") && !rig.shows("FPS"));
    for label in ["Quality", "Render scale", "Vertical sync", "Field of view", "Frame times"] {
        rig.down_to(label).button(Button::DPadLeft);
    }
    assert_eq!(rig.scene().camera.fov, 67.0);
    let graphics = rig.renderer.graphics;
    assert_eq!((graphics.quality, graphics.render_scale, graphics.vsync), (Quality::High, 0.85, false));
    assert!(rig.shows("60 FPS"));

    let heading = rig.find("SETTINGS").unwrap();
    assert_near(
        (rig.down_to("Interface scale").button(Button::DPadRight).find("SETTINGS").unwrap()[0] / heading[0]).into(),
        1.1,
        0.02,
    );
}

#[test]
fn sensitivity_is_also_shown_in_centimetres_for_a_full_turn() {
    // 360 / 0.03 counts at 1,200 to the inch are ten inches.
    let mut rig = roam(&home_with("[mouse]\nsensitivity = 0.03\ndpi = 1200"));
    assert_near(rig.send(InputEvent::mouse_motion([3000.0, 0.0])).local_player().aim().yaw(), -90.0, 0.01);
    // macOS does not report counts, so the figure would be wrong there.
    let shown = if cfg!(target_os = "macos") { "0.030" } else { "0.030 · 25.4 cm/360°" };
    assert!(rig.tap(ESCAPE).click("SETTINGS").find(shown).is_some());
}

#[test]
fn a_slider_follows_the_pointer_and_is_saved_where_it_is_let_go() {
    let home = home_with("");
    let mut rig = start(&home);
    let [x, y] = rig.click("SETTINGS").click("SOUND").point_at("70%");
    rig.game.handle_pointer([x + 100.0, y]);
    rig.send(InputEvent::press(Control::CLICK));
    assert_within(rig.game.settings().sound.music, 0.2..0.5);
    rig.game.handle_pointer([0.0, y + 200.0]);
    assert_eq!((rig.wait(0.1).game.settings().sound.music, start(&home).game.settings().sound.music), (0.0, 0.7));
    rig.send(InputEvent::release(Control::CLICK));
    assert_eq!(start(&home).game.settings().sound.music, 0.0);
}

#[test]
fn the_wheel_and_extra_buttons_can_be_bound_beside_a_key() {
    let home = TempFolder::new();
    let mut rig = roam(&home);
    let extra = Control::Mouse(MouseButton::Other(10));
    rig.tap(ESCAPE)
        .click("SETTINGS")
        .click("KEYS")
        .down_to("Jump")
        .key(KeyCode::ArrowRight)
        .tap(ENTER)
        .tap(Control::WheelDown);
    rig.down_to("Move forward").tap(ENTER).tap(extra);
    drop(rig);

    let mut rig = roam(&home);
    assert_eq!(keys_of(&rig, InputAction::Jump), [Some(Control::Key(KeyCode::Space)), Some(Control::WheelDown)]);
    assert_near(rig.send(InputEvent::press(extra)).wait(0.5).local_player().speed(), BASE, 1e-6);
    rig.game.tap(Control::WheelDown);
    assert_eq!(rig.wait(0.0).local_player().state(), PlayerState::Air);
}

#[test]
fn the_wheel_scrolls_to_rows_that_do_not_fit() {
    let mut rig = start(&home_with(""));
    assert!(!rig.click("SETTINGS").click("KEYS").shows("RESTORE DEFAULTS"));
    for _ in 0..9 {
        rig.tap(Control::WheelDown);
    }
    assert!(rig.shows("RESTORE DEFAULTS") && !rig.shows("Move forward"));
}

#[test]
fn a_conflict_is_shown_until_it_is_cleared() {
    let mut rig = start(&home_with(""));
    assert!(!rig.click("SETTINGS").click("KEYS").shows("!"));
    assert!(rig.click("SPACE").key(KeyCode::KeyC).shows("C is also bound to Slide"));
    assert!(rig.down_to("Slide").shows("C is also bound to Jump"));
    assert!(!rig.key(KeyCode::ArrowRight).key(KeyCode::Delete).shows("!"));
    assert!(rig.key(KeyCode::ArrowLeft).key(KeyCode::Delete).shows("Nothing is bound to Slide"));
}

#[test]
fn a_rebind_can_always_be_cancelled() {
    let mut rig = start(&home_with(""));
    rig.click("SETTINGS").click("KEYS");
    type Cancel = fn(&mut GameDriver<NullRenderer>) -> &mut GameDriver<NullRenderer>;
    let cancels: [Cancel; 3] = [|rig| rig.tap(ESCAPE), |rig| rig.button(Button::East), |rig| rig.wait(5.1)];
    for cancel in cancels {
        assert!(rig.click("SPACE").shows("PRESS A KEY"));
        assert!(!cancel(&mut rig).shows("PRESS A KEY"));
        assert_eq!((rig.page(), rig.game.settings()), (Some(Page::Settings(SettingsTab::Keys)), &Settings::default()));
    }
    // The click that gets bound does not start another rebind.
    assert!(!rig.click("SPACE").tap(Control::CLICK).shows("PRESS A KEY"));
    assert_eq!(keys_of(&rig, InputAction::Jump), [Some(Control::CLICK), None]);
}

#[test]
fn the_bumper_preset_jumps_on_a_bumper_and_has_no_conflict() {
    let mut rig = roam(&TempFolder::new());
    rig.tap(ESCAPE).click("SETTINGS").click("BUTTONS").button(Button::DPadRight);
    assert!(rig.shows("Bumper jump") && !rig.shows("!"));
    assert!(rig.game.visible_text().any(|(text, _)| text == "Layout"));
    assert_eq!(rig.tap(ESCAPE).tap(ESCAPE).button(Button::LeftTrigger).local_player().state(), PlayerState::Air);
}

#[test]
fn one_press_calms_the_camera() {
    let mut rig = roam(&TempFolder::new());
    let dash = |rig: &mut GameDriver<NullRenderer>| rig.key(KeyCode::ShiftLeft).wait(0.2).scene().effects.fov_bonus;
    assert!(dash(&mut rig) > 0.1);
    rig.tap(ESCAPE).click("SETTINGS").click("COMFORT").click("CALM THE CAMERA").tap(ESCAPE).tap(ESCAPE);
    assert_eq!(dash(&mut rig), 0.0);
    let comfort = rig.game.settings().comfort;
    assert_eq!((comfort.steady_stun, comfort.killcam, comfort.slow_motion), (true, false, false));
    let is_effect = |setting: &&Setting| {
        setting.group == SettingGroup::Comfort && matches!(setting.kind, SettingKind::Slider { .. })
    };
    let strengths: Vec<_> =
        SETTINGS.iter().filter(is_effect).map(|effect| effect.fraction(rig.game.settings())).collect();
    assert_eq!(strengths, [0.0; 8]);
}

#[test]
fn keys_are_bound_by_position_and_named_by_the_layout_even_after_a_restart() {
    let home = TempFolder::new();
    let mut rig = roam(&home);
    let azerty = [
        (KeyCode::KeyW, 'z'),
        (KeyCode::KeyA, 'q'),
        (KeyCode::KeyQ, 'a'),
        (KeyCode::KeyS, 's'),
        (KeyCode::Digit1, '&'),
    ];
    for (key, character) in azerty {
        rig.game.labels_mut().learn(key, character);
    }
    drop(rig);

    let mut rig = roam(&home);
    assert!(rig.shows("ZQSD"));
    assert_eq!(rig.game.settings().labels.label(Control::Key(KeyCode::Digit1)), "1");
    assert!(rig.send(InputEvent::press(Control::Key(KeyCode::KeyW))).wait(0.2).local_player().velocity().z < -9.0);

    // A Russian keyboard prints W beside its own letter.
    rig.game.labels_mut().learn(KeyCode::KeyW, 'ц');
    drop(rig);
    assert!(roam(&home).tap(ESCAPE).shows("WQSD"));
}

#[test]
fn the_hud_tab_previews_the_crosshair_as_it_is_changed() {
    let mut rig = start(&home_with(""));
    let green_height = |rig: &mut GameDriver<NullRenderer>| {
        let vertices = rig.scene().interface.vertices;
        let green = vertices.iter().filter(|vertex| vertex.color == [0x40, 0xFF, 0x50, 0xFF]);
        let heights = green.map(|vertex| f64::from(vertex.position[1]));
        heights.clone().next().map_or(0.0, |_| max_of(heights.clone()) - min_of(heights))
    };
    assert_eq!(green_height(rig.click("SETTINGS").click("HUD")), 0.0);
    let usual = green_height(rig.down_to("Crosshair colour").button(Button::DPadRight));
    rig.down_to("Crosshair size");
    for _ in 0..5 {
        rig.button(Button::DPadRight);
    }
    assert_near(green_height(&mut rig) / usual, 1.5, 0.06);
}
