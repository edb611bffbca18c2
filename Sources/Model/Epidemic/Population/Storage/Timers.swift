/// Each person's steps left in their state, as binary digits: one set of people a digit.
///
/// A whole tile counts down in a few word operations a row, a short duration takes few digits,
/// and a tile is visited only when one of its timers is due. Zero means no timer.
final class Timers {
  /// All that is not in the digits.
  struct Schedule {
    fileprivate let digitCount: Int
    fileprivate var running: [(tile: Tile, dates: Dates)] = []

    var byteCount: Int { running.capacity * 24 }
  }

  fileprivate struct Dates {
    /// The step from which the tile's digits count.
    var countedFrom: Int
    /// The step at which it is next counted down, or 0 if it has no timer.
    var due: Int
  }

  private let makeDigit: (Int) -> PeopleSet
  private let tileCount: Int
  /// Empty until there is a digit, since most grids never need it.
  private var dates: ZeroedBuffer<Dates> = ZeroedBuffer(count: 0)
  private let digits: ZeroedBuffer<PeopleSet> = ZeroedBuffer(
    count: digitCount(for: StateDuration(mean: Rule.longestDuration, isRandom: true).longest))
  private var digitsInUse: Int = 0
  /// May list a tile whose timers have changed since; `dates` has the last word.
  private var calendar: [Int: [Tile]] = [:]
  private var calendarEntries: Int = 0
  private var runningTiles: Int = 0

  /// `digit` makes the set for the digit at a position.
  init(_ tiling: Tiling, digit: @escaping (Int) -> PeopleSet) {
    makeDigit = digit
    tileCount = tiling.capacity
  }

  var areRunning: Bool { runningTiles > 0 }
  var hasDigits: Bool { digitsInUse > 0 }
  var sets: [PeopleSet] { (0..<digitsInUse).map { digits[$0] } }

  var scheduleBytes: Int {
    digitsInUse == 0 ? 0 : dates.byteCount + calendarEntries * 2 * MemoryLayout<Tile>.stride
  }

  static func digitCount(for duration: Int) -> Int { Int.bitWidth - duration.leadingZeroBitCount }

  func makeRoom(for duration: Int) {
    if duration > 0, dates.count == 0 { dates = ZeroedBuffer(count: tileCount) }
    while digitsInUse < Self.digitCount(for: duration) {
      digits[digitsInUse] = makeDigit(digitsInUse)
      digitsInUse += 1
    }
  }

  func schedule(of tiling: Tiling) -> Schedule {
    var schedule = Schedule(digitCount: digitsInUse)
    guard areRunning else { return schedule }
    schedule.running.reserveCapacity(runningTiles)
    tiling.forEachTile { if dates[$0].due > 0 { schedule.running.append(($0, dates[$0])) } }
    return schedule
  }

  /// For new timers, whose digits are then filled in.
  func resume(_ saved: Schedule) {
    makeRoom(for: 1 << saved.digitCount - 1)
    for (tile, tileDates) in saved.running {
      dates[tile].countedFrom = tileDates.countedFrom
      schedule(tile, at: tileDates.due)
    }
  }

  func tiles(dueAt step: Int) -> [Tile] {
    areRunning ? calendar[step, default: []].filter { dates[$0].due == step } : []
  }

  func forget(step: Int) {
    calendarEntries -= calendar.removeValue(forKey: step)?.count ?? 0
  }

  func schedule(_ tile: Tile, at due: Int) {
    guard digitsInUse > 0, due != dates[tile].due else { return }
    runningTiles += due.signum() - dates[tile].due.signum()
    dates[tile].due = due
    guard due > 0 else { return }
    calendar[due, default: []].append(tile)
    calendarEntries += 1
  }

  func areRunning(in tile: Tile) -> Bool { runningTiles > 0 && dates[tile].due > 0 }

