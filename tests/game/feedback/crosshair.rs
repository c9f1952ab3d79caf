//! The crosshair's settings.

use systemflare_settings::{Crosshair, CrosshairColor};

use super::*;

fn green_crosshair(size: f64, outline: bool) -> Screenshot {
    let crosshair = Crosshair { size, color: CrosshairColor::Green, outline };
    Screenshot::with(&floating(0.0), 1, |settings| settings.crosshair = crosshair)
}

fn is_green([red, green, blue, _]: [u8; 4]) -> bool {
    green > 110 && green > red.max(blue)
}

#[test]
fn the_crosshair_takes_the_chosen_colour_and_size() {
    assert_eq!(Screenshot::of(&floating(0.0), 1).share(CROSSHAIR, is_green), 0.0);
    let width = |size| {
        let shot = green_crosshair(size, true);
        let columns: Vec<u32> = (280..360).filter(|&x| shot.share((x..x + 1, 150..210), is_green) > 0.0).collect();
        f64::from(columns[columns.len() - 1] - columns[0] + 1)
    };
    assert_near(width(1.0), 22.0, 2.0);
    assert_near(width(2.0), 44.0, 2.0);
}

#[test]
fn the_outline_darkens_its_edges_and_can_be_turned_off() {
    let light = |outline| green_crosshair(2.0, outline).pixels(CROSSHAIR).map(brightness).collect::<Vec<_>>();
    let (outlined, bare) = (light(true), light(false));
    assert!(outlined.iter().zip(&bare).filter(|(outlined, bare)| **outlined < **bare - 4.0).count() > 20);
    assert!(min_of(outlined) < min_of(bare) - 4.0);
}
