//! Fuzzes the dpmaster protocol: a query to a server, a master's list, a server's answer, and names in that answer.

#![no_main]

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Instant;

use systemflare_transport::lan::ServerInfo;
use systemflare_transport::list::{
    InfoReply, MasterReply, Origin, ReportedPlayer, Responder, ServerReport, master_may_list,
};
use systemflare_transport::{Admission, is_printable};

const OUTSIDER: Ipv4Addr = Ipv4Addr::new(203, 0, 113, 9);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(answer) = answer(bytes, "Yard") {
        assert!(answer.len() <= 1200);
        assert_eq!(answer.iter().filter(|byte| **byte == b'\\').count() % 2, 0);
    }

    for server in MasterReply::decode(bytes).into_iter().flat_map(|reply| reply.servers) {
        let ip = server.ip().to_canonical();
        let is_forbidden = ip.is_loopback() || ip.is_multicast() || ip.is_unspecified();
        assert!(!(is_forbidden && master_may_list(OUTSIDER.into(), server)));
    }

    if let Some(InfoReply { info, .. }) = InfoReply::decode(bytes) {
        assert!([info.name, info.arena, info.mode].concat().chars().all(is_printable));
        assert!(info.players <= info.max_players);
    }

    let name = String::from_utf8_lossy(bytes);
    let reply = answer(b"\xFF\xFF\xFF\xFFgetinfo ours", &name).and_then(|answer| InfoReply::decode(&answer));
    assert!(reply.is_some_and(|reply| reply.challenge == "ours" && reply.info.players == 2));
    let status = answer(b"\xFF\xFF\xFF\xFFgetstatus", &name).unwrap_or_default();
    assert_eq!(status.iter().filter(|byte| **byte == b'\n').count(), 4);
});

/// The answer of a server that has `name` for every name.
fn answer(query: &[u8], name: &str) -> Option<Vec<u8>> {
    let text = || name.to_owned();
    let info =
        ServerInfo { name: text(), arena: text(), mode: text(), players: 2, max_players: 16, ..Default::default() };
    let players = vec![ReportedPlayer { name: text(), ..Default::default() }; 2];
    let mut responder = Responder::new(Admission::Anybody);
    responder.set_report(Some(ServerReport { info, bots: 0, players }));
    responder.answer(query, SocketAddr::from((OUTSIDER, 27950)), Origin::Outside, Instant::now())
}
