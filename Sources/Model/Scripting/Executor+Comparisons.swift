import Commands
import Epidemic
import Exports
import Runs

/// The commands that set a run beside others.
extension Executor {
  func keep(named given: String?) throws(Refusal) -> CommandOutcome {
    guard run.step > 0 else {
      throw Refusal("There is no curve to keep yet. Take some steps first.")
    }
    let taken = run.comparisons.kept.map { $0.name.lowercased() }
    let name = given ?? (1...).lazy.map { "run \($0)" }.first { !taken.contains($0) } ?? ""
    var kept = KeptRun(run, named: name)
    kept.isNamed = given != nil
    guard run.comparisons.keep(kept) else {
      throw Refusal("\(Comparisons.mostKept) runs are kept already. 'forget NAME' makes room.")
    }
    let note = taken.contains(name.lowercased()) ? ", in place of the run of that name" : ""
    return [
      .result("Kept this run as \"\(name)\"\(note). Rerun with a change, then try 'view compare'."),
      table,
    ]
  }

  func forget(named name: String?) throws(Refusal) -> Reply {
    let names = run.comparisons.kept.map(\.name)
    // The screen's name for a run serves too.
    let shown = RunNames(of: run.journal, in: run.comparisons).kept
    let meant: String? = [names, shown].lazy.compactMap {
      $0.firstIndex { $0.lowercased() == name?.lowercased() }
    }.first.map { names[$0] }
    run.comparisons.forget { name == nil || $0.name == meant }
    let count = names.count - run.comparisons.kept.count
    guard let name, count == 0 else { return .result("Forgot \(count.counting("run")).") }
    let known =
      names.isEmpty ? "None is kept." : "Use \(names.map(\.quoted).listed(joinedBy: "or"))."
    throw Refusal("No run is kept as \(name.quoted). \(known)")
  }

  /// The last kept run and this one at the same step, in words and for a small group in letters.
  func sideBySide(monitor: WorkMonitor) throws -> CommandOutcome {
    let kept = try run.comparisons.runToCompare(in: run.status.layout)
    let other = Rewinder(run).makeRunAside(kept.journal)
    try other.advance(to: run.step, monitor: monitor)
    let sides = [("this run", run), (kept.name, other)].map { name, run in
      (heading: "\(name): \(run.status.counts)", grid: run.read { TextGrid.wholeGroup(in: $0) })
    }
    let grids = zip(sides[0].grid, sides[1].grid).map { [$0, "  " + $1] }.aligned(names: 2)
    return [Reply(.answer, lines: grids + sides.map(\.heading)), table]
  }

  private var table: Reply {
    let names = RunNames(asTypedIn: run.comparisons)
    return Reply(
      .echo, lines: run.comparisons.table(beside: run.status, names: names).aligned(names: 1))
  }
}

extension Comparisons {
  package func runToCompare(in layout: GroupLayout) throws(Refusal) -> KeptRun {
    guard let last = toCompare else {
      throw Refusal("There is no earlier run to compare with. Use 'rerun' with a change first.")
    }
    guard last.status.layout == layout else {
      throw Refusal(
        "\"\(last.name)\" has another GroupSize or other subgroups. Keep a run of this group to compare."
      )
    }
    return last
  }
}
