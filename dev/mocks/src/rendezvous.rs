//! A pkarr relay that answers as iroh-dns-server does: it keeps the latest packet that each key has signed.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use iroh::{PublicKey, SecretKey};
use iroh_dns::pkarr::SignedPacket;
use ring::{hmac, pbkdf2};
use tiny_http::{Header, Method, Request, Response, ResponseBox, Server};

/// Runs on its own thread, until it is dropped.
pub struct Rendezvous {
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct State {
    packets: BTreeMap<PublicKey, SignedPacket>,
    requests: usize,
    keeps_first_packets: bool,
    /// Answers in place of the store.
    fault: Option<Box<dyn Fn() -> ResponseBox + Send>>,
}

impl Rendezvous {
    /// Listens on a free port of `ip`.
    pub fn start(ip: IpAddr) -> Self {
        let server = Arc::new(Server::http((ip, 0)).expect("the rendezvous can listen"));
        let state = Arc::<Mutex<State>>::default();
        let (serving, served) = (server.clone(), state.clone());
        let thread = std::thread::spawn(move || {
            for mut request in serving.incoming_requests() {
                let response = lock(&served).answer(&mut request);
                let _ = request.respond(response);
            }
        });
        Self { server, state, thread: Some(thread) }
    }

    pub fn url(&self) -> String {
        format!("http://{}/pkarr", self.server.server_addr())
    }

    /// How many requests it has had.
    pub fn requests(&self) -> usize {
        lock(&self.state).requests
    }

    /// Loses every packet.
    pub fn forget(&self) {
        lock(&self.state).packets.clear();
    }

    /// Puts nonsense in place of the record of `code`, as any of its guests could.
    pub fn overwrite(&self, code: &str) {
        let (mut root, rounds) = ([0; 32], 100_000.try_into().expect("it is not zero"));
        let (salt, code) = (b"systemflare invite secrets", code.replace('-', ""));
        pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA256, rounds, salt, code.as_bytes(), &mut root);
        let key = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &root), b"signing");
        let key = SecretKey::from_bytes(key.as_ref().try_into().expect("SHA-256 gives 32 bytes"));
        let packet = SignedPacket::from_txt_strings(&key, "_systemflare", ["nonsense"], 30).expect("it is short");
        assert!(lock(&self.state).packets.insert(key.public(), packet).is_some(), "{code} has no record");
    }

    /// From now on a key's packet is never replaced, as if by a stale cache.
    pub fn keep_first_packets(&self) {
        lock(&self.state).keeps_first_packets = true;
    }

    /// From now on every request gets `status`, and a body that never ends.
    pub fn babble(&self, status: u16) {
        self.fail(move || Response::new(status.into(), Vec::new(), std::io::repeat(b'x'), None, None).boxed());
    }

    /// From now on every request is redirected to `url`.
    pub fn redirect(&self, url: &str) {
        let location = Header::from_bytes("Location", url).expect("a valid header");
        self.fail(move || Response::empty(307).with_header(location.clone()).boxed());
    }

    fn fail(&self, fault: impl Fn() -> ResponseBox + Send + 'static) {
        lock(&self.state).fault = Some(Box::new(fault));
    }
}

impl Drop for Rendezvous {
    fn drop(&mut self) {
        self.server.unblock();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl State {
    fn answer(&mut self, request: &mut Request) -> ResponseBox {
        self.requests += 1;
        if let Some(fault) = &self.fault {
            return fault();
        }
        let status = |code: u16| Response::empty(code).boxed();
        let Some(key) = request.url().strip_prefix("/pkarr/") else { return status(404) };
        let Ok(key) = PublicKey::from_z32(key) else { return status(400) };
        if *request.method() != Method::Put {
            let found = self.packets.get(&key);
            return found.map_or_else(|| status(404), |packet| Response::from_data(packet.to_relay_payload()).boxed());
        }
        let mut payload = Vec::new();
        let _ = request.as_reader().read_to_end(&mut payload);
        let Ok(packet) = SignedPacket::from_relay_payload(&key, &payload) else { return status(400) };
        if !self.packets.get(&key).is_some_and(|old| self.keeps_first_packets || old.more_recent_than(&packet)) {
            self.packets.insert(key, packet);
        }
        status(204)
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
