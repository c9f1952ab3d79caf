//! The system packages that Linux needs. Windows and macOS need nothing beyond Rust.

use std::io::{IsTerminal, stdin};

use crate::process::{TaskResult, output, run};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Play,
    /// Everything for play, and a display to test in.
    Test,
}

/// Each Debian package, the first purpose that needs it, and what to look for on other systems.
const PACKAGES: &[(&str, Purpose, &str)] = &[
    ("gcc", Purpose::Play, "a C compiler"),
    ("libc6-dev", Purpose::Play, "the C library's headers"),
    ("pkg-config", Purpose::Play, "pkg-config"),
    ("libasound2-dev", Purpose::Play, "ALSA's headers"),
    ("libudev-dev", Purpose::Play, "udev's headers"),
    ("libvulkan1", Purpose::Play, "the Vulkan loader"),
    ("mesa-vulkan-drivers", Purpose::Play, "a Vulkan driver"),
    ("libxkbcommon-x11-0", Purpose::Play, "libxkbcommon-x11"),
    ("libx11-xcb1", Purpose::Play, "libX11-xcb"),
    ("libxcursor1", Purpose::Play, "libXcursor"),
    ("libxi6", Purpose::Play, "libXi"),
    ("xvfb", Purpose::Test, "Xvfb"),
    ("xdotool", Purpose::Test, "xdotool"),
    ("xprintidle", Purpose::Test, "xprintidle"),
    ("x11-xkb-utils", Purpose::Test, "setxkbmap"),
    ("openbox", Purpose::Test, "Openbox"),
    ("libegl1", Purpose::Test, "EGL"),
    ("libgl1-mesa-dri", Purpose::Test, "an OpenGL driver"),
    ("sway", Purpose::Test, "Sway"),
    ("wl-clipboard", Purpose::Test, "wl-clipboard"),
    ("ffmpeg", Purpose::Test, "ffmpeg"),
    ("iproute2", Purpose::Test, "iproute2"),
    ("nftables", Purpose::Test, "nftables"),
    ("qstat", Purpose::Test, "QStat"),
    ("fonts-noto-core", Purpose::Test, "the Noto fonts"),
    ("fonts-wqy-microhei", Purpose::Test, "the WenQuanYi Micro Hei font"),
];

pub(crate) fn install(purpose: Purpose) -> TaskResult {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let needed = || PACKAGES.iter().filter(|(_, first, _)| *first <= purpose);
    if output(&["apt-get", "--version"]).is_none() {
        return advise_manual_install(&needed().map(|(.., name)| *name).collect::<Vec<_>>());
    }
    let missing: Vec<&str> = needed().map(|(package, ..)| *package).filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("These system packages are missing: {}", missing.join(" "));
    let sudo: &[&str] = match output(&["id", "-u"]).as_deref() {
        Some("0") => &[],
        // A CI service has nobody to ask.
        _ if std::env::var_os("CI").is_some() => &["sudo", "--non-interactive"],
        _ if confirm("Install them with sudo apt-get?") => &["sudo"],
        _ => return Err(format!("install them, then try again: sudo apt-get install {}", missing.join(" "))),
    };
    // One unreachable repository fails the update, and often has nothing to do with these packages.
    if let Err(cause) = run(&[sudo, &["apt-get", "update"]].concat()) {
        eprintln!("warning: {cause}");
    }
    let install = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "--yes", "--no-install-recommends"];
    run(&[sudo, &install, &missing].concat())
}

fn advise_manual_install(names: &[&str]) -> TaskResult {
    let advice = format!("with your system's package manager, install {}", names.join(", "));
    // Only the build's needs can be looked for in the same way everywhere.
    output(&["pkg-config", "--exists", "alsa", "libudev"]).ok_or(&advice)?;
    eprintln!("If anything below fails for want of a library: {advice}.");
    Ok(())
}

fn is_installed(package: &str) -> bool {
    let status = output(&["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]);
    status.is_some_and(|status| status.lines().any(|line| line == "installed"))
}

fn confirm(question: &str) -> bool {
    if !stdin().is_terminal() {
        return false;
    }
    eprint!("{question} [y/N] ");
    let mut answer = String::new();
    stdin().read_line(&mut answer).is_ok() && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
