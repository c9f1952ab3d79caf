//! Pads and portals online: they are predicted with no correction, and a portal turns the view once.

use std::cell::RefCell;
use std::rc::Rc;

use systemflare_core::{Aim, DT, Tuning};
use systemflare_input::{CommandBuilder, Control, InputEvent, InputSettings};
use systemflare_server::ServerRules;
use systemflare_sim::{Event, Level, Mode};
use testkit::network::LinkConditions;
use winit::keyboard::KeyCode;

use super::harness::{CommandSource, NetHarness, idle};

/// Whoever holds forward goes round for ever: over a pad, through a door that turns them left, and through another that
/// turns them back.
fn circuit() -> ServerRules {
    let arena = r#"format = 2
        block = [{ center = [0, -2, 0], size = [400, 4, 400] }]
        spawn = [{ position = [0, 0, 0] }, { position = [50, 0, 50] }]
        pad = [{ center = [0, 0.25, -4], size = [8, 0.5, 2], target = [0, 0, -24], clearance = 2 }]
        portal = [
          { center = [0, 3, -28], size = [8, 6, 0.5], exit = { center = [100, 3, 0], yaw = 90 } },
          { center = [90, 3, 0], size = [8, 6, 0.5], yaw = 90, exit = { center = [0, 3, 2] } },
        ]"#;
    ServerRules { mode: Mode::Roam, ..ServerRules::new(Level::from_texts(arena, "format = 1").unwrap()) }
}

/// The game's own controls, with forward held. `yaws` gets the yaw of the view, and where the player was shown.
fn holding_forward(yaws: Rc<RefCell<Vec<(f64, f64)>>>) -> CommandSource {
    let mut controls = CommandBuilder::new(InputSettings::default(), &Tuning::default(), Aim::default());
    controls.handle_input(InputEvent::press(Control::Key(KeyCode::KeyW)));
    Box::new(move |client| {
        if let Some((world, me)) = client.world().zip(client.player()) {
            controls.observe(world, me);
            yaws.borrow_mut().push((controls.aim().yaw(), world.player(me).position().x));
        }
        controls.build_command()
    })
}

fn rides(events: &[Event]) -> [usize; 2] {
    let count = |wanted: fn(&Event) -> bool| events.iter().filter(|event| wanted(event)).count();
    [count(|event| matches!(event, Event::Launch { .. })), count(|event| matches!(event, Event::Teleport { .. }))]
}

#[test]
fn under_heavy_loss_a_circuit_needs_no_correction_and_each_turn_is_applied_once() {
    let conditions = LinkConditions { loss: 0.15, disorder: 0.05, jitter: 0.03, ..LinkConditions::typical() };
    let (mut harness, yaws) = (NetHarness::new(circuit(), conditions), Rc::default());
    harness.join("Runner", holding_forward(Rc::clone(&yaws)));
    let report = harness.run(40.0).client(0).report();
    let (happened, shown) = (rides(&harness.events), rides(&harness.clients[0].world_events));
    assert!(happened[0] >= 10 && happened[1] >= 20, "{happened:?}");
    // The last may still be on its way to the server.
    assert!((0..2).all(|kind| (happened[kind]..=happened[kind] + 1).contains(&shown[kind])), "{shown:?} {happened:?}");
    assert!(report.prediction_error.p99 < 1e-6, "{report:?}");
    for &(yaw, x) in yaws.borrow().iter() {
        assert_eq!(yaw, if x > 80.0 { 90.0 } else { 0.0 }, "at {x}");
    }
}

#[test]
fn another_player_is_never_shown_between_the_ends_or_facing_the_wrong_way() {
    let mut harness = NetHarness::new(circuit(), LinkConditions { loss: 0.1, ..LinkConditions::typical() });
    harness.join("Runner", holding_forward(Rc::default()));
    harness.run(2.0).join("Watcher", idle());
    let runner = harness.run(3.0).player(0);
    for _ in 0..1200 {
        let shown = *harness.run(2.0 * DT).client(1).world().unwrap().player(runner);
        let (at, yaw) = (shown.position(), shown.aim().yaw());
        let is_on_first_leg = at.x.abs() < 0.1 && yaw.abs() < 0.1;
        let is_on_second_leg = (90.0..100.0).contains(&at.x) && at.z.abs() < 0.1 && (yaw - 90.0).abs() < 0.1;
        assert!(is_on_first_leg || is_on_second_leg, "at {at}, facing {yaw}");
    }
    assert!(rides(&harness.clients[1].world_events)[1] >= 10);
}
