//! The record that leads from a code to its host: a pkarr packet, signed and encrypted with the code's secrets.
//!
//! Its TXT strings, joined, are the Base64 of a nonce and a ciphertext. The plaintext is the host's key, the salt and
//! the relay's URL; it is empty once the code has been withdrawn.

use data_encoding::BASE64;
use iroh::EndpointId;
use iroh_dns::pkarr::SignedPacket;
use ring::aead::{Aad, NONCE_LEN, Nonce};
use systemflare_transport::ServiceUrl;

use crate::InviteError;
use crate::secrets::{CodeSecrets, Commitment, random};

const TXT_NAME: &str = "_systemflare";
const MAX_TXT_BYTES: usize = 255;
/// How long a rendezvous may cache the record. A withdrawn code is refused by the host in any case.
const TTL_SECONDS: u32 = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) commitment: Commitment,
    /// Where the host waits. Its options are left out: a guest uses its own.
    pub(crate) relay: ServiceUrl,
}

impl Record {
    pub(crate) fn seal(&self, secrets: &CodeSecrets) -> SignedPacket {
        let Commitment { host, salt } = &self.commitment;
        seal([host.as_bytes().as_slice(), salt, self.relay.url().as_str().as_bytes()].concat(), secrets)
    }

    /// What takes a record's place, so that a late guest is told that the code is old.
    pub(crate) fn tombstone(secrets: &CodeSecrets) -> SignedPacket {
        seal(Vec::new(), secrets)
    }

    /// The record, if it names the host that the code stands for. Takes tens of milliseconds.
    pub(crate) fn verify(packet: &SignedPacket, secrets: &CodeSecrets) -> Result<Self, InviteError> {
        let record = Self::unseal(packet, secrets)?;
        if record.commitment.code() == secrets.code { Ok(record) } else { Err(InviteError::Overwritten) }
    }

    /// The record as somebody who knows the code wrote it.
    pub(crate) fn unseal(packet: &SignedPacket, secrets: &CodeSecrets) -> Result<Self, InviteError> {
        let plaintext = decrypt(packet, secrets).ok_or(InviteError::Overwritten)?;
        if plaintext.is_empty() {
            return Err(InviteError::Expired);
        }
        Self::parse(&plaintext).ok_or(InviteError::Overwritten)
    }

    fn parse(plaintext: &[u8]) -> Option<Self> {
        let (host, rest) = plaintext.split_first_chunk()?;
        let (salt, relay) = rest.split_first_chunk()?;
        let commitment = Commitment { host: EndpointId::from_bytes(host).ok()?, salt: *salt };
        Some(Self { commitment, relay: str::from_utf8(relay).ok()?.parse().ok()? })
    }
}

fn seal(mut contents: Vec<u8>, secrets: &CodeSecrets) -> SignedPacket {
    let nonce = random::<NONCE_LEN>();
    let sealed =
        secrets.sealing.seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::empty(), &mut contents);
    sealed.expect("a record is far shorter than the cipher's limit");
    let text = BASE64.encode(&[nonce.as_slice(), &contents].concat());
    let strings = text.as_bytes().chunks(MAX_TXT_BYTES).map(String::from_utf8_lossy);
    SignedPacket::from_txt_strings(&secrets.signing, TXT_NAME, strings, TTL_SECONDS).expect("a relay's URL is short")
}

fn decrypt(packet: &SignedPacket, secrets: &CodeSecrets) -> Option<Vec<u8>> {
    let mut bytes = BASE64.decode(packet.txt_records(TXT_NAME).concat().as_bytes()).ok()?;
    let (nonce, ciphertext) = bytes.split_first_chunk_mut()?;
    let plaintext = secrets.sealing.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), ciphertext);
    Some(plaintext.ok()?.to_vec())
}

#[cfg(test)]
mod tests {
    use iroh::SecretKey;

    use super::*;

    fn invite(relay: &str) -> (Record, CodeSecrets) {
        let commitment = Commitment { host: SecretKey::from_bytes(&[1; 32]).public(), salt: [2; 16] };
        (Record { commitment, relay: relay.parse().unwrap() }, CodeSecrets::derive(commitment.code()))
    }

    #[test]
    fn a_guest_who_overwrites_the_record_cannot_pose_as_the_host() {
        let (record, secrets) = invite("https://relay.test");
        let impostor = SecretKey::from_bytes(&[3; 32]).public();
        for commitment in [Commitment { host: impostor, ..record.commitment }, Commitment::new(impostor)] {
            let forged = Record { commitment, ..record.clone() }.seal(&secrets);
            assert!(Record::unseal(&forged, &secrets).is_ok());
            assert_eq!(Record::verify(&forged, &secrets), Err(InviteError::Overwritten));
        }
    }

    #[test]
    fn the_longest_record_is_read_back_and_shows_the_rendezvous_nothing() {
        let (record, secrets) = invite(&format!("https://relay.test/{}", "a".repeat(181)));
        let packet = record.seal(&secrets);
        let stored = BASE64.decode(packet.txt_records(TXT_NAME).concat().as_bytes()).unwrap();
        for secret in [record.commitment.host.as_bytes().as_slice(), &record.commitment.salt, b"relay.test"] {
            assert!(!stored.windows(secret.len()).any(|window| window == secret));
        }
        assert_eq!(Record::verify(&packet, &secrets), Ok(record));
    }

    #[test]
    fn a_record_that_is_withdrawn_cut_short_or_nonsense_is_an_error() {
        let (record, secrets) = invite("https://relay.test");
        assert_eq!(Record::verify(&Record::tombstone(&secrets), &secrets), Err(InviteError::Expired));
        let whole = decrypt(&record.seal(&secrets), &secrets).unwrap();
        let cut_short = [1, 32, 48, 52].map(|length| seal(whole[..length].to_vec(), &secrets));
        let signed = |text| SignedPacket::from_txt_strings(&secrets.signing, TXT_NAME, [text], 0).unwrap();
        for packet in cut_short.into_iter().chain(["", "!", "AAAA", "AAAAAAAAAAAAAAAAAAAAAAAA"].map(signed)) {
            assert_eq!(Record::verify(&packet, &secrets), Err(InviteError::Overwritten));
        }
    }

    /// Games of different versions must find each other, if only to say that they differ.
    #[test]
    fn the_code_of_a_key_is_the_same_in_every_version() {
        assert_eq!(invite("https://relay.test").1.code.to_string(), "9QR0-6C17-M7R8");
    }
}
