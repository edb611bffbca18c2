internal import Commands
internal import Epidemic
internal import Platform
internal import Runs
internal import Scenarios
internal import Scripting

/// An outbreak among people on a grid, driven by the commands of the program's prompt.
///
///     let outbreak = try Outbreak(groupSize: 100, infectionFactor: 3, seed: 1)
///     try outbreak.run("infect 5,5; finish")
///     print(outbreak.counts.sick)
///
/// It is not `Sendable`: one task uses it at a time. Separate outbreaks may run side by side.
public final class Outbreak {
  /// Why a value or a command was refused.
  public struct Failure: Error, Equatable, CustomStringConvertible {
    /// The cause and the fix, for people. Its wording may change.
    public let description: String
  }

  private let executor: Executor
  private let files: FileCommands = FileCommands(
    scenarios: ScenarioStore(files: DiskFiles(), stateFolder: nil),
    budget: MemoryBudget(total: Machine.memory / 2))

  /// Starts at step 0 with everyone healthy.
  ///
  /// - Parameters:
  ///   - groupSize: From 1 to 10,000,000,000.
  ///   - infectionFactor: The most people that one sick person reaches in a step, from 1 to 1,000.
  ///   - seed: With the same commands it gives the same outbreak, here and in the program.
  ///   - trusted: Lets commands touch any file, as at the prompt. Otherwise they are taken for a
  ///     stranger's, which read and make plain files below the current folder, and replace none.
  /// - Throws: ``Failure`` if a value is out of range.
  public init(groupSize: Int, infectionFactor: Int, seed: UInt64, trusted: Bool = false) throws {
    var parameters = Parameters()
    for (field, value) in [(Field.groupSize, groupSize), (.infectionFactor, infectionFactor)] {
      do { try field.read(String(value), into: &parameters) } catch {
        throw Failure(description: "\(field.label): \(error)")
      }
    }
    let run = Run(
      Journal(parameters.layout, seed: seed, startingRule: parameters.rule),
      lanes: Lanes(count: Machine.cores), memoryLimit: files.budget.forGrids)
    executor = Executor(run, for: trusted ? .user : .scenario, files: files)
  }

  /// The counts now.
  public var counts: Counts { Counts(executor.run.read(\.sample)) }

  /// The counts now of the model's own states, pools and vectors, by name. An own state's people are in
  /// ``counts`` too, as the state that it `is`.
  public var ownCounts: [String: Int] {
    Dictionary(executor.run.status.ownCounts.map { ($0.name, $0.count) }) { first, _ in first }
  }

  /// The counts from step 0 to now. Past 1,024 steps they are evenly thinned, so go by ``Counts/step``.
  public var curve: [Counts] { executor.run.read(\.curve).map(Counts.init) }

  /// The state of the person at a place, counted from 1 as in commands. `nil` where there is no one.
  public subscript(row row: Int, column column: Int) -> State? {
    guard row > 0, column > 0 else { return nil }
    return executor.run.read { $0[row - 1, column - 1] }.map(State.init)
  }

  /// Carries out commands, apart by semicolons or line breaks, and blocks until they are done.
  ///
  /// - Returns: The lines that the program would print, for people. A warning begins with `warning: `.
  /// - Throws: ``Failure``. If any command cannot be read, none is carried out. Otherwise those
  ///   before the one that failed stay done.
  @discardableResult
  public func run(_ commands: String) throws -> [String] {
    let statements = commands.split(whereSeparator: \.isNewline).flatMap {
      Statement.split(String($0))
    }
    let read = try statements.map { statement in
      try explaining(statement) { try Command(statement) }
    }
    return try zip(statements, read).flatMap { statement, command in
      let replies = try explaining(statement) { try execute(command) }
      return replies.flatMap { reply in
        reply.kind.label.map { [$0 + reply.lines.joined(separator: " ")] } ?? reply.lines
      }
    }
  }

  private func execute(_ command: Command) throws -> [Reply] {
    if case .screen = command {
      throw Refusal("That needs the program's screen or clock. Leave it out.")
    }
    let outcome = try executor.execute(command)
    return try executor.takeNews()
      + outcome.repliesAfterWriting(
        using: files.scenarios.files, threads: Machine.cores, monitor: WorkMonitor())
  }

  private func explaining<Value>(_ statement: Statement, _ work: () throws -> Value) throws -> Value
  {
    do { return try work() } catch {
      let cause = files.explain(error, forcedBy: "'!' in a trusted Outbreak")
      throw Failure(description: "\(statement.text.quoted): \(cause)")
    }
  }
}

extension Outbreak {
  /// The state of one person.
  public enum State: Hashable, Sendable {
    case healthy
    /// Has caught it, and is not yet sick.
    case exposed
    case sick, recovered, vaccinated, dead

    init(_ health: Health) {
      self = [.healthy, .exposed, .sick, .recovered, .vaccinated, .dead][health.rawValue]
    }
  }

  /// How many people are in each ``State`` at one step. The six add up to the group.
  public struct Counts: Hashable, Sendable {
    public let step: Int
    public let healthy: Int
    public let exposed: Int
    /// With those who are isolated.
    public let sick: Int
    public let recovered: Int
    public let vaccinated: Int
    public let dead: Int
    /// The infections of this step.
    public let newCases: Int
    /// Every infection so far. Someone who is infected twice counts twice.
    public let totalCases: Int

    init(_ sample: StepCounts) {
      let census = sample.census
      step = sample.step
      newCases = sample.newCases
      totalCases = sample.totalCases
      healthy = census[.healthy]
      exposed = census[.exposed]
      sick = census[.sick]
      recovered = census[.recovered]
      vaccinated = census[.vaccinated]
      dead = census[.dead]
    }
  }
}
