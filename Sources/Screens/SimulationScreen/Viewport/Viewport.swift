import Commands
import Epidemic

/// Which part of the group is on the screen, and how large.
package struct Viewport: Equatable, Sendable {
  /// The room that a view has, in cells.
  package struct Space: Equatable, Sendable {
    /// For the grid and its rulers.
    var width: Int
    var height: Int
    /// The side of the minimap in pixels, or 0 if there is no room for one.
    var minimapSide: Int = 0
    /// The real pixels across one dot of a map, or 0 if there are none.
    var dotPixels: Int = 0
  }

  /// A cell, counted from the corner of the space.
  package struct Spot: Equatable, Sendable {
    var x: Int
    var y: Int
    /// How far across and down that cell, from 0 to 1, where the terminal tells it.
    var within: SIMD2<Double>?
  }

  /// What decides the zoom when the space changes.
  private enum Sizing { case opening, fit, chosen }

  /// Along one side, as in an exported PNG.
  private static let mostImagePixels: Int = 1_080

  package let layout: GroupLayout
  package private(set) var space: Space?
  package private(set) var zoom: Zoom = .smallestCells
  /// How many times coarser than the screen its image is.
  var coarseness: Int = 1
  private var sizing: Sizing = .opening
  /// The first pixel in sight.
  private var top: Int = 0
  private var left: Int = 0
  /// The person last shown or zoomed in on. Zooming keeps to them, so that it does not drift.
  private(set) var focus: Place? {
    didSet { pointer = nil }
  }
  /// Where the focus was last zoomed in on. Near an edge it may have had to slide away from there.
  private var pointer: Spot?

  package init(layout: GroupLayout) {
    self.layout = layout
  }

  /// The map, and then its image and the minimap where there are any.
  package var windows: [PictureWindow] {
    guard let space else { return [] }
    let map = PictureWindow(
      top: vertical.visible.lowerBound, left: horizontal.visible.lowerBound,
      height: vertical.visible.count, width: horizontal.visible.count, scale: zoom.scale)
    // While much of the group is in sight the scroll bars are enough, and hide no one.
    let isLost = 3 * layout.population(of: blockInSight) < layout.size && space.minimapSide > 0
    let overview =
      isLost
      ? PictureWindow(fitting: layout, height: space.minimapSide, width: space.minimapSide) : nil
    return [map, imageWindow, overview?.used(as: .overview)].compactMap { $0 }
  }

  /// What lies under the map's cells, a person or a real pixel at a time.
  var imageWindow: PictureWindow? {
    guard let wanted = space?.dotPixels, wanted > 0, case .map(let scale) = zoom else { return nil }
    let (down, across) = (vertical, horizontal)
    let dots = PictureWindow(
      top: down.visible.lowerBound, left: across.visible.lowerBound, height: 2 * down.cells.count,
      width: across.cells.count, scale: scale)
    let factor = max(
      1, min(wanted, Self.mostImagePixels / max(dots.height, dots.width)) / coarseness)
    guard scale.side > 1.4 * Double(factor) else {
      let block = dots.block
      return PictureWindow(
        top: block.rows.lowerBound, left: block.columns.lowerBound, height: block.rows.count,
        width: block.columns.count
      ).used(as: .image)
    }
    return PictureWindow(
      top: dots.top * factor, left: dots.left * factor, height: dots.height * factor,
      width: dots.width * factor, scale: scale.finer(by: factor)
    ).used(as: .image)
  }

  package var blockInSight: Block {
    Block(rows: vertical.peopleInSight, columns: horizontal.peopleInSight)
  }

  /// The same space on the screen, for another group.
  mutating func replaceGroup(with layout: GroupLayout) {
    let space = space
    self = Viewport(layout: layout)
    if let space { apply(.resize(space)) }
  }

  /// The row numbers and a gap.
  var rulerWidth: Int { String(layout.rows).count + 1 }

  var levels: ZoomLevels {
    ZoomLevels(
      layout, rows: max(1, (space?.height ?? 0) - 1),
      columns: max(1, (space?.width ?? 0) - rulerWidth), hasPixels: space?.dotPixels ?? 0 > 0)
  }

  var vertical: ViewportAxis {
    ViewportAxis(
      people: layout.rows, scale: zoom.scale, pixelLength: zoom.halfRows,
      room: 1..<max(1, space?.height ?? 0), first: top)
  }

  var horizontal: ViewportAxis {
    ViewportAxis(
      people: layout.columns, scale: zoom.scale, pixelLength: 2 * zoom.columns,
      room: rulerWidth..<max(rulerWidth, space?.width ?? 0), first: left)
  }
}

