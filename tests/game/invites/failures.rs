//! Services that are down, misnamed or hostile.

use std::net::Ipv4Addr;

use mocks::{Relay, Rendezvous};
use systemflare_invite::{InviteCode, InviteError, InviteListener, InviteState};
use systemflare_transport::Services;

use super::rig::{first_state, invite, join_error, local_services, named, pair};
use crate::hosting::namespace::on_a_lan;
use crate::transport::rig::{assert_delivers, eventually};

fn any_code() -> InviteCode {
    "7KQM-2XRD-9WTP".parse().unwrap()
}

fn host_error(services: &Services) -> String {
    let state = first_state(&InviteListener::start(services).unwrap());
    let InviteState::Failed(error) = state else { panic!("{state:?}") };
    error.to_string()
}

#[test]
fn with_nobody_to_contact_both_sides_say_what_to_name() {
    let errors =
        [InviteListener::start(&Services::default()).err().unwrap(), join_error(any_code(), &Services::default())];
    assert!(errors.iter().all(|error| error.to_string().ends_with("name one with --relay")), "{errors:?}");
}

#[test]
fn a_relay_is_trusted_only_with_its_own_fingerprint() {
    let mocks = local_services();
    let url = mocks.relay.url();
    let bare = url.split('#').next().unwrap();
    for relay in [bare.to_owned(), format!("{bare}#fingerprint={}", "0".repeat(64))] {
        let error = host_error(&named(&relay, &mocks.rendezvous.url()));
        assert!(error.contains("cannot reach the relay 127.0.0.1:") && error.contains("certificate"), "{error}");
    }
    assert_eq!(mocks.rendezvous.requests(), 0);
}

#[test]
fn a_guest_does_not_follow_a_code_to_a_relay_that_it_was_not_given() {
    let (mocks, other) = (local_services(), Relay::start(Ipv4Addr::LOCALHOST.into()));
    let (_listener, code) = invite(&mocks.services());
    let error = join_error(code, &named(&other.url(), &mocks.rendezvous.url()));
    assert_eq!(error, InviteError::OtherRelay(mocks.services().relays()[0].name()));
}

#[test]
fn a_rendezvous_cannot_send_a_game_elsewhere_or_flood_it() {
    let (mocks, elsewhere) = (local_services(), Rendezvous::start(Ipv4Addr::LOCALHOST.into()));
    let guest_error = || join_error(any_code(), &mocks.services()).to_string();
    mocks.rendezvous.redirect(&elsewhere.url());
    for error in [guest_error(), host_error(&mocks.services())] {
        assert!(error.contains("cannot use the rendezvous 127.0.0.1:") && error.contains("307"), "{error}");
    }
    assert_eq!(elsewhere.requests(), 0);
    mocks.rendezvous.babble(200);
    assert!(guest_error().ends_with("its answer is not a record"), "{}", guest_error());
}

/// On a machine of its own, since another test could take the relay's ports while it is down.
#[test]
fn a_host_rides_out_a_relay_that_is_down_and_a_rendezvous_that_forgets() {
    on_a_lan(&[|| {
        let mut mocks = local_services();
        mocks.relay.kill();
        let listener = InviteListener::start(&mocks.services()).unwrap();
        assert!(matches!(first_state(&listener), InviteState::Failed(InviteError::RelayDown { .. })));
        mocks.relay.restart();
        let code = eventually(|| listener.state().code());

        mocks.relay.kill();
        let is_interrupted = |state| matches!(state, InviteState::Interrupted(_, InviteError::RelayDown { .. }));
        eventually(|| is_interrupted(listener.state()).then_some(()));
        mocks.rendezvous.forget();
        mocks.relay.restart();
        eventually(|| (listener.state() == InviteState::Open(code)).then_some(()));
        let (mut guest, mut host) = pair(&listener, &mocks.services());
        assert_delivers(&mut guest, &mut host);
    }]);
}

/// A host checks its record every minute, and whenever its relay comes back.
#[test]
fn a_record_that_a_guest_overwrites_is_restored_or_else_reported_to_the_host() {
    on_a_lan(&[|| {
        let mut mocks = local_services();
        let (listener, code) = invite(&mocks.services());
        mocks.rendezvous.overwrite(&code.to_string());
        assert_eq!(join_error(code, &mocks.services()), InviteError::Overwritten);
        let requests = mocks.rendezvous.requests();
        mocks.relay.restart();
        // It reads the record, writes it, and reads it back.
        eventually(|| (mocks.rendezvous.requests() >= requests + 3).then_some(()));
        drop(pair(&listener, &mocks.services()));

        mocks.rendezvous.overwrite(&code.to_string());
        mocks.rendezvous.keep_first_packets();
        mocks.relay.restart();
        eventually(|| (listener.state() == InviteState::Interrupted(code, InviteError::Overwritten)).then_some(()));
    }]);
}
