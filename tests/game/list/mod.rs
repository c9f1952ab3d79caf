//! The public list of servers: the query, heartbeats, the search, `systemflare servers` and the menu's pages.

mod command_line;
mod heartbeats;
mod menus;
mod packets;
mod responder;
mod search;
mod sockets;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use mocks::dpmaster::{Master, UdpPeer, packet};
use systemflare_net::PROTOCOL;
use systemflare_transport::lan::ServerInfo;
use systemflare_transport::list::{ReportedPlayer, SearchResults, ServerReport, ServerSearch};

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

/// Ada and Bo, with three bots, on "The Yard".
fn report() -> ServerReport {
    let info = ServerInfo {
        name: "The Yard".to_owned(),
        arena: "Halo".to_owned(),
        mode: "teams".to_owned(),
        players: 2,
        max_players: 8,
        has_password: false,
        protocol: PROTOCOL.into(),
    };
    let player =
        |name: &str, score, ms| ReportedPlayer { name: name.to_owned(), score, ping: Duration::from_millis(ms) };
    ServerReport { info, bots: 3, players: vec![player("Ada", 7, 24), player("Bo", -1, 0)] }
}

/// The info string of a deathmatch with 8 places. `first` goes in front, so its keys win.
fn info(name: &str, people: u16, first: &str) -> String {
    format!(
        "{first}\\gamename\\SystemFlare\\protocol\\{PROTOCOL}\\hostname\\{name}\\mapname\\Halo\\gametype\\deathmatch\
         \\clients\\{people}\\sv_maxclients\\8"
    )
}

/// A server that only answers queries, listed on `master`.
fn listed(master: &Master, info: String) -> UdpPeer {
    let server = UdpPeer::server(LOOPBACK, info, Duration::ZERO);
    master.add(server.address);
    server
}

fn search(masters: &[SocketAddr]) -> SearchResults {
    ServerSearch::start(&masters.iter().map(|master| (*master).into()).collect::<Vec<_>>()).wait()
}

fn names(results: &SearchResults) -> Vec<&str> {
    results.servers.iter().map(|server| server.info.name.as_str()).collect()
}

/// A socket that hears only `server`.
fn socket_to(server: SocketAddr) -> UdpSocket {
    let local = match server {
        SocketAddr::V4(server) if server.ip().is_loopback() => "127.0.0.1:0",
        SocketAddr::V4(_) => "0.0.0.0:0",
        SocketAddr::V6(_) => "[::]:0",
    };
    let socket = UdpSocket::bind(local).unwrap();
    socket.connect(server).unwrap();
    socket.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    socket
}

/// The text of the next packet, unless none comes soon.
fn receive(socket: &UdpSocket) -> Option<String> {
    let mut buffer = [0; 2048];
    let length = socket.recv(&mut buffer).ok()?;
    Some(text(&buffer[..length]))
}

fn ask(server: SocketAddr, query: &str) -> Option<String> {
    let socket = socket_to(server);
    socket.send(&packet(query)).ok()?;
    receive(&socket)
}

fn text(packet: &[u8]) -> String {
    String::from_utf8(packet.strip_prefix(b"\xFF\xFF\xFF\xFF").unwrap().to_vec()).unwrap()
}
