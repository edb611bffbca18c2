/// A place by its tile, in one word.
struct TileSpot {
  let bits: UInt64

  @inline(__always)
  init(bits: UInt64) { self.bits = bits }

  @inline(__always)
  init(_ tile: Tile, row: Int, column: Int) {
    bits = UInt64(truncatingIfNeeded: tile &<< 12 | (row & 63) &<< 6 | column & 63)
  }

  var tile: Tile { @inline(__always) get { Int(truncatingIfNeeded: bits &>> 12) } }
  var inTile: Int { @inline(__always) get { Int(truncatingIfNeeded: bits & 4_095) } }
  var row: Int { @inline(__always) get { inTile &>> 6 } }
  var column: Int { @inline(__always) get { inTile & 63 } }
}

/// A contact that would infect. Of several that reach one person, the least does.
struct Infection: Comparable {
  /// The target, and under it 24 bits of a draw.
  private let high: UInt64
  /// The variant, whether it travelled, and the source.
  private let low: UInt64

  @inline(__always)
  init(of target: TileSpot, by source: TileSpot, variant: Int, isTravel: Bool, ticket: UInt64) {
    high = target.bits &<< 24 | ticket &>> 40
    low = UInt64(truncatingIfNeeded: variant &* 2 &+ (isTravel ? 1 : 0)) &<< 40 | source.bits
  }

  var target: TileSpot { @inline(__always) get { TileSpot(bits: high &>> 24) } }
  var source: TileSpot { @inline(__always) get { TileSpot(bits: low & (1 &<< 40 - 1)) } }
  var variant: Int { @inline(__always) get { Int(truncatingIfNeeded: low &>> 41) } }
  var isTravel: Bool { low &>> 40 & 1 == 1 }

  @inline(__always)
  static func < (one: Infection, two: Infection) -> Bool {
    (one.high, one.low) < (two.high, two.low)
  }
}

extension Tiling {
  @inline(__always)
  func place(of spot: TileSpot) -> Place {
    let corner: Place = origin(of: spot.tile)
    return Place(row: corner.row &+ spot.row, column: corner.column &+ spot.column)
  }
}

extension TileShapes {
  @inline(__always)
  func spot(of place: Place) -> TileSpot {
    TileSpot(tile(holding: place), row: place.row, column: place.column)
  }
}
