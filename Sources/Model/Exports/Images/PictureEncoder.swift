import Commands
import Pictures
import Platform

/// ffmpeg, fed raw frames. It never sees the file's name: its output comes back here, to be
/// written like any other file.
struct PictureEncoder {
  private let ffmpeg: ChildProcess
  private let didFinish: () -> Void

  init(_ encoding: PictureEncoding, for painter: FramePainter, frameRate: Int, as job: ExportJob)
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
    _ arguments: [String], making encoding: PictureEncoding, as job: ExportJob
  ) throws -> ChildProcess {
    // Named as a file and not a pipe, because an MP4's header is filled in last.
    let output = ["-threads", String(min(job.threads, 8)), "-y", "file:/dev/fd/1"]
    let all = ["-nostdin", "-loglevel", "error"] + arguments + output
    do {
      return try ChildProcess("ffmpeg", arguments: all) { try job.monitor.check() }
    } catch .notInstalled {
      throw Refusal(
        "\(encoding.name) files need ffmpeg, which was not found. Install it with "
          + "`sudo apt install ffmpeg` or `brew install ffmpeg`, or export .svg, .csv or .txt.")
    }
  }
}
