//! Turns keys, mouse and pads into SystemFlare commands, and into presses for its menus.
//!
//! Every device is first reduced to [`Input`]s. In play they go to [`Controls`], and in a menu to a [`Navigator`].

mod bindings;
mod control;
mod controls;
mod handling;
mod labels;
mod latch;
mod look;
mod navigator;
mod pads;
mod rumble;
mod sticks;
mod watching;

pub use bindings::{Bindings, Function, PadLayout, Slot};
pub use control::{Control, Device, Input};
pub use controls::Controls;
pub use handling::{Handling, MouseHandling, PadHandling, Toggles};
pub use labels::{Labels, PadMaker};
pub use navigator::{MenuKey, Navigator};
pub use pads::{PadId, Pads};
pub use rumble::Rumble;
pub use watching::WatchKey;
