import Commands
import Epidemic

/// The same numbers for the same seed (SplitMix64).
struct SeededRandom: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  mutating func roll(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
}

/// The message with which `read` is refused, or `nil` if it is not.
func refusal(_ read: () throws -> Any) -> String? {
  do {
    _ = try read()
    return nil
  } catch {
    return String(describing: error)
  }
}

func commands(_ line: String) throws -> [Command] { try Statement.split(line).map(Command.init) }

/// The person that a user calls `row,column`.
func at(_ row: Int, _ column: Int) -> Place { Place(row: row - 1, column: column - 1) }
