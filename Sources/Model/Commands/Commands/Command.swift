import Epidemic
import Runs

/// Something that the user asked for, read and checked as far as that can be without a run.
package enum Command: Equatable, Sendable {
  case run(RunCommand)

  case screen(ScreenCommand)
  case wait(Period?)
  case setPeriod(Period)

  case query(Query)
  case view(ViewCommand)

  case save(Destination)
  case export(Destination)
  case load(ScenarioRequest)
  case play(ScenarioRequest)

  /// What it would add to the journal, now or at a later step.
  package var event: Journal.Event? {
    switch self {
    case .run(.edit(let edit)): .edit(edit)
    case .run(.set(let change)): .set(change)
    case .run(.say(let text)): .say(text)
    case .run(.plan(let plan)): .plan(plan)
    case .run(.cancel(let number)): .cancel(number)
    case .run(.by(let entry)): entry.event
    default: nil
    }
  }

  /// The seed that it names, if it does.
  package var seed: UInt64? {
    switch self {
    case .run(.reset(let seed)): seed
    case .run(.rerun(let rerun)): if case .given(let seed) = rerun.seed { seed } else { nil }
    default: nil
    }
  }

  package func replacingSeed(with seed: UInt64) -> Command {
    guard case .run(.rerun(let rerun)) = self else { return .run(.reset(seed: seed)) }
    return .run(.rerun(Rerun(seed: .given(seed), settings: rerun.settings)))
  }
}

/// A command that needs nothing but the run, so it means the same on the screen and in a file.
package enum RunCommand: Equatable, Sendable {
  /// The most that `step`, `finish` and `rewind` take.
  package static let mostSteps: Int = 1_000_000_000
  /// The latest step that a command can name.
  package static let lastStep: Int = 1_000_000_000_000
  /// Where `finish` and `wait` stop by default, under settings that can go on for ever.
  package static let endlessFinishLimit: Int = 10_000
  package static let endlessWaitLimit: Int = 1_000
  /// The most characters that `say` takes.
  package static let longestMessage: Int = 2_000
  package static let longestRunName: Int = 24

  case edit(Edit)
  case set(RuleChange)
  case say(Message)
  /// An edit or a message for a later step.
  case by(Journal.Entry)
  case step(Int)
  case finish(atMost: Int?)
  case finishOnce(Condition)
  case goTo(Int)
  case plan(Plan)
  case cancel(Int)
  case reset(seed: UInt64?)
  case rerun(Rerun)
  case rewind(Int)
  case undo
  /// `nil` leaves the name to the program.
  case keep(name: String?)
  /// `nil` is every kept run.
  case forget(name: String?)
  case overlay(OverlayRequest)
  case subgroups(SubgroupsRequest)
  case meets(MeetsRequest)
}

extension RuleChange {
  /// Whether it can only change how a run starts.
  var isOfTheStart: Bool { if case .model = self { true } else { path == \Rule.time } }
}

/// A command that means nothing without a clock or a screen. Only a live simulation carries it out.
package enum ScreenCommand: Equatable, Sendable {
  case pause, resume, examples, back, quit
  /// `nil` is the whole help screen.
  case help(topic: [String]?)
}

/// A question about the run, which changes nothing.
package enum Query: Equatable, Sendable {
  case status, settings, plans, subgroups, meets, model, network
  /// One person's story, or else what the cases caused.
  case who(Area?)
  /// What `view tree` comes to where there is no picture.
  case tree
  /// The same for `view compare` and `view model`.
  case sideBySide, diagram
  case statusOf([Area])
  case show([Area])
  /// With no areas, no one is dimmed.
  case highlight([Area])
}

/// A file to write.
package struct Destination: Equatable, Sendable {
  package var path: String
  package var isForced: Bool
  package var options: FigureOptions = FigureOptions()
}

/// A scenario to open, and values for the `${names}` in it.
package struct ScenarioRequest: Equatable, Sendable {
  package var name: String
  package var values: [String: String]

  package init(name: String, values: [String: String] = [:]) {
    self.name = name
    self.values = values
  }

  /// Reads `name=value`.
  mutating func assign(_ text: String) throws(Refusal) {
    guard let (name, value) = text.sides else {
      throw Refusal("\(text.quoted) is not name=value. Put a file name with spaces in quotes.")
    }
    values[name.cleaned] = value
  }
}
