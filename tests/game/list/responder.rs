//! What a server answers, to whom and how often, with no sockets and a made-up clock.

use std::time::Instant;

use proptest::collection::vec;
use proptest::prelude::*;
use systemflare_transport::list::{InfoReply, Origin, Responder};
use systemflare_transport::{Admission, is_printable};
use testkit::config;

use super::*;

const STRANGER: &str = "203.0.113.9:5000";

fn responder(admission: Admission, report: ServerReport) -> Responder {
    let mut responder = Responder::new(admission);
    responder.set_report(Some(report));
    responder
}

fn answer(responder: &mut Responder, query: &str, from: &str, origin: Origin) -> Option<String> {
    responder.answer(&packet(query), from.parse().unwrap(), origin, Instant::now()).as_deref().map(text)
}

fn answer_stranger(report: ServerReport, query: &str) -> Option<String> {
    answer(&mut responder(Admission::Anybody, report), query, STRANGER, Origin::Outside)
}

/// Text with every character that means something in an answer, and the widest ones.
fn awkward_text() -> impl Strategy<Value = String> {
    prop_oneof!["[\\\\\";\n\r\0\u{1b}\u{202e} a1é語🔥]{0,60}", "🔥{60}", ".{0,60}"]
}

#[test]
fn answers_have_the_keys_and_lines_that_other_browsers_read() {
    let info = answer_stranger(report(), "getinfo A_ch4Lleng3").unwrap();
    let start = format!(
        "infoResponse\n\\gamename\\SystemFlare\\protocol\\{PROTOCOL}\\hostname\\The Yard\\mapname\\Halo\
         \\gametype\\teams\\clients\\2\\sv_maxclients\\8\\g_bots\\3\\g_needpass\\0\\"
    );
    assert!(info.starts_with(&start) && info.ends_with("\\challenge\\A_ch4Lleng3") && !info.contains("Ada"), "{info}");
    let status = answer_stranger(report(), "getstatus\n").unwrap();
    assert!(status.starts_with("statusResponse\n\\gamename\\") && !status.contains("challenge"), "{status}");
    assert_eq!(status.lines().skip(2).collect::<Vec<_>>(), ["7 24 \"Ada\"", "-1 1 \"Bo\""]);
}

#[test]
fn other_commands_and_challenges_that_could_forge_a_key_get_no_answer() {
    let long = format!("getinfo {}", "x".repeat(65));
    let own_answer = answer_stranger(report(), "getinfo").unwrap();
    for query in
        ["", "getinfox", "rcon status", "getinfo a\\clients\\9", "getstatus \"", "getinfo é", &long, &own_answer]
    {
        assert_eq!(answer_stranger(report(), query), None, "{query}");
    }
}

#[test]
fn those_who_would_not_be_admitted_learn_nothing() {
    assert_eq!(answer(&mut Responder::new(Admission::Anybody), "getinfo", STRANGER, Origin::LocalNetwork), None);

    let mut local = responder(Admission::LocalNetwork, report());
    assert_eq!(answer(&mut local, "getinfo", STRANGER, Origin::Outside), None);
    assert!(answer(&mut local, "getinfo", "192.168.1.9:5000", Origin::LocalNetwork).is_some());

    let mut open = responder(Admission::Anybody, report());
    open.set_banned(["203.0.113.9".parse().unwrap()]);
    for from in [STRANGER, "[::ffff:203.0.113.9]:1"] {
        assert_eq!(answer(&mut open, "getstatus", from, Origin::Outside), None);
    }
    assert!(answer(&mut open, "getstatus", "203.0.113.10:5000", Origin::Outside).is_some());
}

#[test]
fn a_locked_server_never_names_its_players_and_tells_outsiders_nothing_unless_it_is_public() {
    let mut locked = report();
    locked.info.has_password = true;
    let mut server = responder(Admission::Anybody, locked);
    assert_eq!(answer(&mut server, "getinfo", STRANGER, Origin::Outside), None);
    let to_neighbour = answer(&mut server, "getstatus", "192.168.1.9:5000", Origin::LocalNetwork).unwrap();
    server.set_public(true);
    let to_stranger = answer(&mut server, "getstatus", STRANGER, Origin::Outside).unwrap();
    for status in [to_neighbour, to_stranger] {
        assert!(status.contains("\\g_needpass\\1") && status.lines().count() == 2, "{status}");
    }
    server.set_public(false);
    assert_eq!(answer(&mut server, "getinfo", STRANGER, Origin::Outside), None);
}

