//! `CommandBuilder`: input events in, commands out.

use std::time::Duration;

use gilrs::{Axis, Button, EventType};
use systemflare_core::{Aim, Tuning, Vec3};
use systemflare_input::Control::{Key, Mouse};
use systemflare_input::{CommandBuilder, InputEvent, InputSettings, PadId};
use systemflare_sim::{Action, ActionSet, Command};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::support::pad::{PAD, code};
use crate::support::*;
use testkit::*;

fn controls() -> CommandBuilder {
    CommandBuilder::new(InputSettings::default(), &Tuning::default(), Aim::default())
}

fn only(actions: &[Action]) -> ActionSet {
    actions.iter().copied().collect()
}

fn pad_event(controls: &mut CommandBuilder, pad: PadId, event: EventType) {
    if let Some(event) = InputEvent::from_gilrs(pad, event) {
        controls.handle_input(event);
    }
}

fn pad_button(controls: &mut CommandBuilder, button: Button, down: bool) {
    controls.handle_input(pad::button(button, down));
}

fn tilt(controls: &mut CommandBuilder, axis: Axis, value: f32) {
    controls.handle_input(pad::tilt(axis, value));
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
            controls.handle_input(InputEvent::press(key));
            assert_eq!(controls.build_command(), expected, "{key:?}");
        }
        let mut controls = controls();
        pad_button(&mut controls, button, true);
        assert_eq!([controls.build_command(), controls.build_command()], [expected; 2], "{button:?}");
        pad_button(&mut controls, button, false);
        assert_eq!(controls.build_command(), Command::default());
    }
}

#[test]
fn keys_and_the_left_stick_move_the_same_way() {
    let cases = [
        (KeyCode::KeyW, Axis::LeftStickY, 1.0, -Vec3::z()),
        (KeyCode::KeyS, Axis::LeftStickY, -1.0, Vec3::z()),
        (KeyCode::KeyA, Axis::LeftStickX, -1.0, -Vec3::x()),
        (KeyCode::KeyD, Axis::LeftStickX, 1.0, Vec3::x()),
    ];
    for (key, axis, value, direction) in cases {
        let (mut keys, mut pad) = (controls(), controls());
        keys.handle_input(InputEvent::press(Key(key)));
        tilt(&mut pad, axis, value);
        assert_eq!([keys.build_command().wish_dir(), pad.build_command().wish_dir()], [direction; 2]);
    }
}

#[test]
fn a_tap_between_two_ticks_is_not_lost_and_nor_is_a_second_one() {
    let mut controls = controls();
    controls.handle_input(InputEvent::press(Key(KeyCode::Space)));
    controls.handle_input(InputEvent::release(Key(KeyCode::Space)));
    assert_eq!(controls.build_command().held(), only(&[Action::Jump]));
    controls.handle_input(InputEvent::press(Key(KeyCode::Space)));
    controls.handle_input(InputEvent::release(Key(KeyCode::Space)));
    assert_eq!(
        [(); 3].map(|()| controls.build_command().held()),
        [ActionSet::NONE, only(&[Action::Jump]), ActionSet::NONE]
    );
}

#[test]
fn two_controls_for_one_action_make_one_hold() {
    let mut controls = controls();
    controls.handle_input(InputEvent::press(Key(KeyCode::KeyQ)));
    controls.build_command();
    controls.handle_input(InputEvent::press(Mouse(MouseButton::Back)));
    controls.handle_input(InputEvent::release(Key(KeyCode::KeyQ)));
    assert_eq!(controls.build_command().held(), only(&[Action::Hook]));
}

#[test]
fn the_mouse_turns_at_once_and_the_same_at_any_polling_rate() {
    let (mut slow, mut fast) = (controls(), controls());
    slow.handle_input(InputEvent::mouse_motion([1000.0, -200.0]));
    for _ in 0..8000 {
        fast.handle_input(InputEvent::mouse_motion([0.125, -0.025]));
    }
    for aim in [slow.aim(), fast.aim()] {
        assert_near(aim.yaw(), -50.0, 1e-6);
        assert_near(aim.pitch(), 10.0, 1e-6);
    }
    slow.handle_input(InputEvent::mouse_motion([0.0, -1e6]));
    assert_eq!(slow.aim().pitch(), 89.0);
}

#[test]
fn the_dead_zone_is_round_and_a_released_stick_stops_turning() {
    let mut controls = controls();
    tilt(&mut controls, Axis::LeftStickX, 0.1);
    tilt(&mut controls, Axis::LeftStickY, 0.1);
    assert_eq!(controls.build_command().wish_dir(), Vec3::zeros());
    tilt(&mut controls, Axis::LeftStickY, 0.9);
    assert_within(controls.build_command().wish_dir().x, 0.08..0.12);

    tilt(&mut controls, Axis::RightStickX, 1.0);
    controls.update(Duration::from_millis(100));
    assert_near(controls.aim().yaw(), -48.0, 1e-9);
    tilt(&mut controls, Axis::RightStickX, 0.08);
    controls.update(Duration::from_secs(10));
    assert_near(controls.aim().yaw(), -48.0, 1e-9);
}

#[test]
fn a_pad_that_appears_twice_counts_once() {
    let mut controls = controls();
    for pad in [PAD, PAD, PadId(1)] {
        pad_event(&mut controls, pad, EventType::Connected);
        pad_event(&mut controls, pad, EventType::AxisChanged(Axis::RightStickX, 1.0, code()));
    }
    controls.update(Duration::from_millis(100));
    assert_near(controls.aim().yaw(), -48.0, 1e-9);
}

#[test]
fn unplugging_a_pad_releases_everything_and_fires_nothing() {
    let mut controls = controls();
    tilt(&mut controls, Axis::LeftStickY, 1.0);
    tilt(&mut controls, Axis::RightStickX, 1.0);
    pad_button(&mut controls, Button::RightTrigger2, true);
    controls.build_command();
    pad_event(&mut controls, PAD, EventType::Disconnected);
    controls.update(Duration::from_secs(1));
    assert_eq!(controls.build_command(), Command::new(Aim::default(), [0.0; 2], only(&[Action::Cancel])));
    assert_eq!(controls.build_command(), Command::default());

    pad_event(&mut controls, PAD, EventType::Connected);
    pad_button(&mut controls, Button::South, true);
    assert_eq!(controls.build_command().held(), only(&[Action::Jump]));
}

#[test]
fn the_quick_turn_is_half_a_turn_in_0_3_s_and_is_flagged() {
    let mut controls = controls();
    pad_button(&mut controls, Button::RightThumb, true);
    controls.update(Duration::from_millis(150));
    assert_near(controls.aim().yaw(), 90.0, 1e-6);
    assert_eq!(controls.build_command().held(), only(&[Action::QuickTurn]));
    controls.update(Duration::from_millis(160));
    controls.build_command();
    controls.update(Duration::from_millis(100));
    assert_near(controls.aim().yaw().abs(), 180.0, 1e-6);
    assert_eq!(controls.build_command().held(), ActionSet::NONE);
}
