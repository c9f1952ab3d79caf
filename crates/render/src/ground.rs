//! The terrain's triangles in the world, to fit its shadow map and to find the floor under a thing.

use nalgebra::{Matrix4, Vector2, Vector3};
use systemflare_scene::{Layer, MeshId, Scene};

use crate::meshes::{Bounds, Meshes, moved};

/// The floors are sorted into a grid with this many cells a side.
const CELLS: usize = 64;
/// The grid's entries in all. Only thousands of huge floors pass it, and those that do then get no blot.
const MAX_ENTRIES: usize = 4_000_000;
/// A face whose normal points up less than this is a wall.
const STEEPEST: f32 = 0.6;

/// A triangle that faces up.
struct Floor {
    origin: Vector3<f32>,
    /// The rise for each unit of X and Z.
    slope: Vector2<f32>,
    outline: [Vector2<f32>; 3],
}

/// A point on a floor.
pub(crate) struct Footing {
    pub(crate) height: f32,
    pub(crate) slope: Vector2<f32>,
}

#[derive(Default)]
pub(crate) struct Ground {
    placed: Vec<(MeshId, Matrix4<f32>)>,
    /// Goes up whenever the terrain changes.
    pub(crate) revision: u64,
    pub(crate) triangles: Vec<[Vector3<f32>; 3]>,
    bounds: Bounds,
    floors: Vec<Floor>,
    /// Which floors may lie over each cell.
    cells: Vec<Vec<u32>>,
}

impl Ground {
    /// Has the terrain read again, if this mesh is part of it.
    pub(crate) fn forget(&mut self, mesh: MeshId) {
        if self.placed.iter().any(|(id, _)| *id == mesh) {
            *self = Self { revision: self.revision + 1, ..Self::default() };
        }
    }

    /// Reads the terrain, if it is not as it was.
    pub(crate) fn follow(&mut self, scene: &Scene, meshes: &Meshes) {
        let terrain = scene.instances.iter().filter(|instance| instance.layer == Layer::Terrain);
        let placed: Vec<_> = terrain.map(|instance| (instance.mesh, instance.transform)).collect();
        if placed == self.placed {
            return;
        }
        let known = placed.iter().filter_map(|(id, transform)| Some((meshes.get(*id)?, transform)));
        self.triangles = known
            .flat_map(|(mesh, transform)| mesh.triangles().map(|triangle| triangle.map(|at| moved(transform, at))))
            .collect();
        self.bounds = Bounds::around(self.triangles.iter().flatten().copied());
        self.floors = self.triangles.iter().filter_map(Floor::new).collect();
        self.cells = vec![Vec::new(); CELLS * CELLS];
        let mut entries = 0;
        for (index, Floor { outline: [a, b, c], .. }) in (0..).zip(&self.floors) {
            let (min, max) = (self.cell(a.inf(b).inf(c)), self.cell(a.sup(b).sup(c)));
            entries += (max.x - min.x + 1) * (max.y - min.y + 1);
            if entries > MAX_ENTRIES {
                break;
            }
            for row in min.y..=max.y {
                self.cells[row * CELLS..][min.x..=max.x].iter_mut().for_each(|cell| cell.push(index));
            }
        }
        (self.placed, self.revision) = (placed, self.revision + 1);
    }

    /// The highest floor that is not above `point`.
    pub(crate) fn under(&self, point: Vector3<f32>) -> Option<Footing> {
        let cell = self.cell(point.xz());
        let floors = self.cells.get(cell.y * CELLS + cell.x)?.iter().map(|&index| &self.floors[index as usize]);
        floors
            .filter_map(|floor| floor.footing(point.xz()))
            .filter(|footing| footing.height <= point.y)
            .max_by(|a, b| a.height.total_cmp(&b.height))
    }

    fn cell(&self, at: Vector2<f32>) -> Vector2<usize> {
        let from_center = (at - self.bounds.center.xz()).component_div(&self.bounds.half.xz());
        from_center.map(|part| (((part + 1.0) / 2.0 * CELLS as f32) as usize).min(CELLS - 1))
    }
}

impl Floor {
    fn new(&[a, b, c]: &[Vector3<f32>; 3]) -> Option<Self> {
        let normal = (b - a).cross(&(c - a)).try_normalize(1e-6).filter(|normal| normal.y > STEEPEST)?;
        Some(Self { origin: a, slope: -normal.xz() / normal.y, outline: [a.xz(), b.xz(), c.xz()] })
    }

    fn footing(&self, at: Vector2<f32>) -> Option<Footing> {
        let [a, b, c] = self.outline;
        let within = |from: Vector2<f32>, to: Vector2<f32>| {
            (to.x - from.x) * (at.y - from.y) <= (to.y - from.y) * (at.x - from.x)
        };
        (within(a, b) && within(b, c) && within(c, a))
            .then(|| Footing { height: self.origin.y + self.slope.dot(&(at - a)), slope: self.slope })
    }
}
