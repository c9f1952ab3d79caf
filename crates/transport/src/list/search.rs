//! A client's search of the list: it asks each master for addresses, and each address about its server.
//!
//! Every exchange has a connected socket of its own, so the system drops whatever anybody else sends to it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use systemflare_net::PeerId;
use tokio::net::UdpSocket;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::resolve::resolve;
use super::{InfoReply, MasterReply, master_may_list, packet};
use crate::lan::ServerInfo;
use crate::{ServerAddress, quic};

/// For each address of a master, so that one master cannot crowd out another.
const MAX_SERVERS_PER_MASTER: usize = 256;
/// As many as dpmaster itself lists, so that a master cannot aim all of the queries at one machine.
const MAX_SERVERS_PER_MACHINE: usize = 32;
const MAX_CONCURRENT_QUERIES: usize = 64;
const MASTER_TRIES: u32 = 3;
const SERVER_TRIES: u32 = 2;
const TRY_TIMEOUT: Duration = Duration::from_millis(700);
/// The wait after the end of a list, for packets that it has overtaken.
const LINGER: Duration = Duration::from_millis(100);
/// A master sends at most 1,400 bytes in a packet.
const MAX_PACKET_BYTES: usize = 2048;

/// A server that has answered. Only its address and its ping are not its own word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ListedServer {
    pub address: SocketAddr,
    pub ping: Duration,
    pub info: ServerInfo,
    pub bots: u16,
    /// See [`InfoReply::instance`].
    pub instance: Option<u32>,
}

/// Why a master gave no list.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MasterError {
    #[error("cannot find the master {0}; check the spelling and your connection")]
    UnknownName(ServerAddress),
    #[error("no answer from the master {0}")]
    NoAnswer(ServerAddress),
    #[error("cannot use the network: {0}")]
    System(String),
}

/// What a search has found so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SearchResults {
    /// Those with the most people come first, and then the nearest.
    pub servers: Vec<ListedServer>,
    /// Whether any master has answered, even with an empty list.
    pub has_list: bool,
    pub errors: Vec<MasterError>,
    pub is_finished: bool,
}

enum Finding {
    Master(Result<(), MasterError>),
    Server(ListedServer),
}

impl SearchResults {
    fn add(&mut self, finding: Finding) {
        match finding {
            Finding::Master(Ok(())) => self.has_list = true,
            Finding::Master(Err(error)) => self.errors.push(error),
            Finding::Server(server) => self.add_server(server),
        }
    }

    /// A server that answers at both an IPv4 and an IPv6 address is listed once, at the first of those.
    fn add_server(&mut self, server: ListedServer) {
        let is_twin = |other: &ListedServer| {
            server.instance.is_some()
                && other.instance == server.instance
                && other.address.is_ipv4() != server.address.is_ipv4()
        };
        if server.address.is_ipv6() && self.servers.iter().any(is_twin) {
            return;
        }
        self.servers.retain(|other| !is_twin(other));
        self.servers.push(server);
        self.servers.sort_by_key(|server| (Reverse(server.info.players), server.ping));
    }
}

/// A search, which runs on its own thread. Dropping it stops the search.
pub struct ServerSearch {
    findings: Receiver<Finding>,
    results: SearchResults,
    _stop: oneshot::Sender<()>,
}

impl ServerSearch {
    /// Contacts `masters`, and then the servers that they list.
    pub fn start(masters: &[ServerAddress]) -> Self {
        let ((found, findings), (stop, stopped)) = (channel(), oneshot::channel());
        let masters = masters.to_vec();
        let task = async move {
            tokio::select! {
                () = search(masters, found) => {}
                _ = stopped => {}
            }
        };
        let started = quic::runtime().and_then(|runtime| quic::spawn(runtime, task));
        let errors = started.err().map(|cause| MasterError::System(cause.to_string())).into_iter().collect();
        Self { findings, results: SearchResults { errors, ..SearchResults::default() }, _stop: stop }
    }

    /// Takes in what has been found since the last call. It does not block.
    pub fn poll(&mut self) -> &SearchResults {
        loop {
            match self.findings.try_recv() {
                Ok(finding) => self.results.add(finding),
                Err(reason) => {
                    self.results.is_finished = reason == TryRecvError::Disconnected;
                    return &self.results;
                }
            }
        }
    }

    /// As of the last [`Self::poll`].
    pub fn results(&self) -> &SearchResults {
        &self.results
    }

    /// Blocks until the search ends.
    pub fn wait(mut self) -> SearchResults {
        for finding in &self.findings {
            self.results.add(finding);
        }
        SearchResults { is_finished: true, ..self.results }
    }
}

