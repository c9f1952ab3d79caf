//! The ways to find a server that go through a service: an invite code, and the public list.

use systemflare_invite::{InviteListener, InviteState};
use systemflare_transport::list::Listing;
use systemflare_transport::{Admission, Purpose, Services};

use super::ServerHandle;
use crate::HostError;

impl ServerHandle {
    /// Whom an invite or the public list would contact.
    pub fn services(&self) -> &Services {
        &self.services
    }

    /// `None` unless an invite has been started.
    pub fn invite(&self) -> Option<InviteState> {
        self.monitor.lock().invite.clone()
    }

    /// Starts making an invite, unless there is one. Its guests get in whatever the server's [`Admission`].
    pub fn start_invite(&mut self) -> Result<(), HostError> {
        if self.invite().is_some() { Ok(()) } else { self.replace_invite() }
    }

    /// Starts making a new code. The old one admits nobody from now on, and its guests stay.
    pub fn replace_invite(&mut self) -> Result<(), HostError> {
        let has_listener = self.call_thread(|thread| {
            thread.is_inviting = true;
            thread.invites.as_ref().map(InviteListener::replace_code).is_some()
        });
        if !has_listener.ok_or(HostError::Crashed)? {
            let listener = InviteListener::start(&self.services)?;
            self.call_thread(move |thread| thread.invites = Some(listener));
        }
        Ok(())
    }

    /// The code admits nobody from now on, and its guests stay.
    pub fn stop_invite(&mut self) {
        self.call_thread(|thread| {
            thread.is_inviting = false;
            if let Some(listener) = &thread.invites {
                listener.withdraw_code();
            }
        });
    }

    pub fn is_public(&self) -> bool {
        self.is_public
    }

    /// Starts or stops the heartbeats that keep the server on the public list.
    pub fn set_public(&mut self, is_public: bool) -> Result<(), HostError> {
        if is_public == self.is_public {
            return Ok(());
        }
        if is_public {
            self.services.contacts(Purpose::ServerList)?;
            if self.admission == Admission::LocalNetwork {
                return Err(HostError::NotOpen);
            }
        }
        let masters = if is_public { self.services.masters().to_vec() } else { Vec::new() };
        self.call_thread(move |thread| thread.listener.set_masters(masters));
        self.is_public = is_public;
        Ok(())
    }

    /// How each master has answered. Empty unless the server is public.
    pub fn listings(&self) -> Vec<Listing> {
        self.monitor.lock().listings.clone()
    }
}
