//! Exporting the clip that is marked in a replay. The replay stays in sight beside it.

use egui::{Align2, vec2};
use systemflare_core::Ticks;

use super::prelude::*;
use crate::format::stopwatch;
use crate::menu::context::{ClipAction, ClipInfo, ClipPreset};
use crate::theme::{CYAN, display_font};

pub(super) fn page(context: MenuContext<'_>) -> PageDesc<'_> {
    let Some(clip) = &context.replays.clip else { return PageDesc::buttons(vec![common::back()], |_| ()) };
    let button = |label, action, help: &'static str| Row::button_with_help(label, MenuRequest::Clip(action), help);
    let open_folder = button("Open folder", ClipAction::OpenClipsFolder, "Shows your clips in the file manager.");
    let mut rows = Vec::new();
    if clip.is_exporting {
        // It takes the selection, so that a second press of Export does not cancel.
        rows.push(Row::button_with_help(
            "Keep watching",
            MenuRequest::Resume,
            "The export goes on while you watch or play.",
        ));
        rows.push(button("Cancel export", ClipAction::CancelExport, "Stops it, and leaves no file."));
        rows.push(open_folder);
    } else {
        rows.extend(clip.presets.iter().enumerate().map(preset_row));
        rows.push(open_folder);
        rows.extend(
            clip.has_marks.then(|| button("Clear marks", ClipAction::ClearMarks, "Forgets the start and the end.")),
        );
    }
    let geometry = |_| ListGeometry { top: 150.0, width: 520.0, row_height: 48.0 };
    let decorate = move |canvas: &PagePainter| {
        canvas.heading("EXPORT CLIP");
        let at = canvas.layout.list.left_top() + vec2(4.0, -24.0);
        canvas.painter.text(at, Align2::LEFT_CENTER, describe_range(clip), display_font(18.0), CYAN);
    };
    PageDesc { back_resumes: true, resets_selection: true, ..PageDesc::form(rows, geometry, decorate) }
}

fn preset_row((index, preset): (usize, &ClipPreset)) -> Row {
    Row::Item(ListItem {
        detail: preset.detail.clone(),
        value: if preset.is_available { String::new() } else { "NO FFMPEG".to_owned() },
        help: if preset.is_available { preset.help } else { "Install ffmpeg to export an MP4." }.to_owned(),
        ..ListItem::new(preset.title, MenuRequest::Clip(ClipAction::Export(index)))
    })
}

fn describe_range(ClipInfo { range, has_marks, .. }: &ClipInfo) -> String {
    let seconds = Ticks(range.end.0 - range.start.0).seconds();
    let origin = if *has_marks { "" } else { "  ·  NOTHING MARKED" };
    format!("{} TO {}  ·  {seconds:.1} s{origin}", stopwatch(range.start), stopwatch(range.end))
}
