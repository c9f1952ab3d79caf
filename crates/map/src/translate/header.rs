//! The top of the file: its name, players, core, camera, bounds and sky.

use systemflare_core::Vec3;

use super::Translation;
use crate::LineError;
use crate::brush::bounds_of;
use crate::classes::Role;
use crate::entity::Entity;
use crate::writer::{Number, Point, Quoted, Toml, one_line, rounded};

/// The formats that the text is written in.
const ARENA_FORMAT: u32 = 2;
const COURSE_FORMAT: u32 = 3;
const MAX_NAME_CHARS: usize = 40;
/// The room between the map and its automatic bounds, in AU: enough for a swing past its edge, or a flight over it.
const MARGIN_BELOW: Vec3 = Vec3::new(64.0, 24.0, 64.0);
const MARGIN_ABOVE: Vec3 = Vec3::new(64.0, 128.0, 64.0);
/// How far ahead of a camera its target is put, in AU.
const CAMERA_REACH: f64 = 10.0;

impl Translation<'_> {
    /// Comes after everything else is placed, which the bounds must take in.
    pub(super) fn header(&mut self, default_name: &str) -> Result<Toml, LineError> {
        let (world, mut toml) = (self.world, Toml::default());
        toml.at(world.line);
        if let Some(about) = world.text("about") {
            toml.line(format_args!("# {}", one_line(about)));
        }
        toml.key("format", if self.is_course { COURSE_FORMAT } else { ARENA_FORMAT });
        let mut names = [world.text("message").unwrap_or_default(), default_name].into_iter().map(one_line);
        if let Some(name) = names.find(|name| !name.is_empty()) {
            toml.key("name", Quoted(&name.chars().take(MAX_NAME_CHARS).collect::<String>()));
        }
        if let Some([fewest, most]) = world.numbers("players")? {
            toml.at(world.line_of("players")).key("players", format_args!("[{}, {}]", Number(fewest), Number(most)));
        }
        if let Some(core) = self.first(Role::Core) {
            let position = self.placed(core.origin(self.space)?);
            toml.at(core.line).key("core", Point(position));
        }
        self.camera(&mut toml)?;
        self.bounds(&mut toml);

        let standard_sky = Entity::with_defaults("env_sky", world.line);
        let sky = self.first(Role::Sky).unwrap_or(&standard_sky);
        toml.table("[sky]", sky.line);
        sky.copy_keys(&["zenith", "upper", "lower", "horizon", "sun", "shade", "sun_pitch", "fill"], &mut toml)?;
        toml.key("sun_yaw", Number(sky.facing()?.yaw));
        Ok(toml)
    }

    /// Quake's view for the scores serves if there is no other.
    fn camera(&mut self, toml: &mut Toml) -> Result<(), LineError> {
        let (camera, target) = match (self.first(Role::Camera), self.first(Role::Intermission)) {
            (Some(camera), _) => (camera, self.point_referred_to(camera, "target")?),
            (None, Some(camera)) if camera.facing().is_ok() && camera.origin(self.space).is_ok() => {
                (camera, self.point_referred_to(camera, "target").ok().flatten())
            }
            (None, _) => return Ok(()),
        };
        let position = camera.origin(self.space)?;
        let ahead = (position + camera.facing()?.forward() * CAMERA_REACH).map(|part| rounded(part, 3));
        let target = target.filter(|target| (target - position).norm() > 0.1).unwrap_or(ahead);
        let view = format!("{{ position = {}, target = {} }}", Point(position), Point(target));
        toml.at(camera.line).key("camera", view);
        Ok(())
    }

    fn bounds(&mut self, toml: &mut Toml) {
        let triggers = self.with_role(Role::Bounds);
        let solids: Vec<_> = triggers.iter().flat_map(|trigger| self.solids(trigger)).collect();
        let (line, (min, max)) = match solids.first() {
            Some(first) => (first.brush.line, bounds_of(solids.iter().flat_map(|solid| &solid.corners))),
            None => {
                let (min, max) = (self.extent.0 - MARGIN_BELOW, self.extent.1 + MARGIN_ABOVE);
                (self.world.line, (min.map(f64::floor), max.map(f64::ceil)))
            }
        };
        toml.at(line).key("bounds", format_args!("{{ min = {}, max = {} }}", Point(min), Point(max)));
    }
}
