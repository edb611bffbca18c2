import Commands
import Epidemic
import Foundation
import Scenarios
import Testing

/// Types the commands of docs/lessons.md, and checks every figure that it says to look for.
@Suite struct LessonTests {
  private static func page(_ name: String) throws -> String {
    let docs = URL(filePath: #filePath).appending(path: "../../../docs").standardized
    return try String(contentsOf: docs.appending(path: name), encoding: .utf8)
  }

  /// The page, with each item of its lists on one line.
  private static func lessons() throws -> String {
    try page("lessons.md").replacing(/\n +(?![ -])/, with: " ")
  }

  private func section(on lesson: String) throws -> String {
    let sections = try Self.lessons().components(separatedBy: "\n- **")
    return try #require(sections.first { $0.hasPrefix(lesson + ".") })
  }

  /// What its list says to type, and to look for.
  private func rows(on lesson: String) throws -> [(typed: String, claim: String)] {
    try section(on: lesson).matches(of: /\n  - `(.+?)`: (.+)/).map {
      (String($0.1), String($0.2))
    }
  }

  @Test(arguments: Lesson.all.map(\.name))
  func showsWhatThePageSays(lesson: String) throws {
    let desk = Desk()
    let rows = try rows(on: lesson)
    #expect(rows.count >= 3)
    for (typed, claim) in rows {
      try desk.type(typed)
      let status = desk.status
      let facts =
        [
          "\(status.step) steps", "\(status.totalCases.grouped) cases",
          "peak of \(status.peak.sick.grouped)", "\(status.census[.healthy].grouped) stay healthy",
          "\(status.census[.vaccinated].grouped) vaccinated",
          "\(status.totalDead.grouped) deaths",
          "over capacity for \(status.stepsOverCapacity)",
        ]
        + status.tags.flatMap { tag in
          let well = try? desk.run.read {
            try $0.value(of: Metric(parsing: "healthy in \(tag.name)"))
          }
          return [
            "\((well ?? 0).grouped) of the \(tag.name)",
            "\((status.census[.healthy] - (well ?? 0)).grouped) of the others",
          ]
        }
      // The last figure of each kind is about the end of the run.
      let kinds = [
        /[\d,]+ steps/, /[\d,]+ cases/, /peak of [\d,]*\d/, /[\d,]+ stay healthy/,
        /[\d,]+ vaccinated/, /[\d,]+ deaths/, /over capacity for \d+/,
        /[\d,]+ of the (?:masked|others)/,
      ]
      let figures = kinds.compactMap { claim.matches(of: $0).last }.map { String($0.0) }
      #expect(!figures.isEmpty && figures.allSatisfy(facts.contains), "\(typed) gives \(facts)")
    }
  }

  @Test(arguments: Lesson.all.map(\.name))
  func endsWithItsAnswerOnTwoLinesAndAWayOn(lesson: String) throws {
    let index = try #require(Lesson.all.firstIndex { $0.name == lesson })
    let typed = try rows(on: lesson).map(\.typed)
    var answers: Set<String> = []
    for variant in [""] + Lesson.all[index].variants {
      let desk = Desk()
      let command = "play \(lesson) \(variant)".trimmingCharacters(in: .whitespaces)
      #expect(typed.contains { $0.hasPrefix(command + ";") }, "The page checks \(command)")
      let opening = try desk.type(command)
      #expect(LessonConclusion(of: desk.run) == nil)
      let said = try desk.type("finish")
      let conclusion = try #require(LessonConclusion(of: desk.run))
      for message in opening + said + [conclusion.answer] {
        let firstLine = message.prefix(77).lastIndex(of: " ").map { message[...$0].count } ?? 0
        #expect(message.count - firstLine <= 76, "\(message)")
      }
      #expect(answers.insert(conclusion.answer).inserted && conclusion.answer.contains(/\d/))
      #expect(!conclusion.ways.contains("'\(command)'"))
      #expect(
        Lesson.all.dropFirst(index + 1).first.map { conclusion.ways.contains("'play \($0.name)'") }
          ?? true)
    }
  }

  @Test(arguments: Lesson.all.map { [$0.exercise.question, $0.exerciseCommand] })
  func anExerciseIsOnThePageAndItsCommandEndsInAnAnswer(entry: [String]) throws {
    #expect(try Self.lessons().contains("Exercise: \(entry[0]) `\(entry[1])`"))
    let desk = Desk()
    try desk.type(entry[1])
    #expect(LessonConclusion(of: desk.run) != nil)
  }

  @Test func anAnswerIsAboutTheRunThatEnded() throws {
    let desk = Desk()
    try desk.type("play sir; finish; rerun sick-for=12; finish")
    let conclusion = try #require(LessonConclusion(of: desk.run))
    #expect(conclusion.answer.hasPrefix("No: 81 never caught it, after a peak of 1,580."))
    #expect(conclusion.ways == "Try 'play sir sick-for=3'. Next: 'play flatten'.")
    try desk.type("reset; infect all; finish")
    #expect(LessonConclusion(of: desk.run) == nil)
  }

  @Test func flattenOpensWithTheCarelessRunKept() throws {
    let desk = Desk()
    try desk.type("play flatten")
    let peak = try #require(desk.run.comparisons.kept.first).status.peak
    #expect(try section(on: "flatten").contains("with a peak of \(peak.sick.grouped)"))
    try desk.type("finish")
    #expect(desk.status.peak.step > 2 * peak.step)
  }

  @Test(arguments: [
    "lockdown", "masks", "isolation", "shield", "superspreaders", "diseases", "towns",
  ])
  func keptRunsAreAsThePageSays(lesson: String) throws {
    let desk = Desk()
    try desk.type("play \(lesson)")
    #expect(!desk.run.comparisons.kept.isEmpty)
    let opening = try section(on: lesson).components(separatedBy: "\n")[0]
    for status in desk.run.comparisons.kept.map(\.status) {
      let figure = lesson == "shield" ? status.census[.dead] : status.peak.sick
      #expect(opening.contains(figure.grouped))
    }
  }

  @Test func oneTravellerIsFirstOutsideTheRing() throws {
    let (fenced, desk) = (Desk(), Desk())
    try fenced.type("load traveller travel=0")
    try desk.type("play traveller; step \(fenced.status.step)")
    #expect(desk.letters == fenced.letters)
    while desk.status.totalCases == fenced.status.totalCases, desk.status.canChange {
      try desk.type("step")
    }
    #expect(desk.status.totalCases == fenced.status.totalCases + 1)
  }

  @Test func onTheGridTheFactorChangesOnlyTheSpeed() throws {
    let (usual, slow) = (Desk(), Desk())
    slow.flags = try Invocation(arguments: ["-f1"]).options
    for desk in [usual, slow] { try desk.type("load threshold share=63%") }
    #expect(slow.status.census == usual.status.census && slow.status.step > usual.status.step)
  }

  @Test func theExampleScenarioOpens() throws {
    let desk = Desk(file: try Self.page("scripting.md").components(separatedBy: "```")[1])
    #expect(try desk.type("play a.txt share=60%").last == "60% are vaccinated. Press Space.")
    #expect(desk.status.census[.vaccinated] == 6_000)
  }
}
