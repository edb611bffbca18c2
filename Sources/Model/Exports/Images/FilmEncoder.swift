import Commands
import Pictures
import Platform

/// ffmpeg, fed raw frames. It never sees the file's name: its output comes back here, to be
/// written like any other file.
struct FilmEncoder {
  private let ffmpeg: ChildProcess
  private let didFinish: () -> Void

  init(_ encoding: FilmEncoding, for painter: FramePainter, frameRate: Int, as job: ExportJob)
    throws
  {
    func start(_ codec: VideoCodec?) throws -> ChildProcess {
      let input: [String] = [
        "-f", "rawvideo", "-pixel_format", "rgb0", "-framerate", String(frameRate),
        "-video_size", "\(painter.width)x\(painter.height)", "-i", "pipe:0",
      ]
      return try Self.startFFmpeg(
        input + (codec?.arguments ?? []) + encoding.arguments, making: encoding, as: job)
    }

    // An encoder may be listed and yet lack its library or its hardware, so each is tried.
    func works(_ codec: VideoCodec) throws -> Bool {
      let trial: ChildProcess = try start(codec)
      do {
        try trial.send(Raster(width: painter.width, height: painter.height).bytes)
        try trial.finish { _ in }
        return true
      } catch is ProcessProblem {
        return false
      }
    }

    let codec: VideoCodec? =
      try encoding.codecs.dropLast().first(where: works) ?? encoding.codecs.last
    ffmpeg = try start(codec)
    didFinish = { codec?.warning.map(job.warn) }
  }

  func add(_ frame: Raster) throws { try ffmpeg.send(frame.bytes) }

  func finish(into file: any FileWriter) throws {
    var isEmpty = true
    try ffmpeg.finish { bytes in
      isEmpty = false
      try file.write(bytes)
    }
    if isEmpty { throw ProcessProblem.failed("ffmpeg", reason: "it wrote nothing") }
    didFinish()
  }

  private static func startFFmpeg(
    _ arguments: [String], making encoding: FilmEncoding, as job: ExportJob
  ) throws -> ChildProcess {
    // Named as a file and not a pipe, because an MP4's header is filled in last.
    let output = ["-threads", String(min(job.threads, 8)), "-y", "file:/dev/fd/1"]
    let all = ["-nostdin", "-loglevel", "error"] + arguments + output
    do {
      return try ChildProcess("ffmpeg", arguments: all) { try job.monitor.check() }
    } catch .notInstalled {
      throw Refusal(
        "\(encoding.name) files need ffmpeg, which was not found. Install it with "
          + "`sudo apt install ffmpeg` or `brew install ffmpeg`, or export .png, .svg, .csv or .txt."
      )
    }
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
    ], codecs: VideoCodec.h264 + [.lastResort])

  let name: String
  /// Along one side, here and in `mostCells`.
  let mostPixels: Int
  let mostCells: Int
  let arguments: [String]
  /// Where there is a choice, the first that works is used.
  var codecs: [VideoCodec] = []
}

/// A way for ffmpeg to compress an MP4. Which ones it has depends on how it was built.
struct VideoCodec: Sendable {
  /// Best first. The last is whichever other encoder ffmpeg has, which may need a graphics card.
  static let h264: [VideoCodec] = [
    VideoCodec(arguments: ["-codec:v", "libx264"]),
    VideoCodec(arguments: ["-codec:v", "libopenh264", "-b:v", "12M"]),
    VideoCodec(arguments: ["-codec:v", "h264_videotoolbox", "-b:v", "12M"]),
    VideoCodec(arguments: ["-codec:v", "h264", "-b:v", "12M"]),
  ]

  /// Part of ffmpeg itself.
  static let lastResort: VideoCodec = VideoCodec(
    arguments: ["-codec:v", "mpeg4", "-q:v", "3"],
    warning: "This ffmpeg has no working H.264 encoder, so the film is MPEG-4 Part 2, which "
      + "browsers do not play. Install an ffmpeg with libx264 or OpenH264, or export a .gif.")

  let arguments: [String]
  var warning: String?
}
