import Foundation
import Testing

/// `.scripts/need` on other systems, played by a PATH that holds only stand-ins.
struct NeedScriptTests {
  private static let script: String =
    URL(filePath: #filePath).deletingLastPathComponent().path + "/../../.scripts/need"

  private func need(
    _ packages: String, on system: String, with manager: String, after setUp: String = ":"
  )
    async throws -> Outcome
  {
    try await Sandbox().shell(
      """
      mkdir bin; ln -s "$(command -v bash)" bin; \(setUp)
      printf '#!/bin/sh\\necho \(system)\\n' >bin/uname
      printf '#!/bin/sh\\necho "%s"\\n' "$PWD" >bin/\(manager)
      chmod +x bin/uname bin/\(manager); PATH=$PWD/bin '\(Self.script)' \(packages)
      """)
  }

  @Test func findsHomebrewsKegOnlyReadline() async throws {
    let headers: String = "opt/readline/include/readline"
    let outcome: Outcome = try await need(
      "libreadline-dev", on: "Darwin", with: "brew",
      after: "mkdir -p \(headers); touch \(headers)/readline.h")
    #expect(outcome == Outcome(status: 0, output: "", errors: ""))
  }

  @Test(arguments: [
    ("brew", "brew install readline librsvg ffmpeg tmux"),
    ("dnf", "sudo dnf install readline-devel librsvg2-tools ffmpeg-free tmux"),
  ])
  func givesEachSystemsOwnNames(manager: String, command: String) async throws {
    let outcome: Outcome = try await need(
      "libreadline-dev librsvg2-bin ffmpeg tmux", on: "Darwin", with: manager)
    #expect(outcome.status == 1)
    #expect(outcome.errors.hasSuffix("Run: \(command)\n"))
  }

  @Test func zlibIsPartOfMacOS() async throws {
    let outcome: Outcome = try await need("zlib1g-dev", on: "Darwin", with: "brew")
    #expect(outcome == Outcome(status: 0, output: "", errors: ""))
  }

  @Test func makeGivesSwiftHomebrewsReadline() async throws {
    let outcome: Outcome = try await Sandbox().shell(
      """
      printf '#!/bin/sh\\necho Darwin\\n' >uname; printf '#!/bin/sh\\necho /brew\\n' >brew; chmod +x uname brew
      PATH=$PWD:$PATH make --dry-run -C "$(dirname '\(Self.script)')/.." run
      """)
    #expect(
      outcome.output.contains("-Xcc -I/brew/opt/readline/include -Xlinker -L/brew/opt/readline/lib")
    )
  }

  @Test func saysWhenSwiftIsMissing() async throws {
    let outcome: Outcome = try await need("swift", on: "Linux", with: "dnf")
    #expect(outcome.status == 1)
    #expect(outcome.errors.hasPrefix("Swift was not found."))
  }
}
