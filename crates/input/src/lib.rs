//! Player input: turns keys, mouse and pads into the simulation's commands, and into menu navigation.
//!
//! Every device is first reduced to [`InputEvent`]s, each tagged with the device that it came from. In play they go to
//! a [`CommandBuilder`], and in a menu to a [`MenuNavigator`].

mod action;
mod bindings;
mod command_builder;
mod control;
mod echo_filter;
mod event;
mod gamepads;
mod labels;
mod latch;
mod look;
mod navigator;
mod rumble;
mod settings;
mod spectator;
mod sticks;

pub use action::InputAction;
pub use bindings::{BindingSlot, Bindings, PadLayout};
pub use command_builder::CommandBuilder;
pub use control::{Control, DeviceKind};
pub use event::{DeviceId, InputEvent, InputKind, PadId};
pub use gamepads::Gamepads;
pub use labels::{ControlLabels, PadBrand};
pub use navigator::{MenuKey, MenuNavigator};
pub use rumble::Rumble;
pub use settings::{InputSettings, MouseSettings, PadSettings, Toggles};
pub use spectator::SpectatorKey;
