//! Running a [`Server`] on the network, on its own thread. Both the listen server and the dedicated one use this.

pub(crate) mod bans;
mod discovery;
mod moderation;
mod monitor;
mod reachability;
mod server_thread;

use std::io::ErrorKind;
use std::net::{Ipv6Addr, SocketAddr};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use bans::BanList;
pub use monitor::ServerMonitor;
pub use reachability::Reachability;
use server_thread::{ServerCommand, ServerThread};
use systemflare_net::PlayerKey;
use systemflare_sim::Level;
use systemflare_store::UserDir;
use systemflare_transport::lan::{self, LeaseDir, PortForwarding};
use systemflare_transport::{Admission, DEFAULT_PORT, Fingerprint, QuicListener, ServerIdentity, Services};

use crate::{ClientInfo, HostError, Server, ServerRules, ServerStatus, SetupChange, WarmUp};

/// A server's rules and its network settings.
#[derive(Debug, Clone)]
pub struct HostConfig {
    pub rules: ServerRules,
    /// Port 0 picks a free one.
    pub bind: SocketAddr,
    pub admission: Admission,
    /// Whether to advertise on the LAN. A server that is bound to loopback never does.
    pub announce: bool,
    /// Whether to ask the router to forward the port.
    pub upnp: bool,
    /// Whom an invite or the public list may contact. Nobody is contacted until the handle is asked for one.
    pub services: Services,
}

impl HostConfig {
    /// The default port on every interface, open to anybody, advertised on the LAN, with no UPnP and no services.
    pub fn new(rules: ServerRules) -> Self {
        Self {
            rules,
            bind: (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            admission: Admission::Anybody,
            announce: true,
            upnp: false,
            services: Services::default(),
        }
    }
}

/// Owns a running server's thread.
///
/// Queries never block, and commands block until the current tick ends. Dropping it disconnects the clients and stops
/// the server, which takes about half a second.
pub struct ServerHandle {
    address: SocketAddr,
    lan: Option<SocketAddr>,
    admission: Admission,
    fingerprint: Fingerprint,
    services: Services,
    is_public: bool,
    /// The key of the game that this server runs in, if it does.
    host_key: Option<PlayerKey>,
    bans: BanList,
    monitor: ServerMonitor,
    /// Dropping the sender stops the thread.
    running: Option<(mpsc::Sender<ServerCommand>, JoinHandle<()>)>,
    forwarding: Option<PortForwarding>,
}

impl ServerHandle {
    /// Binds the port and starts the first match. The key and the bans persist in `user_dir`, if there is one.
    pub fn start(config: HostConfig, user_dir: Option<&UserDir>) -> Result<Self, HostError> {
        let bans = BanList::open(user_dir.map(|user_dir| user_dir.join("bans.toml")))?;
        let identity = match user_dir {
            Some(user_dir) => ServerIdentity::open(&user_dir.join("server-key.toml"))?,
            None => ServerIdentity::generate().map_err(HostError::System)?,
        };
        let listener = QuicListener::bind(config.bind, &identity, config.admission).map_err(|cause| {
            if cause.kind() == ErrorKind::AddrInUse {
                HostError::PortInUse(config.bind.port())
            } else {
                HostError::Listen(config.bind, cause)
            }
        })?;
        let (address, admission, upnp) = (listener.address(), config.admission, config.upnp);
        let services = config.services.clone().for_server(address.ip());
        let host_key = match config.rules.warm_up {
            WarmUp::Hosted { host } => host,
            WarmUp::Off | WarmUp::Timed(_) => None,
        };
        let server = ServerThread::new(listener, config, bans.all());
        let monitor = server.monitor();
        let (sender, commands) = mpsc::channel();
        let thread = std::thread::Builder::new().name("server".to_owned()).spawn(move || server.run(&commands));
        let running = Some((sender, thread.map_err(HostError::System)?));
        let forwarding = upnp.then(|| PortForwarding::start(address, user_dir.map(LeaseDir::of)));
        Ok(Self {
            address,
            lan: lan::address(address),
            admission,
            fingerprint: identity.fingerprint(),
            services,
            is_public: false,
            host_key,
            bans,
            monitor,
            running,
            forwarding,
        })
    }

    /// The bound address. The host's own game connects to it, converted to a `ServerAddress`.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn reachability(&self) -> Reachability {
        Reachability {
            bound: self.address,
            lan: self.lan,
            admission: self.admission,
            forwarding: self.forwarding.as_ref().map(PortForwarding::state),
        }
    }

    /// The fingerprint that clients pin.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// False if the server's thread or the listener's has failed.
    pub fn is_running(&self) -> bool {
        self.running.as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// Up to a tenth of a second old.
    pub fn status(&self) -> ServerStatus {
        self.monitor.lock().status.clone()
    }

    /// Up to a tenth of a second old.
    pub fn clients(&self) -> Vec<ClientInfo> {
        self.monitor.lock().clients.clone()
    }

    /// For watching the server from another thread.
    pub fn monitor(&self) -> ServerMonitor {
        self.monitor.clone()
    }

    /// Ends the warm-up or the vote now. Returns false during a match.
    pub fn start_match(&self) -> bool {
        self.call(Server::start_match).unwrap_or_default()
    }

    /// Ends the match.
    pub fn return_to_warm_up(&self) {
        self.call(Server::return_to_warm_up);
    }

    /// See [`Server::change_setup`].
    pub fn change_setup(&self, change: SetupChange) {
        self.call(move |server| server.change_setup(change));
    }

    /// Ends the match, and starts one on `level`. The rotation continues after it.
    pub fn change_level(&self, level: Arc<Level>) {
        self.call(move |server| server.change_level(level));
    }

    /// Broadcasts a notice from the operator.
    pub(crate) fn say(&self, text: &str) {
        let text = text.to_owned();
        self.call(move |server| server.say(&text));
    }

    /// Waits for the current tick to end, so that [`Self::status`] and [`Self::clients`] are up to date.
    pub(crate) fn refresh(&self) {
        self.call(|_| ());
    }

    fn call<T: Send + 'static>(&self, work: impl FnOnce(&mut Server) -> T + Send + 'static) -> Option<T> {
        self.call_thread(|thread| work(&mut thread.server))
    }

    /// Runs `work` on the server's thread, and waits until the shared status reflects it. `None` if it has ended.
    fn call_thread<T: Send + 'static>(&self, work: impl FnOnce(&mut ServerThread) -> T + Send + 'static) -> Option<T> {
        let (reply, result) = mpsc::channel();
        let command = move |thread: &mut ServerThread| drop(reply.send(thread.execute(work)));
        self.running.as_ref()?.0.send(Box::new(command)).ok()?;
        result.recv().ok()
    }
}

impl Drop for ServerHandle {
    fn drop(&mut self) {
        if let Some((commands, thread)) = self.running.take() {
            drop(commands);
            // The UPnP port closes while the server's thread disconnects the clients.
            self.forwarding = None;
            let _ = thread.join();
        }
    }
}
