/// The distinct ways in which subgroups' boxes cover a tile.
struct BoxShapes {
  /// One box's part of a tile, counted from the tile's corner.
  struct Piece: Hashable {
    let subgroup: Int
    fileprivate let full: Block
    fileprivate let short: Block

    var people: Bitmap {
      var people: Bitmap = Bitmap()
      for part in [full, short] {
        for row in part.rows { people.rows[row] = Bitmap.word(for: part.columns) }
      }
      return people
    }
  }

  /// By the shape's number. Shape 0 has none.
  private(set) var pieces: [[Piece]] = [[]]
  private var numbers: [[Piece]: UInt32] = [:]

  /// Writes each tile's shape into `ofTile`. It costs little for a tile that lies inside one box.
  init(_ boxes: SubgroupBoxes, rowShift: Int, ofTile: ZeroedBuffer<UInt32>.Cells) {
    let whole = Block(rows: 0..<Bitmap.side, columns: 0..<Bitmap.side)
    let nothing = Block(rows: 0..<0, columns: 0..<0)
    for (subgroup, box) in boxes.all.enumerated() where box.size > 0 {
      let ((full, short), block) = (box.parts, box.block)
      var inside: UInt32?
      for row in block.rows.lowerBound >> 6...(block.rows.upperBound - 1) >> 6 {
        for column in block.columns.lowerBound >> 6...(block.columns.upperBound - 1) >> 6 {
          func part(_ block: Block) -> Block {
            let part = Block(
              rows: block.rows.inTile(from: 64 * row),
              columns: block.columns.inTile(from: 64 * column))
            return part.isEmpty ? nothing : part
          }
          let tile = (row + 1) << rowShift + column + 1
          let piece = Piece(subgroup: subgroup, full: part(full), short: part(short))
          if piece.full == whole {
            inside = inside ?? number(of: [piece])
            ofTile[tile] = inside ?? 0
          } else if piece.full != nothing || piece.short != nothing {
            ofTile[tile] = number(of: pieces[Int(ofTile[tile])] + [piece])
          }
        }
      }
    }
  }

  private mutating func number(of shape: [Piece]) -> UInt32 {
    if let known: UInt32 = numbers[shape] { return known }
    numbers[shape] = UInt32(pieces.count)
    pieces.append(shape)
    return UInt32(pieces.count - 1)
  }
}
