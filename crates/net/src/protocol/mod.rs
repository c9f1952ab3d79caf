//! The protocol version, and the golden tests that tie the wire format to it.

#[cfg(test)]
mod golden;
#[cfg(test)]
mod schema;

/// Both ends must have the same version. Raise it for any change to the encoding, or to the simulation's code.
pub const PROTOCOL: u16 = 6;
