//! What is made once for all the pieces of a kit.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::fit::{FitEffort, Fitted};
use super::layout::PieceLayout;
use crate::base::Color;
use crate::canvas::{Art, Family, Frame};

/// Pictures as they were read, and as they were painted.
#[derive(Default)]
pub struct SymbolLibrary {
    /// The file under `templates/` of each symbol, by every name that it has.
    pub index: OnceLock<BTreeMap<String, String>>,
    pub read: Memo<String, Option<NamedArt>>,
    pub painted: Memo<(String, Painting), Arc<Frame>>,
    /// The pictures whose contrast with a colour under them has been judged.
    pub judged: Memo<(String, Color), ()>,
}

/// A picture as its file has it.
#[derive(Clone)]
pub struct NamedArt {
    pub art: Arc<Art>,
    /// In a symbol, white stands for whatever it lies on.
    pub is_symbol: bool,
}

/// How a picture is coloured.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Painting {
    /// For `currentColor`.
    pub ink: Color,
    /// What it lies on.
    pub under: Color,
    /// Other colours of the file, and what each becomes.
    pub recolor: Vec<(Color, Color)>,
    /// Its finest line, in micrometres at its own size.
    pub finest: u32,
}

/// Layouts, symbols and fitted text, each made once.
#[derive(Default)]
pub struct PieceCache {
    pub(super) layouts: Memo<String, Option<Arc<PieceLayout>>>,
    pub(super) symbols: SymbolLibrary,
    pub(super) texts: Memo<TextKey, Option<Arc<Fitted>>>,
}

/// Everything that decides how a text is fitted.
pub(super) type TextKey = (String, Family, (Color, Option<Color>), [u64; 6], [bool; 3], usize, FitEffort);

/// Values that are made once for each key.
pub struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = make();
            lock().entry(key).or_insert(value).clone()
        })
    }
}
