//! `systemflare convert`: writes a `.map` as the TOML of an arena or a course.

use std::io::Write;
use std::path::Path;

use systemflare_arena::{Arena, is_map, read_level_file};
use systemflare_core::Tuning;
use systemflare_course::Course;
use systemflare_store::OutputFile;

use crate::error::CliError;
use crate::{console, overwrite};

pub(crate) fn run(input: &Path, output: &Path) -> Result<(), CliError> {
    if !is_map(input) {
        return Err(CliError::Usage(format!("{}: `convert` reads a `.map` file", input.display())));
    }
    overwrite::check(&[("map", Some(input))], &[("OUT.toml", Some(output))])?;
    // Under that name it would be read as a map, and might replace one.
    if is_map(output) {
        return Err(CliError::Usage(format!("{}: `convert` writes TOML, not a `.map`", output.display())));
    }
    let source = read_level_file(input)?;
    console::warn(source.notes());
    let file = source.parse()?;
    if file.span_of(&["course"]).is_some() {
        Course::read(&source, &Tuning::default())?;
    } else {
        Arena::from_file(file)?;
    }
    let save = |mut file: OutputFile| file.write_all(source.text().as_bytes()).and_then(|()| file.commit());
    (OutputFile::open(output).and_then(save))
        .map_err(|cause| CliError::Save { path: output.to_owned(), cause: cause.into() })
}
