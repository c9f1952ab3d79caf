//! What a guest sends before its link starts: proof that it has the code, and proof of its installation's key.
//!
//! An endpoint's own key is a throwaway. So a relay cannot follow a player from match to match, and games that share
//! an installation can meet. Both proofs are tied to the TLS session, so the host cannot use them anywhere else.

use iroh::endpoint::Connection;
use ring::hmac;
use systemflare_net::PlayerKey;
use systemflare_transport::{InstallationKey, KeyProof};

/// A MAC under the code, a public key and a signature.
const PROOFS_BYTES: usize = 32 + 32 + 64;

type Session = [u8; 32];

/// The guest's side. `None` if the connection has closed.
pub(crate) async fn send_proofs(connection: &Connection, admission: &hmac::Key, key: &InstallationKey) -> Option<()> {
    let proofs = make_proofs(&session(connection)?, admission, key);
    let (mut stream, _) = connection.open_bi().await.ok()?;
    stream.write_all(&proofs).await.ok()?;
    stream.finish().ok()
}

/// The host's side: the guest's key, if both proofs hold.
pub(crate) async fn receive_proofs(connection: &Connection, admission: &hmac::Key) -> Option<PlayerKey> {
    let (_, mut stream) = connection.accept_bi().await.ok()?;
    let proofs = stream.read_to_end(PROOFS_BYTES).await.ok()?;
    check_proofs(&proofs, &session(connection)?, admission)
}

/// A secret that only the two ends of this connection have (RFC 8446, section 7.5).
fn session(connection: &Connection) -> Option<Session> {
    let mut session = Session::default();
    connection.export_keying_material(&mut session, b"EXPORTER-systemflare-invite", b"").ok()?;
    Some(session)
}

fn make_proofs(session: &Session, admission: &hmac::Key, key: &InstallationKey) -> Vec<u8> {
    let KeyProof { key, signature } = key.prove(session);
    [hmac::sign(admission, session).as_ref(), &key.0, &signature].concat()
}

fn check_proofs(proofs: &[u8], session: &Session, admission: &hmac::Key) -> Option<PlayerKey> {
    let (mac, rest) = proofs.split_first_chunk::<32>()?;
    hmac::verify(admission, session, mac).ok()?;
    let (key, signature) = rest.split_first_chunk()?;
    KeyProof { key: PlayerKey(*key), signature: signature.try_into().ok()? }.verify(session)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn proofs_hold_only_for_their_own_code_session_and_key() {
        let [code, other_code] = [b"one", b"two"].map(|secret| hmac::Key::new(hmac::HMAC_SHA256, secret));
        let (session, other_session) = ([1; 32], [2; 32]);
        let (ann, ben) = (InstallationKey::temporary(), InstallationKey::temporary());
        let proofs = make_proofs(&session, &code, &ann);
        assert_eq!((proofs.len(), check_proofs(&proofs, &session, &code)), (PROOFS_BYTES, Some(ann.public())));

        let (mac, signature) = (&proofs[..32], &proofs[64..]);
        let forgeries = [
            make_proofs(&session, &other_code, &ann),
            make_proofs(&other_session, &code, &ann),
            // Another host, which has this code too, passes on the proof that Ann gave it.
            [mac, &make_proofs(&other_session, &other_code, &ann)[32..]].concat(),
            [mac, &ben.public().0, signature].concat(),
            proofs[..PROOFS_BYTES - 1].to_vec(),
            Vec::new(),
        ];
        for (index, forgery) in forgeries.iter().enumerate() {
            assert_eq!(check_proofs(forgery, &session, &code), None, "{index}");
        }
    }
}
