//! Lays roads, rivers, towns and landmarks on the bare land.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use kurbo::Vec2;

use super::curve::{noise, unit};
use super::land::{HEX, Land, PlacedStamp};
use super::{crossings, edges, looks, roads, works};
use crate::base::{Hex, Log};
use crate::model::Board;
use crate::model::theme::map::{GlyphStamp, MapStyle};

impl Land {
    /// Lays out a board. Looks that the theme lacks are reported in `log`.
    pub fn new(board: &Board, style: &MapStyle, log: &Log) -> Self {
        let mut land = Self::bare(board, style, log);
        roads::lay(&mut land, board, style, log);
        edges::lay(&mut land, board, style, log);
        crossings::fit(&mut land);
        land.settle();
        let mut lines = BTreeMap::new();
        for site in &board.sites {
            match looks::find(&style.sites, &board.site_kinds[site.kind], "site", "landmark", log) {
                Some(stamp) if stamp.line => {
                    _ = lines.entry(site.kind).or_insert((stamp, BTreeSet::new())).1.insert(site.hex)
                }
                Some(stamp) => land.landmarks.push(land.landmark(&stamp, site.hex)),
                None => {}
            }
        }
        for (stamp, hexes) in lines.values() {
            land.landmarks.extend(works::lay(&land, stamp, hexes));
        }
        land
    }

    /// Gives each town its street plan and each castle its keep.
    fn settle(&mut self) {
        let mut seen = HashSet::new();
        for first in self.grid.hexes() {
            let Some(look) = self.look(first).filter(|_| self.is_playable(first)).cloned() else { continue };
            if look.streets.is_none() && look.landmark.is_none() || !seen.insert(first) {
                continue;
            }
            let (mut hexes, mut next) = (vec![first], 0);
            while let Some(&hex) = hexes.get(next) {
                let same = |&hex: &Hex| self.is_playable(hex) && self.terrain(hex) == self.terrain(first);
                hexes.extend(self.neighbours(hex).filter(same).filter(|&hex| seen.insert(hex)));
                next += 1;
            }
            let middle = self.middle_hex(&hexes).unwrap_or(first);
            let slant = Vec2::from_angle(0.5 * noise(self.seed, self.centre(middle), HEX));
            let street = std::iter::once(&middle).chain(&hexes).find_map(|hex| self.hubs.get(hex).copied());
            let plan = street.unwrap_or((self.centre(middle), slant));
            self.plans.extend(hexes.iter().map(|&hex| (hex, plan)));
            self.landmarks.extend(look.landmark.as_ref().map(|stamp| self.landmark(stamp, middle)));
        }
    }

    fn landmark(&self, stamp: &GlyphStamp, hex: Hex) -> PlacedStamp {
        let at = self.centre(hex);
        let (at, heading) = if stamp.align {
            let towards = |next: Hex| (self.warp(at), unit(self.warp(at.midpoint(self.centre(next))) - self.warp(at)));
            let beside = || self.neighbours(hex).find(|next| self.hubs.contains_key(next)).map(towards);
            self.hubs.get(&hex).copied().or_else(beside).unwrap_or((at, Vec2::new(0.0, 1.0)))
        } else {
            (at, Vec2::new(1.0, 0.0))
        };
        PlacedStamp { stamp: stamp.clone(), at, heading }
    }
}
