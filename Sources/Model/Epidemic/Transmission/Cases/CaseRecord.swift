/// Who infected whom in a run, up to one step. Cases are numbered from 1 in the order caught.
package final class CaseRecord: Sendable {
  package enum Outcome: Int, CaseIterable, Sendable {
    case recovered = 1
    case dead, cured, replaced, reinfected
  }

  /// Its times are steps.
  package struct Case: Equatable, Sendable {
    package let id: Int
    /// `nil` for a first case, and for one by way of a stock.
    package let source: Int?
    package let place: Place
    package let caught: Int
    package let sickFrom: Int?
    package let found: Int?
    package let ended: Int?
    package let outcome: Outcome?
    /// A position among `routeNames`. A first case has 0.
    package let route: Int
    package let generation: Int
    package let offspring: Int
    /// A position among `variantNames`.
    package let variant: Int
    /// A bit for each of `tagNames` that they had when they caught it.
    package let tags: Int
  }

  /// With 32 bytes each, and ids of 32 bits.
  package static let mostCases: Int = 100_000_000
  package static let bytesPerCase: Int = 32
  package static var mostEventfulSteps: Int { PackedCase.mostMoments }

  package let layout: GroupLayout
  package let step: Int
  package let tagNames: [String]
  package let routeNames: [RouteName]
  /// The original first.
  package let variantNames: [String]
  /// How many cases each generation has, from 0.
  package let generationSizes: [Int]
  private let cases: [PackedCase]
  private let moments: [Int]
  private let generations: [UInt32]
  private let offspring: [UInt32]

  init(_ cases: [PackedCase], moments: [Int], of grid: GridReader) {
    var generations: [UInt32] = Array(repeating: 0, count: cases.count)
    var offspring: [UInt32] = Array(repeating: 0, count: cases.count)
    for index in cases.indices where cases[index].source > 0 {
      generations[index] = generations[Int(cases[index].source) - 1] + 1
      offspring[Int(cases[index].source) - 1] += 1
    }
    var sizes: [Int] = Array(repeating: 0, count: generations.max().map { Int($0) + 1 } ?? 0)
    for generation in generations { sizes[Int(generation)] += 1 }
    generationSizes = sizes
    routeNames = RouteName.all(under: grid.rule)
    (self.cases, self.moments, self.generations, self.offspring) = (
      cases, moments, generations, offspring
    )
    (layout, step, tagNames, variantNames) = (
      grid.layout, grid.step, grid.tagNames, [Variants.original] + grid.variantNames
    )
  }

  package var count: Int { cases.count }
  package var ids: Range<Int> { 1..<cases.count + 1 }

  package subscript(id: Int) -> Case {
    let packed: PackedCase = cases[id - 1]
    func step(_ moment: Int) -> Int? { moment > 0 ? moments[moment - 1] : nil }
    return Case(
      id: id, source: packed.source > 0 ? Int(packed.source) : nil,
      place: layout.place(at: packed.place), caught: moments[Int(packed.caught) - 1],
      sickFrom: step(packed.sickFrom), found: step(packed.found), ended: step(packed.ended),
      outcome: packed.outcome, route: packed.route,
      generation: Int(generations[id - 1]), offspring: Int(offspring[id - 1]),
      variant: packed.variant, tags: packed.tags)
  }

  /// Every time that one person caught it.
  package func cases(at place: Place) -> [Case] {
    let number: Int = layout.index(of: place)
    return cases.indices.filter { cases[$0].place == number }.map { self[$0 + 1] }
  }

  package func offspring(of id: Int) -> [Case] {
    (id..<cases.count).lazy.filter { self.cases[$0].source == id }.prefix(Int(offspring[id - 1]))
      .map { self[$0 + 1] }
  }

  /// From a case back to its first case.
  package func chain(from id: Int) -> [Case] {
    Array(sequence(first: self[id]) { $0.source.map { self[$0] } })
  }

  /// The first of those who infected the most, if anyone infected anyone.
  package var mostInfectious: Case? {
    offspring.max().flatMap { $0 > 0 ? offspring.firstIndex(of: $0) : nil }.map { self[$0 + 1] }
  }
}
