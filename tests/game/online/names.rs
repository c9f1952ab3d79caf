//! Confusable and invisible player names, and Unicode normalization of passwords.

use proptest::prelude::*;
use systemflare_net::{Hello, names_look_alike, sanitize_text};
use systemflare_server::ServerRules;
use testkit::config;
use testkit::network::LinkConditions;

use super::harness::{NetHarness, idle, yard};

/// The names that the server assigns to clients who request these, in order.
fn assigned_names(names: &[&str]) -> Vec<String> {
    let mut harness = NetHarness::new(yard(""), LinkConditions::default());
    for name in names {
        harness.join(name, idle());
    }
    harness.run(0.1).server.clients().into_iter().map(|client| client.name).collect()
}

#[test]
fn a_name_that_could_pass_for_another_is_numbered() {
    for (first, second) in [
        ("Ada", "\u{410}d\u{430}"),
        ("Ada", "\u{391}DA"),
        ("Ada", "A\u{200D}da"),
        ("Ada", "Ada\u{FE0F}"),
        ("Ada", "Ad\u{34F}a\u{3164}"),
        ("Ada", "\u{FF21}\u{FF44}\u{FF41}"),
        ("Ada", "\u{1D400}da"),
        ("Ada Bo", "Ada\u{2800}\u{200C} Bo"),
        ("Zoë", "Zoe\u{308}"),
        ("Bill", "BiII"),
        ("Ian", "ian"),
        ("BOB", "B0B"),
        ("Bo", "\u{412}o"),
    ] {
        let names = assigned_names(&[first, second]);
        assert!(names[0] == first && names[1].ends_with(" 2"), "{second:?} became {names:?}");
    }
    assert_eq!(assigned_names(&["Ada", "\u{410}da 2", "Ada"])[2], "Ada 3");
}

#[test]
fn names_that_differ_to_the_eye_are_kept_as_they_are() {
    let names = ["Ada", "Adá", "Ida", "Zoë", "Zoe", "Жук", "疾風", "น้ำ", "می\u{200C}رود", "👩\u{200D}🚀", "❤\u{FE0F}"];
    assert_eq!(assigned_names(&names), names);
}

#[test]
fn a_name_that_cannot_be_seen_is_no_name() {
    let joiners = "\u{200D}".repeat(90) + "A";
    for name in [
        "\u{3164}",
        "\u{2800}\u{2800}",
        "\u{200C} \u{200D}",
        "\u{FE0F}",
        "\u{115F}\u{FFA0}",
        "\u{180E}",
        "\u{301}",
        &joiners,
    ] {
        assert_eq!(assigned_names(&[name]), ["Player"], "{name:?}");
    }
}

#[test]
fn a_password_is_the_same_however_it_is_composed_but_not_with_a_look_alike() {
    let messages = |password: &str, tries: [&str; 3]| {
        let rules = ServerRules { password: Some(password.to_owned()), ..yard("") };
        let mut harness = NetHarness::new(rules, LinkConditions::default());
        for (machine, password) in (1..).zip(tries) {
            let hello = Hello { password: password.to_owned(), ..Hello::new("Ada") };
            harness.join_from(machine, &hello, idle());
        }
        harness.run(0.2);
        [0, 1, 2].map(|client| harness.disconnect_message(client).unwrap_or_default())
    };
    let expected = ["", "", "the password is wrong"];
    assert_eq!(messages("café 1", ["cafe\u{301} 1", "café\u{A0}\u{FF11}", "c\u{430}fé 1"]), expected);
    assert_eq!(messages("cafe\u{301}", ["café", "cafe\u{301}", "cafe"]), expected);
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn no_invisible_character_makes_a_name_another(
        name in "[A-Za-zéЖ]{1,10}",
        invisible in "\\p{Default_Ignorable_Code_Point}{1,4}",
        place in 0..10_usize,
    ) {
        let (before, after) = name.split_at(name.floor_char_boundary(place));
        let disguised = sanitize_text(&format!("{before}{invisible}{after}"), 20);
        prop_assert!(names_look_alike(&name, &disguised), "{disguised:?}");
        prop_assert_eq!(sanitize_text(&invisible, 20), "");
    }
}
