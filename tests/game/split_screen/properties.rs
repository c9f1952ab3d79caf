//! What holds whatever anybody presses.

use proptest::prelude::*;
use proptest::sample::select;
use systemflare_input::{DeviceId, PadId};
use systemflare_sim::Command;

use super::*;

/// Anything that a pad sends in play, but Start, which pauses.
fn pad_input() -> impl Strategy<Value = InputKind> + Clone {
    let buttons = select(Control::all().filter(|control| matches!(control, Control::Pad(_))).collect::<Vec<_>>());
    let axes = select(vec![Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY]);
    prop_oneof![
        buttons.clone().prop_map(InputKind::Press),
        buttons.prop_map(InputKind::Release),
        (axes, -1.0..=1.0).prop_map(|(axis, tilt)| InputKind::Axis(axis, tilt)),
    ]
}

fn from_pad(pad: usize, kind: InputKind) -> InputEvent {
    InputEvent { device: DeviceId::Pad(PadId(pad)), kind }
}

/// Play from four pads and a spare one, and from the keyboard and mouse, with the seat that each belongs to.
fn play_event() -> impl Strategy<Value = (usize, InputEvent)> {
    let keys = select(vec![KeyCode::KeyW, KeyCode::KeyA, KeyCode::Space, KeyCode::ShiftLeft]).prop_map(Control::Key);
    prop_oneof![
        8 => (0..5_usize, pad_input()).prop_map(|(pad, kind)| (pad, from_pad(pad, kind))),
        1 => (keys, any::<bool>())
            .prop_map(|(key, is_down)| (0, if is_down { InputEvent::press(key) } else { InputEvent::release(key) })),
        1 => [-300.0..300.0, -90.0..90.0].prop_map(|counts| (0, InputEvent::mouse_motion(counts))),
    ]
}

/// Any menu key, from any of six pads or the keyboard, or a pad coming out.
fn menu_event() -> impl Strategy<Value = InputEvent> {
    use Button::{DPadDown, DPadLeft, DPadUp, East, South, Start};
    let buttons = select(vec![South, South, South, DPadDown, DPadDown, DPadUp, DPadLeft, East, Start]);
    prop_oneof![
        12 => (0..6_usize, buttons).prop_map(|(pad, button)| from_pad(pad, InputKind::Press(Control::Pad(button)))),
        1 => (0..6_usize).prop_map(|pad| from_pad(pad, InputKind::Disconnect)),
        1 => select(vec![KeyCode::Enter, KeyCode::Escape]).prop_map(|key| InputEvent::press(Control::Key(key))),
    ]
}

/// Each seat's command after each of `events`, with only those that `is_sent` lets through. Aim assist is off and the
/// players are far apart, so that nothing but input reaches a command.
fn commands(events: &[(usize, InputEvent)], is_sent: impl Fn(usize) -> bool) -> Vec<Vec<Command>> {
    let profiles = ["", "profile2.", "profile3.", "profile4."].map(|profile| format!("[{profile}pad]\nslowdown = 0\n"));
    let home = home_with(&format!("[replays]\nkept = 0\n{}", profiles.concat()));
    let arena = "format = 1\nblock = [{ center = [0, -1, 0], size = [900, 2, 900] }]\n\
        spawn = [{ position = [0, 0, 400], repeat = { count = 4, turn = 90 } }]";
    let level = Level::from_texts(arena, "format = 1").unwrap();
    let match_config = Some(MatchConfig::new(Mode::Roam, 0));
    let launch = Launch { players: 4, match_config, ..launch(&home.path(""), level) };
    let mut driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
    for pad in 0..4 {
        driver.menu_key(pad, MenuKey::Clear);
    }
    let step = |&(seat, event): &(usize, InputEvent)| {
        if is_sent(seat) {
            driver.game.handle_input(event);
        }
        let state = driver.wait(0.0).world().visible_state();
        state.players.iter().map(|player| player.command).collect()
    };
    events.iter().map(step).collect()
}

proptest! {
    #![proptest_config(testkit::config(12))]

    #[test]
    fn a_player_does_the_same_whatever_the_others_press(events in prop::collection::vec(play_event(), 80)) {
        let together = commands(&events, |_| true);
        for seat in 0..4 {
            let own = |frames: &[Vec<Command>]| frames.iter().map(|frame| frame[seat]).collect::<Vec<_>>();
            let (alone, idle) = (commands(&events, |sender| sender == seat), vec![together[0][seat]; events.len()]);
            prop_assert_eq!(own(&together), own(&alone), "seat {}", seat);
            prop_assert_ne!(own(&alone), idle, "seat {} never moved", seat);
        }
    }

    #[test]
    fn after_any_joining_leaving_and_unplugging_no_pad_moves_two_players(
        events in prop::collection::vec(menu_event(), 60),
    ) {
        let home = home_with("[replays]\nkept = 0");
        let mut driver = roaming(&home, 2);
        driver.menu_key(0, MenuKey::Menu).choose(0, "Split-screen");
        for event in events {
            // The rest of the menu has its own tests.
            let is_exit = |row: &String| ["Main menu", "Quit", "Settings", "Your settings", "Tuning"].contains(&&**row);
            if driver.game.menu_selection().as_ref().is_some_and(is_exit) && event.kind != InputKind::Disconnect {
                driver.key(KeyCode::ArrowDown);
                for pad in 0..6 {
                    driver.menu_key(pad, MenuKey::Down);
                }
                continue;
            }
            driver.send(event).wait(0.1);
            if let Some(control) = event.pressed() {
                driver.send(InputEvent { kind: InputKind::Release(control), ..event });
            }
            prop_assert!((1..=4).contains(&view_count(&mut driver)));
        }
        // Whatever state they left it in, there is a way back to play.
        for _ in 0..12 {
            match driver.wait(0.7).page() {
                None => break,
                UNPLUGGED if driver.game.text_input().is_none() => driver.click("PLAY WITHOUT THEM"),
                Some(_) => driver.key(KeyCode::Escape),
            };
        }
        prop_assert_eq!((driver.page(), view_count(&mut driver)), (None, seat_count(&driver)));
        driver.wait(3.0);
        let mut turned_in_all = 0;
        for pad in 0..6 {
            let before = players(&driver);
            driver.send_from(pad, InputKind::Axis(Axis::RightStickX, 1.0));
            let after = players(driver.send_from(pad, InputKind::Axis(Axis::RightStickX, 0.0)));
            let turned = before.iter().zip(&after).filter(|(was, is)| was.aim() != is.aim()).count();
            prop_assert!(turned <= 1);
            turned_in_all += turned;
        }
        prop_assert!(turned_in_all + 1 >= seat_count(&driver), "only the keyboard's player may lack a pad");
    }
}
