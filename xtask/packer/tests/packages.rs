//! Packing, with stand-ins for the binaries. Cargo builds the packer only for its own package's tests.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use flate2::read::{DeflateDecoder, GzDecoder};
use tempfile::TempDir;

const LINUX: &str = "x86_64-unknown-linux-gnu";
const WINDOWS: &str = "x86_64-pc-windows-msvc";
const MACOS: &str = "aarch64-apple-darwin";
const LICENCES: [&str; 3] = ["licences/APACHE.txt", "licences/MIT.txt", "licences/THIRD-PARTY.txt"];

/// A small workspace with the game's two packages, and other people's crates beside it.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::Builder::new().prefix("mes vidéos").tempdir().unwrap());
        project.write("ours/Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['*flare*']");
        let game = "[dependencies]\nsystemflare-server.path = '../systemflare-server'\nbare.path = '../../bare'\n\
            [dev-dependencies]\ntester.path = '../../tester'\n\
            [target.'cfg(windows)'.dependencies]\npanes.path = '../../panes'";
        project.package("ours/systemflare", game);
        project.package("ours/systemflare-server", "[dependencies]\nsockets.path = '../../sockets'");
        project.package("sockets", "license = 'MIT'\n[dependencies]\ndeep.path = '../deep'");
        project.write("sockets/License-MIT.md", "The terms of\r\nSockets");
        project.package("deep", "license-file = 'legal/terms'");
        project.write("deep/legal/terms", "The terms of Deep");
        project.package("bare", "license = 'Zlib/MIT'\nauthors = ['The Bare authors']");
        project.package("panes", "license = 'MIT'");
        project.write("panes/COPYING", "  The terms of Sockets\n");
        project.package("tester", "license = 'MIT'");
        let mut lock = Command::new(env!("CARGO"));
        assert!(
            lock.args(["generate-lockfile", "--quiet"]).current_dir(project.path("ours")).status().unwrap().success()
        );
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn package(&self, folder: &str, rest: &str) {
        let name = folder.trim_start_matches("ours/");
        let manifest = format!("[package]\nname = '{name}'\nversion = '1.2.3'\nedition = '2024'\n{rest}");
        self.write(&format!("{folder}/Cargo.toml"), manifest);
        self.write(&format!("{folder}/src/lib.rs"), "");
    }

    fn build(&self, target: &str, suffix: &str) -> &Self {
        self.write(&format!("target/{target}/release/systemflare{suffix}"), "the game");
        self.write(&format!("target/{target}/release/systemflare-server{suffix}"), "the server");
        self
    }

    fn run(&self, workspace: &Path, args: &[&str]) -> Output {
        let mut packer = Command::new(env!("CARGO_BIN_EXE_packer"));
        packer.args(args).env("CARGO_TARGET_DIR", self.path("target")).current_dir(workspace).output().unwrap()
    }

    #[track_caller]
    fn pack(&self, target: &str) {
        let output = self.run(&self.path("ours"), &["--target", target]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    #[track_caller]
    fn refusal(&self, target: &str) -> String {
        let output = self.run(&self.path("ours"), &["--target", target]);
        assert_eq!((output.status.code(), self.path("target/dist").exists()), (Some(1), false));
        String::from_utf8(output.stderr).unwrap()
    }

    /// Checks the package against its checksum, and that it unpacks into one folder of its own name.
    fn unpack(&self, name: &str) -> Files {
        let bytes = fs::read(self.path("target/dist").join(name)).unwrap();
        let digest = format!("{:?}", ring::digest::digest(&ring::digest::SHA256, &bytes)).replace("SHA256:", "");
        let checksum = fs::read_to_string(self.path(&format!("target/dist/{name}.sha256"))).unwrap();
        assert_eq!(checksum, format!("{digest}  {name}\n"));
        let (folder, files) = match name.strip_suffix(".zip") {
            Some(folder) => (folder, unzip(&bytes)),
            None => (name.strip_suffix(".tar.gz").unwrap(), untar(&bytes)),
        };
        let inside = |path: String| path.strip_prefix(&format!("{folder}/")).unwrap().to_owned();
        Files(files.into_iter().map(|(path, file)| (inside(path), file)).collect())
    }
}

struct File {
    mode: u32,
    bytes: Vec<u8>,
}

impl File {
    fn read(mode: u32, mut from: impl Read) -> Self {
        let mut bytes = Vec::new();
        io::copy(&mut from, &mut bytes).unwrap();
        Self { mode: mode & 0o777, bytes }
    }
}

struct Files(BTreeMap<String, File>);

impl Files {
    fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.0[path].bytes).unwrap()
    }

    /// It holds a read-me, one program that can be run, `others`, and nothing else.
    #[track_caller]
    fn holds(&self, (program, contents): (&str, &str), others: &[&str]) {
        let mut wanted = BTreeMap::from([(program, 0o755), ("README.txt", 0o644)]);
        wanted.extend(others.iter().map(|path| (*path, 0o644)));
        assert_eq!(self.0.iter().map(|(path, file)| (&**path, file.mode)).collect::<BTreeMap<_, _>>(), wanted);
        assert_eq!(self.text(program), contents);
        assert!(self.text("README.txt").contains("SystemFlare 1.2.3"));
    }
}

