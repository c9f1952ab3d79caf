//! A master of the dpmaster protocol, and servers that only answer its query. It shares no code with the game's side.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

const HEADER: &[u8] = b"\xFF\xFF\xFF\xFF";
const MAX_PACKET_BYTES: usize = 1400;

/// `text` as a connectionless packet.
pub fn packet(text: impl AsRef<[u8]>) -> Vec<u8> {
    [HEADER, text.as_ref()].concat()
}

/// The packets of a list of `servers`, each of which starts with `command`. The last ends with the `EOT` mark.
pub fn list_packets(command: &str, servers: &[SocketAddr]) -> Vec<Vec<u8>> {
    let entry = |server: &SocketAddr| match server.ip() {
        IpAddr::V4(ip) => [&b"\\"[..], &ip.octets(), &server.port().to_be_bytes()].concat(),
        IpAddr::V6(ip) => [&b"/"[..], &ip.octets(), &server.port().to_be_bytes()].concat(),
    };
    let (mut packets, mut last) = (Vec::new(), packet(command));
    for entry in servers.iter().map(entry).chain([b"\\EOT\0\0\0".to_vec()]) {
        if last.len() + entry.len() > MAX_PACKET_BYTES {
            packets.push(std::mem::replace(&mut last, packet(command)));
        }
        last.extend(entry);
    }
    packets.push(last);
    packets
}

/// A UDP socket on a free port, with a thread that answers each connectionless packet. It stops when dropped.
pub struct UdpPeer {
    pub address: SocketAddr,
    received: Arc<AtomicUsize>,
    is_stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl UdpPeer {
    /// `answer` is given a packet's text and its sender, and returns the packets to send back.
    pub fn start(ip: IpAddr, mut answer: impl FnMut(&str, SocketAddr) -> Vec<Vec<u8>> + Send + 'static) -> Self {
        let socket = UdpSocket::bind((ip, 0)).expect("a free port");
        socket.set_read_timeout(Some(Duration::from_millis(20))).expect("a timeout above zero");
        let address = socket.local_addr().expect("a bound socket");
        let (received, is_stopping) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        let (count, stop) = (received.clone(), is_stopping.clone());
        let thread = std::thread::spawn(move || {
            let mut buffer = [0; 2048];
            while !stop.load(Ordering::Relaxed) {
                let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
                count.fetch_add(1, Ordering::Relaxed);
                let Some(text) = buffer[..length].strip_prefix(HEADER) else { continue };
                for reply in answer(&String::from_utf8_lossy(text), from) {
                    let _ = socket.send_to(&reply, from);
                }
            }
        });
        Self { address, received, is_stopping, thread: Some(thread) }
    }

    /// A server that answers `getinfo` after `delay` with the info string `info` and the challenge, and admits nobody.
    pub fn server(ip: IpAddr, info: String, delay: Duration) -> Self {
        Self::start(ip, move |query, _| {
            std::thread::sleep(delay);
            let answer = |challenge| packet(format!("infoResponse\n{info}\\challenge\\{challenge}"));
            query.strip_prefix("getinfo ").map(answer).into_iter().collect()
        })
    }

    /// How many packets it has been sent.
    pub fn received(&self) -> usize {
        self.received.load(Ordering::Relaxed)
    }
}

impl Drop for UdpPeer {
    fn drop(&mut self) {
        self.is_stopping.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

/// Lists the servers that send it a heartbeat and then pass its challenge, as dpmaster does.
pub struct Master {
    pub peer: UdpPeer,
    state: Arc<Mutex<MasterState>>,
}

#[derive(Default)]
struct MasterState {
    challenges: BTreeMap<SocketAddr, String>,
    /// Each server's game and protocol. One that has none is listed for any.
    servers: BTreeMap<SocketAddr, Option<[String; 2]>>,
    heartbeats: usize,
}

impl Master {
    pub fn start(ip: IpAddr) -> Self {
        let state = Arc::<Mutex<MasterState>>::default();
        let shared = state.clone();
        Self { peer: UdpPeer::start(ip, move |text, from| lock(&shared).answer(text, from)), state }
    }

    pub fn address(&self) -> SocketAddr {
        self.peer.address
    }

    /// Lists `server` without a heartbeat.
    pub fn add(&self, server: SocketAddr) {
        lock(&self.state).servers.insert(server, None);
    }

    pub fn servers(&self) -> Vec<SocketAddr> {
        lock(&self.state).servers.keys().copied().collect()
    }

    pub fn heartbeats(&self) -> usize {
        lock(&self.state).heartbeats
    }
}

impl MasterState {
    fn answer(&mut self, text: &str, from: SocketAddr) -> Vec<Vec<u8>> {
        let from = SocketAddr::new(from.ip().to_canonical(), from.port());
        if text == "heartbeat DarkPlaces\n" {
            self.heartbeats += 1;
            // With the punctuation that dpmaster's own may have.
            let challenge = format!("^{}'`$<{{|~", self.heartbeats);
            let query = packet(format!("getinfo {challenge}"));
            self.challenges.insert(from, challenge);
            return vec![query];
        }
        if let Some(info) = text.strip_prefix("infoResponse\n\\") {
            if let Some(game) = self.check(info, from) {
                self.servers.insert(from, Some(game));
            }
            return Vec::new();
        }
        match text.split(' ').collect::<Vec<_>>()[..] {
            [command @ ("getservers" | "getserversExt"), game, protocol, ..] => {
                let is_wanted = |(server, version): &(&SocketAddr, &Option<[String; 2]>)| {
                    (server.is_ipv4() || command == "getserversExt")
                        && version.as_ref().is_none_or(|version| *version == [game, protocol])
                };
                let servers: Vec<_> = self.servers.iter().filter(is_wanted).map(|(server, _)| *server).collect();
                list_packets(&format!("{command}Response"), &servers)
            }
            _ => Vec::new(),
        }
    }

    /// The game and protocol in `info`, if dpmaster would accept it.
    fn check(&self, info: &str, from: SocketAddr) -> Option<[String; 2]> {
        let fields: Vec<&str> = info.split('\\').collect();
        let value = |key| fields.as_chunks::<2>().0.iter().find(|[name, _]| *name == key).map(|[_, value]| *value);
        let number = |key| value(key)?.parse::<u32>().ok();
        let has_spaces = ["gamename", "gametype"].into_iter().filter_map(value).any(|value| value.contains(' '));
        let is_valid = value("challenge")? == self.challenges.get(&from)?
            && number("sv_maxclients")? > 0
            && number("clients").is_some()
            && !has_spaces;
        is_valid.then_some([value("gamename")?.to_owned(), number("protocol")?.to_string()])
    }
}

fn lock(state: &Mutex<MasterState>) -> MutexGuard<'_, MasterState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
