//! Lists the bugs that a program for a given board could have.

use super::super::run::PrintedRun;
use super::area::{Area, Sides};
use super::bug::{
    Beyond, BoundsTest, Bug, Changes, CountedBoard, Displacement, FertileBug, ITSELF, OuterLines,
    ReusedBoard, ScanOrder, Shape,
};
use super::faulty_program::StepBoards;
use crate::life::{Direction, Edges, LifeLike, Region};

/// What decides which bugs are possible.
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Assignment {
    pub rule: LifeLike,
    pub edges: Edges,
    pub rows: i64,
    pub columns: i64,
    pub has_fertile: bool,
}

impl Assignment {
    pub fn of(run: &PrintedRun) -> Self {
        let board = &run.printed[0].board;
        Self {
            rule: run.program.rule,
            edges: run.edges,
            rows: board.rows() as i64,
            columns: board.columns() as i64,
            has_fertile: run.has_fertile(),
        }
    }

    /// The bugs that programs often have. One of them is named on any evidence, and a test board reveals each.
    pub fn common_bugs(self) -> Vec<Bug> {
        let mut bugs = vec![Bug::IN_PLACE, Bug::in_place(ScanOrder::Columns), Bug::COUNTS_SELF];
        bugs.extend(match self.edges {
            Edges::Dead => vec![Bug::WRAPS, Bug::SeesBeyond(Sides::TOP_LEFT, Beyond::OppositeEdge)],
            Edges::Wrap => vec![Bug::NO_WRAP, Bug::SeesBeyond(Sides::BOTTOM_RIGHT, Beyond::Nothing)],
            _ => Vec::new(),
        });
        if self.edges != Edges::Open {
            bugs.extend([Bug::skips_border(true), Bug::skips_border(false), Bug::FLAT_INDEX]);
            let ends = [Sides::TOP_LEFT, Sides::BOTTOM_RIGHT];
            bugs.extend(
                ends.map(|sides| Bug::NeverCounts(OuterLines { sides, depth: 1 }, BoundsTest::EachNeighbor)),
            );
            bugs.extend(self.can_transpose().then_some(Bug::WritesElsewhere(Displacement::Transposed)));
        }
        bugs.extend(Direction::ALL.map(Bug::missing));
        bugs.extend([Bug::CountsShape(Shape::NoDiagonals), Bug::NeverUpdates]);
        if self.has_fertile {
            let fertile =
                [FertileBug::SurvivalWeight(2), FertileBug::BirthWeight(1), FertileBug::BecomesRegular(None)];
            bugs.extend(fertile.map(Bug::Fertile));
        }
        bugs
    }

    /// Every bug in a program's step.
    pub fn all_bugs(self) -> Vec<Bug> {
        let mut bugs = vec![Bug::NeverUpdates];
        bugs.extend(buffer_bugs());
        bugs.extend(shapes().map(Bug::CountsShape));
        for area in Area::all().filter(|&area| area == Area::Everywhere || self.edges != Edges::Open) {
            bugs.push(Bug::Thresholds(area));
            bugs.extend(miscounts(area, self.edges));
        }
        if self.edges != Edges::Open {
            bugs.extend(self.edge_bugs());
            bugs.extend(
                self.displacements().flat_map(|how| [Bug::WritesElsewhere(how), Bug::CountsElsewhere(how)]),
            );
        }
        if self.has_fertile {
            bugs.extend(self.fertile_bugs().map(Bug::Fertile));
        }
        bugs
    }

    fn can_transpose(self) -> bool {
        self.rows == self.columns
    }

    fn displacements(self) -> impl Iterator<Item = Displacement> {
        [Displacement::UpsideDown, Displacement::Mirrored]
            .into_iter()
            .chain(Direction::ALL.map(Displacement::Shifted))
            .chain(self.can_transpose().then_some(Displacement::Transposed))
    }

