//! Hot reload: arena and tuning files that are saved while they are being played.

use std::fs;

use systemflare_sim::PlayerState;

use super::*;
use crate::support::*;
use testkit::*;

const FIELD: &str = "format = 1\nname = 'Field'\n[[block]]\ncenter = [0, -1, 0]\nsize = [400, 2, 400]\n\
                     [[spawn]]\nposition = [0, 0, 0]\n[[spawn]]\nposition = [30, 0, 0]\n";

fn block(center: [i32; 3], size: [i32; 3]) -> String {
    format!("[[block]]\ncenter = {center:?}\nsize = {size:?}\n")
}

/// As `play --arena arena.toml --tuning tuning.toml` starts it.
fn from_files(arena: &str, mode: Mode, bots: usize) -> (TempFolder, GameDriver<NullRenderer>) {
    let home = home_with("").with("arena.toml", arena).with("tuning.toml", "format = 1\nterminal = 60");
    let files = ["arena.toml", "tuning.toml"].map(|name| home.path(name));
    let mut launch =
        launch(&home.path(""), Level::new(Arena::read(&files[0]).unwrap(), Tuning::read(&files[1]).unwrap()));
    [launch.arena_file, launch.tuning_file] = files.map(Some);
    launch.match_config = Some(MatchConfig::new(mode, bots));
    let driver = GameDriver::new(launch, SCREEN, NullRenderer::default());
    (home, driver)
}

pub(crate) trait ReloadSteps {
    fn save(&mut self, home: &TempFolder, name: &str, text: impl AsRef<[u8]>) -> &mut Self;
}

impl ReloadSteps for GameDriver<NullRenderer> {
    fn save(&mut self, home: &TempFolder, name: &str, text: impl AsRef<[u8]>) -> &mut Self {
        fs::write(home.path(name), text).unwrap();
        self.wait(0.4)
    }
}

#[test]
fn a_saved_arena_takes_effect_in_mid_jump_and_the_jump_goes_on_exactly_as_it_would_have() {
    let [(home, mut driver), (_home, mut untouched)] = [(); 2].map(|()| from_files(FIELD, Mode::Roam, 0));
    for driver in [&mut driver, &mut untouched] {
        driver.send(InputEvent::press(FORWARD)).wait(1.0).key(KeyCode::Space);
    }
    driver.save(&home, "arena.toml", FIELD.to_owned() + &block([0, 5, -31], [40, 10, 2]));
    assert_eq!(
        (driver.local_player().state(), driver.local_player()),
        (PlayerState::Air, untouched.wait(0.4).local_player())
    );
    assert!(driver.shows("Reloaded arena.toml") && !untouched.shows("Reloaded"));
    assert_near(driver.wait(3.0).local_player().position().z, -29.6, 0.05);
}

#[test]
fn files_from_the_players_folder_reload_too_and_a_rematch_keeps_them() {
    let home = home_with("[setup]\nbots = 0\ntuning = 'mine'")
        .with("arenas/a.toml", FIELD)
        .with("tunings/mine.toml", "format = 1");
    let mut driver = start(&home);
    driver.click("PLAY").down_to("Arena").key(KeyCode::ArrowRight).key(KeyCode::ArrowLeft).click("START");
    driver.save(&home, "arenas/a.toml", FIELD.replace("[0, -1, 0]", "[0, -6, 0] "));
    assert_near(driver.save(&home, "tunings/mine.toml", "format = 1\nterminal = 30").wait(1.0).run_speed(), 5.0, 1e-6);
    assert_near(driver.local_player().position().y, -5.0, 0.01);
    assert_near(driver.tap(ESCAPE).click("RESTART").wait(2.0).run_speed(), 5.0, 1e-6);
    assert_near(driver.local_player().position().y, -5.0, 0.01);
}

#[test]
fn a_fault_stays_on_the_screen_with_its_line_until_it_is_fixed_and_the_last_good_version_plays() {
    let (home, mut driver) = from_files(FIELD, Mode::Roam, 0);
    driver.save(&home, "tuning.toml", "format = 1\nterminal = 120").save(
        &home,
        "tuning.toml",
        "format = 1\n\ntreminal = 90",
    );
    driver.save(&home, "arena.toml", FIELD.replace("size", "sise")).wait(20.0);
    assert!(driver.shows("tuning.toml:3: unknown key `treminal`") && driver.shows("arena.toml:5: unknown key `sise`"));
    assert_near(driver.check_layout().run_speed(), 20.0, 1e-6);

    assert!(!driver.save(&home, "arena.toml", FIELD).shows("sise") && driver.shows("treminal"));
    let utf16: Vec<u8> = "\u{feff}FORMAT = 1\r\nTerminal = 90\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(!driver.save(&home, "tuning.toml", utf16).shows("treminal") && driver.tuning().terminal == 90.0);
}

