//! Portals (teleporters): the `[[portal]]` entry, its expansion, and the transform from one end to the other.

use serde::Deserialize;
use systemflare_core::Vec3;
use systemflare_datafile::value::{Named, Number, Numbers};
use systemflare_datafile::{Document, FileError, Spanned};

use crate::placement::{MirrorAxis, Repeat, placements};
use crate::trigger_box::{Frame, TriggerBox, validate_size};
use crate::{Arena, SrgbColor};

pub const MAX_PORTALS: usize = 256;

/// A `[[portal]]` as written in an arena or a scenario.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PortalEntry {
    #[serde(default)]
    shape: Named<PortalShape>,
    center: Numbers<3>,
    size: Spanned<Numbers<3>>,
    #[serde(default)]
    yaw: Number,
    pitch: Option<Spanned<Number>>,
    exit: Spanned<ExitEntry>,
    two_way: Option<Spanned<bool>>,
    color: Option<SrgbColor>,
    repeat: Option<Repeat>,
    #[serde(default)]
    mirror: Vec<Named<MirrorAxis>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ExitEntry {
    center: Option<Numbers<3>>,
    position: Option<Numbers<3>>,
    #[serde(default)]
    yaw: Number,
    pitch: Option<Spanned<Number>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PortalShape {
    /// An opening that is entered along its forward axis, and left by another of the same size.
    #[default]
    Door,
    /// A volume that is touched from any side, and left at one point in one direction, as Quake's teleporters are.
    Box,
}

/// One way through a portal. A two-way portal is two of these.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Portal {
    pub volume: TriggerBox,
    pub shape: PortalShape,
    /// It points the way out. Its centre is that of a door's opening, or where a box puts the feet.
    pub exit: Frame,
    pub two_way: bool,
    /// Counts the arena's portals from 0. The two ways of one portal share it.
    pub pair: usize,
    pub color: Option<SrgbColor>,
}

impl Portal {
    /// Whether it is a door that one goes down into.
    pub fn is_in_floor(&self) -> bool {
        self.volume.frame.is_steep() && self.volume.frame.pitch < 0.0
    }

    /// Whether it only turns things about the vertical, so that a jump or a slide can carry on.
    pub fn keeps_upright(&self) -> bool {
        self.shape == PortalShape::Door && self.volume.frame.pitch == self.exit.pitch
    }

    /// Whether it sends back up what goes down, or the reverse.
    pub fn is_u_turn(&self) -> bool {
        let entry = &self.volume.frame;
        entry.is_steep() && self.exit.is_steep() && entry.pitch * self.exit.pitch < 0.0
    }

    /// What a vector at the entry is at the exit. Its length is kept.
    pub fn carry(&self, vector: Vec3) -> Vec3 {
        match self.shape {
            PortalShape::Box => self.exit.forward * vector.norm(),
            PortalShape::Door => {
                let mut local = self.volume.frame.to_local(vector);
                // A view cannot turn upside down, so a U-turn reflects: whoever runs in runs on the way that they face.
                if self.is_u_turn() {
                    local.y = -local.y;
                }
                self.exit.to_world(local)
            }
        }
    }

    /// The degrees by which it turns, to the left, the view of somebody who goes in facing `yaw`.
    pub fn view_turn(&self, yaw: f64) -> f64 {
        let entry = &self.volume.frame;
        let faces_the_way_out = self.shape == PortalShape::Box || (entry.is_steep() && !self.exit.is_steep());
        self.exit.yaw - if faces_the_way_out { yaw } else { entry.yaw }
    }

    fn reversed(&self) -> Self {
        let volume = TriggerBox { frame: self.exit.reversed(), ..self.volume };
        Self { volume, exit: self.volume.frame.reversed(), ..*self }
    }
}

impl Arena {
    /// Expands `entries`, which were decoded from `file`, and appends the portals.
    pub fn add_portals(&mut self, entries: &[Spanned<PortalEntry>], file: &Document<'_>) -> Result<(), FileError> {
        for spanned in entries {
            let entry = spanned.get_ref();
            let written = entry.validate(file)?;
            let copies = placements(entry.repeat, &entry.mirror);
            if self.portals.len() + copies.len() * (1 + usize::from(written.two_way)) > MAX_PORTALS {
                return Err(file.limit_error(spanned.span(), MAX_PORTALS, "portals, where a two-way one counts twice"));
            }
            for copy in copies {
                let [frame, exit] = [written.volume.frame, written.exit]
                    .map(|end| Frame::new(copy.transform_point(end.center), copy.transform_yaw(end.yaw), end.pitch));
                self.check_destination("exit", exit.center, &entry.exit, file)?;
                let pair = self.portals.last().map_or(0, |last| last.pair + 1);
                let portal = Portal { volume: TriggerBox { frame, ..written.volume }, exit, pair, ..written };
                self.portals.push(portal);
                if portal.two_way {
                    self.check_destination("center", frame.center, spanned, file)?;
                    self.portals.push(portal.reversed());
                }
            }
        }
        Ok(())
    }
}

impl PortalEntry {
    /// The portal as it is written, before any copies.
    fn validate(&self, file: &Document<'_>) -> Result<Portal, FileError> {
        let (Named(shape), exit) = (self.shape, self.exit.get_ref());
        let two_way = self.two_way.as_ref().filter(|two_way| *two_way.get_ref());
        let door_key = (self.pitch.as_ref().map(|pitch| ("pitch", pitch.span())))
            .or(two_way.map(|two_way| ("two_way", two_way.span())));
        if let (PortalShape::Box, Some((key, span))) = (shape, door_key) {
            return Err(file.error(span, format!("`{key}` applies only to a door, and not to a box")));
        }
        let place = match (shape, exit.center, exit.position) {
            (PortalShape::Door, Some(place), None) | (PortalShape::Box, None, Some(place)) => place,
            (PortalShape::Door, ..) => {
                return Err(file.error(self.exit.span(), "a door's `exit` takes the `center` of its opening"));
            }
            (PortalShape::Box, ..) => {
                return Err(file.error(self.exit.span(), "a box's `exit` takes the `position` of the feet"));
            }
        };
        let frame = Frame::new(self.center.0.into(), self.yaw.0, validate_pitch(self.pitch.as_ref(), file)?);
        Ok(Portal {
            volume: TriggerBox { frame, size: validate_size(&self.size, file)? },
            shape,
            exit: Frame::new(place.0.into(), exit.yaw.0, validate_pitch(exit.pitch.as_ref(), file)?),
            two_way: two_way.is_some(),
            pair: 0,
            color: self.color,
        })
    }
}

fn validate_pitch(pitch: Option<&Spanned<Number>>, file: &Document<'_>) -> Result<f64, FileError> {
    match pitch {
        Some(pitch) if pitch.get_ref().0.abs() > 90.0 => {
            Err(file.error(pitch.span(), "`pitch` must be from -90 to 90"))
        }
        Some(pitch) => Ok(pitch.get_ref().0),
        None => Ok(0.0),
    }
}
