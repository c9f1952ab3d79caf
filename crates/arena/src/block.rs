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
    /// Keeps a barrier's default material, but never breaks.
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
        let mut barrier_count = self.blocks.iter().filter(|block| block.barrier.is_some()).count();
        for spanned in entries {
            let entry = spanned.get_ref();
            let parts = entry.shape.0.convex_parts(&entry.dimensions(file)?);
            let material = self.material_of(entry, file)?;
            let copies = placements(entry.repeat, &entry.mirror);
            let solid = entry.solid.unwrap_or(true);
            let breakable = entry.barrier && !entry.unbreakable && solid;

            let added = parts.len() * copies.len();
            if self.blocks.len() + added > MAX_BLOCKS {
                return Err(file.limit_error(spanned.span(), MAX_BLOCKS, "convex pieces"));
            }
            if breakable && barrier_count + added > BarrierId::MAX_COUNT {
                return Err(file.limit_error(spanned.span(), BarrierId::MAX_COUNT, "barriers"));
            }
            faces += copies.len() * parts.iter().map(|part| face_count(&part.shape, breakable)).sum::<usize>();
            if faces > MAX_FACES {
                return Err(file.limit_error(spanned.span(), MAX_FACES, "faces; use fewer `sides` or fewer copies"));
            }

            let (rotation, center) = (entry.rotation(), Vec3::from(entry.center.0));
            for copy in copies {
                for part in &parts {
                    self.blocks.push(Block {
                        shape: part.shape.transformed(|vertex| copy.transform_point(rotation * vertex + center)),
                        material,
                        forward: copy.linear * (rotation * part.forward),
                        hidden_faces: part.hidden_faces.clone(),
                        solid,
                        barrier: breakable.then_some(BarrierId(barrier_count as u8)),
                    });
                    barrier_count += usize::from(breakable);
                }
            }
        }
        Ok(())
    }

    fn material_of(&self, entry: &BlockEntry, file: &Document<'_>) -> Result<Material, FileError> {
        let Some(spanned_name) = &entry.material else {
            return Ok(self.materials[entry.default_material()]);
        };
        let name = spanned_name.get_ref().trim().to_lowercase();
        let unknown = || {
            file.error(spanned_name.span(), unknown_name("material", &name, self.materials.keys().map(|key| &**key)))
        };
        self.materials.get(&name).copied().ok_or_else(unknown)
    }
}

fn face_count(shape: &Polyhedron, is_barrier: bool) -> usize {
    shape.faces.len() + if is_barrier { BARRIER_FACES } else { 0 }
}

impl BlockEntry {
    fn default_material(&self) -> &'static str {
        match self.shape.0 {
            _ if self.barrier => "barrier",
            BlockShape::Ramp => "coral",
            BlockShape::Box | BlockShape::Cylinder | BlockShape::Ring | BlockShape::Bowl => "ceramic",
        }
    }

    fn rotation(&self) -> Rotation3<f64> {
        let about = |axis, Number(degrees): Number| Rotation3::from_axis_angle(&axis, degrees.to_radians());
        about(Vec3::y_axis(), self.yaw) * about(Vec3::x_axis(), self.pitch) * about(Vec3::z_axis(), self.roll)
    }

    /// Validates the keys that depend on the shape, and fills in their defaults.
    fn dimensions(&self, file: &Document<'_>) -> Result<ShapeDimensions, FileError> {
        let (Named(shape), size) = (self.shape, Vec3::from(self.size.get_ref().0));
        if size.min() < MIN_THICKNESS {
            return Err(file.error(self.size.span(), format!("every side in `size` must be at least {MIN_THICKNESS}")));
        }
        let is_ring = matches!(shape, BlockShape::Ring | BlockShape::Bowl);
        let is_prism = matches!(shape, BlockShape::Box | BlockShape::Cylinder);
        let checked = |key: &str, value: Option<Spanned<f64>>, applies: bool, min: f64, max: f64| match value {
            Some(value) if !applies => Err(file.error(value.span(), format!("`{key}` does not apply to this shape"))),
            Some(value) if !(min..=max).contains(value.get_ref()) => {
                Err(file.error(value.span(), format!("`{key}` must be from {min} to {max} here")))
            }
            _ => Ok(value.map(Spanned::into_inner)),
        };
        let number = |value: &Option<Spanned<Number>>| {
            value.as_ref().map(|spanned| Spanned::new(spanned.span(), spanned.get_ref().0))
        };
        let sides = self.sides.as_ref().map(|spanned| Spanned::new(spanned.span(), spanned.get_ref().0 as f64));

        let arc = checked("arc", number(&self.arc), is_ring, 1.0, 360.0)?.unwrap_or(360.0);
        // A segment that covers half a turn or more is not convex.
        let min_sides = (arc / 120.0).ceil();
        Ok(ShapeDimensions {
            size,
            taper: checked("taper", number(&self.taper), is_prism, 0.01, 100.0)?.unwrap_or(1.0),
            sides: checked("sides", sides, is_ring || shape == BlockShape::Cylinder, min_sides, 128.0)?.unwrap_or(24.0)
                as usize,
            width: checked("width", number(&self.width), is_ring, MIN_THICKNESS, size.x / 2.0 - MIN_THICKNESS)?
                .unwrap_or(size.x / 8.0),
            arc,
        })
    }
}
