import Commands
import Epidemic
import Scenarios

/// Decides which command runs next.
///
/// Commands that arrive together run one after another, and so do arrivals. Once the first arrival
/// has run long, a later one may cut in or cancel, as its next command's `SchedulingRule` says.
struct Schedule {
  /// What was given up: the commands that had begun, and how many had not.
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
    var items: [QueuedCommand] = []
    for text in lines {
      let line = nextID()
      let actions = Statement.split(text).map(QueuedCommand.Action.init)
      // A blank line does nothing here, but is an answer if it is left over for the next screen.
      for (position, action) in (actions.isEmpty ? [.nothing] : actions).enumerated() {
        items.append(QueuedCommand(id: nextID(), action: action, source: (line, text, position)))
      }
    }
    if joining, arrivals.last?.id == lastArrivalOfLines {
      arrivals[arrivals.count - 1].waiting += items
    } else if !items.isEmpty {
      arrivals.append(Arrival(id: nextID(), waiting: items[...]))
      lastArrivalOfLines = lastID
    }
  }

  /// They run in order, as the commands of one line do. Returns the first one's id.
  @discardableResult
  mutating func add(_ actions: [QueuedCommand.Action]) -> Int? {
    guard !actions.isEmpty else { return nil }
    let items = actions.map { QueuedCommand(id: nextID(), action: $0) }
    arrivals.append(Arrival(id: nextID(), waiting: items[...]))
    return items[0].id
  }

  mutating func markLong(_ arrival: Int) { longArrival = arrival }

  /// Begins a command, if any may begin now.
  mutating func next() -> (item: QueuedCommand, cutsIn: Bool, cancelled: Cancelled)? {
    guard isOpen, !isEmpty else { return nil }
    let newcomer = isLong ? arrivals.indices.dropFirst().first(where: mayGoAhead) : nil
    guard var index = newcomer ?? (arrivals[0].begun == nil ? 0 : nil) else { return nil }
    let item = arrivals[index].waiting.removeFirst()
    arrivals[index].begun = item
    var cancelled = Cancelled()
    if item.scheduling.turn == .cancels {
      cancelled = cancelFirst(index)
      index = 0
    }
    return (item, index > 0, cancelled)
  }

  func hasBegun(_ item: QueuedCommand) -> Bool { arrivals.contains { $0.begun?.id == item.id } }

  /// Whether more commands came with this one and wait for it.
  func isAwaited(_ item: QueuedCommand) -> Bool {
    arrivals.contains { $0.begun?.id == item.id && !$0.waiting.isEmpty }
  }

  /// An error skips the rest of its line.
  mutating func end(_ item: QueuedCommand, failing: Bool = false) {
    guard let index = arrivals.firstIndex(where: { $0.begun?.id == item.id }) else { return }
    arrivals[index].begun = nil
    while failing, let line = item.source?.line,
      arrivals[index].waiting.first?.source?.line == line
    {
      arrivals[index].waiting.removeFirst()
    }
    if arrivals[index].waiting.isEmpty { arrivals.remove(at: index) }
  }

  mutating func cancelAll() -> Cancelled { cancelFirst(arrivals.count) }

  private func mayGoAhead(_ index: Int) -> Bool {
    guard arrivals[index].begun == nil, let scheduling = arrivals[index].waiting.first?.scheduling
    else { return false }
    guard scheduling.turn == .cutsIn else { return scheduling.turn == .cancels }
    func isSpoiled(_ earlier: QueuedCommand) -> Bool {
      !earlier.scheduling.isSpoiledBy.isDisjoint(with: scheduling.makes)
    }
    return scheduling.makes.isEmpty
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

/// A command on its way.
struct QueuedCommand: Sendable {
  enum Action: Sendable {
    case command(Command)
    case refused(Refusal)
    /// A blank line or a comment.
    case nothing
    /// An edit by hand. It is `continuing` for each stretch of a drag after the first.
    case touch(Edit, continuing: Bool)
    /// The scenario named on the command line, or with none the empty group.
    case begin(Script?)

    init(_ statement: Statement) {
      do { self = .command(try Command(statement)) } catch { self = .refused(error) }
    }
  }

  /// Counts up in the order of arrival.
  let id: Int
  let action: Action
  /// The line that it was typed on, and which statement of that line it is.
  var source: (line: Int, text: String, position: Int)? = nil

  var scheduling: SchedulingRule { SchedulingRule(action) }
}

/// How a command gets on with the others, and with the clock.
struct SchedulingRule {
  /// What it does if it arrives while a long command is running.
  enum Turn { case waits, cutsIn, cancels }

  /// What a command can change that an earlier one may depend on.
  struct Changes: OptionSet {
    let rawValue: Int

    static let journal: Changes = Changes(rawValue: 1 << 3)
    static let period: Changes = Changes(rawValue: 1 << 4)
    static let view: Changes = Changes(rawValue: 1 << 5)
    static let run: Changes = journal.union(Changes(Treatment.allCases.map(people)))

    static func people(_ treatment: Treatment) -> Changes {
      Treatment.allCases.firstIndex(of: treatment).map { Changes(rawValue: 1 << $0) } ?? .journal
    }
  }

  var turn: Turn
  var makes: Changes = []
  /// No command that makes one of these may go ahead of it.
  var isSpoiledBy: Changes = []
  /// Whether it stops for one that cuts in. Steps keep what they have worked out, and an edit
  /// starts again.
  var givesWay: Bool = false
  /// For the playback: when it begins, and when it has succeeded.
  var opening: Playback.Cue? = nil
  var closing: Playback.Cue? = nil
  /// Whether it leaves the moment behind, and with it what a scenario last said.
  var restarts: Bool = false
  /// What the progress line calls it.
  var activity: String = "Working"
}

extension SchedulingRule {
  init(_ action: QueuedCommand.Action) {
    switch action {
    case .command(let command): self.init(command)
    case .refused, .nothing: self.init(turn: .cutsIn)
    case .touch(let edit, _): self.init(.run(.edit(edit)))
    case .begin(nil): self.init(turn: .waits)
    case .begin(let script?): self.init(.play(ScenarioRequest(name: script.name)))
    }
  }

  /// There is no default, so the compiler asks about every new command.
  private init(_ command: Command) {
    switch command {
    case .run(.edit(let edit)):
      let mine = Changes.people(edit.treatment)
      // Who is in an area that depends on people's states changes with any other edit.
      let isFixed =
        edit.treatment.newState != nil && edit.variant == nil
        && edit.areas.allSatisfy { $0.isShape || $0.forms == [$0] && $0.isRandom }
      self.init(
        turn: .cutsIn, makes: mine, isSpoiledBy: isFixed ? Changes.run.subtracting(mine) : .run,
        givesWay: true, activity: edit.treatment.activity)
    case .run(.set(.model)), .run(.rerun):
      self.init(turn: .waits, isSpoiledBy: .run, restarts: true, activity: "Replaying")
    case .run(.set), .run(.by), .run(.plan), .run(.cancel):
      self.init(turn: .cutsIn, makes: .journal, isSpoiledBy: .run)
    case .run(.say(let message)):
      self.init(turn: .cutsIn, makes: .journal, closing: message.isQuestion ? .question : nil)
    case .run(.keep), .run(.forget), .run(.overlay):
      self.init(turn: .waits, isSpoiledBy: .view)
    case .run(.step):
      self.init(turn: .waits, givesWay: true, opening: .step, activity: "Stepping")
    case .run(.finish), .run(.finishOnce):
      self.init(turn: .waits, givesWay: true, opening: .finish, activity: "Stepping")
    case .run(.meets): self.init(turn: .waits, isSpoiledBy: .run, activity: "Reading")
    case .run(.subgroups):
      self.init(turn: .waits, isSpoiledBy: .run, restarts: true, activity: "Reading")
    case .query(.who), .query(.tree):
      self.init(turn: .waits, isSpoiledBy: [.run, .view], activity: "Tracing")
    case .run(.reset):
      self.init(turn: .cancels, isSpoiledBy: .run, restarts: true)
    case .run(.rewind), .run(.undo), .run(.goTo):
      self.init(
        turn: .waits, isSpoiledBy: .run, closing: .pause, restarts: true, activity: "Replaying")
    case .load, .play:
      self.init(
        turn: .waits, isSpoiledBy: [.run, .period, .view], closing: .pause, restarts: true,
        activity: "Opening")
    case .save:
      self.init(turn: .waits, activity: "Saving")
    case .export:
      self.init(turn: .waits, activity: "Exporting")
    case .screen(.pause):
      self.init(turn: .cancels, opening: .pause)
    case .screen(.resume):
      self.init(turn: .waits, opening: .resume)
    case .wait:
      self.init(turn: .waits, activity: "Waiting")
    case .setPeriod:
      self.init(turn: .cutsIn, makes: .period, isSpoiledBy: .period)
    case .query(.show), .query(.highlight):
      self.init(
        turn: .cutsIn, makes: .view, isSpoiledBy: .view, givesWay: true, activity: "Looking")
    case .query(.statusOf), .query(.plans), .query(.model), .query(.sideBySide), .query(.subgroups),
      .query(.meets), .query(.diagram), .query(.network):
      self.init(turn: .cutsIn, givesWay: true, activity: "Counting")
    case .view(let command) where command.watchedCounts?.isEmpty == false:
      self.init(turn: .waits, isSpoiledBy: [.run, .view], activity: "Replaying")
    case .view:
      self.init(turn: .cutsIn, makes: .view, isSpoiledBy: .view)
    case .query(.status), .query(.settings), .screen(.examples), .screen(.help):
      self.init(turn: .cutsIn, activity: "Counting")
    case .screen(.back), .screen(.quit):
      self.init(turn: .cancels)
    }
  }
}

extension Treatment {
  fileprivate var activity: String {
    switch self {
    case .infect: "Infecting"
    case .vaccinate: "Vaccinating"
    case .cure: "Curing"
    case .tag, .untag, .quarantine: "Tagging"
    case .move: "Moving"
    }
  }
}
