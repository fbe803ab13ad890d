//! Loose pages under a masthead: play aids, reports and the back of the booklet.

use kurbo::{Point, Rect, Size};

use super::galley::galley;
use super::page::{Geometry, depth};
use super::paginate::{PageBands, paginate};
use super::paragraph::Flush;
use super::setter::{Setter, across};
use super::slug::{GalleyRoom, Slug, stacked};
use crate::canvas::{Anchor, Frame, Item, Pen, TextStyle};
use crate::draw::DrawContext;
use crate::model::theme::PageManner;
use crate::parts::{Block, Figure, Outline};
use crate::source::TemplateContext;

/// The most that the type of a report, and of a play aid, grows to fill its sheets.
const GROWTH: (f64, f64) = (1.16, 1.4);
/// The most that is added to a row of a play aid's table once its type can grow no more.
const AIR: f64 = 5.0;
/// What is added to each row to learn how fast a sheet fills.
const PROBE: f64 = 0.2;
/// A table of more rows than this is a list, which stays in its column.
const LIST: usize = 18;
/// Sheets that are this full are left as they are.
const FULL: f64 = 0.9;

/// Loose pages under a running `title`: a report, or printing instructions.
///
/// Where the blocks between two page breaks are one unnumbered section, its heading is their title.
pub fn sheets(context: &DrawContext<'_>, title: &str, blocks: &[Block], page: Size) -> Vec<Frame> {
    loose(context, title, blocks, page, false).into_iter().flatten().collect()
}

/// The pages of [`aids_by_run`] in one list.
#[cfg(test)]
pub fn aids(context: &DrawContext<'_>, title: &str, blocks: &[Block], page: Size) -> Vec<Frame> {
    aids_by_run(context, title, blocks, page).into_iter().flatten().collect()
}

/// As [`sheets`], for play aids, whose tables grow to fill their sheets. Each run of blocks between page breaks has a list.
pub fn aids_by_run(context: &DrawContext<'_>, title: &str, blocks: &[Block], page: Size) -> Vec<Vec<Frame>> {
    loose(context, title, blocks, page, true)
}

/// One table or track for the map's margin, `width` wide. Its rows open to make it as near `height` as looks well, if that is more than it needs.
pub fn margin_chart(context: &DrawContext<'_>, block: &Block, width: f64, height: f64) -> Frame {
    let (outline, room) = (Outline::default(), GalleyRoom { column: width, full: width, height, loose: false });
    let set = |air: f64| {
        stacked(galley(
            Setter { air, ..Setter::new(context, &outline, "").on(context.theme.map.paper) },
            std::slice::from_ref(block),
            room,
        ))
    };
    let close = set(0.0);
    if height <= close.size.height + 1.0 {
        return close;
    }
    let slope = (set(PROBE).size.height - close.size.height) / PROBE;
    Some(set(((height - close.size.height) / slope).min(AIR)))
        .filter(|open| open.size.height < height + 0.01)
        .unwrap_or(close)
}

fn loose(context: &DrawContext<'_>, title: &str, blocks: &[Block], page: Size, fills: bool) -> Vec<Vec<Frame>> {
    let (mut blocks, mut lengths) = (blocks.to_vec(), Vec::new());
    let mut outline = Outline::new(&mut blocks);
    outline.cite(&mut blocks, context.log);
    let (setter, geometry, mut texts) = (Setter::new(context, &outline, title), Geometry::sheet(page), Vec::new());
    for blocks in blocks.split(|block| matches!(block, Block::PageBreak)) {
        let (own, rest) = own_title(setter, blocks)
            .map_or_else(|| (None, blocks.to_vec()), |(title, anchor, rest)| (Some((title, anchor)), rest));
        let mut pages = set(setter, &rest, &geometry, fills);
        let (own, anchor) = own.unzip();
        pages.iter_mut().zip(anchor).for_each(|(first, anchor)| first.items.push(anchor));
        lengths.push(pages.len());
        texts.extend(pages.into_iter().map(|text| (own.clone().unwrap_or_else(|| title.to_owned()), text)));
    }
    let (scenario, count) = (context.scenario, texts.len());
    let sheet = |(index, (title, text)): (usize, (String, Frame))| {
        let names = TemplateContext::default().with("page", index + 1).with("pages", count);
        let folio = (count > 1).then(|| scenario.words.fill("book.sheet", &names));
        let game = Some(scenario.title.clone()).filter(|game| !title.contains(game));
        let mut frame = masthead(setter, &geometry, &title, &Vec::from_iter(game.into_iter().chain(folio)).join(" · "));
        frame.place(geometry.text.origin(), text);
        frame
    };
    let mut sheets = texts.into_iter().enumerate().map(sheet);
    lengths.into_iter().map(|length| sheets.by_ref().take(length).collect()).collect()
}

