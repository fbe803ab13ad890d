//! Where pieces stand on the front of each sheet. Only sizes, shapes and edge colours decide it.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Size};

use super::block::PieceBlock;
use super::drawn::DrawnPiece;
use crate::base::{Color, Diagnostic};
use crate::impose::marks::REACH;
use crate::impose::{fitting, transposed};
use crate::parts::CounterShape;

/// The blocks of each sheet.
pub type Sheets = Vec<Vec<PieceBlock>>;

/// Every copy of the pieces, in sets that agree on `key`, in the order that each set first appears.
fn sets<K: Ord>(copies: impl IntoIterator<Item = usize>, key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let (mut numbers, mut sets) = (BTreeMap::new(), Vec::<Vec<usize>>::new());
    for copy in copies {
        let number = *numbers.entry(key(copy)).or_insert(sets.len());
        sets.resize_with(sets.len().max(number + 1), Vec::new);
        sets[number].push(copy);
    }
    sets
}

/// Sets of one size and shape.
fn classes(pieces: &[DrawnPiece]) -> Vec<Vec<usize>> {
    let copies = pieces.iter().enumerate().flat_map(|(index, piece)| std::iter::repeat_n(index, piece.count as usize));
    sets(copies, |index| {
        let (size, shape) = (pieces[index].size(), pieces[index].shape);
        (size.width.to_bits(), size.height.to_bits(), shape)
    })
}

/// Sets of one class that may abut, since their fronts share a colour and so do their backs.
fn colors(pieces: &[DrawnPiece], class: Vec<usize>) -> Vec<Vec<usize>> {
    if pieces[class[0]].shape != CounterShape::Square {
        return vec![class];
    }
    let fronts = sets(class, |index| pieces[index].grounds()[0]);
    fronts.into_iter().flat_map(|front| sets(front, |index| pieces[index].grounds()[1])).collect()
}

fn block(pieces: &[DrawnPiece], copies: &[usize], origin: Point, columns: usize) -> PieceBlock {
    let first = &pieces[copies[0]];
    PieceBlock {
        origin,
        cell: first.size(),
        shape: first.shape,
        gap: 0.0,
        columns,
        pieces: copies.iter().copied().map(Some).collect(),
        grounds: first.grounds(),
        turned: false,
        open: [true; 2],
    }
}

fn too_large(piece: &DrawnPiece) -> Diagnostic {
    let Size { width, height } = piece.size();
    Diagnostic::usage(format!("`{}`, at {width:.0} × {height:.0} mm, does not fit the sheet", piece.id))
        .with_hint("choose a larger `--paper`, or a smaller size")
}

/// For a knife: a block of abutting squares for each colour, with a gutter between colours.
/// Colours that do not fill a row share one.
pub fn for_knife(pieces: &[DrawnPiece], area: Rect, bleed: f64) -> Result<Sheets, Diagnostic> {
    let between_rows = 2.0 * (bleed + REACH) + 0.5;
    let (mut sheets, mut top): (Sheets, f64) = (Vec::new(), f64::INFINITY);
    for class in classes(pieces) {
        let first = &pieces[class[0]];
        let (cell, abut) = (first.size(), first.shape == CounterShape::Square);
        let gap = if abut { 0.0 } else { 2.0 * bleed + REACH + 0.5 };
        let columns = fitting(area.width(), cell.width, gap);
        if columns == 0 || cell.height > area.height() {
            return Err(too_large(first));
        }
        // A whole number of places, so that a cut down the sheet misses the counters of every row.
        let gutter = (2.0 * bleed / cell.width).ceil() * cell.width;
        let mut sharing = false;
        for color in colors(pieces, class) {
            let beside = sheets.last_mut().filter(|_| sharing).and_then(|sheet| {
                let last = sheet.last_mut()?;
                let origin = Point::new(last.bounds().x1 + gutter, last.origin.y);
                (fitting(area.x1 - origin.x, cell.width, 0.0) >= color.len()).then(|| last.open[1] = false)?;
                Some((sheet, origin))
            });
            if let Some((sheet, origin)) = beside {
                sheet.push(PieceBlock { open: [false, true], ..block(pieces, &color, origin, columns) });
                continue;
            }
            let mut rest = &color[..];
            while !rest.is_empty() {
                if fitting(area.y1 - top, cell.height, gap) == 0 {
                    sheets.push(Vec::new());
                    top = area.y0;
                }
                let now;
                (now, rest) = rest.split_at(rest.len().min(columns * fitting(area.y1 - top, cell.height, gap)));
                let block = PieceBlock { gap, ..block(pieces, now, Point::new(area.x0, top), columns) };
                (top, sharing) = (block.bounds().y1 + between_rows, now.len() < columns);
                sheets.last_mut().expect("a sheet has been started").push(block);
            }
        }
    }
    Ok(sheets)
}

/// For one die: the same strips in the same places on every sheet. A strip holds one colour, and is
/// filled up with blanks. Its length, up to `longest`, is that which takes fewest sheets and then fewest places.
/// To `fill` the sheets, it is that which gives most places, and those left over are blanks in the strips' colours.
pub fn for_die(
    pieces: &[DrawnPiece],
    area: Rect,
    bleed: f64,
    longest: usize,
    fill: bool,
) -> Result<Sheets, Diagnostic> {
    let places = |sheets: &Sheets| sheets.iter().flatten().map(|strip| strip.pieces.len() as i64).sum::<i64>();
    let cost = |sheets: &Sheets| (sheets.len(), if fill { -places(sheets) } else { places(sheets) });
    let shorter =
        (longest.div_ceil(2)..longest).rev().filter_map(|strip| strips(pieces, area, bleed, strip, fill).ok());
    let best = strips(pieces, area, bleed, longest, fill)?;
    Ok(shorter.fold(best, |best, other| if cost(&other) < cost(&best) { other } else { best }))
}

