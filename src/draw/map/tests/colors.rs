//! Contrast, distinctness and ink, measured on rendered pixels.

use kurbo::Rect;

use super::{THEMES, drawn, mapped, plain, random, shipped, with_context};
use crate::base::{Color, Hex};
use crate::canvas::{Frame, Item};
use crate::draw::map::view;
use crate::draw::testing::{EYES, faults, seen};
use crate::export::png;
use crate::parts::MapView;

struct RenderedMap {
    width: usize,
    /// To a millimetre.
    density: f64,
    colors: Vec<Color>,
}

impl RenderedMap {
    fn of(frame: &Frame, dpi: f64) -> Self {
        let pixmap = tiny_skia::Pixmap::decode_png(&png::bytes(frame, png::Raster::at(dpi)).unwrap()).unwrap();
        let colors = pixmap.pixels().iter().map(|pixel| Color::rgb(pixel.red(), pixel.green(), pixel.blue())).collect();
        Self { width: pixmap.width() as usize, density: dpi / 25.4, colors }
    }

    fn within(&self, area: Rect) -> impl Iterator<Item = usize> + '_ {
        let area = area.scale_from_origin(self.density);
        let row = move |y| (area.x0 as usize..area.x1 as usize).map(move |x| y * self.width + x);
        (area.y0 as usize..area.y1 as usize).flat_map(row)
    }

    /// The mean share of cyan, magenta and yellow, or of toner, that covers the paper.
    fn ink(&self) -> f64 {
        let missing = self.colors.iter().flat_map(|color| color.rgb).map(|channel| u64::from(255 - channel));
        missing.sum::<u64>() as f64 / (3.0 * 255.0 * self.colors.len() as f64)
    }
}

#[test]
fn the_ink_saver_takes_a_third_of_the_ink_at_most_and_only_black() {
    for scenario in shipped() {
        let [period, saver] =
            ["period", "ink-saver"].map(|theme| RenderedMap::of(&drawn(&scenario, theme).frame, 40.0));
        eprintln!("{}: {:.3} of the paper against {:.3}", scenario.title, saver.ink(), period.ink());
        assert!(3.0 * saver.ink() <= period.ink(), "{}", scenario.title);
        assert!(saver.colors.iter().all(|color| color.rgb == [color.rgb[0]; 3]), "{}", scenario.title);
    }
}

/// A frame without its text.
fn unlettered(items: &[Item]) -> Vec<Item> {
    let strip = |item: &Item| match item {
        Item::Text(..) => None,
        Item::Group(group) => {
            Some(Item::Group(crate::canvas::Group { items: unlettered(&group.items), ..group.clone() }))
        }
        Item::Symbol(place, frame) if frame.items.iter().any(|item| matches!(item, Item::Group(_))) => {
            Some(Item::Group(crate::canvas::Group::new(*place, unlettered(&frame.items))))
        }
        _ => Some(item.clone()),
    };
    items.iter().filter_map(strip).collect()
}

#[test]
fn text_stands_out_from_what_is_printed_under_it() {
    for (seed, theme) in (0..).zip(THEMES) {
        let found = faults(&drawn(&random::scenario(seed, 18, 14), theme).frame, 5.0);
        assert!(found.is_empty(), "{theme}: {found:#?}");
    }
}

/// A patch's mean lightness and yellowness, on scales like CIELAB's; and its texture: how fast
/// lightness changes across and down, and how far it spreads.
fn impression(pixels: &RenderedMap, area: Rect, eye: &[[f64; 3]; 3]) -> ([f64; 2], [f64; 3]) {
    let see = |color: Color| {
        let [red, green, blue] = seen(color, eye);
        let light = (0.2126 * red + 0.7152 * green + 0.0722 * blue).cbrt();
        [116.0 * light, 200.0 * (light - (0.018 * red + 0.109 * green + 0.873 * blue).cbrt())]
    };
    let mut known = std::collections::HashMap::new();
    let all: Vec<[f64; 2]> = pixels
        .colors
        .chunk_by(|a, b| a == b)
        .flat_map(|run| std::iter::repeat_n(*known.entry(run[0].rgb).or_insert_with(|| see(run[0])), run.len()))
        .collect();
    let (at, inside) = (|index: usize| all[index], pixels.within(area).collect::<Vec<_>>());
    let mean =
        |value: &dyn Fn(usize) -> f64| inside.iter().map(|&index| value(index)).sum::<f64>() / inside.len() as f64;
    let tone = [0, 1].map(|axis| mean(&|index| at(index)[axis]));
    let [across, down] = [1, pixels.width].map(|step| mean(&|index| (at(index + step)[0] - at(index)[0]).abs()));
    (tone, [across, down, mean(&|index| (at(index)[0] - tone[0]).powi(2)).sqrt()])
}

