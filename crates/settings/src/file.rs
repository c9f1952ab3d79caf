//! Loading and saving `settings.toml`. A save merges changes into the file as it is on disk, so nothing in it is lost
//! to damage, a failed read or an older version of the game.

use std::path::{Path, PathBuf};

use systemflare_datafile::FileError;
use systemflare_store::{ConfigFile, UserDir, back_up_damaged};

use crate::Settings;
use crate::format::{self, FORMAT, ParsedSettings};

/// The settings file, and what is needed to save only the player's changes to it.
pub struct SettingsFile {
    path: Option<PathBuf>,
    /// The file's values, as last read.
    on_disk: Settings,
    /// The settings in use at the last load or save. Only differences from these are written, so an override for one
    /// run stays out of the file.
    baseline: Settings,
    /// The settings of the last save, if it failed. It is retried on the next change, not on every frame.
    failed_save: Option<Settings>,
    is_new: bool,
    warnings: Vec<String>,
}

impl SettingsFile {
    /// Loads the settings. It never fails: an error becomes a warning, and the affected values keep their defaults.
    pub fn open(user_dir: Option<&UserDir>) -> Self {
        let mut file = Self {
            path: user_dir.map(UserDir::settings_path),
            on_disk: Settings::default(),
            baseline: Settings::default(),
            failed_save: None,
            is_new: false,
            warnings: Vec::new(),
        };
        let Some(path) = file.path.clone() else {
            file.warnings.push("No home folder was found, so settings will not be saved.".to_owned());
            return file;
        };
        match ConfigFile::read(&path) {
            Ok(mut config) => {
                file.is_new = config.is_empty();
                let parsed = format::read(&mut config);
                (file.on_disk, file.baseline) = (parsed.settings.clone(), parsed.settings.clone());
                if is_damaged(&config, &parsed) {
                    file.save(&parsed.settings);
                }
            }
            Err(error) => file.warnings.push(format!("{error}. It is left as it is, and the defaults are in use.")),
        }
        file
    }

    /// The settings as last loaded or saved.
    pub fn settings(&self) -> &Settings {
        &self.baseline
    }

    /// Applies a change that is never saved, such as a command-line option.
    pub fn override_for_run(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.baseline);
    }

    /// Whether this is the player's first launch.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// Whether [`Self::save`] has anything to write.
    pub fn is_dirty(&self, settings: &Settings) -> bool {
        self.failed_save.as_ref().unwrap_or(&self.baseline) != settings
    }

    /// Merges the changes since the last save into the file on disk.
    pub fn save(&mut self, settings: &Settings) {
        self.failed_save = Some(settings.clone());
        let Some(path) = self.path.clone() else { return };
        match self.write(&path, settings) {
            Ok(()) => (self.baseline, self.failed_save) = (settings.clone(), None),
            Err(cause) => self.warnings.push(format!("Settings were not saved: {cause}")),
        }
    }

    /// Drains the messages for the player.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn write(&mut self, path: &Path, settings: &Settings) -> Result<(), String> {
        let failed = |error: std::io::Error| format!("{}: {error}", path.display());
        let mut config = ConfigFile::read(path).map_err(|error| error.to_string())?;
        let parsed = format::read(&mut config);
        if is_damaged(&config, &parsed) {
            let first_error = &config.errors()[0];
            let copy =
                back_up_damaged(path).map_err(|error| format!("{first_error}, and no copy could be kept: {error}"))?;
            let name = copy.file_name().unwrap_or_default().display();
            self.warnings.push(format!(
                "Your settings file was damaged. Every good value is still in use, and the file was kept as \
                 {name}.\n{first_error}"
            ));
        }
        let mut edit = config.edit();
        // A newer format may hold values that this version cannot parse, and they must not be overwritten.
        format::write(&mut edit, &parsed, &self.baseline, settings, (!is_newer(&parsed)).then_some(&self.on_disk));
        edit.save(path).map_err(failed)?;
        self.on_disk = ConfigFile::read(path).map_or(parsed.settings, |mut saved| format::read(&mut saved).settings);
        Ok(())
    }
}

/// Validates a settings file, and returns its non-default values or its first error. `None` for any other file.
pub fn check(path: &Path) -> Option<Result<Vec<String>, FileError>> {
    let has_settings_name = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("settings.toml"));
    let mut config = match ConfigFile::read(path) {
        Err(error) if has_settings_name => return Some(Err(error)),
        read => read.ok().filter(format::is_settings)?,
    };
    let parsed = format::read(&mut config);
    Some(config.errors().first().cloned().map_or_else(|| Ok(format::non_defaults(&parsed.settings)), Err))
}

fn is_newer(parsed: &ParsedSettings) -> bool {
    parsed.format.is_some_and(|format| format > FORMAT)
}

/// An invalid value in a newer format is not damage, though a syntax error is.
fn is_damaged(config: &ConfigFile, parsed: &ParsedSettings) -> bool {
    !config.errors().is_empty() && (config.was_salvaged() || !is_newer(parsed))
}
