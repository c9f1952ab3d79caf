//! Addresses as players type them.

use proptest::prelude::*;
use systemflare_transport::ServerAddress;

#[test]
fn an_address_is_read_in_any_usual_spelling() {
    for (typed, meant) in [
        ("192.168.1.20", "192.168.1.20:27650"),
        (" 192.168.1.20:9\n", "192.168.1.20:9"),
        ("::1", "[::1]:27650"),
        ("[::1]", "[::1]:27650"),
        ("[2001:DB8:0::1]:4000", "[2001:db8::1]:4000"),
        ("2001:db8::1:4000", "[2001:db8::1:4000]:27650"),
        ("fe80::1%3", "[fe80::1%3]:27650"),
        ("[::ffff:10.0.0.1]:5", "10.0.0.1:5"),
        ("0.0.0.0:5", "127.0.0.1:5"),
        ("[::]:5", "127.0.0.1:5"),
        ("LocalHost", "localhost:27650"),
        ("play.example.org.:80", "play.example.org:80"),
    ] {
        assert_eq!(typed.parse::<ServerAddress>().map(|address| address.to_string()), Ok(meant.to_owned()));
    }
}

#[test]
fn a_bad_address_is_refused_with_its_cause() {
    let refusal = |text: &str| text.parse::<ServerAddress>().unwrap_err().to_string();
    for text in ["host:", "host:0", "host:65536", "[::1]:http"] {
        assert_eq!(
            refusal(text),
            format!("`{text}` is not a server's address: the port must be a number from 1 to 65535")
        );
    }
    for text in ["", ":80", "192.168.1", "192.168.1.256", "two words", "a..b", "[::1", "[host]:1", &"a".repeat(254)] {
        assert!(refusal(text).contains("expected a name or an IP address"), "{text}");
    }
    assert!(refusal("224.0.0.251").ends_with("it names a group of machines"));
}

proptest! {
    #![proptest_config(testkit::config(2000))]

    #[test]
    fn any_text_is_an_address_that_reads_back_or_gets_a_printable_refusal(text in r"[\[\]:.%0-2aF\x1b\né]{0,12}") {
        match text.parse::<ServerAddress>() {
            Ok(address) => prop_assert_eq!(address.to_string().parse(), Ok(address)),
            Err(refusal) => prop_assert!(!refusal.to_string().contains(char::is_control)),
        }
    }
}
