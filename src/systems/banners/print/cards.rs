//! The two decks. A card's text is made from what the engine does with it.

use super::{BattleKit, named};
use crate::base::Color;
use crate::parts::{self, Align, Cell, Column, Deck, Figure, Table, Text};
use crate::systems::banners::rules::{BattleCard, Orders, Pile, SECTIONS};

/// Indigo and pine green, by [`Pile`].
const COLORS: [Color; 2] = [Color::rgb(0x2b, 0x3f, 0x6b), Color::rgb(0x23, 0x5c, 0x4a)];

impl BattleKit<'_> {
    pub(super) fn deck(self, pile: Pile) -> Option<Deck> {
        let cards: Vec<_> =
            self.rules.deck(pile).iter().map(|card| (self.card(pile, card), card.count.into())).collect();
        let symbol = if pile == Pile::Command { "banner" } else { "dragon" };
        let fields = [
            ("title", self.say(&format!("back_{}", pile.id()))),
            ("subtitle", self.scenario.title.clone()),
            ("symbol", symbol.to_owned()),
        ];
        let back = printed("card-back", pile, fields);
        (!cards.is_empty()).then(|| Deck {
            id: pile.id().to_owned(),
            name: self.say(&format!("deck_{}", pile.id())),
            size: Deck::POKER,
            cards,
            back,
        })
    }

    fn card(self, pile: Pile, card: &BattleCard) -> parts::Card {
        let Orders { sections, anywhere, .. } = card.orders;
        let lit = sections.map(|count| match count {
            0 if anywhere > 0 => "*".to_owned(),
            0 => String::new(),
            _ => count.to_string(),
        });
        let names = named("count", card.count).with("face_down", self.rules.hand.face_down).with("cost", card.cost);
        let fields = [
            ("title", card.name.clone()),
            ("kind", self.say(&format!("kind_{}", pile.id()))),
            ("cost", if pile == Pile::Dragon { card.cost.to_string() } else { String::new() }),
            ("symbol", card.symbol.clone().unwrap_or_default()),
            ("sections", if sections == [0; 3] { String::new() } else { lit.join("|") }),
            ("text", self.card_text(pile, card).join("\n")),
            ("flavour", card.motto.clone().unwrap_or_default()),
            ("footer", self.fill(&format!("footer_{}", pile.id()), &names)),
        ];
        parts::Card { span: Some(card.span.clone()), ..printed("card", pile, fields) }
    }

    /// What a card does, a sentence for its orders and one for each effect.
    pub(super) fn card_text(self, pile: Pile, card: &BattleCard) -> Vec<String> {
        let Orders { sections, anywhere, only } = card.orders;
        let places = SECTIONS.into_iter().zip(sections).chain([("anywhere", anywhere)]).filter(|&(_, count)| count > 0);
        let places: Vec<_> =
            places.map(|(place, count)| serde_json::json!({ "place": place, "count": count })).collect();
        let orders =
            (pile == Pile::Command).then(|| self.fill("card_orders", &named("places", places).with("only", only.id())));
        let names = |amount: u8| named("n", amount).with("stakes", self.rules.river.stakes.is_some());
        orders
            .into_iter()
            .chain(card.boost.granted().map(|(key, _, amount)| self.fill(&format!("effect_{key}"), &names(amount))))
            .collect()
    }

    pub(super) fn card_table(self, pile: Pile) -> Option<Table> {
        let priced = pile == Pile::Dragon;
        let row = |card: &BattleCard| {
            let cost = priced.then(|| Cell::from(card.cost.to_string()));
            let text = Text::markdown(&self.card_text(pile, card).join(" "), self.scenario.words.language());
            [Some(Text::bold(&card.name).into()), Some(card.count.to_string().into()), cost, Some(text.into())]
                .into_iter()
                .flatten()
                .collect()
        };
        let heads = [("card", Align::Left), ("copies", Align::Centre), ("cost", Align::Centre), ("does", Align::Left)];
        let heads = heads.into_iter().filter(|&(key, _)| priced || key != "cost");
        (!self.rules.deck(pile).is_empty()).then(|| Table {
            title: Some(self.say(&format!("deck_{}", pile.id()))),
            columns: heads.map(|(key, align)| Column::new(self.say(&format!("head_{key}")), align)).collect(),
            rows: self.rules.deck(pile).iter().map(row).collect(),
            ..Table::default()
        })
    }

    /// The first card of each deck.
    pub(super) fn cards_figure(self) -> (Figure, Text) {
        let cards = Pile::ALL.into_iter().filter_map(|pile| Some(self.card(pile, self.rules.deck(pile).first()?)));
        (Figure::Cards(cards.collect()), Text::default())
    }
}

fn printed<const N: usize>(layout: &str, pile: Pile, fields: [(&str, String); N]) -> parts::Card {
    let fields = fields.into_iter().map(|(field, text)| (field.to_owned(), text)).collect();
    parts::Card { layout: layout.to_owned(), color: Some(COLORS[pile as usize]), fields, ..parts::Card::default() }
}
