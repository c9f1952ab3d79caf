//! A dedicated server's invite and its place on the public list, by option and from the console, with local services.

use std::net::Ipv4Addr;

use mocks::InviteServices;
use mocks::dpmaster::Master;
use systemflare_invite::{InviteCode, InviteError, Joining};
use systemflare_net::{Disconnect, DisconnectReason, Hello};
use systemflare_server::{HostConfig, HostError, ServerHandle};
use systemflare_transport::{Admission, InstallationKey, NamedServices, Services};

use super::listen_server::config;
use super::rig::{GameProcess, QuicTestClient, game, home};
use crate::transport::rig::eventually;

fn join(code: InviteCode, services: &InviteServices, name: &str) -> Result<QuicTestClient, InviteError> {
    let mut joining = Joining::start(code, &services.services(), &InstallationKey::temporary());
    let mut guest = QuicTestClient::new(eventually(|| joining.poll())?, &Hello::new(name));
    guest.until(|client| client.player());
    Ok(guest)
}

#[test]
fn the_code_follows_the_address_and_is_replaced_and_withdrawn_while_its_guests_stay() {
    let (home, services) = (home(), InviteServices::start(Ipv4Addr::LOCALHOST.into()));
    let arguments = services.arguments();
    let options: Vec<&str> = arguments.iter().map(String::as_str).chain(["--arena", "yard", "--invite"]).collect();
    let (mut host, _) = GameProcess::host(&home, &options);
    host.logs("An invite contacts the rendezvous 127.0.0.1:");
    let first: InviteCode = host.prints("").parse().unwrap();
    let mut ann = join(first, &services, "Ann").unwrap();
    assert_eq!(host.types("invite").prints(""), first.to_string());

    let second: InviteCode = host.types("invite new").prints("").parse().unwrap();
    assert!(second != first && join(first, &services, "Late").is_err());
    let mut bo = join(second, &services, "Bo").unwrap();

    host.types("invite off").prints("there is no invite now");
    assert!(join(second, &services, "Later").is_err());
    host.types("say still here");
    ann.wait_for_notice("still here");

    host.types("quit");
    assert_eq!(bo.wait_for_disconnect(), Disconnect::ByServer(DisconnectReason::Stopped));
    let log = host.outcome().stderr;
    assert!(!log.contains(&first.to_string()) && !log.contains(&second.to_string()), "{log}");
}

#[test]
fn naming_services_contacts_nobody_until_the_console_asks() {
    let ip = Ipv4Addr::LOCALHOST.into();
    let (home, services, master) = (home(), InviteServices::start(ip), Master::start(ip));
    let (arguments, master_address) = (services.arguments(), master.address().to_string());
    let options = ["--arena", "yard", "--master", &master_address];
    let options: Vec<&str> = arguments.iter().map(String::as_str).chain(options).collect();
    let (mut host, address) = GameProcess::host(&home, &options);
    QuicTestClient::join(address, "Ann");
    assert_eq!(host.types("public").prints("heartbeats"), "not sending heartbeats");
    assert_eq!((master.heartbeats(), services.rendezvous.requests()), (0, 0));

    host.types("public on").logs(&format!("The server list contacts the master {master_address}"));
    eventually(|| master.servers().contains(&address).then_some(()));
    host.types("public off").prints("not sending heartbeats");
    host.types("invite").prints("-").parse::<InviteCode>().unwrap();
}

#[test]
fn a_server_with_nothing_to_contact_says_why() {
    let home = home();
    let refusal = |options: &str, no_public| {
        // `--check` opens no socket, so these cannot contact a default even if the guard is broken.
        let mut command = game(&home, &["host", "--check"]);
        command.args(options.split(' ')).env("SYSTEMFLARE_NO_PUBLIC", no_public);
        GameProcess::start(&mut command).outcome().expect_error()
    };
    assert_eq!(
        refusal("--invite", "1"),
        "error: there is no relay to contact, since SYSTEMFLARE_NO_PUBLIC turns the public ones off; \
        name one with --relay"
    );
    assert!(refusal("--public --bind 127.0.0.1", "").contains("no master to contact, since a server that is bound"));
    assert!(refusal("--public --relay http://127.0.0.1:1", "").contains("no master to contact, since naming any"));
    assert!(refusal("--invite --relay http://127.0.0.1:1", "").contains("no rendezvous to contact, since naming any"));

    let (mut host, _) = GameProcess::host(&home, &["--arena", "yard"]);
    host.types("invite").logs("WARN there is no relay to contact");
    host.types("public on").logs("WARN there is no master to contact");
}

#[test]
fn a_server_for_this_network_alone_is_not_made_public() {
    let master = Master::start(Ipv4Addr::LOCALHOST.into());
    let services = Services::only(NamedServices { masters: vec![master.address().into()], ..Default::default() });
    let config = HostConfig { admission: Admission::LocalNetwork, services, ..config("127.0.0.1:0") };
    let mut server = ServerHandle::start(config, None).unwrap();
    assert!(matches!(server.set_public(true), Err(HostError::NotOpen)) && !server.is_public());
}
