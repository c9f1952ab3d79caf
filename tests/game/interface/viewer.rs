//! Watching a replay: its clock, its cameras, and its prompts.

use std::sync::LazyLock;
use std::time::Duration;

use gilrs::Axis;
use proptest::prelude::*;
use systemflare_audio::AudioListener;
use systemflare_bots::{BotProfile, Match};
use systemflare_core::{Aim, PlayerId, Seed, Skill, Ticks, Vec3};
use systemflare_game::ReplayPlayer;
use systemflare_input::{BindingSlot, Bindings, DeviceKind, InputAction, SpectatorKey};
use systemflare_replay::ReplayRecorder;
use systemflare_sim::Event;
use systemflare_view::Viewpoint;

use super::*;
use crate::support::*;
use testkit::*;

const SECONDS: u32 = 60;

/// The tick of a death, and its victim.
type DeathRecord = (Ticks, PlayerId);

/// The file of a fight between four bots, and its deaths.
static FIGHT: LazyLock<(Vec<u8>, Vec<DeathRecord>)> = LazyLock::new(|| {
    let folder = TempFolder::new();
    let mut fight = Match::from_world(World::new(small_launch(&folder).level, Mode::Roam, Seed(1)));
    fight.spawn_bots(&BotProfile::round_robin(4, &[Skill::Hard], &[]));
    let mut recorder = ReplayRecorder::create(&folder.path("fight"), fight.world(), None).unwrap();
    let mut deaths = Vec::new();
    for tick in 0..=SECONDS * 120 {
        let world = fight.step([]);
        for event in world.events() {
            if let Event::Death { player, .. } = *event {
                deaths.push((Ticks(tick), player));
            }
        }
        recorder.record(world).unwrap();
    }
    recorder.finish().unwrap();
    (std::fs::read(folder.path("fight")).unwrap(), deaths)
});

fn with_fight(settings: &str) -> TempFolder {
    home_with(settings).with("replays/fight.replay", &FIGHT.0)
}

/// As `systemflare replay` starts it.
fn watch(home: &TempFolder) -> GameDriver<NullRenderer> {
    let player = ReplayPlayer::open(&home.path("replays/fight.replay")).unwrap();
    let launch = Launch { replay: Some(player), ..small_launch(home) };
    GameDriver::new(launch, SCREEN, NullRenderer::default())
}

pub(crate) trait ViewerSteps {
    fn playback(&self) -> &ReplayPlayer;
    /// Seconds into the match that is shown.
    fn replay_seconds(&self) -> f64;
    /// Seconds of the match that pass in one second of real time.
    fn playback_rate(&mut self) -> f64;
    fn camera(&mut self) -> (Vec3, Aim);
    fn is_following(&mut self, player: u16) -> bool;
    /// The audio listener of each tick of the next frame.
    fn heard(&mut self) -> Vec<AudioListener>;
}

impl ViewerSteps for GameDriver<NullRenderer> {
    fn playback(&self) -> &ReplayPlayer {
        self.replay_player().expect("a replay is on")
    }

    fn replay_seconds(&self) -> f64 {
        self.playback().world().next_tick().seconds()
    }

    fn playback_rate(&mut self) -> f64 {
        let before = self.replay_seconds();
        self.wait(1.0).replay_seconds() - before
    }

    fn camera(&mut self) -> (Vec3, Aim) {
        let camera = self.scene().camera;
        (camera.position.cast(), Aim::from_direction(camera.rotation.cast() * -Vec3::z()))
    }

    fn is_following(&mut self, player: u16) -> bool {
        let player = *self.playback().world().player(PlayerId(player));
        (self.camera().0 - player.position()).xz().norm() < 0.6
    }

    fn heard(&mut self) -> Vec<AudioListener> {
        let mut heard = Vec::new();
        self.game.update(Duration::from_millis(50), &mut self.renderer, &mut |_, listener| heard.push(listener));
        heard
    }
}

#[test]
fn by_pad_alone_a_replay_is_picked_paused_sought_slowed_and_left() {
    let home = with_fight("");
    let mut driver = start(&home);
    driver.down_to("Extras").button(Button::South).down_to("Replays").button(Button::South).button(Button::South);
    assert!(["A", "LT", "RT", "X"].into_iter().all(|cap| driver.find(cap).is_some()));
    assert_near(driver.playback_rate(), 1.0, 0.01);
    assert_eq!(driver.button(Button::South).playback_rate(), 0.0);
    let before = driver.replay_seconds();
    assert_near(driver.button(Button::DPadRight).button(Button::DPadRight).replay_seconds(), before + 10.0, 1e-9);
    assert_near(driver.button(Button::DPadLeft).replay_seconds(), before + 5.0, 1e-9);

    driver.button(Button::South);
    for rate in [0.5, 0.25, 0.125, 0.125] {
        assert_near(driver.button(Button::DPadDown).playback_rate(), rate, 0.01);
    }
    assert!(driver.shows("1/8×"));
    for rate in [0.25, 0.5, 1.0, 2.0, 4.0, 4.0] {
        assert_near(driver.button(Button::DPadUp).playback_rate(), rate, 0.01);
    }
    assert_eq!(driver.button(Button::Start).playback_rate(), 0.0);
    assert_near(driver.button(Button::East).playback_rate(), 4.0, 0.01);
    driver.button(Button::Start).down_to("Main menu").button(Button::South);
    assert!(driver.page() == Some(Page::Title) && driver.replay_player().is_none());
}

