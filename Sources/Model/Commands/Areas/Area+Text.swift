import Epidemic
import Runs

extension Area {
  /// The area as a user would type it. It reads back as the same people.
  package var text: String {
    switch self {
    case .person(let place): place.description
    case .block(let rows, let columns): Self.text(of: rows) + "," + Self.text(of: columns)
    case .center: "center"
    case .all: "all"
    case .random(let amount): "random " + amount.text
    case .each(let chance): "each " + chance.text
    case .line(let start, let end): "line \(start) \(end)"
    case .circle(let middle, let radius): "circle \(middle) \(radius)"
    case .ring(let middle, let radius): "ring \(middle) \(radius)"
    case .state(let health): health.name
    case .isolated: "isolated"
    case .tag(let name): name
    case .within(let radius, let form, let layer):
      "within \(radius) of " + form.text + (layer.map { " on " + $0 } ?? "")
    case .hubs(let amount): "hubs " + amount.text
    case .friends(let askers): "friends of " + askers.text
    case .chain(let first, let links):
      links.reduce(first.text) { $0 + ($1 == .in($1.form) ? " in " : " except ") + $1.form.text }
    }
  }

  /// Returns whether the area is clipped by the group's edge, and refuses one that is all outside.
  package func check(in layout: GroupLayout) throws(Refusal) -> Bool {
    let fit = fit(in: layout)
    guard fit == .outside else { return fit == .partlyOutside }
    if layout.boxes != nil, !reach(in: layout).clipped(to: layout.bounds).isEmpty {
      throw Refusal(
        "No one stands there: it lies between the boxes. Name a subgroup, as in 'random 1 in \(layout.subgroups?.members[0].name ?? "")'."
      )
    }
    var valid = "Use rows 1-\(layout.rows) and columns 1-\(layout.columns)"
    if layout.lastRowLength < layout.columns {
      valid += "; row \(layout.rows) ends at column \(layout.lastRowLength)"
    }
    guard case .person(let place) = self else {
      throw Refusal("That area is outside the group. \(valid).")
    }
    if min(place.row, place.column) < 0 { throw Refusal("Rows and columns start at 1. \(valid).") }
    let isCapped = max(place.row, place.column) >= Self.largestCoordinate
    throw Refusal("\(isCapped ? "That place" : text) is outside the group. \(valid).")
  }

  private static func text(of span: Range<Int>?) -> String {
    guard let span else { return "*" }
    return span.count == 1 ? "\(span.upperBound)" : "\(span.lowerBound + 1)-\(span.upperBound)"
  }
}

extension [Area] {
  package var text: String { map(\.text).joined(separator: " ") }
}

extension Journal.Event {
  /// The command that does this.
  package var text: String {
    switch self {
    case .edit(let edit):
      edit.treatment.rawValue + " " + edit.areas.text + (edit.variant.map { " as " + $0 } ?? "")
        + (edit.treatment.destination.map { " to " + $0 } ?? "")
        + (edit.treatment.quarantineSteps.map { " for \($0)" } ?? "")
        + (edit.isForHealthyOnly ? " only=healthy" : "")
    case .plan(let plan): plan.text
    case .cancel(let number): "cancel \(number)"
    case .set(let change): "set \(change.text)"
    case .say(let message):
      (message.isQuestion ? "ask " : "say ") + WordScanner.quotedIfNeeded(message.text)
    }
  }
}

extension Journal.Entry {
  /// The command that makes this pending.
  package var text: String {
    "by \(step)\(event.canStartARun && !isFollowed ? " end" : ""): \(event.text)"
  }
}
