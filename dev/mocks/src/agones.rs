//! A stand-in for the REST API of Agones' SDK server, the sidecar of a game server in a fleet.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use serde_json::json;
use tiny_http::{Method, Request, Response, Server};

/// Listens on loopback until it is dropped.
pub struct AgonesSidecar {
    server: Arc<Server>,
    port: u16,
    record: Arc<Mutex<SidecarRecord>>,
    thread: Option<JoinHandle<()>>,
}

/// What the sidecar has heard, and how it behaves. A test may change any of it.
#[derive(Debug, Clone, Default)]
pub struct SidecarRecord {
    /// The game server's, as Agones names them.
    pub state: String,
    /// The path of each accepted call that changes the state, in order.
    pub calls: Vec<String>,
    pub health_pings: usize,
    /// Of every kind, failed ones included.
    pub requests: usize,
    pub fault: Option<SidecarFault>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SidecarFault {
    /// Answers with 503, as the real one does until its gRPC side is up.
    Unavailable,
    /// Takes requests, and never answers.
    Silent,
    /// Answers with 200 and something that is not JSON.
    Garbled,
}

impl AgonesSidecar {
    /// Port 0 picks a free one. Panics if it cannot listen.
    pub fn start(port: u16) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).expect("the port is free");
        let port = listener.local_addr().expect("the socket is bound").port();
        let server = Arc::new(Server::from_listener(listener, None).expect("plain HTTP needs no set-up"));
        let record = Arc::new(Mutex::new(SidecarRecord { state: "Scheduled".to_owned(), ..SidecarRecord::default() }));
        let (requests, shared) = (server.clone(), record.clone());
        let thread = std::thread::spawn(move || {
            // Dropping a request would answer it.
            let mut unanswered = Vec::new();
            for request in requests.incoming_requests() {
                unanswered.extend(serve(request, &mut shared.lock().unwrap_or_else(PoisonError::into_inner)));
            }
        });
        Self { server, port, record, thread: Some(thread) }
    }

    /// The value for `AGONES_SDK_HTTP_PORT`.
    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn record(&self) -> MutexGuard<'_, SidecarRecord> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for AgonesSidecar {
    fn drop(&mut self) {
        self.server.unblock();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Returns the request if it is to go unanswered.
fn serve(mut request: Request, record: &mut SidecarRecord) -> Option<Request> {
    record.requests += 1;
    let (status, body) = match record.fault {
        Some(SidecarFault::Silent) => return Some(request),
        Some(SidecarFault::Unavailable) => (503, json!({ "code": 14, "message": "connection error" }).to_string()),
        Some(SidecarFault::Garbled) => (200, "<html>\u{1b}[2J".to_owned()),
        None => answer(&mut request, record),
    };
    let _ = request.respond(Response::from_string(body).with_status_code(status));
    None
}

fn answer(request: &mut Request, record: &mut SidecarRecord) -> (u16, String) {
    const STATE_CHANGES: [(&str, &str); 3] =
        [("/ready", "Ready"), ("/allocate", "Allocated"), ("/shutdown", "Shutdown")];
    let path = request.url().to_owned();
    if *request.method() == Method::Get && path == "/gameserver" {
        return (200, json!({ "object_meta": { "name": "mock" }, "status": { "state": record.state } }).to_string());
    }
    let body: Option<serde_json::Value> = serde_json::from_reader(request.as_reader()).ok();
    if *request.method() != Method::Post || body != Some(json!({})) {
        return (400, json!({ "code": 3, "message": "expected a POST of {}" }).to_string());
    }
    if path == "/health" {
        record.health_pings += 1;
    } else if let Some((_, state)) = STATE_CHANGES.into_iter().find(|(known, _)| *known == path) {
        record.state = state.to_owned();
        record.calls.push(path);
    } else {
        return (404, json!({ "code": 5, "message": "Not Found" }).to_string());
    }
    (200, "{}".to_owned())
}
