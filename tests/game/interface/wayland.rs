//! The real window on a Wayland desktop. The compositor is itself a window on an X server, which takes the keys.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::desktop::{self, Desktop};
use crate::hosting::rig::{GameProcess, game, home};
use crate::transport::rig::eventually;

const NOBODY: u32 = 65534;

pub(super) struct Sway {
    _process: desktop::KillOnDrop,
    socket: PathBuf,
    ipc_socket: PathBuf,
}

impl Sway {
    pub(super) fn start(desktop: &Desktop) -> Self {
        let (folder, socket) = (desktop.folder.path(""), desktop.folder.path("wayland-1"));
        std::fs::write(folder.join("config"), "xwayland disable\noutput * resolution 320x240\n").unwrap();
        let mut sway = Command::new("sway");
        // It draws in software, so whatever driver the machine has is no matter.
        sway.args(["--config", "config", "--unsupported-gpu"]);
        sway.env_remove("SWAYSOCK").envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman")]);
        // It will not run as root.
        if folder.metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let process = desktop.start(sway.stderr(Stdio::null()));
        eventually(|| socket.exists().then_some(()));
        let is_ipc = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("sway-ipc");
        let ipc_socket = eventually(|| folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).find(is_ipc));
        // With no window manager, keys go to the window under the pointer.
        desktop.xdotool("mousemove 100 100");
        Self { _process: process, socket, ipc_socket }
    }

    /// Has `program` open its window here.
    pub(super) fn adopt<'a>(&self, program: &'a mut Command) -> &'a mut Command {
        program.env_remove("DISPLAY").env_remove("WAYLAND_SOCKET").env("WAYLAND_DISPLAY", &self.socket);
        program.env("XDG_CACHE_HOME", self.socket.with_file_name("cache"))
    }

    /// Returns the answer, as JSON.
    #[track_caller]
    pub(super) fn command(&self, words: &str) -> String {
        let mut swaymsg = Command::new("swaymsg");
        let output = swaymsg.arg("--socket").arg(&self.ipc_socket).args(words.split(' ')).output().unwrap();
        let answer = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{words}: {answer}");
        answer
    }

    /// Waits until Sway's description of its windows has this in it.
    #[track_caller]
    fn await_window(&self, property: &str) {
        eventually(|| self.command("--type get_tree").contains(property).then_some(()));
    }
}

#[test]
fn under_wayland_the_game_takes_keys_pastes_and_says_when_the_desktop_has_gone() {
    let (desktop, home) = (Desktop::new(), home());
    let sway = Sway::start(&desktop);
    let mut copy = Command::new("wl-copy");
    copy.args(["--foreground", "see you in Halo"]).env("WAYLAND_DISPLAY", &sway.socket).stderr(Stdio::null());
    let _copied = desktop.start(&mut copy);
    let (mut host, address) = GameProcess::host(&home, &["--arena", "yard", "--mode", "roam", "--bots", "0"]);
    let mut join = game(&home, &["join", &address.to_string(), "--trace", "--renderer", "wgpu"]);
    let mut game = GameProcess::start(sway.adopt(&mut join));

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

#[test]
fn under_wayland_the_screen_is_kept_on_in_a_match_and_the_setting_follows_the_desktops_own_fullscreen() {
    let (desktop, home) = (Desktop::new(), home());
    let sway = Sway::start(&desktop);
    let mut play = game(&home, &["play", "--arena", "flat", "--bots", "0", "--renderer", "software"]);
    let _game = GameProcess::start(sway.adopt(&mut play));
    sway.await_window(r#""inhibit_idle": true"#);
    desktop.xdotool("key Escape");
    sway.await_window(r#""inhibit_idle": false"#);

    let await_setting = |line| {
        eventually(|| std::fs::read_to_string(home.path("settings.toml")).ok().filter(|text| text.contains(line)));
    };
    sway.command("fullscreen enable");
    await_setting("fullscreen = true");
    desktop.xdotool("key F11");
    await_setting("fullscreen = false");
}
