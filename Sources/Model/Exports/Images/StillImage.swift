import Epidemic
import Pictures
import Platform

/// The grid at one moment, as a PNG.
struct StillImage: ExportContent {
  private let painter: FramePainter
  private let picture: Picture
  private let moment: StepCounts

  init(of grid: GridReader) {
    painter = FramePainter(upTo: grid.snapshot(of: []), mostPixels: 2_160, mostCells: 1_080)
    picture = grid.picture(of: painter.window)
    moment = grid.sample
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    try file.write(painter.paint(picture, at: moment).png)
    return painter.summary
  }
}

extension Raster {
  fileprivate var png: [UInt8] {
    func number(_ value: some BinaryInteger) -> [UInt8] {
      withUnsafeBytes(of: UInt32(value).bigEndian, Array.init)
    }
    func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
      let body = Array(name.utf8) + data
      return number(data.count) + body + number(Zlib.checksum(of: body))
    }

    let noFilter: UInt8 = 0
    var rows: [UInt8] = []
    rows.reserveCapacity(height * (4 * width + 1))
    for row in 0..<height {
      rows.append(noFilter)
      pixels[row * width..<(row + 1) * width].withUnsafeBytes { rows += $0 }
    }
    let signature: [UInt8] = [0x89] + "PNG\r\n\u{1A}\n".utf8
    let eightBitsOfRGBA: [UInt8] = [8, 6, 0, 0, 0]
    return signature + chunk("IHDR", number(width) + number(height) + eightBitsOfRGBA)
      + chunk("IDAT", rows.withUnsafeBytes { Zlib.compress($0, effort: .usual) })
      + chunk("IEND", [])
  }
}
