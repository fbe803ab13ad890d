//! Compulsory combat, and declaring attacks.

use super::*;

/// `r` touches both enemies, and `r2` only the one in 0403.
const CONTACT: [&str; 4] = ["r 0303 4", "r2 0404 4", "b 0403 2", "b2 0302 2"];

#[test]
fn nobody_every_enemy_or_everybody_in_contact_must_fight() {
    let both = "attack 0403 with r; attack 0302 with r";
    let mut table = Table::fighting(&CONTACT, "");
    assert!(
        table.prints("No unit has to attack").allows("done")
            && !table.play("attack 0403 with r").allows("attack 0302 with r")
    );
    let mut table = Table::fighting(&CONTACT, "combat.compulsory = 'enemies'");
    assert!(!table.prints("It does not matter which of your units").allows("done"));
    assert!(table.play(both).play("resolve; die 3").allows("done"));
    // Here that would leave `r2` with nobody to attack.
    let mut table = Table::fighting(&CONTACT, "combat.compulsory = 'all'");
    assert!(!table.prints("Every one of those units of yours must attack").play(both).allows("resolve"));
    assert!(
        !table.play("cancel").attack("0302", "r", 3).allows("done") && table.attack("0403", "r2", 3).allows("done")
    );
}

#[test]
fn a_grouping_that_leaves_an_enemy_unattacked_is_refused() {
    let mut table = Table::fighting(&CONTACT, "combat.compulsory = 'enemies'");
    assert!(!table.play("attack 0403 with r; attack 0403 with r2").allows("resolve"));
    // A gun can take that duty over.
    let mut table = Table::fighting(&[&CONTACT[..], &["r3 0102 1 range=2"]].concat(), "combat.compulsory = 'all'");
    assert!(!table.attack("0403", "r r2", 3).allows("done") && table.attack("0302", "r3", 3).allows("done"));
}

#[test]
fn several_hexes_defend_together_against_those_who_touch_them_all() {
    let mut table = Table::new(PLAIN, &CONTACT, "combat.several_hexes = true");
    assert_eq!(table.prints("next to every one of those hexes").odds("r", "0403 0302"), "1:1");
    assert!(!table.play("done; attack 0403 with r; attack 0302 with r").allows("attack 0403 with r2"));
}

#[test]
fn contacts_are_fixed_as_the_phase_starts() {
    let mut table =
        Table::fighting(&["r 0303 4", "r2 0604 4", "b 0403 2"], "combat.compulsory = 'all'\nretreat.zoc = 'ignored'");
    assert!(table.attack("0403", "r", 5).play("retreat b to 0504; stay").allows("done"));
}

#[test]
fn all_attacks_may_have_to_be_declared_before_the_first_roll() {
    let mut table = Table::fighting(&CONTACT, "");
    assert_eq!(table.prints("Settle each attack before").play("attack 0302 with r; resolve").open(), "roll");
    let mut table = Table::fighting(&CONTACT, "combat.declare_first = true");
    table
        .prints("Declare all of the phase’s attacks")
        .play("attack 0302 with r; resolve; attack 0403 with r2; resolve");
    assert_eq!(table.play("done").open(), "red: fight 0302; fight 0403");
    assert_eq!(table.play("fight 0403; die 1; die 6; stay").shows("r2 b2"), "Eliminated, Eliminated");
}
