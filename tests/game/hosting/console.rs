//! The admin console and the log, on a real process.

use std::fs;

use systemflare_net::{ClientMessage, Disconnect, DisconnectReason, Hello, Stage};
use systemflare_sim::Mode;

use super::rig::{GameProcess, QuicTestClient, game, home, yard};
use crate::transport::rig::connect;

const YARD: &[&str] = &["--arena", "yard"];
const BANS: &str = include_str!("../../samples/bans-1.toml");

#[test]
fn the_operator_sees_speaks_changes_arena_kicks_and_quits() {
    let home = home();
    let (mut host, address) = GameProcess::host(&home, YARD);
    let (mut ann, mut bo) = (QuicTestClient::join(address, "Ann Lee"), QuicTestClient::join(address, "1"));
    assert_eq!(host.types("  STATUS\r").prints("people"), "deathmatch on Yard; people: 2 of 16; bots: 0; warm-up");
    let row = host.prints("Ann Lee");
    assert!(row.starts_with("   1  127.0.0.1:") && row.ends_with(" ms  playing   Ann Lee"), "{row}");

    host.types("say  Last round, everybody");
    ann.wait_for_notice("Last round, everybody");

    // It is saved while the server runs.
    fs::write(home.path("arenas/New Place.toml"), yard("Fresh")).unwrap();
    host.types("arena").prints("new place");
    assert_eq!(host.types("arena \"new place\"").prints("now"), "now playing Fresh");
    ann.wait_for_arena("Fresh");
    bo.wait_for_arena("Fresh");

    // The client named "1" does not shield the client whose id is 1.
    assert_eq!(host.types("kick 1").prints("kicked"), "kicked Ann Lee");
    assert_eq!(ann.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Kicked));
    let mut ann = QuicTestClient::join(address, "Ann Lee");
    host.types("kick ann lee");
    assert_eq!(ann.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Kicked));

    host.types("quit");
    assert_eq!(bo.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Stopped));
    assert!(host.outcome().stderr.ends_with("INFO stopped\n"));
}

#[test]
fn the_operator_changes_the_match_without_rehosting() {
    let home = home();
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard", "--warm-up", "3600"]);
    let mut ann = QuicTestClient::join(address, "Ann");
    host.types("mode Teams").types("bots 4").types("skill easy, hard").types("limits 7 3");
    assert_eq!(host.types("status").prints("people"), "teams on Yard; people: 1 of 16; bots: 3; warm-up");
    assert!(host.types("start").types("status").prints("people").ends_with("; match"));
    host.types("start").logs("a match is on");
    ann.until(|client| (*client.stage() == Stage::Match).then_some(()));
    ann.until(|client| {
        let world = client.world()?;
        let limits = &world.level().tuning().match_;
        (world.referee().mode() == Mode::Teams && (limits.score_limit, limits.time_limit.seconds()) == (7, 180.0))
            .then_some(())
    });

    host.types("warm-up").prints("warming up");
    ann.until(|client| matches!(client.stage(), Stage::WarmUp { .. }).then_some(()));
}

#[test]
fn the_operator_changes_the_mutators_that_the_server_started_with() {
    let home = home();
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard", "--mutator", "rail-only"]);
    let mut ann = QuicTestClient::join(address, "Ann");
    let mut await_mutators = |names: &[&str]| {
        ann.until(|client| (client.world()?.level().tuning().mutators.names() == names).then_some(()));
    };
    await_mutators(&["rail-only"]);
    assert!(host.types("mutators").prints("rail-only").starts_with("rail-only       on "));
    host.types("mutators Terminal-90, low-gravity");
    assert!(host.types("status").prints("people").starts_with("deathmatch on Yard with low-gravity, terminal-90;"));
    await_mutators(&["low-gravity", "terminal-90"]);
    host.types("mutators none").prints("no mutator");
    await_mutators(&[]);
}

