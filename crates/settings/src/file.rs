//! The settings on disk. Nothing that was in the file is ever lost: not to damage, a failed read or an older game.

use std::path::{Path, PathBuf};

use systemflare_datafile::Error;
use systemflare_store::{Home, Sheet, keep_damaged};

use crate::Settings;
use crate::format::{self, FORMAT, Reading};

/// The file that keeps one player's settings.
pub struct SettingsFile {
    path: Option<PathBuf>,
    /// What the file is taken to hold.
    stored: Settings,
    /// What was in use when it was last read or saved. Only what differs from this is written, so a value that was
    /// set for one run stays out of the file.
    in_use: Settings,
    /// What could not be saved. It is tried again with the next change, and not on every frame.
    tried: Option<Settings>,
    is_new: bool,
    warnings: Vec<String>,
}

impl SettingsFile {
    /// Reads the settings in `home`. Whatever goes wrong becomes a warning, and costs only the values that it must.
    pub fn open(home: Option<&Home>) -> Self {
        let (stored, in_use, warnings) = Default::default();
        let mut file = Self { path: home.map(Home::settings), stored, in_use, tried: None, is_new: false, warnings };
        let Some(path) = file.path.clone() else {
            file.warnings.push("No home folder was found, so settings will not be saved.".to_owned());
            return file;
        };
        match Sheet::read(&path) {
            Ok(mut sheet) => {
                file.is_new = sheet.is_empty();
                let reading = format::read(&mut sheet);
                (file.stored, file.in_use) = (reading.settings.clone(), reading.settings.clone());
                if is_damaged(&sheet, &reading) {
                    file.save(&reading.settings);
                }
            }
            Err(error) => file.warnings.push(format!("{error}. It is left as it is, and the defaults are in use.")),
        }
        file
    }

    /// What was read or last saved.
    pub fn settings(&self) -> &Settings {
        &self.in_use
    }

    /// Makes a change that is not saved, as an option on the command line does.
    pub fn change_for_this_run(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.in_use);
    }

    /// Whether this is the player's first launch.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// Whether [`Self::save`] has anything to write.
    pub fn is_behind(&self, settings: &Settings) -> bool {
        self.tried.as_ref().unwrap_or(&self.in_use) != settings
    }

    /// Writes what has changed into the file as it now is on disk.
    pub fn save(&mut self, settings: &Settings) {
        self.tried = Some(settings.clone());
        let Some(path) = self.path.clone() else { return };
        match self.write(&path, [&self.in_use.clone(), settings]) {
            Ok(()) => (self.in_use, self.tried) = (settings.clone(), None),
            Err(cause) => self.warnings.push(format!("Settings were not saved: {cause}")),
        }
    }

    /// What the player should be told, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn write(&mut self, path: &Path, change: [&Settings; 2]) -> Result<(), String> {
        let failed = |error: std::io::Error| format!("{}: {error}", path.display());
        let mut sheet = Sheet::read(path).map_err(|error| error.to_string())?;
        let reading = format::read(&mut sheet);
        if is_damaged(&sheet, &reading) {
            let fault = &sheet.damage()[0];
            let copy = keep_damaged(path).map_err(|error| format!("{fault}, and no copy could be kept: {error}"))?;
            let name = copy.file_name().unwrap_or_default().display();
            self.warnings
                .push(format!("Your settings file was damaged. Every good value is still in use, and the file was kept as {name}.\n{fault}"));
        }
        let mut draft = sheet.edit();
        // In a newer file, a value that makes no sense here is not a gap to fill.
        format::write(&mut draft, &reading, change, (!is_newer(&reading)).then_some(&self.stored));
        draft.save(path).map_err(failed)?;
        self.stored = Sheet::read(path).map_or(reading.settings, |mut saved| format::read(&mut saved).settings);
        Ok(())
    }
}

/// If `path` is a settings file: each value in it that is not a default, or else its first fault.
pub fn check(path: &Path) -> Option<Result<Vec<String>, Error>> {
    let is_named_so = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("settings.toml"));
    let mut sheet = match Sheet::read(path) {
        Err(error) if is_named_so => return Some(Err(error)),
        read => read.ok().filter(format::is_settings)?,
    };
    let reading = format::read(&mut sheet);
    Some(sheet.damage().first().cloned().map_or_else(|| Ok(format::changes(&reading.settings)), Err))
}

fn is_newer(reading: &Reading) -> bool {
    reading.format.is_some_and(|format| format > FORMAT)
}

fn is_damaged(sheet: &Sheet, reading: &Reading) -> bool {
    !sheet.damage().is_empty() && (sheet.was_salvaged() || !is_newer(reading))
}
