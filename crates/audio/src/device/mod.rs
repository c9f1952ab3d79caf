//! Sound devices: the trait for one, the system's own, and a watchdog that reopens one that goes away.

mod backend;
mod source;
mod system;
mod watchdog;

pub use backend::{AudioDevice, DeviceRequest};
pub use source::MixSource;
pub(crate) use source::{CHANNELS, RATE};
pub(crate) use system::SystemDevice;
pub(crate) use watchdog::DeviceWatchdog;
