//! A card for each unit, in a deck for each force.

use super::Printer;
use crate::base::limits;
use crate::parts::{Card, Deck};
use crate::systems::skirmish::catalogue::{CatalogueItem, Sort};
use crate::systems::skirmish::force::ArmyList;
use crate::systems::skirmish::unit::ProfiledUnit;

impl Printer<'_> {
    pub(super) fn deck(self, force: &ArmyList) -> Deck {
        let mut cards: Vec<(Card, u32)> = Vec::new();
        for card in force.units.iter().map(|unit| self.card(force, unit)) {
            match cards.last_mut() {
                Some((last, count)) if *last == card => *count += 1,
                _ => cards.push((card, 1)),
            }
        }
        let fields = [
            ("title", force.name.clone()),
            ("subtitle", self.scenario.title.clone()),
            ("symbol", force.crest.clone().unwrap_or_default()),
        ];
        let back = Card {
            layout: "card-back".to_owned(),
            color: force.color,
            fields: present(fields),
            span: Some(force.span.clone()),
            ..Card::default()
        };
        Deck { id: force.id.clone(), name: force.name.clone(), size: Deck::POKER, cards, back }
    }

    fn card(self, force: &ArmyList, unit: &ProfiledUnit) -> Card {
        let catalogue = self.catalogue;
        let stats = self.columns().filter(|(_, stat)| !stat.boxes).filter_map(|(index, stat)| {
            let shown = self.stat_text(unit, index).or_else(|| stat.choose.map(|_| self.say("blank")))?;
            Some(format!("{}={}", stat.name.as_ref()?.replace(['=', '|'], " "), shown.replace('|', " ")))
        });
        let stats = stats.collect::<Vec<_>>().join("|");
        let boxes = catalogue.stats.iter().find(|stat| stat.boxes);
        let ticks =
            boxes.map(|stat| unit.profile[&stat.id].0.value.min(limits::CARD_BOXES as i32)).filter(|&count| count > 0);
        let replaced: Vec<usize> = unit.items.iter().flat_map(|&item| catalogue.items[item].replaces.clone()).collect();
        let own = unit.items.iter().filter(|item| !replaced.contains(item)).map(|&item| &catalogue.items[item]);
        let ruled = |item: &&CatalogueItem| {
            matches!(item.sort, Sort::Weapon | Sort::Option)
                || (item.sort == Sort::Type && !item.text.is_empty() && item.chapter.is_none())
        };
        let rules: Vec<String> =
            own.filter(ruled).map(|item| format!("**{}.** {}", item.name, item.text).trim_end().to_owned()).collect();
        let symbol =
            [Sort::Option, Sort::Weapon].into_iter().flat_map(|sort| unit.of(catalogue, sort).collect::<Vec<_>>());
        let symbol = symbol
            .chain([&catalogue.items[unit.order.kind]])
            .chain(unit.of(catalogue, Sort::Type))
            .find_map(|item| item.symbol.clone());
        let assumed =
            (unit.cost.assumed || stats.contains(&self.say("assumed_mark"))).then(|| self.say("card_assumed"));
        let origin = unit.of(catalogue, Sort::Origin).next().map(|origin| origin.name.clone());
        let fields = [
            ("title", unit.name.clone()),
            ("kind", catalogue.items[unit.order.kind].name.clone()),
            ("cost", self.marked(unit.cost.value.to_string(), unit.cost.assumed)),
            ("symbol", unit.order.symbol.clone().or(symbol).unwrap_or_default()),
            ("stats", stats),
            ("text", rules.join("\n")),
            ("ticks", ticks.map(|count| count.to_string()).unwrap_or_default()),
            ("ticks_label", self.say("casualties")),
            ("footer", origin.into_iter().chain(assumed).collect::<Vec<_>>().join(" · ")),
        ];
        Card {
            layout: "card".to_owned(),
            color: force.color,
            fields: present(fields),
            span: Some(unit.order.span.clone()),
            ..Card::default()
        }
    }
}

fn present<const N: usize>(fields: [(&str, String); N]) -> std::collections::BTreeMap<String, String> {
    fields.into_iter().filter(|(_, text)| !text.is_empty()).map(|(field, text)| (field.to_owned(), text)).collect()
}
