//! Reading a code, and telling one from an address.

use proptest::prelude::*;
use systemflare_invite::{InviteCode, JoinTarget};

fn read(text: &str) -> String {
    match text.parse() {
        Ok(JoinTarget::Code(code)) => format!("code {code}"),
        Ok(JoinTarget::Address(address)) => format!("address {address}"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_code_forgives_case_spaces_punctuation_and_look_alikes() {
    let spellings = [
        "7011-258V-9WTP",
        "7011258v9wtp",
        "  7011 258v\t9wtp\n",
        "7oIl-ZsBu-9wtp",
        "70-11-25-8V-9W-TP",
        "7011\u{2013}258V\u{2014}9WTP\u{200B}",
        "7 0 1 1 2 5 8 v 9 w t p",
        // With its full stop this is also a host's name, which would be sent to a DNS server.
        "7011-258V-9WTP.",
        "“7011-258V-9WTP”, ",
        "`7011258v9wtp`!",
    ];
    for text in spellings {
        assert_eq!(read(text), "code 7011-258V-9WTP", "{text:?}");
    }
}

#[test]
fn a_mistyped_code_is_explained_and_is_not_looked_up_as_a_name() {
    for (text, ending) in [
        ("7KQM-2XRD-9WT", "has 11"),
        ("7kqm2xrd9wtpp", "has 13"),
        ("7KQM-2XRD", "has 8"),
        ("7KQM-2XRD-9WT.", "has 11"),
        ("7kq m2x", "has 6"),
        ("7KQM-2XRD-9WT\u{1b}", "has '\\u{1b}'"),
        ("7KQM-2XRD-9WTÉ", "has 'É'"),
    ] {
        assert!(read(text).starts_with("an invite code has") && read(text).ends_with(ending), "{}", read(text));
    }
    assert_eq!(read("AAAA-CCCC-DDDD"), "code AAAA-CCCC-DDDD");
}

#[test]
fn names_that_are_as_long_as_a_code_are_still_addresses() {
    for name in ["raspberrypi4", "game-server-01", "game-host-main", "7days-server", "3com", "7kqm-2xrd-9wtp.lan"] {
        assert_eq!(read(name), format!("address {name}:27650"));
    }
    assert_eq!(read("3f4a5b6c7d8e:27650"), "address 3f4a5b6c7d8e:27650");
    assert_eq!(read("7kqm-2xrd-9wtp.lan."), "address 7kqm-2xrd-9wtp.lan:27650");
    assert_eq!(read("192.168.100.200"), "address 192.168.100.200:27650");
    assert_eq!(read("2001:db8::7"), "address [2001:db8::7]:27650");
}

proptest! {
    #![proptest_config(testkit::config(256))]

    #[test]
    fn properties_any_twelve_letters_and_digits_after_a_digit_are_a_code(text in "[0-9]([ -]?[0-9a-zA-Z]){11}") {
        let code: InviteCode = text.parse().unwrap();
        prop_assert_eq!(text.parse(), Ok(JoinTarget::Code(code)));
        prop_assert_eq!(code.to_string().parse(), Ok(code));
        prop_assert!(code.to_string().chars().all(|symbol| symbol == '-' || InviteCode::SYMBOLS.contains(symbol)));
    }

    #[test]
    fn properties_any_text_is_answered_with_printable_text(text in "[0-9]?(.|[- \\x00-\\x1f]){0,20}") {
        prop_assert!(read(&text).chars().all(systemflare_transport::is_printable));
    }
}
