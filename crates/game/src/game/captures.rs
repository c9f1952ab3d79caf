//! The game's side of clips and screenshots: starts them, and tells the player how they go.

use std::path::PathBuf;

use systemflare_input::{Control, InputAction, MenuKey};
use systemflare_scene::Scene;
use systemflare_ui::{ClipAction, Menu, MenuRequest, UiFeedback};

use super::Game;
use crate::capture::{CaptureError, CaptureFolder, ClipExport, OffscreenRenderer, PRESETS, Screenshots, UploadCache};
use crate::screens::ActiveScreen;
use crate::seats::SeatId;
use crate::transition::Transition;

const NO_RENDERER: &str = "There is no renderer to draw clips and screenshots with.";

/// They outlive the screen that they were started from.
#[derive(Default)]
pub(super) struct Captures {
    offscreen: Option<OffscreenRenderer>,
    export: Option<ClipExport>,
    screenshots: Screenshots,
    /// Whether the next frame is to be saved.
    pub(super) is_screenshot_due: bool,
    folder_to_open: Option<PathBuf>,
}

impl Captures {
    pub(super) fn new(offscreen: Option<OffscreenRenderer>) -> Self {
        Self { offscreen, ..Self::default() }
    }
}

impl Game {
    /// Whether a clip is being written.
    pub fn is_exporting(&self) -> bool {
        self.captures.export.is_some()
    }

    /// A folder that the player has asked to see in their file manager, since the last call.
    pub fn take_folder_to_open(&mut self) -> Option<PathBuf> {
        self.captures.folder_to_open.take()
    }

    /// Whether a press of `control` takes a screenshot. Typing and working the menu come first.
    pub(super) fn is_screenshot_control(&self, seat: SeatId, control: Control) -> bool {
        let is_typed = self.text_input.is_some() && !control.is_function_key();
        let is_for_menu =
            |menu: &Menu| menu.is_capturing() || control == Control::CLICK || MenuKey::from_control(control).is_some();
        self.context.settings_of(seat).input.bindings.interrupting_action(control) == Some(InputAction::Screenshot)
            && !is_typed
            && !self.menu().is_some_and(is_for_menu)
    }

    pub(super) fn take_screenshot(&mut self, scene: Scene, uploads: UploadCache) {
        let Some(offscreen) = self.captures.offscreen.clone() else { return self.warn(NO_RENDERER) };
        if self.captures.screenshots.is_full() {
            return self.notify("Still saving the last screenshots");
        }
        match self.captures.screenshots.take(scene, uploads, offscreen, &self.context) {
            Ok(()) => self.context.feedback.push(UiFeedback::Shutter),
            Err(error) => self.warn(&format!("The screenshot was not saved.\n{error}")),
        }
    }

    pub(super) fn handle_clip_action(&mut self, action: ClipAction) -> Transition {
        let user_dir = self.context.user_dir.as_ref();
        match action {
            ClipAction::Export(preset) => self.start_export(preset),
            ClipAction::CancelExport => self.captures.export.iter().for_each(ClipExport::cancel),
            ClipAction::ClearMarks => return self.screen.handle_request(MenuRequest::Clip(action), &mut self.context),
            ClipAction::OpenClipsFolder => self.open_folder(CaptureFolder::Clips.create(user_dir)),
            ClipAction::OpenScreenshotsFolder => self.open_folder(CaptureFolder::Screenshots.create(user_dir)),
        }
        Transition::Stay
    }

    pub(super) fn poll_captures(&mut self) {
        match self.captures.screenshots.poll() {
            Some(Ok(path)) => self.notify(&format!("Screenshot saved\n{}", path.display())),
            Some(Err(error)) => self.warn(&format!("The screenshot was not saved.\n{error}")),
            None => {}
        }
        let Some(export) = &mut self.captures.export else { return };
        match export.poll() {
            Some(outcome) => self.end_export(outcome),
            None => {
                self.context.toasts.set_progress(Some((format!("Exporting {}", export.file_name()), export.progress())))
            }
        }
    }

    fn start_export(&mut self, preset: usize) {
        let Some(offscreen) = self.captures.offscreen.clone() else { return self.warn(NO_RENDERER) };
        let (ActiveScreen::Replay(player), Some(preset), None) =
            (self.screen.as_active(), PRESETS.get(preset), &self.captures.export)
        else {
            return;
        };
        let request = player.clip_request(preset.spec, &self.context.settings);
        match ClipExport::start(player.path().to_owned(), request, offscreen, self.context.user_dir.as_ref()) {
            Ok(export) => self.captures.export = Some(export),
            Err(error) => self.end_export(Err(error)),
        }
    }

    fn end_export(&mut self, outcome: Result<PathBuf, CaptureError>) {
        self.captures.export = None;
        self.context.toasts.set_progress(None);
        match outcome {
            Ok(path) => {
                let megabytes = path.metadata().map_or(0.0, |file| file.len() as f64 / 1e6);
                self.notify_long(&format!("Clip saved, {megabytes:.1} MB\n{}", path.display()));
                self.context.feedback.push(UiFeedback::ExportDone);
            }
            Err(CaptureError::Cancelled) => self.notify("Export cancelled"),
            Err(error) => self.warn(&format!("The clip was not saved.\n{error}")),
        }
    }

    /// The path is shown too, for a desktop that has no file manager.
    pub(super) fn open_folder(&mut self, created: std::io::Result<PathBuf>) {
        match created {
            Ok(path) => {
                self.notify_long(&format!("Opening\n{}", path.display()));
                self.captures.folder_to_open = Some(path);
            }
            Err(error) => self.warn(&format!("The folder cannot be opened.\n{error}")),
        }
    }
}
