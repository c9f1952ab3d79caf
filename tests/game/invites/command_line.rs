//! `host --invite` and `join CODE` on loopback.

use super::rig::local_services;
use crate::hosting::rig::{GameProcess, game, home};
use crate::support::TempFolder;

#[test]
fn with_the_public_services_off_a_code_is_refused_with_what_to_name() {
    for args in [&["join", "7KQM-2XRD-9WTP", "--bot"][..], &["join", "7KQM-2XRD-9WTP"]] {
        let error = home().run_with(args, &[("SYSTEMFLARE_NO_PUBLIC", "1")]).expect_error();
        assert!(error.ends_with("SYSTEMFLARE_NO_PUBLIC turns the public ones off; name one with --relay"), "{error}");
    }
}

#[test]
fn a_ban_on_a_guest_holds_for_its_installation_by_code_and_by_address_and_for_no_other() {
    let (mocks, hosts_home, banned, other) = (local_services(), home(), home(), home());
    let services = mocks.arguments();
    let options = [&["--arena", "yard", "--invite"], &services.each_ref().map(String::as_str)[..]].concat();
    let (mut host, address) = GameProcess::host(&hosts_home, &options);
    let code = host.prints("-");
    let bot = |home: &TempFolder, target: &str, seconds: &str| {
        GameProcess::start(game(home, &["join", target, "--bot", "--seconds", seconds]).args(&services))
    };
    let first = bot(&banned, &code, "600");
    host.logs("joined");
    host.types("ban Bot").prints("banned");
    for outcome in [first, bot(&banned, &code, "1"), bot(&banned, &address.to_string(), "1")].map(GameProcess::outcome)
    {
        assert!(outcome.stderr.ends_with("you are banned from this server\n"), "{outcome:?}");
    }
    bot(&other, &code, "0.1").outcome().expect_success();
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
