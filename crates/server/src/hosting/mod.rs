//! A server on the network, running on a thread of its own.

pub(crate) mod bans;
mod reachability;
mod server_thread;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;

use bans::{Ban, BanList};
pub use reachability::Reachability;
use server_thread::{ServerCommand, ServerThread, SharedStatus};
use systemflare_sim::Level;
use systemflare_store::UserDir;
use systemflare_transport::lan::{self, LeaseDir, PortForwarding};
use systemflare_transport::{Admission, DEFAULT_PORT, Fingerprint, QuicListener, ServerIdentity};

use crate::{ClientId, ClientInfo, HostError, Server, ServerRules, ServerStatus};

/// All that a server is started with.
#[derive(Debug, Clone)]
pub struct HostConfig {
    /// What it plays, and whom it lets in.
    pub rules: ServerRules,
    /// Where it listens. Port 0 picks a free one.
    pub bind: SocketAddr,
    /// Whose calls it answers.
    pub admission: Admission,
    /// Whether it shows in lists on the LAN. One that is bound to loopback never does.
    pub announce: bool,
    /// Whether it asks the router to forward its port.
    pub upnp: bool,
}

impl HostConfig {
    /// At the default port of every address, for anybody, announced on the LAN, with the router left alone.
    pub fn new(rules: ServerRules) -> Self {
        Self {
            rules,
            bind: (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            admission: Admission::Anybody,
            announce: true,
            upnp: false,
        }
    }
}

/// The host's hold on a running server.
///
/// Looking at it never waits, and an order waits for the end of a tick. Dropping it tells the guests and stops the
/// server, which takes about half a second.
pub struct ServerHandle {
    address: SocketAddr,
    lan: Option<SocketAddr>,
    admission: Admission,
    fingerprint: Fingerprint,
    bans: BanList,
    shared: Arc<Mutex<SharedStatus>>,
    running: Option<(mpsc::Sender<ServerCommand>, JoinHandle<()>)>,
    forwarding: Option<PortForwarding>,
}

impl ServerHandle {
    /// Starts listening and playing. The server's key and its bans are kept in `home`, and with none they are not kept.
    pub fn start(config: HostConfig, home: Option<&UserDir>) -> Result<Self, HostError> {
        let bans = BanList::open(home.map(|home| home.join("bans.toml")))?;
        let identity = match home {
            Some(home) => ServerIdentity::open(&home.join("server-key.toml"))?,
            None => ServerIdentity::generate().map_err(HostError::System)?,
        };
        let listener =
            QuicListener::bind(config.bind, &identity, config.admission).map_err(|cause| match cause.kind() {
                ErrorKind::AddrInUse => HostError::PortInUse(config.bind.port()),
                _ => HostError::Listen(config.bind, cause),
            })?;
        let (address, admission, upnp) = (listener.address(), config.admission, config.upnp);
        let runner = ServerThread::new(listener, config, bans.all());
        let (shared, (sender, commands)) = (runner.shared(), mpsc::channel());
        let thread = std::thread::Builder::new().name("server".to_owned()).spawn(move || runner.run(&commands));
        let running = Some((sender, thread.map_err(HostError::System)?));
        let forwarding = upnp.then(|| PortForwarding::start(address, home.map(LeaseDir::of)));
        Ok(Self {
            address,
            lan: lan::address(address),
            admission,
            fingerprint: identity.fingerprint(),
            bans,
            shared,
            running,
            forwarding,
        })
    }

    /// Where it is listening. Made into a `ServerAddress`, it is what the host's own game dials.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Who can get to it, and how far the router has got.
    pub fn reachability(&self) -> Reachability {
        Reachability {
            bound: self.address,
            lan: self.lan,
            admission: self.admission,
            forwarding: self.forwarding.as_ref().map(PortForwarding::state),
        }
    }

    /// What players' games know it by.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// False only if the server has crashed, or can no longer hear the network.
    pub fn is_running(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// What is being played, as of a tenth of a second ago at most.
    pub fn status(&self) -> ServerStatus {
        self.shared().status.clone()
    }

    /// Who is here, likewise.
    pub fn clients(&self) -> Vec<ClientInfo> {
        self.shared().clients.clone()
    }

    /// Removes a guest, who may come back. Says whether there was one.
    pub fn kick(&self, client: ClientId) -> bool {
        self.call(move |server| server.kick(client)).unwrap_or_default()
    }

    /// Removes everybody at `address` and keeps them out. If the ban cannot be saved, it holds until the server stops.
    pub fn ban(&mut self, address: IpAddr) -> Result<(), HostError> {
        let address = address.to_canonical();
        self.refresh();
        let there = self.clients().into_iter().filter(|guest| guest.address.ip() == address);
        let note = there.map(|guest| guest.name).collect::<Vec<_>>().join(", ");
        self.call(move |server| server.ban(address));
        Ok(self.bans.add(Ban { address, note })?)
    }

    /// Lifts a ban, and says whether there was one.
    pub(crate) fn unban(&mut self, address: IpAddr) -> Result<bool, HostError> {
        let was_banned = self.call(move |server| server.unban(address)).unwrap_or_default();
        self.bans.remove(address.to_canonical())?;
        Ok(was_banned)
    }

    /// Every ban that holds, oldest first.
    pub(crate) fn bans(&self) -> &[Ban] {
        self.bans.all()
    }

    /// Ends the match, and starts one on `level`. The rotation goes on after it.
    pub fn change_level(&self, level: Arc<Level>) {
        self.call(move |server| server.change_level(level));
    }

    /// Tells everybody something.
    pub(crate) fn say(&self, text: &str) {
        let text = text.to_owned();
        self.call(move |server| server.say(&text));
    }

    /// Waits for the tick to end, so that [`Self::status`] and [`Self::guests`] are of this moment.
    pub(crate) fn refresh(&self) {
        self.call(|_| ());
    }

    fn shared(&self) -> MutexGuard<'_, SharedStatus> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has the server's thread do `work`, and waits until the board shows it. `None` if the server has crashed.
    fn call<T: Send + 'static>(&self, work: impl FnOnce(&mut Server) -> T + Send + 'static) -> Option<T> {
        let (reply, result) = mpsc::channel();
        let command = move |runner: &mut ServerThread| drop(reply.send(runner.execute(work)));
        self.running.as_ref()?.0.send(Box::new(command)).ok()?;
        result.recv().ok()
    }
}

impl Drop for ServerHandle {
    fn drop(&mut self) {
        if let Some((commands, thread)) = self.running.take() {
            drop(commands);
            // The router is told while the farewells go out.
            self.forwarding = None;
            let _ = thread.join();
        }
    }
}
