/// Takes one lane's hits from a route: into a bitmap normally, and into a list when it matters who infected whom.
struct HitSink {
  static var capacity: Int { 1_024 }

  /// The memory behind a sink, which is a plain value so that hot loops count no references.
  final class Buffers {
    fileprivate let spots: ZeroedBuffer<UInt64> = ZeroedBuffer(count: capacity)
    fileprivate let infections: ZeroedBuffer<Infection> = ZeroedBuffer(count: capacity)
    fileprivate unowned(unsafe) let step: PendingStep

    init(for step: PendingStep) {
      self.step = step
    }
  }

  let keepsList: Bool
  /// The number of the route whose hits come next.
  var route: Int = 0
  private let spots: ZeroedBuffer<UInt64>.Cells
  private let infections: ZeroedBuffer<Infection>.Cells
  private unowned(unsafe) let step: PendingStep
  private var count: Int = 0

  init(_ buffers: Buffers, keepsList: Bool) {
    (spots, infections, step, self.keepsList) = (
      buffers.spots.cells, buffers.infections.cells, buffers.step, keepsList
    )
  }

  /// Of several hits on one person, the one with the lowest `ticket` is their source.
  @inline(__always)
  mutating func add(
    _ target: TileSpot, by source: TileSpot, variant: Int, ticket: @autoclosure () -> UInt64
  ) {
    guard keepsList else { return add(target) }
    infections[count] = Infection(
      of: target, by: source, variant: variant, route: route, ticket: ticket())
    count &+= 1
    if count == Self.capacity { flush() }
  }

  /// For a sink that keeps no list.
  @inline(__always)
  mutating func add(_ target: TileSpot) {
    spots[count] = target.bits
    count &+= 1
    if count == Self.capacity { flush() }
  }

  @inline(__always)
  mutating func flush() {
    Self.send(count, of: spots, infections, keepsList: keepsList, to: step)
    count = 0
  }

  @inline(never)
  private static func send(
    _ count: Int, of spots: ZeroedBuffer<UInt64>.Cells, _ infections: ZeroedBuffer<Infection>.Cells,
    keepsList: Bool, to step: PendingStep
  ) {
    if keepsList {
      step.infections?.add(infections, count: count)
    } else if count > 0 {
      step.travellers.land { $0.insert(count: count) { TileSpot(bits: spots[$0]) } }
    }
  }
}
