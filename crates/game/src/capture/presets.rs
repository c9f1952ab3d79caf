//! The formats that the viewer offers for a clip.

use systemflare_clip::{ClipFormat, ClipSpec};
use systemflare_scene::Size;
use systemflare_ui::ClipPreset;

pub(crate) struct Preset {
    title: &'static str,
    help: &'static str,
    pub(crate) spec: ClipSpec,
}

pub(crate) const PRESETS: [Preset; 4] = [
    Preset {
        title: "GIF",
        help: "It loops, and a few seconds are small enough to post in a chat.",
        spec: ClipSpec::standard(ClipFormat::Gif),
    },
    Preset {
        title: "Large GIF",
        help: "Sharper and smoother, and several times the size.",
        spec: ClipSpec { format: ClipFormat::Gif, size: Size { width: 960, height: 540 }, frame_rate: 50 },
    },
    Preset {
        title: "MP4",
        help: "With sound and every colour, and smaller than a GIF.",
        spec: ClipSpec::standard(ClipFormat::Mp4),
    },
    Preset {
        title: "Large MP4",
        help: "With sound, for a video site or an editor.",
        spec: ClipSpec { size: Size { width: 1920, height: 1080 }, ..ClipSpec::standard(ClipFormat::Mp4) },
    },
];

/// It looks for ffmpeg on the disk, so keep the result.
pub(crate) fn preset_list() -> Vec<ClipPreset> {
    let describe = |&Preset { title, help, spec }| {
        let ClipSpec { size: Size { width, height }, frame_rate, .. } = spec;
        let detail = format!("{width} × {height}  ·  {frame_rate} frames a second");
        ClipPreset { title, detail, help, is_available: spec.check().is_ok() }
    };
    PRESETS.iter().map(describe).collect()
}