#[test]
fn a_held_seek_runs_to_either_end_and_play_at_the_end_starts_again() {
    let home = with_fight("");
    let mut driver = watch(&home);
    let [earlier, later] = [KeyCode::ArrowLeft, KeyCode::ArrowRight].map(Control::Key);
    assert_near(
        driver.send(InputEvent::press(later)).wait(2.5).send(InputEvent::release(later)).replay_seconds(),
        60.0,
        0.01,
    );
    assert!(driver.shows("PLAY") && driver.playback_rate() == 0.0);
    assert_near(driver.key(KeyCode::Space).wait(20.0).replay_seconds(), 20.0, 0.05);
    driver.key(KeyCode::Space).send(InputEvent::press(earlier)).wait(1.5).send(InputEvent::release(earlier));
    assert_near(driver.replay_seconds(), 0.0, 0.01);
}

#[test]
fn the_timeline_is_dragged_with_the_pointer_and_the_prompts_can_be_clicked() {
    let home = with_fight("");
    let mut driver = watch(&home);
    let [_, y] = driver.point_at("1:00");
    driver.game.handle_pointer([640.0, y]);
    assert_within(driver.send(InputEvent::press(Control::CLICK)).replay_seconds(), 29.0..32.0);
    assert!(driver.playback_rate() == 0.0 && driver.game.wants_pointer());
    driver.game.handle_pointer([-50.0, 100.0]);
    assert_near(driver.wait(0.0).replay_seconds(), 0.0, 0.01);
    assert_near(driver.send(InputEvent::release(Control::CLICK)).playback_rate(), 1.0, 0.01);
    assert!(driver.is_following(0), "a click on the timeline is not one for the next player");
    assert_near(driver.click("DOWN").playback_rate(), 0.5, 0.01);
    assert_eq!(driver.click("SPACE").playback_rate(), 0.0);
}

#[test]
fn each_player_is_followed_in_turn_with_their_own_eyes_and_ears() {
    let home = with_fight("");
    let mut driver = watch(&home);
    for (player, name) in [(1, "CORONA"), (2, "UMBRA"), (3, "FACULA"), (0, "HELIOS")] {
        assert!(driver.button(Button::RightTrigger2).is_following(player) && driver.find(name).is_some());
        assert_eq!(driver.heard(), [AudioListener::Player(PlayerId(player)); 6]);
    }
    assert!(driver.button(Button::South).button(Button::LeftTrigger2).is_following(3), "while paused too");
    assert!(driver.heard().is_empty() && driver.game.is_frozen());
}

#[test]
fn the_free_camera_is_flown_by_pad_or_by_keys_while_time_stands_still_and_is_heard_from() {
    let home = with_fight("");
    let mut driver = watch(&home);
    let moment = driver.button(Button::South).replay_seconds();
    let (start, aim) = driver.button(Button::West).camera();
    assert!(
        !driver.is_following(0)
            && driver.shows("FREE CAMERA")
            && !driver.shows("HEALTH")
            && !driver.game.wants_pointer()
    );

    let flown = driver.send(pad::tilt(Axis::LeftStickY, 1.0)).wait(1.0).camera().0 - start;
    assert_within(flown.dot(&aim.look()), 20.0..24.0);
    driver.send(pad::tilt(Axis::LeftStickY, 0.0)).send(pad::tilt(Axis::RightStickX, 1.0)).wait(0.1);
    let (place, turned) = driver.send(pad::tilt(Axis::RightStickX, 0.0)).wait(2.0).camera();
    assert!(aim.delta_to(turned)[0] < -20.0);
    let risen = driver.send(InputEvent::press(Control::Key(KeyCode::KeyE))).wait(1.0).camera().0 - place;
    assert!(risen.y > 20.0 && risen.xz().norm() < 0.01 && driver.replay_seconds() == moment);

    driver.send(InputEvent::release(Control::Key(KeyCode::KeyE))).wait(2.0).key(KeyCode::Space);
    let (heard, place) = (driver.heard(), driver.camera().0);
    assert!(matches!(heard[0], AudioListener::Camera(ears, _) if (ears - place).norm() < 0.01));
    assert_eq!(driver.key(KeyCode::KeyF).playback().spectator().viewpoint(), Viewpoint::Player(PlayerId(0)));
}