async fn search(masters: Vec<ServerAddress>, found: Sender<Finding>) {
    let (listed, mut addresses) = unbounded_channel();
    let master_tasks: JoinSet<()> =
        masters.into_iter().map(|master| ask_master(master, listed.clone(), found.clone())).collect();
    drop(listed);
    let (mut asked, mut queries) = (BTreeSet::<SocketAddr>::new(), JoinSet::new());
    while let Some(address) = addresses.recv().await {
        let machine = |address: SocketAddr| PeerId::from(address.ip()).rate_limit_key();
        let on_machine = asked.iter().filter(|other| machine(**other) == machine(address)).count();
        if on_machine >= MAX_SERVERS_PER_MACHINE || !asked.insert(address) {
            continue;
        }
        if queries.len() >= MAX_CONCURRENT_QUERIES {
            queries.join_next().await;
        }
        let found = found.clone();
        queries.spawn(async move {
            if let Some(server) = ask_server(address).await {
                drop(found.send(Finding::Server(server)));
            }
        });
    }
    master_tasks.join_all().await;
    queries.join_all().await;
}

async fn ask_master(master: ServerAddress, listed: UnboundedSender<SocketAddr>, found: Sender<Finding>) {
    let addresses = resolve(&master).await;
    let lists: JoinSet<bool> = addresses.iter().map(|address| read_list(*address, listed.clone())).collect();
    let result = if addresses.is_empty() {
        Err(MasterError::UnknownName(master))
    } else if lists.join_all().await.contains(&true) {
        Ok(())
    } else {
        Err(MasterError::NoAnswer(master))
    };
    drop(found.send(Finding::Master(result)));
}

/// Passes on the servers that `master` lists and may list. Returns whether it answered.
async fn read_list(master: SocketAddr, listed: UnboundedSender<SocketAddr>) -> bool {
    let Ok(socket) = connect(master).await else { return false };
    let (mut servers, mut has_answered, mut has_ended) = (BTreeSet::new(), false, false);
    for _ in 0..MASTER_TRIES {
        if has_ended || socket.send(&packet::get_servers(master)).await.is_err() {
            break;
        }
        let mut deadline = Instant::now() + TRY_TIMEOUT;
        while let Some(packet) = receive(&socket, deadline).await {
            let Some(reply) = MasterReply::decode(&packet) else { continue };
            for server in reply.servers.into_iter().filter(|server| master_may_list(master.ip(), *server)) {
                if servers.len() < MAX_SERVERS_PER_MASTER && servers.insert(server) {
                    let _ = listed.send(server);
                }
            }
            has_answered = true;
            if reply.is_last {
                (has_ended, deadline) = (true, deadline.min(Instant::now() + LINGER));
            }
        }
    }
    has_answered
}

async fn ask_server(address: SocketAddr) -> Option<ListedServer> {
    let socket = connect(address).await.ok()?;
    // Each try has a challenge that cannot be guessed, so a server cannot lower its ping by answering early.
    let mut tries = Vec::new();
    for _ in 0..SERVER_TRIES {
        let (challenge, sent_at) = (format!("{:016x}", RandomState::new().hash_one(address)), Instant::now());
        socket.send(&packet::encode(&format!("getinfo {challenge}"))).await.ok()?;
        tries.push((challenge, sent_at));
        while let Some(packet) = receive(&socket, sent_at + TRY_TIMEOUT).await {
            if let Some(InfoReply { info, bots, challenge, instance, is_withdrawn }) = InfoReply::decode(&packet)
                && let Some((_, sent_at)) = tries.iter().find(|(sent, _)| *sent == challenge)
            {
                return (!is_withdrawn).then(|| ListedServer {
                    address,
                    ping: sent_at.elapsed(),
                    info,
                    bots,
                    instance,
                });
            }
        }
    }
    None
}

async fn connect(peer: SocketAddr) -> io::Result<UdpSocket> {
    // An exchange on loopback opens no port to the outside.
    let local: IpAddr = match (peer.is_ipv4(), peer.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let socket = UdpSocket::bind((local, 0)).await?;
    socket.connect(peer).await?;
    Ok(socket)
}

/// The next packet. `None` at the deadline, even during a flood, and if the peer's port turns out to be closed.
async fn receive(socket: &UdpSocket, deadline: Instant) -> Option<Vec<u8>> {
    if Instant::now() >= deadline {
        return None;
    }
    let mut packet = vec![0; MAX_PACKET_BYTES];
    let length = timeout_at(deadline, socket.recv(&mut packet)).await.ok()?.ok()?;
    packet.truncate(length);
    Some(packet)
}
