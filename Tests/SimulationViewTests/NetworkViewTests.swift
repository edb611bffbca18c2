import Epidemic
import Runs
import Terminal
import Testing

@testable import SimulationScreen

@MainActor
struct NetworkViewTests {
  private func stage(_ kind: Layer.Kind) -> Stage {
    Stage(people: 256, rule: Rule().with([.model(.layer(Layer("home", kind)))]))
  }

  private func point(of place: Place, on stage: Stage) throws -> Point {
    stage.viewport.cells(of: Block(place), from: try #require(stage.view.page).layout.grid.origin)
      .origin
  }

  private func dots(on stage: Stage) throws -> Int {
    let grid = try #require(stage.view.page).layout.grid
    return (grid.y..<grid.maxY).reduce(0) { sum, y in
      sum
        + (grid.x..<grid.maxX).count { stage.canvas[Point(x: $0, y: y)].scalar.value >> 8 == 0x28 }
    }
  }

  @Test func neighboursShareAShadeOnlyIfTheyShareAHome() throws {
    let stage = stage(.households([0, 30, 30, 20, 20].map(Chance.init(percent:))))
    let network = try #require(stage.run.read(\.network) as _?)
    for one in (0..<256).map(stage.viewport.layout.place(ofPerson:)) {
      for two in [Place(row: one.row + 1, column: one.column), person(one.row + 1, one.column + 2)]
      where stage.viewport.layout.contains(two) {
        let shades = try [one, two].map { try stage.canvas[point(of: $0, on: stage)].style }
        #expect((shades[0] == shades[1]) == network.partners(at: one).contains(two))
      }
    }
  }

  @Test func thePointerMarksEveryPartnerAndNoOneElse() throws {
    let stage = stage(.regular(7))
    let places = (0..<256).map(stage.viewport.layout.place(ofPerson:))
    let before = try places.map { try stage.canvas[point(of: $0, on: stage)].style.background }
    stage.hover(try point(of: person(8, 8), on: stage))
    let marked = try zip(places, before).filter {
      try stage.canvas[point(of: $0, on: stage)].style.background != $1
    }
    let partners = try #require(stage.run.read(\.network) as _?).partners(at: person(8, 8))
    #expect(Set(marked.map(\.0)) == Set(partners + [person(8, 8)]))
    #expect(try stage.text.contains("8,8 · healthy · 7 links") && dots(on: stage) > 7)
  }

  @Test func aLinkShowsInTheStepInWhichItCarriesACaseAndHidesNoOne() throws {
    let stage = stage(.regular(1))
    try stage.apply(.infect, .person(person(8, 8)))
    #expect(try dots(on: stage) == 0 && stage.text.contains("(travel only)"))
    try stage.step(1)
    #expect(try dots(on: stage) > 0)
    let places = (0..<256).map(stage.viewport.layout.place(ofPerson:))
    #expect(
      try places.allSatisfy {
        try "○●".unicodeScalars.contains(stage.canvas[point(of: $0, on: stage)].scalar)
      })
  }
}
