//! The server's config file, and the options that override it.

use std::net::UdpSocket;

use systemflare_net::{Disconnect, DisconnectReason, Hello};
use systemflare_sim::Mode;

use super::rig::{GameProcess, QuicTestClient, game, home, yard};
use crate::support::TempFolder;
use crate::support::binary::ProcessOutput;

const SAMPLE: &str = include_str!("../../samples/server-1.toml");
const SAMPLE_SUMMARY: &str = "\"Friday night\" at 127.0.0.1:4000: teams on Helix, Crucible; up to 10 playing; \
    bots fill to 6 (easy, hard); a password; not announced; UPnP\n";

/// `--check` opens no socket.
fn check(home: &TempFolder, options: &[&str]) -> ProcessOutput {
    GameProcess::start(game(home, &["host", "--check"]).args(options)).outcome()
}

fn check_text(text: impl AsRef<[u8]>, options: &[&str]) -> ProcessOutput {
    check(&home().with("server.toml", text), &[&["--config", "server.toml"], options].concat())
}

#[test]
fn the_printed_config_is_the_defaults() {
    let summary = "\"SystemFlare\" at [::]:27650: deathmatch on Halo, Crucible, Helix, Meridian, Wisteria, Windjammer; \
        up to 16 playing\n";
    assert_eq!(check(&home(), &[]).expect_success(), summary);
    let printed = TempFolder::new().run(&["host", "--print-config"]).expect_success();
    assert!(printed.contains("# Bots fill the match"));
    assert_eq!(check_text(printed, &[]).expect_success(), summary);
}

#[test]
fn a_config_of_format_1_is_read_however_it_was_saved() {
    assert_eq!(check_text(SAMPLE, &[]).expect_success(), SAMPLE_SUMMARY);
    let retyped =
        SAMPLE.replace("mode = \"teams", "Mode = \"Teams").replace("helix", "HELIX").replace("= 10", "= 10.0");
    let notepad = format!("\u{FEFF}{}", retyped.replace("easy", "Easy").replace('\n', "\r\n"));
    let bytes: Vec<u8> = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check_text(bytes, &[]).expect_success(), SAMPLE_SUMMARY);
}

#[test]
fn a_config_of_format_2_says_whom_it_will_contact_and_an_option_replaces_only_its_own_kind() {
    let sample = include_str!("../../samples/server-2.toml");
    let expected = |masters: &str| {
        format!(
            "\"Friday night\" at 127.0.0.1:4000: teams on Helix, Crucible; up to 10 playing; \
            bots fill to 6 (easy, hard); votes for core; 45 s of warm-up; not announced; an invite; \
            on the public list\n\
            An invite contacts the rendezvous dns.example.org and the relays relay.example.org and \
            relay.example.net:4433, which will see your address.\n\
            The server list contacts the {masters}, which will see your address.\n"
        )
    };
    assert_eq!(
        check_text(sample, &[]).expect_success(),
        expected("masters master.example.org:27950 and 192.0.2.1:27951")
    );
    assert_eq!(check_text(sample, &["--master", "127.0.0.1"]).expect_success(), expected("master 127.0.0.1:27950"));
}

#[test]
fn a_config_of_format_3_has_mutators_and_duels_and_an_arena_option_keeps_a_duel_there() {
    let sample = include_str!("../../samples/server-3.toml");
    let expected = |arenas: &str, mutators: &str| {
        format!(
            "\"Friday night\" at 127.0.0.1:4000: duel on {arenas}; up to 10 playing; duels in pairs; with {mutators}; \
            bots fill to 6 (easy, hard); votes for core; no vote on mutators; 45 s of warm-up; not announced\n"
        )
    };
    assert_eq!(check_text(sample, &[]).expect_success(), expected("Belfry, Crucible", "low-gravity, rail-only"));
    let options = ["--arena", "halo", "--mutator", "One hit kills", "--mutator", "terminal-90"];
    assert_eq!(check_text(sample, &options).expect_success(), expected("Halo", "terminal-90, one-hit-kills"));
}

#[test]
fn a_config_of_format_4_hosts_survival_for_four_at_a_time() {
    assert_eq!(
        check_text(include_str!("../../samples/server-4.toml"), &[]).expect_success(),
        "\"Friday night\" at 127.0.0.1:4000: survival on Helix, Crucible; up to 4 playing; up to 6 waiting; \
        with low-gravity; bots fill to 4 (easy, hard); votes for duel; no vote on mutators; 45 s of warm-up; \
        not announced\n"
    );
}

#[test]
fn options_win_over_the_file() {
    let options =
        "--name Den --bind localhost --mode CORE --arena yard --arena halo --players 3 --bots 9 --skill normal";
    let options: Vec<&str> = options.split(' ').chain(["--password", ""]).collect();
    assert_eq!(
        check_text(SAMPLE, &options).expect_success(),
        "\"Den\" at 127.0.0.1:27650: core on Yard, Halo; up to 3 playing; bots fill to 3 (normal); not announced; UPnP\n"
    );
}

