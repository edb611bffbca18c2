import Commands
import Epidemic
import Pictures
import Platform
import Runs

/// The run from step 0, replayed into a GIF or an MP4. ffmpeg is fed raw frames, and never sees the
/// file's name: its output comes back here, to be written like any other file.
struct Film: Sendable {
  private let encoding: FilmEncoding
  private let recording: ReplayableRun
  private let painter: FramePainter

  init(of run: Run, encoding: FilmEncoding) {
    self.encoding = encoding
    recording = ReplayableRun(of: run)
    let ending = run.read { $0.snapshot(of: []) }
    painter = FramePainter(
      upTo: ending, mostPixels: encoding.mostPixels, mostCells: encoding.mostCells)
  }

  private var pace: FilmPace { FilmPace(lastStep: recording.status.step) }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    let codecs = encoding.codecs
    let codec = try codecs.dropLast().first { try works($0, as: job) } ?? codecs.last
    let ffmpeg = try start(codec, as: job)
    try job.replay(recording, every: pace.stepsPerFrame) { grid in
      let frame = painter.paint(grid.picture(of: painter.window), at: grid.status)
      for _ in 0..<pace.frames(showing: grid.step) { try ffmpeg.send(frame.bytes) }
    }
    try ffmpeg.finish(into: file)
    if codec == FilmEncoding.lastResort { job.warn(FilmEncoding.lastResortWarning) }
    return "\(pace.lastStep.counting("step")) in \(pace.seconds) s, \(painter.summary)"
  }

  /// One may be listed and yet lack its library or its hardware, so each is tried.
  private func works(_ codec: String, as job: ExportJob) throws -> Bool {
    let trial = try start(codec, as: job)
    do {
      try trial.send(Raster(width: painter.width, height: painter.height).bytes)
      try trial.finish()
      return true
    } catch is ProcessProblem {
      return false
    }
  }

  private func start(_ codec: String?, as job: ExportJob) throws -> ChildProcess {
    var arguments = ["-nostdin", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgb0"]
    let size = "\(painter.width)x\(painter.height)"
    arguments += ["-framerate", "\(pace.frameRate)", "-video_size", size, "-i", "pipe:0"]
    arguments += (codec?.split(separator: " ").map(String.init) ?? []) + encoding.arguments
    // Named as a file and not a pipe, because an MP4's header is filled in last.
    arguments += ["-threads", String(min(job.threads, 8)), "-y", "file:/dev/fd/1"]
    return try ChildProcess(
      "ffmpeg", arguments: arguments,
      ifMissing: "\(encoding.name) files need ffmpeg, which was not found. Install it with "
        + "`sudo apt install ffmpeg` or `brew install ffmpeg`, or export .png, .svg, .csv or .txt.",
      checkCancellation: job.monitor.check)
  }
}

/// Fits a run of any length into 12 seconds or so, and rests on its end for one more.
struct FilmPace {
  /// GIF counts in hundredths of a second, so each of these divides 100.
  private static let frameRates: [Int] = [2, 4, 5, 10, 20, 25]
  private static let mostSeconds: Int = 12

  let lastStep: Int

  var stepsPerFrame: Int { max(1, lastStep - 1) / (25 * Self.mostSeconds) + 1 }
  var frameRate: Int {
    Self.frameRates.first { lastStep <= $0 * Self.mostSeconds * stepsPerFrame } ?? 25
  }

  /// Rounded to nearest.
  var seconds: Int {
    ((lastStep + stepsPerFrame - 1) / stepsPerFrame + frameRate / 2) / frameRate + 1
  }

  func frames(showing step: Int) -> Int {
    step == lastStep ? frameRate : step.isMultiple(of: stepsPerFrame) ? 1 : 0
  }
}

/// How large one kind of film is, and what ffmpeg must be told to make it.
struct FilmEncoding: Sendable {
  /// Each frame gets its own palette: one for the whole film would need all of it in memory.
  static let gif: FilmEncoding = FilmEncoding(
    name: "GIF", mostPixels: 720, mostCells: 360,
    arguments: [
      "-filter_complex",
      "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none",
      "-loop", "0", "-f", "gif",
    ])

  /// What browsers and presentation programs need, to play it and to show the right colours. The
  /// frames are tagged by a filter, since ffmpeg 8 ignores the options that did that.
  static let mp4: FilmEncoding = FilmEncoding(
    name: "MP4", mostPixels: 1_080, mostCells: 540,
    arguments: [
      "-filter:v",
      "format=rgb24,scale=out_color_matrix=bt709,format=yuv420p,"
        + "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1",
      "-f", "mp4",
    ],
    // Best first. Plain `h264` is whichever other encoder ffmpeg has, which may need a graphics card.
    codecs: [
      "-codec:v libx264", "-codec:v libopenh264 -b:v 12M", "-codec:v h264_videotoolbox -b:v 12M",
      "-codec:v h264 -b:v 12M", lastResort,
    ])

  /// Part of ffmpeg itself.
  static let lastResort: String = "-codec:v mpeg4 -q:v 3"
  static let lastResortWarning: String =
    "This ffmpeg has no working H.264 encoder, so the film is MPEG-4 Part 2, which "
    + "browsers do not play. Install an ffmpeg with libx264 or OpenH264, or export a .gif."

  let name: String
  /// Along one side, here and in `mostCells`.
  let mostPixels: Int
  let mostCells: Int
  let arguments: [String]
  /// The ways to compress it, of which the first that works is used. Which ffmpeg has depends on how it was built.
  var codecs: [String] = []
}
