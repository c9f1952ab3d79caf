//! The settings on disk. Nothing that was in the file is ever lost: not to damage, a failed read or an older game.

use std::path::{Path, PathBuf};

use systemflare_datafile::FileError;
use systemflare_store::{ConfigFile, UserDir, back_up_damaged};

use crate::Settings;
use crate::format::{self, FORMAT, ParsedSettings};

/// The file that keeps one player's settings.
pub struct SettingsFile {
    path: Option<PathBuf>,
    /// What the file is taken to hold.
    stored: Settings,
    /// What was in use when it was last read or saved. Only what differs from this is written, so a value that was
    /// set for one run stays out of the file.
    in_use: Settings,
    /// What could not be saved. It is tried again with the next change, and not on every frame.
    failed_save: Option<Settings>,
    is_new: bool,
    warnings: Vec<String>,
}

impl SettingsFile {
    /// Reads the settings in `home`. Whatever goes wrong becomes a warning, and costs only the values that it must.
    pub fn open(user_dir: Option<&UserDir>) -> Self {
        let (stored, in_use, warnings) = Default::default();
        let mut file = Self {
            path: user_dir.map(UserDir::settings_path),
            stored,
            in_use,
            failed_save: None,
            is_new: false,
            warnings,
        };
        let Some(path) = file.path.clone() else {
            file.warnings.push("No home folder was found, so settings will not be saved.".to_owned());
            return file;
        };
        match ConfigFile::read(&path) {
            Ok(mut config) => {
                file.is_new = config.is_empty();
                let parsed = format::read(&mut config);
                (file.stored, file.in_use) = (parsed.settings.clone(), parsed.settings.clone());
                if is_damaged(&config, &parsed) {
                    file.save(&parsed.settings);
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
    pub fn override_for_run(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.in_use);
    }

    /// Whether this is the player's first launch.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// Whether [`Self::save`] has anything to write.
    pub fn is_dirty(&self, settings: &Settings) -> bool {
        self.failed_save.as_ref().unwrap_or(&self.in_use) != settings
    }

    /// Writes what has changed into the file as it now is on disk.
    pub fn save(&mut self, settings: &Settings) {
        self.failed_save = Some(settings.clone());
        let Some(path) = self.path.clone() else { return };
        match self.write(&path, [&self.in_use.clone(), settings]) {
            Ok(()) => (self.in_use, self.failed_save) = (settings.clone(), None),
            Err(cause) => self.warnings.push(format!("Settings were not saved: {cause}")),
        }
    }

    /// What the player should be told, once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn write(&mut self, path: &Path, change: [&Settings; 2]) -> Result<(), String> {
        let failed = |error: std::io::Error| format!("{}: {error}", path.display());
        let mut config = ConfigFile::read(path).map_err(|error| error.to_string())?;
        let parsed = format::read(&mut config);
        if is_damaged(&config, &parsed) {
            let first_error = &config.errors()[0];
            let copy =
                back_up_damaged(path).map_err(|error| format!("{first_error}, and no copy could be kept: {error}"))?;
            let name = copy.file_name().unwrap_or_default().display();
            self.warnings
                .push(format!("Your settings file was damaged. Every good value is still in use, and the file was kept as {name}.\n{first_error}"));
        }
        let mut edit = config.edit();
        // In a newer file, a value that makes no sense here is not a gap to fill.
        format::write(&mut edit, &parsed, change, (!is_newer(&parsed)).then_some(&self.stored));
        edit.save(path).map_err(failed)?;
        self.stored = ConfigFile::read(path).map_or(parsed.settings, |mut saved| format::read(&mut saved).settings);
        Ok(())
    }
}

/// If `path` is a settings file: each value in it that is not a default, or else its first fault.
pub fn check(path: &Path) -> Option<Result<Vec<String>, FileError>> {
    let is_named_so = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("settings.toml"));
    let mut config = match ConfigFile::read(path) {
        Err(error) if is_named_so => return Some(Err(error)),
        read => read.ok().filter(format::is_settings)?,
    };
    let parsed = format::read(&mut config);
    Some(config.errors().first().cloned().map_or_else(|| Ok(format::non_defaults(&parsed.settings)), Err))
}

fn is_newer(parsed: &ParsedSettings) -> bool {
    parsed.format.is_some_and(|format| format > FORMAT)
}

fn is_damaged(config: &ConfigFile, parsed: &ParsedSettings) -> bool {
    !config.errors().is_empty() && (config.was_salvaged() || !is_newer(parsed))
}
