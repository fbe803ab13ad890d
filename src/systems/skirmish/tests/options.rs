//! Every option's cost and every restriction, as the supplement's author gives them.

use std::collections::{BTreeMap, BTreeSet};

use super::shipped;
use crate::base::Span;
use crate::systems::skirmish::catalogue::Sort;
use crate::systems::skirmish::unit::{Order, ProfiledUnit};

/// A unit from its type, and then its origin, weapon and options in any order.
fn unit(words: &str) -> ProfiledUnit {
    let catalogue = &shipped().catalogue;
    let mut items = words.split(' ').map(|word| catalogue.items.iter().position(|item| item.id == word).expect(word));
    let plain = Order::plain(items.next().unwrap(), &Span::whole("test"));
    let (origin, picks): (Vec<usize>, _) = items.partition(|&item| catalogue.items[item].sort == Sort::Origin);
    ProfiledUnit::new(Order { origin: origin.first().copied(), picks, ..plain }, catalogue, &BTreeMap::new())
}

const LEGAL: &[(&str, i32)] = &[
    ("regular-infantry", 6),
    ("regular-infantry mixed", 5),
    ("regular-infantry mixed antiquated-muskets", 3),
    ("regular-infantry poor-shots", 5),
    ("regular-infantry obsolete-rifles", 5),
    ("regular-infantry fierce", 7),
    ("regular-infantry veteran", 7),
    ("regular-infantry sharpshooters", 8),
    ("irregular-infantry", 4),
    ("irregular-infantry fieldcraft", 4),
    ("irregular-infantry light-infantry", 5),
    ("tribal-infantry", 3),
    ("tribal-infantry shock-troops fierce", 4),
    ("tribal-infantry shock-troops veteran", 4),
    ("tribal-infantry shock-troops veteran fierce", 5),
    ("tribal-infantry heavy-troops", 2),
    ("tribal-infantry heavy-troops armoured", 4),
    ("tribal-infantry well-armed", 4),
    ("samurai-marksmen", 6),
    ("shinsengumi-riflemen shinsengumi", 6),
    ("irregular-cavalry japanese-horses", 4),
    ("tribal-cavalry japanese-horses", 3),
    ("regular-cavalry denshutai", 6),
    ("regular-cavalry denshutai lancers", 8),
    ("regular-cavalry europeans", 6),
    ("regular-cavalry europeans lancers", 8),
    ("regular-cavalry indians lancers", 8),
    ("irregular-cavalry europeans lancers", 6),
    ("crewed-weapon limber", 5),
    ("crewed-weapon europeans limber horse-artillery", 6),
    ("crewed-weapon rockets", 4),
    ("drilled-weapon rockets", 6),
    ("crewed-weapon armstrong", 4),
    ("crewed-weapon armstrong armstrong-battery", 4),
    ("crewed-weapon la-hitte", 4),
];

const ILLEGAL: &[(&str, &str)] = &[
    ("irregular-infantry mixed", "Mixed is only for Regular Infantry"),
    ("regular-infantry antiquated-muskets", "Antiquated Muskets is only for Mixed"),
    ("regular-infantry fieldcraft", "Fieldcraft is only for Irregular Infantry"),
    ("regular-infantry light-infantry", "Light Infantry is only for Irregular Infantry"),
    ("regular-infantry shock-troops fierce", "Shock Troops is only for Tribal Infantry"),
    ("tribal-infantry shock-troops", "Shock Troops needs Veteran or Fierce"),
    ("irregular-infantry heavy-troops", "Heavy Troops is only for Tribal Infantry"),
    ("tribal-infantry armoured", "Armoured is only for Heavy Troops"),
    ("regular-infantry well-armed", "Well-Armed is only for Tribal Infantry or Tribal Cavalry"),
    ("regular-infantry sharpshooters poor-shots", "Sharpshooters cannot go with Poor Shots"),
    ("crewed-weapon obsolete-rifles", "Obsolete Rifles is only for infantry or cavalry"),
    ("shinsengumi-riflemen aizu", "Shinsengumi Riflemen is only for Shinsengumi"),
    ("shinsengumi-riflemen shinsengumi modern-rifles", "Shinsengumi Riflemen needs Obsolete Rifles"),
    ("regular-cavalry satsuma", "Regular Cavalry is only for Denshūtai"),
    ("regular-cavalry denshutai japanese-horses", "Japanese Horses is only for Irregular Cavalry or Tribal Cavalry"),
    ("irregular-cavalry lancers", "Lancers is only for Regular Cavalry"),
    ("regular-infantry europeans lancers", "Lancers needs cavalry"),
    ("regular-infantry limber", "Limber is only for Crewed Weapons"),
    ("crewed-weapon shogunate limber horse-artillery", "Horse Artillery is only for European troops"),
    ("crewed-weapon europeans horse-artillery", "Horse Artillery needs Limber"),
    ("regular-infantry rockets", "Rockets is only for Crewed Weapons"),
    ("regular-infantry armstrong", "Armstrong Gun is only for Crewed Weapons"),
    ("regular-infantry la-hitte", "La Hitte Gun is only for Crewed Weapons"),
    ("crewed-weapon armstrong-battery", "Battery is only for Armstrong Gun"),
    ("regular-infantry field-gun", "Field Gun is only for Crewed Weapons"),
    ("tribal-infantry modern-rifles", "Modern Rifles cannot go with Tribal Infantry"),
    ("regular-infantry traditional-weapons", "Traditional Weapons is only for Tribal Infantry or Tribal Cavalry"),
    ("crewed-weapon rockets armstrong", "a unit has one weapon"),
    ("tribal-infantry heavy-troops poor-shots", "a unit costs from 2 to 9 points, and this one 1"),
    ("regular-infantry sharpshooters veteran fierce", "a unit costs from 2 to 9 points, and this one 10"),
];

