//! Survival's enemies: their outlines, their telegraphs, their motion between ticks, and a downed player.

use std::collections::BTreeSet;

use systemflare_core::math::{angle_between, horizontal};
use systemflare_render::WgpuRenderer;
use systemflare_sim::{EnemyKind, EnemyState};

use super::*;

const ASLEEP: &str = "yaw = 180\nasleep = true";

/// The pixels that `kind` covers from 40 AU on a 720p screen, as offsets from the middle of its bounds.
fn silhouette(kind: EnemyKind) -> BTreeSet<(i32, i32)> {
    const WIDTH: u32 = 200;
    let setup = scenario().arena("void").tuning("gravity = 0").enemy(kind.name(), [0.0, 1.6, -40.0], ASLEEP);
    let mut capture = SceneCapture::of(&setup, 1);
    let size = Size { width: WIDTH, height: 720 };
    let mut renderer = SoftwareRenderer::open(Target::Offscreen, size, Quality::Low.into()).unwrap();
    for (id, mesh) in std::mem::take(&mut capture.renderer.meshes) {
        renderer.upload_mesh(id, &mesh);
    }
    let [bare, drawn] = without_and_with(capture.last(), &mut renderer);
    let covered = (0..).zip(bare.pixels.iter().zip(&drawn.pixels)).filter(|(_, (bare, drawn))| bare != drawn);
    let pixels: Vec<(i32, i32)> = covered.map(|(index, _)| (index % WIDTH as i32, index / WIDTH as i32)).collect();
    let middle = |axis: fn(&(i32, i32)) -> i32| {
        (pixels.iter().map(axis).min().unwrap() + pixels.iter().map(axis).max().unwrap()) / 2
    };
    let (x, y) = (middle(|pixel| pixel.0), middle(|pixel| pixel.1));
    pixels.iter().map(|pixel| (pixel.0 - x, pixel.1 - y)).collect()
}

#[test]
fn from_40_au_each_kind_is_plain_to_see_and_shares_under_half_of_its_outline_with_any_other() {
    let shapes: Vec<_> = EnemyKind::ALL.iter().map(|&kind| (kind, silhouette(kind))).collect();
    for (index, (kind, shape)) in shapes.iter().enumerate() {
        assert!(shape.len() > 200, "{kind:?} covers {} pixels", shape.len());
        for (other_kind, other) in &shapes[..index] {
            let shared = shape.intersection(other).count() as f64 / shape.union(other).count() as f64;
            assert!(shared < 0.5, "{kind:?} and {other_kind:?} share {shared}");
        }
    }
}

#[test]
fn every_kind_shows_amber_for_the_whole_of_its_wind_up_and_never_while_it_only_hunts() {
    let places = [("swarmer", 0.9, 4.0), ("thrower", 1.6, 20.0), ("brute", 1.4, 12.0), ("flyer", 12.0, 16.0)];
    for (kind, height, distance) in places.into_iter().chain([("colossus", 2.8, 20.0)]) {
        let mut run = scenario().enemy(kind, [0.0, height, -distance], "yaw = 180").load(900);
        let mut view = SoloView::new(run.world(), FIRST_PERSON, Comfort::default(), &mut MeshRecorder::default());
        let mut wound_ticks = 0;
        while let Some(world) = run.step().filter(|world| world.enemies()[0].state != EnemyState::Attacking) {
            view.update(world);
            let is_winding_up = world.enemies()[0].state == EnemyState::WindingUp;
            let has_amber = !strokes_in(&view.scene(world, FrameTime::LAST_TICK), AMBER).is_empty();
            assert_eq!(has_amber, is_winding_up, "{kind}");
            wound_ticks += u32::from(is_winding_up);
        }
        assert!(wound_ticks >= 30, "{kind} wound up for {wound_ticks} ticks");
    }
}

#[test]
fn a_charge_that_leads_a_running_player_goes_down_the_lane_that_was_drawn() {
    // The player crosses in front of it as its wind-up ends.
    let setup = scenario().tuning("survival.brute.speed = 0.01").enemy("brute", [23.0, 1.4, -12.0], "yaw = 130");
    let setup = setup.moving([1.0, 0.0], 0..900);
    let mut run = setup.load(900);
    let mut view = SoloView::new(run.world(), FIRST_PERSON, Comfort::default(), &mut MeshRecorder::default());
    let (mut lane, mut facing) = (Vec3::zeros(), Vec3::zeros());
    while let Some(world) = run.step().filter(|world| world.enemies()[0].state != EnemyState::Attacking) {
        view.update(world);
        let (brute, scene) = (world.enemies()[0], view.scene(world, FrameTime::LAST_TICK));
        let ends = strokes_in(&scene, AMBER).into_iter().flat_map(|stroke| stroke.ends);
        let points: Vec<Vec3> = ends.map(|end| horizontal(end.cast() - brute.position)).collect();
        // The lane's two far corners, one on each side of it.
        let furthest = points.iter().map(Vec3::norm).fold(0.0, f64::max);
        let corners = points.iter().filter(|point| point.norm() > furthest - 0.5);
        let by_x = |a: &&Vec3, b: &&Vec3| a.x.total_cmp(&b.x);
        if let (Some(left), Some(right)) = (corners.clone().min_by(by_x), corners.max_by(by_x)) {
            (lane, facing) = (left + right, brute.facing());
        }
    }
    let charge = horizontal(run.world().enemies()[0].velocity);
    let [off_lane, off_facing] = [lane, facing].map(|way| angle_between(way, charge).to_degrees());
    assert!(off_lane < 2.0 && off_facing > 5.0, "{off_lane} degrees off its lane, and {off_facing} off its facing");
}

