//! The idea that each of the four small arenas is built round. `arenas.rs` has the checks that every arena must pass.

use systemflare_arena::Arena;
use systemflare_core::math::UP;
use systemflare_core::{Aim, Tuning, Vec3};
use systemflare_sim::Level;
use testkit::*;

fn level(name: &str) -> Level {
    Level::new(Arena::find(name, "".as_ref()).unwrap().unwrap(), Tuning::default())
}

#[test]
fn spillways_walls_throw_a_slider_straight_up_and_give_most_of_the_speed_back() {
    // Each wall and each end, with the height of its lip.
    for (start, way, lip) in [
        ([0.0, 0.0, 63.0], Vec3::x(), 28.5),
        ([0.0, 0.0, 63.0], -Vec3::x(), 28.5),
        ([6.0, 0.0, 66.0], Vec3::z(), 19.5),
        ([6.0, 0.0, -66.0], -Vec3::z(), 19.5),
    ] {
        let run = scenario().arena("spillway").at(start).velocity((way * HIGH).into()).hold("slide", ALWAYS).run(660);
        assert!(max_of(run.each(|player| player.position().y)) > lip, "{way:?}");
        assert!(max_of(run.each(|player| -player.velocity().dot(&way))) > HIGH * 0.75, "{way:?}");
    }
}

#[test]
fn every_wall_between_the_middle_of_glassworks_and_its_bank_breaks() {
    let level = level("glassworks");
    let mut opened = level.terrain().clone();
    for barrier in level.arena().blocks.iter().filter_map(|block| block.barrier) {
        opened.set_barrier_open(barrier, true);
    }
    let ends: Vec<Vec3> = (0..72).map(|step| UP + Aim::new(5.0 * f64::from(step), 0.0).forward() * 35.0).collect();
    let walled = ends.iter().filter(|end| !level.terrain().has_line_of_sight(UP, **end)).count();
    assert!(walled > ends.len() / 2, "{walled}");
    assert!(ends.iter().all(|end| opened.has_line_of_sight(UP, *end)));
}

#[test]
fn a_slide_down_either_of_moongates_lanes_comes_out_at_the_head_of_the_other_at_the_same_speed() {
    for lane in [24.0, -24.0] {
        let slide = scenario().arena("moongate").at([0.0, 15.0, lane]).facing(-90.0, 0.0).velocity([CHAINED, 0.0, 0.0]);
        let run = slide.hold("slide", ALWAYS).run(480);
        let out = run.each(|player| player.teleports()).iter().position(|&count| count > 0).unwrap();
        assert!((run[out].position() - Vec3::new(-76.0, 30.0, -lane)).norm() < 2.0, "{:?}", run[out].position());
        assert_near(run[out].speed(), run[out - 1].speed(), 0.1);
        assert!(run[out].velocity().z * lane > 0.0, "it is turned toward the middle");
    }
}

#[test]
fn belfrys_pads_lead_from_the_ground_to_the_galleries_and_from_there_to_the_lofts() {
    let level = level("belfry");
    let mut flights: Vec<[f64; 2]> = (level.arena().pads.iter().enumerate())
        .map(|(index, pad)| [pad.volume.base(), level.pad_landing(index).unwrap().position].map(|at| at.y.round()))
        .collect();
    flights.dedup();
    assert_eq!(flights, [[0.0, 12.0], [12.0, 24.0], [24.0, 24.0]]);
}

#[test]
fn the_example_map_is_read_with_nothing_skipped() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/arenas/belfry.map");
    assert!(Arena::read(path.as_ref()).unwrap().notes().is_empty());
}
