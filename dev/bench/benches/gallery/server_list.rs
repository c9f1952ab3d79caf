//! Pictures of the public list and Quick play, with a master and servers that are mocks on loopback.

use std::net::Ipv4Addr;
use std::time::Duration;

use driver::{GameDriver, launch};
use mocks::dpmaster::{Master, UdpPeer};
use systemflare_arena::Arena;
use systemflare_core::Tuning;
use systemflare_game::Launch;
use systemflare_net::PROTOCOL;
use systemflare_scene::Size;
use systemflare_sim::Level;
use systemflare_transport::NamedServices;

use crate::screens::wait_real_time;
use crate::tour::{ENTER, ESCAPE, Step};
use crate::{BenchResult, Gallery};

const SIZE: Size = Size { width: 1280, height: 720 };

const TOUR: &[(&str, Step)] = &[
    ("list-online", |driver| driver.click("ONLINE")),
    ("list-quick-play", |driver| driver.click("QUICK PLAY")),
    ("list-notice", |driver| driver.tap(ESCAPE).click("INTERNET SERVERS")),
    ("list-servers", |driver| {
        wait_real_time(driver.click("SEARCH"), 1.5).point_at("Night Shift");
        driver
    }),
    ("list-filtered", |driver| driver.click("Show").tap(ENTER).click("Ping").tap(ENTER).tap(ENTER)),
];

/// Name, arena, mode, people, bots, whether it has a password, and ping.
const SERVERS: [(&str, &str, &str, u16, u16, bool, u64); 8] = [
    ("Terminal Velocity EU", "Halo", "teams", 16, 0, false, 31),
    ("Night Shift", "Crucible", "deathmatch", 11, 0, false, 18),
    ("Core run all day, newcomers welcome", "Helix", "core", 6, 2, false, 64),
    ("League practice", "Halo", "teams", 4, 0, true, 42),
    ("Sydney Slingshot", "Helix", "deathmatch", 3, 5, false, 288),
    ("Vesper's game", "Crucible", "roam", 1, 0, false, 96),
    ("Bots and chill", "Halo", "deathmatch", 0, 8, false, 12),
    ("Test", "Halo", "deathmatch", 0, 0, false, 140),
];

pub(crate) fn render(gallery: &Gallery) -> BenchResult {
    let Some(last) = TOUR.iter().rposition(|(name, _)| gallery.wants(name)) else { return Ok(()) };
    let master = Master::start(Ipv4Addr::LOCALHOST.into());
    let _servers = SERVERS.map(|(name, arena, mode, people, bots, has_password, ping)| {
        let info = format!(
            "\\gamename\\SystemFlare\\protocol\\{PROTOCOL}\\hostname\\{name}\\mapname\\{arena}\\gametype\\{mode}\
             \\clients\\{people}\\sv_maxclients\\16\\g_bots\\{bots}\\g_needpass\\{}",
            u8::from(has_password)
        );
        let server = UdpPeer::server(Ipv4Addr::LOCALHOST.into(), info, Duration::from_millis(ping));
        master.add(server.address);
        server
    });
    let home = tempfile::tempdir()?;
    let services = NamedServices { masters: vec![master.address().into()], ..Default::default() };
    let mut launch = Launch { services, ..launch(home.path(), Level::new(Arena::default(), Tuning::default())) };
    launch.settings.override_for_run(|settings| settings.video.graphics.quality = gallery.quality);
    let mut driver = GameDriver::new(launch, SIZE, gallery.open_renderer(SIZE)?);
    for (name, step) in &TOUR[..=last] {
        let scene = step(&mut driver).wait(0.5).scene();
        if gallery.wants(name) {
            gallery.add(name, &scene, &mut driver.renderer)?;
        }
    }
    Ok(())
}
