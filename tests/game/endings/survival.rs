//! Survival from its menu to its results: the killcam, a defeat, a win, split-screen and the best run.

use systemflare_analysis::survival::{is_down, is_friend_approaching, is_rescue_near};
use systemflare_arena::Arena;
use systemflare_core::{Aim, PlayerId, Tuning, Vec3};
use systemflare_input::MenuKey;
use systemflare_sim::{Action, ActionSet, Command};
use testkit::scenario;

use super::*;
use crate::interface::home_with;

const YARD: &str = "format = 2
    name = 'Yard'
    bounds = { min = [-900, -30, -900], max = [900, 100, 900] }
    block = [{ center = [0, -1, 0], size = [1000, 2, 1000] }]
    spawn = [{ position = [0, 0, 20], repeat = { count = 4, turn = 90 } }]";

/// `rules` are lines of a tuning file.
fn started(home: &TempFolder, players: usize, rules: &str) -> Driver {
    let tuning = format!("format = 1\nmatch.countdown = 0.1\nsurvival.pause = 0.5\n{rules}");
    let level = Level::from_texts(YARD, &tuning).unwrap();
    let match_config = Some(MatchConfig::new(Mode::Survival, 0));
    let launch = Launch { players, match_config, ..launch(&home.path(""), level) };
    let mut driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
    for pad in (0..players).filter(|_| players > 1) {
        driver.menu_key(pad, MenuKey::Clear);
    }
    driver
}

#[track_caller]
fn until_shown<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    assert!((0..1200).any(|_| driver.wait(0.1).shows_now(words)), "{words} was not shown in two minutes");
    driver
}

/// How many of the enemies of the driver's `world` are drawn.
fn drawn_enemies(driver: &mut Driver, world: impl Fn(&Driver) -> &World) -> usize {
    let places: Vec<Vec3> = driver.scene().instances.iter().map(|it| it.transform.column(3).xyz().cast()).collect();
    world(driver).enemies().iter().filter(|enemy| places.iter().any(|at| (at - enemy.position).norm() < 0.6)).count()
}

/// Dashes at the nearest enemy until `is_done`.
#[track_caller]
fn bowl(driver: &mut Driver, is_done: impl Fn(&World) -> bool) -> &mut Driver {
    for tick in 0..120 * 60 {
        let (world, me) = (driver.world(), driver.local_player());
        if is_done(world) {
            return driver;
        }
        let offsets = world.enemies().iter().map(|enemy| enemy.position - me.position());
        let offset = offsets.min_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or(-Vec3::z());
        let dashes = offset.norm() < 6.0 && tick % 20 == 0;
        let held = ActionSet::default().set(Action::Dash, dashes);
        driver.play_tick(Command::new(Aim::new(Aim::from_direction(offset).yaw(), 0.0), [0.0, 1.0], held));
    }
    panic!("it did not happen in a minute")
}

#[test]
fn a_run_from_the_menu_ends_with_its_last_stand_and_results_that_the_next_run_has_to_beat() {
    let home = home_with("[setup]\nmode = 'survival'");
    let level = Level::new(Arena::default(), Tuning::default());
    let mut driver = GameDriver::new(launch(&home.path(""), level), SCREEN, NullRenderer::default());
    driver.click("PLAY").wait(0.5).check_layout().click("HOW TO SURVIVE").check_layout();
    assert!(driver.shows("COLOSSUS"));
    until_shown(driver.tap(ESCAPE).click("START"), "STARTS IN");
    until_shown(&mut driver, "straight through them");
    until_shown(&mut driver, "OVERRUN");
    assert!(until_shown(&mut driver, "LAST STAND").wait(0.3).shows_now("DOWNED BY A SWARMER"));
    until_shown(&mut driver, "WAVE 1  ·  0 POINTS");
    until_shown(&mut driver, "RETRY").wait(1.0).check_layout();
    assert!(driver.shows("WAVE  ·  NEW BEST") && driver.shows("KILLS BY MOVE") && !driver.shows("SCORE  ·"));

    assert!(!is_over(driver.click("RETRY").wait(0.5).world()));
    until_shown(&mut driver, "WAVE  ·  BEST 1");
}

