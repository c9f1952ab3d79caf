//! An Ed25519 key with its self-signed certificate, and the file that keeps one.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use rcgen::{CertificateParams, KeyPair, PKCS_ED25519};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use serde::de::DeserializeOwned;
use systemflare_datafile::{FileError, SourceFile, Spanned};
use systemflare_store::FileLock;

use crate::text::{from_hex, to_hex};

const FORMAT: u32 = 1;
/// The name on every certificate, which a client also sends in its handshake.
pub(crate) const CERTIFICATE_NAME: &str = "systemflare";

/// A kind of file that holds one private key, as PKCS #8 in hexadecimal.
pub(crate) trait KeyFile: DeserializeOwned {
    const COMMENT: &str;
    const FIELD: &str;

    fn into_field(self) -> Spanned<String>;
}

pub(crate) struct SelfSignedKey {
    pub(crate) key: KeyPair,
    certificate: CertificateDer<'static>,
}

impl SelfSignedKey {
    pub(crate) fn generate() -> io::Result<Self> {
        KeyPair::generate_for(&PKCS_ED25519).and_then(Self::from_key).map_err(io::Error::other)
    }

    /// Reads the key at `path`, first creating it if there is none. A damaged file is an error, and is left alone.
    pub(crate) fn open<F: KeyFile>(path: &Path) -> Result<Self, FileError> {
        if is_missing(path) {
            let file = SourceFile::new(path.display().to_string(), "");
            Self::create::<F>(path).map_err(|cause| file.error(format!("cannot write the file: {cause}")))?;
        }
        let source = SourceFile::read(path)?;
        let mut document = source.parse()?;
        document.take_format(FORMAT)?;
        let field = document.decode::<F>()?.into_field();
        let key = from_hex(field.get_ref()).and_then(|key| KeyPair::try_from(key).and_then(Self::from_key).ok());
        let advice = "the key is damaged; restore the file, or delete it to have a new key made";
        key.ok_or_else(|| document.error(field.span(), advice))
    }

    pub(crate) fn credentials(&self) -> (CertificateDer<'static>, PrivateKeyDer<'static>) {
        (self.certificate.clone(), PrivatePkcs8KeyDer::from(self.key.serialize_der()).into())
    }

    fn from_key(key: KeyPair) -> Result<Self, rcgen::Error> {
        let certificate = CertificateParams::new([CERTIFICATE_NAME.to_owned()])?.self_signed(&key)?.into();
        Ok(Self { key, certificate })
    }

    /// The lock makes programs that start together agree: the first creates the key, and the rest read it.
    fn create<F: KeyFile>(path: &Path) -> io::Result<()> {
        let _lock = FileLock::acquire(path)?;
        if is_missing(path) { Self::generate()?.save::<F>(path) } else { Ok(()) }
    }

    fn save<F: KeyFile>(&self, path: &Path) -> io::Result<()> {
        let options = &mut AtomicWriteFile::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
        let mut file = options.open(systemflare_store::follow_links(path)?)?;
        writeln!(file, "# {}\nformat = {FORMAT}", F::COMMENT)?;
        writeln!(file, "{} = \"{}\"", F::FIELD, to_hex(self.key.serialized_der()))?;
        file.commit()
    }
}

fn is_missing(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false))
}