/// If `blocks` are one unnumbered section: its title, its anchor, and the blocks under its heading.
pub fn own_title(setter: Setter<'_>, blocks: &[Block]) -> Option<(String, Item, Vec<Block>)> {
    let (first, rest) = match blocks {
        [Block::Wide(inside), rest @ ..] => (inside.first()?, [&[Block::Wide(inside[1..].to_vec())], rest].concat()),
        [first, rest @ ..] => (first, rest.to_vec()),
        [] => return None,
    };
    let Block::Heading { level: 1, text, id: Some(id), numbered: false } = first else { return None };
    let anchor = Anchor { id: setter.anchor(id), bookmark: Some((1, text.plain())) };
    let alone = !rest.iter().any(|block| matches!(block, Block::Heading { level: 1, .. }));
    (alone && !rest.is_empty()).then(|| (text.plain(), Item::Anchor(Point::ZERO, anchor), rest))
}

/// Blocks dealt to sheets at one size.
struct Attempt {
    scale: f64,
    pages: Vec<PageBands>,
    slugs: Vec<Slug>,
}

impl Attempt {
    fn new(setter: Setter<'_>, blocks: &[Block], geometry: &Geometry, scale: f64, air: f64) -> Self {
        Self::within(geometry.measure(), setter, blocks, geometry, scale, air)
    }

    /// With figures no taller than suits `room`.
    fn within(
        room: GalleyRoom,
        setter: Setter<'_>,
        blocks: &[Block],
        geometry: &Geometry,
        scale: f64,
        air: f64,
    ) -> Self {
        let slugs = galley(Setter { air, ..setter.scaled(scale) }, blocks, room);
        Self { scale, pages: paginate(&slugs, geometry.room(1.0)), slugs }
    }

    /// How far down its last sheet it reaches.
    fn end(&self) -> f64 {
        self.pages.last().map_or(0.0, depth)
    }

    /// The height of all its slugs, at the usual size of type.
    fn length(&self) -> f64 {
        self.slugs.iter().map(|slug| slug.frame.size.height).sum::<f64>() / self.scale
    }

    fn wide(&self) -> usize {
        self.slugs.iter().filter(|slug| slug.wide).count()
    }

    /// How many tables are broken between columns or sheets.
    fn broken(&self) -> usize {
        let columns = self.pages.iter().flatten().flat_map(|band| &band.columns);
        columns.filter(|column| column.first().is_some_and(|&first| self.slugs[first].continues)).count()
    }

    /// Whether it takes no more sheets than `other`, and is no more broken or cramped.
    fn is_as_good_as(&self, other: &Self) -> bool {
        self.pages.len() <= other.pages.len() && self.broken() <= other.broken() && self.wide() <= other.wide()
    }
}

fn is_map(block: &Block) -> bool {
    match block {
        Block::Wide(inside) => inside.iter().any(is_map),
        _ => matches!(block, Block::Figure(Figure::Map(_), _)),
    }
}

/// The text area of each sheet. A smaller map is better than a second sheet, and slightly smaller type than a last sheet that is nearly
/// empty, and tables that leave their one sheet part empty are set larger.
fn set(setter: Setter<'_>, blocks: &[Block], geometry: &Geometry, fills: bool) -> Vec<Frame> {
    let (mut best, height) = (Attempt::new(setter, blocks, geometry, 1.0, 0.0), geometry.text.height());
    if fills && best.pages.len() == 2 && blocks.iter().any(is_map) {
        let shorter = |share: f64| {
            Attempt::within(
                GalleyRoom { height: share * height, ..geometry.measure() },
                setter,
                blocks,
                geometry,
                1.0,
                0.0,
            )
        };
        if let Some(mut fitted) = [0.74, 0.64, 0.54, 0.44].into_iter().map(shorter).find(|it| it.pages.len() == 1) {
            return vec![geometry.stack(setter, &fitted.pages[0], &mut fitted.slugs, 1.0)];
        }
    }
    if best.pages.len() > 1 && best.end() < 0.45 * height {
        let smaller = Attempt::new(setter, blocks, geometry, 0.91, 0.0);
        if smaller.pages.len() < best.pages.len() && smaller.wide() <= best.wide() {
            best = smaller;
        }
    }
    let can_grow = |block: &Block| {
        matches!(block, Block::Table(_)) || fills && matches!(block, Block::Track(_) | Block::Holding(_))
    };
    if best.pages.len() == 1 && best.scale == 1.0 && best.end() < FULL * height && blocks.iter().any(can_grow) {
        best = grown(setter, blocks, geometry, best, fills);
    }
    best.pages.iter().map(|page| geometry.stack(setter, page, &mut best.slugs, 1.0)).collect()
}

