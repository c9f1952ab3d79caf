//! Mutators as overlays of the tuning.

use systemflare_datafile::SourceFile;

use super::*;

fn read(text: &str) -> Tuning {
    SourceFile::new("tuning", text).parse().and_then(Tuning::from_file).unwrap()
}

#[test]
fn each_is_found_by_its_name_and_its_title_and_changes_only_numbers_that_exist() {
    let standard = Tuning::default();
    assert!(Mutator::all().len() >= 6);
    for mutator in Mutator::all() {
        assert_eq!([mutator.name(), mutator.title()].map(str::parse), [Ok(mutator), Ok(mutator)]);
        assert!(mutator.keys().all(|key| standard.entries().iter().any(|(own, _)| own == key)), "{mutator:?}");
        assert_ne!(standard.mutated(Mutators::from_iter([mutator])).entries(), standard.entries(), "{mutator:?}");
    }
}

#[test]
fn a_mutated_tuning_reads_back_from_its_text_with_its_names_and_is_not_mutated_twice() {
    for mutators in [set(&["low-gravity"]), set(&["endless-dashes", "rail-only"]), Mutator::all().collect()] {
        let tuning = Tuning::default().mutated(mutators);
        assert_eq!((tuning.mutators, &read(&tuning.text())), (mutators, &tuning));
        assert_eq!(tuning.mutated(mutators), tuning);
    }
}

#[test]
fn they_apply_over_a_players_own_tuning_and_keep_the_rest_of_it() {
    let own = read("format = 1\nterminal = 40\ngravity = 1\njump.height = 3\nhook.range = 99");
    let tuning = own.mutated(set(&["low-gravity"]));
    assert_eq!([tuning.scale(tuning.gravity), tuning.jump.height, tuning.hook.range], [20.0, 6.0, 99.0]);
    assert_eq!(own.mutated(set(&["terminal-90"])).terminal, 90.0);
}

#[test]
fn a_number_that_would_leave_its_range_stays_and_the_others_change() {
    let tuning = read("format = 1\njump.height = 800").mutated(set(&["low-gravity"]));
    assert_eq!([tuning.jump.height, tuning.boost.height, tuning.scale(tuning.gravity)], [800.0, 6.0, GRAVITY / 2.0]);
    assert_eq!(read(&tuning.text()), tuning);
}

#[test]
fn bits_and_names_from_a_later_version_are_dropped() {
    assert_eq!(Mutators::from(u16::MAX), Mutator::all().collect());
    assert_eq!(read("format = 2\nmutators = ['big-heads', 'rail-only']").mutators, set(&["rail-only"]));
}
