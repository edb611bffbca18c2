/// Brings the terminal's images in line with a canvas's, no faster than the link can take them.
///
/// Tiles that are too large for one frame are not shown late. Their cells show instead, and once they
/// stand still they go a few pieces a frame.
///
/// It keeps to the part of the kitty protocol on which terminals agree:
/// - An image is placed once, as it is sent, and overlaps no other for longer than a frame. iTerm2 and
///   xterm.js lose one that is placed again or twice, and xterm.js one that another has covered.
/// - An image that is begun is ended, since iTerm2 waits for ever for the end of a zlib stream.
/// - Each tile takes turns with two ids, since Konsole frees an image only when its id is used again.
struct ImageSender {
  private static let pieceLength: Int = 4_096
  /// About what the commands round a tile's data take. A multiple of 4, as every piece must be.
  private static let overhead: Int = 128

  private struct Transfer {
    let tile: Image.PlacedTile
    let slot: Int
    let id: Int
    let data: [UInt8]
    var sent: Int = 0
  }

  /// By their slot, which is their place among the canvas's tiles.
  private var shown: [Int: (tile: Image.PlacedTile, id: Int)] = [:]
  private var wanted: [Image.PlacedTile] = []
  /// What is wanted and not showing, in order. Only the first may have been begun.
  private var waiting: [Transfer] = []
  private var bytes: [UInt8] = []

  /// Whether another frame would send more.
  private(set) var hasMore: Bool = false

  /// For a screen that is about to be cleared, or left.
  mutating func removeAll() -> [UInt8] { update(to: [], room: .max / 2) }

  /// Returns what to send.
  mutating func update(to images: [Image.Placement], room: Int) -> [UInt8] {
    let tiles = images.flatMap(\.tiles)
    if room > 0 { send(tiles, room: max(room & ~3, 1_024)) }
    hasMore = !waiting.isEmpty || tiles != wanted
    defer { bytes = [] }
    return bytes
  }

  /// Blanks the cells under the images that are showing.
  func blankCovered(on canvas: inout Canvas) {
    for (tile, _) in shown.values {
      for y in tile.area.y..<tile.area.maxY {
        for x in tile.area.x..<tile.area.maxX where !tile.holes.contains(Point(x: x, y: y)) {
          canvas.put(" ", at: Point(x: x, y: y))
        }
      }
    }
  }

  private mutating func send(_ tiles: [Image.PlacedTile], room: Int) {
    let isStill = tiles == wanted
    var room = room
    // No other command on images may come between the pieces of one.
    if let first = waiting.first, first.sent > 0 {
      guard sendFirst(within: &room) else { return }
    }
    if !isStill { want(tiles) }
    if isStill || waiting.reduce(0, { $0 + $1.data.count + Self.overhead }) <= room {
      while !waiting.isEmpty, room > 0, sendFirst(within: &room) {}
    }
    guard !isStill else { return }
    for slot in shown.keys.sorted() where shown[slot]?.tile != tiles.dropFirst(slot).first {
      remove(slot)
    }
  }

  private mutating func want(_ tiles: [Image.PlacedTile]) {
    wanted = tiles
    waiting = tiles.enumerated().compactMap { slot, tile in
      guard shown[slot]?.tile != tile else { return nil }
      let id = Escape.Images.probeID + 1 + 2 * slot
      let packed = waiting.first { $0.tile == tile }?.data ?? tile.packed
      return Transfer(tile: tile, slot: slot, id: shown[slot]?.id == id ? id + 1 : id, data: packed)
    }
  }

  /// Says whether all of it has gone.
  private mutating func sendFirst(within room: inout Int) -> Bool {
    var transfer = waiting.removeFirst()
    // An image lands where the cursor is at its last piece.
    bytes += Escape.move(to: transfer.tile.area.origin).utf8
    while transfer.sent < transfer.data.count, room > 0 {
      let piece = transfer.data.dropFirst(transfer.sent).prefix(min(room, Self.pieceLength))
      let header =
        transfer.sent == 0 ? Escape.Images.header(of: transfer.tile, id: transfer.id) : ""
      transfer.sent += piece.count
      room -= piece.count
      bytes += Escape.Images.piece(
        piece, header: header, isLast: transfer.sent == transfer.data.count)
    }
    guard transfer.sent == transfer.data.count else {
      waiting.insert(transfer, at: 0)
      return false
    }
    room -= Self.overhead
    remove(transfer.slot)
    shown[transfer.slot] = (transfer.tile, transfer.id)
    return true
  }

  private mutating func remove(_ slot: Int) {
    guard let old = shown.removeValue(forKey: slot) else { return }
    bytes += Escape.Images.delete(old.id).utf8
  }
}
