//! Debris: spent projectiles, shockwaves, the limit on loose props, and barrier fracture.

use systemflare_core::{BarrierId, PropId, PropKind};
use systemflare_sim::PatternId;

use super::*;

fn shatters(run: &ScenarioRun) -> Vec<(usize, usize)> {
    run.find_events(|event| if let Event::Shatter { pieces, .. } = event { Some(pieces) } else { None })
}

fn barrier(setup: ScenarioBuilder, more: &str) -> ScenarioBuilder {
    setup.block_with([0.0, 2.0, -6.0], [6.0, 4.0, 0.4], &format!("barrier = true\n{more}"))
}

#[test]
fn a_spent_projectile_falls_nearby_and_can_be_thrown_again() {
    let run = scenario()
        .incoming("shard", 5.0, 26.0, "")
        .tap("catch", 200)
        .hold("primary", 210..245)
        .flick(120.0, 212)
        .run(250);
    assert!(run.prop(199).is_loose() && run.hits().len() == 1);
    assert_near(run.only_throw().2.norm(), 90.0, 1e-9);
}

#[test]
fn a_landing_from_chained_up_or_a_lethal_hit_launches_props_within_8_au() {
    let launched = |setup: ScenarioBuilder| {
        let run = setup.run(20);
        [0, 1].map(|index| run.ticks[19].props[index].motion.position.x.abs() > 8.3)
    };
    let crates = || scenario().prop("crate", [7.8, 0.4, 0.0], "").prop("crate", [-8.2, 0.4, 0.0], "");
    let landing = |speed: f64| crates().at([0.0, 0.01, 0.0]).velocity([0.0, -speed, 0.0]);
    assert_eq!([launched(landing(24.5)), launched(landing(25.0))], [[false; 2], [true, false]]);
    assert_eq!(
        [44.0, 46.0].map(|speed| launched(crates().incoming("crate", 1.0, speed, ""))),
        [[false; 2], [true, false]]
    );
}

#[test]
fn past_200_props_the_longest_idle_go_first_and_never_a_held_or_flying_one() {
    let start = scenario().holding("crate").prop("crate", [0.0, 50.0, 0.0], "velocity = [60, 0, 0]").prop(
        "crate",
        [0.0, 200.0, 9.0],
        "",
    );
    let crowd = (0..197).fold(start, |setup, index| setup.prop("crate", [f64::from(index) * 2.0 + 9.0, 0.4, 0.0], ""));
    let run = crowd.hold("secondary", 0..60).hold("secondary", 100..160).run(170);
    assert!(run.ticks.iter().all(|tick| tick.props.len() == 200));
    let ids: Vec<u32> = run.world.props().iter().map(|prop| prop.id.0).collect();
    assert_eq!((&ids[..3], &ids[198..]), (&[0, 1, 2][..], &[200, 201][..]));
}

#[test]
fn a_prop_fades_after_60_s_idle_and_an_arenas_own_come_back() {
    let run = scenario().prop("crate", [5.0, 0.4, 0.0], "").run(7300);
    assert_eq!([run.ticks[7190].props.len(), run.ticks[7299].props.len()], [1, 0]);

    let thrower = scenario()
        .arena("halo")
        .at([116.5, 0.0, 14.0])
        .facing(150.0, 30.0)
        .tap("catch", 0)
        .hold("primary", 2..40)
        .flick(120.0, 5);
    let run = thrower.run(300);
    let (lost, last) = (run[0].held_prop().unwrap(), run.world.props().last().unwrap());
    assert!(run.world.actors().prop(lost).is_none() && last.id == PropId(run.ticks[0].props.len() as u32));
    assert!((last.motion.position - Vec3::new(115.0, 0.4, 14.0)).norm() < 0.1);
}

#[test]
fn a_barrier_stops_a_slow_impact_and_shatters_for_a_heavy_one_that_keeps_most_of_its_speed() {
    let runner = |speed, more| barrier(scenario().tuning("carry.bleed = 0"), more).speed(speed).forward().run(60);
    for run in [runner(24.9, ""), runner(40.0, "unbreakable = true")] {
        assert!(shatters(&run).is_empty() && run.last().position().z > -5.5);
    }
    for speed in [CHAINED, TERMINAL] {
        let run = runner(speed, "");
        assert_eq!((shatters(&run)[0].1, run.hits().len()), (run.world.props().len(), 0));
        assert_within(-run.last().velocity().z, speed * 0.75..speed);
    }
    let thrown = |speed: f64| {
        barrier(scenario().without_drag(), "")
            .prop("crate", [0.0, 3.0, -3.0], &format!("velocity = [0, 0, {}]", -speed))
            .run(60)
    };
    assert!(shatters(&thrown(24.0)).is_empty() && thrown(24.0).prop(59).motion.position.z > -5.8);
    assert!(shatters(&thrown(40.0)).len() == 1 && thrown(40.0).prop(59).motion.position.z < -12.0);
}