fn untar(bytes: &[u8]) -> Vec<(String, File)> {
    let mut archive = tar::Archive::new(GzDecoder::new(bytes));
    let read = |entry: tar::Entry<_>| {
        (String::from_utf8(entry.path_bytes().into()).unwrap(), File::read(entry.header().mode().unwrap(), entry))
    };
    archive.entries().unwrap().map(Result::unwrap).map(read).collect()
}

fn unzip(bytes: &[u8]) -> Vec<(String, File)> {
    let archive = rawzip::ZipArchive::from_slice(bytes).unwrap();
    let (mut headers, mut files) = (archive.entries(), Vec::new());
    while let Some(header) = headers.next_entry().unwrap() {
        let entry = archive.get_entry(header.wayfinder()).unwrap();
        let file = File::read(header.mode().value(), entry.verifying_reader(DeflateDecoder::new(entry.data())));
        files.push((String::from_utf8(header.file_path().as_ref().into()).unwrap(), file));
    }
    files
}

#[test]
fn linux_gets_a_tarball_with_a_desktop_file_and_its_icon() {
    let project = Project::new();
    project.build(LINUX, "").pack(LINUX);
    let game = project.unpack("systemflare-1.2.3-linux-x86_64.tar.gz");
    game.holds(("systemflare", "the game"), &[&LICENCES[..], &["systemflare.desktop", "systemflare.svg"]].concat());
    assert!(game.text("systemflare.desktop").contains("\nExec=systemflare\nIcon=systemflare\n"));
    let server = project.unpack("systemflare-server-1.2.3-linux-x86_64.tar.gz");
    server.holds(("systemflare-server", "the server"), &[&LICENCES[..], &["server.toml"]].concat());
}

#[test]
fn windows_gets_a_zip() {
    let project = Project::new();
    project.build(WINDOWS, ".exe").pack(WINDOWS);
    project.unpack("systemflare-1.2.3-windows-x86_64.zip").holds(("systemflare.exe", "the game"), &LICENCES);
    let server = project.unpack("systemflare-server-1.2.3-windows-x86_64.zip");
    server.holds(("systemflare-server.exe", "the server"), &[&LICENCES[..], &["server.toml"]].concat());
}

#[test]
fn macos_gets_a_bundle_whose_property_list_names_what_is_in_it() {
    let project = Project::new();
    project.build(MACOS, "").pack(MACOS);
    let game = project.unpack("systemflare-1.2.3-macos-aarch64.zip");
    let plist = "SystemFlare.app/Contents/Info.plist";
    let value = |key| game.text(plist).split(&format!("<key>{key}</key><string>")).nth(1)?.split('<').next();
    let resource = |name: &str| format!("SystemFlare.app/Contents/Resources/{name}");
    let (icon, [apache, mit, others]) = (resource(value("CFBundleIconFile").unwrap()), LICENCES.map(resource));
    let program = format!("SystemFlare.app/Contents/MacOS/{}", value("CFBundleExecutable").unwrap());
    game.holds((&program, "the game"), &[plist, &icon, &apache, &mit, &others]);
    assert_eq!((value("CFBundleShortVersionString"), &game.0[&icon].bytes[..4]), (Some("1.2.3"), &b"icns"[..]));
    let server = project.unpack("systemflare-server-1.2.3-macos-aarch64.zip");
    server.holds(("systemflare-server", "the server"), &[&LICENCES[..], &["server.toml"]].concat());
}

