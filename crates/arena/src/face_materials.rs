//! A block's `top` and `faces` keys, which give some of its faces another material.

use std::collections::BTreeMap;

use systemflare_core::math::direction;
use systemflare_core::{Polyhedron, Vec3};
use systemflare_datafile::value::Numbers;
use systemflare_datafile::{Document, FileError, Spanned};

use crate::{Arena, Material};

/// A face is a top if its normal rises at least this much: it is within 50° of level.
const MIN_TOP_RISE: f64 = 0.6427;
const MAX_DIRECTIONS: usize = 512;

/// Each material's name, and the directions that its faces look in.
pub(crate) type FacesEntry = BTreeMap<String, Vec<Numbers<3>>>;

pub(crate) struct FaceMaterials {
    top: Option<Material>,
    by_direction: Vec<(Vec3, Material)>,
}

impl FaceMaterials {
    pub(crate) fn new(
        top: Option<&Spanned<String>>,
        faces: Option<&Spanned<FacesEntry>>,
        arena: &Arena,
        file: &Document<'_>,
    ) -> Result<Self, FileError> {
        let top = top.map(|name| arena.material_named(name.get_ref(), name.span(), file)).transpose()?;
        let mut by_direction = Vec::new();
        if let Some(faces) = faces {
            for (name, directions) in faces.get_ref() {
                let material = arena.material_named(name, faces.span(), file)?;
                for Numbers(toward) in directions {
                    let zero = || file.error(faces.span(), "a direction in `faces` cannot be `[0, 0, 0]`");
                    by_direction.push((direction(Vec3::from(*toward)).ok_or_else(zero)?, material));
                }
            }
            if by_direction.len() > MAX_DIRECTIONS {
                return Err(file.limit_error(faces.span(), MAX_DIRECTIONS, "directions in `faces`"));
            }
        }
        Ok(Self { top, by_direction })
    }

    /// The index and material of each face of `shape` that the keys name. `faces` wins over `top`.
    pub(crate) fn assign(&self, shape: &Polyhedron) -> Vec<(usize, Material)> {
        if self.top.is_none() && self.by_direction.is_empty() {
            return Vec::new();
        }
        let normals: Vec<Vec3> = shape.faces.iter().map(|face| shape.face_normal(face)).collect();
        let mut materials: Vec<_> =
            normals.iter().map(|normal| self.top.filter(|_| normal.y >= MIN_TOP_RISE)).collect();
        for (toward, material) in &self.by_direction {
            let alignments = normals.iter().map(|normal| normal.dot(toward)).enumerate();
            if let Some((nearest, _)) = alignments.max_by(|a, b| a.1.total_cmp(&b.1)) {
                materials[nearest] = Some(*material);
            }
        }
        materials.into_iter().enumerate().filter_map(|(face, material)| Some((face, material?))).collect()
    }
}
