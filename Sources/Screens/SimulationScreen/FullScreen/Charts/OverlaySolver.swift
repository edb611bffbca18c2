import Dispatch
import Exports

/// Solves an overlay's equations off the main queue, since with many subgroups that takes seconds.
@MainActor
final class OverlaySolver {
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.overlay", qos: .userInitiated)
  private var latest: TextbookEquations?
  private var isBusy: Bool = false

  /// As much as is known. `done` is called when there is more.
  func solution(
    to request: TextbookEquations.Request, then done: @escaping @MainActor () -> Void
  ) -> TextbookEquations? {
    if latest?.request != request, !isBusy {
      isBusy = true
      queue.async {
        let solved = TextbookEquations(request)
        DispatchQueue.main.async { [self] in
          (latest, isBusy) = (solved, false)
          done()
        }
      }
    }
    return latest?.request.differsOnlyInLength(from: request) == true ? latest : nil
  }
}
