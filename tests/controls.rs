//! Keys, mouse and pads into commands.

use std::time::Duration;

use gilrs::{Axis, Button, EventType};
use systemflare_core::{Aim, Tuning, Vec3};
use systemflare_input::Control::{Key, Mouse};
use systemflare_input::{Bindings, Controls, MenuKey, PadId};
use systemflare_sim::{Action, Actions, Command};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::support::*;

const PAD: PadId = PadId(0);

fn controls() -> Controls {
    Controls::new(Bindings::default(), &Tuning::default(), Aim::default())
}

fn only(actions: &[Action]) -> Actions {
    actions.iter().copied().collect()
}

/// The platform's own code, which every gilrs event carries and the game ignores.
fn code() -> gilrs::ev::Code {
    Button::South.to_nec().unwrap()
}

/// Sends what gilrs sends for a button: the press or release, and the change in travel.
fn pad_button(controls: &mut Controls, button: Button, down: bool) {
    let edge = if down { EventType::ButtonPressed(button, code()) } else { EventType::ButtonReleased(button, code()) };
    controls.pad_event(PAD, edge);
    controls.pad_event(PAD, EventType::ButtonChanged(button, f32::from(down), code()));
}

fn tilt(controls: &mut Controls, axis: Axis, value: f32) -> Option<MenuKey> {
    controls.pad_event(PAD, EventType::AxisChanged(axis, value, code()))
}

#[test]
fn the_default_controls_are_the_same_commands_on_keys_and_pad() {
    let table: [(&[Action], &[_], Button); _] = [
        (&[Action::Jump], &[Key(KeyCode::Space)], Button::South),
        (&[Action::Slide], &[Key(KeyCode::ControlLeft), Key(KeyCode::KeyC)], Button::East),
        (&[Action::Dash, Action::Afterburner], &[Key(KeyCode::ShiftLeft)], Button::LeftThumb),
        (&[Action::Hook], &[Key(KeyCode::KeyQ), Mouse(MouseButton::Back)], Button::LeftTrigger),
        (&[Action::Primary], &[Mouse(MouseButton::Left)], Button::RightTrigger2),
        (&[Action::Secondary], &[Mouse(MouseButton::Right)], Button::LeftTrigger2),
        (&[Action::Catch], &[Key(KeyCode::KeyE), Mouse(MouseButton::Forward)], Button::RightTrigger),
        (&[Action::Turbo], &[Key(KeyCode::KeyF)], Button::West),
    ];
    for (actions, keys, button) in table {
        let expected = Command::new(Aim::default(), [0.0; 2], only(actions));
        for &key in keys {
            let mut controls = controls();
            controls.press(key);
            assert_eq!(controls.command(), expected, "{key:?}");
        }
        let mut controls = controls();
        pad_button(&mut controls, button, true);
        assert_eq!([controls.command(), controls.command()], [expected; 2], "{button:?}");
        pad_button(&mut controls, button, false);
        assert_eq!(controls.command(), Command::default());
    }
}

#[test]
fn keys_and_the_left_stick_move_the_same_way() {
    let ways = [
        (KeyCode::KeyW, Axis::LeftStickY, 1.0, -Vec3::z()),
        (KeyCode::KeyS, Axis::LeftStickY, -1.0, Vec3::z()),
        (KeyCode::KeyA, Axis::LeftStickX, -1.0, -Vec3::x()),
        (KeyCode::KeyD, Axis::LeftStickX, 1.0, Vec3::x()),
    ];
    for (key, axis, value, way) in ways {
        let (mut keys, mut pad) = (controls(), controls());
        keys.press(Key(key));
        tilt(&mut pad, axis, value);
        assert_eq!([keys.command().wish(), pad.command().wish()], [way; 2]);
    }
}

#[test]
fn escape_and_start_open_the_menu_and_a_stick_steps_through_it() {
    let mut controls = controls();
    assert_eq!(controls.press(Key(KeyCode::Escape)), Some(MenuKey::Menu));
    assert_eq!(controls.pad_event(PAD, EventType::ButtonPressed(Button::Start, code())), Some(MenuKey::Menu));
    let steps = [-0.9, -1.0, 0.0, -0.8].map(|value| tilt(&mut controls, Axis::LeftStickY, value));
    assert_eq!(steps, [Some(MenuKey::Down), None, None, Some(MenuKey::Down)]);
}

