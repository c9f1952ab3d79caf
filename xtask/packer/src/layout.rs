//! Which files each package holds.

use crate::archive::Entry;
use crate::platform::{Platform, System};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Product {
    Game,
    Server,
}

/// What a build puts into a package.
pub(crate) struct Contents<'a> {
    pub(crate) binary: Vec<u8>,
    pub(crate) version: &'a str,
    pub(crate) notices: String,
}

impl Product {
    pub(crate) const ALL: [Self; 2] = [Self::Game, Self::Server];

    /// Of its Cargo package and of its binary.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Game => "systemflare",
            Self::Server => "systemflare-server",
        }
    }

    pub(crate) fn entries(self, platform: &Platform, Contents { binary, version, notices }: Contents) -> Vec<Entry> {
        let filled = |path, template: &str| Entry::file(path, template.replace("{version}", version));
        let name = platform.executable(self.name());
        let mut licences = "licences";
        let mut entries = match (self, platform.system) {
            (Self::Server, _) => vec![
                filled("README.txt", include_str!("../../../assets/packages/server.txt")),
                Entry::program(&name, binary),
                Entry::file("server.toml", include_bytes!("../../../assets/server.toml")),
            ],
            (Self::Game, System::Linux) => vec![
                filled("README.txt", include_str!("../../../assets/packages/linux.txt")),
                Entry::program(&name, binary),
                Entry::file("systemflare.desktop", include_bytes!("../../../assets/packages/systemflare.desktop")),
                Entry::file("systemflare.svg", include_bytes!("../../../assets/icon/icon.svg")),
            ],
            // Its icon is in the binary.
            (Self::Game, System::Windows) => vec![
                filled("README.txt", include_str!("../../../assets/packages/windows.txt")),
                Entry::program(&name, binary),
            ],
            (Self::Game, System::MacOs) => {
                // Inside the bundle, so that they go wherever it is dragged.
                licences = "SystemFlare.app/Contents/Resources/licences";
                let icon = include_bytes!("../../../assets/icon/icon.icns");
                vec![
                    filled("README.txt", include_str!("../../../assets/packages/macos.txt")),
                    filled("SystemFlare.app/Contents/Info.plist", include_str!("../../../assets/packages/Info.plist")),
                    Entry::program(&format!("SystemFlare.app/Contents/MacOS/{name}"), binary),
                    Entry::file("SystemFlare.app/Contents/Resources/systemflare.icns", icon),
                ]
            }
        };
        entries.extend([
            Entry::file(&format!("{licences}/MIT.txt"), include_bytes!("../../../LICENSE-MIT")),
            Entry::file(&format!("{licences}/APACHE.txt"), include_bytes!("../../../LICENSE-APACHE")),
            Entry::file(&format!("{licences}/THIRD-PARTY.txt"), notices),
        ]);
        entries
    }
}
