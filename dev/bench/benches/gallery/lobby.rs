//! Pictures of invites, the lobby and the vote. The relay is a local one, and the guests have no window.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use driver::{GameDriver, launch};
use gilrs::Button;
use mocks::InviteServices;
use systemflare_arena::Arena;
use systemflare_core::{BodyClass, Team, Tuning};
use systemflare_game::OffscreenRenderer;
use systemflare_input::{Control, DeviceId, InputEvent, InputKind, PadId};
use systemflare_invite::{InviteCode, Joining};
use systemflare_net::{Client, Hello, LobbyRequest, Stage};
use systemflare_render::WgpuRenderer;
use systemflare_scene::Size;
use systemflare_settings::Difficulty;
use systemflare_sim::{Level, Mode};
use systemflare_transport::{InstallationKey, NamedServices, Services};
use winit::keyboard::KeyCode;

use crate::screens::wait_real_time;
use crate::tour::{ENTER, ESCAPE};
use crate::{BenchResult, Gallery};

type Driver = GameDriver<WgpuRenderer>;
type Step = fn(&mut Driver) -> &mut Driver;

/// Each guest's name, frame and team, whether they are ready, and the arena that they vote for.
const GUESTS: [(&str, BodyClass, Option<Team>, bool, u8); 3] = [
    ("Marlowe", BodyClass::Heavy, None, true, 1),
    ("Ines", BodyClass::Light, Some(Team::Dusk), false, 1),
    ("Kestrel", BodyClass::Standard, Some(Team::Dusk), true, 3),
];

/// The guests come once the first code has been on the screen.
const ALONE: &[(&str, Step)] = &[
    ("invite-enter-code", |driver| {
        driver.click("ONLINE").click("ENTER A CODE").game.handle_text("7kqm2xr");
        driver.tap(Control::Pad(Button::DPadRight))
    }),
    ("invite-wrong-code", |driver| {
        driver.game.handle_text("d9wtp");
        until(driver.click("JOIN"), "NOT FOUND")
    }),
    ("invite-notice", |driver| driver.tap(ESCAPE).click("INVITE FRIENDS")),
    ("invite-code", |driver| until(driver.click("GET A CODE"), "Your friends choose Online, then Enter a code.")),
    ("lobby", |driver| until(driver.click("LOBBY"), "Kestrel")),
    ("lobby-change-match", |driver| driver.click("CHANGE MATCH")),
    ("lobby-warm-up", |driver| driver.tap(ESCAPE).click("WARM UP")),
    ("lobby-vote-prompt", |driver| wait_real_time(until(driver.tap(ESCAPE).click("START MATCH"), "VOTE"), 6.0)),
    ("lobby-vote", |driver| {
        wait_real_time(driver.tap(ESCAPE), 0.7).click("Core run");
        // Up past the modes, to the third arena.
        (0..4).fold(driver, |driver, _| driver.tap(Control::Key(KeyCode::ArrowUp))).tap(ENTER)
    }),
    ("lobby-vote-mutators", |driver| driver.click("Mutators").click("Low gravity").click("Rail only")),
];

/// Two pads host together.
const SPLIT_SCREEN: &[(&str, Step)] = &[
    ("lobby-split-invite", |driver| {
        press(driver.choose(0, "Online"), 1, Button::South);
        press(press(driver, 0, Button::South), 0, Button::South);
        until(driver, "Your friends choose Online, then Enter a code.")
    }),
    ("lobby-split", |driver| {
        until(press(press(driver, 0, Button::DPadDown), 0, Button::South), "Kestrel");
        for pad in [0, 1, 1, 1] {
            press(driver, pad, Button::DPadDown);
        }
        press(driver, 0, Button::South)
    }),
    ("lobby-split-warm-up", |driver| press(press(driver, 0, Button::East), 0, Button::East)),
    ("lobby-split-own-menu", |driver| {
        for button in [Button::Start, Button::DPadDown, Button::DPadDown, Button::South] {
            press(driver, 0, button);
        }
        press(until(driver, "5:00"), 1, Button::Start)
    }),
];

/// Two fight, and two queue.
const DUEL: &[(&str, Step)] = &[
    ("lobby-duel-invite", |driver| {
        driver.click("ONLINE").click("INVITE FRIENDS").click("GET A CODE");
        until(driver, "Your friends choose Online, then Enter a code.")
    }),
    ("lobby-duel", |driver| until(driver.click("LOBBY"), "Kestrel")),
    ("lobby-duel-queue", |driver| {
        wait_real_time(driver.click("START MATCH"), 2.0).tap(ESCAPE);
        until(driver.click("LOBBY"), "NEXT TO PLAY")
    }),
];

