//! A brush as a map writes it, which is a list of planes, and the convex solid that they enclose.

use systemflare_core::math::direction;
use systemflare_core::{Plane, Polyhedron, Vec3};

use crate::writer::rounded;
use crate::{LineError, UNITS_PER_AU};

/// How far from the origin anything may be, in AU. With a margin round it, that is still a number that a file can hold.
pub(crate) const MAX_REACH: f64 = 500_000.0;
const MAX_FACES: usize = 512;
/// As many as a hull may have.
const MAX_CORNERS: usize = 256;

/// The transform from a map's units and axes to the game's.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    pub(crate) scale: f64,
}

impl Space {
    pub(crate) fn length(self, units: f64) -> f64 {
        units * self.scale / UNITS_PER_AU
    }

    pub(crate) fn point(self, point: [f64; 3]) -> Vec3 {
        game_axes(point.map(|units| self.length(units)))
    }
}

/// A map has Z up.
pub(crate) fn game_axes([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3::new(x, z, -y)
}

pub(crate) struct Brush {
    pub(crate) line: usize,
    pub(crate) faces: Vec<Face>,
}

pub(crate) struct Face {
    /// Three points on its plane, clockwise from outside.
    pub(crate) points: [[f64; 3]; 3],
    /// An index into the map's textures.
    pub(crate) texture: usize,
    /// Quake 2's content flags, or 0.
    pub(crate) contents: i32,
    /// How far its picture is turned to the left, if it is a floor.
    pub(crate) quarter_turns: u8,
}

/// A brush's shape, in AU.
pub(crate) struct Solid<'a> {
    pub(crate) brush: &'a Brush,
    /// The vertices of `shape`, rounded as they are written.
    pub(crate) corners: Vec<Vec3>,
    pub(crate) shape: Polyhedron,
    /// Whether it is an axis-aligned box.
    pub(crate) is_box: bool,
    pub(crate) sides: Vec<Side<'a>>,
}

/// One face of a [`Solid`].
pub(crate) struct Side<'a> {
    pub(crate) face: &'a Face,
    pub(crate) normal: Vec3,
    pub(crate) area: f64,
}

impl Brush {
    /// Cuts the brush out of space, one plane at a time, and moves it by `offset`.
    pub(crate) fn solid(&self, space: Space, offset: Vec3) -> Result<Solid<'_>, LineError> {
        let bad = |why: &str| LineError::new(self.line, format!("this brush is left out: {why}"));
        if self.faces.len() > MAX_FACES {
            return Err(bad(&format!("it has more than {MAX_FACES} faces")));
        }
        if self.faces.iter().flat_map(|face| face.points.as_flattened()).any(|number| !number.is_finite()) {
            return Err(bad("one of its numbers is not finite"));
        }
        // As in Quake's compiler, a face whose points are in a line is ignored.
        let (faces, planes): (Vec<&Face>, Vec<Plane>) =
            self.faces.iter().filter_map(|face| Some((face, face.plane(space, offset)?))).unzip();
        let cut = Polyhedron::cut_from_box((Vec3::repeat(-2.0 * MAX_REACH), Vec3::repeat(2.0 * MAX_REACH)), &planes);
        let cut = cut.ok_or_else(|| bad("its faces enclose nothing"))?;
        if !cut.vertices.iter().all(|vertex| vertex.amax() <= MAX_REACH) {
            return Err(bad(&format!("it is open on one side, or more than {MAX_REACH} AU from the origin")));
        }
        if cut.vertices.len() > MAX_CORNERS {
            return Err(bad(&format!("it has more than {MAX_CORNERS} corners")));
        }
        let mut corners: Vec<Vec3> = cut.vertices.iter().map(|vertex| vertex.map(|part| rounded(part, 6))).collect();
        corners.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)).then(a.z.total_cmp(&b.z)));
        let (min, max) = bounds_of(&corners);
        let is_box = corners.len() == 8
            && corners.windows(2).all(|pair| pair[0] != pair[1])
            && corners.iter().all(|at| (0..3).all(|axis| at[axis] == min[axis] || at[axis] == max[axis]));
        let depth = |plane: &Plane| corners.iter().map(|at| -plane.signed_distance(*at)).fold(0.0, f64::max);
        // No solid is thinner than a quarter of its least depth behind a face, so most need no hull to tell.
        let thickness = Polyhedron::MIN_HULL_THICKNESS;
        let is_thick_enough = if is_box {
            rounded((max - min).min(), 6) >= thickness
        } else {
            planes.iter().all(|plane| depth(plane) > 4.0 * thickness) || Polyhedron::convex_hull(&corners).is_some()
        };
        if !is_thick_enough {
            return Err(bad(&format!("it is less than {thickness} AU thick")));
        }
        let sides = cut.faces.iter().filter_map(|indices| side(&cut, indices, &faces, &planes)).collect();
        Ok(Solid { brush: self, corners, shape: cut, is_box, sides })
    }
}

impl Face {
    fn plane(&self, space: Space, offset: Vec3) -> Option<Plane> {
        let [a, b, c] = self.points.map(game_axes);
        let normal = direction((a - b).cross(&(c - b))).filter(|normal| normal.norm() > 0.5)?;
        Some(Plane::through(space.point(self.points[1]) + offset, normal))
    }
}

/// The face of `shape` with these vertices, matched with the one of `faces` whose plane is nearest.
fn side<'a>(shape: &Polyhedron, indices: &[usize], faces: &[&'a Face], planes: &[Plane]) -> Option<Side<'a>> {
    let (normal, first) = (shape.face_normal(indices), shape.vertices[indices[0]]);
    let misfit = |plane: &Plane| (plane.normal - normal).norm() + plane.signed_distance(first).abs();
    let (face, _) = faces.iter().copied().zip(planes.iter().map(misfit)).min_by(|a, b| a.1.total_cmp(&b.1))?;
    let triangle = |pair: &[usize]| (shape.vertices[pair[0]] - first).cross(&(shape.vertices[pair[1]] - first)).norm();
    Some(Side { face, normal, area: indices.windows(2).map(triangle).sum::<f64>() / 2.0 })
}

/// The minimum and maximum of the axis-aligned box round `points`.
pub(crate) fn bounds_of<'a>(points: impl IntoIterator<Item = &'a Vec3>) -> (Vec3, Vec3) {
    let empty = (Vec3::repeat(f64::INFINITY), Vec3::repeat(f64::NEG_INFINITY));
    points.into_iter().fold(empty, |(min, max), point| (min.inf(point), max.sup(point)))
}
