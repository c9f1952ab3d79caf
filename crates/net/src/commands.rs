//! A client's datagram.

use systemflare_core::Tick;
use systemflare_sim::Command;

use crate::Malformed;
use crate::wire::{BitReader, BitWriter, Precision, dequantize, quantize};

/// More numbers than a command has.
const MAX_COMMAND_FIELDS: usize = 16;

/// The commands that the server is not yet known to have, so that a lost packet costs nothing but time.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CommandPacket {
    /// The newest snapshot that the client has, or tick 0.
    pub acked_snapshot: Tick,
    /// The tick that the first command is for.
    pub first_tick: Tick,
    /// One for each tick from then on.
    pub commands: Vec<Command>,
}

impl CommandPacket {
    /// A packet has at most this many commands.
    pub(crate) const MAX_COMMANDS: usize = 64;

    /// `commands` are for the ticks from `first` on.
    pub fn new(snapshot: Tick, first: Tick, commands: Vec<Command>) -> Self {
        Self { acked_snapshot: snapshot, first_tick: first, commands }
    }

    /// As it is sent. Each command is written as its difference from the one before.
    pub fn encode(&self) -> Vec<u8> {
        let mut bits = BitWriter::default();
        bits.write_int(self.first_tick.0 as i64);
        bits.write_int(self.first_tick.0.wrapping_sub(self.acked_snapshot.0) as i64);
        bits.write_int(self.commands.len() as i64);
        let mut last = Vec::new();
        self.commands.iter().for_each(|command| write_command(&mut bits, command, &mut last));
        bits.finish()
    }

    /// As it was sent.
    pub fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let mut bits = BitReader::new(bytes);
        let first = bits.read_tick()?;
        let snapshot = Tick(first.0.checked_sub_signed(bits.read_int()?).ok_or(Malformed)?);
        let count = Some(bits.read_int::<usize>()?).filter(|count| *count <= Self::MAX_COMMANDS).ok_or(Malformed)?;
        let mut last = Vec::new();
        let commands = (0..count).map(|_| read_command(&mut bits, &mut last)).collect::<Result<_, _>>()?;
        bits.finish().map(|()| Self { acked_snapshot: snapshot, first_tick: first, commands })
    }
}

/// Writes its difference from `last`, which it then replaces.
pub(crate) fn write_command(bits: &mut BitWriter, command: &Command, last: &mut Vec<i64>) {
    let fields = quantize(command, Precision::Exact);
    bits.write_delta(&fields, last);
    *last = fields;
}

pub(crate) fn read_command(bits: &mut BitReader, last: &mut Vec<i64>) -> Result<Command, Malformed> {
    *last = bits.read_delta(last, MAX_COMMAND_FIELDS)?;
    dequantize(last, Precision::Exact)
}
