//! A server's TLS identity: an Ed25519 key, its self-signed certificate, and the fingerprint that clients pin.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use atomic_write_file::AtomicWriteFile;
use rcgen::{CertificateParams, KeyPair, PublicKeyData};
use ring::digest::{SHA256, digest};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use serde::Deserialize;
use systemflare_datafile::{FileError, SourceFile, Spanned};
use systemflare_store::FileLock;

use crate::text::{from_hex, to_hex};

const FORMAT: u32 = 1;
/// The name on every certificate, which a client also sends in its handshake.
pub(crate) const SERVER_NAME: &str = "systemflare";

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
pub struct ServerIdentity {
    key: KeyPair,
    certificate: CertificateDer<'static>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IdentityFile {
    key: Spanned<String>,
}

impl ServerIdentity {
    /// A new identity, which is not saved.
    pub fn generate() -> io::Result<Self> {
        KeyPair::generate_for(&rcgen::PKCS_ED25519).and_then(Self::from_key).map_err(io::Error::other)
    }

    /// Reads the key at `path`, first creating it, readable only by its owner, if there is none.
    ///
    /// A damaged file is an error and is left alone, since a new key would fail every returning player's pin.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if is_missing(path) {
            let file = SourceFile::new(path.display().to_string(), "");
            Self::create(path).map_err(|cause| file.error(format!("cannot write the file: {cause}")))?;
        }
        let source = SourceFile::read(path)?;
        let mut document = source.parse()?;
        document.take_format(FORMAT)?;
        let IdentityFile { key } = document.decode()?;
        let identity = from_hex(key.get_ref()).and_then(|key| KeyPair::try_from(key).and_then(Self::from_key).ok());
        let advice = "the key is damaged; restore the file, or delete it to have a new key made";
        identity.ok_or_else(|| document.error(key.span(), advice))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.key.subject_public_key_info())
    }

    pub(crate) fn credentials(&self) -> (CertificateDer<'static>, PrivateKeyDer<'static>) {
        (self.certificate.clone(), PrivatePkcs8KeyDer::from(self.key.serialize_der()).into())
    }

    fn from_key(key: KeyPair) -> Result<Self, rcgen::Error> {
        let certificate = CertificateParams::new([SERVER_NAME.to_owned()])?.self_signed(&key)?.into();
        Ok(Self { key, certificate })
    }

    /// The lock makes servers that start together agree: the first creates the key, and the rest read it.
    fn create(path: &Path) -> io::Result<()> {
        let _lock = FileLock::acquire(path)?;
        if is_missing(path) { Self::generate()?.save(path) } else { Ok(()) }
    }

    fn save(&self, path: &Path) -> io::Result<()> {
        let options = &mut AtomicWriteFile::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
        let mut file = options.open(systemflare_store::follow_links(path)?)?;
        writeln!(file, "# This server's private key. Whoever has it can pass for the server.")?;
        writeln!(file, "format = {FORMAT}\nkey = \"{}\"", to_hex(self.key.serialized_der()))?;
        file.commit()
    }
}

fn is_missing(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}
