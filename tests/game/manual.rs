//! The manual names only files and headings that exist.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn file_names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root().join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// The words between backticks.
fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

fn is_path(word: &str) -> bool {
    word.ends_with(".rs") || word.ends_with('/')
}

#[test]
fn the_code_map_has_every_crate_and_its_paths_exist() {
    let page = include_str!("../../docs/systems.md");
    let (crates, folders) = page.split_once("| Folder |").unwrap();
    for name in file_names("crates") {
        let row = crates.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).expect(&name);
        for path in quoted(row).filter(|word| is_path(word)) {
            assert!(root().join("crates").join(&name).join("src").join(path).exists(), "{name} has no {path}");
        }
    }
    for folder in folders.lines().filter_map(|row| quoted(row).next()) {
        assert!(root().join(folder).is_dir(), "there is no {folder}");
    }
}

#[test]
fn the_recipes_name_files_that_exist() {
    let page = include_str!("../../docs/contributing.md");
    let paths: Vec<_> = quoted(page).filter(|word| word.contains("/src/") && !word.ends_with("sandbox.rs")).collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert!(root().join("crates").join(path).exists(), "there is no {path}");
    }
}

/// The anchor of each heading, as GitHub makes them.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("```").step_by(2).flat_map(str::lines);
    let headings = prose.filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches('#').trim());
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    headings.map(|heading| heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()).collect()
}

#[test]
fn every_link_leads_to_a_file_and_to_any_heading_that_it_names() {
    let pages = file_names("docs").into_iter().filter(|name| name.ends_with(".md")).map(|name| format!("docs/{name}"));
    for page in pages.chain(["README.md".into(), "CHANGELOG.md".into()]) {
        let path = root().join(&page);
        let text = fs::read_to_string(&path).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || anchors(&fs::read_to_string(&file).unwrap()).iter().any(|known| known == anchor);
            assert!(file.exists() && (anchor.is_empty() || has_heading()), "{page} links to {target}");
        }
    }
}

#[test]
fn every_sample_is_in_the_table_of_stored_formats() {
    let page = include_str!("../../docs/architecture.md");
    let mut unlisted = file_names("tests/samples");
    unlisted.retain(|name| !page.contains(&format!("samples/{name})")));
    assert!(unlisted.is_empty(), "{unlisted:?}");
}
