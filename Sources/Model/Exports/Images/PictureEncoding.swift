/// How large one kind of picture file is, and what ffmpeg must be told to make it.
struct PictureEncoding: Sendable {
  static let png: PictureEncoding = PictureEncoding(
    name: "PNG", mostPixels: 2_160, mostCells: 1_080,
    arguments: ["-pix_fmt", "rgb24", "-codec:v", "png", "-f", "image2pipe"])

  /// Each frame gets its own palette: one for the whole film would need all of it in memory.
  static let gif: PictureEncoding = PictureEncoding(
    name: "GIF", mostPixels: 720, mostCells: 360,
    arguments: [
      "-filter_complex",
      "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none",
      "-loop", "0", "-f", "gif",
    ])

  /// What browsers and presentation programs need, to play it and to show the right colours. The
  /// frames are tagged by a filter, since ffmpeg 8 ignores the options that did that.
  static let mp4: PictureEncoding = PictureEncoding(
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