#[test]
fn the_pieces_are_convex_fill_the_barrier_and_the_long_thin_ones_are_shards() {
    let shapes = [
        ([6.0, 4.0, 0.4], "", 9.6),
        ([20.0, 10.0, 1.0], "yaw = 33", 200.0),
        ([2.0; 3], "", 8.0),
        ([0.3, 9.0, 3.0], "pitch = 20", 8.1),
        ([4.0, 2.0, 4.0], "shape = \"ramp\"", 16.0),
    ];
    for (size, more, volume) in shapes {
        let scenario = scenario().block_with([9.0, 20.0, 3.0], size, &format!("barrier = true\n{more}")).load(1);
        let level = scenario.world().level();
        let patterns = (1..).map(|number| level.pieces(BarrierId(0), PatternId(number)));
        let patterns: Vec<_> = patterns.take_while(|pieces| !pieces.is_empty()).collect();
        assert!(patterns.len() > 2);
        for pieces in patterns {
            assert_near(pieces.iter().map(|piece| piece.shape.volume()).sum(), volume, volume * 0.0001);
            let shards = pieces.iter().filter(|piece| piece.kind == PropKind::Shard).count();
            assert!(pieces.len() >= 8 && shards * 4 >= pieces.len() && shards < pieces.len());
            for shape in pieces.iter().map(|piece| &piece.shape) {
                let behind = |face: &Vec<usize>| {
                    shape
                        .vertices
                        .iter()
                        .all(|corner| (corner - shape.vertices[face[0]]).dot(&shape.face_normal(face)) < 1e-6)
                };
                assert!(shape.faces.iter().all(behind));
            }
            // A solid block has no thin pieces to speak of.
            let is_thin = |half: Vec3| half.z > 1.5 * half.xy().max();
            let is_panel = min_of(size) <= 1.0;
            assert!(
                !is_panel || pieces.iter().all(|it| it.kind != PropKind::Shard || is_thin(it.half_size)),
                "{size:?}"
            );
        }
    }
    let broken = barrier(scenario(), "").speed(40.0).run(30);
    assert!(
        [PropKind::Shard, PropKind::Crate].iter().all(|kind| broken
            .world
            .props()
            .iter()
            .any(|prop| prop.kind == *kind))
    );
}

#[test]
fn a_barrier_bursts_from_the_point_of_impact_and_is_finest_there() {
    for [x, y] in [[0.0, 2.0], [2.7, 1.0], [-2.0, 3.3]] {
        let run =
            barrier(scenario().at([20.0, 0.0, 0.0]), "").prop("crate", [x, y, -4.0], "velocity = [0, 0, -60]").run(9);
        let mut pieces: Vec<(f64, f64, f64)> = Vec::new();
        for prop in &run.ticks[shatters(&run)[0].0].props[1..] {
            let piece = run.world.level().piece(prop.piece.unwrap()).unwrap();
            let away = piece.center.xy() - Vec3::new(x, y, 0.0).xy();
            assert!(prop.motion.velocity.xy().dot(&away) > 0.0);
            pieces.push((away.norm(), piece.shape.volume(), prop.motion.velocity.norm()));
        }
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let total = |some: &[(f64, f64, f64)]| some.iter().fold([0.0; 2], |sum, it| [sum[0] + it.1, sum[1] + it.2]);
        let ([near_volume, near_speed], [far_volume, far_speed]) =
            (total(&pieces[..4]), total(&pieces[pieces.len() - 4..]));
        assert!(near_volume < far_volume / 2.0 && near_speed > far_speed * 1.2, "{pieces:?}");
    }
}

#[test]
fn a_piece_is_a_real_prop_and_the_barrier_re_forms_once_nobody_is_in_it() {
    let broken = || barrier(scenario(), "").prop("crate", [2.0, 2.0, -3.0], "velocity = [0, 0, -26]");
    let run = broken().at([0.0, 0.0, -4.0]).moving([0.0, 1.0], 300..370).tap("catch", 400).run(1900);
    assert!(run.world.actors().prop(run.last().held_prop().unwrap()).unwrap().piece.is_some());
    assert!(!run.world.terrain().is_barrier_open(BarrierId(0)));
    let standing_in_it = broken().at([0.0, 0.0, -4.0]).moving([0.0, 0.2], 300..420).run(1900);
    assert!(standing_in_it.world.terrain().is_barrier_open(BarrierId(0)));
}
