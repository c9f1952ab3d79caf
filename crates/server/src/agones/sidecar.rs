//! A client of the REST API of Agones' SDK server, the sidecar that runs in the game server's pod.

use std::io::Read;

use serde::Deserialize;

const TIMEOUT_SECONDS: u64 = 2;
const MAX_HEADER_BYTES: usize = 16 << 10;
/// Kubernetes allows an object 256 KiB of annotations.
const MAX_BODY_BYTES: u64 = 1 << 20;

/// Where the game server is in Agones' life cycle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum GameServerState {
    /// Agones is waiting to hear that the server is ready.
    #[serde(alias = "PortAllocation", alias = "Creating", alias = "Starting")]
    Scheduled,
    Ready,
    Reserved,
    Allocated,
    /// On its way to `Ready`, or on its way out.
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct GameServer {
    status: GameServerStatus,
}

#[derive(Deserialize)]
struct GameServerStatus {
    state: GameServerState,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SidecarError {
    #[error(transparent)]
    Http(#[from] minreq::Error),
    #[error("it answered with the status {0}")]
    Status(u16),
    #[error("its answer cannot be read")]
    Unreadable,
}

/// Each call blocks for up to two seconds.
#[derive(Clone, Copy)]
pub(super) struct Sidecar {
    pub(super) port: u16,
}

impl Sidecar {
    /// `call` is `ready`, `health`, `allocate` or `shutdown`.
    pub(super) fn post(&self, call: &str) -> Result<(), SidecarError> {
        send(minreq::post(self.url(call)).with_header("Content-Type", "application/json").with_body("{}")).map(drop)
    }

    pub(super) fn state(&self) -> Result<GameServerState, SidecarError> {
        let body = send(minreq::get(self.url("gameserver")))?;
        let server: GameServer = serde_json::from_slice(&body).map_err(|_| SidecarError::Unreadable)?;
        Ok(server.status.state)
    }

    fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }
}

fn send(request: minreq::Request) -> Result<Vec<u8>, SidecarError> {
    let response = (request.with_timeout(TIMEOUT_SECONDS).with_follow_redirects(false))
        .with_max_status_line_length(MAX_HEADER_BYTES)
        .with_max_headers_size(MAX_HEADER_BYTES)
        .send_lazy()?;
    if response.status_code != 200 {
        return Err(SidecarError::Status(response.status_code));
    }
    let mut body = Vec::new();
    Read::take(response, MAX_BODY_BYTES).read_to_end(&mut body).map_err(|_| SidecarError::Unreadable)?;
    Ok(body)
}
