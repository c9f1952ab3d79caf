//! The two slow hashes behind an invite: from the host's key to the code, and from the code to its secrets.
//!
//! Every guest knows the secrets, and so can overwrite the record. What stops one from posing as the host is that the
//! code is a commitment to the host's key: no other key can be found that hashes to it.

use std::num::NonZeroU32;

use iroh::{EndpointId, SecretKey};
use ring::aead::{CHACHA20_POLY1305, LessSafeKey, UnboundKey};
use ring::rand::SystemRandom;
use ring::{hmac, pbkdf2};

use crate::InviteCode;

/// Each try at a code, or at a key for a code, costs twice this many SHA-256 blocks.
const ITERATIONS: NonZeroU32 = NonZeroU32::new(100_000).expect("it is not zero");

/// What a code is the hash of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Commitment {
    pub(crate) host: EndpointId,
    /// Random, and known only to guests. The relay sees `host`, and must not be able to work out the code.
    pub(crate) salt: [u8; 16],
}

impl Commitment {
    pub(crate) fn new(host: EndpointId) -> Self {
        Self { host, salt: random() }
    }

    /// Takes tens of milliseconds.
    pub(crate) fn code(&self) -> InviteCode {
        let salt = [b"systemflare invite code".as_slice(), &self.salt].concat();
        InviteCode::from_hash(u128::from_le_bytes(stretch(self.host.as_bytes(), &salt)))
    }
}

/// What all who know a code can work out from it.
pub(crate) struct CodeSecrets {
    pub(crate) code: InviteCode,
    /// Signs the record. Its public half is the record's name at the rendezvous.
    pub(crate) signing: SecretKey,
    /// Encrypts the record.
    pub(crate) sealing: LessSafeKey,
    /// Shows the host that a guest has the code.
    pub(crate) admission: hmac::Key,
}

impl CodeSecrets {
    /// Takes tens of milliseconds.
    pub(crate) fn derive(code: InviteCode) -> Self {
        let root = hmac::Key::new(hmac::HMAC_SHA256, &stretch::<32>(code.as_bytes(), b"systemflare invite secrets"));
        let subkey = |purpose: &str| -> [u8; 32] {
            hmac::sign(&root, purpose.as_bytes()).as_ref().try_into().expect("SHA-256 gives 32 bytes")
        };
        let sealing = UnboundKey::new(&CHACHA20_POLY1305, &subkey("sealing")).expect("the cipher takes 32 bytes");
        Self {
            code,
            signing: SecretKey::from_bytes(&subkey("signing")),
            sealing: LessSafeKey::new(sealing),
            admission: hmac::Key::new(hmac::HMAC_SHA256, &subkey("admission")),
        }
    }
}

pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    ring::rand::SecureRandom::fill(&SystemRandom::new(), &mut bytes).expect("the system has a source of randomness");
    bytes
}

fn stretch<const N: usize>(secret: &[u8], salt: &[u8]) -> [u8; N] {
    let mut hash = [0; N];
    pbkdf2::derive(pbkdf2::PBKDF2_HMAC_SHA256, ITERATIONS, salt, secret, &mut hash);
    hash
}