#[test]
fn survival_is_hosted_with_a_mutator_and_a_bot_and_the_operator_leaves_it_and_comes_back() {
    let home = home().with("quick.toml", "format = 1\nmatch.countdown = 0.1\nsurvival.pause = 0.1");
    let options = "--arena yard --tuning quick.toml --mode survival --mutator low-gravity --bots 2 --warm-up 0";
    let (mut host, address) = GameProcess::host(&home, &options.split(' ').collect::<Vec<_>>());
    let mut ann = QuicTestClient::join(address, "Ann");
    let mut await_enemies = |are_wanted: bool| {
        ann.until(|client| (client.world()?.enemies().is_empty() != are_wanted).then_some(()));
    };
    await_enemies(true);
    let status = host.types("status").prints("people");
    assert_eq!(status, "survival on Yard with low-gravity; people: 1 of 4; bots: 1; match");
    assert!(host.types("mode teams").types("status").prints("people").contains("1 of 16"));
    await_enemies(false);
    assert_eq!(host.types("mode survival").types("bots 9").prints("bots fill"), "bots fill to 4");
    await_enemies(true);
}

#[test]
fn a_dedicated_server_starts_by_itself_when_its_warm_up_is_over() {
    let home = home();
    let (_host, address) = GameProcess::host(&home, &["--arena", "yard", "--warm-up", "1"]);
    QuicTestClient::join(address, "Idle").until(|client| (*client.stage() == Stage::Match).then_some(()));
}

#[test]
fn a_mistyped_command_is_explained_and_the_match_goes_on() {
    let home = home().with("arenas/broken.toml", "format = 1\nnamee = 1");
    let (mut host, address) = GameProcess::host(&home, YARD);
    let mut ann = QuicTestClient::join(address, "Ann");
    for (typed, error) in [
        (&b"kik Ann"[..], "unknown command `kik`; did you mean `kick`?"),
        (b"kick", "expected `kick WHO`"),
        (b"quit now", "expected `quit`"),
        (b"ban Bo", "nobody here is `Bo`; `status` lists the guests"),
        (b"unban Ann", "`Ann` is not an IP address or a banned key; `bans` lists them"),
        (b"unban 203.0.113.7", "203.0.113.7 is not banned"),
        (b"mode team", "unknown mode `team`; did you mean `teams`?"),
        (b"mutators low-gravity rail-onl", "unknown mutator `rail-onl`; did you mean `rail-only`?"),
        (b"bots 17", "expected a number from 0 to 16"),
        (b"skill easy,,hard", "expected `easy`, `normal` or `hard`"),
        (b"limits 10", "expected a score from 1 to 1000, and then minutes from 1 to 60"),
        (b"limits 10 99999999999", "expected a score from 1 to 1000, and then minutes from 1 to 60"),
        (b"invite Bo", "expected `invite`, `invite new` or `invite off`"),
        (b"arena hallo", "unknown arena `hallo`; did you mean `halo`?"),
        (b"arena broken", "broken.toml:2: unknown key `namee`; did you mean `name`?"),
        (b"kick \xFF\r!", "nobody here is `\u{FFFD}\\r!`; `status` lists the guests"),
        (&b"quit ".repeat(20_000), "a command may be 1024 bytes long at most"),
    ] {
        let line = host.types(typed).logs("WARN");
        assert!(line.ends_with(error), "{line}");
    }
    assert_eq!(host.types("").types("help").prints("unban"), "unban ADDRESS|KEY     lifts a ban");
    host.types("say still here");
    ann.wait_for_notice("still here");
}

#[test]
fn a_ban_outlives_the_server_until_it_is_lifted() {
    let home = home();
    let (mut host, address) = GameProcess::host(&home, YARD);
    let mut griefer = QuicTestClient::join(address, "\"]] #\\");
    assert_eq!(host.types("ban 1").prints("banned"), "banned 127.0.0.1");
    assert_eq!(griefer.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Banned));
    drop(host);

    let (mut host, address) = GameProcess::host(&home, YARD);
    assert_eq!(
        QuicTestClient::connect(address, &Hello::new("Saint")).wait_for_disconnect(),
        Disconnect::ByServer(DisconnectReason::Banned)
    );
    let row = host.types("bans").prints("127");
    assert!(row.starts_with("127.0.0.1        ") && row.ends_with("  \"]] #\\"), "{row}");
    host.types("unban 127.0.0.1").prints("unbanned");
    QuicTestClient::join(address, "Saint");
    drop(host);

    GameProcess::host(&home, YARD).0.types("bans").prints("nobody is banned");
}

