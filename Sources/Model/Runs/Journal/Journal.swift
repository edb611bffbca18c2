import Epidemic

/// All that is needed to repeat a run: how it began, and what was done to it, in order.
///
/// An entry happens when those before it have, and either its step has come or nothing else can
/// change. It keeps its own step whenever it happens.
package struct Journal: Equatable, Sendable {
  /// How far a journal had got, to return it there.
  struct Bookmark {
    static let start: Bookmark = Bookmark(entries: 0, offTime: [:], hasLeftStart: false)

    let entries: Int
    /// By position, the steps of the entries that did not happen at their own.
    fileprivate let offTime: [Int: Int]
    fileprivate let hasLeftStart: Bool
  }

  package let layout: GroupLayout
  package var engine: EngineKind = .people
  package var seed: UInt64
  package var startingRule: Rule {
    didSet { names.start(under: startingRule, among: layout.subgroups) }
  }
  package private(set) var names: Names = Names()
  package private(set) var past: [Entry] = []
  package private(set) var pending: ArraySlice<Entry> = []
  package private(set) var pendingEdits: Int = 0
  private var drawKeys: DrawKeys = DrawKeys()
  /// The ids of the plans that have been made or are pending, in order.
  package private(set) var planIDs: [Int] = []
  private var lastPlanID: Int = 0

  private var offTime: [Int: Int] = [:]
  /// How many of the past, from the first, are known to have been followed.
  private var followedCount: Int = 0
  /// Whether anything has come early at step 0, or a plan has set something there. After that no
  /// setting can be how the run starts.
  package internal(set) var hasLeftStart: Bool = false

  package init(
    _ layout: GroupLayout, seed: UInt64, startingRule: Rule, engine: EngineKind = .people
  ) {
    self.layout = layout
    self.engine = engine
    self.seed = engine == .equations ? 0 : seed
    self.startingRule = startingRule.among(layout)
    self.startingRule.keepsTime = false
    if engine == .equations { self.startingRule = self.startingRule.keepingTimeContinuous }
    names.start(under: startingRule, among: layout.subgroups)
  }

  package var hasEdits: Bool { pendingEdits > 0 || past.contains { !$0.event.isMessage } }

  /// The rule that outlives this run. A setting that came early was not meant for where it acted.
  package var lastingRule: Rule {
    past.reduce(startingRule) { rule, entry in
      guard case .set(let change) = entry.event, !entry.cameEarly else { return rule }
      return change.appliedMidRun(to: rule) ?? rule
    }
  }

  package var groupSize: Int { layout.size }

  /// A new event as it is to be held: a plan with an id of its own, and a `cancel` with its plan's.
  func identifying(_ typed: Event) -> Event {
    switch typed {
    case .plan(var plan):
      plan.id = lastPlanID + 1
      return .plan(plan)
    // One of no plan, which a saved run may hold, keeps its number below zero.
    case .cancel(let number): return .cancel(planIDs.dropFirst(number - 1).first ?? -number)
    case .edit, .set, .say: return typed
    }
  }

  package func asTyped(_ entry: Entry) -> Entry {
    guard case .cancel(let id) = entry.event else { return entry }
    var typed = entry
    typed.event = .cancel(planIDs.firstIndex(of: id).map { $0 + 1 } ?? abs(id))
    return typed
  }

  var bookmark: Bookmark {
    Bookmark(entries: past.count, offTime: offTime, hasLeftStart: hasLeftStart)
  }

  /// For the next event that happens, whose own step this is.
  func draws(for event: Event, at step: Int) -> Draws {
    drawKeys.draws(for: event, at: step, seed: seed)
  }

  /// Whether an event at this step changes how the run starts, and so is no entry. That must not
  /// alter what a plan has already seen, or whom an `infect` has reached.
  package func startsRun(_ event: Event, at step: Int) -> Bool {
    guard step == 0, !hasLeftStart, case .set(let change) = event else { return false }
    let new = change.applied(to: startingRule)
    if new.escapes != startingRule.escapes {
      let edits = past.compactMap(\.event.edit)
      let mayReachImmune = edits.contains { $0.treatment == .infect && !$0.isForHealthyOnly }
      if mayReachImmune, edits.contains(where: { $0.treatment == .vaccinate }) { return false }
    }
    // Those who were moved to a state with no stay have gone on, by the settings of the time.
    let moved = past.compactMap(\.event.edit?.treatment.destination)
    let rows = moved.isEmpty ? [] : startingRule.stateTable.rows + new.stateTable.rows
    if rows.contains(where: { moved.contains($0.name) && $0.lasts ?? 1 < 1 }) { return false }
    return drawKeys.plansWatchingCapacity == 0
      || new.capacity == startingRule.capacity && new.capacityFor == startingRule.capacityFor
  }

  /// Notes something that has just been done. An edit drops whatever was pending, and a setting
  /// at step 0 changes how the run starts instead.
  mutating func record(_ event: Event, at step: Int) {
    if case .set(let change) = event, step == 0 {
      guard !startsRun(event, at: step) else {
        startingRule = change.applied(to: startingRule)
        return
      }
    } else if !event.isMessage {
      dropPending()
    }
    if !event.isMessage { forgetSteps(after: step) }
    index(event, times: 1)
    append(Entry(event, at: step))
  }

  /// Adds a stroke to the last edit, if that was the same treatment at the same step, so that a
  /// drag is undone as one. Says whether it did.
  mutating func extendLast(with edit: Edit, at step: Int) -> Bool {
    guard pending.isEmpty, let last = past.last, last.step == step, last.isOnTime,
      case .edit(let earlier) = last.event, earlier.treatment == edit.treatment,
      earlier.variant == nil, !earlier.isForHealthyOnly,
      earlier.areas.count < 100
    else { return false }
    let whole = Event.edit(Edit(edit.treatment, earlier.areas + edit.areas))
    past[past.count - 1].event = whole
    names.add(last.event, times: -1)
    names.add(whole)
    return true
  }

  mutating func schedule(_ entry: Entry) {
    pending.append(entry)
    if !entry.event.isMessage { pendingEdits += 1 }
    index(entry.event, times: 1)
  }

  /// Notes that the next pending entry has happened.
  mutating func passNext(at step: Int) {
    var entry = pending.removeFirst()
    if !entry.event.isMessage { pendingEdits -= 1 }
    entry.happenedAt = step
    if entry.step == 0, startsRun(entry.event, at: step), case .set(let change) = entry.event {
      startingRule = change.applied(to: startingRule)
      return index(entry.event, times: -1)
    }
    append(entry)
    if !entry.isOnTime, !entry.event.isMessage { markFollowed() }
  }

  /// Notes that a step comes after all that has happened.
  mutating func markFollowed() {
    for index in followedCount..<past.count { past[index].isFollowed = true }
    followedCount = past.count
  }

  mutating func dropPending() { replacePending(with: []) }

  /// Makes everything pending.
  mutating func rewindToStart() { move(to: .start) }

  /// Goes back or forward to where this journal, or one that began the same way, once was.
  mutating func move(to bookmark: Bookmark) {
    hasLeftStart = bookmark.hasLeftStart
    while past.count < bookmark.entries, let next = pending.first {
      passNext(at: bookmark.offTime[past.count] ?? next.step)
    }
    guard past.count > bookmark.entries else { return }
    var undone = past[bookmark.entries...]
    for index in undone.indices {
      undone[index].happenedAt = undone[index].step
      drawKeys.add(undone[index], times: -1)
      if !undone[index].event.isMessage { pendingEdits += 1 }
    }
    past.removeLast(undone.count)
    pending = undone + pending
    offTime = bookmark.offTime
    followedCount = min(followedCount, past.count)
  }

  /// Takes out the last edit that has happened, and makes what followed it pending. Returns it, with
  /// the number of entries before it.
  mutating func removeLastEdit() -> (entry: Entry, position: Int)? {
    guard let index = past.lastIndex(where: { !$0.event.isMessage }) else { return nil }
    let entry = past[index]
    move(
      to: Bookmark(entries: index, offTime: offTime.filter { $0.key < index }, hasLeftStart: false))
    let isLast = pendingEdits == 1
    replacePending(with: Self.entries(pending.dropFirst(), notCancelling: entry.planID))
    if isLast { forgetSteps(after: entry.happenedAt) }
    return (entry, index)
  }

  /// Moves the settings, tags and plans with no step after them to the start, and leaves the journal
  /// there. A `cancel` that moves, or whose plan does from its step, takes the plan out. Returns what moved.
  mutating func promote() -> [Event] {
    rewindToStart()
    let plans = Dictionary(pending.map { ($0.planID, $0) }) { first, _ in first }
    var gone: Set<Int> = []
    var leftOut: [Event] = []
    for entry in pending {
      guard let id = entry.cancelledPlan, let plan = plans[id],
        entry.movesToStart || plan.movesToStart && plan.step == entry.step, gone.insert(id).inserted
      else { continue }
      if !plan.movesToStart { leftOut.append(entry.event) }
    }
    func stays(_ entry: Entry) -> Bool {
      (entry.planID ?? entry.cancelledPlan).map(gone.contains) != true
        && !(entry.cancelledPlan != nil && entry.movesToStart)
    }
    let moved = pending.filter(\.movesToStart).filter(stays)
    let fixed = pending.filter { !$0.movesToStart }
    let opening: ArraySlice<Entry> = fixed.prefix { $0.step == 0 }
    var entries = opening.filter(stays)
    for entry in moved {
      if case .set(let change) = entry.event {
        startingRule = change.applied(to: startingRule)
      } else {
        entries.append(Entry(entry.event, at: 0))
      }
    }
    replacePending(with: entries + fixed[opening.endIndex...].filter(stays))
    return moved.map(\.event) + leftOut
  }

  /// Out of line, since Swift 6.3's optimiser crashes on it in its caller.
  @inline(never)
  private static func entries(_ entries: ArraySlice<Entry>, notCancelling plan: Int?) -> [Entry] {
    entries.filter { plan == nil || $0.cancelledPlan != plan }
  }

  private mutating func replacePending(with entries: [Entry]) {
    for entry in pending.reversed() { index(entry.event, times: -1) }
    pending = []
    pendingEdits = 0
    for entry in entries { schedule(entry) }
  }

  /// Notes an event that has been added, or the last one that has been taken out.
  private mutating func index(_ event: Event, times change: Int) {
    names.add(event, times: change)
    guard case .plan(let plan) = event else { return }
    if change > 0 { planIDs.append(plan.id) } else { planIDs.removeLast() }
    lastPlanID = max(lastPlanID, plan.id)
  }

  private mutating func append(_ entry: Entry) {
    past.append(entry)
    drawKeys.add(entry)
    if !entry.isOnTime { offTime[past.count - 1] = entry.happenedAt }
    if entry.cameEarly, entry.happenedAt == 0 { hasLeftStart = true }
  }

  /// The run takes another course from this step, so no step follows what was done in it.
  private mutating func forgetSteps(after step: Int) {
    for index in past.indices.reversed() where !past[index].event.isMessage {
      let entry = past[index]
      guard entry.happenedAt == step, entry.isOnTime, entry.isFollowed else { break }
      past[index].isFollowed = false
      followedCount = min(followedCount, index)
    }
  }
}

/// How a run's steps are taken. A seed gives another outbreak with each that draws.
package enum EngineKind: String, CaseIterable, Sendable {
  /// Everyone is followed, at their place.
  case people
  /// People who are alike are counted. Nothing in the run may need a place.
  case counts
  /// The same with no luck: the solution in continuous time, whose counts have decimals.
  case equations
}