#[test]
fn a_mistake_in_the_config_is_named_with_its_line() {
    for (line, cause) in [
        ("pasword = \"x\"", "unknown key `pasword`; did you mean `password`?"),
        ("mode = \"team\"", "unknown mode `team`; did you mean `teams`?"),
        ("arenas = [\"halo\", \"yardd\"]", "unknown arena `yardd`; did you mean `yard`?"),
        ("arenas = [\"maps/gone.toml\"]", "there is no arena file at `maps/gone.toml`"),
        ("arenas = []", "expected from 1 to 64 arenas"),
        (&format!("arenas = {:?}", ["halo"; 65]), "expected from 1 to 64 arenas"),
        ("tuning = \"gone\"", "there is no tuning file at `gone`"),
        ("players = 17", "expected a whole number from 1 to 16, found 17"),
        ("warm_up = 3601", "expected a whole number from 0 to 3600, found 3601"),
        ("vote_modes = [\"roam\"]", "`roam` has no end, so it cannot be voted for"),
        ("relays = [\"relay.example.org\"]", "`relay.example.org` is not a service's URL"),
        ("rendezvous = \"ftp://example.org\"", "`ftp://example.org` is not a service's URL"),
        ("masters = [\"example.org:0\"]", "`example.org:0` is not a server's address"),
        (&format!("masters = {:?}", ["example.org"; 9]), "this passes the limit of 8 masters"),
        ("mutators = [\"rail-onl\"]", "unknown mutator `rail-onl`; did you mean `rail-only`?"),
        (&format!("duel_arenas = {:?}", ["belfry"; 9]), "this passes the limit of 8 arenas for a duel"),
        ("skill = []", "expected at least one skill"),
        ("name = \" \"", "the name is empty"),
        ("name = \"a\\nb\"", "the name has a line break or a control character in it"),
        (&format!("password = {:?}", "é".repeat(65)), "the password is longer than 64 characters"),
        ("bind = \"127.0.0.1:70000\"", "expected an IP address of this machine and a port"),
    ] {
        let refusal = check_text(format!("format = 1\n\n{line}\n"), &[]).expect_error();
        assert!(refusal.starts_with(&format!("error: server.toml:3: {cause}")), "{refusal}");
    }
    assert!(check_text("format = 5", &[]).expect_error().contains("needs a newer SystemFlare"));
}

#[test]
fn a_mistake_in_an_arena_of_the_rotation_is_named_in_that_file() {
    let home =
        home().with("a/server.toml", "format = 1\narenas = [\"b.toml\"]").with("a/b.toml", yard("B") + "yaww = 1");
    let refusal = check(&home, &["--config", "a/server.toml"]).expect_error();
    assert!(refusal.ends_with("b.toml:8: unknown key `yaww`; did you mean `yaw`?"), "{refusal}");
}

#[test]
fn clients_play_the_config_and_are_sent_its_arena_and_tuning() {
    let config = "format = 1\nname = 'Den'\npassword = 'é ü'\nmode = 'teams'\narenas = ['maps\\own.toml']\n\
        tuning = 'Fast'\nplayers = 4\nbots = 3";
    let home = home().with("etc/server.toml", config).with("etc/maps/own.toml", yard("Own"));
    let home = home.with("tunings/fast.toml", "format = 1\nterminal = 90");
    let (mut host, address) = GameProcess::host(&home, &["--config", "etc/server.toml"]);
    assert_eq!(
        QuicTestClient::connect(address, &Hello::new("Ann")).wait_for_disconnect(),
        Disconnect::ByServer(DisconnectReason::NoPassword)
    );

    let hello = Hello { password: "é ü".to_owned(), ..Hello::new("Ann") };
    let mut ann = QuicTestClient::connect(address, &hello);
    ann.wait_for_arena("Own");
    let world = ann.client.world().unwrap();
    assert_eq!(
        (ann.client.server_name(), world.referee().mode(), world.level().tuning().terminal),
        ("Den", Mode::Teams, 90.0)
    );
    assert_eq!(host.types("status").prints("people"), "teams on Own; people: 1 of 4; bots: 2; warm-up");
    host.types("quit");
    let ProcessOutput { stdout, stderr, .. } = host.outcome();
    assert!(!(stdout + &stderr).contains("é ü"));
}

#[test]
fn a_map_in_the_rotation_or_the_folder_is_sent_as_our_own_text() {
    let light = testkit::maps::entity("light", "", "");
    let map = |name| testkit::maps::yard(&format!("message={name}; wad=C:/Users/ann/q.wad"), "", &light);
    let home = home().with("etc/server.toml", "format = 1\narenas = ['den.map']").with("etc/den.map", map("Den"));
    let home = home.with("arenas/Pit.map", map("Pit"));
    let (mut host, address) = GameProcess::host(&home, &["--config", "etc/server.toml"]);
    let mut ann = QuicTestClient::join(address, "Ann");
    ann.wait_for_arena("Den");
    assert!(!ann.client.world().unwrap().level().arena().text().contains("Users"));
    assert_eq!(host.types("arena pit.map").prints("now"), "now playing Pit");
    ann.wait_for_arena("Pit");
    host.types("quit");
    let log = host.outcome().stderr;
    assert!(
        ["den", "Pit"].iter().all(|name| log.contains(&format!("{name}.map: skipped 1 entity (1 light)"))),
        "{log}"
    );
}

#[test]
fn a_port_that_is_taken_is_refused() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let (home, address) = (home(), taken.local_addr().unwrap());
    assert_eq!(
        GameProcess::start(&mut game(&home, &["host", "--arena", "yard", "--bind", &address.to_string()]))
            .outcome()
            .expect_error(),
        format!("error: UDP port {} is in use; stop the other server, or choose another port", address.port())
    );
}
