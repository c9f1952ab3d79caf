//! Blocks, the arena's convex brushes: the `[[block]]` entry, its validation and its expansion.

use std::ops::Range;

use nalgebra::Rotation3;
use serde::Deserialize;
use systemflare_core::{BarrierId, Polyhedron, Vec3, map_in_parallel};
use systemflare_datafile::value::{Integer, Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, Spanned, unknown_name};

use crate::face_materials::{FaceMaterials, FacesEntry};
use crate::placement::{MirrorAxis, Repeat, placements};
use crate::shapes::{BlockShape, ConvexPart, ShapeDimensions, whole};
use crate::{Arena, Material};

const MAX_BLOCKS: usize = 20_000;
/// Memory and drawing time scale with faces, and one block has from 4 to about 500.
const MAX_FACES: usize = 200_000;
/// A barrier is drawn as its fracture pieces, which cost about as much as this many faces.
const BARRIER_FACES: usize = 600;
const MIN_THICKNESS: f64 = 0.01;
const MAX_HULL_POINTS: usize = 256;
/// How many entries are shaped before the limits are applied to them, which bounds the work for a file past one.
const SHAPES_AT_ONCE: usize = 1024;

/// One convex piece of static geometry.
#[derive(Debug, Clone, PartialEq)]
pub struct Block {
    /// In world space.
    pub shape: Polyhedron,
    pub material: Material,
    /// The faces that have another material, by index. See [`Self::face_material`].
    pub face_materials: Vec<(usize, Material)>,
    /// The direction that its surface pattern points in.
    pub forward: Vec3,
    /// The indices of the faces that lie against a neighbouring block of the same ring.
    pub hidden_faces: Vec<usize>,
    /// False for scenery, which has no collision.
    pub solid: bool,
    /// Whether touching it is like leaving the bounds, as with lava. Such a block is never solid.
    pub deadly: bool,
    /// False for an invisible wall or pit, which is not drawn and casts no shadow.
    pub visible: bool,
    /// Set if it is breakable.
    pub barrier: Option<BarrierId>,
}

impl Block {
    /// The material of the face with this index.
    pub fn face_material(&self, face: usize) -> &Material {
        self.face_materials.iter().find(|(index, _)| *index == face).map_or(&self.material, |(_, material)| material)
    }
}

/// A `[[block]]` as written in an arena or a scenario.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockEntry {
    #[serde(default)]
    shape: Named<BlockShape>,
    center: Option<Numbers<3>>,
    size: Option<Spanned<Numbers<3>>>,
    points: Option<Spanned<Vec<Numbers<3>>>>,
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
    /// The material of the faces that look up.
    top: Option<Spanned<String>>,
    faces: Option<Spanned<FacesEntry>>,
    solid: Option<bool>,
    #[serde(default)]
    deadly: bool,
    visible: Option<Spanned<bool>>,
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
        let shape = |spanned: &Spanned<BlockEntry>| spanned.get_ref().convex_parts(spanned.span(), file);
        let shapes = entries.chunks(SHAPES_AT_ONCE).flat_map(|entries| map_in_parallel(entries, shape));
        for (spanned, parts) in entries.iter().zip(shapes) {
            let (entry, parts) = (spanned.get_ref(), parts?);
            let material = match &entry.material {
                Some(name) => self.material_named(name.get_ref(), name.span(), file)?,
                None => self.materials[entry.default_material()],
            };
            let face_materials = FaceMaterials::new(entry.top.as_ref(), entry.faces.as_ref(), self, file)?;
            let copies = placements(entry.repeat, &entry.mirror);
            let solid = entry.solid.unwrap_or(!entry.deadly);
            if solid && entry.deadly {
                return Err(file.error(spanned.span(), "a `deadly` block cannot be `solid`"));
            }
            let breakable = entry.barrier && !entry.unbreakable && solid;
            let hidden = entry.visible.as_ref().filter(|visible| !visible.get_ref());
            if let Some(key) = hidden.filter(|_| breakable || !(solid || entry.deadly)) {
                return Err(file.error(key.span(), "a barrier or scenery cannot be invisible"));
            }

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

            let (rotation, center) = (entry.rotation(), Vec3::from(entry.center.unwrap_or_default().0));
            let face_materials: Vec<_> = parts.iter().map(|part| face_materials.assign(&part.shape)).collect();
            for copy in copies {
                for (part, face_materials) in parts.iter().zip(&face_materials) {
                    self.blocks.push(Block {
                        shape: part.shape.transformed(|vertex| copy.transform_point(rotation * vertex + center)),
                        material,
                        face_materials: face_materials.clone(),
                        forward: copy.linear * (rotation * part.forward),
                        hidden_faces: part.hidden_faces.clone(),
                        solid,
                        deadly: entry.deadly,
                        visible: hidden.is_none(),
                        barrier: breakable.then_some(BarrierId(barrier_count as u8)),
                    });
                    barrier_count += usize::from(breakable);
                }
            }
        }
        Ok(())
    }

    /// The material called `name`, which is written at `span`.
    pub(crate) fn material_named(
        &self,
        name: &str,
        span: Range<usize>,
        file: &Document<'_>,
    ) -> Result<Material, FileError> {
        let name = name.trim().to_lowercase();
        let unknown = || file.error(span, unknown_name("material", &name, self.materials.keys().map(|key| &**key)));
        self.materials.get(&name).copied().ok_or_else(unknown)
    }
}

