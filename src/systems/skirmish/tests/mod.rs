//! The shipped supplement against its fact sheet, and the system against bad input.

mod odds;
mod options;

use super::Supplement;
use crate::base::{Diagnostics, Log};
use crate::model::lay_over_defaults;
use crate::source::Sources;

fn load(mut sources: Sources) -> Result<Supplement, Diagnostics> {
    let log = Log::default();
    let tree = lay_over_defaults(sources.document(&[], &log).unwrap(), &sources, &log).unwrap();
    let supplement = Supplement::read(tree.root(&log), &crate::systems::read_shared(tree.root(&log), &sources).0);
    log.finish().map(|_| supplement.unwrap())
}

/// The built-in supplement, which is the only scenario of this system.
fn shipped() -> &'static Supplement {
    static SHIPPED: std::sync::LazyLock<Supplement> = std::sync::LazyLock::new(|| {
        let opened = Sources::built_in_names().into_iter().map(|name| Sources::open(name.as_ref()).unwrap());
        let is_ours = |sources: &Sources| {
            let file = sources.text("scenario.toml", &crate::base::Span::whole("test")).unwrap();
            file.text.contains("system = \"skirmish\"")
        };
        load(opened.into_iter().find(is_ours).unwrap()).unwrap()
    });
    &SHIPPED
}

const SMALL: &str = r#"
system = "skirmish"
points = { force = 6, unit = [1, 4] }
stat = { men = { name = "Men" }, nerve = { choose = [2, 4] } }
type.foot = { cost = 2, set = { men = 3 } }
option.drum = { cost = 1, agreed_costs = [0], add = { men = 1 } }
procedure.volley.steps = { hits = { rolls = "men", at_least = 5 } }
study.fire = { unit = "foot", procedure = "volley", figure.hits = { name = "Hits", mean = "hits" } }
"#;

fn small(more: &str, files: &[(&str, &str)]) -> Result<Supplement, Diagnostics> {
    let main = format!("{SMALL}{more}");
    load(Sources::in_memory("test", [("scenario.toml", main.as_str())].iter().chain(files).copied()))
}

fn breaches(supplement: &Supplement) -> Vec<String> {
    supplement.forces.iter().flat_map(|force| force.breaches(&supplement.catalogue)).map(|it| it.message).collect()
}

#[test]
fn the_shipped_forces_are_four_legal_ones_of_24_points() {
    assert_eq!(shipped().forces.iter().map(|force| force.points()).collect::<Vec<_>>(), [24; 4]);
    assert_eq!(breaches(shipped()), [""; 0]);
}

#[test]
fn a_force_reads_alike_from_toml_and_from_a_spreadsheet() {
    let toml = "[[unit]]\nname = \"Guard\"\ntype = \"foot\"\noptions = [\"drum\"]\ncount = 2\nstats.nerve = 3\n";
    let csv = "Name,Type,Options,Count,Nerve\nGuard,Foot,Drum,2,3\n";
    let supplement = small("forces = [\"a.toml\", \"b.csv\"]", &[("a.toml", toml), ("b.csv", csv)]).unwrap();
    let facts = supplement.force_facts();
    assert_eq!(facts["a"]["units"], facts["b"]["units"]);
    assert_eq!(facts["a"]["units"][1]["profile"], serde_json::json!({ "men": 4, "nerve": 3 }));
    assert_eq!((&facts["b"]["points"], &facts["b"]["legal"]), (&6.into(), &true.into()));
}

#[test]
fn a_force_is_refused_with_the_rule_that_it_breaks() {
    for (force, expected) in [
        ("unit = { type = 'foot', count = 4 }", "it costs 8 points, over its limit of 6; cut 2"),
        ("unit = { type = 'foot', options = ['drum', 'drum'] }", "drum is taken twice"),
        ("unit = { type = 'foot', stats.nerve = 5 }", "`nerve` runs from 2 to 4"),
        ("unit = { type = 'foot', stats.men = 9 }", "a force cannot choose `men`"),
        ("unit = 'foot', prices.drum = 3", "drum costs 1 or 0, not 3"),
    ] {
        let found = breaches(&small(&format!("forces = [{{ {force} }}]"), &[]).unwrap());
        assert!(found.len() == 1 && found[0].contains(expected) && found[0].contains("scenario.toml:9"), "{found:?}");
    }
    let agreed =
        small("forces = [{ unit = { type = 'foot', options = 'drum', count = 3 }, prices.drum = 0 }]", &[]).unwrap();
    assert_eq!((agreed.forces[0].points(), breaches(&agreed).len()), (6, 0));
}

#[test]
fn bad_input_is_refused_with_a_hint() {
    let study = |steps: &str| {
        format!("procedure.p.steps = {{ {steps} }}\nstudy.s = {{ procedure = 'p', figure.f.mean = 'x' }}")
    };
    for (more, message, hint) in [
        ("option.flag = { for = 'fot' }".to_owned(), "unknown type, option, weapon, origin or tag `fot`", "`foot`"),
        ("option.flag = { add.mn = 1 }".to_owned(), "unknown stat `mn`", "`men`"),
        ("option.foot = {}".to_owned(), "`foot` is already the id of a type", "another"),
        ("forces = [{ unit = { type = 'foot', options = 'drun' } }]".to_owned(), "unknown option `drun`", "`drum`"),
        ("forces = ['typo.csv']".to_owned(), "the column `option` is not read", "`options`"),
        ("ruler.r = { inches = 6, bands = [{ name = 'x', from = 7 }] }".to_owned(), "off the ruler", "0 to 6"),
        (study("x = { rolls = 'mne' }"), "unknown name `mne`", "`men`"),
        (study("x = 'y', y = 1"), "unknown name `y`", "choose from"),
        (study("x = '1 / 2'"), "not a whole number", "`//`"),
        (study("x = { rolls = 201 }"), "this comes to 201", "the limit is 200"),
        (study("x = { rolls = 200, dice = 100 }"), "take too long", "fewer dice"),
        (study("y = 1"), "`p` has no step `x`", "`y`"),
    ] {
        let error =
            small(&more, &[("typo.csv", "type,option\nfoot,drum\n")]).err().unwrap_or_else(|| panic!("{more} loads"));
        let first = error.iter().next().unwrap();
        assert!(first.message().contains(message) && first.hint().unwrap().contains(hint), "{more}: {error}");
    }
}

#[test]
fn types_that_are_like_each_other_in_a_ring_still_load() {
    let ring = "type.a = { like = 'b', cost = 1 }\ntype.b = { like = 'a', cost = 1 }\nforces = [{ unit = 'a' }]";
    assert_eq!(small(ring, &[]).unwrap().forces[0].points(), 2);
}

#[test]
fn steps_that_roll_nothing_still_count_against_the_limit() {
    let steps: String = (0..200).map(|step| format!("s{step} = 1\n")).collect();
    let fixed: String = (0..200).map(|step| format!("s{step} = 2, ")).collect();
    let long = format!(
        "[procedure.p]\nrounds = 100\n[procedure.p.steps]\n{steps}\
         [study.s]\nprocedure = 'p'\nwith = {{ {fixed}z = 0 }}\nvary.y = {:?}\nfigure.x.mean = 's0'\n",
        (0..500).collect::<Vec<_>>()
    );
    assert!(small(&long, &[]).err().unwrap().to_string().contains("take too long"));
}
