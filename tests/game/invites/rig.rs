//! Test helpers that block on the two sides of an invite.

use std::net::Ipv4Addr;

use mocks::InviteServices;
use systemflare_invite::{InviteCode, InviteError, InviteListener, InviteState, Joining};
use systemflare_net::Link;
use systemflare_transport::{InstallationKey, NamedServices, Services};

use crate::transport::rig::eventually;

pub(crate) fn local_services() -> InviteServices {
    InviteServices::start(Ipv4Addr::LOCALHOST.into())
}

pub(super) fn named(relay: &str, rendezvous: &str) -> Services {
    let (relays, rendezvous) = (vec![relay.parse().unwrap()], Some(rendezvous.parse().unwrap()));
    Services::only(NamedServices { relays, rendezvous, masters: Vec::new() })
}

/// Waits for the listener to get a code or to fail.
#[track_caller]
pub(super) fn first_state(listener: &InviteListener) -> InviteState {
    eventually(|| Some(listener.state()).filter(|state| *state != InviteState::Pending))
}

#[track_caller]
pub(super) fn code_of(listener: &InviteListener) -> InviteCode {
    let state = first_state(listener);
    state.code().unwrap_or_else(|| panic!("{state:?}"))
}

#[track_caller]
pub(super) fn invite(services: &Services) -> (InviteListener, InviteCode) {
    let listener = InviteListener::start(services).unwrap();
    let code = code_of(&listener);
    (listener, code)
}

#[track_caller]
pub(super) fn join_with(
    key: &InstallationKey,
    code: InviteCode,
    services: &Services,
) -> Result<Box<dyn Link>, InviteError> {
    let mut joining = Joining::start(code, services, key);
    eventually(|| joining.poll())
}

#[track_caller]
pub(super) fn join_error(code: InviteCode, services: &Services) -> InviteError {
    join_with(&InstallationKey::temporary(), code, services).err().expect("the guest got in")
}

/// The guest's end and the host's.
#[track_caller]
pub(super) fn pair(listener: &InviteListener, services: &Services) -> (Box<dyn Link>, Box<dyn Link>) {
    let guest = join_with(&InstallationKey::temporary(), code_of(listener), services).unwrap();
    (guest, eventually(|| listener.accept()))
}
