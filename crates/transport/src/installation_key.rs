//! The installation's Ed25519 key, by which servers know a player for rejoining and bans.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use rcgen::{PKCS_ED25519, SigningKey};
use ring::signature::{ED25519, UnparsedPublicKey};
use serde::Deserialize;
use systemflare_datafile::{FileError, SourceFile, Spanned};
use systemflare_net::PlayerKey;
use systemflare_store::UserDir;

use crate::key_file::{KeyFile, SelfSignedKey};

/// Signed before the session, so that a proof is never a valid signature in TLS, where the same key is used.
const PROOF_CONTEXT: &[u8] = b"systemflare player key\0";

/// The private half of a [`PlayerKey`]. All the players at one installation share it.
#[derive(Clone)]
pub struct InstallationKey(pub(crate) Arc<SelfSignedKey>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerKeyFile {
    player_key: Spanned<String>,
}

impl KeyFile for PlayerKeyFile {
    const COMMENT: &str = "This installation's private key. Whoever has it can pass for you on a server.";
    const FIELD: &str = "player_key";

    fn into_field(self) -> Spanned<String> {
        self.player_key
    }
}

impl InstallationKey {
    /// The key in the player's folder, which is made on first use.
    ///
    /// If it cannot be read or made, that is logged and the key is a temporary one, so that the player can still play.
    pub fn of(user_dir: Option<&UserDir>) -> Self {
        let Some(user_dir) = user_dir else { return Self::temporary() };
        Self::open(&user_dir.join("player-key.toml")).unwrap_or_else(|error| {
            tracing::warn!("{error}; playing with a temporary key");
            Self::temporary()
        })
    }

    /// Reads the key at `path`, first creating it, readable only by its owner, if there is none.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let key = SelfSignedKey::open::<PlayerKeyFile>(path)?;
        if key.key.algorithm() != &PKCS_ED25519 {
            return Err(SourceFile::new(path.display().to_string(), "").error("the key is not an Ed25519 one"));
        }
        Ok(Self(Arc::new(key)))
    }

    /// A new key, which is not saved.
    pub fn temporary() -> Self {
        Self(Arc::new(SelfSignedKey::generate().expect("the system has a source of randomness")))
    }

    pub fn public(&self) -> PlayerKey {
        PlayerKey(self.0.key.public_key_raw().try_into().expect("an Ed25519 key has 32 bytes"))
    }

    /// Proves the key on a connection whose own handshake does not. `session` must be a secret of that one connection.
    pub fn prove(&self, session: &[u8]) -> KeyProof {
        let signature = self.0.key.sign(&[PROOF_CONTEXT, session].concat()).ok().and_then(|it| it.try_into().ok());
        KeyProof { key: self.public(), signature: signature.expect("Ed25519 always gives a signature of 64 bytes") }
    }
}

impl fmt::Debug for InstallationKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "InstallationKey({})", self.public())
    }
}

/// A claim to hold a key, which is good for one session.
#[derive(Debug, Clone, Copy)]
pub struct KeyProof {
    pub key: PlayerKey,
    pub signature: [u8; 64],
}

impl KeyProof {
    /// The key, if its holder made this proof for `session`.
    pub fn verify(&self, session: &[u8]) -> Option<PlayerKey> {
        let signed = [PROOF_CONTEXT, session].concat();
        UnparsedPublicKey::new(&ED25519, self.key.0).verify(&signed, &self.signature).ok().map(|()| self.key)
    }
}
