//! What an invite's link carries, and the life of a code, with a relay on loopback.

use systemflare_invite::{InviteError, InviteState};
use systemflare_net::{CloseReason, Link, LinkEvent};

use super::rig::{code_of, invite, join_error, local_services, pair};
use crate::transport::rig::{assert_delivers, close_reason, eventually, next_event};

const KIB: usize = 1024;

fn closed_by_peer(code: u32, reason: &str) -> CloseReason {
    CloseReason::ClosedByPeer { code, reason: reason.to_owned() }
}

#[test]
fn a_link_goes_direct_and_carries_messages_and_full_datagrams() {
    let mocks = local_services();
    let (listener, _) = invite(&mocks.services());
    let (mut guest, mut host) = pair(&listener, &mocks.services());
    let exchange = |from: &mut Box<dyn Link>, to: &mut Box<dyn Link>, lengths: [usize; 3]| {
        let bytes = |length: usize| (0..length).map(|index| (index % 251) as u8).collect::<Vec<_>>();
        for length in lengths {
            from.send_message(bytes(length));
        }
        assert!(lengths.iter().all(|&length| next_event(to) == LinkEvent::Message(bytes(length))));
        from.send_datagram(bytes(KIB));
        assert_eq!(next_event(to), LinkEvent::Datagram(bytes(KIB)));
    };
    // A relay on loopback means that no other port is opened.
    assert!([&guest, &host].iter().all(|link| eventually(|| link.remote_address()).ip().is_loopback()));
    exchange(&mut guest, &mut host, [0, 2 * KIB, 1]);
    exchange(&mut host, &mut guest, [5, 300 * KIB, 0]);
    assert!(guest.stats().bytes_received > 300 * KIB as u64 && !guest.stats().round_trip.is_zero());

    guest.close(7, "bored\n\u{1b}[2J");
    assert_eq!(close_reason(&mut host), closed_by_peer(7, "bored[2J"));
}

#[test]
fn a_guest_that_sends_too_much_is_dropped_and_nobody_else() {
    let mocks = local_services();
    let (listener, _) = invite(&mocks.services());
    let (mut bystander, mut its_host) = pair(&listener, &mocks.services());
    let violations: [fn(&mut dyn Link); 2] =
        [|link| link.send_message(vec![0; 2 * KIB + 1]), |link| link.send_datagram(vec![0; KIB + 1])];
    for violate in violations {
        let (mut guest, mut host) = pair(&listener, &mocks.services());
        eventually(|| guest.remote_address());
        violate(guest.as_mut());
        assert_eq!(next_event(&mut host), LinkEvent::Closed(CloseReason::ProtocolViolation));
        assert_delivers(&mut bystander, &mut its_host);
    }

    let mut sent = 0;
    let end = eventually(|| {
        bystander.send_message(vec![0; 2 * KIB]);
        sent += 2 * KIB;
        bystander.receive()
    });
    assert_eq!((end, sent < 200 * KIB), (LinkEvent::Closed(CloseReason::ProtocolViolation), true), "{sent}");
}

#[test]
fn a_replaced_code_admits_nobody_and_its_guests_stay() {
    let mocks = local_services();
    let services = mocks.services();
    let (listener, old) = invite(&services);
    let (mut early, mut its_host) = pair(&listener, &services);
    listener.replace_code();
    assert_ne!(code_of(&listener), old);
    assert_eq!(join_error(old, &services), InviteError::Expired);
    let (mut late, mut late_host) = pair(&listener, &services);
    assert_delivers(&mut late, &mut late_host);
    assert_delivers(&mut its_host, &mut early);

    let second = code_of(&listener);
    listener.withdraw_code();
    assert_eq!((join_error(second, &services), listener.state()), (InviteError::Expired, InviteState::Pending));
    assert_delivers(&mut late_host, &mut late);
    assert!(listener.accept().is_none());
}

#[test]
fn a_replaced_code_admits_nobody_even_if_its_record_is_still_handed_out() {
    let mocks = local_services();
    mocks.rendezvous.keep_first_packets();
    let (listener, old) = invite(&mocks.services());
    // This guest keeps the old code's endpoint open.
    let _pair = pair(&listener, &mocks.services());
    listener.replace_code();
    assert_eq!(join_error(old, &mocks.services()), InviteError::Expired);
    assert!(listener.accept().is_none());
}

#[test]
fn a_host_that_stops_tells_its_guests_why_and_withdraws_its_code() {
    let mocks = local_services();
    let (listener, code) = invite(&mocks.services());
    let (mut guest, mut host) = pair(&listener, &mocks.services());
    eventually(|| guest.remote_address().and(host.remote_address()));
    host.close(8, "closing time");
    drop((host, listener));
    assert_eq!(join_error(code, &mocks.services()), InviteError::Expired);
    // The guest's game has stalled meanwhile, and its endpoint has closed.
    assert_eq!(close_reason(&mut guest), closed_by_peer(8, "closing time"));
}