#[test]
fn an_editor_may_empty_the_file_write_it_in_steps_or_swap_it_for_another() {
    let (home, mut driver) = from_files(FIELD, Mode::Roam, 0);
    let (path, text) = (home.path("tuning.toml"), "format = 1\nterminal = 120");
    let assert_no_reload = |driver: &mut GameDriver<NullRenderer>, frames: u32, terminal: f64| {
        for _ in 0..frames {
            driver.wait(0.0).scene();
            assert!(
                driver.game.visible_text().all(|(words, _)| !words.contains("last good"))
                    && driver.tuning().terminal == terminal
            );
        }
    };
    for length in 0..text.len() {
        fs::write(&path, &text[..length]).unwrap();
        assert_no_reload(&mut driver, if length == 0 { 40 } else { 6 }, 60.0);
    }
    driver.save(&home, "tuning.toml", text);

    fs::rename(&path, home.path("tuning.toml~")).unwrap();
    assert_no_reload(&mut driver, 40, 120.0);
    fs::write(home.path("new"), "format = 1\nterminal = 80").unwrap();
    fs::rename(home.path("new"), &path).unwrap();
    assert_eq!(driver.wait(0.4).tuning().terminal, 80.0);

    fs::remove_file(&path).unwrap();
    assert!(driver.wait(1.2).shows("tuning.toml: cannot read the file") && driver.tuning().terminal == 80.0);
}

#[test]
fn the_panels_changes_outlast_a_save_except_to_the_number_that_was_saved() {
    let (home, mut driver) = from_files(FIELD, Mode::Roam, 0);
    driver.key(KeyCode::F2).key(KeyCode::ArrowRight).down_to("Hook range").key(KeyCode::ArrowRight);
    assert!(driver.save(&home, "tuning.toml", "format = 1\nterminal = 100").shows("100 AU/s"));
    assert_eq!((driver.tuning().terminal, driver.tuning().hook.range), (100.0, 75.0));
}

#[test]
fn a_player_is_lifted_out_of_a_new_block_and_sent_to_a_spawn_from_outside_new_bounds() {
    let (home, mut driver) = from_files(FIELD, Mode::Roam, 0);
    driver.send(InputEvent::press(FORWARD)).wait(3.0).send(InputEvent::release(FORWARD)).wait(1.0);
    let before = driver.local_player().position();
    let lifted =
        driver.save(&home, "arena.toml", FIELD.to_owned() + &block([0, 0, 0], [200, 4, 200])).local_player().position();
    assert!(lifted.xz() == before.xz() && (lifted.y - 2.0).abs() < 0.01, "{lifted}");

    let bounded = FIELD.replace("name", "bounds = { min = [-50, -9, -9], max = [50, 50, 9] }\nname");
    assert!(
        driver.save(&home, "arena.toml", bounded).local_player().is_alive()
            && driver.local_player().position().norm() < 0.01
    );
}

#[test]
fn a_rope_holds_while_its_wall_is_there() {
    let walled = FIELD.to_owned() + &block([0, 5, -65], [40, 10, 2]);
    let (home, mut driver) = from_files(&walled, Mode::Roam, 0);
    driver.send(InputEvent::press(Control::Key(KeyCode::KeyQ)));
    assert!(driver.save(&home, "arena.toml", walled + &block([90, 1, 0], [2, 2, 2])).local_player().tether().is_some());
    assert!(
        driver.save(&home, "arena.toml", FIELD).local_player().tether().is_none()
            && driver.local_player().speed() > BASE
    );
}

#[test]
fn a_core_run_goes_on_through_one_arena_after_another() {
    let crates = "[[prop]]\nkind = 'crate'\nposition = [0, 1, 9]\nrepeat = { count = 12, turn = 30 }\n";
    let barrier = block([10, 3, -6], [30, 6, 1]) + "barrier = true\n";
    let line = "[[line]]\npoints = [[-40, 2, 0], [60, 2, 0]]\n";
    let (home, mut driver) = from_files(FIELD, Mode::Core, 7);
    for extra in [&format!("{crates}{barrier}{line}"), "", crates, &barrier, line, crates] {
        let (tick, score) = (driver.wait(4.0).world().next_tick().0, driver.world().referee().standings());
        assert!(driver.save(&home, "arena.toml", FIELD.to_owned() + extra).shows("Reloaded"));
        let world = driver.world();
        assert!(world.next_tick().0 > tick && world.core().is_some());
        assert!(score.iter().all(|(id, before)| world.referee().score(*id).deaths >= before.deaths));
        let mut held = world.players().iter().filter_map(Player::held_prop);
        assert!(held.all(|prop| world.actors().prop(prop).is_some()));
    }
    assert!(driver.world().referee().standings().iter().any(|(_, score)| score.carried.is_running()));
}