#[test]
fn the_score_is_a_new_best_from_the_kill_that_passes_the_last_runs() {
    let home = TempFolder::new();
    let score = |world: &World| world.referee().survival().unwrap().score;
    let start = || {
        let launch = launch(&home.path(""), Level::from_texts(YARD, "format = 1").unwrap());
        let launch = Launch { match_config: Some(MatchConfig::new(Mode::Survival, 0)), ..launch };
        GameDriver::new(launch, SCREEN, NullRenderer::default())
    };
    let mut first = start();
    assert!(!bowl(&mut first, |world| score(world) > 0).shows_now("NEW BEST"), "there is none to beat");
    let best = score(first.tap(ESCAPE).wait(0.1).world());
    drop(first);

    let mut second = start();
    assert!(second.wait(0.1).shows_now("SCORE") && !second.shows_now("NEW BEST"));
    assert!(bowl(&mut second, |world| score(world) > best).shows_now("NEW BEST"));
}

#[test]
fn clearing_the_last_wave_is_a_victory_with_its_final_kill_its_awards_and_its_best_combo() {
    let home = TempFolder::new();
    let mut driver = started(&home, 1, "body.health = 1000\nsurvival.last_wave = 1\nsurvival.swarmer.count = 12");
    assert!(driver.wait(1.0).shows_now("1 / 1") && driver.shows_now("THE LAST ONE"));
    assert!(bowl(&mut driver, is_over).shows("VICTORY"));
    assert!(until_shown(&mut driver, "FINAL KILL").wait(0.3).shows_now("STOMP ×"));
    assert!(until_shown(&mut driver, "EXTERMINATOR").wait(0.3).shows_now("12 enemies destroyed"));
    until_shown(&mut driver, "BEST COMBO");
    until_shown(&mut driver, "RETRY").wait(1.0).check_layout();
    let twelves = driver.game.visible_text().filter(|(text, _)| *text == "12").count();
    assert_eq!(twelves, 2, "the kills, and those by a stomp");
    assert!(!driver.shows("NEW BEST"), "a changed tuning sets none");

    until_shown(driver.click("WATCH REPLAY"), "THE LAST ONE");
    assert!(drawn_enemies(driver.wait(1.0), |driver| driver.replay_player().unwrap().world()) >= 6);
    until_shown(&mut driver, "STOMP ×");
}

#[test]
fn failing_before_the_last_wave_is_a_defeat() {
    let home = TempFolder::new();
    let mut driver = started(&home, 1, "body.health = 1\nsurvival.last_wave = 3");
    assert!(run_until(&mut driver, |driver| is_over(driver.world())).shows("DEFEAT"));
}

#[test]
fn in_split_screen_the_first_to_go_down_has_a_killcam_and_then_waits_while_the_other_is_told() {
    let home = TempFolder::new();
    // One swarmer, which attacks seldom.
    let rules = "body.health = 1\nsurvival.per_player = 0\nsurvival.swarmer = { count = 1, rest = 8 }";
    let mut driver = started(&home, 2, rules);
    assert!(until_shown(&mut driver, "KILLCAM").wait(0.3).shows_now("LUNGE") && driver.shows_now("IS DOWN"));
    until_shown(&mut driver, "You get up when a friend passes");
    let is_alive = [0, 1].map(|id| driver.world().player(PlayerId(id)).is_alive());
    assert!(is_alive[0] != is_alive[1] && !driver.shows_now("KILLCAM"));
    until_shown(&mut driver, "RETRY").wait(1.0).check_layout();
    assert!(driver.shows("OVERRUN") && driver.shows("DOWNS"));
}

#[test]
fn a_rescue_is_near_only_while_a_friend_is_about_to_pass_within_reach_at_chained() {
    let is_near = |speed: f64, [x, z]: [f64; 2]| {
        let setup = scenario().mode("survival").tuning("survival.pause = 0\nsurvival.arrival_distance = 300");
        let setup = setup.tuning("slide.friction = 0").speed(speed).hold("slide", 0..30);
        let setup = setup.prop("shard", [x, 3.0, z], "velocity = [0, -30, 0]").other_player([x, 0.0, z]);
        let world = setup.with("health = 1").run(30).world;
        assert!(is_down(world.player(PlayerId(1)), &world));
        [is_rescue_near, is_friend_approaching].map(|holds| holds(world.player(PlayerId(1)), &world))
    };
    assert_eq!(is_near(26.0, [3.0, -25.0]), [true, true]);
    for (speed, place) in [(24.0, [3.0, -25.0]), (26.0, [5.0, -25.0]), (26.0, [3.0, -45.0])] {
        assert_eq!(is_near(speed, place), [false, true], "{speed} {place:?}");
    }
    for place in [[3.0, -70.0], [3.0, 10.0]] {
        assert_eq!(is_near(26.0, place), [false, false], "{place:?}");
    }
}
