import Commands
import Epidemic

/// How an order gets on with the others, and with the clock.
struct SchedulingRule {
  /// What it does if it arrives while a long command is running.
  enum Turn { case waits, cutsIn, cancels }

  /// What an order can change that an earlier one may depend on.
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
  /// No order that makes one of these may go ahead of it.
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
        edit.treatment.tagName == nil && edit.variant == nil
        && edit.areas.allSatisfy { $0.isShape || $0.forms == [$0] && $0.isRandom }
      self.init(
        turn: .cutsIn, makes: mine, isSpoiledBy: isFixed ? Changes.run.subtracting(mine) : .run,
        givesWay: true,
        activity: edit.treatment.activity)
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
    case .run(.rerun):
      self.init(turn: .waits, isSpoiledBy: .run, restarts: true, activity: "Replaying")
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
    case .pause:
      self.init(turn: .cancels, opening: .pause)
    case .resume:
      self.init(turn: .waits, opening: .resume)
    case .wait:
      self.init(turn: .waits, activity: "Waiting")
    case .setPeriod:
      self.init(turn: .cutsIn, makes: .period, isSpoiledBy: .period)
    case .query(.show), .query(.highlight):
      self.init(
        turn: .cutsIn, makes: .view, isSpoiledBy: .view, givesWay: true, activity: "Looking")
    case .query(.statusOf), .query(.plans), .query(.sideBySide), .query(.subgroups), .query(.meets):
      self.init(turn: .cutsIn, givesWay: true, activity: "Counting")
    case .view(let command) where command.watchedCounts?.isEmpty == false:
      self.init(turn: .waits, isSpoiledBy: [.run, .view], activity: "Replaying")
    case .view:
      self.init(turn: .cutsIn, makes: .view, isSpoiledBy: .view)
    case .query(.status), .query(.settings), .examples, .help:
      self.init(turn: .cutsIn, activity: "Counting")
    case .back, .quit:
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
    case .tag, .untag: "Tagging"
    }
  }
}
