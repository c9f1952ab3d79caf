//! A server's TLS identity: an Ed25519 key, its self-signed certificate, and the fingerprint that clients pin.

use std::fmt;
use std::io;
use std::path::Path;
use std::str::FromStr;

use rcgen::PublicKeyData;
use ring::digest::{SHA256, digest};
use serde::Deserialize;
use systemflare_datafile::{FileError, Spanned};

use crate::key_file::{KeyFile, SelfSignedKey};
use crate::text::{from_hex, to_hex};

/// The SHA-256 hash of the public key in a server's certificate. It prints as 64 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub(crate) fn of(subject_public_key_info: &[u8]) -> Self {
        let mut hash = [0; 32];
        hash.copy_from_slice(digest(&SHA256, subject_public_key_info).as_ref());
        Self(hash)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&to_hex(&self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_hex(text).and_then(|hash| hash.try_into().ok()).map(Self).ok_or("expected 64 hexadecimal digits")
    }
}

/// A server's private key and self-signed certificate.
pub struct ServerIdentity(pub(crate) SelfSignedKey);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IdentityFile {
    key: Spanned<String>,
}

impl KeyFile for IdentityFile {
    const COMMENT: &str = "This server's private key. Whoever has it can pass for the server.";
    const FIELD: &str = "key";

    fn into_field(self) -> Spanned<String> {
        self.key
    }
}

impl ServerIdentity {
    /// A new identity, which is not saved.
    pub fn generate() -> io::Result<Self> {
        SelfSignedKey::generate().map(Self)
    }

    /// Reads the key at `path`, first creating it, readable only by its owner, if there is none.
    ///
    /// A damaged file is an error and is left alone, since a new key would fail every returning player's pin.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        SelfSignedKey::open::<IdentityFile>(path).map(Self)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.0.key.subject_public_key_info())
    }
}
