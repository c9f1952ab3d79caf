//! The system and processor that a package is for.

use std::fmt;

use crate::Result;
use crate::archive::ArchiveFormat;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Os {
    Linux,
    Windows,
    Mac,
}

pub(crate) struct Platform {
    pub(crate) system: Os,
    arch: String,
}

impl Platform {
    pub(crate) fn of(triple: &str) -> Result<Self> {
        let (arch, system) = match triple.split('-').collect::<Vec<_>>()[..] {
            [arch, _, "linux", ..] => (arch, Os::Linux),
            [arch, _, "windows", ..] => (arch, Os::Windows),
            [arch, _, "darwin"] => (arch, Os::Mac),
            _ => return Err(format!("`{triple}` is not a target for Linux, Windows or macOS").into()),
        };
        Ok(Self { system, arch: arch.to_owned() })
    }

    pub(crate) fn executable(&self, name: &str) -> String {
        if self.system == Os::Windows { format!("{name}.exe") } else { name.to_owned() }
    }

    pub(crate) fn format(&self) -> ArchiveFormat {
        if self.system == Os::Linux { ArchiveFormat::TarGz } else { ArchiveFormat::Zip }
    }
}

/// As it is written in a package's name.
impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let system = match self.system {
            Os::Linux => "linux",
            Os::Windows => "windows",
            Os::Mac => "macos",
        };
        write!(formatter, "{system}-{}", self.arch)
    }
}
