//! The client-to-server datagram: recent input commands, delta-encoded and sent redundantly.

use systemflare_core::Tick;
use systemflare_sim::Command;

use crate::Malformed;
use crate::wire::{BitReader, BitWriter, Precision, dequantize, quantize};

/// Decoding limit on the quantized fields of one command.
const MAX_COMMAND_FIELDS: usize = 16;

/// Every command that the server has not acknowledged. Resending them all means that a lost packet only adds delay.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CommandPacket {
    /// The tick of the newest snapshot that the client has received, or 0 if there is none.
    pub acked_snapshot: Tick,
    /// The server tick of `commands[0]`.
    pub first_tick: Tick,
    /// One command for each consecutive tick.
    pub commands: Vec<Command>,
}

impl CommandPacket {
    pub(crate) const MAX_COMMANDS: usize = 64;

    /// Each command is delta-encoded against the one before.
    pub fn encode(&self) -> Vec<u8> {
        let mut bits = BitWriter::default();
        bits.write_int(self.first_tick.0 as i64);
        bits.write_int(self.first_tick.0.wrapping_sub(self.acked_snapshot.0) as i64);
        bits.write_int(self.commands.len() as i64);
        let mut last = Vec::new();
        for command in &self.commands {
            write_command(&mut bits, command, &mut last);
        }
        bits.finish()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let mut bits = BitReader::new(bytes);
        let first_tick = bits.read_tick()?;
        let acked_snapshot = Tick(first_tick.0.checked_sub_signed(bits.read_int()?).ok_or(Malformed)?);
        let count: usize = bits.read_int()?;
        if count > Self::MAX_COMMANDS {
            return Err(Malformed);
        }
        let mut last = Vec::new();
        let commands = (0..count).map(|_| read_command(&mut bits, &mut last)).collect::<Result<_, _>>()?;
        bits.finish()?;
        Ok(Self { acked_snapshot, first_tick, commands })
    }
}

/// Delta-encodes `command` against the quantized command `last`, and updates `last`.
pub(crate) fn write_command(bits: &mut BitWriter, command: &Command, last: &mut Vec<i64>) {
    let fields = quantize(command, Precision::Exact);
    bits.write_delta(&fields, last);
    *last = fields;
}

pub(crate) fn read_command(bits: &mut BitReader, last: &mut Vec<i64>) -> Result<Command, Malformed> {
    *last = bits.read_delta(last, MAX_COMMAND_FIELDS)?;
    dequantize(last, Precision::Exact)
}
