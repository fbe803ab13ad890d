//! A game small enough to solve on paper, for testing what is common to all games.
//!
//! Each side shows one of its hands, and the margin is a payoff from a table plus a die from −1 to
//! +1. That is played for three turns. From turn 2 a group goes over at 30% a turn, to no effect.

use super::{
    Bot, Bots, Event, Game, Grade, Measure, Node, Observer, Outcome, Plan, PlanOrders, PlanSpace, Player, Position,
    Switch, Switches,
};
use crate::base::Rng;
use crate::model::{SideId, Words};

pub struct Toy {
    /// For the first side, by its hand and then the second's. Plan `n` shows hand `n`.
    pub payoff: Vec<Vec<i32>>,
    pub grades: Vec<Grade>,
    /// How many of each side's last hands no plan shows, so that only a search finds them.
    pub unplanned: [usize; 2],
}

impl Toy {
    pub const TURNS: u32 = 3;

    /// A game in which any margin but 0 wins.
    pub fn new(payoff: &[&[i32]]) -> Self {
        let grade = |winner, name: &str, from, to| Grade { winner, name: name.into(), from, to };
        let grades = vec![
            grade(Some(SideId(1)), "win", None, Some(-1)),
            grade(None, "draw", Some(0), Some(0)),
            grade(Some(SideId(0)), "win", Some(1), None),
        ];
        Self { payoff: payoff.iter().map(|row| row.to_vec()).collect(), grades, unplanned: [0; 2] }
    }

    fn hands(&self, side: SideId) -> usize {
        if side.0 == 0 { self.payoff.len() } else { self.payoff[0].len() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToyAction {
    Show(usize),
    Die(i32),
    Waver(bool),
}

#[derive(Clone, Default)]
pub struct ToyState {
    turn: u32,
    shown: Vec<usize>,
    margin: i32,
    wavering: bool,
    gone: bool,
}

struct Fixed(usize);

impl Bot<Toy> for Fixed {
    fn choose(&mut self, _: SideId, _: &mut Rng) -> ToyAction {
        ToyAction::Show(self.0)
    }
}

impl super::Umpire for Toy {}

impl Bots for Toy {
    type Game = Self;

    fn game(&self) -> &Self {
        self
    }

    fn plans(&self, side: SideId) -> Vec<Plan> {
        let plan = |hand| Plan {
            id: format!("hand{hand}"),
            name: format!("Hand {hand}"),
            decision: (hand > 0).then(|| "Which hand?".to_owned()),
            authored: hand > 0,
            found: false,
            orders: Some(PlanOrders::new(hand)),
        };
        let planned = self.hands(side) - self.unplanned[side.index()];
        Plan::with_doing_nothing((0..planned).map(plan).collect(), &Words::default())
    }

    fn bot(&self, side: SideId, player: &Player) -> Box<dyn Bot<Self> + '_> {
        let planned = player.orders().map_or(0, |orders| *orders.read());
        // `search` sees one hand further than its plan.
        let hand = (planned + usize::from(player.skill == super::Skill::Search && self.unplanned[side.index()] > 0))
            .min(self.hands(side) - 1);
        Box::new(Fixed(if player.yielding { self.hands(side) - 1 } else { hand }))
    }
}

impl PlanSpace for Toy {
    fn suggest(&self, _: SideId) -> Vec<PlanOrders> {
        vec![PlanOrders::new(0_usize)]
    }

    fn vary(&self, side: SideId, _: &PlanOrders, _: &PlanOrders, rng: &mut Rng) -> PlanOrders {
        PlanOrders::new(rng.below(self.hands(side) as u32) as usize)
    }

    fn simplify(&self, _: &PlanOrders) -> Vec<PlanOrders> {
        Vec::new()
    }

    fn can_follow(&self, side: SideId, orders: &PlanOrders) -> bool {
        *orders.read::<usize>() < self.hands(side)
    }

    fn tell(&self, _: SideId, orders: &PlanOrders) -> String {
        format!("Show hand {}", orders.read::<usize>())
    }

    fn to_toml(&self, orders: &PlanOrders) -> String {
        format!("hand = {}\n", orders.read::<usize>())
    }
}

impl Switches for Toy {
    /// Without its table every pair of hands is even. The group's going over changes nothing.
    fn switches(&self) -> Vec<Switch<'_>> {
        let switch = |id: &str, kept: i32| Switch {
            id: id.to_owned(),
            name: format!("The {id}"),
            off: Box::new(move || {
                let payoff = self.payoff.iter().map(|row| row.iter().map(|it| it * kept).collect()).collect();
                Box::new(Self { payoff, grades: self.grades.clone(), unplanned: self.unplanned })
            }),
        };
        vec![switch("table", 0), switch("group", 1)]
    }
}

impl Game for Toy {
    type State = ToyState;
    type Action = ToyAction;
    type View<'a> = SideId;

    fn grades(&self) -> Vec<Grade> {
        self.grades.clone()
    }

    fn measures(&self) -> Vec<Measure> {
        vec![Measure { id: "rounds".to_owned(), name: "Rounds".to_owned(), share: false }]
    }

    fn start(&self) -> ToyState {
        ToyState { turn: 1, ..ToyState::default() }
    }