    fn edge_bugs(self) -> Vec<Bug> {
        let other_edge = if self.edges.wraps() { Beyond::Nothing } else { Beyond::OppositeEdge };
        let mut bugs = vec![
            Bug::FLAT_INDEX,
            Bug::SeesBeyond(Sides::TOP_BOTTOM, Beyond::AdjacentLine),
            Bug::SeesBeyond(Sides::LEFT, Beyond::AdjacentLine),
            Bug::SeesBeyond(Sides::RIGHT, Beyond::AdjacentLine),
        ];
        bugs.extend(
            [Sides::ALL, Sides::TOP_LEFT, Sides::BOTTOM_RIGHT]
                .map(|sides| Bug::SeesBeyond(sides, Beyond::OtherMemory)),
        );
        let wrapping =
            [Beyond::OppositeEdge, Beyond::OppositeLine].into_iter().filter(|_| self.edges.wraps());
        bugs.extend(wrapping.chain([Beyond::SameEdge]).map(Bug::EndsEarly));
        let mut lines = Vec::new();
        for sides in Sides::every() {
            let kinds = [
                other_edge,
                Beyond::NextToOppositeEdge,
                Beyond::SameEdge,
                Beyond::NextToSameEdge,
                Beyond::Critters,
                Beyond::EndOfCount,
                Beyond::HiddenMargin,
            ];
            bugs.extend(kinds.map(|beyond| Bug::SeesBeyond(sides, beyond)));
            lines.push(OuterLines { sides, depth: 1 });
        }
        lines.extend(
            [Sides::ALL, Sides::TOP_LEFT, Sides::BOTTOM_RIGHT].map(|sides| OuterLines { sides, depth: 2 }),
        );
        // With the height in place of the width, or the other way around, only a square part is handled.
        let long_end = if self.columns > self.rows { Sides::RIGHT } else { Sides::BOTTOM };
        let depth = (self.rows - self.columns).abs();
        lines.extend((depth > 1).then_some(OuterLines { sides: long_end, depth }));
        bugs.extend(lines.into_iter().flat_map(|lines| {
            let tests = [BoundsTest::EachNeighbor, BoundsTest::EachDirection, BoundsTest::WholeBlock];
            tests
                .map(|test| Bug::NeverCounts(lines, test))
                .into_iter()
                .chain([true, false].map(|keeps| Bug::Skips { lines, keeps }))
        }));
        bugs
    }

    fn fertile_bugs(self) -> impl Iterator<Item = FertileBug> {
        let surviving = (0..=8).filter(move |&count| self.rule.lets_survive(count));
        [FertileBug::BornFertile, FertileBug::SurvivorsBecomeFertile, FertileBug::BecomesRegular(None)]
            .into_iter()
            .chain([0, 1, 3].map(FertileBug::BirthWeight))
            .chain([0, 2].map(FertileBug::SurvivalWeight))
            .chain(surviving.map(|count| FertileBug::BecomesRegular(Some(count))))
    }
}

/// For each side, the bug of skipping as many lines there as never change in `steps`, or always come out empty.
pub(super) fn unchanging_lines(assignment: Assignment, steps: &[StepBoards]) -> Vec<Bug> {
    let mut bugs = Vec::new();
    for keeps in [true, false].into_iter().filter(|_| assignment.edges != Edges::Open) {
        let written = steps.iter().flat_map(|step| {
            step.new.places().filter(move |&place| {
                step.new.critter_at(place) != step.old.critter_at(place).filter(|_| keeps)
            })
        });
        let Some(bounds) = Region::around(written) else {
            continue;
        };
        let depths = [
            bounds.top,
            assignment.rows - 1 - bounds.bottom,
            bounds.left,
            assignment.columns - 1 - bounds.right,
        ];
        let lines = Sides::EACH.into_iter().zip(depths).map(|(sides, depth)| OuterLines { sides, depth });
        bugs.extend(lines.filter(|lines| lines.depth > 1).map(|lines| Bug::Skips { lines, keeps }));
    }
    bugs
}

fn buffer_bugs() -> Vec<Bug> {
    let mut boards = vec![CountedBoard::Start, CountedBoard::TwoGenerationsAgo];
    for order in [ScanOrder::Rows, ScanOrder::Columns, ScanOrder::WholeRows, ScanOrder::Backward] {
        for (sees, from_second_step) in
            [(Changes::All, false), (Changes::All, true), (Changes::Births, false), (Changes::Deaths, false)]
        {
            boards.push(CountedBoard::BeingWritten { order, sees, from_second_step });
        }
    }
    let reused = [
        ReusedBoard::Swapped,
        ReusedBoard::CopiedBack { starts_full: false },
        ReusedBoard::CopiedBack { starts_full: true },
    ]
    .map(Bug::LeavesUnwritten);
    boards.into_iter().map(Bug::CountsOn).chain(reused).collect()
}

fn shapes() -> impl Iterator<Item = Shape> {
    [Shape::NoDiagonals, Shape::OnlyDiagonals]
        .into_iter()
        .chain(Sides::every().filter(|sides| sides.count() <= 2).map(Shape::Without))
        .chain(Direction::ALL.into_iter().take(4).map(Shape::WithoutPair))
}

fn miscounts(area: Area, edges: Edges) -> impl Iterator<Item = Bug> {
    // Past a dead edge there is nothing to count twice.
    let is_off_board = move |way| match area {
        Area::Along(sides) | Area::BetweenCorners(sides) | Area::Corner(sides) => {
            sides != Sides::ALL && !edges.wraps() && Sides::toward(way).overlaps(sides)
        }
        _ => false,
    };
    let or_none = || Direction::ALL.into_iter().map(Some).chain([None]);
    or_none().flat_map(move |left_out| {
        let extras = or_none()
            .chain([Some(ITSELF)])
            .filter(move |&extra| extra != left_out && !extra.is_some_and(is_off_board));
        extras.map(move |extra| Bug::Miscounts { area, left_out, extra })
    })
}