fn face_count(shape: &Polyhedron, is_barrier: bool) -> usize {
    shape.faces.len() + if is_barrier { BARRIER_FACES } else { 0 }
}

fn hull(points: &Spanned<Vec<Numbers<3>>>, file: &Document<'_>) -> Result<Polyhedron, FileError> {
    let count = points.get_ref().len();
    if !(4..=MAX_HULL_POINTS).contains(&count) {
        return Err(file.error(points.span(), format!("a hull needs 4 to {MAX_HULL_POINTS} `points`, not {count}")));
    }
    let corners: Vec<Vec3> = points.get_ref().iter().map(|point| point.0.into()).collect();
    Polyhedron::convex_hull(&corners).ok_or_else(|| {
        let thickness = Polyhedron::MIN_HULL_THICKNESS;
        file.error(points.span(), format!("these `points` lie in one plane; a hull must be at least {thickness} thick"))
    })
}

impl BlockEntry {
    fn default_material(&self) -> &'static str {
        match self.shape.0 {
            _ if self.barrier => "barrier",
            BlockShape::Ramp => "coral",
            BlockShape::Box | BlockShape::Cylinder | BlockShape::Ring | BlockShape::Bowl | BlockShape::Hull => {
                "ceramic"
            }
        }
    }

    fn rotation(&self) -> Rotation3<f64> {
        let about = |axis, Number(degrees): Number| Rotation3::from_axis_angle(&axis, degrees.to_radians());
        about(Vec3::y_axis(), self.yaw) * about(Vec3::x_axis(), self.pitch) * about(Vec3::z_axis(), self.roll)
    }

    /// The shape in its own space. `span` is the entry's.
    fn convex_parts(&self, span: Range<usize>, file: &Document<'_>) -> Result<Vec<ConvexPart>, FileError> {
        let Named(shape) = self.shape;
        match (shape == BlockShape::Hull, &self.size, &self.points) {
            (true, Some(size), _) => Err(file.error(size.span(), "`size` does not apply to a hull; its `points` do")),
            (true, None, None) => Err(file.error(span, "missing key `points`")),
            (true, None, Some(points)) => {
                self.dimensions(Vec3::zeros(), file)?;
                hull(points, file).map(whole)
            }
            (false, _, Some(points)) => Err(file.error(points.span(), "`points` needs `shape = \"hull\"`")),
            (false, ..) if self.center.is_none() => Err(file.error(span, "missing key `center`")),
            (false, None, None) => Err(file.error(span, "missing key `size`")),
            (false, Some(size), None) => {
                let sides = Vec3::from(size.get_ref().0);
                if sides.min() < MIN_THICKNESS {
                    let cause = format!("every side in `size` must be at least {MIN_THICKNESS}");
                    return Err(file.error(size.span(), cause));
                }
                Ok(shape.convex_parts(&self.dimensions(sides, file)?))
            }
        }
    }

    /// Validates the keys that depend on the shape, and fills in their defaults.
    fn dimensions(&self, size: Vec3, file: &Document<'_>) -> Result<ShapeDimensions, FileError> {
        let Named(shape) = self.shape;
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
