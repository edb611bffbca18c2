import Commands
import Terminal

extension ScrollDirection {
  init(_ direction: Direction) {
    switch direction {
    case .up: self = .up
    case .down: self = .down
    case .left: self = .left
    case .right: self = .right
    }
  }
}
