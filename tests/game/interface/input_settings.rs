//! The effect of each input setting, and rumble.

use std::time::Duration;

use gilrs::Axis;
use systemflare_core::{Aim, PlayerId};
use systemflare_input::{CommandBuilder, InputEvent, InputSettings, PadSettings, Rumble};
use systemflare_sim::{Event, PlayerState, World};

use super::*;
use crate::support::*;
use testkit::*;

const ME: PlayerId = PlayerId(0);

fn controls(change: impl FnOnce(&mut InputSettings)) -> CommandBuilder {
    let mut settings = InputSettings::default();
    change(&mut settings);
    CommandBuilder::new(settings, &Tuning::default(), Aim::default())
}

fn world(setup: &ScenarioBuilder) -> World {
    setup.load(1).step().unwrap().clone()
}

/// Degrees turned in each tenth of a second, at `fps`, with the right stick held over by `tilt`.
fn turning(mut controls: CommandBuilder, tilt: f32, fps: u32) -> Vec<f64> {
    controls.handle_input(pad::tilt(Axis::RightStickX, -tilt));
    let tenth = |_| {
        let before = controls.aim();
        for _ in 0..fps / 10 {
            controls.update(Duration::from_secs(1) / fps);
        }
        before.delta_to(controls.aim())[0]
    };
    (0..10).map(tenth).collect()
}

#[test]
fn invert_flips_the_pitch_of_its_own_device_only() {
    let pitches = |change: fn(&mut InputSettings)| {
        [InputEvent::mouse_motion([0.0, -100.0]), pad::tilt(Axis::RightStickY, 1.0)].map(|forward| {
            let mut controls = controls(change);
            controls.handle_input(forward);
            controls.update(Duration::from_millis(50));
            controls.aim().pitch().signum()
        })
    };
    assert_eq!(pitches(|_| ()), [1.0, 1.0]);
    assert_eq!(pitches(|settings| settings.mouse.invert = true), [-1.0, 1.0]);
    assert_eq!(pitches(|settings| settings.pad.invert = true), [1.0, -1.0]);
}

#[test]
fn the_curve_and_the_dead_zone_shape_the_stick_and_the_sticks_can_be_swapped() {
    let half_tilt = |curve, dead_zone| {
        turning(controls(|settings| (settings.pad.curve, settings.pad.look_dead_zone) = (curve, dead_zone)), 0.5, 60)[0]
    };
    assert_near(half_tilt(1.0, 0.0), 24.0, 1e-3);
    assert_near(half_tilt(2.0, 0.0), 12.0, 1e-3);
    assert_near(half_tilt(1.0, 0.25), 16.0, 1e-3);
    assert_eq!(half_tilt(1.0, 0.5), 0.0);

    let mut swapped = controls(|settings| settings.pad.swap_sticks = true);
    assert_eq!(turning(swapped.clone(), 1.0, 60)[0], 0.0);
    swapped.handle_input(pad::tilt(Axis::RightStickX, 1.0));
    assert_eq!(swapped.build_command().wish_dir().x, 1.0);
}

#[test]
fn acceleration_builds_at_the_edge_after_a_flick_and_the_same_at_any_frame_rate() {
    let doubling = || controls(|settings| settings.pad.acceleration = 1.0);
    let at_60 = turning(doubling(), 1.0, 60);
    assert_near(at_60[1], 48.0, 1e-3);
    assert_near(at_60[9], 96.0, 1e-3);
    assert_near(turning(doubling(), 1.0, 500).iter().sum(), at_60.iter().sum(), 0.1);
    let short_of_the_edge = turning(doubling(), 0.8, 60);
    assert_near(short_of_the_edge[9], short_of_the_edge[0], 1e-6);
}

#[test]
fn a_pad_can_flick_to_the_whip_cap() {
    let full_tilt = PadSettings::default().turn_speed;
    let run = scenario().holding("crate").hold("primary", 0..32).turning([full_tilt, 0.0], 1..31).run(200);
    assert_near(run.only_throw().2.norm(), 90.0, 1e-9);
}

