import Commands
import Scenarios
import Widgets

/// What the user chose on the parameter screen.
package enum ParameterChoice: Equatable, Sendable {
  /// `unread` is what arrived after the last answer, for the next screen.
  /// `opening` is a `load` or a `play`. A scenario brings its own values, so the fields are skipped.
  case start(Parameters, opening: Command? = nil, unread: [String])
  case help
  case quit
}

/// Asks for GroupSize, InfectionFactor and T, and checks each answer.
@MainActor
package final class ParameterPresenter: ParameterViewDelegate {
  private let view: any ParameterView
  private let onChoice: @MainActor (ParameterChoice) -> Void
  private let skipped: Set<Field>
  private var parameters: Parameters
  private var filled: Set<Field>
  private var proposals: SuggestedValues
  private var answers: AnswerQueue = AnswerQueue()
  private var field: Field
  private var focusedButton: FormWord?
  private var lessons: Menu?
  private var draft: String = ""
  private var problem: String?
  private var isShowing: Bool = false
  private var isReading: Bool = false
  /// What was typed to open a scenario, to be put back if that fails.
  private var opening: String = ""

  /// - Parameters:
  ///   - parameters: The placeholders. Their what-if settings pass through untouched.
  ///   - answered: The fields that Enter skips.
  ///   - seed: Decides what `random` proposes.
  package init(
    view: any ParameterView, parameters: Parameters, answered: Set<Field>, seed: UInt64,
    onChoice: @escaping @MainActor (ParameterChoice) -> Void
  ) {
    self.view = view
    self.parameters = parameters
    self.onChoice = onChoice
    skipped = answered
    filled = answered
    proposals = SuggestedValues(seed: seed)
    field = Field.allCases.first { !answered.contains($0) } ?? .groupSize
    view.delegate = self
  }

  /// Takes over the screen and the input: at first, and again after help.
  ///
  /// - Parameter unread: Pasted lines that another screen left over.
  package func appear(unread: [String] = []) {
    isShowing = true
    answers.lines += unread
    view.show(form)
    view.appear()
    readAnswers()
  }

  /// Takes over again, since the scenario could not be opened.
  package func reappear(refusing reason: String, skipped unread: [String]) {
    answers.lines += unread
    draft = opening
    refuse(reason)
    appear()
  }

  package func handle(_ input: ParameterInput) {
    switch input {
    case .entered(let lines):
      forgetDraft()
      focusedButton = nil
      answers.lines += lines
    case .edited(let text):
      guard text != draft else { return }
      draft = text
      problem = nil
      return view.show(form)
    case .movedFocus(let control):
      guard settleDraft() else { break }
      focusedButton = control.button
      if case .field(let chosen) = control { field = chosen }
    case .pressed(let word):
      if word == .random { forgetDraft() }
      if word != .start || settleDraft() { obey(word) }
    case .nudged(let nudged, let up): nudge(nudged, up: up)
    case .usedMenu(let input): useMenu(input)
    case .sentTooMuch: refuse("That is too much text. Give one short value.")
    case .interrupted:
      guard lessons.take() != nil || !draft.isEmpty else { return choose(.quit) }
      forgetDraft()
    case .ended: return choose(.quit)
    }
    readAnswers()
  }

  private var form: ParameterForm {
    // Hints follow the text as it is typed, and there is none for what is not a value.
    var preview = parameters
    let isValue = draft.cleaned.isEmpty || (try? field.read(draft, into: &preview)) != nil
    let rows = Field.allCases.map {
      ParameterForm.Row(
        field: $0, value: $0.text(in: parameters), isFilled: filled.contains($0),
        hint: isValue || $0 != field ? $0.hint(for: preview) : "",
        problem: $0 == field ? problem : nil)
    }
    return ParameterForm(
      rows: rows, field: field, focus: focusedButton.map { .button($0) } ?? .field(field),
      settings: parameters.whatIf, lessons: lessons)
  }

  private func readAnswers() {
    // Plain help closes at once, and so calls `appear` from within this loop.
    guard !isReading else { return }
    isReading = true
    while isShowing, let answer = answers.next() { take(answer) }
    isReading = false
    guard isShowing else { return }
    view.show(form)
    view.ask(draft: draft)
  }

  private func take(_ answer: String) {
    forgetDraft()
    lessons = nil
    if let word = FormWord(typed: answer) { return obey(word) }
    if let statement = Statement.split(answer).first,
      ["load", "play"].contains(statement.name)
    {
      do { return open(try Command(statement), typed: answer) } catch {
        draft = answer
        return refuse(error.description)
      }
    }
    if Lesson.all.contains(where: { $0.name == answer.cleaned }) {
      return open(.play(ScenarioRequest(name: answer.cleaned)), typed: answer)
    }
    guard accept(answer) else { return }
    guard let next = field.following.first(where: { !skipped.contains($0) }) else { return start() }
    field = next
  }

  private func obey(_ word: FormWord) {
    switch word {
    case .start: start()
    case .lessons:
      lessons = .lessons
      view.show(.listing(Lesson.listing))
    case .random:
      proposals.propose(in: &parameters)
      filled = Set(Field.allCases)
      let values = Field.allCases.map { "\($0.label) \($0.text(in: parameters))" }
      view.show(.proposed(values.listed(joinedBy: "and")))
    case .back:
      guard let previous = field.previous else {
        return view.show(.remark("This is the first field; quit leaves."))
      }
      field = previous
    case .help: choose(.help)
    case .quit: choose(.quit)
    }
  }

  private func nudge(_ nudged: Field, up: Bool) {
    // A wrong value is what its own − and + are there to replace.
    if nudged == field { try? field.read(draft, into: &parameters) }
    guard nudged == field || settleDraft() else { return }
    forgetDraft()
    field = nudged
    focusedButton = nil
    nudged.nudge(&parameters, up: up)
    filled.insert(nudged)
  }

  private func useMenu(_ input: Menu.Input) {
    guard let action = lessons?.take(input), let menu = lessons.take() else { return }
    if action != .close { open(.play(ScenarioRequest(name: menu.selectedRow.name)), typed: "") }
  }

  private func open(_ command: Command, typed: String) {
    opening = typed
    start(opening: command)
  }

  private func start(opening command: Command? = nil) {
    let unread = answers.unread
    answers = AnswerQueue()
    choose(.start(parameters, opening: command, unread: unread))
  }

  /// Gives the current field its value. Blank text takes the placeholder.
  private func accept(_ text: String) -> Bool {
    do {
      if !text.cleaned.isEmpty { try field.read(text, into: &parameters) }
    } catch {
      draft = text
      let meant = KeyboardLayouts.latin(text.cleaned)
      refuse(FormWord(typed: meant) == nil ? error.description : "Did you mean \(meant.quoted)?")
      return false
    }
    forgetDraft()
    filled.insert(field)
    view.show(.accepted(field, value: field.text(in: parameters)))
    return true
  }

  /// What came with a wrong answer is dropped, since it would land in the wrong fields.
  private func refuse(_ reason: String) {
    problem = reason
    focusedButton = nil
    view.show(.refused(field, reason: reason))
    if answers.next() != nil { view.show(.remark("What followed it was skipped.")) }
    answers = AnswerQueue()
  }

  /// Deals with the field's text as the keyboard leaves it, and says whether it may leave.
  private func settleDraft() -> Bool {
    guard !draft.cleaned.isEmpty else {
      forgetDraft()
      return true
    }
    // Words and lists of answers mean what they would with Enter.
    guard FormWord(typed: draft) == nil, !draft.contains(where: { $0 == ";" || $0 == "#" }) else {
      answers.lines.append(draft)
      forgetDraft()
      return false
    }
    return accept(draft)
  }

  private func forgetDraft() {
    draft = ""
    problem = nil
  }

  private func choose(_ choice: ParameterChoice) {
    isShowing = false
    onChoice(choice)
  }
}

/// Lines that are waiting to be read, handed out an answer at a time.
///
/// What follows an answer is kept as it was typed, since it may be a command for the next screen.
struct AnswerQueue {
  var lines: ArraySlice<String> = []
  private var restOfLine: Substring.UnicodeScalarView?

  var unread: [String] { (restOfLine.map { [String($0)] } ?? []) + lines }

  /// The text up to the next `;` or `#`. A blank line is an answer, and a comment is not.
  mutating func next() -> String? {
    while let line = restOfLine ?? lines.popFirst()?[...].unicodeScalars {
      let answer = line.prefix { $0 != ";" && $0 != "#" }
      let rest = line[answer.endIndex...]
      let endsLine = rest.first != ";"
      let isLeftOver = restOfLine != nil || rest.first == "#"
      restOfLine =
        endsLine || rest.dropFirst().allSatisfy(\.properties.isWhitespace) ? nil : rest.dropFirst()
      if !(endsLine && isLeftOver && String(answer).cleaned.isEmpty) { return String(answer) }
    }
    return nil
  }
}
