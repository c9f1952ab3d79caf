//! The real window on a Wayland desktop. The compositor is itself a window on an X server, which takes the keys.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::desktop::{self, Desktop};
use crate::hosting::rig::{Process, game, home};
use crate::transport::rig::eventually;

const NOBODY: u32 = 65534;

struct Sway {
    _process: desktop::Process,
    socket: PathBuf,
}

impl Sway {
    fn start(desktop: &Desktop) -> Self {
        let (folder, socket) = (desktop.folder.path(""), desktop.folder.path("wayland-1"));
        std::fs::write(folder.join("config"), "xwayland disable\noutput * resolution 320x240\n").unwrap();
        let mut sway = Command::new("sway");
        // It draws in software, so whatever driver the machine has is no matter.
        sway.args(["--config", "config", "--unsupported-gpu"]);
        sway.envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman")]);
        // It will not run as root.
        if folder.metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let process = desktop.start(sway.stderr(Stdio::null()));
        eventually(|| socket.exists().then_some(()));
        // With no window manager, keys go to the window under the pointer.
        desktop.xdotool("mousemove 100 100");
        Self { _process: process, socket }
    }
}

#[test]
fn under_wayland_the_game_takes_keys_pastes_and_says_when_the_desktop_has_gone() {
    let (desktop, home) = (Desktop::new(), home());
    let sway = Sway::start(&desktop);
    let mut copy = Command::new("wl-copy");
    copy.args(["--foreground", "see you in Halo"]).env("WAYLAND_DISPLAY", &sway.socket).stderr(Stdio::null());
    let _copied = desktop.start(&mut copy);
    let (mut host, address) = Process::host(&home, &["--arena", "yard", "--mode", "roam", "--bots", "0"]);
    let mut join = game(&home, &["join", &address.to_string(), "--trace"]);
    let mut game = Process::start(join.env("WAYLAND_DISPLAY", &sway.socket).env("XDG_CACHE_HOME", home.path("")));

    game.prints(r#""state":"ground""#);
    desktop.xdotool("keydown w sleep 0.5 keydown c");
    game.prints(r#""state":"slide""#);
    desktop.xdotool("keyup c keyup w key t key ctrl+v key Return");
    assert!(host.logs("chat").contains("see you in Halo"));

    drop(sway);
    let outcome = game.outcome();
    let complaint = "error: the connection to the desktop was lost";
    assert_eq!((outcome.code, outcome.stderr.lines().last()), (Some(1), Some(complaint)));
}