#[test]
fn a_seek_shows_the_hud_events_of_where_it_lands_and_the_timeline_marks_every_death() {
    let home = with_fight("");
    let mut driver = watch(&home);
    driver.key(KeyCode::Space);
    let deadline = std::time::Instant::now() + Duration::from_secs(60);
    while driver.wait(0.0).playback().timeline().kills.len() < FIGHT.1.len() && std::time::Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    let marks: Vec<_> = driver.playback().timeline().kills.iter().map(|death| (death.at, death.victim())).collect();
    assert_eq!(marks, FIGHT.1);

    let (when, victim) = FIGHT.1[0];
    for _ in 0..victim.0 {
        driver.button(Button::RightTrigger2);
    }
    driver.key(KeyCode::ArrowDown).key(KeyCode::ArrowDown);
    let is_down = |driver: &mut GameDriver<NullRenderer>| driver.shows("KILLED BY") || driver.shows("WIPED OUT");
    while driver.replay_seconds() < when.seconds() + 0.5 {
        driver.key(KeyCode::ArrowRight);
    }
    assert!(is_down(&mut driver) && !is_down(driver.key(KeyCode::ArrowLeft).key(KeyCode::ArrowLeft)));
}

#[test]
fn the_prompts_are_the_players_own_and_fade_and_everything_can_be_hidden() {
    let arrows = "[keys]\nforward = 'Up'\nback = 'Down'\nleft = 'Left'\nright = 'Right'\njump = 'J'\nslide = 'H'";
    let home = with_fight(arrows);
    let mut driver = watch(&home);
    assert!(["J", "A", "D"].into_iter().all(|cap| driver.find(cap).is_some()) && driver.find("SPACE").is_none());
    let before = driver.key(KeyCode::KeyJ).replay_seconds();
    assert_near(driver.key(KeyCode::ArrowRight).key(KeyCode::KeyD).replay_seconds(), before + 5.0, 1e-9);
    assert!(!driver.wait(7.0).shows("SEEK") && driver.shows("0:05"));
    driver.key(KeyCode::KeyH).wait(2.0).scene();
    assert_eq!(driver.game.visible_text().count(), 0);
    assert!(driver.key(KeyCode::KeyH).shows("SEEK"));
}

#[test]
fn every_word_of_the_list_and_the_viewer_is_on_the_screen_and_clear_of_the_others() {
    for (width, height, scale) in SCREENS {
        let home = with_fight(&format!("[video]\ninterface_scale = {scale}"));
        let home = (0..12).fold(home, |home, copy| home.with(&format!("replays/{copy}{}.replay", "W".repeat(99)), ""));
        let mut driver = start(&home);
        driver.size = Size { width, height };
        driver.check_layout().click("EXTRAS").click("REPLAYS").check_layout().key(KeyCode::ArrowDown).check_layout();
        driver.key(KeyCode::ArrowUp).tap(ENTER).check_layout().key(KeyCode::KeyF).check_layout();
        driver.key(KeyCode::KeyF).key(KeyCode::KeyI).check_layout().tap(ENTER).check_layout();
        driver.tap(ESCAPE).tap(ESCAPE).check_layout();
    }
}

proptest! {
    #![proptest_config(testkit::config(64))]

    #[test]
    fn whatever_is_bound_each_of_the_viewers_keys_has_a_control_that_does_not_fly_the_camera(
        changes in prop::collection::vec((0..InputAction::ALL.len(), any::<prop::sample::Index>()), 0..24),
        device in prop::sample::select(vec![DeviceKind::Keyboard, DeviceKind::Pad]),
    ) {
        use SpectatorKey::*;
        let (mut bindings, controls) = (Bindings::default(), Control::all().filter(|it| it.device() == device));
        let controls: Vec<_> = controls.collect();
        for (function, control) in changes {
            // A stick moves, on a pad.
            if device == DeviceKind::Keyboard || function >= 4 {
                bindings.bind(InputAction::ALL[function], BindingSlot::First, *control.get(&controls));
            }
        }
        for key in [Pause, NextPlayer, PreviousPlayer, FreeCamera, Hide, SeekBack, SeekForward, Slower, Faster] {
            let control = key.control(&bindings, device).unwrap();
            prop_assert_eq!(SpectatorKey::from_control(control, &bindings), Some(key));
            prop_assert!(!bindings.actions(control).any(|it| matches!(it, InputAction::Forward | InputAction::Hook)));
        }
    }
}