#[test]
fn the_notices_cover_what_is_in_each_binary_and_nothing_else() {
    let project = Project::new();
    project.build(LINUX, "").pack(LINUX);
    project.build(WINDOWS, ".exe").pack(WINDOWS);
    let notices = |name: &str| project.unpack(name).text(LICENCES[2]).to_owned();
    let named = |notices: &str| {
        let all = ["Chakra Petch", "bare 1", "deep 1", "panes 1", "sockets 1", "tester 1", "systemflare-server 1"];
        all.into_iter().filter(|name| notices.contains(name)).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(named(&notices("systemflare-server-1.2.3-windows-x86_64.zip")), "deep 1, sockets 1");
    assert_eq!(named(&notices("systemflare-1.2.3-linux-x86_64.tar.gz")), "Chakra Petch, bare 1, deep 1, sockets 1");

    let windows = notices("systemflare-1.2.3-windows-x86_64.zip");
    assert!(windows.contains("panes 1.2.3 (MIT)\nsockets 1.2.3 (MIT)\n"), "{windows}");
    let (mit, zlib) =
        ("Permission is hereby granted, free of charge, to any person obtaining a copy of this", "'as-is'");
    for text in ["SIL OPEN FONT LICENSE", "The terms of Deep", "Sockets", mit, zlib] {
        assert_eq!(windows.matches(text).count(), 1, "{text} in {windows}");
    }
    assert!(windows.contains("by The Bare authors"));
}

#[test]
fn every_crate_in_the_real_game_has_a_licence() {
    let project = Project::new();
    let output = project.build(".", std::env::consts::EXE_SUFFIX).run(env!("CARGO_MANIFEST_DIR").as_ref(), &[]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let name = |line: &str| line.rsplit(['/', '\\']).next().unwrap().split(' ').next().unwrap().to_owned();
    let names: Vec<String> = printed.lines().map(name).collect();
    let mentions = |name: &String| {
        let files = project.unpack(name);
        let notices = files.text(files.0.keys().find(|path| path.ends_with(LICENCES[2])).unwrap());
        ["\nrapier3d ", "\nring ", "\nwinit ", "\nproptest "].map(|work| notices.contains(work))
    };
    assert_eq!(names.iter().map(mentions).collect::<Vec<_>>(), [[true, true, true, false], [true, true, false, false]]);
}

#[test]
fn nothing_is_packed_for_an_unknown_system_with_no_binary_or_with_a_crate_of_no_licence() {
    let project = Project::new();
    assert_eq!(
        project.refusal("wasm32-wasip2"),
        "error: `wasm32-wasip2` is not a target for Linux, Windows or macOS\n"
    );
    assert!(project.refusal(WINDOWS).contains("systemflare.exe: "));
    project.build(LINUX, "").package("bare", "");
    assert_eq!(project.refusal(LINUX), "error: bare 1.2.3 has no licence file and names no known licence\n");
}

#[test]
fn a_package_of_25_megabytes_is_refused() {
    let project = Project::new();
    // It repeats too far apart for gzip to notice.
    let noise = (0..2_500_u32).map(|seed| ring::digest::digest(&ring::digest::SHA256, &seed.to_le_bytes()));
    let noise: Vec<u8> = noise.flat_map(|digest| digest.as_ref().to_vec()).collect();
    project.build(LINUX, "").write(&format!("target/{LINUX}/release/systemflare"), noise.repeat(313));
    let refusal = project.refusal(LINUX);
    assert!(refusal.ends_with("linux-x86_64.tar.gz would be 25.1 MB, and must be under 25 MB\n"), "{refusal}");
}
