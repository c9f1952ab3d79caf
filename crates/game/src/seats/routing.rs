//! Decides whose each input event is, and so who joins, who has lost their pad and who has it back.

use systemflare_input::{DeviceId, DeviceKind, InputEvent, InputKind, MenuKey, PadId};
use systemflare_ui::SeatsInfo;

use super::{SeatId, Seats, Vacancy};

/// What a device that nobody is using may do just now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Joining {
    /// A pad may only fill a seat that is waiting for one.
    Closed,
    /// So may the keyboard.
    Refilling,
    /// A pad's confirm or menu button takes a new seat.
    ByConfirm,
    /// Any button takes one, and so does the keyboard's confirm. Nobody changes device by accident.
    Open,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Routed {
    /// The event is theirs.
    To(SeatId),
    Joined(SeatId),
    /// A seat that was waiting has a device.
    Refilled(SeatId),
    /// The pad that they were playing with is gone.
    Unplugged(SeatId),
    /// A button was pressed on a pad that has no seat, and cannot take one.
    SparePress,
    Ignored,
}

impl Seats {
    pub(crate) fn route(&mut self, event: InputEvent, joining: Joining) -> Routed {
        match event.device {
            DeviceId::KeyboardMouse => self.route_keyboard(event, joining),
            DeviceId::Pad(pad) if event.kind == InputKind::Disconnect => self.unplug(pad),
            DeviceId::Pad(pad) => self.route_pad(pad, event, joining),
        }
    }

    /// Whether the keyboard's owner is playing with a pad.
    pub(crate) fn is_keyboard_idle(&self) -> bool {
        self.device_kind(self.keyboard_owner) == DeviceKind::Pad
    }

    pub(crate) fn is_full(&self) -> bool {
        self.count() == SeatsInfo::MAX_SEATS
    }

    fn route_keyboard(&mut self, event: InputEvent, joining: Joining) -> Routed {
        let owner = self.keyboard_owner;
        if menu_key(event) == Some(MenuKey::Confirm) && matches!(joining, Joining::Refilling | Joining::Open) {
            let may_fill = |id| id == owner || (self.is_keyboard_idle() && !self.is_waiting(owner));
            if let Some(id) = self.ids().into_iter().find(|&id| self.is_waiting(id) && may_fill(id)) {
                return Routed::Refilled(self.give(id, event.device));
            }
            if joining == Joining::Open && self.is_keyboard_idle() && !self.is_full() {
                return self.join(event.device);
            }
        }
        // In company, a mouse that is nudged is not somebody taking it up.
        let is_alone = self.count() == 1 && joining != Joining::Open;
        if event.pressed().is_some() || (is_alone && event.active_device().is_some()) {
            self.seat_mut(owner).device_kind = DeviceKind::Keyboard;
        }
        Routed::To(owner)
    }

    fn route_pad(&mut self, pad: PadId, event: InputEvent, joining: Joining) -> Routed {
        let (is_press, owner) = (event.pressed().is_some(), self.pad_owner(pad));
        // On the page for joining, a pad that the keyboard's player has put down is anybody's, if there is room.
        let has_room = !self.is_full() || self.list.iter().any(|seat| seat.vacancy.is_some());
        let is_put_down = |id| joining == Joining::Open && has_room && self.device_kind(id) == DeviceKind::Keyboard;
        // One person alone may take up any pad, unless they are in the middle of using another.
        let is_free_to_switch = |id: &SeatId| self.count() == 1 && self.device_kind(*id) == DeviceKind::Keyboard;
        let user = owner.or(Some(self.first()).filter(is_free_to_switch));
        if let Some(id) = user.filter(|&id| !is_put_down(id)) {
            if event.active_device().is_some() {
                self.give(id, event.device);
            }
            return Routed::To(id);
        }
        if !is_press {
            return Routed::Ignored;
        }
        let waiting = || self.list.iter().filter(|seat| seat.vacancy.is_some());
        let vacant = waiting().find(|seat| seat.vacancy == Some(Vacancy::Unplugged(pad))).or_else(|| waiting().next());
        if let Some(id) = vacant.map(|seat| seat.id) {
            return Routed::Refilled(self.give(id, event.device));
        }
        let may_join = match joining {
            Joining::Open => true,
            Joining::ByConfirm => matches!(menu_key(event), Some(MenuKey::Confirm | MenuKey::Menu)),
            Joining::Closed | Joining::Refilling => false,
        };
        if may_join && !self.is_full() { self.join(event.device) } else { Routed::SparePress }
    }

    fn unplug(&mut self, pad: PadId) -> Routed {
        let Some(id) = self.pad_owner(pad) else { return Routed::Ignored };
        let is_alone = self.count() == 1;
        let seat = self.seat_mut(id);
        seat.pad = None;
        if seat.device_kind == DeviceKind::Keyboard {
            return Routed::To(id);
        }
        if is_alone {
            seat.device_kind = DeviceKind::Keyboard;
        } else {
            seat.vacancy = Some(Vacancy::Unplugged(pad));
        }
        Routed::Unplugged(id)
    }

    fn join(&mut self, device: DeviceId) -> Routed {
        let id = self.add().id;
        Routed::Joined(self.give(id, device))
    }

    /// Takes `device` from whoever has it. Returns `id`.
    fn give(&mut self, id: SeatId, device: DeviceId) -> SeatId {
        match device {
            DeviceId::KeyboardMouse => self.keyboard_owner = id,
            DeviceId::Pad(pad) => {
                for seat in &mut self.list {
                    seat.pad = if seat.id == id { Some(pad) } else { seat.pad.filter(|own| *own != pad) };
                }
            }
        }
        let seat = self.seat_mut(id);
        (seat.device_kind, seat.vacancy) = (device.kind(), None);
        id
    }
}

fn menu_key(event: InputEvent) -> Option<MenuKey> {
    event.pressed().and_then(MenuKey::from_control)
}
