/// A key or a gesture of the full screen. These tables drive help and the manual.
package struct Shortcut: Sendable {
  package let name: String
  package let effect: String

  package static let keys: [Shortcut] = [
    Shortcut(name: "Space", effect: "Pauses or resumes, on an empty prompt."),
    Shortcut(name: "+ and -", effect: "Zoom in and out, on an empty prompt."),
    Shortcut(name: "PageUp, PageDown", effect: "Turn the pages of a message, or scroll by a page."),
    Shortcut(name: "Shift+arrows", effect: "Scroll in any direction."),
    Shortcut(name: "Tab", effect: "Completes a word. On the parameter screen, moves on."),
    Shortcut(name: "Up, Down", effect: "Recall earlier commands."),
    Shortcut(name: "Ctrl-R", effect: "Searches earlier commands."),
    Shortcut(name: "Ctrl-C", effect: "Stops a long command, else clears the line, else quits."),
    Shortcut(name: "Ctrl-D", effect: "Quits, on an empty prompt."),
    Shortcut(name: "Ctrl-Z", effect: "Suspends the program. fg brings it back."),
    Shortcut(name: "Ctrl-L", effect: "Redraws the screen."),
  ]

  package static let mouse: [Shortcut] = [
    Shortcut(name: "Point", effect: "Names a person, counts a dot, or reads a step off the chart."),
    Shortcut(name: "Click", effect: "Infects a person, or does what brush has chosen."),
    Shortcut(name: "Drag", effect: "Does the same to everyone along the path."),
    Shortcut(name: "Ctrl- or right-drag", effect: "Does the same to a rectangle."),
    Shortcut(name: "Click on a 'command'", effect: "Enters the command that a message suggests."),
    Shortcut(name: "Click or drag on the chart", effect: "Goes to that step."),
    Shortcut(name: "Wheel", effect: "Scrolls."),
    Shortcut(name: "Ctrl- or Alt-wheel", effect: "Zooms at the pointer."),
    Shortcut(name: "Click on the minimap", effect: "Jumps there."),
  ]
}
