//! Pads end to end through gilrs, from evdev events. `evdev.c` is preloaded to fake the kernel's devices.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use gilrs::Axis;
use systemflare_input::{DeviceId, Gamepads, InputKind};

use super::*;
use crate::support::subprocess::{assert_passes, fifo, parent_folder, shared_library, this_test};
use crate::transport::rig::eventually;

/// An event's type and code, from `linux/input-event-codes.h`.
type Code = [u16; 2];
const BTN_A: Code = [1, 0x130];
const BTN_START: Code = [1, 0x13b];
const ABS_X: Code = [3, 0x00];
const ABS_RZ: Code = [3, 0x05];
const ABS_HAT0X: Code = [3, 0x10];
const ABS_HAT0Y: Code = [3, 0x11];

struct Devices {
    nodes: [File; 2],
    pads: Gamepads,
    /// The time of the last report, in whole seconds.
    clock: usize,
}

impl Devices {
    /// The events that result when each of these devices reports `value`, at once and a second after the last report.
    fn report(&mut self, devices: &[usize], code: Code, value: i32) -> Vec<InputEvent> {
        self.clock += 1;
        let time = [self.clock.to_ne_bytes(), 0_usize.to_ne_bytes()].concat();
        let event = [&time[..], &code[0].to_ne_bytes(), &code[1].to_ne_bytes(), &value.to_ne_bytes()].concat();
        for &device in devices {
            self.nodes[device].write_all(&event).unwrap();
        }
        std::iter::from_fn(|| self.pads.poll()).collect()
    }

    fn send(&mut self, devices: &[usize], code: Code, value: i32) -> Vec<InputKind> {
        self.report(devices, code, value).into_iter().map(|event| event.kind).collect()
    }

    fn play(&mut self, rig: &mut GameDriver<NullRenderer>, devices: &[usize], code: Code, values: [i32; 2]) {
        for value in values {
            for event in self.report(devices, code, value) {
                rig.send(event);
            }
        }
    }
}

/// Runs `test` in a process that has two pads plugged in, and gives it the folder of their nodes.
fn with_pads(test: fn(Devices, &Path)) {
    if let Some(folder) = parent_folder() {
        let nodes = ["event0", "event1"].map(|name| fifo(folder.join(name)));
        return test(Devices { nodes, pads: Gamepads::open(), clock: 0 }, &folder);
    }
    let folder = TempFolder::new();
    let kernel = shared_library(&folder, include_str!("evdev.c"));
    let mut child = this_test(&folder);
    assert_passes(
        child.env("LD_PRELOAD", kernel).env("GILRS_DISABLE_UDEV", "1").env_remove("SDL_GAMECONTROLLERCONFIG"),
    );
}

fn press(button: Button) -> InputKind {
    InputKind::Press(Control::Pad(button))
}

fn release(button: Button) -> InputKind {
    InputKind::Release(Control::Pad(button))
}

#[test]
fn each_direction_of_a_hat_is_pressed_and_released() {
    with_pads(|mut devices, _| {
        let hats = [(ABS_HAT0X, Button::DPadLeft, Button::DPadRight), (ABS_HAT0Y, Button::DPadUp, Button::DPadDown)];
        for (hat, less, more) in hats {
            for (value, button) in [(-1, less), (1, more), (1, more)] {
                assert_eq!(devices.send(&[0], hat, value), [press(button)]);
                assert_eq!(devices.send(&[0], hat, 0), [release(button)]);
            }
            // A rocked d-pad may skip the middle.
            assert_eq!(devices.send(&[0], hat, -1), [press(less)]);
            assert_eq!(devices.send(&[0], hat, 1), [release(less), press(more)]);
            assert_eq!(devices.send(&[0], hat, 0), [release(more)]);
        }
    });
}

#[test]
fn each_event_names_its_pad() {
    with_pads(|mut devices, _| {
        let mut tap = |node| [1, 0].map(|value| devices.report(&[node], BTN_A, value)[0].device);
        let (first, second) = (tap(0), tap(1));
        assert!(matches!(first[0], DeviceId::Pad(_)) && first[0] != second[0]);
        assert_eq!((first[0], second[0]), (first[1], second[1]));
    });
}

#[test]
fn one_tap_of_the_d_pad_moves_a_menu_by_one_row() {
    with_pads(|mut devices, _| {
        let mut rig = start(&home_with(""));
        devices.play(&mut rig, &[0], ABS_HAT0Y, [1, 0]);
        assert_eq!(rig.wait(2.0).selection(), "Play");
    });
}

#[test]
fn a_trigger_does_not_chatter_and_a_stick_has_no_dead_zone_but_ours() {
    with_pads(|mut devices, _| {
        let trigger = Button::RightTrigger2;
        let inputs = [60, 90, 60, 90, 30, 60].map(|travel| devices.send(&[0], ABS_RZ, travel));
        assert_eq!(inputs, [vec![], vec![press(trigger)], vec![], vec![], vec![release(trigger)], vec![]]);
        let tilt = devices.send(&[0], ABS_X, 1023);
        assert!(matches!(tilt[..], [InputKind::Axis(Axis::LeftStickX, 0.03125)]), "{tilt:?}");
    });
}

#[test]
fn a_pad_that_is_listed_twice_presses_once() {
    with_pads(|mut devices, _| {
        let mut rig = roam(&TempFolder::new());
        devices.play(&mut rig, &[0, 1], BTN_START, [1, 0]);
        assert_eq!(rig.page(), Some(Page::Pause));
        let next = roam(&TempFolder::new()).button(Button::Start).button(Button::DPadDown).selection();
        devices.play(&mut rig, &[0, 1], ABS_HAT0Y, [1, 0]);
        assert_eq!(rig.wait(2.0).selection(), next);
        devices.play(&mut rig, &[0, 1], BTN_START, [1, 0]);
        assert_eq!(rig.page(), None);
    });
}

#[test]
fn a_pad_that_is_listed_twice_does_not_join_twice_whichever_copy_reports_first() {
    with_pads(|mut devices, _| {
        let mut rig = start(&home_with(""));
        rig.click("SPLIT-SCREEN");
        devices.play(&mut rig, &[0, 1], ABS_X, [30_000, 0]);
        for order in [[1, 0], [0, 1]] {
            devices.play(&mut rig, &order, ABS_HAT0Y, [1, 0]);
        }
        assert_eq!((rig.game.local_players().len(), rig.selection().as_str()), (2, "Profile"));
    });
}

#[test]
fn two_players_can_hold_one_button_and_are_told_apart_even_if_they_began_at_once() {
    with_pads(|mut devices, _| {
        assert_eq!(devices.send(&[0, 1], BTN_A, 1), [press(Button::South)]);
        devices.send(&[0, 1], BTN_A, 0);
        for node in [0, 1] {
            let tap = [1, 0].map(|value| devices.send(&[node], BTN_START, value)).concat();
            assert_eq!(tap, [press(Button::Start), release(Button::Start)]);
        }
        assert_eq!(devices.send(&[0, 1], BTN_A, 1), [press(Button::South); 2]);
    });
}

#[test]
fn a_button_that_was_down_as_its_pad_was_unplugged_works_on_the_next() {
    with_pads(|mut devices, folder| {
        assert_eq!(devices.send(&[0], BTN_A, 1), [press(Button::South)]);
        std::fs::remove_file(folder.join("event0")).unwrap();
        assert_eq!(eventually(|| devices.pads.poll()).kind, InputKind::Disconnect);
        assert_eq!(devices.send(&[1], BTN_A, 1), [press(Button::South)]);
    });
}
