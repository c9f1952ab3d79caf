//! Fuzzes the scenario reader. A scenario that is accepted must also run.

#![no_main]

use systemflare_datafile::SourceFile;
use systemflare_tools::Scenario;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = SourceFile::new("scenario", text);
    // A folder that is not there, so that an arena's path leads nowhere.
    let Ok(mut scenario) = source.parse().and_then(|file| Scenario::from_file(file, "/nonexistent".as_ref())) else {
        return;
    };
    (0..30).take_while(|_| scenario.step().is_some()).count();
});
