//! Maps that nobody tuned.

use std::fmt::Write;

use crate::base::{Grid, Hex, Orientation, Rng, Stagger};
use crate::model::Scenario;

const TERRAINS: [&str; 12] =
    ["clear", "field", "woods", "hill", "mountain", "marsh", "paddy", "water", "shallows", "town", "castle", "fort"];

/// The text of a scenario with every look in it. The seed also chooses which way its hexes stand.
pub fn toml(seed: u64, cols: i32, rows: i32) -> String {
    let (orientation, stands) = [(Orientation::Flat, "flat"), (Orientation::Pointy, "pointy")][seed as usize % 2];
    let (stagger, shifted) = [(Stagger::Even, "even"), (Stagger::Odd, "odd")][seed as usize / 2 % 2];
    let (grid, mut rng) = (Grid { cols, rows, orientation, stagger, ..Grid::default() }, Rng::new(seed, &[]));
    let anywhere = |rng: &mut Rng| grid.at(rng.below(grid.count() as u32) as usize);
    let mut cells = vec![0; grid.count()];
    for blob in 0..grid.count() / 9 {
        let (terrain, mut hex) = (1 + blob % (TERRAINS.len() - 1), anywhere(&mut rng));
        for _ in 0..=rng.below(if terrain < 9 { 22 } else { 3 }) {
            grid.index(hex).into_iter().for_each(|index| cells[index] = terrain);
            hex = grid.neighbour(hex, crate::base::Dir::ALL[rng.below(6) as usize]);
        }
    }
    let mark = |terrain: usize| char::from(b'a' + terrain as u8);
    let lines: Vec<String> = cells.chunks(cols as usize).map(|row| row.iter().copied().map(mark).collect()).collect();
    let legend: Vec<String> =
        TERRAINS.iter().enumerate().map(|(index, id)| format!("{} = '{id}'", mark(index))).collect();
    let mut toml = format!(
        "format = 1\ntitle = 'Nobody Tuned This'\nsystem = 'none'\n\
         [[side]]\nid = 'a'\nname = 'West'\ncolor = '#a33'\n[[side]]\nid = 'b'\nname = 'East'\ncolor = '#246'\n\
         [map]\norientation = '{stands}'\nstagger = '{shifted}'\ngrid = '''\n{}\n'''\nlegend = {{ {} }}\n",
        lines.join("\n"),
        legend.join(", ")
    );
    let mut add = |table: std::fmt::Arguments<'_>| writeln!(toml, "{table}").unwrap();
    let crossing = |rng: &mut Rng, down: bool| {
        let (stops, mut aside) = (cols.min(rows) / 5 + 1, rng.between(0.1, 0.9));
        let stop = |step: i32| {
            aside = (aside + rng.between(-2.5, 2.5) / f64::from(cols.max(rows))).clamp(0.0, 0.99);
            let at = |side: i32, along: bool| {
                if along { (side - 1) * step / stops } else { (aside * f64::from(side)) as i32 }
            };
            grid.name(Hex { col: at(cols, !down), row: at(rows, down) })
        };
        (0..=stops).map(stop).collect::<Vec<_>>()
    };
    for index in 0..3 + cols.max(rows) as usize / 12 {
        let (path, edge) =
            (["road", "embankment", "track"][index % 3], ["river", "stream", "palisade", "canal", "wall"][index % 5]);
        add(format_args!(
            "[[map.path]]\nkind = '{path}'\nname = 'Way {index}'\nhexes = {:?}",
            crossing(&mut rng, index % 2 == 1)
        ));
        let hexes = crossing(&mut rng, index % 2 == 0);
        add(format_args!(
            "[[map.edge]]\nkind = '{edge}'\nname = 'Long {edge} {index}'\non = 'left'\nhexes = {hexes:?}"
        ));
    }
    let sites = ["battery", "shrine", "temple", "barrier", "mound", "stakes", "broken-bridge", "tents", "pines"];
    let dry =
        |rng: &mut Rng| std::iter::repeat_with(|| anywhere(rng)).find(|&hex| cells[grid.index(hex).unwrap()] != 7);
    for index in 0..grid.count() / 60 {
        let [site, label, prize] = [(); 3].map(|()| grid.name(dry(&mut rng).unwrap()));
        let (style, holder) = (["place", "major", "region", "place"][index % 4], ["a", "b"][index % 2]);
        add(format_args!("[[map.site]]\nkind = '{}'\nhex = '{site}'", sites[index % sites.len()]));
        add(format_args!("[[map.label]]\ntext = 'Upper Thorpe {index}'\nhex = '{label}'\nstyle = '{style}'"));
        add(format_args!(
            "[[objective]]\nid = 'o{index}'\nname = 'Prize {index}'\nhexes = ['{prize}']\nholder = '{holder}'"
        ));
        add(format_args!("points = {}", 5 * (index % 9)));
    }
    toml
}

/// The scenario of [`toml`].
pub fn scenario(seed: u64, cols: i32, rows: i32) -> Scenario {
    Scenario::inline(&toml(seed, cols, rows), "")
}