#[test]
fn bans_of_format_1_hold_and_what_is_added_by_hand_is_kept() {
    let home = home().with("bans.toml", BANS);
    let (mut host, address) = GameProcess::host(&home, YARD);
    assert_eq!(
        QuicTestClient::connect(address, &Hello::new("Griefer")).wait_for_disconnect(),
        Disconnect::ByServer(DisconnectReason::Banned)
    );

    let by_hand = format!("{BANS}\n[[ban]]\naddress = \"203.0.113.7\"\nnote = \"spam\"\n");
    fs::write(home.path("bans.toml"), &by_hand).unwrap();
    host.types("ban ::ffff:203.0.113.8").prints("banned");
    let expected = format!("{by_hand}\n[[ban]]\naddress = \"203.0.113.8\"\nnote = \"\"\n");
    let expected = expected.replace("format = 1", "format = 2");
    assert_eq!(fs::read_to_string(home.path("bans.toml")).unwrap(), expected);
}

#[test]
fn damaged_bans_are_never_overwritten_or_ignored() {
    let (home, damaged) = (home(), BANS.replace("127.0.0.1", "127.0.0.1:80"));
    let (mut host, address) = GameProcess::host(&home, YARD);
    fs::write(home.path("bans.toml"), &damaged).unwrap();
    host.types("ban 127.0.0.1").logs("127.0.0.1 is banned only until the server stops");
    assert_eq!(
        QuicTestClient::connect(address, &Hello::new("Ann")).wait_for_disconnect(),
        Disconnect::ByServer(DisconnectReason::Banned)
    );

    let refusal =
        GameProcess::start(game(&home, &["host", "--bind", "127.0.0.1:0"]).args(YARD)).outcome().expect_error();
    assert!(refusal.ends_with("bans.toml:5: expected an IP address with no port, such as 203.0.113.7"), "{refusal}");
    assert_eq!(fs::read_to_string(home.path("bans.toml")).unwrap(), damaged);
}

#[test]
fn names_and_chat_cannot_forge_a_line_or_steer_the_terminal() {
    const FORGERY: &str = "x\n INFO a\r\u{1b}[2J\u{9b}\u{202E}\u{2028}\" b=";
    let home = home();
    let (mut host, address) = GameProcess::host(&home, YARD);
    // The game's own client would clean these before it sent them.
    let mut link = connect(address).unwrap();
    link.send_message(Hello::new(FORGERY).encode());
    link.send_message(ClientMessage::Chat(FORGERY.to_owned()).encode());
    let chat = host.logs("chat");
    assert!(chat.ends_with(r#"INFO chat guest=1 name="x INFO a [2J \" b=" text="x INFO a [2J \" b=""#), "{chat}");

    host.types("status").types("ban 1").types("bans").types("quit");
    let outcome = host.outcome();
    assert!(outcome.stderr.lines().all(|line| line.starts_with("20")), "{}", outcome.stderr);
    assert_eq!(outcome.stdout.lines().count(), 5, "{}", outcome.stdout);
    assert!((outcome.stdout + &outcome.stderr).chars().all(|c| c == '\n' || (' '..='~').contains(&c)));
}

#[test]
fn with_its_input_closed_a_server_runs_out_its_time() {
    let (home, start) = (home(), std::time::Instant::now());
    let (mut host, _) = GameProcess::host(&home, &["--arena", "yard", "--seconds", "1.5"]);
    host.child.stdin = None;
    assert_eq!(host.outcome().expect_success().lines().count(), 1);
    assert!(start.elapsed().as_secs_f64() > 1.5);
}

#[test]
fn the_operator_can_kick_a_name_by_what_it_looks_like() {
    let home = home();
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard"]);
    let _cyrillic = QuicTestClient::join(address, "\u{410}d\u{430}");
    assert_eq!(host.types("kick Ada").prints("kicked"), "kicked \u{410}d\u{430}");
}
