//! The system and processor that a package is for.

use std::fmt;

use crate::Result;
use crate::archive::Format;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum System {
    Linux,
    Windows,
    MacOs,
}

pub(crate) struct Platform {
    pub(crate) system: System,
    processor: String,
}

impl Platform {
    pub(crate) fn of(triple: &str) -> Result<Self> {
        let (processor, system) = match triple.split('-').collect::<Vec<_>>()[..] {
            [processor, _, "linux", ..] => (processor, System::Linux),
            [processor, _, "windows", ..] => (processor, System::Windows),
            [processor, _, "darwin"] => (processor, System::MacOs),
            _ => return Err(format!("`{triple}` is not a target for Linux, Windows or macOS").into()),
        };
        Ok(Self { system, processor: processor.to_owned() })
    }

    pub(crate) fn executable(&self, name: &str) -> String {
        if self.system == System::Windows { format!("{name}.exe") } else { name.to_owned() }
    }

    pub(crate) fn format(&self) -> Format {
        if self.system == System::Linux { Format::TarGz } else { Format::Zip }
    }
}

/// As it is written in a package's name.
impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let system = match self.system {
            System::Linux => "linux",
            System::Windows => "windows",
            System::MacOs => "macos",
        };
        write!(formatter, "{system}-{}", self.processor)
    }
}
