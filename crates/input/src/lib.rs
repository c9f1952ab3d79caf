//! Turns keys, mouse and pads into SystemFlare commands, and into presses for its menus.
//!
//! Every device is first reduced to [`Input`]s. In play they go to [`Controls`], and in a menu to a [`Navigator`].

mod bindings;
mod command_builder;
mod control;
mod gamepads;
mod labels;
mod latch;
mod look;
mod navigator;
mod rumble;
mod settings;
mod spectator;
mod sticks;

pub use bindings::{BindingSlot, Bindings, InputAction, PadLayout};
pub use command_builder::CommandBuilder;
pub use control::{Control, DeviceKind, InputEvent};
pub use gamepads::{Gamepads, PadId};
pub use labels::{ControlLabels, PadBrand};
pub use navigator::{MenuKey, MenuNavigator};
pub use rumble::Rumble;
pub use settings::{InputSettings, MouseSettings, PadSettings, Toggles};
pub use spectator::SpectatorKey;
