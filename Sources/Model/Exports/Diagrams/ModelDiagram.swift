import Commands
import Epidemic
import Pictures

/// A run's model as boxes and arrows. The text of `model`, the screen and the figure all show this.
package struct ModelDiagram: Sendable {
  /// A state in play, a pool or a vector, or else the newborns.
  struct Box {
    let name: String
    var hue: Hue = .neutral
    var count: Int? = nil
    var state: State? = nil
    var stock: Stock? = nil
    /// What it adds to R0.
    var cases: String? = nil

    var lasts: String? { (state?.lasts ?? stock?.lasts)?.value.asFigure }
    var details: [String] {
      let spreads = state.flatMap { $0.spreads == ($0.look == .sick ? 1 : 0) ? nil : $0.spreads }
      return [
        lasts.map { "lasts " + $0 }, spreads.map { "spreads x" + $0.asFigure },
        cases.map { "R0 +" + $0 },
      ].compactMap { $0 }
    }
  }

  struct Arrow {
    let from: String
    let to: String
    let label: String
    /// How many go along it in a step. `nil` where it is only the infection that does.
    var flow: Term? = nil
  }

  typealias Term = (rate: Double, of: String)

  let status: Status
  let r0: Double?
  var rule: Rule { status.rule }
  private(set) var boxes: [Box] = []
  private(set) var arrows: [Arrow] = []
  private let table: StateTable

  package init(of status: Status, r0: R0? = nil) {
    self.status = status
    self.r0 = r0?.value
    table = status.rule.stateTable
    let legend = status.legend
    for key in legend where key.look != .isolated {
      // A box leaves out the own states that its look includes.
      let parts = legend.filter { $0.isPart && $0.look?.name == key.name }
      var box = Box(name: key.name, hue: key.hue, count: parts.reduce(key.count) { $0 - $1.count })
      box.cases = r0?.parts.first { $0.name == key.name && $0.cases > 0 }?.cases.text
      box.stock = table.stocks.first { $0.name == key.name }
      if let number = table.number(of: key.name) {
        let isUsed = number == 0 || table.inPlay.contains(number) || parts.isEmpty || box.count != 0
        guard isUsed, table.rows[number].lasts != 0 else { continue }
        box.state = table.rows[number]
        addWaysOut(of: number)
      }
      boxes.append(box)
    }
    for (index, stock) in table.stocks.enumerated() {
      for state in boxes.compactMap(\.state) {
        if table.feeds(table.number(of: state.name) ?? 0)[index] > 0 {
          arrows.append(Arrow(from: state.name, to: stock.name, label: ""))
        }
        if state.catches > 0 {
          arrows.append(Arrow(from: stock.name, to: state.name, label: "infects"))
        }
      }
    }
    guard let lifespan = rule.lifespan else { return }
    // With a space, which no state's name has.
    boxes.append(Box(name: "newly born"))
    add("newly born", table.exits[0].isEmpty ? [0: 1] : leaving(0), (1 / Double(lifespan), "N"))
  }

  /// What boxes and arrows cannot show.
  var notes: [String] {
    let passed = table.own.filter { $0.lasts == 0 }.map(\.name).listed(joinedBy: "and")
    return [
      rule.modelProblem(moved: nil).map { "Not whole yet: \($0.refusal)" },
      passed.isEmpty ? nil : "People pass through \(passed) in no time.",
      table.stocks.contains { $0.kind == .vector }
        ? "Only the vectors that can infect are counted." : nil,
      rule.lifespan.map { "In a step, 1 in \($0.grouped) of every state give way to newborns." },
    ].compactMap { $0 }
  }

  /// Such as `dead 2%`.
  func ways(from box: Box) -> [String] {
    arrows.filter { $0.from == box.name }.map {
      guard $0.flow == nil else { return ($0.to + " " + $0.label).cleaned }
      return (box.state?.sheds.contains($0.to) == true ? "sheds " : "infects ") + $0.to
    }
  }

  private mutating func addWaysOut(of number: Int) {
    let state = table.rows[number]
    let name = state.name
    if state.catches > 0 {
      let label = state.catches == 1 ? nil : "x" + state.catches.asFigure
      add(name, entering(table.caught), (state.catches, "F " + name), label)
    } else if !rule.escapes.isEmpty, [.recovered, .vaccinated].contains(state.look) {
      add(name, entering(table.caught), (0, name), "by variants")
    }
    if let lasts = state.lasts { add(name, leaving(number), (1 / lasts.value, name)) }
    for leak in table.leaks[number] {
      let label = (100 * leak.rate).asFigure + "% a step"
      if let to = leak.to { add(name, entering(to), (leak.rate, name), label) }
    }
  }

  /// The shares in which people come to rest, since no one stays in a state that lasts 0.
  private func entering(_ state: Int) -> [Int: Double] {
    table.rows[state].lasts == 0 ? leaving(state) : [state: 1]
  }

  private func leaving(_ state: Int) -> [Int: Double] {
    var left = 1.0
    return table.exits[state].reduce(into: [:]) { shares, exit in
      shares.merge(
        entering(exit.to).mapValues { $0 * left * exit.chance.value }, uniquingKeysWith: +)
      left *= 1 - exit.chance.value
    }
  }

  /// The largest share first. One of 0% counts only if a scaling lets some go that way.
  private mutating func add(
    _ from: String, _ shares: [Int: Double], _ flow: Term, _ label: String? = nil
  ) {
    for (to, share) in shares.sorted(by: { ($1.value, $0.key) < ($0.value, $1.key) })
    where share > 0 || table.inPlay.contains(to) {
      let part = share < 1 - 1e-12 ? (100 * share).asFigure + "%" : nil
      let words = [label, part].compactMap { $0 }.joined(separator: ", ")
      let own = (flow.rate * share, flow.of)
      arrows.append(Arrow(from: from, to: table.rows[to].name, label: words, flow: own))
    }
  }
}

extension Double {
  /// To three decimals, or to three figures where that is finer.
  var asFigure: String {
    let places = (3..<12).first { self * Double(Int.powerOfTen($0)) >= 100 } ?? 12
    return Int((self * Double(Int.powerOfTen(places))).rounded()).decimal(places: places)
  }
}
