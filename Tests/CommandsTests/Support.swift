import Commands
import Epidemic
import TestSupport

extension SeededRandom {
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
