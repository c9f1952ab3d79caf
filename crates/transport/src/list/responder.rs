//! Deciding who gets an answer to a query. It does no I/O, and reads no clock.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use super::ServerReport;
use super::packet::{Query, QueryKind};
use super::rate_limit::RateLimit;
use crate::Admission;

/// Where a query came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// This machine, or a subnet that it has an address in.
    LocalNetwork,
    Outside,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Visibility {
    NeverPublic,
    Public,
    Withdrawn,
}

/// Answers `getinfo` and `getstatus`, for those whom the server might admit and at a limited rate.
#[derive(Debug)]
pub struct Responder {
    admission: Admission,
    report: Option<ServerReport>,
    banned: BTreeSet<IpAddr>,
    visibility: Visibility,
    /// The masters that have been sent a heartbeat, and have not yet sent their query.
    awaited_masters: BTreeSet<SocketAddr>,
    limit: RateLimit,
    instance: u32,
}

impl Responder {
    /// It answers nothing until it has a report.
    pub fn new(admission: Admission) -> Self {
        Self {
            admission,
            report: None,
            banned: BTreeSet::new(),
            visibility: Visibility::NeverPublic,
            awaited_masters: BTreeSet::new(),
            limit: RateLimit::default(),
            instance: RandomState::new().hash_one(()) as u32,
        }
    }

    pub fn set_report(&mut self, report: Option<ServerReport>) {
        self.report = report;
    }

    pub fn set_banned(&mut self, addresses: impl IntoIterator<Item = IpAddr>) {
        self.banned = addresses.into_iter().map(|ip| ip.to_canonical()).collect();
    }

    /// Whether the host wants the server on the public list.
    pub fn set_public(&mut self, is_public: bool) {
        self.visibility = match (is_public, self.visibility) {
            (true, _) => Visibility::Public,
            (false, Visibility::NeverPublic) => Visibility::NeverPublic,
            (false, Visibility::Public | Visibility::Withdrawn) => Visibility::Withdrawn,
        };
    }

    /// Lets one `getinfo` from `master` past the limits, so that a busy server still stays on the list.
    pub fn await_master(&mut self, master: SocketAddr) {
        self.awaited_masters.insert(master);
    }

    /// The packet to send back to `from`, if there is one.
    pub fn answer(&mut self, packet: &[u8], from: SocketAddr, origin: Origin, now: Instant) -> Option<Vec<u8>> {
        let from = SocketAddr::new(from.ip().to_canonical(), from.port());
        let (report, query) = (self.report.as_ref()?, Query::decode(packet)?);
        // The local network is told as much by the server's adverts, and the public by the host's own choice.
        let is_private = report.info.has_password && self.visibility != Visibility::Public;
        let is_closed_to_outside = self.admission == Admission::LocalNetwork || is_private;
        if self.banned.contains(&from.ip()) || (origin == Origin::Outside && is_closed_to_outside) {
            return None;
        }
        let is_awaited = query.kind == QueryKind::Info && self.awaited_masters.remove(&from);
        if !is_awaited && !self.limit.allows(from.ip(), now) {
            return None;
        }
        let answer = report.answer(&query, self.instance, self.visibility == Visibility::Withdrawn);
        self.limit.charge(from.ip(), answer.len(), now);
        Some(answer)
    }

    pub(super) fn report(&self) -> Option<&ServerReport> {
        self.report.as_ref()
    }

    pub(super) fn is_awaiting(&self, master: SocketAddr) -> bool {
        self.awaited_masters.contains(&master)
    }

    pub(super) fn forget_master(&mut self, master: SocketAddr) {
        self.awaited_masters.remove(&master);
    }
}