#[test]
fn each_option_costs_what_it_should() {
    for &(words, cost) in LEGAL {
        assert_eq!((unit(words).cost.value, unit(words).breaches(&shipped().catalogue)), (cost, Vec::new()), "{words}");
    }
}

#[test]
fn each_restriction_refuses_a_unit_that_breaks_it_alone() {
    for (words, rule) in ILLEGAL {
        let breaches = unit(words).breaches(&shipped().catalogue);
        assert!(breaches.len() == 1 && breaches[0].starts_with(rule), "{words}: {breaches:?}");
    }
}

#[test]
fn a_restriction_of_our_own_says_so() {
    let is_ours = |words| unit(words).breaches(&shipped().catalogue)[0].contains("assumed");
    assert!(is_ours("regular-infantry well-armed") && is_ours("regular-infantry sharpshooters poor-shots"));
    assert!(!is_ours("regular-cavalry satsuma") && !is_ours("irregular-cavalry lancers"));
}

#[test]
fn no_option_or_restriction_is_left_untested() {
    let costed: BTreeSet<usize> = LEGAL.iter().flat_map(|(words, _)| unit(words).items).collect();
    for (index, item) in shipped().catalogue.items.iter().enumerate() {
        assert!(
            costed.contains(&index) || !matches!(item.sort, Sort::Type | Sort::Weapon | Sort::Option),
            "{}",
            item.id
        );
        let tested = |verb| ILLEGAL.iter().any(|(_, rule)| rule.starts_with(&format!("{} {verb}", item.name)));
        assert!(item.is_for.is_empty() || tested("is only for"), "{}", item.id);
        assert!(item.needs.is_empty() || tested("needs"), "{}", item.id);
        assert!(item.excludes.is_empty() || tested("cannot go with"), "{}", item.id);
    }
}

#[test]
fn options_and_origins_change_the_profile() {
    for (words, stat, value) in [
        ("tribal-infantry heavy-troops", "move", 6),
        ("tribal-infantry heavy-troops armoured", "melee_hits", 2),
        ("irregular-cavalry", "move", 12),
        ("tribal-cavalry japanese-horses", "move", 10),
        ("crewed-weapon limber", "limbered_move", 8),
        ("crewed-weapon horse-artillery limber", "limbered_move", 10),
        ("crewed-weapon rockets", "long", 32),
        ("samurai-marksmen", "figures", 16),
        ("regular-infantry kiheitai", "discipline", 2),
        ("regular-infantry jinshotai", "discipline", 1),
        ("regular-infantry penal-battalion", "discipline", 0),
        ("regular-infantry half-hearted-allies", "discipline", -1),
    ] {
        assert_eq!(unit(words).values()[stat], value, "{words}");
    }
    // What the supplement fixes is no assumption, though the figure that it replaces was.
    assert!(
        unit("tribal-infantry").profile["move"].0.assumed
            && !unit("tribal-infantry heavy-troops").profile["move"].0.assumed
    );
}
