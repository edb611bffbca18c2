import Commands

/// Decides which order runs next.
///
/// Orders that arrive together run one after another, and so do arrivals. Once the first arrival
/// has run long, a later one may cut in or cancel, as its next order's `SchedulingRule` says.
struct Schedule {
  /// What was given up: the orders that had begun, and how many had not.
  struct Cancelled {
    var begun: [QueuedCommand] = []
    var dropped: Int = 0
  }

  private struct Arrival {
    let id: Int
    var begun: QueuedCommand?
    var waiting: ArraySlice<QueuedCommand>
  }

  /// Nothing begins while it is closed.
  var isOpen: Bool = false
  private var arrivals: [Arrival] = []
  private var longArrival: Int?
  private var lastArrivalOfLines: Int = 0
  private var lastID: Int = 0

  var isEmpty: Bool { arrivals.isEmpty }
  var begun: [QueuedCommand] { arrivals.compactMap(\.begun) }
  var waitingCount: Int { arrivals.reduce(0) { $0 + $1.waiting.count } }

  /// Names the first arrival, for `markLong`.
  var first: Int? { arrivals.first?.id }
  var isLong: Bool { first != nil && first == longArrival }

  /// What has not begun, as it was typed.
  var unread: [String] {
    var lastLine: Int?
    return arrivals.flatMap(\.waiting).compactMap(\.source).compactMap { line, text, position in
      defer { lastLine = line }
      guard line != lastLine else { return nil }
      return position == 0
        ? text : Statement.split(text)[position...].map(\.text).joined(separator: "; ")
    }
  }

  /// Lines that are `joining` count as having come with the last ones.
  mutating func add(lines: [String], joining: Bool = false) {
    var orders: [QueuedCommand] = []
    for text in lines {
      let line = nextID()
      let statements = Statement.split(text)
      for (position, statement) in statements.enumerated() {
        orders.append(
          QueuedCommand(
            id: nextID(), action: QueuedCommand.Action(statement), source: (line, text, position)))
      }
      // A blank line does nothing here, but is an answer if it is left over for the next screen.
      if statements.isEmpty {
        orders.append(QueuedCommand(id: nextID(), action: .nothing, source: (line, text, 0)))
      }
    }
    if joining, arrivals.last?.id == lastArrivalOfLines {
      arrivals[arrivals.count - 1].waiting += orders
    } else if !orders.isEmpty {
      arrivals.append(Arrival(id: nextID(), waiting: orders[...]))
      lastArrivalOfLines = lastID
    }
  }

  /// They run in order, as the commands of one line do. Returns the first one's id.
  @discardableResult
  mutating func add(_ actions: [QueuedCommand.Action]) -> Int? {
    guard !actions.isEmpty else { return nil }
    let orders: [QueuedCommand] = actions.map { QueuedCommand(id: nextID(), action: $0) }
    arrivals.append(Arrival(id: nextID(), waiting: orders[...]))
    return orders[0].id
  }

  mutating func add(_ action: QueuedCommand.Action) { add([action]) }

  mutating func markLong(_ arrival: Int) { longArrival = arrival }

  /// Begins an order, if any may begin now.
  mutating func next() -> (order: QueuedCommand, cutsIn: Bool, cancelled: Cancelled)? {
    guard isOpen, !isEmpty else { return nil }
    let newcomer = isLong ? arrivals.indices.dropFirst().first(where: mayGoAhead) : nil
    guard var index = newcomer ?? (arrivals[0].begun == nil ? 0 : nil) else { return nil }
    let order = arrivals[index].waiting.removeFirst()
    arrivals[index].begun = order
    var cancelled = Cancelled()
    if order.policy.turn == .cancels { (cancelled, index) = (cancelFirst(index), 0) }
    return (order, index > 0, cancelled)
  }

  func hasBegun(_ order: QueuedCommand) -> Bool { arrivals.contains { $0.begun?.id == order.id } }

  /// Whether more orders came with this one and wait for it.
  func isAwaited(_ order: QueuedCommand) -> Bool {
    arrivals.contains { $0.begun?.id == order.id && !$0.waiting.isEmpty }
  }

  /// An error skips the rest of its line.
  mutating func end(_ order: QueuedCommand, failing: Bool = false) {
    guard let index = arrivals.firstIndex(where: { $0.begun?.id == order.id }) else { return }
    arrivals[index].begun = nil
    while failing, let line = order.source?.line,
      arrivals[index].waiting.first?.source?.line == line
    {
      arrivals[index].waiting.removeFirst()
    }
    if arrivals[index].waiting.isEmpty { arrivals.remove(at: index) }
  }

  mutating func cancelAll() -> Cancelled { cancelFirst(arrivals.count) }

  private func mayGoAhead(_ index: Int) -> Bool {
    guard arrivals[index].begun == nil, let policy = arrivals[index].waiting.first?.policy else {
      return false
    }
    guard policy.turn == .cutsIn else { return policy.turn == .cancels }
    func isSpoiled(_ earlier: QueuedCommand) -> Bool {
      !earlier.policy.isSpoiledBy.isDisjoint(with: policy.makes)
    }
    return policy.makes.isEmpty
      || !arrivals[..<index].contains {
        $0.begun.map(isSpoiled) == true || $0.waiting.contains(where: isSpoiled)
      }
  }

  private mutating func cancelFirst(_ count: Int) -> Cancelled {
    defer { arrivals.removeFirst(count) }
    return Cancelled(
      begun: arrivals.prefix(count).compactMap(\.begun),
      dropped: arrivals.prefix(count).reduce(0) { $0 + $1.waiting.count })
  }

  private mutating func nextID() -> Int {
    lastID += 1
    return lastID
  }
}
