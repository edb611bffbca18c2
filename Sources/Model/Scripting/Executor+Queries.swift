import Commands
import Epidemic
import Exports
import Runs

/// The questions, which change nothing.
extension Executor {
  private static let mostKeptCases: Int = 1_000_000

  func answer(_ query: Query, monitor: WorkMonitor) throws -> CommandOutcome {
    guard rule.author != .opened else {
      return if case .highlight(let areas) = query { CommandOutcome(view: .highlight(areas)) } else
      { [] }
    }
    let validator = validator(monitor)
    switch query {
    case .status, .settings:
      return [.answer(query, about: run.status, isPaused: isPaused, period: period)]
    case .model:
      try checkModel()
      return [Reply(.answer, lines: run.read { ModelDiagram(of: $0.status, r0: $0.r0) }.lines)]
    case .diagram: return [Reply(.answer, lines: ModelDiagram(of: run.status).picture)]
    case .plans:
      return [.listing(run.plans, pending: run.journal.planIDs.count - run.plans.items.count)]
    case .statusOf(let areas):
      try validator.check(people: areas)
      let census = try run.read { try $0.census(of: areas, monitor: monitor) }
      var status = run.status
      status.sample.decimals = run.read { $0.decimals(of: areas) }
      return [Reply(.answer, status.line(isPaused: isPaused, of: census))]
    case .highlight([]):
      return CommandOutcome(replies: [.result("No one is dimmed now.")], view: .highlight([]))
    case .highlight(let areas):
      try validator.check(people: areas)
      let count = try run.read { try $0.count(of: areas, monitor: monitor) }
      let lines = run.read { TextGrid.wholeGroup(in: $0, highlighting: areas) }
      return CommandOutcome(
        replies: [.result("Highlighted \(count.people). 'highlight off' shows everyone.")]
          + (lines.isEmpty ? [] : [Reply(.echo, lines: lines)]), view: .highlight(areas))
    case .show(let areas):
      let block = try bounds(of: areas, monitor: monitor)
      return CommandOutcome(
        replies: [Reply(.echo, lines: run.read { TextGrid.lines(of: block, in: $0) })],
        focusHint: .shown(block))
    case .subgroups: return [try listSubgroups(monitor: monitor)]
    case .network: return [try describeNetwork(monitor: monitor)]
    case .meets:
      let none = "There is no meets table. 'help meets' says how to give one."
      return [Reply(.answer, lines: run.read(\.rule).meets?.lines ?? [none])]
    case .who(let person?):
      try validator.check([person])
      let place = person.reach(in: run.journal.layout).middle
      return try cases(monitor: monitor).story(of: place)
    case .who(nil): return [try cases(monitor: monitor).summary(under: run.read(\.rule))]
    case .tree:
      let tree = TextTree(of: try cases(monitor: monitor), width: 72, height: 60, isUnicode: false)
      return [Reply(.answer, lines: tree.lines)]
    case .sideBySide: return try sideBySide(monitor: monitor)
    }
  }

  private func bounds(of areas: [Area], monitor: WorkMonitor) throws -> Block {
    try validator(monitor).check(people: areas)
    let blocks = try areas.compactMap { (area: Area) -> Block? in
      try monitor.check()
      guard !area.isRandom else {
        throw Refusal("A random area has no place to show. Try 'show all'.")
      }
      return try run.read {
        area.isShape
          ? area.visibleBounds(in: $0.layout) : try $0.bounds(of: [area], monitor: monitor)
      }
    }
    guard let first = blocks.first else { throw Refusal("No one is there now. Try 'show all'.") }
    return blocks.reduce(first) { $0.union($1) }
  }

  private func cases(monitor: WorkMonitor) throws -> CaseRecord {
    let now = ReplayableRun(of: run)
    if let keptCases, keptCases.of == now { return keptCases.record }
    keptCases = nil
    let record = try now.cases(memoryLimit: run.engine.spareMemory, monitor: monitor)
    if record.count <= Self.mostKeptCases,
      10 * record.count * CaseRecord.bytesPerCase < run.engine.spareMemory
    {
      keptCases = (now, record)
    }
    return record
  }
}

/// What `who` says.
extension CaseRecord {
  /// A longer chain is highlighted from its last link back.
  private static let mostHighlighted: Int = 2_000