#[test]
fn the_stick_slows_across_a_visible_enemy_but_never_the_mouse_or_a_flick() {
    let enemy = scenario().other_player([0.0, 0.0, -30.0]);
    let seeing = |setup: &ScenarioBuilder| {
        let mut controls = controls(|settings| settings.pad.slowdown = 0.5);
        controls.observe(&world(setup), ME);
        controls
    };
    let free = turning(seeing(&scenario().other_player([10.0, 0.0, -30.0])), 0.5, 60)[0];
    assert_near(turning(seeing(&enemy), 0.5, 60)[0], free / 2.0, 1e-6);
    assert_eq!(turning(seeing(&enemy.clone().block([0.0, 2.0, -10.0], [4.0, 4.0, 1.0])), 0.5, 60)[0], free);
    assert_near(turning(seeing(&enemy), 1.0, 60)[0], 48.0, 1e-3);
    let flyer = scenario().enemy("flyer", [0.0, 1.6, -30.0], "asleep = true");
    assert_near(turning(seeing(&flyer), 0.5, 60)[0], free / 2.0, 1e-6);
    let mut mouse = seeing(&enemy);
    mouse.handle_input(InputEvent::mouse_motion([20.0, 0.0]));
    assert_near(mouse.aim().yaw(), -1.0, 1e-9);
}

/// Plays `seconds` of `world` by `controls`, and returns all that happened.
fn play(world: &mut World, controls: &mut CommandBuilder, seconds: f64) -> Vec<Event> {
    let tick = |_| {
        let events = world.step(&[controls.build_command()]).to_vec();
        controls.observe(world, ME);
        events
    };
    (0..(seconds * 120.0) as u32).flat_map(tick).collect()
}

fn tap(controls: &mut CommandBuilder, control: Control) {
    controls.handle_input(InputEvent::press(control));
    controls.handle_input(InputEvent::release(control));
}

#[test]
fn a_toggle_holds_from_one_tap_to_the_next() {
    type Case = (fn(&mut InputSettings), Control, fn(&Player) -> bool);
    let cases: [Case; 4] = [
        (|all| all.toggles.slide = true, Control::Key(KeyCode::KeyC), |me| me.state() == PlayerState::Slide),
        (|all| all.toggles.hook = true, Control::Key(KeyCode::KeyQ), |me| me.tether().is_some()),
        (|all| all.toggles.throw = true, Control::CLICK, |me| me.is_winding_up()),
        (
            |all| all.toggles.rail = true,
            Control::from_name("Mouse 2").unwrap(),
            |me| me.rail().charge(&Tuning::default()).is_some(),
        ),
    ];
    let setup = scenario().speed(CHAINED).holding("crate").block([0.0, 5.0, -65.0], [20.0, 10.0, 1.0]);
    for (as_toggle, control, is_on) in cases {
        let after_each_tap = |mut controls: CommandBuilder| {
            let mut world = world(&setup);
            [(); 2].map(|()| {
                tap(&mut controls, control);
                play(&mut world, &mut controls, 0.5);
                is_on(world.player(ME))
            })
        };
        assert_eq!(after_each_tap(controls(as_toggle)), [true, false], "{control:?}");
        assert_eq!(after_each_tap(controls(|_| ())), [false, false], "{control:?}");
    }
}

#[test]
fn a_toggled_hook_that_missed_fires_on_the_very_next_press() {
    let (mut world, mut controls) = (world(&scenario()), controls(|settings| settings.toggles.hook = true));
    for _ in 0..3 {
        tap(&mut controls, Control::Key(KeyCode::KeyQ));
        assert_eq!(play(&mut world, &mut controls, 1.0), [Event::HookMiss { player: ME }]);
    }
}

#[test]
fn a_harder_hit_rumbles_more_and_the_motors_come_to_rest() {
    let strong_motor = |speed: f64| {
        let (mut run, mut rumble) = (
            scenario().prop("crate", [0.0, 1.2, -3.0], &format!("velocity = [0, 0, {speed}]")).load(1200),
            Rumble::default(),
        );
        let mut levels = Vec::new();
        while let Some(world) = run.step() {
            rumble.observe(world, ME);
            assert_eq!(rumble.levels(0.0), [0.0; 2]);
            levels.push(rumble.levels(1.0)[0]);
        }
        assert_eq!((levels[0], rumble.levels(1.0)), (0.0, [0.0; 2]));
        max_of(levels)
    };
    assert!(0.0 < strong_motor(15.0) && strong_motor(15.0) < strong_motor(40.0));
}

#[test]
fn only_a_pad_that_is_playing_rumbles() {
    assert_eq!(roam(&TempFolder::new()).key(KeyCode::ShiftLeft).game.rumble(pad::PAD), [0.0; 2]);
    let mut rig = roam(&TempFolder::new());
    assert!(rig.button(Button::LeftThumb).game.rumble(pad::PAD)[1] > 0.0);
    assert_eq!(rig.button(Button::Start).game.rumble(pad::PAD), [0.0; 2]);
}
