//! The game's meshes. All are procedural: built from the arena file, the tuning and the tables in these modules.

mod arms;
mod character;
mod coplanar;
mod enemies;
mod enemy_shapes;
mod fixtures;
mod frames;
mod hidden_faces;
mod loft;
mod mesh_builder;
mod model;
mod props;
mod stage;
mod upload;

pub(crate) use arms::{FINGER_BONE, MUZZLE};
pub(crate) use enemies::{EnemyCoat, EnemyPart};
pub(crate) use enemy_shapes::EnemyShape;
pub(crate) use frames::{FrameShape, LIMB_OUTLINES, OutlineCapsule};
pub use mesh_builder::material_swatch;
pub(crate) use model::{Model, mesh_in_colors, mesh_in_level};
pub(crate) use stage::{Metal, PEDESTAL_RADIUS, STAGE_RADIUS};
pub(crate) use upload::UploadedMeshes;
