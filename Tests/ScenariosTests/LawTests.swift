import Commands
import Epidemic
import Testing

/// The journal's laws, over random mixes of commands. The third is in `ScheduleTests`, and the last three
/// are in `TransactionTests`.
@Suite struct LawTests {
  /// A desk after some random commands. Two in three outbreaks start weak, and most of those fizzle.
  private func play(seed: Int) -> (desk: Desk, user: RandomUser, story: [String]) {
    var user = RandomUser(seed: seed)
    let desk = Desk(size: seed % 20 == 0 ? 5_000 : 95, seed: UInt64(seed))
    let start = ["set sick-for 1; set chance 40%", "set sick-for 2; set chance 25%", ""][seed % 3]
    var story = [start, "infect random 2"] + (0..<5 + seed % 30).map { _ in user.command() }
    if seed % 4 == 0 { story.insert("save! b.txt; load b.txt", at: story.count / 2) }
    for line in story { _ = desk.refusal(of: line) }
    if desk.refusal(of: "model") != nil {
      story.append("reset; set r0 off; model off; infect random 2")
      _ = desk.refusal(of: story[story.count - 1])
    }
    return (desk, user, story)
  }

  private func answer(of desk: Desk, to line: String) -> [String] {
    do { return try desk.type(line) + desk.moment } catch { return ["\(error)"] + desk.moment }
  }

  @Test(arguments: 0..<3)
  func aLoadedRunAnswersAsTheSavedOneWould(batch: Int) throws {
    var earlyRuns = 0
    for seed in batch * 160..<(batch + 1) * 160 {
      var (original, user, story) = play(seed: seed)
      // The run before a `reset` belongs to another run.
      if !original.run.journal.hasEdits { try original.type("cure center") }
      if original.run.journal.past.contains(where: \.cameEarly) { earlyRuns += 1 }
      try original.type("save a.txt")
      let loaded = Desk(files: original.files)
      try loaded.type("load a.txt")
      try #require(loaded.run.read(\.curve) == original.run.read(\.curve), "\(seed): \(story)")
      for line in ["status"] + (0..<12).map({ _ in user.command() }) + ["rerun; finish 60"] {
        story.append("| " + line)
        try #require(
          answer(of: loaded, to: line) == answer(of: original, to: line), "\(seed): \(story)")
      }
    }
    #expect(earlyRuns > 0)
  }

  @Test(arguments: 0..<4)
  func aPlayedRunReachesTheSavedMoment(batch: Int) throws {
    for seed in batch * 60..<(batch + 1) * 60 {
      let (original, _, story) = play(seed: seed)
      try original.type("cure center; step \(seed % 3); save a.txt")
      let played = Desk(files: original.files)
      try played.type("play a.txt")
      #expect(played.status.step == 0)
      try played.type("step \(original.status.step)")
      try #require(played.moment == original.moment, "\(seed): \(story)")
    }
  }

  @Test(arguments: 0..<8)
  func theFirstSeedAndSettingsGiveTheFirstOutbreak(batch: Int) throws {
    var checked = 0
    defer { #expect(checked >= 30) }
    for seed in batch * 40..<(batch + 1) * 40 {
      var (desk, user, story) = play(seed: seed)
      guard desk.refusal(of: "rerun; finish 60") == nil else { continue }
      checked += 1
      let (first, curve, start) = (desk.moment, desk.run.read(\.curve), desk.run.journal)
      for detour in 0..<4 {
        story.append("\(user.rerun()); finish \(seed % 7 * 9); rewind \(detour)")
        if detour == 2 { story.append("save! a.txt; load a.txt") }
        for line in story.suffix(detour == 2 ? 2 : 1) { _ = desk.refusal(of: line) }
      }
      let settings = Setting.changes(from: desk.run.journal.startingRule, to: start.startingRule)
        .map { $0.text.replacing(" ", with: "=", maxReplacements: 1) }
      try desk.type("rerun \(start.seed) \(settings.joined(separator: " ")); finish 60")
      try #require(desk.moment == first && desk.run.read(\.curve) == curve, "\(seed): \(story)")
    }
  }

  @Test func aRerunTellsOfASettingThatOverridesItsOwnAtStepZero() throws {
    let desk = Desk()
    try desk.type(
      "set capacity 4; when sick > capacity: cure all; infect 1,1; set defaults; step 2")
    #expect(try desk.type("rerun chance=0%")[0].contains("'set defaults' still follows at step 0"))
  }

  @Test(arguments: 0..<8)
  func whatAReplySaysIsInForceIsInForce(batch: Int) throws {
    var claims = 0
    for seed in batch * 40..<(batch + 1) * 40 {
      var (desk, user, story) = play(seed: seed)
      for line in (0..<20).flatMap({ _ in user.command().split(separator: "; ") }) {
        story.append(String(line))
        guard let said = try? desk.type(String(line)), let reply = said.first,
          !said.contains(where: { $0.contains(/, plan |still follows at step 0/) })
        else { continue }
        // A plan only says what will be, and its firing has the last word.
        guard !line.contains(":"), line != "plans", !reply.contains("% on ") else { continue }
        let inForce = Setting.all.map {
          $0.text(in: desk.status.rule).replacing(" nominal", with: "")
        }
        // Quoted commands are not claims.
        let words = reply.prefix { $0 != "'" }.split(separator: " ").map {
          $0.last == "." || $0.last == "," || $0.last == ":" ? $0.dropLast() : $0
        }
        let settings: [String] = zip(words, words.dropFirst()).compactMap { name, value in
          // A disease is only a name for the settings that follow it.
          let isValue =
            !["is", "and", "that", "try", "It"].contains(value) && !value.hasPrefix("x")
            && name != "disease"
          return isValue && Setting.named(String(name)) != nil ? "\(name) \(value)" : nil
        }
        let seeds = reply.matches(of: /seed (?:is )?(\d+)/).map { UInt64($0.1) }
        claims += settings.count + seeds.count
        try #require(settings.allSatisfy(inForce.contains), "\(seed): \(reply) \(story)")
        try #require(seeds.allSatisfy { $0 == desk.status.seed }, "\(seed): \(reply) \(story)")
      }
    }
    #expect(claims > 100)
  }
}
