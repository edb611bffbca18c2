import Synchronization

/// A set of people. A tile that is wholly in or wholly out is only a tag, so memory follows the
/// set's edges and not its size.
///
/// It is a plain value that refers to memory in a `Planes`. As a class, its reference count
/// would be fought over by every lane.
///
/// Invariant: its `Planes` is alive, and each tag above `opposite` is the address of one `Mixed`.
/// Lanes may work on different tiles at once, but never read a tile that another is writing.
struct PeopleSet {
  typealias Counter = UnsafeMutablePointer<Atomic<Int>>

  private struct Mixed {
    var bitmap: Bitmap
    /// Negative when it has not been counted.
    var count: Int
  }

  static var bytesPerMixedTile: Int { MemoryLayout<Mixed>.stride + 8 }

  /// Zero stands for how the set began, so that a new set of any size touches no memory.
  private static var asAtFirst: UInt { 0 }
  private static var opposite: UInt { 1 }

  private let tags: ZeroedBuffer<UInt>.Cells
  private let mixedTiles: Counter
  private let shapes: TileShapes
  private let nobody: UInt

  init(
    tags: ZeroedBuffer<UInt>.Cells, mixedTiles: Counter, shapes: TileShapes, holdingEveryone: Bool
  ) {
    self.tags = tags
    self.mixedTiles = mixedTiles
    self.shapes = shapes
    nobody = holdingEveryone ? Self.opposite : Self.asAtFirst
  }

  var bitmapBytes: Int { mixedTiles.pointee.load(ordering: .relaxed) * Self.bytesPerMixedTile }

  /// A copy of the members in a tile.
  @inline(__always)
  subscript(tile: Tile) -> Bitmap { view(of: tile).copy }

  @inline(__always)
  func view(of tile: Tile) -> BitmapView {
    guard let mixed = mixed(tile) else {
      return tags[tile] == nobody ? shapes.nobody : shapes[tile]
    }
    return BitmapView(mixed)
  }

  func isMixed(_ tile: Tile) -> Bool { tags[tile] > Self.opposite }

  @inline(__always)
  func isEmpty(in tile: Tile) -> Bool {
    !isMixed(tile) && (tags[tile] == nobody || shapes.population(of: tile) == 0)
  }

  @inline(__always)
  func count(in tile: Tile) -> Int {
    guard let mixed = mixed(tile) else {
      return tags[tile] == nobody ? 0 : shapes.population(of: tile)
    }
    return mixed.pointee.count < 0 ? BitmapView(mixed).count : mixed.pointee.count
  }

  /// How many of these people are members.
  @inline(__always)
  func count(among people: BitmapView, in tile: Tile) -> Int {
    guard !isEmpty(in: tile) else { return 0 }
    var both = people.copy
    both.formIntersection(view(of: tile))
    return both.withView { $0.count }
  }

  func contains(_ place: Place) -> Bool { contains(shapes.spot(of: place)) }

  @inline(__always)
  func contains(_ spot: TileSpot) -> Bool {
    view(of: spot.tile)[spot.row] &>> UInt64(truncatingIfNeeded: spot.column) & 1 == 1
  }

  func insertAll(in tile: Tile) { retag(tile, as: nobody ^ 1) }

  func removeAll(in tile: Tile) { retag(tile, as: nobody) }

  /// Adds `count` people, none of whom is a member yet.
  @inline(__always)
  func insert(_ people: BitmapView, count: Int, in tile: Tile) {
    let total = self.count(in: tile) + count
    guard total < shapes.population(of: tile) else { return insertAll(in: tile) }
    let mixed = makeMixed(tile)
    mixed.pointee.bitmap.formUnion(people)
    mixed.pointee.count = total
  }

  /// Takes out `count` people, all of whom are members.
  @inline(__always)
  func remove(_ people: BitmapView, count: Int, in tile: Tile) {
    let total = self.count(in: tile) - count
    guard total > 0 else { return removeAll(in: tile) }
    let mixed = makeMixed(tile)
    mixed.pointee.bitmap.subtract(people)
    mixed.pointee.count = total
  }

  /// Changes a tile freely, without counting it. `change` must add no empty places.
  @inline(__always)
  func update(_ tile: Tile, _ change: (inout Bitmap) -> Void) {
    let mixed = makeMixed(tile)
    change(&mixed.pointee.bitmap)
    mixed.pointee.count = -1
    let (members, shape) = (BitmapView(mixed), shapes[tile])
    if (0..<Bitmap.side).allSatisfy({ members[$0] == shape[$0] }) {
      insertAll(in: tile)
    } else if members.isEmpty {
      removeAll(in: tile)
    }
  }

  /// Adds one person in constant time, leaving the tile mixed even if it fills up.
  @inline(__always)
  func insert(_ place: Place) {
    let mixed = makeMixed(shapes.tile(holding: place))
    mixed.pointee.bitmap.insert(row: place.row & 63, column: place.column & 63)
    mixed.pointee.count = -1
  }

  /// The same if their tile is mixed, in which case it must not have been counted.
  @inline(__always)
  func insertIfMixed(_ spot: TileSpot) -> Bool {
    guard let mixed = mixed(spot.tile) else { return false }
    mixed.pointee.bitmap.rows[unchecked: spot.row] |= 1 &<< UInt64(truncatingIfNeeded: spot.column)
    return true
  }

  @inline(__always)
  private func mixed(_ tile: Tile) -> UnsafeMutablePointer<Mixed>? {
    isMixed(tile) ? UnsafeMutablePointer(bitPattern: tags[tile]) : nil
  }

  @inline(__always)
  private func makeMixed(_ tile: Tile) -> UnsafeMutablePointer<Mixed> {
    mixed(tile) ?? allocate(tile)
  }

  private func allocate(_ tile: Tile) -> UnsafeMutablePointer<Mixed> {
    let mixed = UnsafeMutablePointer<Mixed>.allocate(capacity: 1)
    mixed.initialize(to: Mixed(bitmap: self[tile], count: count(in: tile)))
    tags[tile] = UInt(bitPattern: mixed)
    mixedTiles.pointee.add(1, ordering: .relaxed)
    return mixed
  }

  private func retag(_ tile: Tile, as tag: UInt) {
    if let mixed = mixed(tile) {
      mixed.deallocate()
      mixedTiles.pointee.subtract(1, ordering: .relaxed)
    }
    if tags[tile] != tag { tags[tile] = tag }
  }
}

/// A `PeopleSet` that can only be read.
struct PeopleView {
  fileprivate let set: PeopleSet

  @inline(__always) subscript(tile: Tile) -> Bitmap { self.set[tile] }
  @inline(__always) func view(of tile: Tile) -> BitmapView { set.view(of: tile) }
  @inline(__always) func isMixed(_ tile: Tile) -> Bool { set.isMixed(tile) }
  @inline(__always) func isEmpty(in tile: Tile) -> Bool { set.isEmpty(in: tile) }
  @inline(__always) func count(in tile: Tile) -> Int { set.count(in: tile) }
  @inline(__always) func contains(_ place: Place) -> Bool { set.contains(place) }
  @inline(__always) func contains(_ spot: TileSpot) -> Bool { set.contains(spot) }

  @inline(__always)
  func count(among people: BitmapView, in tile: Tile) -> Int { set.count(among: people, in: tile) }
}

extension PeopleSet {
  var readOnly: PeopleView { @inline(__always) get { PeopleView(set: self) } }
}
