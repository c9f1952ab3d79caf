//! A CPU copy of the terrain's triangles, to fit its shadow map and to find the floor under a blob shadow.

use nalgebra::{Matrix4, Vector2, Vector3};
use systemflare_scene::{Layer, MeshId, Scene};

use crate::bounds::{BoundingBox, transform_point};
use crate::meshes::MeshStore;

/// Floors are binned in a uniform grid with this many cells a side.
const GRID_SIDE: usize = 64;
/// Bounds the grid's memory. Only thousands of huge floors exceed it, and those left out get no blob shadows.
const MAX_GRID_ENTRIES: usize = 4_000_000;
/// A face whose normal points up less than this is a wall.
const MIN_FLOOR_NORMAL_Y: f32 = 0.6;

/// A triangle that faces up.
struct FloorTriangle {
    origin: Vector3<f32>,
    /// The rise for each unit of X and Z.
    slope: Vector2<f32>,
    /// Its vertices, projected onto XZ.
    outline: [Vector2<f32>; 3],
}

/// A point on a floor.
pub(crate) struct FloorHit {
    pub(crate) height: f32,
    pub(crate) slope: Vector2<f32>,
}

#[derive(Default)]
pub(crate) struct TerrainCache {
    /// The terrain instances that the rest was built from.
    instances: Vec<(MeshId, Matrix4<f32>)>,
    /// Goes up whenever the terrain changes.
    pub(crate) revision: u64,
    pub(crate) triangles: Vec<[Vector3<f32>; 3]>,
    bounds: BoundingBox,
    floors: Vec<FloorTriangle>,
    /// Which floors may lie over each cell.
    cells: Vec<Vec<u32>>,
}

impl TerrainCache {
    /// Empties the cache, if this mesh is part of the terrain.
    pub(crate) fn invalidate(&mut self, mesh: MeshId) {
        if self.instances.iter().any(|(id, _)| *id == mesh) {
            *self = Self { revision: self.revision + 1, ..Self::default() };
        }
    }

    /// Rebuilds the cache, if the scene's terrain instances have changed.
    pub(crate) fn update(&mut self, scene: &Scene, meshes: &MeshStore) {
        let terrain = scene.instances.iter().filter(|instance| instance.layer == Layer::Terrain);
        let instances: Vec<_> = terrain.map(|instance| (instance.mesh, instance.transform)).collect();
        if instances == self.instances {
            return;
        }
        let known = instances.iter().filter_map(|(id, transform)| Some((meshes.get(*id)?, transform)));
        self.triangles = known
            .flat_map(|(mesh, transform)| {
                mesh.triangles().map(|triangle| triangle.map(|at| transform_point(transform, at)))
            })
            .collect();
        self.bounds = BoundingBox::from_points(self.triangles.iter().flatten().copied());
        self.floors = self.triangles.iter().filter_map(FloorTriangle::new).collect();
        self.cells = vec![Vec::new(); GRID_SIDE * GRID_SIDE];
        let mut entries = 0;
        for (index, FloorTriangle { outline: [a, b, c], .. }) in (0..).zip(&self.floors) {
            let (min, max) = (self.cell(a.inf(b).inf(c)), self.cell(a.sup(b).sup(c)));
            entries += (max.x - min.x + 1) * (max.y - min.y + 1);
            if entries > MAX_GRID_ENTRIES {
                break;
            }
            for row in min.y..=max.y {
                for cell in &mut self.cells[row * GRID_SIDE..][min.x..=max.x] {
                    cell.push(index);
                }
            }
        }
        (self.instances, self.revision) = (instances, self.revision + 1);
    }

    /// The highest floor that is not above `point`.
    pub(crate) fn floor_below(&self, point: Vector3<f32>) -> Option<FloorHit> {
        let cell = self.cell(point.xz());
        let floors = self.cells.get(cell.y * GRID_SIDE + cell.x)?.iter().map(|&index| &self.floors[index as usize]);
        floors
            .filter_map(|floor| floor.hit(point.xz()))
            .filter(|hit| hit.height <= point.y)
            .max_by(|a, b| a.height.total_cmp(&b.height))
    }

    fn cell(&self, at: Vector2<f32>) -> Vector2<usize> {
        let from_center = (at - self.bounds.center.xz()).component_div(&self.bounds.half.xz());
        from_center.map(|part| (((part + 1.0) / 2.0 * GRID_SIDE as f32) as usize).min(GRID_SIDE - 1))
    }
}

impl FloorTriangle {
    fn new(&[a, b, c]: &[Vector3<f32>; 3]) -> Option<Self> {
        let normal = (b - a).cross(&(c - a)).try_normalize(1e-6).filter(|normal| normal.y > MIN_FLOOR_NORMAL_Y)?;
        Some(Self { origin: a, slope: -normal.xz() / normal.y, outline: [a.xz(), b.xz(), c.xz()] })
    }

    fn hit(&self, at: Vector2<f32>) -> Option<FloorHit> {
        let [a, b, c] = self.outline;
        let within = |from: Vector2<f32>, to: Vector2<f32>| {
            (to.x - from.x) * (at.y - from.y) <= (to.y - from.y) * (at.x - from.x)
        };
        (within(a, b) && within(b, c) && within(c, a))
            .then(|| FloorHit { height: self.origin.y + self.slope.dot(&(at - a)), slope: self.slope })
    }
}
