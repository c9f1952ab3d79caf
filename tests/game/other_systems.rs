//! Cross-platform determinism: a match does not depend on how the system's maths library rounds.

use std::process::Command;

use crate::support::TempFolder;
use crate::support::subprocess::shared_library;

/// Every inexact function of the C library, made one ULP too large.
const PERTURBED_LIBM: &str = r"
#include <math.h>
#define UP(name, parameters_f, parameters, ...) \
    float name##f parameters_f { return nextafterf(name##l(__VA_ARGS__), INFINITY); } \
    double name parameters { return nextafter(name##l(__VA_ARGS__), INFINITY); }
#define ONE(name) UP(name, (float x), (double x), x)
#define TWO(name) UP(name, (float x, float y), (double x, double y), x, y)
ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh)
ONE(exp) ONE(exp2) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p) ONE(cbrt)
TWO(atan2) TWO(pow) TWO(hypot)
void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x); *cosine = cosf(x); }
void sincos(double x, double *sine, double *cosine) { *sine = sin(x); *cosine = cos(x); }
";

#[test]
fn a_match_is_the_same_with_a_maths_library_that_rounds_differently() {
    let folder = TempFolder::new();
    let library = shared_library(&folder, PERTURBED_LIBM);
    let sine = |library: &str| {
        let mut awk = Command::new("awk");
        awk.arg(r#"BEGIN { printf "%.17g", sin(1) }"#).env("LD_PRELOAD", library).output().unwrap().stdout
    };
    assert_ne!(sine(library.to_str().unwrap()), sine(""), "a program that does use the C library's maths is changed");

    for arena in systemflare_arena::match_arenas() {
        let hash = |library: &str| {
            let outcome = folder.run_with(&["match", "--arena", arena, "--seconds", "40"], &[("LD_PRELOAD", library)]);
            assert_eq!(outcome.stderr, "", "the loader complains there if it cannot use the library");
            serde_json::from_str::<serde_json::Value>(&outcome.expect_success()).unwrap()["state_hash"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        assert_eq!(hash(library.to_str().unwrap()), hash(""), "{arena}");
    }
}