#[test]
fn a_tap_between_two_ticks_is_not_lost_and_nor_is_a_second_one() {
    let mut controls = controls();
    controls.press(Key(KeyCode::Space));
    controls.release(Key(KeyCode::Space));
    assert_eq!(controls.command().held(), only(&[Action::Jump]));
    controls.press(Key(KeyCode::Space));
    controls.release(Key(KeyCode::Space));
    assert_eq!([(); 3].map(|()| controls.command().held()), [Actions::NONE, only(&[Action::Jump]), Actions::NONE]);
}

#[test]
fn two_controls_for_one_action_make_one_hold() {
    let mut controls = controls();
    controls.press(Key(KeyCode::KeyQ));
    controls.command();
    controls.press(Mouse(MouseButton::Back));
    controls.release(Key(KeyCode::KeyQ));
    assert_eq!(controls.command().held(), only(&[Action::Hook]));
}

#[test]
fn the_mouse_turns_at_once_and_the_same_at_any_polling_rate() {
    let (mut slow, mut fast) = (controls(), controls());
    slow.move_mouse(1000.0, -200.0);
    (0..8000).for_each(|_| fast.move_mouse(0.125, -0.025));
    for aim in [slow.aim(), fast.aim()] {
        assert_near(aim.yaw(), -50.0, 1e-6);
        assert_near(aim.pitch(), 10.0, 1e-6);
    }
    slow.move_mouse(0.0, -1e6);
    assert_eq!(slow.aim().pitch(), 89.0);
}

#[test]
fn the_dead_zone_is_round_and_a_released_stick_stops_turning() {
    let mut controls = controls();
    tilt(&mut controls, Axis::LeftStickX, 0.1);
    tilt(&mut controls, Axis::LeftStickY, 0.1);
    assert_eq!(controls.command().wish(), Vec3::zeros());
    tilt(&mut controls, Axis::LeftStickY, 0.9);
    assert_within(controls.command().wish().x, 0.08..0.12);

    tilt(&mut controls, Axis::RightStickX, 1.0);
    controls.advance(Duration::from_millis(100));
    assert_near(controls.aim().yaw(), -48.0, 1e-9);
    tilt(&mut controls, Axis::RightStickX, 0.08);
    controls.advance(Duration::from_secs(10));
    assert_near(controls.aim().yaw(), -48.0, 1e-9);
}

#[test]
fn a_pad_that_appears_twice_counts_once() {
    let mut controls = controls();
    for pad in [PAD, PAD, PadId(1)] {
        controls.pad_event(pad, EventType::Connected);
        controls.pad_event(pad, EventType::AxisChanged(Axis::RightStickX, 1.0, code()));
    }
    controls.advance(Duration::from_millis(100));
    assert_near(controls.aim().yaw(), -48.0, 1e-9);
}

#[test]
fn unplugging_a_pad_lets_go_of_everything_and_fires_nothing() {
    let mut controls = controls();
    tilt(&mut controls, Axis::LeftStickY, 1.0);
    tilt(&mut controls, Axis::RightStickX, 1.0);
    pad_button(&mut controls, Button::RightTrigger2, true);
    controls.command();
    controls.pad_event(PAD, EventType::Disconnected);
    controls.advance(Duration::from_secs(1));
    assert_eq!(controls.command(), Command::new(Aim::default(), [0.0; 2], only(&[Action::Cancel])));
    assert_eq!(controls.command(), Command::default());

    controls.pad_event(PAD, EventType::Connected);
    pad_button(&mut controls, Button::South, true);
    assert_eq!(controls.command().held(), only(&[Action::Jump]));
}

#[test]
fn a_press_made_in_the_menu_never_reaches_the_game() {
    let mut controls = controls();
    controls.set_suspended(true);
    assert_eq!(controls.press(Key(KeyCode::Space)), Some(MenuKey::Confirm));
    controls.press(Mouse(MouseButton::Left));
    controls.set_suspended(false);
    assert_eq!(controls.command().held(), only(&[Action::Cancel]));
}

#[test]
fn the_quick_turn_is_half_a_turn_in_0_3_s_and_is_flagged() {
    let mut controls = controls();
    pad_button(&mut controls, Button::RightThumb, true);
    controls.advance(Duration::from_millis(150));
    assert_near(controls.aim().yaw(), 90.0, 1e-6);
    assert_eq!(controls.command().held(), only(&[Action::QuickTurn]));
    controls.advance(Duration::from_millis(160));
    controls.command();
    controls.advance(Duration::from_millis(100));
    assert_near(controls.aim().yaw().abs(), 180.0, 1e-6);
    assert_eq!(controls.command().held(), Actions::NONE);
}
