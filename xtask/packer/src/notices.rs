//! Writes THIRD-PARTY.txt: the licences of the crates and the typeface in a binary.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use spdx::{Expression, ParseMode};

use crate::layout::Product;
use crate::workspace::Crate;
use crate::{Result, with_path};

const PREFACE: &str = "\
SystemFlare is under the MIT or the Apache 2.0 licence, as you choose. It is built with Rust's standard library, which
is under the same two, and with the works below. `cargo info NAME@VERSION` downloads the source of a crate.";
const TYPEFACE: &str = "Chakra Petch, the typeface (OFL-1.1)";
/// How the name of a file of legal text begins, in lower case.
const LICENSE_FILE_PREFIXES: [&str; 6] = ["license", "licence", "unlicense", "copying", "copyright", "notice"];

/// Each text once, under the works that it covers.
pub(crate) fn write(product: Product, crates: &[&Crate]) -> Result<String> {
    let mut sections = Sections::default();
    if product == Product::Game {
        sections.add(TYPEFACE, include_str!("../../../assets/fonts/OFL.txt"));
    }
    for krate in crates {
        let mut work = format!("{} {}", krate.name, krate.version);
        krate.license.iter().try_for_each(|licence| write!(work, " ({licence})"))?;
        let mut texts = own_texts(krate)?;
        if texts.is_empty() {
            texts = standard_texts(krate).ok_or(format!("{work} has no licence file and names no known licence"))?;
            // A standard text names nobody.
            krate.authors.iter().try_for_each(|author| write!(work, "\n    by {author}"))?;
        }
        for text in &texts {
            sections.add(&work, text);
        }
    }

    let (mut notices, rule) = (format!("{PREFACE}\n"), "=".repeat(80));
    for Section { works, text, .. } in sections.0 {
        write!(notices, "\n{rule}\n{}\n{rule}\n\n{text}\n", works.join("\n"))?;
    }
    Ok(notices)
}

#[derive(Default)]
struct Sections(Vec<Section>);

struct Section {
    works: Vec<String>,
    text: String,
    /// The text with no spacing, in which copies of one licence often differ.
    letters: String,
}

impl Sections {
    fn add(&mut self, work: &str, text: &str) {
        let (work, letters) = (work.to_owned(), text.split_whitespace().collect());
        match self.0.iter_mut().find(|section| section.letters == letters) {
            Some(section) if section.works.contains(&work) => {}
            Some(section) => section.works.push(work),
            None => self.0.push(Section { works: vec![work], text: text.trim_end().replace('\r', ""), letters }),
        }
    }
}

fn own_texts(krate: &Crate) -> Result<Vec<String>> {
    let folder = krate.manifest_path.with_file_name("");
    let mut paths: Vec<PathBuf> = krate.license_file.iter().map(|file| folder.join(file)).collect();
    for entry in fs::read_dir(&folder).map_err(with_path(&folder))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if LICENSE_FILE_PREFIXES.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths
        .iter()
        .map(|path| Ok(String::from_utf8_lossy(&fs::read(path).map_err(with_path(path))?).into_owned()))
        .collect()
}

/// For the many crates that are published without their repository's licence files.
fn standard_texts(krate: &Crate) -> Option<Vec<String>> {
    let expression = Expression::parse_mode(krate.license.as_ref()?, ParseMode::LAX).ok()?;
    expression.requirements().map(|it| Some(it.req.license.id()?.text().to_owned())).collect()
}