fn strips(pieces: &[DrawnPiece], area: Rect, bleed: f64, strip: usize, fill: bool) -> Result<Sheets, Diagnostic> {
    struct PieceClass {
        strips: Vec<Vec<usize>>,
        length: usize,
        size: Size,
        across: usize,
    }
    let gap = 2.0 * bleed;
    let mut all = Vec::new();
    if pieces.iter().all(|piece| piece.count == 0) {
        return Ok(Sheets::new());
    }
    for class in classes(pieces) {
        let first = &pieces[class[0]];
        let most = if first.shape == CounterShape::Square { strip.min(class.len()) } else { 1 };
        let length = most.min(fitting(area.width(), first.size().width, 0.0));
        if length == 0 || first.size().height > area.height() {
            return Err(too_large(first));
        }
        let size = Size::new(first.size().width * length as f64, first.size().height);
        let strips = colors(pieces, class).iter().flat_map(|color| color.chunks(length).map(<[_]>::to_vec)).collect();
        all.push(PieceClass { strips, length, size, across: fitting(area.width(), size.width, gap) });
    }
    let rows = |class: &PieceClass, sheets: usize| class.strips.len().div_ceil(sheets * class.across);
    let height =
        |sheets: usize| all.iter().map(|class| rows(class, sheets) as f64 * (class.size.height + gap)).sum::<f64>();
    let most = all.iter().map(|class| class.strips.len()).max().unwrap_or(1);
    let count = (1..=most).find(|&sheets| area.height() + gap + 1e-6 >= height(sheets)).ok_or_else(|| {
        Diagnostic::usage("one die cannot hold counters of so many sizes")
            .with_hint("use fewer sizes and shapes, or a larger `counters.sheet` in the profile")
    })?;
    // The commonest size takes the spare rows.
    let commonest = (0..all.len()).rev().max_by_key(|&class| all[class].strips.len() * all[class].length).unwrap_or(0);
    let spare_pitch = all[commonest].size.height + gap;
    let spare = if fill { fitting(area.height() + gap - height(count), spare_pitch, 0.0) } else { 0 };
    let whole = height(count) + spare as f64 * spare_pitch - gap;
    let (mut sheets, mut top) = (vec![Vec::new(); count], area.center().y - whole / 2.0);
    for (number, class) in all.iter().enumerate() {
        let rows = rows(class, count) + if number == commonest { spare } else { 0 };
        let (places, pitch) = (rows * class.across, class.size + Size::new(gap, gap));
        let blanks = places * count - class.strips.len();
        let left = area.center().x - (pitch.width * class.across as f64 - gap) / 2.0;
        for index in 0..places * count {
            let (column, row) = (index % places % class.across, index % places / class.across);
            let origin = Point::new(left + pitch.width * column as f64, top + pitch.height * row as f64);
            // Blanks share out the colours as the counters do.
            let blank = index.checked_sub(class.strips.len());
            let like = blank.map_or(index, |blank| (2 * blank + 1) * class.strips.len() / (2 * blanks));
            let mut strip = block(pieces, &class.strips[like], origin, class.length);
            if blank.is_some() {
                (strip.pieces, strip.grounds) = (Vec::new(), if fill { strip.grounds } else { [Color::WHITE; 2] });
            }
            strip.pieces.resize(class.length, None);
            sheets[index / places].push(strip);
        }
        top += pitch.height * rows as f64;
    }
    Ok(sheets)
}

/// Cards: as many as abut in the middle of one of `areas`, on their sides if that fits more.
/// The first area that holds the most is used. Backs of two colours never meet, since a drift would mark a card.
pub fn for_cards(pieces: &[DrawnPiece], areas: &[Rect]) -> Result<Sheets, Diagnostic> {
    let mut sheets = Vec::new();
    for class in classes(pieces).into_iter().flat_map(|class| sets(class, |index| pieces[index].grounds()[1])) {
        let first = &pieces[class[0]];
        let ways = [false, true].into_iter().flat_map(|turned| areas.iter().map(move |area| (turned, area)));
        let grids = ways.map(|(turned, area)| {
            let cell = if turned { transposed(first.size()) } else { first.size() };
            (fitting(area.width(), cell.width, 0.0), fitting(area.height(), cell.height, 0.0), cell, turned, area)
        });
        let best = grids.filter(|grid| grid.0 * grid.1 > 0).min_by_key(|grid| std::cmp::Reverse(grid.0 * grid.1));
        let (columns, rows, cell, turned, area) = best.ok_or_else(|| too_large(first))?;
        let origin = area.center() - (cell.width * columns as f64 / 2.0, cell.height * rows as f64 / 2.0);
        let sheet = |cards: &[usize]| vec![PieceBlock { cell, turned, ..block(pieces, cards, origin, columns) }];
        sheets.extend(class.chunks(columns * rows).map(sheet));
    }
    Ok(sheets)
}
