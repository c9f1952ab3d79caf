//! Invite codes, relays and NAT.