package enum ViewMove: Equatable, Sendable {
  /// By so many people, or else by a good part of the view.
  case scroll(ScrollDirection, people: Int?)
  /// By one notch of a wheel.
  case nudge(ScrollDirection)
  /// By all of the view but one line.
  case page(ScrollDirection)
  case zoom(ZoomChange)
  /// To the zoom that the group opens at.
  case open
  /// Keeps the person at a spot where they are.
  case zoomAround(Viewport.Spot, ZoomChange)
  /// Brings a block into view, zooming out if it needs to, and from a map zooming in.
  case show(Block)
  /// Moves only if none of the block is in sight.
  case follow(Block)
  /// Puts a row, a column or both in the middle.
  case jump(row: Int?, column: Int?)
  case resize(Viewport.Space)
}

extension Viewport {
  package mutating func apply(_ move: ViewMove) {
    switch move {
    case .scroll(let heading, let people):
      scroll(heading) { people.map($0.pixelCount(forPeople:)) ?? max(1, $0.visible.count / 2) }
    case .nudge(let heading):
      // A cell is about twice as high as it is wide.
      scroll(heading) { $0.pixelCount(inCells: heading == .up || heading == .down ? 2 : 4) }
    case .page(let heading):
      scroll(heading) { max(1, $0.visible.count - 1) }
    case .zoom(let change):
      let middle = focus ?? blockInSight.middle
      changeZoom(change)
      centre(on: middle)
    case .open:
      replaceGroup(with: layout)
      apply(.zoom(.fit))
    case .zoomAround(let spot, let change):
      zoom(change, around: spot)
    case .show(let block):
      show(block.clipped(to: layout.bounds))
    case .follow(let block):
      follow(block.clipped(to: layout.bounds))
    case .jump(let row, let column):
      if let row { top = vertical.first(centring: row) }
      if let column { left = horizontal.first(centring: column) }
      focus = nil
    case .resize(let space):
      resize(to: space)
    }
    (top, left) = (vertical.visible.lowerBound, horizontal.visible.lowerBound)
    // A view one row high could otherwise rest on the empty end of the last row.
    if layout.boxes == nil, layout.population(of: blockInSight) == 0 { top -= 1 }
  }

  private mutating func scroll(_ heading: ScrollDirection, by pixels: (ViewportAxis) -> Int) {
    switch heading {
    case .up: top -= pixels(vertical)
    case .down: top += pixels(vertical)
    case .left: left -= pixels(horizontal)
    case .right: left += pixels(horizontal)
    }
    focus = nil
  }

  private mutating func centre(on place: Place) {
    top = vertical.first(centring: place.row)
    left = horizontal.first(centring: place.column)
    focus = place
  }

  private mutating func zoom(_ change: ZoomChange, around spot: Spot) {
    let pointed = focus.flatMap {
      spot.x == pointer?.x && spot.y == pointer?.y || block(nearest: spot).contains($0) ? $0 : nil
    }
    let anchor = pointed ?? person(nearest: spot)
    changeZoom(change)
    top = vertical.first(placing: anchor.row, at: spot.y)
    left = horizontal.first(placing: anchor.column, at: spot.x)
    focus = anchor
    pointer = spot
  }

  private mutating func show(_ block: Block) {
    guard !block.isEmpty else { return }
    // A map would show a small area as a dot.
    if case .map = zoom, levels.all.contains(.smallestCells) {
      (zoom, sizing) = (.smallestCells, .chosen)
    }
    while space != nil, !hasRoom(for: block),
      let further = levels.level(after: .further, from: zoom)
    {
      (zoom, sizing) = (further, further == levels.fitting ? .fit : .chosen)
    }
    let rows = vertical.pixels(holding: block.rows)
    let columns = horizontal.pixels(holding: block.columns)
    top = rows.lowerBound - (vertical.visible.count - rows.count) / 2
    left = columns.lowerBound - (horizontal.visible.count - columns.count) / 2
    focus = block.middle
  }

