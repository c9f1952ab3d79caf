//! Which files each package holds.

use crate::archive::ArchiveEntry;
use crate::platform::{Os, Platform};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Product {
    Game,
    Server,
}

/// What a build puts into a package.
pub(crate) struct PackageContents<'a> {
    pub(crate) binary: Vec<u8>,
    pub(crate) version: &'a str,
    pub(crate) notices: String,
}

impl Product {
    pub(crate) const ALL: [Self; 2] = [Self::Game, Self::Server];

    /// The name of its Cargo package and of its binary.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Game => "systemflare",
            Self::Server => "systemflare-server",
        }
    }

    pub(crate) fn entries(
        self,
        platform: &Platform,
        PackageContents { binary, version, notices }: PackageContents,
    ) -> Vec<ArchiveEntry> {
        let from_template = |path, template: &str| ArchiveEntry::file(path, template.replace("{version}", version));
        let name = platform.executable(self.name());
        let mut licences = "licences";
        let mut entries = match (self, platform.system) {
            (Self::Server, _) => vec![
                from_template("README.txt", include_str!("../../../assets/packages/server.txt")),
                ArchiveEntry::program(&name, binary),
                ArchiveEntry::file("server.toml", include_bytes!("../../../assets/server.toml")),
            ],
            (Self::Game, Os::Linux) => vec![
                from_template("README.txt", include_str!("../../../assets/packages/linux.txt")),
                ArchiveEntry::program(&name, binary),
                ArchiveEntry::file(
                    "systemflare.desktop",
                    include_bytes!("../../../assets/packages/systemflare.desktop"),
                ),
                ArchiveEntry::file("systemflare.svg", include_bytes!("../../../assets/icon/icon.svg")),
            ],
            // Its icon is in the binary.
            (Self::Game, Os::Windows) => vec![
                from_template("README.txt", include_str!("../../../assets/packages/windows.txt")),
                ArchiveEntry::program(&name, binary),
            ],
            (Self::Game, Os::Mac) => {
                // Inside the bundle, so that they go wherever it is dragged.
                licences = "SystemFlare.app/Contents/Resources/licences";
                let icon = include_bytes!("../../../assets/icon/icon.icns");
                vec![
                    from_template("README.txt", include_str!("../../../assets/packages/macos.txt")),
                    from_template(
                        "SystemFlare.app/Contents/Info.plist",
                        include_str!("../../../assets/packages/Info.plist"),
                    ),
                    ArchiveEntry::program(&format!("SystemFlare.app/Contents/MacOS/{name}"), binary),
                    ArchiveEntry::file("SystemFlare.app/Contents/Resources/systemflare.icns", icon),
                ]
            }
        };
        entries.extend([
            ArchiveEntry::file(&format!("{licences}/MIT.txt"), include_bytes!("../../../LICENSE-MIT")),
            ArchiveEntry::file(&format!("{licences}/APACHE.txt"), include_bytes!("../../../LICENSE-APACHE")),
            ArchiveEntry::file(&format!("{licences}/THIRD-PARTY.txt"), notices),
        ]);
        entries
    }
}
