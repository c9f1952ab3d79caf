//! Split-screen: where each view goes in the window, and the field of view that suits its shape.

use systemflare_scene::{Area, Scene, Size};
use systemflare_settings::Comfort;

/// The most views that a window is split into.
pub const MAX_VIEWS: usize = 4;
/// In a window at least this many times as wide as it is high, two views stand side by side.
const SIDE_BY_SIDE_ASPECT: f64 = 2.1;
/// The gap between views is one pixel for each of this many rows of the window.
const ROWS_PER_GAP_PIXEL: u32 = 360;
/// The shape that the field of view is set for.
const REFERENCE_ASPECT: f64 = 16.0 / 9.0;
/// The least and the most that a view's shape scales the tangent of its field of view by.
const FOV_SCALE_LIMITS: [f64; 2] = [0.7, 1.25];
/// In a view of half the height, thin lines would break up if they shrank with it.
const HALF_HEIGHT_LINE_SCALE: f64 = 1.5;

/// A window cut into equal views: halves for two, and quarters for three or four, in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SplitLayout {
    window: Size,
    columns: u32,
    rows: u32,
}

/// What a view's share of the window does to its picture. The default is the whole window, and does nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ViewShape {
    /// Multiplies the tangent of half the vertical field of view.
    fov_scale: f64,
    /// Multiplies whatever is sized in pixels.
    pub(crate) line_scale: f64,
}

impl SplitLayout {
    pub fn new(views: usize, window: Size) -> Self {
        let is_wide = f64::from(window.width) >= f64::from(window.height) * SIDE_BY_SIDE_ASPECT;
        let (columns, rows) = match views {
            0 | 1 => (1, 1),
            2 if is_wide => (2, 1),
            2 => (1, 2),
            3.. => (2, 2),
        };
        Self { window, columns, rows }
    }

    /// The shape of every view.
    pub fn shape(self) -> ViewShape {
        let size = self.view_size();
        let aspect = f64::from(size.width.max(1)) / f64::from(size.height.max(1));
        // A half shows as much as the whole would: what it gains one way, it gives up the other. A quarter has the
        // window's own shape.
        let [least, most] = FOV_SCALE_LIMITS;
        let fov_scale =
            if self.columns == self.rows { 1.0 } else { (REFERENCE_ASPECT / aspect).sqrt().clamp(least, most) };
        ViewShape { fov_scale, line_scale: if self.rows > 1 { HALF_HEIGHT_LINE_SCALE } else { 1.0 } }
    }

    /// One scene that has each of `views` in its place. A single view is returned as it is.
    pub fn join(self, views: impl IntoIterator<Item = Scene>) -> Scene {
        let cells = self.columns * self.rows;
        let mut placed = (0..cells).zip(views).map(|(index, mut view)| {
            view.area = (cells > 1).then(|| self.area(index));
            view
        });
        let mut scene = placed.next().unwrap_or_default();
        scene.other_views = placed.collect();
        scene
    }

    /// An odd pixel goes to the gap, so that every view has the same size.
    fn view_size(self) -> Size {
        let gap = (self.window.height / ROWS_PER_GAP_PIXEL).max(1);
        let share = |side: u32, parts: u32| side.saturating_sub(gap * (parts - 1)) / parts;
        Size { width: share(self.window.width, self.columns), height: share(self.window.height, self.rows) }
    }

    /// Where the view with this index goes.
    pub fn area(self, index: u32) -> Area {
        let size = self.view_size();
        let (column, row) = (index % self.columns, index / self.columns);
        Area { left: column * (self.window.width - size.width), top: row * (self.window.height - size.height), size }
    }
}

impl Default for ViewShape {
    fn default() -> Self {
        Self { fov_scale: 1.0, line_scale: 1.0 }
    }
}

impl ViewShape {
    /// For a picture that is shown at a fraction of the window's size.
    pub(crate) const SMALL_PICTURE: Self = Self { fov_scale: 1.0, line_scale: HALF_HEIGHT_LINE_SCALE };

    /// `comfort`, with its field of view fitted to this shape.
    pub(crate) fn fit(self, comfort: Comfort) -> Comfort {
        if self.fov_scale == 1.0 {
            return comfort;
        }
        let fov = 2.0 * ((comfort.fov.to_radians() / 2.0).tan() * self.fov_scale).atan().to_degrees();
        Comfort { fov, fov_gain: comfort.fov_gain * self.fov_scale.min(1.0), ..comfort }
    }
}
