//! What happens to ropes, props and players when a barrier shatters or re-forms.

use systemflare_core::{BarrierId, PlayerId, PropId, PropKind};
use systemflare_sim::PropStart;

use super::*;

fn shatter(run: &ScenarioRun) -> usize {
    run.ticks_with(|event| matches!(event, Event::Shatter { .. }))[0]
}

fn unhooks(run: &ScenarioRun) -> Vec<usize> {
    run.ticks_with(|event| *event == Event::Unhook { player: PlayerId(0) })
}

/// A barrier at the origin that a crate breaks at once, and that re-forms 2 s later.
fn broken(size: [f64; 3]) -> ScenarioBuilder {
    let barrier = scenario().tuning("barrier.reform = 2").block_with([0.0, 2.0, 0.0], size, "barrier = true");
    barrier.prop("crate", [-2.0, 3.0, size[2] / 2.0 + 0.5], "velocity = [0, 0, -40]").at([0.0, 0.0, 30.0])
}

#[test]
fn a_rope_lets_go_on_the_tick_that_its_barrier_shatters() {
    let barrier = || scenario().block_with([0.0, 20.0, -30.0], [7.0, 4.0, 0.4], "barrier = true");
    let run = barrier().facing(0.0, 31.5).hold("secondary", 0..61).hold("hook", 61..240).run(240);
    assert_eq!(unhooks(&run), [shatter(&run)]);

    let beside = barrier().block([7.0, 20.0, -30.0], [7.0, 4.0, 0.4]).facing(-11.0, 31.0).hold("hook", ALWAYS);
    let run = beside.prop("crate", [0.0, 20.0, -20.0], "velocity = [0, 0, -40]").run(60);
    assert!(shatter(&run) < 40 && unhooks(&run).is_empty() && run.last().tether().is_some());
}

#[test]
fn a_tether_lets_go_on_the_tick_that_its_target_dies() {
    let holder = scenario().prop("crate", [20.0, 1.2, -20.0], "velocity = [-60, 0, 0]").hold("hook", 30..100);
    let run = holder.other_player([0.0, 0.0, -20.0]).run(60);
    let deaths = run.ticks_with(|event| matches!(event, Event::Death { .. }));
    assert!(deaths.len() == 1 && unhooks(&run) == deaths, "{deaths:?}, {:?}", unhooks(&run));
}

#[test]
fn a_barrier_that_re_forms_pushes_a_crate_out_on_its_nearer_side_where_it_can_be_picked_up() {
    let mut world = broken([7.0, 4.0, 0.4]).load(1).world().clone();
    step_idle(&mut world, 200);
    let id = world.add_prop(PropStart::new(PropKind::Crate, Vec3::new(3.0, 0.4, 0.1)));
    step_idle(&mut world, 200);
    let position = world.actors().prop(id).unwrap().motion.position;
    assert!(
        !world.terrain().is_barrier_open(BarrierId(0))
            && world.terrain().has_line_of_sight(Vec3::new(3.0, 1.2, 3.0), position)
    );
    assert_within(position.z, 0.59..1.0);
    assert_near(position.y, 0.4, 0.02);
}

#[test]
fn a_thick_barrier_buries_none_of_its_pieces_in_itself_or_in_the_floor() {
    let run = broken([7.0, 4.0, 3.0]).run(600);
    assert!(!run.world.terrain().is_barrier_open(BarrierId(0)) && run.world.props().len() > 8);
    for position in run.world.props().iter().map(|prop| prop.motion.position) {
        assert!(
            position.y > 0.0 && (position.x.abs() > 3.5 || position.z.abs() > 1.5 || position.y > 4.0),
            "{position:?}"
        );
    }
}

#[test]
fn a_prop_that_lay_on_a_barrier_falls_when_it_shatters() {
    let shelf = scenario().block_with([0.0, 6.0, 0.0], [6.0, 0.4, 6.0], "barrier = true");
    let shot = shelf.prop("crate", [2.5, 6.6, 2.5], "").prop("crate", [-2.0, 66.0, -2.0], "velocity = [0, -40, 0]");
    let run = shot.at([0.0, 0.0, 30.0]).run(480);
    assert!(shatter(&run) > 120 && run.world.actors().prop(PropId(0)).unwrap().motion.position.y < 2.0);
}

#[test]
fn a_player_who_has_left_does_not_hold_a_barrier_open() {
    let mut world = broken([7.0, 4.0, 0.4]).load(1).world().clone();
    step_idle(&mut world, 120);
    let id = world.add_player(Default::default());
    step_idle(&mut world, 240);
    assert!(world.terrain().is_barrier_open(BarrierId(0)));
    world.leave(id);
    world.step(&[]);
    assert!(!world.terrain().is_barrier_open(BarrierId(0)));
}

#[test]
fn a_prop_that_starts_inside_a_block_comes_out_of_it() {
    let run = scenario().block([0.0, 2.0, -9.0], [8.0, 4.0, 8.0]).prop("crate", [1.0, 0.4, -7.0], "").run(120);
    assert_near((run.prop_position(0) - Vec3::new(1.0, 0.4, -4.6)).norm(), 0.0, 0.05);
}
