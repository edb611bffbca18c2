import Commands
import Epidemic

extension ModelDiagram {
  /// What `model` prints. Scripts rely on its last line.
  package var lines: [String] {
    let stocks = rule.model.stocks.map { OwnModel.Line.stock($0).text }
    let heading = ["", "The equations, for N people, with F the force of infection:"]
    let texts = stocks + notes + heading + equations + [differences, "", threshold]
    let words = texts.flatMap { $0.wrapped(to: 76, indent: $0.hasPrefix(" ") ? 6 : 0) { _ in 1 } }
    let last = "r0=" + (r0?.text ?? "none")
    return rows + words.map { $0.replacing("\u{A0}", with: " ") } + [last]
  }

  var threshold: String {
    guard let r0 else {
      return "There is no R0, since a case may pass it on for ever. "
        + (rule.sickFor == nil ? "Try 'set sick-for 5'." : "Give its states an end.")
    }
    guard r0 > 1 else { return "R0 is \(r0.text), so the herd threshold is 0%." }
    let share = Int(1e6 - 1e6 / r0).percent(of: 1_000_000, places: 1)
    return "R0 is \(r0.text), so the herd threshold, 1 - 1/R0, is \(share)."
  }

  /// A row for each arrow.
  private var rows: [String] {
    let rows = boxes.flatMap { box in
      let kind = box.state?.look.name ?? box.stock?.kind.rawValue
      let multiples = [box.state?.spreads ?? 0, box.state?.catches ?? 0].map {
        $0 > 0 ? "x" + $0.asFigure : nil
      }
      let traits = ([box.name, kind] + multiples + [box.lasts, box.cases]).map { $0 ?? "-" }
      let ways = ways(from: box)
      return [traits + [ways.first ?? "-"]] + ways.dropFirst().map { traits.map { _ in "" } + [$0] }
    }
    let all = [["name", "is", "spreads", "catches", "lasts", "R0", "leads to"]] + rows
    return zip(all.map { Array($0.dropLast()) }.aligned(names: 2), all).map { $0 + "  " + $1[6] }
  }

  private var equations: [String] {
    let rule = rule.layers.isEmpty ? rule : rule.withoutLostContacts
    var drawn = rule
    drawn.isR0Nominal = false
    let unit = Double(Scaling.unit)
    let chance = rule.chance.value * Double(rule.chanceMultiplier) / unit
    let states = boxes.compactMap(\.state)
    var force: [Term] = states.map {
      (drawn.contactsForR0 * min(rule.chanceCap, chance * $0.spreads), $0.name)
    }
    var changes: [(name: String, terms: [Term])] = states.map(\.name).map { name in
      let gains = arrows.filter { $0.to == name }.compactMap(\.flow)
      var losses = arrows.filter { $0.from == name }.compactMap(\.flow)
      if let lifespan = rule.lifespan { losses.append((1 / Double(lifespan), name)) }
      return (name, gains + losses.map { (-$0.rate, $0.of) })
    }
    for stock in rule.model.stocks {
      let name = stock.name
      let scale = rule.scaling(on: name)
      force.append((scale * stock.cases(besideSick: rule.meanContacts * chance), name))
      var gains: [Term] = states.filter { $0.sheds.contains(name) }.map { (1, $0.name) }
      let waiting = stock.incubation > 0 ? "incubating_" + name : nil
      if stock.kind == .vector {
        let free = sum([(stock.each.value, "N"), (-1, name)] + (waiting.map { [(-1, $0)] } ?? []))
        let bitten = sum(states.map { ($0.spreads, $0.name) })
        gains = [(stock.bites.value * stock.catches.value, "(\(free)) (\(bitten)) / N")]
      }
      if let waiting {
        let ready = 1 / stock.incubation.value
        changes.append((waiting, gains + [(-ready - 1 / stock.lasts.value, waiting)]))
        gains = [(ready, waiting)]
      }
      changes.append((name, gains + [(-1 / stock.lasts.value, name)]))
    }
    return ["  F = (\(sum(force))) / N"] + changes.map { "  d \($0)/dt = \(sum($1))" }
  }

  /// With like terms joined, and with spaces at which no line breaks.
  private func sum(_ terms: [Term]) -> String {
    var rates = Dictionary(terms.map { ($0.of, $0.rate) }, uniquingKeysWith: +)
    var text = ""
    for term in terms {
      guard let rate = rates.removeValue(forKey: term.of), abs(rate) > 1e-12 else { continue }
      text += text.isEmpty ? (rate < 0 ? "-" : "") : (rate < 0 ? " -\u{A0}" : " +\u{A0}")
      text += (abs(rate) == 1 ? "" : abs(rate).asFigure + "\u{A0}") + term.of
    }
    return text.isEmpty ? "0" : text
  }

  private var differences: String {
    let reasons: KeyValuePairs<String, Bool> = [
      "time is in whole steps": rule.time == .steps,
      "durations are fixed": rule.durations == .fixed
        && boxes.contains { $0.state?.lasts ?? $0.stock?.incubation ?? 0 > 0 },
      "people meet \(rule.layers.isEmpty ? "their neighbours on a grid" : "along a network")": !rule
        .layers.isEmpty || !rule.alwaysTravels || rule.contacts == .atLeastOne,
      "people are in subgroups": status.layout.subgroups != nil,
      "settings differ by tag or subgroup": !rule.scalings.isEmpty || !rule.pairScalings.isEmpty,
      "there are variants": !status.variants.isEmpty || !rule.escapes.isEmpty,
      "some of the sick are isolated": status.usesIsolation,
      "contacts are traced": rule.trace != .never,
      "there are seasons": rule.seasons != .never,
    ]
    let found = reasons.filter(\.value).map(\.key)
    return "They leave out luck, edits and plans."
      + (found.isEmpty
        ? "" : " They are not quite what runs, since \(found.listed(joinedBy: "and")).")
  }
}
