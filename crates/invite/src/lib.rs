//! Invite codes, and links through NAT on iroh.
