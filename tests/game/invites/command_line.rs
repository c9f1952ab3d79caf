//! `host --invite` and `join CODE` on loopback.

use systemflare_transport::InstallationKey;

use super::rig::local_services;
use crate::hosting::rig::{GameProcess, game, home};
use crate::support::TempFolder;
use crate::transport::rig::eventually;

#[test]
fn with_the_public_services_off_a_code_is_refused_with_what_to_name() {
    for args in [&["join", "7KQM-2XRD-9WTP", "--bot"][..], &["join", "7KQM-2XRD-9WTP"]] {
        let error = home().run_with(args, &[("SYSTEMFLARE_NO_PUBLIC", "1")]).expect_error();
        assert!(error.ends_with("SYSTEMFLARE_NO_PUBLIC turns the public ones off; name one with --relay"), "{error}");
    }
}

#[test]
fn a_banned_key_is_kept_out_by_code_and_by_address_and_a_direct_guests_ban_has_its_address_too() {
    let (mocks, hosts_home, banned, other) = (local_services(), home(), home(), home());
    let services = mocks.arguments();
    let options = [&["--arena", "yard", "--invite"], &services.each_ref().map(String::as_str)[..]].concat();
    let (mut host, address) = GameProcess::host(&hosts_home, &options);
    let code = host.prints("-");
    let bot = |home: &TempFolder, target: &str, seconds: &str| {
        GameProcess::start(game(home, &["join", target, "--bot", "--seconds", seconds]).args(&services))
    };
    let key_of = |home: &TempFolder| InstallationKey::open(&home.path("player-key.toml")).unwrap().public();
    let first = bot(&banned, &code, "600");
    host.logs("joined");
    // By key, since a ban by name would cover 127.0.0.1 too if the link had gone direct by now.
    host.types(format!("ban {}", key_of(&banned))).prints("banned");
    for outcome in [first, bot(&banned, &code, "1"), bot(&banned, &address.to_string(), "1")].map(GameProcess::outcome)
    {
        assert!(outcome.stderr.ends_with("you are banned from this server\n"), "{outcome:?}");
    }

    let _second = bot(&other, &code, "600");
    host.logs("joined");
    eventually(|| host.types("status").prints("Bot").contains("127.0.0.1:").then_some(()));
    host.types("ban Bot").prints("banned");
    let bans = std::fs::read_to_string(hosts_home.path("bans.toml")).unwrap();
    assert!(bans.contains(&format!("address = \"127.0.0.1\"\nkey = \"{}\"", key_of(&other))), "{bans}");
}

#[test]
fn a_bot_uses_the_services_that_the_settings_name() {
    let mocks = local_services();
    let (relay, rendezvous) = (mocks.relay.url(), mocks.rendezvous.url());
    let home = home()
        .with("settings.toml", format!("format = 2\n[online]\nrelays = [{relay:?}]\nrendezvous = {rendezvous:?}"));
    let mut join = game(&home, &["join", "7KQM-2XRD-9WTP", "--bot"]);
    let outcome = GameProcess::start(join.env("SYSTEMFLARE_NO_PUBLIC", "1")).outcome();
    assert!(outcome.stderr.contains("no match has that code") && mocks.rendezvous.requests() == 1, "{outcome:?}");
}
