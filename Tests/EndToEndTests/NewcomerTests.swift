import Testing

struct NewcomerTests {
  @Test func aPipedScriptInfectsEveryone() async throws {
    let outcome = try await Sandbox().shell(
      #"printf '100\n3\n0.2\ninfect 5,5\nwait\nstatus\n' | contagion"#)
    #expect(outcome.status == 0)
    #expect(outcome.errors == "")
    #expect(outcome.output.lines.last?.contains(" sick=100 ") == true)
  }

  @Test(.needsTmux) func theFirstVisitWorksInATerminal() async throws {
    let window = try await Window("--seed 7")
    try await window.wait(for: "GroupSize", "InfectionFactor")
    for answer in ["100", "3", "10ms"] { try await window.enter(answer) }
    try await window.wait(for: "Healthy 100", "Sick 0", "Reset")
    try await window.enter("infect 5,5")
    try await window.wait(for: "Sick 100", "Everyone is sick")

    try await window.enter("reset; pause")
    try await window.wait(for: "Healthy 100", "Sick 0")
    try await window.enter("infect 2-4,7-9")
    try await window.wait(for: "Healthy 91", "Sick 9")
    try await window.enter("finish")
    try await window.wait(for: "Sick 100")
    try await window.enter("rerun")
    try await window.wait(for: "Healthy 91", "Sick 9", "Step 0")

    try await window.enter("help")
    try await window.wait(for: "Esc closes")
    try await window.press("Escape")
    try await window.wait(for: "Healthy 91")
    try await window.enter("back")
    try await window.wait(for: "GroupSize", "10 ms")
    try await window.enter("quit")
    #expect(try await window.exitStatus() == 0)
    #expect(try await window.isRestored())
  }
}
