//! Gives the Windows binary its icon, its version and a larger stack.

use std::env;

const ICON: &str = "../../assets/icon/icon.ico";
/// What the main thread has on Linux and macOS. On Windows it would have 1 MiB.
const STACK: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed={ICON}");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
        Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK}"),
        _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK}"),
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(ICON).set("ProductName", "SystemFlare").set("FileDescription", "SystemFlare");
    // Some toolchains have no resource compiler, and the game plays as well without.
    if let Err(error) = resource.compile() {
        println!("cargo::warning=systemflare.exe will have no icon: {error}");
    }
}
