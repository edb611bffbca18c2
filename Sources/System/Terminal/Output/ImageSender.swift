/// Brings the terminal's images in line with a canvas's, no faster than the link can take them.
///
/// An image that is too large for one frame is not shown late. Its cells show instead, while it goes
/// a few pieces a frame for as long as it is still wanted.
struct ImageSender {
  private static let pieceLength: Int = 4_096

  /// By their place in the canvas's list.
  private var shown: [(placement: Image.Placement, id: Int)] = []
  private var partial: (image: Image, id: Int, sent: Int)?
  /// The last image that was too large. One that changes every frame is never begun.
  private var candidate: Image?
  private var lastID: Int = Escape.Images.probeID

  /// Whether another frame would send more.
  private(set) var hasMore: Bool = false

  /// For a screen that is about to be cleared, or left.
  mutating func removeAll() -> [UInt8] {
    defer { (shown, candidate, hasMore) = ([], nil, false) }
    return abandonPartial() + shown.flatMap { Escape.Images.delete($0.id).utf8 }
  }

  /// Returns what to send, and blanks the cells under the images that will then be showing.
  mutating func update(_ canvas: inout Canvas, room: Int) -> [UInt8] {
    let wanted: [Image.Placement] = canvas.takeImages()
    var bytes: [UInt8] = []
    var layer: Int = 0
    while layer < wanted.count, show(wanted[layer], at: layer, room: room, adding: &bytes) {
      layer += 1
    }
    if room > 0 {
      if layer < shown.count || layer == wanted.count { bytes += abandonPartial() }
      bytes += shown.dropFirst(layer).flatMap { Escape.Images.delete($0.id).utf8 }
      shown = Array(shown.prefix(layer))
    }
    hasMore = layer < wanted.count || layer < shown.count
    for (placement, _) in shown where placement.offset == nil {
      for part in placement.parts { canvas.fill(part) }
    }
    return bytes
  }

  /// Says whether the placement is showing now.
  private mutating func show(
    _ placement: Image.Placement, at layer: Int, room: Int, adding bytes: inout [UInt8]
  ) -> Bool {
    let old: (placement: Image.Placement, id: Int)? = shown.dropFirst(layer).first
    guard old?.placement != placement else { return true }
    guard room > 0 else { return false }
    var id: Int = old?.id ?? 0
    if old?.placement.image === placement.image {
      bytes += abandonPartial() + Escape.Images.hide(id).utf8
    } else {
      guard send(placement.image, room: room, adding: &bytes) else { return false }
      id = lastID
    }
    bytes += Escape.Images.place(id, as: placement, layer: layer).utf8
    if let old, old.id != id { bytes += Escape.Images.delete(old.id).utf8 }
    if old == nil { shown.append((placement, id)) } else { shown[layer] = (placement, id) }
    return true
  }

  /// Says whether all of it has gone.
  private mutating func send(_ image: Image, room: Int, adding bytes: inout [UInt8]) -> Bool {
    if partial?.image !== image {
      defer { candidate = image }
      bytes += abandonPartial()
      guard image.base64.count <= room || candidate === image else { return false }
      lastID = lastID % 1_000_000 + Escape.Images.probeID + 1
      partial = (image, lastID, 0)
    }
    let id: Int = lastID
    var sent: Int = partial?.sent ?? 0
    let end: Int = min(image.base64.count, sent + max(room & ~3, 1_024))
    while sent < end {
      let next: Int = min(end, sent + Self.pieceLength)
      bytes += Escape.Images.piece(
        image.base64[sent..<next], header: sent == 0 ? Escape.Images.header(of: image, id: id) : "",
        isLast: next == image.base64.count)
      sent = next
    }
    partial = sent < image.base64.count ? (image, id, sent) : nil
    return partial == nil
  }

  /// No other command on images may come between the pieces of one.
  private mutating func abandonPartial() -> [UInt8] {
    guard let id: Int = partial.take()?.id else { return [] }
    return Escape.Images.piece([], header: "", isLast: true) + Escape.Images.delete(id).utf8
  }
}
