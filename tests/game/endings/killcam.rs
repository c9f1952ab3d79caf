//! The killcam in a match against bots.

use std::collections::BTreeMap;

use systemflare_analysis::kills::{KillKind, KillTracker};
use systemflare_core::{PlayerId, Vec3};
use systemflare_sim::{Event, Tether};

use super::*;

const ME: PlayerId = PlayerId(0);
const BOT: PlayerId = PlayerId(1);

fn against_a_bot(home: &TempFolder, rules: &str, comfort: Comfort) -> Driver {
    start(home, yard(rules), Mode::Roam, 1, comfort)
}

fn until_dead(driver: &mut Driver) -> &mut Driver {
    run_until(driver, |driver| !driver.local_player().is_alive())
}

#[test]
fn a_death_is_replayed_through_the_killers_eyes_with_how_it_was_done_and_ends_at_the_respawn() {
    let home = TempFolder::new();
    let mut driver = against_a_bot(&home, "", Comfort::default());
    let (mut killer, mut tracker, mut death, mut respawn) = (BTreeMap::new(), KillTracker::default(), None, None);
    let mut shown = Vec::new();
    while respawn.is_none() {
        frame(&mut driver, |world, listener| {
            if !matches!(listener, AudioListener::Playback { .. }) {
                killer.insert(world.next_tick().0, *world.player(BOT));
                death = tracker.observe(world).iter().copied().find(|kill| kill.victim == ME).or(death);
                respawn =
                    world.events().contains(&Event::Respawn { player: ME }).then_some(world.next_tick()).or(respawn);
            }
        });
        assert!(driver.world().next_tick().seconds() < 60.0, "the bot killed nobody");
        let Some(death) = death.filter(|_| driver.shows_now("KILLCAM")) else { continue };
        let scene = driver.scene();
        let tick = (f64::from(scene.time) * 120.0).round() as u64;
        let eye: Vec3 = killer[&tick].body().eye(driver.tuning());
        assert!((scene.camera.position.cast() - eye).norm() < 1.2, "on tick {tick}");
        assert!(driver.shows_now("KILLED BY CORONA") && driver.shows_now(&death.describe()));
        assert!(driver.shows_now("SPEED") && driver.shows_now("HEALTH"));
        shown.push(tick);
    }
    let death = death.unwrap().tick.0;
    assert_eq!(respawn.unwrap().0 - death, 270, "2.25 s");
    assert!(!driver.shows_now("KILLCAM"));
    assert!(shown.is_sorted() && shown.len() > 115, "it fills all but the first quarter second: {shown:?}");
    assert!(shown[0] + 120 < death && shown[shown.len() - 1] > death + 15, "{shown:?} round {death}");
}

#[test]
fn the_match_is_the_same_with_it_and_without_and_each_death_has_one() {
    let play = |killcam: bool| {
        let home = TempFolder::new();
        let mut driver = start(&home, yard(""), Mode::Roam, 4, Comfort { killcam, ..Comfort::default() });
        let (mut live_ticks, mut deaths, mut killcams) = (Vec::new(), 0, 0);
        while live_ticks.len() < 30 * 120 || !driver.local_player().is_alive() {
            frame(&mut driver, |world, listener| {
                if !matches!(listener, AudioListener::Playback { .. }) {
                    live_ticks.push(world.next_tick().0);
                    deaths = world.referee().score(ME).deaths;
                }
            });
            killcams += driver.game.take_feedback().iter().filter(|&&it| it == UiFeedback::Killcam).count() as u32;
        }
        assert!(live_ticks.windows(2).all(|pair| pair[1] == pair[0] + 1));
        (driver.world().state_hash(), deaths, killcams)
    };
    let ((with, deaths, killcams), (without, _, none)) = (play(true), play(false));
    assert!(deaths >= 2);
    assert_eq!((with, killcams, none), (without, deaths, 0));
}

#[test]
fn only_a_fresh_press_of_jump_skips_it_and_the_respawn_comes_no_sooner() {
    let home = TempFolder::new();
    let mut driver = against_a_bot(&home, "", Comfort::default());
    until_dead(&mut driver).send(InputEvent::press(JUMP)).wait(0.4);
    assert!(driver.tap(FORWARD).tap(Control::CLICK).shows_now("KILLCAM") && driver.shows_now("SKIP"));
    assert!(driver.send(InputEvent::release(JUMP)).shows_now("KILLCAM"));
    assert!(!driver.tap(JUMP).shows_now("KILLCAM") && driver.shows_now("KILLED BY"));
    assert!(!driver.wait(1.5).local_player().is_alive() && !driver.shows_now("KILLCAM"));
}