#[test]
fn an_enemy_and_the_rope_on_it_move_between_ticks() {
    let capture = SceneCapture::of(&scenario().enemy("thrower", [0.0, 1.6, -13.0], ASLEEP).hold("hook", 0..20), 20);
    let enemy = capture.world.enemies()[0];
    assert!(enemy.state == EnemyState::Hooked && enemy.velocity.z > 5.0);
    let depths = [0.0, 0.5, 1.0].map(|alpha| {
        let scene = capture.view.scene(&capture.world, FrameTime { alpha, aim: None });
        // The hook at its end is drawn last.
        let rope = strokes_in(&scene, CYAN).last().unwrap().ends[0].z;
        [position_of(moving_near(&scene, enemy.position, 2.0)[0]).z, rope.into()]
    });
    for part in 0..2 {
        let [start, middle, end] = depths.map(|depths| depths[part]);
        assert!(end - start > 0.03 && (middle - (start + end) / 2.0).abs() < 0.01, "{depths:?}");
    }
}

#[test]
fn sixty_enemies_take_fewer_triangles_than_sixteen_players() {
    let triangles = |setup: ScenarioBuilder| {
        let capture = SceneCapture::of(&setup, 1);
        let moving = capture.last().instances.iter().filter(|instance| instance.layer == Layer::Moving);
        moving.map(|instance| capture.renderer.meshes[&instance.mesh].indices.len() / 3).sum::<usize>()
    };
    let place = |index: usize| [(index % 10) as f64 * 4.0 - 18.0, 2.0, -12.0 - (index / 10) as f64 * 4.0];
    // About what a late wave has.
    let kinds = ["swarmer"; 47].into_iter().chain(["thrower", "flyer", "brute"].repeat(4)).chain(["colossus"]);
    let wave =
        triangles(kinds.enumerate().fold(scenario(), |setup, (index, kind)| setup.enemy(kind, place(index), ASLEEP)));
    let crowd = triangles((0..16).fold(scenario(), |setup, index| setup.other_player(place(index))));
    assert!(wave > 1000 && wave < crowd, "{wave} against {crowd}");
}

#[test]
fn sixty_enemies_take_no_more_draw_calls_than_one() {
    let mut renderer =
        WgpuRenderer::open(Target::Offscreen, Size { width: 160, height: 90 }, Quality::Low.into()).unwrap();
    let calls = [1, 1, 60].map(|count: usize| {
        let add = |setup: ScenarioBuilder, index: usize| {
            setup.enemy(
                EnemyKind::ALL[index % 5].name(),
                [index as f64 - 30.0, 3.0, -40.0 - (index % 7) as f64],
                ASLEEP,
            )
        };
        let capture = SceneCapture::of(&(30..30 + count).map(|index| index % 60).fold(scenario(), add), 1);
        for (id, mesh) in &capture.renderer.meshes {
            renderer.upload_mesh(*id, mesh);
        }
        renderer.draw(capture.last()).unwrap();
        renderer.draw_calls()
    });
    // The first frame also bakes the sky.
    assert!(calls[1] > 0 && calls[2] == calls[1], "{calls:?}");
}

#[test]
fn a_downed_body_stays_in_its_ring_and_its_player_looks_on_from_behind_it() {
    let body = Vec3::new(0.0, 0.0, -12.0);
    let setup = scenario().mode("survival").tuning("survival.pause = 0\nsurvival.arrival_distance = 300");
    let setup =
        setup.prop("shard", [0.0, 3.0, -12.0], "velocity = [0, -30, 0]").other_player(body.into()).with("health = 1");
    let [friend, own] = [0, 1].map(|id| SceneCapture::with(&setup, 300, Viewpoint::Player(PlayerId(id)), |_| ()));
    for capture in [&friend, &own] {
        assert!(!capture.world.players()[1].is_alive());
        assert!(moving_near(capture.last(), body, 2.0).iter().filter(|part| part.opacity == 1.0).count() >= 10);
        let is_on_ring = |stroke: &&Stroke| ((stroke.ends[0].cast() - body).norm() - 4.0).abs() < 0.3;
        assert!(strokes_in(capture.last(), CYAN).into_iter().filter(is_on_ring).count() >= 12);
    }
    let from_body = eye(own.last()) - body;
    assert!(from_body.z > 4.0 && from_body.y > 1.5, "{from_body:?}");
}
