/// A fault in driving the program, or something that it never did.
struct HarnessFailure: Error, CustomStringConvertible {
  let description: String
}

/// Asks until there is an answer. The deadline only turns a hang into a failure, so it is long
/// enough for a busy machine.
/// - Parameter complaint: Says what was awaited and what was seen instead.
func eventually<Answer>(
  _ question: () async throws -> Answer?, orElse complaint: () -> String
) async throws -> Answer {
  // Only its own pauses count, so other tests cannot use up its patience by holding every thread.
  var (waited, pause) = (Duration.zero, Duration.milliseconds(2))
  while waited < .seconds(60) {
    if let answer = try await question() { return answer }
    try await Task.sleep(for: pause)
    waited += pause
    pause = min(pause * 1.5, .milliseconds(100))
  }
  throw HarnessFailure(description: complaint())
}
