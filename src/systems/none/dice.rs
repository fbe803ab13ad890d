//! The dice that an author's rules need.

use std::collections::BTreeMap;

use crate::base::limits;
use crate::source::Entry;

/// Reads `"d10"` or `["2d6", "d20"]`, as faces and how many.
pub fn read(list: Entry<'_>) -> Vec<(u32, u32)> {
    let dice = |entry: Entry<'_>| {
        let text = entry.text()?;
        let number =
            |text: &str, least: u32| text.parse().ok().filter(|number| (least..=limits::DICE).contains(number));
        let read = text
            .trim()
            .split_once(['d', 'D'])
            .and_then(|(count, faces)| Some((number(faces, 2)?, if count.is_empty() { 1 } else { number(count, 1)? })));
        let hint = format!("write \"d10\" or \"2d6\"; the most dice, and the most faces, is {}", limits::DICE);
        read.or_else(|| entry.reject(format!("`{text}` is not a die"), hint))
    };
    list.items().into_iter().filter_map(dice).collect()
}

/// Enough dice for any one of `rolls`, smallest first.
pub fn together<'a>(rolls: impl Iterator<Item = &'a (u32, u32)>) -> Vec<(u32, u32)> {
    let mut most = BTreeMap::new();
    for &(faces, count) in rolls {
        most.entry(faces).and_modify(|most| *most = count.max(*most)).or_insert(count);
    }
    most.into_iter().collect()
}
