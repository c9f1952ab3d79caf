//! Reading what masters and servers send, and judging it, with no sockets.

use std::net::Ipv6Addr;

use mocks::dpmaster::list_packets;
use proptest::collection::vec;
use proptest::prelude::*;
use systemflare_transport::is_printable;
use systemflare_transport::list::{InfoReply, ListedServer, MasterReply, best_server, master_may_list};
use testkit::config;

use super::*;

fn decode_info(info: &str) -> Option<InfoReply> {
    InfoReply::decode(&packet(format!("infoResponse\n{info}")))
}

#[test]
fn a_list_may_hold_separators_and_look_like_its_own_end() {
    let reply = MasterReply::decode(&packet(b"getserversResponse\\\\/\\/\\/\\EOT\x01\x6c\x02\\EOT\0\0\0")).unwrap();
    let servers = ["92.47.92.47:23599", "69.79.84.1:27650"].map(|text| text.parse().unwrap()).into();
    assert_eq!(reply, MasterReply { servers, is_last: true });
    assert!(MasterReply::decode(&packet("getserversResponse\\EOT")).unwrap().is_last);
    let cut_short = MasterReply::decode(&packet(b"getserversExtResponse\\\x01\x02\x03\x04\x08\x00/\x20\x01")).unwrap();
    assert_eq!(cut_short, MasterReply { servers: vec!["1.2.3.4:2048".parse().unwrap()], is_last: false });
}

#[test]
fn a_master_may_list_nothing_nearer_than_itself() {
    let machine = "127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1";
    let private = "10.0.0.1 172.16.0.1 172.31.255.1 192.168.1.1 100.64.0.1 fd00::1 fc00::1 ::ffff:192.168.1.1";
    let public = "203.0.113.9 172.32.0.1 100.128.0.1 223.255.255.1 2001:db8::1 ::ffff:203.0.113.9";
    let nobody = "0.0.0.0 0.1.2.3 169.254.7.7 192.0.0.8 198.18.0.1 224.0.0.251 239.255.255.250 240.0.0.1 \
        255.255.255.255 :: fe80::1 fec0::1 ff02::1 ::ffff:224.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::1 2001::1";
    let ips = |list: &str| list.split_whitespace().map(|ip| ip.parse().unwrap()).collect::<Vec<IpAddr>>();
    // A master at an address that says nothing of where it is gets the least trust.
    let cases = [
        (machine, [true, true, true, false]),
        (private, [false, true, true, false]),
        (public, [false, false, true, false]),
        (nobody, [false, false, true, false]),
    ];
    for (masters, verdicts) in cases {
        for master in ips(masters) {
            for (servers, verdict) in [machine, private, public, nobody].into_iter().zip(verdicts) {
                for server in ips(servers) {
                    assert_eq!(master_may_list(master, (server, 27650).into()), verdict, "{server} on {master}");
                    assert!(!master_may_list(master, (server, 0).into()));
                }
            }
        }
    }
}

#[test]
fn another_game_and_impossible_counts_are_not_believed() {
    assert_eq!(decode_info(&info("Yard", 8, "")).unwrap().info.players, 8);
    for lie in ["\\gamename\\Xonotic", "\\clients\\9", "\\clients\\-1", "\\sv_maxclients\\65535", "\\protocol\\x"] {
        assert_eq!(decode_info(&info("Yard", 8, lie)), None, "{lie}");
    }
    assert_eq!(decode_info(&info("Yard", 0, "\\sv_maxclients\\0")), None);
}

#[test]
fn quick_play_wants_people_then_a_low_ping_and_needs_a_way_in() {
    let server = |name: &str, people, ping, first| {
        let InfoReply { info, bots, .. } = decode_info(&info(name, people, first)).unwrap();
        ListedServer { address: (LOOPBACK, 1).into(), ping: Duration::from_millis(ping), info, bots, instance: None }
    };
    let mut servers = vec![
        server("locked", 5, 1, "\\g_needpass\\1"),
        server("full", 8, 1, ""),
        server("other version", 5, 1, "\\protocol\\99999"),
        server("deserted", 0, 1, ""),
        server("too far", 7, 201, ""),
        server("bots", 0, 1, "\\g_bots\\4"),
        server("far crowd", 60, 150, "\\sv_maxclients\\64"),
        server("near loner", 1, 20, ""),
        server("near crowd", 6, 40, ""),
    ];
    assert_eq!(best_server(&servers, 3).unwrap().info.name, "near loner", "the crowd has room for only two");
    for name in ["near crowd", "near loner", "far crowd", "bots"] {
        assert_eq!(best_server(&servers, 1).unwrap().info.name, name);
        servers.pop();
    }
    assert_eq!(best_server(&servers, 1), None);
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_list_comes_through_unchanged(servers in vec((any::<IpAddr>(), 1..=u16::MAX), 0..250)) {
        let servers: Vec<SocketAddr> = servers.into_iter().map(|(ip, port)| (ip.to_canonical(), port).into()).collect();
        let packets = list_packets("getserversExtResponse", &servers);
        let replies: Vec<_> = packets.iter().map(|packet| MasterReply::decode(packet).unwrap()).collect();
        prop_assert_eq!(replies.iter().position(|reply| reply.is_last), Some(replies.len() - 1));
        prop_assert_eq!(replies.into_iter().flat_map(|reply| reply.servers).collect::<Vec<_>>(), servers);
    }

    #[test]
    fn any_bytes_give_no_more_servers_than_they_have_room_for(
        bytes in vec(prop_oneof![any::<u8>(), Just(b'\\'), Just(b'/')], 0..200),
    ) {
        let reply = MasterReply::decode(&packet([b"getserversExtResponse", &bytes[..]].concat())).unwrap();
        prop_assert!(reply.servers.len() * 7 <= bytes.len());
    }

    #[test]
    fn any_bytes_in_a_name_are_read_as_a_short_printable_line(bytes in vec(prop_oneof![any::<u8>(), 0..32u8], 0..300)) {
        let name: Vec<u8> = bytes.into_iter().filter(|byte| *byte != b'\\').collect();
        let answer = [b"infoResponse\n\\hostname\\", &name[..], info("", 0, "").as_bytes()].concat();
        let name = InfoReply::decode(&packet(answer)).unwrap().info.name;
        prop_assert!(name.chars().count() <= 48 && name.chars().all(is_printable));
    }

    #[test]
    fn a_public_master_lists_nothing_that_the_standard_library_calls_special(v4: Ipv4Addr, v6: Ipv6Addr) {
        let is_listed = |ip: IpAddr| master_may_list([203, 0, 113, 1].into(), (ip, 27650).into());
        let is_special = v4.is_loopback() || v4.is_private() || v4.is_link_local() || v4.is_multicast();
        prop_assert!(!(is_special && (is_listed(v4.into()) || is_listed(v4.to_ipv6_mapped().into()))));
        let is_special = v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local() || v6.is_multicast();
        prop_assert!(!(is_special && is_listed(v6.into())));
    }
}
