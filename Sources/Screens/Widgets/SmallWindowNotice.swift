import Terminal

/// What every screen shows when the window is too small for it.
package enum SmallWindowNotice {
  private static let smallestSize: Size = Size(width: 40, height: 12)

  package static func isNeeded(for size: Size) -> Bool {
    size.width < smallestSize.width || size.height < smallestSize.height
  }

  /// Keeps the editor's prompt on the last row, so that the user can still type `quit`.
  @MainActor
  package static func draw(on canvas: inout Canvas, theme: Theme, editor: (any LineEditing)?) {
    let size = canvas.size
    let needed = "\(smallestSize.width)×\(smallestSize.height)"
    let request = "Please make this window at least \(needed)."
    let advice =
      "It is \(size.width)×\(size.height). "
      + (editor == nil ? "Ctrl-C leaves." : "Type quit to leave.")
    let lines =
      request.wrapped(to: size.width).map { StyledText($0, theme.strong) }
      + advice.wrapped(to: size.width).map { StyledText($0, theme.dim) }

    let room = Size(width: size.width, height: size.height - (editor == nil ? 0 : 1))
    canvas.write(lines, centredIn: room.bounds)
    editor?.draw(prompt: "> ", in: size.bounds.row(size.height - 1), style: .plain, on: &canvas)
  }
}