    fn node(&self, state: &ToyState) -> Node {
        let margin = state.margin;
        let holds = |grade: &Grade| grade.margins().contains(&margin);
        match state.shown.len() {
            _ if state.turn > Self::TURNS => Node::End(Outcome { margin, grade: self.grades.iter().position(holds) }),
            side @ (0 | 1) if !state.wavering => Node::Decide(SideId(side as u8)),
            _ => Node::Chance,
        }
    }

    fn view<'a>(&'a self, _: &'a ToyState, side: SideId) -> SideId {
        side
    }

    fn legal(&self, side: SideId, actions: &mut Vec<ToyAction>) {
        actions.extend((0..self.hands(side)).map(ToyAction::Show));
    }

    fn chances(&self, state: &ToyState, results: &mut Vec<(ToyAction, u32)>) {
        if state.wavering {
            results.extend([(ToyAction::Waver(true), 3), (ToyAction::Waver(false), 7)]);
        } else {
            results.extend([-1, 0, 1].map(|face| (ToyAction::Die(face), 1)));
        }
    }

    fn allows(&self, state: &ToyState, action: ToyAction) -> Result<(), String> {
        let allowed = match (self.node(state), action) {
            (Node::Decide(side), ToyAction::Show(hand)) => hand < self.hands(side),
            (Node::Chance, ToyAction::Waver(_)) => state.wavering,
            (Node::Chance, ToyAction::Die(face)) => !state.wavering && face.abs() <= 1,
            _ => false,
        };
        if allowed { Ok(()) } else { Err("not now".to_owned()) }
    }

    fn apply(&self, state: &mut ToyState, action: ToyAction, observer: &mut impl Observer) {
        match action {
            ToyAction::Show(hand) => state.shown.push(hand),
            ToyAction::Waver(goes) => {
                (state.wavering, state.gone) = (false, goes);
                if goes {
                    observer.see(Event::Defected(0));
                }
            }
            ToyAction::Die(face) => {
                state.margin += self.payoff[state.shown[0]][state.shown[1]] + face;
                state.shown.clear();
                state.turn += 1;
                observer.see(Event::Counted(0, 1));
                observer.see(Event::TurnEnded(state.margin));
                if state.turn <= Self::TURNS {
                    observer.see(Event::TurnBegan(state.turn));
                    state.wavering = !state.gone;
                }
            }
        }
    }

    fn write(&self, action: ToyAction) -> String {
        match action {
            ToyAction::Show(hand) => format!("show {hand}"),
            ToyAction::Die(face) => format!("die {face}"),
            ToyAction::Waver(goes) => format!("waver {goes}"),
        }
    }

    fn read(&self, line: &str) -> Result<ToyAction, String> {
        let action = match line.split_once(' ') {
            Some(("show", hand)) => hand.parse().ok().map(ToyAction::Show),
            Some(("die", face)) => face.parse().ok().map(ToyAction::Die),
            Some(("waver", goes)) => goes.parse().ok().map(ToyAction::Waver),
            _ => None,
        };
        action.ok_or_else(|| "not an action".to_owned())
    }

    fn position(&self, state: &ToyState) -> Position {
        Position { margin: state.margin, ..Position::default() }
    }

    fn audit(&self, _: &ToyState) -> Result<(), String> {
        Ok(())
    }
}

mod tests {
    use super::super::conformance::conforms;
    use super::super::{DynGame, MatchSpec, Skill, pick};
    use super::*;

    #[test]
    fn the_toy_conforms() {
        conforms(&Toy::new(&[&[0, 2], &[-2, 0]]), 8);
    }

    #[test]
    fn results_come_up_as_often_as_their_weights() {
        let mut rng = Rng::new(1, &[]);
        let hits = (0..20_000).filter(|_| pick(&[(true, 1), (false, 3)], &mut rng)).count();
        assert!((4_800..5_200).contains(&hits), "{hits}");
    }

    #[test]
    fn dice_do_not_depend_on_the_bots() {
        let toy = Toy::new(&[&[0, 2], &[-2, 0]]);
        let dice = |skills| {
            let lines = toy.record(&MatchSpec::between(skills, 3, 5));
            lines.into_iter().filter(|line| !line.starts_with("show")).collect::<Vec<_>>()
        };
        assert_eq!(dice([Skill::Random, Skill::Random]), dice([Skill::Planner, Skill::Passive]));
    }

    #[test]
    fn a_replay_refuses_a_bad_line_a_short_record_and_a_long_one() {
        let toy = Toy::new(&[&[0, 2], &[-2, 0]]);
        let lines = toy.record(&MatchSpec::between([Skill::Random; 2], 1, 0));
        assert_eq!(toy.replay(&lines).unwrap().turns.len(), 3);
        for (bad, reason) in [("show 9", "not now"), ("dance", "not an action")] {
            let mut changed = lines.clone();
            changed[1] = bad.to_owned();
            let foul = toy.replay(&changed).unwrap_err();
            assert_eq!((foul.line, foul.reason.as_str()), (1, reason));
        }
        assert!(toy.replay(&lines[..4]).unwrap_err().reason.contains("stops in turn 2"));
        let long = [&lines[..], &lines[..1]].concat();
        assert_eq!(toy.replay(&long).unwrap_err().line, lines.len());
    }
}
