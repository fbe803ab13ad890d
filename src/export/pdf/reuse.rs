//! Streams painted for one file, kept for the others of its kit: the map is in three, and the booklet in two.
//!
//! Only a symbol made of shapes alone is kept. Its stream names nothing but other such symbols, by
//! their order within it, so it is the same in any file with the same inks.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::inventory::Inventory;
use crate::canvas::Frame;

/// The streams painted so far, by their symbols' addresses. Share one only between files with the same inks.
#[derive(Default)]
pub struct Reuse(Mutex<HashMap<usize, Kept>>);

struct Kept {
    /// Keeps the symbol's address from being given to another.
    _symbol: Weak<Frame>,
    content: Vec<u8>,
    /// The address of each symbol that it places, and its name for it.
    placed: Vec<(usize, String)>,
}

impl Reuse {
    /// The stream of `symbol`, from `paint` unless another file has painted it already.
    pub(super) fn stream<E>(
        &self,
        symbol: &Arc<Frame>,
        inventory: &Inventory<'_>,
        paint: impl FnOnce() -> Result<Painted, E>,
    ) -> Result<Painted, E> {
        let address = Arc::as_ptr(symbol).addr();
        if let Some(kept) = self.streams().get(&address) {
            let used =
                kept.placed.iter().map(|(address, name)| (Resource::Form(inventory.number_at(*address)), name.clone()));
            return Ok((kept.content.clone(), used.collect()));
        }
        let (content, used) = paint()?;
        let placed = used.iter().map(|(resource, name)| match resource {
            Resource::Form(number) => Some((Arc::as_ptr(inventory.forms[*number].plain?).addr(), name.clone())),
            _ => None,
        });
        if let Some(placed) = placed.collect() {
            self.streams().insert(address, Kept { _symbol: Arc::downgrade(symbol), content: content.clone(), placed });
        }
        Ok((content, used))
    }

    fn streams(&self) -> MutexGuard<'_, HashMap<usize, Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Something that a stream names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resource {
    Font(usize),
    Image(usize),
    Form(usize),
    /// The opacity of this form.
    Fade(usize),
    Overprint(bool),
    DieColor,
    DieLayer,
}

impl Resource {
    /// The resource dictionary that lists it, and its name there.
    pub fn name(self) -> (&'static str, String) {
        match self {
            Self::Font(number) => ("Font", format!("F{number}")),
            Self::Image(number) => ("XObject", format!("I{number}")),
            Self::Form(number) => ("XObject", format!("X{number}")),
            Self::Fade(number) => ("ExtGState", format!("A{number}")),
            Self::Overprint(on) => ("ExtGState", format!("O{}", u8::from(on))),
            Self::DieColor => ("ColorSpace", "Die".to_owned()),
            Self::DieLayer => ("Properties", "Die".to_owned()),
        }
    }
}

/// What a stream calls each resource that it uses.
pub type ResourceNames = BTreeMap<Resource, String>;

/// A compressed stream, and what it names.
pub type Painted = (Vec<u8>, ResourceNames);