#[test]
fn a_flood_from_one_subscriber_silences_nobody_else_and_one_from_everywhere_not_the_master() {
    let (mut server, start) = (responder(Admission::Anybody, report()), Instant::now());
    let is_answered = |server: &mut Responder, from: &str, seconds| {
        let now = start + Duration::from_secs(seconds);
        server.answer(&packet("getinfo x"), from.parse().unwrap(), Origin::Outside, now).is_some()
    };
    let answers = (0..1000).filter(|host| is_answered(&mut server, &format!("[2001:db8::{host}]:1"), 0)).count();
    assert!((10..20).contains(&answers), "{answers}");
    assert!(is_answered(&mut server, STRANGER, 0));
    assert!(is_answered(&mut server, "[2001:db8::1]:1", 1));

    let answers = (0..1000).filter(|net| is_answered(&mut server, &format!("[2001:db8:{net}::1]:1"), 1)).count();
    assert!((100..250).contains(&answers), "{answers}");
    let master = "198.51.100.1:27950";
    assert!(!is_answered(&mut server, master, 1));
    server.await_master(master.parse().unwrap());
    assert_eq!([0; 2].map(|_| is_answered(&mut server, master, 1)), [true, false]);
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn no_pattern_of_queries_draws_more_than_the_limits(
        sources in prop_oneof![Just(1u8), 2..=255u8],
        queries in vec((any::<u8>(), 0..20u64, any::<bool>()), 600),
    ) {
        let mut crowded = report();
        crowded.players = vec![ReportedPlayer { name: "A rather long name".to_owned(), ..Default::default() }; 16];
        let (mut server, start) = (responder(Admission::Anybody, crowded), Instant::now());
        let (mut elapsed, mut sent) = (Duration::ZERO, [0.0; 256]);
        for (source, gap, wants_status) in queries {
            elapsed += Duration::from_millis(gap);
            let (source, query) = (source % sources, packet(if wants_status { "getstatus" } else { "getinfo" }));
            let answer = server.answer(&query, ([203, 0, 113, source], 1).into(), Origin::Outside, start + elapsed);
            sent[usize::from(source)] += answer.map_or(0, |answer| answer.len()) as f64;
            // Six seconds' worth may be saved up, and the last answer may run over.
            let limit = |rate: f64| rate * (6.0 + elapsed.as_secs_f64()) + 1200.0;
            prop_assert!(sent[usize::from(source)] <= limit(512.0) && sent.iter().sum::<f64>() <= limit(8192.0));
        }
        prop_assert!(sent.iter().sum::<f64>() > 2000.0);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn any_names_stay_text_and_fit_one_packet(
        [name, arena, mode] in [awkward_text(), awkward_text(), awkward_text()],
        players in vec((awkward_text(), any::<i32>()), 0..=16),
    ) {
        let player = |(name, score)| ReportedPlayer { name, score, ping: Duration::MAX };
        let info = ServerInfo { name, arena, mode, ..report().info };
        let awkward = ServerReport { info, bots: 0, players: players.iter().cloned().map(player).collect() };
        let challenge = "c".repeat(64);

        let status = answer_stranger(awkward.clone(), &format!("getstatus {challenge}")).unwrap();
        let lines: Vec<&str> = status.split_terminator('\n').collect();
        prop_assert!(status.len() + 4 <= 1200 && lines.concat().chars().all(is_printable));
        prop_assert_eq!((lines.len(), lines[1].matches('\\').count()), (2 + players.len(), 22));
        prop_assert!(lines[2..].iter().all(|line| line.matches('"').count() == 2 && !line.contains('\\')));

        let answer = answer_stranger(awkward, &format!("getinfo {challenge}")).unwrap();
        let reply = InfoReply::decode(&packet(answer)).unwrap();
        prop_assert_eq!((reply.info.players, reply.info.max_players, reply.challenge), (2, 8, challenge));
    }
}