pub(crate) fn render(gallery: &Gallery, size: Size) -> BenchResult {
    let tours = [(ALONE, Mode::Teams), (SPLIT_SCREEN, Mode::Teams), (DUEL, Mode::Duel)];
    tours.into_iter().try_for_each(|(tour, mode)| run_tour(tour, mode, gallery, size))
}

fn run_tour(tour: &[(&str, Step)], mode: Mode, gallery: &Gallery, size: Size) -> BenchResult {
    let name = |screen: &str| format!("screen-{}x{}-{screen}", size.width, size.height);
    let Some(last) = tour.iter().rposition(|(screen, _)| gallery.wants(&name(screen))) else { return Ok(()) };
    let (home, mocks) = (tempfile::tempdir()?, InviteServices::start(Ipv4Addr::LOCALHOST.into()));
    let mut launch = launch(home.path(), Level::new(Arena::default(), Tuning::default()));
    let (relay, rendezvous) = (mocks.relay.url().parse()?, mocks.rendezvous.url().parse()?);
    launch.services = NamedServices { relays: vec![relay], rendezvous: Some(rendezvous), masters: Vec::new() };
    launch.offscreen = Some(OffscreenRenderer::of::<WgpuRenderer>());
    // With a settings file, the main menu has its usual rows.
    std::fs::write(home.path().join("settings.toml"), "format = 1")?;
    launch.settings = systemflare_settings::SettingsFile::open(launch.user_dir.as_ref());
    launch.settings.override_for_run(|settings| {
        settings.video.graphics.quality = gallery.quality;
        settings.online.name = "Vesper".to_owned();
        let setup = &mut settings.setup;
        (setup.mode, setup.score_limit, setup.difficulty) = (mode, 1, Difficulty::Hard);
    });
    let mut driver = GameDriver::new(launch, size, gallery.open_renderer(size)?);
    let mut guests = None;
    for (screen, step) in &tour[..=last] {
        wait_real_time(step(&mut driver), 0.5);
        while gallery.wants(&name(screen)) && driver.game.is_filling_in_levels() {
            wait_real_time(&mut driver, 0.1);
        }
        let scene = driver.scene();
        if gallery.wants(&name(screen)) {
            gallery.add(&name(screen), &scene, &mut driver.renderer)?;
        }
        let is_code = |text: &str| text.parse::<InviteCode>().ok().filter(|code| code.to_string() == text);
        if let (None, Some(code)) = (&guests, driver.game.visible_text().find_map(|(text, _)| is_code(text))) {
            guests = Some(start_guests(code, &mocks.services()));
        }
    }
    Ok(())
}

/// They stay until the result is dropped.
fn start_guests(code: InviteCode, services: &Services) -> Arc<()> {
    const FRAME: Duration = Duration::from_millis(50);
    let stay = Arc::new(());
    for (name, body_class, team, is_ready, arena) in GUESTS {
        let (stay, mut joining) =
            (Arc::downgrade(&stay), Joining::start(code, services, &InstallationKey::temporary()));
        std::thread::spawn(move || {
            let mut client = None;
            while stay.strong_count() > 0 {
                std::thread::sleep(FRAME);
                let Some(client) = &mut client else {
                    let link = joining.poll().map(|link| link.expect("the code works"));
                    client = link.map(|link| Client::new(link, &Hello { body_class, team, ..Hello::new(name) }));
                    continue;
                };
                client.advance(FRAME);
                let Some(own) = client.own_entry() else { continue };
                if client.stage().is_warm_up() && own.is_ready != is_ready {
                    client.request(LobbyRequest::Ready(is_ready));
                } else if matches!(client.stage(), Stage::Vote(_)) && own.vote.arena.is_none() {
                    client.request(LobbyRequest::VoteArena(arena));
                }
            }
        });
    }
    stay
}

fn press(driver: &mut Driver, pad: usize, button: Button) -> &mut Driver {
    let event = |kind| InputEvent { device: DeviceId::Pad(PadId(pad)), kind };
    driver.send(event(InputKind::Press(Control::Pad(button)))).send(event(InputKind::Release(Control::Pad(button))))
}

/// Waits for `words` to be on the screen, for at most the length of a match.
fn until<'a>(driver: &'a mut Driver, words: &str) -> &'a mut Driver {
    assert!((0..3200).any(|_| wait_real_time(driver, 0.1).find(words).is_some()), "{words:?} was never shown");
    driver
}