  private func hasRoom(for block: Block) -> Bool {
    vertical.pixels(holding: block.rows).count <= vertical.visible.count
      && horizontal.pixels(holding: block.columns).count <= horizontal.visible.count
  }

  private mutating func follow(_ block: Block) {
    guard !block.isEmpty else { return }
    let inSight = block.clipped(to: blockInSight)
    if inSight.isEmpty { centre(on: block.middle) } else { focus = inSight.middle }
  }

  private mutating func resize(to newSpace: Space) {
    let corner = blockInSight
    space = newSpace
    switch sizing {
    case .opening: zoom = levels.opening
    case .fit: zoom = levels.fitting
    case .chosen: zoom = levels.all.first { $0.size <= zoom.size } ?? levels.fitting
    }
    top = vertical.pixel(holding: corner.rows.lowerBound)
    left = horizontal.pixel(holding: corner.columns.lowerBound)
    if let focus, !blockInSight.contains(focus) { centre(on: focus) }
  }

  private mutating func changeZoom(_ change: ZoomChange) {
    guard space != nil else {
      sizing = change == .fit ? .fit : sizing
      return
    }
    zoom = levels.level(after: change, from: zoom) ?? zoom
    sizing = zoom == levels.fitting ? .fit : .chosen
  }
}

/// Who is at a spot on the screen.
extension Viewport {
  /// The person that a click hits: on a map, the one in the middle of the cell's upper pixel.
  package func person(at spot: Spot) -> Place? {
    guard space != nil, vertical.cells.contains(spot.y), horizontal.cells.contains(spot.x),
      layout.population(of: pixel(nearest: spot)) > 0
    else { return nil }
    return person(nearest: spot)
  }

  /// The person at a spot, or for a spot outside the group, one at the edge of what is in sight.
  package func person(nearest spot: Spot) -> Place {
    let pixel = pixel(nearest: spot)
    var place = pixel.middle
    guard !layout.contains(place) else { return place }
    guard layout.boxes == nil else { return layout.person(near: place) }
    // The place is in the empty end of the last row.
    let isAboveInSight = place.row > blockInSight.rows.lowerBound
    if !isAboveInSight || pixel.rows.count == 1 && pixel.columns.lowerBound < layout.lastRowLength {
      place.column = layout.lastRowLength - 1
    } else {
      place.row -= 1
    }
    return place
  }

  /// Every place drawn in the cell nearest to a spot, or in its pixel if that can be told.
  package func block(nearest spot: Spot) -> Block {
    imageBlock(at: spot) == nil ? cell(nearest: spot) : pixel(nearest: spot)
  }

  private func cell(nearest spot: Spot) -> Block {
    Block(
      rows: vertical.people(in: vertical.pixels(at: spot.y)),
      columns: horizontal.people(in: horizontal.pixels(at: spot.x)))
  }

  /// The map's own pixel at a spot, counted from its corner. Of two in a cell it is the upper.
  func dot(at spot: Spot) -> Place {
    let rows = vertical.pixels(at: spot.y)
    return Place(
      row: (spot.within?.y ?? 0 < 0.5 ? rows.lowerBound : rows.upperBound - 1)
        - vertical.visible.lowerBound,
      column: horizontal.pixels(at: spot.x).lowerBound - horizontal.visible.lowerBound)
  }

  /// The places in the image's pixel at a spot, if that can be told.
  private func imageBlock(at spot: Spot) -> Block? {
    guard let within = spot.within, let image = imageWindow else { return nil }
    func pixel(_ position: Double, along axis: ViewportAxis, of count: Int) -> Int {
      let share: Double = (position - Double(axis.cells.lowerBound)) / Double(axis.cells.count)
      return Int(share * Double(count)).clamped(to: 0...count - 1)
    }
    let row = pixel(Double(spot.y) + within.y, along: vertical, of: image.height)
    let column = pixel(Double(spot.x) + within.x, along: horizontal, of: image.width)
    return image.block(row: row, column: column).clipped(to: layout.bounds)
  }

  private func pixel(nearest spot: Spot) -> Block {
    if let block = imageBlock(at: spot), !block.isEmpty { return block }
    let whole = cell(nearest: spot)
    let upper = Block(
      rows: vertical.people(in: vertical.pixels(at: spot.y).prefix(1)), columns: whole.columns)
    // A box may begin in the lower half of a cell.
    return layout.boxes != nil && layout.population(of: upper) == 0 ? whole : upper
  }
}
