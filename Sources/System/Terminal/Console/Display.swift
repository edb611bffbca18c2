/// Where scenes are shown.
@MainActor
package protocol Display: AnyObject {
  var size: Size { get }

  /// May change once the terminal has reported its background; a redraw follows.
  var profile: TerminalProfile { get }

  /// Makes `scene` the one that is drawn and that receives input, and keeps it alive.
  func show(_ scene: any Scene)

  /// Asks for a redraw. Any number of calls before the next frame cost one.
  func setNeedsDisplay()

  /// Runs `work` once, when the next frame may be drawn.
  ///
  /// That is at most 60 times a second, and never while the link to the terminal is backed up.
  func requestFrame(_ work: @escaping @MainActor () -> Void)
}

/// One full screen of the program.
@MainActor
package protocol Scene: AnyObject {
  /// Draws everything, on a blank canvas. Only what has changed reaches the terminal.
  func draw(on canvas: inout Canvas)

  /// Receives keys, the mouse and pastes. A redraw follows by itself.
  func handle(_ event: InputEvent)

  /// Called when the scene is shown, and whenever the window's size changes.
  func resized(to size: Size)
}
