//! The manual names only what is there.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What is between backticks.
fn quoted(text: &str) -> Vec<&str> {
    text.split('`').skip(1).step_by(2).collect()
}

#[test]
fn every_module_and_test_in_the_table_of_systems_exists() {
    let rows = include_str!("../../docs/systems.md").lines().filter(|line| line.starts_with('|'));
    let rows: Vec<_> = rows.filter(|row| !row.starts_with("| System |") && !row.starts_with("| ---")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [_, _, modules, test, _] = row.split('|').map(quoted).collect::<Vec<_>>().try_into().expect(row);
        assert!(!modules.is_empty(), "{row}");
        for module in modules {
            assert!(root().join(module).exists(), "there is no {module}");
        }
        let [file, name] = test.try_into().expect(row);
        let tests = fs::read_to_string(root().join(file)).expect(file);
        let is_it = |test: &str| test.split_once("fn ").is_some_and(|(_, rest)| rest.starts_with(&format!("{name}(")));
        assert!(tests.split("#[test]").skip(1).any(is_it), "{file} has no test called {name}");
    }
}

#[test]
fn every_sample_is_in_the_table_of_stored_formats() {
    let page = include_str!("../../docs/architecture.md");
    let samples = fs::read_dir(root().join("tests/samples")).unwrap().map(|entry| entry.unwrap().file_name());
    let unlisted: Vec<_> = samples.filter(|name| !page.contains(&format!("samples/{})", name.display()))).collect();
    assert!(unlisted.is_empty(), "{unlisted:?}");
}