  func removeRunning(from people: inout Bitmap, in tile: Tile) {
    for position in 0..<digitsInUse { people.subtract(digits[position].view(of: tile)) }
  }

  /// Brings a tile's timers up to `step`, which must not be past its due date. Returns who ran out.
  func countDown(_ tile: Tile, to step: Int) -> Bitmap {
    let elapsed = step - dates[tile].countedFrom
    dates[tile].countedFrom = step
    var ended = running(in: tile)
    // Each binary digit of the time is taken off by itself. Nearly always there is just one.
    elapsed.forEachBit { lowest in
      var borrow = ended
      for position in lowest..<digitsInUse {
        digits[position].update(tile) { bits in
          for row in 0..<Bitmap.side {
            let (bit, owed) = (bits.rows[row], borrow.rows[row])
            (bits.rows[row], borrow.rows[row]) = (bit ^ owed, ~bit & owed)
          }
        }
      }
    }
    removeRunning(from: &ended, in: tile)
    return ended
  }

  /// Starts timers for people who have none. Any others in the tile must be counted down to `step`.
  func start(_ people: BitmapView, duration: Int, in tile: Tile, at step: Int) {
    guard duration > 0 else { return }
    dates[tile].countedFrom = step
    duration.forEachBit { digits[$0].update(tile) { $0.formUnion(people) } }
  }

  /// The same with a duration for each person. Those whose duration is 0 are left in `people`.
  @inline(__always)
  func start(
    _ people: inout Bitmap, digits count: Int, in tile: Tile, at step: Int,
    duration: (Int, Int) -> Int
  ) {
    guard count > 0 else { return }
    dates[tile].countedFrom = step
    withUnsafeTemporaryAllocation(of: UInt64.self, capacity: count * Bitmap.side) { words in
      words.initialize(repeating: 0)
      people.keep { row, column in
        let steps = duration(row, column)
        for position in 0..<count {
          words[position &* Bitmap.side &+ row] |= UInt64(steps &>> position & 1) &<< UInt64(column)
        }
        return steps == 0
      }
      guard let first = words.baseAddress else { return }
      for position in 0..<count {
        let digit = BitmapView(first + position * Bitmap.side)
        if !digit.isEmpty { digits[position].update(tile) { $0.formUnion(digit) } }
      }
    }
  }

  /// Stops these people's timers, and counts the tile's others down to `step`.
  func stop(_ people: BitmapView, in tile: Tile, at step: Int) {
    guard digitsInUse > 0 else { return }
    if step > dates[tile].countedFrom { _ = countDown(tile, to: step) }
    for position in 0..<digitsInUse where !digits[position].isEmpty(in: tile) {
      digits[position].update(tile) { $0.subtract(people) }
    }
  }

  /// A step no later than the end of the tile's first timer, or 0 if it has none.
  func nextVisit(to tile: Tile, isBusy: Bool) -> Int {
    guard digitsInUse > 0 else { return 0 }
    // A busy tile is likely to be visited in the next step anyway, so the search is not worth it.
    if isBusy, (0..<digitsInUse).contains(where: { !digits[$0].isEmpty(in: tile) }) {
      return dates[tile].countedFrom + 1
    }
    var soonest = running(in: tile)
    var stepsLeft = 0
    for position in (0..<digitsInUse).reversed() where !digits[position].isEmpty(in: tile) {
      let digit = digits[position].view(of: tile)
      let allHaveIt = soonest.withView { soonest in
        (0..<Bitmap.side).allSatisfy { soonest[$0] & ~digit[$0] == 0 }
      }
      if allHaveIt { stepsLeft |= 1 << position } else { soonest.subtract(digit) }
    }
    return stepsLeft == 0 ? 0 : dates[tile].countedFrom + stepsLeft
  }

  @inline(__always)
  private func running(in tile: Tile) -> Bitmap {
    var people = Bitmap()
    for position in 0..<digitsInUse { people.formUnion(digits[position].view(of: tile)) }
    return people
  }
}