/// One sheet in larger type. If it `fills` the sheet, its tables may also run across the page, and their rows open.
fn grown(setter: Setter<'_>, blocks: &[Block], geometry: &Geometry, mut best: Attempt, fills: bool) -> Attempt {
    let (height, across, mut blocks) = (geometry.text.height(), [Block::Wide(blocks.to_vec())], blocks);
    let is_list = |block: &Block| matches!(block, Block::Table(table) if table.rows.len() > LIST);
    if fills && best.end() < 0.66 * height && !blocks.iter().any(is_list) {
        let wide = Attempt::new(setter, &across, geometry, 1.0, 0.0);
        if wide.pages.len() == 1 {
            (best, blocks) = (wide, &across);
        }
    }
    let largest = (0.98 * height / best.end()).min(if fills { GROWTH.1 } else { GROWTH.0 });
    let scales = [1.0, 0.92, 0.84, 0.77].into_iter().map(|share| largest * share).filter(|&scale| scale > 1.04);
    // Larger type must not break many more cells over two lines.
    let fits = |other: &Attempt| other.is_as_good_as(&best) && other.length() <= 1.03 * best.length();
    best = scales.map(|scale| Attempt::new(setter, blocks, geometry, scale, 0.0)).find(fits).unwrap_or(best);
    if !fills || best.end() > FULL * height {
        return best;
    }
    let opened = |air: f64| Attempt::new(setter, blocks, geometry, best.scale, air);
    let slope = (opened(PROBE).end() - best.end()) / PROBE;
    let air = (0.95 * (height - best.end()) / slope).min(AIR);
    Some(air).filter(|&air| air > PROBE).map(opened).filter(|other| other.is_as_good_as(&best)).unwrap_or(best)
}

/// An empty page with `title` above its text area, and the smaller words `aside` at the right.
pub fn masthead(setter: Setter<'_>, geometry: &Geometry, title: &str, aside: &str) -> Frame {
    let (mut frame, style, text) = (Frame::new(geometry.page), setter.style, geometry.text);
    let foot = text.y0 - 4.5;
    let (setter, inset, y) = match style.manner {
        PageManner::Brush => {
            across(&mut frame, text.x0, text.x1, foot - 1.0, Pen::new(style.ink, 0.55));
            across(&mut frame, text.x0, text.x1, foot, Pen::new(style.ink, 0.15));
            (setter, 0.0, foot - 3.6)
        }
        PageManner::Band => {
            frame.fill(Rect::new(text.x0, foot - 10.0, text.x1, foot), style.head);
            (setter.on(style.head), 3.0, foot - 3.1)
        }
        PageManner::Line => {
            across(&mut frame, text.x0, text.x1, foot - 0.4, Pen::new(style.ink, 0.4));
            (setter, 0.0, foot - 3.0)
        }
    };
    let small = TextStyle { color: setter.readable(style.accent), small_caps: true, tracking: 0.05, ..setter.body() };
    let aside = setter.shorten(aside, &small, text.width() * 0.45);
    let room =
        text.width() - setter.put(&mut frame, (text.x1 - inset, y), &aside, &small, Flush::Right) - 4.0 - 2.0 * inset;
    let largest = if style.manner == PageManner::Brush { 2.1 } else { 1.65 };
    let natural = setter.context.fonts.width(title, &setter.title(largest)).max(1.0);
    let large = setter.title(largest * (0.99 * room / natural).clamp(0.6, 1.0));
    setter.put(&mut frame, (text.x0 + inset, y), &setter.shorten(title, &large, room), &large, Flush::Left);
    frame
}
