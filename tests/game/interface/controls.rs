//! Keys, mouse and pads into commands.

use std::time::Duration;

use gilrs::{Axis, Button, EventType};
use systemflare_core::{Aim, Tuning, Vec3};
use systemflare_input::Control::{Key, Mouse};
use systemflare_input::Input::{Motion, Press, Release};
use systemflare_input::{Controls, Handling, Input, PadId};
use systemflare_sim::{Action, Actions, Command};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use crate::support::{pad::{PAD, code}};
use testkit::*;
use crate::support::*;

fn controls() -> Controls {
    Controls::new(Handling::default(), &Tuning::default(), Aim::default())
}

fn only(actions: &[Action]) -> Actions {
    actions.iter().copied().collect()
}

fn pad_event(controls: &mut Controls, pad: PadId, event: EventType) {
    Input::from_pad(pad, event).into_iter().for_each(|input| controls.take(input));
}

fn pad_button(controls: &mut Controls, button: Button, down: bool) {
    controls.take(pad::button(button, down));
}

fn tilt(controls: &mut Controls, axis: Axis, value: f32) {
    controls.take(pad::tilt(axis, value));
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
            controls.take(Press(key));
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
        keys.take(Press(Key(key)));
        tilt(&mut pad, axis, value);
        assert_eq!([keys.command().wish(), pad.command().wish()], [way; 2]);
    }
}

#[test]
fn a_tap_between_two_ticks_is_not_lost_and_nor_is_a_second_one() {
    let mut controls = controls();
    controls.take(Press(Key(KeyCode::Space)));
    controls.take(Release(Key(KeyCode::Space)));
    assert_eq!(controls.command().held(), only(&[Action::Jump]));
    controls.take(Press(Key(KeyCode::Space)));
    controls.take(Release(Key(KeyCode::Space)));
    assert_eq!([(); 3].map(|()| controls.command().held()), [Actions::NONE, only(&[Action::Jump]), Actions::NONE]);
}

#[test]
fn two_controls_for_one_action_make_one_hold() {
    let mut controls = controls();
    controls.take(Press(Key(KeyCode::KeyQ)));
    controls.command();
    controls.take(Press(Mouse(MouseButton::Back)));
    controls.take(Release(Key(KeyCode::KeyQ)));
    assert_eq!(controls.command().held(), only(&[Action::Hook]));
}

#[test]
fn the_mouse_turns_at_once_and_the_same_at_any_polling_rate() {
    let (mut slow, mut fast) = (controls(), controls());
    slow.take(Motion([1000.0, -200.0]));
    (0..8000).for_each(|_| fast.take(Motion([0.125, -0.025])));
    for aim in [slow.aim(), fast.aim()] {
        assert_near(aim.yaw(), -50.0, 1e-6);
        assert_near(aim.pitch(), 10.0, 1e-6);
    }
    slow.take(Motion([0.0, -1e6]));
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
        pad_event(&mut controls, pad, EventType::Connected);
        pad_event(&mut controls, pad, EventType::AxisChanged(Axis::RightStickX, 1.0, code()));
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
    pad_event(&mut controls, PAD, EventType::Disconnected);
    controls.advance(Duration::from_secs(1));
    assert_eq!(controls.command(), Command::new(Aim::default(), [0.0; 2], only(&[Action::Cancel])));
    assert_eq!(controls.command(), Command::default());

    pad_event(&mut controls, PAD, EventType::Connected);
    pad_button(&mut controls, Button::South, true);
    assert_eq!(controls.command().held(), only(&[Action::Jump]));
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
