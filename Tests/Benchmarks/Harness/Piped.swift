import Foundation

/// The built program as a whole process, with its commands on standard input.
struct Piped {
  var program = Bundle.main.bundleURL.appending(path: "contagion").path
  var flags: String
  var lines: [String]

  static func outbreak(of size: String) -> Piped {
    Piped(flags: "-n \(size) -f 3", lines: ["infect center; finish"])
  }

  /// The time that it takes. Its output must hold `proof`, or the time would mislead.
  func seconds(proof: String = "state=over", interruptAfter delay: Double? = nil) throws -> Double {
    try measure(proof: proof, interruptAfter: delay).seconds
  }

  /// On Linux the peak is at least this process's own, so only an `Isolated` one can trust it.
  func measure(proof: String = "state=over", interruptAfter delay: Double? = nil) throws -> (
    seconds: Double, peakMebibytes: Double
  ) {
    let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    let (input, output) = (folder.appending(path: "in"), folder.appending(path: "out"))
    try Data((lines + ["status\n"]).joined(separator: "\n").utf8).write(to: input)
    try Data().write(to: output)

    let words =
      [program, "-t", "1", "--paused", "--seed", "1"] + flags.split(separator: " ").map(String.init)
    var actions = FileActions()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    posix_spawn_file_actions_addopen(&actions, 0, input.path, O_RDONLY, 0)
    posix_spawn_file_actions_addopen(&actions, 1, output.path, O_WRONLY, 0)
    posix_spawn_file_actions_adddup2(&actions, 1, 2)
    let (arguments, environment) = (
      words.map { strdup($0) }, [strdup("XDG_STATE_HOME=" + folder.path)]
    )
    defer { for string in arguments + environment { free(string) } }

    // Foundation's Process can take tens of milliseconds to notice that a child has ended.
    var (child, start) = (pid_t(), ContinuousClock.now)
    guard posix_spawn(&child, program, &actions, nil, arguments + [nil], environment + [nil]) == 0
    else { throw Skip(reason: "there is no program at \(program).") }
    if let delay {
      Thread.sleep(forTimeInterval: delay)
      start = .now
      kill(child, SIGINT)
    }
    var usage = rusage()
    wait4(child, nil, 0, &usage)
    let time = (.now - start) / .seconds(1)
    let printed = try String(contentsOf: output, encoding: .utf8)
    guard printed.contains(proof) else {
      throw Report.Failure(description: "Expected '\(proof)' in: \(printed.suffix(500))")
    }
    #if os(Linux)
      return (time, Double(usage.ru_maxrss) / 1_024)
    #else
      return (time, Double(usage.ru_maxrss) / 1_048_576)
    #endif
  }

  #if os(Linux)
    private typealias FileActions = posix_spawn_file_actions_t
  #else
    private typealias FileActions = posix_spawn_file_actions_t?
  #endif
}

#if !os(Linux)
  extension posix_spawn_file_actions_t? {
    fileprivate init() { self = nil }
  }
#endif
