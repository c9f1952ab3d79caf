//! Reads `cargo metadata` and `cargo tree`: where binaries are built, and which crates go into each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::Result;

#[derive(Deserialize)]
pub(crate) struct Crate {
    id: String,
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) license: Option<String>,
    pub(crate) license_file: Option<PathBuf>,
    pub(crate) authors: Vec<String>,
    pub(crate) manifest_path: PathBuf,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
    workspace_members: Vec<String>,
    target_directory: PathBuf,
}

/// A crate's name and version.
type CrateKey = (String, String);

pub(crate) struct Workspace {
    metadata: Metadata,
    uses: BTreeMap<CrateKey, Vec<CrateKey>>,
}

impl Workspace {
    /// Reads the dependency graph as it is when `packages` are built together for `triple`.
    pub(crate) fn read(triple: &str, packages: &[&str]) -> Result<Self> {
        let metadata = ["metadata", "--quiet", "--locked", "--format-version", "1", "--filter-platform", triple];
        // The metadata's own graph has the features of every test turned on, so it holds too much.
        let mut tree = vec!["tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "depth"];
        tree.extend(["--quiet", "--color", "never", "--target", triple]);
        tree.extend(packages.iter().flat_map(|package| ["--package", package]));
        Ok(Self {
            metadata: serde_json::from_str(&output("cargo", &metadata)?)?,
            uses: graph(&output("cargo", &tree)?)?,
        })
    }

    pub(crate) fn target_directory(&self) -> &Path {
        &self.metadata.target_directory
    }

    pub(crate) fn version(&self, package: &str) -> Result<&str> {
        let found = self.metadata.packages.iter().find(|it| it.name == package);
        Ok(&found.ok_or(format!("there is no package `{package}`"))?.version)
    }

    /// Other people's crates that are linked into `package`, in order of name.
    pub(crate) fn third_parties(&self, package: &str) -> Vec<&Crate> {
        let mut linked = BTreeSet::new();
        let mut unvisited: Vec<&CrateKey> = self.uses.keys().filter(|(name, _)| name == package).collect();
        while let Some(key) = unvisited.pop() {
            if linked.insert(key) {
                unvisited.extend(self.uses.get(key).into_iter().flatten());
            }
        }
        let crates = self.metadata.packages.iter().filter(|it| !self.metadata.workspace_members.contains(&it.id));
        let mut crates: Vec<_> = crates.filter(|it| linked.contains(&(it.name.clone(), it.version.clone()))).collect();
        crates.sort_by_key(|it| (&it.name, &it.version));
        crates
    }
}

/// The target that Cargo builds for when it is given none.
pub(crate) fn host() -> Result<String> {
    Ok(output("rustc", &["--print", "host-tuple"])?.trim().to_owned())
}

/// Reads lines such as `2serde v1.0.1 (*)`, where the number is the depth in the tree.
fn graph(tree: &str) -> Result<BTreeMap<CrateKey, Vec<CrateKey>>> {
    let (mut uses, mut ancestors) = (BTreeMap::<CrateKey, Vec<CrateKey>>::new(), Vec::<CrateKey>::new());
    for line in tree.lines().filter(|line| !line.is_empty()) {
        let (depth, key) =
            parse_tree_line(line).ok_or(format!("`cargo tree` printed `{line}`, which names no crate"))?;
        ancestors.truncate(depth);
        if let Some(parent) = ancestors.last() {
            uses.entry(parent.clone()).or_default().push(key.clone());
        }
        ancestors.push(key);
    }
    Ok(uses)
}

fn parse_tree_line(line: &str) -> Option<(usize, CrateKey)> {
    let (depth, rest) = line.split_at(line.find(|letter: char| !letter.is_ascii_digit())?);
    let (name, rest) = rest.split_once(" v")?;
    Some((depth.parse().ok()?, (name.to_owned(), rest.split(' ').next()?.to_owned())))
}

/// What a tool of the toolchain prints. As in Cargo, a variable of its name in capitals says where it is.
fn output(tool: &str, args: &[&str]) -> Result<String> {
    let mut command = Command::new(std::env::var_os(tool.to_uppercase()).unwrap_or(tool.into()));
    match command.args(args).stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8(output.stdout)?),
        Ok(_) => Err(format!("`{tool} {}` failed", args.join(" ")).into()),
        Err(error) => Err(format!("`{tool}` could not be started: {error}").into()),
    }
}
