//! The seats: the people who play at this machine, and the devices that each of them holds. They outlive a screen.
//!
//! A seat has at most one pad. The keyboard and mouse always belong to some seat, which is the first until somebody
//! joins with them.

mod profiles;
mod routing;

pub(crate) use profiles::profile_dir;
pub(crate) use routing::{Joining, Routed};
use systemflare_core::Team;
use systemflare_input::{DeviceId, DeviceKind, PadBrand, PadId};
use systemflare_settings::{ProfileId, Settings};
use systemflare_ui::SeatsInfo;

/// Identifies a seat for as long as it is taken, and is never reused.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SeatId(u32);

/// Why a seat has no device.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Vacancy {
    /// The command line asked for it, and nobody has pressed a button for it yet.
    Unclaimed,
    Unplugged(PadId),
}

struct Seat {
    id: SeatId,
    profile: ProfileId,
    /// With none, they go to the smaller team.
    team: Option<Team>,
    pad: Option<PadId>,
    pad_brand: PadBrand,
    /// The kind of device that they used last. Prompts name its controls.
    device_kind: DeviceKind,
    vacancy: Option<Vacancy>,
    /// The settings with their profile laid over them. `None` for the main profile, which needs no copy.
    settings: Option<Box<Settings>>,
}

pub(crate) struct Seats {
    /// In the order of the views. Never empty.
    list: Vec<Seat>,
    keyboard_owner: SeatId,
    operator: SeatId,
    next_id: SeatId,
}

impl Seats {
    /// If there are several, each waits for a device.
    pub(crate) fn new(count: usize) -> Self {
        let first = SeatId::default();
        let mut seats = Self { list: Vec::new(), keyboard_owner: first, operator: first, next_id: first };
        for _ in 0..count.clamp(1, SeatsInfo::MAX_SEATS) {
            seats.add().vacancy = (count > 1).then_some(Vacancy::Unclaimed);
        }
        seats
    }

    /// In the order of the views.
    pub(crate) fn ids(&self) -> Vec<SeatId> {
        self.list.iter().map(|seat| seat.id).collect()
    }

    pub(crate) fn first(&self) -> SeatId {
        self.list[0].id
    }

    pub(crate) fn count(&self) -> usize {
        self.list.len()
    }

    /// `None` once they have left.
    pub(crate) fn index_of(&self, id: SeatId) -> Option<usize> {
        self.list.iter().position(|seat| seat.id == id)
    }

    /// Who works the menu or the text input: the last to press something in it, or to open it.
    pub(crate) fn operator(&self) -> SeatId {
        self.operator
    }

    pub(crate) fn set_operator(&mut self, id: SeatId) {
        self.operator = self.seat(id).id;
    }

    pub(crate) fn keyboard_owner(&self) -> SeatId {
        self.keyboard_owner
    }

    pub(crate) fn pad_owner(&self, pad: PadId) -> Option<SeatId> {
        self.list.iter().find(|seat| seat.pad == Some(pad)).map(|seat| seat.id)
    }

    /// The device that they used last, unless they are waiting for one.
    pub(crate) fn device(&self, id: SeatId) -> Option<DeviceId> {
        let seat = Some(self.seat(id)).filter(|seat| seat.vacancy.is_none())?;
        match seat.device_kind {
            DeviceKind::Keyboard => Some(DeviceId::KeyboardMouse),
            DeviceKind::Pad => seat.pad.map(DeviceId::Pad),
        }
    }

    pub(crate) fn device_kind(&self, id: SeatId) -> DeviceKind {
        self.seat(id).device_kind
    }

    /// Whether they have no device to play with.
    pub(crate) fn is_waiting(&self, id: SeatId) -> bool {
        self.list.iter().any(|seat| seat.id == id && seat.vacancy.is_some())
    }

    pub(crate) fn is_unplugged(&self, id: SeatId) -> bool {
        matches!(self.seat(id).vacancy, Some(Vacancy::Unplugged(_)))
    }

    pub(crate) fn profile(&self, id: SeatId) -> ProfileId {
        self.seat(id).profile
    }

    /// Moves on to the next profile that nobody else is using, or back to the one before.
    pub(crate) fn cycle_profile(&mut self, id: SeatId, forward: bool) {
        let own = self.profile(id);
        let free = ProfileId::all().filter(|&profile| profile == own || !self.is_in_use(profile));
        self.seat_mut(id).profile = cycle(&free.collect::<Vec<_>>(), own, forward);
    }

    /// The team that they picked.
    pub(crate) fn team(&self, id: SeatId) -> Option<Team> {
        self.seat(id).team
    }

    pub(crate) fn cycle_team(&mut self, id: SeatId, forward: bool) {
        let team = &mut self.seat_mut(id).team;
        *team = cycle(&[None, Some(Team::Dawn), Some(Team::Dusk)], *team, forward);
    }

    /// Returns whether that is news.
    pub(crate) fn set_pad_brand(&mut self, pad: PadId, brand: PadBrand) -> bool {
        let seat = self.list.iter_mut().find(|seat| seat.pad == Some(pad));
        seat.is_some_and(|seat| std::mem::replace(&mut seat.pad_brand, brand) != brand)
    }

    /// Frees a seat and its devices, unless it is the last.
    pub(crate) fn remove(&mut self, id: SeatId) {
        if self.count() == 1 {
            return;
        }
        self.list.retain(|seat| seat.id != id);
        self.keyboard_owner = self.seat(self.keyboard_owner).id;
        self.set_operator(self.operator);
        // One person alone may use any device, and so waits for none.
        if let [last] = &mut self.list[..]
            && last.vacancy.take().is_some()
        {
            last.device_kind = DeviceKind::Keyboard;
        }
    }

    fn add(&mut self) -> &mut Seat {
        let id = self.next_id;
        self.next_id = SeatId(id.0 + 1);
        self.list.push(Seat {
            id,
            profile: ProfileId::all().find(|&profile| !self.is_in_use(profile)).unwrap_or_default(),
            team: None,
            pad: None,
            pad_brand: PadBrand::default(),
            device_kind: DeviceKind::default(),
            vacancy: None,
            settings: None,
        });
        self.seat_mut(id)
    }

    fn is_in_use(&self, profile: ProfileId) -> bool {
        self.list.iter().any(|seat| seat.profile == profile)
    }

    /// A screen may still show somebody who has left. The first seat stands in for them.
    fn seat(&self, id: SeatId) -> &Seat {
        &self.list[self.index_of(id).unwrap_or(0)]
    }

    fn seat_mut(&mut self, id: SeatId) -> &mut Seat {
        let index = self.index_of(id).unwrap_or(0);
        &mut self.list[index]
    }
}

/// The entry of `choices` after or before `current`, wrapping round.
fn cycle<T: Copy + PartialEq>(choices: &[T], current: T, forward: bool) -> T {
    let Some(index) = choices.iter().position(|choice| *choice == current) else { return current };
    choices[(index + if forward { 1 } else { choices.len() - 1 }) % choices.len()]
}
