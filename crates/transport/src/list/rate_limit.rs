//! Limits on the bytes of answers to queries, by the generic cell rate algorithm: a token bucket kept as one time.
//!
//! A query's source address can be forged, so these bound what a server can be made to send to a victim.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use systemflare_net::PeerId;

/// About two answers a second to one address, and thirty in all.
const SOURCE_BYTES_PER_SECOND: u32 = 512;
const TOTAL_BYTES_PER_SECOND: u32 = 8192;
/// How much unused allowance is kept for a burst.
const BURST: Duration = Duration::from_secs(6);
/// IPv6 and UDP headers, which count against the limits too.
const HEADER_BYTES: usize = 48;

/// Each limit is kept as the time at which all that has been sent will have been paid for.
#[derive(Debug, Default)]
pub(super) struct RateLimit {
    total: Option<Instant>,
    /// Only an answer adds an entry, so the total limit also bounds this table.
    sources: BTreeMap<PeerId, Instant>,
}

impl RateLimit {
    pub(super) fn allows(&self, source: IpAddr, now: Instant) -> bool {
        [self.total.as_ref(), self.sources.get(&key(source))].into_iter().flatten().all(|paid| *paid < now + BURST)
    }

    pub(super) fn charge(&mut self, source: IpAddr, bytes: usize, now: Instant) {
        let cost = |rate: u32| Duration::from_secs_f64((bytes + HEADER_BYTES) as f64 / f64::from(rate));
        self.total = Some(self.total.map_or(now, |paid| paid.max(now)) + cost(TOTAL_BYTES_PER_SECOND));
        self.sources.retain(|_, paid| *paid > now);
        *self.sources.entry(key(source)).or_insert(now) += cost(SOURCE_BYTES_PER_SECOND);
    }
}

fn key(source: IpAddr) -> PeerId {
    PeerId::from(source).rate_limit_key()
}
