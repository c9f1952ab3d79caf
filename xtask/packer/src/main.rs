//! Packs the release binaries of the workspace that it is run in, into `target/dist`.
//!
//! `cargo xtask dist` builds them first. This is a crate of its own because xtask may depend on nothing.

mod archive;
mod layout;
mod notices;
mod platform;
mod workspace;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use layout::{PackageContents, Product};
use platform::Platform;
use workspace::Workspace;

const MAX_PACKAGE_BYTES: usize = 25_000_000;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match args.as_slice() {
        [] => pack(None),
        [option, target] if option == "--target" => pack(Some(target)),
        _ => Err("the only option is `--target TRIPLE`".into()),
    };
    outcome.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn pack(target: Option<&str>) -> Result<()> {
    let triple = target.map_or_else(workspace::host, |target| Ok(target.to_owned()))?;
    let platform = Platform::of(&triple)?;
    let workspace = Workspace::read(&triple, &Product::ALL.map(Product::name))?;
    let built = workspace.target_directory().join(target.unwrap_or_default()).join("release");
    let dist = workspace.target_directory().join("dist");

    for product in Product::ALL {
        let path = built.join(platform.executable(product.name()));
        let binary = fs::read(&path).map_err(with_path(&path))?;
        let version = workspace.version(product.name())?;
        let notices = notices::write(product, &workspace.third_parties(product.name()))?;
        let entries = product.entries(&platform, PackageContents { binary, version, notices });

        let (folder, format) = (format!("{}-{version}-{platform}", product.name()), platform.format());
        let bytes = format.pack(&folder, &entries, fs::metadata(&path)?.modified()?)?;
        save(&dist, &format!("{folder}.{}", format.extension()), &bytes)?;
    }
    Ok(())
}

/// Writes a package, and beside it a checksum that `sha256sum --check` reads.
fn save(dist: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let megabytes = |size: usize| size as f64 / 1e6;
    let size = megabytes(bytes.len());
    if bytes.len() >= MAX_PACKAGE_BYTES {
        return Err(
            format!("{name} would be {size:.1} MB, and must be under {} MB", megabytes(MAX_PACKAGE_BYTES)).into()
        );
    }
    let digest = ring::digest::digest(&ring::digest::SHA256, bytes);
    let sum: String = digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
    let (package, checksum) = (dist.join(name), dist.join(format!("{name}.sha256")));
    fs::create_dir_all(dist).map_err(with_path(dist))?;
    fs::write(&package, bytes).map_err(with_path(&package))?;
    fs::write(&checksum, format!("{sum}  {name}\n")).map_err(with_path(&checksum))?;
    println!("{} ({size:.1} MB)", package.display());
    Ok(())
}

fn with_path(path: &Path) -> impl Fn(std::io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
