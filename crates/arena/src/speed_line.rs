//! Speed lines, the grind rails that players ride: the `[[line]]` entry and its expansion into splines.

use serde::Deserialize;
use systemflare_core::Spline;
use systemflare_datafile::value::{Named, Numbers};
use systemflare_datafile::{Document, FileError, Spanned};

use crate::Arena;
use crate::placement::{MirrorAxis, Repeat, placements};

const MAX_LINES: usize = 64;
const MAX_LINE_POINTS: usize = 64;

/// A `[[line]]` as written in an arena or a scenario.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineEntry {
    points: Vec<Numbers<3>>,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

impl Arena {
    /// Expands `entries`, which were decoded from `file`, and appends the speed lines.
    pub fn add_lines(&mut self, entries: &[Spanned<LineEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let LineEntry { points, repeat, mirror } = spanned.get_ref();
            let copies = placements(*repeat, mirror);
            if self.lines.len() + copies.len() > MAX_LINES {
                return Err(file.limit_error(spanned.span(), MAX_LINES, "lines"));
            }
            let invalid = || {
                let cause = format!("a line needs 2 to {MAX_LINE_POINTS} `points`, each apart from the one before");
                file.error(spanned.span(), cause)
            };
            if points.len() > MAX_LINE_POINTS {
                return Err(invalid());
            }
            for copy in copies {
                let points: Vec<_> = points.iter().map(|point| copy.transform_point(point.0.into())).collect();
                self.lines.push(Spline::from_points(&points).ok_or_else(invalid)?);
            }
        }
        Ok(())
    }
}