  fileprivate func story(of place: Place) -> CommandOutcome {
    let cases = cases(at: place)
    guard let last = cases.last else {
      return CommandOutcome(
        replies: [Reply(.answer, "\(place) has not caught it.")], focusHint: .edited(Block(place)))
    }
    let earlier: [String] =
      cases.count > 4 ? ["\(place) has caught it \(cases.count.grouped) times. The last four:"] : []
    let chain = chain(from: last.id)
    let places = chain.reversed().map(\.place.description)
    let shown = places.count > 10 ? places.prefix(2) + ["..."] + places.suffix(6) : places
    let way: [String] =
      chain.count > 1
      ? ["Chain: \(shown.joined(separator: " > ")). 'highlight off' shows everyone."] : []
    return CommandOutcome(
      replies: [Reply(.answer, lines: earlier + cases.suffix(4).map(history) + way)],
      focusHint: .edited(Block(place)),
      view: .highlight(chain.prefix(Self.mostHighlighted).map { .person($0.place) }))
  }

  fileprivate func summary(under rule: Rule) -> Reply {
    guard let summary = OffspringSummary(of: self) else {
      let advice =
        rule.sickFor == nil
        ? "Try 'set sick-for 5', or 'who ROW,COL' for one person." : "Try 'finish'."
      return Reply(.answer, "No case has ended yet, of \(count.grouped). \(advice)")
    }
    let open = count - summary.cases
    let indirect = ids.count { self[$0].source == nil && self[$0].route > 0 }
    return Reply(
      .answer,
      lines: [
        "\(summary.cases.counting("case has", "cases have")) ended"
          + (open > 0 ? ", and \(open.grouped) not yet." : "."),
        "Offspring a case: \(summary.mean.text(places: 2)), with "
          + (summary.dispersion.map { "a dispersion k of \($0.text(places: 2))." }
            ?? "no more spread than chance gives."),
        summary.offspring > 0
          ? "The top fifth caused \(summary.ofTopFifth.percent(of: summary.offspring)) of them."
          : nil,
        indirect > 0
          ? "\(indirect.counting("case")) came from a pool or a vector, and count as no one's offspring."
          : nil,
        summary.generationTime.map { "Mean generation time: \($0.text(places: 2)) steps." },
        mostInfectious.map {
          "Most of all: \($0.place) infected \($0.offspring.grouped). Try 'who \($0.place)'."
        },
      ].compactMap { $0 })
  }

  /// When a case was caught and from whom, as the pointer's line says it.
  package func origin(of own: Case) -> String {
    guard let source = own.source.map({ self[$0] }) else {
      return "\(routeNames[own.route].phrase), at step \(own.caught.grouped)"
    }
    return "from \(source.place) at step \(own.caught.grouped)"
  }

  private func history(of own: Case) -> String {
    let disease = variantNames.count > 1 ? variantNames[own.variant] : "it"
    let when = "at step \(own.caught.grouped)"
    let how = routeNames[own.route].phrase
    var parts: [String]
    if let source = own.source.map({ self[$0] }) {
      let home = layout.subgroupName(in: Block(source.place)).map { " in " + $0 } ?? ""
      parts = ["\(own.place) caught \(disease) \(when) from \(source.place)\(home), \(how)"]
    } else if own.route > 0 {
      parts = ["\(own.place) caught \(disease) \(when) \(how)"]
    } else {
      let variant = variantNames.count > 1 ? " of " + disease : ""
      parts = ["\(own.place) was a first case\(variant), \(when)"]
    }
    if let step = own.sickFrom, step != own.caught { parts.append("sick at \(step.grouped)") }
    if let step = own.found { parts.append("found at \(step.grouped)") }
    if let step = own.ended, let outcome = own.outcome {
      parts.append("\(outcome == .dead ? "died" : "\(outcome)") at \(step.grouped)")
    }
    let others: [String] =
      offspring(of: own.id).prefix(6).map(\.place.description)
      + (own.offspring > 6 ? ["\((own.offspring - 6).grouped) more"] : [])
    return parts.joined(separator: "; ")
      + (others.isEmpty ? ". Infected no one." : ". Infected \(others.listed(joinedBy: "and")).")
  }
}