#[test]
fn terrains_differ_in_tone_or_texture_to_every_eye() {
    let terrains = plain("").board.unwrap().terrains;
    let mut alike = Vec::new();
    for theme in THEMES {
        let patch = |id: &str| {
            let scenario = mapped(&format!(
                "grid = '''\n......\n......\n.xxxx.\n.xxxx.\n......\n'''\nlegend = {{ '.' = 'clear', x = '{id}' }}"
            ));
            let area = Some((Hex { col: 1, row: 2 }, Hex { col: 4, row: 3 }));
            let (frame, _) =
                with_context(&scenario, theme, |context| view(context, &MapView { area, ..MapView::default() }, 100.0));
            let mut middle = Frame::new((56.0, 26.0));
            let corner = (middle.size - frame.size).to_vec2() / 2.0;
            middle.place(corner.to_point(), Frame { size: frame.size, items: unlettered(&frame.items) });
            let pixels = RenderedMap::of(&middle, 100.0);

            EYES.map(|(_, eye)| impression(&pixels, middle.size.to_rect().inset(-0.6), &eye))
        };
        let patches: Vec<_> = terrains.iter().map(|kind| (&kind.id, patch(&kind.id))).collect();
        for (index, (one, ours)) in patches.iter().enumerate() {
            for ((other, theirs), eye) in
                patches[..index].iter().flat_map(|patch| (0..EYES.len()).map(move |eye| (patch, eye)))
            {
                let ((tone, texture), (their_tone, their_texture)) = (ours[eye], theirs[eye]);
                let tones_differ = (tone[0] - their_tone[0]).hypot(tone[1] - their_tone[1]) >= 6.0;
                let textures_differ = texture.iter().zip(their_texture).any(|(a, b)| a.max(b) >= 1.3 * a.min(b));
                if !tones_differ && !textures_differ {
                    alike.push(format!(
                        "{theme}, {}: {one} {:.1?} and {other} {:.1?}",
                        EYES[eye].0, ours[eye], theirs[eye]
                    ));
                }
            }
        }
    }
    assert!(alike.is_empty(), "{}", alike.join("\n"));
}

#[test]
fn a_river_keeps_its_banks_through_shallows() {
    let grid = "sssss\n".repeat(5);
    let river = "[[map.edge]]\nkind = 'river'\non = 'left'\nhexes = ['0301', '0305']";
    let scenario = mapped(&format!("grid = '''\n{grid}'''\nlegend = {{ s = 'shallows' }}\n{river}"));
    let board = scenario.board.as_ref().unwrap();
    for theme in THEMES {
        let sheet = drawn(&scenario, theme);
        let pixels = RenderedMap::of(&sheet.frame, 200.0);
        let centre = |hex: Hex| sheet.origin + board.grid.centre(hex).to_vec2() * board.hex.0;
        for side in &board.edges[0].sides[2..7] {
            let [near, far] = [side.hex, board.grid.across(*side).hex].map(centre);
            // The darkest point on the way from the middle of the water to 3 mm into each hex.
            for bank in [near, far] {
                let spots = (2..16).map(|step| near.midpoint(far).lerp(bank, f64::from(step) / 45.0));
                let seen = spots.flat_map(|spot| pixels.within(Rect::from_center_size(spot, (0.2, 0.2))));
                let darkest = seen.map(|index| pixels.colors[index].contrast(Color::WHITE)).fold(0.0, f64::max);
                assert!(darkest > 3.0, "{theme}, {side:?}: {darkest}");
            }
        }
    }
}

#[test]
fn a_terrain_shows_even_where_names_have_cleared_its_pictures() {
    for theme in THEMES {
        with_context(&plain(""), theme, |context| {
            let style = &context.theme.map;
            for (name, look) in style.terrains.iter().filter(|(name, _)| name != "clear") {
                let tinted = look.washes.iter().any(|wash| wash.inset >= 0.0 && wash.color != style.ground);
                assert!(tinted || look.plots.is_some() || look.angular, "{name} in {theme}");
            }
        });
    }
}
