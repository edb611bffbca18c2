import Commands
import Epidemic

/// What the program has said that is still worth showing, and how far it has been read.
struct Messages {
  /// A long script may say far more than anyone would page through.
  private static let mostReplies: Int = 200

  private(set) var replies: [Reply] = []
  /// Answers of several lines, which get a sheet.
  private(set) var longAnswers: [Reply] = []
  /// What a scenario last said: everything from one moment. It stays whatever is typed.
  private(set) var narration: [Reply] = []
  /// Whether that came after the last reply, and so is read first.
  private(set) var isNarrationNewer: Bool = false
  var summary: [String] = []
  /// A lesson's answer, which takes the place of the summary and of what the lesson said before.
  var answer: String? = nil {
    // How the run got to its end is no longer news.
    didSet {
      if answer != nil, answer != oldValue {
        (replies, page) = (replies.filter { $0.kind.label != nil }, 0)
      }
    }
  }
  /// A question is for a run that is waiting for its answer.
  var showsQuestions: Bool = true

  var told: [Reply] {
    answer.map { [Reply(.narration, $0)] }
      ?? narration.filter { showsQuestions || $0.kind != .question }
  }

  var page: Int = 0
  var answerPage: Int = 0

  /// Each stretch of a drag gets a reply, and only the last matters.
  private var keepsOnlyLatest: Bool = false
  /// Whether the narration has been on the screen, so that more of it replaces it.
  private var hasShownNarration: Bool = false

  mutating func add(_ reply: Reply) {
    switch reply.kind {
    case .echo: return
    case .narration, .question:
      if hasShownNarration || reply.lines.isEmpty { narration = [] }
      // A question that the run went past before it could be shown has had its answer.
      if !isNarrationNewer { narration.removeAll { $0.kind == .question } }
      if !reply.lines.isEmpty { narration = narration.suffix(Self.mostReplies - 1) + [reply] }
      (hasShownNarration, isNarrationNewer) = (false, true)
    case .answer where reply.lines.count > 2:
      longAnswers = longAnswers.suffix(Self.mostReplies - 1) + [reply]
    default:
      replies = replies.suffix(keepsOnlyLatest ? 0 : Self.mostReplies - 1) + [reply]
      if case .clock = reply.kind { break }
      isNarrationNewer = false
    }
    page = 0
  }

  mutating func forgetQuestions() { narration.removeAll { $0.kind == .question } }

  mutating func wereShown() { hasShownNarration = true }

  /// What was said of the clock is no longer true.
  mutating func forgetClockReplies(unless state: RunState?) {
    replies.removeAll { if case .clock(let said) = $0.kind { said != state } else { false } }
  }

  mutating func clearReplies() {
    (replies, keepsOnlyLatest, page, isNarrationNewer) = ([], false, 0, true)
    closeAnswers()
  }

  mutating func closeAnswers() { (longAnswers, answerPage) = ([], 0) }

  /// The last reply stays until the gesture has one of its own, so that the line does not blink.
  mutating func expectGestureReplies() { keepsOnlyLatest = true }
}
