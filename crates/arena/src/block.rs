//! Blocks, the arena's convex brushes: the `[[block]]` entry, its validation and its expansion.

use nalgebra::Rotation3;
use serde::Deserialize;
use systemflare_core::{BarrierId, Polyhedron, Vec3};
use systemflare_datafile::value::{Integer, Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, Spanned, unknown_name};

use crate::placement::{MirrorAxis, Repeat, placements};
use crate::shapes::{BlockShape, ShapeDimensions};
use crate::{Arena, Material};

const MAX_BLOCKS: usize = 20_000;
/// Memory and drawing time scale with faces, and one block has from 5 to 130.
const MAX_FACES: usize = 200_000;
/// A barrier is drawn as its fracture pieces, which cost about as much as this many faces.
const BARRIER_FACES: usize = 600;
const MIN_THICKNESS: f64 = 0.01;

/// One convex piece of static geometry.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// In world space.
    pub shape: Polyhedron,
    pub material: Material,
    /// The direction that its surface pattern points in.
    pub forward: Vec3,
    /// The indices of the faces that lie against a neighbouring block of the same ring.
    pub hidden_faces: Vec<usize>,
    /// False for scenery, which has no collision.
    pub solid: bool,
    /// Set if it is breakable.
    pub barrier: Option<BarrierId>,
}

/// A `[[block]]` as written in an arena or a scenario.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockEntry {
    #[serde(default)]
    shape: Named<BlockShape>,
    center: Numbers<3>,
    size: Spanned<Numbers<3>>,
    #[serde(default)]
    yaw: Number,
    #[serde(default)]
    pitch: Number,
    #[serde(default)]
    roll: Number,
    taper: Option<Spanned<Number>>,
    sides: Option<Spanned<Integer<1, 128>>>,
    width: Option<Spanned<Number>>,
    arc: Option<Spanned<Number>>,
    material: Option<Spanned<String>>,
    solid: Option<bool>,
    #[serde(default)]
    barrier: bool,
    #[serde(default)]
    unbreakable: bool,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

impl Arena {
    /// Expands `entries`, which were decoded from `file`, and appends the blocks.
    pub fn add_blocks(&mut self, entries: &[Spanned<BlockEntry>], file: &Document<'_>) -> Result<(), FileError> {
        let mut faces: usize = self.blocks.iter().map(|block| face_count(&block.shape, block.barrier.is_some())).sum();
        for spanned in entries {
            let entry = spanned.get_ref();
            let pieces = entry.shape.0.convex_parts(&entry.dimensions(file)?);
            let material = self.material_of(entry, file)?;
            let copies = placements(entry.repeat, &entry.mirror);
            if self.blocks.len() + pieces.len() * copies.len() > MAX_BLOCKS {
                return Err(file.error(spanned.span(), format!("this passes the limit of {MAX_BLOCKS} convex pieces")));
            }
            let breakable = entry.barrier && !entry.unbreakable && entry.solid != Some(false);
            let mut barriers =
                if breakable { self.blocks.iter().filter_map(|block| block.barrier).count() } else { 0 }..;
            if breakable && barriers.start + pieces.len() * copies.len() > BarrierId::MAX_COUNT {
                return Err(
                    file.error(spanned.span(), format!("this passes the limit of {} barriers", BarrierId::MAX_COUNT))
                );
            }
            faces += copies.len() * pieces.iter().map(|piece| face_count(&piece.shape, breakable)).sum::<usize>();
            if faces > MAX_FACES {
                let cause = format!("this passes the limit of {MAX_FACES} faces; use fewer `sides` or fewer copies");
                return Err(file.error(spanned.span(), cause));
            }
            let (rotation, center) = (entry.rotation(), Vec3::from(entry.center.0));
            for copy in copies {
                self.blocks.extend(pieces.iter().map(|piece| Block {
                    shape: piece.shape.transformed(|corner| copy.transform_point(rotation * corner + center)),
                    material,
                    forward: copy.linear * (rotation * piece.forward),
                    hidden_faces: piece.hidden_faces.clone(),
                    solid: entry.solid.unwrap_or(true),
                    barrier: barriers.next().filter(|_| breakable).map(|index| BarrierId(index as u8)),
                }));
            }
        }
        Ok(())
    }

    fn material_of(&self, entry: &BlockEntry, file: &Document<'_>) -> Result<Material, FileError> {
        let Some(written) = &entry.material else {
            return Ok(self.materials[match entry.shape.0 {
                _ if entry.barrier => "barrier",
                BlockShape::Ramp => "coral",
                _ => "ceramic",
            }]);
        };
        let name = written.get_ref().trim().to_lowercase();
        let unknown =
            || file.error(written.span(), unknown_name("material", &name, self.materials.keys().map(|key| &**key)));
        self.materials.get(&name).copied().ok_or_else(unknown)
    }
}

fn face_count(shape: &Polyhedron, is_barrier: bool) -> usize {
    shape.faces.len() + if is_barrier { BARRIER_FACES } else { 0 }
}

impl BlockEntry {
    fn rotation(&self) -> Rotation3<f64> {
        let about = |axis, Number(degrees): Number| Rotation3::from_axis_angle(&axis, degrees.to_radians());
        about(Vec3::y_axis(), self.yaw) * about(Vec3::x_axis(), self.pitch) * about(Vec3::z_axis(), self.roll)
    }

    fn dimensions(&self, file: &Document<'_>) -> Result<ShapeDimensions, FileError> {
        let (Named(shape), size) = (self.shape, Vec3::from(self.size.get_ref().0));
        if size.min() < MIN_THICKNESS {
            return Err(file.error(self.size.span(), format!("every side in `size` must be at least {MIN_THICKNESS}")));
        }
        let round = matches!(shape, BlockShape::Ring | BlockShape::Bowl);
        let prism = matches!(shape, BlockShape::Box | BlockShape::Cylinder);
        let option = |key: &str, value: Option<Spanned<f64>>, applies: bool, low: f64, high: f64| match value {
            Some(value) if !applies => Err(file.error(value.span(), format!("`{key}` does not apply to this shape"))),
            Some(value) if !(low..=high).contains(value.get_ref()) => {
                Err(file.error(value.span(), format!("`{key}` must be from {low} to {high} here")))
            }
            _ => Ok(value.map(Spanned::into_inner)),
        };
        let number = |value: &Option<Spanned<Number>>| value.as_ref().map(|at| Spanned::new(at.span(), at.get_ref().0));
        let sides = self.sides.as_ref().map(|at| Spanned::new(at.span(), at.get_ref().0 as f64));

        let arc = option("arc", number(&self.arc), round, 1.0, 360.0)?.unwrap_or(360.0);
        // A segment that covers half a turn or more is not convex.
        let fewest_sides = (arc / 120.0).ceil();
        Ok(ShapeDimensions {
            size,
            taper: option("taper", number(&self.taper), prism, 0.01, 100.0)?.unwrap_or(1.0),
            sides: option("sides", sides, round || shape == BlockShape::Cylinder, fewest_sides, 128.0)?.unwrap_or(24.0)
                as usize,
            width: option("width", number(&self.width), round, MIN_THICKNESS, size.x / 2.0 - MIN_THICKNESS)?
                .unwrap_or(size.x / 8.0),
            arc,
        })
    }
}
