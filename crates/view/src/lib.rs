//! The presentation layer: turns a simulated world into a `Scene` that any renderer can draw.
//!
//! A [`WorldView`] holds what looks the same to everybody, and each viewer has a [`PlayerView`]. Update all of them
//! after every tick. For each frame, call [`WorldView::upload_meshes`] and then each viewer's [`PlayerView::scene`].
//!
//! Animation advances once a tick and frames interpolate between the last two ticks, so a picture does not depend on
//! the frame rate. Nothing here feeds back into the simulation.
//!
//! Lengths are in AU, the world's unit, and a "pixel" is one of a screen 720 high. Base and Terminal are speed tiers.

mod bones;
mod camera;
mod character;
mod core_beacon;
mod course;
mod enemies;
mod flare;
mod flash_limiter;
mod frame_time;
mod math;
mod models;
mod pads;
mod palette;
mod particles;
mod picture;
mod player_view;
mod podium;
mod portals;
mod props;
mod revive_beacon;
mod rope;
mod scene_builder;
mod shapes;
mod sky;
mod speed_lines;
mod split_layout;
mod stroke_budget;
mod trail;
mod traps;
mod view_model;
mod world_view;

pub use camera::Viewpoint;
pub use course::{Ghosts, RivalGhost};
pub use frame_time::FrameTime;
pub use models::material_swatch;
pub use picture::{arena_picture, course_picture};
pub use player_view::PlayerView;
pub use podium::{Podium, PodiumFraming, PodiumLabel};
pub use split_layout::{MAX_VIEWS, SplitLayout, ViewShape};
pub use world_view::WorldView;
