import Commands
import Epidemic
import Observations
import Platform
import Runs
import Scenarios

/// `subgroups` and `meets`.
extension Executor {
  func follow(_ request: SubgroupsRequest) throws -> [Reply] {
    var subgroups: Subgroups?
    var warnings: [String] = []
    switch request {
    case .given(let given): subgroups = given
    case .file(let name, let options):
      (subgroups, warnings) = try SubgroupTables.subgroups(
        named: name, in: readable(name, flag: "--subgroups"), options: options)
    }
    let journal = run.journal
    let names = subgroups?.names ?? []
    if let subgroups { try journal.names.check(subgroups) }
    let old = journal.lastingRule
    let rule = old.forgetting(Set(journal.layout.subgroups?.names ?? []).subtracting(names))
    try rule.check { names.contains($0) || journal.names.isTaken($0) }
    let layout = GroupLayout(size: journal.groupSize, subgroups: subgroups)
    let hadRun = journal.hasEdits || run.comparisons.hasRunToRepeat
    autosaves?.keep(SavedRun(run, period: period))
    Rewinder(run).reset(into: layout, under: rule)
    let dropped: [String] =
      (old.meets == nil ? [] : ["the meets table"])
      + Setting.differences(of: old, from: rule).filter { !$0.hasPrefix("r0") }
      + (hadRun ? ["the run, with nothing to rerun"] : [])
    var reply: Reply = .result(
      describe(layout),
      dropped.isEmpty
        ? nil
        : "Dropped \((dropped.count > 6 ? dropped.prefix(5) + ["more"] : dropped).listed(joinedBy: "and")).",
      hadRun ? "The seed stays \(journal.seed)." : nil,
      subgroups != nil && rule.travel == .never
        ? "No contact leaves a box yet: try 'set travel 1%'." : nil)
    if let subgroups, subgroups.kind == .people, layout.size == Parameters().groupSize,
      subgroups.totalWeight > Double(layout.size)
    {
      reply.caution =
        "The subgroups share a GroupSize of \(layout.size). For their real sizes, give 'group-size \(Int(subgroups.totalWeight))' or --group-size."
    }
    return [reply] + warnings.map { Reply(.warning, $0) }
  }

  func follow(_ request: MeetsRequest, monitor: WorkMonitor) throws -> CommandOutcome {
    guard run.step == 0, run.journal.startsRun(.set(.assign(\.meets, nil)), at: 0) else {
      throw Refusal(
        "Who meets whom is given at step 0. Use 'reset' or 'rerun' first, or scale it: 'set chance x0.5 between A and B'."
      )
    }
    let old = run.read(\.rule)
    let subgroups = run.journal.layout.subgroups
    var table: MeetsTable? = nil
    var warnings: [String] = []
    switch request {
    case .off: break
    case .row(let row): (table, warnings) = try row.table(among: subgroups, over: old.meets)
    case .file(let name, let options):
      (table, warnings) = try SubgroupTables.meets(
        named: name, in: readable(name, flag: "--meets"), options: options
      )
      .table(among: subgroups, over: nil)
    }
    guard table?.size(after: old.meets) ?? 0 <= Scenario.largestFile / 2 else {
      throw Refusal(
        "That table is too large to be saved with a run. Leave out its smallest entries, or write fewer decimals."
      )
    }
    // A table that is typed row by row passes through some that could not give its R0.
    let new = old.with([.assign(\.meets, table)])
    let isWhole = table.map { $0.rows.count == subgroups?.members.count } ?? true
    if case .row = request, !isWhole {} else { try new.check { _ in true } }
    try run.commit(.set(.assign(\.meets, table)), monitor: monitor)
    let missing = (subgroups?.members.count ?? 0) - (table?.rows.count ?? 0)
    let reply: Reply = .result(
      table.map { "The meets table has \($0.rows.count.counting("row"))." }
        ?? "Dropped the meets table.",
      table != nil && missing > 0
        ? "Those in \(missing.counting("subgroup")) with no row \(new.away == nil ? "infect no one by travel" : "stay at home")."
        : nil,
      table != nil && new.travel == .never ? Rule.travelAdvice : nil,
      new.r0.flatMap {
        new.chance == old.chance
          ? nil : "To keep r0 \($0.text), chance is \(new.chance.roundedText)."
      }, new.r0 != nil && new.chanceForR0 == nil ? "So far it puts r0 out of reach." : nil)
    return CommandOutcome(replies: [reply] + warnings.map { Reply(.warning, $0) })
  }

  func listSubgroups(monitor: WorkMonitor) throws -> Reply {
    guard let subgroups = run.journal.layout.subgroups else {
      return Reply(
        .answer,
        "There are no subgroups. Try 'subgroups 4', 'subgroups north=60% south=40%' or 'subgroups world'."
      )
    }
    let counts = try run.read { try $0.censusOfSubgroups(monitor: monitor) }
    let states = run.status.statesInOrder
    let hasCodes = subgroups.members.contains { $0.code != nil }
    let rows = zip(subgroups.members, counts).map { member, census in
      [member.name] + (hasCodes ? [member.code ?? ""] : []) + [census.total.grouped]
        + states.map { census[$0].grouped }
    }
    return Reply(
      .answer,
      lines: ([["name"] + (hasCodes ? ["code"] : []) + ["people"] + states.map(\.name)] + rows)
        .aligned(names: hasCodes ? 2 : 1, widest: 20))
  }

  private func readable(_ name: String, flag: String) throws(Refusal) -> any Files {
    guard let files = try files(reading: name) else {
      throw Refusal(
        "A scenario that is opened, swept or one of several reads no other file. Give the table with \(flag) \(name)."
      )
    }
    return files
  }

  private func describe(_ layout: GroupLayout) -> String {
    guard let boxes = layout.boxes else { return "There are no subgroups now." }
    let subgroups = boxes.subgroups
    let empty = boxes.all.count { $0.size == 0 }
    let sizes = zip(subgroups.members, boxes.all).prefix(4).map { "\($0.name) \($1.size.grouped)" }
    var words: [String] = [
      "\(boxes.all.count.counting("subgroup")): " + sizes.joined(separator: ", ")
        + (boxes.all.count > 4 ? " and more." : ".")
    ]
    let real = subgroups.totalWeight / Double(layout.size)
    if subgroups.kind == .shares, abs(subgroups.totalWeight - 100) > 0.01 {
      words.append(
        "The shares add up to \(Int((subgroups.totalWeight * 10).rounded()).decimal(places: 1))%, so they are taken as weights."
      )
    } else if subgroups.kind == .people || subgroups.kind == .world, abs(real - 1) > 1e-9 {
      let figure =
        real >= 100
        ? Int(real.rounded()).grouped : max(1, Int((real * 1_000).rounded())).decimal(places: 3)
      words.append(
        "GroupSize is \(layout.size.grouped), so one person stands for \(real < 0.001 ? "under " : "")\(figure) real ones."
      )
    }
    if empty > 0 { words.append("\(empty.counting("has", "have")) no one, and no box.") }
    return words.joined(separator: " ")
  }
}
