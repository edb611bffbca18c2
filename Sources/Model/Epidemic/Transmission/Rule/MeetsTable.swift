/// How many people of each subgroup one person of each meets. Only the proportions count.
package final class MeetsTable: Hashable, Sendable {
  /// By name, from and then to. What is left out is 0.
  package let rows: [String: [String: Double]]
  /// How long it is as text, once that is known.
  package let textSize: Guarded<Int?> = Guarded(nil)
  private let usedShares: Guarded<[Set<String>: Double]> = Guarded([:])

  package init(_ rows: [String: [String: Double]]) {
    self.rows = rows
  }

  package var names: Set<String> { Set(rows.keys).union(rows.values.lazy.flatMap(\.keys)) }

  /// With one row added or replaced.
  package func with(row: [String: Double], from name: String) -> MeetsTable {
    MeetsTable(rows.merging([name: row]) { $1 })
  }

  /// Its largest eigenvalue over its largest row sum: the share of contacts that carry an outbreak on.
  /// Contacts with an `empty` subgroup are wasted.
  func usedShare(without empty: Set<String>) -> Double {
    usedShares.withLock { known in
      let share = known[empty] ?? eigenvalue(without: empty)
      known[empty] = share
      return share
    }
  }

  private func eigenvalue(without empty: Set<String>) -> Double {
    let names: [String] = names.sorted()
    let indices: [String: Int] = Dictionary(uniqueKeysWithValues: zip(names, 0...))
    var table: [[(to: Int, value: Double)]] = names.map { name in
      rows[name, default: [:]].map { (indices[$0.key] ?? 0, $0.value) }.sorted { $0.to < $1.to }
    }
    let most: Double = table.map { $0.reduce(0) { $0 + $1.value } }.max() ?? 0
    guard most > 0 else { return 0 }
    table = table.map { $0.filter { !empty.contains(names[$0.to]) } }
    for row in table.indices where empty.contains(names[row]) { table[row] = [] }
    // Adding the identity keeps a table such as [[0, 1], [1, 0]] from going round for ever.
    var (vector, growth): ([Double], Double) = (names.map { _ in 1 }, 2)
    for _ in 0..<2_000 {
      let next: [Double] = table.indices.map { row in
        vector[row] + table[row].reduce(0) { $0 + $1.value * vector[$1.to] } / most
      }
      growth = next.max() ?? 1
      let moved: Double = zip(vector, next).reduce(0) { max($0, abs($1.0 - $1.1 / growth)) }
      vector = next.map { $0 / growth }
      if moved < 1e-12 { break }
    }
    return growth - 1
  }

  package static func == (one: MeetsTable, two: MeetsTable) -> Bool {
    one === two || one.rows == two.rows
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(rows.count) }
}
