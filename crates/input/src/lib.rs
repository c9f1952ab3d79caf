//! Turns keys, mouse and pads into SystemFlare commands.

mod bindings;
mod controls;
mod latch;
mod look;
mod pads;

pub use bindings::{Bindings, Control, Device, Function, MenuKey};
pub use controls::Controls;
pub use pads::{PadId, Pads};
