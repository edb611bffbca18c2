/// A number that a run has at each step.
package enum Count: Hashable, Sendable {
  /// No area may be random.
  case people([Area])
  case newCases, totalCases, totalDead

  package var areas: [Area] { if case .people(let areas) = self { areas } else { [] } }
}

extension GridReader {

  package func value(of count: Count, monitor: WorkMonitor) throws(EpidemicError) -> Int {
    switch count {
    case .people(let areas): try self.count(of: areas, monitor: monitor)
    case .newCases: sample.newCases
    case .totalCases: sample.totalCases
    case .totalDead: sample.totalDead
    }
  }

  package func value(of count: Count) -> Int {
    (try? value(of: count, monitor: WorkMonitor())) ?? 0
  }

}
