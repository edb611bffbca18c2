import Commands
import Platform

/// The one rule for which files a command may touch. It goes by who wrote the command, and
/// remembers what has been read, since no output may replace an input.
package struct FileRule {
  package enum Author: Equatable, Sendable {
    /// Whoever types at the prompt, pipes a script to it, or gives the flags.
    case user
    /// The one file of `contagion run`, or the library's commands. It may be a stranger's.
    case scenario
    /// One of several files of `contagion run`.
    case handIn
    /// A scenario that is opened, swept or fitted.
    case opened
  }

  private typealias Input = (path: String, isScenario: Bool)

  let author: Author
  private let files: any Files
  private let isForced: Bool
  /// Those below which a scenario may read.
  private let folders: [String]
  private var inputs: [Input]
  /// What was not there before its commands wrote it.
  private var made: Set<String> = []

  package init(for author: Author, flags: Options, in files: any Files) {
    self.author = author
    self.files = files
    isForced = flags.isForced
    folders = [".", flags.scenario.name.folder]
    let tables = flags.files + [flags.subgroupsFile, flags.meetsFile].compactMap { $0 }
    inputs = ([flags.scenario.name] + flags.scenarioNames).map { ($0, true) }
    inputs += tables.map { ($0, false) }
  }

  /// A hand-in that is a link would be marked as, or quote from, whatever it leads to.
  package static func checkIsNoLink(handIn path: String, in files: any Files) throws(Refusal) {
    guard files.isFile(path), files.route(to: path, from: path.folder) != [path.lastPart] else {
      return
    }
    throw Refusal(
      "\(path) is a link, and among several files none reads another. Name the file itself, or copy it."
    )
  }

  /// Returns `false` for an author that reads no files at all.
  mutating func admit(reading path: String, asScenario: Bool = false) throws(Refusal) -> Bool {
    switch author {
    case .handIn, .opened: return false
    case .user: break
    case .scenario:
      let routes = folders.compactMap { files.route(to: path, from: $0) }
      guard !routes.isEmpty else {
        throw Refusal(
          "\(path) is outside the scenario's folder and the current one, and a scenario reads only "
            + "below those. Copy the file there.")
      }
      guard routes.contains(where: { !$0.contains(where: \.isHidden) }) else {
        throw Refusal(
          "\(path) is hidden, and a scenario reads no hidden file. Copy it to a plain name.")
      }
    }
    let isKnown = made.contains(path) || inputs.contains { $0 == (path, asScenario) }
    if !isKnown, files.isFile(path) { inputs.append((path, asScenario)) }
    return true
  }

  /// Returns the destination, forced if it may replace a file. It is `nil` for an author that writes
  /// no files at all.
  mutating func admit(writing wanted: Destination, asScenario: Bool = false) throws(Refusal)
    -> Destination?
  {
    guard author != .opened, author != .handIn || isForced else { return nil }
    let path = wanted.path
    if author != .user { try checkPlace(of: path) }
    // To open a scenario, change it and `save!` it is to edit it. A plain `save` finds it in the way.
    let isEditing = author == .user && asScenario && (wanted.isForced || !isForced)
    try checkIsNoInput(path, exceptAScenario: isEditing)
    if !files.isFile(path) { made.insert(path) }
    var destination = wanted
    destination.isForced = isForced || wanted.isForced && (author == .user || made.contains(path))
    return destination
  }

  package func checkIsNoInput(_ path: String, exceptAScenario: Bool = false) throws(Refusal) {
    for input in inputs where !(input.isScenario && exceptAScenario) {
      guard files.isSameFile(input.path, path) else { continue }
      throw Refusal(
        "\(path) is the same file as an input, and no output replaces one. Use another name.")
    }
  }

  private func checkPlace(of path: String) throws(Refusal) {
    guard let route = files.route(to: path, from: ".") else {
      throw Refusal(
        "\(path) is outside the current folder, and a scenario writes only below it. "
          + "Use a name such as out.csv.")
    }
    // Other programs obey hidden files, and take a name with a hyphen in front for a flag.
    guard !route.contains(where: { $0.isHidden || $0.utf8.first == UInt8(ascii: "-") }) else {
      throw Refusal(
        "A scenario writes no file that is hidden or begins with '-', as \(path) would be. "
          + "Use a name such as out.csv.")
    }
  }
}

extension String {
  fileprivate var isHidden: Bool { utf8.first == UInt8(ascii: ".") }

  fileprivate var lastPart: String { String(decoding: utf8[lastPartStart...], as: UTF8.self) }

  fileprivate var folder: String { String(decoding: utf8[..<lastPartStart], as: UTF8.self) + "." }

  private var lastPartStart: Index {
    utf8.lastIndex(of: UInt8(ascii: "/")).map(utf8.index(after:)) ?? startIndex
  }
}

/// What one scenario file may cost, so that it fails alone. `nil` is no limit.
package struct FileLimits: Sendable {
  private static let timeAmongSeveral: Period = Period(microseconds: 10_000_000)
  private static let mostOutput: Int = 1 << 20
  /// Room for the program itself, however small a budget is.
  private static let leastMemory: Int = 64 << 20

  private let time: Period?
  private let memory: Int?
  private let output: Int?

  /// A lone file harms no other, so it has only the time that was asked for, and a limit on the output
  /// that is held for `--json`.
  package init(_ flags: Options, budget: MemoryBudget, isOneOfSeveral: Bool) {
    time = flags.maxTime ?? (isOneOfSeveral ? Self.timeAmongSeveral : nil)
    memory = isOneOfSeveral ? max(budget.total, Self.leastMemory) : nil
    output = isOneOfSeveral || flags.isJSON ? Self.mostOutput : nil
  }

  /// Whether there is any need to watch the process.
  package var limitsCost: Bool { time != nil || memory != nil }

  package func check(output bytes: Int) throws(Refusal) {
    guard let output, bytes > output else { return }
    throw Refusal(
      "It prints more than the limit of \(output.asBytes). Run it alone, and without --json.")
  }

  /// For the process that runs the file, and has done so for `elapsed`.
  package func check(_ cost: ProcessCost, after elapsed: Duration) throws(Refusal) {
    // Neither a busy machine nor one with many cores counts against a file.
    if let time, min(elapsed, cost.processorTime) > time.duration {
      throw Refusal("It takes longer than the limit of \(time). Shorten it, or raise --max-time.")
    }
    if let memory, cost.peakMemory > memory {
      throw Refusal(
        "It takes more memory than the limit of \(memory.asBytes). Make it smaller, or raise --max-memory."
      )
    }
  }
}
