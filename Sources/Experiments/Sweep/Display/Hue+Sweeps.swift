import Pictures

extension Hue {
  /// The palette's lines, with those first that look least alike on a slide.
  static func ofSweep(_ line: Int) -> Hue { .series([0, 1, 3, 5, 4, 2, 7, 6][line % seriesCount]) }
}
