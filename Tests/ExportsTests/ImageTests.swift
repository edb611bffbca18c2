import Commands
import Epidemic
import Foundation
import Pictures
import Platform
import Runs
import TestSupport
import Testing

@testable import Exports

@Suite(.enabled(if: shouldTest(with: "ffmpeg"), "ffmpeg is not installed"))
struct ImageTests {
  let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  /// The colours in a file, frame after frame, as ffmpeg decodes and filters them.
  func colours(of name: String, filter: String) throws -> [Int] {
    let bytes = try output(
      of: "ffmpeg",
      ["-v", "error", "-i", "file:" + folder[name], "-vf", "format=rgb24," + filter]
        + ["-r", "2", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
    return stride(from: 0, to: bytes.count, by: 3).map { start in
      bytes[start..<start + 3].reduce(0) { $0 << 8 | Int($1) }
    }
  }

  /// The state whose colour is in the middle of each place of a 5 × 5 group, frame after frame.
  func states(in name: String, tolerance: Int) throws -> [Health?] {
    try colours(of: name, filter: "crop=ih:ih:0:0,scale=5:5:flags=neighbor").map { found in
      Health.allCases.first { health in
        [0, 8, 16].allSatisfy {
          abs(found >> $0 & 0xFF - Colour(.look(DisplayState(health))).rgb >> $0 & 0xFF)
            <= tolerance
        }
      }
    }
  }

  func states(of run: Run) -> [Health?] {
    run.read { grid in (0..<25).map { grid[$0 / 5, $0 % 5] } }
  }

  @Test func aStillShowsEveryPerson() throws {
    var rule = Rule()
    (rule.sickFor, rule.incubation, rule.fatality) = (2, 1, Chance(percent: 50))
    let run = try Run.outbreak(of: 23, steps: 5, rule: rule)
    #expect(try folder.export(run, as: "a.png") == "Wrote a.png: 3840 x 2160 pixels.")
    #expect(try states(in: "a.png", tolerance: 0) == states(of: run))
  }

  @Test(arguments: [("a.gif", 0), ("a.mp4", 12)])
  func aFilmShowsEveryStepAndRestsOnTheLast(name: String, tolerance: Int) throws {
    var rule = Rule()
    rule.sickFor = 9
    let run = try Run.outbreak(of: 23, steps: 0, rule: rule)
    var expected: [Health?] = []
    for step in [0, 1, 2, 3, 3] {
      try run.advance(to: step)
      expected += states(of: run)
    }
    try folder.export(run, as: name)
    #expect(try states(in: name, tolerance: tolerance) == expected)
  }

  @Test func aLoneCaseAmongBillionsCanBeSeen() throws {
    try folder.export(Run.outbreak(of: 8_100_000_000, steps: 0), as: "a.png")
    let front = Colour.front(onLight: true).rgb
    #expect(
      try colours(of: "a.png", filter: "crop=ih:ih:0:0,crop=40:40").count { $0 == front } >= 18 * 18
    )
  }

  @Test(arguments: ["-y.png", "pipe:1.gif", "%03d.png", "a b'$c.MP4"])
  func anyNameIsJustAName(name: String) throws {
    try folder.export(Run.outbreak(of: 2, steps: 0), as: name)
    #expect(folder.names == [name])
  }
}

struct ImageMakingTests {
  @Test(arguments: [0, 1, 24, 25, 299, 300, 301, 9_999, 100_000])
  func filmsAreShort(lastStep: Int) {
    let pace = FilmPace(lastStep: lastStep)
    let frames = (0...lastStep).map(pace.frames)
    #expect(frames.reduce(0, +) <= 13 * pace.frameRate)
    #expect(abs(frames.reduce(0, +) - pace.seconds * pace.frameRate) < pace.frameRate)
    #expect(frames[0] > 0 && frames[lastStep] == pace.frameRate)
    #expect(lastStep > 300 || !frames.contains(0))
  }

  @Test func aFrameHasTheCountsAndTheCurveSoFarBesideTheMap() throws {
    let run = try Run.outbreak(of: 400, steps: 8)
    let painter = FramePainter(
      upTo: run.read { $0.snapshot(of: []) }, mostPixels: 720, mostCells: 360)
    let (picture, curve) = run.read { ($0.picture(of: painter.window), $0.curve) }
    let sick = Raster(width: 1, height: 1, colour: Colour(.look(.sick))).pixels[0]
    let panels = [2, 8].map { step in
      var moment = run.status
      moment.sample = curve[step]
      return painter.paint(picture, at: moment).pixels.enumerated().filter {
        $0.offset % painter.width >= 720
      }.map(\.element)
    }
    #expect(panels[1].count { $0 == sick } > panels[0].count { $0 == sick } + 500)
    // The rows of the counts.
    #expect(panels[0][560 * 80..<560 * 130] != panels[1][560 * 80..<560 * 130])
  }

  @Test func aMissingOrFailingFFmpegStopsOnlyFilmsAndLeavesTheOldFile() async {
    // In a process of its own, as it changes PATH.
    await #expect(processExitsWith: .success) {
      let (folder, tools) = (try ScratchFolder(), try ScratchFolder())
      let run = try Run.outbreak(of: 100, steps: 3)
      try "old".write(toFile: folder["a.gif"], atomically: false, encoding: .utf8)
      setenv("PATH", tools.path, 1)
      let problem = #expect(throws: ProcessProblem.self) { try folder.export(run, as: "a.gif") }
      #expect(problem?.description.contains("apt install ffmpeg") == true)

      let script = "#!/bin/sh\necho half; echo 'No codec' >&2; exit 1\n"
      try script.write(toFile: tools["ffmpeg"], atomically: false, encoding: .utf8)
      chmod(tools["ffmpeg"], 0o700)
      #expect(throws: ProcessProblem.failed("ffmpeg", reason: "No codec")) {
        try folder.export(run, as: "a.gif")
      }
      #expect(try folder.text("a.gif") == "old")
      #expect(folder.names == ["a.gif"])
      #expect(try folder.export(run, as: "a.png") == "Wrote a.png: 3840 x 2160 pixels.")
    }
  }
}
