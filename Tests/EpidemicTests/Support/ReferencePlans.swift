import Epidemic
import Runs

/// The slow model with plans, which works out from each plan's words whether it fires at a step.
struct ReferencePlans {
  private struct Made {
    let plan: Plan
    let step: Int
    let draws: Draws
    /// Whether its trigger went off, and its condition held, at each step since it was made.
    var wentOff: [Bool] = []
    var held: [Bool] = []
    var isCancelled = false
  }

  private(set) var model: ReferenceModel
  private(set) var firings = 0
  private var plans: [Made] = []
  private var tagSteps: [Int] = []
  private var edits = 0
  private var casesBefore = 0

  init(_ model: ReferenceModel) {
    self.model = model
  }

  var planCount: Int { plans.count }

  var canChange: Bool {
    model.canChange
      || plans.contains { made in
        guard !made.isCancelled, !made.plan.isEndlessEvery else { return false }
        return made.wentOff.suffix(made.plan.delay).contains(true)
          || (1...30).contains { isTime(for: made, at: model.step + $0) }
      }
  }

  mutating func add(_ event: Journal.Event) {
    let (step, seed) = (model.step, model.seed)
    switch event {
    case .edit(let edit) where edit.treatment.tagName == nil:
      model.apply(edit, draws: Draws(seed: seed, .area, at: edits))
      edits += 1
    case .edit(let edit):
      model.apply(
        edit, draws: Draws(seed: seed, .tag, at: step).branch(tagSteps.count { $0 == step }))
      tagSteps.append(step)
    case .set(let change): model.setRule(change.applied(to: model.rule))
    case .say: break
    case .cancel(let number): plans[number - 1].isCancelled = true
    case .plan(let plan):
      let draws = Draws(seed: seed, .plan, at: step).branch(plans.count { $0.step == step })
      plans.append(Made(plan: plan, step: step, draws: draws))
      test(plans.count - 1)
    }
  }

  mutating func takeStep() {
    casesBefore = model.totalCases
    model.takeStep()
    for index in plans.indices where !plans[index].isCancelled { test(index) }
  }

  private mutating func test(_ index: Int) {
    let made = plans[index]
    let holds = made.plan.trigger.condition.map(holds) ?? false
    let goesOff =
      switch made.plan.trigger {
      case .when: holds && made.held.last != true
      case .once: holds && !made.held.contains(true)
      default: isTime(for: made, at: model.step)
      }
    plans[index].held.append(holds)
    plans[index].wentOff.append(goesOff)
    guard plans[index].wentOff.dropLast(made.plan.delay).last == true else { return }
    firings += 1
    switch made.plan.action {
    case .edit(let edit): model.apply(edit, draws: made.draws.branch(model.step))
    case .set(let change): model.setRule(change.applied(to: model.rule))
    case .say, .plan, .cancel: break
    }
  }

  private func isTime(for made: Made, at step: Int) -> Bool {
    switch made.plan.trigger {
    case .at(let due): return step == due
    case .after(let steps): return step == made.step + steps
    case .every(let period, let from, let last):
      let first = from ?? made.step + period
      return step >= first && step <= last ?? .max && (step - first) % period == 0
    case .when, .once: return false
    }
  }

  private func holds(_ condition: Condition) -> Bool {
    guard let level = (condition.level ?? model.rule.capacity)?.count(inGroupOf: model.layout.size)
    else { return false }
    let value =
      switch condition.metric {
      case .newCases: model.totalCases - casesBefore
      case .totalCases: model.totalCases
      case .totalDead: model.totalDead
      default: model.count(of: condition.metric.areas[0])
      }
    return switch condition.comparison {
    case .above: value > level
    case .atLeast: value >= level
    case .below: value < level
    case .atMost: value <= level
    }
  }
}
