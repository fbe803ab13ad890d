//! What the system adds to the map: sections, the current, and tracks for turns and banners.

use std::collections::BTreeSet;

use super::{BattleKit, named};
use crate::base::{Dir, Hex, Hexside};
use crate::model::SideId;
use crate::parts::{MapPart, Track, TrackBox};
use crate::systems::banners::rules::{BoardHex, HexSet, NONE, SECTIONS};

impl BattleKit<'_> {
    pub(super) fn map(self) -> MapPart {
        let (field, [left, centre, right]) = (&self.rules.field, self.rules.field.sections[0]);
        let mut sections = Vec::new();
        for side in self.sides() {
            for (cells, name) in field.sections[side.index()].iter().zip(SECTIONS) {
                let rim: Vec<BoardHex> = (*cells & field.edge(side)).into_iter().collect();
                sections.extend(
                    rim.get(rim.len() / 2).map(|&cell| (field.hex(cell), self.say(&format!("section_{name}")))),
                );
            }
        }
        let [first, second] = self.sides().map(|side| self.banner_track(side));
        MapPart {
            tracks: vec![first, second, self.turn_track()],
            key_notes: self
                .terrains()
                .map(|(kind, ground)| (kind.id.clone(), self.ground_words("ground_key", ground)))
                .collect(),
            dividers: [self.border(left, centre | right), self.border(centre, right)].concat(),
            sections,
            flow: self.rules.river.current.iter().map(|&(cell, _)| (field.hex(cell), self.downstream(cell))).collect(),
            ..MapPart::default()
        }
    }

    /// The hex that a river hex flows into. At a mouth it is the one off the board that lies most nearly straight on.
    pub(super) fn downstream(self, cell: BoardHex) -> Hex {
        let (field, river) = (&self.rules.field, &self.rules.river);
        let (grid, hex, below) = (&field.grid, field.hex(cell), river.below(cell));
        if below != NONE {
            return field.hex(below);
        }
        let above = river.current.iter().find(|&&(_, to)| to == cell).map_or(hex, |&(from, _)| field.hex(from));
        let outside =
            Dir::ALL.into_iter().map(|dir| grid.neighbour(hex, dir)).filter(|&next| field.cell(next).is_none());
        outside.max_by_key(|&next| (grid.centre(next).distance(grid.centre(above)) * 100.0) as i32).unwrap_or(hex)
    }

    /// The hexsides between two sets of hexes, as chains that run clockwise round the first.
    fn border(self, inside: HexSet, outside: HexSet) -> Vec<Vec<Hexside>> {
        let (field, grid) = (&self.rules.field, &self.rules.field.grid);
        let sides = inside.into_iter().flat_map(|cell| Dir::ALL.map(|dir| Hexside { hex: field.hex(cell), dir }));
        let mut sides: BTreeSet<Hexside> =
            sides.filter(|side| field.cell(grid.across(*side).hex).is_some_and(|cell| outside.has(cell))).collect();
        let follows = |a: Hexside, b: Hexside| grid.ends(a)[1].distance(grid.ends(b)[0]) < 1e-6;
        let mut chains = Vec::new();
        while let Some(&head) =
            sides.iter().find(|&&side| !sides.iter().any(|&other| follows(other, side))).or(sides.first())
        {
            let (mut chain, mut next) = (Vec::new(), Some(head));
            while let Some(side) = next {
                sides.remove(&side);
                chain.push(side);
                next = sides.iter().copied().find(|&other| follows(side, other));
            }
            chains.push(chain);
        }
        chains
    }

    pub(super) fn turn_track(self) -> Track {
        let schedule = &self.scenario.schedule;
        let turn = |turn: u32| TrackBox {
            label: turn.to_string(),
            heading: schedule.times.get(&turn).cloned(),
            caption: schedule
                .labels
                .get(&turn)
                .cloned()
                .or_else(|| (turn == self.rules.turns).then(|| self.say("nightfall"))),
            ..TrackBox::default()
        };
        Track { title: self.say("turn_track"), boxes: (1..=self.rules.turns).map(turn).collect(), ..Track::default() }
    }

    pub(super) fn banner_track(self, side: SideId) -> Track {
        let camp = self.rules.camp(side);
        let banner = |count: u8| TrackBox {
            label: count.to_string(),
            tint: Some(self.scenario.side(side).color),
            ..TrackBox::default()
        };
        let names = named("side", self.side_name(side)).with("banners", camp.banners).with("across", camp.across);
        Track {
            title: self.fill("banner_track", &names),
            boxes: (1..=camp.banners).map(banner).collect(),
            note: Some(self.fill("banner_track_note", &names)),
            ..Track::default()
        }
    }
}
