//! The `systemflare-server` binary. Cargo builds a binary only for its own package's tests, so these stand apart.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is how a failure is reported")]

use std::net::SocketAddr;
use std::process::Command;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_hosts_and_prints_the_port_that_it_got() {
    let mut server = Command::new(env!("CARGO_BIN_EXE_systemflare-server"));
    server.env("SYSTEMFLARE_HOME", env!("CARGO_TARGET_TMPDIR")).env("SYSTEMFLARE_NO_PUBLIC", "1");
    let printed = output(server.args(["--bind", "127.0.0.1:0", "--arena", "halo", "--bots", "2", "--seconds", "0.2"]));
    let address: SocketAddr = printed.trim_end().parse().unwrap();
    assert!(address.ip().is_loopback() && address.port() != 0, "{address}");
}

#[test]
fn it_is_built_from_no_window_sound_or_gpu_library() {
    let found_in = |package| {
        let options = ["tree", "--offline", "--locked", "--edges", "normal", "--prefix", "none", "--package", package];
        let tree = output(Command::new(env!("CARGO")).args(options));
        let is_used = |name: &&str| tree.lines().any(|line| line.starts_with(name));
        ["winit", "wgpu", "egui", "rodio", "cpal", "gilrs"].into_iter().filter(is_used).count()
    };
    assert_eq!((found_in("systemflare-server"), found_in("systemflare")), (0, 6));
}