#[test]
fn the_scores_show_over_it_and_the_menu_ends_it() {
    let home = TempFolder::new();
    let mut driver = against_a_bot(&home, "", Comfort::default());
    until_dead(&mut driver).wait(0.4).send(InputEvent::press(Control::Key(KeyCode::Tab)));
    assert!(driver.shows_now("KILLCAM") && driver.shows_now("DEATHS"));
    assert_eq!(driver.tap(ESCAPE).page(), Some(Page::Pause));
    assert!(!driver.tap(ESCAPE).shows_now("KILLCAM") && !driver.local_player().is_alive());
}

#[test]
fn a_fall_is_shown_from_above_the_player() {
    let home = TempFolder::new();
    let mut driver = start(&home, yard(""), Mode::Roam, 0, Comfort::default());
    let mut feet = BTreeMap::new();
    driver.send(InputEvent::press(FORWARD));
    run_until(&mut driver, |driver| {
        feet.insert(driver.world().next_tick().0, driver.local_player().position());
        !driver.local_player().is_alive()
    });
    let scene = driver.wait(1.2).scene();
    let (_, then) = feet.range((scene.time * 120.0) as u64..).next().unwrap();
    let offset = scene.camera.position.cast() - then;
    assert!(then.y < -1.0 && offset.y > 2.0 && offset.norm() < 10.0, "{offset} from {then}");
    assert!(driver.shows_now("KILLCAM") && driver.shows_now("WIPED OUT") && driver.shows_now("YOU"));
}

#[test]
fn a_ring_out_shows_the_hit_or_the_pull_that_began_it_through_the_killers_eyes() {
    let arena = r#"format = 1
        name = "Plinth"
        bounds = { min = [-300, -60, -300], max = [300, 100, 300] }
        block = [{ center = [0, -1, 0], size = [40, 2, 40] }]
        spawn = [{ position = [0, 0, 18], repeat = { count = 4, turn = 90 } }]
        prop = [{ kind = "crate", position = [0, 0.4, 6], repeat = { count = 4, turn = 90 } }]"#;
    let (home, level) = (TempFolder::new(), Level::from_texts(arena, "format = 1\nbody.health = 500").unwrap());
    let mut driver = start(&home, level, Mode::Roam, 3, Comfort::default());
    let (mut tracker, mut ring_out, mut replayed_hits) = (KillTracker::default(), None, Vec::new());
    while ring_out.is_none() || !driver.local_player().is_alive() {
        frame(&mut driver, |world, listener| match (listener, ring_out) {
            (AudioListener::Playback { player, .. }, Some(_)) => {
                let is_hit = |event: &Event| matches!(*event, Event::Hit { victim: ME, attacker, .. } if attacker == Some(player));
                let is_pulled = world.player(player).tether() == Some(Tether::Player(ME));
                replayed_hits
                    .extend((is_pulled || world.events().iter().any(is_hit)).then_some((player, world.next_tick())));
            }
            (AudioListener::Playback { .. }, None) => {}
            _ => {
                let mut kills = tracker.observe(world).iter().copied();
                ring_out = kills.find(|kill| kill.victim == ME && kill.kind == KillKind::RingOut).or(ring_out);
            }
        });
        assert!(driver.world().next_tick().seconds() < 300.0, "nobody knocked the player off");
    }
    let (kill, &(eyes, tick)) = (ring_out.unwrap(), replayed_hits.last().unwrap());
    assert_eq!(Some(eyes), kill.killer);
    assert!(tick < kill.tick);
}

#[test]
fn it_fits_the_respawn_time_of_any_tuning() {
    for (respawn, frames) in [(0.5, 0..1), (1.2, 54..60), (8.0, 180..300)] {
        let home = TempFolder::new();
        let mut driver = against_a_bot(&home, &format!("respawn = {respawn}"), Comfort::default());
        // The first death may come too soon to have a full lead-in.
        run_until(&mut driver, |driver| driver.world().referee().score(ME).deaths == 2);
        let mut shown = 0;
        run_until(&mut driver, |driver| {
            shown += usize::from(driver.shows_now("KILLCAM"));
            driver.local_player().is_alive()
        });
        assert!(frames.contains(&shown) && !driver.shows_now("KILLCAM"), "{shown} frames in {respawn} s");
    }
}
