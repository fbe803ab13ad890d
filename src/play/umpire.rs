//! What a rule system says to the people who play it.

use super::{Bots, Game, Objection, Offer, OfferKind, Scene, Stage, Told};
use crate::base::Hex;
use crate::model::{Scenario, SideId};

type StateOf<B> = <<B as Bots>::Game as Game>::State;
type ActionOf<B> = <<B as Bots>::Game as Game>::Action;

/// Puts a game into players' words. It decides nothing: what is legal is the engine's to say.
///
/// With no method of its own, a game is played by a button for each line of its record.
pub trait Umpire: Bots {
    /// How the game is won, in sentences, apart from the table of margins.
    fn aims(&self, _: &Scenario) -> Vec<String> {
        Vec::new()
    }

    /// The part of the turn that is being played.
    fn stage(&self, _: &StateOf<Self>) -> Stage {
        Stage::default()
    }

    /// What `viewer` sees; with none, what both sides do.
    fn scene(&self, _: &Scenario, _: &StateOf<Self>, _viewer: Option<SideId>) -> Scene {
        Scene::default()
    }

    /// These legal actions as things to click. Of several that come to the same, only the first need be given.
    fn offers(&self, _: &Scenario, _: &StateOf<Self>, actions: &[ActionOf<Self>]) -> Vec<Offer> {
        let lines = actions.iter().map(|&action| self.game().write(action));
        lines.map(|line| Offer::new(line.clone(), OfferKind::Other, line)).collect()
    }

    /// Why a unit is offered nothing, or nothing in `hex`. With `None`, the page says only that it cannot act now.
    fn objection(&self, _: &Scenario, _: &StateOf<Self>, _unit: usize, _hex: Option<Hex>) -> Option<Objection> {
        None
    }

    /// An action in words, from the states before and after it.
    fn report(&self, _: &Scenario, _: [&StateOf<Self>; 2], action: ActionOf<Self>) -> Told {
        self.game().write(action).into()
    }
}
