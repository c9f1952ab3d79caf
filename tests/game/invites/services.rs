//! Which services may be contacted. The public ones are only ever looked at as data.

use std::ffi::OsStr;

use systemflare_transport::{NamedServices, Purpose, ServerAddress, ServiceUrl, Services};

fn services(named: NamedServices, no_public: Option<&str>) -> Services {
    Services::with_switch(named, no_public.map(OsStr::new))
}

fn public() -> Services {
    services(NamedServices::default(), None)
}

fn everybody(services: &Services) -> Vec<String> {
    let urls = services.relays().iter().chain(services.rendezvous()).map(ServiceUrl::name);
    urls.chain(services.masters().iter().map(ToString::to_string)).collect()
}

fn one_of_each() -> [NamedServices; 3] {
    [
        NamedServices { relays: vec!["https://relay.test".parse().unwrap()], ..Default::default() },
        NamedServices { rendezvous: "http://meet.test:8080/pkarr".parse().ok(), ..Default::default() },
        NamedServices { masters: vec![ServerAddress::parse_master("list.test").unwrap()], ..Default::default() },
    ]
}

#[test]
fn the_notices_and_the_manual_name_every_public_default() {
    let notices = [Purpose::Invite, Purpose::ServerList].map(|purpose| public().notice(purpose).unwrap()).concat();
    assert_eq!(everybody(&public()).len(), 8);
    for name in everybody(&public()) {
        assert!(notices.contains(&name), "{notices}");
        assert!(include_str!("../../../docs/invites.md").contains(&name), "{name}");
    }
}

#[test]
fn naming_any_service_turns_off_every_public_default() {
    let allowed = one_of_each().map(|named| everybody(&services(named, None)));
    assert_eq!(allowed, [["relay.test"], ["meet.test:8080"], ["list.test:27950"]]);
    let [only_a_relay, ..] = one_of_each();
    assert_eq!(
        services(only_a_relay, None).notice(Purpose::Invite).unwrap_err().to_string(),
        "there is no rendezvous to contact, since naming any service turns the public ones off; \
         name one with --rendezvous"
    );
}

#[test]
fn the_switch_and_a_server_on_loopback_turn_off_the_public_defaults_and_nothing_else() {
    let is_public = |value| services(NamedServices::default(), Some(value)) == public();
    assert_eq!(["", "0"].map(is_public), [true; 2]);
    for value in ["1", "true"] {
        assert!(everybody(&services(NamedServices::default(), Some(value))).is_empty());
    }
    let count = |bound: &str| everybody(&public().for_server(bound.parse().unwrap())).len();
    assert_eq!(
        ["127.0.0.1", "127.3.2.1", "::1", "::ffff:127.0.0.1", "::", "192.168.1.20"].map(count),
        [0, 0, 0, 0, 8, 8]
    );
    assert!(everybody(&Services::default()).is_empty());

    let named = one_of_each().into_iter().reduce(NamedServices::or).unwrap();
    assert_eq!(
        services(named, Some("1")).for_server([127, 0, 0, 1].into()).notice(Purpose::Invite).unwrap(),
        "An invite contacts the rendezvous meet.test:8080 and the relay relay.test, which will see your address."
    );
}

#[test]
fn a_url_may_carry_a_fingerprint_as_openssl_prints_it_and_a_port() {
    let url: ServiceUrl =
        format!("https://Relay.Test:4433#quic-port=9&fingerprint={}", ["AB"; 32].join(":")).parse().unwrap();
    assert_eq!((url.fingerprint(), url.quic_port()), (Some([0xab; 32]), Some(9)));
    assert_eq!(url.to_string(), format!("https://relay.test:4433/#fingerprint={}&quic-port=9", "ab".repeat(32)));
    assert_eq!(url.to_string().parse(), Ok(url));
}

#[test]
fn a_bad_url_is_explained() {
    for (text, cause) in [
        ("relay.test", "starts with https://"),
        ("relay.test:443", "starts with https://"),
        ("file:///etc/hosts", "starts with https://"),
        ("https://", "starts with https://"),
        ("https://ann:secret@relay.test", "a user, a password or a query"),
        ("https://relay.test/#fingerprint=abc", "64 hexadecimal digits"),
        ("https://relay.test/#quic-port=0", "from 1 to 65535"),
        ("https://relay.test/#port=1", "only fingerprint=HEX and quic-port=PORT"),
        (&format!("https://relay.test/{}", "é".repeat(50)), "longer than 200 bytes"),
    ] {
        let error = text.parse::<ServiceUrl>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
